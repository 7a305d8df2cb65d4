// Package world plays Crossplane, the API server, the providers and the steps around
// the function, in process and in virtual time. After every call it checks the rules
// that must always hold, and fails the test if one does not.
package world

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/all"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/scaleway"
)

// Start is when a world begins.
var Start = time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)

// T is what a world needs of a test, or of one run of a property test.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A World is one cluster and all that is around it.
type World struct {
	t T

	// Composer is the function. Run may be replaced to wrap it.
	Composer *compose.Composer
	Run      func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse

	Now       time.Time
	XR, Input object.Value

	// Context is what earlier steps of the pipeline pass on, such as the environment.
	Context object.Value

	Hetzner  *hetzner.Cloud
	Scaleway *scaleway.Cloud
	GCP      *gcp.Cloud

	// Talos and Images are what the steps act on.
	Talos  *Talos
	Images *Images
	Addons *Addons

	Autoscaler *Autoscaler

	// PodsFail keeps the autoscaler's Deployment unavailable.
	PodsFail bool

	// Request and Response are those of the last call.
	Request  *fnv1.RunFunctionRequest
	Response *fnv1.RunFunctionResponse

	// Writes counts the changes that Crossplane has made, and Bundles the PKIs generated.
	Writes, Bundles int

	// AllowRefusal lets Settle and Until go on while the spec is refused and the last accepted one is in force.
	AllowRefusal bool

	store
	rules   rules
	slips   slipRules
	volumes volumeRules

	// refs are the XR's resource references, by composition name.
	refs map[string]key

	// shownRefusal is the message that the XR's ClusterUpToDate has, if its reason is InvalidSpec.
	shownRefusal string

	// shown is the status that Crossplane has stored.
	shown object.Value

	// applications are the last applies, by composition name.
	applications map[string]application
}

// Composer is the function with a fixed clock and keys.
func Composer() *compose.Composer {
	return &compose.Composer{
		Providers:      all.Providers(),
		StepImage:      "example.org/function-talos-cluster:test",
		Build:          "test",
		Now:            func() time.Time { return Start },
		GenerateBundle: func(time.Time) ([]byte, error) { return Bundle, nil },
	}
}

// New stores a TalosCluster or a claim, given as YAML, and the examples' Secrets in its namespace.
func New(t T, manifest string) *World {
	t.Helper()
	w := &World{
		t: t, Composer: Composer(), Now: Start, Hetzner: hetzner.New(), Scaleway: scaleway.New(), GCP: gcp.New(),
		store: newStore(), refs: map[string]key{}, applications: map[string]application{},
		slips: slipRules{bySecret: map[string]object.Value{}}, volumes: newVolumeRules(),
	}
	w.Talos, w.Images, w.Autoscaler = newTalos(w), newImages(w), &Autoscaler{w: w, Chosen: map[string]bool{}}
	w.Addons = newAddons()
	w.Hetzner.Serve("/instance/", w.Scaleway)
	w.Hetzner.Now = func() time.Time { return w.Now }
	w.Composer.Now = func() time.Time { return w.Now }
	w.Composer.GenerateBundle = func(time.Time) ([]byte, error) {
		w.Bundles++
		return Bundle, nil
	}
	w.Run = w.Composer.Run
	w.XR = render.Composite(Parse(t, manifest)[0]).With(text(Start.Format(time.RFC3339)), "metadata", "creationTimestamp").With(text("xr-1"), "metadata", "uid")
	for _, secret := range Parse(t, File(t, "credentials")) {
		w.Put(secret.With(text(w.Namespace()), "metadata", "namespace"))
	}
	return w
}

// Example is New for a file of example/, by its name without .yaml. A claim gets the example Input.
func Example(t T, name string) *World {
	t.Helper()
	w := New(t, File(t, name))
	if w.XR.Get("spec", "claimRef").Exists() {
		w.Input = Parse(t, File(t, "input"))[0]
	}
	return w
}

// Examples lists the clusters in example/.
func Examples(t T) []string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(kube.Root(), "example", "*.yaml"))
	var names []string
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".yaml")
		if strings.HasPrefix(Parse(t, File(t, name))[0].Text("kind"), "TalosCluster") {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		t.Fatalf("cannot find any example")
	}
	return names
}

