package scaleway

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// maxACLRanges is the most that Scaleway takes in one rule.
const maxACLRanges = 60

// An acl is a rule of a frontend. The first that matches a client decides, and a
// client that none matches is admitted.
type acl struct {
	action string
	ranges []string
}

const (
	actionAllow = "allow"
	actionDeny  = "deny"
)

func (s *site) frontend(b balancer) provider.Resource {
	var rules []map[string]any
	for _, rule := range s.acls(b) {
		rules = append(rules, map[string]any{
			"name":   rule.action,
			"action": []map[string]any{{"type": rule.action}},
			"match":  []map[string]any{{"ipSubnet": rule.ranges}},
		})
	}
	r := s.managed(b.frontend, v1alpha1.ComponentAPI, kind("lb", "Frontend"), map[string]any{
		"name":          "kubernetes-api",
		"lbId":          s.id(b.lb),
		"backendId":     s.id(b.backend),
		"inboundPort":   cluster.KubernetesPort,
		"timeoutClient": idleTimeout,
		"acl":           rules,
	}, b.lb, b.backend)
	if r.Ready && !s.deniesOthers(b) {
		r.Ready, r.Problem = false, "it lacks the rule that denies clients outside api.allowedCIDRs"
	}
	return r
}

func (s *site) acls(b balancer) []acl {
	allowed := cluster.Strings(s.Cluster.API.Sources)
	if !slices.Contains(s.Cluster.API.Sources, s.Site.CIDR) {
		allowed = slices.Insert(allowed, 0, s.Site.CIDR.String())
	}
	var rules []acl
	for ranges := range slices.Chunk(allowed, maxACLRanges) {
		rules = append(rules, acl{actionAllow, ranges})
	}
	count := len(rules) + 1

	// The provider overwrites the rules in order, so a longer list would replace the
	// denial before it adds the next one. The list first grows by denials alone.
	if observed := s.observedACLs(b); s.deniesOthers(b) && len(observed) < count {
		rules = slices.DeleteFunc(observed, func(rule acl) bool { return rule.action != actionAllow })
	}
	for len(rules) < count {
		rules = append(rules, acl{actionDeny, cluster.Strings(cluster.Anywhere())})
	}
	return rules
}

func (s *site) observedACLs(b balancer) []acl {
	var rules []acl
	for _, rule := range s.status(b.frontend).List("acl") {
		rules = append(rules, acl{rule.First("action").Text("type"), texts(rule.First("match").List("ipSubnet"))})
	}
	return rules
}

// deniesOthers reports whether the frontend is seen to end in a denial.
func (s *site) deniesOthers(b balancer) bool {
	rules := s.observedACLs(b)
	return len(rules) > 0 && rules[len(rules)-1].action == actionDeny
}

func texts(values []object.Value) []string {
	out := make([]string, len(values))
	for i, v := range values {
		out[i] = v.Text()
	}
	return out
}
