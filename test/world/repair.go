package world

import "github.com/functiontaloscluster/function-talos-cluster/internal/task"

func (s *Talos) reboot(t task.Task) task.Code {
	name := t.Nodes[0].Name
	switch {
	case !s.answers(name):
		return task.Unreachable
	case t.Restart.Repair && s.healthy(name):
		return task.NotNeeded
	case s.gate(t) != task.Done:
		return s.gate(t)
	case s.healthy(name) && s.Pinned[name]:
		return task.DrainBlocked
	}
	if node := s.Node(name); node.rebootedFor != t.Restart.Token {
		node.rebootedFor = t.Restart.Token
		s.Reboots[name]++
		if s.Stuck[name] {
			delete(s.Stuck, name)
			delete(s.Sick, name)
		}
	}
	if !s.healthy(name) {
		return task.NotRecovered
	}
	return task.Done
}

// refuseRepair is what the remove step finds before it removes a node that nobody has asked to go, or whose data it is to spare.
func (s *Talos) refuseRepair(t task.Task) task.Code {
	switch name := t.Nodes[0].Name; {
	case t.Removal.SpareData && s.HasVolume[name] && !s.Removed[name]:
		return task.HoldsData
	case !t.Removal.Repair || s.Removed[name]:
	case s.healthy(name):
		return task.NotNeeded
	case s.HasVolume[name]:
		return task.HoldsData
	}
	return task.Done
}
