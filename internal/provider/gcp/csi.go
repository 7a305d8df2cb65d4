package gcp

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

const (
	driverName    = "pd.csi.storage.gke.io"
	driverTag     = "v1.26.0"
	csiController = "gcp-csi-controller"
	csiNode       = "gcp-csi-node"
	csiSocket     = "/csi/csi.sock"
	kubeletDir    = "/var/lib/kubelet"
)

// csi has no snapshotter, which would need CRDs and a controller that are not a cloud's.
// A cluster has one default class: that of the control planes' cloud.
func (s *site) csi() []runtime.Object {
	driver := &storagev1.CSIDriver{
		TypeMeta: workload.Type(storagev1.SchemeGroupVersion, "CSIDriver"), ObjectMeta: metav1.ObjectMeta{Name: driverName},
		Spec: storagev1.CSIDriverSpec{AttachRequired: new(true), PodInfoOnMount: new(false)},
	}
	return slices.Concat(
		[]runtime.Object{driver},
		workload.Account(csiController,
			workload.Allow("", "persistentvolumes", "get list watch create update patch delete"),
			workload.Allow("", "persistentvolumeclaims", "get list watch update"),
			workload.Allow("", "persistentvolumeclaims/status", "update patch"),
			workload.Allow("", "nodes pods", "get list watch"),
			workload.Allow("", "events", "list watch create update patch"),
			workload.Allow("storage.k8s.io", "storageclasses csinodes volumeattributesclasses", "get list watch"),
			workload.Allow("storage.k8s.io", "volumeattachments", "get list watch update patch"),
			workload.Allow("storage.k8s.io", "volumeattachments/status", "patch"),
		),
		workload.LeaderElection(csiController),
		workload.Account(csiNode, workload.Allow("", "nodes", "get")),
		[]runtime.Object{s.csiController(), s.csiNode(), storageClass("pd-balanced", s.HasControlPlanes()), storageClass("hyperdisk-balanced", false)},
	)
}

func storageClass(diskType string, isDefault bool) *storagev1.StorageClass {
	class := &storagev1.StorageClass{
		TypeMeta: workload.Type(storagev1.SchemeGroupVersion, "StorageClass"), ObjectMeta: metav1.ObjectMeta{Name: "gcp-" + diskType},
		Provisioner: driverName, Parameters: map[string]string{"type": diskType},
		VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer), AllowVolumeExpansion: new(true),
	}
	if isDefault {
		class.Annotations = map[string]string{"storageclass.kubernetes.io/is-default-class": "true"}
	}
	return class
}

// socketMounts are the mount of the driver's socket, and more.
func socketMounts(more ...corev1.VolumeMount) []corev1.VolumeMount {
	return append([]corev1.VolumeMount{{Name: "socket", MountPath: "/csi"}}, more...)
}

func sidecar(image string, args ...string) corev1.Container {
	name, _, _ := strings.Cut(image, ":")
	return corev1.Container{
		Name: name, Image: "registry.k8s.io/sig-storage/" + image, Args: append(args, "--csi-address="+csiSocket),
		Resources: workload.Requests("10m", "32Mi"), SecurityContext: workload.Unprivileged(), VolumeMounts: socketMounts(),
	}
}

// driver skips the image's entry point, which only sets up LVM for the data cache.
func (s *site) driver(args ...string) corev1.Container {
	return corev1.Container{
		Name:            "driver",
		Image:           registry + "gcp-compute-persistent-disk-csi-driver:" + s.imageTag(s.cluster.Spec.Addons.CSI, driverTag),
		Command:         []string{"/gce-pd-csi-driver"},
		Args:            append(args, "--endpoint=unix:"+csiSocket),
		Resources:       workload.Requests("10m", "64Mi"),
		SecurityContext: workload.Unprivileged(),
		VolumeMounts:    socketMounts(),
	}
}

