// Package schema checks objects as the API server would, without running one.
package schema

import (
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	strict "sigs.k8s.io/json"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// compiled holds a func() (*definition, error) for each file, for the life of the process.
var compiled sync.Map

// A Set is the providers' CRDs and our own. It is safe for concurrent use.
type Set struct {
	files map[string][]string
}

// Load finds the providers' CRDs, or skips the test. Each is compiled on first use.
func Load(t testing.TB) *Set {
	t.Helper()
	s := &Set{files: map[string][]string{}}
	for _, file := range kube.ProviderCRDs(t) {
		group, _, _ := strings.Cut(filepath.Base(file), "_")
		s.files[group] = append(s.files[group], file)
	}
	return s
}

// Validate returns every reason for which the API server would refuse the object,
// its status included. Crossplane fills in a missing name and namespace, so
// neither is required. The object is not changed.
func (s *Set) Validate(obj map[string]any) error {
	// The round trip copies the object, and turns whole floats into integers.
	data, err := json.Marshal(obj)
	if err != nil {
		return errors.Wrap(err, "cannot encode the object")
	}
	u := &unstructured.Unstructured{}
	if err := u.UnmarshalJSON(data); err != nil {
		return errors.New("cannot accept an object without a kind")
	}
	errs := s.check(u)
	return errors.Wrapf(errs.ToAggregate(), "cannot accept %s %q", u.GetKind(), u.GetName())
}

func (s *Set) check(u *unstructured.Unstructured) field.ErrorList {
	gvk := u.GroupVersionKind()
	if check, ok := builtin[gvk]; ok {
		return append(checkMetadata(u, gvk.Kind != "ClusterUsage"), check(u.Object)...)
	}
	find := s.find
	if gvk.Group == v1alpha1.AutoscalingGroup {
		find = findOwn
	}
	d, err := find(gvk)
	if err != nil {
		return field.ErrorList{field.Invalid(field.NewPath("kind"), gvk.String(), err.Error())}
	}
	return append(checkMetadata(u, d.namespaced), d.versions[gvk.Version].check(u.Object)...)
}

// find compiles only the files whose name could be the kind's plural.
func (s *Set) find(gvk schema.GroupVersionKind) (*definition, error) {
	plural, _ := meta.UnsafeGuessKindToResource(gvk)
	stem := plural.Resource[:max(0, len(gvk.Kind)-1)]
	for _, file := range s.files[gvk.Group] {
		if !strings.HasPrefix(filepath.Base(file), gvk.Group+"_"+stem) {
			continue
		}
		once, _ := compiled.LoadOrStore(file, sync.OnceValues(func() (*definition, error) { return compile(file) }))
		d, err := once.(func() (*definition, error))()
		if err != nil {
			return nil, err
		}
		if d.kind == gvk.Kind && d.versions[gvk.Version] != nil {
			return d, nil
		}
	}
	return nil, errors.New("no CRD serves this kind and version")
}

func checkMetadata(u *unstructured.Unstructured, namespaced bool) field.ErrorList {
	path := field.NewPath("metadata")
	var m metav1.ObjectMeta
	if errs := decode(u.Object["metadata"], &m, path); errs != nil {
		return errs
	}
	if m.Name == "" {
		m.Name = "generated"
	}
	if namespaced && m.Namespace == "" {
		m.Namespace = metav1.NamespaceDefault
	}
	return validation.ValidateObjectMeta(&m, namespaced, validation.NameIsDNSSubdomain, path)
}

// decode refuses unknown fields and wrong types.
func decode(from, into any, path *field.Path) field.ErrorList {
	data, err := json.Marshal(from)
	if err != nil {
		return field.ErrorList{field.InternalError(path, err)}
	}
	unknown, err := strict.UnmarshalStrict(data, into)
	if err := errors.Join(append(unknown, err)...); err != nil {
		return field.ErrorList{field.Invalid(path, field.OmitValueType{}, err.Error())}
	}
	return nil
}
