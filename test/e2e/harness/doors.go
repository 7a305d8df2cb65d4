//go:build e2e

package harness

import (
	"context"
	"io"
	"net"
	"net/netip"
	"sync"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/jsimonetti/rtnetlink/v2/rtnl"
)

type dialer func(ctx context.Context) (net.Conn, error)

// doors are the stand-ins' addresses in the network namespace. A step that dials
// an absent address finds no route, and one that dials a closed port is refused.
type doors struct {
	addresses map[netip.Addr]bool
	listeners map[netip.AddrPort]net.Listener

	mu       sync.Mutex
	backends map[netip.AddrPort][]dialer
}

// set makes exactly these addresses exist, and exactly these ports answer.
func (d *doors) set(addresses map[netip.Addr]bool, backends map[netip.AddrPort][]dialer) error {
	d.mu.Lock()
	d.backends = backends
	d.mu.Unlock()

	for door, l := range d.listeners {
		if backends[door] == nil {
			_ = l.Close()
			delete(d.listeners, door)
		}
	}
	if err := errors.Join(change(d.addresses, addresses, (*rtnl.Conn).AddrDel), change(addresses, d.addresses, (*rtnl.Conn).AddrAdd)); err != nil {
		return errors.Wrap(err, "cannot change the addresses")
	}
	d.addresses = addresses
	for door := range backends {
		if d.listeners[door] != nil {
			continue
		}
		l, err := net.Listen("tcp", door.String())
		if err != nil {
			return errors.Wrap(err, "cannot open a port")
		}
		d.listeners[door] = l
		go d.accept(door, l)
	}
	return nil
}

// change adds or deletes the addresses that are not among the exceptions.
func change(addresses, except map[netip.Addr]bool, do func(*rtnl.Conn, *net.Interface, *net.IPNet) error) error {
	for a := range addresses {
		if except[a] {
			continue
		}
		host := &net.IPNet{IP: a.AsSlice(), Mask: net.CIDRMask(a.BitLen(), a.BitLen())}
		if err := onLoopback(func(c *rtnl.Conn, lo *net.Interface) error { return do(c, lo, host) }); err != nil {
			return err
		}
	}
	return nil
}

func (d *doors) accept(door netip.AddrPort, l net.Listener) {
	for turn := 0; ; turn++ {
		front, err := l.Accept()
		if err != nil {
			return
		}
		d.mu.Lock()
		backends := d.backends[door]
		d.mu.Unlock()
		if len(backends) == 0 {
			_ = front.Close()
			continue
		}
		go splice(front, backends[turn%len(backends)])
	}
}

func splice(front net.Conn, dial dialer) {
	defer front.Close()
	back, err := dial(context.Background())
	if err != nil {
		return
	}
	defer back.Close()
	go func() {
		_, _ = io.Copy(back, front)
		_ = back.Close()
	}()
	_, _ = io.Copy(front, back)
}
