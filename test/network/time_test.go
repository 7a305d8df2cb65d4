package network_test

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// Talos 1.14 gets its time over NTS, whose key exchange is on TCP 4460, and starts no
// kubelet until it has (v1.14.0-rc.1, controllers/network/timeserver_config.go).
func TestEgressRulesLeaveNTSOpen(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		talos string
		robot bool
	}{
		"OnTalos114": {talos: "v1.14.0", robot: true},
		// A cloud server may boot a newer image. Robot's ten rules are not spent on it early.
		"OnTalos113": {talos: "v1.13.9"},
	} {
		t.Run(name, func(t *testing.T) {
			w := at(t, "hcloud").Edit("talos: {version: " + tc.talos + "}\n" +
				"firewallRules: [{name: mail, direction: Egress, ports: [587], cidrs: [0.0.0.0/0]}]\n" +
				list("sites", site("home", "hcloud"), robotSite, site("par", "scaleway"), site("ew", "gcp")) +
				list("pools", pool("par", "scaleway"), pool("ew", "gcp"), `{name: metal, site: metal, robot: {firewall: true}, servers: [{number: 1234567}]}`))
			for _, h := range up(t, w).hosts {
				want := tc.robot || h.Platform != "metal"
				if got := h.leaves(standin.Packet{To: stranger, Protocol: tcp, Port: 4460}); got != want {
					t.Errorf("%s reaches TCP 4460: want %t, got %t", h, want, got)
				}
			}
		})
	}
}
