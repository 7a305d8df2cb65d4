package addon

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// A reservedChart is one that other clusters install too.
type reservedChart struct {
	chart, repository string

	// addon is the block of spec.addons that installs it. It is empty for the platform's charts.
	addon string
}

// builtInCharts has those of every cloud, whichever this cluster is at.
var builtInCharts = []reservedChart{
	{ciliumName, ciliumRepository, "cni"},
	{talosControllerName, talosControllerRepository, "cloudController"},
	{"hcloud-cloud-controller-manager", "https://charts.hetzner.cloud", "cloudController"},
	{"hcloud-csi", "https://charts.hetzner.cloud", "csi"},
	{"scaleway-csi", "https://helm.scw.cloud", "csi"},
}

// cacheKey is all that provider-helm tells one downloaded chart from another by. Its cache
// serves every cluster (v1.4.0, pkg/clients/helm/client.go).
func cacheKey(c provider.Chart) string { return c.Chart + "-" + c.Version }

// matches reports whether a chart would be cached as some version of the reserved one.
func (r reservedChart) matches(c provider.Chart) bool {
	version, ok := strings.CutPrefix(cacheKey(c), r.chart+"-")
	return ok && exactVersion.MatchString(version)
}

func (k *checker) allowedRepositories() {
	for i, text := range k.c.Request.Input.Policy.ChartRepositories {
		k.repository(spec.InputPath().Child("policy", "chartRepositories").Index(i), repositoryURL(text))
	}
}

// sources refuses a chart that comes from where it may not, or that could pass for another.
func (k *checker) sources(path *field.Path, charts []v1alpha1.Chart) {
	reserved, fromPlatform := slices.Clone(builtInCharts), make([]bool, len(charts))
	for i, spec := range charts {
		if fromPlatform[i] = k.c.Request.FromPlatform(path.Index(i)); fromPlatform[i] && spec.Repository != "" {
			reserved = append(reserved, reservedChart{chart: ownChart(spec).Chart, repository: ownChart(spec).Repository})
		}
	}
	cached := map[string]string{}
	for i, spec := range charts {
		chart := ownChart(spec)
		if !ptr.Deref(spec.Enabled, true) || repositoryProblem(chart.Repository) != "" {
			continue
		}
		at, before := path.Index(i), len(k.found.Errors)
		if !fromPlatform[i] {
			k.ownSource(at, chart, reserved)
		}
		if other, ok := cached[cacheKey(chart)]; ok && other != chart.Repository && len(k.found.Errors) == before {
			k.add(field.Forbidden(at.Child("repository"), fmt.Sprintf("another release takes %s %s from %s, and provider-helm would install whichever it fetched first; use one repository for both", chart.Chart, chart.Version, other)))
		}
		cached[cacheKey(chart)] = chart.Repository
	}
}

func (k *checker) ownSource(path *field.Path, chart provider.Chart, reserved []reservedChart) {
	same := slices.DeleteFunc(slices.Clone(reserved), func(r reservedChart) bool { return !r.matches(chart) })
	if len(same) > 0 && !slices.ContainsFunc(same, func(r reservedChart) bool { return r.repository == chart.Repository }) {
		k.add(field.Forbidden(path.Child("repository"), fmt.Sprintf(
			"provider-helm caches charts by name and version alone, so other clusters could get this one in place of %s; use the repository %s, or list the chart in the Input's defaults.addons.charts", same[0].chart, same[0].repository)))
		return
	}
	if allowed := k.c.Request.Input.Policy.ChartRepositories; len(allowed) > 0 && !slices.ContainsFunc(allowed, func(base string) bool { return under(repositoryURL(base), chart.Repository) }) {
		usable := slices.DeleteFunc(slices.Clone(allowed), func(base string) bool { return repositoryProblem(repositoryURL(base)) != "" })
		k.add(field.Forbidden(path.Child("repository"), "the platform's policy (chartRepositories) allows only "+strings.Join(usable, ", ")))
	}
	for _, r := range same {
		if lock := k.addonLock(r.addon); lock != "" {
			k.add(field.Forbidden(path, fmt.Sprintf("the platform's policy locks %s, and this is that addon's chart; remove it", lock)))
		}
	}
}

// addonLock returns the lock that keeps a cluster from installing an addon's chart itself.
func (k *checker) addonLock(addon string) string {
	// With the type None, the pod network is the cluster's to bring.
	if addon == "" || (addon == "cni" && k.c.CNI == v1alpha1.None) {
		return ""
	}
	for _, name := range []string{"enabled", "type", "version", "values"} {
		if lock := k.c.Request.Lock("addons", addon, name); lock != "" {
			return lock
		}
	}
	return ""
}

// under reports whether a repository is the base or lies below it.
func under(base, repository string) bool {
	below, ok := strings.CutPrefix(repository+"/", base+"/")
	// A server would resolve dot segments, escaped or not, to a path outside the base.
	plain, err := url.PathUnescape(below)
	return ok && err == nil && !strings.Contains(plain, "..") && !strings.Contains(plain, "%")
}
