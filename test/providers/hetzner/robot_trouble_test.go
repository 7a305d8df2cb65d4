package hetzner_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/httpmr"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func infrastructure(w *world.World) string { return w.Condition("InfrastructureReady").Message }

// turns lets a world run that cannot settle, because a provider keeps trying.
func turns(w *world.World, n int) *world.World {
	for range n {
		w.Turn()
	}
	return w
}

func TestManyMembersLeaveWithinTheAllowance(t *testing.T) {
	const members = 12
	w := providers.New(t, withRobot)
	var servers []string
	for i := range byte(members) {
		address := netip.PrefixFrom(netip.AddrFrom4([4]byte{198, 51, 100, 80 + i}), 26)
		w.Hetzner.AddServer(fakerobot.Server{Number: 100 + int64(i), IPv4: address, Gateway: netip.MustParseAddr("198.51.100.65")})
		servers = append(servers, fmt.Sprintf("{number: %d}", 100+int(i)))
	}
	w.Change(change{
		SecondSite: fmt.Sprintf(`{network: {ipFamilies: [IPv4], existing: %d}}`, w.Hetzner.AddVSwitch("mine", 4050)),
		Pool:       `{robot: {firewall: true}, servers: [` + strings.Join(servers, ", ") + `]}`,
	})
	w.Up().Hetzner.Robot.Lag = 20
	w.TearDown()
	providertest.Equal(t, "every member has left", nil, w.Hetzner.Robot.VSwitches()[0].Members)
	providertest.Equal(t, "no removal is sent while another is in process", members, w.Hetzner.Robot.Calls("DELETE /vswitch/{id}/server"))
}

func TestCancelledVSwitch(t *testing.T) {
	for name, existing := range map[string]bool{"Own": false, "Existing": true} {
		t.Run(name, func(t *testing.T) {
			w := providers.New(t, withRobot)
			if existing {
				w.Change(change{SecondSite: fmt.Sprintf(`{network: {existing: %d}}`, w.Hetzner.AddVSwitch("mine", 4050))})
			}
			robot := w.Up().Hetzner.Robot
			robot.CancelVSwitch(robot.VSwitches()[0].ID)
			var problems []string
			for _, name := range w.Provision().Resources.Unready() {
				problems = append(problems, w.Resources[name].Problem)
			}
			providertest.Contains(t, "the cancellation is named", fmt.Sprint(problems), "vSwitch 4321 is cancelled")

			sent := robot.Calls("POST /vswitch/{id}/server")
			w.Round()
			providertest.Equal(t, "its members stop asking to join", sent, robot.Calls("POST /vswitch/{id}/server"))
			providertest.Equal(t, "no other is ordered", 1, len(robot.VSwitches()))
			w.TearDown()
			providertest.Equal(t, "and the cluster can be deleted", 0, len(w.Objects("")))
		})
	}
}

func TestMistypedPasswordOnARunningCluster(t *testing.T) {
	w := providers.New(t, withRobot)
	w.Ready()
	w.ReplaceCredential(fake.RobotPassword, "mistyped")
	providertest.Contains(t, "the Secret is named", infrastructure(w.Settle()), "in Secret robot")
	w.Poll()
	providertest.Equal(t, "only the login sends it, and provider-http may repeat that once", 2, w.Hetzner.Robot.BadLogins())

	w.Hetzner.Robot.SetPassword("changed")
	w.ReplaceCredential(fake.RobotPassword, "changed")
	w.Ready().Poll()
	providertest.Equal(t, "one that Robot accepts reaches the polled requests", 2, w.Hetzner.Robot.BadLogins())
}

func TestPasswordChangedInRobotFirst(t *testing.T) {
	w := providers.New(t, withRobot)
	w.Ready()
	robot := w.Hetzner.Robot
	robot.Now = func() time.Time { return w.Now }
	robot.SetPassword("changed")
	w.Poll()

	w.ReplaceCredential(fake.RobotPassword, "changed")
	providertest.Contains(t, "the old password has blocked the address", infrastructure(w.Settle()), "403 FORBIDDEN")
	// The polls come just before the login's next attempt.
	w.Wait(httpmr.ThrottledPause).Poll()
	w.Ready()
}

func TestProviderRestartsDuringACall(t *testing.T) {
	for name, prefix := range map[string]string{"Lookup": "robot-server-" + given, "Change": "robot-firewall-" + given} {
		t.Run(name, func(t *testing.T) {
			w := world.Example(t, withRobot)
			var synced string
			for range 20 {
				w.Reconcile()
				// The API server would keep the provider's annotation, but the world's apply does not.
				for name, request := range w.Objects("") {
					if strings.HasPrefix(name, prefix) {
						w.Put(request.With(structpb.NewStringValue("2026-01-01T00:00:00Z"), "metadata", "annotations", "crossplane.io/external-create-pending"))
						w.Provide()
						synced += w.Object(name).Condition("Synced").Text("status") + " "
					}
				}
				w.Provide()
			}
			providertest.Equal(t, "it is stuck once, and then never again", "False True", strings.Join(slices.Compact(strings.Fields(synced)), " "))
		})
	}
}

