package scaleway

import (
	"maps"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

const (
	controllerName  = "scaleway-cloud-controller-manager"
	controllerImage = "docker.io/scaleway/scaleway-cloud-controller-manager"

	rbacGroup = "rbac.authorization.k8s.io"
)

// controllerTag is the newest release for a Kubernetes minor, or for the nearest one.
func controllerTag(kubernetes cluster.Version) string {
	const oldest = 31
	tags := []string{"v0.31.0", "v0.32.0", "v0.33.0", "v0.34.3", "v0.35.4", "v0.36.2"}
	return tags[min(max(kubernetes.Minor-oldest, 0), len(tags)-1)]
}

// controllerObjects install Scaleway's cloud controller, which has no chart.
func controllerObjects(c *cluster.Cluster, tag string, podAnnotations map[string]any) []map[string]any {
	global := map[string]any{"name": controllerName}
	namespaced := map[string]any{"name": controllerName, "namespace": addonNamespace}
	binding := func(kind string, metadata map[string]any, roleKind, role string) map[string]any {
		return map[string]any{
			"apiVersion": rbacGroup + "/v1",
			"kind":       kind,
			"metadata":   metadata,
			"roleRef":    map[string]any{"apiGroup": rbacGroup, "kind": roleKind, "name": role},
			"subjects":   []map[string]any{{"kind": "ServiceAccount", "name": controllerName, "namespace": addonNamespace}},
		}
	}
	labels := map[string]any{"app.kubernetes.io/name": controllerName}
	return []map[string]any{
		{"apiVersion": "v1", "kind": "ServiceAccount", "metadata": maps.Clone(namespaced)},
		{"apiVersion": rbacGroup + "/v1", "kind": "ClusterRole", "metadata": maps.Clone(global), "rules": controllerRules(c.UsesKubeSpan())},
		binding("ClusterRoleBinding", global, "ClusterRole", controllerName),
		binding("RoleBinding", maps.Clone(namespaced), "Role", "extension-apiserver-authentication-reader"),
		{
			"apiVersion": "apps/v1",
			"kind":       "Deployment",
			"metadata":   namespaced,
			"spec": map[string]any{
				"replicas": 1,
				// Two on one host would want the same port.
				"strategy": map[string]any{"type": "Recreate"},
				"selector": map[string]any{"matchLabels": labels},
				"template": map[string]any{
					"metadata": map[string]any{"labels": labels, "annotations": podAnnotations},
					"spec":     controllerPod(c, tag),
				},
			},
		},
	}
}

func controllerRules(kubeSpan bool) []map[string]any {
	rule := func(group, resource string, verbs ...string) map[string]any {
		return map[string]any{"apiGroups": []string{group}, "resources": []string{resource}, "verbs": verbs}
	}
	nodeVerbs := []string{"get", "list", "watch", "patch", "update"}
	if !kubeSpan {
		nodeVerbs = append(nodeVerbs, "delete")
	}
	return []map[string]any{
		rule("", "nodes", nodeVerbs...),
		rule("", "nodes/status", "patch"),
		rule("", "services", "get", "list", "watch", "patch", "update"),
		rule("", "services/status", "patch", "update"),
		rule("", "events", "create", "patch", "update"),
		rule("coordination.k8s.io", "leases", "get", "create", "update"),
	}
}

// tolerations let a Deployment run on any node of these pools. They name each NoExecute
// taint, because tolerating all would keep the pod on a dead node.
func tolerations(pools ...*cluster.Pool) []any {
	var keys []string
	for _, p := range pools {
		for _, taint := range p.Spec.Taints {
			if taint.Effect == "NoExecute" {
				keys = append(keys, taint.Key)
			}
		}
	}
	slices.Sort(keys)
	out := []any{map[string]any{"operator": "Exists", "effect": "NoSchedule"}}
	for _, key := range slices.Compact(keys) {
		out = append(out, map[string]any{"operator": "Exists", "key": key})
	}
	return out
}

// controllerPod runs before there is a pod network, cluster DNS or an initialised node.
func controllerPod(c *cluster.Cluster, tag string) map[string]any {
	// Its node controller reports no IPv6 address, and adds a DNS name that keeps a
	// kubelet's certificate from being approved. The Talos controller takes its place.
	controllers := "cloud-node-lifecycle-controller,service-lb-controller"
	if c.UsesKubeSpan() {
		controllers = "service-lb-controller"
	}
	return map[string]any{
		"serviceAccountName": controllerName,
		"priorityClassName":  "system-cluster-critical",
		"hostNetwork":        true,
		"dnsPolicy":          "Default",
		"nodeSelector":       map[string]any{"node-role.kubernetes.io/control-plane": ""},
		"tolerations":        tolerations(c.ControlPlane()),
		"containers": []map[string]any{{
			"name":  "controller",
			"image": controllerImage + ":" + tag,
			"args": []string{
				"--cloud-provider=scaleway",
				"--allow-untagged-cloud",
				"--controllers=" + controllers,
				"--configure-cloud-routes=false",
				// The default lease is that of every other cloud controller too.
				"--leader-elect-resource-name=" + controllerName,
				"--bind-address=127.0.0.1",
			},
			"envFrom": []map[string]any{{"secretRef": map[string]any{"name": addonSecret}}},
			"env": []map[string]any{
				// KubePrism.
				{"name": "KUBERNETES_SERVICE_HOST", "value": "127.0.0.1"},
				{"name": "KUBERNETES_SERVICE_PORT", "value": "7445"},
				{"name": "SCW_CCM_TAGS", "value": clusterTag + "=" + c.ID},
				{"name": "DISABLE_TAGS_SYNC", "value": "true"},
			},
			"resources": map[string]any{"requests": map[string]any{"cpu": "50m", "memory": "64Mi"}},
			"securityContext": map[string]any{
				"runAsNonRoot":             true,
				"runAsUser":                65534,
				"allowPrivilegeEscalation": false,
				"readOnlyRootFilesystem":   true,
				"capabilities":             map[string]any{"drop": []string{"ALL"}},
			},
		}},
	}
}
