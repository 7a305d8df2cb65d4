package machineconfig

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/container"
	"github.com/siderolabs/talos/pkg/machinery/config/generate"
	"github.com/siderolabs/talos/pkg/machinery/config/machine"
	blockconfig "github.com/siderolabs/talos/pkg/machinery/config/types/block"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	legacy "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/nethelpers"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// noDisk is the install disk in a dedicated server's config, which must name one.
// Talos is already installed, and an upgrade always writes to the disk that it booted
// from. Only a server that boots from the network reads this path, and then fails
// instead of overwriting a disk. A diskSelector would not do: in maintenance mode,
// Talos 1.12 refuses one that matches no disk.
const noDisk = "/dev/disk/by-id/none-selected"

// The Talos cloud controller reads the Talos API with this role, from this namespace.
const controllerRole, controllerNamespace = "os:reader", "kube-system"

// generate makes a config before patches.
func (g *generator) generate() (coreconfig.Provider, error) {
	c, n := g.Cluster, &g.Node
	in, err := generate.NewInput(c.Name, c.Endpoint, strings.TrimPrefix(c.Kubernetes.String(), "v"),
		generate.WithSecretsBundle(g.trust().Bundle),
		generate.WithVersionContract(&coreconfig.VersionContract{Major: c.Contract.Major, Minor: c.Contract.Minor}),
		generate.WithDNSDomain(c.DNSDomain),
		generate.WithInstallImage(g.installer()))
	if err != nil {
		return nil, errors.Wrap(err, "cannot prepare the config")
	}
	in.PodNet, in.ServiceNet = cluster.Strings(c.PodCIDRs), cluster.Strings(c.ServiceCIDRs)
	role := machine.TypeWorker
	if n.ControlPlane {
		role = machine.TypeControlPlane
	}
	base, err := in.Config(role)
	if err != nil {
		return nil, errors.Wrap(err, "cannot generate the config")
	}
	cfg := base.RawV1Alpha1()
	g.machine(cfg.MachineConfig)
	g.kubelet(cfg.MachineConfig.MachineKubelet)
	if c.hasCloudController() {
		cfg.ClusterConfig.ExternalCloudProviderConfig = &legacy.ExternalCloudProviderConfig{ExternalEnabled: new(true)}
	}
	if c.CNI != v1alpha1.Flannel {
		cfg.ClusterConfig.ClusterNetwork.CNI = &legacy.CNIConfig{CNIName: constants.NoneCNI}
	}
	if n.ControlPlane {
		g.controlPlane(cfg)
	}
	hidden, err := g.hideFromPods(cfg, n.Provider.HideFromPods)
	if err != nil {
		return nil, err
	}
	return container.New(slices.Concat([]config.Document{cfg, g.hostname()}, n.Provider.Documents, hidden, g.hosts(), g.kubeSpan(cfg), g.encryption())...)
}

// installer is the image that the node gets unless a patch names another.
func (g *generator) installer() string {
	c, n := g.Cluster, &g.Node
	_, registry, _ := strings.Cut(c.ImageFactory, "://")
	name := n.Platform + "-installer"
	if n.Provider.SecureBoot {
		name += "-secureboot"
	}
	return fmt.Sprintf("%s/%s/%s:%s", registry, name, n.Schematic, c.Talos)
}

func (g *generator) machine(m *legacy.MachineConfig) {
	m.MachineNodeLabels, m.MachineNodeAnnotations = g.nodeLabels(m.MachineNodeLabels), g.Node.Annotations
	if g.Node.Site.Dedicated {
		m.MachineInstall.InstallDisk = noDisk
	}
}

func (g *generator) kubelet(k *legacy.KubeletConfig) {
	c, n, own := g.Cluster, &g.Node, &g.Node.Provider
	k.KubeletImage = constants.KubeletImage + ":" + c.Kubelet
	subnets := []string{n.Site.CIDR.String()}
	if n.ControlPlane {
		subnets = []string{g.ownRange()}
	}
	if len(c.PodCIDRs) > 1 && n.IPv6 {
		subnets = append(subnets, "2000::/3")
		for _, addr := range c.apiAddresses() {
			if addr.Is6() && n.ControlPlane {
				subnets = append(subnets, "!"+netip.PrefixFrom(addr, 128).String())
			}
		}
	}
	k.KubeletNodeIP = &legacy.KubeletNodeIPConfig{KubeletNodeIPValidSubnets: subnets}

	k.KubeletExtraArgs = legacy.Args{}
	if own.ProviderID != "" {
		k.KubeletExtraArgs["provider-id"] = legacy.NewArgValue(own.ProviderID, nil)
	}
	// The Talos cloud controller approves the requests.
	if c.CloudController {
		k.KubeletExtraArgs["rotate-server-certificates"] = legacy.NewArgValue("true", nil)
	}
	extra := map[string]any{}
	for key, reserved := range map[string]map[string]string{"systemReserved": own.SystemReserved, "kubeReserved": own.KubeReserved} {
		amounts := map[string]any{}
		for resource, amount := range reserved {
			amounts[resource], extra[key] = amount, amounts
		}
	}
	var taints []any
	for _, t := range n.Taints {
		taint := map[string]any{"key": t.Key, "effect": t.Effect}
		if t.Value != "" {
			taint["value"] = t.Value
		}
		taints = append(taints, taint)
	}
	if len(taints) > 0 {
		extra["registerWithTaints"] = taints
	}
	if len(extra) > 0 {
		k.KubeletExtraConfig = legacy.Unstructured{Object: extra}
	}
}

