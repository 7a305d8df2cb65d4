package cases

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// keeps makes one call, and wants every resource desired as it was before.
func keeps(t *testing.T, what string, w *world.World, before *fnv1.RunFunctionResponse) {
	t.Helper()
	after := w.Reconcile().GetDesired().GetResources()
	for name, was := range before.GetDesired().GetResources() {
		old, now := object.Of(was.GetResource()), object.Of(after[name].GetResource())
		if !now.Exists() {
			t.Fatalf("%s: %s is dropped: %s", what, name, w.Refusal())
		}
		// The talosconfig lists the control planes whose addresses are known.
		if !proto.Equal(old.Get("spec").Struct(), now.Get("spec").Struct()) || (name != "talosconfig" && !proto.Equal(old.Get("data").Struct(), now.Get("data").Struct())) {
			t.Errorf("%s: %s is changed", what, name)
		}
	}
}

func TestAMissingValueDropsAndChangesNothing(t *testing.T) {
	eachExample(t, func(t *testing.T, example string) {
		w, secrets := world.Running(t, example), world.Example(t, example).Stored()
		before := w.Response
		for name, v := range w.Objects("") {
			if v.Get("status").Exists() {
				w.Put(v.With(nil, "status"))
				keeps(t, "without the status of "+name, w, before)
				w.Put(v)
			}
		}
		for _, secret := range secrets {
			w.Vanish(secret)
			keeps(t, "without the Secret "+secret.Name(), w, before)
			w.Put(secret)
		}
	})
}

func TestAMissingSecretIsNamed(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot")
	for _, secret := range w.Stored() {
		w.Vanish(secret)
	}
	contains(t, "InfrastructureReady", w.Settle().Condition("InfrastructureReady").Message, "Secret robot", "password", "spec.sites[1].credentialsRef", "team-a")
}

func TestNothingObservedLosesNothing(t *testing.T) {
	eachExample(t, func(t *testing.T, example string) {
		w := world.Running(t, example)
		before := w.Objects("")
		w.Talos.Log = nil
		w.Forget()
		same(t, "changed", nil, changed(before, w.Ready().Objects("")))
		same(t, "steps", nil, w.Talos.Log)
	})
}

func TestACallerThatAnswersNoRequirementsLosesNothing(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "hcloud-robot")
	before, function := w.Response, w.Run
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		req.RequiredResources = nil
		return function(req)
	}
	keeps(t, "unanswered", w, before)
}

func TestErasedMarksOnAServerLoseNothing(t *testing.T) {
	for _, example := range []string{"hcloud", "scaleway", "gcp"} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			w := world.Example(t, example).EditPool("general", "rollout: {replacePolicy: Auto}").Ready()
			ids := serverIDs(w)
			for _, v := range w.Objects(v1alpha1.ComponentServer) {
				w.Put(v.With(nil, "metadata", "labels").With(nil, "metadata", "annotations", v1alpha1.AnnotationNodeRecord))
			}
			w.Ready()
			same(t, "servers", ids, serverIDs(w))
		})
	}
}

func TestACorruptNodeRecordStopsEverything(t *testing.T) {
	w := running(t)
	w.Put(w.Server(w1).With(text(`{"format":1`), "metadata", "annotations", v1alpha1.AnnotationNodeRecord))
	refused(t, w, w1, v1alpha1.AnnotationNodeRecord, "remove it")
}

func TestStaleObjectsOfAReplacedNodeTriggerNothing(t *testing.T) {
	w := running(t)
	stale := map[string]object.Value{"server-general-1": w.Server(w1)}
	w.Edit(retire(w1, false)).Until(func() bool { return w.Talos.Removed[w1] })
	for name, v := range w.Objects(v1alpha1.ComponentStep) {
		stale[name] = v
	}
	before, function := w.Edit("rollout: {retire: []}").Ready().Response, w.Run
	w.Talos.Log = nil
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		for name, v := range stale {
			req.Observed.Resources[name] = &fnv1.Resource{Resource: v.Struct()}
		}
		return function(req)
	}
	after := w.Reconcile().GetDesired().GetResources()
	for name := range before.GetDesired().GetResources() {
		same(t, name+" is desired", true, after[name] != nil)
	}
	for _, name := range []string{w2, w3, id + "general-4"} {
		same(t, "pending for "+name, "", node(t, w, name).Pending)
	}
}

func TestDeletionProtection(t *testing.T) {
	for example, want := range map[string][]string{
		"hcloud": {"Secret demo-pki", "Server " + cp1, "Server " + cp2, "Server " + cp3, "TalosCluster demo"},
		"claim":  {"Secret shop-pki", "Server", "Server", "Server", "TalosClusterClaim shop", "XTalosCluster shop"},
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			w := world.Running(t, example)
			var got []string
			for _, v := range w.Objects(v1alpha1.ComponentUsage) {
				of := v.Text("spec", "of", "kind") + " " + v.Text("spec", "of", "resourceRef", "name")
				if example == "claim" && strings.HasPrefix(of, "Server") {
					of = "Server"
				}
				got = append(got, of)
			}
			slices.Sort(got)
			same(t, "protected", want, got)
			members := w.Nodes("control-plane")
			same(t, "the spec may still remove one", 1, len(w.Edit("controlPlane: {count: 1}").Edit(fmt.Sprintf("rollout: {retire: [{node: %s}, {node: %s}]}", members[0], members[2])).Ready().Nodes("control-plane")))
			same(t, "usages once cleared", 0, len(w.Edit("deletionProtection: false").Ready().Objects(v1alpha1.ComponentUsage)))
		})
	}
}

func TestTheLoadBalancerOutlastsTheConfigsThatNameIt(t *testing.T) {
	w := running(t)
	w.Edit("{api: {loadBalancer: {enabled: false}}, rollout: {paused: true}}").Settle()
	same(t, "load balancers while nodes use it", 1, len(w.Hetzner.Balancers()))
	same(t, "load balancers afterwards", 0, len(w.Edit("rollout: {paused: false}").Ready().Hetzner.Balancers()))

	direct := w.Status().Endpoint
	w.Edit("{api: {loadBalancer: {enabled: true}}, rollout: {paused: true}}").Settle()
	same(t, "the endpoint until the certificates have the new address", direct, w.Status().Endpoint)
	w.Edit("rollout: {paused: false}").Ready()
	if w.Status().Endpoint == direct {
		t.Errorf("the kubeconfig does not move to the load balancer")
	}
}
