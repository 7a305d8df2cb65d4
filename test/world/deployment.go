package world

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// runDeployment plays the Deployment controller and the kubelet for the autoscaler, which reads its kubeconfig only when its pod starts.
func (w *World) runDeployment(k key, v object.Value) {
	w.t.Helper()
	if w.Talos.Bootstraps == 0 {
		w.t.Fatalf("the Deployment %s exists before there is a cluster to scale", k.name)
	}
	if a, pod := w.Autoscaler, v.Get("spec", "template"); !equal(a.pod.Struct(), pod.Struct()) {
		secret := key{namespace: k.namespace, name: pod.First("spec", "volumes").Text("secret", "secretName")}
		secret.kind.Kind = "Secret"
		a.pod, a.Kubeconfig = pod, w.objects[secret].Data(v1alpha1.KeyKubeconfig)
	}
	available, status := "True", map[string]any{"updatedReplicas": 1, "availableReplicas": 1}
	if w.PodsFail {
		available, status = "False", map[string]any{"updatedReplicas": 1}
	}
	if v.Condition("Available").Text("status") == available {
		return
	}
	status["conditions"] = []any{map[string]any{"type": "Available", "status": available, "lastTransitionTime": w.Now.Format(time.RFC3339)}}
	w.write(k, v.With(w.value(status), "status"))
}

// AutoscalerWorks reports whether every API server accepts a kubeconfig, and sync has bound its group.
func (s *Talos) AutoscalerWorks(file []byte) bool {
	c := kubeconfigClient(file)
	binds := func(o json.RawMessage) bool {
		return bytes.Contains(o, []byte(`"ClusterRoleBinding"`)) && bytes.Contains(o, []byte(`"`+c.groups[0]+`"`))
	}
	return len(c.groups) == 1 && s.refusesKubernetes(c) == "" && slices.ContainsFunc(s.Objects, binds)
}
