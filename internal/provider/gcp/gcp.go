// Package gcp runs a site on Google Cloud, through provider-upjet-gcp.
//
// Every cloud name follows from the spec, so resources point at each other by
// literal path. References are not used: they resolve only once.
package gcp

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	name = "gcp"

	compute  = "compute.gcp.m.upbound.io/v1beta1"
	platform = "cloudplatform.gcp.m.upbound.io/v1beta1"

	// selfLink turns a path into a URL.
	selfLink = "https://www.googleapis.com/compute/v1/"

	maxName     = 63
	maxUserData = 256 << 10
)

// Provider is Google Cloud.
type Provider struct{}

var _ provider.ServerProvider = Provider{}

// Traits implements provider.Provider.
func (Provider) Traits() provider.Traits {
	return provider.Traits{Name: name, Platform: "gcp", RangeOrder: 3, Disks: disks()}
}

// ServerKind implements provider.ServerProvider.
func (Provider) ServerKind() provider.Kind {
	return provider.Kind{APIVersion: compute, Kind: "Instance"}
}

// UserData implements provider.ServerProvider.
func (Provider) UserData() provider.UserData {
	return provider.UserData{
		Path: []string{"metadata", "user-data"},
		// Talos decodes nothing here, and the provider would not undo an escape. It
		// tries a string with ${f(...)} as a quoted template, which a config, having
		// several lines, never is.
		Encode: func(config []byte) string { return string(config) },
		Limit:  maxUserData,
	}
}

// Compose implements provider.Provider.
func (Provider) Compose(in provider.Input) []provider.Resource {
	s := newSite(in)
	if s.region == "" {
		// No pool has been here, so there is nowhere to put a subnetwork.
		return []provider.Resource{s.network()}
	}
	return slices.Concat(
		[]provider.Resource{s.network(), s.subnetwork()},
		s.nat(), s.firewalls(), s.identities(), s.balancers(), s.instances(),
	)
}
