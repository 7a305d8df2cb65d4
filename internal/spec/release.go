package spec

import "k8s.io/apimachinery/pkg/util/validation/field"

const releaseField = "release"

// AsksForRelease reports whether the cluster's own spec has release, whatever else it has.
func (d Documents) AsksForRelease() bool { return d.Spec.Bool(releaseField) }

// LocksRelease reports whether the Input forbids that.
func (d Documents) LocksRelease() bool { return d.locks().covering([]string{releaseField}) != nil }

// AsksForProtection is deletionProtection, read from documents that need not be valid.
func (d Documents) AsksForProtection() bool { return d.value(d.locks(), "deletionProtection") != false }

// refuseDefaultRelease keeps release out of the defaults. One that got lost would put a
// cluster that somebody else manages by then back under the function.
func (v *validator) refuseDefaultRelease(req *Request) {
	if req.Spec.Release && !req.Documents.AsksForRelease() {
		v.add(field.Forbidden(InputPath().Child("defaults", releaseField), "only a cluster's own spec can release it; remove this from the Input and from the environment"))
	}
}
