package machineconfig

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// flannelFlags choose each node's address. Flannel tries its patterns in order, so an old node
// finds its own address before a VIP of the old cluster that lies in a site's range.
func flannelFlags(c *clusterInputs) []string {
	const flag = "--iface-regex="
	flags := []string{flag + nodeAddressPattern(c.Sites)}
	if len(c.OldNodes.All) > 0 {
		flags = slices.Insert(flags, 0, flag+exactPattern(c.OldNodes.All))
	}
	return flags
}

// exactPattern matches just these IPv4 addresses, which are sorted and distinct.
func exactPattern(addrs []netip.Addr) string {
	var patterns []string
	for len(addrs) > 0 {
		block := netip.PrefixFrom(addrs[0], 24)
		var hosts []int
		for ; len(addrs) > 0 && block.Contains(addrs[0]); addrs = addrs[1:] {
			hosts = append(hosts, int(addrs[0].As4()[3]))
		}
		first := block.Addr().As4()
		patterns = append(patterns, fmt.Sprintf(`%d\.%d\.%d\.%s`, first[0], first[1], first[2], numbers(hosts)))
	}
	return "^" + alternatives(patterns) + "$"
}

// nodeAddressPattern matches the private addresses of nodes. Flannel would take the
// link of the default route, which is public; the private link's name differs from
// node to node; and a VIP or a load balancer's address must not be taken for the node's.
func nodeAddressPattern(sites []siteInputs) string {
	var patterns []string
	for _, s := range sites {
		if !s.JoinsParent && s.CIDR.IsValid() {
			patterns = append(patterns, octets(s.CIDR, 0, s.Reserved))
		}
	}
	return "^" + alternatives(patterns) + "$"
}

// octets matches the addresses of a range but for some, from one octet on.
func octets(p netip.Prefix, at int, skip []netip.Addr) string {
	first, last := p.Addr().As4(), cluster.Host(p, -1).As4()
	var whole []int
	var patterns []string
	for value := int(first[at]); value <= int(last[at]); value++ {
		start := first
		start[at] = byte(value)
		part := netip.PrefixFrom(netip.AddrFrom4(start), max(p.Bits(), 8*(at+1)))
		switch {
		case part.Bits() == 8*(at+1) && !slices.ContainsFunc(skip, part.Contains):
			whole = append(whole, value)
		case at < 3:
			patterns = append(patterns, strconv.Itoa(value)+`\.`+octets(part, at+1, skip))
		}
	}
	if len(whole) > 0 {
		patterns = append(patterns, numbers(whole)+strings.Repeat(`\.\d+`, 3-at))
	}
	return alternatives(patterns)
}

// numbers matches the rising values, ten to an alternative.
func numbers(values []int) string {
	if len(values) == 256 {
		return `\d+`
	}
	var patterns []string
	for len(values) > 0 {
		tens, digits := values[0]/10, ""
		for ; len(values) > 0 && values[0]/10 == tens; values = values[1:] {
			digits += strconv.Itoa(values[0] % 10)
		}
		if len(digits) == 10 {
			digits = `\d`
		} else if len(digits) > 1 {
			digits = "[" + digits + "]"
		}
		patterns = append(patterns, strings.TrimPrefix(strconv.Itoa(tens), "0")+digits)
	}
	return alternatives(patterns)
}

func alternatives(patterns []string) string {
	if len(patterns) == 1 {
		return patterns[0]
	}
	return "(" + strings.Join(patterns, "|") + ")"
}
