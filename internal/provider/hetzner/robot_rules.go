package hetzner

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

const (
	maxRobotRules = 10

	// portsPerRule keeps lists short, because Robot documents no limit for them.
	portsPerRule = 3

	sshPort = 22

	// firstEphemeral starts the ports from which Linux opens connections.
	firstEphemeral = 32768

	ipv4, ipv6 = "ipv4", "ipv6"
	accept     = "accept"
)

// A robotRule matches by every field that is set.
type robotRule struct {
	IPVersion string `json:"ip_version,omitempty"`
	Protocol  string `json:"protocol,omitempty"`
	SrcIP     string `json:"src_ip,omitempty"`
	DstIP     string `json:"dst_ip,omitempty"`
	SrcPort   string `json:"src_port,omitempty"`
	DstPort   string `json:"dst_port,omitempty"`
	TCPFlags  string `json:"tcp_flags,omitempty"`
	Action    string `json:"action"`
}

// A ruleSet is a Robot firewall. It keeps no state, so replies need rules of their
// own, and it filters the vSwitch's traffic too.
type ruleSet struct {
	Input  []robotRule `json:"input"`
	Output []robotRule `json:"output"`
}

// An opening is the ports that one range may use.
type opening struct {
	egress   bool
	protocol string
	peer     netip.Prefix
	ports    []cluster.PortRange
}

// unfilterable reports whether a range can only be opened to all of IPv6, or not at all.
func unfilterable(p netip.Prefix) bool { return p.Addr().Is6() && p.Bits() > 0 }

// openings merges rules by range, because there is room for so few.
func openings(rules []cluster.Rule, withIPv6 bool) []opening {
	type key struct {
		egress   bool
		protocol string
		peer     netip.Prefix
	}
	var out []opening
	index := map[key]int{}
	for _, r := range rules {
		for _, peer := range r.CIDRs {
			if unfilterable(peer) || (peer.Addr().Is6() && !withIPv6) {
				continue
			}
			k := key{r.Egress, r.Protocol, peer}
			if _, ok := index[k]; !ok {
				index[k] = len(out)
				out = append(out, opening{egress: r.Egress, protocol: r.Protocol, peer: peer})
			}
			out[index[k]].ports = append(out[index[k]].ports, r.Ports...)
		}
	}
	return out
}

// portLists gives the ports of as many rules as they need: one without any for ICMP.
func (o opening) portLists() []string {
	if o.protocol == cluster.ICMP {
		return []string{""}
	}
	ports := slices.Clone(o.ports)
	slices.SortFunc(ports, func(a, b cluster.PortRange) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	var lists []string
	for chunk := range slices.Chunk(cluster.Strings(slices.Compact(ports)), portsPerRule) {
		lists = append(lists, strings.Join(chunk, ","))
	}
	return lists
}

// spell gives the peer as Robot takes it, with no address for anywhere.
func (o opening) spell() (version, peer string) {
	switch {
	case o.peer.Addr().Is6():
		return ipv6, ""
	case o.peer.Bits() == 0:
		return ipv4, ""
	}
	return ipv4, strings.TrimSuffix(o.peer.String(), "/32")
}

func robotRules(c *cluster.Cluster, s *cluster.Site, variant firewallVariant, rules []cluster.Rule) ruleSet {
	if variant.installs {
		rules = append(slices.Clip(rules), cluster.Rule{Protocol: cluster.TCP, Ports: []cluster.PortRange{{From: sshPort, To: sshPort}}, CIDRs: c.TalosSources})
	}
	private := networkRange(s.Parent).String()
	set := ruleSet{
		// ICMP carries the MTU of a path.
		Input:  []robotRule{{IPVersion: ipv4, SrcIP: private}, {IPVersion: ipv4, Protocol: cluster.ICMP}},
		Output: []robotRule{{IPVersion: ipv4, DstIP: private}},
	}
	versions := []string{ipv4}
	if variant.ipv6 {
		versions = append(versions, ipv6)
	}
	ephemeral := cluster.PortRange{From: firstEphemeral, To: 65535}
	for _, version := range versions {
		// No connection starts with an ACK. It may be for any port: masquerading picks among all.
		replies := robotRule{IPVersion: version, Protocol: cluster.TCP, TCPFlags: "ack"}
		set.Input = append(set.Input, replies, robotRule{IPVersion: version, Protocol: cluster.UDP, DstPort: ephemeral.String()})
		set.Output = append(set.Output, replies)
	}
	if variant.installs && !variant.ipv6 {
		// The rescue system has IPv6, and tries it first.
		set.Input = append(set.Input, robotRule{IPVersion: ipv6, Protocol: cluster.TCP, TCPFlags: "ack"})
	}
	for _, o := range openings(rules, variant.ipv6) {
		set.open(o)
	}
	if !slices.ContainsFunc(rules, func(r cluster.Rule) bool { return r.Egress }) {
		set.Output = []robotRule{{}}
	}
	for _, list := range [][]robotRule{set.Input, set.Output} {
		for i := range list {
			list[i].Action = accept
		}
	}
	return set
}

func (set *ruleSet) open(o opening) {
	version, peer := o.spell()
	for _, ports := range o.portLists() {
		out := robotRule{IPVersion: version, Protocol: o.protocol, DstIP: peer}
		if o.egress {
			out.DstPort = ports
			set.Output = append(set.Output, out)
			continue
		}
		if !o.openAlready() {
			set.Input = append(set.Input, robotRule{IPVersion: version, Protocol: o.protocol, SrcIP: peer, DstPort: ports})
		}
		if o.protocol != cluster.TCP {
			out.SrcPort = ports
			set.Output = append(set.Output, out)
		}
	}
}

// openAlready reports whether the rules for ICMP and for UDP replies cover it, as they do KubeSpan.
func (o opening) openAlready() bool {
	if o.protocol == cluster.ICMP {
		return o.peer.Addr().Is4()
	}
	return o.protocol == cluster.UDP && !slices.ContainsFunc(o.ports, func(r cluster.PortRange) bool { return r.From < firstEphemeral })
}
