package rollout

import (
	"cmp"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	// maxInstalls keeps within Robot's hourly limit on resets.
	maxInstalls = 4

	// maxConfigBytes keeps a task within a Secret's megabyte.
	maxConfigBytes = 384 << 10
)

// Admission says why a new node may not be given a config yet, or nothing.
func (l *Ledger) Admission(n *cluster.Node) string {
	if n.Pool.ControlPlane {
		// etcd takes no member while one is down or on its way out.
		busy := l.controlPlane(func(o *cluster.Node) bool {
			return o.Phase >= record.Configured && (o.Lost || o.Leaving || (o.Doomed && o.Force) || (o.Busy && o.Phase >= record.Joined))
		})
		if busy != nil {
			return "the change to control plane " + busy.Name
		}
		return ""
	}
	if n.Pool.Site.Root() != l.c.ControlPlane().Site.Root() && l.controlPlane(func(o *cluster.Node) bool { return o.Phase >= record.Configured && !o.Doomed && !o.Applied.KubeSpan }) != nil {
		return "KubeSpan on the control planes"
	}
	return ""
}

func (p *planner) install() {
	room := maxInstalls
	// One try at a time is enough to learn whether Robot takes the password now.
	if slices.ContainsFunc(p.p.Steps, func(s record.Step) bool {
		return s.Kind == task.Install && s.Code == task.RobotRefused
	}) {
		room = 1
	}
	for _, s := range p.p.Steps {
		if s.Kind == task.Install && !failed(s) {
			room--
		}
	}
	for _, n := range p.where(p.c.Installs) {
		how, usable := p.Installation(n)
		if m := p.Machines[n]; room > 0 && usable && !p.paused && m.Up && m.Endpoint.IsValid() && n.Seen && !n.Busy && p.try(p.installStep(n, how)) {
			room--
		}
	}
}

func (p *planner) configure() {
	if p.running(func(s record.Step) bool { return s.Kind == task.Configure }) {
		return
	}
	nodes := p.batch(func(n *cluster.Node, m Machine) bool {
		// A worker's API is silent until a control plane signs its certificate.
		return n.Phase < record.Configured && n.Shape.Delivery == v1alpha1.Push && n.Seen && m.Config != nil && m.Endpoint.IsValid() &&
			!p.c.Installs(n) && (n.Pool.ControlPlane || p.c.Record.Bootstrapped) && p.Admission(n) == ""
	})
	size, counted := 0, map[*Config]bool{}
	for i, n := range nodes {
		if config := p.Machines[n].Config; !counted[config] {
			counted[config] = true
			if size += len(config.Data); size > maxConfigBytes && i > 0 {
				nodes = nodes[:i]
				break
			}
		}
	}
	if len(nodes) > 0 {
		p.tryBatch(p.configureStep(nodes))
	}
}

func (p *planner) join() {
	if !p.c.Record.Bootstrapped || p.CNIWait != "" || p.running(func(s record.Step) bool { return s.Joining }) {
		return
	}
	if nodes := p.batch(func(n *cluster.Node, _ Machine) bool { return n.Phase == record.Configured }); len(nodes) > 0 {
		d := p.checkStep(nodes)
		d.Step.Joining = true
		for i := range d.Task.Nodes {
			d.Task.Nodes[i].Joining = true
		}
		p.tryBatch(d)
	}
}

// batch picks nodes that are up. A step tells of its first failure only, so those
// that have failed before go last, and hold up no other.
func (p *planner) batch(match func(*cluster.Node, Machine) bool) []*cluster.Node {
	nodes := p.where(func(n *cluster.Node) bool {
		if n.Phase >= record.Joined || n.Doomed || n.Busy {
			return false
		}
		m := p.Machines[n]
		return m.Up && n.Address.IsValid() && match(n, m)
	})
	slices.SortStableFunc(nodes, func(a, b *cluster.Node) int { return cmp.Compare(p.p.JoinFailures[a.Name], p.p.JoinFailures[b.Name]) })
	return nodes[:min(len(nodes), task.MaxNodes)]
}

func (p *planner) tryBatch(d Decision) {
	last, _ := p.failure(slot(d.Step))
	_, blamedOne := last.Code.Culprit(last.Kind)
	if blamedOne && p.p.JoinFailures[d.Step.Targets[0].Node] == 0 {
		p.start(d)
		return
	}
	p.try(d)
}
