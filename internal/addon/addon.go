// Package addon makes the Helm releases of a cluster, and the objects that the sync
// step applies beside them.
package addon

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

// Needs that are no resource, and that the caller meets.
const (
	NeedBootstrap = "bootstrap"
	NeedSync      = "the sync step"
)

// Input is a cluster that has passed Check, and what its providers say.
type Input struct {
	Cluster *cluster.Cluster

	// Clouds are by provider name.
	Clouds map[string]provider.Addons

	// MTU is the smallest of any site.
	MTU int

	// APIServerVersion is the version that every API server has reached.
	APIServerVersion cluster.Version

	// NodeHasJoined means that the pod network has worked.
	NodeHasJoined bool
}

// A Result is all that the addons consist of.
type Result struct {
	Resources []provider.Resource

	// Objects are for the sync step, in order. Needs are theirs.
	Objects []json.RawMessage
	Needs   []string

	// CNI is the composition name of the pod network's Release, until its first install
	// has let a node join. After that the old pods keep running whatever Helm reports.
	CNI string
}

// Compose returns every addon, whatever is observed.
func Compose(in Input, observed map[string]object.Value) (Result, error) {
	var out Result
	for _, name := range slices.Sorted(maps.Keys(in.Clouds)) {
		for _, o := range in.Clouds[name].Objects {
			data, err := workload.Encode(o)
			if err != nil {
				return Result{}, errors.Wrapf(err, "cannot encode an addon of %s", name)
			}
			out.Objects = append(out.Objects, data)
		}
		out.Needs = append(out.Needs, in.Clouds[name].Needs...)
	}

	releases := builtIn(in)
	if in.Cluster.CNI == v1alpha1.Cilium && !in.NodeHasJoined {
		out.CNI = releases[0].resource()
	}
	own, err := ownCharts(in.Cluster, releases)
	if err != nil {
		return Result{}, err
	}
	if releases = append(releases, own...); len(releases) == 0 {
		return out, nil
	}
	out.Resources = []provider.Resource{providerConfig(in.Cluster, observed)}
	for _, r := range releases {
		// A chart's hooks are pods, and would time out without a network.
		if out.CNI != "" && r.resource() != out.CNI {
			r.needs = append(slices.Clip(r.needs), out.CNI)
		}
		resource, err := r.compose(in.Cluster, observed)
		if err != nil {
			return Result{}, errors.Wrapf(err, "cannot compose the release %s", r.Name)
		}
		out.Resources = append(out.Resources, resource)
	}
	return out, nil
}

// builtIn has the pod network first.
func builtIn(in Input) []release {
	var out []release
	spec := in.Cluster.Spec.Addons
	if in.Cluster.CNI == v1alpha1.Cilium {
		out = append(out, adjusted(cilium(in.Cluster, in.MTU, in.APIServerVersion), nil, spec.CNI.Release))
	}
	if spec.CloudController.Enabled {
		out = append(out, adjusted(talosController(in), nil, spec.CloudController.Providers[talosKey]))
	}
	for _, name := range slices.Sorted(maps.Keys(in.Clouds)) {
		cloud := in.Clouds[name]
		// The charts read their credentials from the objects.
		needs := append(slices.Clip(cloud.Needs), NeedSync)
		if chart := cloud.CloudController; chart != nil {
			out = append(out, adjusted(*chart, needs, spec.CloudController.Release, spec.CloudController.Providers[name]))
		}
		if chart := cloud.CSI; chart != nil {
			out = append(out, adjusted(*chart, needs, spec.CSI.Release, spec.CSI.Providers[name]))
		}
	}
	return out
}

// ownCharts do not wait for the sync step, since one of them may be the pod network.
func ownCharts(c *cluster.Cluster, taken []release) ([]release, error) {
	out := make([]release, 0, len(c.Spec.Addons.Charts))
	for i, spec := range c.Spec.Addons.Charts {
		if !ptr.Deref(spec.Enabled, true) {
			continue
		}
		// Only the providers know the names of their releases, and not yet when Check runs.
		if slices.ContainsFunc(taken, func(r release) bool { return r.Name == spec.Name }) {
			return nil, field.Invalid(cluster.SpecPath("addons", "charts").Index(i).Child("name"), spec.Name, nameIsBuiltIn)
		}
		out = append(out, release{Chart: ownChart(spec), overrides: []v1alpha1.Release{spec.Release}})
	}
	slices.SortFunc(out, release.compare)
	return out, nil
}
