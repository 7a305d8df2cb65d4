// Package protection refuses the edits that would destroy something by accident.
package protection

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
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

	exists func(Progress) bool

	// path, loss and remedy make the refusal.
	path         *field.Path
	loss, remedy string
}

// Progress says how far the parts of a cluster have come, where its nodes do not tell.
type Progress struct {
	// AddonsDelivered means that the workload cluster has the built-in addons' objects.
	AddonsDelivered bool

	// ManifestsDelivered means that it has every manifest's, whatever the record says.
	ManifestsDelivered bool

	// EndpointInUse means that the kubeconfig has a working address, on which somebody may rely.
	EndpointInUse bool
}

// Prefixes of the assets' keys.
const (
	poolAsset        = "pool "
	chartAsset       = "chart "
	autoscalingAsset = "autoscaling "
)

// Assets are those that a cluster has, or that its spec asks for.
type Assets struct {
	cluster  *cluster.Cluster
	observed observed.Snapshot
	list     []asset
}

// FindAssets reads them from the spec and the nodes.
func FindAssets(plan membership.Plan, obs observed.Snapshot) Assets {
	a := Assets{cluster: plan.Cluster, observed: obs}
	a.list = slices.Concat(a.pools(plan.Nodes), a.autoscaledPools(plan), a.volumes(plan), a.addons(), a.charts(), a.manifests(), a.addresses(), a.environment(), []asset{a.etcd(plan.ControlPlanes())})
	a.list = append(a.list, a.externalController(plan.Nodes))
	return a
}

// RefuseOmissions has an error for each recorded asset that the spec neither wants nor dismisses.
func (a Assets) RefuseOmissions() field.ErrorList {
	var errs field.ErrorList
	recorded := a.observed.Record.Assets
	for _, item := range a.list {
		wasOwn, had := recorded[item.key]
		// A record from before assets were listed still shows which pools have nodes.
		had = had || (recorded == nil && strings.HasPrefix(item.key, poolAsset))
		// When a spec drops its own value and a default takes over, nobody has said anything.
		outright := item.dismissed && (item.own || !wasOwn)
		if !had || item.wanted || outright || !a.cluster.DeletionProtection {
			continue
		}
		err := field.Forbidden(item.path, fmt.Sprintf("this edit would %s without saying so, and deletionProtection is on; take the edit back, or %s", item.loss, item.remedy))
		if errs = append(errs, err); wasOwn {
			a.cluster.Request.BlameSpec(err)
		}
	}
	return errs
}

// Record lists the assets that the spec wants and that exist, or have existed.
func (a Assets) Record(progress Progress) state.Event {
	listed := map[string]bool{}
	for _, item := range a.list {
		if _, had := a.observed.Record.Assets[item.key]; item.wanted && (had || item.exists(progress)) {
			listed[item.key] = item.own
		}
	}
	return state.AssetsListed{Assets: listed}
}

// ownEntry finds an item of a list in the cluster's own spec, by its name.
func (a Assets) ownEntry(name string, path ...string) object.Value {
	for _, item := range a.observed.XR.Get("spec").List(path...) {
		if item.Text("name") == name {
			return item
		}
	}
	return object.Value{}
}

func (a Assets) pools(nodes membership.Nodes) []asset {
	var out []asset
	seen := sets.New[*cluster.Pool]()
	for _, n := range nodes {
		p := n.Pool
		if p.ControlPlane || !n.HasConfig() || seen.Has(p) {
			continue
		}
		seen.Insert(p)
		own := a.ownEntry(p.Name, "pools")
		item := asset{
			key: poolAsset + p.Name, wanted: p.Count > 0, dismissed: p.Spec.Count != nil || p.Spec.Servers != nil,
			own: own.Get("count").Any() != nil || own.Get("servers").Any() != nil, exists: func(Progress) bool { return true },
			path: cmp.Or(p.Path, cluster.SpecPath("pools")), loss: "remove every node of the pool " + p.Name, remedy: "list the pool with count: 0",
		}
		if p.Site.Dedicated {
			item.loss, item.remedy = "reset every server of the pool "+p.Name, "list the pool with servers: []"
		}
		if p.Autoscaling != nil {
			item.dismissed, item.own = true, own.Get("autoscaling", "max").Any() != nil
		}
		if _, wasAutoscaled := a.observed.Record.Assets[autoscalingAsset+p.Name]; wasAutoscaled {
			item.remedy = "list the pool with autoscaling: {max: 0}"
		}
		out = append(out, item)
	}
	return out
}

