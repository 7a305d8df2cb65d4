package machineconfig

import (
	"slices"

	"go.yaml.in/yaml/v4"
)

// documents114 are the kinds that Talos 1.14 adds. Machinery 1.13 cannot read them.
var documents114 = []string{
	"BGPInstanceConfig", "CRIBaseRuntimeSpecConfig", "CRICustomizationConfig", "ContainerConfig", "DiscoveryIdentityConfig",
	"DiscoveryServiceConfig", "EtcFileConfig", "FilesystemScrubConfig", "FilesystemTrimConfig", "HTTPProbeConfig", "ImageCacheConfig",
	"KernelModuleConfig", "KubeAPIServerCAConfig", "KubeAPIServerConfig", "KubeAdmissionControlConfig", "KubeAggregatorCAConfig",
	"KubeAuditPolicyConfig", "KubeAuthenticationConfig", "KubeAuthorizerConfig", "KubeClusterConfig", "KubeControllerManagerConfig",
	"KubeCoreDNSConfig", "KubeCredentialProviderConfig", "KubeEtcdEncryptionConfig", "KubeExternalManifestConfig", "KubeFlannelCNIConfig",
	"KubeInlineManifestConfig", "KubeNetworkConfig", "KubeNodeConfig", "KubePrismConfig", "KubeProxyConfig", "KubeSchedulerConfig",
	"KubeServiceAccountConfig", "KubeStaticPodConfig", "KubeTalosAPIAccessConfig", "KubeletConfig", "LVMLogicalVolumeConfig",
	"LVMVolumeGroupConfig", "RAIDArrayConfig", "SecurityProfileConfig", "SysctlConfig", "SysfsConfig", "UdevRulesConfig",
	"UnattendedInstallConfig", "VethConfig",
}

// fields114 are the keys that Talos 1.14 adds to older kinds, at any depth.
var fields114 = map[string][]string{
	"DHCPv4Config":         {"ignoreRoutes"},
	"ExistingVolumeConfig": {"scrub", "trim"},
	"RawVolumeConfig":      {"allowDiscards"},
	"ResolverConfig":       {"hostDNS", "protocol", "tlsServerName"},
	"SwapVolumeConfig":     {"allowDiscards"},
	"TimeSyncConfig":       {"useNTS"},
	"UserVolumeConfig":     {"allowDiscards", "scrub", "trim", "xfs"},
	"VolumeConfig":         {"allowDiscards", "filesystem", "scrub", "trim"},
}

// explainUnknown returns an error if a patch that machinery cannot read is written for Talos 1.14.
func explainUnknown(docs []*yaml.Node) error {
	const limit = " is new in Talos 1.14, and this function knows the config only up to Talos 1.13, whatever spec.talos.version is; "
	for _, doc := range docs {
		var header struct{ Kind string }
		if doc.Decode(&header) != nil {
			continue
		}
		if slices.Contains(documents114, header.Kind) {
			return safeError("the document " + header.Kind + limit + "use the field under machine or cluster that Talos 1.13 has for it, or remove it")
		}
		for _, key := range fields114[header.Kind] {
			if findKey(doc, func(k, _ *yaml.Node) bool { return k.Value == key }) != nil {
				return safeError("the field " + key + " of " + header.Kind + limit + "remove it")
			}
		}
	}
	return nil
}

// findKey returns the first key of any object in a document that matches with its value, or nil.
func findKey(n *yaml.Node, matches func(key, value *yaml.Node) bool) *yaml.Node {
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 1 && matches(n.Content[i-1], child) {
			return n.Content[i-1]
		}
		if found := findKey(child, matches); found != nil {
			return found
		}
	}
	return nil
}
