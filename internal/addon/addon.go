// Package addon makes the Helm releases of a cluster, and the objects that the sync
// step applies beside them.
package addon

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

// Needs that are no resource, and that the caller meets.
const (
	NeedBootstrap = "bootstrap"
	NeedSync      = "the sync step"
)

// needAdoption is never met: a call after the adoption leaves it out. Helm could take over, and then
// uninstall, a release of the same name that the old cluster has.
const needAdoption = "the adoption to finish"

// Input is a cluster that has passed Check, and what its providers say.
type Input struct {
	Cluster *cluster.Cluster

	// Clouds are by provider name.
	Clouds map[string]provider.Addons

	// OtherObjects are those of other stages for the sync step. They come first.
	OtherObjects []json.RawMessage

	// MTU is the smallest of any site.
	MTU int

	// APIServerVersion is the version that every API server has reached.
	APIServerVersion cluster.Version

	// NodeHasJoined means that the pod network has worked.
	NodeHasJoined bool

	Contents  Contents
	DigestKey digest.Key

	// Record has what sync has delivered, and Deleting the resources that Crossplane has let go of.
	Record   record.Cluster
	Deleting []object.Value

	// Preview means that the resources are printed, and not applied.
	Preview bool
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

	// Manifests get sync steps of their own.
	Manifests rollout.Manifests

	// Settled are the needs that are met, of those that dependsOn has given the Resources.
	Settled []string

	// InUse has the composition names of the Releases that must not be uninstalled yet.
	InUse sets.Set[string]
}

// Compose returns every addon, whatever is observed.
func Compose(in Input, observed map[string]object.Value) (Result, error) {
	out := Result{Objects: slices.Clip(in.OtherObjects)}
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
	builtInIDs := builtInIDsOf(releases)
	own, err := ownCharts(in, releases, builtInIDs)
	if err != nil {
		return Result{}, err
	}
	manifests := manifestsOf(in, releases, builtInIDs)
	releases = append(releases, own...)

	o := order{dependsOn: map[string][]string{}, settled: map[string]bool{}, current: map[string]bool{
		objectsID: in.Record.Progress.Synced.Objects == rollout.DigestObjects(in.DigestKey, out.Objects),
	}}
	dependedOn := sets.New[string]()
	for _, m := range manifests {
		wanted := m.forRollout(in)
		o.dependsOn[manifestID+m.name], o.current[manifestID+m.name] = m.dependsOn, wanted.IsKnown() && in.Record.Progress.Manifests[m.name].Has(wanted.Step.Digest)
		out.Manifests.Wanted = append(out.Manifests.Wanted, wanted)
		dependedOn.Insert(m.dependsOn...)
	}
	for _, r := range releases {
		dependedOn.Insert(r.dependsOn...)
	}
	if len(releases) > 0 {
		out.Resources = []provider.Resource{providerConfig(in.Cluster, observed)}
	}
	for _, r := range releases {
		// A chart's hooks are pods, and would time out without a network.
		if out.CNI != "" && r.resource() != out.CNI {
			r.needs = append(slices.Clip(r.needs), out.CNI)
		}
		resources, current, err := r.compose(in, observed[r.resource()], dependedOn.Has(r.id()))
		if err != nil {
			return Result{}, errors.Wrapf(err, "cannot compose the release %s", r.Name)
		}
		out.Resources, o.dependsOn[r.id()], o.current[r.id()] = append(out.Resources, resources...), r.dependsOn, current
	}

	for i, m := range manifests {
		out.Manifests.Wanted[i].WaitsFor = cmp.Or(m.waitsFor, o.firstUnsettled(m.dependsOn))
	}
	out.Settled = slices.DeleteFunc(sets.List(dependedOn), func(id string) bool { return !o.isSettled(id) })
	out.InUse, out.Manifests.InUse = inUse(in, observed, releases, manifests)
	return out, nil
}

// builtIn has the pod network first.
func builtIn(in Input) []release {
	var out []release
	spec := in.Cluster.Spec.Addons
	if in.Cluster.CNI == v1alpha1.Cilium {
		out = append(out, adjusted(cniName, cilium(in.Cluster, in.MTU, in.APIServerVersion), nil, spec.CNI.Release))
		if spec.CNI.GatewayAPI.Enabled {
			out[0] = withGatewayAPI(out[0])
		}
	}
	if spec.CloudController.Enabled {
		out = append(out, adjusted(cloudControllerName, talosController(in), nil, spec.CloudController.Providers[talosKey]))
	}
	for _, name := range slices.Sorted(maps.Keys(in.Clouds)) {
		cloud := in.Clouds[name]
		// The charts read their credentials from the objects.
		needs := append(slices.Clip(cloud.Needs), NeedSync)
		if chart := cloud.CloudController; chart != nil {
			out = append(out, adjusted(cloudControllerName, *chart, needs, spec.CloudController.Release, spec.CloudController.Providers[name]))
		}
		if chart := cloud.CSI; chart != nil {
			out = append(out, adjusted(csiName, *chart, needs, spec.CSI.Release, spec.CSI.Providers[name]))
		}
	}
	return out
}

// ownCharts do not wait for the sync step, since one of them may be the pod network.
func ownCharts(in Input, taken []release, builtInIDs map[string][]string) ([]release, error) {
	c := in.Cluster
	out := make([]release, 0, len(c.Spec.Addons.Charts))
	for i, spec := range c.Spec.Addons.Charts {
		if !ptr.Deref(spec.Enabled, true) {
			continue
		}
		// Only the providers know the names of their releases, and not yet when Check runs.
		if slices.ContainsFunc(taken, func(r release) bool { return r.Name == spec.Name }) {
			return nil, field.Invalid(cluster.SpecPath("addons", "charts").Index(i).Child("name"), spec.Name, nameIsBuiltIn)
		}
		r := release{
			Chart: ownChart(spec), overrides: []v1alpha1.Release{spec.Release},
			secretValues: in.Contents.values[spec.Name], dependsOn: dependencyIDs(c.Spec.Addons, spec.DependsOn, builtInIDs),
		}
		if len(spec.NamespaceLabels) > 0 {
			r.dependsOn = append(r.dependsOn, manifestID+labelsManifestName(spec.Name))
		}
		out = append(out, r)
	}
	slices.SortFunc(out, release.compare)
	return out, nil
}
