package observed

import (
	"fmt"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// A ReleasedBeforeError means that an earlier cluster of this name was released, and may still run.
// A new one would get the same names and labels in the cloud, and take over or delete that one's resources.
type ReleasedBeforeError struct {
	owner  naming.Identity
	secret string
}

func (e ReleasedBeforeError) Error() string {
	return fmt.Sprintf("cannot create the cluster: the Secret %s/%s is left from a released cluster of the same name, whose cloud resources would have the same names. "+
		"Give this cluster another name. If that one no longer exists, delete the Secrets with the labels %s=%s,%s",
		e.owner.Namespace, e.secret, v1alpha1.LabelID, e.owner.ID, v1alpha1.LabelReleased)
}

// refuseLeftover stops at a Secret that has outlived its XR. One that is restored along with the PKI Secret is the cluster's own.
func (s *Snapshot) refuseLeftover(v object.Value) error {
	isThisXR := func(owner object.Value) bool {
		return owner.Bool("controller") && owner.Text("uid") == s.XR.Text("metadata", "uid")
	}
	if v.Label(v1alpha1.LabelReleased) == "" || s.Has(naming.PKIResource) || slices.ContainsFunc(v.List("metadata", "ownerReferences"), isThisXR) {
		return nil
	}
	return ReleasedBeforeError{owner: s.Owner, secret: v.Name()}
}

// Unreferenced looks up the cluster's objects of those kinds that are served, and returns those that the snapshot lacks.
// Crossplane loses track of one if it reads the XR from before the reconcile that created it. The XR still owns it.
func (s Snapshot) Unreferenced(lookups *Lookups, kinds []provider.Kind) map[string]object.Value {
	missing, answered := lookups.missingKinds(kinds)
	if !answered {
		return nil
	}
	isOtherController := func(owner object.Value) bool {
		return owner.Bool("controller") && owner.Text("uid") != s.XR.Text("metadata", "uid")
	}
	found := map[string]object.Value{}
	for _, kind := range kinds {
		if slices.Contains(missing, kind) {
			continue
		}
		for _, v := range lookups.allOfKind(kind) {
			isAnothers := s.refuseLeftover(v) != nil || slices.ContainsFunc(v.List("metadata", "ownerReferences"), isOtherController)
			if name := v.Annotation(AnnotationResourceName); name != "" && !s.Has(name) && !isAnothers {
				found[name] = v
			}
		}
	}
	return found
}
