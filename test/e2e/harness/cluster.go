//go:build e2e

package harness

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// A Cluster is a TalosCluster or a claim. Its methods see its whole namespace,
// so give each cluster its own unless the test is about neighbours.
type Cluster struct {
	Kind, Namespace, Name string

	// Talos is the cluster's machines. A harm that it records fails the test.
	Talos *faketalos.Fleet

	w *World
	fleet
}

// Example reads a file of example/, and applies JSON merge patches written in YAML.
func Example(t testing.TB, file string, patches ...string) *Object {
	t.Helper()
	o := Parse(t, read(t, filepath.Join(kube.Root(), "example", file)))[0]
	for _, patch := range patches {
		mergePatch(t, o, patch)
	}
	return o
}

// Create stores a cluster in a namespace, which enforces the restricted Pod
// Security level and gets the Secrets of example/credentials.yaml. Call it once
// for each cluster: to store the same one again, use Apply.
func (w *World) Create(t testing.TB, namespace string, xr *Object) *Cluster {
	t.Helper()
	return w.prepare(t, namespace, xr, xr.DeepCopy())
}

// Expect is Create for a cluster that the test stores by other means.
func (w *World) Expect(t testing.TB, namespace string, xr *Object) *Cluster {
	t.Helper()
	return w.prepare(t, namespace, xr)
}

func (w *World) prepare(t testing.TB, namespace string, xr *Object, store ...*Object) *Cluster {
	t.Helper()
	xr = xr.DeepCopy()
	xr.SetNamespace(namespace)
	c := w.Follow(t, xr)
	w.createNamespace(t, namespace, store...)
	return c
}

func (w *World) createNamespace(t testing.TB, namespace string, store ...*Object) {
	t.Helper()
	manifests := []string{fmt.Sprintf("{apiVersion: v1, kind: Namespace, metadata: {name: %q, labels: {pod-security.kubernetes.io/enforce: restricted}}}", namespace)}
	for _, o := range append(Parse(t, read(t, filepath.Join(kube.Root(), "example", "credentials.yaml"))), store...) {
		o.SetNamespace(namespace)
		manifests = append(manifests, toJSON(t, o))
	}
	w.Apply(t, "---\n"+strings.Join(manifests, "\n---\n"))
}

// Follow is Expect for a test that also creates the cluster's namespace and Secrets.
func (w *World) Follow(t testing.TB, xr *Object, apiServerFlags ...string) *Cluster {
	t.Helper()
	c := &Cluster{Kind: xr.GetKind(), Namespace: xr.GetNamespace(), Name: xr.GetName(), w: w}
	c.startFleet(t, xr, apiServerFlags)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(c.Describe())
		}
	})
	return c
}

// Object is the TalosCluster or claim as last seen, or nil.
func (c *Cluster) Object() *Object { return c.w.Get(ownKind(c.Kind), c.Namespace, c.Name) }

// Status is what the function reports.
func (c *Cluster) Status() v1alpha1.Status {
	var status v1alpha1.Status
	if o := c.Object(); o != nil {
		_ = convert(o.Object["status"], &status)
	}
	return status
}

// Await waits until all of these conditions are true, such as Ready.
func (c *Cluster) Await(t testing.TB, conditions ...string) {
	t.Helper()
	Await(t, fmt.Sprint(c.Name, " to be ", conditions), func() bool { return c.holdsAll(conditions) })
}

func (c *Cluster) holdsAll(conditions []string) bool {
	o := c.Object()
	return !slices.ContainsFunc(conditions, func(kind string) bool { return !holds(o, kind) })
}

// AwaitSettled waits until the cluster is ready, up to date and healthy, and its steps are gone.
func (c *Cluster) AwaitSettled(t testing.TB) {
	t.Helper()
	c.Await(t, "Ready")
	// Waiting would not help if Crossplane has dropped a condition whose type it reserves.
	conditions := []string{"Synced", "Ready", v1alpha1.ConditionUpToDate, v1alpha1.ConditionHealthy}
	for _, kind := range conditions {
		if findCondition(c.Object(), kind).Type == "" {
			t.Fatalf("%s is ready, but has no condition %s", c.Name, kind)
		}
	}
	// Within a reconcile, Crossplane writes back the conditions in its cache, which can be from
	// before an edit, and there are gaps between steps. So all must hold together, and last.
	unsettled := time.Now()
	Await(t, fmt.Sprint(c.Name, " to be ", conditions, " with no step left"), func() bool {
		if !c.holdsAll(conditions) || c.isReconciling() || c.Status().Step != "" || len(c.Resources(v1alpha1.ComponentStep)) > 0 {
			unsettled = time.Now()
		}
		return time.Since(unsettled) >= time.Second
	})
}

// isReconciling sees a reconcile that adds or drops a resource, as each accepted edit does. Crossplane
// changes the references in the spec before it applies anything, and writes the conditions last.
func (c *Cluster) isReconciling() bool {
	o := c.Object()
	return o != nil && findCondition(o, "Synced").ObservedGeneration < o.GetGeneration()
}

