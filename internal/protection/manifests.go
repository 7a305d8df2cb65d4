package protection

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

const manifestAsset = "manifest "

func (a Assets) manifests() []asset {
	// A manifest that is only in the record is nil.
	enabled := map[string]*bool{}
	for key := range a.observed.Record.Assets {
		if name, ok := strings.CutPrefix(key, manifestAsset); ok {
			enabled[name] = nil
		}
	}
	for _, m := range a.cluster.Spec.Addons.Manifests {
		enabled[m.Name] = new(ptr.Deref(m.Enabled, true))
	}
	var out []asset
	for _, name := range slices.Sorted(maps.Keys(enabled)) {
		// A step that has failed may have applied some of its objects.
		_, begun := a.observed.Record.Progress.Manifests[name]
		out = append(out, asset{
			key: manifestAsset + name, wanted: ptr.Deref(enabled[name], false), dismissed: !ptr.Deref(enabled[name], true), own: a.ownEntry(name, "addons", "manifests").Exists(),
			exists: func(p Progress) bool { return begun || p.ManifestsDelivered },
			path:   cluster.SpecPath("addons", "manifests"), loss: "delete the objects of the manifest " + name, remedy: "list it with enabled: false",
		})
	}
	off, own := a.cluster.Request.Toggle("addons", "cni", "gatewayAPI", "enabled")
	return append(out, asset{
		key: "addons.cni.gatewayAPI", wanted: a.cluster.Spec.Addons.CNI.GatewayAPI.Enabled, dismissed: off, own: own, exists: func(p Progress) bool { return p.AddonsDelivered },
		path: cluster.SpecPath("addons", "cni", "gatewayAPI"), loss: "stop Cilium from serving the Gateways", remedy: "set its enabled to false",
	})
}
