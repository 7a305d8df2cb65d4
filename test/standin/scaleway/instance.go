package scaleway

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const (
	maxUserData       = 127998
	maxPlacementGroup = 20
)

var (
	serverName = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$`)

	volumeID = regexp.MustCompile(`^([a-z]{2}-[a-z]{3}-\d/)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)

	x86Types       = regexp.MustCompile(`^((DEV1|GP1|PRO2|PLAY2|STARDUST1)-[A-Z]+|POP2(-H[CM])?-\d+C-\d+G)$`)
	armTypes       = regexp.MustCompile(`^(COPARM1-|BASIC2-A)\d+C-\d+G$`)
	localDiskTypes = regexp.MustCompile(`^(DEV1|GP1|STARDUST1)-`)
)

func (c *Cloud) ipStatus(t *thing) map[string]any {
	if t.addr.Is4() {
		return map[string]any{"address": t.addr.String(), "prefix": t.addr.String() + "/32"}
	}
	// The server's own address in the range shows only on the server.
	prefix := netip.PrefixFrom(t.addr, 64).Masked()
	return map[string]any{"address": prefix.Addr().String(), "prefix": prefix.String()}
}

func (c *Cloud) applyPlacementGroup(t *thing, _ *params) error {
	if !slices.Contains([]string{"", "max_availability", "low_latency"}, t.PolicyType) || !slices.Contains([]string{"", "optional", "enforced"}, t.PolicyMode) {
		return errors.Errorf("%q and %q are not a policy", t.PolicyType, t.PolicyMode)
	}
	return nil
}

func (c *Cloud) applyServer(t *thing, was *params) error {
	if !serverName.MatchString(t.Name) {
		return errors.Errorf("%q is not a name of a server", t.Name)
	}
	if size := len(t.UserData["cloud-init"]); size > maxUserData {
		return errors.Errorf("%d bytes of user data are over the limit of %d", size, maxUserData)
	}
	if _, err := c.find(kindSecurityGroup, t.SecurityGroupID, t.locality); err != nil {
		return err
	}
	ips, err := c.freeIPs(t, kindIP)
	if err != nil {
		return err
	}
	switch {
	case was == nil:
		err = c.createServer(t)
	case !strings.EqualFold(was.Type, t.Type):
		// The provider would do it, which no user of a running node wants.
		err = errors.New("a change of type would stop the server")
	case bare(was.PlacementGroupID) != bare(t.PlacementGroupID):
		err = errors.New("instance must be stopped to change placement group")
	case !slices.Equal(was.PrivateNetwork, t.PrivateNetwork):
		err = errors.New("a change of private network would take the server's address")
	}
	if err == nil {
		c.hold(t, was, ips)
	}
	return err
}

func (c *Cloud) createServer(t *thing) error {
	if err := c.checkBoot(t); err != nil {
		return err
	}
	if t.PlacementGroupID != "" {
		group, err := c.find(kindPlacementGroup, t.PlacementGroupID, t.locality)
		if err != nil {
			return err
		}
		if len(c.all(kindServer, func(s *thing) bool { return bare(s.PlacementGroupID) == group.id })) >= maxPlacementGroup {
			return errors.Errorf("quota exceeded: a placement group has at most %d servers", maxPlacementGroup)
		}
	}
	if err := c.checkAdditionalVolumes(t); err != nil {
		return err
	}
	t.firstUserData, t.stopped = t.UserData["cloud-init"], t.taint != nil
	if len(t.PrivateNetwork) == 0 || t.stopped {
		return nil
	}
	network, err := c.find(kindNetwork, t.PrivateNetwork[0].PnID, t.locality)
	if err != nil {
		return err
	}
	return c.attach(t, network, nil)
}

func (c *Cloud) checkBoot(t *thing) error {
	arch := "x86_64"
	if armTypes.MatchString(t.Type) {
		arch = "arm64"
	} else if !x86Types.MatchString(t.Type) {
		return errors.Errorf("could not find a server type associated with %s in zone %s", t.Type, t.locality)
	}
	i := slices.IndexFunc(c.images, func(image Image) bool { return image.ID == bare(t.Image) && image.Zone == t.locality })
	if i < 0 {
		return errors.Errorf("image %q is not found in %s", t.Image, t.locality)
	}
	if image := c.images[i]; image.Arch != arch || image.State != available {
		return errors.Errorf("image %s is %s and %s, and %s needs an available one for %s", image.ID, image.Arch, image.State, t.Type, arch)
	}
	for _, v := range t.RootVolume {
		block := v.VolumeType == "sbs_volume"
		switch {
		case !block && (v.VolumeType != "l_ssd" || !localDiskTypes.MatchString(t.Type)):
			return errors.Errorf("%s cannot boot from a volume of type %q", t.Type, v.VolumeType)
		case v.SizeInGB != 0 && v.SizeInGB < 10:
			return errors.New("a root volume has at least 10 GB")
		case v.SBSIOPS != 0 && (!block || (v.SBSIOPS != 5000 && v.SBSIOPS != 15000)):
			return errors.Errorf("a volume of type %s cannot have %d IOPS", v.VolumeType, v.SBSIOPS)
		}
	}
	return nil
}

