package addon

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// Limits of one cluster. Values are in every request and response, twice over.
const (
	maxCharts      = v1alpha1.MaxCharts
	maxValuesBytes = 256 << 10

	// maxReleaseName is Helm's.
	maxReleaseName = 53
	maxURL         = 1024
)

const nameIsBuiltIn = "a built-in addon has a release of this name; choose another, or turn that addon off"

var (
	exactVersion = regexp.MustCompile(`^v?\d{1,14}\.\d{1,14}\.\d{1,14}([-+][-+.0-9A-Za-z]{1,80})?$`)
	chartName    = regexp.MustCompile(`^[0-9A-Za-z][-_.0-9A-Za-z]{0,249}$`)
)

type checker struct {
	c         *cluster.Cluster
	providers []string
	found     cluster.Findings

	valuesBytes int

	// labels has the value of each namespace's labels.
	labels map[string]string
}

// Check refuses what is wrong with spec.addons, or would be ignored. It is also called
// for a cluster whose other fields are invalid.
func Check(c *cluster.Cluster, providers []string) cluster.Findings {
	k := &checker{c: c, providers: providers, labels: map[string]string{}}
	path, spec := cluster.SpecPath("addons"), c.Spec.Addons
	k.cni(path.Child("cni"), spec.CNI)
	k.cloudAddon(path.Child("cloudController"), spec.CloudController.CloudAddon, true)
	k.cloudAddon(path.Child("csi"), spec.CSI, false)
	k.allowedRepositories()
	k.charts(path.Child("charts"), spec.Charts)
	k.gatewayAPI(path.Child("cni"), spec.CNI)
	k.manifests(path.Child("manifests"), spec)
	k.dependencies(path, spec)
	if k.valuesBytes > maxValuesBytes {
		k.add(field.Forbidden(path, fmt.Sprintf("the values of all addons have %d bytes; use at most %d, and leave out what is the chart's default", k.valuesBytes, maxValuesBytes)))
	}
	return k.found
}

func (k *checker) add(errs ...*field.Error) { k.found.Refuse(errs...) }

// limit also holds for an entry that is disabled, as it does in the schema.
func (k *checker) limit(path *field.Path, count, most int, what string) {
	if count > most {
		k.add(cluster.TooMany(path, count, most, what))
	}
}

// unused refuses whatever is set.
func (k *checker) unused(path *field.Path, r v1alpha1.Release, why string) {
	if r.Version != "" {
		k.add(field.Forbidden(path.Child("version"), why))
	}
	if r.Values != nil {
		k.add(field.Forbidden(path.Child("values"), why))
	}
}

// release returns the values, unless it refuses them.
func (k *checker) release(path *field.Path, r v1alpha1.Release) map[string]any {
	// provider-helm compares it with what is installed, and would upgrade to a range forever.
	if r.Version != "" && !exactVersion.MatchString(strings.TrimSpace(r.Version)) {
		k.add(field.Invalid(path.Child("version"), r.Version, "name one version in full, such as 1.2.3"))
	}
	if r.Values == nil {
		return nil
	}
	if k.valuesBytes += len(r.Values.Raw); k.valuesBytes > maxValuesBytes {
		return nil
	}
	values, err := valuesOf(r)
	if err != nil {
		k.add(field.Invalid(path.Child("values"), field.OmitValueType{}, "write the values as an object, not as a string or a list"))
	}
	return values
}

func (k *checker) cni(path *field.Path, spec v1alpha1.CNI) {
	switch {
	case k.c.CNI == v1alpha1.Cilium:
		values, _ := object.Build(k.release(path, spec.Release)) // what JSON gave always converts
		k.found.Add(checkCilium(path.Child("values"), object.Of(values)))
	case k.c.CNI == v1alpha1.None:
		k.unused(path, spec.Release, "the type None installs nothing; remove it, and list your pod network in addons.charts")
	// A misspelt type reads as Flannel too, and is refused already.
	case spec.Type == "" || strings.EqualFold(spec.Type, v1alpha1.Flannel):
		k.unused(path, spec.Release, "Flannel comes with Talos and has no chart; remove it, or set the type to Cilium")
	}
}

func (k *checker) cloudAddon(path *field.Path, spec v1alpha1.CloudAddon, controller bool) {
	const disabled = "the addon is not enabled; remove it, or set enabled"
	switch {
	case !spec.Enabled:
		k.unused(path, spec.Release, disabled)
	case k.severalClouds():
		k.unused(path, spec.Release, "the cluster is at several clouds, and each has its own; move it to "+path.Child("providers").Key("<provider>").String())
	default:
		k.release(path, spec.Release)
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Providers)) {
		at, r := path.Child("providers").Key(name), spec.Providers[name]
		switch why := k.absent(name, controller); {
		case !spec.Enabled:
			k.add(field.Forbidden(at, disabled))
		case why != "":
			k.add(field.Forbidden(at, why))
		default:
			k.release(at, r)
			versionSetTwice := name != talosKey && r.Version != "" && spec.Version != ""
			if versionSetTwice && !k.severalClouds() {
				k.add(field.Forbidden(path.Child("version"), at.Child("version").String()+" is set too; remove one of them"))
			}
		}
	}
}

