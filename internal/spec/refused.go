package spec

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// LoadInPlaceOf is Load for the last accepted spec, while other documents are refused. Two
// switches are taken from those all the same: deletionProtection, and a pause.
func LoadInPlaceOf(refused Documents, xr, input object.Value) (*Request, field.ErrorList) {
	req, errs := Load(xr, input)
	if req == nil {
		return nil, errs
	}
	// The refused Input may have added a lock, or have lost one by mistake.
	locked := slices.Concat(req.layers.locks, refused.locks())
	req.EditRefused = true
	// Whoever asks for a release and is refused does not mean to delete the cluster.
	req.Spec.DeletionProtection = new(refused.value(locked, "deletionProtection") != false || refused.AsksForRelease())
	req.Spec.Rollout.Paused = req.Spec.Rollout.Paused || refused.value(locked, "rollout", "paused") == true
	return req, errs
}

// locks are those that can be read from an Input that need not be valid.
func (d Documents) locks() locks {
	var names []string
	for _, item := range d.Input.List("policy", "locked") {
		names = append(names, item.Text())
	}
	return new(validator).readLocks(names)
}

// value returns a field of the cluster's own spec, or the platform's default if that is unset or locked.
func (d Documents) value(locked locks, path ...string) any {
	if own := d.Spec.Get(path...).Any(); own != nil && locked.covering(path) == nil {
		return own
	}
	return Default(d.Input, path...)
}
