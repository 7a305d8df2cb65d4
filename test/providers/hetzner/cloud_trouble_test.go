package hetzner_test

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func servers(w *world.World) []string {
	return slices.DeleteFunc(w.Hetzner.Inventory(), func(name string) bool { return !strings.HasPrefix(name, "hcloud Server ") })
}

func observedAddress(w *world.World, resource, field string) netip.Addr {
	return netip.MustParseAddr(w.Object(resource).Text("status", "atProvider", field))
}

func TestPollLeavesTheVIP(t *testing.T) {
	w := start(t, withVIP)
	holder := w.Nodes("control-plane")[1]
	for _, vip := range []netip.Addr{netip.MustParseAddr("10.0.0.125"), observedAddress(w, "api-floating-ip", "ipAddress")} {
		if err := w.Hetzner.MoveVIP(vip, holder); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			w.Poll()
			w.Ready()
		}
		providertest.Equal(t, "the holder of "+vip.String(), holder, w.Hetzner.VIPHolder(vip))
	}
}

// The provider creates the server again from a spec that has the alias, which another may hold by then.
func TestVIPHolderIsDeleted(t *testing.T) {
	vip := netip.MustParseAddr("10.0.0.125")
	w := start(t, withVIP)
	nodes := w.Nodes("control-plane")
	if err := w.Hetzner.MoveVIP(vip, nodes[0]); err != nil {
		t.Fatal(err)
	}
	w.Poll()
	w.Ready().Destroy(nodes[0])
	if err := w.Hetzner.MoveVIP(vip, nodes[1]); err != nil {
		t.Fatal(err)
	}
	w.Poll()
	providertest.Equal(t, "the node is still there", false, slices.Contains(w.Ready().Nodes(""), nodes[0]))
	providertest.Equal(t, "the holder", nodes[1], w.Hetzner.VIPHolder(vip))
}

func TestUserDataIsNeverChanged(t *testing.T) {
	w := world.Example(t, cloudOnly)
	w.Until(func() bool { return w.Object("server-general-1").Exists() })
	created := w.Object("server-general-1").Map("spec")
	w.Ready().EditPool("general", "nodeLabels: {team: a}").Ready()
	providertest.Equal(t, "the server's spec, after a join and a new config", created, w.Object("server-general-1").Map("spec"))
}

func TestLabelEditIsReported(t *testing.T) {
	w := start(t, cloudOnly).EditPool("general", "{cloudLabels: {team: a}, rollout: {replacePolicy: Auto}}")
	was := servers(w)
	w.Settle()
	providertest.Equal(t, "a label is no reason to replace a server", was, servers(w))
	providertest.Equal(t, "the condition", world.Condition{
		Reason: "ReplacementNeeded", Message: "Only a new server can have what the spec asks of " + strings.Join(w.Nodes("general"), ", ") + "; list them in spec.rollout.retire",
	}, w.Condition("ClusterUpToDate"))
	for _, n := range w.Status().Nodes {
		providertest.Equal(t, "whether it is pending for "+n.Name, n.Pool == "general", n.Pending == "replace (cloudLabels changed)")
	}
	w.EditPool("general", "cloudLabels: null").Ready()
}

func TestEndpointsKeepTheirLocation(t *testing.T) {
	w := start(t, withVIP, change{Spec: `{api: {loadBalancer: {enabled: true}}}`})
	w.Edit("controlPlane: {zones: [nbg1], rollout: {replacePolicy: Auto}}").Ready()
	providertest.Equal(t, "the load balancer's", "fsn1", w.Object("api-load-balancer").Text("spec", "forProvider", "location"))
	providertest.Equal(t, "the Floating IP's", "fsn1", w.Object("api-floating-ip").Text("spec", "forProvider", "homeLocation"))
}

func TestDeletedServerIsReplaced(t *testing.T) {
	for _, pool := range []string{"control-plane", "general"} {
		t.Run(pool, func(t *testing.T) {
			w := start(t, cloudOnly)
			node, count := w.Nodes(pool)[0], len(servers(w))
			w.Destroy(node)
			w.Poll()
			w.Ready()
			providertest.Equal(t, "the node is still there", false, slices.Contains(w.Nodes(pool), node))
			providertest.Equal(t, "servers", count, len(servers(w)))
		})
	}
}

