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
---
# A deleted cluster's firewall rules go after its instances, which would be open without the rules that deny.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: talos-cluster-gcp-firewalls}
spec:
  # Or no firewall could be deleted while the provider is missing.
  failurePolicy: Ignore
  paramKind: {apiVersion: compute.gcp.m.upbound.io/v1beta1, kind: Instance}
  matchConstraints:
    objectSelector:
      matchExpressions:
      - {key: talos.fn.crossplane.io/id, operator: Exists}
    resourceRules:
    - {apiGroups: [compute.gcp.m.upbound.io], apiVersions: ["*"], resources: [firewalls], operations: [DELETE]}
  matchConditions:
  # They try again until they may. People are never refused, nor is Crossplane when it removes a rule.
  - name: cascading-deletion
    expression: >-
      request.userInfo.username in ['system:serviceaccount:kube-system:generic-garbage-collector',
      'system:serviceaccount:kube-system:namespace-controller', 'system:kube-controller-manager']
  validations:
  - expression: >-
      !params.metadata.?ownerReferences.orValue([]).exists(owner,
      oldObject.metadata.?ownerReferences.orValue([]).exists(own, own.uid == owner.uid))
    reason: Forbidden
    messageExpression: "'it is kept until the Instance ' + params.metadata.name + ' is gone'"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: talos-cluster-gcp-firewalls}
spec:
  policyName: talos-cluster-gcp-firewalls
  validationActions: [Deny]
  paramRef:
    selector: {matchExpressions: [{key: talos.fn.crossplane.io/id, operator: Exists}]}
    parameterNotFoundAction: Allow
