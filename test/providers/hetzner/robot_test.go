package hetzner_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

// The example's servers: the first has its addresses given, the second is installed.
const (
	given     = "storage-1234567"
	installed = "storage-1234568"
)

func TestVSwitch(t *testing.T) {
	w := providers.New(t, withRobot).Up()
	vSwitches := w.Hetzner.Robot.VSwitches()
	providertest.Equal(t, "one is made", 1, len(vSwitches))
	providertest.Equal(t, "with both servers", []int64{1234567, 1234568}, vSwitches[0].Members)
	providertest.Equal(t, "and no change is ever refused as busy", 2, w.Hetzner.Robot.Calls("POST /vswitch/{id}/server"))

	machines := w.Hetzner.Machines()
	kubelet := standin.Packet{From: w.Node("control-plane-1").Address, To: w.Node(given).Address, Protocol: "tcp", Port: 10250}
	providertest.Equal(t, "a control plane reaches them in private", []string{"1234567", "1234568"}, w.Hetzner.Deliver(machines[len(machines)-1].Network, kubelet))
	providertest.Equal(t, "an address is looked up", "198.51.100.78 2001:db8:10:21::1", fmt.Sprint(w.Machine(installed).PublicIPv4, w.Machine(installed).PublicIPv6))

	w.Change(change{Pool: `{servers: [{number: 1234568, privateIP: 10.0.88.12}]}`})
	providertest.Equal(t, "a server that is no longer listed leaves", []int64{1234568}, w.Up().Hetzner.Robot.VSwitches()[0].Members)
	providertest.Equal(t, "and stays behind its firewall", 0, reached(w, stranger, netip.MustParseAddr("198.51.100.77"), 50000))
}

func TestSlowRobot(t *testing.T) {
	w := providers.New(t, withRobot)
	w.Hetzner.Robot.Lag = 12
	for range 30 {
		w.Round()
		if w.Reconcile(); w.One("robot-firewall-" + installed).Ready {
			providertest.Equal(t, "a firewall is ready only once it is in force", 0, reached(w, stranger, w.Machine(installed).PublicIPv4, 50000))
		}
	}
	providertest.Equal(t, "all is ready in the end", nil, w.Resources.Unready())
	providertest.Equal(t, "each change is sent once", []int{2, 2}, []int{w.Hetzner.Robot.Calls("POST /vswitch/{id}/server"), w.Hetzner.Robot.Calls("POST /firewall/{n}")})
}

func rateLimit(w *providers.World, times int) {
	for _, route := range []string{"GET /vswitch", "GET /vswitch/{id}", "GET /firewall/{n}"} {
		w.Hetzner.Robot.Fail(route, times, http.StatusForbidden, "RATE_LIMIT_EXCEEDED")
	}
}

func TestRateLimitChangesNothing(t *testing.T) {
	w := providers.New(t, withRobot).Up()
	want := w.Desired()
	rateLimit(w, 100)
	providertest.Equal(t, "what is desired, and that all of it is ready", want, w.Up().Desired())
	providertest.Equal(t, "the limit was met", int64(http.StatusForbidden), w.Object("vswitch-dedicated").Int("status", "response", "statusCode"))
	providertest.Equal(t, "and nothing was sent again", 2, w.Hetzner.Robot.Calls("POST /firewall/{n}"))
}

func TestNoSecondVSwitch(t *testing.T) {
	cases := map[string]struct {
		reason string
		args   func(w *providers.World)
	}{
		"StatusErased": {"the request's spec has the id", func(w *providers.World) { w.Put(w.Object("vswitch-dedicated").With(nil, "status")) }},
		"RequestLost":  {"the subnet's spec has it", func(w *providers.World) { w.Vanish(w.Object("vswitch-dedicated")) }},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := providers.New(t, withRobot).Up()
			tc.args(w)
			rateLimit(w, 3)
			w.Provision()
			providertest.Equal(t, tc.reason, 1, len(w.Hetzner.Robot.VSwitches()))
			providertest.Equal(t, tc.reason, nil, w.Resources.Unready())
		})
	}
}

