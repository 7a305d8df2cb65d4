package protection

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// volumeAsset starts the key of a volume, which goes on with <pool>/<name>.
const volumeAsset = "volume "

// volumes are those of the pools that have nodes. A pool that leaves the spec is an asset of its own.
func (a Assets) volumes(plan membership.Plan) []asset {
	var out []asset
	for _, p := range a.cluster.Pools {
		names := sets.New(p.Shape.Volumes.Names()...)
		for key := range a.observed.Record.Assets {
			if name, ok := strings.CutPrefix(key, volumeAsset+p.Name+"/"); ok {
				names.Insert(name)
			}
		}
		if nodes := plan.InPool(p); len(names) > 0 && len(nodes) > 0 {
			for _, name := range sets.List(names) {
				out = append(out, a.volume(p, name, nodes))
			}
		}
	}
	return out
}

func (a Assets) volume(p *cluster.Pool, name string, nodes membership.Nodes) asset {
	listed := slices.ContainsFunc(p.Spec.Volumes, func(v v1alpha1.Volume) bool { return v.Name == name })
	wanted := p.Shape.Volumes.Has(name)
	return asset{
		key: volumeAsset + p.Name + "/" + name, wanted: wanted, dismissed: listed && !wanted,
		own: slices.ContainsFunc(a.ownEntry(p.Name, "pools").List("volumes"), func(v object.Value) bool { return v.Text("name") == name }),
		exists: func(Progress) bool {
			return nodes.Any(func(n *membership.Node) bool {
				v, _ := n.Shape.Volumes.Named(name)
				return v.DiskID != ""
			})
		},
		path: p.Path.Child("volumes"), loss: "delete the volume " + name + " of the pool " + p.Name + " and its data", remedy: "list it with enabled: false",
	}
}
