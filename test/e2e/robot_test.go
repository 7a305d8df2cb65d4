//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/scaleway"
)

// onExistingVSwitch takes the vSwitch's id and the servers.
const onExistingVSwitch = `
spec:
  controlPlane: {count: 1}
  sites:
  - {name: eu, provider: hcloud, network: {cidr: 10.0.0.0/16}, images: [{id: "312345678"}]}
  - {name: dedicated, provider: robot, credentialsRef: {name: robot}, network: {existing: "%d", cidr: 10.0.88.0/25}, robot: {vSwitch: {site: eu, vlan: 4050}}}
  pools:
  - {name: storage, site: dedicated, robot: {firewall: true}, servers: [%s]}
`

// TestRobotTrouble puts the real provider-http through what can go wrong with Robot. The provider
// polls every 15 minutes, which is longer than any wait here, so no stage passes by a poll.
func TestRobotTrouble(t *testing.T) {
	const members = 5
	w := harness.Start(t, harness.NoBreaker, harness.HetznerOnly)
	var (
		robot   *fakerobot.Robot
		vSwitch int64
		servers []string
	)
	w.WithClouds(func(c harness.Clouds) { robot, vSwitch = c.Hetzner.Robot, c.Hetzner.AddVSwitch("mine", 4050) })
	for i := range byte(members) {
		address := netip.PrefixFrom(netip.AddrFrom4([4]byte{198, 51, 100, 80 + i}), 26)
		w.AddServer(fakerobot.Server{Number: 100 + int64(i), IPv4: address, Gateway: netip.MustParseAddr("198.51.100.65")})
		servers = append(servers, fmt.Sprintf("{number: %d}", 100+int(i)))
	}

	const (
		lookup   = "GET /ip/{ip}"
		firewall = "GET /firewall/{n}"
		read     = "GET /vswitch/{id}"
		removal  = "DELETE /vswitch/{id}/server"
	)
	var firstChange, firstLookup sync.Once
	calling, killed := make(chan struct{}), make(chan struct{})
	robot.OnCall = func(call string, after bool) {
		switch {
		case call == "POST /firewall/{n}" && after:
			firstChange.Do(func() { robot.Fail(firewall, 1000, http.StatusServiceUnavailable, "MAINTENANCE") })
		case call == "GET /server/{n}":
			firstLookup.Do(func() {
				close(calling)
				select {
				case <-killed:
				case <-t.Context().Done():
				}
			})
		}
	}
	robot.Fail(lookup, 1000, http.StatusServiceUnavailable, "MAINTENANCE")
	robot.SetPassword("another")

	c := w.Create(t, "team-a", harness.Example(t, "hcloud-robot.yaml", fmt.Sprintf(onExistingVSwitch, vSwitch, servers[0])))
	awaitProblem := func(text string) {
		t.Helper()
		harness.Await(t, "the cluster to say: "+text, func() bool {
			if c.Object() == nil {
				return false
			}
			condition := meta.FindStatusCondition(harness.Conditions(c.Object()), v1alpha1.ConditionInfrastructureReady)
			return condition != nil && strings.Contains(condition.Message, text)
		})
	}

	t.Log("a wrong password")
	awaitProblem("Robot refuses the login")
	// A provider that starts looks at every request, and would send what it had not given up.
	w.ProviderHTTP.Restart(t)
	time.Sleep(10 * time.Second)
	if got := robot.BadLogins(); got != 1 {
		t.Errorf("a wrong password must be tried once, got %d logins", got)
	}
	w.Kubectl(t, "patch", "secret", "robot", "--namespace", c.Namespace, "--patch", `{"stringData": {"password": "another"}}`)

	t.Log("the provider dies during a call")
	harness.Await(t, "the server to be looked up", func() bool {
		select {
		case <-calling:
			return true
		default:
			return false
		}
	})
	w.ProviderHTTP.Kill()
	close(killed)
	w.ProviderHTTP.Start(t)

	t.Log("an outage, for a lookup and after a change")
	awaitProblem("Hetzner answers 503 MAINTENANCE; it is tried again within a minute")
	awaitProblem("robot-firewall-storage-100: Hetzner answers 503; it is tried again within a minute")
	harness.Await(t, "more attempts than a login may take", func() bool { return robot.Calls(lookup) > 3 })
	robot.Recover()
	c.Await(t, v1alpha1.ConditionInfrastructureReady)

	t.Log("many members leave at once")
	c.Edit(t, fmt.Sprintf(onExistingVSwitch, vSwitch, strings.Join(servers, ", ")))
	harness.Await(t, "every server to join the vSwitch", func() bool { return len(robot.VSwitches()[0].Members) == members })
	c.Await(t, v1alpha1.ConditionInfrastructureReady)
	c.Unprotect(t)
	robot.SetMemberTime(time.Hour)
	reads := robot.Calls(read)
	w.Kubectl(t, "delete", c.Kind, c.Name, "--namespace", c.Namespace, "--wait=false")
	harness.Await(t, "each member to look a few times", func() bool { return robot.Calls(read) >= reads+3*members })
	// All may have looked before the first removal arrived.
	if got := robot.Calls(removal); got == 0 || got > members {
		t.Errorf("no member may ask to leave once it has seen another in process, got %d removals for %d", got, members)
	}
	robot.SetMemberTime(0)
	robot.Settle()
	harness.Await(t, "the cluster to be gone", func() bool { return c.Object() == nil && len(c.Resources("")) == 0 })
	t.Logf("%d members left with %d removals and %d reads", members, robot.Calls(removal), robot.Calls(read)-reads)
	if got := robot.BadLogins(); got != 1 {
		t.Errorf("no request may send the wrong password, got %d logins with it", got)
	}
	wantEmptyWorld(t, w)
}

// TestScalewayImageLookup has the real provider-http send a key that it takes from a Secret.
func TestScalewayImageLookup(t *testing.T) {
	w := harness.Start(t, harness.NoBreaker)
	c := w.Create(t, "team-a", harness.Example(t, "scaleway.yaml", `
spec:
  controlPlane: {count: 1}
  pools: []
  sites: [{name: par, provider: scaleway, credentialsRef: {name: scaleway}, images: [{name: `+scaleway.ImageName+`}]}]`))
	// The stand-in creates no server from an image that it does not have.
	c.Await(t, v1alpha1.ConditionInfrastructureReady)
	c.Delete(t)
	wantEmptyWorld(t, w)
}
