package cluster

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const (
	maxControlPlanes = 9
	maxZones         = 8

	// maxTaintBytes keeps the sync step's task, which has every node's taints, within a Secret.
	maxTaintBytes = 512 << 10
)

func (b *builder) pools() {
	c := b.cluster
	c.Pools = []*Pool{{Name: ControlPlanePool, ControlPlane: true, Path: SpecPath("controlPlane"), Spec: &v1alpha1.Pool{Name: ControlPlanePool, Machines: c.Spec.ControlPlane}}}
	if !b.atMost(SpecPath("pools"), len(c.Spec.Pools), v1alpha1.MaxPools, "pools") {
		c.Oversized = true
	}
	names := map[string]bool{ControlPlanePool: true}
	for i := range c.Spec.Pools[:min(len(c.Spec.Pools), v1alpha1.MaxPools)] {
		spec, path := &c.Spec.Pools[i], SpecPath("pools").Index(i)
		b.name(path.Child("name"), spec.Name, naming.MaxName, names)
		c.Pools = append(c.Pools, &Pool{Name: spec.Name, Spec: spec, Path: path})
	}
	slices.SortStableFunc(c.Pools[1:], func(a, b *Pool) int { return strings.Compare(a.Name, b.Name) })

	numbers, serverNames, taintBytes := map[int64]bool{}, map[string]bool{}, 0
	for _, p := range c.Pools {
		b.poolSite(p)
		b.foreignBlocks(p.Path, p.Spec.Machines, p.Site.Provider)
		if p.Site.Dedicated || (p.Site.Provider == "" && p.Spec.Servers != nil) {
			b.servers(p, numbers, serverNames)
		} else {
			b.machines(p)
		}
		b.shape(p)
		b.volumes(p)
		b.poolRollout(p)
		b.repair(p)
		b.nodeMetadata(p)
		b.cloudLabels(p.Path, p.Spec.CloudLabels)
		for _, t := range p.Spec.Taints {
			taintBytes += max(p.Count, 1) * (len(t.Key) + len(t.Value) + len(t.Effect) + len(`{"key":"","value":"","effect":""},`))
		}
		if taintBytes > maxTaintBytes {
			b.Refuse(field.Forbidden(p.Path.Child("taints"), fmt.Sprintf("the taints of all nodes come to more than %d KiB; use fewer or shorter ones", maxTaintBytes>>10)))
			taintBytes = 0
		}
		b.patches(p.Path.Child("patches"), p.Spec.Patches)
		p.rules = b.rules(p.Path.Child("firewallRules"), "pool", p.Spec.FirewallRules)
	}
}

func (b *builder) poolSite(p *Pool) {
	sites := b.cluster.Sites
	if p.Site = b.cluster.Site(p.Spec.Site); p.Spec.Site == "" && len(sites) == 1 {
		p.Site = sites[0]
	}
	if p.Site != nil {
		p.Site.Pools = append(p.Site.Pools, p)
		return
	}
	// A placeholder site lets the pool's other fields be checked.
	p.Site = &Site{Spec: &v1alpha1.Site{}}
	names := make([]string, len(sites))
	for i, s := range sites {
		names[i] = s.Name
	}
	if len(sites) > 0 && !b.cluster.Oversized {
		b.Refuse(field.NotSupported(p.Path.Child("site"), p.Spec.Site, names))
	}
}

