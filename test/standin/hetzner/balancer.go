package hetzner

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

func (*Cloud) checkBalancer(t *thing) error {
	if !slices.Contains([]string{"lb11", "lb21", "lb31"}, t.BalancerType) || zoneOf(t.Location) == "" {
		return errors.Errorf("cannot find the load balancer type %q in %q (invalid_input)", t.BalancerType, t.Location)
	}
	return nil
}

func (*Cloud) createBalancer(t *thing) error {
	t.ipv4, t.ipv6 = publicAddresses(t)
	return nil
}

func (c *Cloud) findBalancer(t *thing) (err error) {
	id, _ := t.BalancerID.Int64()
	t.parent, err = c.find(kindBalancer, id)
	return err
}

func (c *Cloud) createAttachment(t *thing) error {
	if err := c.findBalancer(t); err != nil {
		return err
	}
	if c.attachmentOf(t.parent) != nil {
		return errors.New("cannot attach the load balancer (load_balancer_already_attached)")
	}
	t.key = fmt.Sprintf("%d-%d", t.parent.id, t.NetworkID)
	return c.checkAddress(t.NetworkID, t.IP, t.parent.Location)
}

func (c *Cloud) attachmentOf(lb *thing) *thing {
	if found := c.partsOf(lb, kindAttachment); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (*Cloud) checkService(t *thing) error {
	if t.Protocol != "tcp" || t.ListenPort < 1 || t.DestinationPort < 1 || len(t.HealthChecks) != 1 {
		return errors.New("cannot play a service that is not TCP with both ports and a health check")
	}
	if h := t.HealthChecks[0]; h.Interval < 3 || h.Timeout < 1 || h.Timeout > h.Interval || (h.Protocol == "http") != (len(h.HTTP) == 1) {
		return errors.New("cannot take the health check (invalid_input)")
	}
	return nil
}

func (c *Cloud) createService(t *thing) error {
	t.key = fmt.Sprintf("%s__%d", t.BalancerID, t.ListenPort)
	return c.findBalancer(t)
}

func (c *Cloud) checkTarget(t *thing) error {
	if err := c.findBalancer(t); err != nil {
		return err
	}
	if _, err := labels.Parse(t.LabelSelector); err != nil || t.Type != "label_selector" || t.LabelSelector == "" {
		return errors.New("cannot play a target that is not a label selector")
	}
	if t.UsePrivateIP && c.attachmentOf(t.parent) == nil {
		return errors.New("cannot use private addresses (load_balancer_not_attached_to_network)")
	}
	return nil
}

func (*Cloud) createTarget(t *thing) error {
	t.key = fmt.Sprintf("lb-label-selector-tgt-%s-%s", t.LabelSelector, t.BalancerID)
	return nil
}

// addressesOf leaves out the public ones when that interface is off.
func (c *Cloud) addressesOf(lb *thing) []netip.Addr {
	attachment := c.attachmentOf(lb)
	switch {
	case attachment == nil:
		return []netip.Addr{lb.ipv4, lb.ipv6}
	case attachment.PublicInterface == nil || *attachment.PublicInterface:
		return []netip.Addr{attachment.IP, lb.ipv4, lb.ipv6}
	}
	return []netip.Addr{attachment.IP}
}

// targets names the servers that a load balancer gets through to on a port.
func (c *Cloud) targets(lb *thing, port int) []string {
	var out []*thing
	attachment := c.attachmentOf(lb)
	for _, target := range c.partsOf(lb, kindTarget) {
		selector, _ := labels.Parse(target.LabelSelector)
		out = append(out, c.all(kindServer, func(s *thing) bool {
			if !selector.Matches(labels.Set(s.Labels)) {
				return false
			}
			if target.UsePrivateIP {
				return attachment != nil && attachment.NetworkID == s.network()
			}
			return s.ipv4.IsValid() && c.passes(s, "in", lb.ipv4, standin.Packet{Protocol: "tcp", Port: port})
		})...)
	}
	return names(out)
}

// healthy takes the servers for API servers of Talos: they speak TLS, and answer a stranger 401.
func (c *Cloud) healthy(service *thing) []string {
	h := service.HealthChecks[0]
	if h.Port != service.DestinationPort || (len(h.HTTP) > 0 && (!h.HTTP[0].TLS || !slices.Contains(h.HTTP[0].StatusCodes, "401"))) {
		return nil
	}
	return c.targets(service.parent, h.Port)
}

func (c *Cloud) balance(lb *thing, p standin.Packet) []string {
	for _, service := range c.partsOf(lb, kindService) {
		if p.Protocol == "tcp" && p.Port == service.ListenPort {
			return c.healthy(service)
		}
	}
	return nil
}

// Balancers implements standin.Network.
func (c *Cloud) Balancers() []standin.Balancer {
	var out []standin.Balancer
	for _, lb := range c.all(kindBalancer, nil) {
		b := standin.Balancer{Addresses: c.addressesOf(lb)}
		for _, service := range c.partsOf(lb, kindService) {
			b.Healthy = append(b.Healthy, c.healthy(service)...)
		}
		out = append(out, b)
	}
	return out
}
