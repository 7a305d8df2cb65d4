package compose

import (
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

const (
	// maxResponseBytes is where Crossplane drops a response.
	maxResponseBytes = 4 << 20

	// maxSteadyBytes leaves room for user data, tasks and the status.
	maxSteadyBytes = 3 << 20

	// recordBytes is counted for each node in place of its records, which grow as it joins.
	recordBytes = 400

	// standInBytes is how much longer a node's observed ids and addresses may be than their stand-ins.
	standInBytes = 256
)

func tooLarge(size int) *field.Error {
	return field.Forbidden(field.NewPath("spec"), fmt.Sprintf("the cluster's resources come to %d KiB or more, and Crossplane drops a response over 4 MiB; stay under %d KiB with fewer nodes, pools or zones, or smaller patches and labels",
		size>>10, maxSteadyBytes>>10))
}

// A sizer adds up a response. The settled size follows from the spec and not from how
// far the cluster has come, so that what was accepted is not refused half-way.
type sizer struct{ now, settled, limit int }

func newSizer(r *call) *sizer {
	wanted, recorded := 0, 0
	for _, p := range r.c.Pools {
		wanted += p.Count
	}
	for _, p := range r.was.Pools {
		recorded += len(p.Nodes)
	}
	s := &sizer{settled: wanted * recordBytes, limit: maxSteadyBytes}
	if wanted <= recorded {
		s.limit += wanted * standInBytes
	}
	return s
}

// add counts a resource towards the settled size, and returns its size now.
func (s *sizer) add(o *offer, built *structpb.Struct) int {
	size, v := object.Size(built)+len(o.Name), object.Of(built)
	// A resource that no provider describes is on its way out, as is a node that is being replaced.
	if o.Component != v1alpha1.ComponentStep && o.Object != nil && (o.Node == nil || (!o.Node.Old && !o.Node.Doomed)) {
		s.settled += size - o.transient - len(v.Annotation(v1alpha1.AnnotationNodeRecord)) - len(v.Annotation(v1alpha1.AnnotationClusterRecord))
	}
	return size
}