// severalClouds counts dedicated servers as part of the cloud whose network they join.
func (k *checker) severalClouds() bool {
	return slices.ContainsFunc(k.c.Sites, func(s *cluster.Site) bool { return s.Root().Provider != k.c.Sites[0].Root().Provider })
}

// absent says why a key of providers stands for nothing that runs.
func (k *checker) absent(name string, controller bool) string {
	i := slices.IndexFunc(k.c.Sites, func(s *cluster.Site) bool { return s.Provider == name })
	switch home := k.c.ControlPlane().Site.Provider; {
	case name == talosKey && controller:
		return ""
	case !slices.Contains(k.providers, name) && controller:
		return "there is no such provider; use " + talosKey + ", or the provider of the control planes"
	case !slices.Contains(k.providers, name):
		return "there is no such provider; use that of a site"
	case i < 0:
		return "no site is at this provider; remove it"
	case k.c.Sites[i].Dedicated:
		return "dedicated servers have none of their own; remove it"
	case controller && home != "" && home != name:
		return "only the controller of the control planes' cloud runs, which is " + home + "; remove it"
	}
	return ""
}

// checkName reports whether the name of a release or a manifest is well-formed.
func (k *checker) checkName(path *field.Path, name, of string) bool {
	switch {
	case name == "":
		k.add(field.Required(path, "give the "+of+" a name"))
	case len(name) > maxReleaseName || len(validation.IsDNS1123Label(name)) > 0:
		k.add(field.Invalid(path, name, fmt.Sprintf("use at most %d lower-case letters, digits and inner dashes", maxReleaseName)))
	default:
		return true
	}
	return false
}

func (k *checker) charts(path *field.Path, charts []v1alpha1.Chart) {
	if len(charts) > maxCharts {
		k.add(field.Forbidden(path, fmt.Sprintf("%d charts are too many; use at most %d, and let one of them install the rest, such as Flux or Argo CD", len(charts), maxCharts)))
		return
	}
	builtIn := map[string]bool{ciliumName: k.c.CNI == v1alpha1.Cilium, talosControllerName: k.c.Spec.Addons.CloudController.Enabled}
	taken := map[string]bool{}
	for i, spec := range charts {
		at := path.Index(i)
		switch {
		case !k.checkName(at.Child("name"), spec.Name, "release"):
		case builtIn[spec.Name] && ptr.Deref(spec.Enabled, true):
			k.add(field.Invalid(at.Child("name"), spec.Name, nameIsBuiltIn))
		case taken[spec.Name]:
			k.add(field.Invalid(at.Child("name"), spec.Name, "this name is taken; choose another"))
		}
		taken[spec.Name] = true
		k.limit(at.Child("valuesFrom"), len(spec.ValuesFrom), v1alpha1.MaxValuesFrom, "Secrets")
		k.limit(at.Child("namespaceLabels"), len(spec.NamespaceLabels), maxNamespaceLabels, "labels")
		if ptr.Deref(spec.Enabled, true) {
			k.chart(at, spec)
		}
	}
	k.sources(path, charts)
}

func (k *checker) chart(path *field.Path, spec v1alpha1.Chart) {
	k.repository(path.Child("repository"), repositoryURL(spec.Repository))
	if spec.Chart != "" && !chartName.MatchString(spec.Chart) {
		k.add(field.Invalid(path.Child("chart"), spec.Chart, "use the chart's name alone, without a repository or a version"))
	}
	if spec.Namespace != "" && len(validation.IsDNS1123Label(spec.Namespace)) > 0 {
		k.add(field.Invalid(path.Child("namespace"), spec.Namespace, "use at most 63 lower-case letters, digits and inner dashes"))
	}
	if spec.Version == "" {
		k.add(field.Required(path.Child("version"), "name the chart's version, such as 1.2.3, so that it is never upgraded unasked"))
	}
	k.namespaceLabels(path.Child("namespaceLabels"), spec)
	k.release(path, spec.Release)
}

// repository does not repeat the value, which may hold a password.
func (k *checker) repository(path *field.Path, text string) {
	if text == "" {
		k.add(field.Required(path, "give the https:// or oci:// URL of the chart's repository"))
	} else if problem := repositoryProblem(text); problem != "" {
		k.add(field.Invalid(path, field.OmitValueType{}, problem))
	}
}

func repositoryProblem(text string) string {
	u, err := url.Parse(text)
	hasScheme := strings.HasPrefix(text, "https:") || strings.HasPrefix(text, "oci:")
	isPlain := len(text) <= maxURL && !strings.ContainsAny(text, "@?#{}\"'\\ ")
	switch {
	case err != nil || !hasScheme || u.Hostname() == "" || !isPlain:
		return "use an https:// or oci:// URL without credentials or a query"
	case strings.HasSuffix(text, ".tgz") || strings.HasSuffix(text, "/index.yaml"):
		return "use the URL of the repository, not of a file in it"
	}
	return ""
}
