package gcp

import (
	"cmp"
	"net/netip"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

func privateAddressResource(n *membership.Node) string { return "private-address-" + n.Key() }

// publicAddressResource names the tier, which can still be corrected while the instance
// does not exist, but not on the address.
func publicAddressResource(n *membership.Node) string {
	if n.Shape.Options[optionTier] == standard {
		return "standard-address-" + n.Key()
	}
	return "public-address-" + n.Key()
}

// reservations keep a control plane's addresses, which certificates and configs
// name, through a stop.
func (f poolComposer) reservations(n *membership.Node) []provider.Resource {
	if !f.pool.ControlPlane {
		return nil
	}
	out := []provider.Resource{f.privateAddress(privateAddressResource(n), n.Address, f.labels)}
	if n.Shape.IPv4 {
		out = append(out, f.publicAddress(publicAddressResource(n), settingsOf(n.Shape).tier, f.labels))
	}
	for i := range out {
		out[i].Node = n
	}
	return out
}

func (s *site) privateAddress(name string, addr netip.Addr, labels map[string]string) provider.Resource {
	r := s.compose(managed{
		kind: "Address", name: name, component: v1alpha1.ComponentAddress, cloudName: s.cloudName(name), needs: []string{s.resource("subnetwork")},
		forProvider:  map[string]any{"region": s.region, "labels": labels},
		initProvider: map[string]any{"addressType": "INTERNAL", "purpose": "GCE_ENDPOINT", "subnetwork": s.subnetworkPath(), "address": addr.String()},
	})
	r.Ready = r.Ready && s.reserved(name).IsValid()
	return r
}

func (s *site) publicAddress(name, tier string, labels map[string]string) provider.Resource {
	r := s.compose(managed{
		kind: "Address", name: name, component: v1alpha1.ComponentAddress, cloudName: s.cloudName(name),
		forProvider:  map[string]any{"region": s.region, "labels": labels},
		initProvider: map[string]any{"addressType": "EXTERNAL", "networkTier": tier},
	})
	r.Ready = r.Ready && s.reserved(name).IsValid()
	return r
}

// reserved returns the observed address of an Address, or the zero value.
func (s *site) reserved(resource string) netip.Addr {
	return provider.Address(s.at(resource).Text("address"))
}

func (s *site) reservedOrPlaceholder(resource string) netip.Addr {
	return cmp.Or(s.reserved(resource), netip.AddrFrom4([4]byte{192, 0, 2, 1}))
}
