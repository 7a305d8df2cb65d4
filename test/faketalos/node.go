package faketalos

import (
	"bytes"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// How many ticks things take. The Talos API answers before the data partition is
// mounted, and a Node stays Ready through a reboot, as on real machines.
const (
	ticksToAPI     = 1
	ticksToMount   = 3
	ticksToKubelet = 5
	ticksToRestart = 3
	ticksToStop    = 3
	ticksToNotice  = 12
)

// A node is a machine. The Fleet's lock guards all of it.
type node struct {
	fleet    *Fleet
	machine  standin.Machine
	hardware Hardware
	faults   Faults

	// running is the image that was booted last.
	running Image

	// On the disk. encrypted has the system volumes that are formatted, by label.
	bootImages bootImages
	encrypted  map[string]bool
	saved      config.Provider
	data       *etcd
	memberID   uint64

	// disks are those besides the system disk, and partitions the user volumes that were made on them, by name.
	disks      []standin.Disk
	partitions map[string]Mount

	// damaged means that etcd does not start from data.
	damaged bool

	// uploaded is the snapshot that waits on EPHEMERAL, and etcdPartition means that data is elsewhere.
	uploaded      []byte
	etcdPartition bool

	// What Kubernetes knows it as, and whether it was told to shut down or reset.
	nodeName                      string
	registered, worker, dismissed bool
	silentFor                     int

	// registeredBy is the last run of the kubelet that found or made its Node.
	registeredBy kubeletRun

	// seenStopping means that the last call to its Talos API came while it was going down.
	seenStopping bool

	boots int
	memory
}

// memory is what a node forgets when it powers off.
type memory struct {
	on     bool
	bootID string
	stage  runtime.MachineStage
	age    int

	// persistent is nil after a boot from the disk, until a config is applied.
	active, persistent config.Provider

	// booted is the config that the services were started with.
	booted config.Provider

	// locked means that a system volume does not open, and offline that the config has cut the network.
	locked, offline bool

	// afterStop runs at stopAt, and ends a reboot, shutdown, reset or upgrade.
	afterStop func()
	stopAt    int

	// stopAsked is when that sequence was asked for, and callsBeforeStop how many calls the Fleet had had by then.
	stopAsked       time.Time
	callsBeforeStop int

	// applying holds from a config that reboots the node until the power is off.
	applying bool

	kubeletAt, apiServerAt int
	leftEtcd, etcdFailed   bool

	// recovery is nil unless a snapshot is being restored. etcdStopped lasts until a reboot.
	recovery    *recovery
	etcdStopped bool

	// mounts are the user volumes that are open, by name.
	mounts map[string]Mount

	// pulled are the installers in containerd, by store and name.
	pulled map[string]Image

	// issuer is the config whose CA signs the Talos API's certificate.
	issuer      config.Provider
	talos, kube *ports
}

func (n *node) boot() {
	n.boots++
	n.fleet.serial++
	n.loadImage()
	n.dismissed = false
	n.memory = memory{on: true, pulled: map[string]Image{}, bootID: fmt.Sprintf("00000000-0000-4000-8000-%012d", n.fleet.serial), stage: runtime.MachineStageMaintenance}
	switch {
	case n.saved != nil:
		n.start(n.saved)
	case len(bytes.TrimSpace(n.machine.UserData)) > 0:
		cfg, err := n.load(n.machine.UserData, n.machine.Platform == "metal")
		if err != nil {
			// Bad user data is no reason to enter maintenance mode.
			n.stage = runtime.MachineStageUnknown
			return
		}
		n.accept(cfg)
	}
}

// accept takes a first config. A partial one leaves the node in maintenance mode.
func (n *node) accept(cfg config.Provider) {
	if cfg.CompleteForBoot() {
		if n.start(cfg); !n.locked {
			n.saved, n.persistent = cfg, cfg
		}
	}
}

func (n *node) start(cfg config.Provider) {
	n.activate(cfg)
	n.booted, n.locked, n.stage, n.age = cfg, !n.mount(cfg), runtime.MachineStageBooting, 0
	n.kubeletAt, n.apiServerAt = ticksToKubelet, ticksToKubelet
}

func (n *node) activate(cfg config.Provider) {
	n.active = cfg
	n.offline = n.miswired()
}

func (n *node) powerOff() {
	n.talos.close()
	n.kube.close()
	n.memory = memory{}
}

// stopThen begins a sequence that ends with the power off. The services stop at
// once, but the Talos API answers for a little longer.
func (n *node) stopThen(stage runtime.MachineStage, then func()) {
	n.stage, n.stopAt, n.afterStop = stage, n.age+ticksToStop, then
	n.stopAsked, n.callsBeforeStop = time.Now(), n.fleet.calls
}

// stopIsAcknowledged reports whether the caller has made another call, and so has the reply, or has had a second
// to read it. A real node takes longer than that to stop, but on a busy host a few ticks can pass before a reply is sent.
func (n *node) stopIsAcknowledged() bool {
	return n.fleet.calls > n.callsBeforeStop || time.Since(n.stopAsked) > time.Second
}

func (n *node) tick() {
	if !n.on {
		return
	}
	n.age++
	if then := n.afterStop; then != nil && n.age >= n.stopAt && n.stopIsAcknowledged() {
		n.powerOff()
		then()
		return
	}
	n.openVolumes()
	n.tickEtcd()
	if n.stage == runtime.MachineStageBooting && n.kubelet() != "" && (!n.controlPlane() || n.etcdHealthy()) {
		n.stage = runtime.MachineStageRunning
	}
	n.serve()
}

func (n *node) maintenance() bool { return n.stage == runtime.MachineStageMaintenance }

func (n *node) controlPlane() bool {
	return n.active != nil && n.active.Machine().Type().IsControlPlane()
}

// serving means that the data partition is mounted and the services are loaded.
func (n *node) serving() bool {
	return n.active != nil && n.age >= ticksToMount && !n.faults.Mount && !n.locked && !n.offline && n.afterStop == nil
}

func (n *node) ill(word string) bool { return bytes.Contains(source(n.active), []byte(word)) }

func (n *node) kubelet() string {
	if !n.serving() || n.age < n.kubeletAt || n.faults.Kubelet || n.ill(BreakKubelet) {
		return ""
	}
	return tag(n.active.Machine().Kubelet().Image())
}

func (n *node) apiServer() string {
	if !n.serving() || !n.controlPlane() || n.data == nil || n.age < n.apiServerAt || n.faults.APIServer || n.ill(BreakAPIServer) {
		return ""
	}
	return tag(n.active.Cluster().APIServer().Image())
}

// apiReady holds when the API server can reach its etcd, which is the local one.
func (n *node) apiReady() bool { return n.apiServer() != "" && n.etcdHealthy() }

func (f *Fleet) apiUp() bool { return f.first((*node).apiReady) != nil }

func (f *Fleet) hasCNI() bool {
	return f.cni || f.first(func(n *node) bool {
		return n.controlPlane() && n.active.Cluster().Network().CNI().Name() != "none"
	}) != nil
}

func (n *node) unmet() []runtime.UnmetCondition {
	var unmet []runtime.UnmetCondition
	need := func(met bool, name, reason string) {
		if !met {
			unmet = append(unmet, runtime.UnmetCondition{Name: name, Reason: reason})
		}
	}
	if n.stage != runtime.MachineStageBooting && n.stage != runtime.MachineStageRunning {
		return nil
	}
	need(!n.faults.Clock, "time", "time is not synced")
	need(n.kubelet() != "", "services", "kubelet not healthy")
	if n.controlPlane() {
		need(n.etcdHealthy(), "services", "etcd not healthy")
		need(n.apiReady(), "staticPods", "kube-system/kube-apiserver-"+n.hostname()+" not ready")
	}
	need(n.registered && n.fleet.hasCNI(), "nodeReady", "node is not ready")
	return unmet
}

func (n *node) hostname() string {
	if n.active != nil && n.active.NetworkHostnameConfig() != nil {
		if name, _, _ := strings.Cut(n.active.NetworkHostnameConfig().Hostname(), "."); name != "" {
			return name
		}
	}
	if n.machine.Platform == "metal" {
		return "talos-" + n.machine.Name
	}
	return n.machine.Name
}

// addresses begins with the private one, which a dedicated server takes from its config.
func (n *node) addresses() []netip.Addr {
	var all []netip.Addr
	if n.active != nil && !n.machine.PrivateIP.IsValid() {
		for _, link := range n.active.NetworkCommonLinkConfigs() {
			for _, a := range link.Addresses() {
				if ip := a.Address().Addr(); ip.IsPrivate() {
					all = append(all, ip)
				}
			}
		}
	}
	for _, ip := range []netip.Addr{n.machine.PrivateIP, n.machine.PublicIPv4, n.machine.PublicIPv6} {
		if ip.IsValid() && !slices.Contains(all, ip) {
			all = append(all, ip)
		}
	}
	return all
}

// addressIn is the first address in any of the subnets, or else the first of all. It passes over exclusions.
func (n *node) addressIn(subnets []string) netip.Addr {
	all := n.addresses()
	return all[max(0, slices.IndexFunc(all, func(ip netip.Addr) bool {
		return slices.ContainsFunc(subnets, func(subnet string) bool {
			prefix, err := netip.ParsePrefix(subnet)
			return err == nil && prefix.Contains(ip)
		})
	}))]
}

// minor is that of the running Talos.
func (n *node) minor() int {
	contract, err := config.ParseContractFromVersion(n.running.Talos)
	if err != nil {
		return 0
	}
	return contract.Minor
}

// legacy holds before Talos 1.13, which has another maintenance API and no LifecycleService.
func (n *node) legacy() bool { return n.minor() < 13 }

func (n *node) status() Status {
	s := Status{
		Name: n.machine.Name, Hostname: n.hostname(), On: n.on, Maintenance: n.maintenance(), ControlPlane: n.controlPlane(),
		Ready: n.stage == runtime.MachineStageRunning && len(n.unmet()) == 0,
		Image: n.running, Config: source(n.active), Kubelet: n.kubelet(), APIServer: n.apiServer(), Boots: n.boots,
	}
	s.Locked, s.Offline, s.Mounts = n.locked, n.offline, n.mounts
	s.Booted, s.Fallback = source(n.booted), n.bootImages.images[1-n.bootImages.next]
	if n.active != nil && n.saved != n.active {
		s.Staged = source(n.saved)
	}
	return s
}

// source is the very bytes that a config was loaded from.
func source(cfg config.Provider) []byte {
	if cfg == nil {
		return nil
	}
	data, _ := cfg.Bytes() // It cannot fail for a loaded config.
	return data
}

func tag(image string) string {
	image, _, _ = strings.Cut(image, "@")
	return image[strings.LastIndex(image, ":")+1:]
}
