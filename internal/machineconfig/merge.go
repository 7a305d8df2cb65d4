package machineconfig

import (
	"fmt"
	"slices"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/container"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	legacy "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
	"github.com/siderolabs/talos/pkg/machinery/constants"
)

// yieldResolvers takes generated name servers out of the way of the patches' own, which
// Talos would append to them, or refuse beside them.
//
//nolint:staticcheck // Patches still use machine.network.
func yieldResolvers(base coreconfig.Provider, patches []patch) (coreconfig.Provider, error) {
	docs := slices.Clone(base.Documents())
	i := slices.IndexFunc(docs, func(d config.Document) bool { return d.Kind() == network.ResolverKind })
	if i < 0 {
		return base, nil
	}
	var ownServers, oldFields bool
	for _, p := range patches {
		for _, doc := range p.documents() {
			switch doc := doc.(type) {
			case *network.ResolverConfigV1Alpha1:
				ownServers = ownServers || len(doc.ResolverNameservers) > 0
			case *legacy.Config:
				old := valueOf(valueOf(doc.MachineConfig).MachineNetwork)
				ownServers = ownServers || len(old.NameServers) > 0
				oldFields = oldFields || len(old.Searches) > 0 || old.NetworkDisableSearchDomain != nil
			}
		}
	}
	if !ownServers && !oldFields {
		return base, nil
	}
	out, err := container.New(slices.Delete(docs, i, i+1)...)
	if err != nil || ownServers {
		return out, err
	}
	// The generated servers stay, in the same form as the patches' search domains.
	moved := out.Clone()
	m := moved.RawV1Alpha1().MachineConfig
	m.MachineNetwork = new(valueOf(m.MachineNetwork))
	for _, addr := range base.NetworkResolverConfig().Resolvers() {
		m.MachineNetwork.NameServers = append(m.MachineNetwork.NameServers, addr.String())
	}
	return moved, nil
}

// tidyLists undoes the harm of appending a patch's list to a generated one. It changes cfg.
func tidyLists(base, cfg coreconfig.Provider) {
	raw := cfg.RawV1Alpha1()
	if raw == nil || raw.MachineConfig == nil || raw.ClusterConfig == nil {
		return
	}
	tidyMachine(raw.MachineConfig)
	tidyCluster(raw.ClusterConfig)
	tidyFlannel(base, valueOf(raw.ClusterConfig.ClusterNetwork).CNI)
	for _, doc := range cfg.Documents() {
		switch doc := doc.(type) {
		case *network.StaticHostConfigV1Alpha1:
			dropRepeats(&doc.Hostnames)
		case *network.LinkConfigV1Alpha1:
			tidyLink(&doc.CommonLinkConfig)
		case *network.VLANConfigV1Alpha1:
			tidyLink(&doc.CommonLinkConfig)
		case *network.DummyLinkConfigV1Alpha1:
			tidyLink(&doc.CommonLinkConfig)
		}
	}
}

func tidyLink(link *network.CommonLinkConfig) {
	dropRepeats(&link.LinkRoutes)
	link.LinkAddresses = lastOfEach(link.LinkAddresses, func(a network.AddressConfig) any { return a.AddressAddress })
}

func tidyMachine(m *legacy.MachineConfig) {
	dropRepeats(&m.MachineCertSANs)
	if access := valueOf(m.MachineFeatures).KubernetesTalosAPIAccessConfig; access != nil {
		dropRepeats(&access.AccessAllowedRoles)
		dropRepeats(&access.AccessAllowedKubernetesNamespaces)
	}
	kubelet := valueOf(m.MachineKubelet)
	if kubelet.KubeletNodeIP != nil {
		dropRepeatedSubnets(&kubelet.KubeletNodeIP.KubeletNodeIPValidSubnets)
	}
	// Kubernetes refuses a Node with two taints of one key and effect.
	if taints, ok := kubelet.KubeletExtraConfig.Object["registerWithTaints"].([]any); ok {
		kubelet.KubeletExtraConfig.Object["registerWithTaints"] = lastOfEach(taints, func(item any) any {
			taint, _ := item.(map[string]any)
			return fmt.Sprint(taint["key"], ":", taint["effect"])
		})
	}
}

func tidyCluster(k *legacy.ClusterConfig) {
	if k.EtcdConfig != nil {
		dropRepeatedSubnets(&k.EtcdConfig.EtcdAdvertisedSubnets)
	}
	if k.APIServerConfig == nil {
		return
	}
	dropRepeats(&k.APIServerConfig.CertSANs)
	for _, plugin := range k.APIServerConfig.AdmissionControlConfig {
		if valueOf(plugin).PluginName != "PodSecurity" {
			continue
		}
		// The API server exits at a repeated exemption.
		exemptions, _ := plugin.PluginConfiguration.Object["exemptions"].(map[string]any)
		for key, value := range exemptions {
			if list, ok := value.([]any); ok && !slices.ContainsFunc(list, isNoText) {
				dropRepeats(&list)
				exemptions[key] = list
			}
		}
	}
}

func isNoText(item any) bool {
	_, ok := item.(string)
	return !ok
}

// tidyFlannel removes the generated flags if a patch has no use for Flannel, or picks
// the link in a way that Flannel would try only after the generated pattern.
func tidyFlannel(base coreconfig.Provider, cni *legacy.CNIConfig) {
	generated := base.Cluster().Network().CNI().Flannel().ExtraArgs()
	if cni == nil || cni.CNIFlannel == nil || len(generated) == 0 {
		return
	}
	args := &cni.CNIFlannel.FlanneldExtraArgs
	dropRepeats(args)
	picksLink := func(arg string) bool {
		return strings.HasPrefix(arg, "--iface-regex") || strings.HasPrefix(arg, "--iface-can-reach")
	}
	ownChoice := slices.ContainsFunc(*args, func(arg string) bool { return picksLink(arg) && !slices.Contains(generated, arg) })
	isCustom := cni.CNIName == constants.CustomCNI
	*args = slices.DeleteFunc(*args, func(arg string) bool {
		return slices.Contains(generated, arg) && (isCustom || (ownChoice && picksLink(arg)))
	})
	if isCustom && len(*args) == 0 && cni.CNIFlannel.FlannelKubeNetworkPoliciesEnabled == nil {
		cni.CNIFlannel = nil
	}
}

// dropRepeats keeps the first of equal items.
func dropRepeats[T comparable](list *[]T) {
	seen := map[T]bool{}
	*list = slices.DeleteFunc(*list, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// dropRepeatedSubnets leaves a filter alone if it excludes anything, since a repeat then has a meaning.
func dropRepeatedSubnets(filter *[]string) {
	if !slices.ContainsFunc(*filter, func(entry string) bool { return strings.HasPrefix(entry, "!") }) {
		dropRepeats(filter)
	}
}

// lastOfEach keeps the last of the items that have one key.
func lastOfEach[T any](list []T, key func(T) any) []T {
	left := map[any]int{}
	for _, item := range list {
		left[key(item)]++
	}
	kept := list[:0]
	for _, item := range list {
		if left[key(item)]--; left[key(item)] == 0 {
			kept = append(kept, item)
		}
	}
	return kept
}
