//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

// Both clusters read the Secret hcloud, and the TalosCluster has a server that must be installed only once.
const (
	survivingCluster = `
metadata: {name: demo}
spec:
  deletionProtection: false
  controlPlane: {count: 1}
  addons: {csi: {enabled: true}}
  pools:
  - name: storage
    site: dedicated
    servers:
    - {number: 1234568, install: {disk: {serial: S64GNE0R123456}, wipe: true}}
`
	survivingClaim = `
spec:
  deletionProtection: false
  controlPlane: {count: 1}
  addons: {csi: {enabled: true}}
  pools: [{name: general, count: 1}]
`
	survivingInput = `
managementCIDRs: [192.0.2.0/28]
defaults:
  talos: {version: v1.13.9}
  kubernetes: {version: v1.34.10}
  sites: [{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: "312345678"}]}]
  controlPlane: {machineType: cx23, zones: [fsn1]}
poolDefaults: {machineType: cx33, zones: [fsn1]}
`
)

// A victim is a settled cluster, and the manifest that it came from.
type victim struct {
	*harness.Cluster

	w        *harness.World
	manifest *harness.Object
	before   witness
}

// TestSurvive takes a TalosCluster and a claim through one mishap after another.
func TestSurvive(t *testing.T) {
	w := harness.Start(t, harness.HetznerOnly)
	w.SetInput(t, v1alpha1.KindComposite, survivingInput)
	manifests := map[string]*harness.Object{
		"team-a": harness.Example(t, "hcloud-robot.yaml", survivingCluster),
		"team-b": harness.Example(t, "claim.yaml", survivingClaim),
	}
	clusters := []*harness.Cluster{w.Create(t, "team-a", manifests["team-a"]), w.Create(t, "team-b", manifests["team-b"])}

	killDuringCreation(t, w, clusters)
	inParallel(t, "Killed", clusters, func(t *testing.T, c *harness.Cluster) {
		c.AwaitSettled(t)
		wantEachThingOnce(t, c)
	})

	mishaps := []struct {
		name, reason string
		args         func(victim, *testing.T) cmp.Option
	}{
		{"StatusErased", "The status holds nothing that is needed.", victim.eraseStatus},
		{"Replaced", "The resources are found without the composite's references to them.", victim.replace},
		{"Orphaned", "A new composite adopts what the old one left.", victim.orphan},
		{"PKIDeleted", "No keys are generated for a cluster that has nodes.", victim.deletePKI},
		{"CredentialsMissing", "What is made from credentials stays while they are away.", victim.deleteCredentials},
		{"InvalidEdit", "No part of a refused spec is applied, and the last accepted one stays in force.", victim.editBadly},
		{"Namesake", "A cluster of the other kind neither takes nor deletes the Secrets of its name.", victim.meetNamesake},
	}
	for _, m := range mishaps {
		// This closes Crossplane's circuit breaker, which would delay each answer by up to a minute.
		w.Crossplane.Restart(t)
		inParallel(t, m.name, clusters, func(t *testing.T, c *harness.Cluster) {
			v := victim{Cluster: c, w: w, manifest: manifests[c.Namespace], before: witnessOf(w, c)}
			allowed := m.args(v, t)
			c.AwaitSettled(t)
			v.before.verify(t, w, c, m.reason, allowed)
		})
	}

	backUpAndRestore(t, w, clusters)
	// This looks at all Jobs so far, so it comes before the first real deletion.
	inParallel(t, "Meddled", clusters, func(t *testing.T, c *harness.Cluster) { victim{Cluster: c, w: w}.meddleWithTeardown(t) })
	victim{Cluster: clusters[0], w: w, manifest: manifests["team-a"]}.deleteAndRescue(t)
	deleteBoth(t, w, clusters)
	wantEmptyWorld(t, w)
}