func TestDeletedServerThatCannotBeCreatedAgain(t *testing.T) {
	w := start(t, cloudOnly)
	w.Hetzner.AddImage(fake.Image{ID: 77, Architecture: "x86"})
	w.Edit("sites: [{name: eu, provider: hcloud, images: [{id: 77}, {architecture: arm64, id: 312345679}]}]").Ready()
	w.Hetzner.RemoveImage(fake.ImageAMD64)
	node := w.Nodes("general")[0]
	w.Destroy(node)
	w.Poll()
	providertest.Equal(t, "the node is still there", false, slices.Contains(w.Ready().Nodes("general"), node))
}

func TestHalfCreatedServerIsReplaced(t *testing.T) {
	for _, delivery := range []string{"UserData", "Push"} {
		t.Run(delivery, func(t *testing.T) {
			w := start(t, cloudOnly, change{Pool: "{configDelivery: " + delivery + "}"})
			count := len(servers(w))
			w.Hetzner.FailHalfway("Server", 3)
			w.EditPool("general", "count: 3")
			for _, backoff := range []time.Duration{time.Minute, 2 * time.Minute, 4 * time.Minute} {
				broken := w.Settle().Nodes("general")[2]
				c := w.Condition("InfrastructureReady")
				providertest.Equal(t, "the reason", "ProviderError", c.Reason)
				providertest.Contains(t, "the cloud's own error is shown", c.Message, fake.ErrHalfway.Error())
				providertest.Equal(t, "it stays until the back-off is over", true, w.Wait(backoff-time.Second).Settle().Server(broken).Exists())
				providertest.Equal(t, "and then goes", false, w.Wait(time.Second).Settle().Server(broken).Exists())
			}
			providertest.Equal(t, "servers", count+1, len(servers(w.Ready())))

			w.Hetzner.FailHalfway("Server", 1)
			w.EditPool("general", "count: 4").Settle().Wait(time.Minute).Ready()
		})
	}
}

func TestHalfCreatedResourceIsReplaced(t *testing.T) {
	want := len(providers.New(t, cloudOnly).Up().Hetzner.Inventory())
	for _, kind := range []string{"Network", "Firewall", "LoadBalancer", "LoadBalancerService"} {
		t.Run(kind, func(t *testing.T) {
			w := world.Example(t, cloudOnly)
			w.Hetzner.FailHalfway(kind, 2)
			providertest.Contains(t, "the cloud's own error is shown", w.Settle().Condition("InfrastructureReady").Message, fake.ErrHalfway.Error())
			w.Wait(time.Minute).Settle().Wait(2 * time.Minute).Ready()
			providertest.Equal(t, "what the cloud has", want, len(w.Hetzner.Inventory()))
		})
	}
}

func TestPausedKeepsWhatIsHalfCreated(t *testing.T) {
	w := start(t, cloudOnly).Edit("rollout: {paused: true}")
	w.Hetzner.FailHalfway("Server", 1)
	w.Hetzner.FailHalfway("FloatingIP", 1)
	w.EditPool("general", "count: 3").Settle()
	w.Edit("{api: {vip: {enabled: true, public: true}}, sites: [{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: 312345678}, {architecture: arm64, id: 312345679}]}]}")
	was := w.Settle().Hetzner.Inventory()
	providertest.Equal(t, "what the cloud has", was, w.Wait(2*time.Hour).Settle().Hetzner.Inventory())
	w.Edit("rollout: {paused: false}").Ready()
}

// A server whose spec shows a change that Terraform could only make by replacing it works as before.
func TestHarmlessPlanFailure(t *testing.T) {
	w := start(t, cloudOnly)
	was := servers(w)
	w.Put(w.Object("server-general-1").With(structpb.NewStringValue("other"), "spec", "forProvider", "userData"))
	w.Poll()
	providertest.Contains(t, "the provider fails", w.Object("server-general-1").Condition("Synced").Text("message"), "prevent_destroy")
	providertest.Equal(t, "no server is replaced", was, servers(w.Wait(2*time.Hour).Ready()))
}

