package gcp

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
)

type balancerParams struct {
	Instances []string `json:"instances"`

	TCPHealthCheck struct {
		Port int `json:"port"`
	} `json:"tcpHealthCheck"`
	CheckIntervalSec   int `json:"checkIntervalSec"`
	TimeoutSec         int `json:"timeoutSec"`
	HealthyThreshold   int `json:"healthyThreshold"`
	UnhealthyThreshold int `json:"unhealthyThreshold"`

	Scheme       string   `json:"loadBalancingScheme"`
	Protocol     string   `json:"protocol"`
	HealthChecks []string `json:"healthChecks"`
	Backend      []struct {
		Group         string `json:"group"`
		BalancingMode string `json:"balancingMode"`
	} `json:"backend"`

	BackendService    string     `json:"backendService"`
	IPAddress         netip.Addr `json:"ipAddress"`
	IPProtocol        string     `json:"ipProtocol"`
	Ports             []string   `json:"ports"`
	AllowGlobalAccess bool       `json:"allowGlobalAccess"`
}

func (c *Cloud) applyGroup(t, was *thing) error {
	network, err := c.use(t, "Network", t.Network)
	if err != nil {
		return err
	}
	t.vpc = network.path
	var members []string
	for _, link := range t.Instances {
		if was != nil && !strings.HasPrefix(link, "https://") {
			return errors.Errorf("invalid instance URLs: %s", link)
		}
		instance, err := c.find("Instance", link)
		if err != nil {
			return err
		}
		if instance.Zone != t.Zone || instance.vpc != t.vpc {
			return errors.Errorf("%s is in another zone or network", instance.path)
		}
		members = append(members, selfLink+instance.path)
	}
	t.setMembers(members)
	return nil
}

func (t *thing) setMembers(urls []string) {
	list := make([]any, len(urls))
	for i, url := range urls {
		list[i] = url
	}
	t.Instances, t.fields["instances"], t.computed["size"] = urls, list, int64(len(urls))
}

func (c *Cloud) applyHealthCheck(t, _ *thing) error {
	if t.TCPHealthCheck.Port == 0 || t.TimeoutSec > t.CheckIntervalSec {
		return errors.New("it needs a TCP port, and a timeout within its interval")
	}
	return nil
}

func (c *Cloud) applyBackend(t, _ *thing) error {
	if t.Protocol != "TCP" || len(t.HealthChecks) != 1 {
		return errors.New("it needs the protocol TCP and one health check")
	}
	if _, err := c.use(t, "RegionHealthCheck", t.HealthChecks[0]); err != nil {
		return err
	}
	if (t.scheme() == internal) != (t.Network != "") {
		return errors.New("an internal backend service, and no other, names its network")
	}
	if t.Network != "" {
		network, err := c.use(t, "Network", t.Network)
		if err != nil {
			return err
		}
		t.vpc = network.path
	}
	for _, b := range t.Backend {
		group, err := c.use(t, "InstanceGroup", b.Group)
		switch {
		case err != nil:
			return err
		case b.BalancingMode != "CONNECTION":
			return errors.New("a passthrough load balancer needs the balancing mode CONNECTION")
		case !strings.HasPrefix(b.Group, "https://") || (t.vpc != "" && group.vpc != t.vpc):
			return errors.Errorf("%s is no whole URL, or in another network", b.Group)
		}
	}
	return nil
}

// scheme has each kind's own default.
func (t *thing) scheme() string {
	if t.kind == "ForwardingRule" {
		return cmp.Or(t.Scheme, external)
	}
	return cmp.Or(t.Scheme, internal)
}

func (c *Cloud) applyRule(t, was *thing) error {
	backend, err := c.use(t, "RegionBackendService", t.BackendService)
	switch {
	case err != nil:
		return err
	case backend.scheme() != t.scheme() || t.IPProtocol != backend.Protocol:
		return errors.New("its scheme and protocol must be the backend service's")
	case len(t.Ports) == 0 || len(t.Ports) > 5:
		return errors.New("it needs one to five ports")
	case t.scheme() == internal:
		err = c.placeRule(t, backend)
	case t.Network != "" || t.Subnetwork != nil || t.AllowGlobalAccess:
		return errors.New("an external IPv4 rule has no network, subnetwork or global access")
	default:
		t.ipv4 = t.IPAddress
	}
	if err := cmp.Or(err, c.claim(t, t.vpc, t.IPAddress, t.NetworkTier)); err != nil {
		return err
	}
	c.hold(t, was)
	return nil
}

func (c *Cloud) placeRule(t, backend *thing) error {
	subnetwork, err := c.use(t, "Subnetwork", t.subnetwork())
	if err != nil {
		return err
	}
	if subnetwork.vpc != backend.vpc || strings.TrimPrefix(t.Network, selfLink) != backend.vpc {
		return errors.New("its network must be the backend service's")
	}
	t.vpc, t.address = subnetwork.vpc, t.IPAddress
	return usable(subnetwork, t.address)
}

// backends lists a rule's running instances, and those of them that its probes reach.
func (c *Cloud) backends(rule *thing) (all, healthy []*thing) {
	service := c.things[rule.uses[0]]
	port := c.things[service.uses[0]].TCPHealthCheck.Port
	probers := []string{"35.191.7.7", "130.211.1.7"}
	if rule.scheme() == external {
		probers = []string{"35.191.7.7", "209.85.152.7", "209.85.204.7"}
	}
	for _, b := range service.Backend {
		for _, url := range c.things[strings.TrimPrefix(b.Group, selfLink)].Instances {
			instance := c.things[strings.TrimPrefix(url, selfLink)]
			if instance.stopped {
				continue
			}
			all = append(all, instance)
			if !slices.ContainsFunc(probers, func(from string) bool {
				return !c.passes(instance, false, tcp(netip.MustParseAddr(from), rule.IPAddress, port), nil)
			}) {
				healthy = append(healthy, instance)
			}
		}
	}
	return all, healthy
}
