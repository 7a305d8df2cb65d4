//go:build e2e

package e2e

import (
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

// TestTerraform runs the Hetzner examples through the real Terraform, the real hcloud
// plugin and the real provider-http, against the fake Cloud API and the fake Robot.
func TestTerraform(t *testing.T) {
	w := harness.StartWithTerraform(t, harness.NoBreaker, harness.HetznerOnly)
	create := func(example string) *harness.Cluster {
		w.SetPace(example, storyPace)
		return w.Create(t, example, harness.Example(t, example+".yaml"))
	}
	demo, robot, vip := create("hcloud"), create("hcloud-robot"), create("vip")
	t.Run("Examples", func(t *testing.T) {
		// A cluster that is being deleted can lose its firewall before its servers, and restoreFirewall looks at every server.
		var turn sync.Mutex
		alone := func(do func()) {
			turn.Lock()
			defer turn.Unlock()
			do()
		}
		t.Run("HCloud", func(t *testing.T) {
			t.Parallel()
			awaitUp(t, w, demo, 7)
			wantFloatingIPAssigned(t, w, demo)
			replaceDeletedServer(t, w, demo)
			replaceHalfCreatedServer(t, w, demo)
		})
		t.Run("Robot", func(t *testing.T) {
			t.Parallel()
			awaitUp(t, w, robot, 5)
			alone(func() { restoreFirewall(t, w, robot) })
			robot.Delete(t)
		})
		t.Run("VIP", func(t *testing.T) {
			t.Parallel()
			awaitUp(t, w, vip, 5)
			moveVIP(t, w, vip)
			dropFloatingIP(t, w, vip)
			alone(func() { vip.Delete(t) })
		})
	})
	if t.Failed() {
		return
	}

	w.Upjet.LoseWorkspaces(t)
	wantNoChange(t, w, demo, "with a state that is made from the resources")

	demo.Unprotect(t)
	w.Upjet.Restart(t, func() {
		w.Kubectl(t, "delete", demo.Kind, demo.Name, "--namespace", demo.Namespace, "--wait=false")
		harness.Await(t, "the servers' deletion to begin", func() bool {
			return !slices.ContainsFunc(demo.Resources(v1alpha1.ComponentServer), func(o *harness.Object) bool { return o.GetDeletionTimestamp() == nil })
		})
	})
	harness.Await(t, "the cluster to be gone", func() bool { return len(demo.Resources("")) == 0 })
	wantEmptyWorld(t, w)
}

// A kubeconfig comes only after the last call to the cloud. With neighbours, their calls would hide a route that is not made until the next one.
func TestALoneClusterIsReachable(t *testing.T) {
	w := harness.StartWithTerraform(t, harness.NoBreaker, harness.HetznerOnly)
	w.SetPace("vip", storyPace)
	awaitUp(t, w, w.Create(t, "vip", harness.Example(t, "vip.yaml")), 5)
}

func awaitUp(t *testing.T, w *harness.World, c *harness.Cluster, nodes int) {
	t.Helper()
	c.AwaitSettled(t)
	if got := countNodes(t, c); got != nodes {
		t.Errorf("want %d nodes, got %d", nodes, got)
	}
	wantNoChange(t, w, c, "once the cluster has settled")
}

func wantNoChange(t *testing.T, w *harness.World, c *harness.Cluster, when string) {
	t.Helper()
	before := inventoryOf(w, c)
	if differing := w.Upjet.Poll(t, c.Namespace); len(differing) > 0 {
		t.Errorf("%s, Terraform plans to change %v", when, differing)
	}
	if diff := cmp.Diff(before, inventoryOf(w, c)); diff != "" {
		t.Errorf("%s, a poll must buy and delete nothing: -before, +after:\n%s", when, diff)
	}
}

func inventoryOf(w *harness.World, c *harness.Cluster) []string {
	return slices.DeleteFunc(w.Inventory(), func(thing string) bool { return !strings.Contains(thing, " "+c.Name+"-") })
}

func nodesOf(c *harness.Cluster, pool string) (names []string) {
	for _, n := range c.Status().Nodes {
		if n.Pool == pool {
			names = append(names, n.Name)
		}
	}
	return names
}

func wantFloatingIPAssigned(t *testing.T, w *harness.World, c *harness.Cluster) {
	t.Helper()
	floating := netip.MustParseAddrPort(strings.TrimPrefix(c.Status().Endpoint, "https://")).Addr()
	w.WithClouds(func(clouds harness.Clouds) {
		if holder := clouds.Hetzner.VIPHolder(floating); !slices.Contains(nodesOf(c, "control-plane"), holder) {
			t.Errorf("the kubeconfig's address must be assigned to a control plane, got %q", holder)
		}
	})
}

func moveVIP(t *testing.T, w *harness.World, c *harness.Cluster) {
	t.Helper()
	floating := netip.MustParseAddrPort(strings.TrimPrefix(c.Status().Endpoint, "https://")).Addr()
	vips := []netip.Addr{netip.MustParseAddr("10.0.0.125"), floating}
	for _, holder := range nodesOf(c, "control-plane")[:2] {
		w.WithClouds(func(clouds harness.Clouds) {
			for _, vip := range vips {
				if err := clouds.Hetzner.MoveVIP(vip, holder); err != nil {
					t.Error(err)
				}
			}
		})
		// The first poll shows the move to the function.
		harness.Await(t, "a plan without changes while "+holder+" holds the VIP", func() bool { return len(w.Upjet.Poll(t, c.Namespace)) == 0 })
		w.WithClouds(func(clouds harness.Clouds) {
			for _, vip := range vips {
				if got := clouds.Hetzner.VIPHolder(vip); got != holder {
					t.Errorf("a poll must leave %s with %s, got %q", vip, holder, got)
				}
			}
		})
	}
}

// dropFloatingIP turns the public VIP off while a server holds it.
func dropFloatingIP(t *testing.T, w *harness.World, c *harness.Cluster) {
	t.Helper()
	c.Edit(t, "spec: {api: {vip: {public: false}}}")
	harness.Await(t, "the Floating IP to be deleted", func() bool {
		return !slices.ContainsFunc(inventoryOf(w, c), func(thing string) bool { return strings.Contains(thing, "FloatingIP") })
	})
}

func restoreFirewall(t *testing.T, w *harness.World, c *harness.Cluster) {
	t.Helper()
	unprotected := func() (names []string) {
		w.WithClouds(func(clouds harness.Clouds) { names = clouds.Hetzner.Unprotected() })
		return names
	}
	node := nodesOf(c, "control-plane")[0]
	w.WithClouds(func(clouds harness.Clouds) { clouds.Hetzner.RemoveFirewalls(node) })
	w.Upjet.Nudge(t, c.Namespace)
	harness.Await(t, node+" to have its firewall again", func() bool {
		names := unprotected()
		if slices.ContainsFunc(names, func(name string) bool { return name != node }) {
			t.Errorf("no other server may lose its firewall, got %v", names)
		}
		return len(names) == 0
	})
}

func replaceDeletedServer(t *testing.T, w *harness.World, c *harness.Cluster) {
	t.Helper()
	node := nodesOf(c, "general")[0]
	w.Destroy(t, node)
	w.Upjet.Nudge(t, c.Namespace)
	awaitReplacement(t, w, c, node, 7)
}

func replaceHalfCreatedServer(t *testing.T, w *harness.World, c *harness.Cluster) {
	t.Helper()
	w.WithClouds(func(clouds harness.Clouds) { clouds.Hetzner.FailHalfway("Server", 1) })
	c.Edit(t, "spec: {pools: [{name: general, count: 2, machineType: cx33, zones: [fsn1]}, {name: arm, count: 3, machineType: cax21, zones: [nbg1]}]}")
	harness.Await(t, "the cloud's error to be shown", func() bool {
		for _, condition := range harness.Conditions(c.Object()) {
			if condition.Type == v1alpha1.ConditionInfrastructureReady && strings.Contains(condition.Message, hetzner.ErrHalfway.Error()) {
				return true
			}
		}
		return false
	})
	awaitReplacement(t, w, c, nodesOf(c, "arm")[2], 8)
}

func awaitReplacement(t *testing.T, w *harness.World, c *harness.Cluster, node string, nodes int) {
	t.Helper()
	harness.Await(t, node+" to be replaced", func() bool {
		servers := slices.DeleteFunc(inventoryOf(w, c), func(thing string) bool { return !strings.HasPrefix(thing, "hcloud Server ") })
		return len(servers) == nodes && !slices.ContainsFunc(servers, func(thing string) bool { return strings.HasSuffix(thing, " "+node) })
	})
	awaitUp(t, w, c, nodes)
}
