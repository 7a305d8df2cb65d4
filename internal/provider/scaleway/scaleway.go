// Package scaleway runs a site on Scaleway Instances, through
// scaleway/crossplane-provider-scaleway.
//
// Workers lease their private addresses, which saves two objects each. A lease can
// be any address that is not booked, so the control planes' site books a whole
// block for what needs a fixed one before anything else joins the network.
package scaleway

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const (
	name = "scaleway"

	maxUserData  = 127998
	maxCloudName = 63

	// placeholderID is for an id that is not observed yet.
	placeholderID = "00000000-0000-0000-0000-000000000000"

	// clusterTag is the key of the tag that names the cluster on what it owns.
	clusterTag = "talos-cluster"

	// planDelay is ample for the provider to plan a resource that it has just called available.
	planDelay = 10 * time.Minute
)

func kind(group, kind string) provider.Kind {
	return provider.Kind{APIVersion: group + ".scaleway.m.upbound.io/v1alpha1", Kind: kind}
}

var serverKind = kind("instance", "Server")

// Provider is Scaleway.
type Provider struct{}

var _ provider.ServerProvider = Provider{}

// Traits implements provider.Provider.
func (Provider) Traits() provider.Traits {
	return provider.Traits{Name: name, Platform: name, RangeOrder: 2, Disks: disks()}
}

// ServerKind implements provider.ServerProvider.
func (Provider) ServerKind() provider.Kind { return serverKind }

// UserData implements provider.ServerProvider.
func (Provider) UserData() provider.UserData {
	return provider.UserData{
		Path: []string{"userData", "cloud-init"},
		// Talos decodes no base64 here, and gzip does not fit a string.
		Encode: func(config []byte) string { return provider.EscapeTerraform(string(config)) },
		Limit:  maxUserData,
	}
}

// Compose implements provider.Provider.
func (Provider) Compose(in provider.Input) []provider.Resource {
	s := newSite(in)
	if s.zone == "" {
		return nil
	}
	images := s.images()
	out := slices.Concat(s.network(), s.reservations(), s.gateway(), s.loadBalancer())
	out = slices.Grow(out, 3*len(in.Plan.AtSite(in.Site)))
	for _, p := range in.Site.Pools {
		out = s.appendPool(out, p, images)
	}
	return append(out, images.resources()...)
}

// A site is an Input with what every part of it would otherwise work out again.
type site struct {
	provider.Input

	// zone is empty for a site that has never had a pool.
	zone, region string
	tags         []string
}

func newSite(in provider.Input) *site {
	zone := homeZone(in.Site)
	return &site{Input: in, zone: zone, region: regionOf(zone), tags: tags(in.Cluster, in.Site.Spec.CloudLabels)}
}

// managed is a resource that is ready once it is available and has an id.
func (s *site) managed(resource, component string, kind provider.Kind, forProvider map[string]any, needs ...string) provider.Resource {
	return provider.Resource{
		Name:      resource,
		Component: component,
		Object:    provider.Managed(s.Site, kind, forProvider, nil),
		Needs:     needs,
		Ready:     s.exists(resource),
		Unusable:  provider.Tainted(s.Observed[resource]),
	}
}

func (s *site) exists(resource string) bool {
	mr := s.Observed[resource]
	if !provider.Available(mr) || s.status(resource).Text("id") == "" {
		return false
	}
	if !provider.CreationFailed(mr) {
		return true
	}
	// A taint shows only in the next plan. If none shows, the provider has lost it along
	// with its state, and has found nothing left to do.
	available, _ := time.Parse(time.RFC3339, mr.Condition(provider.ConditionReady).Text("lastTransitionTime"))
	return record.Elapsed(available, s.Now, planDelay)
}

func (s *site) status(resource string) object.Value { return provider.AtProvider(s.Observed[resource]) }

// id is a resource's id, with its zone or region in front. Ids are copied, not
// referred to: a reference resolves once, and would go on naming a resource that
// was created anew.
func (s *site) id(resource string) string {
	if id := s.status(resource).Text("id"); id != "" {
		return id
	}
	return placeholderID
}

func (s *site) cloudName(suffix string) string { return s.Cluster.CloudName(suffix, maxCloudName) }

func tags(c *cluster.Cluster, labels map[string]string) []string {
	out := append(make([]string, 0, len(labels)+1), clusterTag+"="+c.ID)
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		out = append(out, provider.EscapeTerraform(key+"="+labels[key]))
	}
	return out
}

// splitID parts an id from the zone or region in front of it, if there is one.
func splitID(id string) (locality, uuid string) {
	id = strings.ToLower(strings.TrimSpace(id))
	if locality, uuid, found := strings.Cut(id, "/"); found {
		return locality, uuid
	}
	return "", id
}
