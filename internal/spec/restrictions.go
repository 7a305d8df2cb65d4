package spec

import (
	"slices"
	"strings"
)

// Restriction says what keeps a cluster's own patch from changing what a field decides: a lock, or a
// bound on a version. It completes "the platform's policy ...", and is "" if there is neither.
func (r *Request) Restriction(path ...string) string {
	if name := r.Lock(path...); name != "" {
		return "locks " + name
	}
	switch name := strings.Join(path, "."); {
	case name == "talos.version" && r.Input.Policy.TalosVersions != "":
		return "(talosVersions) limits " + name
	case name == "kubernetes.version" && r.Input.Policy.KubernetesVersions != "":
		return "(kubernetesVersions) limits " + name
	}
	return ""
}

// Restrictions lists all that Restriction depends on. It is empty if no patch is restricted.
func (r *Request) Restrictions() []string {
	policy := r.Input.Policy
	names := slices.Clip(policy.Locked)
	if policy.TalosVersions != "" {
		names = append(names, "talosVersions")
	}
	if policy.KubernetesVersions != "" {
		names = append(names, "kubernetesVersions")
	}
	return names
}
