package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A bypass is a way to change one field by setting another. A lock on the first field must
// therefore cover the second too.
type bypass struct {
	// target is the field that may be locked, and via is the field that can change it.
	target, via []string

	// effect completes the message "the platform's policy locks X, and this ...". It ends with the remedy.
	effect string

	// when reports whether a value of via changes the target. If it is nil, every value does,
	// and a lock on a part of the target, such as one label, covers the same part of via.
	when func(spec layered, b *bypass, own source) bool

	// narrow is true if a lock on all of sites, pools or controlPlane leaves via open.
	narrow bool

	// whole is true if a lock on any part of the target covers all of via.
	whole bool
}

// anyCloud is a wildcard in a path. It matches every key of an addon's providers but
// "talos", which is the Talos cloud controller.
const anyCloud = "<cloud>"

func namesMatch(a, b string) bool {
	return a == b || (a == anyCloud && b != "talos") || (b == anyCloud && a != "talos")
}

// overlap reports whether one path starts with the other.
func overlap(a, b []string) bool {
	n := min(len(a), len(b))
	return slices.EqualFunc(a[:n], b[:n], namesMatch)
}

// pathToLock returns the path to lock so that this bypass cannot change a locked field.
// It returns false if the bypass does not affect that field.
func (b *bypass) pathToLock(locked []string) ([]string, bool) {
	isTopLevel := len(locked) == 1
	if !overlap(locked, b.target) || (b.narrow && isTopLevel) {
		return nil, false
	}
	if b.whole {
		return b.via, true
	}
	belowTarget := locked[min(len(locked), len(b.target)):]
	if b.when != nil {
		return b.via, len(belowTarget) == 0
	}
	return slices.Concat(b.via, belowTarget), true
}

