// Package faketalos stands in for the machines of one Talos cluster. They serve
// the real gRPC API with certificates that follow from their configs, play etcd
// and the kubelet, allow what is dangerous on a real node, and record it.
package faketalos

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// Options describe a Fleet.
type Options struct {
	// Backend is the Kubernetes API behind every control plane's port 6443.
	Backend *rest.Config

	// Datastore holds the Backend's objects. Without one, snapshots are made up, and a recovery leaves the objects alone.
	Datastore Datastore

	// Listen opens a port of a node, anew after each reboot. It must not call the
	// Fleet. By default the ports are on loopback, and reached through Dial.
	Listen func(addr netip.AddrPort) (net.Listener, error)

	// Tick is the unit of the nodes' time; a reboot takes about ten. The default is 100 ms.
	Tick time.Duration

	// Pool names a worker's pool, and how many of its nodes may be down at once.
	// It must not call the Fleet. By default there is one pool, which allows one.
	Pool func(hostname string) (name string, maxUnavailable int)
}

// An Image is the Talos on a disk.
type Image struct {
	// Talos is a version, with its v.
	Talos string

	// Schematic is empty for an image that is not from the Image Factory.
	Schematic string
}

// A node is ill while one of these words is anywhere in its running config, for
// example as the value of a sysctl. It refuses a config that holds Reject.
const (
	BreakKubelet   = "faketalos-break-kubelet"
	BreakEtcd      = "faketalos-break-etcd"
	BreakAPIServer = "faketalos-break-apiserver"
	Reject         = "faketalos-reject"

	// RejectWord is a prefix. The refusal repeats the word that follows it, without quotes.
	RejectWord = "faketalos-unknown-"
)

// Faults are what is wrong with a machine, whatever its config.
type Faults struct {
	// UserMounts keeps the user volumes that are ready from being mounted.
	UserMounts bool

	// These services are down.
	Kubelet, Etcd, APIServer, TalosAPI bool

	// StaleNode keeps the Node's status as it is, for as long as a real one may lag.
	StaleNode bool

	// Pull finds no installer image. Install fails after the upgrade was accepted.
	// RollBack boots the old image after a successful install.
	Pull, Install, RollBack bool

	// Clock is not in sync, which holds off a bootstrap. Mount hangs, as if the boot were slow.
	Clock, Mount bool

	// Metadata has not arrived from the cloud, so maintenance mode does not know the server's name.
	Metadata bool

	// ShortSnapshot ends a snapshot half-way, with no error.
	ShortSnapshot bool

	// Recovery fails after it has begun to write etcd's data, as on a full disk. SlowRecovery hangs before that.
	Recovery, SlowRecovery bool

	// Busy is how many applies and installs are refused, as while that of a killed step still runs.
	Busy int
}

// Status is a machine's state at one moment.
type Status struct {
	// Mounts are the user volumes that are open, by name.
	Mounts map[string]Mount

	// Name is the machine's, and Hostname what the node calls itself.
	Name, Hostname string

	On, Maintenance, ControlPlane bool

	// Locked means that a system volume does not open, and Offline that the config has cut the network.
	Locked, Offline bool

	// Ready means that the node is running and has no unmet condition.
	Ready bool

	// Image is what runs, and Fallback what a rollback would boot.
	Image, Fallback Image

	// Config is the running machine config, and Staged one that awaits a reboot.
	Config, Staged []byte

	// Booted is the config of this boot. etcd's settings, files and the environment come from it.
	Booted []byte

	// Kubelet and APIServer are the versions that run, if any.
	Kubelet, APIServer string

	// Boots counts the first one too.
	Boots int
}

// A Fleet is a set of machines. Its methods may be called at any time.
type Fleet struct {
	opts    Options
	backend kubernetes.Interface
	proxy   *httputil.ReverseProxy
	client  *http.Client
	key     *ecdsa.PrivateKey
	stop    context.CancelFunc
	done    chan struct{}

	mu         sync.Mutex
	nodes      []*node
	removed    []*node
	etcd       *etcd
	recoveries int
	serial     uint64
	cni        bool
	loopback   map[netip.AddrPort]string
	intercept  func(Call) Fate
	violations []Violation
	condemned  bool

	// snapshots has the size and the alarms that went into each, by its digest. A recovery brings them back.
	snapshots map[[sha256.Size]byte]database

	// calls counts the requests to the nodes, served or not.
	calls int

	// written means that a write has gone to the backend through a node's port.
	written atomic.Bool

	// These belong to the goroutine that ticks. posted is what Kubernetes was last told.
	manifested bool
	posted     []report
	postedAt   time.Time
}

