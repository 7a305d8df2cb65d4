package machineconfig

import (
	"fmt"
	"slices"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/types/block"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	"github.com/siderolabs/talos/pkg/machinery/config/types/runtime"
	legacy "github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// An addition is a part of a machine config that older versions of Talos refuse to read.
type addition struct {
	what string

	// since has the first release that reads it of each minor version, oldest first.
	since []cluster.Version
	isIn  func(config.Document) bool
}

func release(minor, patch int) cluster.Version {
	return cluster.Version{Major: 1, Minor: minor, Patch: patch}
}

var since113 = []cluster.Version{release(13, 0)}

// additions are the differences between the config types of the releases from v1.12.0 to v1.13.9.
var additions = []addition{
	newDocument("BlackholeRouteConfig"),
	newDocument("EnvironmentConfig"),
	newDocument("ExternalVolumeConfig"),
	newDocument("ImageVerificationConfig"),
	newDocument("KubeSpanConfig"),
	newDocument("RoutingRuleConfig"),
	newDocument("TCPProbeConfig"),
	newDocument("VRFConfig"),
	newField("ExistingVolumeConfig.mount.disableAccessTime", since113, func(d *block.ExistingVolumeConfigV1Alpha1) bool { return d.MountSpec.MountDisableAccessTime != nil }),
	newField("ExistingVolumeConfig.mount.secure", since113, func(d *block.ExistingVolumeConfigV1Alpha1) bool { return d.MountSpec.MountSecure != nil }),
	newField("UserVolumeConfig.mount", since113, func(d *block.UserVolumeConfigV1Alpha1) bool { return d.MountSpec != block.UserMountSpec{} }),
	newField("VolumeConfig.mount", since113, func(d *block.VolumeConfigV1Alpha1) bool { return d.MountSpec != block.MountSpec{} }),
	newField("LinkAliasConfig.name as a pattern", since113, (*network.LinkAliasConfigV1Alpha1).IsPatternAlias),
	newField("OOMConfig.strictCgroupClassOrdering", []cluster.Version{release(12, 9), release(13, 4)}, func(d *runtime.OOMV1Alpha1) bool { return d.OOMStrictCgroupClassOrdering != nil }),
	newField("cluster.network.cni.flannel.kubeNetworkPoliciesEnabled", since113, func(d *legacy.Config) bool {
		return valueOf(valueOf(valueOf(valueOf(d.ClusterConfig).ClusterNetwork).CNI).CNIFlannel).FlannelKubeNetworkPoliciesEnabled != nil
	}),
	newField("machine.network.kubespan.filters.excludeAdvertisedNetworks", []cluster.Version{release(12, 4)}, func(d *legacy.Config) bool {
		//nolint:staticcheck // Talos 1.12 has no document for it.
		return len(valueOf(valueOf(valueOf(valueOf(d.MachineConfig).MachineNetwork).NetworkKubeSpan).KubeSpanFilters).KubeSpanFiltersExcludeAdvertisedNetworks) > 0
	}),
	{"a negative provisioning.maxSize", since113, hasNegativeSize},
	newLists("cluster.apiServer", func(d *legacy.Config) legacy.Args {
		return valueOf(valueOf(d.ClusterConfig).APIServerConfig).ExtraArgsConfig
	}),
	newLists("cluster.controllerManager", func(d *legacy.Config) legacy.Args {
		return valueOf(valueOf(d.ClusterConfig).ControllerManagerConfig).ExtraArgsConfig
	}),
	newLists("cluster.etcd", func(d *legacy.Config) legacy.Args { return valueOf(valueOf(d.ClusterConfig).EtcdConfig).EtcdExtraArgs }),
	newLists("cluster.proxy", func(d *legacy.Config) legacy.Args {
		return valueOf(valueOf(d.ClusterConfig).ProxyConfig).ExtraArgsConfig
	}),
	newLists("cluster.scheduler", func(d *legacy.Config) legacy.Args {
		return valueOf(valueOf(d.ClusterConfig).SchedulerConfig).ExtraArgsConfig
	}),
	newLists("machine.kubelet", func(d *legacy.Config) legacy.Args {
		return valueOf(valueOf(d.MachineConfig).MachineKubelet).KubeletExtraArgs
	}),
}

func newDocument(kind string) addition {
	return addition{"the document " + kind, since113, func(d config.Document) bool { return d.Kind() == kind }}
}

func newField[D config.Document](path string, since []cluster.Version, isSet func(D) bool) addition {
	return addition{"the field " + path, since, func(d config.Document) bool {
		typed, ok := d.(D)
		return ok && isSet(typed)
	}}
}

func newLists(component string, argsOf func(*legacy.Config) legacy.Args) addition {
	a := newField("", since113, func(d *legacy.Config) bool {
		for _, arg := range argsOf(d) {
			value, _ := arg.MarshalYAML() // it only picks one of two forms
			if node, ok := value.(*yaml.Node); ok && node.Kind == yaml.SequenceNode {
				return true
			}
		}
		return false
	})
	a.what = "a list of values in " + component + ".extraArgs"
	return a
}

func hasNegativeSize(d config.Document) bool {
	volume, ok := d.(interface {
		Provisioning() config.VolumeProvisioningConfig
	})
	return ok && volume.Provisioning().MaxSizeNegative()
}

// valueOf returns the zero value for nil.
func valueOf[T any](p *T) (value T) {
	if p != nil {
		return *p
	}
	return value
}

// firstRelease returns the oldest release from a version on that reads the addition.
func (a addition) firstRelease(from cluster.Version) (first cluster.Version, isLater bool) {
	for _, v := range a.since {
		if v.Minor >= from.Minor {
			return v, v.Minor > from.Minor || v.Patch > from.Patch
		}
	}
	return from, false
}

func newerThanTalos(s *subject) []string {
	version := s.Cluster.Talos
	// An invalid version has its own error.
	if version.Major != 1 {
		return nil
	}
	var problems []string
	for _, a := range additions {
		if first, isLater := a.firstRelease(version); isLater && slices.ContainsFunc(s.cfg.Documents(), a.isIn) {
			problems = append(problems, fmt.Sprintf("Talos %s cannot read %s; remove it, or raise spec.talos.version to %s or later", version, a.what, first))
		}
	}
	return problems
}

// additionsIn lists the positions in additions of those that a config has.
func additionsIn(cfg coreconfig.Provider) []int {
	var found []int
	docs := cfg.Documents()
	for i, a := range additions {
		if slices.ContainsFunc(docs, a.isIn) {
			found = append(found, i)
		}
	}
	return found
}

// unreadableBy names a part of the config that no release of a minor version of Talos knows, if any.
func (s summary) unreadableBy(series cluster.Version) string {
	for _, i := range s.Additions {
		if additions[i].since[0].Minor > series.Minor {
			return additions[i].what
		}
	}
	return ""
}
