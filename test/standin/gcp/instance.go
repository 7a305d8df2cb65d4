package gcp

import (
	"cmp"
	"encoding/binary"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

type instanceParams struct {
	MachineType   string            `json:"machineType"`
	Tags          []string          `json:"tags"`
	Metadata      map[string]string `json:"metadata"`
	DesiredStatus string            `json:"desiredStatus"`
	CanIPForward  bool              `json:"canIpForward"`
	BootDisk      struct {
		InitializeParams struct {
			Image  string            `json:"image"`
			Size   int               `json:"size"`
			Type   string            `json:"type"`
			Labels map[string]string `json:"labels"`
		} `json:"initializeParams"`
	} `json:"bootDisk"`
	AttachedDisk []struct {
		Source     string `json:"source"`
		DeviceName string `json:"deviceName"`
	} `json:"attachedDisk"`
	NetworkInterface []nic `json:"networkInterface"`
	Scheduling       struct {
		AutomaticRestart  *bool  `json:"automaticRestart"`
		OnHostMaintenance string `json:"onHostMaintenance"`
		ProvisioningModel string `json:"provisioningModel"`
		Preemptible       bool   `json:"preemptible"`
		TerminationAction string `json:"instanceTerminationAction"`
	} `json:"scheduling"`
	ServiceAccount struct {
		Email  string   `json:"email"`
		Scopes []string `json:"scopes"`
	} `json:"serviceAccount"`
	Shielded struct {
		SecureBoot bool `json:"enableSecureBoot"`
		VTPM       bool `json:"enableVtpm"`
		Integrity  bool `json:"enableIntegrityMonitoring"`
	} `json:"shieldedInstanceConfig"`
}

type nic struct {
	Subnetwork       string     `json:"subnetwork"`
	NetworkIP        netip.Addr `json:"networkIp"`
	StackType        string     `json:"stackType"`
	AccessConfig     []access   `json:"accessConfig"`
	IPv6AccessConfig []access   `json:"ipv6AccessConfig"`
}

type access struct {
	NATIP       netip.Addr `json:"natIp"`
	NetworkTier string     `json:"networkTier"`
}

var (
	metadataKey = regexp.MustCompile(`^[-_a-zA-Z0-9]{1,127}$`)

	// template is what the provider evaluates. A string of several lines fails to parse, and is kept.
	template = regexp.MustCompile(`^[^\n]*\$\{\w+\s*\([^\n]*\}[^\n]*$`)
)

func (c *Cloud) applyInstance(t, was *thing) error {
	if len(t.Tags) > 64 || len(t.NetworkInterface) != 1 {
		return errors.New("it needs one network interface, and at most 64 tags")
	}
	if was == nil && t.MachineType == c.SoldOut {
		return errors.New("the zone does not have enough resources available (ZONE_RESOURCE_POOL_EXHAUSTED)")
	}
	if err := cmp.Or(checkTags(t.Tags), checkMetadata(t.Metadata)); err != nil {
		return err
	}
	if was != nil {
		t.uses, t.firstUserData = was.uses, was.firstUserData
		if t.stopped && t.DesiredStatus == running {
			c.start(t, was)
		}
		return nil
	}
	if err := cmp.Or(c.checkDisk(t), checkScheduling(t), c.connect(t)); err != nil {
		return err
	}
	if c.account(t.ServiceAccount.Email) == nil {
		return errors.Errorf("the service account %q was not found", t.ServiceAccount.Email)
	}
	if err := c.checkAttachedDisks(t); err != nil {
		return err
	}
	t.id, t.firstUserData = c.newID(), t.Metadata["user-data"]
	c.start(t, nil)
	if c.failedStarts > 0 {
		c.failedStarts--
		t.stopped = true
		t.report()
	}
	return nil
}

func checkMetadata(metadata map[string]string) error {
	total := 0
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		value := metadata[key]
		if total += len(key) + len(value); !metadataKey.MatchString(key) || len(value) > 256<<10 || total > 512<<10 {
			return errors.Errorf("the metadata %q is invalid or too large", key)
		}
		if template.MatchString(value) {
			return errors.Errorf("the metadata %q would be evaluated as a template", key)
		}
	}
	return nil
}

