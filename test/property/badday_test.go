package property

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// TestRulesHoldOnBadDays mixes backups, disasters, restores, repairs, reboots, windows, revocations and lasting refusals into the sequences.
func TestRulesHoldOnBadDays(t *testing.T) {
	for seed := *first; seed < *first+(*sequences+1)/2; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			if broken, story := play(seed, (*sequence).badDayMove, nil); broken != "" {
				t.Fatalf("%s\n\nafter: %s\n\nrepeat with -seed %d -sequences 1", broken, strings.Join(story, "\n"), seed)
			}
		})
	}
}

// A badDay is what a sequence of badDayMove remembers.
type badDay struct {
	// ids counts the ids and generations that were given out.
	ids int
}

func (s *sequence) nextID() int {
	s.badDay.ids++
	return s.badDay.ids
}

func (s *sequence) badDayMove() {
	if s.badDay == nil {
		s.prepareForBadDay()
	}
	switch s.rng.IntN(14) {
	case 0, 1:
		s.try(s.maintain)
	case 2:
		s.editAndRevert(pick(s, s.maintain, s.restore))
	case 3:
		s.try(s.revoke)
		s.turns(40)
	case 4:
		s.disaster()
		s.turns(6)
		s.try(s.restore)
		s.turns(30)
	case 5:
		s.try(s.restore)
	case 6, 7:
		s.lastingFault()
	case 8:
		s.etcdTrouble()
	case 9:
		s.lastingRefusal()
	default:
		s.anyMove()
	}
}

func (s *sequence) prepareForBadDay() {
	s.badDay = &badDay{}
	s.PutBackupSecrets().Talos.Etcd.Data = "precious"
	s.Edit(world.Backups).Edit("controlPlane: {repair: {after: 2m}}").EditPool("a", "repair: {after: 2m}")
	s.note("back up, and turn repair on")
	s.Ready()
}

func (s *sequence) maintain() {
	switch s.rng.IntN(4) {
	case 0:
		s.change("rollout: {reboot: [{pool: %s, id: %d}]}", pick(s, "a", "control-plane"), s.nextID())
	case 1:
		s.change("rollout: {reboot: [{node: %s, id: %d}]}", s.node(), s.nextID())
	case 2:
		s.change("rollout: {windows: %s}", pick(s, `[{schedule: "*/20 * * * *", duration: 10m}]`, `[{schedule: "0 0 1 7 *", duration: 1h}]`, "[]"))
	default:
		s.upgrade()
	}
}

func (s *sequence) revoke() { s.change("%s: {generation: %d}", pick(s, "access", "pki"), s.nextID()) }

func (s *sequence) restore() {
	s.change("%s", world.Restore(fmt.Sprint(s.nextID()), "latest"))
	s.change("etcd: {restore: {force: %t}}", s.chance(40))
}

// disaster takes most of the control planes, or all.
func (s *sequence) disaster() {
	spared := s.rng.IntN(4)
	for i, node := range s.Nodes("control-plane") {
		switch {
		case i == spared:
		case s.chance(50) && s.runs(node):
			s.note("%s is deleted at the console", node)
			s.Destroy(node)
		default:
			s.note("%s is dead", node)
			s.Talos.Dead[node] = true
		}
	}
	s.Poll()
}

// lastingFault gives repair the time to act.
func (s *sequence) lastingFault() {
	node, what := s.node(), pick(s, "stuck", "sick", "dead")
	s.note("%s is %s for a long time", node, what)
	s.Talos.Dead[node], s.Talos.Sick[node], s.Talos.Stuck[node] = what == "dead", what != "dead", what == "stuck"
	if s.Talos.HasVolume[node] = s.chance(25); s.Talos.HasVolume[node] {
		s.note("a volume is tied to it")
	}
	s.Wait(30 * time.Minute)
	for range 4 {
		s.turns(20)
		s.Wait(2 * time.Minute)
	}
}

func (s *sequence) etcdTrouble() {
	e := &s.Talos.Etcd
	e.Size, e.Full, e.StoreFails = 500<<20, s.chance(50), pick(s, task.Done, task.StoreFailed)
	s.note("etcd is fragmented; full: %t; the store fails with %d", e.Full, e.StoreFails)
	s.Wait(6 * time.Hour)
}

// lastingRefusal leaves a bad edit in place while things go on.
func (s *sequence) lastingRefusal() {
	good := s.XR
	s.change("%s", pick(s, "controlPlane: {count: 2}", "poolz: []", "etcd: {backup: {keep: 0}}"))
	s.Wait(6 * time.Hour)
	s.turns(20)
	s.note("undo")
	s.XR = good
}

// endBadDay does what an operator would: it lifts what holds the cluster back, and restores it if its quorum is gone for good.
func (s *sequence) endBadDay() {
	s.Talos.Etcd.StoreFails = task.Done
	s.Edit(world.Backups).Edit("rollout: {windows: []}")
	for range 3 {
		s.Wait(time.Hour).Poll()
		if s.Settle(); !s.Talos.Quorum() {
			s.change("%s", world.Restore(fmt.Sprint(s.nextID()), "latest"))
		}
	}
}

func (s *sequence) wantDataKept() {
	if e := s.Talos.Etcd; e.Data != "precious" || e.Recoveries > e.Wipes || s.Talos.Bootstraps != 1 {
		s.Fatalf("the cluster has the data %q, after %d bootstraps, %d wipes and %d recoveries", e.Data, s.Talos.Bootstraps, e.Wipes, e.Recoveries)
	}
	if !s.Condition("BackedUp").Ok {
		s.Fatalf("a settled cluster is not backed up: %s", s.Summary())
	}
}