// File reads a file of example/, by its name without .yaml.
func File(t T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(kube.Root(), "example", name+".yaml"))
	if err != nil {
		t.Fatalf("cannot read the example: %v", err)
	}
	return string(data)
}

// Parse reads YAML documents.
func Parse(t T, manifest string) []object.Value {
	t.Helper()
	objects, err := render.Read(strings.NewReader(manifest))
	if err != nil || len(objects) == 0 {
		t.Fatalf("cannot parse %q: %v", manifest, err)
	}
	return objects
}

func text(s string) *structpb.Value { return structpb.NewStringValue(s) }

func (w *World) value(fields map[string]any) *structpb.Value {
	w.t.Helper()
	s, err := object.Build(fields)
	if err != nil {
		w.t.Fatalf("cannot build an object: %v", err)
	}
	return structpb.NewStructValue(s)
}

// Clouds lists the stand-ins.
func (w *World) Clouds() []standin.Cloud { return []standin.Cloud{w.Hetzner, w.Scaleway, w.GCP} }

// Namespace is the cluster's.
func (w *World) Namespace() string {
	return w.XR.Text("metadata", "namespace") + w.XR.Text("spec", "claimRef", "namespace")
}

// Edit merges YAML into the spec: objects field by field, lists whole.
func (w *World) Edit(patch string) *World {
	w.t.Helper()
	w.XR = w.XR.With(w.value(object.Merge(w.XR.Map("spec"), Parse(w.t, patch)[0].Map())), "spec")
	return w
}

// EditPool merges YAML into one pool of the spec.
func (w *World) EditPool(name, patch string) *World {
	w.t.Helper()
	spec := w.XR.Map("spec")
	pools, _ := spec["pools"].([]any)
	for i, pool := range w.XR.List("spec", "pools") {
		if pool.Text("name") == name {
			pools[i] = object.Merge(pool.Map(), Parse(w.t, patch)[0].Map())
			w.XR = w.XR.With(w.value(spec), "spec")
			return w
		}
	}
	w.t.Fatalf("cannot find the pool %s", name)
	return w
}

// Turn gives Crossplane, the providers and the Jobs one turn each, and reports
// whether anything changed.
func (w *World) Turn() bool {
	w.t.Helper()
	before := w.version
	w.Reconcile()
	w.Provide()
	w.RunJobs()
	return w.version != before
}

// Settle takes turns until nothing changes. Time stands still, so a failed step is
// not tried again. A refusal fails the test, but see AllowRefusal.
func (w *World) Settle() *World {
	w.t.Helper()
	return w.Until(func() bool { return false })
}

// SettleRefused is Settle for a spec that must be refused, while the last accepted one stays in force.
func (w *World) SettleRefused() *World {
	w.t.Helper()
	defer func(allowed bool) { w.AllowRefusal = allowed }(w.AllowRefusal)
	w.AllowRefusal = true
	if w.Settle(); w.Refusal() == "" {
		w.t.Fatalf("the spec is not refused: %s", w.Summary())
	}
	return w
}

// Until takes turns until a condition holds after one, or nothing changes.
func (w *World) Until(done func() bool) *World {
	w.t.Helper()
	for turns, quiet := 0, 0; turns < 20000; turns++ {
		changed := w.Turn()
		if w.Fatal() != "" || (w.Refusal() != "" && !w.AllowRefusal) {
			w.t.Fatalf("the function refuses: %s", w.Refusal())
		}
		if quiet++; changed {
			quiet = 0
		}
		// A provider may have to look a few times before it sees a change.
		if done() || quiet > 5 || (quiet > 0 && w.Condition("InfrastructureReady").Ok) {
			return w
		}
		if turns > 400+20*len(w.refs) {
			break
		}
	}
	w.t.Fatalf("the world does not settle: %s", w.Summary())
	return w
}

// Ready settles, and fails the test unless every condition is then true.
func (w *World) Ready() *World {
	w.t.Helper()
	w.Settle()
	for _, name := range []string{"Ready", "InfrastructureReady", "Bootstrapped", "ClusterUpToDate", "ClusterHealthy"} {
		if !w.Condition(name).Ok {
			w.t.Fatalf("the cluster has settled without %s: %s", name, w.Summary())
		}
	}
	return w
}

// Wait lets time pass.
func (w *World) Wait(d time.Duration) *World {
	w.Now = w.Now.Add(d)
	return w
}
