package task

// A Code is a step's exit code. The function sees a Job's conditions and not
// its output, so this is all that a step can tell it.
type Code int

// Codes that the Job retries by itself: any failure that has no better name,
// and Go's own code for a crash.
const (
	Done      Code = 0
	Transient Code = 1
	Crashed   Code = 2
)

// Codes that fail the Job at once.
const (
	BadTask Code = iota + 10
	Unreachable
	ClusterDown
	QuorumAtRisk
	PeersDown
	DrainBlocked
	ConfigRejected
	UpgradeFailed
	NotRecovered
	StillAlive
	WrongMachine
	NoDisk
	RobotRefused
	ObjectRejected
	UnknownMember
	PoorUUID
	WrongLink
	EncryptionChanged
	NewerTalos
	NewerKubernetes
	NewerKubelet
	HalfRemoved
)

// HoldsConfig means that install found a Talos config on a disk, and wrote nothing.
const HoldsConfig Code = 39

// MaxNodes is how many nodes an exit code can tell apart.
const MaxNodes = 80

// These ranges stay clear of 126 to 159, which shells and signals use.
const (
	firstFailed  Code = 40
	firstDrifted Code = 160
)

// NodeFailed says that Nodes[i] is the first that configure could not configure,
// or that check found unhealthy. Every node before it is fine.
func NodeFailed(i int) Code { return firstFailed + Code(i) }

// NodeDrifted says that Nodes[i] is healthy but not in its State. Every node
// before it is fine.
func NodeDrifted(i int) Code { return firstDrifted + Code(i) }

// NodeRefused says that Nodes[i] is the first that configure could not configure, and that it answers
// but cannot take its config. Every node before it is fine. It shares its range with NodeDrifted,
// which only check uses. For Nodes[0], configure exits with the reason itself; see Refusal.
func NodeRefused(i int) Code { return firstDrifted + Code(i) }

// Refusal reports whether the code is a reason why a node cannot take its config.
func (c Code) Refusal() bool {
	return c == ConfigRejected || c == PoorUUID || c == WrongLink || c == EncryptionChanged
}

// BlamesCluster reports whether a check got far enough to find fault with the cluster.
func (c Code) BlamesCluster() bool { return c == ClusterDown || c == UnknownMember }

// Newer reports whether update left a node alone because it would have been downgraded.
func (c Code) Newer() bool { return c == NewerTalos || c == NewerKubernetes || c == NewerKubelet }

// Culprit returns the index of the node that a step of many nodes failed on, if the code names one.
func (c Code) Culprit(kind Kind) (int, bool) {
	if i, ok := c.Failed(); ok {
		return i, kind == Configure || kind == Check
	}
	if i, ok := c.index(firstDrifted); ok {
		return i, kind == Configure
	}
	return 0, kind == Configure && c.Refusal()
}

// Failed undoes NodeFailed.
func (c Code) Failed() (int, bool) { return c.index(firstFailed) }

// Drifted undoes NodeDrifted.
func (c Code) Drifted() (int, bool) { return c.index(firstDrifted) }

func (c Code) index(first Code) (int, bool) {
	return int(c - first), c >= first && c < first+MaxNodes
}

// Advice says what went wrong and what to do about it.
func (c Code) Advice(kind Kind) string {
	if _, ok := c.Failed(); ok {
		if kind == Check {
			return "the node is not healthy, and the log says why; repair it, correct the spec, or list it in spec.rollout.retire with force"
		}
		c = Unreachable
	}
	if _, ok := c.index(firstDrifted); ok && kind == Configure {
		return "the node cannot take its config; the log says why and what to change, and so will the next try"
	}
	if text, ok := installAdvice[c]; ok && kind == Install {
		return text
	}
	if text, ok := advice[c]; ok {
		return text
	}
	return "it did not finish; its log says why"
}

var advice = map[Code]string{
	BadTask:        "the step cannot read its task; set the Input's steps.image to the function's own image",
	Unreachable:    "the node does not answer; check that talos.allowedCIDRs admits the management cluster, or list a dead node in spec.rollout.retire with force",
	ClusterDown:    "no control plane serves etcd and the Kubernetes API; check that api.allowedCIDRs and talos.allowedCIDRs admit the management cluster, or restore quorum",
	QuorumAtRisk:   "it would put etcd's quorum at risk; repair the unhealthy control plane, or list it in spec.rollout.retire with force",
	PeersDown:      "too many nodes of the pool are down already; repair them, or list them in spec.rollout.retire with force",
	DrainBlocked:   "pods could not be evicted in time; relax their PodDisruptionBudget, raise rollout.drainTimeout, or list the node in spec.rollout.retire with force",
	ConfigRejected: "Talos refused the config; correct the patches, or use an image that is not older than talos.configContract",
	UpgradeFailed:  "the Talos upgrade failed or was rolled back; correct talos.version or talos.schematic",
	NotRecovered:   "the node did not become healthy again; correct the spec, or list the node in spec.rollout.retire with force",
	StillAlive:     "its server is gone or was created anew, yet a node of this name runs; restore the server's resource, or list the node in spec.rollout.retire with force",
	WrongMachine:   "a machine that is not this node answers at its address; correct the address, or list the node in spec.rollout.retire with force",
	NoDisk:         "install.disk does not match exactly one disk, so nothing was written; the log lists the disks",
	RobotRefused:   "Robot refused the request; check the site's credentialsRef and the server's number",
	ObjectRejected: "the workload cluster refused an object; the log names it",
	HalfRemoved:    "its removal had gone too far to be undone, and is finished; a replacement follows",
	UnknownMember:  "etcd has a member that is no control plane of this cluster; remove it with talosctl etcd remove-member",

	PoorUUID:          "the mainboard's UUID is not random enough for disk encryption, so the config was not sent; set diskEncryption: false on the node's pool, or on controlPlane",
	WrongLink:         "the config would cut the server off the network, so it was not sent; set the server's link, in pools[].servers[], to the interface that the log names",
	EncryptionChanged: "the config would turn disk encryption on or off, and the node would not boot again; set diskEncryption and the patches back, or list the node in spec.rollout.retire",
	NewerTalos:        "the node runs a newer minor version of Talos than the spec, and is not downgraded; raise talos.version to it, or list the node in spec.rollout.retire",
	NewerKubernetes:   adviceNewerKubernetes,
	NewerKubelet:      adviceNewerKubernetes,
}

const adviceNewerKubernetes = "the node runs a newer minor version of Kubernetes than the spec, and is not downgraded; raise kubernetes.version to it"

var installAdvice = map[Code]string{
	WrongMachine:  "the server runs another cluster's Talos, so nothing was written; reset it, or correct its number",
	UpgradeFailed: "the disk image cannot be fetched, so nothing was written; correct talos.version or the schematic",
	NotRecovered:  "the image is written but Talos does not answer; check that the server boots from that disk, or set install.wipeOtherDisks",
	HoldsConfig:   "a disk of the server holds a Talos config, so nothing was written; correct its number, or else reset that Talos or erase the STATE partition that the log names, then take the server out of its pool and add it again",
}
