package hetzner

import (
	"slices"

	"github.com/hetznercloud/hcloud-go/v2/hcloud/schema"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

func (a *api) serveNetworks() {
	collection(a, kindNetwork, "network", a.viewNetwork)
	a.route("POST /networks", "", withBody(func(_ call, body schema.NetworkCreateRequest) (any, error) {
		t, err := a.create(kindNetwork, params{Name: body.Name, Labels: valueOf(body.Labels), IPRange: prefix(body.IPRange), ExposeRoutes: body.ExposeRoutesToVSwitch})
		if err != nil {
			return nil, err
		}
		return schema.NetworkCreateResponse{Network: a.viewNetwork(t)}, nil
	}))
	const actions = "POST /networks/{id}/actions/"
	a.route(actions+"add_subnet", kindNetwork, withBody(func(c call, s schema.NetworkSubnet) (any, error) {
		return a.addPart(kindSubnet, params{NetworkID: c.thing.id, Type: s.Type, IPRange: prefix(s.IPRange), NetworkZone: s.NetworkZone, VSwitchID: s.VSwitchID})
	}))
	a.route(actions+"delete_subnet", kindNetwork, withBody(func(c call, s schema.NetworkSubnet) (any, error) {
		return a.removePart(c.thing, kindSubnet, func(t *thing) bool { return t.IPRange == prefix(s.IPRange) })
	}))
	a.route(actions+"add_route", kindNetwork, withBody(func(c call, r schema.NetworkRoute) (any, error) {
		return a.addPart(kindRoute, params{NetworkID: c.thing.id, Destination: prefix(r.Destination), Gateway: address(r.Gateway)})
	}))
	a.route(actions+"delete_route", kindNetwork, withBody(func(c call, r schema.NetworkRoute) (any, error) {
		return a.removePart(c.thing, kindRoute, func(t *thing) bool { return t.Destination == prefix(r.Destination) })
	}))
}

func (a *api) viewNetwork(t *thing) schema.Network {
	n := schema.Network{ID: t.id, Name: t.Name, Labels: t.Labels, IPRange: t.IPRange.String(), ExposeRoutesToVSwitch: t.ExposeRoutes}
	for _, s := range a.partsOf(t, kindSubnet) {
		n.Subnets = append(n.Subnets, schema.NetworkSubnet{
			Type: s.Type, IPRange: s.IPRange.String(), NetworkZone: s.NetworkZone, VSwitchID: s.VSwitchID, Gateway: t.IPRange.Addr().Next().String(),
		})
	}
	for _, r := range a.partsOf(t, kindRoute) {
		n.Routes = append(n.Routes, schema.NetworkRoute{Destination: r.Destination.String(), Gateway: r.Gateway.String()})
	}
	return n
}

func (a *api) serveFirewalls() {
	collection(a, kindFirewall, "firewall", a.viewFirewall)
	a.route("POST /firewalls", "", withBody(func(_ call, body schema.FirewallCreateRequest) (any, error) {
		t, err := a.create(kindFirewall, params{Name: body.Name, Labels: valueOf(body.Labels), Rules: rules(body.Rules)})
		if err == nil {
			_, err = a.applyFirewall(t, body.ApplyTo, true)
		}
		if err != nil {
			return nil, err
		}
		return schema.FirewallCreateResponse{Firewall: a.viewFirewall(t), Actions: []schema.Action{a.start(a.finishCreation(kindFirewall))}}, nil
	}))
	const actions = "POST /firewalls/{id}/actions/"
	a.route(actions+"set_rules", kindFirewall, withBody(func(c call, body schema.FirewallActionSetRulesRequest) (any, error) {
		return a.firewallActions(), a.change(c.thing, func(p *params) { p.Rules = rules(body.Rules) })
	}))
	a.route(actions+"apply_to_resources", kindFirewall, withBody(func(c call, body schema.FirewallActionApplyToResourcesRequest) (any, error) {
		return a.applyFirewall(c.thing, body.ApplyTo, true)
	}))
	a.route(actions+"remove_from_resources", kindFirewall, withBody(func(c call, body schema.FirewallActionRemoveFromResourcesRequest) (any, error) {
		return a.applyFirewall(c.thing, body.RemoveFrom, false)
	}))
}

// firewallActions is the reply to a change, which has an action for each resource that it reaches.
func (a *api) firewallActions() schema.ActionListResponse {
	return schema.ActionListResponse{Actions: []schema.Action{a.start(nil)}}
}

func (a *api) applyFirewall(firewall *thing, resources []schema.FirewallResource, applied bool) (any, error) {
	for _, r := range resources {
		server, err := a.find(kindServer, valueOf(r.Server).ID)
		if err != nil {
			return nil, err
		}
		server.setFirewall(firewall.id, applied)
	}
	return a.firewallActions(), nil
}

func rules(requested []schema.FirewallRuleRequest) []rule {
	out := make([]rule, len(requested))
	for i, r := range requested {
		out[i] = rule{Description: valueOf(r.Description), Direction: r.Direction, Protocol: r.Protocol, Port: valueOf(r.Port)}
		for _, text := range r.SourceIPs {
			out[i].Sources = append(out[i].Sources, prefix(text))
		}
		for _, text := range r.DestinationIPs {
			out[i].Destinations = append(out[i].Destinations, prefix(text))
		}
	}
	return out
}

func (a *api) viewFirewall(t *thing) schema.Firewall {
	f := schema.Firewall{ID: t.id, Name: t.Name, Labels: t.Labels}
	for _, r := range t.Rules {
		shown := schema.FirewallRule{
			Description: &r.Description, Direction: r.Direction, Protocol: r.Protocol,
			SourceIPs: cluster.Strings(r.Sources), DestinationIPs: cluster.Strings(r.Destinations),
		}
		if r.Port != "" {
			shown.Port = &r.Port
		}
		f.Rules = append(f.Rules, shown)
	}
	for _, server := range a.all(kindServer, func(s *thing) bool { return slices.Contains(s.FirewallIDs, t.id) }) {
		f.AppliedTo = append(f.AppliedTo, schema.FirewallResource{Type: "server", Server: &schema.FirewallResourceServer{ID: server.id}})
	}
	return f
}
