package property

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// TestRulesHoldWithVolumes mixes edits of a pool's volumes into the sequences.
func TestRulesHoldWithVolumes(t *testing.T) {
	for seed := *first; seed < *first+(*sequences+1)/2; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			if broken, story := play(seed, volumeMoves(), nil); broken != "" {
				t.Fatalf("%s\n\nafter: %s\n\nrepeat with -seed %d -sequences 1", broken, strings.Join(story, "\n"), seed)
			}
		})
	}
}

// TestLostDisksAreFound puts a function that breaks the rules about disks through the same sequences.
func TestLostDisksAreFound(t *testing.T) {
	deletesAtOnce := func(w *world.World, function run) run {
		return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			rsp := function(req)
			for _, pool := range w.XR.List("spec", "pools") {
				for _, v := range pool.List("volumes") {
					maps.DeleteFunc(rsp.GetDesired().GetResources(), func(name string, _ *fnv1.Resource) bool {
						return v.Get("enabled").Any() == false && strings.HasPrefix(name, "volume-") && strings.Contains(name, v.Text("name"))
					})
				}
			}
			return rsp
		}
	}
	for want, wrap := range map[string]func(*world.World, run) run{
		"is deleted while":                  deletesAtOnce,
		"a spec that leaves out the volume": rewriteRecord(`"volume a/`, `"forgotten a/`),
		"is deleted unasked":                rewriteRecord(`"stranded":true`, `"stranded":false`),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			for seed := 1; seed <= 60; seed++ {
				if broken, _ := play(seed, volumeMoves(), wrap); strings.Contains(broken, want) {
					t.Logf("found with the seed %d: %s", seed, broken)
					return
				}
			}
			t.Errorf("no sequence reports %q", want)
		})
	}
}

// volumeMoves returns the moves of one sequence. Its last one does what only a person can, before the cluster is to heal.
func volumeMoves() func(*sequence) {
	moves := 0
	return func(s *sequence) {
		switch moves++; {
		case moves == 1:
			s.editVolumes("[{name: data, sizeGB: 20}]")
			if s.chance(80) {
				s.retireForVolumes()
			}
		case moves == 10:
			s.tidyVolumes()
		case s.chance(35):
			s.try(s.anyVolumes)
		case s.chance(25):
			s.editAndRevert(s.anyVolumes)
		case s.chance(20):
			s.loseWorker()
		default:
			s.anyMove()
		}
	}
}

func (s *sequence) hasPoolA() bool {
	return slices.ContainsFunc(s.XR.List("spec", "pools"), func(p object.Value) bool { return p.Text("name") == "a" })
}

func (s *sequence) editVolumes(list string) {
	if s.hasPoolA() {
		s.note("edit pool a: volumes: %s", list)
		s.EditPool("a", "volumes: "+list)
	}
}

func (s *sequence) anyVolumes() {
	otherType := map[string]string{"ew1": ", type: pd-ssd", "par": ", type: sbs_15k"}[s.cloud.site]
	var entries []string
	for _, name := range []string{"data", "logs"} {
		// Sizes only rise as the story goes on. A revert then tries to lower them.
		sized := fmt.Sprintf("{name: %s, sizeGB: %d", name, 20+len(s.story))
		if entry := pick(s, sized+"}", sized+"}", sized+otherType+"}", "{name: "+name+", enabled: false}", ""); entry != "" {
			entries = append(entries, entry)
		}
	}
	s.editVolumes("[" + strings.Join(entries, ", ") + "]")
}

func (s *sequence) loseWorker() {
	if nodes := s.Nodes("a"); len(nodes) > 0 && s.runs(nodes[0]) {
		s.note("%s is deleted at the console", nodes[0])
		s.Destroy(nodes[0])
		s.Poll()
	}
}

// retireForVolumes replaces the nodes that cannot take the pool's volumes.
func (s *sequence) retireForVolumes() {
	s.Talos.Fail = nil
	s.Settle()
	var entries []string
	for _, n := range s.Status().Nodes {
		if strings.Contains(n.Pending, "volumes") {
			entries = append(entries, "{node: "+n.Name+"}")
		}
	}
	s.change("rollout: {retire: [%s]}", strings.Join(entries, ", "))
	s.Wait(time.Hour).Settle()
}

// tidyVolumes dismisses all volumes. The pool's replacePolicy then replaces a node that cannot let go of a disk.
func (s *sequence) tidyVolumes() {
	s.editVolumes("[{name: data, enabled: false}, {name: logs, enabled: false}]")
}