func TestOutageAfterAChange(t *testing.T) {
	cases := map[string]struct{ change, read, resource string }{
		"Firewall": {"POST /firewall/{n}", "GET /firewall/{n}", "robot-firewall-" + given},
		"Member":   {"POST /vswitch/{id}/server", "GET /vswitch/{id}", "robot-member-" + given},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := world.Example(t, withRobot)
			robot := w.Hetzner.Robot
			robot.OnCall = func(call string, after bool) {
				if call == tc.change && after && robot.Calls(call) == 1 {
					robot.Fail(tc.read, 100, http.StatusServiceUnavailable, "MAINTENANCE")
				}
			}
			w.Until(func() bool { return robot.Calls(tc.change) > 0 }).Turn()
			providertest.Equal(t, "only an error makes provider-http look again before its next poll", "False", w.Object(tc.resource).Condition("Synced").Text("status"))
			providertest.Contains(t, "the outage is shown", infrastructure(w), tc.resource+": Hetzner answers 503")
			turns(w, 40).Ready()
		})
	}
}

func TestOutageLeavesASettledClusterReady(t *testing.T) {
	w := start(t, withRobot)
	changes := func() int {
		return w.Hetzner.Robot.Calls("POST /vswitch/{id}/server") + w.Hetzner.Robot.Calls("POST /firewall/{n}")
	}
	sent := changes()
	for _, route := range []string{"GET /vswitch/{id}", "GET /firewall/{n}"} {
		w.Hetzner.Robot.Fail(route, 1000, http.StatusServiceUnavailable, "MAINTENANCE")
	}
	w.Poll()
	w.Ready()
	providertest.Equal(t, "no change is sent again", sent, changes())
}

func TestCallsOutlastAnOutage(t *testing.T) {
	for name, route := range map[string]string{"Login": "GET /vswitch", "Server": "GET /server/{n}", "Address": "GET /ip/{ip}"} {
		t.Run(name, func(t *testing.T) {
			w := world.Example(t, withRobot)
			w.Hetzner.Robot.Fail(route, 12, http.StatusServiceUnavailable, "MAINTENANCE")
			w.Until(func() bool { return w.Hetzner.Robot.Calls(route) > 0 }).Turn()
			providertest.Contains(t, "the outage is shown", infrastructure(w), "Hetzner answers 503 MAINTENANCE")
			w.Ready()
		})
	}
}

func TestThrottledLookupRests(t *testing.T) {
	const route = "GET /ip/{ip}"
	w := world.Example(t, withRobot)
	w.Hetzner.Robot.Fail(route, 3, http.StatusForbidden, "RATE_LIMIT_EXCEEDED")
	providertest.Contains(t, "the limit is shown", infrastructure(w.Settle()), "403 RATE_LIMIT_EXCEEDED")
	sent := w.Hetzner.Robot.Calls(route)

	w.Wait(httpmr.ThrottledPause - time.Second).Settle()
	providertest.Equal(t, "nothing is sent during the pause", sent, w.Hetzner.Robot.Calls(route))
	w.Wait(time.Second).Settle()
	providertest.Equal(t, "one call is sent after it", sent+1, w.Hetzner.Robot.Calls(route))
	w.Wait(httpmr.ThrottledPause).Ready()
}

func TestRenamedServerWaitsForTheController(t *testing.T) {
	cases := map[string]struct {
		reason, values, server string
		want                   time.Duration
	}{
		"Default":   {"the controller keeps Robot's names for five minutes", `{}`, `{number: 1234568}`, 5 * time.Minute},
		"Longer":    {"or for as long as its values say", `{env: {ROBOT_CACHE_TIMEOUT: {value: 20m}}}`, `{number: 1234568}`, 20 * time.Minute},
		"Installed": {"the installation does not wait", `{}`, `{number: 1234568, install: {wipe: true}}`, 5 * time.Minute},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			// The first server is renamed before there is a controller, so it joins with no time passing.
			w := start(t, withRobot, change{Spec: `{addons: {cloudController: {enabled: true, values: ` + tc.values + `}}}`, Pool: `{robot: {firewall: true}, servers: [{number: 1234567}]}`})
			w.Wait(time.Minute).EditPool("storage", `servers: [{number: 1234567}, `+tc.server+`]`).Settle()
			added := func() string {
				for _, n := range w.Status().Nodes {
					if strings.HasSuffix(n.Name, "1234568") {
						return n.Phase + n.Pending
					}
				}
				return "absent"
			}
			w.Wait(tc.want - time.Second).Settle()
			providertest.Equal(t, tc.reason+": the server has no config yet", true, slices.Contains([]string{"Provisioning", "Configuring"}, added()))
			providertest.Contains(t, tc.reason+": the wait is explained", infrastructure(w), "cloud controller")

			w.Wait(time.Second).Ready()
			providertest.Equal(t, tc.reason+": then it joins", "Ready", added())
		})
	}
}
