package cases

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func apiAddress(t *testing.T, w *world.World) netip.Addr {
	t.Helper()
	endpoint, err := netip.ParseAddrPort(strings.TrimPrefix(w.Status().Endpoint, "https://"))
	if err != nil {
		t.Fatal(err)
	}
	return endpoint.Addr()
}

func TestTheAPIsAddressOutlastsAnyControlPlane(t *testing.T) {
	w := running(t)
	address := apiAddress(t, w)
	holder := func() string { return strings.Join(answering(w, "203.0.113.9", address, 6443), " ") }
	same(t, "what a stranger reaches", nil, answering(w, "192.0.2.9", address, 6443))
	same(t, "whether a node has the project's token", false, strings.Contains(string(w.Config(cp1)), "apiToken"))

	w.Talos.Fail = func(step task.Task) task.Code {
		if (step.Kind == task.Update || step.Kind == task.Remove) && holder() == step.Nodes[0].Name {
			t.Errorf("%s has the address during its %s step", holder(), step.Kind)
		}
		return task.Done
	}
	w.Edit("talos: {version: v1.13.10}").Ready().Edit(retire(holder(), false)).Ready()

	dead := holder()
	w.Talos.Dead[dead], w.Talos.Fail = true, nil
	w.Edit("rollout: {paused: true}").Wait(time.Hour).Settle()
	if now := holder(); now == dead || !slices.Contains(w.Nodes("control-plane"), now) {
		t.Errorf("the address leads to %q after the death of %s", now, dead)
	}
	same(t, "the address", address.String(), apiAddress(t, w).String())
}

// A cluster from before the safe defaults has a public load balancer, and workers with user data.
func TestARunningClusterGetsTheSafeDefaults(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Edit("pools: [" + pool("general", 2, "cx33") + "]")
	plain := w.XR
	w.Edit(unprotected).Edit(anywhere).EditPool("general", "configDelivery: UserData").Ready()
	pki := w.Object("pki")
	const annotation = "talos.fn.crossplane.io/cluster-record"
	w.Put(pki.With(text(strings.Replace(pki.Annotation(annotation), `"assets":`, `"ignored":`, 1)), "metadata", "annotations", annotation))
	ids, balancer := serverIDs(w), apiAddress(t, w)

	w.XR = plain
	w.Edit("rollout: {paused: true}").Settle()
	same(t, "control planes behind the load balancer while paused", 3, len(answering(w, "203.0.113.9", balancer, 6443)))
	w.Edit("rollout: {paused: false}").Until(func() bool {
		if len(answering(w, "203.0.113.9", apiAddress(t, w), 6443)) == 0 {
			t.Fatalf("the kubeconfig's address leads nowhere: %s", w.Summary())
		}
		return false
	})
	same(t, "servers", ids, serverIDs(w.Ready()))
	same(t, "what a stranger reaches", nil, append(answering(w, "192.0.2.9", balancer, 6443), answering(w, "192.0.2.9", apiAddress(t, w), 6443)...))
	contains(t, "an old worker's config", string(w.Config(w1)), "action: prohibit")
}

func TestTheLoadBalancerStaysPublicUntilTheFloatingIPIsAssigned(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "hcloud", anywhere, "pools: []")
	balancer, function := apiAddress(t, w), w.Run
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		if ip := req.GetObserved().GetResources()["api-floating-ip"]; ip != nil {
			ip.Resource = object.Of(ip.GetResource()).With(nil, "status", "atProvider", "serverId").Struct()
		}
		return function(req)
	}
	w.Edit("api: {allowedCIDRs: [203.0.113.0/24], loadBalancer: {public: false}}").Settle()
	same(t, "the kubeconfig's address", balancer.String(), apiAddress(t, w).String())
	same(t, "control planes behind it", 3, len(answering(w, "203.0.113.9", balancer, 6443)))
}
