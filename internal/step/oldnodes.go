package step

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// refuseHarmToOldNodes refuses a task that would change a node from before the adoption, or found a second cluster with its keys.
func refuseHarmToOldNodes(t task.Task) error {
	if t.Adoption != nil && (t.Kind == task.Bootstrap || t.Kind == task.Restore) {
		return failure.New(task.BadTask, "cannot %s a cluster that is being adopted: it has an etcd already", t.Kind)
	}
	takesOld := slices.Contains([]task.Kind{task.Remove, task.Keep, task.Check, task.Sync}, t.Kind)
	for _, n := range t.Nodes {
		switch {
		case !n.Old && isOld(t, n.Name):
			return failure.New(task.BadTask, "cannot %s %s: a node from before the adoption has the same name", t.Kind, n.Name)
		case n.Old && !takesOld:
			return failure.New(task.BadTask, "cannot %s %s: it is from before the adoption", t.Kind, n.Name)
		case n.Old && t.Removal.Reset:
			return failure.New(task.BadTask, "cannot reset %s: it is from before the adoption, and must be able to come back", n.Name)
		}
	}
	return nil
}

func isOld(t task.Task, name string) bool {
	return t.Adoption != nil && slices.ContainsFunc(t.Adoption.OldNodes, func(n task.Node) bool { return n.Name == name })
}

func withoutOld(nodes []task.Node) []task.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n task.Node) bool { return n.Old })
}
