package task

import (
	"slices"
	"strings"
	"unicode"
)

// Limits on the text of a Report, which ends up in the status of the cluster.
const (
	MaxReasonBytes = 200
	MaxCauseBytes  = 400
)

// Reporting says where in the management cluster a step writes its Report.
// With the zero value, the step writes none.
type Reporting struct {
	Namespace string `json:"namespace"`
	Secret    string `json:"secret"`

	// Key is the one key of the Secret that the step patches.
	Key string `json:"key"`

	// Step is the step's name. The Report repeats it, so that the function can
	// recognise a report that an earlier step left under the same key.
	Step string `json:"step"`
}

// A Report has the detail that an exit code cannot carry. The exit code stays
// the verdict: a step may end without having written its report.
type Report struct {
	// Step is the task's Reporting.Step.
	Step string `json:"step"`

	// Code is the exit code that this run of the step is about to give.
	Code Code `json:"code"`

	// Cause is one line that says what went wrong. It stays the same while the
	// problem does, and holds no value from a machine config or a Secret.
	// It may name an object that one of those defines.
	Cause string `json:"cause,omitempty"`

	// Nodes has what check found, in the order of the task's Nodes. It leaves
	// out a node that check had no time to examine, unless Code names that node.
	Nodes []NodeReport `json:"nodes,omitempty"`

	// Etcd has the members whose size check or defragment could read.
	Etcd []EtcdMember `json:"etcd,omitempty"`

	// Misfits are what inspect found, each a line under the rules of Cause. The last says if there are more than MaxMisfits.
	Misfits []string `json:"misfits,omitempty"`

	// Backup is the name of the backup that was written or verified.
	Backup string `json:"backup,omitempty"`

	// Leftovers are what teardown has left.
	Leftovers Leftovers `json:"leftovers,omitzero"`
}

// MaxBackupNameBytes is the most that a backup's name may have.
const MaxBackupNameBytes = 200

// maxVersionBytes is more than any release of Talos or Kubernetes has in its name.
const maxVersionBytes = 32

// Sanitized holds a report to its limits. A step calls it before writing one, and the function
// after reading one, because anyone who can write Secrets in the namespace may have changed it.
func (r Report) Sanitized() Report {
	r.Cause, r.Nodes = OneLine(r.Cause, MaxCauseBytes), slices.Clone(r.Nodes[:min(len(r.Nodes), MaxNodes)])
	r.Backup, r.Etcd = OneLine(r.Backup, MaxBackupNameBytes), slices.Clone(r.Etcd[:min(len(r.Etcd), MaxNodes)])
	r.Misfits = slices.Clone(r.Misfits[:min(len(r.Misfits), MaxMisfits)])
	for i, misfit := range r.Misfits {
		r.Misfits[i] = OneLine(misfit, MaxCauseBytes)
	}
	for i, m := range r.Etcd {
		r.Etcd[i] = EtcdMember{Name: OneLine(m.Name, MaxReasonBytes), Size: max(m.Size, 0), InUse: max(m.InUse, 0)}
	}
	for i, n := range r.Nodes {
		r.Nodes[i].Reason, r.Nodes[i].Talos, r.Nodes[i].Kubelet = OneLine(n.Reason, MaxReasonBytes), OneLine(n.Talos, maxVersionBytes), OneLine(n.Kubelet, maxVersionBytes)
	}
	r.Leftovers = r.Leftovers.sanitized()
	return r
}

// A NodeReport is what check found on one node.
type NodeReport struct {
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`

	// Talos and Kubelet are the versions that the node runs, with their v. One
	// that could not be read is empty.
	Talos   string `json:"talos,omitempty"`
	Kubelet string `json:"kubelet,omitempty"`

	// Reason says why the node is Unhealthy or Drifted, under the rules of Report.Cause.
	Reason string `json:"reason,omitempty"`
}

// An Outcome is check's verdict on one node.
type Outcome string

// The outcomes.
const (
	Healthy   Outcome = "Healthy"
	Unhealthy Outcome = "Unhealthy"

	// Drifted means that the node is healthy, but not in its State.
	Drifted Outcome = "Drifted"
)

// OneLine makes text one line of printable, valid UTF-8, of at most limit bytes.
func OneLine(text string, limit int) string {
	const ellipsis = "..."
	text = strings.ToValidUTF8(text, "?")
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	if len(text) <= limit {
		return text
	}
	// The cut may split the last character.
	return strings.ToValidUTF8(text[:limit-len(ellipsis)], "") + ellipsis
}
