package rollout

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maxInstalls keeps within Robot's hourly limit on resets.
const maxInstalls = 4

// install writes Talos to the disk of a dedicated server.
type install struct{ defaults }

func (install) Traits() Traits { return Traits{Kind: task.Install, PerNode: true} }

func (install) Disruptions(v View) []Disruption {
	return disruptions(v.Nodes.Filter(func(n *membership.Node) bool {
		if !n.NeedsInstall || !n.RecordObserved || n.HasActiveStep {
			return false
		}
		m := v.machine(n)
		return m.Installation != nil && m.Up && m.Endpoint.IsValid()
	}), task.Install, Immediate)
}

func (install) Propose(v View, allowed membership.Nodes) Proposal {
	limit, running := maxInstalls, 0
	for _, step := range v.Record.Progress.Steps {
		switch {
		case step.Kind != task.Install:
		case !step.HasFailed():
			running++
		case step.Code == task.RobotRefused:
			// One try at a time is enough to learn whether Robot takes the password now.
			limit = 1
		}
	}
	var steps []NewStep
	for _, n := range allowed {
		if running+len(steps) >= limit {
			break
		}
		step := v.newStep(task.Install, 40*time.Minute, n)
		step.Step.Disk, step.Task.Installation, step.Task.ControlPlanes = n.InstallDisk(), *v.machine(n).Installation, nil
		steps = append(steps, v.ifDue(step)...)
	}
	return Proposal{Steps: steps}
}

func (install) Started(s state.State, step record.Step) []state.Event {
	return reach(s, step.Targets, record.Installing)
}

func (install) NodeResults(s state.State, _ record.Step, result Result) []state.Event {
	return reach(s, result.Fine, record.Installed)
}

func (install) Finished(s state.State, step record.Step, result Result) Ending {
	return result.ending(forEach(s, result.Fine, func(t record.Target) state.DiskInstalled {
		return state.DiskInstalled{Server: s.Target(t).Number, Disk: step.Disk}
	})...)
}

func (install) StillNeeded(v View, step record.Step) bool {
	return v.anyTarget(step.Targets, func(n *membership.Node) bool { return n.NeedsInstall })
}

// Overtaken interrupts a running install only if the disk may no longer be written.
func (install) Overtaken(v View, step record.Step, running bool) bool {
	return v.anyTarget(step.Targets, func(n *membership.Node) bool {
		return n.IsToBeRemoved() || n.InstallDisk() != step.Disk || (v.paused() && !running)
	})
}
