package compose

import (
	"fmt"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// AnnotationResourceName is where Crossplane keeps a resource's composition name.
const AnnotationResourceName = "crossplane.io/composition-resource-name"

// requirementPrefix keeps our requirements apart from what a pipeline step is given.
const requirementPrefix = "talos-cluster/"

var secretKind = provider.Kind{APIVersion: "v1", Kind: "Secret"}

// An observation is what exists, and what was asked for to find out more.
type observation struct {
	owner naming.Identity

	// objects are by composition name. They include other pipeline steps'.
	objects map[string]object.Value

	// found are those of them that Crossplane has lost track of, or has let go.
	found map[string]bool

	// recovering means that Crossplane did not observe the PKI.
	recovering bool

	answers      map[string]*fnv1.Resources
	requirements map[string]*fnv1.ResourceSelector

	// unanswered means that Crossplane will call again, with more. A caller that wants
	// a preview is waited for only if it says that it answers.
	unanswered, impatient bool
}

func observe(req *fnv1.RunFunctionRequest, id naming.Identity, preview bool) *observation {
	o := &observation{
		owner: id, objects: make(map[string]object.Value, len(req.GetObserved().GetResources())), found: map[string]bool{},
		answers: req.GetRequiredResources(), requirements: map[string]*fnv1.ResourceSelector{},
		impatient: preview && !slices.Contains(req.GetMeta().GetCapabilities(), fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES),
	}
	for name, resource := range req.GetObserved().GetResources() {
		if v := object.Of(resource.GetResource()); v.Exists() {
			o.objects[name] = v
		}
	}
	return o
}

func (o *observation) has(name string) bool { return o.objects[name].Exists() }

// ours reports whether this function composed an object for this cluster.
func (o *observation) ours(v object.Value) bool { return v.Label(v1alpha1.LabelID) == o.owner.ID }

// require asks for objects in the cluster's namespace, and returns them once they are given.
func (o *observation) require(key string, kind provider.Kind, selector *fnv1.ResourceSelector) []object.Value {
	selector.Namespace = &o.owner.Namespace
	return slices.DeleteFunc(o.requireAnywhere(key, kind, selector), func(v object.Value) bool { return v.Text("metadata", "namespace") != o.owner.Namespace })
}

func (o *observation) requireAnywhere(key string, kind provider.Kind, selector *fnv1.ResourceSelector) []object.Value {
	key = requirementPrefix + key
	selector.ApiVersion, selector.Kind = kind.APIVersion, kind.Kind
	o.requirements[key] = selector
	answer, ok := o.answers[key]
	o.unanswered = o.unanswered || (!ok && !o.impatient)
	var items []object.Value
	for _, item := range answer.GetItems() {
		items = append(items, object.Of(item.GetResource()))
	}
	return items
}

func (o *observation) secret(name string) object.Value {
	if name == "" {
		return object.Value{}
	}
	for _, v := range o.require("secret/"+name, secretKind, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchName{MatchName: name}}) {
		return v
	}
	return object.Value{}
}

func (o *observation) labelled(kind provider.Kind) []object.Value {
	labels := &fnv1.MatchLabels{Labels: map[string]string{v1alpha1.LabelID: o.owner.ID}}
	return o.require("all/"+kindKey(kind), kind, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: labels}})
}

func kindKey(kind provider.Kind) string { return kind.APIVersion + "/" + kind.Kind }

func parseKindKey(key string) (provider.Kind, bool) {
	i := strings.LastIndex(key, "/")
	return provider.Kind{APIVersion: key[:max(i, 0)], Kind: key[i+1:]}, i > 0
}

func kindOf(v object.Value) provider.Kind {
	return provider.Kind{APIVersion: v.Text("apiVersion"), Kind: v.Text("kind")}
}

func (o *observation) secretKey(ref v1alpha1.SecretKeyRef) []byte {
	return o.secret(ref.Name).Data(ref.Key)
}

// credentials reads each site's. lacking says, by need, what is missing.
func (r *call) credentials() (values map[string]map[string]string, lacking map[string]string) {
	values, lacking = map[string]map[string]string{}, map[string]string{}
	for _, s := range r.c.Sites {
		values[s.Name] = map[string]string{}
		var missing []string
		for _, key := range s.CredentialKeys {
			value := object.Typed(r.secret(s.Spec.CredentialsRef.Name).Data(key))
			if value == "" {
				value, missing = "MISSING", append(missing, key)
			}
			values[s.Name][key] = value
		}
		if len(missing) > 0 {
			lacking[provider.CredentialsOf(s)] = fmt.Sprintf("key %s of Secret %s (%s)", strings.Join(missing, ", "), s.Spec.CredentialsRef.Name, s.Path.Child("credentialsRef"))
		}
	}
	return values, lacking
}
