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
