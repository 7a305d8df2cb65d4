// Package task is the contract between the function and a step: what a Job is
// told, and what its exit code means.
package task

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
)

// Format is the version of the task encoding.
const Format = 1

// Where a Job finds its task.
const (
	SecretKey = "task.json"
	MountPath = "/var/run/task"
)

// Ports that steps dial on a node's Endpoint.
const (
	TalosPort      = 50000
	KubernetesPort = 6443
	SSHPort        = 22
)

// A Kind names a step, and is its subcommand.
type Kind string

// The steps.
const (
	Install   Kind = "install"
	Configure Kind = "configure"
	Bootstrap Kind = "bootstrap"
	Update    Kind = "update"
	Sync      Kind = "sync"
	Remove    Kind = "remove"
	Keep      Kind = "keep"
	Check     Kind = "check"

	Reboot     Kind = "reboot"
	Backup     Kind = "backup"
	Restore    Kind = "restore"
	Defragment Kind = "defragment"
	Image      Kind = "image"

	Inspect Kind = "inspect"
	Disown  Kind = "disown"
)

// An arity says how many Nodes a kind of step takes.
type arity int

const (
	oneNode arity = iota
	upToMaxNodes
	anyNumberOfNodes
	noNodes
)

// arities lists every kind of step.
var arities = map[Kind]arity{
	Teardown: anyNumberOfNodes,

	Install:   oneNode,
	Configure: upToMaxNodes,
	Bootstrap: oneNode,
	Update:    oneNode,
	Sync:      anyNumberOfNodes,
	Remove:    oneNode,
	Keep:      oneNode,
	Check:     upToMaxNodes,

	Reboot:     oneNode,
	Backup:     noNodes,
	Restore:    upToMaxNodes,
	Defragment: noNodes,
	Image:      noNodes,

	Inspect: noNodes,
	Disown:  noNodes,
}

// Kinds returns every kind of step, sorted.
func Kinds() []Kind { return slices.Sorted(maps.Keys(arities)) }

// A Task is everything that one step needs.
type Task struct {
	Format int  `json:"format"`
	Kind   Kind `json:"kind"`

	// Timeout is how long the step may take. It gives up by itself, with an
	// exit code that names the cause, before the Job's deadline would kill it.
	Timeout time.Duration `json:"timeout"`

	// Nodes are the step's targets. Its Kind says how many there may be.
	Nodes []Node `json:"nodes,omitempty"`

	// ControlPlanes are all that were ever sent a config and have not been
	// removed, targets and dead ones included. They are the expected etcd
	// members, and the way in to the Talos and Kubernetes APIs. During an adoption, the old ones come last.
	ControlPlanes []Node `json:"controlPlanes,omitempty"`

	// Newcomers are the control planes that have no config yet. They may get it, and join etcd, while a check runs.
	Newcomers []Node `json:"newcomers,omitempty"`

	// Configs holds the machine configs of configure and update, by revision.
	Configs map[string][]byte `json:"configs,omitempty"`

	// Bootstrapped is false while the cluster has no etcd to leave and no API
	// to drain through.
	Bootstrapped bool `json:"bootstrapped,omitempty"`

	// NoCNI means that nobody has been asked to install a CNI, so a Node counts
	// as up when its kubelet reports, even if it is not Ready.
	NoCNI bool `json:"noCNI,omitempty"`

	// Disruption bounds update, reboot and remove.
	Disruption Disruption `json:"disruption,omitzero"`

	Removal      Removal      `json:"removal,omitzero"`
	Installation Installation `json:"installation,omitzero"`
	Restart      Restart      `json:"restart,omitzero"`
	Archiving    Archiving    `json:"archiving,omitzero"`
	Restoration  Restoration  `json:"restoration,omitzero"`
	Registration Registration `json:"registration,omitzero"`
	Imaging      Imaging      `json:"imaging,omitzero"`

	// Adoption is set in every task while the cluster has, or may have, nodes that the function did not create.
	Adoption *Adoption `json:"adoption,omitempty"`

	// Objects are what sync applies to the workload cluster besides Talos's own
	// manifests, in order. It deletes those that it applied before and that are
	// no longer listed, except Namespaces.
	Objects []json.RawMessage `json:"objects,omitempty"`

	// FlannelMTU is what the path below Flannel's tunnel carries, where that is less than the private link does.
	FlannelMTU int `json:"flannelMTU,omitempty"`

	// NoPrune keeps sync from deleting any of them.
	NoPrune bool `json:"noPrune,omitempty"`

	// Admins are what sync begins with. With OnlyAdmins it does nothing else.
	Admins     Admins `json:"admins,omitzero"`
	OnlyAdmins bool   `json:"onlyAdmins,omitempty"`

	// With a Manifest, sync does nothing else.
	Manifest *Manifest `json:"manifest,omitempty"`

	// Incarnation is the record's. Teardown resets only a server whose config has the same.
	Incarnation string `json:"incarnation,omitempty"`

	Access Access `json:"access"`

	Reporting Reporting `json:"reporting,omitzero"`
}

