package hetzner_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

// The example's servers: the first has its addresses given, the second is installed.
const (
	given     = "storage-1234567"
	installed = "storage-1234568"
)

func TestVSwitch(t *testing.T) {
	r := newRig(t, withRobot).up()
	vSwitches := r.cloud.Robot.VSwitches()
	equal(t, "one is made", 1, len(vSwitches))
	equal(t, "with both servers", []int64{1234567, 1234568}, vSwitches[0].Members)
	equal(t, "and no change is ever refused as busy", 2, r.cloud.Robot.Calls("POST /vswitch/{id}/server"))

	machines := r.cloud.Machines()
	kubelet := standin.Packet{From: r.node("control-plane-1").Address, To: r.node(given).Address, Protocol: "tcp", Port: 10250}
	equal(t, "a control plane reaches them in private", []string{"1234567", "1234568"}, r.cloud.Deliver(machines[len(machines)-1].Network, kubelet))
	equal(t, "an address is looked up", "198.51.100.78 2001:db8:10:21::1", fmt.Sprint(r.machine(installed).PublicIPv4, r.machine(installed).PublicIPv6))

	r.xr = example(t, withRobot, change{pool: `{servers: [{number: 1234568, privateIP: 10.0.88.12}]}`})
	equal(t, "a server that is no longer listed leaves", []int64{1234568}, r.up().cloud.Robot.VSwitches()[0].Members)
	equal(t, "and stays behind its firewall", 0, r.reached(stranger, netip.MustParseAddr("198.51.100.77"), 50000))
}

func TestSlowRobot(t *testing.T) {
	r := newRig(t, withRobot)
	r.cloud.Robot.Lag = 12
	for range 30 {
		r.round()
		if r.compose(); r.one("robot-firewall-" + installed).Ready {
			equal(t, "a firewall is ready only once it is in force", 0, r.reached(stranger, r.machine(installed).PublicIPv4, 50000))
		}
	}
	equal(t, "all is ready in the end", nil, r.unready())
	equal(t, "each change is sent once", []int{2, 2}, []int{r.cloud.Robot.Calls("POST /vswitch/{id}/server"), r.cloud.Robot.Calls("POST /firewall/{n}")})
}

func rateLimit(r *rig, times int) {
	for _, route := range []string{"GET /vswitch", "GET /vswitch/{id}", "GET /firewall/{n}"} {
		r.cloud.Robot.Fail(route, times, http.StatusForbidden, "RATE_LIMIT_EXCEEDED")
	}
}

func TestRateLimitChangesNothing(t *testing.T) {
	r := newRig(t, withRobot).up()
	want := r.desired()
	rateLimit(r, 100)
	equal(t, "what is desired, and that all of it is ready", want, r.up().desired())
	equal(t, "the limit was met", int64(http.StatusForbidden), r.observed("vswitch-dedicated").Int("status", "response", "statusCode"))
	equal(t, "and nothing was sent again", 2, r.cloud.Robot.Calls("POST /firewall/{n}"))
}

func TestNoSecondVSwitch(t *testing.T) {
	cases := map[string]struct {
		reason string
		args   func(r *rig)
	}{
		"StatusErased": {"the request's spec has the id", func(r *rig) { delete(r.objects["vswitch-dedicated"].Object, "status") }},
		"RequestLost":  {"the subnet's spec has it", func(r *rig) { delete(r.objects, "vswitch-dedicated") }},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, withRobot).up()
			tc.args(r)
			rateLimit(r, 3)
			r.settle()
			equal(t, tc.reason, 1, len(r.cloud.Robot.VSwitches()))
			equal(t, tc.reason, nil, r.unready())
		})
	}
}

