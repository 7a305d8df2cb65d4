package world

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// run does what the real step promises, its own gates included.
func (s *Talos) run(t task.Task) task.Code {
	if s.Bootstraps > 0 {
		s.admitMembers()
	}
	if s.Old != nil {
		s.Old.checkStep(t)
	}
	switch t.Kind {
	case task.Inspect:
		return s.Old.inspect(t)
	case task.Disown:
		s.Old.Disowned = true
		return task.Done
	case task.Install:
		s.Installs[t.Installation.Number]++
		return task.Done
	case task.Configure:
		return s.configure(t)
	case task.Bootstrap:
		return s.bootstrap(t)
	case task.Update:
		return s.update(t)
	case task.Remove:
		if code := s.refuseRepair(t); code != task.Done {
			return code
		}
		return s.remove(t)
	case task.Reboot:
		return s.reboot(t)
	case task.Backup:
		defer func() { s.adminsIn[s.backupName] = s.Admins }()
		return s.backup(t)
	case task.Restore:
		return s.restoreWithAdmins(t)
	case task.Image:
		return s.w.Images.run(t)
	case task.Defragment:
		return s.defragment()
	case task.Sync, task.Keep, task.Check:
	}
	if !s.quorum("") {
		return task.ClusterDown
	}
	switch {
	case t.Kind == task.Check:
		return s.check(t)
	case t.Manifest != nil:
		return s.w.syncManifest(t.Manifest)
	case t.Kind == task.Sync:
		s.sync(t)
	case s.Removed[t.Nodes[0].Name]:
		return task.HalfRemoved
	}
	return task.Done
}

// restoreWithAdmins brings back the bindings that the backup has.
func (s *Talos) restoreWithAdmins(t task.Task) task.Code {
	wipes := s.Etcd.Wipes
	code := s.restore(t)
	if s.Etcd.Wipes > wipes {
		s.Admins, s.adminsRestored = s.adminsIn[s.backupName], true
	}
	return code
}

func (s *Talos) sync(t task.Task) {
	if s.Admins, s.adminsRestored = t.Admins, false; t.OnlyAdmins {
		return
	}
	if !t.NoPrune || len(t.Objects) >= len(s.Objects) {
		s.Objects = t.Objects
	}
	s.FlannelMTU = t.FlannelMTU
	for _, n := range t.Nodes {
		had := s.Taints[n.Name]
		s.Taints[n.Name] = slices.DeleteFunc(slices.Clone(n.Taints), func(t task.Taint) bool {
			return n.DeferEviction && t.Effect == "NoExecute" && !slices.Contains(had, t)
		})
	}
}

func (s *Talos) admitMembers() {
	if s.Etcd.wiped {
		return
	}
	for id, n := range s.nodes {
		if s.up[id] && !s.Removed[n.Name] && s.healthy(n.Name) && bytes.Contains(n.Config, []byte("type: controlplane")) && (len(s.Members) == 0 || s.quorum("")) {
			s.Members[n.Name] = true
		}
	}
}

func (s *Talos) answers(name string) bool {
	return s.Node(name) != nil && !s.Dead[name] && !s.Removed[name]
}

func (s *Talos) healthy(name string) bool {
	return s.answers(name) && !s.Sick[name] && !bytes.Contains(s.Node(name).Config, []byte(Poison)) && s.w.mountsAll(name)
}

// quorum reports whether etcd would have a majority without one member.
func (s *Talos) quorum(without string) bool {
	healthy, all := 0, 0
	for name := range s.Members {
		if name != without {
			all++
			if s.healthy(name) {
				healthy++
			}
		}
	}
	return 2*healthy > all
}

// Quorum reports whether etcd works.
func (s *Talos) Quorum() bool {
	s.boot()
	return s.quorum("")
}

// gate lets a healthy node be disrupted only while enough others are well.
func (s *Talos) gate(t task.Task) task.Code {
	n := t.Nodes[0]
	if !t.Bootstrapped || !s.healthy(n.Name) {
		return task.Done
	}
	if !s.quorum("") {
		return task.ClusterDown
	}
	for name := range s.Members {
		if s.Members[n.Name] && !s.healthy(name) {
			return task.QuorumAtRisk
		}
	}
	down := slices.DeleteFunc(slices.Clone(t.Disruption.Peers), s.healthy)
	if !n.ControlPlane && len(down) >= t.Disruption.MaxUnavailable {
		return task.PeersDown
	}
	return task.Done
}

func (s *Talos) configure(t task.Task) task.Code {
	code := task.Done
	for i, n := range t.Nodes {
		id := s.id(n)
		switch {
		case !s.up[id] || s.Dead[n.Name] || n.Endpoint == "":
			if code == task.Done {
				code = task.NodeFailed(i)
			}
		case s.Refuses[n.Name] != task.Done && i == 0:
			code = s.Refuses[n.Name]
		case s.Refuses[n.Name] != task.Done:
			code = cmp.Or(code, task.NodeRefused(i))
		case s.nodes[id] == nil:
			s.nodes[id] = &Node{Name: n.Name, Config: t.Configs[n.State.Revision], State: n.State}
			delete(s.Removed, n.Name)
		}
	}
	return code
}

