package input_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/siderolabs/talos/pkg/machinery/config/configpatcher"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// ordinary are patches of the kinds that people run in production. Talos 1.12 reads them all.
var ordinary = map[string]patched{
	"Sysctls":        {patch: `{machine: {sysctls: {fs.inotify.max_user_watches: 1048576, net.core.somaxconn: "65535"}, sysfs: {kernel.mm.transparent_hugepage.enabled: madvise}}}`},
	"KubeletConfig":  {patch: `{machine: {kubelet: {extraConfig: {maxPods: 200, shutdownGracePeriod: 90s, kubeReserved: {cpu: 200m}}, extraArgs: {node-labels: team=a}}}}`},
	"StorageMounts":  {patch: `{machine: {kubelet: {extraMounts: [{destination: /var/lib/longhorn, type: bind, source: /var/lib/longhorn, options: [bind, rshared, rw]}]}}}`},
	"Modules":        {patch: `{machine: {kernel: {modules: [{name: nbd}, {name: nvme_tcp}]}, udev: {rules: ['SUBSYSTEM=="drm", MODE="0660"']}}}`},
	"Containerd":     {patch: `{machine: {files: [{path: /etc/cri/conf.d/20-customization.part, op: create, content: "[metrics]\naddress = '0.0.0.0:11234'"}]}}`},
	"Files":          {patch: `{machine: {files: [{path: /var/etc/a, op: create, permissions: 0o600, content: a}, {path: /etc/nfsmount.conf, op: overwrite, content: b}]}}`},
	"Proxy":          {patch: `{machine: {env: {https_proxy: "http://192.0.2.1:3128", no_proxy: 10.0.0.0/8}}}`},
	"Logging":        {patch: `{machine: {logging: {destinations: [{endpoint: "udp://192.0.2.1:514", format: json_lines}]}}}` + "\n---\n" + document("KmsgLogConfig", "name: a, url: 'tcp://192.0.2.1:601'")},
	"Mirror":         {patch: document("RegistryMirrorConfig", "name: docker.io, endpoints: [{url: 'https://mirror.example.org'}]")},
	"MirrorOldForm":  {patch: `{machine: {registries: {mirrors: {ghcr.io: {endpoints: ["https://mirror.example.org"]}}}}}`},
	"Time":           {patch: document("TimeSyncConfig", "ntp: {servers: [ntp.example.org]}")},
	"Resolvers":      {patch: document("ResolverConfig", "nameservers: [{address: 192.0.2.5}]")},
	"HostEntry":      {patch: document("StaticHostConfig", "name: 192.0.2.9, hostnames: [registry.internal]")},
	"HostDNS":        {patch: `{machine: {features: {hostDNS: {forwardKubeDNSToHost: false, resolveMemberNames: true}}}}`},
	"Route":          {patch: document("LinkConfig", "name: eth1, mtu: 1400, routes: [{destination: 172.16.0.0/16, gateway: 10.0.0.1}]")},
	"NotTailscale":   {patch: `{machine: {kubelet: {nodeIP: {validSubnets: [10.0.0.0/8, "!100.64.0.0/10"]}}}}`},
	"Watchdog":       {patch: document("WatchdogTimerConfig", "device: /dev/watchdog0, timeout: 2m")},
	"InstallDisk":    {patch: `{machine: {install: {disk: /dev/sda, wipe: true}}}`},
	"EphemeralSize":  {patch: document("VolumeConfig", "name: EPHEMERAL, provisioning: {maxSize: 40GiB}, encryption: {options: [no_read_workqueue]}")},
	"RecoveryKey":    {patch: document("VolumeConfig", "name: STATE, encryption: {keys: [{slot: 1, static: {passphrase: example}}]}")},
	"UserVolume":     {patch: document("UserVolumeConfig", "name: data, provisioning: {diskSelector: {match: '!system_disk'}, minSize: 10GiB}, filesystem: {type: ext4}")},
	"SANs":           {patch: `{machine: {certSANs: [talos.example.org]}, cluster: {apiServer: {certSANs: [k8s.example.org]}}}`},
	"OIDC":           {patch: `{cluster: {apiServer: {extraArgs: {oidc-issuer-url: "https://id.example.org", oidc-client-id: k8s, bind-address: 0.0.0.0}}}}`},
	"NoDiscovery":    {patch: `{cluster: {discovery: {enabled: false}}}`},
	"KubePrismPort":  {patch: `{machine: {features: {kubePrism: {port: 7443}}}}`},
	"CiliumFollows":  {spec: `addons: {cni: {type: Cilium, values: {k8sServicePort: 7443}}}`, patch: `{machine: {features: {kubePrism: {port: 7443}}}}`},
	"CiliumGuide":    {spec: cilium, patch: `{cluster: {network: {cni: {name: none}}, proxy: {disabled: true}}}`},
	"OwnApprover":    {patch: `{machine: {kubelet: {extraArgs: {rotate-server-certificates: true}}}, cluster: {extraManifests: ["https://example.org/kubelet-serving-cert-approver.yaml"]}}`},
	"OneClosedPort":  {patch: admit("metrics", "tcp", "9100", "{subnet: 10.0.0.0/16}")},
	"WholeFirewall":  {patch: blockAllBut("2379-2380, 6443, 10250, 50000-50001", "4789")},
	"Metrics":        {at: controlPlanes, patch: `{cluster: {scheduler: {extraArgs: {bind-address: 0.0.0.0}}, proxy: {mode: nftables}, etcd: {extraArgs: {listen-metrics-urls: "http://0.0.0.0:2381"}}}}`},
	"EtcdSubnet":     {at: controlPlanes, patch: `{cluster: {etcd: {advertisedSubnets: [10.0.0.0/24], listenSubnets: [10.0.0.0/16]}}}`},
	"Exemption":      {at: controlPlanes, patch: `{cluster: {apiServer: {admissionControl: [{name: PodSecurity, configuration: {exemptions: {namespaces: [monitoring]}}}]}}}`},
	"NoPodSecurity":  {at: controlPlanes, patch: `{cluster: {apiServer: {admissionControl: [{name: PodSecurity, $patch: delete}]}}}`},
	"Audit":          {at: controlPlanes, patch: `{cluster: {apiServer: {auditPolicy: {apiVersion: audit.k8s.io/v1, kind: Policy, rules: [{level: None}]}}}}`},
	"BackupAccess":   {at: controlPlanes, spec: controller, patch: `{machine: {features: {kubernetesTalosAPIAccess: {allowedRoles: ["os:etcd:backup"], allowedKubernetesNamespaces: [backup]}}}}`},
	"SmallCluster":   {at: controlPlanes, patch: `{cluster: {allowSchedulingOnControlPlanes: true}, machine: {nodeTaints: {a: "b:PreferNoSchedule"}, nodeLabels: {node.kubernetes.io/exclude-from-external-load-balancers: {$patch: delete}}}}`},
	"InlineManifest": {at: controlPlanes, patch: `{cluster: {inlineManifests: [{name: ns, contents: "{apiVersion: v1, kind: Namespace, metadata: {name: a}}"}]}}`},
	"FlannelFlag":    {at: controlPlanes, patch: `{cluster: {network: {cni: {flannel: {extraArgs: [--iface=eth1]}}}}}`},
}

