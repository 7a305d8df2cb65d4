package cluster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/compatibility"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// The minor versions of Talos whose config layout is known.
const (
	oldestTalos = 12
	newestTalos = 13
)

// Talos 1.14 is newer than machinery. These are the minor versions of Kubernetes that
// it runs, from compatibility/talos114 at v1.14.0-rc.1. No later Talos runs an older one.
const (
	talos114            = 14
	oldestKubernetes114 = 32
	newestKubernetes114 = 37
)

// beforeEtcd37 is the first Talos 1.13 whose etcd, 3.6.11, can be upgraded to the 3.7 of Talos 1.14.
var beforeEtcd37 = Version{Major: 1, Minor: 13, Patch: 1}

func parseSeries(text string) (Version, bool) {
	if v, ok := ParseVersion(text); ok {
		return Version{Major: v.Major, Minor: v.Minor}, true
	}
	return ParseVersion(strings.TrimSpace(text) + ".0")
}

func (b *builder) version(path *field.Path, text, example string) Version {
	v, ok := ParseVersion(text)
	switch {
	case text == "":
		b.add(field.Required(path, "name a release, such as "+example))
	case !ok || v.Major != 1:
		b.add(field.Invalid(path, text, "name a release in full, such as "+example))
		return Version{}
	}
	return v
}

func (b *builder) versions() {
	c := b.c
	c.Talos = b.version(SpecPath("talos", "version"), c.Spec.Talos.Version, "v1.13.9")
	c.Kubernetes = b.version(SpecPath("kubernetes", "version"), c.Spec.Kubernetes.Version, "v1.34.10")
	if c.Talos.Major == 1 && c.Talos.Minor < oldestTalos {
		b.add(field.Invalid(SpecPath("talos", "version"), c.Spec.Talos.Version, fmt.Sprintf("use Talos 1.%d or later", oldestTalos)))
		c.Talos = Version{}
	}
	if c.Talos.Minor > talos114 {
		c.Warn("Talos %s is newer than this function knows (1.%d): its fit with Kubernetes %s is not checked", c.Talos, talos114, c.Kubernetes)
	}
	if !supports(c.Talos, c.Kubernetes) {
		b.add(field.Invalid(SpecPath("kubernetes", "version"), c.Spec.Kubernetes.Version, fmt.Sprintf("Talos %s does not support it; use Kubernetes %s", c.Talos, supported(c.Talos))))
	}
	b.contract()
}

func (b *builder) contract() {
	c, path := b.c, SpecPath("talos", "configContract")
	newest := newestTalos
	if c.Talos.Major == 1 {
		newest = min(c.Talos.Minor, newestTalos)
	}
	c.Contract = Version{Major: 1, Minor: newest}
	kept, isKept := parseSeries(b.was.Contract)
	if text := c.Spec.Talos.ConfigContract; text != "" {
		v, ok := parseSeries(text)
		if ok && v.Major == 1 && v.Minor >= oldestTalos && v.Minor <= newest {
			c.Contract = v
		} else {
			b.add(field.Invalid(path, text, fmt.Sprintf("use a minor version from v1.%d to v1.%d: not newer than talos.version, nor than this function knows", oldestTalos, newest)))
		}
	} else if isKept {
		c.Contract = kept
		if kept.Minor > newest {
			b.add(field.Invalid(SpecPath("talos", "version"), c.Spec.Talos.Version, fmt.Sprintf("the cluster's config contract is %s; use at least that version, and a release of this function that knows it", kept.Series())))
		}
	}
	c.Record.Contract = c.Contract.Series()
}

// supports gives the benefit of the doubt to a version that is unknown or missing.
func supports(talos, kubernetes Version) bool {
	if talos.Major != 1 || kubernetes.Major != 1 {
		return true
	}
	if talos.Minor >= talos114 {
		return kubernetes.Minor >= oldestKubernetes114 && (kubernetes.Minor <= newestKubernetes114 || talos.Minor > talos114)
	}
	t, err := compatibility.ParseTalosVersion(&machine.VersionInfo{Tag: talos.String()})
	if err != nil {
		return false
	}
	k, err := compatibility.ParseKubernetesVersion(strings.TrimPrefix(kubernetes.String(), "v"))
	return err == nil && k.SupportedWith(t) == nil
}

