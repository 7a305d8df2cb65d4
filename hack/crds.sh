#!/usr/bin/env bash
# Downloads the providers' namespaced CRDs into a folder that $PROVIDER_CRDS can name.
set -euo pipefail

out=${1:?usage: hack/crds.sh FOLDER}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# fetch NAME REPOSITORY TAG PATTERN...
fetch() {
  git clone --quiet --depth 1 --filter blob:none --no-checkout --branch "$3" "https://github.com/$2" "$work/$1"
  git -C "$work/$1" sparse-checkout set --no-cone "${@:4}"
  git -C "$work/$1" checkout --quiet
  mkdir -p "$out/$1"
  cp "$work/$1"/package/crds/*.yaml "$out/$1"
}

namespaced='/package/crds/*.m.*.yaml'
fetch hcloud miaits/provider-hetzner v0.2.0 "$namespaced"
fetch scaleway scaleway/crossplane-provider-scaleway v0.6.0 "$namespaced"
fetch http crossplane-contrib/provider-http v1.0.14 "$namespaced"
fetch helm crossplane-contrib/provider-helm v1.4.0 "$namespaced"
fetch gcp crossplane-contrib/provider-upjet-gcp v3.0.0 /package/crds/{,compute.,cloudplatform.}'gcp.m.*.yaml'