// New starts an empty Fleet.
func New(opts Options) (*Fleet, error) {
	if opts.Tick == 0 {
		opts.Tick = 100 * time.Millisecond
	}
	if opts.Pool == nil {
		opts.Pool = func(string) (string, int) { return "", 1 }
	}
	if opts.Datastore == nil {
		opts.Datastore = detached{}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, fmt.Errorf("cannot generate a key: %w", err)
	}
	f := &Fleet{opts: opts, key: key, done: make(chan struct{}), loopback: map[netip.AddrPort]string{}, snapshots: map[[sha256.Size]byte]database{}}
	if err := f.connect(); err != nil {
		return nil, fmt.Errorf("cannot connect to the backend: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	f.stop = stop
	go f.run(ctx)
	return f, nil
}

func (f *Fleet) run(ctx context.Context) {
	defer close(f.done)
	for {
		f.mu.Lock()
		for _, n := range f.nodes {
			n.tick()
		}
		f.mu.Unlock()
		f.playRecovery()
		f.playKubernetes(ctx)
		select {
		case <-ctx.Done():
			return
		case <-time.After(f.opts.Tick):
		}
	}
}

// Close powers everything off.
func (f *Fleet) Close() {
	f.stop()
	<-f.done
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, n := range f.nodes {
		n.powerOff()
	}
	f.client.CloseIdleConnections()
}

// Add boots a machine from an image: with its user data, or else into maintenance mode.
func (f *Fleet) Add(m standin.Machine, image Image) error {
	return f.AddWith(m, image, DefaultHardware())
}

// AddWith is Add for a machine with other hardware.
func (f *Fleet) AddWith(m standin.Machine, image Image, hardware Hardware) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.find(m.Name) != nil {
		return fmt.Errorf("cannot add machine %s: it exists", m.Name)
	}
	n := &node{fleet: f, machine: m, hardware: hardware, bootImages: bootImages{images: [2]Image{image}}, encrypted: map[string]bool{}, partitions: map[string]Mount{}}
	f.nodes = append(f.nodes, n)
	n.boot()
	return nil
}

// Remove deletes a machine, as its cloud would. It is a violation if the machine
// still serves the cluster; to lose one by accident, call PowerOff first.
func (f *Fleet) Remove(name string) {
	f.with(name, func(n *node) {
		if n.on && (n.registered || n.member() != nil) {
			f.violate(Undrained, n, "deleted while it was part of the cluster")
		}
		n.powerOff()
		f.nodes = slices.DeleteFunc(f.nodes, func(o *node) bool { return o == n })
		f.removed = append(f.removed, n)
	})
}

// PowerOff pulls a machine's plug.
func (f *Fleet) PowerOff(name string) { f.with(name, (*node).powerOff) }

// PowerOn boots a machine, after pulling its plug if it is on.
func (f *Fleet) PowerOn(name string) {
	f.with(name, func(n *node) {
		n.powerOff()
		n.boot()
	})
}

// Break replaces a machine's faults.
func (f *Fleet) Break(name string, faults Faults) {
	f.with(name, func(n *node) {
		n.faults = faults
		n.serve()
	})
}

// Bootstrap starts etcd on a control plane as the Talos API would, for a test that needs a running cluster.
func (f *Fleet) Bootstrap(name string) (err error) {
	f.with(name, func(n *node) {
		_, err = machineService{}.Bootstrap(context.WithValue(context.Background(), nodeKey{}, n), &machine.BootstrapRequest{})
	})
	return err
}

// TimeOutJoin ends the 30 minutes for which a control plane with no data tries to join etcd. Its etcd
// service then stays Failed until a reboot or a bootstrap (v1.13.9, services/etcd.go, buildInitialCluster).
func (f *Fleet) TimeOutJoin(name string) {
	f.with(name, func(n *node) { n.etcdFailed = n.controlPlane() && n.data == nil })
}

// SetCNI says whether someone has installed a CNI. Without one, Nodes are Ready
// only if the config leaves Flannel on.
func (f *Fleet) SetCNI(installed bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.cni = installed
}

// Node reports on one machine. The Name is empty if there is none.
func (f *Fleet) Node(name string) Status {
	var s Status
	f.with(name, func(n *node) { s = n.status() })
	return s
}

// Nodes reports on every machine, in the order in which they were added.
func (f *Fleet) Nodes() []Status {
	f.mu.Lock()
	defer f.mu.Unlock()
	all := make([]Status, 0, len(f.nodes))
	for _, n := range f.nodes {
		all = append(all, n.status())
	}
	return all
}

// Members names the members of the etcd cluster that was bootstrapped first or recovered last, sorted.
func (f *Fleet) Members() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.etcd == nil {
		return nil
	}
	var names []string
	for _, m := range f.etcd.members {
		names = append(names, m.name)
	}
	slices.Sort(names)
	return names
}

// Revision is the revision of the running config, or empty.
func (s Status) Revision() string {
	if s.Config == nil {
		return ""
	}
	return task.Revision(s.Config)
}

// with does nothing for a machine that does not exist.
func (f *Fleet) with(name string, fn func(*node)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if n := f.find(name); n != nil {
		fn(n)
	}
}

func (f *Fleet) find(name string) *node {
	return f.first(func(n *node) bool { return n.machine.Name == name })
}

func (f *Fleet) first(match func(*node) bool) *node {
	if i := slices.IndexFunc(f.nodes, match); i >= 0 {
		return f.nodes[i]
	}
	return nil
}
