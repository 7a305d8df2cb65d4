# For every node of a cluster in the style of the hcloud-talos module: the older fields for the network, and a host entry for the endpoint.
machine:
  install: {image: "ghcr.io/siderolabs/installer:v1.12.6", extraKernelArgs: [talos.hostname=old-1], grubUseUKICmdline: false}
  certSANs: [203.0.113.11, 10.0.1.101, kube.cluster.local, 10.0.1.100]
  kubelet:
    extraArgs: {cloud-provider: external, rotate-server-certificates: true}
    nodeIP: {validSubnets: [10.0.1.0/24]}
  network:
    extraHostEntries: [{ip: 10.0.1.100, aliases: [kube.cluster.local]}]
    kubespan: {enabled: false, advertiseKubernetesNetworks: false, mtu: 1370}
  kernel: {modules: [{name: binfmt_misc}]}
  sysctls: {net.core.netdev_max_backlog: "4096"}
  features:
    hostDNS: {enabled: true, forwardKubeDNSToHost: true, resolveMemberNames: true}
  time: {servers: [ntp1.example.org, ntp2.example.org]}
  registries:
    mirrors: {docker.io: {endpoints: ["https://mirror.example.org"], overridePath: true}}
cluster:
  network: {dnsDomain: cluster.local, podSubnets: [10.0.16.0/20], serviceSubnets: [10.0.8.0/21], cni: {name: none}}
  externalCloudProvider: {enabled: true}
---
{apiVersion: v1alpha1, kind: ExtensionServiceConfig, name: tailscale, environment: [TS_AUTHKEY=hush-all-a]}