// killDuringCreation kills the function and Crossplane as soon as any cluster has come to each of some points.
func killDuringCreation(t *testing.T, w *harness.World, clusters []*harness.Cluster) {
	t.Helper()
	has := func(component string) func(*harness.Cluster) bool {
		return func(c *harness.Cluster) bool { return len(c.Resources(component)) > 0 }
	}
	began := func(kind task.Kind) func(*harness.Cluster) bool {
		return func(c *harness.Cluster) bool {
			return slices.ContainsFunc(c.Steps(), func(s harness.Step) bool { return task.Kind(s.Kind) == kind })
		}
	}
	points := []struct {
		name    string
		reached func(*harness.Cluster) bool
		kill    []*harness.Service
	}{
		{"a PKI", has(v1alpha1.ComponentPKI), []*harness.Service{w.Function, w.Crossplane}},
		{"a network", has(v1alpha1.ComponentNetwork), []*harness.Service{w.Function}},
		{"a server", has(v1alpha1.ComponentServer), []*harness.Service{w.Crossplane}},
		{"an installation", began(task.Install), []*harness.Service{w.Crossplane}},
		{"a first config", began(task.Configure), []*harness.Service{w.Function}},
		{"a bootstrap", began(task.Bootstrap), []*harness.Service{w.Function, w.Crossplane}},
	}
	for _, p := range points {
		harness.Await(t, p.name, func() bool { return slices.ContainsFunc(clusters, p.reached) })
		for _, s := range p.kill {
			s.Kill()
		}
		for _, s := range p.kill {
			s.Start(t)
		}
	}
}

// wantEachThingOnce reads the history of a new cluster of two nodes.
func wantEachThingOnce(t *testing.T, c *harness.Cluster) {
	t.Helper()
	for _, write := range c.Writes() {
		if component := write.Object.GetLabels()[v1alpha1.LabelComponent]; write.Verb == "delete" && component != "" && component != v1alpha1.ComponentStep {
			t.Errorf("nothing but steps may go while a cluster is created, got %s", write)
		}
	}
	jobs := map[task.Kind]map[string]bool{task.Install: {}, task.Bootstrap: {}}
	for _, s := range c.Steps() {
		if names := jobs[task.Kind(s.Kind)]; names != nil {
			if names[s.Job] = true; len(names) > 1 {
				t.Errorf("%s must have one Job, got %v", s.Kind, names)
			}
		}
	}
	if diff := cmp.Diff([]int{2, 2}, []int{len(c.Talos.Nodes()), countNodes(t, c)}); diff != "" {
		t.Errorf("machines and Nodes: -want, +got:\n%s", diff)
	}
}

func (v victim) eraseStatus(t *testing.T) cmp.Option {
	t.Helper()
	want := v.Status().Nodes
	v.eraseStatusOf(t, compositeOf(v.w, v.Cluster))
	if v.Kind == v1alpha1.KindClaim {
		v.eraseStatusOf(t, v.Object())
	}
	if diff := cmp.Diff(want, v.Status().Nodes); diff != "" {
		t.Errorf("status.nodes: -before, +after:\n%s", diff)
	}
	return nil
}

// eraseStatusOf returns when the status is back, and so after a whole reconcile.
func (v victim) eraseStatusOf(t *testing.T, o *harness.Object) {
	t.Helper()
	erased, err := v.w.Resource(o).Patch(t.Context(), o.GetName(), types.MergePatchType, []byte(`{"status": null}`), metav1.PatchOptions{}, "status")
	if err != nil {
		t.Fatal(err)
	}
	harness.Await(t, "the status to be erased", func() bool {
		return slices.ContainsFunc(v.Writes(), func(w harness.Write) bool {
			return w.Object.GetUID() == erased.GetUID() && w.Object.GetResourceVersion() == erased.GetResourceVersion()
		})
	})
	harness.Await(t, "the status to return", func() bool {
		now := v.w.Get(o.GroupVersionKind().GroupKind(), o.GetNamespace(), o.GetName())
		return harness.Field(now, "status.endpoint") != "" && len(harness.Conditions(now)) > 2
	})
}