func (s *site) csiController() *appsv1.Deployment {
	// The newer two use the VolumeAttributesClass API that came with Kubernetes 1.34.
	provisioner, resizer := "v6.0.0", "v2.0.0"
	if s.plan.APIServerVersion().Minor < 34 {
		provisioner, resizer = "v5.2.0", "v1.13.2"
	}
	var annotations map[string]string
	if s.cluster.IsAutoscaled() {
		annotations = map[string]string{workload.AnnotationSafeToEvict: "true"}
	}
	return workload.Deployment(csiController, annotations, corev1.PodSpec{
		NodeSelector:      s.controllerNodes(),
		Tolerations:       s.controllerTolerations(),
		PriorityClassName: "system-cluster-critical",
		Containers: []corev1.Container{
			s.driver("--run-node-service=false", "--extra-labels="+labelCluster+"="+s.cluster.ID),
			sidecar("csi-provisioner:"+provisioner, "--leader-election", "--timeout=250s", "--extra-create-metadata", "--default-fstype=ext4"),
			sidecar("csi-attacher:v4.8.1", "--leader-election", "--timeout=250s"),
			sidecar("csi-resizer:"+resizer, "--leader-election", "--handle-volume-inuse-error=false"),
		},
		Volumes: []corev1.Volume{{Name: "socket", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}},
	})
}

// controllerTolerations name each taint, so that the one replica leaves a node that is
// dead or being drained.
func (s *site) controllerTolerations() []corev1.Toleration {
	keys := []string{workload.LabelControlPlane}
	for _, p := range s.Pools {
		if p.Role() != s.controllerRole() {
			continue
		}
		for _, taint := range p.Spec.Taints {
			keys = append(keys, taint.Key)
		}
	}
	slices.Sort(keys)
	return workload.Tolerate(slices.Compact(keys)...)
}

func (s *site) csiNode() *appsv1.DaemonSet {
	plugin := kubeletDir + "/plugins/" + driverName
	registrar := sidecar("csi-node-driver-registrar:v2.13.0", "--kubelet-registration-path="+plugin+"/csi.sock")
	registrar.VolumeMounts = socketMounts(corev1.VolumeMount{Name: "registration", MountPath: "/registration"})

	driver := s.driver("--run-controller-service=false", "--node-name=$(NODE)")
	driver.SecurityContext = &corev1.SecurityContext{Privileged: new(true)}
	driver.Env = []corev1.EnvVar{{Name: "NODE", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "spec.nodeName"}}}}
	driver.VolumeMounts = socketMounts(
		corev1.VolumeMount{Name: "kubelet", MountPath: kubeletDir, MountPropagation: new(corev1.MountPropagationBidirectional)},
		corev1.VolumeMount{Name: "dev", MountPath: "/dev"},
		corev1.VolumeMount{Name: "sys", MountPath: "/sys"},
		corev1.VolumeMount{Name: "udev", MountPath: "/run/udev"},
	)
	host := func(name, path string, kind corev1.HostPathType) corev1.Volume {
		return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: path, Type: &kind}}}
	}
	return workload.DaemonSet(csiNode, nil, corev1.PodSpec{
		NodeSelector:      map[string]string{provider.LabelProvider: name},
		Tolerations:       workload.TolerateAll(),
		PriorityClassName: "system-node-critical",
		Containers:        []corev1.Container{registrar, driver},
		// Google's manifests also mount /etc/udev, which Talos lacks. The host's udev
		// runs the rules, so the driver needs none.
		Volumes: []corev1.Volume{
			host("socket", plugin, corev1.HostPathDirectoryOrCreate),
			host("registration", kubeletDir+"/plugins_registry", corev1.HostPathDirectory),
			host("kubelet", kubeletDir, corev1.HostPathDirectory),
			host("dev", "/dev", corev1.HostPathDirectory),
			host("sys", "/sys", corev1.HostPathDirectory),
			host("udev", "/run/udev", corev1.HostPathDirectory),
		},
	})
}
