package hetzner

import (
	"fmt"
	"net/netip"

	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// needUnpaused is a need that nothing meets. It is left out once the rollout goes on.
const needUnpaused = "spec.rollout.paused to be cleared"

// holds lists what keeps every change and every step away from a server that is no node yet.
func (s robotSite) holds(n *membership.Node) []string {
	if s.Cluster.Spec.Rollout.Paused && !n.HasConfig() {
		return []string{needUnpaused}
	}
	return nil
}

// consents reports whether the spec says outright that the server may be taken over.
func consents(n *membership.Node) bool {
	return n.InstallDisk() != "" || ptr.Deref(robotPoolOptions(n.Pool).Firewall, false)
}

// confirmed reports whether a server may be renamed, put on the vSwitch and given a
// firewall. A number alone may be a typo for another of the account's servers. ipv6 is
// the server's real range; the caller has compared its IPv4 address.
func (s robotSite) confirmed(n *membership.Node, ipv6 netip.Prefix) bool {
	given := givenAddresses(n.Server)
	addressMatches := given.ipv4.IsValid() || (given.ipv6.IsValid() && given.ipv6 == ipv6)
	if consents(n) || addressMatches {
		return true
	}
	// A server that has been taken over stays so, whatever the spec says since.
	if managesFirewall(n.Pool) {
		return n.HasConfig() || s.Observed[robotFirewallResource(n)].Exists()
	}
	return n.HasConfig() || s.Observed[memberResource(n)].Exists()
}

func waysToConfirm(p *cluster.Pool) string {
	if managesFirewall(p) {
		return "give its addresses, or set its install.wipe or the pool's robot.firewall to true"
	}
	return "give its addresses, or set its install.wipe to true"
}

// unconfirmed shows what Robot knows of a server, so that its owner can tell a typo.
func unconfirmed(n *membership.Node, name string, address netip.Addr) string {
	known := fmt.Sprintf("%.40q", name)
	if address.IsValid() {
		known += ", " + address.String()
	}
	return fmt.Sprintf("server %d (%s) is left alone until it is confirmed; if it is the right one, %s", n.Number, known, waysToConfirm(n.Pool))
}

// warnOfBareNumbers tells a preview, which has no lookups, which servers would wait.
func warnOfBareNumbers(plan membership.Plan, p *cluster.Pool) (found cluster.Findings) {
	for _, n := range plan.InPool(p) {
		if n.MayHaveConfig() || consents(n) {
			continue
		}
		if given := givenAddresses(n.Server); !given.ipv4.IsValid() && !given.ipv6.IsValid() {
			found.Warn("pool %s lists servers by their number alone, which could be a typo, so they are left alone; for each, %s", p.Name, waysToConfirm(p))
			break
		}
	}
	return found
}
