package machineconfig

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/container"
	"github.com/siderolabs/talos/pkg/machinery/config/generate"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
	"github.com/siderolabs/talos/pkg/machinery/config/machine"
	blockconfig "github.com/siderolabs/talos/pkg/machinery/config/types/block"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	legacy "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/nethelpers"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// noDisk is the install disk in a dedicated server's config, which must name one.
// Talos is already installed, and an upgrade always writes to the disk that it booted
// from. Only a server that boots from the network reads this path, and then fails
// instead of overwriting a disk. A diskSelector would not do: in maintenance mode,
// Talos 1.12 refuses one that matches no disk.
const noDisk = "/dev/disk/by-id/none-selected"

// The Talos cloud controller reads the Talos API with this role, from this namespace.
const controllerRole, controllerNamespace = "os:reader", "kube-system"

// A Generator makes the machine configs of one cluster.
type Generator struct {
	Cluster   *cluster.Cluster
	Plan      membership.Plan
	Bundle    *secrets.Bundle
	DigestKey digest.Key
	Patches   *Patches
	API       provider.API

	// MTU is the smallest of any site.
	MTU int

	// Management is where the steps come from, if the Input says so.
	Management []netip.Prefix

	// controlPlaneConfig is the first one rendered. Workers must agree with it, and come after it.
	controlPlaneConfig coreconfig.Provider

	// warned has each warning once, however many configs it is true of.
	warned       map[string]bool
	ciliumValues map[string]any
}

// generate makes a config before patches.
func (g *Generator) generate(n *membership.Node, platform string, own provider.Config) (coreconfig.Provider, error) {
	c := g.Cluster
	endpoint := "https://" + net.JoinHostPort(c.API.InternalHostname, strconv.Itoa(cluster.KubernetesPort))
	in, err := generate.NewInput(c.Name, endpoint, strings.TrimPrefix(c.Kubernetes.String(), "v"),
		generate.WithSecretsBundle(g.Bundle),
		generate.WithVersionContract(&coreconfig.VersionContract{Major: c.Contract.Major, Minor: c.Contract.Minor}),
		generate.WithDNSDomain(c.DNSDomain),
		generate.WithInstallImage(installer(c, platform, n.Pool.Schematic, own.SecureBoot)))
	if err != nil {
		return nil, errors.Wrap(err, "cannot prepare the config")
	}
	in.PodNet, in.ServiceNet = cluster.Strings(c.PodCIDRs), cluster.Strings(c.ServiceCIDRs)
	role := machine.TypeWorker
	if n.Pool.ControlPlane {
		role = machine.TypeControlPlane
	}
	base, err := in.Config(role)
	if err != nil {
		return nil, errors.Wrap(err, "cannot generate the config")
	}
	cfg := base.RawV1Alpha1()
	g.machine(cfg.MachineConfig, n, own)
	g.kubelet(cfg.MachineConfig.MachineKubelet, n, own)
	if c.Spec.Addons.CloudController.Enabled {
		cfg.ClusterConfig.ExternalCloudProviderConfig = &legacy.ExternalCloudProviderConfig{ExternalEnabled: new(true)}
	}
	if c.CNI != v1alpha1.Flannel {
		cfg.ClusterConfig.ClusterNetwork.CNI = &legacy.CNIConfig{CNIName: constants.NoneCNI}
	}
	if n.Pool.ControlPlane {
		g.controlPlane(cfg, n)
	}
	hidden, err := g.hideFromPods(cfg, own.HideFromPods)
	if err != nil {
		return nil, err
	}
	return container.New(slices.Concat([]config.Document{cfg, hostname(n)}, own.Documents, hidden, g.hosts(n), g.kubeSpan(cfg), g.encryption(n))...)
}

func installer(c *cluster.Cluster, platform, schematic string, secureBoot bool) string {
	_, registry, _ := strings.Cut(c.ImageFactory, "://")
	name := platform + "-installer"
	if secureBoot {
		name += "-secureboot"
	}
	return fmt.Sprintf("%s/%s/%s:%s", registry, name, schematic, c.Talos)
}

func (g *Generator) machine(m *legacy.MachineConfig, n *membership.Node, own provider.Config) {
	m.MachineNodeLabels, m.MachineNodeAnnotations = nodeLabels(m.MachineNodeLabels, n, own), n.Pool.Spec.NodeAnnotations
	if n.Pool.Site.Dedicated {
		m.MachineInstall.InstallDisk = noDisk
	}
}

