package schema

import (
	protection "github.com/crossplane/crossplane/apis/v2/protection/v1beta1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// builtin holds the kinds that no provider defines. Their validation is not
// importable, so these are the rules that a composed object could break; the
// end-to-end tests apply the rest.
var builtin = map[schema.GroupVersionKind]func(map[string]any) field.ErrorList{
	corev1.SchemeGroupVersion.WithKind("Secret"):         typed(checkSecret),
	corev1.SchemeGroupVersion.WithKind("ServiceAccount"): typed(func(*corev1.ServiceAccount) field.ErrorList { return nil }),
	rbacv1.SchemeGroupVersion.WithKind("Role"):           typed(func(*rbacv1.Role) field.ErrorList { return nil }),
	rbacv1.SchemeGroupVersion.WithKind("RoleBinding"):    typed(func(*rbacv1.RoleBinding) field.ErrorList { return nil }),
	appsv1.SchemeGroupVersion.WithKind("Deployment"):     typed(checkDeployment),
	batchv1.SchemeGroupVersion.WithKind("Job"):           typed(checkJob),
	protection.ClusterUsageGroupVersionKind:              typed(checkClusterUsage),
	protection.UsageGroupVersionKind:                     typed(checkUsage),
}

func typed[T any](check func(*T) field.ErrorList) func(map[string]any) field.ErrorList {
	return func(obj map[string]any) field.ErrorList {
		into := new(T)
		if errs := decode(obj, into, field.NewPath("object")); errs != nil {
			return errs
		}
		return check(into)
	}
}

func checkSecret(s *corev1.Secret) field.ErrorList {
	var errs field.ErrorList
	path, size := field.NewPath("data"), 0
	add := func(key string, length int) {
		size += length
		for _, why := range validation.IsConfigMapKey(key) {
			errs = append(errs, field.Invalid(path, key, why))
		}
	}
	for key, value := range s.Data {
		add(key, len(value))
	}
	for key, value := range s.StringData {
		add(key, len(value))
	}
	if size > corev1.MaxSecretSize {
		errs = append(errs, field.TooLong(path, "", corev1.MaxSecretSize))
	}
	return errs
}

func checkJob(j *batchv1.Job) field.ErrorList {
	path, pod := field.NewPath("spec", "template"), j.Spec.Template
	errs := metavalidation.ValidateLabels(pod.Labels, path.Child("metadata", "labels"))
	// The name becomes a label of the pods.
	for _, why := range validation.IsValidLabelValue(j.Name) {
		errs = append(errs, field.Invalid(field.NewPath("metadata", "name"), j.Name, why))
	}
	restart := pod.Spec.RestartPolicy
	if restart != corev1.RestartPolicyNever && (restart != corev1.RestartPolicyOnFailure || j.Spec.PodFailurePolicy != nil) {
		errs = append(errs, field.Invalid(path.Child("spec", "restartPolicy"), restart, "must be Never, or OnFailure without a podFailurePolicy"))
	}
	if len(pod.Spec.Containers) == 0 {
		errs = append(errs, field.Required(path.Child("spec", "containers"), ""))
	}
	for i, c := range pod.Spec.Containers {
		if c.Name == "" || c.Image == "" {
			errs = append(errs, field.Required(path.Child("spec", "containers").Index(i), "a name and an image"))
		}
	}
	return errs
}

func checkDeployment(d *appsv1.Deployment) field.ErrorList {
	path, labels := field.NewPath("spec"), d.Spec.Template.Labels
	errs := metavalidation.ValidateLabels(labels, path.Child("template", "metadata", "labels"))
	if d.Spec.Selector == nil || len(d.Spec.Selector.MatchLabels) == 0 {
		return append(errs, field.Required(path.Child("selector"), ""))
	}
	for key, value := range d.Spec.Selector.MatchLabels {
		if labels[key] != value {
			errs = append(errs, field.Invalid(path.Child("selector"), key, "does not match the template's labels"))
		}
	}
	return errs
}

func checkUsage(u *protection.Usage) field.ErrorList {
	var errs field.ErrorList
	path, of, by := field.NewPath("spec"), u.Spec.Of, u.Spec.By
	if (of.ResourceRef == nil || of.ResourceRef.Name == "") && of.ResourceSelector == nil || of.APIVersion == "" || of.Kind == "" {
		errs = append(errs, field.Required(path.Child("of"), "apiVersion, kind, and a reference or selector"))
	}
	if by != nil {
		if (by.ResourceRef == nil || by.ResourceRef.Name == "") && by.ResourceSelector == nil || by.APIVersion == "" || by.Kind == "" {
			errs = append(errs, field.Required(path.Child("by"), "apiVersion, kind, and a reference or selector"))
		}
		return errs
	}
	if u.Spec.Reason == nil {
		errs = append(errs, field.Required(path.Child("reason"), "needed without spec.by"))
	}
	if of.ResourceRef != nil && of.ResourceRef.Namespace != nil || of.ResourceSelector != nil && of.ResourceSelector.Namespace != nil {
		errs = append(errs, field.Forbidden(path.Child("of"), "cannot name a namespace without spec.by"))
	}
	return errs
}

func checkClusterUsage(u *protection.ClusterUsage) field.ErrorList {
	if of := u.Spec.Of; of.ResourceRef == nil || of.ResourceRef.Name == "" || of.APIVersion == "" || of.Kind == "" || u.Spec.Reason == nil {
		return field.ErrorList{field.Required(field.NewPath("spec"), "a reason, and the apiVersion, kind and name of a resource")}
	}
	return nil
}
