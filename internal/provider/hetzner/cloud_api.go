package hetzner

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// Composition names of the API's endpoints.
const (
	balancerResource   = "api-load-balancer"
	attachmentResource = "api-load-balancer-network"
	serviceResource    = "api-load-balancer-service"
	targetResource     = "api-load-balancer-target"
	floatingResource   = "api-floating-ip"
)

func (s cloudSite) api() provider.API {
	var api provider.API
	if lb := s.Cluster.API.LoadBalancer; lb.Enabled {
		api.LoadBalancer.Private = balancerAddress(s.Site)
		api.Needs = []string{balancerResource, attachmentResource, serviceResource, targetResource}
		if v4, v6 := s.balancerAddresses(); lb.Public {
			api.LoadBalancer.Public = []netip.Addr{orPlaceholder(v4, "192.0.2.200"), orPlaceholder(v6, "2001:db8::200")}
		}
	}
	if s.Cluster.API.VIP.Enabled {
		api.VIP.Private = vipAddress(s.Site)
	}
	if hasFloatingIP(s.Cluster) {
		api.VIP.Public = []netip.Addr{s.publicVIP()}
		api.Needs = append(api.Needs, floatingResource)
		api.Unassigned = s.Cluster.API.FloatingIP && provider.AtProvider(s.Observed[floatingResource]).Int("serverId") == 0
	}
	return api
}

func (s cloudSite) balancerAddresses() (v4, v6 netip.Addr) {
	at := provider.AtProvider(s.Observed[balancerResource])
	return provider.Address(at.Text("ipv4")), provider.Address(at.Text("ipv6"))
}

// location is where a resource was created, because moving it would replace it. One that
// the cloud has refused follows the control planes' zones.
func (s cloudSite) location(resource, field string) string {
	mr := s.Observed[resource]
	refused := !wasCreated(mr) && provider.CreationFailed(mr)
	if created := argument(mr, field).Text(); created != "" && !refused {
		return created
	}
	return homeLocation(s.Site)
}

// homeLocation does not depend on the order of the zones.
func homeLocation(s *cluster.Site) string { return slices.Min(s.Pools[0].Spec.Zones) }

// loadBalancer finds the control planes by label, so that it never waits for one.
// It listens only once its attachment has settled whether it is public.
func (s cloudSite) loadBalancer() []provider.Resource {
	exposure, options := s.Cluster.API.LoadBalancer, siteOptions(s.Site).LoadBalancer
	if !exposure.Enabled {
		return nil
	}
	lb := s.resource(balancerResource, v1alpha1.ComponentAPI, managed(s.Site, balancerAPI, "LoadBalancer", fields{
		"name": s.name("api"), "loadBalancerType": cmp.Or(options.Type, "lb11"), "labels": s.labels(),
		"location": cmp.Or(options.Location, s.location(balancerResource, "location")),
	}))
	v4, v6 := s.balancerAddresses()
	lb.Ready = lb.Ready && (!exposure.Public || (v4.IsValid() && v6.IsValid()))

	id := observedID(s.Observed[balancerResource])
	network, networkNeeds := networkID(s.Input, s.Site)
	part := func(name, kind string, forProvider fields, needs ...string) provider.Resource {
		return s.resource(name, v1alpha1.ComponentAPI, managed(s.Site, balancerAPI, kind, forProvider), append(needs, balancerResource)...)
	}
	attachment := part(attachmentResource, "NetworkAttachment", fields{
		"loadBalancerId": id, "networkId": network, "ip": balancerAddress(s.Site), "enablePublicInterface": exposure.Public,
	}, append(networkNeeds, subnetResource(s.Site))...)
	attachment.AfterMove = !exposure.Public
	return []provider.Resource{
		lb, attachment,
		part(serviceResource, "LoadBalancerService", fields{
			"loadBalancerId": strconv.FormatInt(id, 10), "protocol": "tcp",
			"listenPort": cluster.KubernetesPort, "destinationPort": cluster.KubernetesPort,
			"healthCheck": []fields{{
				"protocol": "http", "port": cluster.KubernetesPort, "interval": 3, "timeout": 2, "retries": 2,
				// Talos turns anonymous requests off, so a working server answers 401.
				"http": []fields{{"path": "/readyz", "tls": true, "statusCodes": []string{"200", "401"}}},
			}},
		}, attachmentResource),
		part(targetResource, "LoadBalancerTarget", fields{
			"loadBalancerId": id, "type": "label_selector", "usePrivateIp": true,
			"labelSelector": v1alpha1.LabelID + "=" + s.Cluster.ID + "," + v1alpha1.LabelPool + "=" + cluster.ControlPlanePool,
		}, attachmentResource),
	}
}
