package machineconfig

import (
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"github.com/siderolabs/talos/pkg/machinery/config/configpatcher"
	"github.com/siderolabs/talos/pkg/machinery/config/container"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	corev1 "k8s.io/api/core/v1"
)

// What the function generates only for some specs or some nodes. A patch that deletes
// one of these must not start to fail when the spec changes. Any other delete that
// finds nothing is refused, as talosctl does, because it is likely a typing error.
var (
	optionalDocuments = []string{"VolumeConfig " + constants.StatePartitionLabel, "VolumeConfig " + constants.EphemeralPartitionLabel, network.ResolverKind}

	optionalFields = []string{
		"cluster.network.cni",
		"machine.features.kubernetesTalosAPIAccess",
		"machine.kubelet.extraArgs.rotate-server-certificates",
		"machine.kubelet.extraConfig.kubeReserved",
		"machine.kubelet.extraConfig.systemReserved",
		"machine.nodeLabels." + constants.LabelExcludeFromExternalLB,
		"machine.nodeLabels." + corev1.LabelInstanceTypeStable,
		"machine.nodeLabels." + corev1.LabelTopologyRegion,
		"machine.nodeLabels." + corev1.LabelTopologyZone,
	}

	controlPlaneFields = []string{"cluster.apiServer", "cluster.controllerManager", "cluster.etcd", "cluster.proxy", "cluster.scheduler"}
)

// withoutIdleDeletes leaves out of a patch the deletes of optional parts that cfg does not have.
func withoutIdleDeletes(cfg coreconfig.Provider, p patch) (configpatcher.StrategicMergePatch, error) {
	all := p.documents()
	kept := slices.DeleteFunc(slices.Clone(all), func(doc config.Document) bool {
		selector, ok := doc.(configloader.Selector)
		if !ok || !deletesOptional(selector, cfg) {
			return false
		}
		target, exists := documentsByID(cfg)[documentID(selector)]
		return !exists || errors.Is(selector.ApplyTo(target.Clone()), configloader.ErrLookupFailed)
	})
	if len(kept) == len(all) {
		return p.merge, nil
	}
	rest, err := container.New(kept...)
	if err != nil {
		return nil, err
	}
	return configpatcher.NewStrategicMergePatch(rest), nil
}

func deletesOptional(selector configloader.Selector, cfg coreconfig.Provider) bool {
	if slices.Contains(optionalDocuments, documentID(selector)) {
		return true
	}
	withPath, ok := selector.(interface{ PathAsString() string })
	if !ok {
		return false
	}
	covers := func(field string) bool { return strings.HasPrefix(withPath.PathAsString()+".", field+".") }
	return slices.ContainsFunc(optionalFields, covers) || (!cfg.Machine().Type().IsControlPlane() && slices.ContainsFunc(controlPlaneFields, covers))
}
