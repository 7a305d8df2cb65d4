package state

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// The events in this file change the step log, and what steps have found out.

// StepLogCleared empties the step log, so that the steps which remain can be logged again in order.
type StepLogCleared struct{}

func (StepLogCleared) apply(s *State) { s.Record.Progress.Steps = nil }

// SerialUsed keeps a step's serial number from being given to another.
type SerialUsed struct{ Serial int }

func (e SerialUsed) apply(s *State) {
	s.Record.Progress.Serial = max(s.Record.Progress.Serial, e.Serial)
}

// StepLogged adds a step to the end of the log.
type StepLogged struct {
	Step record.Step

	// ReservesTargets keeps other steps away from the step's nodes.
	ReservesTargets bool
}

func (e StepLogged) apply(s *State) {
	s.Record.Progress.Steps = append(slices.Clip(s.Record.Progress.Steps), e.Step)
	for _, t := range e.Step.Targets {
		if e.ReservesTargets && s.Target(t) != nil {
			s.edit(t.Node).HasActiveStep = true
		}
	}
}

// StepDropped takes a failed step off the log. Its Job is then deleted.
type StepDropped struct{ Name string }

func (e StepDropped) apply(s *State) {
	s.Record.Progress.Steps = slices.DeleteFunc(slices.Clone(s.Record.Progress.Steps), func(step record.Step) bool { return step.Name == e.Name })
}

// StepWithdrawn means that the spec no longer asks for a step. Its Job is then suspended.
type StepWithdrawn struct{ Name string }

func (e StepWithdrawn) apply(s *State) {
	steps := slices.Clone(s.Record.Progress.Steps)
	for i := range steps {
		steps[i].Withdrawn = steps[i].Withdrawn || steps[i].Name == e.Name
	}
	s.Record.Progress.Steps = steps
}

// NodeSucceeded means that a step has found a node in order. It clears the node's earlier failures.
type NodeSucceeded struct{ Target record.Target }

func (e NodeSucceeded) apply(s *State) {
	s.forgetFailures(is(e.Target.Node))
	s.Record.Progress.Health.StaysDown = false
	if n := s.Target(e.Target); n != nil && n.UncheckedSinceUpdate && !n.Unverified {
		s.edit(n.Name).UncheckedSinceUpdate = false
	}
}

// RemovedNodesCleared drops the failures of nodes that are no longer in the cluster.
type RemovedNodesCleared struct{}

func (RemovedNodesCleared) apply(s *State) {
	s.forgetFailures(func(name string) bool { return s.Node(name) == nil || s.Node(name).IsRemoved() })
}

func (s *State) forgetFailures(of func(node string) bool) {
	p := &s.Record.Progress
	p.JoinFailures = without(p.JoinFailures, of)
	p.Health.Findings = without(p.Health.Findings, of)
	p.Repairs = without(p.Repairs, of)
	p.Health.Unhealthy = slices.DeleteFunc(slices.Clone(p.Health.Unhealthy), of)
}

// JoinFailed means that a new node did not take its config, or did not become healthy.
type JoinFailed struct{ Node string }

func (e JoinFailed) apply(s *State) {
	p := &s.Record.Progress
	p.JoinFailures = with(p.JoinFailures, e.Node, p.JoinFailures[e.Node]+1)
}

// NodeUnhealthy means that a health check has failed on a node.
type NodeUnhealthy struct{ Node string }

func (e NodeUnhealthy) apply(s *State) {
	h := &s.Record.Progress.Health
	if !slices.Contains(h.Unhealthy, e.Node) {
		h.Unhealthy = append(slices.Clone(h.Unhealthy), e.Node)
		slices.Sort(h.Unhealthy)
	}
}

// NodeExamined replaces what the last check has reported of a node. An empty Finding only removes that.
type NodeExamined struct {
	Node    string
	Finding record.Finding
}

// The cluster record is an annotation, and so has 256 KiB at most. These bound the findings in it.
const (
	maxFindings    = 2 * task.MaxNodes
	maxReasonBytes = 32 << 10
)

func (e NodeExamined) apply(s *State) {
	h := &s.Record.Progress.Health
	h.Findings = without(h.Findings, is(e.Node))
	sameSort, reasonBytes := 0, encodedLength(e.Finding.Reason)
	for _, other := range h.Findings {
		// Findings of versions alone must leave room for those of unhealthy nodes.
		if (other.Reason == "") == (e.Finding.Reason == "") {
			sameSort, reasonBytes = sameSort+1, reasonBytes+encodedLength(other.Reason)
		}
	}
	if e.Finding != (record.Finding{}) && sameSort < maxFindings && reasonBytes <= maxReasonBytes {
		h.Findings = with(h.Findings, e.Node, e.Finding)
	}
}

// encodedLength counts a text as the record has it, where one character may take six bytes.
func encodedLength(text string) int {
	encoded, _ := json.Marshal(text) // a string always encodes
	return len(encoded) - len(`""`)
}

// HealthChecked ends one health check. Its fields are those of record.Health.
type HealthChecked struct {
	StateDigest, Cursor string
	At                  time.Time
	ClusterCode         task.Code
}

func (e HealthChecked) apply(s *State) {
	h := &s.Record.Progress.Health
	h.StaysDown = h.ClusterCode == task.ClusterDown && e.ClusterCode == task.ClusterDown
	h.StateDigest, h.Cursor, h.At, h.ClusterCode = e.StateDigest, e.Cursor, e.At, e.ClusterCode
}

// FirstNodesJoined dates what is known of the nodes' health before any round of checks, so that it can become too old.
type FirstNodesJoined struct{ At time.Time }

func (e FirstNodesJoined) apply(s *State) { s.Record.Progress.Health.At = e.At }

// HealthRoundFinished means that no node is left after the cursor.
type HealthRoundFinished struct{}

func (HealthRoundFinished) apply(s *State) { s.Record.Progress.Health.Cursor = "" }

// HealthCheckRequested makes a new round of checks due at once.
type HealthCheckRequested struct{}

func (HealthCheckRequested) apply(s *State) { s.Record.Progress.Health.StateDigest = "" }

// VersionsAttempted remembers the versions that an unfinished update may have installed.
type VersionsAttempted struct {
	Node     string
	Versions record.Applied
}

func (e VersionsAttempted) apply(s *State) {
	s.Record.Progress.Attempted = with(s.Record.Progress.Attempted, e.Node, e.Versions)
}

// VersionsConfirmed undoes VersionsAttempted, once an update of the node has succeeded.
type VersionsConfirmed struct{ Node string }

func (e VersionsConfirmed) apply(s *State) {
	s.Record.Progress.Attempted = without(s.Record.Progress.Attempted, is(e.Node))
}

// DiskInstalled means that Talos was written to a dedicated server's disk.
type DiskInstalled struct {
	Server int64
	Disk   string
}

func (e DiskInstalled) apply(s *State) {
	s.Record.Installed = with(s.Record.Installed, e.Server, e.Disk)
}

// BootstrapNodeChosen names the one node that the bootstrap may be sent to.
type BootstrapNodeChosen struct{ Node string }

func (e BootstrapNodeChosen) apply(s *State) { s.Record.BootstrapNode = e.Node }

// Bootstrapped means that etcd has been founded. No event undoes it.
type Bootstrapped struct{}

func (Bootstrapped) apply(s *State) { s.Record.Bootstrapped = true }

// Synced says what a sync step has put in the workload cluster.
type Synced struct{ Content record.Synced }

func (e Synced) apply(s *State) { s.Record.Progress.Synced = e.Content }
