package machineconfig

import (
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

func secretOf(n *membership.Node, name string, data []byte, annotation string) *resource.Resource {
	secret := &resource.Resource{Resource: resource.Secret(name, v1alpha1.ComponentMachineConfig, map[string]any{v1alpha1.KeyConfig: data}), Site: n.Pool.Site}
	if secret.Pool = n.Pool; n.HasOwnConfig() {
		secret.Node = n
	}
	if annotation != "" {
		// It is part of the object, so that a Secret which is held keeps the annotation that goes with its data.
		secret.Object["metadata"] = map[string]any{"annotations": map[string]string{v1alpha1.AnnotationInputsDigest: annotation}}
		// A preview has no annotation, and must be refused for its size exactly when the cluster would be.
		secret.TransientBytes = len(v1alpha1.AnnotationInputsDigest) + len(annotation) + annotationFraming
	}
	return secret
}

// annotationFraming is what object.Size counts for an object's only annotation, besides its key and value.
const annotationFraming = 30

// secretPrefix starts the composition names of a pool's config Secrets.
func secretPrefix(pool *cluster.Pool) string { return "config-" + pool.Name + "-" }

// secretName is the composition name of the Secret with a node's config.
func secretName(n *membership.Node) string {
	if n.HasOwnConfig() {
		return "config-" + n.Key()
	}
	name, current := secretPrefix(n.Pool)+n.Shape.Zone, n.Pool.Shape
	if current.Zone = n.Shape.Zone; !current.Equal(n.Shape) {
		// A node from before an edit has labels and links of its own.
		name += shapeSuffix(n.Shape)
	}
	return name
}

func shapeSuffix(shape record.Shape) string {
	shape.Delivery, shape.Volumes = "", shape.Volumes.WithoutIDs()
	return "-" + digest.Hash(6, record.Encode(record.Node{Shape: shape}))
}

// SecretNamesOf lists what secretName may have given a node, for a caller without a spec. The first that exists is the node's.
func SecretNamesOf(n record.Node) []string {
	prefix := secretPrefix(&cluster.Pool{Name: n.Pool})
	return []string{prefix + strconv.FormatInt(n.Number, 10), prefix + n.Shape.Zone + shapeSuffix(n.Shape), prefix + n.Shape.Zone}
}
