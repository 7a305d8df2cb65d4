package compose

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// keepProjects refuses another providerConfigRef for a site that has created something. If it
// were for another project, the provider would not find the resources there, create them anew
// and forget the ids of those that run. It comes after the sites' resources are offered.
func (r *call) keepProjects() {
	for _, s := range r.c.Sites {
		// The project of a dedicated server is decided by its site's credentials.
		if s.Dedicated {
			continue
		}
		kept, ref := r.c.Record.Sites[s.Name], s.Spec.ProviderConfigRef
		known, wanted := kept.ProviderConfigs, ref.Kind+"/"+ref.Name
		if len(known) == 0 {
			known = r.providerConfigsInUse(s)
		}
		vouched := slices.ContainsFunc(known, func(config string) bool { return strings.HasSuffix(config, "/"+ref.SameProjectAs) })
		switch {
		case len(known) == 0 || slices.Contains(known, wanted):
		case vouched:
			known = append(slices.Clone(known), wanted)
		default:
			kind, name, _ := strings.Cut(known[len(known)-1], "/")
			r.errs = append(r.errs, field.Invalid(s.Path.Child("providerConfigRef"), wanted, fmt.Sprintf(
				"the site's resources were created with the %s %s, and would be lost in another project; set it back, or if both are for one project, add sameProjectAs: %s", kind, name, name)))
		}
		kept.ProviderConfigs = known
		r.c.Record.Sites[s.Name] = kept
	}
}

// providerConfigsInUse lists those through which a provider has created, or begun to create, a site's resources.
func (r *call) providerConfigsInUse(s *cluster.Site) []string {
	var configs []string
	for _, o := range r.gate.offers {
		v := r.objects[o.Name]
		created := provider.AtProvider(v).Text("id") != "" || v.Annotation(provider.AnnotationCreateSucceeded) != ""
		if ref := v.Get("spec", "providerConfigRef"); o.site == s && created && o.Component != v1alpha1.ComponentLookup {
			configs = append(configs, ref.Text("kind")+"/"+ref.Text("name"))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(configs)))
}
