// Package providers tests each provider against its stand-in cloud, in a simulated world.
// The tests that need no cloud are beside the providers.
package providers

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// A World is a simulated world that shows what the providers are given and what they compose.
type World struct {
	*world.World

	// Resources are what the providers composed in the last call.
	Resources Resources

	// Refusals are all the errors that a cloud has given in a Round.
	Refusals []string

	// RunsSteps lets a Round run the Jobs. Most tests of a provider need only the infrastructure, which is quicker.
	RunsSteps bool

	// Backwards turns round the order in which resources reach the cloud. Of two that are created in
	// one Round, each comes first in one of the two orders, which shows a need that is not declared.
	Backwards bool

	t       *testing.T
	example string
	input   provider.Input
}

// New stores an example with edits.
func New(t *testing.T, example string, edits ...providertest.Edit) *World {
	t.Helper()
	manifest, err := json.Marshal(providertest.Example(t, example, edits...).Map())
	if err != nil {
		t.Fatal(err)
	}
	w := &World{World: world.New(t, string(manifest)), t: t, example: example}
	w.Composer.Providers = provider.Set{cloudSpy{w: w}, robotSpy{w: w}, scalewaySpy{w: w}, gcpSpy{w: w}}
	return w
}

// WithSteps sets RunsSteps.
func (w *World) WithSteps() *World {
	w.RunsSteps = true
	return w
}

// Change replaces the spec with the example's, with these edits.
func (w *World) Change(edits ...providertest.Edit) *World {
	w.t.Helper()
	spec := providertest.Example(w.t, w.example, edits...).Get("spec")
	w.XR = w.XR.With(structpb.NewStructValue(spec.Struct()), "spec")
	return w
}

// ReplaceCredential stores the examples' Secrets with another value in place of one.
func (w *World) ReplaceCredential(example, value string) {
	w.t.Helper()
	for _, secret := range world.Parse(w.t, strings.ReplaceAll(world.File(w.t, "credentials"), example, value)) {
		w.Put(secret.With(structpb.NewStringValue(w.Namespace()), "metadata", "namespace"))
	}
}

func (w *World) poll() {
	if w.Backwards {
		w.PollBackwards()
	} else {
		w.Poll()
	}
}

// Round is a call and a poll of every resource, and reports whether anything changed.
func (w *World) Round() bool {
	w.t.Helper()
	before := w.Stored()
	if w.Reconcile(); w.Refusal() != "" {
		w.t.Fatalf("the function refuses: %s", w.Refusal())
	}
	w.poll()
	for name := range w.Resources {
		if synced := w.Object(name).Condition(provider.ConditionSynced); synced.Text("status") == "False" {
			w.Refusals = append(w.Refusals, name+": "+synced.Text("message"))
		}
	}
	if w.RunsSteps {
		w.RunJobs()
	}
	return !slices.Equal(before, w.Stored())
}

// Provision takes Rounds until nothing changes, ready or not.
func (w *World) Provision() *World {
	w.t.Helper()
	for range 100 {
		if !w.Round() {
			return w
		}
	}
	w.t.Fatalf("the world does not settle: %s", w.Summary())
	return w
}

// Up provisions, and fails the test unless all is then ready and no cloud has refused anything.
func (w *World) Up() *World {
	w.t.Helper()
	if unready := w.Provision().Resources.Unready(); len(unready)+len(w.Refusals) > 0 {
		w.t.Fatalf("not ready: %v\nrefused: %v%s", unready, w.Refusals, w.Summary())
	}
	return w
}

// TearDown deletes every composed resource at once, as the garbage collector does when the
// XR goes. Only Usages order that. It fails the test if a resource is never gone.
func (w *World) TearDown() {
	w.t.Helper()
	for range 300 {
		left := w.Objects("")
		if len(left) == 0 {
			return
		}
		for _, name := range slices.Sorted(maps.Keys(left)) {
			if v := left[name]; !v.Deleting() && !w.InUse(v) {
				w.Delete(v)
			}
		}
		w.poll()
	}
	w.t.Errorf("these are never deleted: %v", slices.Sorted(maps.Keys(w.Objects(""))))
}

// CheckSchemas fails the test unless the API server would accept what the providers
// composed in the last call, and what is stored of it.
func (w *World) CheckSchemas() {
	w.t.Helper()
	crds := schema.Load(w.t)
	for name, composed := range w.Desired() {
		if stored := w.Object(name); stored.Exists() {
			composed = withTransitionTimes(stored.Map())
		}
		if err := crds.Validate(composed); err != nil {
			w.t.Errorf("%s: %v", name, err)
		}
	}
}

// withTransitionTimes adds what the schemas require of a condition, and the world leaves out.
func withTransitionTimes(stored map[string]any) map[string]any {
	status, _ := stored["status"].(map[string]any)
	conditions, _ := status["conditions"].([]any)
	for _, c := range conditions {
		if condition, ok := c.(map[string]any); ok {
			condition["lastTransitionTime"] = world.Start.Format(time.RFC3339)
		}
	}
	return stored
}
