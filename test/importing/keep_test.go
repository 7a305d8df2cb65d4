package importing_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
)

// needs is what the cluster depends on, as Talos reads it from a config, with its defaults.
func needs(config string) map[string]any {
	cfg := load(config)
	m, k := cfg.Machine(), cfg.Cluster()
	dns, discovery := m.Features().HostDNS(), k.Discovery()
	needs := map[string]any{
		"keys":      []any{m.Security().Token(), m.Security().IssuingCA(), k.IssuingCA(), k.ID(), k.Secret(), k.Token().ID(), k.Token().Secret()},
		"name":      k.Name(),
		"network":   []any{k.Network().PodCIDRs(), k.Network().ServiceCIDRs(), k.Network().DNSDomain(), k.Network().CNI().Name() == "flannel"},
		"external":  k.ExternalCloudProvider().Enabled(),
		"host DNS":  []bool{dns.Enabled(), dns.ForwardKubeDNSToHost(), dns.ResolveMemberNames()},
		"KubePrism": []any{m.Features().KubePrism().Enabled(), m.Features().KubePrism().Port()},
		"kubelet": []any{
			m.Kubelet().Image(), m.Kubelet().ClusterDNS(), m.Kubelet().ExtraMounts(), m.Kubelet().DefaultRuntimeSeccompProfileEnabled(), m.Kubelet().DisableManifestsDirectory(),
			m.Kubelet().ExtraArgs()["rotate-server-certificates"], m.Kubelet().ExtraArgs()["cloud-provider"], m.Kubelet().ExtraConfig()["serverTLSBootstrap"],
		},
		"sysctls":   m.Sysctls(),
		"discovery": discovery.Enabled(),
	}
	_, needs["empty flag"] = m.Kubelet().ExtraArgs()["cgroup-root"]
	if discovery.Enabled() {
		needs["registries"] = []any{discovery.Registries().Kubernetes().Enabled(), discovery.Registries().Service().Enabled(), discovery.Registries().Service().Endpoint()}
	}
	if !m.Type().IsControlPlane() {
		return needs
	}
	access := m.Features().KubernetesTalosAPIAccess()
	needs["bundle"] = string(must(yaml.Marshal(secrets.NewBundleFromConfig(nil, cfg))))
	needs["issuers"] = tokenFlag(config, "service-account-issuer")
	needs["components"] = []any{k.APIServer().Image(), k.ControllerManager().Image(), k.Scheduler().Image(), k.Etcd().Image(), k.Proxy().Enabled(), k.CoreDNS().Enabled()}
	needs["Talos API"] = []any{access.Enabled(), access.AllowedRoles(), access.AllowedKubernetesNamespaces()}
	needs["scheduling"] = k.ScheduleOnControlPlanes()
	needs["admission"], needs["audit"] = flatten(config)["cluster.apiServer.admissionControl"], k.APIServer().AuditPolicy()
	_, needs["no load balancers"] = m.NodeLabels()["node.kubernetes.io/exclude-from-external-load-balancers"]
	return needs
}

// tokenFlag returns the values that Talos starts the API server with.
func tokenFlag(config, flag string) []string {
	k := load(config).Cluster()
	if values, ok := k.APIServer().ExtraArgs()[flag]; ok {
		return strings.Split(strings.Join(values, ","), ",")
	}
	return []string{k.Endpoint().String()}
}