// A Node is one machine.
type Node struct {
	// Name is the hostname, the etcd member's name and the Node's name.
	Name         string `json:"name"`
	ControlPlane bool   `json:"controlPlane,omitempty"`

	// ServerID is the cloud's id, which binds the task to this very machine.
	ServerID string `json:"serverID,omitempty"`

	// Address is the private IP address, which a control plane proxies to. It is
	// empty for a server that never got one.
	Address string `json:"address,omitempty"`

	// Endpoint is the IP address that the step can dial. It is empty for a node
	// that is only reached through a control plane, or whose server is gone.
	Endpoint string `json:"endpoint,omitempty"`

	// Configured means that the node is known to have taken a config, so that
	// whatever answers without the cluster's certificate is somebody else.
	Configured bool `json:"configured,omitempty"`

	// Old means that the node was in the cluster before it was adopted. It has no ServerID and no State.
	Old bool `json:"old,omitempty"`

	// Lost tells restore that the node's server is gone, and inspect that the user has given the node up.
	Lost bool `json:"lost,omitempty"`

	// Joining tells check to wait for the node until the Timeout, where it gives
	// a node that has joined only a short grace.
	Joining bool `json:"joining,omitempty"`

	// Volumes names the node's cloud disks. It is healthy only while those that its config has are mounted.
	Volumes []string `json:"volumes,omitempty"`

	// State is what configure and update establish, and what check expects.
	// Check does not compare an empty field.
	State State `json:"state,omitzero"`

	// Ours has the newest Talos, Kubelet and APIServer that the function has installed on the
	// node, or tried to. Update may go back a minor version from these, but from no newer one.
	Ours State `json:"ours,omitzero"`

	// Taints are what sync keeps on the Node. It takes away those that it listed
	// before and no others.
	Taints []Taint `json:"taints,omitempty"`

	// DeferEviction keeps sync from adding or changing a NoExecute taint, until it is the node's turn.
	DeferEviction bool `json:"deferEviction,omitempty"`
}

// State is the software and config of a node.
type State struct {
	// Revision is the Revision of the machine config.
	Revision string `json:"revision,omitempty"`

	// Talos is a version, with its v.
	Talos string `json:"talos,omitempty"`

	// Schematic is an Image Factory id. It is empty when a patch names its own
	// installer, and the version alone then decides whether to upgrade.
	Schematic string `json:"schematic,omitempty"`

	// Installer is the image that update upgrades with.
	Installer string `json:"installer,omitempty"`

	// Kubelet is the version, with its v, that the Node must report.
	Kubelet string `json:"kubelet,omitempty"`

	// APIServer is the version that a control plane's API server must report.
	APIServer string `json:"apiServer,omitempty"`
}

// EmptySchematic is the Image Factory id of Talos without extensions. A node
// that reports no schematic runs this one.
const EmptySchematic = "376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba"

// A Taint is a Kubernetes taint.
type Taint struct {
	Key    string `json:"key"`
	Value  string `json:"value,omitempty"`
	Effect string `json:"effect"`
}

// Admins are the groups that are bound to the role cluster-admin, as the API server names them.
type Admins struct {
	// Groups are those of the kubeconfigs. Without any, sync leaves both bindings alone.
	Groups     []string `json:"groups,omitempty"`
	OIDCGroups []string `json:"oidcGroups,omitempty"`

	// HadOtherAuthorities means that the cluster's data may name an authority that its API servers no longer accept.
	HadOtherAuthorities bool `json:"hadOtherAuthorities,omitempty"`
}

// Disruption says how a node may be taken out of service.
type Disruption struct {
	DrainTimeout time.Duration `json:"drainTimeout,omitempty"`

	// Peers are the other joined workers of the target's pool. A target that is
	// up is touched only while fewer than MaxUnavailable of them are down.
	Peers          []string `json:"peers,omitempty"`
	MaxUnavailable int      `json:"maxUnavailable,omitempty"`
}

