package machineconfig

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/constants"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// lostAPIAccess keeps the Kubernetes API served at every name and address that clients are given.
func lostAPIAccess(s *subject) []string {
	if s.cfg == s.base || !s.isControlPlane() {
		return nil
	}
	hasAll := func(list, wanted []string) bool {
		return !slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(list, name) })
	}
	bindsOne := slices.ContainsFunc(s.cfg.Cluster().APIServer().ExtraArgs()["bind-address"], func(text string) bool {
		addr, _ := netip.ParseAddr(text)
		return !addr.IsUnspecified()
	})
	return slices.Concat(
		when(!hasAll(s.cfg.Cluster().CertSANs(), s.base.Cluster().CertSANs()), "clients verify the generated names in cluster.apiServer.certSANs; remove what deletes them"),
		when(!hasAll(s.cfg.Machine().Security().CertSANs(), s.base.Machine().Security().CertSANs()), "clients verify the generated names in machine.certSANs; remove what deletes them"),
		when(bindsOne, "the API server must listen on every address; remove its bind-address flag"),
		when(s.cfg.Machine().Controlplane().ControllerManager().Disabled(), "no node joins without the controller manager; remove machine.controlPlane.controllerManager.disabled"))
}

// ciliumValue is a top-level Helm value that the spec gives Cilium, as text, or the fallback.
func (g *generator) ciliumValue(key, fallback string) string {
	if value := g.Cluster.CiliumValues[key]; value != nil {
		return fmt.Sprint(value)
	}
	return fallback
}

// kubePrismClouds are the providers whose cloud controller is pointed at KubePrism.
var kubePrismClouds = []string{"gcp", "scaleway"}

// lostKubePrism keeps the node's local proxy to the API where pods are told to find it.
func lostKubePrism(s *subject) []string {
	c, prism := s.Cluster, s.cfg.Machine().Features().KubePrism()
	const generatedHost = "127.0.0.1"
	generatedPort := fmt.Sprint(constants.DefaultKubePrismPort)
	lacks := func(port string) bool { return !prism.Enabled() || fmt.Sprint(prism.Port()) != port }
	if c.CNI == v1alpha1.Cilium {
		host := s.ciliumValue("k8sServiceHost", generatedHost)
		if (host == generatedHost || host == "localhost") && lacks(s.ciliumValue("k8sServicePort", generatedPort)) && s.cfg != s.base {
			return []string{"Cilium reaches the API through KubePrism; remove the change to machine.features.kubePrism, or set k8sServiceHost and k8sServicePort in spec.addons.cni.values to match"}
		}
	}
	if s.isControlPlane() {
		relies := c.CloudController && slices.ContainsFunc(c.Sites, func(site siteInputs) bool { return slices.Contains(kubePrismClouds, site.Provider) })
		return when(relies && lacks(generatedPort),
			"the cloud's controller reaches the API through KubePrism on port "+generatedPort+"; remove the change to machine.features.kubePrism")
	}
	// Talos writes a control plane's KubePrism port into the manifests of kube-proxy and Flannel.
	shared := s.clusterWide()
	if shared == nil || (!shared.Cluster().Proxy().Enabled() && shared.Cluster().Network().CNI().Name() != constants.FlannelCNI) {
		return nil
	}
	theirs := shared.Machine().Features().KubePrism()
	return when(theirs.Enabled() && lacks(fmt.Sprint(theirs.Port())),
		"kube-proxy and Flannel use the control planes' KubePrism port on every node; set machine.features.kubePrism for all nodes, in spec.patches")
}

func brokenCloudController(s *subject) []string {
	if !s.Cluster.hasCloudController() {
		return nil
	}
	flag := s.cfg.Machine().Kubelet().ExtraArgs()["cloud-provider"]
	problems := when(!s.cfg.Cluster().ExternalCloudProvider().Enabled() || (flag != nil && !slices.Contains(flag, "external")),
		"spec.addons.cloudController initialises only nodes with an external cloud provider; remove the change to cluster.externalCloudProvider or the kubelet's cloud-provider flag")
	if access := s.cfg.Machine().Features().KubernetesTalosAPIAccess(); s.Cluster.CloudController && s.isControlPlane() &&
		(!access.Enabled() || !slices.Contains(access.AllowedRoles(), controllerRole) || !slices.Contains(access.AllowedKubernetesNamespaces(), controllerNamespace)) {
		problems = append(problems, "the Talos cloud controller needs machine.features.kubernetesTalosAPIAccess for "+controllerRole+" in "+controllerNamespace+"; remove what takes it away")
	}
	return problems
}
