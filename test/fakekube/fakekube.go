// Package fakekube is as much of the Kubernetes API as it takes to register,
// cordon and drain Nodes, for tests that run with nothing but Go. Server-side
// apply and disruption budgets are tested against the real API server instead.
package fakekube

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
)

// Protected is a label that makes a pod's eviction fail as a spent budget does. Its value names the budget.
const Protected = "fakekube/protected"

var (
	route = regexp.MustCompile(`^/(?:api/v1|apis/apps/v1)(?:/namespaces/([^/]+))?/(nodes|pods|secrets|configmaps|daemonsets|persistentvolumes)(?:/([^/]+))?(?:/(status|eviction))?$`)
	lists = map[string]string{"nodes": "NodeList", "pods": "PodList", "persistentvolumes": "PersistentVolumeList"}
)

type key struct{ resource, namespace, name string }

type server struct {
	mu      sync.Mutex
	objects map[key]*unstructured.Unstructured
	version int
}

// Start serves an empty API on loopback until the test ends.
func Start(t testing.TB) *rest.Config {
	t.Helper()
	s := httptest.NewServer(&server{objects: map[key]*unstructured.Unstructured{}})
	t.Cleanup(s.Close)
	// A transport of its own, because closing any test server resets the default one.
	return &rest.Config{Host: s.URL, Transport: s.Client().Transport, QPS: -1}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	reply, refusal := s.serve(r, body)
	w.Header().Set("Content-Type", "application/json")
	if refusal != nil {
		refusal.ErrStatus.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
		reply = refusal.ErrStatus
		w.WriteHeader(int(refusal.ErrStatus.Code))
	}
	_ = json.NewEncoder(w).Encode(reply)
}

func (s *server) serve(r *http.Request, body []byte) (any, *kerrors.StatusError) {
	parts := route.FindStringSubmatch(r.URL.Path)
	if parts == nil {
		return nil, kerrors.NewBadRequest("the fake does not serve " + r.URL.Path)
	}
	k, sub := key{resource: parts[2], namespace: parts[1], name: parts[3]}, parts[4]
	if k.name == "" && r.Method == http.MethodGet {
		return s.list(k, r.URL.Query().Get("fieldSelector"))
	}
	if k.name == "" {
		return s.create(k, body)
	}
	old := s.objects[k]
	switch {
	case old == nil:
		return nil, kerrors.NewNotFound(schema.GroupResource{Resource: k.resource}, k.name)
	case r.Method == http.MethodGet:
		return old, nil
	case sub == "eviction" && old.GetLabels()[Protected] != "":
		return nil, budgetSpent(old.GetLabels()[Protected])
	case sub == "eviction":
		// The pod stays until its kubelet has stopped it.
		old.SetDeletionTimestamp(new(metav1.Now()))
		return s.store(k, old), nil
	case r.Method == http.MethodDelete:
		delete(s.objects, k)
		return old, nil
	}
	return s.update(k, sub, r, body)
}

func budgetSpent(name string) *kerrors.StatusError {
	err := kerrors.NewTooManyRequests("Cannot evict pod as it would violate the pod's disruption budget.", 0)
	err.ErrStatus.Details.Causes = []metav1.StatusCause{{
		Type: policyv1.DisruptionBudgetCause, Message: "The disruption budget " + name + " needs 1 healthy pods and has 1 currently",
	}}
	return err
}

func (s *server) list(k key, selector string) (any, *kerrors.StatusError) {
	want, err := fields.ParseSelector(selector)
	if err != nil {
		return nil, kerrors.NewBadRequest(err.Error())
	}
	found := map[string]any{}
	for at, o := range s.objects {
		node, _, _ := unstructured.NestedString(o.Object, "spec", "nodeName")
		if at.resource == k.resource && (k.namespace == "" || at.namespace == k.namespace) && want.Matches(fields.Set{"spec.nodeName": node}) {
			found[at.namespace+"/"+at.name] = o
		}
	}
	var items []any
	for _, name := range slices.Sorted(maps.Keys(found)) {
		items = append(items, found[name])
	}
	return map[string]any{"apiVersion": corev1.SchemeGroupVersion.String(), "kind": lists[k.resource], "items": items}, nil
}

func (s *server) create(k key, body []byte) (any, *kerrors.StatusError) {
	o, err := decode(body)
	if err != nil {
		return nil, kerrors.NewBadRequest(err.Error())
	}
	if k.name = o.GetName(); s.objects[k] != nil {
		return nil, kerrors.NewAlreadyExists(schema.GroupResource{Resource: k.resource}, k.name)
	}
	o.SetNamespace(k.namespace)
	o.SetUID(types.UID(fmt.Sprint("uid-", s.version)))
	return s.store(k, o), nil
}

func (s *server) update(k key, sub string, r *http.Request, body []byte) (any, *kerrors.StatusError) {
	old := s.objects[k]
	if r.Method == http.MethodPatch {
		if kind := r.Header.Get("Content-Type"); kind != string(types.MergePatchType) {
			return nil, kerrors.NewBadRequest("the fake does not take " + kind)
		}
		current, err := old.MarshalJSON()
		if err == nil {
			body, err = jsonpatch.MergePatch(current, body)
		}
		if err != nil {
			return nil, kerrors.NewBadRequest(err.Error())
		}
	}
	o, err := decode(body)
	if err != nil {
		return nil, kerrors.NewBadRequest(err.Error())
	}
	if v := o.GetResourceVersion(); v != "" && v != old.GetResourceVersion() {
		return nil, kerrors.NewConflict(schema.GroupResource{Resource: k.resource}, k.name, fmt.Errorf("version %s is stale", v))
	}
	if sub == "status" {
		old.Object["status"] = o.Object["status"]
		return s.store(k, old), nil
	}
	o.Object["status"] = old.Object["status"]
	return s.store(k, o), nil
}

func (s *server) store(k key, o *unstructured.Unstructured) *unstructured.Unstructured {
	s.version++
	o.SetResourceVersion(strconv.Itoa(s.version))
	s.objects[k] = o
	return o
}

// decode takes JSON or protobuf, and keeps only the fields of the kind.
func decode(body []byte) (*unstructured.Unstructured, error) {
	typed, _, err := scheme.Codecs.UniversalDeserializer().Decode(body, nil, nil)
	if err != nil {
		return nil, err
	}
	o := &unstructured.Unstructured{}
	return o, scheme.Scheme.Convert(typed, o, nil)
}
