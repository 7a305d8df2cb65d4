package machineconfig

import (
	"fmt"
	"net/netip"
	"reflect"
	"slices"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
)

// tunable are the fields of a generated network document that a patch may change.
var tunable = []string{"mtu", "routeMetric", "selector", "parent", "apiToken"}

func isNetworkDocument(d config.Document) bool {
	return reflect.Indirect(reflect.ValueOf(d)).Type().PkgPath() == reflect.TypeFor[network.LinkConfigV1Alpha1]().PkgPath()
}

// documentID is the kind, with the name if there is one.
func documentID(d config.Document) string {
	if named, ok := d.(config.NamedDocument); ok {
		return d.Kind() + " " + named.Name()
	}
	return d.Kind()
}

func documentsByID(cfg coreconfig.Provider) map[string]config.Document {
	docs := map[string]config.Document{}
	for _, d := range cfg.Documents() {
		docs[documentID(d)] = d
	}
	return docs
}

// lostNetworkDocuments holds for whatever network documents are generated: a patch
// may add to them, but takes nothing away.
func lostNetworkDocuments(s *subject) []string {
	if s.cfg == s.base {
		return nil
	}
	var problems []string
	final := documentsByID(s.cfg)
	for _, generated := range s.base.Documents() {
		kind, id := generated.Kind(), documentID(generated)
		// The hostname has a rule of its own, and the resolvers are only a default.
		if !isNetworkDocument(generated) || kind == network.HostnameKind || kind == network.ResolverKind {
			continue
		}
		patched, kept := final[id]
		if kept && contains(reflect.ValueOf(patched), reflect.ValueOf(generated)) {
			continue
		}
		// A bond or a bridge takes the place of the generated link, but not of the addresses on lo.
		isLink := kind == network.LinkKind || kind == network.LinkAliasKind || kind == network.DHCPv4Kind || kind == network.DHCPv6Kind
		if isLink && id != network.LinkKind+" lo" && s.hasOwnLinks() {
			continue
		}
		problems = append(problems, "the node needs the generated "+id+", and a patch may only add to it; remove what deletes or overrides it")
	}
	return problems
}

// hasOwnLinks reports whether the patches build a bond or a bridge, or configure links in machine.network.
func (s *subject) hasOwnLinks() bool {
	return len(s.cfg.Machine().Network().Devices()) > 0 ||
		slices.ContainsFunc(s.cfg.Documents(), func(d config.Document) bool { return d.Kind() == network.BondKind || d.Kind() == network.BridgeKind })
}

// contains reports whether patched has every value that is set in generated, but for the tunable ones.
func contains(patched, generated reflect.Value) bool {
	if generated.IsZero() || reflect.DeepEqual(patched.Interface(), generated.Interface()) {
		return true
	}
	switch generated.Kind() {
	case reflect.Pointer:
		return !patched.IsNil() && contains(patched.Elem(), generated.Elem())
	case reflect.Slice:
		for _, item := range generated.Seq2() {
			if !hasItem(patched, item) {
				return false
			}
		}
		return true
	case reflect.Struct:
		for f := range generated.Type().Fields() {
			name, _, _ := strings.Cut(f.Tag.Get("yaml"), ",")
			// A struct with unexported fields, such as an address, is one value.
			if !f.IsExported() || (!slices.Contains(tunable, name) && !contains(patched.FieldByIndex(f.Index), generated.FieldByIndex(f.Index))) {
				return false
			}
		}
		return true
	}
	return false
}

func hasItem(list, item reflect.Value) bool {
	for _, candidate := range list.Seq2() {
		if contains(candidate, item) {
			return true
		}
	}
	return false
}

func raisedMTU(s *subject) []string {
	if s.cfg == s.base {
		return nil
	}
	var warnings []string
	for _, generated := range s.base.NetworkCommonLinkConfigs() {
		limit, isSet := generated.MTU().Get()
		if isSet && slices.ContainsFunc(s.cfg.NetworkCommonLinkConfigs(), func(l config.NetworkCommonLinkConfig) bool {
			return l.Name() == generated.Name() && l.MTU().ValueOrZero() > limit
		}) {
			warnings = append(warnings, fmt.Sprintf("the mtu of link %s is above the %d that its network carries, so large packets are lost; lower it", generated.Name(), limit))
		}
	}
	if was, is := s.base.NetworkKubeSpanConfig(), s.cfg.NetworkKubeSpanConfig(); was != nil && is != nil && was.Enabled() && is.MTU() > was.MTU() {
		warnings = append(warnings, fmt.Sprintf("KubeSpan's mtu is above the %d that fits in the narrowest network, so large packets are fragmented or lost; lower it", was.MTU()))
	}
	return warnings
}

