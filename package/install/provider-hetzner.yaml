# For sites on Hetzner Cloud. The provider keeps each resource's Terraform state in /tmp. If it
# loses that during a deletion, it takes the resource for gone and leaves it in the cloud.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: provider-hetzner-workspaces
  namespace: crossplane-system
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: provider-hetzner
spec:
  deploymentTemplate:
    spec:
      selector: {}
      # Only one pod at a time may use the volume.
      strategy: {type: Recreate}
      template:
        spec:
          # Crossplane's own user and group, which it sets only if there is no securityContext.
          securityContext: {runAsNonRoot: true, runAsUser: 2000, runAsGroup: 2000, fsGroup: 2000}
          containers:
          - name: package-runtime
            volumeMounts:
            - {name: workspaces, mountPath: /tmp}
          volumes:
          - name: workspaces
            persistentVolumeClaim: {claimName: provider-hetzner-workspaces}
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-hetzner
spec:
  package: ghcr.io/miaits/provider-hetzner:v0.2.0
  runtimeConfigRef:
    name: provider-hetzner
---
# A deleted cluster's firewalls go after its servers. The provider would take them off servers that still run.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: talos-cluster-hetzner-firewalls}
spec:
  # Or no firewall could be deleted while the provider is missing.
  failurePolicy: Ignore
  paramKind: {apiVersion: server.hetzner.m.crossplane.io/v1alpha1, kind: Server}
  matchConstraints:
    objectSelector:
      matchExpressions:
      - {key: talos.fn.crossplane.io/id, operator: Exists}
    resourceRules:
    - {apiGroups: [network.hetzner.m.crossplane.io], apiVersions: ["*"], resources: [firewalls], operations: [DELETE]}
  matchConditions:
  # They try again until they may. People are never refused, nor is Crossplane when it removes a pool.
  - name: cascading-deletion
    expression: >-
      request.userInfo.username in ['system:serviceaccount:kube-system:generic-garbage-collector',
      'system:serviceaccount:kube-system:namespace-controller', 'system:kube-controller-manager']
  validations:
  - expression: >-
      !params.metadata.?ownerReferences.orValue([]).exists(owner,
      oldObject.metadata.?ownerReferences.orValue([]).exists(own, own.uid == owner.uid))
    reason: Forbidden
    messageExpression: "'it is kept until the Server ' + params.metadata.name + ' is gone'"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: talos-cluster-hetzner-firewalls}
spec:
  policyName: talos-cluster-hetzner-firewalls
  validationActions: [Deny]
  paramRef:
    selector: {matchExpressions: [{key: talos.fn.crossplane.io/id, operator: Exists}]}
    parameterNotFoundAction: Allow
