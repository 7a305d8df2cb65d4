// Package spec decodes a cluster's spec, merges the Input's defaults under it and enforces the locked fields.
//
// Two parties write the merged spec. The platform team writes the Input, and its values are
// called the platform's, as are those from the environment. The cluster's owner writes the XR's spec, and those are the cluster's own.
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

// maxSpecBytes is above the largest object that the API server stores.
const maxSpecBytes = 2 << 20

// crossplaneFields are the fields that Crossplane adds to the spec of a composite or a claim.
var crossplaneFields = []string{
	"crossplane", "claimRef", "compositeDeletePolicy", "compositionRef", "compositionRevisionRef", "compositionRevisionSelector",
	"compositionSelector", "compositionUpdatePolicy", "environmentConfigRefs", "publishConnectionDetailsTo", "resourceRef",
	"resourceRefs", "writeConnectionSecretToRef",
}

// A Request is a cluster's spec with the Input's defaults merged under it.
type Request struct {
	naming.Identity
	Spec  *v1alpha1.Spec
	Input *v1beta1.Input

	// Documents are what it was made from.
	Documents Documents

	// EditRefused means that the XR's present spec is refused, and that this is the last one that was accepted.
	EditRefused bool

	// layers records which document each value of Spec came from.
	layers layered

	// environment is nil unless the Input names a key.
	environment *environment

	// itemsByList caches layered.items by the list's path.
	itemsByList map[string][]layered

	// hasPlatform is true if the Input has defaults or locks. Without them, every value is the cluster's own.
	hasPlatform bool

	// attributed holds the errors that already name the right document. Attribute leaves them alone.
	attributed map[*field.Error]bool
}

// Load decodes the XR's spec and the Input, as WithEnvironment returns it, and merges them. It returns a Request
// along with errors whenever it can, so that the caller can add its own errors to the same refusal.
func Load(xr, input object.Value) (*Request, field.ErrorList) {
	v, path := &validator{}, field.NewPath("spec")
	req := &Request{Identity: v.identity(xr), Spec: &v1alpha1.Spec{}, Input: &v1beta1.Input{}, Documents: DocumentsOf(xr, input)}
	own, ok := v.ownSpec(req.Documents.Spec)
	if !ok {
		return nil, v.errs
	}
	// Types are checked before merging, so that an error names the document that has the value.
	defaults, poolDefaults, inputOK := v.readInput(input, req.Input)
	env, environmentOK := v.readEnvironment(input)
	locked := v.readLocks(req.Input.Policy.Locked)
	specOK := dropInvalid[v1alpha1.Spec](v, path, own)
	if !inputOK || !environmentOK || !specOK {
		return nil, v.errs
	}

	req.layers, req.environment = newLayered(own, defaults, poolDefaults, locked).over(env), env
	req.itemsByList = map[string][]layered{}
	req.hasPlatform = len(defaults) > 0 || len(poolDefaults) > 0 || len(locked) > 0 || env != nil
	merged := own
	if req.hasPlatform {
		v.enforceLocks(req.layers)
		merged, _ = v.merge(req.layers).(map[string]any)
	}
	if err := decode(merged, req.Spec); err != nil {
		return nil, append(v.errs, field.Invalid(path, field.OmitValueType{}, "correct it: "+err.Error()))
	}
	req.defaultLockedTalosCIDRs()
	v.refuseDefaultRelease(req)

	req.attributed = make(map[*field.Error]bool, len(v.errs))
	for _, err := range v.errs {
		req.attributed[err] = true
	}
	return req, v.errs
}

// Empty returns a Request that has only the cluster's identity, for an XR of which Load returns none.
func Empty(xr object.Value) *Request {
	return &Request{Identity: new(validator).identity(xr), Spec: &v1alpha1.Spec{}, Input: &v1beta1.Input{}}
}

// InputPath returns the root of the paths in errors about the Input.
func InputPath() *field.Path { return field.NewPath("input") }

