machine:
  nodeLabels: {team: platform, enabled: "no", topology.kubernetes.io/zone: old-zone}
  nodeAnnotations: {example.org/owner: "0123", example.org/hook: "https://example.org/?k=hush-own-a"}
  nodeTaints: {dedicated: "infra:NoExecute"}
  pods: [{apiVersion: v1, kind: Pod, metadata: {name: agent}, spec: {containers: [{name: agent, image: agent, args: [hush-own-b]}]}}]
  files: [{path: /var/lib/webhook.yaml, op: create, permissions: 0o600, content: hush-own-c}]
  kubelet:
    extraArgs: {node-ip: 10.0.1.11, provider-id: "hcloud://1", node-labels: "tier=core,nodeid=1", register-with-taints: "slow=yes:PreferNoSchedule"}
cluster:
  network: {cni: {name: flannel, flannel: {extraArgs: [--iface, eth1, --iptables-resync=10, --iface-can-reach=10.0.1.1]}}}
  extraManifests: ["https://example.org/a.yaml?k=hush-saved-a"]
  extraManifestHeaders: {X-Auth: hush-saved-b}
  apiServer:
    certSANs: [k8s.example.org]
    env: {A: hush-own-d}
    extraArgs:
      service-account-issuer: https://oidc.example.org
      advertise-address: 10.0.1.11
      oidc-issuer-url: https://login.example.org
      oidc-client-id: kubernetes
      oidc-client-secret: hush-own-e
    extraVolumes: [{hostPath: /var/lib/webhook.yaml, mountPath: /webhook.yaml, readonly: true}]
    resources: {requests: {memory: 1Gi}}
    auditPolicy: {apiVersion: audit.k8s.io/v1, kind: Policy, rules: [{level: None, resources: [{resources: [secrets]}]}]}
    admissionControl:
    - {name: PodSecurity, configuration: {defaults: {enforce: restricted}, exemptions: {namespaces: [rook-ceph]}}}
  controllerManager: {image: "mirror.example.org/kube-controller-manager:v1.34.10", extraArgs: {cluster-cidr: 10.244.0.0/16}}
  scheduler: {config: {apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfiguration, percentageOfNodesToScore: 50}}
  proxy: {mode: ipvs, extraArgs: {metrics-bind-address: "0.0.0.0:10249", nodeport-addresses: 10.0.0.0/16}}
  coreDNS: {image: "mirror.example.org/coredns:v1.13.2"}
  etcd: {extraArgs: {quota-backend-bytes: "8589934592", listen-metrics-urls: "http://10.0.1.11:2381"}}