func (b *builder) machines(p *Pool) {
	spec, path := p.Spec, p.Path.Child("count")
	switch count := ptr.Deref(spec.Count, 0); {
	case spec.Count == nil && spec.Autoscaling == nil:
		b.Refuse(field.Required(path, "give the number of nodes"))
	case p.ControlPlane && (count < 1 || count%2 == 0 || count > maxControlPlanes):
		b.Refuse(field.Invalid(path, count, fmt.Sprintf("etcd needs a majority; use an odd number from 1 to %d", maxControlPlanes)))
	case count < 0 || count > v1alpha1.MaxNodes:
		b.Refuse(field.Invalid(path, count, fmt.Sprintf("use a number from 0 to %d", v1alpha1.MaxNodes)))
	default:
		p.Count = int(count)
	}
	b.autoscaling(p)
	if spec.Servers != nil {
		b.Refuse(field.Forbidden(p.Path.Child("servers"), "only a site of dedicated servers has these; use count"))
	}
	if spec.MachineType == "" {
		b.Refuse(field.Required(p.Path.Child("machineType"), "name one of the cloud's server types"))
	}
	b.token(p.Path.Child("machineType"), spec.MachineType)
	b.token(p.Path.Child("disk", "type"), spec.Disk.Type)
	if spec.Disk.SizeGB < 0 {
		b.Refuse(field.Invalid(p.Path.Child("disk", "sizeGB"), spec.Disk.SizeGB, "use a positive size"))
	}
	if len(spec.Zones) == 0 {
		b.Refuse(field.Required(p.Path.Child("zones"), "list at least one of the cloud's zones or locations"))
	}
	if !b.atMost(p.Path.Child("zones"), len(spec.Zones), maxZones, "zones") {
		spec.Zones = spec.Zones[:maxZones]
	}
	seen := map[string]bool{}
	for i, zone := range spec.Zones {
		spec.Zones[i] = strings.ToLower(zone)
		b.name(p.Path.Child("zones").Index(i), spec.Zones[i], 32, seen)
	}
}

func (b *builder) servers(p *Pool, numbers map[int64]bool, names map[string]bool) {
	spec := p.Spec
	if p.ControlPlane {
		b.Refuse(field.Invalid(p.Path.Child("site"), p.Site.Name, "dedicated servers can only be workers; name a cloud site"))
		return
	}
	for _, f := range []struct {
		name string
		set  bool
	}{{"count", spec.Count != nil}, {"autoscaling", spec.Autoscaling != nil}, {"machineType", spec.MachineType != ""}, {"zones", len(spec.Zones) > 0}, {"disk", spec.Disk != v1alpha1.Disk{}}} {
		if f.set {
			b.Refuse(field.Forbidden(p.Path.Child(f.name), "a pool of dedicated servers lists them in servers; remove this field"))
		}
	}
	if !b.atMost(p.Path.Child("servers"), len(spec.Servers), v1alpha1.MaxNodes, "servers") {
		spec.Servers = nil
	}
	p.Count = len(spec.Servers)
	for i, s := range spec.Servers {
		at := p.Path.Child("servers").Index(i)
		if s.Number < 1 || numbers[s.Number] {
			b.Refuse(field.Invalid(at.Child("number"), s.Number, "use the server's own number, in one place only"))
		}
		numbers[s.Number] = true
		if s.Name != "" {
			b.name(at.Child("name"), s.Name, 63, names)
		}
		if strings.HasPrefix(s.Name, b.cluster.ID+"-") && s.Name != b.cluster.NodeName(p.Name, s.Number) {
			b.Refuse(field.Invalid(at.Child("name"), s.Name, "names that start with "+b.cluster.ID+" are given out by the function; choose another"))
		}
		b.ipv4(at.Child("privateIP"), s.PrivateIP)
		b.patches(at.Child("patches"), s.Patches)
	}
}

func (b *builder) shape(p *Pool) {
	spec := p.Spec
	p.Shape = record.Shape{
		MachineType: spec.MachineType, DiskGB: spec.Disk.SizeGB, DiskType: spec.Disk.Type,
		IPv4: ptr.Deref(spec.PublicIP.IPv4, true), IPv6: ptr.Deref(spec.PublicIP.IPv6, p.Site.IPv6),
		Encryption: b.cluster.encryptionOf(spec),
	}
	if spec.Architecture != "" {
		p.Shape.Architecture = b.oneOf(p.Path.Child("architecture"), spec.Architecture, v1alpha1.AMD64, v1alpha1.ARM64)
	}
	secret := slices.ContainsFunc(slices.Concat(b.cluster.Spec.Patches, spec.Patches), func(p v1alpha1.Patch) bool { return p.SecretKeyRef != nil })
	p.Shape.Delivery = b.cluster.delivery(p, secret)
	path := p.Path.Child("configDelivery")
	if spec.ConfigDelivery != "" {
		p.Shape.Delivery = b.oneOf(path, spec.ConfigDelivery, v1alpha1.Push, v1alpha1.UserData)
	}
	switch {
	case p.Shape.Delivery == v1alpha1.Push:
	case p.Site.Dedicated:
		b.Refuse(field.Invalid(path, spec.ConfigDelivery, "a dedicated server has no user data; use Push"))
	case p.ControlPlane:
		b.Warn("%s is UserData: whoever can read these servers or their metadata service has the cluster's CA keys", path)
	case secret:
		b.Warn("pool %s has configDelivery UserData: whoever can read its servers or their metadata service has the patches from Secrets", p.Name)
	}
}

