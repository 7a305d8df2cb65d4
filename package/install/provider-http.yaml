# For Hetzner Robot sites and image lookups. The default poll of one minute would
# use up Robot's 500 vSwitch reads an hour with nine requests.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: provider-http
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          containers:
          - name: package-runtime
            args: [--poll=15m]
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-http
spec:
  package: xpkg.upbound.io/crossplane-contrib/provider-http:v1.0.14
  runtimeConfigRef:
    name: provider-http