func (t *thing) series(names ...string) bool {
	series, _, _ := strings.Cut(t.MachineType, "-")
	return slices.Contains(names, series)
}

func (c *Cloud) checkDisk(t *thing) error {
	disk := t.BootDisk.InitializeParams
	switch architecture := c.images[strings.TrimPrefix(disk.Image, selfLink)]; {
	case architecture == "":
		return errors.Errorf("the image %q was not found", disk.Image)
	case (architecture == "arm64") != t.series("t2a", "c4a", "n4a"):
		return errors.Errorf("%s cannot boot an %s image", t.MachineType, architecture)
	case disk.Size < 10:
		return errors.New("the disk is smaller than the image")
	case strings.HasPrefix(disk.Type, "pd-") && t.series("n4", "n4a", "n4d", "c4", "c4a", "c4d", "m4"):
		return errors.Errorf("%s cannot use a %s disk", t.MachineType, disk.Type)
	}
	return checkLabels(disk.Labels)
}

func checkScheduling(t *thing) error {
	s := t.Scheduling
	spot, migrates := s.ProvisioningModel == "SPOT", s.OnHostMaintenance != "TERMINATE"
	switch {
	case spot != s.Preemptible:
		return errors.New("a Spot VM, and no other, is preemptible")
	case spot && (migrates || s.AutomaticRestart == nil || *s.AutomaticRestart):
		return errors.New("a Spot VM can neither migrate nor restart automatically")
	case !spot && !migrates && t.series("e2"):
		return errors.New("e2 instances do not support TERMINATE unless they are preemptible")
	case migrates && t.series("a2", "a3", "g2"):
		return errors.New("instances with guest accelerators do not support live migration")
	case t.Shielded.Integrity && !t.Shielded.VTPM:
		return errors.New("integrity monitoring needs a vTPM")
	}
	return nil
}

func (c *Cloud) connect(t *thing) error {
	n := t.NetworkInterface[0]
	subnetwork, err := c.use(t, "Subnetwork", n.Subnetwork)
	if err != nil {
		return err
	}
	t.vpc, t.address = subnetwork.vpc, n.NetworkIP
	if err := cmp.Or(usable(subnetwork, t.address), c.claim(t, t.vpc, t.address, "")); err != nil {
		return err
	}
	if n.AccessConfig != nil && n.AccessConfig[0].NATIP.IsValid() {
		t.ipv4 = n.AccessConfig[0].NATIP
		if err := c.claim(t, "", t.ipv4, n.AccessConfig[0].NetworkTier); err != nil {
			return err
		}
	}
	if n.StackType != dualStack && n.IPv6AccessConfig == nil {
		return nil
	}
	if !subnetwork.cidrIPv6.IsValid() || n.StackType != dualStack || n.IPv6AccessConfig == nil || n.IPv6AccessConfig[0].NetworkTier != premium {
		return errors.New("IPv6 needs a dual-stack subnetwork and interface, and the premium tier")
	}
	// Each instance has a /96.
	bytes := subnetwork.cidrIPv6.Addr().As16()
	c.serial++
	binary.BigEndian.PutUint32(bytes[8:], uint32(c.serial))
	t.ipv6 = netip.AddrFrom16(bytes)
	return nil
}

func (c *Cloud) start(t, was *thing) {
	if t.NetworkInterface[0].AccessConfig != nil && !t.ipv4.IsValid() {
		t.ipv4 = c.newIPv4()
	}
	t.stopped = false
	c.hold(t, was)
	t.report()
}

