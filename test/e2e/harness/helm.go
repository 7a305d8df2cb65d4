//go:build e2e

package harness

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/dynamic"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// maxReleaseName is Helm's limit.
const maxReleaseName = 53

// helm plays provider-helm. It has no charts, so all that a release puts into the
// workload cluster is a Secret of type helm.sh/release.v1, whose key "release"
// holds the forProvider. Like Helm it needs that cluster's API, also to uninstall.
type helm struct{ w *World }

type release struct {
	Chart               struct{ Name, Repository, Version, URL string }
	Namespace           string
	SkipCreateNamespace bool
	ValuesFrom          []struct {
		SecretKeyRef *struct {
			Name, Key string
			Optional  bool
		}
	}
}

func (helm) Kinds() []schema.GroupVersionKind {
	return []schema.GroupVersionKind{{Group: "helm.m.crossplane.io", Version: "v1beta1", Kind: "Release"}}
}

func (h helm) Apply(mr *Object, _ standin.Objects) (standin.Status, error) {
	// With Observe alone, provider-helm neither installs nor upgrades.
	if !allows(mr, "Create") && !allows(mr, "Update") {
		return standin.Status{}, nil
	}
	r, err := h.read(mr)
	if err != nil {
		return standin.Status{}, err
	}
	if err := h.check(mr, r); err != nil {
		return standin.Status{}, err
	}
	client, err := h.connect(mr)
	if err != nil {
		return standin.Status{}, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if !r.SkipCreateNamespace {
		namespace := coreObject("Namespace", r.Namespace)
		_, err := client.Resource(corev1.SchemeGroupVersion.WithResource("namespaces")).Create(ctx, namespace, metav1.CreateOptions{})
		if err != nil && !kerrors.IsAlreadyExists(err) {
			return standin.Status{}, errors.Wrap(err, "cannot create the release's namespace")
		}
	}
	data, err := json.Marshal(mr.Object["spec"].(map[string]any)["forProvider"])
	if err != nil {
		return standin.Status{}, err
	}
	secret := coreObject("Secret", storageName(mr))
	secret.Object["type"], secret.Object["data"] = "helm.sh/release.v1", map[string]any{"release": data}
	if _, err := storage(client, r).Apply(ctx, secret.GetName(), secret, metav1.ApplyOptions{FieldManager: "helm"}); err != nil {
		return standin.Status{}, errors.Wrap(err, "cannot install the release")
	}
	h.setCNI(mr, r, true)
	return standin.Status{ExternalName: releaseName(mr), Fields: map[string]any{"atProvider": map[string]any{"state": "deployed", "revision": 1}}}, nil
}

func (h helm) Delete(mr *Object, _ standin.Objects) error {
	r, err := h.read(mr)
	if err != nil {
		return err
	}
	client, err := h.connect(mr)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if err := ignoreNotFound(storage(client, r).Delete(ctx, storageName(mr), metav1.DeleteOptions{})); err != nil {
		return errors.Wrap(err, "cannot uninstall the release")
	}
	h.setCNI(mr, r, false)
	return nil
}

func (helm) read(mr *Object) (release, error) {
	r := release{Namespace: mr.GetNamespace()}
	data, err := json.Marshal(mr.Object["spec"].(map[string]any)["forProvider"])
	if err != nil {
		return r, err
	}
	return r, json.Unmarshal(data, &r)
}

func (h helm) check(mr *Object, r release) error {
	if name := releaseName(mr); len(name) > maxReleaseName || validation.IsDNS1123Subdomain(name) != nil {
		return errors.Errorf("cannot name a release %q", name)
	}
	if r.Chart.URL == "" && (r.Chart.Name == "" || r.Chart.Repository == "") {
		return errors.New("cannot pull a chart without a URL, or a name and a repository")
	}
	for _, from := range r.ValuesFrom {
		if ref := from.SecretKeyRef; ref != nil && !ref.Optional && h.w.secret(mr.GetNamespace(), ref.Name)[cmp.Or(ref.Key, "values.yaml")] == nil {
			return errors.Errorf("cannot read values from the Secret %q", ref.Name)
		}
	}
	return nil
}

func (h helm) connect(mr *Object) (dynamic.Interface, error) {
	kubeconfig, err := credentials(h.w.store, mr)
	if err != nil {
		return nil, err
	}
	c := h.w.owner(mr)
	if c == nil {
		return nil, errors.New("cannot reach the workload cluster: its test has ended")
	}
	config, err := c.restConfig(kubeconfig)
	if err != nil {
		return nil, err
	}
	return dynamic.NewForConfig(config)
}

// setCNI tells the nodes whether they have a network plugin.
func (h helm) setCNI(mr *Object, r release, installed bool) {
	if c := h.w.owner(mr); c != nil && r.Chart.Name == "cilium" {
		c.Talos.SetCNI(installed)
	}
}

func releaseName(mr *Object) string { return cmp.Or(mr.GetAnnotations()[externalName], mr.GetName()) }

func storageName(mr *Object) string { return "sh.helm.release.v1." + releaseName(mr) + ".v1" }

func storage(client dynamic.Interface, r release) dynamic.ResourceInterface {
	return client.Resource(corev1.SchemeGroupVersion.WithResource("secrets")).Namespace(r.Namespace)
}

func coreObject(kind, name string) *Object {
	return &Object{Object: map[string]any{"apiVersion": "v1", "kind": kind, "metadata": map[string]any{"name": name}}}
}
