package machineconfig

import (
	"path"
	"strconv"
	"strings"

	"github.com/siderolabs/crypto/x509"
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	legacy "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
)

// caPublisher is the controller that keeps the ConfigMap kube-root-ca.crt in every namespace, from which pods verify the API server.
const caPublisher = "root-ca-certificate-publisher-controller"

// trust is the keys of the node's role.
func (g *generator) trust() pki.Trust {
	if g.Node.ControlPlane {
		return g.Cluster.ControlPlaneTrust.get()
	}
	return g.Cluster.WorkerTrust.get()
}

// addRotation adds what a config has only during a rotation. It comes after the patches, so that none can take it away.
func (g *generator) addRotation(patched coreconfig.Provider) error {
	t, cfg := g.trust(), patched.RawV1Alpha1()
	m, k := cfg.MachineConfig, cfg.ClusterConfig
	if t.AcceptedTalos != nil {
		m.MachineAcceptedCAs = append(m.MachineAcceptedCAs, &x509.PEMEncodedCertificate{Crt: t.AcceptedTalos})
	}
	if t.AcceptedKubernetes != nil {
		k.ClusterAcceptedCAs = append(k.ClusterAcceptedCAs, &x509.PEMEncodedCertificate{Crt: t.AcceptedKubernetes})
	}
	if t.ForPods == nil {
		return nil
	}

	// Talos has its controller manager publish only the authority that issues, and refuses another root-ca-file (v1.13.9,
	// k8s/control_plane_static_pod.go). Every pod would lose the API when that changes, so a pod of ours publishes both instead.
	manager := patched.Cluster().ControllerManager()
	pod, err := object.From(caPublisherPod(manager.Image(), t))
	delete(pod, "status")
	m.MachinePods = append(m.MachinePods, legacy.Unstructured{Object: pod})

	// The first mention of a controller counts, and Talos puts its own list before this one.
	controllers := append([]string{"-" + caPublisher}, manager.ExtraArgs()["controllers"]...)
	if k.ControllerManagerConfig == nil {
		k.ControllerManagerConfig = &legacy.ControllerManagerConfig{}
	}
	if k.ControllerManagerConfig.ExtraArgsConfig == nil {
		k.ControllerManagerConfig.ExtraArgsConfig = legacy.Args{}
	}
	k.ControllerManagerConfig.ExtraArgsConfig["controllers"] = legacy.NewArgValue(strings.Join(controllers, ","), nil)
	return err
}

// caPublisherPod is a controller manager with that one controller. All control planes publish the same, so they elect no leader.
func caPublisherPod(image string, t pki.Trust) corev1.Pod {
	const annotation, directory, file = v1alpha1.Group + "/authorities", "/authorities", "ca.crt"
	kubeconfig := path.Join(constants.KubernetesControllerManagerSecretsDir, "kubeconfig")
	return corev1.Pod{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{Name: "publish-authorities", Namespace: metav1.NamespaceSystem, Annotations: map[string]string{
			annotation: string(t.ForPods),
			// Each pass restarts it, so that it reads the kubeconfig again.
			v1alpha1.Group + "/pass": strconv.Itoa(int(t.Authorities.Pass)),
		}},
		Spec: corev1.PodSpec{
			HostNetwork: true, PriorityClassName: "system-cluster-critical",
			Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}},
			SecurityContext: &corev1.PodSecurityContext{
				RunAsNonRoot: new(true), RunAsUser: new(int64(constants.KubernetesControllerManagerRunUser)), RunAsGroup: new(int64(constants.KubernetesControllerManagerRunGroup)),
				SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
			},
			Containers: []corev1.Container{{
				Name: "publisher", Image: image,
				Command: []string{
					"/usr/local/bin/kube-controller-manager", "--controllers=" + caPublisher, "--root-ca-file=" + path.Join(directory, file),
					"--kubeconfig=" + kubeconfig, "--use-service-account-credentials", "--leader-elect=false", "--secure-port=0",
				},
				Resources:       corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse("64Mi")}},
				SecurityContext: &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}},
				VolumeMounts: []corev1.VolumeMount{
					{Name: "secrets", MountPath: constants.KubernetesControllerManagerSecretsDir, ReadOnly: true},
					{Name: "authorities", MountPath: directory, ReadOnly: true},
				},
			}},
			Volumes: []corev1.Volume{
				{Name: "secrets", VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: constants.KubernetesControllerManagerSecretsDir}}},
				// A static pod can mount no ConfigMap, and an entry of machine.files would take a reboot.
				{Name: "authorities", VolumeSource: corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{Items: []corev1.DownwardAPIVolumeFile{
					{Path: file, FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.annotations['" + annotation + "']"}},
				}}}},
			},
		},
	}
}
