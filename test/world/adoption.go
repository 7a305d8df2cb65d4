package world

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/scaleway"
)

// An OldCluster runs before the function is first called, and has the keys of Bundle.
type OldCluster struct {
	talos *Talos

	// Nodes are its control planes, and then its workers.
	Nodes []v1alpha1.OldNode

	// Misfit, if set, is what every inspection finds.
	Misfit string

	// Disowned means that the disown step has run.
	Disowned bool

	// fitted means that an inspection has passed.
	fitted bool
}

// AdoptingClouds are the providers that Adopting takes.
var AdoptingClouds = []string{"hcloud", "scaleway", "gcp"}

// adoptions are by provider. The addresses of the old nodes start with the prefix.
var adoptions = map[string]struct{ site, machines, prefix string }{
	"hcloud": {
		site:     `images: [{id: "312345678"}], network: {existing: 4711, cidr: 10.0.2.0/24}, hcloud: {existingRange: 10.0.0.0/16}`,
		machines: `machineType: cx23, zones: [fsn1]`, prefix: "10.0.64.",
	},
	"scaleway": {
		site:     `credentialsRef: {name: scaleway}, images: [{name: talos}], network: {existing: ` + scaleway.ExistingNetwork + `, cidr: ` + scaleway.ExistingCIDR + `}`,
		machines: `machineType: PRO2-XS, zones: [fr-par-1]`, prefix: "172.20.2.",
	},
	"gcp": {
		site:     `gcp: {project: example-project}, images: [{family: talos}], network: {existing: shared, cidr: 10.1.0.0/24}`,
		machines: `machineType: n2-standard-2, zones: [europe-west1-b]`, prefix: "10.64.0.",
	},
}

// Adopting is a new cluster of three control planes and a pool p of two, whose spec adopts an old
// one of three control planes and three workers. Its keys are in the Secret old-keys.
func Adopting(t T, provider string) (*World, *OldCluster) {
	t.Helper()
	const controlPlanes, workers = 3, 3
	at := adoptions[provider]
	w := Example(t, "hcloud").Edit(fmt.Sprintf(
		"{sites: [{name: s, provider: %s, %s}], controlPlane: {count: 3, %s}, pools: [{name: p, count: 2, %[3]s}]}", provider, at.site, at.machines))
	s := w.Talos
	s.Old, s.Bootstraps = &OldCluster{talos: s}, 1
	for i := range controlPlanes + workers {
		n := v1alpha1.OldNode{Name: fmt.Sprintf("old-worker-%d", i+1-controlPlanes), Address: fmt.Sprint(at.prefix, i+2)}
		if i < controlPlanes {
			n.Name, n.ControlPlane, n.Endpoint = fmt.Sprintf("old-control-%d", i+1), true, fmt.Sprint("198.51.100.", i+1)
			s.Members[n.Name] = true
		}
		s.Old.Nodes, s.nodes[n.Name] = append(s.Old.Nodes, n), &Node{Name: n.Name}
	}
	w.PutOldKeys(Bundle)
	w.ListOldNodes(s.Old.Nodes)
	w.Edit("talos: {secretsRef: {name: old-keys}}")
	return w, s.Old
}

// PutOldKeys writes the Secret that the import command prints.
func (w *World) PutOldKeys(bundle []byte) {
	w.t.Helper()
	w.Put(object.Of(w.value(map[string]any{
		"apiVersion": "v1", "kind": "Secret", "stringData": map[string]any{v1alpha1.KeyPKI: string(bundle)},
		"metadata": map[string]any{"name": "old-keys", "namespace": w.Namespace(), "annotations": map[string]any{v1alpha1.AnnotationRunningCluster: "true"}},
	}).GetStructValue()))
}

// ListOldNodes sets spec.adopt.nodes.
func (w *World) ListOldNodes(nodes []v1alpha1.OldNode) {
	w.t.Helper()
	var entries []string
	for _, n := range nodes {
		entries = append(entries, fmt.Sprintf("{name: %s, address: %q, endpoint: %q, controlPlane: %t}", n.Name, n.Address, n.Endpoint, n.ControlPlane))
	}
	w.Edit("adopt: {nodes: [" + strings.Join(entries, ", ") + "]}")
}

