package hetzner

import (
	"fmt"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// Validate implements provider.Provider.
func (Robot) Validate(plan membership.Plan, s *cluster.Site) (found cluster.Findings) {
	if s.Parent == nil {
		return found
	}
	c, members := plan.Cluster, 0
	for _, p := range s.Pools {
		members += p.Count
		if len(plan.InPool(p)) > 0 {
			found.Add(cluster.Refusal(checkAccess(c, p)), checkRobotFirewall(plan, p))
		}
		found.Add(warnOfBareNumbers(plan, p))
	}
	if members > maxMembers {
		found.Refuse(field.Forbidden(s.Path, fmt.Sprintf("its pools have %d servers, and a vSwitch holds %d; move some to another site", members, maxMembers)))
	}
	first := robotSites(c, s.Parent)[0]
	if ownsNodes(c) && !ptr.Equal(first.Spec.CredentialsRef, s.Spec.CredentialsRef) {
		found.Refuse(field.Forbidden(s.Path.Child("credentialsRef"), fmt.Sprintf("Hetzner's cloud controller takes one Robot account, and deletes the Nodes that it cannot find there; name the same Secret as site %s", first.Name)))
	}
	return found
}

func checkAccess(c *cluster.Cluster, p *cluster.Pool) field.ErrorList {
	path := p.Path.Child("publicIP", "ipv4")
	if p.Shape.IPv4 {
		// Until it has a config, a dedicated server is not on the vSwitch, even if that is reachable.
		admitsIPv4 := slices.ContainsFunc(c.TalosSources, func(p netip.Prefix) bool { return p.Addr().Is4() })
		if p.Site.Reachable() && managesFirewall(p) && !admitsIPv4 {
			return field.ErrorList{field.Required(cluster.SpecPath("talos", "allowedCIDRs"), "steps first reach a dedicated server at its public IPv4 address; list the IPv4 ranges of the management cluster here, or in the Input's managementCIDRs")}
		}
		return nil
	}
	var errs field.ErrorList
	if !hasDefaultRoute(p.Site.Parent) {
		errs = append(errs, noWayOut(path, p.Site.Parent))
	}
	if p.Shape.IPv6 && !p.Site.Reachable() {
		errs = append(errs, field.Forbidden(path, fmt.Sprintf("Robot's firewall cannot limit IPv6 to the steps' addresses; turn IPv4 on, or set %s", p.Site.Path.Child("network", "reachable"))))
	}
	return errs
}
