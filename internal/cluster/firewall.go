package cluster

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// Ports that Talos and Kubernetes listen on.
const (
	KubernetesPort = 6443
	TalosPort      = 50000
	KubeSpanPort   = 51820
)

// Protocols of a Rule.
const (
	TCP  = "tcp"
	UDP  = "udp"
	ICMP = "icmp"
)

// A Rule allows traffic between a node and the world outside its private network.
type Rule struct {
	// Name is a DNS label, and unique among a pool's rules.
	Name string

	// Path is nil for a built-in rule.
	Path *field.Path

	Egress   bool
	Protocol string

	// Ports is empty for ICMP.
	Ports []PortRange

	// CIDRs is sorted and never empty. It may mix the families.
	CIDRs []netip.Prefix
}

// A PortRange includes both ends.
type PortRange struct{ From, To int }

// String is a number, or two with a dash.
func (r PortRange) String() string {
	if r.From == r.To {
		return strconv.Itoa(r.From)
	}
	return fmt.Sprintf("%d-%d", r.From, r.To)
}

// Anywhere is the whole internet.
func Anywhere() []netip.Prefix {
	return []netip.Prefix{netip.PrefixFrom(netip.IPv4Unspecified(), 0), netip.PrefixFrom(netip.IPv6Unspecified(), 0)}
}

// PortsInUse says which built-in rules a pool's nodes still need, though the spec may not.
type PortsInUse struct{ TalosAPI, KubeSpan, NTS bool }

// FirewallRules lists the built-in rules of a pool, then the cluster's, the site's and its
// own. Outbound traffic is open unless one of them is an Egress rule. Traffic
// within the private network, and a cloud's health checks, are the provider's to allow.
func (c *Cluster) FirewallRules(p *Pool, inUse PortsInUse) []Rule {
	var rules []Rule
	allow := func(name string, egress bool, protocol string, port int, cidrs []netip.Prefix) {
		if len(cidrs) > 0 {
			rules = append(rules, Rule{Name: name, Egress: egress, Protocol: protocol, Ports: []PortRange{{port, port}}, CIDRs: cidrs})
		}
	}
	if p.ControlPlane {
		allow("kubernetes-api", false, TCP, KubernetesPort, c.API.Sources)
	}
	// Steps reach a worker through a control plane, once it has a config.
	if p.Shape.Delivery == v1alpha1.Push || inUse.TalosAPI {
		allow("talos-api", false, TCP, TalosPort, c.TalosSources)
	}
	// WireGuard ignores whoever lacks the key, and the peers' addresses change.
	kubeSpan := c.UsesKubeSpan() || inUse.KubeSpan
	if kubeSpan {
		allow("kubespan", false, UDP, KubeSpanPort, Anywhere())
	}
	own := slices.Concat(p.Site.rules, p.rules)
	if slices.ContainsFunc(own, func(r Rule) bool { return r.Egress }) {
		allow("out-dns-tcp", true, TCP, 53, Anywhere())
		allow("out-dns-udp", true, UDP, 53, Anywhere())
		allow("out-ntp", true, UDP, 123, Anywhere())
		// A cloud pool's image may be newer than talos.version. A dedicated server's firewall
		// has so few rules that it gets this one only when needed.
		if !p.Site.Dedicated || UsesNTS(c.Talos) || inUse.NTS {
			allow("out-nts", true, TCP, ntsPort, Anywhere())
		}
		allow("out-https", true, TCP, 443, Anywhere())
		if kubeSpan {
			// A peer behind NAT has any port.
			rules = append(rules, Rule{Name: "out-kubespan", Egress: true, Protocol: UDP, Ports: []PortRange{{1024, 65535}}, CIDRs: Anywhere()})
		}
	}
	return append(rules, own...)
}

// ntsPort is for the key exchange of Network Time Security, which Talos uses from 1.14 on.
const ntsPort = 4460

// UsesNTS reports whether a version of Talos needs that port.
func UsesNTS(talos Version) bool { return talos.Minor >= talos114 }

// rules reads a list of rules. The scope keeps their names apart from other lists'.
func (v *validator) rules(path *field.Path, scope string, specs []v1alpha1.FirewallRule) []Rule {
	if !v.atMost(path, len(specs), maxListed, "rules") {
		return nil
	}
	rules := make([]Rule, 0, len(specs))
	names := map[string]bool{}
	for i, spec := range specs {
		at := path.Index(i)
		v.name(at.Child("name"), spec.Name, 40, names)
		r := Rule{Name: scope + "-" + spec.Name, Path: at}
		r.Egress = v.oneOf(at.Child("direction"), spec.Direction, "Ingress", "Egress") == "Egress"
		r.Protocol = strings.ToLower(v.oneOf(at.Child("protocol"), spec.Protocol, "TCP", "UDP", "ICMP"))
		if r.CIDRs = v.sources(at.Child("cidrs"), spec.CIDRs); len(spec.CIDRs) == 0 {
			v.Refuse(field.Required(at.Child("cidrs"), "list the ranges to allow; 0.0.0.0/0 and ::/0 are the whole internet"))
		}
		switch {
		case r.Protocol == ICMP && len(spec.Ports) > 0:
			v.Refuse(field.Forbidden(at.Child("ports"), "ICMP has no ports; remove them"))
		case r.Protocol != ICMP && len(spec.Ports) == 0:
			v.Refuse(field.Required(at.Child("ports"), "list the ports to allow; 1-65535 is all of them"))
		}
		if !v.atMost(at.Child("ports"), len(spec.Ports), maxListed, "ports") {
			continue
		}
		for j, port := range spec.Ports {
			r.Ports = append(r.Ports, v.ports(at.Child("ports").Index(j), port))
		}
		if len(r.CIDRs) > 0 {
			rules = append(rules, r)
		}
	}
	slices.SortFunc(rules, func(a, b Rule) int { return strings.Compare(a.Name, b.Name) })
	return rules
}

// maxFirewallEntries is about what fits in a response.
const maxFirewallEntries = 100000

// firewallSize bounds the product of pools, ports and ranges before a provider spells it out.
func (b *builder) firewallSize() {
	entries := 0
	for _, p := range b.cluster.Pools {
		for _, r := range b.cluster.FirewallRules(p, PortsInUse{}) {
			entries += max(len(r.Ports), 1) * len(r.CIDRs)
		}
	}
	if entries > maxFirewallEntries {
		b.Refuse(field.Forbidden(SpecPath("firewallRules"), fmt.Sprintf("with the allowedCIDRs and the rules of sites and pools, the firewalls have %d entries, one for each pool, port and range; merge ranges or ports to have at most %d", entries, maxFirewallEntries)))
	}
}

func (v *validator) ports(path *field.Path, port v1alpha1.Port) PortRange {
	from, to := port.Range()
	if from < 1 || to < from || to > 65535 {
		v.Refuse(field.Invalid(path, string(port), "use a port from 1 to 65535, or a rising range such as 30000-32767"))
	}
	return PortRange{from, to}
}