func supported(talos Version) string {
	if talos.Minor > talos114 {
		return fmt.Sprintf("v1.%d or later", oldestKubernetes114)
	}
	var minors []string
	for minor := 20; minor < 60; minor++ {
		if v := (Version{Major: 1, Minor: minor}); supports(talos, v) {
			minors = append(minors, v.Series())
		}
	}
	return strings.Join(minors, ", ")
}

// span is the lowest and highest of the versions that nodes run.
func span(nodes []*Node, of func(record.Applied) string) (lowest, highest Version) {
	seen := map[string]bool{"": true}
	for _, n := range nodes {
		text := of(n.Applied)
		if seen[text] || n.Phase < record.Configured {
			continue
		}
		seen[text] = true
		if v, ok := ParseVersion(text); ok {
			if lowest.Major == 0 || v.Less(lowest) {
				lowest = v
			}
			if highest.Less(v) {
				highest = v
			}
		}
	}
	return lowest, highest
}

// Running returns the oldest Talos and kubelet that a node runs, or zero values.
func (c *Cluster) Running() (talos, kubelet Version) {
	talos, _ = span(c.Nodes, func(a record.Applied) string { return a.Talos })
	kubelet, _ = span(c.Nodes, func(a record.Applied) string { return a.Kubelet })
	return talos, kubelet
}

// Served returns the Kubernetes version that every API server has reached. Addons
// follow it, so that none is upgraded ahead of the API that it needs.
func (c *Cluster) Served() Version {
	if v, ok := ParseVersion(c.Record.Kubelet); ok {
		return v
	}
	return c.Kubernetes
}

// upgradePath refuses versions that the running nodes cannot get to in one rollout.
func (v *validator) upgradePath(c *Cluster) {
	talos, kubelet := c.Running()
	_, components := span(c.Nodes, func(a record.Applied) string { return a.ControlPlaneVersion })
	controlPlanes := slices.DeleteFunc(slices.Clone(c.Nodes), func(n *Node) bool { return !n.Pool.ControlPlane })
	oldestMember, newestMember := span(controlPlanes, func(a record.Applied) string { return a.Talos })
	if path := SpecPath("talos", "version"); talos.Major == 1 && c.Talos.Major == 1 {
		switch {
		case c.Talos.Minor > talos.Minor+1:
			v.add(field.Invalid(path, c.Spec.Talos.Version, fmt.Sprintf("nodes run %s, and a minor version cannot be skipped; finish the upgrade to v1.%d first", talos, talos.Minor+1)))
		case c.Talos.Minor < talos.Minor:
			v.add(field.Invalid(path, c.Spec.Talos.Version, fmt.Sprintf("nodes run %s, and cannot go back a minor version; use %s or later", talos, talos.Series())))
		// Once one member has been upgraded, the only way is forward.
		case c.Talos.Minor >= talos114 && newestMember.Minor == beforeEtcd37.Minor && oldestMember.Less(beforeEtcd37):
			v.add(field.Invalid(path, c.Spec.Talos.Version, fmt.Sprintf("a control plane runs %s, whose etcd is too old to be upgraded to that of Talos 1.14; first upgrade to %s or a later patch release", oldestMember, beforeEtcd37)))
		case c.Talos.Minor > talos.Minor && kubelet.Minor != c.Kubernetes.Minor && !supports(c.Talos, kubelet):
			v.add(field.Invalid(path, c.Spec.Talos.Version, fmt.Sprintf("it does not support Kubernetes %s, which nodes run; finish the Kubernetes upgrade first", kubelet)))
		case c.Contract.Minor > talos.Minor:
			v.add(field.Invalid(SpecPath("talos", "configContract"), c.Contract.Series(), fmt.Sprintf("nodes still run %s; finish the Talos upgrade first", talos)))
		}
	}
	if path := SpecPath("kubernetes", "version"); kubelet.Major == 1 && c.Kubernetes.Major == 1 {
		switch {
		// An API server that has got there cannot go back, so the rest must follow.
		case c.Kubernetes.Minor > kubelet.Minor+1 && c.Kubernetes.Minor > components.Minor:
			v.add(field.Invalid(path, c.Spec.Kubernetes.Version, fmt.Sprintf("nodes run %s, and a minor version cannot be skipped; finish the upgrade to v1.%d first", kubelet, kubelet.Minor+1)))
		case c.Kubernetes.Minor < components.Minor:
			v.add(field.Invalid(path, c.Spec.Kubernetes.Version, fmt.Sprintf("an API server runs %s, and cannot go back a minor version; use %s or later", components, components.Series())))
		}
	}
}
