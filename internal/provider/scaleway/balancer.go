package scaleway

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// idleTimeout outlasts a watch on which nothing happens.
const idleTimeout = "1h"

// A balancer names the parts of the API's load balancer. A public one and a
// private one share no name, because neither can become the other.
type balancer struct {
	lb, attachment, backend, frontend string

	// ips has the IPv4 address first.
	ips []string

	private netip.Addr
}

func (s *site) balancer() (balancer, bool) {
	exposure := s.Cluster.API.LoadBalancer
	if !exposure.Enabled || !s.Site.HasControlPlanes() {
		return balancer{}, false
	}
	b := balancer{lb: "lb-private", private: balancerAddress(s.Site, exposure.Public)}
	if exposure.Public {
		b.lb, b.ips = "lb-public", []string{"lb-public-ipv4"}
		if s.Site.IPv6 {
			b.ips = append(b.ips, "lb-public-ipv6")
		}
	}
	b.attachment, b.backend, b.frontend = b.lb+"-network", b.lb+"-backend", b.lb+"-frontend"
	return b, true
}

func (s *site) balancerIP(resource string) (netip.Addr, bool) {
	addr, err := netip.ParseAddr(s.status(resource).Text("ipAddress"))
	return addr, err == nil
}

func (s *site) loadBalancer() []provider.Resource {
	b, ok := s.balancer()
	if !ok {
		return nil
	}
	var out []provider.Resource
	var ids []string
	network, reservation := networkName(s.Site), reservationName(s.Site, b.private)
	for i, ip := range b.ips {
		r := s.managed(ip, v1alpha1.ComponentAPI, kind("lb", "IP"), map[string]any{"zone": s.zone, "tags": s.tags, "isIpv6": i > 0}, network)
		_, known := s.balancerIP(ip)
		r.Ready = r.Ready && known
		out, ids = append(out, r), append(ids, s.id(ip))
	}

	lb := map[string]any{
		"name":                    s.cloudName(b.lb),
		"zone":                    s.zone,
		"tags":                    s.tags,
		"type":                    strings.ToUpper(cmp.Or(siteOptions(s.Site).LoadBalancerType, "LB-S")),
		"externalPrivateNetworks": true,
	}
	if len(ids) > 0 {
		lb["ipIds"] = ids
	} else {
		lb["assignFlexibleIp"] = false
	}

	return append(out,
		s.managed(b.lb, v1alpha1.ComponentAPI, kind("lb", "LB"), lb, append(slices.Clip(b.ips), reservation)...),
		s.attachment(b), s.backend(b), s.frontend(b),
	)
}

func (s *site) attachment(b balancer) provider.Resource {
	network, reservation := networkName(s.Site), reservationName(s.Site, b.private)
	r := s.managed(b.attachment, v1alpha1.ComponentAPI, kind("lb", "PrivateNetwork"), map[string]any{
		"zone":             s.zone,
		"lbId":             s.id(b.lb),
		"privateNetworkId": s.id(network),
		"ipamIpIds":        []string{s.id(reservation)},
	}, b.lb, network, reservation)
	if status := s.status(r.Name).Text("status"); r.Ready && status != "ready" {
		r.Ready, r.Problem = false, fmt.Sprintf("the load balancer's link to the private network has the status %q", status)
	}
	return r
}

// backend lists addresses, which are known before their servers are.
func (s *site) backend(b balancer) provider.Resource {
	var servers []string
	// A new frontend admits everyone until it has its rules, so the backend starts empty.
	if s.deniesOthers(b) || s.Observed[b.backend].First("spec", "forProvider", "serverIps").Exists() {
		for _, n := range s.Plan.ControlPlanes() {
			if !n.Removal.Started && n.Address.IsValid() {
				servers = append(servers, n.Address.String())
			}
		}
	}
	r := s.managed(b.backend, v1alpha1.ComponentAPI, kind("lb", "Backend"), map[string]any{
		"name":            "kubernetes-api",
		"lbId":            s.id(b.lb),
		"forwardProtocol": "tcp",
		"forwardPort":     cluster.KubernetesPort,
		"serverIps":       servers,

		// The API server answers 401 to an anonymous /readyz, which says no more than TCP.
		"healthCheckTcp":         []map[string]any{{}},
		"healthCheckDelay":       "5s",
		"healthCheckTimeout":     "3s",
		"healthCheckMaxRetries":  2,
		"onMarkedDownAction":     "shutdown_sessions",
		"redispatchAttemptCount": 1,
		"timeoutServer":          idleTimeout,
		"timeoutTunnel":          idleTimeout,
	}, b.lb, b.attachment)
	// The provider cannot tell that a backend went with its load balancer, and would
	// never finish deleting it.
	r.DeletedAfterThis = []string{b.lb}
	return r
}
