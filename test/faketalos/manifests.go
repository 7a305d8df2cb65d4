package faketalos

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/cosi-project/runtime/pkg/resource"
	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/k8s"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
)

func bootstrapToken(cfg config.Provider) *corev1.Secret {
	token := cfg.Cluster().Token()
	return &corev1.Secret{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"},
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: "bootstrap-token-" + token.ID()},
		Type:       corev1.SecretTypeBootstrapToken,
		Data:       map[string][]byte{"token-id": []byte(token.ID()), "token-secret": []byte(token.Secret())},
	}
}

func kubeProxy(cfg config.Provider) *appsv1.DaemonSet {
	return daemonSet("kube-proxy", cfg.Cluster().Proxy().Image())
}

// flannelConfig has the names and keys of Talos v1.13.9's (k8stemplates/flannel.go).
func flannelConfig(cfg config.Provider) *corev1.ConfigMap {
	return &corev1.ConfigMap{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: "kube-flannel-cfg"},
		Data:       map[string]string{"net-conf.json": `{"Network": "` + cfg.Cluster().Network().PodCIDRs()[0] + `", "Backend": {"Type": "vxlan", "Port": 4789}}`},
	}
}

// flannel has the container's name and arguments of Talos v1.13.9's.
func flannel(cfg config.Provider) *appsv1.DaemonSet {
	ds := daemonSet("kube-flannel", "example.org/flannel")
	ds.Spec.Template.Spec.Containers[0].Args = append([]string{"--ip-masq", "--kube-subnet-mgr"}, cfg.Cluster().Network().CNI().Flannel().ExtraArgs()...)
	return ds
}

func daemonSet(name, image string) *appsv1.DaemonSet {
	labels := map[string]string{"k8s-app": name}
	return &appsv1.DaemonSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "DaemonSet"},
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: name},
		Spec: appsv1.DaemonSetSpec{Selector: &metav1.LabelSelector{MatchLabels: labels}, Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: name, Image: image}}},
		}},
	}
}

// manifests stands for Talos's own with a few of them, and adds the config's inline ones.
func (n *node) manifests() ([]resource.Resource, error) {
	if !n.controlPlane() {
		return nil, nil
	}
	builtIn := map[string]any{"00-kubelet-bootstrapping-token": bootstrapToken(n.active)}
	if n.active.Cluster().Proxy().Enabled() {
		builtIn["10-kube-proxy"] = kubeProxy(n.active)
	}
	if n.active.Cluster().Network().CNI().Name() == constants.FlannelCNI {
		builtIn["05-flannel-config"], builtIn["05-flannel"] = flannelConfig(n.active), flannel(n.active)
	}
	var all []resource.Resource
	for id, typed := range builtIn {
		object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
		if err != nil {
			return nil, err
		}
		delete(object, "status")
		m := k8s.NewManifest(k8s.ControlPlaneNamespaceName, id)
		m.TypedSpec().Items = []k8s.SingleManifest{{Object: object}}
		all = append(all, m)
	}
	for _, inline := range n.active.Cluster().InlineManifests() {
		m := k8s.NewManifest(k8s.ControlPlaneNamespaceName, "99-"+inline.Name())
		for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(inline.Contents())); ; {
			var object map[string]any
			if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return nil, err
			}
			if object != nil {
				m.TypedSpec().Items = append(m.TypedSpec().Items, k8s.SingleManifest{Object: object})
			}
		}
		all = append(all, m)
	}
	return all, nil
}

// createManifests creates the built-in manifests, and lists them in the inventory, as Talos does from 1.13 on
// (v1.13.9, k8s/manifest_apply.go). Like Talos, it never updates them.
func (f *Fleet) createManifests(ctx context.Context, cfg config.Provider) bool {
	const namespace = metav1.NamespaceSystem
	opts := metav1.CreateOptions{FieldManager: constants.KubernetesFieldManagerName}
	inventory := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: constants.KubernetesBootstrapManifestsInventoryName}, Data: map[string]string{}}
	ok := true
	note := func(_ any, err error) { ok = ok && (err == nil || kerrors.IsAlreadyExists(err)) }

	token := bootstrapToken(cfg)
	note(f.backend.CoreV1().Secrets(namespace).Create(ctx, token, opts))
	inventory.Data[namespace+"_"+token.Name+"__Secret"] = ""
	var daemonSets []*appsv1.DaemonSet
	if cfg.Cluster().Proxy().Enabled() {
		daemonSets = append(daemonSets, kubeProxy(cfg))
	}
	if cfg.Cluster().Network().CNI().Name() == constants.FlannelCNI {
		daemonSets = append(daemonSets, flannel(cfg))
	}
	for _, ds := range daemonSets {
		note(f.backend.AppsV1().DaemonSets(namespace).Create(ctx, ds, opts))
		inventory.Data[namespace+"_"+ds.Name+"_apps_DaemonSet"] = ""
	}
	f.mu.Lock()
	keepsInventory := f.first(func(n *node) bool { return n.controlPlane() && !n.legacy() }) != nil
	f.mu.Unlock()
	if keepsInventory {
		note(f.backend.CoreV1().ConfigMaps(namespace).Create(ctx, inventory, opts))
	}
	return ok
}
