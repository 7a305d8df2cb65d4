// Package rollout decides which step is next, and says why a node waits. It is pure.
//
// A step lives in the cluster record's ledger from the moment it is decided until
// its result is in the records. Only a step in the ledger has any effect, so a Job
// that is replayed changes nothing.
package rollout

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A Job is what is observed of a step.
type Job struct {
	// Step is the Job's copy of its ledger entry.
	Step record.Step

	// HasTask says that its Secret is observed, and Started that the Job itself is.
	HasTask, Started bool

	// Running means that it has a pod whose container has started.
	Running bool

	Finished bool
	Code     task.Code
}

// A Ledger is the steps of one cluster, during one call.
type Ledger struct {
	c     *cluster.Cluster
	p     *record.Progress
	now   time.Time
	jobs  map[string]Job
	nodes map[string]*cluster.Node

	// recorded are the steps of the observed ledger, and undone those of them that
	// are decided anew because nothing else of them is observed.
	recorded map[string]bool
	undone   []record.Step
}

// Open brings the nodes and the record up to date with the Jobs, by composition name.
// It comes before the nodes are planned.
func Open(c *cluster.Cluster, jobs map[string]Job, now time.Time) *Ledger {
	l := &Ledger{c: c, p: &c.Record.Progress, now: now.UTC().Truncate(time.Second), jobs: jobs, recorded: map[string]bool{}, nodes: make(map[string]*cluster.Node, len(c.Nodes))}
	for _, n := range c.Nodes {
		l.nodes[n.Name] = n
	}
	l.p.JoinFailures, l.p.Health.Unhealthy = maps.Clone(l.p.JoinFailures), slices.Clone(l.p.Health.Unhealthy)
	l.p.Attempted = maps.Clone(l.p.Attempted)
	l.forgetAttempts()
	steps := slices.Clone(l.p.Steps)
	for _, s := range steps {
		l.recorded[s.Name] = true
	}
	// A write from a stale view can take an entry away from a Job that has started.
	serial := l.p.Serial
	for name, job := range jobs {
		if job.Started && !l.recorded[name] && (!job.Finished || job.Step.Serial > serial) {
			steps = append(steps, job.Step)
			l.p.Serial = max(l.p.Serial, job.Step.Serial)
		}
	}
	slices.SortFunc(steps, func(a, b record.Step) int {
		return cmp.Or(cmp.Compare(a.Serial, b.Serial), cmp.Compare(a.Name, b.Name))
	})
	l.p.Steps = nil
	for _, s := range steps {
		l.absorb(s, jobs[s.Name])
	}
	l.stageKubelet()
	return l
}

func (l *Ledger) absorb(s record.Step, job Job) {
	switch {
	case failed(s) && job.Finished:
		l.noteAttempts(s)
		l.suspect(s, s.Code)
		l.p.Steps = append(l.p.Steps, s)
	case failed(s) && !job.Started:
		// Deleting a failed Job asks for another try.
		if isRound(s) {
			l.p.Health.StateDigest = ""
		}
	case !job.Started && !job.HasTask:
		l.undone = append(l.undone, s)
	case !job.Finished:
		s.Failed, s.Code = time.Time{}, 0
		l.enter(s)
	default:
		l.intend(s)
		l.result(s, job.Code)
		if s.Kind == task.Remove || l.inStep(s) {
			l.close(s, job.Code)
			return
		}
		l.occupy(s)
	}
}

func failed(s record.Step) bool { return !s.Failed.IsZero() }

func isRound(s record.Step) bool { return s.Kind == task.Check && !s.Joining }

// target returns the node that a step was for, unless that very server is no longer it.
func (l *Ledger) target(t record.Target) *cluster.Node {
	if n := l.nodes[t.Node]; n != nil && (t.ServerID == "" || t.ServerID == n.ServerID) {
		return n
	}
	return nil
}

func (l *Ledger) inStep(s record.Step) bool {
	return !slices.ContainsFunc(s.Targets, func(t record.Target) bool {
		n := l.target(t)
		return n != nil && n.Phase < record.Gone && !n.InStep()
	})
}

// MayStart reports whether a step's Job may be created: its intent and its task are observed.
func (l *Ledger) MayStart(s record.Step) bool {
	return l.recorded[s.Name] && l.jobs[s.Name].HasTask && l.inStep(s)
}

// AwaitsWrite reports whether a step can move on as soon as this call's writes are
// observed: its intent before its Job starts, or its result after it has ended.
func (l *Ledger) AwaitsWrite() bool {
	return l.running(func(s record.Step) bool {
		job := l.jobs[s.Name]
		return job.Finished || (!job.Started && !l.MayStart(s))
	})
}

// Keeps reports whether a step's Job and Secret must stay.
func (l *Ledger) Keeps(name string) bool {
	return l.recorded[name] || slices.ContainsFunc(l.p.Steps, func(s record.Step) bool { return s.Name == name })
}

func (l *Ledger) enter(s record.Step) {
	l.intend(s)
	l.occupy(s)
}

func (l *Ledger) occupy(s record.Step) {
	l.p.Steps = append(l.p.Steps, s)
	for _, t := range s.Targets {
		if n := l.target(t); n != nil && s.Kind != task.Check {
			n.Busy = true
		}
	}
}

// intend marks what must be assumed once a step may have begun.
func (l *Ledger) intend(s record.Step) {
	l.noteAttempts(s)
	for _, t := range s.Targets {
		n := l.target(t)
		if n == nil {
			continue
		}
		switch s.Kind {
		case task.Install:
			n.Phase = max(n.Phase, record.Installing)
		case task.Configure:
			n.Phase = max(n.Phase, record.Configuring)
		case task.Bootstrap:
			l.c.Record.BootstrapNode = n.Name
		case task.Update:
			n.Dirty = true
		case task.Remove:
			// A server that only seems lost may be restored, and is then a node like any other.
			n.Leaving = n.Leaving || !n.Lost || n.Force
		case task.Sync, task.Keep, task.Check:
		}
	}
}

// stageKubelet lets the kubelets follow once every API server and the manifests have.
func (l *Ledger) stageKubelet() {
	c, want := l.c, l.c.Kubernetes.String()
	if _, running := c.Running(); c.Record.Kubelet == "" && running.Major > 0 {
		c.Record.Kubelet = running.String()
	}
	staged, ok := cluster.ParseVersion(c.Record.Kubelet)
	behind := slices.ContainsFunc(c.Nodes, func(n *cluster.Node) bool {
		return n.Pool.ControlPlane && n.Phase >= record.Configuring && n.Phase < record.Gone && n.Applied.ControlPlaneVersion != want
	})
	if !ok || c.Kubernetes.Less(staged) || l.kubeletsWentAhead() || (!behind && (!c.Record.Bootstrapped || l.p.Synced.ControlPlaneVersion == want)) {
		c.Record.Kubelet = want
	}
}