// ownRange keeps a VIP, and a load balancer's address on lo, from being taken for the node's.
func (g *generator) ownRange() string { return netip.PrefixFrom(g.Node.Address, 32).String() }

func (g *generator) controlPlane(cfg *legacy.Config) {
	c, k := g.Cluster, cfg.ClusterConfig
	// Talos adds the node's own addresses.
	names := slices.Compact([]string{c.InternalHostname, cmp.Or(c.Hostname, c.InternalHostname)})
	k.APIServerConfig.CertSANs = slices.Concat(names, cluster.Strings(c.apiAddresses()))
	cfg.MachineConfig.MachineCertSANs = names
	g.oidc(k.APIServerConfig)
	g.issuer(k.APIServerConfig)
	k.EtcdConfig.EtcdAdvertisedSubnets = []string{g.ownRange()}
	// The generator knows only the newer kind of key, and would leave Secrets unreadable.
	k.ClusterAESCBCEncryptionSecret = g.trust().Bundle.Secrets.AESCBCEncryptionSecret
	if !c.HasWorkerPools {
		k.AllowSchedulingOnControlPlanes = new(true)
		delete(cfg.MachineConfig.MachineNodeLabels, constants.LabelExcludeFromExternalLB)
	}
	switch c.CNI {
	case v1alpha1.Flannel:
		k.ClusterNetwork.CNI = &legacy.CNIConfig{CNIName: constants.FlannelCNI, CNIFlannel: &legacy.FlannelCNIConfig{FlanneldExtraArgs: flannelFlags(c)}}
	case v1alpha1.Cilium:
		k.ProxyConfig.Disabled = new(true)
	}
	if c.CloudController {
		cfg.MachineConfig.MachineFeatures.KubernetesTalosAPIAccessConfig = &legacy.KubernetesTalosAPIAccessConfig{
			AccessEnabled: new(true), AccessAllowedRoles: []string{controllerRole}, AccessAllowedKubernetesNamespaces: []string{controllerNamespace},
		}
	}
}

func (g *generator) hostname() config.Document {
	doc := network.NewHostnameConfigV1Alpha1()
	if g.Node.SharesConfig {
		// The platform's name overrides this one. Talos 1.12 refuses off without a name.
		doc.ConfigAuto = new(nethelpers.AutoHostnameKindStable)
	} else {
		doc.ConfigHostname = g.Node.Name
	}
	return doc
}

func (g *generator) hosts() []config.Document {
	var docs []config.Document
	for _, addr := range g.endpointAddresses() {
		doc := network.NewStaticHostConfigV1Alpha1(addr.String())
		doc.Hostnames = []string{g.Cluster.InternalHostname}
		docs = append(docs, doc)
	}
	return docs
}

func (g *generator) kubeSpan(cfg *legacy.Config) []config.Document {
	if !g.Cluster.UsesKubeSpan {
		return nil
	}
	mtu := new(uint32(g.Cluster.MTU - cluster.KubeSpanOverhead))
	if g.Cluster.Contract.Minor < 13 {
		//nolint:staticcheck // Talos 1.12 has no document for it.
		cfg.MachineConfig.MachineNetwork = &legacy.NetworkConfig{NetworkKubeSpan: &legacy.NetworkKubeSpan{KubeSpanEnabled: new(true), KubeSpanMTU: mtu}}
		return nil
	}
	doc := network.NewKubeSpanV1Alpha1()
	doc.ConfigEnabled, doc.ConfigMTU = new(true), mtu
	return []config.Document{doc}
}

func (g *generator) encryption() []config.Document {
	if !g.Node.Encrypted {
		return nil
	}
	var docs []config.Document
	for _, volume := range []string{constants.StatePartitionLabel, constants.EphemeralPartitionLabel} {
		doc := blockconfig.NewVolumeConfigV1Alpha1()
		doc.MetaName = volume
		doc.EncryptionSpec = blockconfig.EncryptionSpec{
			EncryptionProvider: block.EncryptionProviderLUKS2,
			EncryptionKeys:     []blockconfig.EncryptionKey{{KeyNodeID: &blockconfig.EncryptionKeyNodeID{}}},
		}
		docs = append(docs, doc)
	}
	return docs
}