// parseSubnet reads an entry of one of Talos's address filters: a range or an address, with ! to exclude it.
func parseSubnet(entry string) (subnet netip.Prefix, excludes bool) {
	entry, excludes = strings.CutPrefix(entry, "!")
	if addr, err := netip.ParseAddr(entry); err == nil {
		return netip.PrefixFrom(addr, addr.BitLen()), excludes
	}
	subnet, _ = netip.ParsePrefix(entry) // Talos's validation reports it
	return subnet, excludes
}

// selects reports whether an address filter keeps a range. Later entries win, and those for only a part of the range do not count.
func selects(filter []string, addresses netip.Prefix) bool {
	selected := false
	for _, entry := range filter {
		if subnet, excludes := parseSubnet(entry); subnet.Overlaps(addresses) && subnet.Bits() <= addresses.Bits() {
			selected = !excludes
		}
	}
	return selected
}

// ownAddresses is the node's private address, or the range that it is in if the config is shared.
func (s *subject) ownAddresses() netip.Prefix {
	if s.Node.SharesConfig {
		return s.Node.Site.NodeRange
	}
	return netip.PrefixFrom(s.Node.Address, 32)
}

// lostNodeAddress keeps the kubelet and etcd on the private address, by which steps,
// firewalls and the pod network know the node.
func lostNodeAddress(s *subject) []string {
	own := s.ownAddresses()
	if s.cfg == s.base || !own.IsValid() {
		return nil
	}
	kubelet := s.cfg.Machine().Kubelet()
	filter := kubelet.NodeIP().ValidSubnets()
	// The kubelet takes the first address that matches.
	first := slices.IndexFunc(filter, func(entry string) bool {
		subnet, excludes := parseSubnet(entry)
		return !excludes && subnet.Addr().Is4()
	})
	isFirst := first >= 0 && selects(filter[first:first+1], own) && !strings.HasSuffix(filter[first], "/0")
	problems := when(!isFirst || !selects(filter, own), "machine.kubelet.nodeIP.validSubnets must select the node's private address first; remove what deletes or excludes the generated range")
	if flag := kubelet.ExtraArgs()["node-ip"]; len(flag) > 0 && (s.Node.SharesConfig || !slices.Contains(strings.Split(flag[0], ","), own.Addr().String())) {
		problems = append(problems, "the kubelet's node-ip flag must be the node's private address; remove it")
	}
	if !s.isControlPlane() {
		return problems
	}
	etcd := s.cfg.Cluster().Etcd()
	if !selects(etcd.AdvertisedSubnets(), own) || !selects(etcd.ListenSubnets(), own) {
		problems = append(problems, "cluster.etcd.advertisedSubnets and listenSubnets must include the node's private address; remove them, and that address is used")
	}
	if balancer := netip.PrefixFrom(s.Cluster.LoadBalancer.Private, 32); s.Cluster.Hairpin && selects(etcd.AdvertisedSubnets(), balancer) {
		problems = append(problems, "cluster.etcd.advertisedSubnets includes the load balancer's address, which every control plane has as its own; remove it, and the node's private address is used")
	}
	return problems
}

func brokenKubeSpan(s *subject) []string {
	kubeSpan := s.cfg.NetworkKubeSpanConfig()
	if kubeSpan == nil || !kubeSpan.Enabled() {
		generated := s.base.NetworkKubeSpanConfig()
		return when(generated != nil && generated.Enabled(), "KubeSpan joins the cluster's sites; remove what turns it off")
	}
	discovery := s.cfg.Cluster().Discovery()
	service := discovery.Registries().Service()
	if !discovery.Enabled() || !service.Enabled() {
		return []string{"KubeSpan finds its peers through the discovery service; remove what turns cluster.discovery or its service registry off"}
	}
	shared := s.clusterWide()
	return when(shared != nil && shared.Cluster().Discovery().Registries().Service().Endpoint() != service.Endpoint(),
		"KubeSpan needs one cluster.discovery.registries.service.endpoint on all nodes; set it in spec.patches")
}

func brokenForwarding(s *subject) []string {
	sysctls := s.cfg.Machine().Sysctls()
	return slices.Concat(
		when(sysctls["net.ipv4.ip_forward"] == "0", "pods have no network with net.ipv4.ip_forward off; remove it from machine.sysctls"),
		when(len(s.Cluster.PodCIDRs) > 1 && (sysctls["net.ipv6.conf.all.disable_ipv6"] == "1" || sysctls["net.ipv6.conf.all.forwarding"] == "0"),
			"a dual-stack cluster needs IPv6 and its forwarding; remove what turns them off from machine.sysctls"))
}
