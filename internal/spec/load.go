// Package spec decodes a cluster's spec, merges the Input's defaults under it and enforces the locked fields.
package spec

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// crossplaneFields are what Crossplane adds to the spec of a composite or a claim.
var crossplaneFields = []string{
	"crossplane", "claimRef", "compositeDeletePolicy", "compositionRef", "compositionRevisionRef", "compositionRevisionSelector",
	"compositionSelector", "compositionUpdatePolicy", "environmentConfigRefs", "publishConnectionDetailsTo", "resourceRef",
	"resourceRefs", "writeConnectionSecretToRef",
}

// A Request is what the cluster's owner and the platform team ask for together.
type Request struct {
	naming.Identity
	Spec  *v1alpha1.Spec
	Input *v1beta1.Input

	// layers say where each value of Spec came from.
	layers layered

	// lists has the entries of the lists that have been traced, by the list's path.
	lists map[string][]layered

	// hasPlatform means that the Input has defaults or locks, so that a path may need tracing.
	hasPlatform bool

	// attributed are the errors of Load, which name their documents already.
	attributed map[*field.Error]bool
}

// A validator gathers every error, so that one refusal names them all.
type validator struct{ errs field.ErrorList }

func (v *validator) add(errs ...*field.Error) { v.errs = append(v.errs, errs...) }

// maxSpecBytes is more than the API server stores.
const maxSpecBytes = 2 << 20

// Load merges the Input's defaults under the spec. The request is nil only if the
// errors leave nothing that is worth validating.
func Load(xr, input object.Value) (*Request, field.ErrorList) {
	v, path := &validator{}, field.NewPath("spec")
	req := &Request{Identity: v.identity(xr), Spec: &v1alpha1.Spec{}, Input: &v1beta1.Input{}}
	own, ok := v.ownSpec(xr)
	if !ok {
		return nil, v.errs
	}
	// Each is sifted alone, so that an error is laid at the right door.
	defaults, poolDefaults, ok := v.platform(input, req.Input)
	locked := v.readLocks(req.Input.Policy.Locked)
	if !sift[v1alpha1.Spec](v, path, own) || !ok {
		return nil, v.errs
	}
	req.layers, req.lists = newLayered(own, defaults, poolDefaults, locked), map[string][]layered{}
	merged := own
	if req.hasPlatform = len(defaults)+len(poolDefaults)+len(locked) > 0; req.hasPlatform {
		v.enforceLocks(req.layers)
		merged, _ = v.merge(req.layers).(map[string]any)
	}
	if err := decode(merged, req.Spec); err != nil {
		return nil, append(v.errs, field.Invalid(path, field.OmitValueType{}, "correct it: "+err.Error()))
	}
	req.pinTalosSources()
	req.attributed = make(map[*field.Error]bool, len(v.errs))
	for _, err := range v.errs {
		req.attributed[err] = true
	}
	return req, v.errs
}

// ownSpec copies what the cluster's owner wrote.
func (v *validator) ownSpec(xr object.Value) (map[string]any, bool) {
	spec := xr.Get("spec")
	if spec.Struct() == nil && spec.Any() != nil {
		v.add(field.TypeInvalid(field.NewPath("spec"), field.OmitValueType{}, "use an object"))
		return nil, false
	}
	for _, name := range crossplaneFields {
		spec = spec.With(nil, name)
	}
	if size := object.Size(spec.Struct()); size > maxSpecBytes {
		v.add(field.Forbidden(field.NewPath("spec"), fmt.Sprintf("it has about %d KiB; stay under %d KiB, with at most %d KiB of patches", size>>10, maxSpecBytes>>10, v1alpha1.MaxPatchBytes>>10)))
		return nil, false
	}
	return spec.Map(), true
}

// platform reads the Input. A value that it had to drop makes it unusable: the spec
// would be blamed for the lack of a default.
func (v *validator) platform(input object.Value, into *v1beta1.Input) (defaults, poolDefaults map[string]any, ok bool) {
	before, path := len(v.errs), InputPath()
	fields := input.With(nil, "metadata").With(nil, "defaults").With(nil, "poolDefaults").Map()
	defaults, poolDefaults = input.Map("defaults"), input.Map("poolDefaults")
	for _, name := range []string{"defaults", "poolDefaults"} {
		if part := input.Get(name); part.Struct() == nil && part.Any() != nil {
			v.add(field.TypeInvalid(path.Child(name), field.OmitValueType{}, "use an object"))
		}
	}
	if !sift[v1beta1.Input](v, path, fields) || !sift[v1alpha1.Spec](v, path.Child("defaults"), defaults) || !sift[v1alpha1.Pool](v, path.Child("poolDefaults"), poolDefaults) {
		return nil, nil, false
	}
	if err := decode(fields, into); err != nil {
		v.add(field.TypeInvalid(path, field.OmitValueType{}, "correct it: "+err.Error()))
	}
	if into.Kind != "" && (into.Kind != v1beta1.Kind || into.APIVersion != v1beta1.APIVersion) {
		v.add(field.Invalid(path.Child("kind"), into.APIVersion+" "+into.Kind, "use "+v1beta1.APIVersion+" "+v1beta1.Kind))
	}
	for _, name := range []string{"name", "servers"} {
		if poolDefaults[name] != nil {
			v.add(field.Forbidden(path.Child("poolDefaults", name), "no two pools can share it; remove it, or list whole pools in defaults.pools"))
			delete(poolDefaults, name)
		}
	}
	return defaults, poolDefaults, !slices.ContainsFunc(v.errs[before:], func(err *field.Error) bool { return err.Type == field.ErrorTypeTypeInvalid })
}

// InputPath is where errors in the Input are reported.
func InputPath() *field.Path { return field.NewPath("input") }

// identity confines a cluster to its own namespace. Only a composite without one
// may name a claim, and only Crossplane or an administrator can write that.
func (v *validator) identity(xr object.Value) naming.Identity {
	kind, namespace, name := xr.Text("kind"), xr.Text("metadata", "namespace"), xr.Name()
	if claim := xr.Get("spec", "claimRef"); namespace == "" && claim.Text("namespace") != "" {
		kind, namespace, name = claim.Text("kind"), claim.Text("namespace"), claim.Text("name")
	} else if kind == v1alpha1.KindComposite {
		v.add(field.Required(field.NewPath("spec", "claimRef"), "an "+kind+" has no namespace for its resources; create a "+v1alpha1.KindClaim+" or a "+v1alpha1.KindCluster+" instead"))
	}
	namespace = cmp.Or(namespace, "default")
	if len(validation.IsDNS1123Label(namespace)) > 0 {
		v.add(field.Invalid(field.NewPath("metadata", "namespace"), namespace, "use at most 63 lower-case letters, digits and inner dashes"))
	}
	if len(name) > 63 || len(validation.IsDNS1123Subdomain(name)) > 0 {
		v.add(field.Invalid(field.NewPath("metadata", "name"), name, "it becomes a label; use at most 63 lower-case letters, digits and inner dashes or dots"))
	}
	return naming.Identify(kind, namespace, name)
}
