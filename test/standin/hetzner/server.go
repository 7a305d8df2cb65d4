package hetzner

import (
	"bytes"
	"compress/gzip"
	"crypto/sha1"
	"encoding/base64"
	"io"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"golang.org/x/crypto/ssh"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const (
	maxUserData = 32 << 10
	groupSize   = 10
)

var serverType = regexp.MustCompile(`^(cx[2-5]3|cpx[1-6]2|cax[1-4]1|ccx[1-6]3)$`)

func (c *Cloud) checkServer(t *thing) error {
	if len(validation.IsDNS1123Subdomain(t.Name)) > 0 {
		return errors.Errorf("cannot name a server %q (invalid_input)", t.Name)
	}
	for _, id := range t.FirewallIDs {
		if _, err := c.find(kindFirewall, id); err != nil {
			return err
		}
	}
	if public := t.public(); len(t.FirewallIDs) > 0 && !public.IPv4Enabled && !public.IPv6Enabled {
		return errors.New("cannot apply a firewall (private_net_only_server)")
	}
	return nil
}

// public has both families unless the arguments say otherwise.
func (t *thing) public() publicNet {
	if len(t.PublicNet) == 0 {
		return publicNet{IPv4Enabled: true, IPv6Enabled: true}
	}
	return t.PublicNet[0]
}

func (c *Cloud) createServer(t *thing) error {
	for _, check := range []func(*thing) error{c.checkBoot, c.checkStock, c.checkKeys, c.checkPlace, c.assignPublic} {
		if err := check(t); err != nil {
			return err
		}
	}
	t.running, t.disk = t.ipv4.IsValid() || t.ipv6.IsValid(), c.image(t.Image).Disk
	return nil
}

func architectureOf(serverType string) string {
	if strings.HasPrefix(serverType, "cax") {
		return "arm"
	}
	return "x86"
}

func (c *Cloud) checkBoot(t *thing) error {
	architecture, image := architectureOf(t.ServerType), c.image(t.Image)
	switch {
	case !serverType.MatchString(t.ServerType) || zoneOf(t.Location) == "":
		return errors.Errorf("cannot find the server type %q in %q (invalid_input)", t.ServerType, t.Location)
	case image == nil || image.Architecture != architecture:
		return errors.Errorf("cannot find the image %q for %s (not_found)", t.Image, architecture)
	case image.creating || image.deprecated || image.DiskGB > diskOf(t.ServerType):
		return errors.Errorf("cannot use the image %s: it is not available, or larger than the disk (invalid_input)", t.Image)
	case len(t.UserData) > maxUserData:
		return errors.Errorf("cannot take %d bytes of user data (invalid_input)", len(t.UserData))
	}
	return nil
}

func (c *Cloud) checkKeys(t *thing) error {
	for _, key := range t.SSHKeys {
		if len(c.all(kindSSHKey, func(k *thing) bool { return k.key == key || k.Name == key })) == 0 {
			return errors.Errorf("cannot find the SSH key %q (not_found)", key)
		}
	}
	return nil
}

func (c *Cloud) checkPlace(t *thing) error {
	if t.PlacementGroupID != 0 {
		if _, err := c.find(kindGroup, t.PlacementGroupID); err != nil {
			return err
		}
		if len(c.all(kindServer, func(o *thing) bool { return o.PlacementGroupID == t.PlacementGroupID })) >= groupSize {
			return errors.New("cannot place an eleventh server in a group (placement_error)")
		}
	}
	return nil
}

func (c *Cloud) attach(server *thing, to link) error {
	if len(c.all(kindServer, func(o *thing) bool { return o.network() == to.ID })) >= maxServers {
		return errors.New("cannot attach another server to the network (resource_limit_exceeded)")
	}
	for _, addr := range append([]netip.Addr{to.IP}, to.Aliases...) {
		if err := c.checkAddress(to.ID, addr, server.Location); err != nil {
			return err
		}
	}
	server.alias = to.alias()
	server.Networks, server.attached = []link{to}, true
	return nil
}

func (t *thing) setFirewall(id int64, applied bool) {
	t.FirewallIDs = slices.DeleteFunc(slices.Clone(t.FirewallIDs), func(other int64) bool { return other == id })
	if applied {
		t.FirewallIDs = append(t.FirewallIDs, id)
	}
}

// RemoveFirewalls takes a server's firewalls off it, as someone at the console would.
func (c *Cloud) RemoveFirewalls(name string) { c.server(name).FirewallIDs = nil }

// Unprotected names the servers that have a public address and no firewall.
func (c *Cloud) Unprotected() []string {
	return names(c.all(kindServer, func(t *thing) bool { return (t.ipv4.IsValid() || t.ipv6.IsValid()) && len(t.FirewallIDs) == 0 }))
}

func (t *thing) power() string {
	if t.running {
		return "running"
	}
	return "off"
}

// publicAddresses are unique to a thing.
func publicAddresses(t *thing) (v4, v6 netip.Addr) {
	high, low := byte(t.id>>8&0xff), byte(t.id&0xff)
	return netip.AddrFrom4([4]byte{198, 18, high, low}), netip.AddrFrom16([16]byte{0x20, 0x01, 0x0d, 0xb8, 0x4, 0xf8, high, low, 15: 1})
}

func (c *Cloud) assignPublic(t *thing) error {
	public := t.public()
	v4, v6 := publicAddresses(t)
	var taken []*thing
	for i, id := range []int64{public.IPv4, public.IPv6} {
		if id == 0 {
			continue
		}
		ip, err := c.find(kindPrimaryIP, id)
		if err != nil {
			return err
		}
		if ip.holder != nil || ip.Location != t.Location || ip.ipv6.IsValid() != (i == 1) {
			return errors.Errorf("cannot assign Primary IP %d: it is in use, elsewhere or of the other family", id)
		}
		if taken = append(taken, ip); i == 0 {
			v4 = ip.ipv4
		} else {
			v6 = ip.ipv6
		}
	}
	for _, ip := range taken {
		ip.holder = t
	}
	if public.IPv4Enabled {
		t.ipv4 = v4
	}
	if public.IPv6Enabled {
		t.ipv6 = v6
	}
	return nil
}

func (t *thing) describeServer(at map[string]any) {
	delete(at, "publicNet")
	at["status"], at["ipv4Address"], at["ipv6Address"] = t.power(), "", ""
	if t.ipv4.IsValid() {
		at["ipv4Address"] = t.ipv4.String()
	}
	if t.ipv6.IsValid() {
		at["ipv6Address"] = t.ipv6.String()
	}
	// Terraform shows only a digest.
	digest := sha1.Sum([]byte(t.UserData))
	at["userData"] = base64.StdEncoding.EncodeToString(digest[:])
	firewalls := []any{}
	for _, id := range t.FirewallIDs {
		firewalls = append(firewalls, id)
	}
	at["firewallIds"] = firewalls
	if !t.attached {
		delete(at, "network")
		return
	}
	network := map[string]any{"networkId": t.network(), "ip": t.private().String()}
	if t.alias.IsValid() {
		network["aliasIps"] = []any{t.alias.String()}
	}
	at["network"] = []any{network}
}

func (c *Cloud) createGroup(t *thing) error {
	if t.Type != "spread" {
		return errors.Errorf("cannot make a placement group of the type %q (invalid_input)", t.Type)
	}
	return c.countInProject(t)
}

func (c *Cloud) createKey(t *thing) error {
	if _, _, _, _, err := ssh.ParseAuthorizedKey([]byte(t.PublicKey)); err != nil { //nolint:dogsled // Only the error matters.
		return errors.Wrap(err, "cannot read the SSH key (invalid_input)")
	}
	if len(c.all(kindSSHKey, func(o *thing) bool { return o.PublicKey == t.PublicKey })) > 0 {
		return errors.New("cannot add an SSH key twice (uniqueness_error)")
	}
	return nil
}

func (*Cloud) createFloatingIP(t *thing) error {
	if t.Type != "ipv4" || zoneOf(t.HomeLocation) == "" {
		return errors.Errorf("cannot make a Floating IP of the type %q in %q (invalid_input)", t.Type, t.HomeLocation)
	}
	t.ipv4, _ = publicAddresses(t)
	return nil
}

func (c *Cloud) server(name string) *thing {
	if found := c.all(kindServer, func(t *thing) bool { return t.Name == name }); len(found) > 0 {
		return found[0]
	}
	return nil
}

// assign routes a Floating IP to a server, or with 0 to none.
func (c *Cloud) assign(floatingIP *thing, serverID int64) error {
	if serverID == 0 {
		floatingIP.holder = nil
		return nil
	}
	server, err := c.find(kindServer, serverID)
	if err != nil {
		return err
	}
	if !canHold(server, floatingIP) {
		return errors.Errorf("cannot assign a Floating IP to %s (invalid_input)", server.Name)
	}
	floatingIP.holder = server
	return nil
}

// MoveVIP gives a server an alias address or a Floating IP, as Talos does after an election.
func (c *Cloud) MoveVIP(vip netip.Addr, name string) error {
	server := c.server(name)
	if server == nil {
		return errors.Errorf("cannot find server %s", name)
	}
	if !vip.IsPrivate() {
		floating := c.all(kindFloatingIP, func(t *thing) bool { return t.ipv4 == vip && canHold(server, t) })
		if len(floating) == 0 {
			return errors.Errorf("cannot assign %s to server %s", vip, name)
		}
		floating[0].holder = server
		return nil
	}
	if last := c.holderOf(server.network(), vip); last != nil && last.alias == vip {
		last.alias = netip.Addr{}
	}
	if err := c.checkAddress(server.network(), vip, server.Location); err != nil {
		return err
	}
	server.alias = vip
	return nil
}

// VIPHolder names the server that has an alias address or a Floating IP, if any.
func (c *Cloud) VIPHolder(vip netip.Addr) string {
	for _, t := range c.ordered {
		switch {
		case t.alias == vip:
			return t.Name
		case t.kind == kindFloatingIP && t.ipv4 == vip && t.holder != nil:
			return t.holder.Name
		}
	}
	return ""
}

func canHold(server, floatingIP *thing) bool {
	return server.ipv4.IsValid() && zoneOf(server.Location) == zoneOf(floatingIP.HomeLocation)
}

// wouldTake leaves out the servers of other clusters in the project.
func wouldTake(server, floatingIP *thing) bool {
	return canHold(server, floatingIP) && server.Labels[v1alpha1.LabelID] == floatingIP.Labels[v1alpha1.LabelID]
}

// Destroy implements standin.Cloud. A dedicated server cannot be deleted.
func (c *Cloud) Destroy(name string) bool {
	server := c.server(name)
	return server != nil && c.remove(server) == nil
}

func networkName(id int64) string { return "hcloud-" + strconv.FormatInt(id, 10) }

// Machines implements standin.Cloud. Every dedicated server is among them, with a
// Network once it is in a vSwitch that is coupled to one. A cloud server without its
// private network could never join, and is left out.
func (c *Cloud) Machines() []standin.Machine {
	var out []standin.Machine
	for _, t := range c.all(kindServer, func(t *thing) bool { return t.running && t.attached }) {
		out = append(out, standin.Machine{
			Name: t.Name, ID: t.key, Platform: "hcloud", Network: networkName(t.network()),
			PrivateIP: t.private(), PublicIPv4: t.ipv4, PublicIPv6: t.ipv6, UserData: decodeUserData(t.UserData), Metadata: decodeUserData(t.UserData),
		})
	}
	for _, number := range c.dedicated {
		server, _ := c.Robot.Server(number)
		name := strconv.FormatInt(number, 10)
		m := standin.Machine{Name: name, ID: name, Platform: "metal", PublicIPv4: server.IPv4.Addr(), PublicIPv6: server.IPv6Net.Addr().Next()}
		if subnet := c.subnetOf(number); subnet != nil {
			m.Network = networkName(subnet.NetworkID)
		}
		out = append(out, m)
	}
	slices.SortFunc(out, func(a, b standin.Machine) int { return strings.Compare(a.Name, b.Name) })
	return out
}

// decodeUserData undoes base64 and then gzip, each if it applies, as Talos does.
func decodeUserData(text string) []byte {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		data = []byte(text)
	}
	if !bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		return data
	}
	if r, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		if plain, err := io.ReadAll(r); err == nil {
			return plain
		}
	}
	return data
}
