// Package job turns a step into its Job and Secret, and reads their results.
package job

import (
	"cmp"
	"path"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	// slack covers scheduling, pulling the image and the Job's own retries.
	slack = 15 * time.Minute

	nonRoot = 65532

	// What a container exits with when it is killed or told to stop.
	killed, terminated = 137, 143
)

// A template is what a Job is made from, besides its step and its task.
type template struct {
	options v1beta1.Steps

	// image is the default for that of the options. secret and account are the names of the task's Secret and of the ServiceAccount.
	image, secret, account string

	labels   map[string]string
	deadline time.Duration
}

func (in Input) build(s record.Step, t task.Task) (map[string]any, error) {
	c := in.Plan.Cluster
	return template{
		options: c.Request.Input.Steps, image: in.Image, secret: c.JobName(s.Name), account: reportObjectName(c.Identity), labels: in.labels(s), deadline: t.Timeout + slack,
	}.build(s, t)
}

// build makes a step's Job, for the restricted Pod Security level. It has no TTL:
// Crossplane would create a Job that had vanished anew.
func (from template) build(s record.Step, t task.Task) (map[string]any, error) {
	options := from.options
	resources := cmp.Or(options.Resources, &corev1.ResourceRequirements{
		Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("50m"), corev1.ResourceMemory: resource.MustParse("64Mi")},
		Limits:   corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("512Mi")},
	})
	pod := corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever, AutomountServiceAccountToken: new(false), EnableServiceLinks: new(false),
		ImagePullSecrets: options.ImagePullSecrets, NodeSelector: options.NodeSelector, Tolerations: options.Tolerations, PriorityClassName: options.PriorityClassName,
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: new(int64(nonRoot)), RunAsGroup: new(int64(nonRoot)),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		Containers: []corev1.Container{{
			Name: "step", Image: cmp.Or(options.Image, from.image), Resources: *resources,
			Args:                     []string{"step", string(s.Kind), "--task", path.Join(task.MountPath, task.SecretKey)},
			VolumeMounts:             []corev1.VolumeMount{{Name: "task", MountPath: task.MountPath, ReadOnly: true}},
			TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
			SecurityContext: &corev1.SecurityContext{
				AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
				Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			},
		}},
		Volumes: []corev1.Volume{{Name: "task", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: from.secret}}}},
	}
	// The task decides, because it never changes, and so neither does the Job.
	if t.Reporting != (task.Reporting{}) {
		pod.ServiceAccountName, pod.AutomountServiceAccountToken = from.account, new(true)
	}
	if s.Kind == task.Restore {
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "scratch", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}})
		pod.Containers[0].VolumeMounts = append(pod.Containers[0].VolumeMounts, corev1.VolumeMount{Name: "scratch", MountPath: task.ScratchPath})
	}
	var suspend *bool
	if s.Withdrawn {
		suspend = new(true)
	}
	spec, err := object.From(batchv1.JobSpec{
		Suspend:               suspend,
		BackoffLimit:          new(int32(3)),
		ActiveDeadlineSeconds: new(int64(from.deadline.Seconds())),
		// The policy also puts the exit code in the Job's condition, and keeps two pods from running at once.
		PodFailurePolicy: &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{
			{Action: batchv1.PodFailurePolicyActionIgnore, OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}}},
			{Action: batchv1.PodFailurePolicyActionFailJob, OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{
				Operator: batchv1.PodFailurePolicyOnExitCodesOpNotIn, Values: []int32{int32(task.Transient), int32(task.Crashed), killed, terminated},
			}},
		}},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: from.labels}, Spec: pod},
	})
	return map[string]any{"apiVersion": "batch/v1", "kind": "Job", "spec": spec}, err
}

func (in Input) labels(s record.Step) map[string]string {
	labels := map[string]string{v1alpha1.LabelCluster: in.Plan.Cluster.Name, v1alpha1.LabelComponent: v1alpha1.ComponentStep, v1alpha1.LabelStep: string(s.Kind)}
	if len(s.Targets) != 1 {
		return labels
	}
	if n := in.Plan.Node(s.Targets[0].Node); n != nil {
		labels[v1alpha1.LabelNode], labels[v1alpha1.LabelPool], labels[v1alpha1.LabelRole] = n.Name, n.Pool.Name, n.Pool.Role()
	}
	return labels
}