func TestNewNodesHaveWhatTheClusterDependsOn(t *testing.T) {
	check := schema.Checker(t, schema.ClusterCRDs(t)[v1alpha1.KindCluster])
	for style := range endpoints {
		old := generate(t, style)
		for _, provider := range []string{"hcloud", "gcp", "scaleway"} {
			t.Run(style+"/"+provider, func(t *testing.T) {
				out := imported(t, complete(provider), old.controlPlane)
				if errs := check(map[string]any{"spec": out.cluster().Map("spec")}); len(errs) > 0 {
					t.Errorf("the schema refuses it: %v", errs)
				}
				made := out.rendered(t, "")
				for _, pair := range [][2]string{{old.controlPlane, made.controlPlane}, {old.worker, made.worker}} {
					if diff := cmp.Diff(needs(pair[0]), needs(pair[1]), cmpopts.EquateEmpty()); diff != "" {
						t.Errorf("%s: -old +new\n%s", load(pair[0]).Machine().Type(), diff)
					}
					talosctl(t, "validate", "--mode", "cloud", "--config", write(t, pair[1]))
				}
				for _, audience := range tokenFlag(old.controlPlane, "api-audiences") {
					if got := tokenFlag(made.controlPlane, "api-audiences"); !slices.Contains(got, audience) {
						t.Errorf("the audiences %q lack %s", got, audience)
					}
				}
				if host := load(old.controlPlane).Cluster().Endpoint().Hostname(); strings.Contains(host, "e") && !slices.Contains(load(made.controlPlane).Cluster().CertSANs(), host) {
					t.Errorf("the API's certificate lacks the name %s", host)
				}
			})
		}
	}
}

// rewritten are the settings that new nodes have in another form. Other tests look at each.
var rewritten = []string{
	"machine.install.image", "machine.nodeTaints.", "machine.kubelet.extraConfig.registerWithTaints", "machine.kubelet.extraArgs.register-with-taints",
	"cluster.network.cni.name", "cluster.allowSchedulingOnControlPlanes",
}

// includes is equality, but a list may have gained items.
func includes(is, was any) bool {
	items, isList := was.([]any)
	list, _ := is.([]any)
	if !isList {
		return cmp.Equal(is, was)
	}
	return !slices.ContainsFunc(items, func(item any) bool {
		return !slices.ContainsFunc(list, func(other any) bool { return cmp.Equal(item, other) })
	})
}

func TestNoSettingVanishesUnlisted(t *testing.T) {
	for style := range endpoints {
		t.Run(style, func(t *testing.T) {
			old := generate(t, style)
			out := imported(t, complete("hcloud"), old.controlPlane)
			made := out.rendered(t, "")
			for _, pair := range [][2]string{{old.controlPlane, made.controlPlane}, {old.worker, made.worker}} {
				is := flatten(pair[1])
				for path, was := range flatten(pair[0]) {
					// The module also gives workers the switch, which only a control plane reads.
					isIdle := pair[0] == old.worker && path == "cluster.proxy.disabled"
					if !includes(is[path], was) && !slices.Contains(out.dropped(), path) && !hasPrefix(path, rewritten...) && !isIdle {
						t.Errorf("%s: %s was %v and is %v, and is not listed as dropped", load(pair[0]).Machine().Type(), path, was, is[path])
					}
				}
			}
			if strings.Contains(out.report, "does not know") {
				t.Errorf("a setting has no rule:\n%s", out.report)
			}
			wantAll(t, "the report", out.report, "A worker's own settings are not in this file")
		})
	}
}

func TestNothingOfOneNodeIsKept(t *testing.T) {
	for style := range endpoints {
		t.Run(style, func(t *testing.T) {
			made := imported(t, complete("hcloud"), generate(t, style).controlPlane).rendered(t, "")
			for _, config := range []string{made.controlPlane, made.worker} {
				for path, value := range flatten(config) {
					// An adoption itself needs the old addresses in these.
					if hasPrefix(path, "StaticHostConfig 10.0.1.1", "cluster.apiServer.extraArgs.service-account-issuer", "cluster.apiServer.extraArgs.api-audiences") && path != "StaticHostConfig 10.0.1.100" {
						continue
					}
					if found := regexp.MustCompile(`10\.0\.(1|64)\.\d|203\.0\.113\.|old-(control-)?1|old-zone|nodeid|hcloud://1\b|--iface eth1|iface-can-reach|nvme`).FindString(fmt.Sprint(path, " ", value)); found != "" {
						t.Errorf("%s has the old node's %s", path, found)
					}
				}
			}
		})
	}
}