func (o outcome) rawConfig(name string) []byte {
	return o.resource("config-" + name).Data(v1alpha1.KeyConfig)
}

func documentsOf(t *testing.T, config []byte) (docs []map[string]any) {
	t.Helper()
	for _, doc := range world.Parse(t, string(config)) {
		docs = append(docs, doc.Map())
	}
	return docs
}

// checkOrdinary compares a control plane's config with what another patcher makes of the unpatched one.
func checkOrdinary(t *testing.T, p patched, patcher func(config []byte) ([]byte, error)) {
	t.Helper()
	got := p.request().preview(t).accepted(t)
	if warnings := got.patchWarnings(); len(warnings) > 0 {
		t.Errorf("a harmless patch is warned of: %q", warnings)
	}
	unpatched := request{spec: "{patches: [], " + p.spec + "}"}.preview(t).accepted(t).rawConfig("control-plane-1")
	want, err := patcher(unpatched)
	if err != nil {
		t.Fatalf("%v: %s", err, want)
	}
	if diff := cmp.Diff(documentsOf(t, want), documentsOf(t, got.rawConfig("control-plane-1"))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRealTalosctlGivesTheSameForOrdinaryPatches(t *testing.T) {
	t.Parallel()
	talosctl := kube.Program(t, "talosctl")
	for name, p := range ordinary {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p.spec = talos112 + ", " + p.spec
			checkOrdinary(t, p, func(config []byte) ([]byte, error) {
				file := filepath.Join(t.TempDir(), "config.yaml")
				if err := os.WriteFile(file, config, 0o600); err != nil {
					return nil, err
				}
				return exec.CommandContext(t.Context(), talosctl, "machineconfig", "patch", file, "--patch", "---\n"+strings.TrimSuffix(p.patch, "---\n")).CombinedOutput()
			})
		})
	}
}

