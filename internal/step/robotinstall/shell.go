package robotinstall

import (
	"context"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"golang.org/x/crypto/ssh"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Why there is no shell.
var (
	errSilent  = failure.Errorf("SSH does not answer; check that the Robot firewall admits the management cluster on port 22")
	errForeign = failure.Errorf("SSH answers, but not as the rescue system that Robot reports for this server and key")
	errNewKey  = failure.Errorf("SSH shows a host key that Robot has not reported")
)

// A shell is root's, in the server's rescue system.
type shell struct {
	client *ssh.Client
	close  func()
}

// login asks Robot for host keys only when SSH shows a new one, which spares its rate limit.
func (in *installer) login(ctx context.Context) (*shell, error) {
	s, err := in.connect(ctx)
	if !errors.Is(err, errNewKey) {
		return s, err
	}
	if in.hostKeys, err = in.robot.hostKeys(ctx); err != nil {
		return nil, err
	}
	if s, err = in.connect(ctx); errors.Is(err, errNewKey) {
		return nil, errForeign
	}
	return s, err
}

// connect accepts only the host keys that Robot has reported.
func (in *installer) connect(ctx context.Context) (*shell, error) {
	conn, hangUp, err := in.dial(ctx, task.SSHPort)
	if err != nil {
		return nil, errSilent
	}
	var unknown atomic.Bool
	pinned := in.hostKeys
	_ = conn.SetDeadline(time.Now().Add(requestTimeout))
	c, channels, requests, err := ssh.NewClientConn(conn, in.address.String(), &ssh.ClientConfig{
		User: "root",
		Auth: []ssh.AuthMethod{ssh.PublicKeys(in.key)},
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			if pinned.has(key) {
				return nil
			}
			unknown.Store(true)
			return errNewKey
		},
	})
	if err != nil {
		hangUp()
		switch {
		case unknown.Load():
			return nil, errNewKey
		case strings.Contains(err.Error(), "unable to authenticate"): // The library has no type for it.
			return nil, errForeign
		}
		return nil, errSilent
	}

	// Hetzner's installer hands the rescue system's authorized keys on to the
	// system that it installs, so being let in proves too little.
	s, name := &shell{ssh.NewClient(c, channels, requests), hangUp}, new(strings.Builder)
	err = s.run("hostname", nil, name, nil)
	if err == nil && strings.TrimSpace(name.String()) == "rescue" {
		_ = conn.SetDeadline(time.Time{})
		return s, nil
	}
	hangUp()
	if err != nil {
		return nil, errSilent
	}
	return nil, errForeign
}

// run takes a constant command. Values go to its standard input, each ended by
// a NUL, so that no shell ever parses them. They must hold none themselves.
func (s *shell) run(command string, values []string, stdout, stderr io.Writer) error {
	session, err := s.client.NewSession()
	if err != nil {
		return err
	}
	defer session.Close()
	if len(values) > 0 {
		session.Stdin = strings.NewReader(strings.Join(values, "\x00") + "\x00")
	}
	session.Stdout, session.Stderr = stdout, stderr
	return session.Run(command)
}

// reboot has no result, because success can cut the connection without a word.
func (s *shell) reboot() {
	defer s.close()
	defer time.AfterFunc(dialTimeout, s.close).Stop()
	_ = s.run("reboot", nil, nil, nil)
}
