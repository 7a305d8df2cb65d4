package cluster

import (
	"encoding/json"
	"net/netip"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
)

// RecordFormat is the version of both records. A field may be added without a
// new version if its zero value means what its absence did.
const RecordFormat = 1

// A Record is what a cluster must remember. It is an annotation of the PKI Secret.
type Record struct {
	Format   int    `json:"format"`
	Contract string `json:"contract"`

	// Keys is the fingerprint of the PKI.
	Keys string `json:"keys,omitempty"`

	// KeysFrom is the talos.secretsRef that was seen to hold those keys, as <name>/<key>.
	KeysFrom string `json:"keysFrom,omitempty"`

	// Fixed has what is fixed at creation, by its path in the spec.
	Fixed map[string]string `json:"fixed,omitempty"`

	Sites map[string]SiteRecord `json:"sites,omitempty"`

	// Pools outlast the spec's, so that no number is given twice.
	Pools map[string]PoolRecord `json:"pools,omitempty"`

	// Installed has a digest of the disk that was written, by dedicated server.
	Installed map[int64]string `json:"installed,omitempty"`

	// InstalledAs has the name under which each of those servers was last installed or ran.
	InstalledAs map[int64]string `json:"installedAs,omitempty"`

	// Founder is the one node that bootstrap may be sent to.
	Founder string `json:"founder,omitempty"`

	// Bootstrapped and Ready are latches.
	Bootstrapped bool `json:"bootstrapped,omitempty"`
	Ready        bool `json:"ready,omitempty"`

	// Kubelet is the version in the configs, which follows the API servers'.
	Kubelet string `json:"kubelet,omitempty"`

	// Full names the limits that the cluster had reached before they counted a replacement.
	Full []string `json:"full,omitempty"`

	// Assets are what the cluster has and the spec may not lose by leaving it out. A value
	// is true if the cluster's own spec asked for it, and not the Input's defaults. It is
	// nil in a record from before they were listed.
	Assets map[string]bool `json:"assets,omitzero"`

	// Kinds are those composed, as <apiVersion>/<kind>, to look for when nothing is observed.
	Kinds []string `json:"kinds,omitempty"`

	Progress Progress `json:"progress,omitzero"`
}

// A SiteRecord is what is kept of a site.
type SiteRecord struct {
	CIDR  netip.Prefix      `json:"cidr"`
	Fixed map[string]string `json:"fixed,omitempty"`

	// ProviderConfigs are those known to be for the site's project, as <kind>/<name>.
	ProviderConfigs []string `json:"providerConfigs,omitempty"`

	// Images has those that the spec no longer lists first, by age.
	Images []ImageRecord `json:"images,omitempty"`
}

// A PoolRecord is the roster of a pool. It names a node before any server does.
type PoolRecord struct {
	Site string `json:"site,omitempty"`

	// Last is the highest number given out.
	Last  int64   `json:"last,omitempty"`
	Nodes []Entry `json:"nodes,omitempty"`
}

// An Entry is a node in the roster.
type Entry struct {
	Number int64 `json:"n"`

	// Name is set where it is not the default.
	Name    string     `json:"name,omitempty"`
	Zone    string     `json:"zone,omitempty"`
	Address netip.Addr `json:"ip,omitzero"`
	Slot    int        `json:"slot,omitempty"`
	Phase   Phase      `json:"phase,omitempty"`
	Leaving bool       `json:"leaving,omitempty"`

	HalfRemoved bool `json:"halfRemoved,omitempty"`
	Unproven    bool `json:"unproven,omitempty"`

	// Encryption is kept here too, because no server shows it if the node record is erased.
	Encryption Encryption `json:"encryption,omitempty"`

	// Dropped is Gone without a remove step. It is void if another record shows
	// that a config was on its way after all.
	Dropped bool `json:"dropped,omitempty"`
}

// A NodeRecord is an annotation of a node's server, or of a dedicated one's config Secret.
type NodeRecord struct {
	Format   int        `json:"format"`
	Pool     string     `json:"pool"`
	Site     string     `json:"site"`
	Number   int64      `json:"n"`
	Address  netip.Addr `json:"ip,omitzero"`
	Slot     int        `json:"slot,omitempty"`
	Shape    Shape      `json:"shape"`
	ServerID string     `json:"server,omitempty"`
	Phase    Phase      `json:"phase"`
	Applied  Applied    `json:"applied,omitzero"`
	Dirty    bool       `json:"dirty,omitempty"`

	// Guessed means that the record was erased and rebuilt, so that its Shape is no
	// ground for replacing the node unasked.
	Guessed bool `json:"guessed,omitempty"`
}

