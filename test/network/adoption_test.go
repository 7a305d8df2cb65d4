package network_test

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	ownPodNetwork = `addons: {cni: {type: None}, cloudController: {external: true}}`
	closedExit    = `firewallRules: [{name: mail, direction: Egress, ports: [587], cidrs: [0.0.0.0/0]}]`
	nodePort      = 30080
)

func atEachCloud(t *testing.T, test func(t *testing.T, w *world.World, old *world.OldCluster)) {
	t.Helper()
	for _, provider := range world.AdoptingClouds {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			w, old := world.Adopting(t, provider)
			test(t, w, old)
		})
	}
}

// editSite merges YAML into the only site.
func editSite(t *testing.T, w *world.World, patch string) {
	t.Helper()
	spec := w.XR.Map("spec")
	spec["sites"] = []any{object.Merge(w.XR.List("spec", "sites")[0].Map(), world.Parse(t, patch)[0].Map())}
	s, err := object.Build(map[string]any{"spec": spec})
	if err != nil {
		t.Fatal(err)
	}
	w.XR = w.XR.With(s.GetFields()["spec"], "spec")
}

// reachStage settles, and fails the test unless the adoption then rests at a reason.
func reachStage(t *testing.T, w *world.World, stage, reason string) {
	t.Helper()
	if got := w.Edit("adopt: {stage: " + stage + "}").Settle().Condition(v1alpha1.ConditionAdopted); got.Reason != reason {
		t.Fatalf("want %s, got %+v: %s", reason, got, w.Summary())
	}
}

// sendsPrivately reports whether a host gets a packet onto its private network. Only Google filters that.
func (h *host) sendsPrivately(p standin.Packet) bool {
	private, ok := h.route(p.To)
	return ok && private && (h.Platform != "gcp" || h.cloud.LetsOut(h.Name, p))
}

// checkOldNodes follows each flow between old and new nodes, as far as the new side decides.
func (f *fabric) checkOldNodes(old []v1alpha1.OldNode) {
	for _, n := range old {
		addr := netip.MustParseAddr(n.Address)
		for _, h := range f.hosts {
			if h.holds(addr) {
				f.fault("%s holds the address of %s", h, n.Name)
			}
			for _, flow := range flows {
				if !slices.Equal(f.arrive(h.Network, standin.Packet{From: addr, To: h.PrivateIP, Protocol: flow.protocol, Port: flow.port}), []*host{h}) {
					f.fault("%s does not reach %s at %s", n.Name, flow.name, h)
				}
				if !h.sendsPrivately(standin.Packet{To: addr, Protocol: flow.protocol, Port: flow.port}) {
					f.fault("%s does not reach %s at %s", h, flow.name, n.Name)
				}
			}
			if isEntry := slices.Contains(h.apiAddresses(), addr); isEntry != (n.ControlPlane && h.controlPlane()) {
				f.fault("the cluster endpoint of %s leads to %s: %t", h, n.Name, isEntry)
			}
		}
	}
}

// checkRoutedPods sends without a tunnel. The routes to pods are the old cloud controller's or the pod network's.
func (f *fabric) checkRoutedPods() {
	for _, h := range f.hosts {
		pod := netip.MustParsePrefix(h.config.Cluster().Network().PodCIDRs()[0]).Addr().Next()
		if !slices.Contains(delivered(f.w, h.Network, standin.Packet{From: pod, To: h.PrivateIP, Protocol: tcp, Port: 8080}), h.Name) {
			f.fault("a pod's packet does not reach %s", h)
		}
		if h.Platform != "gcp" {
			continue
		}
		if !h.sendsPrivately(standin.Packet{To: pod, Protocol: tcp, Port: 8080}) || !f.w.Server(h.node).Bool("spec", "initProvider", "canIpForward") {
			f.fault("%s does not forward its pods' packets", h)
		}
	}
}

