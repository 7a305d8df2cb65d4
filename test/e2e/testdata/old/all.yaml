# Every node of the old cluster, with the choices that the Terraform modules for Hetzner make:
# an external cloud controller, and Cilium in the place of both Flannel and kube-proxy.
machine:
  kubelet:
    nodeIP:
      validSubnets: [10.0.64.0/19]
    extraArgs:
      cloud-provider: external
      rotate-server-certificates: "true"
  sysctls:
    net.core.somaxconn: "65535"
  features:
    hostDNS: {enabled: true, forwardKubeDNSToHost: false}
cluster:
  network:
    cni: {name: none}
    podSubnets: [10.0.128.0/17]
    serviceSubnets: [10.0.96.0/19]
  proxy: {disabled: true}
  externalCloudProvider: {enabled: true}
---
apiVersion: v1alpha1
kind: DHCPv4Config
name: eth0
---
apiVersion: v1alpha1
kind: DHCPv4Config
name: eth1
