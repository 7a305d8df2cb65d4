# syntax=docker/dockerfile:1
ARG GO_VERSION=1.26.8

FROM --platform=${BUILDPLATFORM} golang:${GO_VERSION} AS build
WORKDIR /src
ARG TARGETOS
ARG TARGETARCH
ARG VERSION=v0.0.0-dev
# Where this image will be pushed. The steps' Jobs run it.
ARG IMAGE=ghcr.io/functiontaloscluster/function-talos-cluster:${VERSION}
RUN --mount=target=. \
    --mount=type=cache,target=/go/pkg/mod \
    --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=${TARGETOS} GOARCH=${TARGETARCH} go build -trimpath -o /function \
    -ldflags "-s -w -X main.version=${VERSION} -X main.stepImage=${IMAGE}" .

FROM gcr.io/distroless/static-debian12:nonroot AS image
COPY --from=build /function /function
EXPOSE 9443
# Numeric, so that the kubelet can verify runAsNonRoot.
USER 65532:65532
ENTRYPOINT ["/function"]
