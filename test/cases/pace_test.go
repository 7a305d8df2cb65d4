package cases

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// With its circuit breaker open, Crossplane calls again only when the TTL has passed.
func TestOnlyARunningJobIsWaitedFor(t *testing.T) {
	w := world.Running(t, "hcloud")
	w.Edit("patches: [{inline: {machine: {sysctls: {vm.swappiness: '11'}}}}]")

	type state struct{ Step, Job bool }
	got := map[state]map[time.Duration]bool{}
	var last time.Duration
	for range 60 {
		ttl := w.Reconcile().GetMeta().GetTtl().AsDuration()
		s := state{Step: w.Status().Step != ""}
		w.RunJobsIf(func() bool {
			s.Job = true
			return true
		})
		if last = ttl; s == (state{}) {
			continue
		}
		if got[s] == nil {
			got[s] = map[time.Duration]bool{}
		}
		got[s][ttl] = true
	}
	want := map[state]map[time.Duration]bool{
		{Step: true}:            {2 * time.Second: true},
		{Step: true, Job: true}: {10 * time.Second: true},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("TTLs of a rollout: -want, +got:\n%s", diff)
	}
	if last != time.Minute {
		t.Errorf("a settled cluster must be left alone for a minute, got %s", last)
	}
}
