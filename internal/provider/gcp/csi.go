package gcp

import (
	"maps"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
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
func (s *site) csi() []map[string]any {
	return slices.Concat(
		[]map[string]any{clusterObject("storage.k8s.io/v1", "CSIDriver", driverName, map[string]any{"spec": map[string]any{"attachRequired": true, "podInfoOnMount": false}})},
		authorized(csiController,
			allow("", "persistentvolumes", "get list watch create update patch delete"),
			allow("", "persistentvolumeclaims", "get list watch update"),
			allow("", "persistentvolumeclaims/status", "update patch"),
			allow("", "nodes pods", "get list watch"),
			allow("", "events", "list watch create update patch"),
			allow("storage.k8s.io", "storageclasses csinodes volumeattributesclasses", "get list watch"),
			allow("storage.k8s.io", "volumeattachments", "get list watch update patch"),
			allow("storage.k8s.io", "volumeattachments/status", "patch"),
		),
		electable(csiController),
		authorized(csiNode, allow("", "nodes", "get")),
		[]map[string]any{s.csiController(), s.csiNode(), storageClass("pd-balanced", s.HasControlPlanes()), storageClass("hyperdisk-balanced", false)},
	)
}

func storageClass(diskType string, isDefault bool) map[string]any {
	class := clusterObject("storage.k8s.io/v1", "StorageClass", "gcp-"+diskType, map[string]any{
		"provisioner": driverName, "parameters": map[string]string{"type": diskType},
		"volumeBindingMode": "WaitForFirstConsumer", "allowVolumeExpansion": true,
	})
	if isDefault {
		class["metadata"] = map[string]any{"name": "gcp-" + diskType, "annotations": map[string]string{"storageclass.kubernetes.io/is-default-class": "true"}}
	}
	return class
}

func sidecar(image string, args ...string) map[string]any {
	name, _, _ := strings.Cut(image, ":")
	return map[string]any{
		"name": name, "image": "registry.k8s.io/sig-storage/" + image, "args": append(args, "--csi-address="+csiSocket),
		"resources": requests("10m", "32Mi"), "securityContext": unprivileged(),
		"volumeMounts": []map[string]any{{"name": "socket", "mountPath": "/csi"}},
	}
}

// driver skips the image's entry point, which only sets up LVM for the data cache.
func (s *site) driver(more map[string]any, args ...string) map[string]any {
	container := map[string]any{
		"name":      "driver",
		"image":     registry + "gcp-compute-persistent-disk-csi-driver:" + s.imageTag(s.cluster.Spec.Addons.CSI, driverTag),
		"command":   []string{"/gce-pd-csi-driver"},
		"args":      append(args, "--endpoint=unix:"+csiSocket),
		"resources": requests("10m", "64Mi"),
	}
	maps.Copy(container, more)
	return container
}

func (s *site) csiController() map[string]any {
	// The newer two use the VolumeAttributesClass API that came with Kubernetes 1.34.
	provisioner, resizer := "v6.0.0", "v2.0.0"
	if s.plan.APIServerVersion().Minor < 34 {
		provisioner, resizer = "v5.2.0", "v1.13.2"
	}
	return workload("Deployment", csiController, nil, map[string]any{
		"nodeSelector":      s.controllerNodes(),
		"tolerations":       s.controllerTolerations(),
		"priorityClassName": "system-cluster-critical",
		"containers": []map[string]any{
			s.driver(map[string]any{"securityContext": unprivileged(), "volumeMounts": []map[string]any{{"name": "socket", "mountPath": "/csi"}}},
				"--run-node-service=false", "--extra-labels="+labelCluster+"="+s.cluster.ID),
			sidecar("csi-provisioner:"+provisioner, "--leader-election", "--timeout=250s", "--extra-create-metadata", "--default-fstype=ext4"),
			sidecar("csi-attacher:v4.8.1", "--leader-election", "--timeout=250s"),
			sidecar("csi-resizer:"+resizer, "--leader-election", "--handle-volume-inuse-error=false"),
		},
		"volumes": []map[string]any{{"name": "socket", "emptyDir": map[string]any{}}},
	})
}

// controllerTolerations name each taint, so that the one replica leaves a node that is
// dead or being drained.
func (s *site) controllerTolerations() []map[string]any {
	keys := []string{"node-role.kubernetes.io/control-plane"}
	for _, p := range s.Pools {
		if p.Role() != s.controllerRole() {
			continue
		}
		for _, taint := range p.Spec.Taints {
			keys = append(keys, taint.Key)
		}
	}
	slices.Sort(keys)
	var out []map[string]any
	for _, key := range slices.Compact(keys) {
		out = append(out, map[string]any{"key": key, "operator": "Exists"})
	}
	return out
}

func (s *site) csiNode() map[string]any {
	plugin := kubeletDir + "/plugins/" + driverName
	registrar := sidecar("csi-node-driver-registrar:v2.13.0", "--kubelet-registration-path="+plugin+"/csi.sock")
	registrar["volumeMounts"] = []map[string]any{{"name": "socket", "mountPath": "/csi"}, {"name": "registration", "mountPath": "/registration"}}
	host := func(name, path, kind string) map[string]any {
		return map[string]any{"name": name, "hostPath": map[string]any{"path": path, "type": kind}}
	}
	return workload("DaemonSet", csiNode, nil, map[string]any{
		"nodeSelector":      map[string]string{provider.LabelProvider: name},
		"tolerations":       []map[string]any{{"operator": "Exists"}},
		"priorityClassName": "system-node-critical",
		"containers": []map[string]any{registrar, s.driver(map[string]any{
			"securityContext": map[string]any{"privileged": true},
			"env":             []map[string]any{{"name": "NODE", "valueFrom": map[string]any{"fieldRef": map[string]any{"fieldPath": "spec.nodeName"}}}},
			"volumeMounts": []map[string]any{
				{"name": "socket", "mountPath": "/csi"},
				{"name": "kubelet", "mountPath": kubeletDir, "mountPropagation": "Bidirectional"},
				{"name": "dev", "mountPath": "/dev"},
				{"name": "sys", "mountPath": "/sys"},
				{"name": "udev", "mountPath": "/run/udev"},
			},
		}, "--run-controller-service=false", "--node-name=$(NODE)")},
		// Google's manifests also mount /etc/udev, which Talos lacks. The host's udev
		// runs the rules, so the driver needs none.
		"volumes": []map[string]any{
			host("socket", plugin, "DirectoryOrCreate"), host("registration", kubeletDir+"/plugins_registry", "Directory"),
			host("kubelet", kubeletDir, "Directory"), host("dev", "/dev", "Directory"), host("sys", "/sys", "Directory"), host("udev", "/run/udev", "Directory"),
		},
	})
}
