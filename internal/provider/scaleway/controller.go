package scaleway

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

const (
	controllerName  = "scaleway-cloud-controller-manager"
	controllerImage = "docker.io/scaleway/scaleway-cloud-controller-manager"
)

// controllerTag is the newest release for a Kubernetes minor, or for the nearest one.
func controllerTag(kubernetes cluster.Version) string {
	const oldest = 31
	tags := []string{"v0.31.0", "v0.32.0", "v0.33.0", "v0.34.3", "v0.35.4", "v0.36.2"}
	return tags[min(max(kubernetes.Minor-oldest, 0), len(tags)-1)]
}

// controllerObjects install Scaleway's cloud controller, which has no chart.
func controllerObjects(c *cluster.Cluster, tag string, podAnnotations map[string]string) []runtime.Object {
	nodeVerbs := "get list watch patch update"
	if !c.UsesKubeSpan() {
		nodeVerbs += " delete"
	}
	account := workload.Account(controllerName,
		workload.Allow("", "nodes", nodeVerbs),
		workload.Allow("", "nodes/status", "patch"),
		workload.Allow("", "services", "get list watch patch update"),
		workload.Allow("", "services/status", "patch update"),
		workload.Allow("", "events", "create patch update"),
		workload.Allow("coordination.k8s.io", "leases", "get create update"),
	)
	deployment := workload.Deployment(controllerName, podAnnotations, controllerPod(c, tag))
	// Two on one host would want the same port.
	deployment.Spec.Replicas, deployment.Spec.Strategy.Type = new(int32(1)), appsv1.RecreateDeploymentStrategyType
	return append(account, workload.RoleBinding(controllerName, "extension-apiserver-authentication-reader"), deployment)
}

// tolerations let a Deployment run on any node of these pools. They name each NoExecute
// taint, because tolerating all would keep the pod on a dead node.
func tolerations(pools ...*cluster.Pool) []corev1.Toleration {
	var keys []string
	for _, p := range pools {
		for _, taint := range p.Spec.Taints {
			if corev1.TaintEffect(taint.Effect) == corev1.TaintEffectNoExecute {
				keys = append(keys, taint.Key)
			}
		}
	}
	slices.Sort(keys)
	anyNoSchedule := corev1.Toleration{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule}
	return append([]corev1.Toleration{anyNoSchedule}, workload.Tolerate(slices.Compact(keys)...)...)
}

// controllerPod runs before there is a pod network, cluster DNS or an initialised node.
func controllerPod(c *cluster.Cluster, tag string) corev1.PodSpec {
	// Its node controller reports no IPv6 address, and adds a DNS name that keeps a
	// kubelet's certificate from being approved. The Talos controller takes its place.
	controllers := "cloud-node-lifecycle-controller,service-lb-controller"
	if c.UsesKubeSpan() {
		controllers = "service-lb-controller"
	}
	security := workload.Unprivileged()
	security.RunAsNonRoot, security.RunAsUser, security.ReadOnlyRootFilesystem = new(true), new(int64(65534)), new(true)
	return corev1.PodSpec{
		PriorityClassName: "system-cluster-critical",
		DNSPolicy:         corev1.DNSDefault,
		NodeSelector:      map[string]string{workload.LabelControlPlane: ""},
		Tolerations:       tolerations(c.ControlPlane()),
		Containers: []corev1.Container{{
			Name:  "controller",
			Image: controllerImage + ":" + tag,
			Args: []string{
				"--cloud-provider=scaleway",
				"--allow-untagged-cloud",
				"--controllers=" + controllers,
				"--configure-cloud-routes=false",
				// The default lease is that of every other cloud controller too.
				"--leader-elect-resource-name=" + controllerName,
				"--bind-address=127.0.0.1",
			},
			EnvFrom: []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: addonSecret}}}},
			Env: append(workload.KubePrismEnv(),
				corev1.EnvVar{Name: "SCW_CCM_TAGS", Value: clusterTag + "=" + c.ID},
				corev1.EnvVar{Name: "DISABLE_TAGS_SYNC", Value: "true"}),
			Resources:       workload.Requests("50m", "64Mi"),
			SecurityContext: security,
		}},
	}
}
