# Lets Crossplane manage everything that the function composes besides Secrets.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-talos-cluster:aggregate-to-crossplane
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
- apiGroups: [batch]
  resources: [jobs]
  verbs: &manage [get, list, watch, create, update, patch, delete]
# Each cluster's steps get an account that may patch one Secret. Without bind and escalate,
# Crossplane can grant nobody a right that it does not have itself.
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles, rolebindings]
  verbs: *manage
# Crossplane's chart and its RBAC manager grant the rest too, by default.
- apiGroups: [""]
  resources: [serviceaccounts]
  verbs: *manage
- apiGroups: [protection.crossplane.io]
  resources: [usages, clusterusages]
  verbs: *manage
- apiGroups:
  - loadbalancer.hetzner.m.crossplane.io
  - network.hetzner.m.crossplane.io
  - server.hetzner.m.crossplane.io
  - block.scaleway.m.upbound.io
  - iam.scaleway.m.upbound.io
  - instance.scaleway.m.upbound.io
  - ipam.scaleway.m.upbound.io
  - lb.scaleway.m.upbound.io
  - vpc.scaleway.m.upbound.io
  - cloudplatform.gcp.m.upbound.io
  - compute.gcp.m.upbound.io
  - helm.m.crossplane.io
  - http.m.crossplane.io
  resources: ["*"]
  verbs: *manage
# The function reads a site's ProviderConfig, to say which credentials are missing.
- apiGroups: [hetzner.m.crossplane.io, scaleway.m.upbound.io, gcp.m.upbound.io]
  resources: [providerconfigs, clusterproviderconfigs]
  verbs: [get, list, watch]
