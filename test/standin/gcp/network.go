package gcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

type networkParams struct {
	AutoCreateSubnetworks *bool `json:"autoCreateSubnetworks"`
	MTU                   int64 `json:"mtu"`

	IPCIDRRange           netip.Prefix `json:"ipCidrRange"`
	PrivateIPGoogleAccess bool         `json:"privateIpGoogleAccess"`
	StackType             string       `json:"stackType"`
	IPv6AccessType        string       `json:"ipv6AccessType"`

	Router              string `json:"router"`
	NATIPAllocateOption string `json:"natIpAllocateOption"`
	AutoNetworkTier     string `json:"autoNetworkTier"`
	NATSources          string `json:"sourceSubnetworkIpRangesToNat"`
	DynamicPorts        bool   `json:"enableDynamicPortAllocation"`
	IndependentMapping  bool   `json:"enableEndpointIndependentMapping"`

	Address     netip.Addr `json:"address"`
	AddressType string     `json:"addressType"`
	Purpose     string     `json:"purpose"`
	NetworkTier string     `json:"networkTier"`
}

func (c *Cloud) applyNetwork(t, _ *thing) error {
	if t.AutoCreateSubnetworks == nil || *t.AutoCreateSubnetworks {
		return errors.New("automatic subnetworks, the default, would take 10.128.0.0/9")
	}
	mtu := cmp.Or(t.MTU, 1460)
	if mtu < 1300 || mtu > 8896 {
		return errors.Errorf("the MTU %d is out of range", mtu)
	}
	t.computed["mtu"] = mtu
	return nil
}

func (c *Cloud) join(t *thing) error {
	network, err := c.use(t, "Network", t.Network)
	if err != nil {
		return err
	}
	if network.Project != t.Project {
		return errors.Errorf("%s is in another project", network.path)
	}
	t.vpc, t.computed["network"] = network.path, selfLink+network.path
	return nil
}

func (c *Cloud) applySubnetwork(t, was *thing) error {
	if err := c.join(t); err != nil {
		return err
	}
	if cidr := t.IPCIDRRange; !cidr.Addr().Is4() || cidr != cidr.Masked() || cidr.Bits() > 29 {
		return errors.Errorf("the range %s is invalid", cidr)
	}
	for _, other := range c.all("Subnetwork") {
		if other != was && other.vpc == t.vpc && other.IPCIDRRange.Overlaps(t.IPCIDRRange) {
			return errors.Errorf("its range conflicts with %s", other.path)
		}
	}
	if was != nil && was.IPv6AccessType != "" && was.IPv6AccessType != t.IPv6AccessType {
		return errors.New("its IPv6 access type is immutable")
	}
	if (t.StackType == dualStack) != (t.IPv6AccessType == external) {
		return errors.New("dual stack and an IPv6 access type go together")
	}
	if t.StackType == dualStack && !t.cidrIPv6.IsValid() {
		c.serial++
		t.cidrIPv6 = netip.MustParsePrefix(fmt.Sprintf("2001:db8:6c9:%x::/64", c.serial))
		t.computed["externalIpv6Prefix"] = t.cidrIPv6.String()
	}
	t.computed["gatewayAddress"] = cluster.Host(t.IPCIDRRange, 1).String()
	return nil
}

func (c *Cloud) applyRouter(t, _ *thing) error { return c.join(t) }

// routerRemoved takes the router's gateways with it.
func (c *Cloud) routerRemoved(router *thing) {
	for _, nat := range c.all("RouterNAT") {
		if routerOf(nat) == router.path {
			delete(c.things, nat.path)
		}
	}
}

func routerOf(nat *thing) string {
	return "projects/" + nat.Project + "/regions/" + nat.Region + "/routers/" + nat.Router
}

