package cases

import (
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func encrypted(t *testing.T, w *world.World, nodes ...string) []bool {
	t.Helper()
	var out []bool
	for _, name := range nodes {
		volume, ok := load(t, w.Config(name)).Volumes().ByName("STATE")
		out = append(out, ok && volume.Encryption() != nil)
	}
	return out
}

func TestAPoolOverridesTheClustersEncryption(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").EditPool("general", "diskEncryption: false").Ready()
	same(t, "off for one pool", []bool{true, false, true}, encrypted(t, w, cp1, w1, w.Nodes("arm")[0]))
	w = world.Running(t, "hcloud", "{talos: {diskEncryption: false}, controlPlane: {diskEncryption: true}}")
	same(t, "on for the control planes", []bool{true, false}, encrypted(t, w, cp1, w1))
}

// Talos accepts a change of encryption, and then cannot mount its volumes at the next boot.
func TestARunningNodeKeepsItsEncryption(t *testing.T) {
	w := running(t)
	w.EditPool("general", "diskEncryption: true").Ready()
	same(t, "steps for spelling out the default", nil, changes(w))

	w.Edit("controlPlane: {diskEncryption: false}").EditPool("general", "{diskEncryption: false, count: 4, "+sysctl+"}").Settle()
	same(t, "only the new node follows", []bool{true, true, false}, encrypted(t, w, cp1, w1, id+"general-4"))
	same(t, "the rest of the edit", "1", load(t, w.Config(w1)).Machine().Sysctls()["vm.swappiness"])
	same(t, "pending", "replace (diskEncryption changed)", node(t, w, w1).Pending)

	w.Edit("controlPlane: {diskEncryption: true}").EditPool("general", "rollout: {replacePolicy: Auto}").Ready()
	same(t, "after the replacement", []bool{false, false, false, false}, encrypted(t, w, w.Nodes("general")...))
}

func TestEncryptionSurvivesAnErasedNodeRecord(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot").Edit("controlPlane: {diskEncryption: false}").EditPool("storage", "diskEncryption: false").Ready()
	w.Edit("controlPlane: {diskEncryption: true}").EditPool("storage", "diskEncryption: true").Settle()
	cloud, dedicated := w.Nodes("control-plane")[0], w.Nodes("storage")[0]
	w.Put(w.Server(cloud).With(nil, "metadata", "annotations", v1alpha1.AnnotationNodeRecord))
	w.Vanish(w.Object("config-storage-1234567"))
	w.Edit(sysctl).Settle()
	for _, name := range []string{cloud, dedicated} {
		same(t, "the patch on "+name, "1", load(t, w.Config(name)).Machine().Sysctls()["vm.swappiness"])
	}
	same(t, "encryption", []bool{false, false}, encrypted(t, w, cloud, dedicated))
}

func TestTurningEncryptionOffRescuesAServerThatWasRefused(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot").EditPool("storage", "{robot: {firewall: true}, servers: [{number: 1234567}]}").Ready()
	// The configure step sends no encrypted config to a mainboard with a poor UUID.
	w.Talos.Fail = func(t task.Task) task.Code {
		if t.Kind == task.Configure && strings.Contains(string(t.Configs[t.Nodes[0].State.Revision]), "nodeID") {
			return task.NodeFailed(0)
		}
		return task.Done
	}
	w.EditPool("storage", "servers: [{number: 1234567}, {number: 1234568}]").Settle()
	contains(t, "the conditions", w.Summary(), "step configure")
	nodes := w.EditPool("storage", "diskEncryption: false").Settle().Nodes("storage")
	same(t, "the new server", "Ready", node(t, w, nodes[1]).Phase)
	same(t, "encryption", []bool{true, false}, encrypted(t, w, nodes...))
}

func TestAnEditDuringConfigureChangesNoEncryption(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot")
	w.Talos.Fail = func(t task.Task) task.Code {
		if t.Kind == task.Configure && !t.Nodes[0].ControlPlane {
			w.EditPool("storage", "{diskEncryption: false, "+sysctl+"}").Reconcile()
		}
		return task.Done
	}
	name := w.Settle().Nodes("storage")[0]
	same(t, "the rest of the edit", "1", load(t, w.Config(name)).Machine().Sysctls()["vm.swappiness"])
	same(t, "encryption", []bool{true}, encrypted(t, w, name))
}

func TestALockOnEncryptionHoldsForPools(t *testing.T) {
	t.Parallel()
	for _, lock := range []string{"talos", "talos.diskEncryption"} {
		w := world.Example(t, "hcloud").Edit("controlPlane: {diskEncryption: false}").EditPool("general", "diskEncryption: false")
		w.Input = world.Parse(t, "{apiVersion: talos.fn.crossplane.io/v1beta1, kind: Input, policy: {locked: ["+lock+"]}}")[0]
		refused(t, w, "spec.controlPlane.diskEncryption: Forbidden", "spec.pools[0].diskEncryption: Forbidden")
	}
}