func TestLostFirewallIsAppliedAgain(t *testing.T) {
	w := start(t, cloudOnly)
	settled := w.Object("firewall-control-plane").Map("spec")
	if err := w.Hetzner.Delete(world.Unstructured(w.Object("firewall-control-plane")), nil); err != nil {
		t.Fatal(err)
	}
	providertest.Equal(t, "without it", w.Nodes("control-plane"), w.Hetzner.Unprotected())
	for range 3 {
		w.Poll()
		w.Settle()
	}
	providertest.Equal(t, "once it is back", nil, w.Hetzner.Unprotected())
	providertest.Equal(t, "and its spec is as it was", settled, w.Ready().Object("firewall-control-plane").Map("spec"))
}

// Upjet first calls a resource Ready with nothing else in its status. Terraform would take
// the firewall off any server that its list lacks.
func TestFirewallIsNeverTakenOff(t *testing.T) {
	for name, hide := range map[string][]string{"NoStatusYet": {"status", "atProvider"}, "NotReadyYet": {"status", "conditions"}} {
		t.Run(name, func(t *testing.T) {
			w := providers.New(t, cloudOnly).Up()
			w.Put(w.Object("server-general-1").With(nil, hide...))
			w.Put(w.Object("server-general-2").With(nil, "status", "atProvider", "firewallIds"))
			w.Reconcile()
			providertest.Equal(t, "the firewall lists its servers", false, w.Object("firewall-general").Get("spec", "forProvider", "applyTo").Exists())
		})
	}
	t.Run("SomeoneElses", func(t *testing.T) {
		w := providers.New(t, cloudOnly).Up()
		others := world.Parse(t, `applyTo: [{server: 42, labelSelector: ""}, {labelSelector: "a=${b}"}]`)[0].Struct().GetFields()["applyTo"]
		w.Put(w.Object("firewall-general").With(others, "status", "atProvider", "applyTo"))
		w.Put(w.Object("server-general-2").With(nil, "status", "atProvider", "firewallIds"))
		w.Reconcile()
		listed := w.Object("firewall-general").List("spec", "forProvider", "applyTo")
		providertest.Equal(t, "entries", 4, len(listed))
		providertest.Contains(t, "what it had", fmt.Sprint(w.Object("firewall-general").Map("spec")), "map[labelSelector:a=$${b}] map[server:42]")
	})
}

func TestFloatingIPGoesWithThePublicVIP(t *testing.T) {
	w := start(t, withVIP, change{Spec: `{api: {allowedCIDRs: [203.0.113.0/24, 0.0.0.0/0, "::/0"], loadBalancer: {enabled: true}}}`})
	if err := w.Hetzner.MoveVIP(observedAddress(w, "api-floating-ip", "ipAddress"), w.Nodes("control-plane")[0]); err != nil {
		t.Fatal(err)
	}
	w.Edit("api: {vip: {public: false}}").Ready()
	providertest.Equal(t, "a Floating IP is left", false, strings.Contains(strings.Join(w.Hetzner.Inventory(), "\n"), "FloatingIP"))
}

func TestBlockedDeletionIsReported(t *testing.T) {
	w := start(t, cloudOnly)
	group := w.Object("placement-arm-1")
	// Someone has put a server of their own in the pool's placement group.
	other := world.Unstructured(w.Object("server-arm-1").With(nil, "metadata", "annotations").
		With(structpb.NewStringValue("other"), "spec", "forProvider", "name").
		With(world.Parse(t, "network: [{networkId: "+w.Object("network-eu").Text("status", "atProvider", "id")+", ip: 10.0.0.99}]")[0].Struct().GetFields()["network"], "spec", "forProvider", "network"))
	if _, err := w.Hetzner.Apply(other, nil); err != nil {
		t.Fatal(err)
	}
	c := w.EditPool("arm", "count: 0").Settle().Settle().Condition("InfrastructureReady")
	providertest.Equal(t, "the reason", "DeletionBlocked", c.Reason)
	providertest.Contains(t, "the resource", c.Message, "Cannot delete PlacementGroup "+group.Name()+": ")
	providertest.Contains(t, "the cloud's error", c.Message, "resource_in_use")

	w.Destroy("other")
	providertest.Equal(t, "it is left", false, slices.ContainsFunc(w.Ready().Stored(), func(v object.Value) bool { return v.Name() == group.Name() }))
}