func (s *Talos) bootstrap(t task.Task) task.Code {
	for _, n := range t.ControlPlanes {
		if !s.answers(n.Name) {
			return task.Unreachable
		}
	}
	if s.Etcd.wiped && s.Bootstraps > 0 {
		s.w.t.Fatalf("an empty etcd is founded in the middle of a restore")
	}
	s.Etcd.wiped = false
	// Only the control planes in the task are probed. A blank node accepts a second bootstrap.
	if !slices.ContainsFunc(t.ControlPlanes, func(n task.Node) bool { return s.Members[n.Name] }) {
		for name := range s.Members {
			if s.Node(name) != nil {
				s.w.t.Fatalf("a second cluster is founded while %s runs the first", name)
			}
		}
		s.Bootstraps++
		s.Members = map[string]bool{t.Nodes[0].Name: true}
	}
	if s.admitMembers(); !s.quorum("") {
		return task.ClusterDown
	}
	return task.Done
}

func (s *Talos) update(t task.Task) task.Code {
	n := t.Nodes[0]
	if !s.answers(n.Name) {
		return task.Unreachable
	}
	if code := cmp.Or(s.refuseOlderAuthority(t), s.refuseDowngrade(t), s.gate(t)); code != task.Done {
		return code
	}
	node := s.Node(n.Name)
	node.Config, node.State = t.Configs[n.State.Revision], n.State
	s.w.checkSkew(node)
	if t.Bootstrapped && !s.healthy(n.Name) {
		return task.NotRecovered
	}
	return task.Done
}

// refuseDowngrade leaves a node alone that runs a newer minor version than the function has installed.
func (s *Talos) refuseDowngrade(t task.Task) task.Code {
	n := t.Nodes[0]
	node := s.Node(n.Name)
	foreign := func(runs int, want, ours string) bool {
		return want != "" && runs > max(minor(versionMinor, []byte(want)), minor(versionMinor, []byte(ours)))
	}
	kubelet := minor(kubeletMinor, node.Config)
	aheadOfAnAPIServer := slices.ContainsFunc(t.ControlPlanes, func(cp task.Node) bool {
		return s.healthy(cp.Name) && minor(apiServerMinor, s.Node(cp.Name).Config) < kubelet
	})
	switch {
	case foreign(minor(versionMinor, []byte(node.State.Talos)), n.State.Talos, n.Ours.Talos):
		return task.NewerTalos
	case !t.Bootstrapped:
	case foreign(minor(apiServerMinor, node.Config), n.State.APIServer, n.Ours.APIServer):
		return task.NewerKubernetes
	case foreign(kubelet, n.State.Kubelet, n.Ours.Kubelet) && !aheadOfAnAPIServer:
		return task.NewerKubelet
	}
	return task.Done
}

var versionMinor = regexp.MustCompile(`^v1\.(\d+)`)

func (s *Talos) remove(t task.Task) task.Code {
	n := t.Nodes[0]
	alive := s.answers(n.Name)
	switch {
	case s.Removed[n.Name]:
	case alive && t.Removal.IfDead:
		return task.StillAlive
	case !t.Bootstrapped:
		if len(s.Members) > 1 && s.Members[n.Name] && s.quorum("") {
			if !s.quorum(n.Name) {
				return task.QuorumAtRisk
			}
			delete(s.Members, n.Name)
		}
	case !s.quorum(""):
		return task.ClusterDown
	case !alive && s.Dead[n.Name] && !t.Removal.Force && !t.Removal.MayBeDead:
		return task.Unreachable
	case s.Members[n.Name] && !s.quorum(n.Name):
		return task.QuorumAtRisk
	case s.gate(t) != task.Done:
		return s.gate(t)
	case alive && s.Pinned[n.Name] && !t.Removal.Force:
		return task.DrainBlocked
	}
	if t.Bootstrapped {
		delete(s.Members, n.Name)
	}
	if s.Removed[n.Name] = true; t.Removal.Reset {
		delete(s.nodes, s.id(n))
	}
	return task.Done
}

func (s *Talos) check(t task.Task) task.Code {
	if s.Etcd.Full {
		return task.EtcdFull
	}
	for name := range s.Members {
		if !slices.ContainsFunc(slices.Concat(t.ControlPlanes, t.Newcomers), func(n task.Node) bool { return n.Name == name }) {
			return task.UnknownMember
		}
	}
	for i, n := range t.Nodes {
		switch s.examine(n).Outcome {
		case task.Unhealthy:
			return task.NodeFailed(i)
		case task.Drifted:
			return task.NodeDrifted(i)
		case task.Healthy:
		}
	}
	return task.Done
}
