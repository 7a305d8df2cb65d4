package autoscaler

import (
	"cmp"
	"path"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

const (
	repository = "registry.k8s.io/autoscaling/cluster-autoscaler"

	mountPath = "/etc/workload"
	port      = 8085
	nonRoot   = 65532

	// minReadySeconds outlasts the 30 seconds in which it finds that it cannot reach the cluster, and exits.
	minReadySeconds = 40
)

// image follows the Kubernetes minor, because the autoscaler has that version's scheduler built in. A newer cluster gets the last.
func image(given string, kubernetes cluster.Version) string {
	if strings.ContainsAny(path.Base(given), ":@") {
		return given
	}
	const oldest = 30
	tags := []string{"v1.30.7", "v1.31.5", "v1.32.7", "v1.33.6", "v1.34.5", "v1.35.2", "v1.36.1"}
	return cmp.Or(given, repository) + ":" + tags[min(max(kubernetes.Minor-oldest, 0), len(tags)-1)]
}

// args has only flags that all of those releases know.
func args(c *cluster.Cluster) []string {
	out := []string{
		"--cloud-provider=clusterapi",
		"--node-group-auto-discovery=clusterapi:namespace=" + c.Namespace + ",clusterName=" + c.ID,
		"--kubeconfig=" + path.Join(mountPath, v1alpha1.KeyKubeconfig),
		// With no --cloud-config, the management cluster is then the pod's own.
		"--clusterapi-cloud-config-authoritative=true",

		// The lease is in the workload cluster, and is to outlast the restart of an API server there.
		"--leader-elect-resource-name=" + leaseName, "--leader-elect-lease-duration=90s", "--leader-elect-renew-deadline=75s", "--leader-elect-retry-period=10s",

		// The zones of a pool are alike. Left to compare all labels, it would find them different.
		"--balance-similar-node-groups=true", "--balancing-label=" + v1alpha1.LabelPool,
		// Before 1.33 the default is to pick a pool at random.
		"--expander=least-waste",
		// Cilium's operator puts this on a new node, which would look full for the pods that it was bought for.
		"--startup-taint=node.cilium.io/agent-not-ready",
		// A node may first wait for its image to be built. A cloud's refusal is reported at once, on the Machine.
		"--max-node-provision-time=30m",

		// An emptyDir or a hostPath may hold the only copy of something.
		"--skip-nodes-with-local-storage=true",
		// CoreDNS and the addons have no disruption budgets, and would each keep a node for good.
		"--skip-nodes-with-system-pods=false",
	}
	for _, arg := range c.Request.Input.Autoscaler.ExtraArgs {
		// The kubelet would expand $(NAME).
		out = append(out, strings.ReplaceAll(arg, "$", "$$"))
	}
	return out
}

// deployment is for the restricted Pod Security level.
func deployment(c *cluster.Cluster, kubernetes cluster.Version, kubeconfigDigest string) appsv1.Deployment {
	name, options, steps := c.ObjectName(naming.AutoscalerResource), c.Request.Input.Autoscaler, c.Request.Input.Steps
	health := corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: "/health-check", Port: intstr.FromInt32(port)}}
	pod := corev1.PodSpec{
		ServiceAccountName: name, AutomountServiceAccountToken: new(true), EnableServiceLinks: new(false),
		ImagePullSecrets: steps.ImagePullSecrets, NodeSelector: steps.NodeSelector, Tolerations: steps.Tolerations, PriorityClassName: steps.PriorityClassName,
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: new(int64(nonRoot)), RunAsGroup: new(int64(nonRoot)),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		Containers: []corev1.Container{{
			Name: "cluster-autoscaler", Image: image(options.Image, kubernetes), Command: []string{"/cluster-autoscaler"}, Args: args(c),
			Env:                      []corev1.EnvVar{{Name: "CAPI_GROUP", Value: v1alpha1.AutoscalingGroup}, {Name: "CAPI_VERSION", Value: path.Base(v1alpha1.AutoscalingAPIVersion)}},
			Resources:                *cmp.Or(options.Resources, new(workload.Requests("50m", "128Mi"))),
			Ports:                    []corev1.ContainerPort{{Name: "metrics", ContainerPort: port, Protocol: corev1.ProtocolTCP}},
			LivenessProbe:            &corev1.Probe{ProbeHandler: health, TimeoutSeconds: 5, FailureThreshold: 6},
			VolumeMounts:             []corev1.VolumeMount{{Name: "kubeconfig", MountPath: mountPath, ReadOnly: true}},
			TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
			SecurityContext: &corev1.SecurityContext{
				AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
				Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			},
		}},
		Volumes: []corev1.Volume{{Name: "kubeconfig", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name}}}},
	}
	return appsv1.Deployment{TypeMeta: workload.Type(appsv1.SchemeGroupVersion, "Deployment"), Spec: appsv1.DeploymentSpec{
		// The replicas are left out, so that a person can stop it by scaling it to 0.
		// A rolling update would keep an old pod with a dead kubeconfig available beside a new one that fails.
		Strategy: appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}, MinReadySeconds: minReadySeconds, RevisionHistoryLimit: new(int32(1)),
		Selector: &metav1.LabelSelector{MatchLabels: map[string]string{v1alpha1.LabelID: c.ID, v1alpha1.LabelComponent: v1alpha1.ComponentAutoscaler}},
		Template: corev1.PodTemplateSpec{Spec: pod, ObjectMeta: metav1.ObjectMeta{
			Labels:      map[string]string{v1alpha1.LabelID: c.ID, v1alpha1.LabelCluster: c.Name, v1alpha1.LabelComponent: v1alpha1.ComponentAutoscaler},
			Annotations: map[string]string{v1alpha1.AnnotationKubeconfigDigest: kubeconfigDigest},
		}},
	}}
}

// isAvailable reports whether a pod of the Deployment's present template runs.
func isAvailable(v object.Value) bool {
	status := v.Get("status")
	return status.Int("observedGeneration") >= v.Int("metadata", "generation") && status.Int("updatedReplicas") > 0 && status.Int("availableReplicas") > 0
}
