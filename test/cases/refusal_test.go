package cases

import (
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestNodeThatRefusesItsConfigHoldsBackNoOther(t *testing.T) {
	cases := map[string]struct {
		refuses int
		code    task.Code
		remedy  string
	}{
		"First":  {refuses: 0, code: task.PoorUUID, remedy: "diskEncryption: false"},
		"Middle": {refuses: 1, code: task.WrongLink, remedy: "link"},
		"Last":   {refuses: 2, code: task.ConfigRejected, remedy: "correct the patches"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world.Running(t, "hcloud", "pools: [{name: general, count: 0, machineType: cx33, zones: [fsn1], configDelivery: Push}]")
			workers := []string{w1, w2, w3}
			bad := workers[tc.refuses]
			w.Talos.Refuses[bad] = tc.code
			// No time passes, so nothing here waits for a retry.
			w.EditPool("general", "count: 3").Settle()
			for _, name := range workers {
				same(t, name+" is Ready", name != bad, node(t, w, name).Phase == "Ready")
			}
			contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "configure "+bad, tc.remedy)

			delete(w.Talos.Refuses, bad)
			w.Wait(time.Hour).Ready()
		})
	}
}
