apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-talos-cluster
  annotations:
    meta.crossplane.io/source: github.com/functiontaloscluster/function-talos-cluster
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Composes Talos Linux clusters on Hetzner Cloud, Hetzner Robot, Scaleway and GCP.
    meta.crossplane.io/readme: |
      Turns a TalosCluster into managed resources, Secrets with Talos machine
      configs, and Jobs that bring the cluster up and keep it current.
spec:
  crossplane:
    version: '>=v2.0.0'
  capabilities: [composition]