func TestOldAndNewNodesReachEachOther(t *testing.T) {
	atEachCloud(t, func(t *testing.T, w *world.World, old *world.OldCluster) {
		// From the first config on, which makes a control plane a member of the old etcd.
		w.Talos.Fail = func(step task.Task) task.Code {
			if step.Kind != task.Update && !old.Disowned {
				f := survey(t, w)
				f.checkOldNodes(old.Nodes)
				report(t, f.faults)
			}
			return task.Done
		}
		reachStage(t, w.Edit(ownPodNetwork).Edit(closedExit), "Join", "Joined")
		f := survey(t, w)
		f.checkOldNodes(old.Nodes)
		f.checkRoutedPods()
		report(t, f.audit())
		for _, cloud := range w.Clouds() {
			for _, b := range cloud.Balancers() {
				if slices.ContainsFunc(old.Nodes, func(n v1alpha1.OldNode) bool { return slices.Contains(b.Addresses, netip.MustParseAddr(n.Address)) }) {
					t.Errorf("the load balancer %v has an old node's address", b.Addresses)
				}
			}
		}

		// The pod network stays when the old nodes have gone.
		reachStage(t, w, "ControlPlanes", "Finished")
		f = survey(t, w.Edit("adopt: null").Ready())
		f.checkRoutedPods()
		report(t, f.audit())
		h, was := f.hosts[0], netip.MustParseAddr(old.Nodes[0].Address)
		if h.Platform == "gcp" && len(delivered(w, h.Network, standin.Packet{From: was, To: h.PrivateIP, Protocol: tcp, Port: 2379})) > 0 {
			t.Error("whoever gets an old node's address is still admitted")
		}
	})
}

func TestTheAuditOfAnAdoptionCanFail(t *testing.T) {
	t.Parallel()
	w, old := world.Adopting(t, "gcp")
	reachStage(t, w.Edit(ownPodNetwork).Edit(closedExit), "Join", "Joined")
	remove("firewall-site.s.adopted", "firewall-site.s.out-internal")(t, w)
	f := survey(t, w)
	f.checkOldNodes(old.Nodes)
	f.checkRoutedPods()
	for _, want := range []string{"old-control-1 does not reach etcd's peers", "does not reach etcd's peers at old-control-1", "a pod's packet", "does not forward"} {
		if !strings.Contains(strings.Join(f.faults, "\n"), want) {
			t.Errorf("no fault says %q", want)
		}
	}
}

func configsOf(w *world.World) map[string]string {
	configs := map[string]string{}
	for _, n := range w.Status().Nodes {
		configs[n.Name] = string(w.Config(n.Name))
	}
	return configs
}

func TestNoConfigChangesUntilTheAdoptionEnds(t *testing.T) {
	atEachCloud(t, func(t *testing.T, w *world.World, old *world.OldCluster) {
		reachStage(t, w, "Join", "Joined")
		joined := configsOf(w)
		w.Talos.Fail = func(step task.Task) task.Code {
			if step.Kind == task.Remove || step.Kind == task.Disown {
				if !maps.Equal(joined, configsOf(w)) {
					t.Errorf("a config has changed before the step %s, with %v running", step.Kind, old.Running())
				}
				report(t, survey(t, w).audit())
			}
			return task.Done
		}
		reachStage(t, w, "ControlPlanes", "Finished")
		ended := configsOf(w.Ready().Edit("adopt: null").Ready())
		for _, name := range w.Nodes("p") {
			if ended[name] != joined[name] {
				t.Errorf("the config of the worker %s has changed", name)
			}
		}
		for _, name := range w.Nodes("control-plane") {
			if strings.Contains(ended[name], old.Nodes[0].Address+"\n") || strings.Count(ended[name], "--iface-regex") != 1 {
				t.Errorf("the config of %s still knows the old nodes", name)
			}
		}
	})
}

func TestFlannelFindsTheOldNodesButNotTheirVIP(t *testing.T) {
	atEachCloud(t, func(t *testing.T, w *world.World, old *world.OldCluster) {
		reachStage(t, w, "Join", "Joined")
		flags := survey(t, w).controlPlanes()[0].config.Cluster().Network().CNI().Flannel().ExtraArgs()
		vip := netip.MustParseAddr(old.Nodes[0].Address + "0")
		for _, n := range old.Nodes {
			own := netip.MustParseAddr(n.Address)
			if got := flannelPicks(flags, []netip.Addr{stranger, vip, own}); !slices.Equal(got, []netip.Addr{own}) {
				t.Errorf("Flannel on %s picks from %v", n.Name, got)
			}
		}
	})
}

