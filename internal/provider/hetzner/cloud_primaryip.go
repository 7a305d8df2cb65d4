package hetzner

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

func checkPrimaryIPs(p *cluster.Pool) field.ErrorList {
	entries, path := poolOptions(p).PrimaryIPs, p.Path.Child("hcloud", "primaryIPs")
	if len(entries) == 0 || len(p.Spec.Zones) == 0 {
		return nil
	}
	var errs field.ErrorList
	listed, perZone := map[v1alpha1.ID]int{}, map[string]int{}
	for _, other := range p.Site.Pools {
		for _, e := range poolOptions(other).PrimaryIPs {
			listed[e.IPv4]++
			listed[e.IPv6]++
		}
	}
	check := func(at *field.Path, id v1alpha1.ID, wanted bool) {
		errs = append(errs, checkID(at, id, "the Primary IP, not its address")...)
		switch {
		case id == "":
		case !wanted:
			errs = append(errs, field.Forbidden(at, "the pool's publicIP turns this family off; turn it on, or remove the id"))
		case listed[id] > 1:
			errs = append(errs, field.Invalid(at, string(id), "a Primary IP serves one server; list it once"))
		}
	}
	for i, e := range entries {
		at := path.Index(i)
		check(at.Child("ipv4"), e.IPv4, p.Shape.IPv4)
		check(at.Child("ipv6"), e.IPv6, p.Shape.IPv6)
		if e.IPv4 == "" && e.IPv6 == "" {
			errs = append(errs, field.Required(at, "set ipv4, ipv6 or both"))
		}
		if !slices.Contains(p.Spec.Zones, e.Zone) && (e.Zone != "" || len(p.Spec.Zones) > 1) {
			errs = append(errs, field.NotSupported(at.Child("zone"), e.Zone, p.Spec.Zones))
		}
		perZone[cmp.Or(e.Zone, p.Spec.Zones[0])]++
	}
	// The first zones take the nodes that do not divide evenly.
	for i, zone := range p.Spec.Zones {
		if nodes := (p.Count + len(p.Spec.Zones) - 1 - i) / len(p.Spec.Zones); perZone[zone] < nodes {
			errs = append(errs, field.Required(path, fmt.Sprintf("%s gets %d nodes and has %d entries; list one for each node", zone, nodes, perZone[zone])))
		}
	}
	return errs
}

// takenBy reports whether a server's spec names a Primary IP of the entry.
func (s cloudSite) takenBy(n *membership.Node, e v1alpha1.HcloudPrimaryIP) bool {
	public := argument(s.Observed[n.ServerResource()], "publicNet").First()
	v4, has4 := parseID(string(e.IPv4))
	v6, has6 := parseID(string(e.IPv6))
	return (has4 && public.Int("ipv4") == v4) || (has6 && public.Int("ipv6") == v6)
}

func (s cloudSite) freePrimaryIPs(p *cluster.Pool) []v1alpha1.HcloudPrimaryIP {
	return slices.DeleteFunc(slices.Clone(poolOptions(p).PrimaryIPs), func(e v1alpha1.HcloudPrimaryIP) bool {
		takes := func(n *membership.Node) bool { return s.takenBy(n, e) }
		return s.Plan.Nodes.Any(takes) || s.Plan.Removed.Any(takes)
	})
}

// publicNet gives a new server its Primary IPs, if the pool lists any.
func (c *poolComposer) publicNet(n *membership.Node) source[fields] {
	out := source[fields]{value: fields{"ipv4Enabled": n.Shape.IPv4, "ipv6Enabled": n.Shape.IPv6}}
	if n.Shape.Options[optionPrimaryIPs] == "" {
		return out
	}
	entry, ok := c.takePrimaryIP(n)
	if !ok {
		out.needs = []string{fmt.Sprintf("a free entry for %s in hcloud.primaryIPs of pool %s", n.Shape.Zone, n.Pool.Name)}
	}
	if id, ok := parseID(string(entry.IPv4)); ok {
		out.value["ipv4"] = id
	}
	if id, ok := parseID(string(entry.IPv6)); ok {
		out.value["ipv6"] = id
	}
	return out
}

func (c *poolComposer) takePrimaryIP(n *membership.Node) (v1alpha1.HcloudPrimaryIP, bool) {
	for _, e := range poolOptions(n.Pool).PrimaryIPs {
		if c.takenBy(n, e) {
			return e, true
		}
	}
	for i, e := range c.primaryIPs {
		if cmp.Or(e.Zone, n.Pool.Spec.Zones[0]) == n.Shape.Zone {
			c.primaryIPs = slices.Delete(c.primaryIPs, i, i+1)
			return e, true
		}
	}
	return v1alpha1.HcloudPrimaryIP{}, false
}
