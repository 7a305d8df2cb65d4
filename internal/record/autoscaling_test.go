package record_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// storedAutoscaling is stored text, and is never edited.
const storedAutoscaling = `{"format":2,"contract":"v1.13","pools":{"a":{"site":"eu","last":1,"nodes":[{"n":1,"unneeded":true}]}},` +
	`"progress":{"groups":{"a":{"fsn1":{"replicas":1,"size":2,"uid":"u","generation":7,"unmatched":1,"waitingSince":"2027-01-01T00:00:00Z",` +
	`"marks":{"2":{"digest":"d","since":"2027-01-01T00:00:00Z","expired":true}}}}}}}`

func TestStoredAutoscalingOpens(t *testing.T) {
	got, err := record.DecodeCluster(storedAutoscaling)
	if err != nil {
		t.Fatal(err)
	}
	at := time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)
	want := record.Groups{"fsn1": {Replicas: 1, Size: 2, UID: "u", Generation: 7, Unmatched: 1, WaitingSince: at, Marks: map[int64]record.Mark{2: {Digest: "d", Since: at, Expired: true}}}}
	if diff := cmp.Diff(want, got.Progress.Groups["a"]); diff != "" {
		t.Errorf("the groups: -want, +got:\n%s", diff)
	}
	if n, _ := got.Pools["a"].Node(1); !n.Unneeded {
		t.Error("the autoscaler's choice of a node is lost")
	}
}
