package compose

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// An asset is something that a revert cannot bring back. Once the cluster has it, a spec
// under deletionProtection must keep asking for it, or say outright that it is to go.
type asset struct {
	// key is its name in the cluster record.
	key string

	// wanted means that the spec asks for it, and dismissed that it says outright that it is to go.
	wanted, dismissed bool

	// own means that the deciding field is in the cluster's own spec, and not in the Input's defaults.
	own bool

	// exists may be called only once the resources are composed, except for a pool.
	exists func() bool

	// path, loss and remedy make the refusal.
	path         *field.Path
	loss, remedy string
}

// Prefixes of the assets' keys.
const (
	poolAsset  = "pool "
	chartAsset = "chart "
)

func (r *call) assets() []asset {
	return slices.Concat(r.poolAssets(), r.addonAssets(), r.chartAssets(), r.addressAssets(), []asset{r.etcdAsset()})
}

// refuseOmissions comes after the nodes are planned.
func (r *call) refuseOmissions(assets []asset) {
	for _, a := range assets {
		wasOwn, had := r.was.Assets[a.key]
		if r.was.Assets == nil && strings.HasPrefix(a.key, poolAsset) {
			had = a.exists()
		}
		// When a spec drops its own value and a default takes over, nobody has said anything.
		outright := a.dismissed && (a.own || !wasOwn)
		if !had || a.wanted || outright || !r.c.DeletionProtection {
			continue
		}
		err := field.Forbidden(a.path, fmt.Sprintf("this edit would %s without saying so, and deletionProtection is on; take the edit back, or %s", a.loss, a.remedy))
		if r.errs = append(r.errs, err); wasOwn {
			r.c.Request.BlameSpec(err)
		}
	}
}

func (r *call) recordAssets(assets []asset) {
	r.c.Record.Assets = map[string]bool{}
	for _, a := range assets {
		if _, had := r.was.Assets[a.key]; a.wanted && (had || a.exists()) {
			r.c.Record.Assets[a.key] = a.own
		}
	}
}

// ownEntry finds an item of a list in the cluster's own spec, by its name.
func (r *call) ownEntry(name string, path ...string) object.Value {
	for _, item := range r.xr.Get("spec").List(path...) {
		if item.Text("name") == name {
			return item
		}
	}
	return object.Value{}
}

func (r *call) poolAssets() []asset {
	var out []asset
	seen := map[*cluster.Pool]bool{}
	for _, n := range r.c.Nodes {
		p := n.Pool
		if p.ControlPlane || n.Phase < record.Configured || seen[p] {
			continue
		}
		seen[p] = true
		own := r.ownEntry(p.Name, "pools")
		a := asset{
			key: poolAsset + p.Name, wanted: p.Count > 0, dismissed: p.Spec.Count != nil || p.Spec.Servers != nil,
			own: own.Get("count").Any() != nil || own.Get("servers").Any() != nil, exists: func() bool { return true },
			path: p.Path, loss: "remove every node of the pool " + p.Name, remedy: "list the pool with count: 0",
		}
		if p.Site.Dedicated {
			a.loss, a.remedy = "reset every server of the pool "+p.Name, "list the pool with servers: []"
		}
		if p.Path == nil {
			a.path = cluster.SpecPath("pools")
		}
		out = append(out, a)
	}
	return out
}

func (r *call) addonAssets() []asset {
	addon := func(name, what string, enabled bool) asset {
		off, own := r.c.Request.Toggle("addons", name, "enabled")
		return asset{
			key: "addons." + name, wanted: enabled, dismissed: off, own: own, exists: func() bool { return r.c.Record.Bootstrapped && r.plan.Delivered },
			path: cluster.SpecPath("addons", name), loss: "uninstall " + what, remedy: "set its enabled to false",
		}
	}
	spec := r.c.Spec.Addons
	return []asset{addon("cloudController", "the cloud controllers", spec.CloudController.Enabled), addon("csi", "the volume drivers", spec.CSI.Enabled)}
}

func (r *call) chartAssets() []asset {
	listed := map[string]*v1alpha1.Chart{}
	for key := range r.was.Assets {
		if name, ok := strings.CutPrefix(key, chartAsset); ok {
			listed[name] = nil
		}
	}
	for i, chart := range r.c.Spec.Addons.Charts {
		listed[chart.Name] = &r.c.Spec.Addons.Charts[i]
	}
	var out []asset
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		chart := listed[name]
		disabled := chart != nil && chart.Enabled != nil && !*chart.Enabled
		out = append(out, asset{
			key: chartAsset + name, wanted: chart != nil && !disabled, dismissed: disabled, own: r.ownEntry(name, "addons", "charts").Exists(),
			exists: func() bool { return r.installed(name) },
			path:   cluster.SpecPath("addons", "charts"), loss: "uninstall the chart " + name, remedy: "list it with enabled: false",
		})
	}
	return out
}

// installed reports whether Helm has deployed a release.
func (r *call) installed(release string) bool {
	for _, v := range r.objects {
		if v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentAddon && v.Annotation(provider.AnnotationExternalName) == release && v.Is("Ready") {
			return true
		}
	}
	return false
}

func (r *call) addressAssets() []asset {
	api := r.c.API
	address := func(key, front, what string, wanted bool) asset {
		disabled, ownEnabled := r.c.Request.Toggle("api", front, "enabled")
		private, ownPublic := r.c.Request.Toggle("api", front, "public")
		return asset{
			key: key, wanted: wanted, dismissed: disabled || private, own: (ownEnabled && (wanted || disabled)) || (ownPublic && (wanted || private)),
			// Until the kubeconfig has an address, nobody can have come to rely on it.
			exists: func() bool {
				return r.has(kubeconfigResource) && r.gate.unmet(r.facts[r.c.ControlPlane().Site].API.Needs) == "" && r.frontsWork()
			},
			path: cluster.SpecPath("api", front), loss: "take " + what + " away from the Kubernetes API", remedy: "set its enabled or its public to false",
		}
	}
	balancer := address("api.loadBalancer", "loadBalancer", "the load balancer's public address", api.LoadBalancer.Public)
	vip := address("api.vip", "vip", "the VIP's public address", api.VIP.Public)
	floating := address("api.floatingIP", "loadBalancer", "the Floating IP", api.FloatingIP)

	// A public VIP and a Floating IP that the function moves are one and the same address.
	if api.FloatingIP {
		vip.dismissed, vip.own = true, true
	}
	if public := r.c.Spec.API.LoadBalancer.Public; api.VIP.Public || (public != nil && *public) {
		floating.dismissed, floating.own = true, true
	}
	floating.remedy = "set its public to true or false"
	return []asset{balancer, vip, floating}
}

// etcdAsset is a cluster's ability to lose a control plane. The count alone is no
// statement that it is to go: it may come from a default, or be meant for a pool.
func (r *call) etcdAsset() asset {
	const redundant = 3
	cp, joined, staying := r.c.ControlPlane(), 0, 0
	for _, n := range cp.Nodes {
		if n.Phase >= record.Joined {
			joined++
			if !n.Retired {
				staying++
			}
		}
	}
	return asset{
		// An invalid count is 0, and has its own error.
		key: "etcd", wanted: cp.Count != 1, dismissed: staying <= 1, own: true, exists: func() bool { return joined >= redundant },
		path: cp.Path.Child("count"), loss: "leave etcd with a single member", remedy: "list all control planes but one in spec.rollout.retire",
	}
}