func (v victim) replace(t *testing.T) cmp.Option {
	t.Helper()
	bound := compositeOf(v.w, v.Cluster)
	v.send(t, v.manifest, "replace")
	if v.Kind == v1alpha1.KindClaim {
		// The claim has forgotten its composite, and gets a second one, which is refused.
		awaitComplaint(t, v.Cluster, "spec.resourceRef.name", bound.GetName())
		second := compositeOf(v.w, v.Cluster).GetName()
		v.Edit(t, "spec: {resourceRef: {name: "+bound.GetName()+"}}")
		v.w.Kubectl(t, "delete", v1alpha1.KindComposite, second)
	}
	v.awaitAdoption(t)
	return nil
}

// orphan deletes the composite alone. A claim makes its own again.
func (v victim) orphan(t *testing.T) cmp.Option {
	t.Helper()
	old := compositeOf(v.w, v.Cluster)
	v.w.Kubectl(t, "delete", old.GetKind(), old.GetName(), "--namespace", v.Namespace, "--cascade=orphan", "--wait=false")
	harness.Await(t, "the composite to be gone", func() bool {
		return len(v.w.List(func(o *harness.Object) bool { return o.GetUID() == old.GetUID() })) == 0
	})
	if v.Kind == v1alpha1.KindCluster {
		v.send(t, v.manifest, "create")
	}
	v.awaitAdoption(t)
	return nil
}

// awaitAdoption waits until the composite controls every resource, and has been reconciled since.
func (v victim) awaitAdoption(t *testing.T) {
	t.Helper()
	harness.Await(t, "the resources to be adopted", func() bool {
		xr := compositeOf(v.w, v.Cluster)
		return xr != nil && harness.Field(xr, "status.endpoint") != "" &&
			!slices.ContainsFunc(lastingResources(v.Cluster), func(o *harness.Object) bool { return !metav1.IsControlledBy(o, xr) })
	})
	v.eraseStatusOf(t, compositeOf(v.w, v.Cluster))
}

// deletePKI goes on as the manual says: with a Secret that has only the bundle and its resource name.
func (v victim) deletePKI(t *testing.T) cmp.Option {
	t.Helper()
	name := v.Name + "-pki"
	bundle := v.Secret(name)["secrets.yaml"]
	v.w.Kubectl(t, "delete", "secret", name, "--namespace", v.Namespace)
	awaitComplaint(t, v.Cluster, "cannot find the Secret "+v.Namespace+"/"+name, "Restore it", "crossplane.io/composition-resource-name: pki")
	if v.Secret(name) != nil {
		t.Fatal("the PKI must not be made again")
	}
	v.createSecret(t, name, "secrets.yaml", bundle)
	v.w.Kubectl(t, "annotate", "secret", name, "--namespace", v.Namespace, "crossplane.io/composition-resource-name=pki")
	harness.Await(t, "the PKI to be taken back", func() bool { return len(v.Resources(v1alpha1.ComponentPKI)) > 0 })
	v.awaitAdoption(t)
	return restored("Secret/" + name)
}

func (v victim) deleteCredentials(t *testing.T) cmp.Option {
	t.Helper()
	token := v.Secret("hcloud")["token"]
	v.w.Kubectl(t, "delete", "secret", "hcloud", "--namespace", v.Namespace)
	awaitComplaint(t, v.Cluster, "key token of Secret hcloud", "namespace "+v.Namespace)
	v.Await(t, "Ready")
	v.before.verify(t, v.w, v.Cluster, "Nothing changes while the Secret is missing.")
	v.createSecret(t, "hcloud", "token", token)
	return nil
}