func TestNewerOrdinaryPatchesGiveWhatMachineryGives(t *testing.T) {
	t.Parallel()
	for name, patch := range map[string]string{
		"Environment":     document("EnvironmentConfig", "variables: {GRPC_GO_LOG_SEVERITY_LEVEL: info}"),
		"RoutingRule":     document("RoutingRuleConfig", "name: '1000', src: 192.168.0.0/24, table: '100'"),
		"Audiences":       `{cluster: {apiServer: {extraArgs: {api-audiences: [a, b]}}}}`,
		"NetworkPolicies": `{cluster: {network: {cni: {name: flannel, flannel: {kubeNetworkPoliciesEnabled: true}}}}}`,
		"OOM":             document("OOMConfig", "strictCgroupClassOrdering: false"),
	} {
		t.Run(name, func(t *testing.T) {
			checkOrdinary(t, patched{patch: patch}, func(config []byte) ([]byte, error) {
				loaded, err := configpatcher.LoadPatch([]byte(patch))
				if err != nil {
					return nil, err
				}
				out, err := configpatcher.Apply(configpatcher.WithBytes(config), []configpatcher.Patch{loaded})
				if err != nil {
					return nil, err
				}
				return out.Bytes()
			})
		})
	}
}

// valueAt finds a value by its path, in the first document of a kind that has it. The main one has no kind.
func valueAt(t *testing.T, config []byte, kind, path string) string {
	t.Helper()
	for _, doc := range world.Parse(t, string(config)) {
		v := doc
		for name := range strings.SplitSeq(path, "/") {
			if name == "0" {
				v = append(v.List(), object.Value{})[0]
			} else {
				v = v.Get(name)
			}
		}
		if doc.Text("kind") == kind && v.Exists() {
			return fmt.Sprint(v.Any())
		}
	}
	return "absent"
}

func TestPatchMeetsGeneratedPart(t *testing.T) {
	t.Parallel()
	const (
		cp, robot  = "control-plane-1", "storage-1234567"
		exemptions = "cluster/apiServer/admissionControl/0/configuration/exemptions/namespaces"
		unlabel    = `{machine: {nodeLabels: {node.kubernetes.io/exclude-from-external-load-balancers: {$patch: delete}, a: b}}}`
	)
	onRobot := func(patch string) patched { return patched{example: "hcloud-robot", patch: patch} }
	cases := map[string]struct {
		args                     patched
		config, kind, path, want string
	}{
		"Exemptions": {patched{patch: `{cluster: {apiServer: {admissionControl: [{name: PodSecurity, configuration: {exemptions: {namespaces: [ceph, kube-system, ceph]}}}]}}}`}, cp, "", exemptions, "[kube-system ceph]"},
		"SANs":       {patched{spec: "api: {internalHostname: api.internal}", patch: `{machine: {certSANs: [a, api.internal]}}`}, cp, "", "machine/certSANs", "[api.internal a]"},
		"Roles": {
			patched{spec: controller, at: controlPlanes, patch: `{machine: {features: {kubernetesTalosAPIAccess: {allowedRoles: ["os:reader", "os:admin"]}}}}`},
			cp, "", "machine/features/kubernetesTalosAPIAccess/allowedRoles", "[os:reader os:admin]",
		},
		"Taints": {
			patched{at: workers, patch: `{machine: {kubelet: {extraConfig: {registerWithTaints: [{key: a, value: mine, effect: NoSchedule}]}}}}`},
			"general-fsn1", "", "machine/kubelet/extraConfig/registerWithTaints", "[map[effect:NoSchedule key:a value:mine]]",
		},
		"Subnets":       {patched{patch: `{machine: {kubelet: {nodeIP: {validSubnets: [10.0.0.0/16]}}}}`}, "general-fsn1", "", "machine/kubelet/nodeIP/validSubnets", "[10.0.0.0/16]"},
		"Routes":        {patched{patch: document("LinkConfig", "name: eth0, routes: [{destination: 169.254.169.254/32, gateway: 172.31.1.1, metric: 512}]")}, cp, "LinkConfig", "routes", "[map[destination:169.254.169.254/32 gateway:172.31.1.1 metric:512]]"},
		"FlannelLink":   {patched{at: controlPlanes, patch: `{cluster: {network: {cni: {flannel: {extraArgs: [--iface-can-reach=10.0.0.1]}}}}}`}, cp, "", "cluster/network/cni/flannel/extraArgs", "[--iface-can-reach=10.0.0.1]"},
		"CustomCNI":     {patched{patch: `{cluster: {network: {cni: {name: custom, urls: ["https://example.org/calico.yaml"]}}}}`}, cp, "", "cluster/network/cni", "map[name:custom urls:[https://example.org/calico.yaml]]"},
		"Resolvers":     {onRobot(document("ResolverConfig", "nameservers: [{address: 192.0.2.5}, {address: 185.12.64.2}]")), robot, "ResolverConfig", "nameservers", "[map[address:192.0.2.5] map[address:185.12.64.2]]"},
		"SearchOnly":    {onRobot(document("ResolverConfig", "searchDomains: {domains: [example.org]}")), robot, "ResolverConfig", "nameservers", "[map[address:185.12.64.1] map[address:185.12.64.2]]"},
		"OldResolvers":  {onRobot(`{machine: {network: {nameservers: [192.0.2.5]}}}`), robot, "", "machine/network/nameservers", "[192.0.2.5]"},
		"OldSearchOnly": {onRobot(`{machine: {network: {disableSearchDomain: true}}}`), robot, "", "machine/network/nameservers", "[185.12.64.1 185.12.64.2]"},

		"LabelAbsentWithoutPools": {patched{spec: "pools: []", patch: unlabel}, cp, "", "machine/nodeLabels/a", "b"},
		"LabelAbsentOnWorkers":    {patched{patch: unlabel}, "general-fsn1", "", "machine/nodeLabels/a", "b"},
		"AdmissionOnWorkers":      {patched{patch: `{cluster: {apiServer: {admissionControl: {$patch: delete}}}}`}, cp, "", exemptions, "absent"},
		"VolumeAbsent":            {patched{spec: "talos: {diskEncryption: false}", patch: document("VolumeConfig", "name: STATE, $patch: delete")}, cp, "VolumeConfig", "name", "absent"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := tc.args.request().preview(t).accepted(t)
			if diff := cmp.Diff(tc.want, valueAt(t, got.rawConfig(tc.config), tc.kind, tc.path)); diff != "" || len(got.patchWarnings()) > 0 {
				t.Errorf("warnings %q; (-want +got):\n%s", got.patchWarnings(), diff)
			}
		})
	}
}

