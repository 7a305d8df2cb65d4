package job

import (
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Composition names of what steps need in order to report.
const (
	reportSecret  = "reports"
	reportAccount = "reports-account"
	reportRole    = "reports-role"
	reportBinding = "reports-binding"
)

// reportObjectName is the metadata.name of all four.
func reportObjectName(owner naming.Identity) string { return owner.ObjectName("step-reports") }

// perNodeKeys is more than the steps of one kind that run at once, and bounds the Secret's size.
const perNodeKeys = 32

// reportResources declares the Secret that steps patch, and an account that may do only that.
func reportResources(obs observed.Snapshot) ([]*resource.Resource, error) {
	name := reportObjectName(obs.Owner)
	rbacType := func(kind string) metav1.TypeMeta {
		return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
	}
	var out []*resource.Resource
	for _, declared := range []struct {
		name         string
		object       any
		existsBefore []string
	}{
		// It is declared without data, so that Crossplane leaves the steps' keys alone.
		{name: reportSecret, object: corev1.Secret{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}, Type: corev1.SecretTypeOpaque}},
		{name: reportAccount, object: corev1.ServiceAccount{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: rbacv1.ServiceAccountKind}, AutomountServiceAccountToken: new(false)}},
		{name: reportRole, object: rbacv1.Role{
			TypeMeta: rbacType("Role"),
			Rules:    []rbacv1.PolicyRule{{APIGroups: []string{corev1.GroupName}, Resources: []string{"secrets"}, ResourceNames: []string{name}, Verbs: []string{"patch"}}},
		}},
		// The API server refuses Crossplane a binding to a Role that does not exist yet.
		{name: reportBinding, existsBefore: []string{reportRole}, object: rbacv1.RoleBinding{
			TypeMeta: rbacType("RoleBinding"),
			RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: name},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: obs.Owner.Namespace, Name: name}},
		}},
	} {
		fields, err := object.From(declared.object)
		if err != nil {
			return nil, err
		}
		out = append(out, &resource.Resource{
			Resource:   provider.Resource{Name: declared.name, Component: v1alpha1.ComponentReport, Object: fields, Ready: true},
			ObjectName: name, ExistsBefore: declared.existsBefore,
		})
	}
	return out, nil
}

// CanReport reports whether all that a step needs for its report is observed.
func CanReport(obs observed.Snapshot) bool {
	for _, name := range []string{reportSecret, reportAccount, reportRole, reportBinding} {
		if !obs.Has(name) || obs.Objects[name].Deleting() {
			return false
		}
	}
	return true
}

// reporting tells a step where to report. Until it can, a step runs without reporting.
func reporting(obs observed.Snapshot, step record.Step) task.Reporting {
	if !CanReport(obs) {
		return task.Reporting{}
	}
	return task.Reporting{Namespace: obs.Owner.Namespace, Secret: reportObjectName(obs.Owner), Key: reportKey(step), Step: step.Name}
}

// reportKey comes from a fixed set, because nothing ever removes a key. A later step may
// overwrite a report, which then loses only its detail.
func reportKey(step record.Step) string {
	switch {
	case step.Joining:
		return "join"
	case rollout.RunsPerNode(step), step.Kind == task.Image, step.HasManifest():
		return fmt.Sprintf("%s-%d", step.Kind, step.Serial%perNodeKeys)
	}
	return string(step.Kind)
}

// readReport returns the report of an ended Job. It is the zero value if the one in the Secret is
// missing or unreadable, or is from another step, or from a pod of this one that ended with another code.
func readReport(reports object.Value, job rollout.Job) task.Report {
	var report task.Report
	if json.Unmarshal(reports.Data(reportKey(job.Step)), &report) != nil || report.Step != job.Step.Name || report.Code != job.Code {
		return task.Report{}
	}
	return report.Sanitized()
}
