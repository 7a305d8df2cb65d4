package scaleway

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// maxGroupRules is our own bound on a group, whose rules are the product of ports
// and ranges, and are repeated for each zone.
const maxGroupRules = 200

// platformRules keep a server with Egress rules able to boot.
var platformRules = []cluster.Rule{
	{Egress: true, Protocol: cluster.TCP, Ports: []cluster.PortRange{{From: 80, To: 80}}, CIDRs: []netip.Prefix{netip.MustParsePrefix("169.254.42.42/32")}},
	{Egress: true, Protocol: cluster.UDP, Ports: []cluster.PortRange{{From: 67, To: 67}}, CIDRs: []netip.Prefix{netip.MustParsePrefix("0.0.0.0/0")}},
}

func isEgress(r cluster.Rule) bool { return r.Egress }

func countRules(rules []cluster.Rule) int {
	n := 0
	for _, r := range rules {
		n += max(len(r.Ports), 1) * len(r.CIDRs)
	}
	return n
}

func securityGroupName(p *cluster.Pool, zone string) string {
	return "securitygroup-" + p.Name + "-" + zone
}

// securityGroups filter only the public link, so the cluster's own traffic needs no rule.
func (s *site) securityGroups(p *cluster.Pool) []provider.Resource {
	rules, outboundPolicy := s.Plan.FirewallRules(p), "accept"
	if slices.ContainsFunc(rules, isEgress) {
		rules, outboundPolicy = slices.Concat(platformRules, rules), "drop"
	}
	var inbound, outbound []map[string]any
	for _, r := range rules {
		if r.Egress {
			outbound = appendRule(outbound, r)
		} else {
			inbound = appendRule(inbound, r)
		}
	}

	zones := s.Plan.ZonesInUse(p)
	out := make([]provider.Resource, len(zones))
	for i, zone := range zones {
		group := map[string]any{
			"name":                  s.cloudName(p.Name),
			"zone":                  zone,
			"tags":                  s.tags,
			"stateful":              true,
			"inboundDefaultPolicy":  "drop",
			"outboundDefaultPolicy": outboundPolicy,
		}
		if len(inbound) > 0 {
			group["inboundRule"] = inbound
		}
		if len(outbound) > 0 {
			group["outboundRule"] = outbound
		}
		out[i] = s.managed(securityGroupName(p, zone), v1alpha1.ComponentFirewall, kind("instance", "SecurityGroup"), group)
		out[i].Pool = p
	}
	return out
}

func appendRule(out []map[string]any, r cluster.Rule) []map[string]any {
	ports := r.Ports
	if len(ports) == 0 {
		ports = []cluster.PortRange{{}}
	}
	for _, port := range ports {
		for _, cidr := range r.CIDRs {
			rule := map[string]any{"action": "accept", "protocol": strings.ToUpper(r.Protocol), "ipRange": cidr.String()}
			switch {
			case port.From != port.To:
				rule["portRange"] = port.String()
			case port.From != 0:
				rule["port"] = port.From
			}
			out = append(out, rule)
		}
	}
	return out
}
