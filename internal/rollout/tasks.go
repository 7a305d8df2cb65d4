package rollout

import (
	"cmp"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// newStep has what every step needs: its targets, and the control planes through which it reaches the cluster.
func (v View) newStep(kind task.Kind, timeout time.Duration, targets ...*membership.Node) NewStep {
	step := NewStep{
		Step: record.Step{Kind: kind},
		Task: task.Task{
			Format: task.Format, Kind: kind, Timeout: timeout, Bootstrapped: v.Record.Bootstrapped, NoCNI: v.Cluster.CNI == v1alpha1.None,
			ControlPlanes: v.taskNodes(v.ControlPlanes().Filter((*membership.Node).MayHaveConfig)), Nodes: v.taskNodes(targets),
		},
	}
	step.Task = v.withOldNodes(step.Task)
	for _, n := range targets {
		step.Step.Targets = append(step.Step.Targets, record.Target{Node: n.Name, ServerID: n.ServerID})
	}
	return step
}

func (v View) taskNodes(nodes membership.Nodes) []task.Node {
	var out []task.Node
	for _, n := range nodes {
		node := task.Node{Name: n.Name, ControlPlane: n.IsControlPlane(), ServerID: n.ServerID, Configured: n.HasConfig(), Volumes: n.Shape.Volumes.Names()}
		if n.Address.IsValid() {
			node.Address = n.Address.String()
		}
		// A worker's port is open for its first config only.
		dialedDirectly := n.IsControlPlane() || (!n.HasConfig() && n.Shape.Delivery == v1alpha1.Push)
		if endpoint := v.machine(n).Endpoint; dialedDirectly && endpoint.IsValid() && !n.ServerMissing() {
			node.Endpoint = endpoint.String()
		}
		out = append(out, node)
	}
	return out
}

func taskState(a record.Applied) task.State {
	s := task.State{Revision: a.Revision, Talos: a.Talos, Schematic: cmp.Or(a.Schematic, task.EmptySchematic), Kubelet: a.Kubelet, APIServer: a.ControlPlaneVersion}
	if a.Schematic == record.CustomSchematic {
		s.Schematic = ""
	}
	return s
}

// withConfigs makes a step bring its targets to the configs that they should have.
func (v View) withConfigs(step NewStep) NewStep {
	step.Task.Configs = map[string][]byte{}
	for i, t := range step.Step.Targets {
		config := v.Machines[t.Node].Config
		step.Step.Targets[i].Applied = config.Applied
		step.Task.Nodes[i].State = taskState(config.Applied)
		step.Task.Nodes[i].State.Installer = config.Installer
		step.Task.Configs[config.Applied.Revision] = config.Data
	}
	return step
}