func TestBondTakesThePlaceOfTheGeneratedLink(t *testing.T) {
	patch := document("LinkConfig", "name: uplink, $patch: delete") + document("LinkAliasConfig", "name: uplink, $patch: delete") +
		document("BondConfig", "name: bond0, links: [eno1, eno2], bondMode: active-backup, addresses: [{address: 198.51.100.77/26}], routes: [{gateway: 198.51.100.65}]") +
		document("VLANConfig", "name: vlan4000, parent: bond0")
	spec := fmt.Sprintf(`{sites: [{name: eu, provider: hcloud, images: [{id: 1}]}, {name: d, provider: robot, credentialsRef: {name: robot}, robot: {vSwitch: {site: eu, vlan: 4000}}}],
pools: [{name: p, site: d, servers: [{number: 1, patches: [{inline: %q}]}]}]}`, patch)
	if got := valueAt(t, request{example: "hcloud-robot", spec: spec}.preview(t).accepted(t).rawConfig("p-1"), "VLANConfig", "parent"); got != "bond0" {
		t.Errorf("the VLAN is on %s", got)
	}
}

func TestRecipesOfTheManual(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(kube.Root(), "docs", "patches.md"))
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]struct{ config, kind, path, want string }{
		"Close every other port on the host":    {"storage-1234567", "NetworkDefaultActionConfig", "ingress", "block"},
		"Exempt a namespace from Pod Security":  {"control-plane-1", "", "cluster/apiServer/admissionControl/0/configuration/exemptions/namespaces", "[kube-system rook-ceph]"},
		"Use your own name servers":             {"storage-1234567", "ResolverConfig", "nameservers", "[map[address:9.9.9.9] map[address:1.1.1.1]]"},
		"Encrypt with a key management service": {"control-plane-1", "VolumeConfig", "encryption/keys", "[map[kms:map[endpoint:https://kms.example.org:4443] slot:0]]"},
	}
	recipes := regexp.MustCompile("(?s)\n### (.*?)\n.*?```yaml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(recipes) != len(cases) {
		t.Fatalf("the page has %d recipes, and the test %d", len(recipes), len(cases))
	}
	for _, recipe := range recipes {
		t.Run(recipe[1], func(t *testing.T) {
			tc, got := cases[recipe[1]], request{example: "hcloud-robot", spec: recipe[2]}.preview(t).accepted(t)
			if diff := cmp.Diff(tc.want, valueAt(t, got.rawConfig(tc.config), tc.kind, tc.path)); diff != "" || len(got.patchWarnings()) > 0 {
				t.Errorf("warnings %q; (-want +got):\n%s", got.patchWarnings(), diff)
			}
		})
	}
}
