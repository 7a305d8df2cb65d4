package machineconfig

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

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
