package cluster

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// RunningVersions sums up what the nodes run. A field is the zero value if no node tells.
type RunningVersions struct {
	OldestTalos, OldestKubelet, NewestAPIServer      Version
	OldestControlPlaneTalos, NewestControlPlaneTalos Version
}

// firstTalosBeforeEtcd37 is the first Talos 1.13 whose etcd, 3.6.11, can be upgraded to the 3.7 of Talos 1.14.
var firstTalosBeforeEtcd37 = Version{Major: 1, Minor: 13, Patch: 1}

// CheckUpgrade refuses versions that the running nodes cannot get to in one rollout.
func (c *Cluster) CheckUpgrade(running RunningVersions) field.ErrorList {
	return slices.DeleteFunc(field.ErrorList{c.checkTalosUpgrade(running), c.checkKubernetesUpgrade(running)}, func(err *field.Error) bool { return err == nil })
}

func (c *Cluster) checkTalosUpgrade(running RunningVersions) *field.Error {
	talos, kubelet := running.OldestTalos, running.OldestKubelet
	if talos.Major != 1 || c.Talos.Major != 1 {
		return nil
	}
	invalid := func(format string, args ...any) *field.Error {
		return field.Invalid(SpecPath("talos", "version"), c.Spec.Talos.Version, fmt.Sprintf(format, args...))
	}
	// Once one control plane has been upgraded, the only way is forward, so only the start is refused.
	startsEtcd37 := c.Talos.Minor >= talos114 && running.NewestControlPlaneTalos.Minor == firstTalosBeforeEtcd37.Minor
	kubernetesUpgradePending := kubelet.Minor != c.Kubernetes.Minor
	switch {
	case c.Talos.Minor > talos.Minor+1:
		return invalid("nodes run %s, and a minor version cannot be skipped; finish the upgrade to v1.%d first", talos, talos.Minor+1)
	case c.Talos.Minor < talos.Minor:
		return invalid("nodes run %s, and cannot go back a minor version; use %s or later", talos, talos.Series())
	case startsEtcd37 && running.OldestControlPlaneTalos.Less(firstTalosBeforeEtcd37):
		return invalid("a control plane runs %s, whose etcd is too old to be upgraded to that of Talos 1.14; first upgrade to %s or a later patch release", running.OldestControlPlaneTalos, firstTalosBeforeEtcd37)
	case c.Talos.Minor > talos.Minor && kubernetesUpgradePending && !supports(c.Talos, kubelet):
		return invalid("it does not support Kubernetes %s, which nodes run; finish the Kubernetes upgrade first", kubelet)
	case c.Contract.Minor > talos.Minor:
		return field.Invalid(SpecPath("talos", "configContract"), c.Contract.Series(), fmt.Sprintf("nodes still run %s; finish the Talos upgrade first", talos))
	}
	return nil
}

func (c *Cluster) checkKubernetesUpgrade(running RunningVersions) *field.Error {
	kubelet, apiServer := running.OldestKubelet, running.NewestAPIServer
	if kubelet.Major != 1 || c.Kubernetes.Major != 1 {
		return nil
	}
	invalid := func(format string, args ...any) *field.Error {
		return field.Invalid(SpecPath("kubernetes", "version"), c.Spec.Kubernetes.Version, fmt.Sprintf(format, args...))
	}
	switch {
	// An API server that has the version already cannot go back, so the rest must follow.
	case c.Kubernetes.Minor > kubelet.Minor+1 && c.Kubernetes.Minor > apiServer.Minor:
		return invalid("nodes run %s, and a minor version cannot be skipped; finish the upgrade to v1.%d first", kubelet, kubelet.Minor+1)
	case c.Kubernetes.Minor < apiServer.Minor:
		return invalid("an API server runs %s, and cannot go back a minor version; use %s or later", apiServer, apiServer.Series())
	}
	return nil
}
