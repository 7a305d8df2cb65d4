package hetzner

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	robotURL = "https://robot-ws.your-server.de"
)

// Robot is Hetzner's dedicated servers, on the network of a Cloud site.
type Robot struct{}

var _ provider.Installer = Robot{}

// Traits implements provider.Provider.
func (Robot) Traits() provider.Traits {
	return provider.Traits{Name: robotName, Platform: "metal", JoinsNetworkOf: cloudName}
}

// A robotSite is one call's view of a Hetzner Robot site.
type robotSite struct {
	httpClient

	url string
}

func newRobotSite(in provider.Input) robotSite {
	return robotSite{httpClient{in}, cmp.Or(in.Site.APIURL, robotURL)}
}

func number(n *membership.Node) string { return strconv.FormatInt(n.Number, 10) }

// Facts implements provider.Provider.
func (Robot) Facts(in provider.Input) provider.Facts {
	s := newRobotSite(in)
	facts := provider.Facts{MTU: vSwitchMTU, Config: s.config, Machines: make(map[string]provider.Machine, len(in.Plan.AtSite(in.Site)))}
	for _, n := range in.Plan.AtSite(in.Site) {
		m, server := provider.Machine{ID: number(n), Needs: append(s.holds(n), subnetResource(in.Site))}, s.server(n)
		// Of a node that has lost both its spec and its record, only the lookup is left.
		if n.Shape.IPv4 || n.Shape.Architecture == "" {
			m.PublicIPv4 = cmp.Or(server.ipv4.Addr(), server.main)
		}
		m.PublicIPv6 = server.ipv6.Addr()
		facts.Machines[n.Name] = m
	}
	return facts
}

// Installation implements provider.Installer.
func (Robot) Installation(in provider.Input, n *membership.Node) task.Installation {
	login, install := in.Credentials[in.Site.Name], n.Server.Install
	return task.Installation{
		RobotURL: newRobotSite(in).url, User: login[keyUser], Password: login[keyPassword], Number: n.Number,
		ImageURL: in.Cluster.DiskImageURL(n.Pool, n.Shape.Architecture), WipeOtherDisks: install.WipeOtherDisks,
		Disk: task.Disk{Serial: string(install.Disk.Serial), WWID: install.Disk.WWID, Model: install.Disk.Model},
	}
}

// Compose implements provider.Provider.
func (Robot) Compose(in provider.Input) []provider.Resource {
	s := newRobotSite(in)
	client, login := s.login()

	vSwitch := s.vSwitch()
	requests := []provider.Resource{vSwitch.resource, vSwitch.state}
	previous := ""
	for _, p := range in.Site.Pools {
		rules := s.Plan.FirewallRules(p)
		for _, n := range s.Plan.InPool(p) {
			member := s.member(n, vSwitch, previous)
			changes := slices.Concat(s.rename(n), s.firewall(n, rules), []provider.Resource{member})
			for i := range changes {
				changes[i].Needs = append(changes[i].Needs, s.holds(n)...)
			}
			lookups := s.lookups(n)
			// A server that waits for a person must not keep the next one off the vSwitch.
			if lookups[0].Problem == "" && len(s.holds(n)) == 0 {
				previous = member.Name
			}
			own := slices.Concat(lookups, changes)
			for i := range own {
				own[i].Node = n
			}
			requests = append(requests, own...)
		}
	}
	for i := range requests {
		requests[i].Needs = append(requests[i].Needs, login.Name)
	}
	return slices.Concat(client, []provider.Resource{login, s.subnet(vSwitch)}, requests)
}
