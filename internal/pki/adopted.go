package pki

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
)

// keysAreUnproven is true of an adoption until an inspection has found the running cluster to have the keys. No
// node has been created with them, so the PKI Secret follows talos.secretsRef, and wrong keys can be corrected.
func (l *loader) keysAreUnproven() bool {
	// Somebody who restores the Secret may have made it immutable.
	return l.cluster.IsAdopting() && l.cluster.Spec.Talos.SecretsRef != nil && !l.observed.HasHadNodes() && !l.observed.Objects[naming.PKIResource].Bool("immutable")
}

// followsSecretsRef reports whether the keys are to be copied again.
func (l *loader) followsSecretsRef() bool {
	return l.keys.unproven && l.lookups.SecretKey(*l.cluster.Spec.Talos.SecretsRef) != nil
}

// refuseRunningKeys keeps the keys of a cluster that runs from founding a second one. The
// discovery service would lead the nodes of each to the API servers of the other.
func (l *loader) refuseRunningKeys() {
	c, ref := l.cluster, l.cluster.Spec.Talos.SecretsRef
	founds := c.Spec.Adopt == nil && c.Restore == nil && !l.observed.Record.Adoption.Adopted
	if founds && l.lookups.Secret(ref.Name).Annotation(v1alpha1.AnnotationRunningCluster) != "" {
		l.found.Refuse(field.Invalid(cluster.SpecPath("talos", "secretsRef"), ref.Name,
			"it holds the keys of a running cluster, and a second one would be founded with them; set spec.adopt to move that cluster in, or spec.etcd.restore if it is lost, or make new keys with `talosctl gen secrets`"))
	}
}
