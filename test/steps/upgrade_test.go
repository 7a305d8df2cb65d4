package steps

import (
	"context"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// bootImages are the versions of Talos that a node runs, and that a rollback would boot.
type bootImages struct{ Running, Fallback string }

func observeImages(c *cluster, t task.Task) bootImages {
	s := c.Node(t.Nodes[0].Name)
	return bootImages{Running: s.Image.Talos, Fallback: s.Fallback.Talos}
}

// killedAt runs an update that is killed before its first call of a method.
func killedAt(method string) change {
	return func(c *cluster, name string) {
		if !c.killAt(c.task(task.Update, name), func(call faketalos.Call) bool { return strings.HasSuffix(call.Method, method) }) {
			c.t.Fatalf("the first run did not call %s", method)
		}
	}
}

func TestUpgradeKeepsTheRollbackImage(t *testing.T) {
	t.Parallel()
	installed, done := []string{"w1 Pull", "w1 Upgrade", "w1 Reboot"}, bootImages{Running: newTalos, Fallback: oldTalos}
	failsWith := func(want task.Code, edit func(*task.Task)) change {
		return func(c *cluster, name string) {
			got, _ := c.play(edited(update(name), edit)(c), scenario{})
			same(c.t, "The first run fails.", want, got.Code)
		}
	}
	runCases(t, map[string]testCase[bootImages]{
		"DrainBlocked": {
			reason: "Nothing is installed on a node that cannot be drained.",
			args:   scenario{layout: workers, arrange: edited(update("w1", withProtectedPod, upgraded), shortDrain)},
			want:   result{Code: task.DrainBlocked, Writes: installed[:1]},
			after:  bootImages{Running: oldTalos},
		},
		"AfterBlockedDrain": {
			reason: "The retry is the first install of this boot.",
			args: scenario{layout: workers, arrange: update("w1", withProtectedPod, upgraded, failsWith(task.DrainBlocked, shortDrain), func(c *cluster, _ string) {
				if err := c.kube.CoreV1().Pods("default").Delete(context.Background(), "app", metav1.DeleteOptions{}); err != nil {
					c.t.Fatal(err)
				}
			})},
			want:  result{Writes: installed},
			after: done,
		},
		"KilledBeforeTheReboot": {
			reason: "The second run only asks whether the installer has ended.",
			args:   scenario{layout: workers, arrange: update("w1", upgraded, killedAt("/Reboot"))},
			want:   result{Writes: installed},
			after:  done,
			says:   "has run since this boot",
		},
		"AnotherVersionAfterAKill": {
			reason: "What the first run installed is booted before the next version is installed.",
			args: scenario{layout: workers, arrange: update("w1", upgraded, killedAt("/Reboot"), func(c *cluster, name string) {
				c.wantTalos(name, nextTalos, task.EmptySchematic)
			})},
			want:  result{Writes: append(installed, installed...)},
			after: bootImages{Running: nextTalos, Fallback: newTalos},
		},
		"AfterFailedInstaller": {
			reason: "An installer that reported a failure costs no reboot.",
			args: scenario{layout: workers, arrange: update("w1", upgraded, faulty(faketalos.Faults{Install: true}),
				failsWith(task.UpgradeFailed, func(*task.Task) {}), faulty(faketalos.Faults{}))},
			want:  result{Writes: installed},
			after: done,
		},
		"PinnedByDigest": {
			reason: "Talos stores the image without its tag, and finds it only by that name.",
			args: scenario{layout: workers, impatient: true, arrange: update("w1", upgraded, func(c *cluster, name string) {
				c.get(name).State.Installer += "@sha256:" + strings.Repeat("5e", 32)
			})},
			want:  result{Writes: installed},
			after: done,
		},
	}, observeImages)
}
