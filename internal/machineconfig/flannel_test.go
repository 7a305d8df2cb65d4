package machineconfig

import (
	"net/netip"
	"regexp"
	"slices"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

func TestExactPattern(t *testing.T) {
	var listed []netip.Addr
	for _, text := range []string{"10.0.1.1", "10.0.1.10", "10.0.1.11", "10.0.1.101", "10.0.11.0", "10.0.11.255"} {
		listed = append(listed, netip.MustParseAddr(text))
	}
	pattern, around := regexp.MustCompile(exactPattern(listed)), netip.MustParsePrefix("10.0.0.0/17")
	for addr := around.Addr(); around.Contains(addr); addr = addr.Next() {
		if want := slices.Contains(listed, addr); pattern.MatchString(addr.String()) != want {
			t.Fatalf("want a match of %s to be %t: %s", addr, want, pattern)
		}
	}
}

func TestNodeAddressPattern(t *testing.T) {
	for _, text := range []string{"10.0.0.0/16", "10.1.100.0/22", "172.16.9.128/25", "192.168.0.8/29"} {
		cidr := netip.MustParsePrefix(text)
		site := siteInputs{CIDR: cidr, Reserved: []netip.Addr{cluster.Host(cidr, 5), cluster.Host(cidr, -3)}}
		pattern := regexp.MustCompile(nodeAddressPattern([]siteInputs{site}))
		around, _ := cidr.Addr().Prefix(cidr.Bits() - 1)
		for addr := around.Addr(); around.Contains(addr); addr = addr.Next() {
			if want := cidr.Contains(addr) && !slices.Contains(site.Reserved, addr); pattern.MatchString(addr.String()) != want {
				t.Fatalf("%s: want a match of %s to be %t: %s", cidr, addr, want, pattern)
			}
		}
	}
}
