package cluster

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// A versionBound is the policy's constraint on talos.version or kubernetes.version.
type versionBound struct {
	constraints *semver.Constraints

	// name and text are the field of the policy, and its value.
	name, text string

	// path is the field of the spec, and asked its value.
	path  *field.Path
	asked Version
}

// The library cannot intersect constraints, so the releases up to these numbers are tried one by one.
const (
	lastMinor = 99
	lastPatch = 99
)

var (
	// dashedRange matches 1.12-1.13, which the library reads as a pre-release of 1.12. It leaves 1.13.0-0 alone.
	dashedRange = regexp.MustCompile(`[\dxX*]-v?[1-9]`)
	preRelease  = regexp.MustCompile(`\d-[A-Za-z]`)
)

func (b *builder) versionBounds(policy v1beta1.Policy) {
	c := b.cluster
	c.talosBound = b.versionBound(versionBound{name: "talosVersions", text: policy.TalosVersions, path: SpecPath("talos", "version"), asked: c.Talos}, ">=1.12.4 <1.14")
	c.kubernetesBound = b.versionBound(versionBound{name: "kubernetesVersions", text: policy.KubernetesVersions, path: SpecPath("kubernetes", "version"), asked: c.Kubernetes}, ">=1.33.4 <1.36")
}

// versionBound completes a bound. It returns nil if there is none, or if it is refused.
func (b *builder) versionBound(bound versionBound, example string) *versionBound {
	if bound.text == "" {
		return nil
	}
	path := spec.InputPath().Child("policy", bound.name)
	bound.text = strings.Join(strings.Fields(bound.text), " ")
	var err error
	bound.constraints, err = semver.NewConstraint(strings.ToLower(bound.text))
	switch {
	case err != nil || dashedRange.MatchString(bound.text):
		b.Refuse(field.Invalid(path, bound.text, fmt.Sprintf("use a semver constraint, such as %q", example)))
	case !bound.allows(bound.asked) && !bound.allowsFromMinor(0) && !preRelease.MatchString(bound.text):
		b.Refuse(field.Invalid(path, bound.text, fmt.Sprintf("it allows no release; use a range such as %q, with || between alternatives", example)))
	default:
		return &bound
	}
	return nil
}

func (b *versionBound) allows(v Version) bool {
	parsed, err := semver.NewVersion(v.String())
	return err == nil && v.Major == 1 && b.constraints.Check(parsed)
}

// allowsMinor reports whether any release of a minor version is allowed.
func (b *versionBound) allowsMinor(minor int) bool {
	for patch := range uint64(lastPatch + 1) {
		if b.constraints.Check(semver.New(1, uint64(max(minor, 0)), patch, "", "")) {
			return true
		}
	}
	return false
}

// allowsFromMinor reports whether any release of a minor version, or of a later one, is allowed.
func (b *versionBound) allowsFromMinor(first int) bool {
	for minor := first; minor <= lastMinor; minor++ {
		if b.allowsMinor(minor) {
			return true
		}
	}
	return false
}

// CheckVersionBounds holds the spec's versions to the policy. The nodes are those that have a config.
func (c *Cluster) CheckVersionBounds(bootstrapped bool, nodes iter.Seq[record.Applied]) Findings {
	var found Findings
	if c.talosBound == nil && c.kubernetesBound == nil {
		return found
	}
	talos, kubernetes := sets.New[string](), sets.New[string]()
	for applied := range nodes {
		talos.Insert(applied.Talos)
		kubernetes.Insert(applied.Kubelet, applied.ControlPlaneVersion)
	}
	found.Add(c.talosBound.check(parseVersions(talos), bootstrapped), c.kubernetesBound.check(parseVersions(kubernetes), bootstrapped))
	return found
}

func parseVersions(texts sets.Set[string]) []Version {
	var versions []Version
	for text := range texts {
		if v, ok := ParseVersion(text); ok {
			versions = append(versions, v)
		}
	}
	return versions
}

// check lets a running cluster keep a version that it has, and pass through the minor versions before an allowed one. It can
// neither go back a minor version nor skip one, so a refusal of those could never be corrected, and would hold every other edit.
func (b *versionBound) check(running []Version, bootstrapped bool) (found Findings) {
	if b == nil || b.asked.Major != 1 || b.allows(b.asked) {
		return found
	}
	allowed := fmt.Sprintf("the platform's policy (%s) allows only %s", b.name, b.text)
	// If no node tells, as after the loss of every server, the restore must not wait for an upgrade.
	has := slices.Contains(running, b.asked) || (bootstrapped && len(running) == 0)
	isUpgrade := slices.ContainsFunc(running, func(v Version) bool { return v.Less(b.asked) })
	isOnTheWay := isUpgrade && b.asked.pre == "" && !b.allowsMinor(b.asked.Minor) && b.allowsFromMinor(b.asked.Minor+1)
	if has || isOnTheWay {
		found.Warn("%s is %s, and %s; a running cluster may keep it, but should move to an allowed version", b.path, b.asked, allowed)
	} else {
		found.Refuse(field.Invalid(b.path, b.asked.String(), allowed+"; use such a version"))
	}
	return found
}
