package rollout

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// progress says how many of a step's targets are fine, and whether the next one
// failed or drifted.
func progress(s record.Step, code task.Code) (fine int, culprit, drifted bool) {
	kind := s.Kind
	if i, ok := code.Culprit(kind); ok && i < len(s.Targets) {
		return i, true, false
	}
	if i, ok := code.Drifted(); ok && i < len(s.Targets) && kind == task.Check {
		return i + 1, false, true
	}
	if code == task.Done {
		return len(s.Targets), false, false
	}
	return 0, false, false
}

// result changes the nodes. It is repeated until their records are observed, so it
// must give the same outcome each time.
func (l *Ledger) result(s record.Step, code task.Code) {
	fine, _, drifted := progress(s, code)
	for i, t := range s.Targets[:fine] {
		n := l.target(t)
		if n == nil {
			continue
		}
		switch s.Kind {
		case task.Install:
			n.Phase = max(n.Phase, record.Installed)
		case task.Configure:
			n.Phase, n.Applied = max(n.Phase, record.Configured), t.Applied
		case task.Update:
			n.Applied, n.Dirty = t.Applied, false
		case task.Remove:
			n.Phase = record.Gone
		case task.Check:
			n.Phase = max(n.Phase, record.Joined)
			if drifted && i == fine-1 {
				n.Applied.Revision = ""
			}
		case task.Bootstrap, task.Sync, task.Keep:
		}
	}
}

// close changes the cluster record, in the same write that takes the step off the ledger.
func (l *Ledger) close(s record.Step, code task.Code) {
	if s.Kind == task.Keep && (code == task.Done || code == task.HalfRemoved) {
		l.closeKeep(s, code)
		return
	}
	if s.Withdrawn && code == task.Transient {
		return
	}
	fine, culprit, drifted := progress(s, code)
	for _, t := range s.Targets[:fine] {
		delete(l.p.JoinFailures, t.Node)
		l.p.Health.Unhealthy = slices.DeleteFunc(l.p.Health.Unhealthy, func(name string) bool { return name == t.Node })
		if n := l.target(t); n != nil && !n.Dirty {
			n.Unproven = false
		}
	}
	l.suspect(s, code)
	if s.Kind == task.Update && blockedByOutage(code) && !s.Repair {
		// Before any other pool is changed, a check must tell which nodes are down.
		l.p.Health.StateDigest = ""
	}
	ok := code == task.Done || drifted
	switch {
	case isRound(s):
		l.closeRound(s, code, fine, culprit)
	case culprit:
		if l.p.JoinFailures == nil {
			l.p.JoinFailures = map[string]int{}
		}
		l.p.JoinFailures[s.Targets[fine].Node]++
	case ok:
		l.succeed(s)
	case s.Kind == task.Remove && untouched(code):
		for _, t := range s.Targets {
			if n := l.target(t); n != nil {
				n.Leaving = false
			}
		}
	}
	// The log of a failed check stays while its node is still unhealthy.
	if !ok || !isRound(s) {
		l.p.Steps = slices.DeleteFunc(l.p.Steps, func(old record.Step) bool { return failed(old) && slot(old) == slot(s) })
	}
	if !ok {
		s.Failed, s.Code = l.now, code
		l.p.Steps = append(l.p.Steps, s)
	}
}

// closeKeep takes a node back, or lets its removal go on. It says nothing of the node's health.
func (l *Ledger) closeKeep(s record.Step, code task.Code) {
	if n := l.target(s.Targets[0]); n != nil {
		n.Leaving, n.HalfRemoved = code != task.Done, code != task.Done
	}
	l.p.Steps = slices.DeleteFunc(l.p.Steps, func(old record.Step) bool { return failed(old) && slot(old) == slot(s) })
	l.p.Health.StateDigest = ""
}

// suspect marks a node that an update may have harmed.
func (l *Ledger) suspect(s record.Step, code task.Code) {
	if s.Kind != task.Update || (code != task.Done && (s.Repair || blockedByOutage(code))) {
		return
	}
	for _, t := range s.Targets {
		if n := l.target(t); n != nil {
			n.Unproven = true
		}
	}
}

// blockedByOutage reports whether a step changed nothing, because its node or others of the pool were down.
func blockedByOutage(code task.Code) bool { return code == task.Unreachable || code == task.PeersDown }

// untouched reports whether a removal gave up before anything that cannot be
// undone, so that the spec may still take it back.
func untouched(code task.Code) bool {
	return slices.Contains([]task.Code{task.DrainBlocked, task.QuorumAtRisk, task.PeersDown, task.StillAlive}, code)
}

func (l *Ledger) succeed(s record.Step) {
	r := &l.c.Record
	switch s.Kind {
	case task.Bootstrap:
		r.Bootstrapped = true
	case task.Sync:
		l.p.Synced = s.Synced
	case task.Install:
		for _, t := range s.Targets {
			if n := l.target(t); n != nil {
				if r.Installed == nil {
					r.Installed = map[int64]string{}
				}
				r.Installed[n.Number] = s.Disk
			}
		}
	case task.Update:
		for _, t := range s.Targets {
			delete(l.p.Attempted, t.Node)
		}
	case task.Configure, task.Remove, task.Keep, task.Check:
	}
}

func (l *Ledger) closeRound(s record.Step, code task.Code, fine int, culprit bool) {
	h := &l.p.Health
	h.StateDigest, h.ClusterCode, h.At, h.Cursor = s.StateDigest, 0, l.now, ""
	if culprit {
		if name := s.Targets[fine].Node; !slices.Contains(h.Unhealthy, name) {
			h.Unhealthy = append(h.Unhealthy, name)
			slices.Sort(h.Unhealthy)
		}
		fine++
	}
	if fine == 0 {
		h.ClusterCode = code
		return
	}
	if fine < len(s.Targets) || s.More {
		h.Cursor = s.Targets[fine-1].Node
	}
}

// slot is the same for a step and its retries.
func slot(s record.Step) string {
	switch kind := s.Kind; {
	case s.Joining:
		return "join"
	case len(s.Targets) > 0 && (kind == task.Install || kind == task.Update || kind == task.Remove || kind == task.Keep):
		return string(s.Kind) + " " + s.Targets[0].Node
	}
	return string(s.Kind)
}
