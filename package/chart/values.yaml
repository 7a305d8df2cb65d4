# An upgrade that leaves out a value which is in force is refused. That is how the chart notices
# forgotten values, and why most defaults are in the templates and not in this file.

# The Crossplane providers to install: hetzner, scaleway, gcp, helm (for addons) and http (for Hetzner
# Robot and image lookups). hetzner and scaleway turn http on, unless it is set to false.
# A provider that is turned off later stays installed, and is no longer upgraded.
providers: {}
#  hetzner: {enabled: true}

# The function's Input, for every cluster. docs/api.md describes its fields.
input: {}
#  managementCIDRs: [192.0.2.0/28]

# An Input for claims, in place of the one above.
# claimInput: {}

# For an Input with an environmentKey: the name under which you have installed function-environment-configs.
# environmentFunction: function-environment-configs

# The Compositions for clusters and claims that name none. Needed only beside Compositions of your own.
# defaultComposition: talosclusters.talos.fn.crossplane.io
# defaultClaimComposition: xtalosclusters.talos.fn.crossplane.io

# Other package references, by the name of the Function or Provider. A chart that `make package`
# has built knows its function. One from a checkout must be told.
packages: {}
#  function-talos-cluster: registry.example.org/platform/function-talos-cluster:v0.1.0
#  provider-hetzner: registry.example.org/mirror/provider-hetzner:v0.2.0

# Secrets in Crossplane's namespace, with which it pulls those packages.
# packagePullSecrets: [{name: registry}]

# Where Crossplane runs.
# crossplaneNamespace: crossplane-system

# For the volumes of provider-hetzner and provider-scaleway. The default is the cluster's.
# storageClassName: ""

# The values that an upgrade leaves out on purpose, such as input.policy.maxNodes.
removedValues: []

# Helm does not wait for Crossplane's packages, so two hook Jobs do. When Helm returns,
# a ProviderConfig and a TalosCluster can be created.
wait:
  enabled: true
  image: registry.k8s.io/kubectl:v1.34.1
