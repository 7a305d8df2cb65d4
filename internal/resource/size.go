package resource

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

const (
	// MaxResponseBytes is where Crossplane drops a response.
	MaxResponseBytes = 4 << 20

	// MaxSettledBytes leaves room for user data, tasks and the status.
	MaxSettledBytes = 3 << 20

	// recordBytes is counted for each node in place of its records, which grow as it joins.
	recordBytes = 400

	// placeholderBytes is how much longer a node's observed ids and addresses may be than their placeholders.
	placeholderBytes = 256
)

// TooLarge refuses a cluster whose resources come to this many bytes.
func TooLarge(size int) *field.Error {
	return field.Forbidden(field.NewPath("spec"), fmt.Sprintf("the cluster's resources come to %d KiB or more, and Crossplane drops a response over 4 MiB; stay under %d KiB with fewer nodes, pools or zones, or smaller patches and labels",
		size>>10, MaxSettledBytes>>10))
}

// A settledSize adds up the response that a cluster will have once it has settled. That follows from
// the spec and not from how far the cluster has come, so that what was accepted is not refused half-way.
type settledSize struct{ bytes, limit int }

func newSettledSize(plan membership.Plan) *settledSize {
	wanted, recorded := 0, 0
	for _, p := range plan.Cluster.Pools {
		wanted += plan.Size(p)
	}
	for _, p := range plan.Previous.Pools {
		recorded += len(p.Nodes)
	}
	s := &settledSize{bytes: wanted * recordBytes, limit: MaxSettledBytes}
	// The autoscaler's growth is no edit, so the nodes that exist keep their allowance through it.
	if wanted <= recorded || plan.Cluster.IsAutoscaled() {
		s.limit += min(wanted, recorded) * placeholderBytes
	}
	return s
}

func (s *settledSize) add(res Resolved, v object.Value, size int) {
	ofOutgoingNode := res.Node != nil && res.Node.Intent.Action != membership.Keep
	// The copy of the spec has a limit of its own, and must never be the reason why that spec is refused.
	if res.Component == v1alpha1.ComponentStep || res.Component == v1alpha1.ComponentSpec || !res.isDeclared() || ofOutgoingNode {
		return
	}
	// These few kilobytes come only after the bootstrap.
	if res.Component == v1alpha1.ComponentTeardown {
		return
	}
	records := len(v.Annotation(v1alpha1.AnnotationNodeRecord)) + len(v.Annotation(v1alpha1.AnnotationClusterRecord))
	s.bytes += size - res.TransientBytes - records
}
