package rollout

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// The wait after a failure doubles from the first to the longest.
const (
	firstRetry   = time.Minute
	longestRetry = 30 * time.Minute
)

// A retryID is the same for a step and its retries.
type retryID struct {
	kind    task.Kind
	joining bool
	node    string
	image   record.ImageStep

	manifest string
}

// RunsPerNode reports whether each node gets its own step of this kind.
func RunsPerNode(step record.Step) bool {
	op, _ := operationOf(step)
	return op.Traits().PerNode
}

func retryIDOf(step record.Step) retryID {
	id := retryID{kind: step.Kind, joining: step.Joining, image: step.Image, manifest: step.Manifest.Name}
	// A clean-up and a build of one image share their Builder, and so must not run at once.
	id.image.CleanUp = false
	if RunsPerNode(step) && len(step.Targets) > 0 {
		id.node = step.Targets[0].Node
	}
	return id
}

func (v View) lastFailure(id retryID) (step record.Step, found bool) {
	for _, step := range v.Record.Progress.Steps {
		if step.HasFailed() && step.Kind == id.kind && retryIDOf(step) == id {
			return step, true
		}
	}
	return record.Step{}, false
}

// failedOn finds the failed step of a kind that is tried per node.
func (v View) failedOn(kind task.Kind, n *membership.Node) (step record.Step, found bool) {
	return v.lastFailure(retryID{kind: kind, node: n.Name})
}

// hasFailed reports whether the last step of a kind that is not tried per node has failed.
func (v View) hasFailed(kind task.Kind) bool {
	_, found := v.lastFailure(retryID{kind: kind})
	return found
}

// isDue reports whether a step may start, which after a failure it may not for a while.
func (v View) isDue(n NewStep) bool {
	last, failed := v.lastFailure(retryIDOf(n.Step))
	switch {
	case !failed:
		return true
	case last.Code == task.HoldsConfig:
		// Every try would cut the power of what may be another cluster's node.
		return false
	case last.InputsDigest != v.digestInputs(n):
		return true
	case last.Kind == task.Inspect:
		// Somebody is correcting the running cluster, and waits for the answer.
		return record.Elapsed(last.Failed, v.Jobs.now, min(firstRetry<<min(max(last.Attempt, 0), 1), recheckInterval))
	case last.Code == task.RobotRefused:
		// Robot blocks the management cluster's address after three wrong passwords.
		return record.Elapsed(last.Failed, v.Jobs.now, longestRetry)
	}
	doublings := min(max(last.Attempt, 0), 5)
	return record.Elapsed(last.Failed, v.Jobs.now, min(firstRetry<<doublings, longestRetry))
}

// ifDue is a list of the one step, or an empty list while it must wait after a failure.
func (v View) ifDue(n NewStep) []NewStep {
	if !v.isDue(n) {
		return nil
	}
	return []NewStep{n}
}

// firstDue is ifDue for the first of some nodes whose step is due.
func (v View) firstDue(nodes membership.Nodes, stepFor func(*membership.Node) NewStep) []NewStep {
	for _, n := range nodes {
		if steps := v.ifDue(stepFor(n)); steps != nil {
			return steps
		}
	}
	return nil
}

// digestInputs is the same for two tries at a step, unless something has changed that could
// make the second one succeed: the spec, the joined nodes, or what the step is to establish.
func (v View) digestInputs(n NewStep) string {
	// The digest is readable in the record and on the Job.
	password := n.Task.Installation.Password
	if password != "" {
		password = v.DigestKey.Hash(32, password)
	}
	parts := []string{v.specDigest(), n.Step.Synced.Objects, n.Task.Installation.User, password}
	for _, t := range n.Step.Targets {
		parts = append(parts, t.Node+t.ServerID+t.Applied.Revision)
		if t.Lost {
			parts = append(parts, "lost "+t.Node)
		}
	}
	if n.Step.Kind == task.Backup || n.Step.Kind == task.Restore {
		b := v.Backups
		parts = append(parts, v.DigestKey.Hash(32, b.Store.AccessKey, b.Store.SecretKey, string(b.Store.CA), b.Identity))
	}
	if n.Step.Kind == task.Image {
		encoded, _ := json.Marshal(n.Task.Imaging) // it has only strings
		parts = append(parts, v.DigestKey.Hash(32, string(encoded)))
	}
	if n.Step.HasManifest() {
		parts = append(parts, "manifest "+n.Step.Manifest.Digest)
	}
	slices.Sort(parts)
	return digest.Hash(8, parts...)
}

func (v View) digestSpec() string {
	c := v.Cluster
	encoded, _ := json.Marshal(c.Spec) // it came from JSON
	parts := []string{string(encoded), fmt.Sprint(c.API.Sources, c.TalosSources)}
	return digest.Hash(16, append(parts, v.Nodes.Filter((*membership.Node).HasJoined).Names()...)...)
}
