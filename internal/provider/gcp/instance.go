package gcp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// States of an instance.
const (
	running    = "RUNNING"
	terminated = "TERMINATED"
	suspended  = "SUSPENDED"
)

// A poolComposer has what the instances of a pool share.
type poolComposer struct {
	*site
	pool       *cluster.Pool
	labels     map[string]string
	tags       []string
	subnetwork string
	email      string
	needs      []string
}

func (s *site) instances() []provider.Resource {
	out := make([]provider.Resource, 0, len(s.nodes()))
	// No instance starts before the firewall hides its maintenance mode.
	needs := []string{s.resource("subnetwork"), scope{site: s}.name(ruleInternal)}
	if s.existing() {
		needs = append(needs, scope{site: s}.name(ruleDeny))
	}
	// A control plane that etcd's old members cannot reach must not become one of them.
	if s.cluster.IsAdopting() && len(s.adoptedRanges()) > 0 {
		needs = append(needs, scope{site: s}.name(ruleAdopted))
	}
	for _, p := range s.Pools {
		tags := slices.Concat(s.ownTags(p), machineOptions(p).Tags)
		slices.Sort(tags)
		f := poolComposer{site: s, pool: p, labels: s.labels(p), tags: slices.Compact(tags), subnetwork: s.subnetworkPath(), email: s.email(p.Role()), needs: needs}
		for _, n := range s.plan.InPool(p) {
			reserved := f.reservations(n)
			out = append(append(out, reserved...), f.instance(n, reserved))
			out = append(out, f.volumes(n)...)
		}
	}
	return out
}

func (f poolComposer) instance(n *membership.Node, reserved []provider.Resource) provider.Resource {
	t := settingsOf(n.Shape)
	m := managed{
		kind: "Instance", name: n.ServerResource(), component: v1alpha1.ComponentServer, cloudName: n.Name,
		forProvider: map[string]any{"zone": n.Shape.Zone, "tags": f.tags, "labels": f.labels},
		needs:       slices.Concat(f.needs, provider.DiskNeeds(n)),
	}
	// Most of an instance is this, and the caller keeps that of one that exists.
	if n.NotCreated() || !f.observed[m.name].Get("spec", "initProvider").Exists() {
		m.initProvider = f.creation(n, t)
	}
	if metadata := machineOptions(f.pool).Metadata; len(metadata) > 0 {
		m.forProvider["metadata"] = metadata
	}
	// The provider then starts a preempted instance again, but not one that its removal shut down.
	if t.spot && !n.Removal.Started {
		m.forProvider["desiredStatus"] = running
	}
	if t.account == "" {
		m.needs = append(m.needs, f.accountResource(f.pool.Role()))
	}
	if !n.Shape.IPv4 && f.mayNAT() {
		m.needs = append(m.needs, f.resource("nat"))
	}
	if n.Shape.IPv6 && f.existing() {
		m.needs = append(m.needs, scope{site: f.site}.name(ruleDeny+suffixIPv6))
	}
	for _, r := range reserved {
		m.needs = append(m.needs, r.Name)
	}

	r := f.compose(m)
	r.Node = n
	r.KeepAttachments(f.observed[m.name], "attachedDisk", map[string]any{"source": "placeholder-never-attached"}, f.attachedDisks(n))
	r.Ready = r.Ready && f.machine(n).ID != "" && f.at(m.name).Text("currentStatus") != ""
	// A node's removal shuts it down.
	if r.Ready && !n.Removal.Started {
		r.Problem = f.instanceProblem(n, t)
		r.Ready = r.Problem == ""
	}
	return r
}

func (f poolComposer) instanceProblem(n *membership.Node, t settings) string {
	at, machine := f.at(n.ServerResource()), f.machine(n)
	switch state := at.Text("currentStatus"); {
	case state == terminated && t.spot:
		return "the Spot VM was preempted, and is started again when its zone has capacity"
	case state == terminated || state == suspended:
		return "the instance is " + strings.ToLower(state) + "; start it, or retire the node with force"
	case state != running:
		return "the instance is " + strings.ToLower(state)
	case !provider.Address(at.First("networkInterface").Text("networkIp")).IsValid():
		return "it shows no private address yet"
	case !machine.HasPublicAddresses(n.Shape):
		return "a public address is not attached yet"
	}
	return ""
}

// creation has whole blocks only: the provider ignores no part of a block that
// forProvider has too.
func (f poolComposer) creation(n *membership.Node, t settings) map[string]any {
	nic := map[string]any{"subnetwork": f.subnetwork, "networkIp": n.Address.String()}
	if n.Shape.IPv4 {
		access := map[string]any{"networkTier": t.tier}
		if f.pool.ControlPlane {
			access["natIp"] = f.reservedOrPlaceholder(publicAddressResource(n)).String()
		}
		nic["accessConfig"] = []map[string]any{access}
	}
	if n.Shape.IPv6 {
		nic["stackType"], nic["ipv6AccessConfig"] = dualStack, []map[string]any{{"networkTier": premium}}
	}

	scheduling := map[string]any{"automaticRestart": t.restart, "onHostMaintenance": terminate}
	if t.migrate {
		scheduling["onHostMaintenance"] = migrate
	}
	if t.spot {
		// A stopped instance keeps its id and its disk, and so comes back as the same node.
		scheduling["provisioningModel"], scheduling["preemptible"], scheduling["instanceTerminationAction"] = "SPOT", true, "STOP"
	}

	disk := map[string]any{"size": n.Shape.DiskGB, "type": n.Shape.DiskType, "labels": f.labels}
	if image, ok := f.bootImage(n); ok {
		disk["image"] = image
	}
	fields := map[string]any{
		"machineType":            n.Shape.MachineType,
		"bootDisk":               map[string]any{"initializeParams": disk},
		"networkInterface":       []map[string]any{nic},
		"scheduling":             scheduling,
		"serviceAccount":         map[string]any{"email": cmp.Or(t.account, f.email), "scopes": []string{"cloud-platform"}},
		"shieldedInstanceConfig": map[string]any{"enableSecureBoot": t.secureBoot, "enableVtpm": t.vTPM, "enableIntegrityMonitoring": t.integrity},
	}
	if f.mayRoutePods() {
		fields["canIpForward"] = true
	}
	if attached := f.attachedDisks(n); len(attached) > 0 {
		fields["attachedDisk"] = attached
	}
	return fields
}
