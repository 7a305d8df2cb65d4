# The metadata of the Configuration whose contents are in configuration/.
# It has no dependsOn: Crossplane would install the function under a name taken
# from its registry path, which the Compositions cannot know.
apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: configuration-talos-cluster
  annotations:
    meta.crossplane.io/source: github.com/functiontaloscluster/function-talos-cluster
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: The TalosCluster and TalosClusterClaim APIs of function-talos-cluster.
spec:
  crossplane:
    version: '>=v2.0.0'
