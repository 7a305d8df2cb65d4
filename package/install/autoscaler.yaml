# What a cluster with pools[].autoscaling needs. The function can ask whether a kind is served, but not whether
# Crossplane may manage it. So the rights come with the kinds, and before them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-talos-cluster:autoscaler:aggregate-to-crossplane
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
- apiGroups: [autoscaling.talos.fn.crossplane.io]
  resources: [machinesets, machines]
  verbs: &manage [get, list, watch, create, update, patch, delete]
# Crossplane only passes these on, to each cluster's autoscaler.
- apiGroups: [autoscaling.talos.fn.crossplane.io]
  resources: [machinesets/scale]
  verbs: [get, update, patch]
# Crossplane's chart grants this too, by default.
- apiGroups: [apps]
  resources: [deployments]
  verbs: *manage
---
# Neither kind has a status subresource, because Crossplane applies a composed resource to its main endpoint only.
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
---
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
