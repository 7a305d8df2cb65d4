package gcp

import (
	"net/netip"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// Composition names. A side's is followed by -address, -backend or -rule.
const (
	healthCheck = "api-health-check"
	privateSide = "api-private"
	publicSide  = "api-public"
)

// probers are where Google's health checks come from.
var probers = []netip.Prefix{
	netip.MustParsePrefix("35.191.0.0/16"), netip.MustParsePrefix("130.211.0.0/22"),
	netip.MustParsePrefix("209.85.152.0/22"), netip.MustParsePrefix("209.85.204.0/22"),
}

// sides lists the API's load balancers.
func (s *site) sides() []string {
	switch lb := s.cluster.API.LoadBalancer; {
	case !s.HasControlPlanes() || !lb.Enabled:
		return nil
	case lb.Public:
		return []string{privateSide, publicSide}
	}
	return []string{privateSide}
}

// balancers pass packets through, so that the firewall sees each client's own address.
// Nothing here needs an instance, which may in turn need the addresses for its config.
func (s *site) balancers() []provider.Resource {
	sides := s.sides()
	if sides == nil {
		return nil
	}
	pool := s.cluster.ControlPlane()
	port := strconv.Itoa(cluster.KubernetesPort)
	probes := scope{s, pool}.firewall(firewall{name: ruleHealthCheck, ranges: probers, traffic: []map[string]any{{"protocol": cluster.TCP, "ports": []string{port}}}})
	// TCP, because the API server answers 401 to a stranger, and Google accepts only 200.
	out := []provider.Resource{probes, s.compose(managed{
		kind: "RegionHealthCheck", name: healthCheck, cloudName: s.cloudName("api"),
		forProvider: map[string]any{
			"region": s.region, "tcpHealthCheck": map[string]any{"port": cluster.KubernetesPort},
			"checkIntervalSec": 5, "timeoutSec": 5, "healthyThreshold": 2, "unhealthyThreshold": 2,
		},
	})}

	backendNeeds := []string{healthCheck}
	var backends []map[string]any
	for _, zone := range s.plan.ZonesInUse(pool) {
		group := s.instanceGroup(zone)
		out, backendNeeds = append(out, group), append(backendNeeds, group.Name)
		backends = append(backends, map[string]any{"balancingMode": "CONNECTION", "group": selfLink + s.zonal(zone, "instanceGroups", s.cloudName("api"))})
	}

	labels := s.labels(nil)
	for _, side := range sides {
		backend := managed{
			kind: "RegionBackendService", name: side + "-backend", cloudName: s.cloudName(side), needs: backendNeeds,
			forProvider: map[string]any{
				"region": s.region, "protocol": "TCP", "backend": backends,
				"healthChecks": []string{selfLink + s.regional("healthChecks", s.cloudName("api"))},
			},
			initProvider: map[string]any{"loadBalancingScheme": "EXTERNAL"},
		}
		rule := managed{
			kind: "ForwardingRule", name: side + "-rule", cloudName: s.cloudName(side), needs: []string{side + "-address", backend.name, probes.Name},
			forProvider: map[string]any{"region": s.region, "labels": labels},
			initProvider: map[string]any{
				"loadBalancingScheme": "EXTERNAL", "ipProtocol": "TCP", "ports": []string{port},
				"backendService": selfLink + s.regional("backendServices", backend.cloudName),
			},
		}
		if side == publicSide {
			out = append(out, s.publicAddress(side+"-address", s.options.NetworkTier, labels))
			rule.initProvider["ipAddress"], rule.initProvider["networkTier"] = s.reservedOrPlaceholder(side+"-address").String(), s.options.NetworkTier
		} else {
			out = append(out, s.privateAddress(side+"-address", s.balancerAddress(), labels))
			for _, fields := range []map[string]any{backend.initProvider, rule.initProvider} {
				fields["loadBalancingScheme"], fields["network"] = "INTERNAL", s.vpc
			}
			rule.initProvider["ipAddress"], rule.initProvider["subnetwork"] = s.balancerAddress().String(), s.subnetworkPath()
			// The management cluster may be in another region.
			rule.forProvider["allowGlobalAccess"] = true
		}
		out = append(out, s.compose(backend), s.compose(rule))
	}
	for i := range out {
		out[i].Component, out[i].Pool = v1alpha1.ComponentAPI, nil
	}
	return out
}

// instanceGroup lists whole URLs, the only form that the provider's update takes,
// and only of instances that exist: one that does not would fail it for the others.
func (s *site) instanceGroup(zone string) provider.Resource {
	name := "api-group-" + zone
	var members []string
	for _, n := range s.plan.ControlPlanes() {
		if n.Shape.Zone != zone || n.Removal.Started || n.ServerMissing() {
			continue
		}
		url := selfLink + s.zonal(zone, "instances", n.Name)
		// A view that misses an instance must not take it out of service.
		member := slices.ContainsFunc(s.at(name).List("instances"), func(v object.Value) bool { return v.Text() == url })
		if member || provider.Available(s.observed[n.ServerResource()]) {
			members = append(members, url)
		}
	}
	m := managed{
		kind: "InstanceGroup", name: name, cloudName: s.cloudName("api"), needs: []string{s.resource("network")},
		forProvider: map[string]any{"zone": zone},
		// An empty group has no instance to take its network from.
		initProvider: map[string]any{"network": selfLink + s.vpc},
	}
	if members != nil {
		m.forProvider["instances"] = members
	}
	return s.compose(m)
}
