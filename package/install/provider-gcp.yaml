# For sites on GCP. Both depend on provider-family-gcp, which Crossplane installs.
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-gcp-compute
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-gcp-compute:v3.0.0
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-gcp-cloudplatform
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-gcp-cloudplatform:v3.0.0
