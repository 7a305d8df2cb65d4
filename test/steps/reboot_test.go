package steps

import (
	"bytes"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func TestSectionsThatAreReadAtBoot(t *testing.T) {
	t.Parallel()
	const (
		etcd        = `{cluster: {etcd: {extraArgs: {quota-backend-bytes: "8589934592"}}}}`
		files       = `{machine: {files: [{op: create, path: /var/motd, content: hello, permissions: 420}]}}`
		environment = `{apiVersion: v1alpha1, kind: EnvironmentConfig, variables: {https_proxy: "http://proxy.test"}}`
		auth        = `{apiVersion: v1alpha1, kind: RegistryAuthConfig, name: registry.test, username: ci, password: ` + password + `}`
		legacyAuth  = `{machine: {registries: {config: {registry.test: {auth: {username: ci, password: ` + password + `}}}}}}`
		mirror      = `{machine: {registries: {mirrors: {docker.io: {endpoints: ["https://mirror.test"]}}}}}`
	)
	on := func(talos, name, patch string) scenario {
		return scenario{layout: layout{controlPlanes: 1, workers: 1, talos: talos}, arrange: update(name, patched(patch))}
	}
	applied := func(name string) result { return result{Writes: []string{name + " ApplyConfiguration"}} }
	rebooted := func(name string) result {
		return result{Writes: []string{name + " ApplyConfiguration", name + " Reboot"}}
	}
	// after says whether the node's services were started with the new config.
	runCases(t, map[string]testCase[bool]{
		"Etcd":       {reason: "etcd reads its arguments only when it starts.", args: on(oldTalos, "cp1", etcd), want: rebooted("cp1"), after: true, says: "cluster.etcd"},
		"EtcdOn1.14": {reason: "etcd reads its arguments only when it starts.", args: on(nextTalos, "cp1", etcd), want: rebooted("cp1"), after: true},
		"EtcdRemoved": {
			reason: "Taking a setting away is a change too.",
			args: scenario{layout: layout{controlPlanes: 1, patches: []string{etcd}}, arrange: update("cp1", func(c *cluster, _ string) {
				c.layout.patches = nil
			}, patched())},
			want: rebooted("cp1"), after: true,
		},
		"EtcdOfTwo": {
			reason: "The reboot passes the preflight checks like any other.",
			args:   scenario{layout: pair, impatient: true, arrange: update("cp1", patched(etcd))},
			want:   result{Code: task.QuorumAtRisk},
		},
		"FilesOn1.14":         {reason: "Talos 1.14 asks for no reboot, but writes files only at boot.", args: on(nextTalos, "w1", files), want: rebooted("w1"), after: true},
		"EnvOn1.14":           {reason: "A service keeps the environment that it was started with.", args: on(nextTalos, "w1", rebootPatch), want: rebooted("w1"), after: true},
		"EnvironmentDocument": {reason: "Talos asks for no reboot for any document but v1alpha1.", args: on(oldTalos, "w1", environment), want: rebooted("w1"), after: true},
		"RegistryAuth":        {reason: "containerd reads credentials only when it starts.", args: on(oldTalos, "w1", auth), want: rebooted("w1"), after: true},
		"LegacyRegistryAuth":  {reason: "containerd reads credentials only when it starts.", args: on(oldTalos, "w1", legacyAuth), want: rebooted("w1"), after: true},
		"RegistryAuthOn1.14":  {reason: "Talos 1.14 restarts containerd itself.", args: on(nextTalos, "w1", auth), want: applied("w1")},
		"RegistryMirror":      {reason: "containerd reads mirrors at each pull.", args: on(oldTalos, "w1", mirror), want: applied("w1")},
		"LiveOn1.14":          {reason: "Other changes still need no reboot.", args: on(nextTalos, "cp1", livePatch), want: applied("cp1")},
	}, func(c *cluster, t task.Task) bool {
		return bytes.Equal(c.Node(t.Nodes[0].Name).Booted, t.Configs[t.Nodes[0].State.Revision])
	})
}
