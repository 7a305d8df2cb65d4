// Package install_test runs the install step against the fake Robot, with real
// HTTP, SSH, TLS and a real shell on loopback.
package install_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"math/big"
	"net"
	"net/http/httptest"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakekube"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
)

const (
	number   = 321
	address  = "203.0.113.10"
	user     = "#ws+user"
	password = "robot-webservice-password"
	imageURL = "https://factory.invalid/image/0/v1.13.9/metal-amd64.raw.zst"

	resets = "POST /reset/{n}"
)

// A port is what answers on port 50000.
type port int32

const (
	closed port = iota
	maintenance
	ourTalos
	theirTalos
	plainText
	hangsUp
)

// A rig is one server, with whatever its disks boot.
type rig struct {
	*fakerobot.Robot

	t    *testing.T
	task task.Task

	web, talos net.Listener
	port       atomic.Int32

	// boots is what the port shows once Talos has booted from a disk.
	boots port

	// onDial sees each dial first, and can fail it.
	onDial func(addr string) error

	mu     sync.Mutex
	cancel context.CancelCauseFunc
	conns  []net.Conn
	dead   bool

	// cause is that of the last report.
	cause string
}

func twoDisks() []fakerobot.Disk {
	return []fakerobot.Disk{
		{Name: "nvme0n1", Serial: "S1", WWN: "eui.002538B1", Model: "SAMSUNG MZVL2", OldSystem: true},
		{Name: "sda", Serial: "S2", WWN: "0x5000c500a1", Model: "ST4000NM_0245  ", OldSystem: true},
	}
}

func newRig(t *testing.T, edit func(*fakerobot.Server)) *rig {
	t.Helper()
	if missing := fakerobot.MissingTools(); len(missing) > 0 {
		if os.Getenv("CI") == "true" {
			t.Fatalf("the fake rescue system needs %v", missing)
		}
		t.Skipf("the fake rescue system needs %v", missing)
	}
	w := &rig{Robot: fakerobot.New(user, password), t: t, boots: maintenance}
	w.BootTime = time.Millisecond
	w.OnTalos = func(int64, string) { w.show(w.boots) }
	w.OnDown = func(int64) { w.show(closed) }
	s := fakerobot.Server{Number: number, IPv4: netip.MustParsePrefix(address + "/26"), Disks: twoDisks()}
	if edit != nil {
		edit(&s)
	}
	w.AddServer(s)
	t.Cleanup(w.Close)

	web := httptest.NewServer(w.Robot)
	t.Cleanup(web.Close)
	w.web = web.Listener

	ca, ours := newCertificate(t)
	_, theirs := newCertificate(t)
	w.serveTalos(ours, theirs)
	w.task = task.Task{
		Format: task.Format, Kind: task.Install, Timeout: 3 * time.Minute,
		Nodes:  []task.Node{{Name: "metal-1", ServerID: "321", Endpoint: address}},
		Access: task.Access{Talos: task.Credentials{CA: ca}},
		Installation: task.Installation{
			RobotURL: "http://robot.invalid", User: user, Password: password, Number: number,
			SSHKey: newSSHKey(t), ImageURL: imageURL, Disk: task.Disk{Serial: "S1"},
		},
	}
	return w
}

func (w *rig) show(p port) { w.port.Store(int32(p)) }

func (w *rig) serveTalos(ours, theirs tls.Certificate) {
	l, err := new(net.ListenConfig).Listen(w.t.Context(), "tcp", "127.0.0.1:0")
	check(w.t, err)
	w.talos = l
	w.t.Cleanup(func() { _ = l.Close() })
	configs := map[port]*tls.Config{
		maintenance: {Certificates: []tls.Certificate{theirs}},
		ourTalos:    {Certificates: []tls.Certificate{ours}, ClientAuth: tls.RequireAndVerifyClientCert},
		theirTalos:  {Certificates: []tls.Certificate{theirs}, ClientAuth: tls.RequireAndVerifyClientCert},
	}
	go func() {
		for {
			conn, err := l.Accept()
			if err != nil {
				return
			}
			p := port(w.port.Load())
			if config := configs[p]; config != nil {
				_ = tls.Server(conn, config).HandshakeContext(w.t.Context())
			}
			if p == plainText {
				_, _ = conn.Read(make([]byte, 1<<16))
				_, _ = conn.Write([]byte("HTTP/1.0 400 Bad Request\r\n\r\n"))
			}
			_ = conn.Close()
		}
	}()
}