func (b *builder) poolRollout(p *Pool) {
	spec, path := p.Spec.Rollout, p.Path.Child("rollout")
	p.MaxUnavailable = 1
	switch n := ptr.Deref(spec.MaxUnavailable, 1); {
	case p.ControlPlane && n != 1:
		b.Refuse(field.Invalid(path.Child("maxUnavailable"), n, "control planes change one at a time; use 1"))
	case n < 1 || n > v1alpha1.MaxNodes:
		b.Refuse(field.Invalid(path.Child("maxUnavailable"), n, fmt.Sprintf("use a number from 1 to %d; spec.rollout.paused stops a rollout", v1alpha1.MaxNodes)))
	default:
		p.MaxUnavailable = int(n)
	}
	p.DrainTimeout = b.duration(path.Child("drainTimeout"), spec.DrainTimeout, defaultDrainTimeout, time.Second, 24*time.Hour)
	p.AutoReplace = b.oneOf(path.Child("replacePolicy"), spec.ReplacePolicy, v1alpha1.Manual, v1alpha1.Auto) == v1alpha1.Auto
	if p.AutoReplace && p.Site.Dedicated {
		b.Refuse(field.Invalid(path.Child("replacePolicy"), spec.ReplacePolicy, "a dedicated server cannot be replaced; use Manual"))
	}
}

const defaultDrainTimeout = 10 * time.Minute

func (b *builder) nodeMetadata(p *Pool) {
	spec := p.Spec
	for _, key := range slices.Sorted(maps.Keys(spec.NodeLabels)) {
		at := p.Path.Child("nodeLabels").Key(key)
		if err := labels.Validate(map[string]string{key: spec.NodeLabels[key]}); err != nil {
			b.Refuse(field.Invalid(at, spec.NodeLabels[key], "use a Kubernetes label: a key such as example.org/name, and a value of at most 63 letters, digits and inner - _ ."))
		} else if !p.ControlPlane && RestrictedLabel(key) {
			b.Refuse(field.Forbidden(at, "Kubernetes does not let a worker give itself this label, and would then refuse all its labels; use a prefix of your own, or node.kubernetes.io"))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(spec.NodeAnnotations)) {
		if labels.ValidateQualifiedName(key) != nil {
			b.Refuse(field.Invalid(p.Path.Child("nodeAnnotations").Key(key), key, "use a key such as example.org/name"))
		}
	}
	seen := map[[2]string]bool{}
	for i := range spec.Taints {
		t, at := &spec.Taints[i], p.Path.Child("taints").Index(i)
		t.Effect = b.required(at.Child("effect"), t.Effect, "NoSchedule", "PreferNoSchedule", "NoExecute")
		if len(validation.IsQualifiedName(t.Key)) > 0 || seen[[2]string{t.Key, t.Effect}] {
			b.Refuse(field.Invalid(at.Child("key"), t.Key, "use a key such as example.org/name, once for each effect"))
		}
		seen[[2]string{t.Key, t.Effect}] = true
		if len(validation.IsValidLabelValue(t.Value)) > 0 {
			b.Refuse(field.Invalid(at.Child("value"), t.Value, "use at most 63 letters, digits and inner - _ ."))
		}
	}
}

// RestrictedLabel reports whether the NodeRestriction admission plugin keeps a worker
// from giving itself a label.
func RestrictedLabel(key string) bool {
	prefix, _, hasPrefix := strings.Cut(key, "/")
	under := func(domain string) bool { return prefix == domain || strings.HasSuffix(prefix, "."+domain) }
	if !hasPrefix || under("node.kubernetes.io") || under("kubelet.kubernetes.io") {
		return false
	}
	allowed := []string{
		"kubernetes.io/hostname", "kubernetes.io/arch", "kubernetes.io/os", "beta.kubernetes.io/instance-type", "beta.kubernetes.io/os", "beta.kubernetes.io/arch",
		"topology.kubernetes.io/region", "topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/region", "failure-domain.beta.kubernetes.io/zone",
	}
	return (under("kubernetes.io") || under("k8s.io")) && !slices.Contains(allowed, key)
}
