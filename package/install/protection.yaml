# Completes spec.deletionProtection. Crossplane's Usages protect a cluster, its claim, its keys
# and its control planes, but not from the deletion of their namespace.
#
# The first two policies take one of those Usages as their parameter. The function composes it while
# deletionProtection is on, whether the spec, the Input or the default says so.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: talos-cluster-namespaces}
spec:
  # Or no namespace could be deleted once Crossplane is uninstalled.
  failurePolicy: Ignore
  paramKind: {apiVersion: protection.crossplane.io/v1beta1, kind: Usage}
  matchConstraints:
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [namespaces], operations: [DELETE]}
  validations:
  - expression: has(params.metadata.deletionTimestamp)
    reason: Forbidden
    messageExpression: >-
      'the namespace holds the Talos cluster ' + params.metadata.labels['talos.fn.crossplane.io/cluster'] +
      ', whose spec.deletionProtection is on; to delete it with its servers and keys, set that to false and delete the cluster first'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: talos-cluster-namespaces}
spec:
  policyName: talos-cluster-namespaces
  validationActions: [Deny]
  paramRef:
    selector: {matchLabels: {talos.fn.crossplane.io/deletion-protection: "true"}}
    parameterNotFoundAction: Allow
---
# Stops a command such as `kubectl delete managed --all`. Crossplane itself, which removes
# nodes, and the garbage collector may still delete.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: talos-cluster-resources}
spec:
  failurePolicy: Ignore
  paramKind: {apiVersion: protection.crossplane.io/v1beta1, kind: Usage}
  matchConstraints:
    objectSelector:
      matchExpressions:
      - {key: talos.fn.crossplane.io/component, operator: In, values: [server, pki, network, firewall, address, api, volume]}
    resourceRules:
    - {apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: [DELETE], scope: Namespaced}
  matchConditions:
  - name: not-a-controller
    expression: >-
      !request.userInfo.username.startsWith('system:serviceaccount:') && request.userInfo.username != 'system:kube-controller-manager'
  validations:
  - expression: >-
      has(params.metadata.deletionTimestamp) ||
      params.metadata.labels['talos.fn.crossplane.io/id'] != oldObject.metadata.labels['talos.fn.crossplane.io/id']
    reason: Forbidden
    messageExpression: >-
      'it belongs to the Talos cluster ' + params.metadata.labels['talos.fn.crossplane.io/cluster'] +
      ', whose spec.deletionProtection is on; list a node in spec.rollout.retire to replace it, or set that to false, wait a moment, and delete again'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: talos-cluster-resources}
spec:
  policyName: talos-cluster-resources
  validationActions: [Deny]
  paramRef:
    selector: {matchLabels: {talos.fn.crossplane.io/deletion-protection: "true"}}
    parameterNotFoundAction: Allow
---
# Covers the moments between setting spec.release and the function's first answer, in which a
# cluster whose deletionProtection was off has no Usage yet.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: talos-cluster-release}
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
    - {apiGroups: [talos.fn.crossplane.io], apiVersions: ["*"], resources: [talosclusters, talosclusterclaims, xtalosclusters], operations: [DELETE]}
  validations:
  # Deleting a namespace takes the managed resources anyway, and must not hang. An XTalosCluster has no namespace.
  - expression: >-
      !oldObject.?spec.?release.orValue(false) || has(oldObject.metadata.deletionTimestamp) ||
      (namespaceObject != null && has(namespaceObject.metadata.deletionTimestamp)) ||
      oldObject.?status.?conditions.orValue([]).exists(c, c.type == 'Released' && c.status == 'True')
    reason: Forbidden
    message: spec.release is set, and the condition Released is not true yet; wait for that, or the cluster would be deleted with its servers and keys
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: talos-cluster-release}
spec:
  policyName: talos-cluster-release
  validationActions: [Deny]