// dial maps the task's addresses to loopback, and knows no others.
func (w *rig) dial(ctx context.Context, network, addr string) (net.Conn, error) {
	if w.onDial != nil {
		if err := w.onDial(addr); err != nil {
			return nil, err
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	var conn net.Conn
	var err error
	switch {
	case w.dead, addr == address+":50000" && port(w.port.Load()) == closed:
		return nil, syscall.ECONNREFUSED
	case addr == address+":50000":
		conn, err = new(net.Dialer).DialContext(ctx, network, w.talos.Addr().String())
	case addr == address+":22":
		conn, err = w.DialSSH(ctx, number)
	case addr == "robot.invalid:80":
		conn, err = new(net.Dialer).DialContext(ctx, network, w.web.Addr().String())
	default:
		w.t.Errorf("the step dials %s", addr)
		return nil, syscall.ENETUNREACH
	}
	if err == nil {
		w.conns = append(w.conns, conn)
	}
	return conn, err
}

// kill is SIGKILL: nothing that the step does afterwards reaches anybody.
func (w *rig) kill() {
	w.mu.Lock()
	w.dead = true
	w.mu.Unlock()
	w.dropConnections()
	w.end(context.Canceled)
}

func (w *rig) dropConnections() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, c := range w.conns {
		_ = c.Close()
	}
}

// end is SIGTERM, or the timeout at a chosen moment.
func (w *rig) end(cause error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cancel(cause)
}

// timeOutAfter lets time run out at the nth dial of a port for which when is true.
func (w *rig) timeOutAfter(n int, port string, when func() bool) {
	w.onDial = func(addr string) error {
		if strings.HasSuffix(addr, port) && when() {
			if n--; n == 0 {
				w.end(context.DeadlineExceeded)
			}
		}
		return nil
	}
}

func (w *rig) run() (task.Code, string) {
	w.t.Helper()
	return w.runIn(w.t.Context())
}

// runIn also holds every log and report to the rule that it shows no secret.
func (w *rig) runIn(ctx context.Context) (task.Code, string) {
	w.t.Helper()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	w.mu.Lock()
	w.cancel, w.dead = cancel, false
	w.mu.Unlock()

	var log bytes.Buffer
	management, todo := fakekube.StartManagement(w.t), w.task
	todo.Reporting = management.Reporting
	code := step.Run(ctx, todo, step.Env{Log: &log, Dial: fakekube.Route(management.API, w.dial), Poll: 2 * time.Millisecond, Management: management.API})
	w.t.Logf("exit code %d after:\n%s", code, &log)

	secrets := []string{password, fakerobot.RescuePassword, base64.StdEncoding.EncodeToString([]byte(user + ":" + password)), "PRIVATE KEY", "url-token"}
	for line := range strings.Lines(string(w.task.Installation.SSHKey)) {
		secrets = append(secrets, strings.TrimSpace(line))
	}
	secrets = slices.DeleteFunc(secrets, func(s string) bool { return len(s) <= 8 })
	report := management.Take(code, secrets...)
	if failed := code != task.Done && !strings.Contains(log.String(), "was interrupted"); failed != (report != nil) {
		w.t.Errorf("the step reports %+v; want a report: %t", report, failed)
	}
	if report != nil {
		w.mu.Lock()
		w.cause = report.Cause
		w.mu.Unlock()
	}
	for _, s := range secrets {
		if strings.Contains(log.String(), s) {
			w.t.Errorf("the log shows the secret %q", s)
		}
	}
	return code, log.String()
}

// An outcome is what a run leaves behind.
type outcome struct {
	Code   task.Code
	Resets int
	Armed  bool
	Disks  disks
}

type disks = map[string]fakerobot.DiskState

func (w *rig) outcome(code task.Code) outcome {
	return outcome{code, w.Calls(resets), w.RescueArmed(number), w.Disks(number)}
}

var (
	untouched = fakerobot.DiskState{Intact: true, RAIDMember: true}
	erased    = fakerobot.DiskState{}
	installed = fakerobot.DiskState{Image: imageURL, Installs: 1}
)

func pair(first, second fakerobot.DiskState) disks { return disks{"nvme0n1": first, "sda": second} }

func newSSHKey(t *testing.T) []byte {
	t.Helper()
	_, key, err := ed25519.GenerateKey(nil)
	check(t, err)
	block, err := ssh.MarshalPrivateKey(key, "")
	check(t, err)
	return pem.EncodeToMemory(block)
}

// newCertificate returns a CA in PEM, and a server's certificate from it.
func newCertificate(t *testing.T) ([]byte, tls.Certificate) {
	t.Helper()
	caPublic, caKey, err := ed25519.GenerateKey(nil)
	check(t, err)
	public, key, err := ed25519.GenerateKey(nil)
	check(t, err)
	from, to := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	ca := &x509.Certificate{SerialNumber: big.NewInt(1), NotBefore: from, NotAfter: to, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}
	ca.Subject.Organization = []string{"talos"}
	caDER, err := x509.CreateCertificate(nil, ca, ca, caPublic, caKey)
	check(t, err)
	leaf := &x509.Certificate{SerialNumber: big.NewInt(2), NotBefore: from, NotAfter: to, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}}
	leaf.Subject.CommonName = "metal-1"
	der, err := x509.CreateCertificate(nil, leaf, ca, public, caKey)
	check(t, err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: caDER}), tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
