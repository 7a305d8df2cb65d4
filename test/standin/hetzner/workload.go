package hetzner

import (
	"encoding/json"
	"net/netip"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
)

// AddWorkloadBalancer does what the cloud controller does for a Service: it creates a load balancer, and attaches it to a server's network.
func (c *Cloud) AddWorkloadBalancer(name, server string, private netip.Addr) error {
	target := c.server(server)
	lb, err := c.create(kindBalancer, params{Name: name, BalancerType: "lb11", Location: target.Location})
	if err == nil {
		_, err = c.create(kindAttachment, params{BalancerID: json.Number(lb.key), NetworkID: target.network(), IP: private})
	}
	return err
}

// AddWorkloadVolume does what the volume driver does for a claim, and returns the volume's id.
func (c *Cloud) AddWorkloadVolume(name string) string {
	t := &thing{kind: kindVolume, id: c.newID(), params: params{Name: name}}
	c.add(t)
	return t.key
}

// Remove deletes what has a name, as a controller in the workload cluster or a person would.
func (c *Cloud) Remove(name string) error {
	i := slices.IndexFunc(c.ordered, func(t *thing) bool { return t.Name == name })
	if i < 0 {
		return errors.Errorf("cannot find %s (not_found)", name)
	}
	return c.remove(c.ordered[i])
}
