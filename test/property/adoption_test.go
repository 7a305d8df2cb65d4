package property

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// TestRulesHoldInAdoptions goes back and forth through the stages, with stale views, crashes, failed
// steps and pauses. etcd must keep its quorum, and the adoption must then still finish or be undone.
func TestRulesHoldInAdoptions(t *testing.T) {
	for seed := *first; seed < *first+(*sequences+1)/2; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			if broken, story := tell(seed, func(s *sequence) { s.adopt(world.AdoptingClouds[seed%len(world.AdoptingClouds)]) }); broken != "" {
				t.Fatalf("%s\n\nafter: %s\n\nrepeat with -seed %d -sequences 1", broken, strings.Join(story, "\n"), seed)
			}
		})
	}
}

func (s *sequence) adopt(provider string) {
	var old *world.OldCluster
	s.World, old = world.Adopting(s, provider)
	s.note("%s", provider)
	stages := []string{v1alpha1.StageJoin, v1alpha1.StageWorkers, v1alpha1.StageUndo}
	if s.chance(70) {
		s.note("settle")
		s.Ready()
		stages = append(stages, v1alpha1.StageControlPlanes, v1alpha1.StageControlPlanes)
	}
	edit := func(format string, args ...any) {
		s.note(format, args...)
		s.Edit(fmt.Sprintf(format, args...))
	}
	for range movesPerSequence {
		switch s.rng.IntN(8) {
		case 0:
			edit("rollout: {paused: %t}", s.chance(50))
		case 1:
			s.note("forget the references")
			s.Forget()
		case 2:
			edit("patches: [{inline: {machine: {env: {A: a%d}}}}]", s.rng.IntN(2))
		default:
			edit("adopt: {stage: %s}", pick(s, stages...))
		}
		for range s.rng.IntN(40) {
			if s.turn(); !s.Talos.Quorum() {
				s.Fatalf("etcd has lost its quorum: %s", s.Summary())
			}
		}
	}

	s.Talos.Fail = nil
	reach := func(stage, reason string) {
		edit("{adopt: {stage: %s}, rollout: {paused: false}}", stage)
		for range 6 {
			if s.Wait(31 * time.Minute).Settle(); stage == v1alpha1.StageUndo {
				old.Start()
			}
		}
		if s.Condition(v1alpha1.ConditionAdopted).Reason != reason {
			s.Fatalf("the stage %s does not end in %s: %s", stage, reason, s.Summary())
		}
	}
	wantOld, wantMembers := len(old.Nodes), []string{"old-control-1", "old-control-2", "old-control-3"}
	if s.chance(50) {
		reach(v1alpha1.StageUndo, "Undone")
	} else {
		if !slices.Contains(stages, v1alpha1.StageControlPlanes) {
			reach(v1alpha1.StageJoin, "Joined")
		}
		reach(v1alpha1.StageControlPlanes, "Finished")
		wantOld, wantMembers = 0, slices.Sorted(slices.Values(s.Nodes("control-plane")))
	}
	if members := slices.Sorted(maps.Keys(s.Talos.Members)); len(old.Running()) != wantOld || !slices.Equal(members, wantMembers) {
		s.Fatalf("the old nodes %v run, and etcd has %v: %s", old.Running(), members, s.Summary())
	}
}
