package step

import (
	"encoding/json"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// annotationMTU on Flannel's pods restarts them when the MTU changes. They read it only once.
const annotationMTU = "talos.fn.crossplane.io/mtu"

// Flannel's objects among Talos's manifests.
var (
	flannelConfig    = ref{Kind: "ConfigMap", Namespace: metav1.NamespaceSystem, Name: "kube-flannel-cfg"}
	flannelDaemonSet = ref{Group: "apps", Kind: "DaemonSet", Namespace: metav1.NamespaceSystem, Name: "kube-flannel"}
)

// fitFlannel gives Flannel an MTU, for which Talos has no setting before 1.14. It would take
// that of the private link, and pods' full-sized packets would not fit through KubeSpan.
func fitFlannel(manifests []*unstructured.Unstructured, mtu int) error {
	for _, o := range manifests {
		var err error
		switch refOf(o) {
		case flannelConfig:
			err = setBackendMTU(o, mtu)
		case flannelDaemonSet:
			err = unstructured.SetNestedField(o.Object, strconv.Itoa(mtu), "spec", "template", "metadata", "annotations", annotationMTU)
		}
		if err != nil {
			return failure.New(task.ObjectRejected, "cannot set the MTU in %s: %w", refOf(o), err)
		}
	}
	return nil
}

func setBackendMTU(configMap *unstructured.Unstructured, mtu int) error {
	const key = "net-conf.json"
	text, _, _ := unstructured.NestedString(configMap.Object, "data", key)
	netConf := map[string]any{}
	if err := json.Unmarshal([]byte(text), &netConf); err != nil {
		return err
	}
	// Talos 1.14 may have set a smaller one.
	if has, _, _ := unstructured.NestedFloat64(netConf, "Backend", "MTU"); has > 0 && int(has) <= mtu {
		return nil
	}
	if err := unstructured.SetNestedField(netConf, int64(mtu), "Backend", "MTU"); err != nil {
		return err
	}
	data, err := json.Marshal(netConf)
	if err != nil {
		return err
	}
	return unstructured.SetNestedField(configMap.Object, string(data), "data", key)
}