// editBadly makes a mistake that the schema cannot see. It also adds control planes and takes
// the pool and the addon away, which a valid spec would act on.
func (v victim) editBadly(t *testing.T) cmp.Option {
	t.Helper()
	v.Edit(t, "spec: {firewallRules: [{name: web, ports: [443]}], controlPlane: {count: 3}, addons: {csi: {enabled: false}}, pools: []}")
	awaitComplaint(t, v.Cluster, "the last accepted spec stays in force", "spec.firewallRules[0].cidrs")
	v.Await(t, "Synced", "Ready")
	v.before.verify(t, v.w, v.Cluster, "Nothing changes while the spec is refused.")
	// The event is repeated until Crossplane has stored the condition and sees it, which can take a second reconcile.
	v.WritesDuring(3 * time.Second)
	atFirst := v.refusalEventCounts(t)
	var allowed cmp.Option
	if v.Kind == v1alpha1.KindClaim {
		allowed = v.awaitCheckDuringRefusal(t)
		if diff := cmp.Diff(atFirst, v.refusalEventCounts(t)); diff != "" {
			t.Errorf("a refusal that stays the same must cause no more events: -before, +after:\n%s", diff)
		}
	}
	revert := v.manifest.DeepCopy().Object["spec"].(map[string]any)
	revert["firewallRules"] = nil
	v.Edit(t, asYAML(t, map[string]any{"spec": revert}))
	return allowed
}

// awaitCheckDuringRefusal makes a check due through the Input, which the platform can change while a claim is refused.
func (v victim) awaitCheckDuringRefusal(t *testing.T) cmp.Option {
	t.Helper()
	kept, seen := kindAndName(v.Resources(v1alpha1.ComponentSpec)[0]), len(v.Steps())
	v.w.SetInput(t, v1alpha1.KindComposite, survivingInput+"steps: {checkInterval: 1m}\n")
	harness.Await(t, "a check during the refusal", func() bool {
		return slices.ContainsFunc(v.Steps()[seen:], func(s harness.Step) bool { return task.Kind(s.Kind) == task.Check })
	})
	v.w.SetInput(t, v1alpha1.KindComposite, survivingInput)
	harness.Await(t, "the first Input to be kept again", func() bool {
		secrets := v.Resources(v1alpha1.ComponentSpec)
		return len(secrets) == 1 && kindAndName(secrets[0]) == kept
	})
	return restored(kept)
}

// refusalEventCounts has the count of each event that tells the XR or the claim of a refusal.
func (v victim) refusalEventCounts(t *testing.T) []string {
	t.Helper()
	var counts []string
	harness.Await(t, "the event of the refusal", func() bool {
		counts = strings.Fields(v.w.Kubectl(t, "get", "events", "--namespace", v.Namespace,
			"--field-selector", "type=Warning,reason=InvalidSpec,involvedObject.kind="+v.Kind, "-o", "jsonpath={.items[*].count}"))
		return len(counts) > 0
	})
	return counts
}

func (v victim) meetNamesake(t *testing.T) cmp.Option {
	t.Helper()
	file := map[string]string{v1alpha1.KindCluster: "claim.yaml", v1alpha1.KindClaim: "hcloud.yaml"}[v.Kind]
	namesake := harness.Example(t, file, fmt.Sprintf("metadata: {name: %s, namespace: %s}", v.Name, v.Namespace))
	v.send(t, namesake, "create")
	harness.Await(t, "the namesake to be refused", func() bool {
		return complains(v.w.Get(schema.GroupKind{Group: v1alpha1.Group, Kind: namesake.GetKind()}, v.Namespace, v.Name), v.Name+"-pki", "another name")
	})
	v.send(t, namesake, "delete")
	v.eraseStatusOf(t, compositeOf(v.w, v.Cluster))
	return nil
}

func (v victim) send(t *testing.T, o *harness.Object, verb string) {
	t.Helper()
	if _, err := v.w.TryKubectl(t, asYAML(t, o), verb, "-f", "-"); err != nil {
		t.Fatal(err)
	}
}

func (v victim) createSecret(t *testing.T, name, key string, value []byte) {
	t.Helper()
	if _, err := v.w.TryKubectl(t, string(value), "create", "secret", "generic", name, "--namespace", v.Namespace, "--from-file", key+"=/dev/stdin"); err != nil {
		t.Fatal(err)
	}
}

func asYAML(t *testing.T, value any) string {
	t.Helper()
	text, err := yaml.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
