package teardown

import (
	"fmt"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// An Event tells what a deletion has left. It outlives the TalosTeardown that it is about.
type Event struct {
	Warning         bool
	Reason, Message string
}

// The reasons of the events.
const (
	ReasonFinished          = "TeardownFinished"
	ReasonFailed            = "TeardownFailed"
	ReasonSkipped           = "TeardownSkipped"
	ReasonOtherVolumes      = "OtherVolumes"
	ReasonServersReused     = "ServersReused"
	ReasonVolumesKept       = "VolumesKept"
	ReasonLoadBalancersLeft = "LoadBalancersLeft"
	ReasonServersNotReset   = "ServersNotReset"
)

func describeEnd(job rollout.Job, t task.Task) []Event {
	left, hasReport := job.Report.Leftovers, job.Report.Step != ""
	var events []Event
	switch {
	case job.Code == task.WrongMachine:
		return describeSkip("another server with this cluster's keys answers at a control plane's address, as after a restore into a new cluster")
	case job.Code == task.Done && !hasReport:
		events = []Event{{Warning: true, Reason: ReasonFinished, Message: "The last Job has succeeded, but its list of volumes is lost. No cloud volume of a PersistentVolume was deleted: look for them in the cloud's console"}}
	case job.Code == task.Done && len(left.Reused) > 0:
		events = []Event{{Reason: ReasonFinished, Message: "No Service has a load balancer any more, and the dedicated servers that the cluster still had are reset. Its resources are deleted next"}}
	case job.Code == task.Done:
		events = []Event{{Reason: ReasonFinished, Message: "No Service has a load balancer any more, and every dedicated server is reset. The cluster's resources are deleted next"}}
	case !hasReport:
		return describeFailure(fmt.Sprintf("it failed with code %d and left no report, as when its pod cannot start", job.Code), t)
	case job.Code == task.ClusterDown:
		// The report says which servers were not reset.
		events = describeFailure(job.Report.Cause, task.Task{})
	case job.Code != task.LeftBehind:
		return describeFailure(job.Report.Cause, t)
	}
	add := func(warning bool, reason, text string, lines []string) {
		if len(lines) > 0 {
			events = append(events, Event{Warning: warning, Reason: reason, Message: text + ": " + strings.Join(lines, "; ")})
		}
	}
	add(false, ReasonVolumesKept, "These cloud volumes are kept, and billed until you delete them", left.Volumes)
	add(true, ReasonOtherVolumes, "These volumes are not known to be a cloud's. Data on the nodes, such as Longhorn's replicas, is lost with them; data elsewhere is not touched", left.OtherVolumes)
	add(false, ReasonServersReused, "These dedicated servers were not reset, because they have joined another cluster with the same keys", left.Reused)
	add(true, ReasonLoadBalancersLeft, "The load balancers of these Services may be left, and can block the network's deletion. Delete them in the cloud's console", left.LoadBalancers)
	add(true, ReasonServersNotReset, notReset, left.Servers)
	return events
}

const notReset = "These dedicated servers may still hold the cluster's config. Unless another cluster has them now, wipe their system disks from the rescue system"

func describeSkip(why string) []Event {
	return []Event{{Warning: true, Reason: ReasonSkipped, Message: "The load balancers and dedicated servers are left as they are: " + why + ". The deletion goes on"}}
}

// describeFailure is for a teardown of which nothing more is known.
func describeFailure(why string, t task.Task) []Event {
	events := []Event{{Warning: true, Reason: ReasonFailed, Message: "The last Job could not clean up: " + why +
		". The deletion goes on. Look in the cloud's console for the workload's volumes and load balancers; a load balancer can block the network's deletion"}}
	var names []string
	for _, n := range t.Nodes {
		names = append(names, n.Name)
	}
	if len(names) > 0 {
		events = append(events, Event{Warning: true, Reason: ReasonServersNotReset, Message: notReset + ": " + strings.Join(names, "; ")})
	}
	return events
}
