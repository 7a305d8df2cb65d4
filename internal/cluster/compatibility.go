package cluster

import (
	"fmt"
	"strings"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/compatibility"
	"k8s.io/apimachinery/pkg/util/validation/field"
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
		b.Refuse(field.Required(path, "name a release, such as "+example))
	case !ok || v.Major != 1:
		b.Refuse(field.Invalid(path, text, "name a release in full, such as "+example))
		return Version{}
	}
	return v
}

func (b *builder) versions() {
	c := b.cluster
	c.Talos = b.version(SpecPath("talos", "version"), c.Spec.Talos.Version, "v1.13.9")
	c.Kubernetes = b.version(SpecPath("kubernetes", "version"), c.Spec.Kubernetes.Version, "v1.34.10")
	if c.Talos.Major == 1 && c.Talos.Minor < oldestTalos {
		b.Refuse(field.Invalid(SpecPath("talos", "version"), c.Spec.Talos.Version, fmt.Sprintf("use Talos 1.%d or later", oldestTalos)))
		c.Talos = Version{}
	}
	if c.Talos.Minor > talos114 {
		b.Warn("Talos %s is newer than this function knows (1.%d): its fit with Kubernetes %s is not checked", c.Talos, talos114, c.Kubernetes)
	}
	if !supports(c.Talos, c.Kubernetes) {
		b.Refuse(field.Invalid(SpecPath("kubernetes", "version"), c.Spec.Kubernetes.Version, fmt.Sprintf("Talos %s does not support it; use Kubernetes %s", c.Talos, supported(c.Talos))))
	}
	b.contract()
}

func (b *builder) contract() {
	c, path := b.cluster, SpecPath("talos", "configContract")
	newest := newestTalos
	if c.Talos.Major == 1 {
		newest = min(c.Talos.Minor, newestTalos)
	}
	c.Contract = Version{Major: 1, Minor: newest}
	kept, isKept := parseSeries(b.previous.Contract)
	if text := c.Spec.Talos.ConfigContract; text != "" {
		v, ok := parseSeries(text)
		if ok && v.Major == 1 && v.Minor >= oldestTalos && v.Minor <= newest {
			c.Contract = v
		} else {
			b.Refuse(field.Invalid(path, text, fmt.Sprintf("use a minor version from v1.%d to v1.%d: not newer than talos.version, nor than this function knows", oldestTalos, newest)))
		}
	} else if isKept {
		c.Contract = kept
		if kept.Minor > newest {
			b.Refuse(field.Invalid(SpecPath("talos", "version"), c.Spec.Talos.Version, fmt.Sprintf("the cluster's config contract is %s; use at least that version, and a release of this function that knows it", kept.Series())))
		}
	}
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
