package cases

import (
	"maps"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// mustGo lists what a release has to delete, whether the XR references it or not.
func mustGo(w *world.World) []string {
	var names []string
	for _, v := range w.Stored() {
		if v.Text("kind") == "Deployment" || v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentTeardown {
			names = append(names, v.Annotation("crossplane.io/composition-resource-name"))
		}
	}
	return names
}

func TestReleaseDeletesWhatCrossplaneHasLostTrackOf(t *testing.T) {
	withTeardown := func(staleSchemas string) func(*testing.T) *world.World {
		return func(t *testing.T) *world.World {
			t.Helper()
			t.Parallel()
			w := world.Example(t, "hcloud-robot")
			api := withAPIServer(t, w, "")
			w.Ready()
			api.staleSchemas = staleSchemas
			return w
		}
	}
	for name, tc := range map[string]struct {
		start   func(*testing.T) *world.World
		objects int
	}{
		"Autoscaler": {func(t *testing.T) *world.World { t.Helper(); w, _ := autoscaled(t); return w }, 1},
		"Teardown":   {withTeardown(""), 2},
		// A missing schema costs another round of requirements, of which the world allows as many as Crossplane.
		"StaleSchemas": {withTeardown("v1alpha1"), 2},
	} {
		for _, lost := range []string{"All", "Own"} {
			t.Run(name+"/"+lost, func(t *testing.T) {
				w := tc.start(t)
				same(t, "how many objects must go", tc.objects, len(mustGo(w)))
				for _, name := range mustGo(w) {
					w.ForgetOne(name)
				}
				if lost == "All" {
					w.Forget()
				}
				w.Edit(releaseAndGo).Until(func() bool { return releasedCondition(w).Ok })
				same(t, "what is left when Released turns true", nil, mustGo(w))
				released(t, w, "Released")
				same(t, "what is left afterwards", nil, mustGo(w))
				mustDelete(t, w)
			})
		}
	}
}

func TestReleaseLooksUpNoTeardownWhereThatIsNotInstalled(t *testing.T) {
	w := running(t)
	withAPIServer(t, w, v1alpha1.KindTeardown)
	w.Forget()
	released(t, w.Edit(release), "Released")
}

func TestReleaseHandsOverSecretsThatCrossplaneHasLostTrackOf(t *testing.T) {
	for _, example := range []string{"hcloud", "hcloud-robot"} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			w := world.Running(t, example)
			nodes := w.Nodes("")
			for _, name := range append(slices.Collect(maps.Keys(w.Objects(v1alpha1.ComponentMachineConfig))), "kubeconfig", "talosconfig") {
				w.ForgetOne(name)
			}
			released(t, w.Edit(releaseAndGo), "Released")
			handover := w.Status().Secrets.Handover
			mustDelete(t, w)
			wantHandover(t, w, handover, nodes)
		})
	}
}

func TestReleaseNamesTheNodesWithoutAConfig(t *testing.T) {
	for _, example := range []string{"hcloud", "hcloud-robot"} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			w := world.Running(t, example)
			nodes := w.Nodes("")
			for _, v := range w.Objects(v1alpha1.ComponentMachineConfig) {
				w.Vanish(v)
			}
			contains(t, "the message", released(t, w.Edit(release), "ReleasedUnfinished"), "no machine config for "+slices.Min(nodes))
			contains(t, "the notes", string(w.Object("handover").Data("notes.txt")), nodes...)
			var listed []string
			for line := range strings.Lines(string(w.Object("handover").Data("nodes.txt"))) {
				fields := strings.Fields(line)
				listed = append(listed, fields[0])
				same(t, "the Secret of "+fields[0], "-", fields[3])
			}
			same(t, "the nodes", nodes, listed)
		})
	}
}

// composeAlso adds a later pipeline step, which composes what the pointer has at the time.
func composeAlso(w *world.World, v *object.Value) {
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		rsp := w.Composer.Run(req)
		rsp.Desired.Resources["extra"] = &fnv1.Resource{Resource: v.Struct()}
		return rsp
	}
}

func TestReleaseIsBlockedByWhatMayDeleteMore(t *testing.T) {
	for name, tc := range map[string]struct {
		fields string
		blocks bool
	}{
		"Composite":       {"apiVersion: example.org/v1, kind: DNSRecord, spec: {crossplane: {resourceRefs: [{apiVersion: a/v1, kind: Record, name: x}]}}", true},
		"NewComposite":    {"apiVersion: example.org/v1, kind: DNSRecord", true},
		"NamedLikeAJob":   {"apiVersion: example.org/v1, kind: Job", true},
		"OtherController": {"apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease", true},
		"Volume":          {"apiVersion: v1, kind: PersistentVolumeClaim", true},
		"Managed":         {"apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, spec: {forProvider: {}, managementPolicies: [Observe, Create, Delete]}", true},
		"Secret":          {"apiVersion: v1, kind: Secret", false},
		"ProviderConfig":  {"apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: ProviderConfig", false},
	} {
		t.Run(name, func(t *testing.T) {
			w := smallCluster(t)
			annotated := func(value string) object.Value {
				return world.Parse(t, "{"+tc.fields+", metadata: {name: extra, namespace: "+w.Namespace()+", annotations: {talos.fn.crossplane.io/may-be-deleted: '"+value+"'}}}")[0]
			}
			foreign := annotated("false")
			composeAlso(w, &foreign)
			if w.Edit(releaseAndGo).Settle(); tc.blocks {
				c := releasedCondition(w)
				contains(t, "Released", c.Reason+c.Message, "ReleaseBlocked", foreign.Text("kind")+" extra", v1alpha1.AnnotationMayBeDeleted)
				same(t, "whether it can be deleted", false, w.DeleteXR())

				w.Forget()
				w.Reconcile()
				same(t, "Released, while Crossplane does not observe the object", false, releasedCondition(w).Ok)
				same(t, "the reason afterwards", "ReleaseBlocked", releasedCondition(w.Settle()).Reason)
				foreign = annotated("true")
			}
			released(t, w, "Released")
			mustDelete(t, w)
		})
	}
}

// The stages see spec.release only when it is not granted, and must then keep the protection that an adoption forces.
func TestALockedReleaseKeepsAnAdoptionProtected(t *testing.T) {
	for name, input := range map[string]string{"Locked": "policy: {locked: [release]}", "LockedOn": "{policy: {locked: [release]}, defaults: {release: true}}"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, _ := world.Adopting(t, world.AdoptingClouds[0])
			adoptUpTo(t, w.Edit(unprotected), "Join")
			w.Input = world.Parse(t, input)[0]
			contains(t, "the refusal", w.Edit(release).SettleRefused().Refusal(), "release")
			same(t, "whether it can be deleted", false, w.DeleteXR())
		})
	}
}
