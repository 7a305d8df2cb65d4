package steps

import (
	"cmp"
	"net/netip"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// hetznerWorker boots a worker, by default w1, as server 42 in fsn1, and then patches its Node.
func hetznerWorker(patches ...string) change {
	return func(c *cluster, name string) {
		n := &task.Node{Name: cmp.Or(name, "w1"), Address: "10.0.0.42", Configured: true}
		c.nodes = append(c.nodes, n)
		c.wantConfig(n.Name, oldKube, `{machine: {nodeLabels: {topology.kubernetes.io/zone: fsn1}}}`)
		m := standin.Machine{Name: n.Name, ID: "42", Platform: "hcloud", PrivateIP: netip.MustParseAddr(n.Address), UserData: c.configs[n.State.Revision]}
		if err := c.Add(m, faketalos.Image{Talos: c.layout.talos}); err != nil {
			c.t.Fatal(err)
		}
		c.until(n.Name+" is Ready", func() bool { return c.readiness(n.Name) == corev1.ConditionTrue })
		c.settle()
		for _, patch := range patches {
			c.patchNode(n.Name, patch)
		}
	}
}

func TestCheckCompletesNodes(t *testing.T) {
	t.Parallel()
	const (
		// initialised is what Hetzner's controller leaves before chart 1.35.
		initialised = `{"spec": {"providerID": "hcloud://42"}, "metadata": {"labels": {
			"topology.kubernetes.io/zone": "fsn1-dc14", "failure-domain.beta.kubernetes.io/zone": "fsn1-dc14"}}}`
		controllerFirst = `{"metadata": {"annotations": {"talos.dev/owned-labels": null}}}`
	)
	type node struct{ ProviderID, Zone, DeprecatedZone string }
	sees := func(changes ...change) scenario { return scenario{layout: single, arrange: check(changes...)} }
	patched := result{Writes: []string{"PATCH /api/v1/nodes/w1"}}
	lossy := sees(hetznerWorker())
	lossy.loses = func(_ *cluster, call faketalos.Call) bool { return strings.HasPrefix(call.Method, "PATCH") }

	runCases(t, map[string]testCase[node]{
		"NoController": {
			reason: "A controller that is turned on later initialises no existing Node.",
			args:   sees(hetznerWorker()), want: patched, after: node{"hcloud://42", "fsn1", ""},
		},
		"OwnProviderID": {
			reason: "A provider id cannot change.",
			args:   sees(hetznerWorker(`{"spec": {"providerID": "own://1"}}`)), after: node{"own://1", "fsn1", ""},
		},
		"Uninitialised": {
			reason: "The controller may be set up to give another id.",
			args:   sees(hetznerWorker(`{"spec": {"taints": [{"key": "node.cloudprovider.kubernetes.io/uninitialized", "effect": "NoSchedule"}]}}`)), after: node{"", "fsn1", ""},
		},
		"Disputed": {
			reason: "The controller copies the deprecated label over Talos's for as long as they differ.",
			args:   sees(hetznerWorker(initialised)), want: patched, after: node{"hcloud://42", "fsn1", "fsn1"},
		},
		"Agreed": {
			reason: "There is nothing to write.",
			args:   sees(hetznerWorker(strings.ReplaceAll(initialised, "-dc14", ""))), after: node{"hcloud://42", "fsn1", "fsn1"},
		},
		"ControllerWasFirst": {
			reason: "Talos leaves this label alone, and workloads may rely on its value.",
			args:   sees(hetznerWorker(initialised, controllerFirst)), after: node{"hcloud://42", "fsn1-dc14", "fsn1-dc14"},
		},
		"ControllerWasFirstOnANewNode": {
			reason: "Nodes in one location are in one zone, whoever labelled them first.",
			args:   sees(hetznerWorker(initialised, controllerFirst), func(c *cluster, _ string) { c.get("w1").Joining = true }),
			want:   patched, after: node{"hcloud://42", "fsn1", "fsn1"},
		},
		"PatchFails": {
			reason: "The node is healthy all the same, and the next check tries again.",
			args:   lossy, after: node{"", "fsn1", ""}, says: "cannot set the provider id",
		},
	}, func(c *cluster, _ task.Task) node {
		o := c.object("w1")
		return node{o.Spec.ProviderID, o.Labels[corev1.LabelTopologyZone], o.Labels[corev1.LabelFailureDomainBetaZone]}
	})
}

func takesTheProviderID(t *testing.T, c *cluster) {
	hetznerWorker()(c, "w3")
	c.mustRun(c.task(task.Check, "w3"))
	same(t, "Kubernetes lets an empty provider id be set once.", "hcloud://42", c.object("w3").Spec.ProviderID)
}