// The layouts are the defaults of hcloud-k8s 5.6.0 and hcloud-talos 3.4.15 (network.tf of each).
func TestTheLayoutsOfHetznersModules(t *testing.T) {
	for name, layout := range map[string]struct{ spec, controlPlanes, workers, balancer string }{
		"hcloud-k8s": {
			spec:          `kubernetes: {podCIDRs: [10.0.128.0/17], serviceCIDRs: [10.0.96.0/19], serviceAccountIssuer: "https://10.0.64.126:6443"}`,
			controlPlanes: "10.0.64.", workers: "10.0.80.", balancer: "10.0.64.253",
		},
		"hcloud-talos": {
			spec:          `{kubernetes: {podCIDRs: [10.0.16.0/20], serviceCIDRs: [10.0.8.0/21]}, api: {internalHostname: kube.cluster.local}}`,
			controlPlanes: "10.0.1.10", workers: "10.0.1.20", balancer: "10.0.1.2",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, old := world.Adopting(t, "hcloud")
			for i, n := range old.Nodes {
				old.Nodes[i].Address = fmt.Sprint(map[bool]string{true: layout.controlPlanes, false: layout.workers}[n.ControlPlane], i%3+1)
			}
			w.ListOldNodes(old.Nodes)
			const imported = `controlPlane: {patches: [{inline: {cluster: {proxy: {disabled: true}}, machine: {kubelet: {extraArgs: {rotate-server-certificates: "true"}},
features: {kubernetesTalosAPIAccess: {enabled: true, allowedRoles: ["os:reader", "os:etcd:backup"], allowedKubernetesNamespaces: [kube-system]}}}}}]}`
			reachStage(t, w.Edit(layout.spec).Edit(ownPodNetwork).Edit(imported), "Join", "Joined")
			f := survey(t, w)
			f.checkOldNodes(old.Nodes)
			f.checkRoutedPods()
			for _, h := range f.hosts {
				pod := netip.MustParsePrefix(h.config.Cluster().Network().PodCIDRs()[0]).Addr().Next()
				if !h.sendsPrivately(standin.Packet{To: pod}) {
					f.fault("%s has no route to the pods of other nodes", h)
				}
				if len(f.arrive(h.Network, standin.Packet{From: netip.MustParseAddr(layout.balancer), To: h.PrivateIP, Protocol: tcp, Port: nodePort})) != 1 {
					f.fault("the old load balancer does not reach %s", h)
				}
			}
			report(t, f.audit())
			if f.warned("[missing-addon]") {
				t.Errorf("the cluster has brought its own addons, but: %q", w.Status().Warnings)
			}
			for name, v := range w.Objects("") {
				if kind := v.Text("kind"); kind == "Network" || kind == "Route" || kind == "Release" {
					t.Errorf("%s is composed", name)
				}
				if subnet := v.Text("spec", "forProvider", "ipRange"); subnet != "" && !strings.HasPrefix(subnet, "10.0.2.") {
					t.Errorf("%s has the range %s", name, subnet)
				}
			}
		})
	}
}

// Without node-tags, Google's controller opens a Service's port for the longest tag that each
// instance's name starts with (computeHostTags in cloud-provider-gcp).
func TestGooglesOwnControllerOpensNewNodes(t *testing.T) {
	t.Parallel()
	w, _ := world.Adopting(t, "gcp")
	reachStage(t, w.Edit(ownPodNetwork), "Join", "Joined")
	f := survey(t, w)
	for i, h := range f.hosts {
		longest := ""
		for _, tag := range w.Server(h.node).List("spec", "forProvider", "tags") {
			if strings.HasPrefix(h.Name, tag.Text()) && len(tag.Text()) > len(longest) {
				longest = tag.Text()
			}
		}
		if longest == "" {
			t.Fatalf("the controller finds no tag for %s", h)
		}
		client := standin.Packet{From: stranger, To: h.PublicIPv4, Protocol: tcp, Port: nodePort + i}
		before := len(f.arrive("", client))
		w.GCP.Seed("Firewall", fmt.Sprint("k8s-fw-", i), map[string]any{
			"project": "example-project", "network": h.Network, "sourceRanges": []any{"0.0.0.0/0"}, "targetTags": []any{longest},
			"allow": []any{map[string]any{"protocol": tcp, "ports": []any{fmt.Sprint(client.Port)}}},
		})
		if after := len(f.arrive("", client)); before != 0 || after != 1 {
			t.Errorf("%s gets %d packets without the controller's rule, and %d with it", h, before, after)
		}
	}
	if !f.warned("spec.controlPlane.gcp.serviceAccount") {
		t.Errorf("nothing says that the controller may lose its rights: %q", w.Status().Warnings)
	}
}

