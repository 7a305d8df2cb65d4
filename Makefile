# docs/development.md describes the targets.

TOOLS_DIR ?= .tools
override TOOLS_DIR := $(abspath $(TOOLS_DIR))
export TOOLS_DIR
export PATH := $(PATH):$(TOOLS_DIR)/bin

VERSION ?= v0.0.0-dev
REGISTRY ?= ghcr.io/functiontaloscluster
ARCHES ?= amd64 arm64
DIST ?= dist
FUZZTIME ?= 30s
SEQUENCES ?= 2000
CLUSTERS ?= 500

FUNCTION := $(REGISTRY)/function-talos-cluster
# A chart's version must be a semantic one. Any other tag becomes a pre-release of 0.0.0.
CHART_VERSION := $(or $(shell echo '$(VERSION)' | sed -nE 's/^v?([0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?)$$/\1/p'),0.0.0-tag-$(subst .,-,$(subst _,-,$(VERSION))))
CHART := $(DIST)/function-talos-cluster-$(CHART_VERSION).tgz
GENERATED := package example docs/api.md
E2E_TOOLS := etcd kube-apiserver kube-controller-manager kubectl talosctl helm crossplane crossplane-core provider-http terraform-1.5.7 terraform-provider-hcloud minio age

.PHONY: test test-slow soak tools lint generate check-generated e2e bench fuzz package push FORCE
.SECONDARY:
.DELETE_ON_ERROR:

# The tests that `make test` leaves to `make test-slow`, by name, and the packages that have any.
SLOW := Test(Real|KilledAtEach|AtEachMoment|Largest|TextInEachField)
SLOW_PACKAGES = $(sort $(dir $(shell cd test && grep -rlE --include '*_test.go' --exclude-dir e2e '^func $(SLOW)' .)))

# The checks of go vet are part of lint. Unless the tag is set, kubectl's drain library
# imports the plugin package, and a program with that takes twice as long to link.
TEST_FLAGS := -vet off -tags kustomize_disable_go_plugin_support

# The tests allocate much and keep little, so collecting garbage less often shortens them.
test test-slow: export GOGC ?= 400
test test-slow: export GOMEMLIMIT ?= 3GiB

# Go's test cache does not see edits to files outside a module, such as the docs and the CRDs.
test:
	go test $(TEST_FLAGS) ./...
	go -C test test $(TEST_FLAGS) -count 1 -timeout 30m -skip '^$(SLOW)' ./...

test-slow:
	hack/tools.sh etcd kube-apiserver talosctl minio age unzip kube-state-metrics promtool
	go -C test test $(TEST_FLAGS) -count 1 -timeout 30m -run '^$(SLOW)' $(SLOW_PACKAGES)
	go -C test test $(TEST_FLAGS) -count 1 -timeout 30m ./property -run TestRulesHold -seed 11 -sequences 20

# Many more seeds than CI has time for.
soak: export GOGC ?= 400
soak:
	go -C test test -count 1 -timeout 0 ./property -run TestRulesHold -sequences $(SEQUENCES)
	go -C test test -count 1 -timeout 0 ./network -run TestRandomClusters -clusters $(CLUSTERS)

tools:
	hack/tools.sh $(E2E_TOOLS) unzip kube-state-metrics promtool golangci-lint actionlint

# The linter caches findings by content but with absolute paths, so two checkouts cannot share a cache.
lint: export GOLANGCI_LINT_CACHE := $(TOOLS_DIR)/lint-cache$(CURDIR)
lint:
	hack/tools.sh golangci-lint actionlint
	golangci-lint run ./...
	cd test && golangci-lint run ./...
	actionlint .github/workflows/*.yml example/workflows/*.yml

generate:
	go run ./hack/gen

# Compares the files before and after, so that uncommitted work can be checked too.
check-generated:
	go mod tidy -diff
	go -C test mod tidy -diff
	@before=$$(mktemp -d) && trap 'rm -r "$$before"' EXIT && \
	tar -c $(GENERATED) | tar -x -C "$$before" && $(MAKE) --no-print-directory generate && \
	for path in $(GENERATED); do diff -ru "$$before/$$path" $$path || { echo "$$path was stale: commit it" >&2; exit 1; }; done

e2e:
	hack/tools.sh $(E2E_TOOLS)
	go -C test test -tags e2e -vet off -count 1 -parallel 8 -timeout 60m ./e2e/... $(ARGS)

bench:
	go -C test test -tags bench -run '^$$' -bench . -benchmem -timeout 30m ./bench/... $(ARGS)

# Go fuzzes one target at a time. Left alone, it spends up to a minute on shrinking each new input, and tries no other.
fuzz:
	@git grep --untracked -Eo '^func Fuzz\w*' -- '*_test.go' | sed 's/:func / /' | while read -r file target; do \
		echo "$$file: $$target"; \
		go -C "$$(dirname "$$file")" test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x $(ARGS) || exit 1; \
	done

package: $(ARCHES:%=$(DIST)/function-%.xpkg) $(DIST)/configuration.xpkg $(CHART)

$(DIST)/%/function: FORCE
	CGO_ENABLED=0 GOOS=linux GOARCH=$* go build -trimpath -o $@ \
		-ldflags '-s -w -X main.version=$(VERSION) -X main.stepImage=$(FUNCTION):$(VERSION)' .

$(DIST)/%/image.tar: $(DIST)/%/function
	go run ./hack/image $< $* $@

# The CLI would take package/configuration and package/install for parts of the function.
$(DIST)/function-%.xpkg: $(DIST)/%/image.tar
	hack/tools.sh crossplane
	mkdir -p $(DIST)/$*/package
	cp package/crossplane.yaml package/input/*.yaml $(DIST)/$*/package
	crossplane xpkg build --package-root $(DIST)/$*/package --embed-runtime-image-tarball $< --package-file $@

$(DIST)/configuration.xpkg: FORCE
	hack/tools.sh crossplane
	mkdir -p $(DIST)/configuration
	cp package/configuration/*.yaml $(DIST)/configuration
	cp package/configuration.yaml $(DIST)/configuration/crossplane.yaml
	crossplane xpkg build --package-root $(DIST)/configuration --package-file $@

# The file function-package tells the chart which function it installs.
$(CHART): FORCE
	hack/tools.sh helm
	rm -rf $(DIST)/chart
	mkdir -p $(DIST)
	cp -R package/chart $(DIST)/chart
	echo '$(FUNCTION):$(VERSION)' > $(DIST)/chart/function-package
	helm package $(DIST)/chart --version $(CHART_VERSION) --app-version $(VERSION) --destination $(DIST)

push: package
	crossplane xpkg push $(ARCHES:%=--package-files $(DIST)/function-%.xpkg) $(FUNCTION):$(VERSION)
	crossplane xpkg push --package-files $(DIST)/configuration.xpkg $(REGISTRY)/configuration-talos-cluster:$(VERSION)
	helm push $(CHART) oci://$(REGISTRY)/charts
