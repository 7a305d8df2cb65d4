package gcp

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const (
	controllerName = "gcp-cloud-controller-manager"

	// firstArmTag is the controller's first image that is built for arm64 too.
	firstArmTag = "v34.2.0"

	// nodeLabelSubnetwork keeps a node out of the controller's internal load balancers,
	// if it names another subnetwork than the controller's. No subnetwork's name has a dot.
	nodeLabelSubnetwork = "cloud.google.com/gke-node-pool-subnet"
	otherSubnetwork     = "another.site"
)

// controllerTag follows the Kubernetes minor. Before v32 the controller marks each
// new node's network unavailable until it has a route, which none ever gets here.
func (s *site) controllerTag() string {
	tags := []string{"v32.2.5", "v33.1.1", "v34.2.0", "v35.0.0", "v36.0.7", "v37.0.1"}
	tag := tags[min(max(s.plan.APIServerVersion().Minor-32, 0), len(tags)-1)]
	if s.cannotRun(tag) {
		return firstArmTag
	}
	return tag
}

// cannotRun reports whether a control plane is arm64, and the controller's image is not.
func (s *site) cannotRun(tag string) bool {
	version, ok := cluster.ParseVersion(tag)
	first, _ := cluster.ParseVersion(firstArmTag)
	return ok && version.Less(first) &&
		s.anyShape(func(p *cluster.Pool, shape record.Shape) bool {
			return p.ControlPlane && shape.Architecture == v1alpha1.ARM64
		})
}

func (s *site) checkControllerVersion() field.ErrorList {
	addon, at := s.cluster.Spec.Addons.CloudController, cluster.SpecPath("addons", "cloudController")
	tag := s.imageTag(addon, "")
	if !s.runsCloudController() || !s.cannotRun(tag) {
		return nil
	}
	if addon.Providers[name].Version != "" {
		at = at.Child("providers").Key(name)
	}
	return field.ErrorList{field.Invalid(at.Child("version"), tag, "this image has no arm64 build, which the control planes need; use "+firstArmTag+" or later, or remove the version")}
}

// otherSitesNodeLabels keep the controller from making instance groups in the zones of
// other sites' nodes, which would fail every internal load balancer.
func (s *site) otherSitesNodeLabels() map[string]string {
	if !s.runsCloudController() {
		return nil
	}
	return map[string]string{nodeLabelSubnetwork: otherSubnetwork}
}

// cloudConfig needs no quoting: each value has passed a check of its syntax.
func (s *site) cloudConfig() string {
	return fmt.Sprintf(`[global]
project-id = %s
network-project-id = %s
network-name = %s
subnetwork-name = %s
node-tags = %s
node-instance-prefix = %s
multizone = true
`, s.options.Project, s.host, selfLink+s.vpc, selfLink+s.subnetworkPath(), s.tag(), s.cluster.ID)
}

func (s *site) cloudController() []map[string]any {
	controllers, nodeVerbs := "service-lb-controller", "get list watch"
	if !s.cluster.UsesKubeSpan() {
		controllers, nodeVerbs = "cloud-node-controller,cloud-node-lifecycle-controller,"+controllers, nodeVerbs+" update patch delete"
	}
	config := s.cloudConfig()
	container := map[string]any{
		"name":    "cloud-controller-manager",
		"image":   registry + "cloud-controller-manager:" + s.imageTag(s.cluster.Spec.Addons.CloudController, s.controllerTag()),
		"command": []string{"/cloud-controller-manager"},
		"args": []string{
			"--cloud-provider=gce", "--cloud-config=/etc/gce/gce.conf", "--cluster-name=" + s.cluster.ID,
			"--controllers=" + controllers, "--configure-cloud-routes=false", "--allocate-node-cidrs=false",
			// Other cloud controllers in the cluster have the default lease and ports.
			"--leader-elect-resource-name=" + controllerName, "--secure-port=0", "--webhook-secure-port=0",
		},
		// KubePrism answers before there is a service network.
		"env":             []map[string]any{{"name": "KUBERNETES_SERVICE_HOST", "value": "127.0.0.1"}, {"name": "KUBERNETES_SERVICE_PORT", "value": "7445"}},
		"resources":       requests("50m", "64Mi"),
		"securityContext": unprivileged(),
		"volumeMounts":    []map[string]any{{"name": "config", "mountPath": "/etc/gce", "readOnly": true}},
	}
	return slices.Concat(
		authorized(controllerName,
			allow("", "nodes", nodeVerbs),
			allow("", "nodes/status services/status", "update patch"),
			allow("", "services", "get list watch update patch"),
			allow("", "events", "create update patch"),
			allow("events.k8s.io", "events", "create update patch"),
		),
		// It keeps the cluster's id in a ConfigMap.
		electable(controllerName, allow("", "configmaps", "get list watch create")),
		[]map[string]any{
			systemObject("v1", "ConfigMap", controllerName, map[string]any{"data": map[string]string{"gce.conf": config}}),
			workload("DaemonSet", controllerName, map[string]string{v1alpha1.Group + "/config": digest.Hash(16, config)}, map[string]any{
				"nodeSelector":      s.controllerNodes(),
				"tolerations":       []map[string]any{{"operator": "Exists"}},
				"priorityClassName": "system-cluster-critical",
				"containers":        []map[string]any{container},
				"volumes":           []map[string]any{{"name": "config", "configMap": map[string]any{"name": controllerName}}},
			}),
		},
	)
}
