package hetzner

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const robotURL = "https://robot-ws.your-server.de"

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
	return robotSite{newHTTPClient(in), cmp.Or(in.Site.APIURL, robotURL)}
}

func number(n *membership.Node) string { return strconv.FormatInt(n.Number, 10) }

// Facts implements provider.Provider.
func (Robot) Facts(in provider.Input) provider.Facts {
	s, nodes := newRobotSite(in), in.Plan.AtSite(in.Site)
	servers, machines := make(map[string]dedicated, len(nodes)), make(map[string]provider.Machine, len(nodes))
	for _, n := range nodes {
		server := s.lookUp(n)
		m := provider.Machine{ID: number(n), PublicIPv6: server.ipv6.Addr(), Needs: append(s.holds(n), subnetResource(in.Site))}
		// Of a node that has lost both its spec and its record, only the lookup is left.
		if n.Shape.IPv4 || n.Shape.Architecture == "" {
			m.PublicIPv4 = cmp.Or(server.ipv4.Addr(), server.main)
		}
		servers[n.Name], machines[n.Name] = server, m
	}
	config := func(n *membership.Node) provider.Config { return s.config(n, servers[n.Name]) }
	return provider.Facts{MTU: vSwitchMTU, Machines: machines, Config: config}
}

// Installation implements provider.Installer.
func (Robot) Installation(in provider.Input, n *membership.Node) task.Installation {
	login, install := in.Credentials[in.Site.Name], n.Server.Install
	return task.Installation{
		RobotURL: cmp.Or(in.Site.APIURL, robotURL), User: login[keyUser], Password: login[keyPassword], Number: n.Number,
		ImageURL: in.Cluster.DiskImageURL(n.Pool, n.Shape.Architecture), WipeOtherDisks: install.WipeOtherDisks,
		Disk: task.Disk{Serial: string(install.Disk.Serial), WWID: install.Disk.WWID, Model: install.Disk.Model},
	}
}

// Compose implements provider.Provider.
func (Robot) Compose(in provider.Input) []provider.Resource {
	s := newRobotSite(in)
	client, login := s.login()
	vSwitch := s.vSwitch()

	// A server has at most two lookups and three changes.
	out := append(slices.Grow(client, 4+5*len(in.Plan.AtSite(in.Site))), login, s.subnet(vSwitch))
	firstRequest := len(out)
	out = append(out, vSwitch.resource, vSwitch.state)
	previousMember := ""
	for _, p := range in.Site.Pools {
		firewalls := s.poolFirewalls(p)
		for _, n := range s.Plan.InPool(p) {
			lookups, holds := s.lookups(n), s.holds(n)
			lookup := lookups[0]
			for _, r := range lookups {
				r.Node = n
				out = append(out, r)
			}
			addChange := func(r provider.Resource) {
				r.Node, r.Needs = n, append(r.Needs, holds...)
				out = append(out, r)
			}
			if mayOwnNodes(in.Cluster) {
				addChange(s.rename(n, lookup.Name))
			}
			if managesFirewall(p) {
				addChange(firewalls.request(n, lookup.Name))
			}
			addChange(s.member(n, vSwitch, lookup.Name, previousMember))
			// A server that waits for a person must not keep the next one off the vSwitch.
			if lookup.Problem == "" && len(holds) == 0 {
				previousMember = memberResource(n)
			}
		}
	}
	for i := firstRequest; i < len(out); i++ {
		out[i].Needs = append(out[i].Needs, login.Name)
	}
	return out
}
