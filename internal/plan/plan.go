// Package plan tells what an edit would do to a cluster. It compares the calls of a forecast, and prints the differences.
package plan

// A Plan is what the command prints. Its JSON names are public. It has paths and names, and no value of a patch, a chart or a Secret.
type Plan struct {
	Cluster Cluster `json:"cluster"`
	Outcome Outcome `json:"outcome"`

	// Errors are those of a refusal.
	Errors []string `json:"errors,omitempty"`

	// Risks are what destroys something, or changes who has access. The worst come first.
	Risks []Notice `json:"risks,omitempty"`

	// Unknowns are the ways in which the real cluster may do otherwise.
	Unknowns []Notice `json:"unknowns,omitempty"`

	// Waits say what holds the rollout back.
	Waits []Notice `json:"waits,omitempty"`

	// Pools are listed for a cluster that is compared with no earlier one.
	Pools []Pool `json:"pools,omitempty"`

	Nodes     []Node           `json:"nodes,omitempty"`
	Pending   []Pending        `json:"pending,omitempty"`
	Images    []Image          `json:"images,omitempty"`
	Firewall  []FirewallChange `json:"firewall,omitempty"`
	Releases  []Release        `json:"releases,omitempty"`
	Resources []Resource       `json:"resources,omitempty"`

	// Secrets are those that must exist, and that the cluster did not need before.
	Secrets []string `json:"secrets,omitempty"`

	// Settings are the paths that differ in the spec, with its defaults, and in the Input.
	Settings []string `json:"settings,omitempty"`

	Warnings []string `json:"warnings,omitempty"`
}

// Cluster identifies the cluster. The versions are those of the new spec.
type Cluster struct {
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace"`
	Name       string `json:"name"`
	Talos      string `json:"talos,omitempty"`
	Kubernetes string `json:"kubernetes,omitempty"`
}

// An Outcome sums a plan up.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "created"
	Changed   Outcome = "changed"
	Unchanged Outcome = "unchanged"
	Deleted   Outcome = "deleted"
	Refused   Outcome = "refused"

	// NotCompared means that the new spec is valid, and that it is not known which spec the cluster runs.
	NotCompared Outcome = "not-compared"
)

// A Notice is one thing that a reviewer should know.
type Notice struct {
	Kind  NoticeKind `json:"kind"`
	Text  string     `json:"text"`
	Nodes []string   `json:"nodes,omitempty"`
}

// A NoticeKind lets a program tell notices apart. docs/plan.md describes each.
type NoticeKind string

// The kinds of risk.
const (
	DeleteCluster     NoticeKind = "delete-cluster"
	Uncompared        NoticeKind = "not-compared"
	OtherComposition  NoticeKind = "other-composition"
	Restore           NoticeKind = "restore"
	Adopt             NoticeKind = "adopt"
	ShutDownOldNode   NoticeKind = "shut-down-old-node"
	WipeServer        NoticeKind = "wipe-server"
	DeleteServer      NoticeKind = "delete-server"
	DeleteVolume      NoticeKind = "delete-volume"
	ShrinkEtcd        NoticeKind = "shrink-etcd"
	RotateAuthorities NoticeKind = "rotate-authorities"
	Unprotect         NoticeKind = "unprotect"
	FixedSetting      NoticeKind = "fixed-setting"
	Uninstall         NoticeKind = "uninstall"
	MoveEndpoint      NoticeKind = "move-endpoint"
	ReduceBackups     NoticeKind = "reduce-backups"
	ChangeAccess      NoticeKind = "change-access"
	EvictPods         NoticeKind = "evict-pods"
	OpenFirewall      NoticeKind = "open-firewall"
	CloseFirewall     NoticeKind = "close-firewall"
	APIOutage         NoticeKind = "api-outage"
	MayBeRefused      NoticeKind = "may-be-refused"
)