// bypasses lists every bypass in the API. Add one for each new field that overrides
// another field, or that gives another field its default.
var bypasses = func() []bypass {
	var all []bypass
	add := func(b bypass, target string, via ...string) {
		for _, path := range via {
			b.target, b.via = strings.Split(target, "."), strings.Split(path, ".")
			all = append(all, b)
		}
	}
	narrow := func(b bypass) bypass { b.narrow = true; return b }

	sameNodes := bypass{effect: "applies to the same nodes; remove it"}
	add(sameNodes, "patches", "controlPlane.patches", "pools.patches", "pools.servers.patches")
	add(sameNodes, "pools.patches", "patches", "pools.servers.patches")
	add(sameNodes, "pools.servers.patches", "patches")
	add(sameNodes, "firewallRules", "sites.firewallRules", "controlPlane.firewallRules", "pools.firewallRules")
	add(narrow(sameNodes), "sites.firewallRules", "firewallRules", "controlPlane.firewallRules", "pools.firewallRules")
	add(sameNodes, "pools.firewallRules", "firewallRules", "sites.firewallRules")

	controlPlanes := bypass{effect: "applies to the control planes too; move it to your pools"}
	add(controlPlanes, "controlPlane.patches", "patches")
	add(controlPlanes, "controlPlane.firewallRules", "firewallRules", "sites.firewallRules")

	overrides := bypass{effect: "overrides it; remove it"}
	add(overrides, "pools.robot.link", "pools.servers.link")
	add(overrides, "pools.count", "pools.servers", "pools.autoscaling")
	// Without a default, a lock on autoscaling only turns it off.
	fixesSize := bypass{effect: overrides.effect, when: func(spec layered, _ *bypass, _ source) bool { return spec.poolDefaults["autoscaling"] != nil }}
	add(fixesSize, "pools.autoscaling.min", "pools.count", "pools.servers")
	add(fixesSize, "pools.autoscaling.max", "pools.count", "pools.servers")
	for _, addon := range []string{"addons.csi", "addons.cloudController"} {
		for _, name := range []string{".version", ".values"} {
			add(overrides, addon+name, addon+".providers."+anyCloud+name)
			add(overrides, addon+".providers."+anyCloud+name, addon+name)
		}
	}

	cloudProvider := bypass{effect: "sets the nodes' cloud provider too; remove it", when: func(_ layered, _ *bypass, own source) bool { return own.value == true }}
	add(cloudProvider, "addons.cloudController.enabled", "addons.cloudController.external")
	add(cloudProvider, "addons.cloudController.external", "addons.cloudController.enabled")

	sameResult := bypass{effect: "can set the same; remove it", whole: true}
	add(sameResult, "addons.charts.values", "addons.charts.valuesFrom")
	add(sameResult, "addons.charts.namespaceLabels", "addons.manifests")
	add(sameResult, "addons.manifests.inline", "addons.manifests.secretKeyRef")
	add(sameResult, "addons.cni.values", "addons.cni.gatewayAPI")
	add(bypass{effect: "can set the same; remove gatewayAPI from it", whole: true, when: setsGatewayAPI}, "addons.cni.gatewayAPI", "addons.cni.values")
	add(bypass{effect: "reads a Secret of the namespace too; remove it", whole: true}, "patches.secretKeyRef", "addons.charts.valuesFrom", "addons.manifests.secretKeyRef")

	givesDefault := bypass{effect: "would become its default; remove it, or have the Input set the locked field", when: targetUnset}
	add(givesDefault, "kubernetes.serviceAccountIssuer", "api.internalHostname")
	for _, machines := range []string{"controlPlane", "pools"} {
		for _, name := range []string{".schematic", ".diskEncryption"} {
			add(overrides, "talos"+name, machines+name)
			add(givesDefault, machines+name, "talos"+name)
		}
		for _, list := range []string{".extensions", ".kernelArgs"} {
			add(sameNodes, "talos"+list, machines+list, machines+".schematic", "talos.schematic")
			add(narrow(sameNodes), machines+list, machines+".schematic", "talos.schematic")
			add(sameNodes, machines+list, "talos"+list)
			add(sameNodes, "talos.schematic", machines+list, "talos"+list)
			add(sameNodes, machines+".schematic", machines+list, "talos"+list)
		}
		add(narrow(overrides), "sites.network.ipFamilies", machines+".publicIP.ipv6")
		add(narrow(givesDefault), machines+".publicIP.ipv6", "sites.network.ipFamilies")
		add(narrow(overrides), "sites.gcp.networkTier", machines+".gcp.networkTier")
		add(narrow(givesDefault), machines+".gcp.networkTier", "sites.gcp.networkTier")
		add(narrow(overrides), "sites.cloudLabels", machines+".cloudLabels")
		add(narrow(sameNodes), machines+".cloudLabels", "sites.cloudLabels")
		add(bypass{effect: "overrides a label of the site; use other keys", when: sharesKey}, "sites.cloudLabels", machines+".cloudLabels")
	}

	opens := func(port int) bypass {
		return bypass{effect: fmt.Sprintf("opens port %d to other ranges; remove that port from the rules", port), when: opensPort(port)}
	}
	add(opens(task.KubernetesPort), "api.allowedCIDRs", "firewallRules", "sites.firewallRules", "controlPlane.firewallRules")
	add(opens(task.TalosPort), "talos.allowedCIDRs", "firewallRules", "sites.firewallRules", "controlPlane.firewallRules", "pools.firewallRules")

	noFirewall := bypass{effect: "turns the firewall off; remove it", when: func(_ layered, _ *bypass, own source) bool { return own.value == false }}
	for _, target := range []string{"firewallRules", "pools.firewallRules", "talos.allowedCIDRs"} {
		add(noFirewall, target, "pools.robot.firewall")
	}
	add(narrow(noFirewall), "sites.firewallRules", "pools.robot.firewall")
	return all
}()

func setsGatewayAPI(_ layered, _ *bypass, own source) bool {
	_, isSet := own.field("gatewayAPI")
	return isSet
}

// targetUnset reports whether the target is unset anywhere, and so would take its default.
func targetUnset(spec layered, b *bypass, _ source) bool {
	return slices.ContainsFunc(spec.find(b.target), func(at layered) bool { return !at.isSet() })
}

// sharesKey reports whether the cluster's own map has a key that the target has too.
func sharesKey(spec layered, b *bypass, own source) bool {
	return slices.ContainsFunc(spec.find(b.target), func(at layered) bool {
		return slices.ContainsFunc(at.fieldNames(), func(key string) bool {
			_, shared := own.field(key)
			return shared
		})
	})
}

// opensPort returns a condition that holds if a list of firewall rules admits a TCP port.
// It does not validate the rules; that happens when the cluster is built.
func opensPort(port int) func(layered, *bypass, source) bool {
	return func(_ layered, _ *bypass, own source) bool {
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
