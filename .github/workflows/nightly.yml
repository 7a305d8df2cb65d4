name: Nightly

on:
  schedule:
  - cron: '17 2 * * *'
  workflow_dispatch: {}

permissions:
  contents: read

jobs:
  long:
    name: make ${{ matrix.make }}
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        make:
        - soak
        - fuzz FUZZTIME=10m
        - e2e EVERY_APPLY=true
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
    - run: make ${{ matrix.make }}
