# The Function's package installs this.
# It has no status subresource, because Crossplane applies a composed resource to its main endpoint only.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: machinesets.autoscaling.talos.fn.crossplane.io
spec:
  group: autoscaling.talos.fn.crossplane.io
  names: {kind: MachineSet, listKind: MachineSetList, plural: machinesets, singular: machineset, shortNames: [talosmachinesets]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
    additionalPrinterColumns:
    - {name: CLUSTER, type: string, jsonPath: .spec.clusterName}
    - {name: REPLICAS, type: integer, jsonPath: .spec.replicas}
    - {name: MIN, type: string, jsonPath: '.metadata.annotations.autoscaling\.talos\.fn\.crossplane\.io/cluster-api-autoscaler-node-group-min-size'}
    - {name: MAX, type: string, jsonPath: '.metadata.annotations.autoscaling\.talos\.fn\.crossplane\.io/cluster-api-autoscaler-node-group-max-size'}
    - {name: AGE, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        description: A MachineSet is one zone of an autoscaled pool of a TalosCluster. The function composes it, and cluster-autoscaler sets its size.
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            properties:
              clusterName:
                description: The cluster's id.
                type: string
              replicas:
                description: The number of nodes that the autoscaler wants.
                type: integer
                format: int32
                minimum: 0
              selector:
                description: Selects the set's Machines.
                type: object
                properties:
                  matchLabels:
                    type: object
                    additionalProperties: {type: string}
          status:
            type: object
            properties:
              replicas:
                description: Unused. A scale subresource must name such a field.
                type: integer
                format: int32
