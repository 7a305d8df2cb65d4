package rollout

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	firstRetry = time.Minute
	lastRetry  = 30 * time.Minute
)

// A Machine is what is known of a node besides its records.
type Machine struct {
	// Up means that everything that it stands on is ready.
	Up bool

	// Endpoint is the address that a step can dial, if any.
	Endpoint netip.Addr

	// Config is nil while the config that it should have is not known.
	Config *Config
}

// A Config is the machine config that a node should have.
type Config struct {
	Data      []byte
	Applied   record.Applied
	Installer string
}

// World is what the next steps are chosen from, besides the cluster.
type World struct {
	Machines map[*cluster.Node]Machine

	// Objects are for the workload cluster. ObjectsWait names what they lack, if anything.
	Objects     []json.RawMessage
	ObjectsWait string

	// FlannelMTU is for the sync step, or 0.
	FlannelMTU int

	// CNIWait names what the pod network lacks, without which no Node is ready.
	CNIWait string

	// Installation is for the install step. It lacks the SSH key, and is not
	// usable while the credentials are missing.
	Installation func(*cluster.Node) (_ task.Installation, usable bool)
}

// A Decision is a step that is new in the ledger. Its task lacks the cluster's keys.
type Decision struct {
	Step record.Step
	Task task.Task
}

// A Plan is the next steps, and why there are no others.
type Plan struct {
	Decisions []Decision

	// Waiting says what the rollout waits for, where that is no failure.
	Waiting string

	// SyncDue means that the workload cluster lacks something.
	SyncDue bool

	// Delivered means that it has the addons' objects.
	Delivered bool
}

type planner struct {
	*Ledger
	World
	Plan

	paused bool
	epoch  string
}

// Next decides the next steps and enters them in the ledger. It comes after the
// nodes are planned.
func (l *Ledger) Next(w World) Plan {
	p := &planner{Ledger: l, World: w, paused: l.c.Spec.Rollout.Paused}
	clear(l.nodes)
	for _, n := range l.c.Nodes {
		l.nodes[n.Name] = n
	}
	maps.DeleteFunc(l.p.JoinFailures, func(name string, _ int) bool { return l.nodes[name] == nil })
	l.p.Health.Unhealthy = slices.DeleteFunc(l.p.Health.Unhealthy, func(name string) bool { return l.nodes[name] == nil })
	next, due := p.synced()
	p.SyncDue, p.Delivered = due, p.ObjectsWait == "" && next.Objects == l.p.Synced.Objects
	l.p.Steps = slices.DeleteFunc(l.p.Steps, func(s record.Step) bool { return failed(s) && !p.stillWanted(s) })

	p.withdraw()
	if !p.running(inMainLane) {
		p.mainLane()
	}
	p.install()
	p.configure()
	p.join()
	return p.Plan
}

// inMainLane reports whether a step excludes the others of its kind. New nodes are
// brought in beside them.
func inMainLane(s record.Step) bool {
	kind := s.Kind
	return kind != task.Install && kind != task.Configure && !s.Joining
}

func (l *Ledger) running(match func(record.Step) bool) bool {
	return slices.ContainsFunc(l.p.Steps, func(s record.Step) bool { return !failed(s) && match(s) })
}

func (l *Ledger) failure(slotName string) (record.Step, bool) {
	if i := slices.IndexFunc(l.p.Steps, func(s record.Step) bool { return failed(s) && slot(s) == slotName }); i >= 0 {
		return l.p.Steps[i], true
	}
	return record.Step{}, false
}

// stillWanted reports whether a failed step is still to be tried again.
func (p *planner) stillWanted(s record.Step) bool {
	kind := s.Kind
	switch {
	case kind == task.Bootstrap:
		return !p.c.Record.Bootstrapped
	case kind == task.Sync:
		return p.SyncDue
	case isRound(s):
		return len(p.p.Health.Unhealthy) > 0 || p.p.Health.ClusterCode != 0
	}
	fine, culprit, _ := progress(s, s.Code)
	targets := s.Targets[fine:]
	if culprit {
		targets = targets[:1]
	}
	return slices.ContainsFunc(targets, func(t record.Target) bool {
		n := p.target(t)
		switch {
		case kind == task.Keep:
			return n != nil && p.mayStay(n)
		case n == nil || n.Doomed:
			return n != nil && (kind == task.Remove || (kind == task.Update && p.outdated(n)))
		case kind == task.Install:
			return p.c.Installs(n)
		case kind == task.Configure:
			return n.Phase < record.Configured
		case kind == task.Update:
			return n.Dirty
		}
		return kind == task.Check && n.Phase < record.Joined
	})
}

