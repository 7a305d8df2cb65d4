package autoscaler_test

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/autoscaler"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/all"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
)

// renderEmptyPool makes the configs of an example with one more pool, which has no node.
func renderEmptyPool(t *testing.T, example, fields string) (*cluster.Pool, machineconfig.Configs, cluster.Findings) {
	t.Helper()
	data, err := os.ReadFile("../../test/world/testdata/secrets.yaml")
	if err != nil {
		t.Fatal(err)
	}
	keys, err := pki.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	in := providertest.Fixture{Example: example, Providers: all.Providers()}.Input(t, providertest.Edit{
		Spec: "addons: {cloudController: {enabled: true}}", Site: "credentialsRef: {name: cloud}", AddPool: "{name: zz, autoscaling: {max: 3}, " + fields + "}",
	})
	infra, plan := all.Providers().Compose(in)
	pool := in.Cluster.Pools[len(in.Cluster.Pools)-1]
	plan.Nodes = plan.Nodes.Filter(func(n *membership.Node) bool { return n.Pool != pool })
	configs, found := machineconfig.Render(machineconfig.Input{Plan: plan, Infrastructure: infra, Keys: pki.Keys{PKI: keys}, Patches: machineconfig.ReadPatches(in.Cluster, nil)})
	return pool, configs, found
}

func TestNodeTemplate(t *testing.T) {
	const hetzner = "machineType: cax11, zones: [fsn1, nbg1]"
	patched := func(patch string) string { return hetzner + ", patches: [{inline: " + patch + "}]" }
	plain := map[string]string{
		// 4 GiB less 6% and 128 MiB, less Talos's 384 MiB and the kubelet's 100 MiB.
		"cpu": "1950m", "memory": "3238Mi", "ephemeral-disk": "28576Mi",
		"labels": "csi.hetzner.cloud/location=nbg1,instance.hetzner.cloud/provided-by=cloud,kubernetes.io/arch=arm64,kubernetes.io/os=linux,node.kubernetes.io/instance-type=cax11," +
			"talos.fn.crossplane.io/pool=zz,talos.fn.crossplane.io/provider=hcloud,topology.kubernetes.io/region=nbg1,topology.kubernetes.io/zone=nbg1",
	}
	type args struct{ example, pool, zone string }
	cases := map[string]struct {
		reason string
		args   args

		// want is laid over plain. An empty value takes the annotation away.
		want map[string]string
	}{
		"Plain": {"A zone without a node has a template.", args{"hcloud", hetzner, "nbg1"}, nil},
		"Pool": {
			"It has the pool's labels and taints.",
			args{"hcloud", hetzner + ", nodeLabels: {a: b}, taints: [{key: k, value: v, effect: NoSchedule}, {key: l, effect: NoExecute}]", "nbg1"},
			map[string]string{"labels": "a=b," + plain["labels"], "taints": "k=v:NoSchedule,l:NoExecute"},
		},
		"Patched": {
			"A patch's reservations replace all of Talos's, and its labels count too.",
			args{"hcloud", patched(`{machine: {nodeLabels: {a: b}, kubelet: {extraConfig: {maxPods: 30, systemReserved: {memory: 1Gi}, kubeReserved: {cpu: 500m, memory: 100Mi}, evictionHard: {memory.available: 10%}}}}}`), "nbg1"},
			map[string]string{"cpu": "1500m", "memory": "2226Mi", "ephemeral-disk": "28832Mi", "maxPods": "30", "labels": "a=b," + plain["labels"]},
		},
		"Flags": {
			"The kubelet's flags do the same.",
			args{"hcloud", patched(`{machine: {kubelet: {extraArgs: {max-pods: "30", kube-reserved: "cpu=1,memory=1Gi", eviction-hard: "memory.available<200Mi", node-labels: "a=b"}}}}`), "nbg1"},
			map[string]string{"cpu": "950m", "memory": "2114Mi", "maxPods": "30", "labels": "a=b," + plain["labels"]},
		},
		"SmallEphemeral": {
			"The size of a volume that a patch has set is not guessed.",
			args{"hcloud", patched(`{apiVersion: v1alpha1, kind: VolumeConfig, name: EPHEMERAL, provisioning: {maxSize: 10GiB}}`), "nbg1"},
			map[string]string{"ephemeral-disk": ""},
		},
		"Scaleway": {"Its driver has a label of its own.", args{"scaleway", "machineType: PLAY2-NANO, zones: [fr-par-1], disk: {sizeGB: 40}", "fr-par-1"}, map[string]string{
			"labels": "kubernetes.io/arch=amd64,kubernetes.io/os=linux,node.kubernetes.io/instance-type=PLAY2-NANO,talos.fn.crossplane.io/pool=zz,talos.fn.crossplane.io/provider=scaleway," +
				"topology.csi.scaleway.com/zone=fr-par-1,topology.kubernetes.io/region=fr-par,topology.kubernetes.io/zone=fr-par-1",
		}},
		"Google": {"So has Google's.", args{"gcp", "machineType: e2-medium, zones: [europe-west1-c], disk: {sizeGB: 40}", "europe-west1-c"}, map[string]string{
			"labels": "kubernetes.io/arch=amd64,kubernetes.io/os=linux,node.kubernetes.io/instance-type=e2-medium,talos.fn.crossplane.io/pool=zz,talos.fn.crossplane.io/provider=gcp," +
				"talos.fn.crossplane.io/site=ew1,topology.gke.io/zone=europe-west1-c,topology.kubernetes.io/region=europe-west1,topology.kubernetes.io/zone=europe-west1-c",
		}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			pool, configs, found := renderEmptyPool(t, tc.args.example, tc.args.pool)
			providertest.Equal(t, "errors", nil, found.Errors)
			want, got := maps.Clone(plain), map[string]string{}
			maps.Copy(want, tc.want)
			maps.DeleteFunc(want, func(_, value string) bool { return value == "" })
			for key, value := range autoscaler.NodeTemplate(pool, tc.args.zone, configs) {
				got[strings.TrimPrefix(key, "capacity.cluster-autoscaler.kubernetes.io/")] = value
			}
			providertest.Equal(t, tc.reason, want, got)
		})
	}
}

func TestAnEmptyPoolsPatchesAreJudged(t *testing.T) {
	_, _, found := renderEmptyPool(t, "hcloud", `machineType: cx23, zones: [fsn1], patches: [{inline: {machine: {type: controlplane}}}]`)
	if len(found.Errors) == 0 {
		t.Error("the patch would be refused only when the autoscaler asks for a node, and would then stop the whole cluster")
	}
}
