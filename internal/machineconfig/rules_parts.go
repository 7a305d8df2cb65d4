package machineconfig

import (
	"slices"
	"strings"

	"github.com/siderolabs/talos/pkg/machinery/constants"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// installs reports whether a chart or one of the control planes' manifests has one of the words in its name.
func (s *subject) installs(words ...string) bool {
	names := s.Cluster.ChartNames
	if shared := s.clusterWide(); shared != nil {
		k := shared.Cluster()
		names = slices.Concat(names, k.ExtraManifestURLs(), k.ExternalCloudProvider().ManifestURLs())
		for _, manifest := range k.InlineManifests() {
			names = append(names, manifest.Name())
		}
	}
	all := strings.ToLower(strings.Join(names, " "))
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(all, word) })
}

// missingAddons says nothing of an adopted cluster, which has brought software that its spec does not list.
func missingAddons(s *subject) []string {
	if s.cfg == s.base || s.Cluster.IsAdopted {
		return nil
	}
	var warnings []string
	k, kubelet := s.cfg.Cluster(), s.cfg.Machine().Kubelet()
	if !s.Cluster.CloudController {
		remedy := "; set spec.addons.cloudController.enabled, or add one to spec.addons.charts"
		if s.Cluster.ExternalController {
			remedy = "; add one to spec.addons.charts"
		}
		requests := slices.Contains(kubelet.ExtraArgs()["rotate-server-certificates"], "true") || kubelet.ExtraConfig()["serverTLSBootstrap"] == true
		if requests && !s.installs("approver", "talos-cloud-controller", "talos-ccm") {
			warnings = append(warnings, "the kubelets request serving certificates, and kubectl logs and exec fail until an approver signs them"+remedy)
		}
		external := k.ExternalCloudProvider().Enabled() || slices.Contains(kubelet.ExtraArgs()["cloud-provider"], "external")
		if external && !s.Cluster.ExternalController && !s.installs("cloud-controller", "cloud-provider", "ccm") {
			warnings = append(warnings, "with an external cloud provider, new nodes stay tainted until a cloud controller initialises them"+remedy)
		}
	}
	if !s.isControlPlane() {
		return warnings
	}
	noProxy := !k.Proxy().Enabled() && k.Network().CNI().Name() == constants.FlannelCNI
	return slices.Concat(warnings,
		when(noProxy && !s.installs("kube-proxy", "kube-router"), "Flannel does not serve Services, and nothing replaces kube-proxy; remove cluster.proxy.disabled, or create the cluster with spec.addons.cni.type: "+v1alpha1.Cilium),
		when(!k.CoreDNS().Enabled() && !s.installs("coredns", "kube-dns"), "pods resolve no names without CoreDNS; remove cluster.coreDNS.disabled, or add a DNS server to spec.addons.charts"),
		when(s.cfg.Machine().Controlplane().Scheduler().Disabled() && !s.installs("scheduler"), "no pod is scheduled without a scheduler; remove machine.controlPlane.scheduler.disabled, or run your own"))
}

// extensionModules are kernel modules that only a system extension brings.
var extensionModules = []string{"drbd", "nvidia", "zfs"}

func missingExtensions(s *subject) []string {
	if s.cfg == s.base || !strings.Contains(s.cfg.Machine().Install().Image(), "/"+task.EmptySchematic+":") {
		return nil
	}
	const remedy = " needs a system extension, and the nodes have none; list it in spec.talos.extensions or the pool's extensions"
	needsModule := false
	for _, module := range s.cfg.Machine().Kernel().Modules() {
		needsModule = needsModule || slices.Contains(extensionModules, module.Name())
	}
	return slices.Concat(
		when(len(s.cfg.ExtensionServiceConfigs()) > 0, "an ExtensionServiceConfig"+remedy),
		when(len(s.cfg.Machine().Kubelet().CredentialProviderConfig()) > 0, "machine.kubelet.credentialProviderConfig"+remedy),
		when(needsModule, "one of machine.kernel.modules"+remedy))
}

func noRoomForWorkloads(s *subject) []string {
	return when(s.isControlPlane() && !s.cfg.Cluster().ScheduleOnControlPlanes() && !s.Cluster.HasWorkers,
		"the cluster has no workers, and its control planes run no workloads; raise a count in spec.pools, or remove spec.pools so that the control planes run them")
}
