package importer

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// This file finds what ties a config to the old servers, where no rule can know what to put in its place.

var ipv4InText = regexp.MustCompile(`\d+(\.\d+){3}(/\d+)?`)

// anyNode reports whether a value, or any key or value in it, passes a test.
func anyNode(n *yaml.Node, test func(*yaml.Node) bool) bool {
	return n != nil && (test(n) || slices.ContainsFunc(n.Content, func(item *yaml.Node) bool { return anyNode(item, test) }))
}

// hasOldAddress reports whether a text has the address of an old node or of the old endpoint. A wider range is not one.
func (c *converter) hasOldAddress(text string) bool {
	return slices.ContainsFunc(ipv4InText.FindAllString(text, -1), func(found string) bool {
		found = strings.TrimSuffix(found, "/32")
		addr, err := netip.ParseAddr(found)
		isNode := func(n node) bool { return n.Address == found || n.Endpoint == found }
		return err == nil && !addr.IsLoopback() && (slices.ContainsFunc(c.nodes, isNode) || slices.Contains(c.endpointAddresses(), found))
	})
}

// noteOldAddress is for a setting that is kept. The issuer and the audiences are only names.
func (c *converter) noteOldAddress(s setting) {
	name := Entry{Path: s.path, IsDocument: s.isDocument}.Name()
	if name != issuerFlag && name != audiencesFlag && anyNode(s.value, func(n *yaml.Node) bool { return c.hasOldAddress(n.Value) }) {
		c.note("A patch keeps %s, which has the address of an old node or of the old endpoint. Change it before the old nodes go.", name)
	}
}

// noteNetwork says what must be done for the old network settings, beyond dropping them.
func (c *converter) noteNetwork() {
	newRange := cmp.Or(c.options.CIDR, "the range of new nodes")
	anyDocument := func(test func(*yaml.Node) bool) bool {
		return slices.ContainsFunc(c.old.docs, func(doc *yaml.Node) bool { return anyNode(doc, test) })
	}
	if anyDocument(func(n *yaml.Node) bool {
		kind := scalar(child(n, "kind"))
		return kind == "NetworkRuleConfig" || (kind == "NetworkDefaultActionConfig" && scalar(child(n, "ingress")) == "block")
	}) {
		c.note("The old nodes have Talos's ingress firewall. Admit %s in their NetworkRuleConfig documents, or the adoption stops at its inspection.", newRange)
	}
	if anyDocument(func(n *yaml.Node) bool { return !isEmpty(child(n, "routes")) }) {
		c.note("The old node has static routes, which new nodes do not get. If workloads need them, add them in a patch for the new nodes' links.")
	}
	if anyDocument(func(n *yaml.Node) bool { return child(n, "no_proxy") != nil || child(n, "NO_PROXY") != nil }) {
		c.note("no_proxy is kept as it is. It must cover %s and the new endpoint's name, which `render --configs` shows.", newRange)
	}
}
