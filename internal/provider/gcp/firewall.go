package gcp

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// denyPriority yields to every rule of the default priority, and beats the
// permissive rules of a project's default network.
const denyPriority = 65000

// Names of the rules that the model does not list.
const (
	ruleInternal    = "internal"
	ruleDeny        = "deny"
	ruleHealthCheck = "health-check"
	ruleOutInternal = "out-internal"
	ruleOutDeny     = "out-deny"

	suffixIPv6 = ".ipv6"
)

// A scope is the nodes that a rule is for: a pool's, or with no pool the site's.
type scope struct {
	*site
	pool *cluster.Pool
}

// A firewall is a rule, of any address families.
type firewall struct {
	name         string
	egress, deny bool
	traffic      []map[string]any

	// The peers are ranges, or the nodes with a tag.
	ranges []netip.Prefix
	tag    string

	needs []string
}

func everything() []map[string]any { return []map[string]any{{"protocol": "all"}} }

// firewalls gives a rule that holds for the whole site one resource, and not one
// for each pool: a project's quota of rules is small.
func (s *site) firewalls() []provider.Resource {
	all := scope{site: s}
	common := s.plan.FirewallRules(&cluster.Pool{Site: s.Site})
	out := slices.Concat(all.internal(), all.rules(common))
	for _, p := range s.Pools {
		own := slices.DeleteFunc(s.plan.FirewallRules(p), func(r cluster.Rule) bool {
			return slices.ContainsFunc(common, func(c cluster.Rule) bool { return c.Name == r.Name })
		})
		out = append(out, scope{s, p}.rules(own)...)
	}
	return out
}

// internal admits the cluster's own nodes, and on an existing network nobody else.
func (s scope) internal() []provider.Resource {
	f := firewall{name: ruleInternal, traffic: everything(), tag: s.tag()}
	if s.dualStack() {
		// A tag does not stand for a node's external IPv6 address.
		prefix, _ := s.rangeIPv6()
		f.ranges = []netip.Prefix{prefix}
	}
	out := slices.Concat(s.families(f), s.families(firewall{name: ruleAdopted, traffic: everything(), ranges: s.adoptedRanges()}))
	if s.existing() {
		out = append(out, s.families(firewall{name: ruleDeny, deny: true, traffic: everything(), ranges: cluster.Anywhere(), needs: []string{s.name(ruleInternal)}})...)
	}
	return out
}

func (s scope) rules(rules []cluster.Rule) []provider.Resource {
	var out []provider.Resource
	var exits []string
	add := func(f firewall) {
		for _, r := range s.families(f) {
			out = append(out, r)
			if f.egress {
				exits = append(exits, r.Name)
			}
		}
	}
	for _, r := range rules {
		traffic := map[string]any{"protocol": r.Protocol}
		if len(r.Ports) > 0 {
			traffic["ports"] = cluster.Strings(r.Ports)
		}
		add(firewall{name: r.Name, egress: r.Egress, traffic: []map[string]any{traffic}, ranges: r.CIDRs})
	}
	if len(exits) == 0 {
		return out
	}
	inside := append(s.adoptedRanges(), s.CIDR)
	for _, r := range s.Routes {
		inside = append(inside, r.Destination)
	}
	prefix, _ := s.rangeIPv6()
	add(firewall{name: ruleOutInternal, egress: true, traffic: everything(), ranges: append(inside, prefix)})
	// The way out closes only once its exceptions stand.
	add(firewall{name: ruleOutDeny, egress: true, deny: true, traffic: everything(), ranges: cluster.Anywhere(), needs: slices.Clone(exits)})
	return out
}

// name joins with a dot, which the names of sites, pools and rules cannot hold.
func (s scope) name(rule string) string {
	if s.pool != nil {
		return "firewall-pool." + s.pool.Name + "." + rule
	}
	return "firewall-site." + s.Name + "." + rule
}

// families composes a rule once for each address family, which Google does not mix.
func (s scope) families(f firewall) []provider.Resource {
	var out []provider.Resource
	v4, v6 := f, f
	v4.ranges = slices.DeleteFunc(slices.Clone(f.ranges), func(p netip.Prefix) bool { return !p.Addr().Is4() })
	v6.ranges = slices.DeleteFunc(slices.Clone(f.ranges), func(p netip.Prefix) bool { return !p.Addr().Is6() })
	// An ingress rule without a source would admit everyone.
	if len(v4.ranges) > 0 || f.tag != "" {
		out = append(out, s.firewall(v4))
	}
	if len(v6.ranges) == 0 || !s.dualStack() {
		return out
	}
	v6.name, v6.tag, v6.needs = f.name+suffixIPv6, "", append(slices.Clone(f.needs), s.resource("subnetwork"))
	switch {
	case f.traffic[0]["protocol"] == cluster.ICMP:
		v6.traffic = []map[string]any{{"protocol": icmpv6}}
	case f.name == ruleInternal && s.options.Subnetwork != "":
		// Strangers share the range, so it gets no more than the pod network's tunnels.
		v6.traffic = []map[string]any{{"protocol": cluster.UDP, "ports": []string{"4789", "8472", "51871"}}, {"protocol": icmpv6}}
	}
	return append(out, s.firewall(v6))
}

// icmpv6 has no name at Google.
const icmpv6 = "58"

func (s scope) firewall(f firewall) provider.Resource {
	owner, target := s.Name, s.tag()
	if s.pool != nil {
		owner, target = s.pool.Name, s.poolTag(s.pool)
	}
	direction, peers := "INGRESS", "sourceRanges"
	if f.egress {
		direction, peers = "EGRESS", "destinationRanges"
	}
	fields := map[string]any{"network": s.vpc, "direction": direction, "targetTags": []string{target}}
	if f.deny {
		fields["deny"], fields["priority"] = f.traffic, denyPriority
	} else {
		fields["allow"] = f.traffic
	}
	if f.tag != "" {
		fields["sourceTags"] = []string{f.tag}
	} else {
		// The schema makes this a set.
		fields[peers] = slices.Compact(slices.Sorted(slices.Values(cluster.Strings(f.ranges))))
	}
	// The direction is fixed at creation, so a user's rule that turns round gets a new name.
	name := s.name(f.name)
	if f.egress && !strings.HasPrefix(f.name, "out-") {
		name += ".out"
	}
	r := s.compose(managed{
		kind: "Firewall", name: name, component: v1alpha1.ComponentFirewall, project: s.host,
		cloudName:   s.cloudName(owner + "-" + strings.ReplaceAll(f.name, ".", "-") + "-" + digest.Hash(4, name)),
		forProvider: fields, needs: append([]string{s.resource("network")}, f.needs...),
	})
	r.Pool = s.pool
	return r
}
