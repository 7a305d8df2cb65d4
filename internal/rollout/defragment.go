package rollout

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// defragmentInterval keeps a cluster that fragments quickly from being defragmented after every check.
const defragmentInterval = 24 * time.Hour

// defragment gives etcd's unused space back, when a check has reported enough of it.
type defragment struct{ defaults }

func (defragment) Traits() Traits { return Traits{Kind: task.Defragment} }

func (v View) defragmentingPays() bool {
	etcd := v.Record.Progress.Etcd
	return etcd.Fragmented && record.Elapsed(etcd.DefragmentedAt, v.Jobs.now, defragmentInterval)
}

// anyControlPlane stands for all of them before the guards. The step takes one member at a time.
func anyControlPlane(v View, wanted bool, urgency Urgency) []Disruption {
	if n := v.ControlPlanes().First((*membership.Node).HasJoined); wanted && n != nil {
		return []Disruption{{Node: n, Kind: task.Defragment, Urgency: urgency}}
	}
	return nil
}

func (defragment) Disruptions(v View) []Disruption {
	return anyControlPlane(v, v.defragmentingPays(), Planned)
}

func (defragment) Propose(v View, allowed membership.Nodes) Proposal {
	if len(allowed) == 0 {
		return Proposal{}
	}
	return Proposal{Steps: v.ifDue(v.newStep(task.Defragment, 45*time.Minute))}
}

func (defragment) Finished(_ state.State, _ record.Step, result Result) Ending {
	if !result.succeeded() {
		return result.ending()
	}
	return result.ending(state.EtcdMeasured{Members: result.Report.Etcd}, state.Defragmented{At: result.At}, state.HealthCheckRequested{})
}

func (defragment) StillNeeded(v View, _ record.Step) bool {
	return v.etcdIsFull() || v.defragmentingPays()
}

func (defragment) Overtaken(v View, _ record.Step, running bool) bool { return v.paused() && !running }

// urgentDefragment ends a NOSPACE alarm, under which etcd takes no writes.
type urgentDefragment struct{ defragment }

func (v View) etcdIsFull() bool { return v.health().ClusterCode == task.EtcdFull }

func (urgentDefragment) Disruptions(v View) []Disruption {
	// After a defragmentation, the next check tells whether the alarm is back.
	checkRequested := v.health().StateDigest == ""
	return anyControlPlane(v, v.etcdIsFull() && !checkRequested, Immediate)
}