func (a Assets) addons() []asset {
	addon := func(name, what string, enabled bool) asset {
		off, own := a.cluster.Request.Toggle("addons", name, "enabled")
		return asset{
			key: "addons." + name, wanted: enabled, dismissed: off, own: own, exists: func(p Progress) bool { return p.AddonsDelivered },
			path: cluster.SpecPath("addons", name), loss: "uninstall " + what, remedy: "set its enabled to false",
		}
	}
	given := a.cluster.Spec.Addons
	return []asset{addon("cloudController", "the cloud controllers", given.CloudController.Enabled), addon("csi", "the volume drivers", given.CSI.Enabled)}
}

func (a Assets) charts() []asset {
	// A chart that is only in the record is nil.
	charts := map[string]*v1alpha1.Chart{}
	for key := range a.observed.Record.Assets {
		if name, ok := strings.CutPrefix(key, chartAsset); ok {
			charts[name] = nil
		}
	}
	for _, chart := range a.cluster.Spec.Addons.Charts {
		charts[chart.Name] = &chart
	}
	var out []asset
	for _, name := range slices.Sorted(maps.Keys(charts)) {
		listed := charts[name] != nil
		disabled := listed && !ptr.Deref(charts[name].Enabled, true)
		out = append(out, asset{
			key: chartAsset + name, wanted: listed && !disabled, dismissed: disabled, own: a.ownEntry(name, "addons", "charts").Exists(),
			exists: func(Progress) bool { return a.isDeployed(name) },
			path:   cluster.SpecPath("addons", "charts"), loss: "uninstall the chart " + name, remedy: "list it with enabled: false",
		})
	}
	return out
}

// isDeployed reports whether Helm has deployed a release.
func (a Assets) isDeployed(release string) bool {
	for _, v := range a.observed.Objects {
		if v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentAddon && v.Annotation(provider.AnnotationExternalName) == release && v.Is("Ready") {
			return true
		}
	}
	return false
}

// addresses are the public addresses of the Kubernetes API.
func (a Assets) addresses() []asset {
	c := a.cluster
	address := func(key, block, what string, wanted bool) asset {
		disabled, ownEnabled := c.Request.Toggle("api", block, "enabled")
		private, ownPublic := c.Request.Toggle("api", block, "public")
		enabledDecides, publicDecides := wanted || disabled, wanted || private
		return asset{
			key: key, wanted: wanted, dismissed: disabled || private, own: (ownEnabled && enabledDecides) || (ownPublic && publicDecides),
			exists: func(p Progress) bool { return p.EndpointInUse },
			path:   cluster.SpecPath("api", block), loss: "take " + what + " away from the Kubernetes API", remedy: "set its enabled or its public to false",
		}
	}
	balancer := address("api.loadBalancer", "loadBalancer", "the load balancer's public address", c.API.LoadBalancer.Public)
	vip := address("api.vip", "vip", "the VIP's public address", c.API.VIP.Public)
	floating := address("api.floatingIP", "loadBalancer", "the Floating IP", c.API.FloatingIP)

	// A public VIP and a Floating IP that the function moves are one and the same address.
	if c.API.FloatingIP {
		vip.dismissed, vip.own = true, true
	}
	if c.API.VIP.Public || ptr.Deref(c.Spec.API.LoadBalancer.Public, false) {
		floating.dismissed, floating.own = true, true
	}
	floating.remedy = "set its public to true or false"
	return []asset{balancer, vip, floating}
}

// etcd is a cluster's ability to lose a control plane. The count alone is no
// statement that it is to go: it may come from a default, or be meant for a pool.
func (a Assets) etcd(controlPlanes membership.Nodes) asset {
	const redundant = 3
	pool, joined := a.cluster.ControlPlane(), controlPlanes.Filter((*membership.Node).HasJoined)
	staying := len(joined) - joined.Count((*membership.Node).IsRetired)
	return asset{
		// An invalid count is 0, and has its own error.
		key: "etcd", wanted: pool.Count != 1, dismissed: staying <= 1, own: true, exists: func(Progress) bool { return len(joined) >= redundant },
		path: pool.Path.Child("count"), loss: "leave etcd with a single member", remedy: "list all control planes but one in spec.rollout.retire",
	}
}
