package importer

import "strings"

// A rule decides what becomes of a setting, and records that.
type rule func(*converter, setting)

// ruleFor returns the rule with the longest path that covers a setting.
func ruleFor(path []string) rule {
	for n := len(path); n > 0; n-- {
		if r, ok := rules[strings.Join(path[:n], ".")]; ok {
			return r
		}
	}
	return drop("import does not know it; add it to a patch if new nodes need it")
}

// Why settings are dropped.
const (
	oneNode      = "it belongs to one node, and each new node gets its own"
	oldNetwork   = "links, routes and virtual addresses belong to the old servers; the site's provider sets those of new nodes"
	oldSubnets   = "new nodes use their address in spec.sites[0].network.cidr"
	oldDisks     = "it is about the old servers' disks; new nodes get new ones (see spec.pools[].volumes), and no data is moved"
	encryption   = "new nodes have their own disks, which are encrypted with a key of the node (see spec.talos.diskEncryption)"
	oldInstall   = "new nodes boot from a disk image"
	hostFirewall = "Talos's ingress rules are for the old subnets; the cloud's firewall guards new nodes (see spec.firewallRules, and docs/patches.md to add rules again)"
	noWorkers    = "the new cluster has no workers, so its control planes run the workloads"
	noEffect     = "it has no effect on new nodes"
)

func keep(at level) rule       { return func(c *converter, s setting) { c.keep(at, s) } }
func keepSecret(at level) rule { return func(c *converter, s setting) { c.keepSecret(at, s) } }

// inField is for a setting that has been read into a field of the spec.
func inField(field string) rule {
	return func(c *converter, s setting) { c.record(s, InSpec, "spec."+field) }
}

// drop lists a setting, unless it is empty or what new nodes have anyway.
func drop(reason string) rule {
	return func(c *converter, s setting) {
		if !s.isDocument && (isEmpty(s.value) || equal(s.value, child(c.generated.main(), s.path...))) {
			c.record(s, Generated, "")
			return
		}
		c.record(s, Dropped, reason)
	}
}

func generated(c *converter, s setting) { c.record(s, Generated, "") }

func save(c *converter, s setting) {
	c.saved.add(s)
	c.record(s, Dropped, "these objects are in the cluster, and are not applied or updated again; the Secret "+c.manifestsSecret()+" has a copy")
}