// Running names the old nodes that have not been shut down.
func (o *OldCluster) Running() []string {
	var names []string
	for _, n := range o.Nodes {
		if !o.talos.Removed[n.Name] {
			names = append(names, n.Name)
		}
	}
	return names
}

// Start powers the nodes on that have been shut down. They rejoin.
func (o *OldCluster) Start() {
	for _, n := range o.Nodes {
		if delete(o.talos.Removed, n.Name); n.ControlPlane && o.talos.Quorum() && !o.talos.Dead[n.Name] {
			o.talos.Members[n.Name] = true
		}
	}
}

func (o *OldCluster) has(name string) bool {
	return o != nil && slices.ContainsFunc(o.Nodes, func(n v1alpha1.OldNode) bool { return n.Name == name })
}

func (o *OldCluster) misfits(t task.Task) []string {
	var found []string
	want := t.Adoption.Inspection
	var bundle struct {
		Secrets struct{ BootstrapToken string }
	}
	if _ = yaml.Unmarshal(Bundle, &bundle); want.Before != task.BeforeUndo && !bytes.Contains(want.Config, []byte(bundle.Secrets.BootstrapToken)) {
		found = append(found, "the keys differ")
	}
	for _, n := range o.Nodes {
		i := slices.IndexFunc(t.Adoption.OldNodes, func(listed task.Node) bool { return listed.Name == n.Name })
		switch {
		case i < 0 && !o.talos.Removed[n.Name]:
			found = append(found, n.Name+" is not listed")
		case i >= 0 && !t.Adoption.OldNodes[i].Lost && !o.talos.healthy(n.Name):
			found = append(found, n.Name+" is not healthy")
		}
	}
	if o.Misfit != "" {
		found = append(found, o.Misfit)
	}
	return found
}

func (o *OldCluster) inspect(t task.Task) task.Code {
	if len(o.misfits(t)) > 0 {
		return task.DoesNotFit
	}
	o.fitted = true
	return task.Done
}

// checkStep finds a step that could hurt the old cluster, before it acts.
func (o *OldCluster) checkStep(t task.Task) {
	s := o.talos
	fail := func(format string, args ...any) { s.w.t.Fatalf("%s: %s", fmt.Sprintf(format, args...), s.w.Summary()) }
	if !o.fitted && t.Kind != task.Inspect && t.Kind != task.Image {
		fail("the step %s runs before an inspection has passed", t.Kind)
	}
	if t.Kind == task.Bootstrap || t.Kind == task.Restore {
		fail("the step %s runs in an adopted cluster", t.Kind)
	}
	joining := 0
	for _, n := range t.Nodes {
		if o.has(n.Name) && ((t.Kind != task.Remove && t.Kind != task.Keep) || t.Removal.Reset) {
			fail("the step %s changes the old node %s", t.Kind, n.Name)
		}
		if t.Kind == task.Configure && n.ControlPlane {
			joining++
		}
	}
	if joining > 1 && !o.Disowned {
		fail("%d control planes join at once", joining)
	}
	if t.Kind == task.Disown && len(o.Running()) > 0 && s.w.XR.Text("spec", "adopt", "stage") != v1alpha1.StageUndo {
		fail("the step disown runs beside %v", o.Running())
	}
	if t.Kind != task.Remove || t.Removal.Force || s.Removed[t.Nodes[0].Name] || t.Nodes[0].ControlPlane {
		return
	}
	isOtherWorker := func(n *Node) bool { return n.Name != t.Nodes[0].Name && s.healthy(n.Name) && !s.Members[n.Name] }
	if !slices.ContainsFunc(slices.Collect(maps.Values(s.nodes)), isOtherWorker) {
		fail("%s is removed, and is the last worker", t.Nodes[0].Name)
	}
}