func (g *Generator) kubelet(k *legacy.KubeletConfig, n *membership.Node, own provider.Config) {
	c := g.Cluster
	k.KubeletImage = constants.KubeletImage + ":" + g.Plan.Record.Kubelet
	subnets := []string{n.Pool.Site.CIDR.String()}
	if n.Pool.ControlPlane {
		subnets = []string{ownRange(n)}
	}
	if len(c.PodCIDRs) > 1 && n.Shape.IPv6 {
		subnets = append(subnets, "2000::/3")
		for _, addr := range g.fronts() {
			if addr.Is6() && n.Pool.ControlPlane {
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
	if c.Spec.Addons.CloudController.Enabled {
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
	for _, t := range n.Pool.Spec.Taints {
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
func ownRange(n *membership.Node) string { return netip.PrefixFrom(n.Address, 32).String() }

func (g *Generator) runsWorkloads() bool { return len(g.Cluster.Pools) == 1 }

func (g *Generator) controlPlane(cfg *legacy.Config, n *membership.Node) {
	c, k := g.Cluster, cfg.ClusterConfig
	// Talos adds the node's own addresses.
	names := slices.Compact([]string{c.API.InternalHostname, cmp.Or(c.API.Hostname, c.API.InternalHostname)})
	k.APIServerConfig.CertSANs = slices.Concat(names, cluster.Strings(g.fronts()))
	cfg.MachineConfig.MachineCertSANs = names
	k.EtcdConfig.EtcdAdvertisedSubnets = []string{ownRange(n)}
	// The generator knows only the newer kind of key, and would leave Secrets unreadable.
	k.ClusterAESCBCEncryptionSecret = g.Bundle.Secrets.AESCBCEncryptionSecret
	if g.runsWorkloads() {
		k.AllowSchedulingOnControlPlanes = new(true)
		delete(cfg.MachineConfig.MachineNodeLabels, constants.LabelExcludeFromExternalLB)
	}
	switch c.CNI {
	case v1alpha1.Flannel:
		k.ClusterNetwork.CNI = &legacy.CNIConfig{CNIName: constants.FlannelCNI, CNIFlannel: &legacy.FlannelCNIConfig{FlanneldExtraArgs: []string{"--iface-regex=" + nodeAddressPattern(c.Sites)}}}
	case v1alpha1.Cilium:
		k.ProxyConfig.Disabled = new(true)
	}
	if c.Spec.Addons.CloudController.Enabled {
		cfg.MachineConfig.MachineFeatures.KubernetesTalosAPIAccessConfig = &legacy.KubernetesTalosAPIAccessConfig{
			AccessEnabled: new(true), AccessAllowedRoles: []string{controllerRole}, AccessAllowedKubernetesNamespaces: []string{controllerNamespace},
		}
	}
}

func (g *Generator) fronts() []netip.Addr {
	all := slices.Concat([]netip.Addr{g.API.LoadBalancer.Private}, g.API.LoadBalancer.Public, []netip.Addr{g.API.VIP.Private}, g.API.VIP.Public)
	return slices.DeleteFunc(all, func(a netip.Addr) bool { return !a.IsValid() })
}

func hostname(n *membership.Node) config.Document {
	doc := network.NewHostnameConfigV1Alpha1()
	if n.SharesConfig() {
		// The platform's name overrides this one. Talos 1.12 refuses off without a name.
		doc.ConfigAuto = new(nethelpers.AutoHostnameKindStable)
	} else {
		doc.ConfigHostname = n.Name
	}
	return doc
}

// endpoints are the addresses at which a node finds the API.
func (g *Generator) endpoints(n *membership.Node) []netip.Addr {
	cp := g.Cluster.ControlPlane()
	front := cmp.Or(g.API.LoadBalancer.Private, g.API.VIP.Private)
	// Each control plane has such a load balancer's address as its own, so KubeSpan
	// too would take it to just one of them, even one that is down.
	shadowed := g.API.Hairpin && (n.Pool.ControlPlane || g.Cluster.UsesKubeSpan())
	if front.IsValid() && n.Pool.Site.Root() == cp.Site.Root() && !shadowed {
		return []netip.Addr{front}
	}
	var addrs []netip.Addr
	for _, peer := range g.Plan.ControlPlanes() {
		// Not Removal.Started, which a blocked drain sets and clears again and again.
		if peer.Address.IsValid() && (!peer.IsToBeRemoved() || peer.Name == n.Name) {
			addrs = append(addrs, peer.Address)
		}
	}
	return addrs
}

func (g *Generator) hosts(n *membership.Node) []config.Document {
	var docs []config.Document
	for _, addr := range g.endpoints(n) {
		doc := network.NewStaticHostConfigV1Alpha1(addr.String())
		doc.Hostnames = []string{g.Cluster.API.InternalHostname}
		docs = append(docs, doc)
	}
	return docs
}

func (g *Generator) kubeSpan(cfg *legacy.Config) []config.Document {
	if !g.Cluster.UsesKubeSpan() {
		return nil
	}
	mtu := new(uint32(g.MTU - cluster.KubeSpanOverhead))
	if g.Cluster.Contract.Minor < 13 {
		//nolint:staticcheck // Talos 1.12 has no document for it.
		cfg.MachineConfig.MachineNetwork = &legacy.NetworkConfig{NetworkKubeSpan: &legacy.NetworkKubeSpan{KubeSpanEnabled: new(true), KubeSpanMTU: mtu}}
		return nil
	}
	doc := network.NewKubeSpanV1Alpha1()
	doc.ConfigEnabled, doc.ConfigMTU = new(true), mtu
	return []config.Document{doc}
}

func (g *Generator) encryption(n *membership.Node) []config.Document {
	if !g.Cluster.Encrypts(n.Shape) {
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
