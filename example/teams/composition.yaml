# One Composition for several teams. The Input has what they share, and each
# team's EnvironmentConfig the rest. docs/claims.md explains the selector.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: xtalosclusters.talos.fn.crossplane.io
spec:
  compositeTypeRef:
    apiVersion: talos.fn.crossplane.io/v1alpha1
    kind: XTalosCluster
  mode: Pipeline
  writeConnectionSecretsToNamespace: crossplane-system
  pipeline:
  - step: talos-cluster-environment
    functionRef: {name: function-environment-configs}
    input:
      apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
      kind: Input
      spec:
        environmentConfigs:
        - type: Selector
          selector:
            # Single would stop the pipeline, and so the backups, if none or two matched.
            mode: Multiple
            maxMatch: 1
            sortByFieldPath: metadata.creationTimestamp
            matchLabels:
            - key: talos.fn.crossplane.io/namespace
              type: FromCompositeFieldPath
              # A claim cannot set this. For a TalosCluster, use metadata.namespace.
              valueFromFieldPath: spec.claimRef.namespace
  - step: talos-cluster
    functionRef: {name: function-talos-cluster}
    input:
      apiVersion: talos.fn.crossplane.io/v1beta1
      kind: Input
      environmentKey: talosCluster
      managementCIDRs: [192.0.2.0/28]
      defaults:
        talos: {version: v1.13.9}
        kubernetes: {version: v1.34.10}
        controlPlane: {count: 3, machineType: cx23, zones: [fsn1, nbg1, hel1]}
      poolDefaults: {machineType: cx33, zones: [fsn1]}
      policy:
        maxNodes: 20
        minControlPlanes: 3
        talosVersions: ">=1.13.4 <1.14"
        kubernetesVersions: ">=1.33 <1.36"
        allowedCIDRs: [198.51.100.0/24]
        locked: [sites, patches]
