package steps

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/siderolabs/talos/pkg/machinery/config/configpatcher"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

const (
	oldEndpoint = "https://10.0.64.126:6443"
	newRange    = "10.0.0.0/24"

	// keepsIssuer is what kubernetes.serviceAccountIssuer does to a new control plane.
	keepsIssuer = `{cluster: {apiServer: {extraArgs: {service-account-issuer: "` + oldEndpoint + `", api-audiences: "` + oldEndpoint + `"}}}}`
)

// An oldLayout describes the nodes from before an adoption: old-cp1 and so on, and old-w1 and so on.
type oldLayout struct {
	controlPlanes, workers int

	// patches are for the nodes whose name begins with the key.
	patches map[string][]string
}

var talosctlConfigs struct {
	sync.Mutex
	byRole map[string][]byte
}

// generatedByTalosctl is a config as the real program writes it, with our keys and another endpoint.
func (c *cluster) generatedByTalosctl(role string) []byte {
	talosctl := kube.Program(c.t, "talosctl")
	talosctlConfigs.Lock()
	defer talosctlConfigs.Unlock()
	if talosctlConfigs.byRole == nil {
		dir := c.t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "secrets.yaml"), must(yaml.Marshal(ours().bundle)), 0o600); err != nil {
			c.t.Fatal(err)
		}
		gen := exec.CommandContext(c.t.Context(), talosctl, "gen", "config", "old", oldEndpoint, "--with-secrets", "secrets.yaml",
			"--kubernetes-version", oldKube, "--output-types", "controlplane,worker", "--with-docs=false", "--with-examples=false")
		gen.Dir = dir
		if out, err := gen.CombinedOutput(); err != nil {
			c.t.Fatalf("talosctl gen config: %v\n%s", err, out)
		}
		talosctlConfigs.byRole = map[string][]byte{}
		for _, role := range []string{"controlplane", "worker"} {
			talosctlConfigs.byRole[role] = must(os.ReadFile(filepath.Join(dir, role+".yaml")))
		}
	}
	return talosctlConfigs.byRole[role]
}

func (c *cluster) addOldCluster() {
	old := c.layout.old
	for i := range old.controlPlanes {
		c.addOld(task.Node{Name: fmt.Sprint("old-cp", i+1), ControlPlane: true, Address: fmt.Sprint("10.0.64.", i+1), Endpoint: fmt.Sprint("203.0.113.", i+1)}, "controlplane")
	}
	for i := range old.workers {
		c.addOld(task.Node{Name: fmt.Sprint("old-w", i+1), Address: fmt.Sprint("10.0.80.", i+1)}, "worker")
	}
}

func (c *cluster) addOld(n task.Node, role string) {
	config := configpatcher.WithBytes(c.generatedByTalosctl(role))
	for prefix, patches := range c.layout.old.patches {
		for _, patch := range patches {
			if strings.HasPrefix(n.Name, prefix) {
				config = must(configpatcher.Apply(config, []configpatcher.Patch{must(configpatcher.LoadPatch([]byte(patch)))}))
			}
		}
	}
	n.Old, n.Configured = true, true
	c.nodes = append(c.nodes, &n)
	c.boot(n.Name, n, must(config.Bytes()))
}

// withAdoption completes a task as the function does while it adopts a cluster.
func (c *cluster) withAdoption(t task.Task) task.Task {
	if c.layout.old.controlPlanes == 0 {
		return t
	}
	t.Adoption = &task.Adoption{}
	for _, n := range c.nodes {
		if n.Old {
			t.Adoption.OldNodes = append(t.Adoption.OldNodes, *n)
		}
	}
	isOld := func(n task.Node) bool { return n.Old }
	isNew := func(n task.Node) bool { return !n.Old }
	t.ControlPlanes = append(slices.DeleteFunc(slices.Clone(t.ControlPlanes), isOld), slices.DeleteFunc(t.ControlPlanes, isNew)...)
	t.Disruption.Peers = slices.DeleteFunc(t.Disruption.Peers, func(name string) bool { return c.get(name).Old || slices.ContainsFunc(t.Nodes, isOld) })
	return t
}

// inspection is for a new control plane with these patches.
func (c *cluster) inspection(before task.Purpose, patches ...string) task.Task {
	t := c.task(task.Inspect)
	t.Nodes = nil
	in := &t.Adoption.Inspection
	if in.Before = before; before == task.BeforeUndo {
		return t
	}
	in.Config = ours().render("cp", oldKube, append([]string{keepsIssuer}, patches...)...)
	in.State = task.State{Talos: newTalos, Kubelet: "v" + oldKube, APIServer: "v" + oldKube}
	in.NodeCount, in.NodeRange = 6, newRange
	for _, n := range c.nodes {
		if !n.Old {
			in.NewNodes = append(in.NewNodes, n.Name)
		}
	}
	return t
}

// adopted has these old nodes, and these new ones that have joined them.
func adopted(oldControlPlanes, oldWorkers, controlPlanes, workers int) layout {
	return layout{old: oldLayout{controlPlanes: oldControlPlanes, workers: oldWorkers}, controlPlanes: controlPlanes, workers: workers}
}

func (l layout) withOld(prefix string, patches ...string) layout {
	l.old.patches = map[string][]string{prefix: patches}
	return l
}