// Resources lists what is composed with a component label, or with any if it is empty.
func (c *Cluster) Resources(component string) []*Object {
	return c.w.List(func(o *Object) bool {
		labels := o.GetLabels()
		return c.near(o) && labels[v1alpha1.LabelCluster] == c.Name && (component == "" || labels[v1alpha1.LabelComponent] == component)
	})
}

// Secret is the data of a Secret in the cluster's namespace, or nil.
func (c *Cluster) Secret(name string) map[string][]byte { return c.w.secret(c.Namespace, name) }

// Steps lists every step process that was started, oldest first.
func (c *Cluster) Steps() []Step {
	k := c.w.kubelet
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(k.steps), func(s Step) bool { return s.Namespace != c.Namespace })
}

// Writes lists every write so far to the cluster, its resources, its pods and their events.
func (c *Cluster) Writes() []Write {
	return slices.DeleteFunc(c.w.Writes(), func(w Write) bool { return !c.near(w.Object) })
}

// WritesDuring returns the writes of a period. Crossplane finishes a change with
// its next reconcile, so a first period that has writes is followed by a second.
func (c *Cluster) WritesDuring(period time.Duration) []Write {
	watch := func() []Write {
		seen := len(c.Writes())
		time.Sleep(period)
		return slices.DeleteFunc(c.Writes()[seen:], func(w Write) bool {
			return w.Before != nil && reflect.DeepEqual(withoutBreaker(w.Before), withoutBreaker(w.Object))
		})
	}
	if len(watch()) == 0 {
		return nil
	}
	return watch()
}

// withoutBreaker leaves out the Responsive condition, which Crossplane changes
// when its circuit breaker closes, five minutes after a burst of work.
func withoutBreaker(o *Object) *Object {
	o = o.DeepCopy()
	o.SetResourceVersion("")
	o.SetManagedFields(nil)
	if status, ok := o.Object["status"].(map[string]any); ok {
		status["conditions"] = slices.DeleteFunc(Conditions(o), func(c metav1.Condition) bool { return c.Type == "Responsive" })
	}
	return o
}

// Unprotect turns deletionProtection off, and waits until that has taken effect.
func (c *Cluster) Unprotect(t testing.TB) {
	t.Helper()
	c.Edit(t, "spec: {deletionProtection: false}")
	// This is the command of docs/deleting.md.
	c.w.Kubectl(t, "wait", "--namespace", c.Namespace, "--for", "delete", "usages.protection.crossplane.io", "--timeout", "5m",
		"-l", v1alpha1.LabelCluster+"="+c.Name+","+v1alpha1.LabelProtection)
	Await(t, "the protection to end", func() bool {
		return !slices.ContainsFunc(c.Resources(v1alpha1.ComponentUsage), func(o *Object) bool { return Field(o, "spec.reason") != "" })
	})
	// The API server's policies see the Usages through a cache.
	Await(t, "the policies to see it", func() bool {
		_, err := c.w.TryKubectl(t, "", "delete", "namespace", c.Namespace, "--dry-run=server")
		return err == nil
	})
}

// Delete deletes the cluster, and waits until it and all that was composed are gone.
func (c *Cluster) Delete(t testing.TB) {
	t.Helper()
	c.Unprotect(t)
	c.w.Kubectl(t, "delete", c.Kind, c.Name, "--namespace", c.Namespace, "--wait=false")
	Await(t, c.Name+" to be gone", func() bool { return c.Object() == nil && len(c.Resources("")) == 0 })
}

// near includes what a claim has outside its namespace.
func (c *Cluster) near(o *Object) bool {
	// Crossplane names a composite after its claim. WritesDuring counts on an answer that never changes.
	return o.GetNamespace() == c.Namespace || o.GetLabels()["crossplane.io/claim-namespace"] == c.Namespace ||
		c.Kind == v1alpha1.KindClaim && Field(o, "involvedObject.kind") == v1alpha1.KindComposite && strings.HasPrefix(Field(o, "involvedObject.name"), c.Name+"-")
}

// Describe says what is amiss. A failed test prints it.
func (c *Cluster) Describe() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s/%s: %+v\n", c.Namespace, c.Name, c.Status())
	for _, o := range c.w.List(c.near) {
		for _, cond := range Conditions(o) {
			if cond.Status != "True" || cond.Type == "Failed" || o.GetKind() == c.Kind {
				fmt.Fprintf(&b, "%s: %s=%s %s %s\n", describe(o), cond.Type, cond.Status, cond.Reason, cond.Message)
			}
		}
		if Field(o, "type") == "Warning" {
			fmt.Fprintf(&b, "warning on %s: %s\n", Field(o, "involvedObject.name"), Field(o, "message"))
		}
	}
	for _, n := range c.Talos.Nodes() {
		fmt.Fprintf(&b, "node %s: on=%t maintenance=%t ready=%t\n", n.Name, n.On, n.Maintenance, n.Ready)
	}
	for _, s := range c.Steps() {
		code, exited := s.Exited()
		fmt.Fprintf(&b, "step %s: exited=%t code=%d\n", s.Job, exited, code)
		if !exited || code != 0 {
			b.WriteString(s.Tail(10))
		}
	}
	writes := c.Writes()
	fmt.Fprintf(&b, "the last of %d writes: %v", len(writes), writes[max(0, len(writes)-10):])
	return b.String()
}
