package scaleway

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

const (
	addonSecret = "scaleway-secret"

	// credentialsAnnotation restarts pods when the key is rotated: they read it once.
	credentialsAnnotation = "talos.fn.crossplane.io/credentials"

	csiChartVersion = "0.2.1"
)

var tagSyntax = regexp.MustCompile(`^[A-Za-z0-9_][-A-Za-z0-9_.]{0,126}$`)

// addonSite is the site whose credentials and network the addons use: that of the
// control planes, or else the first that has a zone. It may be nil.
func addonSite(c *cluster.Cluster) *cluster.Site {
	var first *cluster.Site
	for _, s := range c.Sites {
		switch {
		case s.Provider != name || homeZone(s) == "":
		case s.HasControlPlanes():
			return s
		case first == nil:
			first = s
		}
	}
	return first
}

// runsController is false beside another cloud's control planes. With KubeSpan the
// controller only serves Services, and two clouds' would fight over each one.
func runsController(c *cluster.Cluster, s *cluster.Site) bool {
	return c.Spec.Addons.CloudController.Enabled && s.HasControlPlanes()
}

func allScaleway(c *cluster.Cluster) bool {
	return !slices.ContainsFunc(c.Sites, func(s *cluster.Site) bool { return s.Provider != name })
}

// controllerVersion is what the spec asks for, and where.
func controllerVersion(c *cluster.Cluster) (string, *field.Path) {
	addon, path := c.Spec.Addons.CloudController, cluster.SpecPath("addons", "cloudController")
	if version := addon.Providers[name].Version; version != "" || !allScaleway(c) {
		return strings.TrimSpace(version), path.Child("providers").Key(name).Child("version")
	}
	return strings.TrimSpace(addon.Version), path.Child("version")
}

func (d *defaulter) addons() field.ErrorList {
	c, s := d.cluster, d.site
	if s != addonSite(c) {
		return nil
	}
	var errs field.ErrorList
	spec := c.Spec.Addons
	if runsController(c, s) || spec.CSI.Enabled {
		errs = d.NeedCredentials(s, "Scaleway's cloud controller or volume driver", keyAccess, keySecret, keyProject)
	}

	const noChart = "Scaleway's cloud controller has no chart; remove the values"
	path := cluster.SpecPath("addons", "cloudController")
	if spec.CloudController.Values != nil && allScaleway(c) {
		errs = append(errs, field.Forbidden(path.Child("values"), noChart))
	}
	if spec.CloudController.Providers[name].Values != nil {
		errs = append(errs, field.Forbidden(path.Child("providers").Key(name).Child("values"), noChart))
	}
	switch version, path := controllerVersion(c); {
	case version == "":
	case !s.HasControlPlanes():
		errs = append(errs, field.Forbidden(path, "Scaleway's cloud controller runs only where the control planes are at Scaleway; remove it"))
	case !tagSyntax.MatchString(version):
		errs = append(errs, field.Invalid(path, version, "use a tag of the image "+controllerImage+", such as "+controllerTag(c.Kubernetes)))
	}
	return errs
}

func warnOfAddons(c *cluster.Cluster, s *cluster.Site) (found cluster.Findings) {
	owner := addonSite(c)
	if !c.Spec.Addons.CSI.Enabled || owner == nil || len(s.Pools) == 0 {
		return found
	}
	if regionOf(homeZone(s)) != regionOf(homeZone(owner)) || !s.SharesProviderConfig(owner) {
		found.Warn("site %s: Scaleway's volume driver works in the project and region of site %s, so volumes may not attach to these nodes", s.Name, owner.Name)
	}
	return found
}

func addons(in provider.Input) provider.Addons {
	c := in.Cluster
	if in.Site = addonSite(c); in.Site == nil {
		return provider.Addons{}
	}
	s := newSite(in)
	controller, csi := runsController(c, s.Site), c.Spec.Addons.CSI.Enabled
	if !controller && !csi {
		return provider.Addons{}
	}

	keys := in.Credentials[s.Site.Name]
	_, network := splitID(s.id(networkName(s.Site)))
	out := provider.Addons{
		Needs: []string{provider.CredentialsOf(s.Site), networkName(s.Site)},
		Objects: []runtime.Object{workload.Secret(addonSecret, map[string]string{
			"SCW_ACCESS_KEY":         keys[keyAccess],
			"SCW_SECRET_KEY":         keys[keySecret],
			"SCW_DEFAULT_PROJECT_ID": keys[keyProject],
			"SCW_DEFAULT_REGION":     s.region,
			"SCW_DEFAULT_ZONE":       s.zone,
			"PN_ID":                  network,
		})},
	}
	restart := map[string]string{credentialsAnnotation: in.DigestKey.Hash(12, keys[keyAccess], keys[keySecret], keys[keyProject])}
	if controller {
		out.TalosInitializesNodes = true
		version, _ := controllerVersion(c)
		if v, ok := cluster.ParseVersion(version); ok {
			version = v.String()
		}
		out.Objects = append(out.Objects, controllerObjects(c, cmp.Or(version, controllerTag(in.Plan.APIServerVersion())), restart)...)
	}
	if csi {
		out.CSI = s.csi(restart)
	}
	return out
}

func (s *site) csi(restart map[string]string) *provider.Chart {
	if s.Cluster.IsAutoscaled() {
		restart = maps.Clone(restart)
		restart[workload.AnnotationSafeToEvict] = "true"
	}
	here := map[string]any{provider.LabelProvider: name}
	pools := slices.DeleteFunc(slices.Clone(s.Cluster.Pools), func(p *cluster.Pool) bool { return p.Site.Provider != name })
	class := func(className, reclaim string, isDefault bool) map[string]any {
		return map[string]any{"name": className, "default": isDefault, "reclaimPolicy": reclaim, "volumeBindingMode": "WaitForFirstConsumer", "allowVolumeExpansion": true}
	}
	return &provider.Chart{
		Name:       "scaleway-csi",
		Repository: "https://helm.scw.cloud",
		Chart:      "scaleway-csi",
		Version:    csiChartVersion,
		Namespace:  workload.Namespace,
		Values: map[string]any{
			"controller": map[string]any{
				"scaleway":       map[string]any{"existingSecretName": addonSecret},
				"podAnnotations": restart,
				"nodeSelector":   here,
				"tolerations":    workload.TolerationValues(tolerations(pools...)),
			},
			"node": map[string]any{
				"nodeSelector": maps.Clone(here),
				"tolerations":  workload.TolerationValues(workload.TolerateAll()),
			},
			// A cluster has one default class: that of the control planes' cloud.
			"storageClasses": []any{class("scw-bssd", "Delete", s.Site.HasControlPlanes()), class("scw-bssd-retain", "Retain", false)},
		},
	}
}
