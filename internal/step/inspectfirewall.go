package step

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/nethelpers"

	"github.com/functiontaloscluster/function-talos-cluster/internal/portfilter"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const flannelPort = 4789

type port struct {
	protocol nethelpers.Protocol
	number   int
}

func (p port) String() string { return fmt.Sprintf("%s/%d", p.protocol, p.number) }

func tcpPorts(numbers ...int) []port {
	ports := make([]port, len(numbers))
	for i, number := range numbers {
		ports[i] = port{nethelpers.ProtocolTCP, number}
	}
	return ports
}

// neededPorts are those on which the new nodes must reach an old one.
func (in *inspector) neededPorts(controlPlane bool) []port {
	ports := tcpPorts(task.TalosPort, constants.KubeletPort)
	if controlPlane {
		ports = append(ports, tcpPorts(task.KubernetesPort, constants.TrustdPort, constants.EtcdClientPort, constants.EtcdPeerPort)...)
	}
	if hasFlannel(in.next) {
		ports = append(ports, port{nethelpers.ProtocolUDP, flannelPort})
	}
	return ports
}

func filterOf(cfg config.Config, p port) portfilter.Filter {
	firewall := cfg.NetworkRules()
	return portfilter.For(firewall.Rules(), firewall.DefaultAction() == nethelpers.DefaultActionBlock, p.protocol, p.number)
}

// judgeFirewall checks that an old node's ingress firewall admits the new nodes. The ports
// of an unknown CNI are among those that it opens to every old node.
func (in *inspector) judgeFirewall(n oldNode) {
	ports := in.neededPorts(n.ControlPlane)
	for _, rule := range n.config.NetworkRules().Rules() {
		for _, numbers := range rule.PortRanges() {
			p := port{rule.Protocol(), int(numbers[0])}
			filter := filterOf(n.config, p)
			if !slices.Contains(ports, p) && !slices.ContainsFunc(in.old, func(o oldNode) bool { return !admits(filter, o.Address) }) {
				ports = append(ports, p)
			}
		}
	}
	closed := slices.DeleteFunc(ports, func(p port) bool {
		_, drops := filterOf(n.config, p).Verdicts(in.nodeRange)
		return !drops
	})
	if len(closed) > 0 {
		in.misfits.add(n.Name, "its Talos ingress firewall keeps the new nodes out; admit %s in its NetworkRuleConfig documents for the ports %v", in.nodeRange, closed)
	}
}

func admits(filter portfilter.Filter, address string) bool {
	ip, _ := netip.ParseAddr(address)
	return filter.Admits(ip)
}