func TestExistingVSwitch(t *testing.T) {
	start := func(vlan int) *rig {
		r := newRig(t, withRobot)
		r.xr = example(t, withRobot, change{robot: fmt.Sprintf(`{network: {existing: %d}}`, r.cloud.AddVSwitch("mine", vlan))})
		return r
	}
	r := start(4050).up()
	r.tearDown(false)
	vSwitches := r.cloud.Robot.VSwitches()
	equal(t, "it is the only one, and outlasts the cluster", true, len(vSwitches) == 1 && !vSwitches[0].Cancelled)
	equal(t, "without its members", nil, r.cloud.Inventory())

	r = start(4001).settle()
	contains(t, "another VLAN is named", r.one("existing-vswitch").Problem, "has the VLAN 4001, not 4050")
	equal(t, "and no server joins it", nil, r.cloud.Robot.VSwitches()[0].Members)
}

func TestWrongPassword(t *testing.T) {
	r := newRig(t, withRobot)
	r.credentials["password"] = "wrong"
	contains(t, "the Secret is named", r.settle().one("robot-login").Problem, "in Secret robot")
	equal(t, "its one attempt stops short of Robot's block, even when provider-http repeats it", 2, r.cloud.Robot.BadLogins())

	r.credentials["password"] = fake.RobotPassword
	equal(t, "the right one is tried by itself, and the wrong one not again", 2, r.up().cloud.Robot.BadLogins())
}

func TestWrongServer(t *testing.T) {
	cases := map[string]struct {
		reason string
		args   change
		want   string
	}{
		"NotOurs":      {"the account has no such server", change{server: `{number: 999}`}, "404 SERVER_NOT_FOUND"},
		"OtherAddress": {"the number is of another server", change{server: `{addresses: {ipv4: 198.51.100.99/26}}`}, "does not have the address 198.51.100.99"},
		"NoIPv4":       {"it has only IPv6", change{pool: `{servers: [{number: 5}]}`}, "has no IPv4 address"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, withRobot, tc.args)
			r.cloud.AddServer(fakerobot.Server{Number: 5, IPv6Net: netip.MustParsePrefix("2001:db8:5::/64")})
			n := r.settle().plan.AtSite(r.cluster.Site("dedicated"))[0]
			contains(t, tc.reason, r.one("robot-server-"+n.Key()).Problem, tc.want)
			equal(t, tc.reason+", so it is not touched", false, r.cloud.Robot.Firewall(n.Number).Active || slices.Contains(r.cloud.Robot.VSwitches()[0].Members, n.Number))
		})
	}
}

func TestRobotFirewall(t *testing.T) {
	rules := change{pool: `{firewallRules: [{name: web, ports: [80, 443], cidrs: [0.0.0.0/0, "::/0"]}, {name: v6, ports: [25], cidrs: ["2001:db8:f::/48"]}]}`}
	r := newRig(t, withRobot, rules, change{spec: `{api: {allowedCIDRs: [203.0.113.0/24, 192.0.2.7/32]}}`}).up()
	v4, v6 := r.machine(installed).PublicIPv4, r.machine(installed).PublicIPv6
	type args struct {
		from string
		to   netip.Addr
		port int
	}
	cases := map[string]struct {
		reason string
		args   args
		want   int
	}{
		"Talos":         {"the steps get in", args{operator, v4, 50000}, 1},
		"OneAddress":    {"from each range", args{"192.0.2.7", v4, 50000}, 1},
		"Rescue":        {"also to the rescue system", args{operator, v4, 22}, 1},
		"NoInstall":     {"but not where nothing is installed", args{operator, r.machine(given).PublicIPv4, 22}, 0},
		"StrangerTalos": {"the rule for replies admits no connection", args{stranger, v4, 50000}, 0},
		"StrangerSSH":   {"nobody else gets in", args{stranger, v4, 22}, 0},
		"Kubelet":       {"the kubelet is private", args{operator, v4, 10250}, 0},
		"IPv6":          {"IPv6 is filtered too", args{"2001:db8:f::1", v6, 50000}, 0},
		"OwnRule":       {"the pool's rules hold", args{stranger, v4, 443}, 1},
		"OwnRuleIPv6":   {"for all of IPv6", args{"2001:db8:f::1", v6, 80}, 1},
		"NarrowIPv6":    {"a part of IPv6 stays closed", args{"2001:db8:f::1", v6, 25}, 0},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) { equal(t, tc.reason, tc.want, r.reached(tc.args.from, tc.args.to, tc.args.port)) })
	}
	contains(t, "the closed range is named", fmt.Sprint(r.warnings), "spec.pools[0].firewallRules[1] stay closed")

	r.phase, r.record.Installed = record.Installed, map[int64]string{1234568: r.node(installed).InstallDisk()}
	equal(t, "old rules are not ready", false, r.compose().one("robot-firewall-"+installed).Ready)
	equal(t, "SSH closes after the install", 0, r.up().reached(operator, v4, 22))
}

