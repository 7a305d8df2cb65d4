# For every node of a cluster that uses as much of Talos as can go together.
# A value hush-all-*, hush-own-*, hush-saved-* or hush-gone-* is a secret: of every node, of control planes, in a manifest, or to be dropped.
debug: true
machine:
  install: {disk: /dev/nvme0n1, wipe: true, grubUseUKICmdline: false, extraKernelArgs: [mitigations=off, net.ifnames=0, "siderolink.api=https://example.org/?jointoken=hush-gone-a"]}
  env: {https_proxy: "http://proxy:hush-all-a@192.0.2.3:3128", PLAIN: hush-all-b}
  sysfs: {kernel.mm.transparent_hugepage.enabled: never}
  sysctls: {vm.nr_hugepages: "1024"}
  kernel: {modules: [{name: nbd, parameters: [nbds_max=4]}]}
  udev: {rules: ['SUBSYSTEM=="drm", MODE="0660"']}
  logging: {destinations: [{endpoint: "tcp://192.0.2.4:5140", format: json_lines, extraTags: {token: hush-all-c}}]}
  seccompProfiles: [{name: audit.json, value: {defaultAction: SCMP_ACT_LOG}}]
  baseRuntimeSpecOverrides: {process: {env: [A=hush-all-d], rlimits: [{type: RLIMIT_NOFILE, hard: 1024, soft: 1024}]}}
  files: [{path: /etc/cri/conf.d/20-customization.part, op: create, permissions: 0o644, content: "# hush-all-e\n"}]
  registries:
    mirrors: {quay.io: {endpoints: ["https://me:hush-all-f@mirror.example.org"]}}
    config: {quay.io: {auth: {username: me, password: hush-all-g}}}
  kubelet:
    image: mirror.example.org/kubelet:v1.34.10-slim
    clusterDNS: [10.96.0.53]
    extraArgs: {max-pods: 200, cgroup-root: "", v: "1.10", some-password: hush-all-h}
    extraConfig: {serverTLSBootstrap: true, evictionSoft: {}, featureGates: {ImageVolume: true}}
    credentialProviderConfig: {providers: [{name: ecr, args: [hush-all-i]}]}
  network:
    nameservers: [192.0.2.53]
    extraHostEntries: [{ip: 192.0.2.9, aliases: [db.example.org]}]
  features: {kubePrism: {port: 7446}, nodeAddressSortAlgorithm: v2}
cluster:
  network: {dnsDomain: corp.internal}
  discovery: {registries: {service: {endpoint: "https://discovery.example.org/"}}}
---
{apiVersion: v1alpha1, kind: RegistryAuthConfig, name: ghcr.io, username: me, password: hush-all-j}
---
{apiVersion: v1alpha1, kind: RegistryMirrorConfig, name: docker.io, endpoints: [{url: "https://mirror.example.org"}]}
---
{apiVersion: v1alpha1, kind: KmsgLogConfig, name: remote, url: "tcp://192.0.2.4:5141"}
---
{apiVersion: v1alpha1, kind: StaticHostConfig, name: 192.0.2.10, hostnames: [git.example.org]}
---
{apiVersion: v1alpha1, kind: UserVolumeConfig, name: scratch, volumeType: directory}
---
{apiVersion: v1alpha1, kind: SideroLinkConfig, apiUrl: "https://example.org/?jointoken=hush-gone-b"}
---
{apiVersion: v1alpha1, kind: NetworkDefaultActionConfig, ingress: block}
---
{apiVersion: v1alpha1, kind: NetworkRuleConfig, name: apid, portSelector: {protocol: tcp, ports: [50000]}, ingress: [{subnet: 10.0.1.0/24}]}
---
{apiVersion: v1alpha1, kind: VolumeConfig, name: EPHEMERAL, encryption: {provider: luks2, keys: [{slot: 0, static: {passphrase: hush-gone-c}}]}}
---
{apiVersion: v1alpha1, kind: WireguardConfig, name: wg0, privateKey: hush-gone-d}
