package hetzner

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Inspect implements provider.ServerProvider.
func (Cloud) Inspect(server object.Value) provider.Server {
	id, address := provider.AtProvider(server).Text("id"), privateAddress(server)
	readyAfterFailure := id != "" && provider.CreationFailed(server) && server.Is(provider.ConditionReady)
	out := provider.Server{
		ID: id, Address: address, AtAddress: address.IsValid(),
		// A provider that has lost its workspace has forgotten the taint too.
		Unusable: readyAfterFailure && (provider.Tainted(server) || !address.IsValid() || isOff(server)),
	}
	if !address.IsValid() {
		out.Address = provider.Address(argument(server, "network").First().Text("ip"))
	}
	if machineType, public := argument(server, "serverType").Text(), argument(server, "publicNet").First(); machineType != "" {
		out.Shape = record.Shape{
			Zone: argument(server, "location").Text(), MachineType: machineType, Architecture: cmp.Or(architectureOf(machineType), v1alpha1.AMD64),
			IPv4: public.Bool("ipv4Enabled"), IPv6: public.Bool("ipv6Enabled"),
			Options: shapeOptions(argument(server, "placementGroupId").Exists(), public.Get("ipv4").Exists() || public.Get("ipv6").Exists()),
		}
	}
	return out
}

func machine(server object.Value) provider.Machine {
	at := provider.AtProvider(server)
	m := provider.Machine{ID: at.Text("id"), PublicIPv4: provider.Address(at.Text("ipv4Address")), PublicIPv6: provider.Address(at.Text("ipv6Address"))}
	if m.ID != "" {
		m.ProviderID = "hcloud://" + m.ID
	}
	return m
}

// privateLink is what is observed of a server in the cluster's network. Someone may have
// attached it to other networks too.
func privateLink(server object.Value) object.Value {
	network := argument(server, "network").First().Int("networkId")
	for _, link := range provider.AtProvider(server).List("network") {
		if link.Int("networkId") == network {
			return link
		}
	}
	return object.Value{}
}

func privateAddress(server object.Value) netip.Addr {
	return provider.Address(privateLink(server).Text("ip"))
}

// isOff is false for the states that a server passes through, such as starting and migrating.
func isOff(server object.Value) bool { return provider.AtProvider(server).Text("status") == "off" }

func hasFirewallID(server object.Value, id int64) bool {
	return slices.ContainsFunc(provider.AtProvider(server).List("firewallIds"), func(v object.Value) bool { return v.Int() == id })
}