// Removal says how a node leaves.
type Removal struct {
	// Force goes on when the node does not answer or its drain does not finish.
	// It never overrides the quorum check.
	Force bool `json:"force,omitempty"`

	// IfDead comes with Force when nobody asked for the removal, but the server
	// seems to be gone. A node that shows any sign of life is then left alone.
	IfDead bool `json:"ifDead,omitempty"`

	// MayBeDead lets a node go that neither answers nor has a kubelet that reports. A
	// node that shows any sign of life is drained like any other.
	MayBeDead bool `json:"mayBeDead,omitempty"`

	// Repair comes with MayBeDead when nobody asked for the removal, but the node has long been unhealthy. Before
	// anything is changed, the step exits with NotNeeded if the node is healthy again, and with HoldsData if a
	// PersistentVolume is tied to it. A drain that does not finish is passed over only if the kubelet does not report.
	Repair bool `json:"repair,omitempty"`

	// SpareData makes the step exit with HoldsData, before anything is changed, if a PersistentVolume
	// could be used on no node that stays.
	SpareData bool `json:"spareData,omitempty"`

	// Reset means that the machine outlives the node, so it must forget its
	// config and return to maintenance mode.
	Reset bool `json:"reset,omitempty"`
}

// Restart says why a node is rebooted.
type Restart struct {
	// Token is the same for every try at one request. A node that has been rebooted for it is not rebooted again.
	Token string `json:"token"`

	// Repair means that the node has long been unhealthy. The step exits with NotNeeded if it is healthy again, with
	// Unreachable if it does not answer, and with NotRecovered if the reboot has not helped.
	Repair bool `json:"repair,omitempty"`
}

// Installation says how Talos gets onto a Hetzner Robot server.
type Installation struct {
	RobotURL string `json:"robotURL"`
	User     string `json:"user"`
	Password string `json:"password"`
	Number   int64  `json:"number"`

	// SSHKey is an OpenSSH private key for the rescue system, in PEM.
	SSHKey []byte `json:"sshKey"`

	// ImageURL is a zstd-compressed raw disk image.
	ImageURL string `json:"imageURL"`

	// Disk must match exactly one disk.
	Disk Disk `json:"disk"`

	// WipeOtherDisks also clears the signatures of every other disk.
	WipeOtherDisks bool `json:"wipeOtherDisks,omitempty"`
}

// A Disk selects by every field that is set.
type Disk struct {
	Serial string `json:"serial,omitempty"`
	WWID   string `json:"wwid,omitempty"`
	Model  string `json:"model,omitempty"`
}

// Access holds the admin credentials. For backup it has only a Talos certificate of the role os:etcd:backup.
type Access struct {
	Talos      Credentials `json:"talos"`
	Kubernetes Credentials `json:"kubernetes"`

	// ServerName is in every API server's certificate, whichever address is dialed.
	ServerName string `json:"serverName"`
}

// Credentials are one side of mutual TLS, in PEM.
type Credentials struct {
	// CA has two authorities during a rotation, the new one last.
	CA []byte `json:"ca"`

	Cert []byte `json:"cert"`
	Key  []byte `json:"key"`
}

// Revision identifies the bytes of a machine config.
func Revision(config []byte) string {
	sum := sha256.Sum256(config)
	return hex.EncodeToString(sum[:8])
}

// Decode reads a task, and refuses one that a step could misread.
func Decode(data []byte) (Task, error) {
	var t Task
	if err := json.Unmarshal(data, &t); err != nil {
		// The cause could quote the task, which holds keys.
		return Task{}, errors.New("cannot read the task: it is not the JSON that the function writes")
	}
	if t.Format != Format {
		return Task{}, errors.Errorf("cannot read a task of format %d with a step of format %d: set the Input's steps.image to the function's own image", t.Format, Format)
	}
	return t, t.Validate()
}

// Validate refuses a task that its step could misread.
func (t Task) Validate() error {
	takes, known := arities[t.Kind]
	switch {
	case !known:
		return errors.Errorf("cannot run the unknown step %q", t.Kind)
	case takes == oneNode && len(t.Nodes) != 1:
		return errors.Errorf("cannot %s %d nodes: this step takes one", t.Kind, len(t.Nodes))
	case takes == upToMaxNodes && len(t.Nodes) > MaxNodes:
		return errors.Errorf("cannot %s %d nodes: this step takes at most %d", t.Kind, len(t.Nodes), MaxNodes)
	case takes == noNodes && len(t.Nodes) > 0:
		return errors.Errorf("cannot %s %d nodes: this step takes none", t.Kind, len(t.Nodes))
	case t.Timeout <= 0:
		return errors.New("cannot run a task without a timeout")
	}
	if sendsConfigs := t.Kind == Configure || t.Kind == Update; !sendsConfigs {
		return nil
	}
	for _, n := range t.Nodes {
		if Revision(t.Configs[n.State.Revision]) != n.State.Revision {
			return errors.Errorf("cannot find the config of node %s in the task", n.Name)
		}
	}
	return nil
}
