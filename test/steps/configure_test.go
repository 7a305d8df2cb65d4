package steps

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

func TestConfigure(t *testing.T) {
	t.Parallel()
	all := func(c *cluster) task.Task { return c.task(task.Configure) }
	one, three := layout{controlPlanes: 1, blank: true}, layout{controlPlanes: 3, blank: true}
	unknownKey := func(c *cluster) task.Task {
		c.wantBytes("cp1", append([]byte("wrongSection:\n  password: "+password+"\n"), ours().render("cp1", oldKube)...))
		return all(c)
	}
	robot := func(c *cluster) task.Task {
		c.addRobot("w-robot")
		return c.task(task.Configure, "w-robot")
	}
	// after lists the machines that run the config which the task has for them.
	runCases(t, map[string]testCase[[]string]{
		"Blank": {
			reason: "Every node in maintenance mode gets its config.",
			args:   scenario{layout: three, arrange: all},
			want:   result{Writes: []string{"cp1 ApplyConfiguration", "cp2 ApplyConfiguration", "cp3 ApplyConfiguration"}},
			after:  []string{"cp1", "cp2", "cp3"},
		},
		"LegacyMaintenanceMode": {
			reason: "Talos 1.12 answers few calls in maintenance mode.",
			args:   scenario{layout: layout{controlPlanes: 1, blank: true, talos: legacyTalos}, arrange: all},
			want:   result{Writes: []string{"cp1 ApplyConfiguration"}},
			after:  []string{"cp1"},
		},
		"HoldsCertificate": {
			reason: "A node that has the cluster's certificate is done, whatever its config: changes are for update.",
			args: scenario{layout: layout{controlPlanes: 1, noBootstrap: true}, arrange: func(c *cluster) task.Task {
				c.get("cp1").Configured = false
				c.wantConfig("cp1", oldKube, livePatch)
				return all(c)
			}},
		},
		"DedicatedWorker": {
			reason: "A dedicated server has no name to check until its config gives it one.",
			args:   scenario{layout: layout{controlPlanes: 1}, arrange: robot},
			want:   result{Writes: []string{"321 ApplyConfiguration"}},
			after:  []string{"w-robot"},
		},
		"WasConfigured": {
			reason: "What answers in maintenance mode for a configured node is somebody else, and gets no keys.",
			args: scenario{layout: three, arrange: func(c *cluster) task.Task {
				c.get("cp2").Configured = true
				return all(c)
			}},
			want:  result{Code: task.NodeFailed(1), Writes: []string{"cp1 ApplyConfiguration", "cp3 ApplyConfiguration"}},
			after: []string{"cp1", "cp3"},
		},
		"AnotherBlankServer": {
			reason: "A server that the cloud calls something else gets no keys.",
			args: scenario{layout: one, arrange: func(c *cluster) task.Task {
				c.usurp("cp1", "other", nil)
				return all(c)
			}},
			want: result{Code: task.NodeFailed(0)},
			says: `another hostname, "other"`,
		},
		"AnotherCluster": {
			reason: "A node of another cluster is not in maintenance mode.",
			args: scenario{layout: one, timeoutAt: "cannot find maintenance mode", arrange: func(c *cluster) task.Task {
				c.usurp("cp1", "cp1", theirs().render("cp1", oldKube))
				return all(c)
			}},
			want: result{Code: task.NodeFailed(0)},
		},
		"Invalid": {
			reason: "A refusal is lasting, and is logged without the value that it quotes.",
			args: scenario{layout: one, arrange: func(c *cluster) task.Task {
				c.wantConfig("cp1", oldKube, live(faketalos.Reject))
				return all(c)
			}},
			want: result{Code: task.ConfigRejected, Writes: []string{"cp1 ApplyConfiguration"}},
			says: "invalid token ***",
		},
		"UnknownKey": {
			reason: "Talos quotes the YAML that it does not know. The log keeps the keys and drops the values.",
			args:   scenario{layout: one, arrange: unknownKey},
			want:   result{Code: task.ConfigRejected, Writes: []string{"cp1 ApplyConfiguration"}},
			says:   "wrongSection:",
		},
		"UnknownKeyOnLegacy": {
			reason: "Talos 1.12 gives this refusal no code.",
			args:   scenario{layout: layout{controlPlanes: 1, blank: true, talos: legacyTalos}, arrange: unknownKey},
			want:   result{Code: task.ConfigRejected, Writes: []string{"cp1 ApplyConfiguration"}},
		},
	}, configured)
}

func configured(c *cluster, t task.Task) []string {
	var names []string
	for _, n := range t.Nodes {
		for _, s := range c.Nodes() {
			if s.Hostname == n.Name && s.Revision() == n.State.Revision {
				names = append(names, n.Name)
			}
		}
	}
	return names
}