func TestExistingVSwitch(t *testing.T) {
	start := func(vlan int) *providers.World {
		w := providers.New(t, withRobot)
		w.Change(change{SecondSite: fmt.Sprintf(`{network: {existing: %d}}`, w.Hetzner.AddVSwitch("mine", vlan))})
		return w
	}
	w := start(4050).Up()
	w.TearDown()
	vSwitches := w.Hetzner.Robot.VSwitches()
	providertest.Equal(t, "it is the only one, and outlasts the cluster", true, len(vSwitches) == 1 && !vSwitches[0].Cancelled)
	providertest.Equal(t, "without its members", nil, w.Hetzner.Inventory())

	w = start(4001).Provision()
	providertest.Contains(t, "another VLAN is named", w.One("existing-vswitch").Problem, "has the VLAN 4001, not 4050")
	providertest.Equal(t, "and no server joins it", nil, w.Hetzner.Robot.VSwitches()[0].Members)
}

func TestWrongPassword(t *testing.T) {
	w := providers.New(t, withRobot)
	w.ReplaceCredential(fake.RobotPassword, "wrong")
	providertest.Contains(t, "the Secret is named", w.Provision().One("robot-login").Problem, "in Secret robot")
	providertest.Equal(t, "its one attempt stops short of Robot's block, even when provider-http repeats it", 2, w.Hetzner.Robot.BadLogins())

	w.ReplaceCredential(fake.RobotPassword, fake.RobotPassword)
	providertest.Equal(t, "the right one is tried by itself, and the wrong one not again", 2, w.Up().Hetzner.Robot.BadLogins())
}

func TestWrongServer(t *testing.T) {
	cases := map[string]struct {
		reason string
		args   change
		want   string
	}{
		"NotOurs":      {"the account has no such server", change{Server: `{number: 999}`}, "404 SERVER_NOT_FOUND"},
		"OtherAddress": {"the number is of another server", change{Server: `{addresses: {ipv4: 198.51.100.99/26}}`}, "does not have the address 198.51.100.99"},
		"NoIPv4":       {"it has only IPv6", change{Pool: `{servers: [{number: 5}]}`}, "has no IPv4 address"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := providers.New(t, withRobot, tc.args)
			w.Hetzner.AddServer(fakerobot.Server{Number: 5, IPv6Net: netip.MustParsePrefix("2001:db8:5::/64")})
			n := w.Provision().Plan().Nodes.First(func(n *membership.Node) bool { return n.Pool.Site.Dedicated })
			providertest.Contains(t, tc.reason, w.One("robot-server-"+n.Key()).Problem, tc.want)
			providertest.Equal(t, tc.reason+", so it is not touched", false, w.Hetzner.Robot.Firewall(n.Number).Active || slices.Contains(w.Hetzner.Robot.VSwitches()[0].Members, n.Number))
		})
	}
}

func TestRobotFirewall(t *testing.T) {
	rules := change{Pool: `{firewallRules: [{name: web, ports: [80, 443], cidrs: [0.0.0.0/0, "::/0"]}, {name: v6, ports: [25], cidrs: ["2001:db8:f::/48"]}]}`}
	w := providers.New(t, withRobot, rules, change{Spec: `{api: {allowedCIDRs: [203.0.113.0/24, 192.0.2.7/32]}}`}).Up()
	v4, v6 := w.Machine(installed).PublicIPv4, w.Machine(installed).PublicIPv6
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
		"NoInstall":     {"but not where nothing is installed", args{operator, w.Machine(given).PublicIPv4, 22}, 0},
		"StrangerTalos": {"the rule for replies admits no connection", args{stranger, v4, 50000}, 0},
		"StrangerSSH":   {"nobody else gets in", args{stranger, v4, 22}, 0},
		"Kubelet":       {"the kubelet is private", args{operator, v4, 10250}, 0},
		"IPv6":          {"IPv6 is filtered too", args{"2001:db8:f::1", v6, 50000}, 0},
		"OwnRule":       {"the pool's rules hold", args{stranger, v4, 443}, 1},
		"OwnRuleIPv6":   {"for all of IPv6", args{"2001:db8:f::1", v6, 80}, 1},
		"NarrowIPv6":    {"a part of IPv6 stays closed", args{"2001:db8:f::1", v6, 25}, 0},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			providertest.Equal(t, tc.reason, tc.want, reached(w, tc.args.from, tc.args.to, tc.args.port))
		})
	}
	providertest.Contains(t, "the closed range is named", fmt.Sprint(warnings(w)), "spec.pools[0].firewallRules[1] stay closed")

	w.Until(func() bool { return w.Node(installed).Phase >= record.Installed && !w.Node(installed).NeedsInstall })
	providertest.Equal(t, "old rules are not ready", false, w.One("robot-firewall-"+installed).Ready)
	providertest.Equal(t, "SSH closes after the install", 0, reached(w.Up(), operator, v4, 22))
}

