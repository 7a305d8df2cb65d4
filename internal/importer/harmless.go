package importer

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A password can look like anything, so a value is printed in the TalosCluster only if its place is known to hold none.

// harmlessSettings hold names, addresses, paths and amounts. Each covers all below it. A document's starts with its kind.
var harmlessSettings = strings.Fields(`
	machine.certSANs machine.time machine.sysctls machine.sysfs machine.nodeLabels machine.features machine.network machine.registries.mirrors
	machine.kernel.modules.name machine.logging.destinations.endpoint machine.logging.destinations.format machine.baseRuntimeSpecOverrides.process.rlimits
	machine.kubelet.image machine.kubelet.clusterDNS machine.kubelet.extraMounts.source machine.kubelet.extraMounts.destination machine.kubelet.extraMounts.type
	cluster.clusterName cluster.discovery cluster.coreDNS cluster.adminKubeconfig cluster.etcd.image cluster.proxy.image cluster.proxy.mode
	cluster.apiServer.image cluster.apiServer.resources cluster.apiServer.extraVolumes cluster.apiServer.certSANs cluster.apiServer.auditPolicy
	cluster.apiServer.authorizationConfig.type cluster.apiServer.authorizationConfig.name
	cluster.apiServer.admissionControl.name cluster.apiServer.admissionControl.configuration.apiVersion cluster.apiServer.admissionControl.configuration.kind
	cluster.apiServer.admissionControl.configuration.defaults cluster.apiServer.admissionControl.configuration.exemptions
	cluster.controllerManager.image cluster.controllerManager.resources cluster.controllerManager.extraVolumes
	cluster.scheduler.image cluster.scheduler.resources cluster.scheduler.extraVolumes
	EventSinkConfig KmsgLogConfig OOMConfig RegistryMirrorConfig ResolverConfig StaticHostConfig TimeSyncConfig UserVolumeConfig ZswapConfig`)

// harmlessFlags are those of Kubernetes's components and of etcd.
var harmlessFlags = strings.Fields(`
	v feature-gates bind-address cloud-provider tls-min-version tls-cipher-suites kube-api-qps kube-api-burst
	max-pods node-labels system-reserved kube-reserved eviction-hard image-gc-high-threshold image-gc-low-threshold
	service-account-issuer api-audiences service-cluster-ip-range service-node-port-range runtime-config authorization-mode
	enable-admission-plugins disable-admission-plugins kubelet-preferred-address-types event-ttl max-requests-inflight max-mutating-requests-inflight
	default-not-ready-toleration-seconds default-unreachable-toleration-seconds audit-log-path audit-log-maxage audit-log-maxbackup audit-log-maxsize
	oidc-issuer-url oidc-client-id oidc-username-claim oidc-username-prefix oidc-groups-claim oidc-groups-prefix oidc-signing-algs
	cluster-cidr node-cidr-mask-size node-cidr-mask-size-ipv4 node-cidr-mask-size-ipv6 node-monitor-period node-monitor-grace-period terminated-pod-gc-threshold controllers
	metrics-bind-address healthz-bind-address nodeport-addresses proxy-mode ipvs-scheduler
	listen-metrics-urls metrics quota-backend-bytes election-timeout heartbeat-interval snapshot-count auto-compaction-mode auto-compaction-retention log-level`)

// harmlessKubeletFields are those of its extraConfig.
var harmlessKubeletFields = strings.Fields(`
	maxPods podPidsLimit systemReserved kubeReserved evictionHard evictionSoft evictionSoftGracePeriod shutdownGracePeriod shutdownGracePeriodCriticalPods
	imageGCHighThresholdPercent imageGCLowThresholdPercent imageMaximumGCAge maxParallelImagePulls registryPullQPS registryBurst containerLogMaxSize containerLogMaxFiles
	cpuManagerPolicy memoryManagerPolicy topologyManagerPolicy memorySwap allowedUnsafeSysctls nodeStatusUpdateFrequency`)

// harmlessKernelArgs take a word as their value.
var harmlessKernelArgs = strings.Fields(`
	console mitigations iommu intel_iommu amd_iommu intel_pstate amd_pstate cpufreq.default_governor transparent_hugepage hugepagesz default_hugepagesz
	isolcpus nohz_full rcu_nocbs clocksource tsc pci pcie_aspm lsm security lockdown preempt module_blacklist modprobe.blacklist spectre_v2 pti`)

var (
	// urlWithPath finds what some registries and log services take a token in.
	urlWithPath = regexp.MustCompile(`://[^/]*/(v2/.|v2[^/]|v[^2]|[^v])`)

	mountOption    = regexp.MustCompile(`^(r?(bind|shared|slave|private)|r[wo]|no(suid|dev|exec))$`)
	switchOrNumber = regexp.MustCompile(`^(?i:on|off|yes|no|y|n|true|false|\d*)$`)
)

// isHarmless reports whether a setting may be printed in the TalosCluster.
func isHarmless(s setting) bool {
	path := s.path
	if s.isDocument {
		path = path[:1]
	}
	return isKnownHarmless(path, s.value) && !mayHoldSecret(s.path, s.value)
}

func isKnownHarmless(path []string, n *yaml.Node) bool {
	switch n.Kind {
	case yaml.MappingNode:
		for pair := range slices.Chunk(n.Content, 2) {
			if !isKnownHarmless(append(slices.Clip(path), pair[0].Value), pair[1]) {
				return false
			}
		}
		return true
	case yaml.SequenceNode:
		return !slices.ContainsFunc(n.Content, func(item *yaml.Node) bool { return !isKnownHarmless(path, item) })
	default:
		return isTrivial(n) || isHarmlessValue(path, n.Value)
	}
}

func isHarmlessValue(path []string, value string) bool {
	name := strings.Join(path, ".")
	switch {
	case len(path) == 4 && path[2] == "extraArgs":
		return slices.Contains(harmlessFlags, path[3])
	case strings.HasPrefix(name, "machine.kubelet.extraConfig."):
		return slices.Contains(harmlessKubeletFields, path[3])
	case name == "machine.kubelet.extraMounts.options":
		return mountOption.MatchString(value)
	default:
		return !urlWithPath.MatchString(value) && slices.ContainsFunc(harmlessSettings, func(known string) bool { return strings.HasPrefix(name+".", known+".") })
	}
}

// isHarmlessKernelArg matters because no Secret can hold an argument: it is sent to the Image Factory.
func isHarmlessKernelArg(arg string) bool {
	key, value, _ := strings.Cut(arg, "=")
	return !looksSecret(arg) && (switchOrNumber.MatchString(value) || slices.Contains(harmlessKernelArgs, key))
}
