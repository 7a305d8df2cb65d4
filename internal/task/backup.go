package task

// ScratchPath is an empty, writable directory in the Job of a restore step.
const ScratchPath = "/var/run/scratch"

// A Store is a place in an S3 bucket.
type Store struct {
	// Endpoint is an http or https URL without a path.
	Endpoint string `json:"endpoint"`
	Region   string `json:"region,omitempty"`
	Bucket   string `json:"bucket"`

	// Prefix is empty, or a directory without a slash at either end.
	Prefix string `json:"prefix,omitempty"`

	AccessKey string `json:"accessKey"`
	SecretKey string `json:"secretKey"`

	// CA is trusted besides the system's roots. It is in PEM.
	CA []byte `json:"ca,omitempty"`
}

// An Origin describes the cluster that a backup is taken from, or restored into.
type Origin struct {
	// ID is the cluster's <name>-<hash>.
	ID string `json:"id"`

	// Keys is 12 hexadecimal digits. It tells apart the keys that a snapshot is useless without, and that no rotation changes.
	Keys string `json:"keys"`

	// Instance is 6 hexadecimal digits. It tells apart two clusters of the same ID and Keys, such as one and its restored copy.
	Instance string `json:"instance"`

	// SigningKey is derived from those keys, and authenticates a backup. Anyone can encrypt a file to an age recipient.
	SigningKey []byte `json:"signingKey"`

	// Talos and Kubernetes are the newest versions on a control plane, with their v.
	Talos      string `json:"talos"`
	Kubernetes string `json:"kubernetes"`

	// Settings must be the same in the cluster that a backup is restored into. They are by their path in the spec.
	Settings map[string]string `json:"settings"`
}

// Archiving says where a backup goes, and what it holds besides the snapshot.
type Archiving struct {
	Store  Store  `json:"store"`
	Origin Origin `json:"origin"`

	// Recipients are age's public keys.
	Recipients []string `json:"recipients"`

	// Keep is how many of this cluster's backups stay. With 0, all do.
	Keep int `json:"keep,omitempty"`

	// SealedSecrets is the secrets bundle, already encrypted to the Recipients, so that the step never holds an authority's key.
	SealedSecrets []byte `json:"sealedSecrets"`

	// Manifest is the TalosCluster or its claim, in YAML. It is empty if it is too large for a task.
	Manifest []byte `json:"manifest,omitempty"`
}

// A RestoreStage is one of the three steps of a restore. The one that wipes never starts etcd, and
// the one that starts etcd never wipes, so each can be run again without asking what an earlier run did.
type RestoreStage string

// The stages, in order.
const (
	// Verify changes nothing. Its Nodes are the control planes that may have a config, and there may be none.
	//
	// It exits with NotNeeded if the cluster serves and has the mark of this restore's Token. Unless Force is set, it exits with
	// StillServing if etcd has quorum, and with Unreachable if no node answers though not all are Lost. It exits with StillAlive
	// if a Lost node answers. Then it downloads and verifies the backup. Only after that does it exit with NodeFailed for the
	// first silent node that is not Lost, and report each silent one as Unhealthy. The function then deletes those servers.
	Verify RestoreStage = "verify"

	// Wipe does all that Verify does. If every node answers, it then empties etcd's data on
	// each, and uploads the snapshot to Nodes[0]. It ends when no node has data.
	Wipe RestoreStage = "wipe"

	// Recover starts etcd on Nodes[0] from the uploaded snapshot, unless a node has data already. It needs no Store. Then
	// it leaves the Token's mark, deletes the stale Nodes and restarts the kubelets. It exits with NothingToRecover
	// if every node answers, none has data, and the snapshot is missing or Talos cannot restore it.
	Recover RestoreStage = "recover"
)

// Latest stands for the newest backup of the cluster.
const Latest = "latest"

// Restoration says which backup is restored, and how far that has come.
type Restoration struct {
	Stage RestoreStage `json:"stage"`

	// Token is a digest of the restore's id.
	Token string `json:"token"`

	Store  Store  `json:"store,omitzero"`
	Origin Origin `json:"origin,omitzero"`

	// Backup is the name of an object under the Store's Prefix, or Latest.
	Backup string `json:"backup,omitempty"`

	// Identity is the content of an age identity file.
	Identity string `json:"identity,omitempty"`

	// Force restores over a cluster that serves, or of which nothing can be told.
	Force bool `json:"force,omitempty"`

	// RestoredBefore means that the cluster's data has come from a backup once already, and so is not that of a blank start.
	RestoredBefore bool `json:"restoredBefore,omitempty"`

	// Workers are those that may have a config. Recover restarts their kubelets.
	Workers []Node `json:"workers,omitempty"`

	// Joined names the nodes whose Node objects are still theirs. Every other Node with a pool's label is stale.
	Joined []string `json:"joined,omitempty"`
}
