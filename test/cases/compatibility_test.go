package cases

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestTalos114RefusesKubernetesThatItCannotRun(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ talos, kubernetes, want string }{
		{"1.14.0", "1.31.9", "use Kubernetes v1.32, v1.33, v1.34, v1.35, v1.36, v1.37"},
		{"1.14.0", "1.38.0", "use Kubernetes v1.32, v1.33, v1.34, v1.35, v1.36, v1.37"},
		{"1.15.0", "1.31.9", "use Kubernetes v1.32 or later"},
	} {
		w := world.Example(t, "hcloud").Edit("{talos: {version: " + tc.talos + "}, kubernetes: {version: " + tc.kubernetes + "}}")
		refused(t, w, "spec.kubernetes.version", tc.want)
	}
}

func TestTheWayToTalos114(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "hcloud", "{talos: {version: 1.13.0}, kubernetes: {version: 1.31.9}, pools: []}")
	refused(t, w.Edit("{talos: {version: 1.14.0}, kubernetes: {version: 1.32.5}}"), "spec.talos.version", "etcd", "v1.13.1")
	w.Edit("{talos: {version: 1.13.1}, kubernetes: {version: 1.31.9}}").Ready()
	refused(t, w.Edit("{talos: {version: 1.14.0}, kubernetes: {version: 1.32.5}}"), "spec.talos.version", "finish the Kubernetes upgrade first")
	w.Edit("talos: {version: 1.13.1}").Ready()
	w.Edit("talos: {version: 1.14.0}").Ready()
	same(t, "Talos", "v1.14.0", w.Talos.Node(cp3).State.Talos)
}
