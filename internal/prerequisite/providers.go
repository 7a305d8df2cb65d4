// Package prerequisite lists the Crossplane providers whose resources the function composes, and
// finds those that a cluster needs and that are not installed, not running or without credentials.
package prerequisite

import (
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// A Provider is a Crossplane provider, or a family of them.
type Provider struct {
	// Name is its key under providers in the Helm chart's values.
	Name string

	// Kinds are the managed resources that the function composes, by API group. The activation policies are generated from them.
	Kinds map[string][]string

	// ConfigAPIVersion is that of its ProviderConfigs, and Credentials says what their Secret's key
	// must hold. Both are empty if the function composes the ProviderConfigs itself.
	ConfigAPIVersion, Credentials string
}

// Providers has every provider that a cluster can need. Do not change it.
var Providers = []*Provider{
	{
		Name: "gcp", ConfigAPIVersion: "gcp.m.upbound.io/v1beta1", Credentials: "a service account's JSON key",
		Kinds: map[string][]string{
			"cloudplatform.gcp.m.upbound.io": {"ProjectIAMCustomRole", "ProjectIAMMember", "ServiceAccount"},
			"compute.gcp.m.upbound.io": {
				"Address", "Disk", "Firewall", "ForwardingRule", "Instance", "InstanceGroup", "Network",
				"RegionBackendService", "RegionHealthCheck", "Router", "RouterNAT", "Subnetwork",
			},
		},
	},
	{Name: "helm", Kinds: map[string][]string{"helm.m.crossplane.io": {"Release"}}},
	{
		Name: "hetzner", ConfigAPIVersion: "hetzner.m.crossplane.io/v1beta1", Credentials: "JSON with the field token",
		Kinds: map[string][]string{
			"loadbalancer.hetzner.m.crossplane.io": {"LoadBalancer", "LoadBalancerService", "LoadBalancerTarget", "NetworkAttachment"},
			"network.hetzner.m.crossplane.io":      {"Firewall", "Network", "Route", "Subnet"},
			"server.hetzner.m.crossplane.io":       {"FloatingIP", "PlacementGroup", "SSHKey", "Server", "Volume", "VolumeAttachment"},
		},
	},
	{Name: "http", Kinds: map[string][]string{"http.m.crossplane.io": {"DisposableRequest", "Request"}}},
	{
		Name: "scaleway", ConfigAPIVersion: "scaleway.m.upbound.io/v1beta1", Credentials: "JSON with the fields access_key, secret_key, project_id and organization_id",
		Kinds: map[string][]string{
			"block.scaleway.m.upbound.io":    {"Volume"},
			"instance.scaleway.m.upbound.io": {"IP", "PlacementGroup", "PrivateNIC", "SecurityGroup", "Server"},
			"ipam.scaleway.m.upbound.io":     {"IP"},
			"lb.scaleway.m.upbound.io":       {"Backend", "Frontend", "IP", "LB", "PrivateNetwork"},
			"vpc.scaleway.m.upbound.io":      {"GatewayNetwork", "PrivateNetwork", "PublicGateway", "PublicGatewayIP", "VPC"},
		},
	},
}

// ProviderOf returns the provider of a kind's API group, or nil.
func ProviderOf(kind provider.Kind) *Provider {
	group, _, _ := strings.Cut(kind.APIVersion, "/")
	for _, p := range Providers {
		if p.Kinds[group] != nil {
			return p
		}
	}
	return nil
}

// Package is the name that users know it by, and that of its file in package/install.
func (p *Provider) Package() string { return "provider-" + p.Name }

// Definitions names the CRDs of its Kinds, in order.
func (p *Provider) Definitions() []string {
	var names []string
	for group, kinds := range p.Kinds {
		for _, kind := range kinds {
			names = append(names, provider.Kind{APIVersion: group, Kind: kind}.DefinitionName())
		}
	}
	slices.Sort(names)
	return names
}
