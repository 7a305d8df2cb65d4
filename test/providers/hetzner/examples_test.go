package hetzner_test

import (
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

type fields = map[string]any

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
