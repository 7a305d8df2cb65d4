# Lets one last Job run when a cluster is deleted; see docs/deleting.md.
#
# Crossplane calls no function for a deleted composite. So each cluster composes a TalosTeardown,
# which outlives it. The function takes that kind as proof that the policy is installed too, so
# apply this file as a whole.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: talos-cluster-teardown}
spec:
  # Or nothing of a cluster could be deleted while the kind is missing.
  failurePolicy: Ignore
  paramKind: {apiVersion: talos.fn.crossplane.io/v1alpha1, kind: TalosTeardown}
  matchConstraints:
    objectSelector:
      matchExpressions:
      - {key: talos.fn.crossplane.io/id, operator: Exists}
      # These would go on changing the cluster.
      - {key: talos.fn.crossplane.io/component, operator: NotIn, values: [step, autoscaler, scale]}
    resourceRules:
    - {apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: [DELETE], scope: Namespaced}
  matchConditions:
  # It tries again until it may. People and Crossplane are never refused.
  - name: garbage-collector
    expression: >-
      request.userInfo.username in ['system:serviceaccount:kube-system:generic-garbage-collector', 'system:kube-controller-manager']
  validations:
  - expression: >-
      params.metadata.?labels['talos.fn.crossplane.io/id'].orValue('') != oldObject.metadata.labels['talos.fn.crossplane.io/id'] ||
      !(params.?status.phase.orValue('') in ['Armed', 'Running']) ||
      has(params.metadata.deletionTimestamp) || has(namespaceObject.metadata.deletionTimestamp)
    reason: Forbidden
    messageExpression: "'it is kept until the TalosTeardown ' + params.metadata.name + ' has finished'"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: talos-cluster-teardown}
spec:
  policyName: talos-cluster-teardown
  validationActions: [Deny]
  paramRef:
    selector: {}
    parameterNotFoundAction: Allow
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: talosteardowns.talos.fn.crossplane.io}
spec:
  group: talos.fn.crossplane.io
  names: {kind: TalosTeardown, plural: talosteardowns}
  scope: Namespaced
  defaultCompositionRef: {name: talosteardowns.talos.fn.crossplane.io}
  versions:
  - name: v1alpha1
    served: true
    referenceable: true
    additionalPrinterColumns:
    - {name: PHASE, type: string, jsonPath: .status.phase}
    - {name: DEADLINE, type: string, jsonPath: .status.deadline}
    schema:
      openAPIV3Schema:
        description: A TalosTeardown runs the last Job of a deleted Talos cluster. Only the function creates one.
        type: object
        properties:
          spec:
            type: object
            properties:
              taskSecret:
                description: The name of the Secret with the Job's task.
                type: string
              serverKind:
                description: The kind of the control planes' servers, as <apiVersion>/<kind>. No Job runs if one of them is to outlive the deletion.
                type: string
              steps:
                description: How the Job runs. It is a copy of the steps of the cluster's Input.
                type: object
                x-kubernetes-preserve-unknown-fields: true
          status:
            type: object
            properties:
              phase:
                description: Idle, Armed, Running or Finished. While it is Armed or Running, the garbage collector leaves the cluster's resources alone.
                type: string
              armedFor:
                description: The UIDs of this object and of the cluster that it has seen alive.
                type: string
              deadline:
                description: When the deletion goes on, whatever has become of the Job.
                type: string
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: talosteardowns.talos.fn.crossplane.io}
spec:
  compositeTypeRef: {apiVersion: talos.fn.crossplane.io/v1alpha1, kind: TalosTeardown}
  mode: Pipeline
  pipeline:
  - step: teardown
    functionRef: {name: function-talos-cluster}
