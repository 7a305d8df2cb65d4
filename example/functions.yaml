# For `crossplane render`, against the function running on this machine.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-talos-cluster
  annotations:
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: 127.0.0.1:9443
spec:
  # The Development runtime pulls nothing.
  package: ghcr.io/functiontaloscluster/function-talos-cluster:v0.0.0-dev
