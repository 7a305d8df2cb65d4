package rollout

import (
	"cmp"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// restore founds etcd again from a backup, in the three stages of task.RestoreStage. A control plane that a stage cannot
// reach could come back with the old data, so its server is deleted before the next stage starts, and is then replaced.
type restore struct{ defaults }

func (restore) Traits() Traits { return Traits{Kind: task.Restore} }

var restoreTimeouts = map[task.RestoreStage]time.Duration{task.Verify: 30 * time.Minute, task.Wipe: 45 * time.Minute, task.Recover: 20 * time.Minute}

// CurrentRestore is the restore that is to be done or has been refused, with its next stage. It is the zero value if there is none.
func (v View) CurrentRestore() record.Restore {
	stored, spec := v.Record.Restore, v.Cluster.Restore
	asked := spec != nil && !v.Record.HasRestored(spec.Token)

	// Once the control planes are wiped, the only way is forward, unless the spec asks for another restore.
	founder := v.Node(stored.Node)
	canRecover := stored.Stage == task.Recover && founder != nil && !founder.ServerMissing()
	switch {
	case canRecover && (!asked || spec.Token == stored.Token):
		return stored
	case !asked:
		return record.Restore{}
	case stored.Request == spec.Request && stored.Stage != task.Recover:
		return stored
	}
	return record.Restore{Token: spec.Token, Request: spec.Request, Stage: task.Verify}
}

// RestoreIsPending reports whether a restore is yet to finish.
func (v View) RestoreIsPending() bool {
	r := v.CurrentRestore()
	return r.Stage != "" && !r.Refused
}

// EtcdIsBeingReplaced reports whether a restore has passed its first stage. No node can join meanwhile.
func (v View) EtcdIsBeingReplaced() bool {
	return v.RestoreIsPending() && v.CurrentRestore().Stage != task.Verify
}

// recoveryFailed reports whether the restored etcd, or the API on top of it, has not come up.
func (v View) recoveryFailed() bool {
	last, failed := v.lastFailure(retryID{kind: task.Restore})
	return failed && last.Restore.Stage == task.Recover
}

func isRestoring(s state.State) bool {
	return anyActive(s, func(step record.Step) bool { return step.Kind == task.Restore })
}

func (restore) Propose(v View, _ membership.Nodes) Proposal {
	var proposal Proposal
	r := v.CurrentRestore()
	if stored := v.Record.Restore; stored != r && stored != (record.Restore{}) {
		proposal.Events = []state.Event{state.RestoreAdvanced{}}
	}
	if !v.RestoreIsPending() {
		return proposal
	}
	// Between two stages nothing else starts, so that the next need not wait for a step that can only time out.
	// After a failure the others go on: a corrected config may be what the restore needs.
	if proposal.Waiting = v.RestoreWaitsFor(); proposal.Waiting.Blocks() {
		proposal.Hold = r.Stage != task.Verify && !v.hasFailed(task.Restore) && v.mayWipe() == Wait{}
		return proposal
	}
	proposal.Steps = v.ifDue(v.restoreStep(r))
	return proposal
}

// RestoreWaitsFor says why the next stage of a pending restore cannot start.
func (v View) RestoreWaitsFor() Wait {
	stage := v.CurrentRestore().Stage
	if wait := v.mayWipe(); wait.Blocks() && stage != task.Recover {
		return wait
	}
	mayStillRun := func(n *membership.Node) bool { return n.IsControlPlane() && (n.RecordObserved || !n.Removal.Recorded) }
	if removed := v.Removed.First(mayStillRun); removed != nil && stage != task.Verify {
		return waitFor(ServerNotDeleted, removed)
	}
	// A node that gets its config meanwhile would be in no task.
	if anyActive(v.State, func(step record.Step) bool { return step.Kind == task.Configure }) {
		return Wait{Reason: NeedUnmet, Subject: "the configure step"}
	}
	controlPlanes := v.ControlPlanes().Filter((*membership.Node).MayHaveConfig)
	// One that has failed to take its config is not waited for. The step finds it blank or silent.
	if starting := controlPlanes.First(func(n *membership.Node) bool {
		isNew := !n.HasJoined() && !n.ServerMissing() && !n.IsToBeRemoved()
		return isNew && (!v.machine(n).Up || !v.machine(n).Endpoint.IsValid())
	}); starting != nil {
		return waitFor(ControlPlaneNotReady, starting)
	}
	if stage != task.Verify && !controlPlanes.Any((*membership.Node).HasConfig) {
		return Wait{Reason: NeedUnmet, Subject: "a new control plane"}
	}
	return Wait{}
}

// mayWipe says what a person must do before a restore can go on to wipe anything.
func (v View) mayWipe() Wait {
	switch lacks := cmp.Or(v.Backups.StoreLacks, v.Backups.IdentityLacks); {
	case v.paused():
		return Wait{Reason: Paused}
	case v.Cluster.Request.EditRefused:
		return Wait{Reason: EditRefused}
	case lacks != "":
		return Wait{Reason: NeedUnmet, Subject: lacks}
	}
	return Wait{}
}

func (v View) restoreStep(r record.Restore) NewStep {
	// The first node founds etcd, so one that is to stay comes before one that is to go.
	nodes := v.ControlPlanes().Filter((*membership.Node).MayHaveConfig)
	rank := func(n *membership.Node) int {
		return slices.Index([]bool{n.Name == r.Node, n.HasConfig() && n.Intent.Action == membership.Keep, !n.ServerMissing(), true}, true)
	}
	slices.SortStableFunc(nodes, func(a, b *membership.Node) int { return cmp.Compare(rank(a), rank(b)) })

	step := v.newStep(task.Restore, restoreTimeouts[r.Stage], nodes...)
	for i, n := range nodes {
		step.Step.Targets[i].Lost, step.Task.Nodes[i].Lost = n.ServerMissing(), n.ServerMissing()
	}
	step.Step.Restore = r
	restoration := task.Restoration{Stage: r.Stage, Token: r.Token}
	if r.Stage == task.Recover {
		restoration.Workers = v.taskNodes(v.Nodes.Filter(func(n *membership.Node) bool { return !n.IsControlPlane() && n.MayHaveConfig() && !n.ServerMissing() }))
		restoration.Joined = v.Nodes.Filter((*membership.Node).HasJoined).Names()
	} else {
		spec := v.Cluster.Restore
		restoration.Store, restoration.Origin, restoration.Identity = v.Backups.Store, v.Backups.Origin, v.Backups.Identity
		restoration.Backup, restoration.Force = cmp.Or(r.Backup, spec.Snapshot), spec.Force
		restoration.RestoredBefore = len(v.Record.Restores) > 0
	}
	step.Task.Restoration = restoration
	return step
}

// isAskedFor reports whether the spec in force asks for just the restore that a step is a stage of.
func isAskedFor(s state.State, step record.Step) bool {
	spec := s.Cluster.Restore
	return spec != nil && spec.Request == step.Restore.Request && !s.Cluster.Spec.Rollout.Paused
}

// isStillWanted is isAskedFor, unless a refused edit may have been meant to take the restore back.
func isStillWanted(s state.State, step record.Step) bool {
	return isAskedFor(s, step) && !s.Cluster.Request.EditRefused
}

// hasVerified reports whether a step has found the backup sound and the cluster in need of it.
func hasVerified(step record.Step, code task.Code) bool {
	i, silent := code.Failed()
	return step.Restore.Stage != task.Recover && (code == task.Done || (silent && i < len(step.Targets)))
}

// NodeResults gives up the control planes that are lost or silent, once the backup is known to be good.
func (restore) NodeResults(s state.State, step record.Step, result Result) []state.Event {
	if !hasVerified(step, result.Code) || !isStillWanted(s, step) {
		return nil
	}
	firstSilent, anySilent := result.Code.Failed()
	var gone []record.Target
	for i, t := range step.Targets {
		// The report adds the silent nodes after the first. Without it, the next stage finds those.
		reported := slices.ContainsFunc(result.Report.Nodes, func(n task.NodeReport) bool { return n.Name == t.Node && n.Outcome == task.Unhealthy })
		silent := anySilent && (i == firstSilent || (i > firstSilent && reported))
		if n := s.Target(t); n != nil && (silent || (t.Lost && n.ServerMissing())) {
			gone = append(gone, t)
		}
	}
	givenUp := forEach(s, gone, func(t record.Target) state.ControlPlaneGivenUp { return state.ControlPlaneGivenUp{Node: t.Node} })
	return append(givenUp, reach(s, gone, record.Gone)...)
}

func (restore) Finished(s state.State, step record.Step, result Result) Ending {
	r := step.Restore
	r.Backup = cmp.Or(r.Backup, result.Report.Backup)
	advance := func() []state.Event { return []state.Event{state.RestoreAdvanced{Restore: r}} }
	switch {
	case s.Record.HasRestored(r.Token):
		return Ending{}
	case result.Code == task.NotNeeded, result.Code == task.Done && r.Stage == task.Recover:
		var problem string
		if result.Code == task.Done {
			problem = result.Report.Cause
		}
		return Ending{Events: []state.Event{state.Restored{Restore: record.PastRestore{Token: r.Token, Backup: r.Backup, Problem: problem}}}}
	case result.Code == task.StillServing && r.Stage != task.Recover:
		r.Refused = true
		return Ending{Events: advance()}
	case result.Code == task.NothingToRecover:
		r.Stage, r.Node = task.Wipe, ""
		return Ending{Events: advance(), Failed: true}
	case result.Code == task.Done && r.Stage == task.Wipe && len(step.Targets) > 0:
		r.Stage, r.Node = task.Recover, step.Targets[0].Node
		return Ending{Events: advance()}
	case !hasVerified(step, result.Code):
		return Ending{Failed: true}
	case !isStillWanted(s, step):
		return Ending{}
	}
	r.Stage = task.Wipe
	return Ending{Events: advance()}
}

func (restore) StillNeeded(v View, step record.Step) bool {
	return v.RestoreIsPending() && v.CurrentRestore().Request == step.Restore.Request
}

// Overtaken interrupts even a step that runs, because it may not have wiped anything yet. A mere typo in the spec does not.
func (restore) Overtaken(v View, step record.Step, running bool) bool {
	takenBack := !isAskedFor(v.State, step) || (v.Cluster.Request.EditRefused && !running)
	return step.Restore.Stage != task.Recover && takenBack
}