// link is whichever of a server and its separate interface is on the network.
func (t *thing) link() *thing {
	if t.nic != nil {
		return t.nic
	}
	return t
}

func (c *Cloud) serverStatus(t *thing) map[string]any {
	public := []any{}
	for _, ip := range c.held(t, &t.params) {
		family := "inet"
		if ip.addr.Is6() {
			family = "inet6"
		}
		public = append(public, map[string]any{"id": ip.externalName(), "address": ip.addr.String(), "family": family, "dynamic": false})
	}
	state := "started"
	if t.stopped {
		state = "stopped"
	}
	return map[string]any{"state": state, "publicIps": public, "privateIps": privateIPs(t.link())}
}

// privateIPs has the IPv6 address first: the API promises no order.
func privateIPs(link *thing) []any {
	if link.network == nil {
		return []any{}
	}
	b := link.addr.As4()
	return []any{
		map[string]any{"address": fmt.Sprintf("fd5c:a1e0::%x%02x", 0x100+int(b[2]), b[3])},
		map[string]any{"address": link.addr.String()},
	}
}

func (c *Cloud) removeServer(t *thing) error {
	c.hold(t, &t.params, nil)
	link := t.link()
	delete(c.things, link.id)
	return c.detach(link)
}

func (c *Cloud) applyNIC(t *thing, was *params) error {
	if was != nil {
		return nil
	}
	server, err := c.findExact(kindServer, t.ServerID, t.locality)
	if err != nil {
		return err
	}
	network, err := c.find(kindNetwork, t.PrivateNetworkID, t.locality)
	if err != nil {
		return err
	}
	if server.link().network != nil {
		return errors.Errorf("server %s is on a private network already", server.Name)
	}
	if err := c.attach(t, network, t.IPAMIPIDs); err != nil {
		return err
	}
	server.nic = t
	return nil
}

func (c *Cloud) nicStatus(t *thing) map[string]any {
	return map[string]any{"privateIps": privateIPs(t)}
}

func (c *Cloud) removeNIC(t *thing) error {
	c.things[bare(t.ServerID)].nic = nil
	return c.detach(t)
}

func (c *Cloud) server(name string) *thing {
	if found := c.all(kindServer, func(t *thing) bool { return t.Name == name }); len(found) > 0 {
		return found[0]
	}
	return nil
}

// Destroy implements standin.Cloud.
func (c *Cloud) Destroy(name string) bool {
	t := c.server(name)
	if t == nil || c.removeServer(t) != nil {
		return false
	}
	delete(c.things, t.id)
	return true
}

// Machines implements standin.Cloud.
func (c *Cloud) Machines() []standin.Machine {
	var out []standin.Machine
	for _, t := range c.all(kindServer, func(*thing) bool { return true }) {
		m := standin.Machine{Name: t.Name, ID: t.externalName(), Platform: "scaleway", Metadata: []byte(t.UserData["cloud-init"])}
		m.PublicIPv4, m.PublicIPv6 = c.publicAddresses(t)
		// Only a server with a public address reaches the metadata service (scaleway/docs-content,
		// instances/how-to/use-cloud-init.mdx), and Talos waits for it, over IPv4.
		if t.stopped || !m.PublicIPv4.IsValid() {
			continue
		}
		if link := t.link(); link.network != nil {
			m.Network, m.PrivateIP = link.network.externalName(), link.addr
		}
		if t.firstUserData != "" {
			m.UserData = []byte(t.firstUserData)
		}
		out = append(out, m)
	}
	slices.SortStableFunc(out, func(a, b standin.Machine) int { return strings.Compare(a.Name, b.Name) })
	return out
}

func (c *Cloud) publicAddresses(server *thing) (v4, v6 netip.Addr) {
	for _, ip := range c.held(server, &server.params) {
		if ip.addr.Is4() {
			v4 = ip.addr
		} else {
			v6 = ip.addr
		}
	}
	return v4, v6
}

// Stop powers a server off, as the console's button does.
func (c *Cloud) Stop(name string) { c.server(name).stopped = true }

// checkVolumeIDs is Terraform's validation, which covers a field that it ignores too.
func checkVolumeIDs(given map[string]any) error {
	ids, _ := given["additionalVolumeIds"].([]any)
	for _, id := range ids {
		if text, _ := id.(string); !volumeID.MatchString(text) {
			return errors.Errorf("cannot plan: %q is not a UUID", id)
		}
	}
	return nil
}

// AttachVolume does what the CSI driver does. The provider reads the volume into
// additionalVolumeIds, and an update detaches what the spec lacks there
// (terraform-provider-scaleway v2.69.0, instance/server.go:766 and 949).
func (c *Cloud) AttachVolume(server, id string) {
	t := c.server(server)
	attached, _ := t.given["additionalVolumeIds"].([]any)
	t.given["additionalVolumeIds"], t.AdditionalVolumeIDs = append(attached, id), append(t.AdditionalVolumeIDs, id)
}

// Volumes lists the volumes of a server, besides its root volume.
func (c *Cloud) Volumes(server string) []string { return c.server(server).AdditionalVolumeIDs }
