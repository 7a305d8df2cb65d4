package protection

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// CheckProjects refuses another providerConfigRef for a site that has created something. If it
// were for another project, the provider would not find the resources there, create them anew
// and forget the ids of those that run. The events record the ProviderConfigs that are accepted.
func CheckProjects(c *cluster.Cluster, obs observed.Snapshot, infra provider.Infrastructure) ([]state.Event, field.ErrorList) {
	var events []state.Event
	var errs field.ErrorList
	for _, s := range c.Sites {
		// The project of a dedicated server is decided by its site's credentials.
		if _, createsServers := infra.Provider(s).(provider.ServerProvider); !createsServers {
			continue
		}
		ref := s.Spec.ProviderConfigRef
		known, wanted := obs.Record.Sites[s.Name].ProviderConfigs, ref.Kind+"/"+ref.Name
		if len(known) == 0 {
			known = providerConfigsInUse(infra.Resources[s], obs)
		}
		sameProject := slices.ContainsFunc(known, func(config string) bool { return strings.HasSuffix(config, "/"+ref.SameProjectAs) })
		switch {
		case len(known) == 0 || slices.Contains(known, wanted):
		case sameProject:
			known = append(slices.Clone(known), wanted)
		default:
			kind, name, _ := strings.Cut(known[len(known)-1], "/")
			errs = append(errs, field.Invalid(s.Path.Child("providerConfigRef"), wanted, fmt.Sprintf(
				"the site's resources were created with the %s %s, and would be lost in another project; set it back, or if both are for one project, add sameProjectAs: %s", kind, name, name)))
		}
		if !slices.Equal(known, obs.Record.Sites[s.Name].ProviderConfigs) {
			events = append(events, state.ProviderConfigsKnown{Site: s.Name, Configs: known})
		}
	}
	return events, errs
}

// providerConfigsInUse lists those through which a provider has created, or begun to create, some resources.
func providerConfigsInUse(resources []provider.Resource, obs observed.Snapshot) []string {
	configs := sets.New[string]()
	for _, r := range resources {
		v := obs.Objects[r.Name]
		created := provider.AtProvider(v).Text("id") != "" || v.Annotation(provider.AnnotationCreateSucceeded) != ""
		if ref := v.Get("spec", "providerConfigRef"); created && r.Component != v1alpha1.ComponentLookup {
			configs.Insert(ref.Text("kind") + "/" + ref.Text("name"))
		}
	}
	return sets.List(configs)
}
