package addon

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	helmAPI = "helm.m.crossplane.io/v1beta1"

	configResource     = "helm"
	kubeconfigResource = "kubeconfig"

	// retries is how often provider-helm undoes a failed install or upgrade and tries
	// again. By default it leaves the release failed.
	retries = 5
)

// A release is a chart, and the parts of the spec whose values go over the chart's, in order.
type release struct {
	provider.Chart

	overrides []v1alpha1.Release
	needs     []string

	// addon is the name that dependsOn has for a built-in one.
	addon string

	secretValues secretValues

	// dependsOn has ids.
	dependsOn []string
}

// adjusted is a built-in chart. None of them has a v in its version.
func adjusted(addon string, chart provider.Chart, needs []string, overrides ...v1alpha1.Release) release {
	for _, o := range overrides {
		chart.Version = cmp.Or(strings.TrimPrefix(strings.TrimSpace(o.Version), "v"), chart.Version)
	}
	return release{Chart: chart, overrides: overrides, needs: needs, addon: addon}
}

func repositoryURL(text string) string { return strings.TrimRight(strings.TrimSpace(text), "/") }

func ownChart(spec v1alpha1.Chart) provider.Chart {
	return provider.Chart{
		Name:       spec.Name,
		Repository: repositoryURL(spec.Repository),
		Chart:      cmp.Or(spec.Chart, spec.Name),
		Version:    strings.TrimSpace(spec.Version),
		Namespace:  cmp.Or(spec.Namespace, spec.Name),
	}
}

// resource names a release as Helm tells one from another, so that a user's chart can
// take over from a built-in one without an uninstall.
func (r release) resource() string { return "release-" + r.Name + "." + r.Namespace }

func (r release) id() string { return chartID + r.Name }

func (r release) compare(other release) int { return strings.Compare(r.Name, other.Name) }

func valuesOf(spec v1alpha1.Release) (map[string]any, error) {
	values := map[string]any{}
	if spec.Values == nil || len(spec.Values.Raw) == 0 {
		return values, nil
	}
	err := json.Unmarshal(spec.Values.Raw, &values)
	return values, err
}

func (r release) forProvider() (map[string]any, error) {
	// Merge descends only into plain maps.
	generated, err := object.Build(r.Values)
	if err != nil {
		return nil, err
	}
	values := generated.AsMap()
	for _, o := range r.overrides {
		over, err := valuesOf(o)
		if err != nil {
			return nil, err
		}
		values = object.Merge(values, over)
	}
	forProvider := map[string]any{
		"chart":     map[string]any{"repository": r.Repository, "name": r.Chart.Chart, "version": r.Version},
		"namespace": r.Namespace,
		// Helm applies on the server's side, where a field that someone has edited by hand
		// would otherwise fail every upgrade and rollback.
		"ssaForceConflicts": true,
	}
	if len(values) > 0 {
		forProvider["values"] = values
	}
	return forProvider, nil
}

// compose returns the Release, after the Secret with its values if it has one. For a release that
// something depends on, it also reports whether Helm has deployed it as it is now.
func (r release) compose(in Input, mr object.Value, dependedOn bool) (resources []provider.Resource, current bool, _ error) {
	c := in.Cluster
	forProvider, err := r.forProvider()
	if err != nil {
		return nil, false, err
	}
	if v := r.secretValues; v.refs != nil {
		secret := v.secret(r.Name, in)
		forProvider["valuesFrom"] = []any{map[string]any{"secretKeyRef": map[string]any{"name": c.ObjectName(secret.Name), "key": valuesKey}}}
		if r.needs = append(slices.Clip(r.needs), cmp.Or(v.waitsFor, secret.Name)); v.waitsFor == "" {
			resources = append(resources, secret)
		}
	}
	if c.IsAdopting() {
		r.needs = append([]string{needAdoption}, r.needs...)
	}
	annotations := map[string]string{provider.AnnotationExternalName: r.Name}
	if len(r.dependsOn) > 0 {
		annotations[v1alpha1.AnnotationDependsOn] = strings.Join(r.dependsOn, " ")
	}
	if former := r.formerDependencies(mr); former != "" {
		annotations[v1alpha1.AnnotationDependedOn] = former
	}
	if r.secretValues.refs != nil || HasSecretValues(mr) {
		annotations[v1alpha1.AnnotationSecretValues] = "true"
	}
	if dependedOn {
		// The observed spec cannot be compared, because a later step of the pipeline may have changed it.
		encoded, err := json.Marshal(forProvider)
		if err != nil {
			return nil, false, err
		}
		annotations[v1alpha1.AnnotationRevision] = digest.Hash(12, append([]string{string(encoded)}, r.dependsOn...)...)
		current = isDeployedAs(mr, annotations[v1alpha1.AnnotationRevision])
	}
	out := provider.Resource{
		Name:      r.resource(),
		Component: v1alpha1.ComponentAddon,
		Needs:     slices.Concat([]string{NeedBootstrap, configResource}, r.needs, r.dependsOn),
		Ready:     provider.Available(mr),
		Object: map[string]any{
			"apiVersion": helmAPI,
			"kind":       "Release",
			"metadata":   map[string]any{"annotations": annotations},
			"spec": map[string]any{
				// Without Delete, deleting the cluster never waits on the workload API.
				"managementPolicies": provider.Policies(xpv2.ManagementActionCreate, xpv2.ManagementActionUpdate),
				"providerConfigRef":  map[string]any{"kind": "ProviderConfig", "name": c.ObjectName(configResource)},
				"rollbackLimit":      retries,
				"forProvider":        forProvider,
			},
		},
	}
	if status := provider.AtProvider(mr); status.Text("state") == "failed" {
		out.Ready, out.Problem = false, cmp.Or(status.Text("releaseDescription"), "the release failed")
	}
	return append(resources, out), current && out.Ready, nil
}

func providerConfig(c *cluster.Cluster, observed map[string]object.Value) provider.Resource {
	return provider.Resource{
		Name:      configResource,
		Component: v1alpha1.ComponentAddon,
		Needs:     []string{kubeconfigResource},
		Ready:     observed[configResource].Exists(),
		Object: map[string]any{
			"apiVersion": helmAPI,
			"kind":       "ProviderConfig",
			"spec": map[string]any{"credentials": map[string]any{
				"source":    "Secret",
				"secretRef": map[string]any{"namespace": c.Namespace, "name": c.KubeconfigName(), "key": v1alpha1.KeyKubeconfig},
			}},
		},
	}
}
