package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A route is a field that decides the same thing as another, so that a lock on that one
// must cover it too.
type route struct {
	// to is the field that may be locked, and via the one that reaches it.
	to, via []string

	// effect ends the sentence "the policy locks X, and this ...", with the remedy.
	effect string

	// when limits the route to some values. Without it, via is locked like to, down to a single key.
	when func(spec layered, r *route, own source) bool

	// specific means that a lock on the whole of sites, pools or controlPlane does not cover it.
	specific bool
}

// anyCloud stands for the keys of an addon's providers, except that of the Talos cloud controller.
const anyCloud = "<cloud>"

func sameName(a, b string) bool {
	return a == b || (a == anyCloud && b != "talos") || (b == anyCloud && a != "talos")
}

// overlap reports whether one path starts with the other.
func overlap(a, b []string) bool {
	n := min(len(a), len(b))
	return slices.EqualFunc(a[:n], b[:n], sameName)
}

// from returns the field that the route locks along with a path.
func (r *route) from(locked []string) ([]string, bool) {
	if !overlap(locked, r.to) || (r.specific && len(locked) == 1) {
		return nil, false
	}
	if r.when != nil {
		return r.via, len(locked) <= len(r.to)
	}
	return slices.Concat(r.via, locked[min(len(locked), len(r.to)):]), true
}

// routes has every pair of fields that decide one thing. A new field that overrides
// another, or gives it its default, belongs here.
var routes = func() []route {
	var all []route
	add := func(r route, to string, via ...string) {
		for _, path := range via {
			r.to, r.via = strings.Split(to, "."), strings.Split(path, ".")
			all = append(all, r)
		}
	}
	specific := func(r route) route { r.specific = true; return r }

	sameNodes := route{effect: "applies to the same nodes; remove it"}
	add(sameNodes, "patches", "controlPlane.patches", "pools.patches", "pools.servers.patches")
	add(sameNodes, "pools.patches", "patches", "pools.servers.patches")
	add(sameNodes, "pools.servers.patches", "patches")
	add(sameNodes, "firewallRules", "sites.firewallRules", "controlPlane.firewallRules", "pools.firewallRules")
	add(specific(sameNodes), "sites.firewallRules", "firewallRules", "controlPlane.firewallRules", "pools.firewallRules")
	add(sameNodes, "pools.firewallRules", "firewallRules", "sites.firewallRules")

	controlPlanes := route{effect: "applies to the control planes too; move it to your pools"}
	add(controlPlanes, "controlPlane.patches", "patches")
	add(controlPlanes, "controlPlane.firewallRules", "firewallRules", "sites.firewallRules")

	overrides := route{effect: "overrides it; remove it"}
	add(overrides, "pools.robot.link", "pools.servers.link")
	add(overrides, "pools.count", "pools.servers")
	for _, addon := range []string{"addons.csi", "addons.cloudController"} {
		for _, name := range []string{".version", ".values"} {
			add(overrides, addon+name, addon+".providers."+anyCloud+name)
			add(overrides, addon+".providers."+anyCloud+name, addon+name)
		}
	}

	givesDefault := route{effect: "would give it its default; remove it, or have the Input set the locked field", when: targetUnset}
	for _, machines := range []string{"controlPlane", "pools"} {
		for _, name := range []string{".schematic", ".diskEncryption"} {
			add(overrides, "talos"+name, machines+name)
			add(givesDefault, machines+name, "talos"+name)
		}
		add(specific(overrides), "sites.network.ipFamilies", machines+".publicIP.ipv6")
		add(specific(givesDefault), machines+".publicIP.ipv6", "sites.network.ipFamilies")
		add(specific(overrides), "sites.gcp.networkTier", machines+".gcp.networkTier")
		add(specific(givesDefault), machines+".gcp.networkTier", "sites.gcp.networkTier")
		add(specific(overrides), "sites.cloudLabels", machines+".cloudLabels")
		add(specific(sameNodes), machines+".cloudLabels", "sites.cloudLabels")
		add(route{effect: "overrides a label of the site; use other keys", when: sharesKey}, "sites.cloudLabels", machines+".cloudLabels")
	}

	opens := func(port int) route {
		return route{effect: fmt.Sprintf("opens port %d to other ranges; remove that port from the rules", port), when: opensPort(port)}
	}
	add(opens(task.KubernetesPort), "api.allowedCIDRs", "firewallRules", "sites.firewallRules", "controlPlane.firewallRules")
	add(opens(task.TalosPort), "talos.allowedCIDRs", "firewallRules", "sites.firewallRules", "controlPlane.firewallRules", "pools.firewallRules")

	noFirewall := route{effect: "turns the firewall off; remove it", when: func(_ layered, _ *route, own source) bool { return own.value == false }}
	for _, to := range []string{"firewallRules", "pools.firewallRules", "talos.allowedCIDRs"} {
		add(noFirewall, to, "pools.robot.firewall")
	}
	add(specific(noFirewall), "sites.firewallRules", "pools.robot.firewall")
	return all
}()

// targetUnset reports whether the locked field lacks a value of its own anywhere.
func targetUnset(spec layered, r *route, _ source) bool {
	return slices.ContainsFunc(spec.find(r.to), func(at layered) bool { return len(at.sources) == 0 })
}

func sharesKey(spec layered, r *route, own source) bool {
	return slices.ContainsFunc(spec.find(r.to), func(at layered) bool {
		return slices.ContainsFunc(at.fieldNames(), func(key string) bool {
			_, shared := own.field(key)
			return shared
		})
	})
}

// opensPort looks at a list of rules. Their own errors are reported when the cluster is built.
func opensPort(port int) func(layered, *route, source) bool {
	return func(_ layered, _ *route, own source) bool {
		var holder v1alpha1.Spec
		if decode(map[string]any{"firewallRules": own.value}, &holder) != nil {
			return false
		}
		return slices.ContainsFunc(holder.FirewallRules, func(r v1alpha1.FirewallRule) bool { return admitsTCP(r, port) })
	}
}

func admitsTCP(r v1alpha1.FirewallRule, port int) bool {
	is := func(value, choice string) bool { return strings.EqualFold(strings.TrimSpace(value), choice) }
	if is(r.Direction, "Egress") || is(r.Protocol, "UDP") || is(r.Protocol, "ICMP") {
		return false
	}
	return slices.ContainsFunc(r.Ports, func(p v1alpha1.Port) bool {
		from, to := p.Range()
		return from <= port && port <= to
	})
}
