# Hetzner Cloud for real use: Cilium, load balancers and volumes from Hetzner, login
# through OIDC, a private registry, and a pool of its own for ingress.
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
    patches:
    - inline:
        cluster:
          apiServer:
            extraArgs:
              oidc-issuer-url: https://login.example.org
              oidc-client-id: kubernetes
              oidc-username-claim: email
              oidc-groups-claim: groups
              oidc-groups-prefix: "oidc:"
  pools:
  - name: general
    count: 4
    machineType: cpx42
    zones: [fsn1, nbg1]
    rollout: {maxUnavailable: 2, drainTimeout: 20m}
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
