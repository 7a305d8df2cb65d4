package hetzner

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const userDataLimit = 32 << 10

// Cloud is Hetzner Cloud.
type Cloud struct{}

var _ provider.ServerProvider = Cloud{}

// Traits implements provider.Provider.
func (Cloud) Traits() provider.Traits {
	return provider.Traits{Name: cloudName, Platform: "hcloud", RangeOrder: 1, Disks: cloudDisks()}
}

// ServerKind implements provider.ServerProvider.
func (Cloud) ServerKind() provider.Kind { return provider.Kind{APIVersion: serverAPI, Kind: "Server"} }

// UserData implements provider.ServerProvider.
func (Cloud) UserData() provider.UserData {
	return provider.UserData{Path: []string{"userData"}, Permanent: true, Encode: encodeUserData, Limit: userDataLimit}
}

// encodeUserData prefers the config as it is. After a restore from a backup, upjet makes
// Terraform's state from the spec, and the plugin takes base64 there for a changed digest.
// Text that Terraform would alter, or that is too long, is gzipped and in base64, as Talos also reads it.
func encodeUserData(config []byte) string {
	text := string(config)
	if len(text) <= userDataLimit && provider.EscapeTerraform(text) == text && norm.NFC.IsNormalString(text) {
		return text
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	// A buffer takes every write.
	_, _ = w.Write(config)
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// A cloudSite is one call's view of a Hetzner Cloud site.
type cloudSite struct{ provider.Input }

// Facts implements provider.Provider.
func (Cloud) Facts(in provider.Input) provider.Facts {
	s := cloudSite{in}
	facts := provider.Facts{
		MTU:      privateMTU(in.Cluster, in.Site),
		Machines: make(map[string]provider.Machine, len(in.Plan.AtSite(in.Site))),
		Config:   s.config,
		Addons:   s.addons,
	}
	for _, n := range in.Plan.AtSite(in.Site) {
		facts.Machines[n.Name] = machine(in.Observed[n.ServerResource()])
	}
	if in.Site.HasControlPlanes() {
		facts.API = s.api()
	}
	return facts
}

// Compose implements provider.Provider.
func (Cloud) Compose(in provider.Input) []provider.Resource {
	s := cloudSite{in}
	out := slices.Concat(s.network(), s.sshKey(), s.imageLookups())
	if in.Site.HasControlPlanes() {
		out = slices.Concat(out, s.loadBalancer(), s.floatingIP())
	}
	for _, p := range in.Site.Pools {
		out = append(out, s.pool(p)...)
	}
	return out
}

func (s cloudSite) name(suffix string) string { return s.Cluster.CloudName(suffix, nameLimit) }

// labels are those of a resource that belongs to no pool.
func (s cloudSite) labels() map[string]string {
	labels := map[string]string{v1alpha1.LabelID: s.Cluster.ID}
	maps.Copy(labels, s.Site.Spec.CloudLabels)
	return labels
}

func (s cloudSite) poolLabels(p *cluster.Pool) map[string]string {
	labels := p.CloudLabels()
	labels[v1alpha1.LabelID], labels[v1alpha1.LabelPool] = s.Cluster.ID, p.Name
	return labels
}

// resource is ready once the cloud has given it an id.
func (s cloudSite) resource(name, component string, obj fields, needs ...string) provider.Resource {
	mr := s.Observed[name]
	ready := provider.Available(mr) && provider.AtProvider(mr).Text("id") != ""
	return provider.Resource{Name: name, Component: component, Object: obj, Needs: needs, Ready: ready}
}
