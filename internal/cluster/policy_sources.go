package cluster

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// maxPolicyRanges bounds the work of comparing each of a spec's ranges with the policy's.
const maxPolicyRanges = 256

// A sourceBound is the widest that the Kubernetes and Talos APIs may be opened to.
type sourceBound struct {
	ranges []netip.Prefix

	// allows words the bound, for a refusal.
	allows string
}

func (s sourceBound) excludes(p netip.Prefix) bool {
	isWithinOne := slices.ContainsFunc(s.ranges, func(r netip.Prefix) bool { return Within(p, r) })
	return !isWithinOne && !covered(p, s.ranges)
}

// allowedCIDRs refuses every field that opens one of the APIs beyond the policy. Rules for other ports are
// the cluster's own business. An omitted field opens nothing: talos.allowedCIDRs defaults to a part of the API's.
func (b *builder) allowedCIDRs(allowed []string) {
	bound, ok := b.sourceBound(allowed)
	if !ok {
		return
	}
	c := b.cluster
	b.boundSources(bound, SpecPath("api", "allowedCIDRs"), c.Spec.API.AllowedCIDRs)
	b.boundSources(bound, SpecPath("talos", "allowedCIDRs"), c.Spec.Talos.AllowedCIDRs)

	// Pools share the rules of the cluster and of their site. The control planes come first, and have both ports.
	checked := map[*field.Path]bool{}
	for _, p := range c.Pools {
		for _, r := range slices.Concat(p.Site.rules, p.rules) {
			if !checked[r.Path] {
				checked[r.Path] = true
				b.boundRule(bound, r, p)
			}
		}
		if robot := p.Spec.Robot; robot != nil && !ptr.Deref(robot.Firewall, true) && !IsAnywhere(bound.ranges) {
			b.Refuse(field.Forbidden(p.Path.Child("robot", "firewall"), "without a firewall anyone can reach the Talos API, and "+bound.allows+"; set it to true"))
		}
	}
}

// sourceBound reports false if there is no bound, or if it is refused. The spec is not blamed for a range that the policy misspells.
func (b *builder) sourceBound(allowed []string) (sourceBound, bool) {
	path, before := spec.InputPath().Child("policy", "allowedCIDRs"), len(b.Errors)
	if allowed == nil || !b.atMost(path, len(allowed), maxPolicyRanges, "ranges") {
		return sourceBound{}, false
	}
	// Errors in managementCIDRs have been reported already.
	ranges := union(b.sources(path, allowed), new(validator).sources(path, b.cluster.Request.Input.ManagementCIDRs))
	bound := sourceBound{ranges, "the platform's policy (allowedCIDRs) allows no range"}
	if len(ranges) > 0 {
		bound.allows = "the platform's policy (allowedCIDRs) allows only " + strings.Join(Strings(ranges), ", ")
	}
	return bound, len(b.Errors) == before
}

func (b *builder) boundSources(bound sourceBound, path *field.Path, texts []string) {
	for i, text := range texts[:min(len(texts), maxRanges)] {
		if p := new(validator).prefix(path, text); p.IsValid() && bound.excludes(p) {
			b.Refuse(field.Invalid(path.Index(i), text, bound.allows+"; narrow this range, or remove it"))
		}
	}
}

func (b *builder) boundRule(bound sourceBound, r Rule, p *Pool) {
	var port int
	switch {
	case p.ControlPlane && r.admitsTCP(KubernetesPort):
		port = KubernetesPort
	case r.admitsTCP(TalosPort):
		port = TalosPort
	default:
		return
	}
	if i := slices.IndexFunc(r.CIDRs, bound.excludes); i >= 0 {
		b.Refuse(field.Forbidden(r.Path, fmt.Sprintf("it opens port %d to %s, and for the APIs %s; narrow its cidrs, or leave that port out", port, r.CIDRs[i], bound.allows)))
	}
}

func (r Rule) admitsTCP(port int) bool {
	return !r.Egress && r.Protocol == TCP && slices.ContainsFunc(r.Ports, func(p PortRange) bool { return p.From <= port && port <= p.To })
}
