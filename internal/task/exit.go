package task

// A Code is a step's exit code. It is the verdict on the step, which the function
// reads from the Job's conditions. A Report only adds detail.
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
	NotNeeded
	HoldsData
	EtcdFull
	StillServing
	NothingToRecover
	BadSnapshot
	NewerAuthorities
)

// Codes about the backups in a Store, which also fail the Job at once.
const (
	StoreFailed Code = iota + 120
	NoBackup
	WrongIdentity
	DamagedBackup
	ForeignBackup
	UnsuitableBackup
)

// Codes about schematics and disk images, which also fail the Job at once.
const (
	UnknownExtension Code = iota + 240
	FactoryFailed
	BuildFailed
)

// DownloadFailed means that sync did not get a file of a manifest, and applied nothing.
const DownloadFailed Code = 250

// DoesNotFit means that inspect has found misfits, which its report lists.
const DoesNotFit Code = 251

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
func (c Code) BlamesCluster() bool { return c == ClusterDown || c == UnknownMember || c == EtcdFull }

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
