# Hetzner Cloud for real use: Cilium, load balancers and volumes from Hetzner, login
# through OIDC, backups, repair, a private registry, and a pool of its own for ingress.
apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata: {name: production, namespace: team-a}
spec:
  talos:
    version: v1.13.9
    allowedCIDRs: [203.0.113.0/28] # the management cluster
  kubernetes: {version: v1.34.10}
  api:
    allowedCIDRs: [203.0.113.0/24]
    hostname: kube.example.org
  sites:
  - name: eu
    provider: hcloud
    credentialsRef: {name: hcloud}
    cloudLabels: {environment: production}
    images:
    - {architecture: amd64, selector: os=talos}
  controlPlane:
    count: 3
    machineType: cpx32
    zones: [fsn1, nbg1, hel1]
    repair: {after: 15m}
  pools:
  - name: general
    count: 4
    machineType: cpx42
    zones: [fsn1, nbg1]
    rollout: {maxUnavailable: 2, drainTimeout: 20m}
    repair: {after: 15m}
  - name: ingress
    count: 2
    machineType: cpx22
    zones: [fsn1, nbg1]
    nodeLabels: {example.org/role: ingress}
    taints:
    - {key: example.org/ingress, effect: NoSchedule}
    firewallRules:
    - {name: web, ports: [80, 443], cidrs: [0.0.0.0/0, "::/0"]}
  patches:
  - secretKeyRef: {name: registry}
  addons:
    cni: {type: Cilium}
    cloudController: {enabled: true}
    csi: {enabled: true}
  access:
    oidc: {issuerURL: "https://login.example.org", clientID: kubernetes, usernameClaim: email, adminGroups: [platform]}
  etcd:
    backup:
      schedule: "0 */6 * * *"
      s3: {endpoint: "https://fsn1.your-objectstorage.com", bucket: example-backups}
      credentialsRef: {name: backups}
      recipients: [age1flxqzxtmq3vp92rdq8xx0umc4hkd3w39e9nswfd4a57zv0n5zf8s2jc2v8] # make your own with age-keygen: nobody can open these
      keep: 28
