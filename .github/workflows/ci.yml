name: CI

on:
  push:
    branches: [main]
  pull_request: {}
  workflow_call: {}

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      PROVIDER_CRDS: ${{ github.workspace }}/.tools/crds
    steps:
    - uses: actions/checkout@v4
      with:
        persist-credentials: false
    - uses: actions/setup-go@v5
      with:
        go-version-file: go.mod
        cache-dependency-path: |
          go.sum
          test/go.sum
          hack/tools.sh
    - uses: mamba-org/setup-micromamba@v2
    - name: Let the end-to-end tests make a network namespace
      run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
    - run: hack/crds.sh "$PROVIDER_CRDS"
    - run: bash .ci/run

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
    - uses: actions/checkout@v4
      with:
        persist-credentials: false
    - uses: docker/setup-buildx-action@v3
    - run: docker buildx build --platform linux/amd64,linux/arm64 .
