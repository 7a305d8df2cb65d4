package scaleway_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// allowing admits the example's range, and n more that cannot be merged.
func allowing(n int) change {
	ranges := []string{"203.0.113.0/24"}
	for i := range n {
		ranges = append(ranges, fmt.Sprintf("192.0.2.%d/32", 2*i))
	}
	return change{Spec: "{api: {allowedCIDRs: [" + strings.Join(ranges, ", ") + "]}, talos: {allowedCIDRs: [203.0.113.0/24]}}"}
}

// admits reports whether a client gets through the load balancer to a control plane.
func admits(w *world.World, client string) bool {
	for _, lb := range w.Scaleway.Balancers() {
		for _, addr := range lb.Addresses {
			if addr.Is4() && !addr.IsPrivate() && len(w.Scaleway.Deliver("", standin.Packet{From: netip.MustParseAddr(client), To: addr, Protocol: "tcp", Port: 6443})) > 0 {
				return true
			}
		}
	}
	return false
}

const stranger = "198.51.100.9"

func checkAdmitted(t *testing.T, w *world.World, n int) {
	t.Helper()
	for i := range 256 {
		client := fmt.Sprint("192.0.2.", i)
		if got, want := admits(w, client), i%2 == 0 && i < 2*n; got != want {
			t.Fatalf("with %d ranges, %s is admitted: %v", n, client, got)
		}
	}
}

func TestManyAllowedRanges(t *testing.T) {
	checkAdmitted(t, newWorld(t, allowing(125)).Ready(), 125)
}

func TestTheAPIStaysClosedWhileItsRulesChange(t *testing.T) {
	w := newWorld(t).Ready()
	for _, n := range []int{125, 70, 0} {
		w.Scaleway.AfterRule = func() {
			if admits(w, stranger) {
				t.Fatalf("on the way to %d ranges, a stranger is admitted", n)
			}
		}
		checkAdmitted(t, edit(t, w, allowing(n)).Ready(), n)
	}
}

func TestAFrontendWithoutItsDenyRuleServesNobody(t *testing.T) {
	w := newWorld(t, change{Spec: `api: {loadBalancer: {enabled: false}}`}).Ready()
	w.Scaleway.FailNextCreation("lb/Frontend")
	w.Edit(`api: {loadBalancer: {enabled: true}}`).Until(func() bool {
		if admits(w, stranger) {
			t.Fatal("a stranger is admitted")
		}
		return false
	})
	if !admits(recovered(w), "203.0.113.9") || admits(w, stranger) {
		t.Error("the frontend is not replaced by one with its rules")
	}
}