func (c *Cloud) applyNAT(t, was *thing) error {
	router, err := c.find("Router", routerOf(t))
	if err != nil {
		return err
	}
	var listed []struct {
		Name   string   `json:"name"`
		Ranges []string `json:"sourceIpRangesToNat"`
	}
	if json.Unmarshal(t.Subnetwork, &listed) != nil || t.NATSources != "LIST_OF_SUBNETWORKS" || t.NATIPAllocateOption != "AUTO_ONLY" {
		return errors.New("only a list of subnetworks behind automatic addresses is modelled")
	}
	if t.DynamicPorts && t.IndependentMapping {
		return errors.New("dynamic port allocation excludes endpoint-independent mapping")
	}
	for _, entry := range listed {
		subnetwork, err := c.use(t, "Subnetwork", entry.Name)
		if err != nil {
			return err
		}
		if subnetwork.vpc != router.vpc || !slices.Contains(entry.Ranges, "ALL_IP_RANGES") {
			return errors.Errorf("it cannot serve %s", subnetwork.path)
		}
		if other := c.natOf(subnetwork.path); other != nil && other != was {
			return errors.Errorf("%s serves %s already", other.path, subnetwork.path)
		}
	}
	if was == nil {
		t.ipv4 = c.newIPv4()
	}
	return nil
}

func (c *Cloud) natOf(subnetwork string) *thing {
	for _, nat := range c.all("RouterNAT") {
		if slices.Contains(nat.uses, subnetwork) {
			return nat
		}
	}
	return nil
}

func (c *Cloud) applyAddress(t, was *thing) error {
	if t.AddressType != internal {
		if t.Address.IsValid() || t.Purpose != "" || t.Subnetwork != nil {
			return errors.New("Google picks an external address, outside any subnetwork")
		}
		if was == nil {
			t.ipv4 = c.newIPv4()
		}
		t.computed["address"] = t.ipv4.String()
		return nil
	}
	subnetwork, err := c.use(t, "Subnetwork", t.subnetwork())
	if err != nil || was != nil {
		return err
	}
	if t.NetworkTier != "" {
		return errors.New("an internal address has no network tier")
	}
	if err := usable(subnetwork, t.Address); err != nil {
		return err
	}
	t.vpc, t.address = subnetwork.vpc, t.Address
	if other := c.reservation(t.vpc, t.address); other != nil {
		return errors.Errorf("%s is reserved by %s", t.address, other.path)
	}
	return nil
}

// usable refuses the first two and the last two addresses of a subnetwork.
func usable(subnetwork *thing, addr netip.Addr) error {
	cidr := subnetwork.IPCIDRRange
	if !cidr.Contains(addr) || addr.Less(cluster.Host(cidr, 2)) || cluster.Host(cidr, -3).Less(addr) {
		return errors.Errorf("%s is not a usable address of %s", addr, cidr)
	}
	return nil
}

// reservation finds an Address: in a network, or with none an external one.
func (c *Cloud) reservation(vpc string, addr netip.Addr) *thing {
	for _, t := range c.things {
		if t.kind == "Address" && t.vpc == vpc && cmp.Or(t.address, t.ipv4) == addr {
			return t
		}
	}
	return nil
}

// An addressKey has no network for a public address.
func addressKey(vpc string, addr netip.Addr) string { return vpc + " " + addr.String() }

// claim checks that t may have an address. An external one must be reserved, in t's tier.
func (c *Cloud) claim(t *thing, vpc string, addr netip.Addr, tier string) error {
	if holder := c.holders[addressKey(vpc, addr)]; holder != nil && holder.path != t.path {
		return errors.Errorf("%s is already being used by %s", addr, holder.path)
	}
	reserved := c.reservation(vpc, addr)
	switch {
	case reserved == nil && vpc != "":
		return nil
	case reserved == nil || reserved.Region != t.region() || reserved.Project != t.Project:
		return errors.Errorf("the address %s was not found in this project and region", addr)
	case vpc == "" && cmp.Or(reserved.NetworkTier, premium) != cmp.Or(tier, premium):
		return errors.Errorf("%s is of another network tier", addr)
	}
	t.uses = append(t.uses, reserved.path)
	return nil
}

// hold notes a thing's addresses. An update keeps the stored thing's identity.
func (c *Cloud) hold(t, was *thing) {
	for _, key := range t.addressKeys() {
		c.holders[key] = cmp.Or(was, t)
	}
}

func (c *Cloud) release(t *thing) {
	for _, key := range t.addressKeys() {
		delete(c.holders, key)
	}
}

func (t *thing) addressKeys() []string {
	var keys []string
	if t.address.IsValid() {
		keys = append(keys, addressKey(t.vpc, t.address))
	}
	for _, addr := range []netip.Addr{t.ipv4, t.ipv6} {
		if addr.IsValid() {
			keys = append(keys, addressKey("", addr))
		}
	}
	return keys
}