// Progress is the part of the record that can be found out again.
type Progress struct {
	// Serial counts the steps, so that no two have one name.
	Serial int `json:"serial,omitempty"`

	// Steps are those that are decided, running or failed. The result of any other is void.
	Steps []Step `json:"steps,omitempty"`

	Synced Synced `json:"synced,omitzero"`
	Health Health `json:"health,omitzero"`

	// Demand is what the last accepted spec asked of each pool.
	Demand map[string]Demand `json:"demand,omitempty"`

	// Misses counts how often a node has failed to take its config or to join.
	Misses map[string]int `json:"misses,omitempty"`

	// Attempted has, by node, the newest versions that unfinished updates were to install.
	// An update may take a node back from those, but not from versions installed by hand.
	Attempted map[string]Applied `json:"attempted,omitempty"`

	Retries Retries `json:"retries,omitzero"`

	// Deleting lists the kinds of resource that Crossplane was told to delete, and
	// that may not be gone yet, as <apiVersion>/<kind>.
	Deleting []string `json:"deleting,omitempty"`

	// Warned is a digest of the warnings that were last sent as events.
	Warned string `json:"warned,omitempty"`
}

// A Step is the intent to run a Job, and what its success will mean.
type Step struct {
	// Name is the Job's composition name.
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Serial int    `json:"serial"`

	// Key is a digest of the task, and the same for each Attempt at it.
	Key     string `json:"key"`
	Attempt int    `json:"attempt,omitempty"`

	Targets []Target `json:"targets,omitempty"`

	// Joining marks a check of new nodes.
	Joining bool `json:"joining,omitempty"`

	// More marks a check that leaves nodes for another.
	More bool `json:"more,omitempty"`

	// Force marks a removal by force, and Repair an update of a node that was unhealthy already.
	Force  bool `json:"force,omitempty"`
	Repair bool `json:"repair,omitempty"`

	// Withdrawn means that the spec no longer asks for the step, whose Job is then suspended.
	Withdrawn bool `json:"withdrawn,omitempty"`

	// Synced is for sync, Round for check and Disk for install.
	Synced Synced `json:"synced,omitzero"`
	Round  string `json:"round,omitempty"`
	Disk   string `json:"disk,omitempty"`

	// Failed is when its failure was recorded, and Code the exit code.
	Failed time.Time `json:"failed,omitzero"`
	Code   int       `json:"code,omitempty"`
}

// A Target is a node that a step is for.
type Target struct {
	Node     string  `json:"node"`
	ServerID string  `json:"server,omitempty"`
	Applied  Applied `json:"applied,omitzero"`
}

// Synced has digests of what sync last put in the workload cluster.
type Synced struct {
	Objects   string `json:"objects,omitempty"`
	Taints    string `json:"taints,omitempty"`
	Manifests string `json:"manifests,omitempty"`

	// Unpruned means that objects which the spec has dropped were left in place.
	Unpruned bool `json:"unpruned,omitempty"`

	// Components is the Kubernetes version of the manifests.
	Components string `json:"components,omitempty"`
}

// Health is what the checks found. A round of them covers every joined node.
type Health struct {
	// Round is a digest of the state that the latest round was started for.
	Round string `json:"round,omitempty"`

	// After is the last node that an unfinished round has covered.
	After string `json:"after,omitempty"`

	// At is when a round last finished.
	At time.Time `json:"at,omitzero"`

	Unhealthy []string `json:"unhealthy,omitempty"`

	// Fault is the exit code of a check that blamed no one node.
	Fault int `json:"fault,omitempty"`
}

// Lasting returns the part of a record that changes seldom and cannot be found
// out again, of which the talosconfig Secret has a copy.
func (r Record) Lasting() Record {
	pools := make(map[string]PoolRecord, len(r.Pools))
	for name, p := range r.Pools {
		pools[name] = PoolRecord{Site: p.Site, Last: p.Last}
	}
	r.Pools, r.Progress = pools, Progress{}
	return r
}

// Encode writes a record or a step. Equal values give equal text.
func Encode[T Record | NodeRecord | Step](record T) string {
	data, _ := json.Marshal(record) // these types have nothing that can fail
	return string(data)
}

// DecodeRecord opens a cluster record of any release.
func DecodeRecord(text string) (Record, error) {
	var r Record
	if err := decodeRecord(text, &r, &r.Format); err != nil {
		return Record{}, err
	}
	if _, ok := parseSeries(r.Contract); !ok {
		return Record{}, errors.New("it has no config contract")
	}
	// A phase beyond the last would pass for a node that has been removed.
	for _, pool := range r.Pools {
		if slices.ContainsFunc(pool.Nodes, func(e Entry) bool { return e.Phase < Planned || (e.Phase > Joined && e.Phase != Gone) }) {
			return Record{}, errors.New("the phase of one of its nodes is invalid")
		}
	}
	return r, nil
}

// DecodeNodeRecord opens a node record of any release.
func DecodeNodeRecord(text string) (NodeRecord, error) {
	var r NodeRecord
	if err := decodeRecord(text, &r, &r.Format); err != nil {
		return NodeRecord{}, err
	}
	if r.Pool == "" || r.Site == "" || r.Number < 1 || r.Phase < Planned || r.Phase > Joined {
		return NodeRecord{}, errors.New("its pool, site, number or phase is invalid")
	}
	return r, nil
}

func decodeRecord(text string, into any, format *int) error {
	err := json.Unmarshal([]byte(text), into)
	if *format > RecordFormat {
		return errors.Errorf("it has format %d, from a later release of this function, which must be installed again", *format)
	}
	if err == nil && *format < 1 {
		return errors.New("it has no format")
	}
	return err
}
