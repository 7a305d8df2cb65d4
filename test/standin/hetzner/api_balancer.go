package hetzner

import (
	"encoding/json"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/hetznercloud/hcloud-go/v2/hcloud/schema"
)

func (a *api) serveBalancers() {
	collection(a, kindBalancer, "load_balancer", a.viewBalancer)
	a.route("POST /load_balancers", "", withBody(func(_ call, body schema.LoadBalancerCreateRequest) (any, error) {
		t, err := a.create(kindBalancer, params{Name: body.Name, Labels: valueOf(body.Labels), BalancerType: body.LoadBalancerType.Name, Location: valueOf(body.Location)})
		if err != nil {
			return nil, err
		}
		return schema.LoadBalancerCreateResponse{LoadBalancer: a.viewBalancer(t), Action: a.start(a.finishCreation(kindBalancer))}, nil
	}))
	action := func(name string, handle handler) {
		a.route("POST /load_balancers/{id}/actions/"+name, kindBalancer, handle)
	}
	action("attach_to_network", withBody(func(c call, body schema.LoadBalancerActionAttachToNetworkRequest) (any, error) {
		return a.addPart(kindAttachment, params{BalancerID: json.Number(c.thing.key), NetworkID: body.Network, IP: address(valueOf(body.IP))})
	}))
	action("detach_from_network", withBody(func(c call, body schema.LoadBalancerActionDetachFromNetworkRequest) (any, error) {
		return a.removePart(c.thing, kindAttachment, func(t *thing) bool { return t.NetworkID == body.Network })
	}))
	action("enable_public_interface", a.setPublicInterface(true))
	action("disable_public_interface", a.setPublicInterface(false))
	action("add_service", withBody(func(c call, s schema.LoadBalancerService) (any, error) {
		p := params{BalancerID: json.Number(c.thing.key), Protocol: s.Protocol, ListenPort: s.ListenPort, DestinationPort: s.DestinationPort}
		if h := s.HealthCheck; h != nil {
			p.HealthChecks = []healthCheck{{Protocol: h.Protocol, Port: h.Port, Interval: h.Interval, Timeout: h.Timeout, Retries: h.Retries}}
			if h.HTTP != nil {
				p.HealthChecks[0].HTTP = []httpCheck{{Path: h.HTTP.Path, TLS: h.HTTP.TLS, StatusCodes: h.HTTP.StatusCodes}}
			}
		}
		return a.addPart(kindService, p)
	}))
	action("delete_service", withBody(func(c call, s schema.LoadBalancerService) (any, error) {
		return a.removePart(c.thing, kindService, func(t *thing) bool { return t.ListenPort == s.ListenPort })
	}))
	action("add_target", withBody(func(c call, t schema.LoadBalancerTarget) (any, error) {
		return a.addPart(kindTarget, params{BalancerID: json.Number(c.thing.key), Type: t.Type, LabelSelector: valueOf(t.LabelSelector).Selector, UsePrivateIP: t.UsePrivateIP})
	}))
	action("remove_target", withBody(func(c call, target schema.LoadBalancerTarget) (any, error) {
		return a.removePart(c.thing, kindTarget, func(t *thing) bool { return t.LabelSelector == valueOf(target.LabelSelector).Selector })
	}))
}

func (a *api) setPublicInterface(enabled bool) handler {
	return func(c call) (any, error) {
		if attachment := a.attachmentOf(c.thing); attachment != nil {
			attachment.PublicInterface = &enabled
		} else if !enabled {
			return nil, errors.New("cannot disable the only interface (load_balancer_not_attached_to_network)")
		}
		return a.started(nil)
	}
}

func (a *api) viewBalancer(t *thing) schema.LoadBalancer {
	lb := schema.LoadBalancer{
		ID: t.id, Name: t.Name, Labels: t.Labels, Location: location(t.Location),
		LoadBalancerType: schema.LoadBalancerType{ID: 1, Name: t.BalancerType}, Algorithm: schema.LoadBalancerAlgorithm{Type: "round_robin"},
	}
	lb.PublicNet.Enabled, lb.PublicNet.IPv4.IP, lb.PublicNet.IPv6.IP = true, t.ipv4.String(), t.ipv6.String()
	if attachment := a.attachmentOf(t); attachment != nil {
		lb.PrivateNet = []schema.LoadBalancerPrivateNet{{Network: attachment.NetworkID, IP: attachment.IP.String()}}
		lb.PublicNet.Enabled = attachment.PublicInterface == nil || *attachment.PublicInterface
	}
	for _, s := range a.partsOf(t, kindService) {
		h := s.HealthChecks[0]
		check := &schema.LoadBalancerServiceHealthCheck{Protocol: h.Protocol, Port: h.Port, Interval: h.Interval, Timeout: h.Timeout, Retries: h.Retries}
		for _, http := range h.HTTP {
			check.HTTP = &schema.LoadBalancerServiceHealthCheckHTTP{Path: http.Path, TLS: http.TLS, StatusCodes: http.StatusCodes}
		}
		lb.Services = append(lb.Services, schema.LoadBalancerService{Protocol: s.Protocol, ListenPort: s.ListenPort, DestinationPort: s.DestinationPort, HealthCheck: check})
	}
	for _, target := range a.partsOf(t, kindTarget) {
		lb.Targets = append(lb.Targets, schema.LoadBalancerTarget{
			Type: target.Type, LabelSelector: &schema.LoadBalancerTargetLabelSelector{Selector: target.LabelSelector}, UsePrivateIP: target.UsePrivateIP,
		})
	}
	return lb
}
