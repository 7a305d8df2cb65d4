package property

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// A sequence is the test of its world, so that a broken rule ends it and not the whole test.
type sequence struct {
	*world.World

	rng   *rand.Rand
	story []string
	cloud cloud

	// orphans are servers whose resources vanished.
	orphans []string

	// outage is what every step fails with, unless it is Done.
	outage task.Code

	// upgraded is the last edit of the Kubernetes version.
	upgraded string

	// badDay is nil unless the sequence has backups and repair.
	badDay *badDay

	// scaling is nil unless the sequence has an autoscaler.
	scaling *scaling
}

type brokenRule string

func (s *sequence) Helper() {}

func (s *sequence) Fatalf(format string, args ...any) {
	panic(brokenRule(fmt.Sprintf(format, args...)))
}

func (s *sequence) note(format string, args ...any) {
	s.story = append(s.story, fmt.Sprintf(format, args...))
}

func pick[T any](s *sequence, from ...T) T { return from[s.rng.IntN(len(from))] }

func (s *sequence) chance(percent int) bool { return s.rng.IntN(100) < percent }

const movesPerSequence = 10

// play returns the rule that was broken, if any, and what led up to it.
func play(seed int, move func(*sequence), wrap func(*world.World, run) run) (broken string, story []string) {
	return tell(seed, func(s *sequence) { s.playMoves(seed, move, wrap) })
}

// tell runs any sequence until it ends, or breaks a rule.
func tell(seed int, whole func(*sequence)) (broken string, story []string) {
	s := &sequence{rng: rand.New(rand.NewPCG(uint64(seed), 1))}
	defer func() {
		r := recover()
		if rule, ok := r.(brokenRule); ok {
			broken, story = string(rule), s.story
		} else if r != nil {
			panic(r)
		}
	}()
	whole(s)
	return "", nil
}

func (s *sequence) playMoves(seed int, move func(*sequence), wrap func(*world.World, run) run) {
	s.cloud = clouds[seed%len(clouds)]
	s.World = world.Example(s, s.cloud.example)
	// Reports are only detail, so the rules hold whether none, some or all of them are lost.
	lost := rand.New(rand.NewPCG(uint64(seed), 2))
	lostOfFour := []int{0, 0, 1, 2, 4}[lost.IntN(5)]
	s.Talos.LosesReport = func(task.Task) bool { return lost.IntN(4) < lostOfFour }
	if wrap != nil {
		s.Run = wrap(s.World, s.Run)
	}
	s.Edit("pools: [" + s.cloud.pool("a", 2) + s.cloud.extraPool + "]")
	s.note("%s", s.cloud.example)
	if s.chance(70) {
		s.note("settle")
		s.Ready()
	}
	for range movesPerSequence {
		move(s)
		s.turns(10)
	}
	s.heal()
}

func (s *sequence) anyMove() {
	switch s.rng.IntN(10) {
	case 0, 1, 2, 3:
		s.try(s.edit)
	case 4:
		s.editAndRevert(s.edit)
	case 5:
		s.editAndRevert(s.slip)
	case 6:
		s.cutOff(func() { s.editAndRevert(pick(s, s.edit, s.editPool, s.slip)) })
	default:
		s.mishap()
	}
}

// revertPoolEditInOutage is one of anyMove's rarer moves.
func (s *sequence) revertPoolEditInOutage() { s.cutOff(func() { s.editAndRevert(s.editPool) }) }

func (s *sequence) reconcile() {
	s.ReconcileWith(world.Faults{Seed: s.rng.Uint64(), Stale: s.chance(30), Crash: s.chance(15)})
}

// fail makes a few steps fail, or during an outage all.
func (s *sequence) fail() {
	s.Talos.Fail = func(t task.Task) task.Code {
		if s.outage == task.Done && s.chance(8) {
			code := pick(s, task.Transient, task.Unreachable, task.ClusterDown, task.NodeFailed(0))
			// From a restore this is no failure: it says that the backup is verified.
			if t.Kind == task.Restore && code == task.NodeFailed(0) {
				return task.StoreFailed
			}
			return code
		}
		return s.outage
	}
}

func (s *sequence) turns(fewerThan int) {
	for range s.rng.IntN(fewerThan) {
		s.turn()
	}
}

func (s *sequence) turn() {
	logged := len(s.Talos.Log)
	s.reconcile()
	if s.chance(80) {
		s.Provide()
	}
	s.fail()
	s.RunJobsIf(func() bool { return s.chance(70) })
	s.Wait(time.Duration(s.rng.IntN(40)) * time.Second)
	for _, line := range s.Talos.Log[logged:] {
		s.note("    %s", line)
	}
}

func (s *sequence) node() string {
	if nodes := s.Nodes(""); len(nodes) > 0 {
		return pick(s, nodes...)
	}
	return "nobody"
}

