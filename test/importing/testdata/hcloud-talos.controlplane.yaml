machine:
  nodeLabels: {node.kubernetes.io/exclude-from-external-load-balancers: {$patch: delete}}
  network:
    interfaces:
    - {interface: eth0, dhcp: true}
    - {interface: eth1, dhcp: true, vip: {ip: 10.0.1.100, hcloud: {apiToken: hush-gone-a}}}
  features:
    kubernetesTalosAPIAccess: {enabled: true, allowedRoles: ["os:reader"], allowedKubernetesNamespaces: [kube-system]}
cluster:
  allowSchedulingOnControlPlanes: true
  coreDNS: {disabled: false}
  proxy: {disabled: true}
  apiServer: {certSANs: [203.0.113.11, 10.0.1.101, 10.0.1.100]}
  controllerManager: {extraArgs: {cloud-provider: external, node-cidr-mask-size-ipv4: "24", bind-address: 0.0.0.0}}
  scheduler: {extraArgs: {bind-address: 0.0.0.0}}
  etcd: {advertisedSubnets: [10.0.1.0/24], extraArgs: {listen-metrics-urls: "http://0.0.0.0:2381"}}
  externalCloudProvider: {manifests: ["https://example.org/talos-ccm.yml"]}
  inlineManifests:
  - name: hcloud-secret
    contents: '{apiVersion: v1, kind: Secret, metadata: {name: hcloud}, stringData: {token: hush-saved-a}}'