// ownSpec returns a copy of the XR's own spec.
func (v *validator) ownSpec(spec object.Value) (map[string]any, bool) {
	path := field.NewPath("spec")
	if !isObjectOrUnset(spec) {
		v.addDropped(path, "use an object")
		return nil, false
	}
	if size := object.Size(spec.Struct()); size > maxSpecBytes {
		v.add(field.Forbidden(path, fmt.Sprintf("it has about %d KiB; stay under %d KiB, with at most %d KiB of patches", size>>10, maxSpecBytes>>10, v1alpha1.MaxPatchBytes>>10)))
		return nil, false
	}
	return spec.Map(), true
}

// readInput decodes the Input, and returns its two sets of defaults unstructured. It returns
// false if it dropped a value. Going on would report the missing default as an error in the spec.
func (v *validator) readInput(input object.Value, into *v1beta1.Input) (defaults, poolDefaults map[string]any, ok bool) {
	firstError, path := len(v.errs), InputPath()
	fields := input.With(nil, "metadata").With(nil, "defaults").With(nil, "poolDefaults").With(nil, EnvironmentField).Map()
	defaults, poolDefaults = input.Map("defaults"), input.Map("poolDefaults")
	for _, name := range []string{"defaults", "poolDefaults"} {
		if !isObjectOrUnset(input.Get(name)) {
			v.addDropped(path.Child(name), "use an object")
		}
	}
	withinLimit := dropInvalid[v1beta1.Input](v, path, fields) &&
		dropInvalid[v1alpha1.Spec](v, path.Child("defaults"), defaults) &&
		dropInvalid[v1alpha1.Pool](v, path.Child("poolDefaults"), poolDefaults)
	if !withinLimit {
		return nil, nil, false
	}
	if err := decode(fields, into); err != nil {
		v.addDropped(path, "correct it: "+err.Error())
	}
	isInput := into.APIVersion == v1beta1.APIVersion && into.Kind == v1beta1.Kind
	if into.Kind != "" && !isInput {
		v.add(field.Invalid(path.Child("kind"), into.APIVersion+" "+into.Kind, "use "+v1beta1.APIVersion+" "+v1beta1.Kind))
	}
	for _, name := range []string{"name", "servers"} {
		if poolDefaults[name] != nil {
			v.add(field.Forbidden(path.Child("poolDefaults", name), "no two pools can share it; remove it, or list whole pools in defaults.pools"))
			delete(poolDefaults, name)
		}
	}
	return defaults, poolDefaults, !slices.ContainsFunc(v.errs[firstError:], isDropped)
}

func isObjectOrUnset(v object.Value) bool { return v.Struct() != nil || v.Any() == nil }

// identity returns the cluster's name and namespace, which are the claim's if there is one.
// A namespaced XR's claimRef is ignored, so that a tenant cannot reach into another namespace.
// Only Crossplane or an administrator can write a cluster-scoped composite.
func (v *validator) identity(xr object.Value) naming.Identity {
	kind, namespace, name := xr.Text("kind"), xr.Text("metadata", "namespace"), xr.Name()
	claim := xr.Get("spec", "claimRef")
	if isClaimed := namespace == "" && claim.Text("namespace") != ""; isClaimed {
		kind, namespace, name = claim.Text("kind"), claim.Text("namespace"), claim.Text("name")
	} else if kind == v1alpha1.KindComposite {
		v.add(field.Required(field.NewPath("spec", "claimRef"), "an "+kind+" has no namespace for its resources; create a "+v1alpha1.KindClaim+" or a "+v1alpha1.KindCluster+" instead"))
	}
	namespace = cmp.Or(namespace, "default")
	if len(validation.IsDNS1123Label(namespace)) > 0 {
		v.add(field.Invalid(field.NewPath("metadata", "namespace"), namespace, "use at most 63 lower-case letters, digits and inner dashes"))
	}
	if len(name) > 63 || len(validation.IsDNS1123Subdomain(name)) > 0 {
		v.add(field.Invalid(field.NewPath("metadata", "name"), name, "the name is used as a label value; use at most 63 lower-case letters, digits and inner dashes or dots"))
	}
	return naming.Identify(kind, namespace, name)
}