func (t *thing) report() {
	n := t.NetworkInterface[0]
	shown := map[string]any{"network": selfLink + t.vpc, "subnetwork": selfLink + t.uses[0], "networkIp": t.address.String(), "stackType": cmp.Or(n.StackType, "IPV4_ONLY")}
	if n.AccessConfig != nil {
		config := map[string]any{"natIp": "", "networkTier": cmp.Or(n.AccessConfig[0].NetworkTier, premium)}
		if t.ipv4.IsValid() {
			config["natIp"] = t.ipv4.String()
		}
		shown["accessConfig"] = []any{config}
	}
	if t.ipv6.IsValid() {
		shown["ipv6AccessConfig"] = []any{map[string]any{"externalIpv6": t.ipv6.String(), "externalIpv6PrefixLength": "96", "networkTier": premium}}
	}
	t.computed["instanceId"], t.computed["networkInterface"], t.computed["currentStatus"] = t.id, []any{shown}, running
	if t.stopped {
		t.computed["currentStatus"] = "TERMINATED"
	}
}

// instanceRemoved takes it out of its group, to which a new one of its name does not belong.
func (c *Cloud) instanceRemoved(t *thing) {
	c.release(t)
	for _, group := range c.all("InstanceGroup") {
		group.setMembers(slices.DeleteFunc(slices.Clone(group.Instances), func(url string) bool { return url == selfLink+t.path }))
	}
}

func (c *Cloud) instance(name string) *thing {
	for _, t := range c.things {
		if t.kind == "Instance" && t.name() == name {
			return t
		}
	}
	return nil
}

// Machines implements standin.Cloud.
func (c *Cloud) Machines() []standin.Machine {
	var out []standin.Machine
	for _, t := range c.all("Instance") {
		if !t.stopped {
			out = append(out, standin.Machine{
				Name: t.name(), ID: t.id, Platform: "gcp", Network: t.vpc,
				PrivateIP: t.address, PublicIPv4: t.ipv4, PublicIPv6: t.ipv6, UserData: []byte(t.firstUserData), Metadata: []byte(t.Metadata["user-data"]),
			})
		}
	}
	slices.SortFunc(out, func(a, b standin.Machine) int { return strings.Compare(a.Name, b.Name) })
	return out
}

// Destroy implements standin.Cloud.
func (c *Cloud) Destroy(name string) bool {
	t := c.instance(name)
	if t != nil {
		c.remove(t)
	}
	return t != nil
}

// Stop does what a preemption or the console's button does, and reports whether there
// was such an instance. A public IPv4 address that is not reserved is lost.
func (c *Cloud) Stop(name string) bool {
	t := c.instance(name)
	switch {
	case t == nil:
		return false
	case t.Scheduling.TerminationAction == "DELETE":
		c.remove(t)
		return true
	case c.reservation("", t.ipv4) == nil:
		delete(c.holders, addressKey("", t.ipv4))
		t.ipv4 = netip.Addr{}
	}
	t.stopped = true
	t.report()
	return true
}

// FailNextStart lets the next instance be created but not start. The provider then finds
// it, and calls it available (upjet 4f6e6e1, pkg/controller/external_tfpluginsdk.go, Observe).
func (c *Cloud) FailNextStart() { c.failedStarts++ }

// AttachVolume does what the CSI driver does. The provider reads the disk into
// attachedDisk, and an update detaches what the spec lacks there
// (terraform-provider-google v7.39.0, resource_compute_instance.go:2212 and 3176).
func (c *Cloud) AttachVolume(instance, disk string) {
	t := c.instance(instance)
	attached, _ := t.fields["attachedDisk"].([]any)
	t.fields["attachedDisk"] = append(attached, map[string]any{"source": disk})
}

// Volumes lists the disks of an instance, besides its boot disk.
func (c *Cloud) Volumes(instance string) []string {
	var out []string
	attached, _ := c.instance(instance).fields["attachedDisk"].([]any)
	for _, disk := range attached {
		fields, _ := disk.(map[string]any)
		source, _ := fields["source"].(string)
		out = append(out, source)
	}
	return out
}
