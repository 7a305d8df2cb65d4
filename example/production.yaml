# Hetzner Cloud as a team runs it: Cilium with the Gateway API, Longhorn on data volumes,
# cert-manager, metrics-server, login through OIDC, backups, repair, a maintenance window
# and an autoscaled pool. The one patch has a private registry's password.
apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata: {name: production, namespace: team-a}
spec:
  talos:
    version: v1.13.9
    allowedCIDRs: [203.0.113.0/28] # the management cluster
    # Longhorn needs these on every node that runs a pod with one of its volumes.
    extensions: [siderolabs/iscsi-tools, siderolabs/util-linux-tools]
  kubernetes: {version: v1.34.10}
  api:
    allowedCIDRs: [203.0.113.0/24]
    hostname: kube.example.org
  sites:
  - name: eu
    provider: hcloud
    credentialsRef: {name: hcloud}
    cloudLabels: {environment: production}
  controlPlane:
    count: 3
    machineType: cpx32
    zones: [fsn1, nbg1, hel1]
    repair: {after: 15m}
  pools:
  # Longhorn keeps three replicas. The fourth node has room for those of one that is replaced.
  - name: general
    count: 4
    machineType: cpx42
    zones: [fsn1, nbg1]
    volumes:
    - {name: longhorn, sizeGB: 200}
    nodeLabels: {node.longhorn.io/create-default-disk: "true"}
    rollout: {drainTimeout: 30m}
    repair: {after: 15m}
  # These nodes use Longhorn's volumes and hold no replica, so removing one loses no data.
  - name: burst
    autoscaling: {min: 0, max: 10}
    machineType: cpx42
    zones: [fsn1]
    rollout: {maxUnavailable: 2}
    repair: {after: 15m}
  patches:
  - secretKeyRef: {name: registry}
  rollout:
    windows:
    - {schedule: "0 2 * * tue,thu", duration: 4h, timeZone: Europe/Berlin}
  addons:
    cni:
      type: Cilium
      gatewayAPI: {enabled: true}
    # It gives each Gateway a load balancer, and the kubelets serving certificates that metrics-server can verify.
    cloudController: {enabled: true}
    # The default StorageClass, hcloud-volumes. Claims ask for longhorn by name.
    csi: {enabled: true}
    charts:
    - name: cert-manager
      repository: oci://quay.io/jetstack/charts
      version: v1.21.1
      dependsOn: [addons.cni] # it needs the Gateway API's CRDs when it starts
      values:
        crds: {enabled: true}
        config:
          gatewayAPI: {enabled: true}
    - name: longhorn
      repository: https://charts.longhorn.io
      version: 1.12.1
      namespace: longhorn-system
      namespaceLabels: {pod-security.kubernetes.io/enforce: privileged}
      values:
        persistence: {defaultClass: false}
        defaultSettings:
          defaultDataPath: /var/mnt/longhorn
          createDefaultDiskLabeledNodes: true
          storageReservedPercentageForDefaultDisk: 0
          kubernetesClusterAutoscalerEnabled: true
          nodeDrainPolicy: block-for-eviction-if-contains-last-replica
    - name: metrics-server
      repository: https://kubernetes-sigs.github.io/metrics-server
      version: 3.13.1
      namespace: kube-system
      dependsOn: [addons.cloudController]
      values:
        replicas: 2
        podDisruptionBudget: {enabled: true, maxUnavailable: 1}
    manifests:
    - name: gateway
      dependsOn: [addons.cni]
      inline: |
        apiVersion: v1
        kind: Namespace
        metadata: {name: gateway}
        ---
        apiVersion: gateway.networking.k8s.io/v1
        kind: Gateway
        metadata:
          name: public
          namespace: gateway
          annotations: {cert-manager.io/cluster-issuer: letsencrypt}
        spec:
          gatewayClassName: cilium
          listeners:
          - {name: http, protocol: HTTP, port: 80}
          - name: https
            protocol: HTTPS
            port: 443
            hostname: www.example.org
            tls:
              certificateRefs: [{name: www}]
            allowedRoutes:
              namespaces: {from: All}
    - name: letsencrypt
      dependsOn: [cert-manager]
      inline:
        apiVersion: cert-manager.io/v1
        kind: ClusterIssuer
        metadata: {name: letsencrypt}
        spec:
          acme:
            server: https://acme-v02.api.letsencrypt.org/directory
            privateKeySecretRef: {name: letsencrypt-account}
            solvers:
            - http01:
                gatewayHTTPRoute:
                  parentRefs: [{kind: Gateway, name: public, namespace: gateway, sectionName: http}]
  access:
    oidc: {issuerURL: "https://login.example.org", clientID: kubernetes, usernameClaim: email, adminGroups: [platform]}
  etcd:
    backup:
      schedule: "0 */6 * * *"
      s3: {endpoint: "https://fsn1.your-objectstorage.com", bucket: example-backups}
      credentialsRef: {name: backups}
      recipients: [age1flxqzxtmq3vp92rdq8xx0umc4hkd3w39e9nswfd4a57zv0n5zf8s2jc2v8] # make your own with age-keygen: nobody can open these
      keep: 28