// key is the same for two tries at a step, unless something has changed that could
// make the second one succeed: the spec, the members, or what the step is to establish.
func (p *planner) key(s record.Step, t task.Task) string {
	if p.epoch == "" {
		spec, _ := json.Marshal(p.c.Spec) // it came from JSON
		parts := []string{string(spec), fmt.Sprint(p.c.API.Sources, p.c.TalosSources)}
		for _, n := range p.c.Nodes {
			if n.Phase >= record.Joined {
				parts = append(parts, n.Name)
			}
		}
		p.epoch = digest.Hash(16, parts...)
	}
	// The key is readable in the record and on the Job.
	password := t.Installation.Password
	if password != "" {
		password = p.c.DigestKey.Hash(32, password)
	}
	parts := []string{p.epoch, s.Synced.Objects, t.Installation.User, password}
	for _, target := range s.Targets {
		parts = append(parts, target.Node+target.ServerID+target.Applied.Revision)
	}
	slices.Sort(parts)
	return digest.Hash(8, parts...)
}

// due reports whether a step may start, which after a failure it may not for a while.
func (p *planner) due(d Decision) bool {
	last, ok := p.failure(slot(d.Step))
	// Every try would cut the power of what may be another cluster's node.
	if ok && last.Code == task.HoldsConfig {
		return false
	}
	if !ok || last.InputsDigest != p.key(d.Step, d.Task) {
		return true
	}
	// Robot blocks the management cluster's address after three wrong passwords.
	if last.Code == task.RobotRefused {
		return record.Elapsed(last.Failed, p.now, lastRetry)
	}
	return record.Elapsed(last.Failed, p.now, min(firstRetry<<min(max(last.Attempt, 0), 5), lastRetry))
}

// start enters a step in the ledger.
func (p *planner) start(d Decision) {
	d.Task.Format, d.Task.Kind = task.Format, d.Step.Kind
	d.Step.InputsDigest = p.key(d.Step, d.Task)
	if last, ok := p.failure(slot(d.Step)); ok && last.InputsDigest == d.Step.InputsDigest {
		d.Step.Attempt = last.Attempt + 1
	}
	content, _ := json.Marshal(d.Task) // it has nothing that can fail
	parts := []string{string(content)}
	for _, t := range d.Step.Targets {
		parts = append(parts, p.nodes[t.Node].Applied.Revision)
	}
	// A task may hold credentials, and its name is readable.
	named := func(serial int) string {
		return "step-" + string(d.Step.Kind) + "-" + p.c.DigestKey.Hash(10, append(parts, strconv.Itoa(serial))...)
	}
	// A step whose Secret is slow to appear keeps its name.
	if i := slices.IndexFunc(p.undone, func(s record.Step) bool { return s.Name == named(s.Serial) }); i >= 0 {
		d.Step.Serial = p.undone[i].Serial
	} else {
		p.p.Serial++
		d.Step.Serial = p.p.Serial
	}
	d.Step.Name = named(d.Step.Serial)
	p.enter(d.Step)
	p.Decisions = append(p.Decisions, d)
}

// try starts a step if it is due.
func (p *planner) try(d Decision) bool {
	due := p.due(d)
	if due {
		p.start(d)
	}
	return due
}

func (p *planner) where(match func(*cluster.Node) bool) []*cluster.Node {
	var nodes []*cluster.Node
	for _, n := range p.c.Nodes {
		if match(n) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// controlPlane returns the first control plane that matches, or nil.
func (l *Ledger) controlPlane(match func(*cluster.Node) bool) *cluster.Node {
	for _, n := range l.c.Nodes {
		if !n.Pool.ControlPlane {
			break
		}
		if match(n) {
			return n
		}
	}
	return nil
}
