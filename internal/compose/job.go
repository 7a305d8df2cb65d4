package compose

import (
	"cmp"
	"path"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	// slack covers scheduling, pulling the image and the Job's own retries.
	slack = 15 * time.Minute

	nonRoot = 65532

	// What a container exits with when it is killed or told to stop.
	killed, terminated = 137, 143
)

func checkSteps(steps v1beta1.Steps) field.ErrorList {
	if strings.ContainsAny(steps.Image, " \t\r\n") {
		return field.ErrorList{field.Invalid(spec.InputPath().Child("steps", "image"), steps.Image, "use an image reference without white space")}
	}
	return nil
}

// job builds a step's Job, for the restricted Pod Security level. It has no TTL:
// Crossplane would create a Job that had vanished anew.
func (r *call) job(s record.Step, timeout time.Duration) (map[string]any, error) {
	in := r.input.Steps
	resources := cmp.Or(in.Resources, &corev1.ResourceRequirements{
		Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("50m"), corev1.ResourceMemory: resource.MustParse("64Mi")},
		Limits:   corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("512Mi")},
	})
	pod := corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever, AutomountServiceAccountToken: new(false), EnableServiceLinks: new(false),
		ImagePullSecrets: in.ImagePullSecrets, NodeSelector: in.NodeSelector, Tolerations: in.Tolerations, PriorityClassName: in.PriorityClassName,
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: new(int64(nonRoot)), RunAsGroup: new(int64(nonRoot)),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		Containers: []corev1.Container{{
			Name: "step", Image: cmp.Or(in.Image, r.StepImage), Resources: *resources,
			Args:                     []string{"step", string(s.Kind), "--task", path.Join(task.MountPath, task.SecretKey)},
			VolumeMounts:             []corev1.VolumeMount{{Name: "task", MountPath: task.MountPath, ReadOnly: true}},
			TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
			SecurityContext: &corev1.SecurityContext{
				AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
				Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			},
		}},
		Volumes: []corev1.Volume{{Name: "task", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: r.ledger.JobName(s)}}}},
	}
	var suspend *bool
	if s.Withdrawn {
		suspend = new(true)
	}
	spec, err := object.From(batchv1.JobSpec{
		Suspend:               suspend,
		BackoffLimit:          new(int32(3)),
		ActiveDeadlineSeconds: new(int64((timeout + slack).Seconds())),
		// The policy also puts the exit code in the Job's condition, and keeps two pods from running at once.
		PodFailurePolicy: &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{
			{Action: batchv1.PodFailurePolicyActionIgnore, OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}}},
			{Action: batchv1.PodFailurePolicyActionFailJob, OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{
				Operator: batchv1.PodFailurePolicyOnExitCodesOpNotIn, Values: []int32{int32(task.Transient), int32(task.Crashed), killed, terminated},
			}},
		}},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: r.stepLabels(s)}, Spec: pod},
	})
	return map[string]any{"apiVersion": "batch/v1", "kind": "Job", "spec": spec}, err
}