func TestRobotEgress(t *testing.T) {
	w := providers.New(t, withRobot, change{
		SecondSite: `{network: {ipFamilies: [IPv4]}}`,
		Pool:       `{firewallRules: [{name: mail, direction: Egress, ports: [587], cidrs: [192.0.2.0/24]}, {name: dns, protocol: UDP, ports: [53], cidrs: [0.0.0.0/0]}]}`,
	}).Up()
	firewall, server, outside := w.Hetzner.Robot.Firewall(1234568), w.Machine(installed).PublicIPv4, netip.MustParseAddr(stranger)
	cases := map[string]struct {
		reason string
		args   fakerobot.Flow
		want   bool
	}{
		"Listed":  {"the rule's port", fakerobot.Flow{From: server, To: outside, Protocol: "tcp", Port: 587}, true},
		"Images":  {"HTTPS stays open", fakerobot.Flow{From: server, To: outside, Protocol: "tcp", Port: 443}, true},
		"Time":    {"and NTP", fakerobot.Flow{From: server, To: outside, Protocol: "udp", Port: 123}, true},
		"Private": {"and the cluster", fakerobot.Flow{From: w.Node(installed).Address, To: w.Node("control-plane-1").Address, Protocol: "tcp", Port: 6443}, true},
		"Other":   {"nothing else", fakerobot.Flow{From: server, To: outside, Protocol: "tcp", Port: 25}, false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) { providertest.Equal(t, tc.reason, tc.want, firewall.LetsOut(tc.args)) })
	}
	providertest.Equal(t, "TCP replies get out", 1, reached(w, operator, server, 50000))
	providertest.Equal(t, "and UDP replies", true, firewall.Admits(fakerobot.Flow{From: outside, To: server, Protocol: "udp", Port: 53}))
}

func TestServerWithoutFirewall(t *testing.T) {
	w := providers.New(t, withRobot)
	server := fake.ExampleServers()[0]
	server.NoFirewall = true
	w.Hetzner.AddServer(server)
	providertest.Contains(t, "the way on is named", w.Provision().One("robot-firewall-"+given).Problem, "robot.firewall to false")

	w.Change(change{Pool: `{robot: {firewall: false}}`})
	providertest.Contains(t, "and comes with a warning", fmt.Sprint(warnings(w.Up())), "robot.firewall false")
}

func TestNodeThatTheSpecDropped(t *testing.T) {
	w := providers.New(t, withRobot).WithSteps().Up()
	w.Change(change{Pool: `{servers: [{number: 1234568, privateIP: 10.0.88.12}]}`}).Round()
	m := w.Machine(given)
	providertest.Equal(t, "the remove step can still find it", "1234567 198.51.100.77", fmt.Sprint(m.ID, " ", m.PublicIPv4))
	for name, r := range w.Resources {
		providertest.Equal(t, name+" is composed for it", false, r.Node != nil && r.Node.Key() == given)
	}
}

func TestControllerWaitsForRenames(t *testing.T) {
	w := providers.New(t, withRobot).WithSteps().Up()
	name := func() string {
		server, _ := w.Hetzner.Robot.Server(1234567)
		return server.Name
	}
	providertest.Equal(t, "nothing is renamed without the controller", "", name())

	w.Change(change{Spec: providertest.BothAddons}).Round()
	providertest.Contains(t, "it would delete a Node whose name differs", fmt.Sprint(w.Facts("eu").Addons().Needs), w.One("robot-name-"+given).Name)
	w.Up()
	providertest.Equal(t, "the server has its node's name", w.Node(given).Name, name())
}
