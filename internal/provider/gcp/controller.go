package gcp

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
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
	addon, at := s.cluster.Spec.Addons.CloudController.CloudAddon, cluster.SpecPath("addons", "cloudController")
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

func (s *site) cloudController() []runtime.Object {
	controllers, nodeVerbs := "service-lb-controller", "get list watch"
	if !s.cluster.UsesKubeSpan() {
		controllers, nodeVerbs = "cloud-node-controller,cloud-node-lifecycle-controller,"+controllers, nodeVerbs+" update patch delete"
	}
	config := s.cloudConfig()
	pod := corev1.PodSpec{
		NodeSelector:      s.controllerNodes(),
		Tolerations:       workload.TolerateAll(),
		PriorityClassName: "system-cluster-critical",
		Containers: []corev1.Container{{
			Name:    "cloud-controller-manager",
			Image:   registry + "cloud-controller-manager:" + s.imageTag(s.cluster.Spec.Addons.CloudController.CloudAddon, s.controllerTag()),
			Command: []string{"/cloud-controller-manager"},
			Args: []string{
				"--cloud-provider=gce", "--cloud-config=/etc/gce/gce.conf", "--cluster-name=" + s.cluster.ID,
				"--controllers=" + controllers, "--configure-cloud-routes=false", "--allocate-node-cidrs=false",
				// Other cloud controllers in the cluster have the default lease and ports.
				"--leader-elect-resource-name=" + controllerName, "--secure-port=0", "--webhook-secure-port=0",
			},
			Env:             workload.KubePrismEnv(),
			Resources:       workload.Requests("50m", "64Mi"),
			SecurityContext: workload.Unprivileged(),
			VolumeMounts:    []corev1.VolumeMount{{Name: "config", MountPath: "/etc/gce", ReadOnly: true}},
		}},
		Volumes: []corev1.Volume{{Name: "config", VolumeSource: corev1.VolumeSource{
			ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: controllerName}},
		}}},
	}
	return slices.Concat(
		workload.Account(controllerName,
			workload.Allow("", "nodes", nodeVerbs),
			workload.Allow("", "nodes/status services/status", "update patch"),
			workload.Allow("", "services", "get list watch update patch"),
			workload.Allow("", "events", "create update patch"),
			workload.Allow("events.k8s.io", "events", "create update patch"),
		),
		// It keeps the cluster's id in a ConfigMap.
		workload.LeaderElection(controllerName, workload.Allow("", "configmaps", "get list watch create")),
		[]runtime.Object{
			workload.ConfigMap(controllerName, map[string]string{"gce.conf": config}),
			workload.DaemonSet(controllerName, map[string]string{v1alpha1.Group + "/config": digest.Hash(16, config)}, pod),
		},
	)
}
