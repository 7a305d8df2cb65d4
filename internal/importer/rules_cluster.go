package importer

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// readCluster fills in the fields that hold what every node must agree on, whether or not the config names it.
func (c *converter) readCluster() {
	network, k := c.old.parsed.Cluster().Network(), &c.spec.Kubernetes
	k.PodCIDRs, k.ServiceCIDRs, k.DNSDomain = network.PodCIDRs(), network.ServiceCIDRs(), network.DNSDomain()
	k.ServiceAccountIssuer = c.old.issuers()[0]
	c.spec.Addons.CNI.Type = v1alpha1.None
	if c.old.hasFlannel() {
		c.spec.Addons.CNI.Type = v1alpha1.Flannel
	}
	c.spec.Addons.CloudController.External = c.old.isTrue("cluster.externalCloudProvider.enabled") || c.old.textAt("machine.kubelet.extraArgs.cloud-provider") == "external"
	if host := c.old.endpoint().Hostname(); len(c.endpointAddresses()) > 0 && !isAddress(host) {
		// The name exists only on the nodes, and so can be led to the new control planes there.
		c.spec.API.InternalHostname = strings.ToLower(host)
	}
}

func (c *converter) endpoint(s setting) {
	c.record(s, Dropped, "new nodes have an endpoint of their own, to which you switch kubeconfigs and DNS; tokens keep their issuer")
}

func isAddress(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

// certSANs keeps the names, which DNS can lead to the new control planes.
func (c *converter) certSANs(s setting) {
	c.keepPart(controlPlanes, s, func(item *yaml.Node) bool { return !isAddress(item.Value) }, "its IP addresses are those of the old servers and their endpoint; its DNS names are kept")
}

// keepEndpointName adds the name that Talos puts in the API server's certificate unasked.
func (c *converter) keepEndpointName() {
	path, host := []string{"cluster", "apiServer", "certSANs"}, c.old.endpoint().Hostname()
	if isAddress(host) || slices.Contains(texts(child(c.old.main(), path...)), host) {
		return
	}
	if names := child(&c.patches[controlPlanes].inline.main, path...); names != nil {
		names.Content = append(names.Content, textNode(host))
		return
	}
	c.patches[controlPlanes].inline.add(setting{path: path, value: listNode([]*yaml.Node{textNode(host)})})
}

// endpointAddresses are the endpoint's address, or those that host entries give its name.
func (c *converter) endpointAddresses() []string {
	host := c.old.endpoint().Hostname()
	addresses := when(isAddress(host), host)
	for _, entry := range c.old.parsed.NetworkStaticHostConfig() {
		if slices.ContainsFunc(entry.Aliases(), func(name string) bool { return strings.EqualFold(name, host) }) {
			addresses = append(addresses, entry.IP())
		}
	}
	return addresses
}

const oldEndpoint = "a host entry for the old endpoint's address would lead new nodes to servers that go away"

func (c *converter) hostEntries(s setting) {
	old := c.endpointAddresses()
	c.keepPart(allNodes, s, func(entry *yaml.Node) bool { return !slices.Contains(old, scalar(child(entry, "ip"))) }, oldEndpoint)
}

func (c *converter) staticHost(s setting) {
	if slices.Contains(c.endpointAddresses(), s.key()) {
		c.record(s, Dropped, oldEndpoint)
		return
	}
	c.keep(allNodes, s)
}

func (c *converter) flannelArgs(s setting) {
	picksLink := func(arg string) bool {
		return strings.HasPrefix(strings.TrimLeft(arg, "-"), "iface") || strings.HasPrefix(strings.TrimLeft(arg, "-"), "public-ip")
	}
	// A flag's value may be the next item.
	isLink := false
	c.keepPart(controlPlanes, s, func(arg *yaml.Node) bool {
		if strings.HasPrefix(arg.Value, "-") {
			isLink = picksLink(arg.Value)
		}
		return !isLink
	}, "Flannel's choice of link is replaced by one that finds the private address of old and new nodes; its other flags are kept")
}

func (c *converter) scheduling(s setting) {
	switch {
	case scalar(s.value) == "true":
		c.keep(controlPlanes, s)
	case c.hasWorkers():
		c.record(s, Generated, "")
	default:
		c.record(s, Dropped, noWorkers)
	}
}

// image keeps a component's image if it is from another place than Talos's own.
func image(at level) rule {
	return func(c *converter, s setting) {
		version, name := c.spec.Kubernetes.Version, scalar(s.value)
		if match := imageTag.FindStringSubmatch(name); match != nil && version != "" && versionOf(name) != version {
			name = match[1] + ":" + version + match[3]
		}
		if name == scalar(child(c.generated.main(), s.path...)) {
			c.record(s, InSpec, "spec.kubernetes.version")
			return
		}
		c.keep(at, s.with(textNode(name)))
		c.note("A patch keeps %s. Change its tag whenever you change spec.kubernetes.version.", strings.Join(s.path, "."))
	}
}

var (
	listenFlag   = regexp.MustCompile(`address|listen|advertise|bind`)
	addressInURL = regexp.MustCompile(`\d+(\.\d+){3}|[0-9a-fA-F]*(:[0-9a-fA-F]*){2,7}`)
)

// flag keeps a component's flag, unless it makes the component listen on an address of the old node.
func flag(at level) rule {
	isOfOneNode := func(text string) bool {
		addr, err := netip.ParseAddr(text)
		return err == nil && !addr.IsUnspecified() && !addr.IsLoopback()
	}
	return func(c *converter, s setting) {
		values := strings.Join(texts(s.value), ",")
		if listenFlag.MatchString(s.key()) && !strings.HasSuffix(s.key(), "addresses") && slices.ContainsFunc(addressInURL.FindAllString(values, -1), isOfOneNode) {
			c.record(s, Dropped, "it has an address of the old node")
			return
		}
		c.keep(at, s)
	}
}
