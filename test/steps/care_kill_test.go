package steps

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// careStories are those of the steps that look after a running cluster.
func careStories() map[string]story {
	rebootedOnce := func(c *cluster, t task.Task) {
		same(c.t, "The node is in service, after one reboot.", restarted{Reboots: 1}, observeRestart(c, t))
	}
	defragmented := func(c *cluster, t task.Task) {
		same(c.t, "Every member is defragmented, and no alarm is left.", databases{Sizes: []int64{300, 300, 300}}, observeDatabases(c, t))
	}
	return map[string]story{
		"Defragment":             {trio, defragment(sized(900, 300)), defragmented},
		"NoSpace":                {trio, defragment(sized(2048, 300), alarmed("cp2", faketalos.NoSpace)), defragmented},
		"RebootWorker":           {workers, restart("w1", asked, withPod), rebootedOnce},
		"RebootControlPlane":     {trio, restart("cp1", asked), rebootedOnce},
		"RebootOnlyControlPlane": {single, restart("cp1", asked), rebootedOnce},
		"RebootAsRepair":         {workers, restart("w1", asRepair, untilRebooted(noKubelet)), rebootedOnce},
		"RemoveAsRepair":         {trio, remove("cp1", replacing, noKubelet), wantRemoved},
	}
}

func TestKilledAtEachCallOfCare(t *testing.T) {
	t.Parallel()
	killAtEachCall(t, careStories(), 10)
}

func TestReplyLostToEachWriteOfCare(t *testing.T) {
	t.Parallel()
	loseEachReply(t, careStories(), 3)
}
