package cases

import (
	"fmt"
	"net/netip"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestLimitsCountTheReplacement(t *testing.T) {
	cases := map[string]struct {
		edit string
		room int
		path string
	}{
		"HetznerNetwork": {"pools: []", 100, "spec.sites[0]: "},
		"PodRange":       {"kubernetes: {podCIDRs: [10.244.0.0/21]}", 8, "spec.kubernetes.podCIDRs: "},
		"NodeAddresses":  {"sites: [{name: eu, provider: hcloud, images: [{id: 312345678}], network: {cidr: 10.0.0.0/24}}]", 59, "spec.sites[0].network.cidr: "},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			with := func(nodes int) *world.World {
				return world.Example(t, "hcloud").Edit(tc.edit).Edit(fmt.Sprintf("pools: [{name: general, count: %d, machineType: cx33, zones: [fsn1]}]", nodes-3))
			}
			refused(t, with(tc.room+1), tc.path, fmt.Sprintf("has room for %d nodes, not %d", tc.room, tc.room+1))
			refused(t, with(tc.room), tc.path, "one must stay free")
			w := with(tc.room - 1)
			w.Reconcile()
			same(t, "the refusal with room for one more", "", w.Refusal())
		})
	}
}

func TestReplacementsStayWithinTheLimit(t *testing.T) {
	w := world.Running(t, "hcloud", "kubernetes: {podCIDRs: [10.244.0.0/21]}")
	was, most := w.Nodes(""), 0
	w.EditPool("general", "{machineType: cx43, rollout: {replacePolicy: Auto, maxUnavailable: 2}}").EditPool("arm", "{machineType: cax31, rollout: {replacePolicy: Auto}}")
	w.Until(func() bool {
		most = max(most, len(w.Objects("server")))
		return false
	}).Ready()
	same(t, "the most servers at once", 8, most)
	same(t, "the nodes that were kept", w.Nodes("control-plane"), slices.DeleteFunc(was, func(name string) bool { return !slices.Contains(w.Nodes(""), name) }))
}

// Format 1 accepted a cluster without room for a replacement.
func TestFullClusterStaysInService(t *testing.T) {
	w := world.Example(t, "hcloud").Edit("kubernetes: {podCIDRs: [10.244.0.0/20]}").EditPool("general", "count: 3").Ready()
	editRecord(t, w, func(r *record.Cluster) { r.Immutables["kubernetes.podCIDRs"] = "10.244.0.0/21" })
	w.Edit("kubernetes: {podCIDRs: [10.244.0.0/21]}").Ready()
	contains(t, "the warnings", strings.Join(w.Status().Warnings, "\n"), "room for no more than its 8 nodes")

	dead := w.Nodes("general")[0]
	w.Destroy(dead)
	w.Poll()
	same(t, "whether the dead node is left", false, slices.Contains(w.Ready().Nodes(""), dead))
	same(t, "nodes", 8, len(w.Nodes("")))
}

func editRecord(t *testing.T, w *world.World, edit func(*record.Cluster)) {
	t.Helper()
	stored, err := record.DecodeCluster(w.Object("pki").Annotation(v1alpha1.AnnotationClusterRecord))
	if err != nil {
		t.Fatal(err)
	}
	edit(&stored)
	w.Put(w.Object("pki").With(text(record.Encode(stored)), "metadata", "annotations", v1alpha1.AnnotationClusterRecord))
}

// Large patches bring a few servers to the limit that some two hundred would reach without.
func TestLargestClusterComesUp(t *testing.T) {
	const count = 16
	padded := func(size int) *world.World {
		w := world.Example(t, "hcloud-robot")
		servers := make([]string, count)
		for i := range servers {
			w.Hetzner.AddServer(fakerobot.Server{
				Number: int64(2000000 + i), IPv4: netip.MustParsePrefix(fmt.Sprintf("198.19.%d.110/24", 100+i)),
				Gateway: netip.MustParseAddr(fmt.Sprintf("198.19.%d.101", 100+i)), IPv6Net: netip.MustParsePrefix(fmt.Sprintf("2001:db8:1111:%x::/64", 0x1000+i)),
			})
			servers[i] = fmt.Sprintf("{number: %d}", 2000000+i)
		}
		return w.EditPool("storage", fmt.Sprintf("{robot: {firewall: true}, servers: [%s], patches: [{inline: {machine: {env: {PAD: %s}}}}]}", strings.Join(servers, ", "), strings.Repeat("x", size)))
	}
	const least, step = 100 << 10, 16
	tooMuch := least + step*sort.Search(4096, func(i int) bool {
		w := padded(least + step*i)
		w.Reconcile()
		return w.Refusal() != ""
	})
	// The size differs by a few bytes from call to call, so the search can be one step off.
	refused(t, padded(tooMuch+step), "over 4 MiB")
	padded(tooMuch - 2*step).Ready()
}

// A Hetzner server keeps its user data, so a larger config grows the response with each replacement.
func TestUserDataOfFutureServersCounts(t *testing.T) {
	w := world.Example(t, "hcloud").Edit(`{
		sites: [{name: eu, provider: hcloud, images: [{id: 312345678}]}, {name: b, provider: hcloud, images: [{id: 312345678}]}], controlPlane: {site: eu},
		pools: [{name: a, site: eu, count: 55, machineType: cx33, zones: [fsn1], configDelivery: UserData},
			{name: b, site: b, count: 55, machineType: cx33, zones: [fsn1], configDelivery: UserData}]}`)
	w.Until(func() bool { return len(w.Objects("server")) == 113 }).Turn()
	// The accepted spec stays in force, so it must have nothing left to write.
	for writes := -1; writes != w.Writes; w.Reconcile() {
		writes = w.Writes
	}
	refused(t, w.Edit("patches: [{inline: {machine: {env: {PAD: "+strings.Repeat("x", 27<<10)+"}}}}]"), "over 4 MiB")
}