// The kinds of unknown.
const (
	NoStatus       NoticeKind = "no-status"
	NodesBehind    NoticeKind = "nodes-behind"
	NodesUnhealthy NoticeKind = "nodes-unhealthy"
	SecretPatches  NoticeKind = "secret-patches"
	AddonSecrets   NoticeKind = "addon-secrets"
	Extensions     NoticeKind = "extensions"
	ConfigDelivery NoticeKind = "config-delivery"
	Autoscaled     NoticeKind = "autoscaled"
	OldPaused      NoticeKind = "old-paused"
	OldRefused     NoticeKind = "old-refused"
	OldUnfinished  NoticeKind = "old-unfinished"
)

// The kinds of wait.
const (
	Paused  NoticeKind = "paused"
	Windows NoticeKind = "windows"
)

// An Action is what happens to a node, a resource or a release.
type Action string

// The actions. Of those that apply to a node, its action is the first in this list.
const (
	Remove  Action = "remove"
	Replace Action = "replace"
	Create  Action = "create"
	Upgrade Action = "upgrade"
	Reboot  Action = "reboot"
	Update  Action = "update"
)

var actions = []Action{Remove, Replace, Create, Upgrade, Reboot, Update}

// A Node is one that something happens to. The successor of a node that is replaced is listed too, as created.
type Node struct {
	Name   string `json:"name"`
	Pool   string `json:"pool"`
	Zone   string `json:"zone,omitempty"`
	Action Action `json:"action"`

	// Details say what is done, or why.
	Details []string `json:"details,omitempty"`

	// Updated means that the node gets another config or version. Paths are those of the config, as far as they are known.
	Updated bool     `json:"updated,omitempty"`
	Paths   []string `json:"paths,omitempty"`

	// RebootsFor lists the reasons for which the node is drained and rebooted.
	RebootsFor []RebootReason `json:"rebootsFor,omitempty"`

	// Paused means that the action waits for the end of the pause.
	Paused bool `json:"paused,omitempty"`
}

// A RebootReason is why a node is rebooted.
type RebootReason string

// The reasons.
const (
	ForUpgrade  RebootReason = "upgrade"
	ForConfig   RebootReason = "config"
	ForRequest  RebootReason = "request"
	ForRotation RebootReason = "rotation"
)

// Pending is a change that a running node does not get. It only shows in status.nodes[].pending.
type Pending struct {
	Node   string   `json:"node"`
	Fields []string `json:"fields"`
}

// A Pool is the control planes, or a group of like workers.
type Pool struct {
	Name        string   `json:"name"`
	Count       int      `json:"count"`
	Site        string   `json:"site"`
	Provider    string   `json:"provider"`
	MachineType string   `json:"machineType,omitempty"`
	Zones       []string `json:"zones,omitempty"`

	// Autoscaling is set if Count is only the size that the pool starts with.
	Autoscaling *Bounds `json:"autoscaling,omitempty"`
}

// Bounds are those of an autoscaled pool.
type Bounds struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// An Image is a disk image that the function builds, unless the cloud project has it already.
type Image struct {
	Key   string   `json:"key"`
	Site  string   `json:"site"`
	Zone  string   `json:"zone,omitempty"`
	Pools []string `json:"pools"`
}

// A FirewallChange is traffic that the firewalls of some pools begin or cease to allow.
type FirewallChange struct {
	Opens  bool `json:"opens"`
	Egress bool `json:"egress,omitempty"`

	// Traffic is a protocol with a port or a range of ports, such as tcp 443, or all.
	Traffic string   `json:"traffic"`
	CIDRs   []string `json:"cidrs"`
	Pools   []string `json:"pools"`
}

// A Release is a Helm release that comes, goes or changes.
type Release struct {
	Action    Action `json:"action"`
	Name      string `json:"name"`
	Namespace string `json:"namespace"`

	// Version is the new one, and FromVersion the old one where that differs.
	Version     string   `json:"version,omitempty"`
	FromVersion string   `json:"fromVersion,omitempty"`
	Paths       []string `json:"paths,omitempty"`
}

// A Resource is a composed resource, or an object in the workload cluster, that comes, goes or changes.
type Resource struct {
	Action Action `json:"action"`
	Kind   string `json:"kind"`

	// Name is the composition name, or the name in the workload cluster.
	Name       string   `json:"name"`
	InWorkload bool     `json:"inWorkload,omitempty"`
	Paths      []string `json:"paths,omitempty"`
}
