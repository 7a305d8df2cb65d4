# The Function's package installs this.
# It has no status subresource, because Crossplane applies a composed resource to its main endpoint only.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: machines.autoscaling.talos.fn.crossplane.io
spec:
  group: autoscaling.talos.fn.crossplane.io
  names: {kind: Machine, listKind: MachineList, plural: machines, singular: machine, shortNames: [talosmachines]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    additionalPrinterColumns:
    - {name: CLUSTER, type: string, jsonPath: .spec.clusterName}
    - {name: NODE, type: string, jsonPath: .status.nodeRef.name}
    - {name: PROVIDER-ID, type: string, jsonPath: .spec.providerID}
    - {name: FAILURE, type: string, jsonPath: .status.failureMessage}
    - {name: AGE, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        description: A Machine is one node of an autoscaled pool of a TalosCluster. The function composes it, and cluster-autoscaler annotates the one that is to go.
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            properties:
              clusterName:
                description: The cluster's id.
                type: string
              providerID:
                description: The spec.providerID of the Node, once the server exists.
                type: string
          status:
            type: object
            properties:
              nodeRef:
                description: The Node, once it has joined.
                type: object
                properties:
                  kind: {type: string}
                  name: {type: string}
              failureMessage:
                description: Why the server cannot be created.
                type: string