func (s *sequence) mishap() {
	objects := s.Objects("")
	if len(objects) == 0 {
		return
	}
	name := pick(s, slices.Sorted(maps.Keys(objects))...)
	v, node := objects[name], s.node()
	server := s.Server(node)
	switch s.rng.IntN(8) {
	case 0:
		s.note("forget the references")
		s.Forget()
	case 1:
		s.note("erase the status of %s", name)
		if v.Text("kind") != "Job" {
			s.Put(v.With(nil, "status"))
		}
	case 2:
		// A managed resource that vanishes leaves its cloud resource behind, which is the provider's problem.
		secrets := slices.DeleteFunc(slices.Sorted(maps.Keys(objects)), func(n string) bool { return n == "pki" || objects[n].Get("spec", "forProvider").Exists() })
		if len(secrets) > 0 {
			name = pick(s, secrets...)
			s.note("%s vanishes", name)
			s.Vanish(objects[name])
		}
	case 3:
		s.note("the PKI is deleted, and restored")
		s.restorePKI()
	case 4:
		if server.Exists() && !s.InUse(server) {
			s.note("the server resource of %s is deleted", node)
			s.Delete(server)
		}
	case 5:
		if server.Exists() && s.runs(node) {
			s.note("%s is deleted at the console", node)
			s.Destroy(node)
			s.Poll()
		}
	case 6:
		if server.Exists() && s.runs(node) && s.Talos.Node(node) != nil {
			s.note("the server resource of %s vanishes", node)
			s.Vanish(server)
			s.orphans = append(s.orphans, node)
		}
	default:
		what := pick(s, "sick", "dead", "pinned")
		s.note("%s is %s", node, what)
		map[string]map[string]bool{"sick": s.Talos.Sick, "dead": s.Talos.Dead, "pinned": s.Talos.Pinned}[what][node] = true
	}
}

func (s *sequence) runs(node string) bool {
	for _, m := range s.Machines() {
		if m.Name == node {
			return true
		}
	}
	return false
}

func (s *sequence) restorePKI() {
	pki := s.Object("pki")
	if !pki.Exists() || len(s.Objects("server")) == 0 {
		return
	}
	hasCopy := len(s.Objects(v1alpha1.ComponentPKI)) > 1
	// The record's copy lists no nodes, so one without a resource would be forgotten. Only talosctl gets that out of etcd.
	if hasCopy && slices.ContainsFunc(s.Status().Nodes, func(n v1alpha1.NodeStatus) bool { return n.Phase == "Lost" }) {
		return
	}
	s.Vanish(pki)
	s.Reconcile()
	// A rotation's Secret has a copy of it, from which the function puts it back.
	if hasCopy && s.Object("pki").Label(v1alpha1.LabelKeys) == pki.Label(v1alpha1.LabelKeys) {
		return
	}
	if s.Fatal() == "" {
		s.Fatalf("the function goes on without the PKI")
	}
	s.Put(pki.With(nil, "metadata", "ownerReferences"))
}

// heal mends what a person would, and expects the cluster to reach its spec and then to rest.
func (s *sequence) heal() {
	s.note("heal")
	s.Talos.Fail = nil
	for _, state := range []map[string]bool{s.Talos.Sick, s.Talos.Dead, s.Talos.Pinned} {
		clear(state)
	}
	for _, node := range s.orphans {
		if s.runs(node) {
			s.Destroy(node)
		}
	}
	s.Edit("{rollout: {paused: false, retire: []}, patches: [], controlPlane: {rollout: {replacePolicy: Auto}}}")
	for _, pool := range s.XR.List("spec", "pools") {
		if !pool.Get("servers").Exists() {
			s.EditPool(pool.Text("name"), "rollout: {replacePolicy: Auto}")
		}
	}
	if s.upgraded != "" {
		s.Edit(s.upgraded)
	}
	// An omission may have been taken from a stale view, or have come before what it leaves out existed.
	if s.Reconcile(); strings.Contains(s.Refusal(), "without saying so") {
		s.change("deletionProtection: false")
	}
	if s.badDay != nil {
		s.endBadDay()
	}
	for range 6 {
		s.Wait(time.Hour).Poll()
		if s.Settle(); s.Condition("ClusterUpToDate").Ok && s.Condition("ClusterHealthy").Ok && s.Condition("InfrastructureReady").Ok {
			break
		}
		// A server that is created anew in the moment before its user data is stubbed joins again.
		for _, n := range s.Status().Nodes {
			if n.Phase == "Lost" && s.Talos.Node(n.Name) != nil {
				s.change("rollout: {retire: [{node: %s, force: true}]}", n.Name)
			}
		}
	}
	// With most of etcd's members destroyed, and no backup, the right thing is to do nothing.
	if s.badDay == nil && s.Talos.Bootstraps > 0 && !s.Talos.Quorum() {
		for name := range s.Talos.Members {
			if s.Talos.Node(name) == nil && s.destroyed(name) {
				return
			}
		}
	}
	if s.scaling != nil {
		// The function may still be waiting for a mark.
		s.Wait(time.Hour).Ready().Wait(time.Hour).Ready()
		s.wantScaledAsAsked()
	}
	s.Ready()
	s.atRest()
	if s.badDay != nil {
		s.wantDataKept()
	}
}

func (s *sequence) destroyed(node string) bool {
	return slices.ContainsFunc(s.story, func(line string) bool {
		return strings.Contains(line, node+" is deleted") || strings.Contains(line, node+" vanishes")
	})
}

func (s *sequence) atRest() {
	want := s.XR.Int("spec", "controlPlane", "count")
	if int(want) != len(s.Talos.Members) {
		s.Fatalf("etcd has the members %v, for a count of %d", s.Talos.Members, want)
	}
	for _, pool := range s.XR.List("spec", "pools") {
		if pool.Get("autoscaling").Exists() {
			want += int64(s.AutoscaledSize(pool.Text("name")))
		} else {
			want += pool.Int("count")
		}
	}
	servers := slices.DeleteFunc(s.Stored(), func(v object.Value) bool { return v.Label("talos.fn.crossplane.io/component") != "server" })
	if len(servers) != int(want) {
		s.Fatalf("there are %d servers, and the spec asks for %d: %s", len(servers), want, s.Summary())
	}
	before, writes := s.Response, s.Writes
	if after := s.Wait(time.Second).Reconcile(); !proto.Equal(before, after) || s.Writes != writes || len(after.GetResults()) > 0 {
		s.Fatalf("a settled cluster is not at rest")
	}
}
