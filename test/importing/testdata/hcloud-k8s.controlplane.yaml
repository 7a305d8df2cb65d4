machine:
  nodeLabels: {nodepool: control, nodeid: "4711"}
  nodeTaints: {node-role.kubernetes.io/control-plane: ":NoSchedule"}
  kubelet:
    extraConfig:
      kubeReserved: {cpu: 250m, memory: 350Mi}
      registerWithTaints: [{key: node-role.kubernetes.io/control-plane, value: "", effect: NoSchedule}]
  features:
    kubernetesTalosAPIAccess: {enabled: true, allowedRoles: ["os:reader", "os:etcd:backup"], allowedKubernetesNamespaces: [kube-system]}
cluster:
  allowSchedulingOnControlPlanes: false
  apiServer: {certSANs: [10.0.64.1, 203.0.113.11, localhost], extraArgs: {enable-aggregator-routing: true}}
  controllerManager: {extraArgs: {cloud-provider: external, bind-address: 0.0.0.0}}
  etcd: {advertisedSubnets: [10.0.64.0/25], extraArgs: {listen-metrics-urls: "http://0.0.0.0:2381"}}
  adminKubeconfig: {certLifetime: 87600h0m0s}
  externalCloudProvider: {manifests: ["https://example.org/crds.yaml"]}
  inlineManifests:
  - name: hcloud-csi
    contents: '{apiVersion: v1, kind: Secret, metadata: {name: hcloud-csi-secret}, stringData: {encryption-passphrase: hush-saved-a}}'
---
{apiVersion: v1alpha1, kind: HostnameConfig, hostname: old-control-1, auto: "off"}
---
{apiVersion: v1alpha1, kind: HCloudVIPConfig, name: 10.0.64.126, link: eth1, apiToken: hush-gone-a}
