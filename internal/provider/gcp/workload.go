package gcp

import (
	"maps"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// These build the parts that the addons' objects share. All are in kube-system,
// which Talos exempts from Pod Security.

const (
	namespace = "kube-system"
	rbac      = "rbac.authorization.k8s.io"
)

func clusterObject(apiVersion, kind, name string, fields map[string]any) map[string]any {
	obj := map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": map[string]any{"name": name}}
	maps.Copy(obj, fields)
	return obj
}

func systemObject(apiVersion, kind, name string, fields map[string]any) map[string]any {
	obj := clusterObject(apiVersion, kind, name, fields)
	obj["metadata"] = map[string]any{"name": name, "namespace": namespace}
	return obj
}

// allow takes resources and verbs separated by spaces.
func allow(group, resources, verbs string) map[string]any {
	return map[string]any{"apiGroups": []string{group}, "resources": strings.Fields(resources), "verbs": strings.Fields(verbs)}
}

func binding(account, roleKind, role string) map[string]any {
	return map[string]any{
		"roleRef":  map[string]any{"apiGroup": rbac, "kind": roleKind, "name": role},
		"subjects": []map[string]any{{"kind": "ServiceAccount", "name": account, "namespace": namespace}},
	}
}

// authorized is a service account with rights in the whole cluster.
func authorized(name string, rules ...map[string]any) []map[string]any {
	return []map[string]any{
		systemObject("v1", "ServiceAccount", name, nil),
		clusterObject(rbac+"/v1", "ClusterRole", name, map[string]any{"rules": rules}),
		clusterObject(rbac+"/v1", "ClusterRoleBinding", name, binding(name, "ClusterRole", name)),
	}
}

// electable lets an account elect a leader, and gives it further rights in kube-system.
func electable(name string, rules ...map[string]any) []map[string]any {
	return []map[string]any{
		systemObject(rbac+"/v1", "Role", name, map[string]any{"rules": append(rules, allow("coordination.k8s.io", "leases", "get list watch create update"))}),
		systemObject(rbac+"/v1", "RoleBinding", name, binding(name, "Role", name)),
	}
}

// workload runs pods as the account of its name, on the host's network: from there
// they reach the metadata server whatever the CNI does, and before there is one.
func workload(kind, name string, annotations map[string]string, pod map[string]any) map[string]any {
	labels := map[string]string{"app.kubernetes.io/name": name}
	metadata := map[string]any{"labels": labels}
	if annotations != nil {
		metadata["annotations"] = annotations
	}
	pod["serviceAccountName"], pod["hostNetwork"] = name, true
	return systemObject("apps/v1", kind, name, map[string]any{"spec": map[string]any{
		"selector": map[string]any{"matchLabels": labels},
		"template": map[string]any{"metadata": metadata, "spec": pod},
	}})
}

// controllerNodes selects the nodes whose account has the grants.
func (s *site) controllerNodes() map[string]string {
	if s.controllerRole() == v1alpha1.RoleControlPlane {
		return map[string]string{"node-role.kubernetes.io/control-plane": ""}
	}
	return map[string]string{provider.LabelProvider: name, nodeLabelSite: s.Name}
}

func unprivileged() map[string]any {
	return map[string]any{"allowPrivilegeEscalation": false, "capabilities": map[string]any{"drop": []string{"ALL"}}}
}

func requests(cpu, memory string) map[string]any {
	return map[string]any{"requests": map[string]string{"cpu": cpu, "memory": memory}}
}