// rules are by path in the main document, or by the kind of another document.
var rules = map[string]rule{
	"version": generated,
	"persist": drop(noEffect),
	"debug":   keep(allNodes),

	"machine.type":                     generated,
	"machine.token":                    inField("talos.secretsRef"),
	"machine.ca":                       inField("talos.secretsRef"),
	"machine.acceptedCAs":              generated, // refused unless empty
	"machine.certSANs":                 (*converter).certSANs,
	"machine.controlPlane":             keep(controlPlanes),
	"machine.pods":                     keepSecret(controlPlanes),
	"machine.disks":                    drop(oldDisks),
	"machine.files":                    (*converter).files,
	"machine.env":                      keepSecret(allNodes),
	"machine.time":                     keep(allNodes),
	"machine.sysctls":                  keep(allNodes),
	"machine.sysfs":                    keep(allNodes),
	"machine.registries.mirrors":       keep(allNodes),
	"machine.registries.config":        keepSecret(allNodes),
	"machine.systemDiskEncryption":     func(c *converter, s setting) { c.record(s, Dropped, encryption) },
	"machine.udev":                     keep(allNodes),
	"machine.logging":                  keep(allNodes),
	"machine.kernel":                   keep(allNodes),
	"machine.seccompProfiles":          keep(allNodes),
	"machine.baseRuntimeSpecOverrides": keep(allNodes),
	"machine.nodeLabels":               (*converter).label,
	"machine.nodeAnnotations":          (*converter).annotation,
	"machine.nodeTaints":               (*converter).nodeTaint,

	"machine.baseRuntimeSpecOverrides.process.env": keepSecret(allNodes),

	"machine.install":                 drop(oldInstall),
	"machine.install.image":           (*converter).installer,
	"machine.install.extraKernelArgs": (*converter).kernelArgs,
	"machine.install.extensions":      drop("Talos takes extensions from its image; list them in spec.talos.extensions"),

	"machine.kubelet":                                keep(allNodes),
	"machine.kubelet.image":                          image(allNodes),
	"machine.kubelet.nodeIP":                         drop(oldSubnets),
	"machine.kubelet.registerWithFQDN":               drop(oneNode),
	"machine.kubelet.skipNodeRegistration":           drop("every new node registers"),
	"machine.kubelet.credentialProviderConfig":       keepSecret(allNodes),
	"machine.kubelet.extraArgs":                      flag(allNodes),
	"machine.kubelet.extraArgs.hostname-override":    drop(oneNode),
	"machine.kubelet.extraArgs.node-ip":              drop(oneNode),
	"machine.kubelet.extraArgs.provider-id":          drop(oneNode),
	"machine.kubelet.extraArgs.node-labels":          (*converter).labelsFlag,
	"machine.kubelet.extraArgs.register-with-taints": (*converter).taintsFlag,
	"machine.kubelet.extraArgs.system-reserved":      keep(controlPlanes),
	"machine.kubelet.extraArgs.kube-reserved":        keep(controlPlanes),
	"machine.kubelet.extraConfig.address":            flag(allNodes),
	"machine.kubelet.extraConfig.providerID":         drop(oneNode),
	"machine.kubelet.extraConfig.registerWithTaints": (*converter).registeredTaints,
	"machine.kubelet.extraConfig.systemReserved":     keep(controlPlanes),
	"machine.kubelet.extraConfig.kubeReserved":       keep(controlPlanes),

	"machine.network.hostname":            drop(oneNode),
	"machine.network.interfaces":          drop(oldNetwork),
	"machine.network.kubespan":            drop("KubeSpan is off"),
	"machine.network.nameservers":         keep(allNodes),
	"machine.network.searchDomains":       keep(allNodes),
	"machine.network.disableSearchDomain": keep(allNodes),
	"machine.network.extraHostEntries":    (*converter).hostEntries,

	"machine.features.rbac":                     drop(noEffect),
	"machine.features.apidCheckExtKeyUsage":     drop(noEffect),
	"machine.features.stableHostname":           drop(oneNode),
	"machine.features.imageCache":               drop(oldInstall),
	"machine.features.diskQuotaSupport":         keep(allNodes),
	"machine.features.hostDNS":                  keep(allNodes),
	"machine.features.nodeAddressSortAlgorithm": keep(allNodes),
	"machine.features.kubePrism":                keep(allNodes),
	"machine.features.kubePrism.enabled":        drop("new nodes find the API through KubePrism"),
	"machine.features.kubernetesTalosAPIAccess": keep(controlPlanes),

	"cluster.id":                        inField("talos.secretsRef"),
	"cluster.secret":                    inField("talos.secretsRef"),
	"cluster.token":                     inField("talos.secretsRef"),
	"cluster.secretboxEncryptionSecret": inField("talos.secretsRef"),
	"cluster.aescbcEncryptionSecret":    inField("talos.secretsRef"),
	"cluster.ca":                        inField("talos.secretsRef"),
	"cluster.aggregatorCA":              inField("talos.secretsRef"),
	"cluster.serviceAccount":            inField("talos.secretsRef"),
	"cluster.etcd.ca":                   inField("talos.secretsRef"),
	"cluster.acceptedCAs":               generated, // refused unless empty

	"cluster.clusterName":                     keep(allNodes),
	"cluster.controlPlane.endpoint":           (*converter).endpoint,
	"cluster.controlPlane.localAPIServerPort": generated, // refused unless it is the default
	"cluster.discovery":                       keep(allNodes),
	"cluster.coreDNS":                         keep(controlPlanes),
	"cluster.adminKubeconfig":                 keep(controlPlanes),
	"cluster.allowSchedulingOnMasters":        (*converter).scheduling,
	"cluster.allowSchedulingOnControlPlanes":  (*converter).scheduling,
	"cluster.externalCloudProvider.enabled":   inField("addons.cloudController.external"),
	"cluster.externalCloudProvider.manifests": save,
	"cluster.extraManifests":                  save,
	"cluster.extraManifestHeaders":            save,
	"cluster.inlineManifests":                 save,

	"cluster.network.dnsDomain":             inField("kubernetes.dnsDomain"),
	"cluster.network.podSubnets":            inField("kubernetes.podCIDRs"),
	"cluster.network.serviceSubnets":        inField("kubernetes.serviceCIDRs"),
	"cluster.network.cni.name":              inField("addons.cni.type"),
	"cluster.network.cni.urls":              save,
	"cluster.network.cni.flannel":           keep(controlPlanes),
	"cluster.network.cni.flannel.extraArgs": (*converter).flannelArgs,

	"cluster.apiServer":                          keep(controlPlanes),
	"cluster.apiServer.image":                    image(controlPlanes),
	"cluster.apiServer.env":                      keepSecret(controlPlanes),
	"cluster.apiServer.certSANs":                 (*converter).certSANs,
	"cluster.apiServer.disablePodSecurityPolicy": drop(noEffect),
	"cluster.apiServer.extraArgs":                flag(controlPlanes),
	issuerFlag:                                   inField("kubernetes.serviceAccountIssuer"),
	audiencesFlag:                                inField("kubernetes.serviceAccountIssuer"),

	"cluster.controllerManager":           keep(controlPlanes),
	"cluster.controllerManager.image":     image(controlPlanes),
	"cluster.controllerManager.env":       keepSecret(controlPlanes),
	"cluster.controllerManager.extraArgs": flag(controlPlanes),
	"cluster.scheduler":                   keep(controlPlanes),
	"cluster.scheduler.image":             image(controlPlanes),
	"cluster.scheduler.env":               keepSecret(controlPlanes),
	"cluster.scheduler.extraArgs":         flag(controlPlanes),
	"cluster.proxy":                       keep(controlPlanes),
	"cluster.proxy.image":                 image(controlPlanes),
	"cluster.proxy.extraArgs":             flag(controlPlanes),

	"cluster.etcd.image":                                 keep(controlPlanes),
	"cluster.etcd.subnet":                                drop(oldSubnets),
	"cluster.etcd.advertisedSubnets":                     drop(oldSubnets),
	"cluster.etcd.listenSubnets":                         drop(oldSubnets),
	"cluster.etcd.extraArgs":                             flag(controlPlanes),
	"cluster.etcd.extraArgs.advertise-client-urls":       drop(oneNode),
	"cluster.etcd.extraArgs.initial-advertise-peer-urls": drop(oneNode),
	"cluster.etcd.extraArgs.initial-cluster":             drop(oneNode),
	"cluster.etcd.extraArgs.initial-cluster-state":       drop(oneNode),
	"cluster.etcd.extraArgs.force-new-cluster":           drop("a new control plane would found another etcd"),

	"ImageVerificationConfig": keep(allNodes),
	"KmsgLogConfig":           keep(allNodes),
	"EventSinkConfig":         keep(allNodes),
	"OOMConfig":               keep(allNodes),
	"RegistryMirrorConfig":    keep(allNodes),
	"ResolverConfig":          keep(allNodes),
	"TimeSyncConfig":          keep(allNodes),
	"TrustedRootsConfig":      keep(allNodes),
	"ZswapConfig":             keep(allNodes),
	"EnvironmentConfig":       keepSecret(allNodes),
	"ExtensionServiceConfig":  keepSecret(allNodes),
	"RegistryAuthConfig":      keepSecret(allNodes),
	"RegistryTLSConfig":       keepSecret(allNodes),
	"StaticHostConfig":        (*converter).staticHost,
	"UserVolumeConfig":        (*converter).userVolume,

	"HostnameConfig":             drop(oneNode),
	"SideroLinkConfig":           drop("it would put new nodes under another manager"),
	"PCIDriverRebindConfig":      drop("it is about the old servers' hardware"),
	"WatchdogTimerConfig":        drop("it is about the old servers' hardware"),
	"KubeSpanConfig":             drop("KubeSpan is off"),
	"KubeSpanEndpointsConfig":    drop("KubeSpan is off"),
	"NetworkDefaultActionConfig": drop(hostFirewall),
	"NetworkRuleConfig":          drop(hostFirewall),
	"VolumeConfig":               drop(encryption),
	"ExistingVolumeConfig":       drop(oldDisks),
	"ExternalVolumeConfig":       drop(oldDisks),
	"RawVolumeConfig":            drop(oldDisks),
	"SwapVolumeConfig":           drop(oldDisks),
	"BlackholeRouteConfig":       drop(oldNetwork),
	"BondConfig":                 drop(oldNetwork),
	"BridgeConfig":               drop(oldNetwork),
	"DHCPv4Config":               drop(oldNetwork),
	"DHCPv6Config":               drop(oldNetwork),
	"DummyLinkConfig":            drop(oldNetwork),
	"EthernetConfig":             drop(oldNetwork),
	"HCloudVIPConfig":            drop(oldNetwork),
	"Layer2VIPConfig":            drop(oldNetwork),
	"LinkAliasConfig":            drop(oldNetwork),
	"LinkConfig":                 drop(oldNetwork),
	"RoutingRuleConfig":          drop(oldNetwork),
	"TCPProbeConfig":             drop(oldNetwork),
	"VLANConfig":                 drop(oldNetwork),
	"VRFConfig":                  drop(oldNetwork),
	"WireguardConfig":            drop(oldNetwork),
}
