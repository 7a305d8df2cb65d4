package hetzner_test

import (
	"fmt"
	"net/netip"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

type change = providertest.Edit

// The examples.
const (
	cloudOnly = "hcloud"
	withRobot = "hcloud-robot"
	withVIP   = "vip"
)

const (
	noPublicIP = `{publicIP: {ipv4: false, ipv6: false}}`
	bothAddons = `{addons: {cloudController: {enabled: true}, csi: {enabled: true}}}`
)

type fields = map[string]any

func ranges(n int) string {
	return providertest.Repeat(n, func(i int) string { return fmt.Sprintf("198.18.%d.%d/32", i/256, i%256) })
}

// Senders: one that the examples allow, and one that they do not.
const (
	operator = "203.0.113.9"
	stranger = "192.0.2.99"
)

// reached counts the machines that a TCP connection from the internet arrives at.
func reached(w *providers.World, from string, to netip.Addr, port int) int {
	return len(w.Hetzner.Deliver("", standin.Packet{From: netip.MustParseAddr(from), To: to, Protocol: "tcp", Port: port}))
}

func warnings(w *providers.World) []string { return w.Status().Warnings }
