package hetzner

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/httpmr"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// outdated makes provider-http create the firewall again whenever it differs. After
// an update it would not look until its next poll, and steps wait for the result.
const outdated = unlessOutage + `def plain: map(with_entries(select(.key != "name" and (.value // "") != "") | .value |= (tostring | rtrimstr("/32")))); ` +
	`.payload.body.want as $w | .response | .statusCode == 200 and (.body.firewall | ` +
	`if .status == "in process" then error("Robot is still changing the firewall") ` +
	`else .status != "active" or .filter_ipv6 != true or (.rules.input // [] | plain) != $w.input or (.rules.output // [] | plain) != $w.output end)`

// A firewallReply is the answer to GET /firewall/{number}.
type firewallReply struct {
	Firewall struct {
		Status string  `json:"status"`
		Rules  ruleSet `json:"rules"`
	} `json:"firewall"`
}

func robotFirewallResource(n *membership.Node) string { return "robot-firewall-" + n.Key() }

func managesFirewall(p *cluster.Pool) bool { return ptr.Deref(robotPoolOptions(p).Firewall, true) }

// installs reports whether the install step may yet need the rescue system.
func installs(n *membership.Node) bool {
	return n.NeedsInstall || (n.InstallDisk() != "" && n.Phase < record.Installed)
}

func hasIPv6(n *membership.Node) bool { return n.Shape.IPv6 || givenAddresses(n.Server).ipv6.IsValid() }

// A firewallVariant is all that the firewalls of one pool's servers differ in.
type firewallVariant struct{ installs, ipv6 bool }

func variantOf(n *membership.Node) firewallVariant {
	return firewallVariant{installs: installs(n), ipv6: hasIPv6(n)}
}

// poolFirewalls composes the firewalls of a pool's servers, and works out each variant once.
type poolFirewalls struct {
	robotSite

	rules    []cluster.Rule
	variants map[firewallVariant]wantedFirewall
}

type wantedFirewall struct {
	rules ruleSet
	poll  httpmr.EncodedPoll
}

func (s robotSite) poolFirewalls(p *cluster.Pool) poolFirewalls {
	return poolFirewalls{robotSite: s, rules: s.Plan.FirewallRules(p), variants: map[firewallVariant]wantedFirewall{}}
}

func (f poolFirewalls) wanted(variant firewallVariant) wantedFirewall {
	want, ok := f.variants[variant]
	if !ok {
		want.rules = robotRules(f.Cluster, f.Site, variant, f.rules)
		want.poll = f.http.Encode(httpmr.Poll{Create: want.rules.form(), Absent: outdated, Want: want.rules})
		f.variants[variant] = want
	}
	return want
}

// request leaves the firewall in force when its node goes: the server is then in maintenance
// mode, and would obey anyone who could reach it. lookup names the lookup of the server.
func (f poolFirewalls) request(n *membership.Node, lookup string) provider.Resource {
	want := f.wanted(variantOf(n))
	firewall := f.robotSite.request(robotFirewallResource(n), v1alpha1.ComponentFirewall, f.url+"/firewall/"+number(n), want.poll)
	firewall.Needs = append(firewall.Needs, lookup)

	observed := f.Observed[firewall.Name]
	var reply firewallReply
	if !httpmr.ChangeRefused(observed) && decode(httpmr.LastSuccess(observed), &reply) {
		firewall.Ready = reply.Firewall.Status == "active" && reply.Firewall.Rules.equal(want.rules)
	}
	if strings.HasSuffix(firewall.Problem, "FIREWALL_NOT_AVAILABLE") {
		firewall.Problem += "; this server has no firewall, so set the pool's robot.firewall to false"
	}
	return firewall
}

func (set ruleSet) equal(other ruleSet) bool {
	same := func(a, b robotRule) bool {
		a.SrcIP, a.DstIP = strings.TrimSuffix(a.SrcIP, "/32"), strings.TrimSuffix(a.DstIP, "/32")
		return a == b
	}
	return slices.EqualFunc(set.Input, other.Input, same) && slices.EqualFunc(set.Output, other.Output, same)
}

func (set ruleSet) form() string {
	form := url.Values{"status": {"active"}, "filter_ipv6": {"true"}, "whitelist_hos": {"true"}}
	for direction, rules := range map[string][]robotRule{"input": set.Input, "output": set.Output} {
		for i, r := range rules {
			for name, value := range map[string]string{
				"name": fmt.Sprintf("talos %s %d", direction, i+1), "ip_version": r.IPVersion, "protocol": r.Protocol, "action": r.Action,
				"src_ip": r.SrcIP, "dst_ip": r.DstIP, "src_port": r.SrcPort, "dst_port": r.DstPort, "tcp_flags": r.TCPFlags,
			} {
				if value != "" {
					form.Set(fmt.Sprintf("rules[%s][%d][%s]", direction, i, name), value)
				}
			}
		}
	}
	return httpmr.EncodeForm(form)
}

func checkRobotFirewall(plan membership.Plan, p *cluster.Pool) (found cluster.Findings) {
	if !managesFirewall(p) {
		if len(p.Spec.FirewallRules) > 0 {
			found.Refuse(field.Forbidden(p.Path.Child("firewallRules"), "robot.firewall is false; turn it on, or remove the rules"))
		}
		found.Warn("pool %s has robot.firewall false: no list of ranges and no firewall rule is enforced on its servers", p.Name)
		return found
	}
	rules := plan.FirewallRules(p)
	for _, r := range rules {
		if r.Path != nil && slices.ContainsFunc(r.CIDRs, unfilterable) && plan.InPool(p).Any(hasIPv6) {
			found.Warn("Robot's firewall cannot filter IPv6 by address, so the IPv6 ranges of %s stay closed for pool %s", r.Path, p.Name)
		}
	}
	checked := map[firewallVariant]bool{}
	for _, n := range plan.InPool(p) {
		variant := variantOf(n)
		if checked[variant] {
			continue
		}
		checked[variant] = true
		if set := robotRules(plan.Cluster, p.Site, variant, rules); max(len(set.Input), len(set.Output)) > maxRobotRules {
			found.Refuse(field.Forbidden(p.Path.Child("firewallRules"), fmt.Sprintf(
				"the firewall of server %d would have %d inbound and %d outbound rules, and Robot allows %d of each; every range here, in the site's and the cluster's rules and in talos.allowedCIDRs takes one, so merge ranges, or set robot.firewall to false",
				n.Number, len(set.Input), len(set.Output), maxRobotRules)))
			break
		}
	}
	return found
}
