package gcp

import (
	"fmt"
	"net/netip"
	"path"

	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const dualStack = "IPV4_IPV6"

func (s *site) network() provider.Resource {
	m := managed{
		kind: "Network", name: s.resource("network"), component: v1alpha1.ComponentNetwork,
		project: s.host, cloudName: path.Base(s.vpc), forProvider: map[string]any{}, observeOnly: s.existing(),
	}
	if !m.observeOnly {
		m.forProvider["mtu"], m.forProvider["autoCreateSubnetworks"] = s.options.MTU, false
	}
	r := s.compose(m)
	if mtu := s.at(m.name).Int("mtu"); mtu != 0 && mtu < s.options.MTU {
		r.Ready, r.Problem = false, fmt.Sprintf("its MTU is %d, below the site's gcp.mtu of %d", mtu, s.options.MTU)
	}
	return r
}

func (s *site) subnetwork() provider.Resource {
	m := managed{
		kind: "Subnetwork", name: s.resource("subnetwork"), component: v1alpha1.ComponentNetwork,
		project: s.host, cloudName: s.subnetworkName(), forProvider: map[string]any{"region": s.region},
		needs: []string{s.resource("network")}, observeOnly: s.options.Subnetwork != "",
	}
	if !m.observeOnly {
		m.initProvider = map[string]any{"network": s.vpc, "ipCidrRange": s.CIDR.String()}
		m.forProvider["privateIpGoogleAccess"] = true
		// A subnetwork's IPv6 access type cannot be taken back.
		if s.dualStack() || s.observed[m.name].Text("spec", "forProvider", "stackType") == dualStack {
			m.forProvider["stackType"], m.forProvider["ipv6AccessType"] = dualStack, "EXTERNAL"
		}
	}
	r := s.compose(m)
	if r.Ready {
		r.Problem = s.subnetworkProblem()
		r.Ready = r.Problem == ""
	}
	return r
}

func (s *site) subnetworkProblem() string {
	at := s.at(s.resource("subnetwork"))
	if network := at.Text("network"); network != "" && s.global("networks", network) != s.vpc {
		return fmt.Sprintf("it is in %s, not in %s", network, s.vpc)
	}
	if has, err := netip.ParsePrefix(at.Text("ipCidrRange")); err == nil && !cluster.Within(s.CIDR, has) {
		return fmt.Sprintf("its range %s does not hold the site's network.cidr %s", has, s.CIDR)
	}
	if _, ok := s.rangeIPv6(); s.dualStack() && !ok {
		return "it has no external IPv6 range yet"
	}
	return ""
}

// dualStack stays true until the last node with an IPv6 address has gone.
func (s *site) dualStack() bool {
	return s.IPv6 || s.anyShape(func(_ *cluster.Pool, shape record.Shape) bool { return shape.IPv6 })
}

// rangeIPv6 returns the range that Google chose, or a placeholder.
func (s *site) rangeIPv6() (netip.Prefix, bool) {
	if p, err := netip.ParsePrefix(s.at(s.resource("subnetwork")).Text("externalIpv6Prefix")); err == nil {
		return p, true
	}
	return netip.MustParsePrefix("2001:db8::/64"), false
}

func (s *site) mayNAT() bool { return ptr.Deref(s.options.CloudNAT, true) }

// nat covers the site's subnetwork only, so that it can join an existing network's gateways.
func (s *site) nat() []provider.Resource {
	if !s.mayNAT() || !s.anyShape(private) {
		return nil
	}
	router := managed{
		kind: "Router", name: s.resource("router"), component: v1alpha1.ComponentNetwork,
		project: s.host, cloudName: s.cloudName(s.Name), needs: []string{s.resource("network")},
		forProvider:  map[string]any{"region": s.region},
		initProvider: map[string]any{"network": s.vpc},
	}
	nat := managed{
		kind: "RouterNAT", name: s.resource("nat"), component: v1alpha1.ComponentNetwork,
		project: s.host, cloudName: s.cloudName(s.Name), needs: []string{router.name, s.resource("subnetwork")},
		forProvider: map[string]any{
			"region":                        s.region,
			"router":                        router.cloudName,
			"natIpAllocateOption":           "AUTO_ONLY",
			"autoNetworkTier":               s.options.NetworkTier,
			"sourceSubnetworkIpRangesToNat": "LIST_OF_SUBNETWORKS",
			"subnetwork":                    []map[string]any{{"name": selfLink + s.subnetworkPath(), "sourceIpRangesToNat": []string{"ALL_IP_RANGES"}}},
			// All of a node's pods share its ports, of which it would otherwise have 64.
			"enableDynamicPortAllocation":      true,
			"enableEndpointIndependentMapping": false,
		},
	}
	return []provider.Resource{s.compose(router), s.compose(nat)}
}
