package property

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// TestRulesHoldUnderAnAutoscaler mixes the autoscaler's writes, and edits of its bounds, into the sequences.
func TestRulesHoldUnderAnAutoscaler(t *testing.T) {
	for seed := *first; seed < *first+(*sequences+1)/2; seed++ {
		for name, move := range map[string]func(*sequence){"WithEdits": (*sequence).autoscalerMove, "Alone": (*sequence).autoscalerAlone} {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				t.Parallel()
				if broken, story := play(seed, move, nil); broken != "" {
					t.Fatalf("%s\n\nafter: %s\n\nrepeat with -seed %d -sequences 1", broken, strings.Join(story, "\n"), seed)
				}
			})
		}
	}
}

// scaling is what a sequence with an autoscaler remembers.
type scaling struct {
	// asked is what the autoscaler has last asked of each group. It is nil if edits and mishaps may change that too.
	asked map[string]int

	// seen are the nodes that have had a server, and countedDown those for which it has made both writes.
	seen, countedDown map[string]bool
}

func (s *sequence) startAutoscaler() {
	s.scaling = &scaling{seen: map[string]bool{}, countedDown: map[string]bool{}}
	s.note("enable the cloud controller")
	s.EnableCloudController()
	s.editBounds("a", fmt.Sprintf("{autoscaling: {min: %d, max: 5}, zones: [%s]}", s.rng.IntN(2), strings.Join(s.cloud.zones[:1+s.rng.IntN(len(s.cloud.zones))], ", ")))
}

func (s *sequence) editBounds(pool, patch string) {
	s.note("edit pool %s: %s", pool, patch)
	s.EditPool(pool, patch)
}

func (s *sequence) autoscalerMove() {
	if s.scaling == nil {
		s.startAutoscaler()
	}
	switch s.rng.IntN(8) {
	case 0:
		s.try(s.changeBounds)
	case 1:
		s.editAndRevert(s.changeBounds)
	case 2:
		s.try(s.editPool)
	case 3, 4:
		s.anyMove()
	}
	for range s.rng.IntN(4) {
		s.scale()
		s.turns(8)
	}
}

// autoscalerAlone has no edit that adds or removes a node, so each of the autoscaler's writes must hold to the end.
func (s *sequence) autoscalerAlone() {
	if s.scaling == nil {
		s.startAutoscaler()
		s.Talos.Fail = nil
		s.Wait(time.Hour).Settle()
		s.scaling.asked = map[string]int{}
	}
	if s.chance(25) {
		s.change("patches: [{inline: {machine: {nodeAnnotations: {example.org/a: '%d'}}}}]", s.rng.IntN(3))
	}
	for range s.rng.IntN(4) {
		s.scale()
		s.turns(8)
	}
}

func (s *sequence) changeBounds() {
	for _, pool := range s.XR.List("spec", "pools") {
		if !pool.Get("servers").Exists() && s.chance(70) {
			most := s.rng.IntN(6)
			s.editBounds(pool.Text("name"), fmt.Sprintf("autoscaling: {min: %d, max: %d}", s.rng.IntN(most/2+1), most))
		}
	}
}

// scale is one turn of the autoscaler.
func (s *sequence) scale() {
	groups := s.Autoscaler.Groups()
	if len(groups) == 0 {
		return
	}
	g := pick(s, groups...)
	candidates := slices.DeleteFunc(slices.Clone(g.Machines), func(node string) bool { return s.Autoscaler.Chosen[node] })
	switch move := s.rng.IntN(10); {
	case move == 0 && s.scaling.asked == nil:
		s.note("%s vanishes", g.Name)
		for _, v := range s.Objects(v1alpha1.ComponentScale) {
			if v.Name() == g.Name {
				s.Vanish(v)
			}
		}
	case move < 5 || len(candidates) == 0:
		s.resize(g, 1+s.rng.IntN(2))
	case g.Replicas > g.Min:
		s.scaleDown(g, pick(s, candidates...))
	}
}

func (s *sequence) scaleDown(g world.NodeGroup, node string) {
	s.note("the autoscaler marks %s", node)
	s.Autoscaler.Mark(node)
	if s.chance(50) {
		s.reconcile()
	}
	if s.chance(90) && s.resize(g, -1) {
		s.scaling.countedDown[node] = true
		return
	}
	s.note("the autoscaler takes the mark off")
	s.Autoscaler.Unmark(node)
}

func (s *sequence) resize(g world.NodeGroup, by int) bool {
	if !s.Autoscaler.Resize(g.Name, by) {
		return false
	}
	s.note("the autoscaler resizes %s by %d", g.Name, by)
	if s.scaling.asked != nil {
		s.scaling.asked[g.Name] = g.Replicas + by
	}
	for _, server := range s.Objects(v1alpha1.ComponentServer) {
		s.scaling.seen[server.Name()] = true
	}
	return true
}

// wantScaledAsAsked is for a cluster at rest.
func (s *sequence) wantScaledAsAsked() {
	for _, pool := range s.XR.List("spec", "pools") {
		if size := int64(s.AutoscaledSize(pool.Text("name"))); pool.Get("autoscaling").Exists() && (size < pool.Int("autoscaling", "min") || size > pool.Int("autoscaling", "max")) {
			s.Fatalf("the pool %s has %d nodes, outside its bounds", pool.Text("name"), size)
		}
	}
	for _, g := range s.Autoscaler.Groups() {
		if len(g.Machines) != g.Replicas || g.Replicas < g.Min || g.Replicas > g.Max {
			s.Fatalf("the autoscaler sees %+v: %s", g, s.Summary())
		}
		if asked, ok := s.scaling.asked[g.Name]; ok && asked != g.Replicas {
			s.Fatalf("the autoscaler has asked for %d nodes in %s, which has %d: %s", asked, g.Name, g.Replicas, s.Summary())
		}
	}
	if s.scaling.asked == nil {
		return
	}
	for node := range s.scaling.seen {
		switch exists := s.Server(node).Exists(); {
		case exists && s.scaling.countedDown[node]:
			s.Fatalf("%s stays, though the autoscaler has chosen it", node)
		case !exists && !s.Autoscaler.Chosen[node]:
			s.Fatalf("%s is gone, though the autoscaler has not chosen it", node)
		}
	}
}

// shiftMarks shows the function each mark on the Machine with the next higher number.
func shiftMarks(_ *world.World, function run) run {
	mark := []string{"metadata", "annotations", v1alpha1.AnnotationDeleteMachine}
	return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		resources := req.GetObserved().GetResources()
		for number := 20; number > 0; number-- {
			marked, next := resources[fmt.Sprint("machine-a-", number)], resources[fmt.Sprint("machine-a-", number+1)]
			if v := object.Of(marked.GetResource()); v.Get(mark...).Exists() && next != nil {
				next.Resource = object.Of(next.GetResource()).With(structpb.NewStringValue(v.Text(mark...)), mark...).Struct()
				marked.Resource = v.With(nil, mark...).Struct()
			}
		}
		return function(req)
	}
}

// writeBlindly gives each MachineSet the version that the API server has, and not the one that the function has observed.
func writeBlindly(w *world.World, function run) run {
	return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		rsp := function(req)
		for name, r := range rsp.GetDesired().GetResources() {
			if stored := w.Object(name); stored.Text("kind") == v1alpha1.KindMachineSet {
				r.Resource = object.Of(r.GetResource()).With(structpb.NewStringValue(stored.Text("metadata", "resourceVersion")), "metadata", "resourceVersion").Struct()
			}
		}
		return rsp
	}
}
