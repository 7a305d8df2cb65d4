package machineconfig

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/nethelpers"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/portfilter"
)

const flannelPort, ciliumPort = 4789, 8472

// googleHealthChecks probe each backend of a passthrough load balancer.
var googleHealthChecks = netip.MustParsePrefix("35.191.0.0/16")

// A flow is traffic that must get through a node's ingress firewall.
type flow struct {
	purpose  string
	protocol nethelpers.Protocol
	port     int

	// ranges are where it may come from. One of them is enough for it to have a chance.
	ranges []netip.Prefix

	// nodes are the senders that are known now. Each of them must get through.
	nodes []netip.Addr

	// uncertain means that it may also come from elsewhere, and so cannot be called closed.
	uncertain bool

	// exact means that each range is one of the nodes.
	exact bool
}

// flows lists what the function's set-up sends to the node.
func (s *subject) flows() []flow {
	var flows []flow
	add := func(from flow, purpose string, protocol nethelpers.Protocol, ports ...int) {
		for _, port := range ports {
			from.purpose, from.protocol, from.port = purpose, protocol, port
			flows = append(flows, from)
		}
	}
	const tcp, udp = nethelpers.ProtocolTCP, nethelpers.ProtocolUDP
	c, peers := s.Cluster, s.peerAddresses()
	if s.isControlPlane() {
		steps := flow{ranges: c.Management}
		if len(steps.ranges) == 0 {
			steps = flow{ranges: c.TalosSources, uncertain: s.Node.Site.Reachable}
		}
		add(steps, "the steps", tcp, cluster.TalosPort, cluster.KubernetesPort)
		if c.Hairpin {
			add(flow{ranges: []netip.Prefix{googleHealthChecks}}, "the load balancer's health checks", tcp, cluster.KubernetesPort)
		} else if balancer := c.LoadBalancer.Private; balancer.IsValid() {
			add(flow{ranges: []netip.Prefix{netip.PrefixFrom(balancer, 32)}}, "the load balancer", tcp, cluster.KubernetesPort)
		}
	}
	// Talos trusts whatever arrives over KubeSpan.
	if kubeSpan := s.cfg.NetworkKubeSpanConfig(); kubeSpan != nil && kubeSpan.Enabled() {
		add(flow{ranges: cluster.Anywhere()[:1]}, "KubeSpan", udp, cluster.KubeSpanPort)
		return flows
	}
	addControlPlanes := func(controlPlanes flow, asClients, asMembers string) {
		add(controlPlanes, asClients, tcp, cluster.TalosPort, constants.KubeletPort)
		if s.isControlPlane() {
			add(controlPlanes, asMembers, tcp, constants.EtcdClientPort, constants.EtcdPeerPort)
		}
	}
	addControlPlanes(flow{ranges: []netip.Prefix{c.ControlPlaneRange}, nodes: peers.ControlPlanes}, "the control planes", "etcd")
	addNodes := func(nodes flow, asClients, asPodNetwork string) {
		if s.isControlPlane() {
			add(nodes, asClients, tcp, cluster.KubernetesPort, constants.TrustdPort)
		}
		if port := s.tunnelPort(); port > 0 {
			add(nodes, asPodNetwork, udp, port)
		}
	}
	for _, site := range c.Sites {
		addNodes(flow{ranges: []netip.Prefix{site.NodeRange}, nodes: peers.BySite[site.Name]}, "the nodes of site "+site.Name, "the pod network at site "+site.Name)
	}
	if old := c.OldNodes; len(old.All) > 0 {
		addControlPlanes(flowFrom(old.ControlPlanes), "the old control planes", "the old members of etcd")
		addNodes(flowFrom(old.All), "the old nodes", "the pod network of the old nodes")
	}
	return flows
}

// tunnelPort is that of the pod network, or 0 if it is not known.
func (s *subject) tunnelPort() int {
	if s.Cluster.CNI == v1alpha1.Cilium && s.ciliumValue("tunnelProtocol", "vxlan") == "vxlan" {
		port, _ := strconv.Atoi(s.ciliumValue("tunnelPort", "0"))
		return cmp.Or(port, ciliumPort)
	}
	if shared := s.clusterWide(); shared != nil && shared.Cluster().Network().CNI().Name() == constants.FlannelCNI {
		return flannelPort
	}
	return 0
}

func closedFlows(s *subject) []string {
	return s.flowsWith(closed, "the ingress firewall closes %s to %s; %s")
}

func narrowedFlows(s *subject) []string {
	return s.flowsWith(narrowed, "the ingress firewall may close %s to %s, now or from a new address; %s")
}

// A passage says how well a flow gets through.
type passage int

const (
	open passage = iota
	narrowed
	closed
)

func (s *subject) flowsWith(want passage, format string) []string {
	firewall := s.cfg.NetworkRules()
	rules, blocks := firewall.Rules(), firewall.DefaultAction() == nethelpers.DefaultActionBlock
	if len(rules) == 0 && !blocks {
		return nil
	}
	remedy := "add %s to each NetworkRuleConfig for that port"
	if blocks {
		remedy = "add a NetworkRuleConfig that admits %s"
	}
	var texts []string
	for _, f := range s.flows() {
		if filter := portfilter.For(rules, blocks, f.protocol, f.port); f.passage(filter) == want {
			if f.exact {
				f.ranges = slices.DeleteFunc(slices.Clone(f.ranges), func(p netip.Prefix) bool { return filter.Admits(p.Addr()) })
			}
			listed := strings.Join(cluster.Strings(f.ranges[:min(len(f.ranges), 3)]), ", ")
			texts = append(texts, fmt.Sprintf(format, fmt.Sprintf("%s port %d", f.protocol, f.port), f.purpose, fmt.Sprintf(remedy, listed)))
		}
	}
	return texts
}

func (f flow) passage(filter portfilter.Filter) passage {
	var admits, drops bool
	for _, source := range f.ranges {
		a, d := filter.Verdicts(source)
		admits, drops = admits || a, drops || d
	}
	isDropped := func(addr netip.Addr) bool { return !filter.Admits(addr) }
	switch {
	case !drops:
		return open
	case (!admits && !f.uncertain) || slices.ContainsFunc(f.nodes, isDropped):
		return closed
	}
	return narrowed
}
