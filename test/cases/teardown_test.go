package cases

import (
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/internal/teardown"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func teardownWarnings(w *world.World) string {
	return strings.Join(slices.DeleteFunc(w.Status().Warnings, func(text string) bool { return !strings.Contains(text, v1alpha1.KindTeardown) }), "\n")
}

func TestTheLastTaskFollowsTheCluster(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot")
	withAPIServer(t, w, "")
	w.Until(func() bool { return len(w.Objects(v1alpha1.ComponentServer)) > 0 })
	same(t, "what waits for a deletion while nothing can be left", 0, len(w.Objects(v1alpha1.ComponentTeardown)))

	w.Ready()
	last, err := task.Decode(w.Object("teardown-task").Data(task.SecretKey))
	if err != nil {
		t.Fatal(err)
	}
	var dialed []string
	for _, n := range last.Nodes {
		if n.Endpoint != "" {
			dialed = append(dialed, n.Name)
		}
	}
	same(t, "the servers to reset", w.Nodes("storage"), dialed)
	same(t, "the control planes", 3, len(last.ControlPlanes))
	same(t, "the Secret that the TalosTeardown names", w.Object("teardown-task").Name(), w.Object(teardown.Resource).Text("spec", "taskSecret"))
	same(t, "what waits for the deletion", 2, len(w.Objects(v1alpha1.ComponentTeardown)))

	same(t, "the kind that it looks up", provider.KindOf(w.Object("server-control-plane-1")).String(), w.Object(teardown.Resource).Text("spec", "serverKind"))

	writes := w.Writes
	w.Reconcile()
	same(t, "the writes of a settled cluster", writes, w.Writes)

	w.EditPool("storage", "servers: []").Settle()
	last, _ = task.Decode(w.Object("teardown-task").Data(task.SecretKey))
	same(t, "the servers to reset, once they have left", 0, len(last.Nodes))
}

func TestAClusterThatOutlivesItsDeletionHasNoTeardown(t *testing.T) {
	editServer := func(value any, path ...string) func(*world.World) {
		return func(w *world.World) {
			v, _ := structpb.NewValue(value)
			w.Put(w.Object("server-control-plane-1").With(v, path...))
		}
	}
	for name, edit := range map[string]func(*world.World){
		"Released":       func(w *world.World) { w.Edit("release: true") },
		"ServerPaused":   editServer("true", "metadata", "annotations", "crossplane.io/paused"),
		"ServerOrphaned": editServer([]any{"Observe"}, "spec", "managementPolicies"),
	} {
		t.Run(name, func(t *testing.T) {
			w := small(t)
			withAPIServer(t, w, "")
			w.Ready()
			same(t, "what waits for the deletion at first", 2, len(w.Objects(v1alpha1.ComponentTeardown)))
			edit(w)
			w.Reconcile()
			same(t, "what waits for the deletion", 0, len(w.Objects(v1alpha1.ComponentTeardown)))
		})
	}
}

func TestAPlatformWithoutTheTeardownIsWarned(t *testing.T) {
	w := small(t)
	api := withAPIServer(t, w, v1alpha1.KindTeardown)
	w.Ready()
	contains(t, "the warning", teardownWarnings(w), "has no kind", "package/install/teardown.yaml")
	same(t, "what waits for the deletion", 0, len(w.Objects(v1alpha1.ComponentTeardown)))

	api.lacks, api.staleSchemas = "", v1alpha1.Group
	w.Ready()
	same(t, "the warning, once the kind is installed", "", teardownWarnings(w))

	// No Composition has run, so it has no status.
	created := structpb.NewStringValue(w.Now.Add(-prerequisite.StartupTime).Format(time.RFC3339))
	w.Put(w.Object(teardown.Resource).With(created, "metadata", "creationTimestamp"))
	w.Reconcile()
	contains(t, "the warning", teardownWarnings(w), "has not run the Composition", "package/install/teardown.yaml")

	// The lookups of a restored cluster must not ask for a kind that its new platform lacks.
	api.lacks = v1alpha1.KindTeardown
	w.Forget()
	w.Ready()
}

func TestClustersWithTheSameKeysGiveADedicatedServerDifferentConfigs(t *testing.T) {
	seen := map[string]bool{}
	for _, uid := range []string{"first", "restored", "restored-again"} {
		w := world.Example(t, "hcloud-robot")
		withAPIServer(t, w, "")
		if w.XR = w.XR.With(text(uid), "metadata", "uid"); uid != "first" {
			putSecret(t, w, "keys", "secrets.yaml", string(world.Bundle))
			w.Edit("talos: {secretsRef: {name: keys}}")
		}
		// Neither adding the field later nor dropping it may change a config.
		w.Ready()
		putSecret(t, w, "keys", "secrets.yaml", string(world.Bundle))
		for _, edit := range []string{"talos: {secretsRef: {name: keys}}", "talos: {secretsRef: null}"} {
			w.Talos.Log = nil
			same(t, "what "+edit+" changes", nil, changes(w.Edit(edit).Ready()))
		}

		last, err := task.Decode(w.Object("teardown-task").Data(task.SecretKey))
		if err != nil {
			t.Fatal(err)
		}
		onServer := load(t, w.Talos.Node(w.Nodes("storage")[0]).Config).Machine().NodeAnnotations()[task.AnnotationIncarnation]
		same(t, "what the last task expects of the server", onServer, last.Incarnation)
		same(t, "whether "+uid+" has no incarnation", uid == "first", onServer == "")
		same(t, "whether an earlier cluster had that of "+uid, false, seen[onServer])
		seen[onServer] = true
	}
}
