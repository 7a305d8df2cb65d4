//go:build e2e

package harness

import (
	"context"
	"net"
	"net/netip"
	"sync"
)

// sockets put machines' ports on loopback, behind the doors. The machines cannot
// bind their own addresses, which clusters share and firewalls must guard.
type sockets struct{ open sync.Map }

func (s *sockets) listen(at netip.AddrPort) (net.Listener, error) {
	l, err := net.Listen("tcp", loopback(0))
	if err != nil {
		return nil, err
	}
	s.open.Store(at, l)
	return socket{l, func() { s.open.CompareAndDelete(at, l) }}, nil
}

// dialer is nil while nothing listens.
func (s *sockets) dialer(at netip.AddrPort) dialer {
	l, ok := s.open.Load(at)
	if !ok {
		return nil
	}
	return func(ctx context.Context) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", l.(net.Listener).Addr().String())
	}
}

type socket struct {
	net.Listener

	forget func()
}

func (s socket) Close() error {
	s.forget()
	return s.Listener.Close()
}
