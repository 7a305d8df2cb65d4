package fakerobot

import (
	"context"
	"crypto/ed25519"
	"io"
	"net"
	"net/netip"
	"os/exec"
	"slices"
	"syscall"

	"github.com/crossplane/function-sdk-go/errors"
	"golang.org/x/crypto/ssh"
)

// DialSSH connects to port 22 of a server, wherever that listens.
func (r *Robot) DialSSH(ctx context.Context, number int64) (net.Conn, error) {
	r.mu.Lock()
	address := ""
	if s, ok := r.servers[number]; ok {
		address = s.ssh
	}
	r.mu.Unlock()
	if address == "" {
		return nil, errors.Wrap(syscall.ECONNREFUSED, "cannot connect to port 22")
	}
	return new(net.Dialer).DialContext(ctx, "tcp", address)
}

func newHostKey() ssh.Signer {
	_, private, err := ed25519.GenerateKey(nil)
	must(err)
	signer, err := ssh.NewSignerFromKey(private)
	must(err)
	return signer
}

// serveSSH serves until the server goes down. It is called with the lock held.
func (r *Robot) serveSSH(s *server, host ssh.Signer, authorized []listedKey) {
	config := &ssh.ServerConfig{PublicKeyCallback: func(c ssh.ConnMetadata, offered ssh.PublicKey) (*ssh.Permissions, error) {
		listed := func(k listedKey) bool { return k.Key.Fingerprint == ssh.FingerprintLegacyMD5(offered) }
		if c.User() != "root" || !slices.ContainsFunc(authorized, listed) {
			return nil, errors.New("cannot log in with this key")
		}
		return &ssh.Permissions{}, nil
	}}
	// The default adds a post-quantum exchange to this one, and costs more.
	config.KeyExchanges = []string{ssh.KeyExchangeCurve25519}
	config.AddHostKey(host)

	power, listen := s.power, s.Listen
	if listen == nil {
		listen = func() (net.Listener, error) { return new(net.ListenConfig).Listen(power, "tcp", "127.0.0.1:0") }
	}
	l, err := listen()
	must(err)
	s.ssh = l.Addr().String()
	// Closed at once, so that the next boot can take the same port.
	cut := s.cut
	s.cut = func() { cut(); _ = l.Close() }
	r.running.Go(func() {
		for {
			conn, err := l.Accept()
			if err != nil {
				return
			}
			r.running.Go(func() { r.serveConn(power, s, conn, config) })
		}
	})
}

func (r *Robot) serveConn(power context.Context, s *server, conn net.Conn, config *ssh.ServerConfig) {
	hangUp := func() { _ = conn.Close() }
	defer hangUp()
	defer context.AfterFunc(power, hangUp)()

	from := r.Client
	if peer, err := netip.ParseAddrPort(conn.RemoteAddr().String()); err == nil && !from.IsValid() {
		from = peer.Addr().Unmap()
	}
	if !r.Firewall(s.Number).Admits(Flow{from, s.IPv4.Addr(), "tcp", 22}) {
		return
	}
	_, channels, requests, err := ssh.NewServerConn(conn, config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for c := range channels {
		if c.ChannelType() != "session" {
			_ = c.Reject(ssh.Prohibited, "only sessions")
			continue
		}
		if channel, requests, err := c.Accept(); err == nil {
			r.running.Go(func() { r.serveSession(power, s, channel, requests) })
		}
	}
}

func (r *Robot) serveSession(power context.Context, s *server, channel ssh.Channel, requests <-chan *ssh.Request) {
	defer channel.Close()
	for req := range requests {
		var payload struct{ Command string }
		ok := req.Type == "exec" && ssh.Unmarshal(req.Payload, &payload) == nil
		_ = req.Reply(ok, nil)
		if !ok {
			continue
		}
		r.observe("ssh", false)
		status := r.execute(power, s, payload.Command, channel)
		r.mu.Lock()
		if power.Err() == nil && s.has("reboot") {
			r.restart(s)
		}
		r.mu.Unlock()
		r.observe("ssh", true)
		if status >= 0 {
			_, _ = channel.SendRequest("exit-status", false, ssh.Marshal(struct{ Status uint32 }{uint32(status)}))
		}
		return
	}
}

// execute returns -1 for a command that was killed. As under sshd without a
// terminal, a command outlives its connection until it prints something.
func (r *Robot) execute(power context.Context, s *server, command string, channel ssh.Channel) int {
	factory := netip.MustParseAddr("192.0.2.1")
	s.set("offline", !r.Firewall(s.Number).LetsOut(Flow{s.IPv4.Addr(), factory, "tcp", 443}))

	// PATH has only stubs and harmless tools.
	cmd := exec.CommandContext(power, "/bin/sh", "-c", command)
	cmd.Dir = s.path("home")
	cmd.Env = []string{"PATH=" + s.path("bin"), "HOME=" + cmd.Dir, "ROOT=" + s.path("")}
	cmd.Stdout, cmd.Stderr = channel, channel.Stderr()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	// A client need not close the standard input.
	stdin, err := cmd.StdinPipe()
	must(err)
	go func() {
		_, _ = io.Copy(stdin, channel)
		_ = stdin.Close()
	}()
	_ = cmd.Run()
	return cmd.ProcessState.ExitCode()
}