func TestSecretsStayInSecrets(t *testing.T) {
	for style := range endpoints {
		t.Run(style, func(t *testing.T) {
			old := generate(t, style)
			out := imported(t, complete("hcloud"), old.controlPlane)
			made := out.rendered(t, "")
			keys := regexp.MustCompile(`(?m): (\S{20,})$`).FindAllStringSubmatch(string(must(bundle())), -1)
			if len(keys) < 14 || out.clusterText() == "" {
				t.Fatalf("found %d keys to look for, in %q", len(keys), out.clusterText())
			}
			for _, key := range append(keys, []string{"", "hush"}) {
				if strings.Contains(out.clusterText()+out.report, key[1]) {
					t.Errorf("the TalosCluster or the report has %s:\n%s%s", key[1], out.clusterText(), out.report)
				}
			}
			// Each is on control planes, on workers, in the saved manifests, or in none of them.
			want := map[string][3]bool{"all": {true, true, false}, "own": {true, false, false}, "saved": {false, false, true}, "gone": {}}
			for _, secret := range regexp.MustCompile(`hush-(\w+)-\w`).FindAllStringSubmatch(old.controlPlane, -1) {
				got := [3]bool{strings.Contains(made.controlPlane, secret[0]), strings.Contains(made.worker, secret[0]), strings.Contains(out.saved(), secret[0])}
				if got != want[secret[1]] {
					t.Errorf("%s: want %v, got %v", secret[0], want[secret[1]], got)
				}
			}
			if keys := out.objects()[0]; keys.Name() != out.cluster().Text("spec", "talos", "secretsRef", "name") || keys.Annotation(v1alpha1.AnnotationRunningCluster) == "" {
				t.Errorf("the Secret %s is not marked as having a running cluster's keys", keys.Name())
			}
		})
	}
}

func TestSettingsBecomeFields(t *testing.T) {
	cases := map[string]map[string]string{
		"plain": {"talos.version": "v1.12.6", "talos.schematic": "<nil>", "kubernetes.version": "v1.34.10", "patches": "[map[inline:cluster:\n  clusterName: old\n]]", "controlPlane.patches": "<nil>"},
		"hcloud-k8s": {
			"talos.schematic": "613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245", "controlPlane.nodeLabels": "map[nodepool:control]", "controlPlane.taints": "<nil>",
			"addons.cloudController.external": "true", "api.internalHostname": "<nil>",
		},
		"hcloud-talos": {"api.internalHostname": "kube.cluster.local", "talos.kernelArgs": "<nil>", "addons.cni.type": "None"},
		"everything": {
			"talos.kernelArgs": "[mitigations=off]", "api.internalHostname": "<nil>", "kubernetes.serviceAccountIssuer": "https://oidc.example.org",
			"controlPlane.nodeLabels": "map[enabled:no team:platform]", "controlPlane.nodeAnnotations": "map[example.org/owner:0123]",
			"controlPlane.taints": "[map[effect:PreferNoSchedule key:slow value:yes] map[effect:NoExecute key:dedicated value:infra]]",
		},
	}
	for style, fields := range cases {
		spec := imported(t, complete("hcloud"), generate(t, style).controlPlane).cluster().Get("spec")
		for path, want := range fields {
			if got := fmt.Sprint(spec.Get(strings.Split(path, ".")...).Any()); got != want {
				t.Errorf("%s: %s: want %q, got %q", style, path, want, got)
			}
		}
	}
}

func TestTheOtherItemsOfAListAreKept(t *testing.T) {
	made := imported(t, complete("hcloud"), generate(t, "everything").controlPlane).rendered(t, "")
	wantAll(t, "the config", made.controlPlane, "--iptables-resync=10", "node-labels: tier=core\n", "- k8s.example.org")
}

