package importing_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/importer"
	"github.com/functiontaloscluster/function-talos-cluster/internal/plan"
)

// The function would refuse these, or give new nodes ranges that the inspection calls a misfit.
func TestRangesThatNewNodesCannotHaveAreRefused(t *testing.T) {
	const pods4, pods6, services4, services6 = "10.244.0.0/16", `"fd00:1::/56"`, "10.96.0.0/12", `"fd00:2::/112"`
	cases := map[string]struct{ cni, pods, services, want string }{
		"DualStack":  {"none", pods4 + "," + pods6, services4 + "," + services6, ""},
		"Flannel":    {"flannel", pods4 + "," + pods6, services4 + "," + services6, "another CNI"},
		"IPv6First":  {"none", pods6 + "," + pods4, services6 + "," + services4, "IPv4 range first"},
		"IPv6Only":   {"none", pods6, services6, "IPv4 range first"},
		"TwoOfIPv4":  {"none", pods4 + ",10.245.0.0/16", services4, "IPv4 range first"},
		"OnlyPods":   {"none", pods4 + "," + pods6, services4, "both or neither"},
		"HostBitSet": {"none", "10.244.0.1/16", services4, "as 10.244.0.0/16"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			old := generate(t, "plain", fmt.Sprintf("cluster: {network: {cni: {name: %s}, podSubnets: [%s], serviceSubnets: [%s]}}", tc.cni, tc.pods, tc.services)).controlPlane
			if tc.want != "" {
				_, err := try(t, complete("hcloud"), old)
				wantAll(t, "the error", fmt.Sprint(err), "cluster.network", tc.want)
			} else if diff := cmp.Diff(needs(old)["network"], needs(imported(t, complete("hcloud"), old).rendered(t, "").controlPlane)["network"]); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestKeysThatAnOldClusterLacksHaveTheirOwnRemedy(t *testing.T) {
	_, err := try(t, complete("hcloud"), generate(t, "plain", "cluster: {secretboxEncryptionSecret: {$patch: delete}}").controlPlane)
	wantAll(t, "the error", fmt.Sprint(err), "cluster.secretboxEncryptionSecret", "add them to the running nodes")
}

func TestAnOverriddenSwitchDoesNotOpenControlPlanes(t *testing.T) {
	old := generate(t, "plain", "cluster: {allowSchedulingOnMasters: true, allowSchedulingOnControlPlanes: false}").controlPlane
	if load(old).Cluster().ScheduleOnControlPlanes() || load(imported(t, complete("hcloud"), old).rendered(t, "").controlPlane).Cluster().ScheduleOnControlPlanes() {
		t.Error("a control plane takes workloads")
	}
}

func TestWorkersGetTheFilesOfTheirKubelet(t *testing.T) {
	old := generate(t, "plain", `machine: {
  kubelet: {extraMounts: [{source: /var/shared.conf, destination: /var/shared.conf, type: bind, options: [bind]}]},
  files: [{path: /var/shared.conf, op: create, permissions: 0o644, content: for-all}, {path: /var/own, op: create, permissions: 0o600, content: hush}]}`).controlPlane
	if worker := imported(t, complete("hcloud"), old).rendered(t, "").worker; !strings.Contains(worker, "for-all") || strings.Contains(worker, "hush") {
		t.Errorf("a worker has the files %v", flatten(worker)["machine.files"])
	}
}

func TestWhatTiesAConfigToTheOldServersIsDroppedOrNamed(t *testing.T) {
	out := imported(t, complete("hcloud"), generate(t, "plain", `
machine:
  nodeLabels: {name: old-1, csi.hetzner.cloud/location: nbg1}
  nodeAnnotations: {cilium.io/bgp-virtual-router.64512: router-id=10.0.1.11}
  sysctls: {net.ipv4.conf.eth1.rp_filter: "0", net.ipv4.conf.all.rp_filter: "0"}
  env: {no_proxy: 10.0.1.0/24}
  registries: {mirrors: {quay.io: {endpoints: ["http://10.0.1.14:5000"]}, ghcr.io: {endpoints: ["http://10.0.1.140:5000"]}}}
cluster:
  apiServer: {extraArgs: {service-account-jwks-uri: "https://203.0.113.11:6443/openid/v1/jwks", api-audiences: "a,https://203.0.113.11:6443"}}
---
{apiVersion: v1alpha1, kind: LinkConfig, name: eth1, routes: [{destination: 192.168.0.0/16, gateway: 10.0.0.1}]}
---
{apiVersion: v1alpha1, kind: NetworkDefaultActionConfig, ingress: block}
`).controlPlane)
	made := out.rendered(t, "").controlPlane
	for _, text := range []string{"name: old-1", "nbg1", "router-id", "eth1.rp_filter"} {
		if strings.Contains(made, text) {
			t.Errorf("new control planes have %s", text)
		}
	}
	wantAll(t, "the config", made, "net.ipv4.conf.all.rp_filter")
	wantAll(t, "the report", out.report, "keeps machine.registries.mirrors.quay.io.endpoints, which", "keeps cluster.apiServer.extraArgs.service-account-jwks-uri, which",
		"Admit 10.0.2.0/24", "static routes", "It must cover 10.0.2.0/24")
	if got := strings.Count(out.report, "Change it before the old nodes go"); got != 2 {
		t.Errorf("%d settings are said to have an old address:\n%s", got, out.report)
	}
	if plain := imported(t, complete("hcloud"), generate(t, "hcloud-k8s").controlPlane).report; strings.Contains(plain, "The old node") || strings.Contains(plain, "no_proxy") {
		t.Errorf("a config without these has their notes:\n%s", plain)
	}
}

func TestPatchesThatKubectlCannotApplyAreRefused(t *testing.T) {
	// JSON writes each < as six characters.
	patch := "machine: {files: [{path: /var/a, op: create, permissions: 0o600, content: '" + strings.Repeat("<a>", 25000) + "'}]}"
	_, err := try(t, complete("hcloud"), generate(t, "plain", "@"+write(t, patch)).controlPlane)
	wantAll(t, "the error", fmt.Sprint(err), "kubectl apply", "machine.files")
}

func TestFlagsAsTheyArePasted(t *testing.T) {
	old, o := generate(t, "plain").controlPlane, complete("hcloud")
	want := imported(t, o, old)
	for _, text := range []*string{&o.Network, &o.CIDR, &o.NetworkRange, &o.Credentials, &o.ControlPlaneType, &o.WorkerType} {
		*text = " " + *text + "\r"
	}
	if diff := cmp.Diff(want, imported(t, o, old), cmp.AllowUnexported(output{})); diff != "" {
		t.Error(diff)
	}
	_, err := try(t, importer.Options{Name: "moved", NetworkRange: "10.0.0.0/16", Project: "p"}, old)
	wantAll(t, "the error", fmt.Sprint(err), "only your cloud's")
}

func TestTextStaysText(t *testing.T) {
	plain := generate(t, "plain", "machine: {nodeAnnotations: {here: x}}").controlPlane
	for _, text := range []string{"yes", "0o7", "1_000", "null", "<<", "${a} $(b)", " a\n\tb \n", "a\r\nb", "a\u0085b", "a\u2028b", "a\n\u2029b\n", "a\x7fb", "\ufeffa", "😀"} {
		old := strings.Replace(plain, "here: x", "here: "+strconv.QuoteToASCII(text), 1)
		if got := load(imported(t, complete("hcloud"), old).rendered(t, "").controlPlane).Machine().NodeAnnotations()["here"]; got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

// plan takes the patch Secret to be empty, so the inline patches must be valid without it.
func TestPlanAcceptsTheOutput(t *testing.T) {
	for style := range endpoints {
		var planned strings.Builder
		file := write(t, imported(t, complete("hcloud"), generate(t, style).controlPlane).manifests)
		if err := plan.Files(composer(), plan.Options{Cluster: file, Output: "json"}, &planned); err != nil || strings.Contains(planned.String(), "may-be-refused") {
			t.Errorf("%s: %v\n%s", style, err, planned.String())
		}
	}
}
