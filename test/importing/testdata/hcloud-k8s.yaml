# For every node of a cluster in the style of the hcloud-k8s module: documents for the network, and a private VIP as the endpoint.
machine:
  install: {image: "factory.talos.dev/hcloud-installer/613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245:v1.12.6"}
  certSANs: [10.0.64.1, 10.0.64.126, 203.0.113.11, "::1", localhost]
  sysctls: {net.core.somaxconn: "65535", net.ipv6.conf.all.disable_ipv6: "0"}
  kubelet:
    extraArgs: {cloud-provider: external, rotate-server-certificates: true}
    extraConfig: {shutdownGracePeriod: 90s}
    extraMounts: [{source: /var/lib/longhorn, destination: /var/lib/longhorn, type: bind, options: [bind, rshared, rw]}]
    nodeIP: {validSubnets: [10.0.64.0/19]}
  features:
    hostDNS: {enabled: true, forwardKubeDNSToHost: false, resolveMemberNames: true}
cluster:
  network: {podSubnets: [10.0.128.0/17], serviceSubnets: [10.0.96.0/19], cni: {name: none}}
  proxy: {disabled: true}
  externalCloudProvider: {enabled: true}
  discovery: {enabled: true, registries: {kubernetes: {disabled: true}, service: {disabled: false}}}
---
{apiVersion: v1alpha1, kind: LinkConfig, name: eth1, up: true, mtu: 1450}
---
{apiVersion: v1alpha1, kind: DHCPv4Config, name: eth1}
---
{apiVersion: v1alpha1, kind: VolumeConfig, name: STATE, encryption: {provider: luks2, keys: [{slot: 0, nodeID: {}}]}}
---
{apiVersion: v1alpha1, kind: ResolverConfig, nameservers: [{address: 192.0.2.53}]}
---
{apiVersion: v1alpha1, kind: TimeSyncConfig, ntp: {servers: [time.example.org]}}