func TestTokensStayValid(t *testing.T) {
	const endpoint = "https://203.0.113.11:6443"
	cases := map[string]struct{ flags, issuers, audiences string }{
		"Default":      {"", endpoint, endpoint},
		"Issuer":       {"service-account-issuer: https://a", "https://a", endpoint + " https://a"},
		"Audiences":    {`api-audiences: "x,y"`, endpoint, "x y " + endpoint},
		"Both":         {"service-account-issuer: https://a, api-audiences: https://a", "https://a", "https://a"},
		"NoAudiences":  {`service-account-issuer: https://a, api-audiences: ""`, "https://a", "https://a"},
		"IssuerChange": {"service-account-issuer: [https://a, https://b], api-audiences: [https://b, https://a]", "https://a https://b", "https://b https://a"},
	}
	// Talos 1.12 has no lists of values, so talosctl cannot patch them in.
	old := generate(t, "plain", "cluster: {apiServer: {extraArgs: {here: x}}}").controlPlane
	o := complete("hcloud")
	o.TalosVersion = "1.13.9"
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			made := imported(t, o, strings.Replace(old, "here: x", "{"+tc.flags+"}", 1)).rendered(t, "").controlPlane
			got := [2]string{strings.Join(tokenFlag(made, "service-account-issuer"), " "), strings.Join(tokenFlag(made, "api-audiences"), " ")}
			if want := [2]string{tc.issuers, tc.audiences}; got != want {
				t.Errorf("want %q, got %q", want, got)
			}
		})
	}
}

func TestAnOlderEncryptionKeyIsKept(t *testing.T) {
	old := strings.Replace(generate(t, "plain").controlPlane, "\n    secretboxEncryptionSecret:", "\n    aescbcEncryptionSecret:", 1)
	was, is := load(old).Cluster(), load(imported(t, complete("hcloud"), old).rendered(t, "").controlPlane).Cluster()
	if was.AESCBCEncryptionSecret() == "" || is.AESCBCEncryptionSecret() != was.AESCBCEncryptionSecret() || is.SecretboxEncryptionSecret() != "" {
		t.Error("the new control plane has other keys for Secrets than the old one")
	}
}

func TestAnInputTurnsNoAddonOn(t *testing.T) {
	const input = `{apiVersion: talos.fn.crossplane.io/v1beta1, kind: Input, defaults: {
  addons: {cni: {type: Cilium, gatewayAPI: {enabled: true}}, cloudController: {enabled: true}, csi: {enabled: true}},
  pools: [{name: general, count: 1, machineType: cx23, zones: [fsn1]}]}}`
	o := complete("hcloud")
	o.WorkerNodes = nil
	old := generate(t, "plain", "cluster: {allowSchedulingOnControlPlanes: true}")
	made := imported(t, o, old.controlPlane).rendered(t, input)
	if diff := cmp.Diff(needs(old.controlPlane), needs(made.controlPlane), cmpopts.EquateEmpty()); diff != "" || made.worker != "" {
		t.Errorf("has workers: %t; -old +new\n%s", made.worker != "", diff)
	}
}

func TestAConfigOfOursCanBeImported(t *testing.T) {
	for _, provider := range []string{"hcloud", "gcp", "scaleway"} {
		o := complete(provider)
		first := imported(t, o, generate(t, "hcloud-k8s").controlPlane).rendered(t, "")
		o.Name = "again"
		if diff := cmp.Diff(needs(first.controlPlane), needs(imported(t, o, first.controlPlane).rendered(t, "").controlPlane), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s: -first +second\n%s", provider, diff)
		}
	}
}

func TestLargeManifestsFitKubectlApply(t *testing.T) {
	contents := strings.Repeat("# ünïcode <and> \"quotes\"\n", 60000)
	patch := must(yaml.Marshal(map[string]any{"cluster": map[string]any{"inlineManifests": []any{map[string]string{"name": "large", "contents": contents}}}}))
	out := imported(t, complete("hcloud"), generate(t, "plain", "@"+write(t, string(patch))).controlPlane)
	for _, v := range out.objects() {
		if size := len(must(v.Struct().MarshalJSON())); size > 250<<10 {
			t.Errorf("%s has %d bytes, and kubectl's annotation holds 256 KiB", v.Name(), size)
		}
	}
	if got := load(out.saved()).Cluster().InlineManifests(); len(got) != 1 || got[0].Contents() != contents {
		t.Error("the Secrets do not add up to the manifest")
	}
	out.rendered(t, "")
}