func TestAnAdoptionsNetworkIsRefusedByField(t *testing.T) {
	const address = "spec.adopt.nodes[4].address"
	firewall := func(port, subnets string) string {
		return `patches: [{inline: {apiVersion: v1alpha1, kind: NetworkRuleConfig, name: a, portSelector: {protocol: ` + port + `}, ingress: [` + subnets + `]}}]`
	}
	const etcd, tunnel, newNodes = "tcp, ports: [2380]", "udp, ports: [4789]", "{subnet: 10.0.2.0/24}"
	type args struct{ provider, address, site, spec string }
	cases := map[string]struct {
		args args

		// want is empty for a spec that is accepted.
		want []string
	}{
		"HetznerNodeRange":       {args{provider: "hcloud", address: "10.0.2.9"}, []string{address, "10.0.2.0/25", "spec.sites[0].network.cidr"}},
		"HetznerServiceRange":    {args{provider: "hcloud", address: "10.0.2.100"}, []string{address, "10.0.2.0/25"}},
		"HetznerRestOfTheRange":  {args{provider: "hcloud", address: "10.0.3.9", site: "network: {cidr: 10.0.2.0/23}"}, nil},
		"HetznerOtherNetwork":    {args{provider: "hcloud", address: "10.1.0.9"}, []string{address, "10.0.0.0/16"}},
		"HetznerNoWholeRange":    {args{provider: "hcloud", site: "hcloud: null"}, []string{address, "spec.sites[0].hcloud.existingRange"}},
		"HetznerPublicAddress":   {args{provider: "hcloud", address: "198.51.100.9"}, []string{address, "public address"}},
		"HetznerPodsAddress":     {args{provider: "hcloud", address: "10.0.128.9", spec: "kubernetes: {podCIDRs: [10.0.128.0/17]}"}, []string{address, "podCIDRs"}},
		"HetznerOldVIP":          {args{provider: "hcloud", spec: `kubernetes: {serviceAccountIssuer: "https://10.0.2.126:6443"}`}, []string{"spec.sites[0].network.cidr", "10.0.2.126"}},
		"HetznerFullNetwork":     {args{provider: "hcloud", site: "network: {cidr: 10.0.2.0/23}", spec: "pools: [{name: p, count: 92, machineType: cx23, zones: [fsn1]}]"}, []string{"spec.adopt.nodes", "101 servers"}},
		"ScalewayBookedBlock":    {args{provider: "scaleway", address: "172.20.3.245"}, []string{address, "spec.sites[0].scaleway.reservedCIDR"}},
		"ScalewayOtherBlock":     {args{provider: "scaleway", address: "172.20.3.245", site: "scaleway: {reservedCIDR: 172.20.1.0/28}"}, nil},
		"ScalewayOtherNetwork":   {args{provider: "scaleway", address: "172.20.8.9"}, []string{address, "spec.sites[0].network.routes"}},
		"ScalewayRoutedNetwork":  {args{provider: "scaleway", address: "172.20.8.9", site: "network: {routes: [{destination: 172.20.8.0/22}]}"}, nil},
		"ScalewayGateway":        {args{provider: "scaleway", site: "scaleway: {publicGateway: {enabled: true}}"}, []string{"spec.sites[0].scaleway.publicGateway.enabled", "default route"}},
		"GCPNodeRange":           {args{provider: "gcp", address: "10.1.0.253"}, []string{address, "spec.sites[0].network.cidr"}},
		"GCPPublicAddress":       {args{provider: "gcp", address: "198.51.100.9"}, []string{address, "public address"}},
		"GCPSharedAddressSpace":  {args{provider: "gcp", address: "100.64.0.9"}, nil},
		"FirewallWithoutMembers": {args{provider: "hcloud", spec: firewall(etcd, newNodes+", {subnet: 10.0.64.2/31}")}, []string{"spec.patches[0]", "to the old members of etcd; add 10.0.64.4/32 to"}},
		"FirewallWithMembers":    {args{provider: "hcloud", spec: firewall(etcd, newNodes+", {subnet: 10.0.64.2/31}, {subnet: 10.0.64.4/32}")}, nil},
		"FirewallWithoutWorkers": {args{provider: "hcloud", spec: firewall(tunnel, newNodes+", {subnet: 10.0.64.0/30}")}, []string{"spec.patches[0]", "the pod network of the old nodes"}},
		"NoKubePrism":            {args{provider: "hcloud", spec: "patches: [{inline: {machine: {features: {kubePrism: {enabled: false}}}}}]"}, []string{"spec.patches[0]", "a name that the old nodes do not know"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w, old := world.Adopting(t, tc.args.provider)
			if tc.args.address != "" {
				old.Nodes[4].Address = tc.args.address
				w.ListOldNodes(old.Nodes)
			}
			if tc.args.site != "" {
				editSite(t, w, tc.args.site)
			}
			if tc.args.spec != "" {
				w.Edit(tc.args.spec)
			}
			if w.Reconcile(); tc.want == nil && w.Refusal() != "" {
				t.Fatal(w.Refusal())
			}
			for _, text := range tc.want {
				if !strings.Contains(w.Refusal(), text) {
					t.Errorf("want a refusal with %q, got %q", text, w.Refusal())
				}
			}
		})
	}
}
