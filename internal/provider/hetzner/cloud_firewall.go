package hetzner

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Limits of one Hetzner Cloud firewall. Each range of each rule is an effective rule.
const (
	maxRules          = 50
	maxRuleRanges     = 100
	maxEffectiveRules = 500
)

func firewallResource(p *cluster.Pool) string { return "firewall-" + p.Name }

// isPublic reports whether a server has the only interface that a firewall filters.
func isPublic(shape record.Shape) bool { return shape.IPv4 || shape.IPv6 }

func hasFirewall(plan membership.Plan, p *cluster.Pool) bool {
	return isPublic(p.Shape) || plan.InPool(p).Any(func(n *membership.Node) bool { return isPublic(n.Shape) })
}

func (s cloudSite) firewall(p *cluster.Pool) provider.Resource {
	var rules []fields
	for _, r := range s.Plan.FirewallRules(p) {
		direction, peers := "in", "sourceIps"
		if r.Egress {
			direction, peers = "out", "destinationIps"
		}
		for ranges := range slices.Chunk(cluster.Strings(r.CIDRs), maxRuleRanges) {
			for i := range max(len(r.Ports), 1) {
				rule := fields{"description": r.Name, "direction": direction, "protocol": r.Protocol, peers: ranges}
				if r.Protocol != cluster.ICMP {
					rule["port"] = r.Ports[i]
				}
				rules = append(rules, rule)
			}
		}
	}
	forProvider := fields{"name": s.name(p.Name), "labels": s.poolLabels(p), "rule": rules}
	if servers := s.serversToProtect(p); len(servers) > 0 {
		forProvider["applyTo"] = servers
	}
	firewall := s.resource(firewallResource(p), v1alpha1.ComponentFirewall, managed(s.Site, networkAPI, "Firewall", forProvider))
	firewall.Pool = p
	return firewall
}

// serversToProtect is empty unless a server has lost the pool's firewall, which its own
// resource cannot put back. Terraform takes the firewall off whatever the list lacks. So
// it has all that the firewall is applied to, and is empty until each server's id is known.
func (s cloudSite) serversToProtect(p *cluster.Pool) []fields {
	firewall := s.Observed[firewallResource(p)]
	var ids []int64
	unprotected := false
	for _, n := range s.Plan.InPool(p) {
		server := s.Observed[n.ServerResource()]
		id, known := parseID(provider.AtProvider(server).Text("id"))
		switch {
		case !isPublic(n.Shape):
		case !known || !server.Is(provider.ConditionReady):
			return nil
		default:
			ids, unprotected = append(ids, id), unprotected || !hasFirewallID(server, observedID(firewall))
		}
	}
	if !unprotected || provider.AtProvider(firewall).Text("id") == "" {
		return nil
	}
	var out []fields
	for _, has := range provider.AtProvider(firewall).List("applyTo") {
		if selector := has.Text("labelSelector"); selector != "" {
			out = append(out, fields{"labelSelector": provider.EscapeTerraform(selector)})
		} else {
			ids = append(ids, has.Int("server"))
		}
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		out = append(out, fields{"server": id})
	}
	return out
}

func checkFirewall(plan membership.Plan, p *cluster.Pool) (found cluster.Findings) {
	rules, effective, own := 0, 0, false
	for _, r := range plan.FirewallRules(p) {
		ports := max(len(r.Ports), 1)
		rules += ports * ((len(r.CIDRs) + maxRuleRanges - 1) / maxRuleRanges)
		effective += ports * len(r.CIDRs)
		own = own || r.Path != nil
		if r.Egress && r.Path != nil && !p.Shape.IPv4 {
			found.Warn("%s does not limit what pool %s sends through its gateway: a Hetzner firewall filters only public interfaces", r.Path, p.Name)
		}
	}
	switch {
	case !hasFirewall(plan, p) && len(p.Spec.FirewallRules) > 0:
		found.Refuse(field.Forbidden(p.Path.Child("firewallRules"), "a Hetzner firewall filters only public interfaces, and these nodes have none; remove the rules"))
	case hasFirewall(plan, p) && (rules > maxRules || effective > maxEffectiveRules):
		path := cluster.SpecPath("api", "allowedCIDRs")
		if own {
			path = p.Path.Child("firewallRules")
		}
		found.Refuse(field.Forbidden(path, fmt.Sprintf(
			"the firewall of pool %s would have %d rules over %d ranges, and Hetzner allows %d over %d; each port or port range is a rule, so merge ports or ranges",
			p.Name, rules, effective, maxRules, maxEffectiveRules)))
	}
	return found
}
