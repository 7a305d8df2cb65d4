package autoscaler

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

// What the autoscaler writes in the workload cluster's kube-system. With the default
// lease, it would wait for ever behind an autoscaler from before the cluster was ours.
const (
	leaseName     = "talos-cluster-autoscaler"
	statusMapName = "cluster-autoscaler-status"
)

func rbacType(kind string) metav1.TypeMeta { return workload.Type(rbacv1.SchemeGroupVersion, kind) }

func named(rule rbacv1.PolicyRule, names ...string) rbacv1.PolicyRule {
	rule.ResourceNames = names
	return rule
}

func account() corev1.ServiceAccount {
	return corev1.ServiceAccount{TypeMeta: workload.Type(corev1.SchemeGroupVersion, rbacv1.ServiceAccountKind), AutomountServiceAccountToken: new(false)}
}

// role is for the management cluster. It can mark a Machine of another cluster in the
// namespace, whose names change too often to list. A mark alone removes no node.
func role(machineSets []string) rbacv1.Role {
	rules := []rbacv1.PolicyRule{
		workload.Allow(v1alpha1.AutoscalingGroup, "machinesets", "list watch"),
		workload.Allow(v1alpha1.AutoscalingGroup, "machines", "get list watch update"),
	}
	// A rule without names would cover every MachineSet.
	if len(machineSets) > 0 {
		// The releases before 1.33 update the scale, and the later ones patch it.
		rules = append(rules, named(workload.Allow(v1alpha1.AutoscalingGroup, "machinesets/scale", "get update patch"), machineSets...))
	}
	return rbacv1.Role{TypeMeta: rbacType("Role"), Rules: rules}
}

func binding(name, namespace string) rbacv1.RoleBinding {
	return rbacv1.RoleBinding{
		TypeMeta: rbacType("RoleBinding"),
		RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: name},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: name}},
	}
}

// clusterRules let it simulate the scheduler, and taint and drain a node. It waits for a list of each kind before it starts.
func clusterRules() []rbacv1.PolicyRule {
	const follow = "list watch"
	return []rbacv1.PolicyRule{
		workload.Allow("", "nodes", "get list watch update"),
		workload.Allow("", "pods", "get list watch"),
		workload.Allow("", "pods/eviction", "create"),
		workload.Allow("", "events", "create patch"),
		workload.Allow("", "namespaces persistentvolumeclaims persistentvolumes replicationcontrollers services", follow),
		workload.Allow("apps", "daemonsets replicasets statefulsets", follow),
		workload.Allow("batch", "jobs", follow),
		workload.Allow("policy", "poddisruptionbudgets", follow),
		workload.Allow("resource.k8s.io", "deviceclasses resourceclaims resourceslices", follow),
		workload.Allow("storage.k8s.io", "csidrivers csinodes csistoragecapacities storageclasses volumeattachments", follow),
	}
}

func namespaceRules(c *cluster.Cluster) []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{
		workload.Allow("coordination.k8s.io", "leases", "create"),
		named(workload.Allow("coordination.k8s.io", "leases", "get update"), leaseName),
		workload.Allow("", "configmaps", "create"),
		named(workload.Allow("", "configmaps", "get update delete"), statusMapName),
	}
	// That expander lists all ConfigMaps there to find its own.
	usesPriorities := func(arg string) bool {
		return strings.HasPrefix(arg, "--expander=") && strings.Contains(arg, "priority")
	}
	if slices.ContainsFunc(c.Request.Input.Autoscaler.ExtraArgs, usesPriorities) {
		rules = append(rules, workload.Allow("", "configmaps", "list watch"))
	}
	return rules
}

// workloadRights bind the same generations as the administrators' binding does, so that raising it revokes this certificate too.
func workloadRights(c *cluster.Cluster, generations record.Kubeconfigs) ([]json.RawMessage, error) {
	var groups []rbacv1.Subject
	for _, generation := range slices.Compact([]int64{generations.InUse, generations.Newest}) {
		groups = append(groups, rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.GroupKind, Name: naming.AutoscalerGroup(generation)})
	}
	clusterWide, inNamespace := metav1.ObjectMeta{Name: naming.AutoscalerUser}, metav1.ObjectMeta{Name: naming.AutoscalerUser, Namespace: workload.Namespace}
	ref := func(kind string) rbacv1.RoleRef {
		return rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kind, Name: naming.AutoscalerUser}
	}
	var objects []json.RawMessage
	for _, o := range []runtime.Object{
		&rbacv1.ClusterRole{TypeMeta: rbacType("ClusterRole"), ObjectMeta: clusterWide, Rules: clusterRules()},
		&rbacv1.ClusterRoleBinding{TypeMeta: rbacType("ClusterRoleBinding"), ObjectMeta: clusterWide, RoleRef: ref("ClusterRole"), Subjects: groups},
		&rbacv1.Role{TypeMeta: rbacType("Role"), ObjectMeta: inNamespace, Rules: namespaceRules(c)},
		&rbacv1.RoleBinding{TypeMeta: rbacType("RoleBinding"), ObjectMeta: inNamespace, RoleRef: ref("Role"), Subjects: groups},
	} {
		data, err := workload.Encode(o)
		if err != nil {
			return nil, errors.Wrap(err, "cannot encode the autoscaler's rights")
		}
		objects = append(objects, data)
	}
	return objects, nil
}