func TestRobotEgress(t *testing.T) {
	r := newRig(t, withRobot, change{
		robot: `{network: {ipFamilies: [IPv4]}}`,
		pool:  `{firewallRules: [{name: mail, direction: Egress, ports: [587], cidrs: [192.0.2.0/24]}, {name: dns, protocol: UDP, ports: [53], cidrs: [0.0.0.0/0]}]}`,
	}).up()
	firewall, server, outside := r.cloud.Robot.Firewall(1234568), r.machine(installed).PublicIPv4, netip.MustParseAddr(stranger)
	cases := map[string]struct {
		reason string
		args   fakerobot.Flow
		want   bool
	}{
		"Listed":  {"the rule's port", fakerobot.Flow{From: server, To: outside, Protocol: "tcp", Port: 587}, true},
		"Images":  {"HTTPS stays open", fakerobot.Flow{From: server, To: outside, Protocol: "tcp", Port: 443}, true},
		"Time":    {"and NTP", fakerobot.Flow{From: server, To: outside, Protocol: "udp", Port: 123}, true},
		"Private": {"and the cluster", fakerobot.Flow{From: r.node(installed).Address, To: r.node("control-plane-1").Address, Protocol: "tcp", Port: 6443}, true},
		"Other":   {"nothing else", fakerobot.Flow{From: server, To: outside, Protocol: "tcp", Port: 25}, false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) { equal(t, tc.reason, tc.want, firewall.LetsOut(tc.args)) })
	}
	equal(t, "TCP replies get out", 1, r.reached(operator, server, 50000))
	equal(t, "and UDP replies", true, firewall.Admits(fakerobot.Flow{From: outside, To: server, Protocol: "udp", Port: 53}))
}

func TestServerWithoutFirewall(t *testing.T) {
	r := newRig(t, withRobot)
	server := fake.ExampleServers()[0]
	server.NoFirewall = true
	r.cloud.AddServer(server)
	contains(t, "the way on is named", r.settle().one("robot-firewall-"+given).Problem, "robot.firewall to false")

	r.xr = example(t, withRobot, change{pool: `{robot: {firewall: false}}`})
	contains(t, "and comes with a warning", fmt.Sprint(r.up().warnings), "robot.firewall false")
}

func TestNodeThatTheSpecDropped(t *testing.T) {
	r := newRig(t, withRobot).up()
	n := r.node(given)
	n.Server, n.Path = nil, nil
	// Any event makes the plan sort its nodes anew.
	r.plan = r.plan.Apply(state.PhaseReached{Node: n.Name, Phase: n.Phase})
	in := r.input("dedicated")
	m := providerOf(in.Site).Facts(in).Machines[n.Name]
	equal(t, "the remove step can still find it", "1234567 198.51.100.77", fmt.Sprint(m.ID, " ", m.PublicIPv4))
	for _, res := range providerOf(in.Site).Compose(in) {
		equal(t, res.Name+" is composed for it", false, res.Node == n)
	}
}
