// Package workload builds the objects that the sync step applies to the workload cluster.
package workload

import (
	"fmt"
	"strconv"

	"github.com/siderolabs/talos/pkg/machinery/constants"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Namespace has every addon's objects. Talos exempts it from Pod Security.
const Namespace = metav1.NamespaceSystem

// LabelControlPlane is the label of the control planes, and the key of their taint.
const LabelControlPlane = constants.LabelNodeRoleControlPlane

// Type names an object's kind, which the API types do not fill in themselves.
func Type(version fmt.Stringer, kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: version.String(), Kind: kind}
}

func inNamespace(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: Namespace}
}

// Secret holds credentials. No other object may.
func Secret(name string, data map[string]string) *corev1.Secret {
	secret := &corev1.Secret{TypeMeta: Type(corev1.SchemeGroupVersion, "Secret"), ObjectMeta: inNamespace(name), Data: make(map[string][]byte, len(data))}
	for key, value := range data {
		secret.Data[key] = []byte(value)
	}
	return secret
}

// ConfigMap holds files.
func ConfigMap(name string, data map[string]string) *corev1.ConfigMap {
	return &corev1.ConfigMap{TypeMeta: Type(corev1.SchemeGroupVersion, "ConfigMap"), ObjectMeta: inNamespace(name), Data: data}
}

// Deployment runs a pod as DaemonSet does.
func Deployment(name string, podAnnotations map[string]string, pod corev1.PodSpec) *appsv1.Deployment {
	selector, template := podTemplate(name, podAnnotations, pod)
	return &appsv1.Deployment{TypeMeta: Type(appsv1.SchemeGroupVersion, "Deployment"), ObjectMeta: inNamespace(name), Spec: appsv1.DeploymentSpec{Selector: selector, Template: template}}
}

// DaemonSet runs pods as the service account of its name, on the host's network. From there they
// reach a cloud's metadata service whatever the pod network does, and before there is one.
func DaemonSet(name string, podAnnotations map[string]string, pod corev1.PodSpec) *appsv1.DaemonSet {
	selector, template := podTemplate(name, podAnnotations, pod)
	return &appsv1.DaemonSet{TypeMeta: Type(appsv1.SchemeGroupVersion, "DaemonSet"), ObjectMeta: inNamespace(name), Spec: appsv1.DaemonSetSpec{Selector: selector, Template: template}}
}

func podTemplate(name string, annotations map[string]string, pod corev1.PodSpec) (*metav1.LabelSelector, corev1.PodTemplateSpec) {
	labels := map[string]string{"app.kubernetes.io/name": name}
	pod.ServiceAccountName, pod.HostNetwork = name, true
	return &metav1.LabelSelector{MatchLabels: labels}, corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels, Annotations: annotations}, Spec: pod}
}

// KubePrismEnv points a container at its node's proxy for the API, which answers before there is a service network.
func KubePrismEnv() []corev1.EnvVar {
	return []corev1.EnvVar{{Name: "KUBERNETES_SERVICE_HOST", Value: "127.0.0.1"}, {Name: "KUBERNETES_SERVICE_PORT", Value: strconv.Itoa(constants.DefaultKubePrismPort)}}
}

// Unprivileged takes every capability from a container.
func Unprivileged() *corev1.SecurityContext {
	return &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}}
}

// Requests takes constants such as 50m and 64Mi.
func Requests(cpu, memory string) corev1.ResourceRequirements {
	return corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse(memory)}}
}

// Tolerate tolerates the taints of these keys, whatever their value and effect. The empty key matches every taint.
func Tolerate(keys ...string) []corev1.Toleration {
	out := make([]corev1.Toleration, len(keys))
	for i, key := range keys {
		out[i] = corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists}
	}
	return out
}

// TolerateAll is for a pod that must run on its node whatever the taints.
func TolerateAll() []corev1.Toleration { return Tolerate("") }

// AnnotationSafeToEvict is for a pod whose emptyDir holds only a socket, and would keep cluster-autoscaler from removing its node.
const AnnotationSafeToEvict = "cluster-autoscaler.kubernetes.io/safe-to-evict"
