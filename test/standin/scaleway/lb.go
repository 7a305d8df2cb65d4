package scaleway

import (
	"net/netip"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
)

// maxACLRanges is as in scaleway-cloud-controller-manager, scaleway/acl.go.
const maxACLRanges = 60

// An acl is a rule of a frontend.
type acl struct {
	Action []struct{ Type string }
	Match  []struct {
		IPSubnet []string
		Invert   bool
	}
}

func (c *Cloud) applyLB(t *thing, was *params) error {
	if !slices.Contains([]string{"LB-S", "LB-GP-M", "LB-GP-L", "LB-GP-XL"}, t.Type) {
		return errors.Errorf("%q is not a type of load balancer", t.Type)
	}
	ips, err := c.freeIPs(t, kindLBIP)
	switch {
	case err != nil:
		return err
	case len(t.IPIDs) > 0 && t.AssignFlexibleIP != nil:
		return errors.New("ipIds conflicts with assignFlexibleIp")
	case len(ips) == 0 && (t.AssignFlexibleIP == nil || *t.AssignFlexibleIP):
		return errors.New("the load balancer would get a public address that no resource tracks")
	case len(ips) > 0 && !slices.ContainsFunc(ips, func(ip *thing) bool { return ip.addr.Is4() }):
		return errors.New("a public load balancer needs an IPv4 address")
	case was != nil && slices.ContainsFunc(was.IPIDs, func(id string) bool { return !slices.Contains(t.IPIDs, id) }):
		return errors.New("taking an address away needs a replacement, and the resource has lifecycle.prevent_destroy set")
	}
	c.hold(t, was, ips)
	return nil
}

func (c *Cloud) partsOf(lb *thing, kind string) []*thing {
	return c.all(kind, func(t *thing) bool { return bare(t.LBID) == lb.id })
}

// removeLB takes its parts with it.
func (c *Cloud) removeLB(t *thing) error {
	c.hold(t, &t.params, nil)
	for _, part := range slices.Concat(c.partsOf(t, kindLBNetwork), c.partsOf(t, kindBackend), c.partsOf(t, kindFrontend)) {
		if err := c.detach(part); err != nil {
			return err
		}
		delete(c.things, part.id)
		c.orphans[part.externalName()] = part.kind == kindBackend
	}
	return nil
}

func (c *Cloud) applyLBNetwork(t *thing, was *params) error {
	if was != nil {
		return nil
	}
	lb, err := c.findExact(kindLB, t.LBID, t.locality)
	if err != nil {
		return err
	}
	if !lb.ExternalPrivateNetworks {
		return errors.New("without externalPrivateNetworks the load balancer would undo the attachment")
	}
	network, err := c.findExact(kindNetwork, t.PrivateNetworkID, t.locality)
	if err != nil {
		return err
	}
	return c.attach(t, network, t.IPAMIPIDs)
}

func (c *Cloud) lbNetworkStatus(*thing) map[string]any { return map[string]any{"status": "ready"} }

func (c *Cloud) applyBackend(t *thing, _ *params) error {
	if _, err := c.find(kindLB, t.LBID, t.locality); err != nil {
		return err
	}
	if t.ForwardProtocol != "tcp" && t.ForwardProtocol != "http" {
		return errors.Errorf("%q is not a protocol", t.ForwardProtocol)
	}
	for _, text := range t.ServerIPs {
		if _, err := netip.ParseAddr(text); err != nil {
			return errors.Errorf("%q is not an address", text)
		}
	}
	return nil
}

func (c *Cloud) removeBackend(t *thing) error {
	return inUse(c.all(kindFrontend, func(f *thing) bool { return bare(f.BackendID) == t.id }))
}

func (c *Cloud) applyFrontend(t *thing, was *params) error {
	lb, err := c.find(kindLB, t.LBID, t.locality)
	if err != nil {
		return err
	}
	if backend, err := c.find(kindBackend, t.BackendID, t.locality); err != nil || bare(backend.LBID) != lb.id {
		return errors.Errorf("the load balancer has no backend %q", t.BackendID)
	}
	if slices.ContainsFunc(c.partsOf(lb, kindFrontend), func(f *thing) bool { return f != t && f.InboundPort == t.InboundPort }) {
		return errors.Errorf("port %d has a frontend already", t.InboundPort)
	}
	for _, a := range t.ACL {
		if len(a.Action) != 1 || len(a.Match) != 1 || len(a.Match[0].IPSubnet) == 0 || (a.Action[0].Type != "allow" && a.Action[0].Type != "deny") {
			return errors.Errorf("ACL %+v needs one action and one match", a)
		}
		for _, text := range a.Match[0].IPSubnet {
			if _, err := netip.ParsePrefix(text); err != nil {
				return errors.Errorf("%q is not a network", text)
			}
		}
	}
	if err := t.writeACLs(was); err != nil {
		return err
	}
	if was != nil && c.AfterRule != nil {
		c.replayACLs(t, was.ACL)
	}
	return nil
}

// replayACLs goes through the states of an update, which overwrites each rule in its
// place, adds those that are missing, and only then deletes the rest.
func (c *Cloud) replayACLs(t *thing, old []acl) {
	final := t.ACL
	for written := 1; written <= len(final); written++ {
		t.ACL = slices.Concat(final[:written], old[min(written, len(old)):])
		c.AfterRule()
	}
	t.ACL = final
}

// writeACLs makes the rules one by one, after the frontend itself, and stops at the first
// error (terraform-provider-scaleway v2.69.0, lb/frontend.go, resourceLbFrontendUpdateACL).
func (t *thing) writeACLs(was *params) error {
	long := slices.IndexFunc(t.ACL, func(a acl) bool { return len(a.Match[0].IPSubnet) > maxACLRanges })
	tooLong := errors.Errorf("invalid argument: an ACL has at most %d subnets", maxACLRanges)
	switch {
	case long >= 0 && was != nil:
		return tooLong
	case long >= 0:
		t.ACL, t.taint = t.ACL[:long], tooLong
	case t.taint != nil:
		t.ACL = t.ACL[:max(len(t.ACL)-1, 0)]
	}
	return nil
}

func (c *Cloud) frontendStatus(t *thing) map[string]any {
	rules, _ := copyFields(t.given)["acl"].([]any)
	return map[string]any{"acl": append([]any{}, rules[:len(t.ACL)]...)}
}

// allows takes the first ACL that matches. A client that none matches is let in.
func allows(frontend *thing, client netip.Addr) bool {
	for _, a := range frontend.ACL {
		if slices.ContainsFunc(a.Match[0].IPSubnet, func(text string) bool { return netip.MustParsePrefix(text).Contains(client) }) != a.Match[0].Invert {
			return a.Action[0].Type == "allow"
		}
	}
	return true
}
