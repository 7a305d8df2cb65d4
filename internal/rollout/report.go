package rollout

import (
	"fmt"
	"strings"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Pending says what a rollout would do to a node. config may be nil.
func (l *Ledger) Pending(n *cluster.Node, config *Config) string {
	switch {
	case n.Lost:
		return "remove by force and replace (its server was deleted)"
	case n.Unusable:
		return "remove and replace (its creation failed half-way)"
	case n.Doomed && !n.Old:
		return "remove"
	case n.Leaving && !n.Doomed:
		return "undo its removal"
	case n.Retired:
		return "remove (retired)"
	case l.c.Installs(n):
		return "install Talos"
	case !n.Described():
		return ""
	}
	var todo []string
	if fields := append(n.Pool.Differences(n.Shape), n.Stale...); len(fields) > 0 {
		todo = append(todo, "replace ("+strings.Join(fields, ", ")+" changed)")
	}
	if config != nil && n.Phase >= record.Configured {
		todo = append(todo, l.changes(n, config.Applied)...)
	}
	return strings.Join(todo, "; ")
}

func (l *Ledger) changes(n *cluster.Node, want record.Applied) []string {
	var todo []string
	if n.Applied.Talos != want.Talos {
		todo = append(todo, "upgrade Talos to "+want.Talos)
	} else if n.Applied.Schematic != want.Schematic {
		todo = append(todo, "upgrade Talos to another schematic")
	}
	if version := l.c.Kubernetes.String(); n.Applied.Kubelet != version || n.Applied.ControlPlaneVersion != want.ControlPlaneVersion {
		todo = append(todo, "upgrade Kubernetes to "+version)
	}
	switch {
	case n.Applied.Revision == "":
		todo = append(todo, "repair drift")
	case n.Dirty || n.Applied != want:
		todo = append(todo, "update config")
	}
	return todo
}

// PhaseUnknown is the phase of a node of which nothing recent is known.
const PhaseUnknown = "Unknown"

// checkDelay is how long a check may be overdue, behind other steps, before what the last one found is too old to tell.
const checkDelay = 30 * time.Minute

// Unknown says why nothing is known of the nodes' health, or returns nothing.
func (l *Ledger) Unknown() string {
	h := l.p.Health
	switch {
	case h.ClusterCode != 0:
		return "The check failed: " + h.ClusterCode.Advice(task.Check)
	case !h.At.IsZero() && record.Elapsed(h.At, l.now, l.c.CheckInterval+checkDelay):
		return "No check has finished since " + h.At.Format(time.RFC3339) + "; see whether the Jobs of status.step get their pods"
	}
	return ""
}

// Phase is a node's phase as the status tells it.
func (l *Ledger) Phase(n *cluster.Node) string {
	switch {
	case n.Lost:
		return "Lost"
	case n.Leaving && !l.mayStay(n):
		return "Removing"
	case n.Busy && n.Dirty:
		return "Updating"
	case n.Leaving || (n.Phase >= record.Joined && l.Unknown() != ""):
		return PhaseUnknown
	case l.Unhealthy(n):
		return "Unhealthy"
	case n.Phase >= record.Joined:
		return "Ready"
	case n.Phase >= record.Configured:
		return "Joining"
	case n.Phase >= record.Installing && l.c.Installs(n):
		return "Installing"
	case !n.Seen:
		return "Planned"
	case n.Phase >= record.Installed && n.ServerID != "":
		return "Configuring"
	}
	return "Provisioning"
}

// Unhealthy reports whether the last look at a node found it sick.
func (l *Ledger) Unhealthy(n *cluster.Node) bool {
	if n.Dirty {
		if last, ok := l.failure("update " + n.Name); ok && last.Code == task.NotRecovered {
			return true
		}
	}
	return n.Lost || l.c.FailedCheck(n)
}

// Running names the steps that are under way.
func (l *Ledger) Running() string {
	var names []string
	for _, s := range l.p.Steps {
		if !failed(s) {
			names = append(names, describe(s, s.Targets))
		}
	}
	return List(names)
}

func describe(s record.Step, targets []record.Target) string {
	switch len(targets) {
	case 0:
		return string(s.Kind)
	case 1:
		return string(s.Kind) + " " + targets[0].Node
	}
	return fmt.Sprintf("%s %d nodes", s.Kind, len(targets))
}

// A Failure is a step that waits to be tried again.
type Failure struct {
	Kind    task.Kind
	Message string
}

// Failures says which steps have failed, and the way on.
func (l *Ledger) Failures() []Failure {
	var out []Failure
	for _, s := range l.p.Steps {
		if !failed(s) {
			continue
		}
		kind, code, targets := s.Kind, s.Code, s.Targets
		if fine, culprit, _ := progress(s, code); culprit {
			targets = targets[fine : fine+1]
		}
		out = append(out, Failure{kind, fmt.Sprintf("step %s failed (Job %s): %s", describe(s, targets), l.JobName(s), code.Advice(kind))})
	}
	return out
}

// JobName is the name of a step's Job and Secret. Kubernetes makes a label of it.
func (l *Ledger) JobName(s record.Step) string { return l.c.CloudName(s.Name, 63) }

// List joins the first few names, so that a message stays short.
func List(names []string) string {
	const most = 4
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
