// Package property puts clusters through random sequences of edits and faults. The
// world checks the rules after every call.
package property

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

var (
	sequences = flag.Int("sequences", 10, "how many sequences to run")
	first     = flag.Int("seed", 1, "the seed of the first sequence")
)

func TestRulesHold(t *testing.T) {
	for seed := *first; seed < *first+*sequences; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			if broken, story := play(seed, (*sequence).anyMove, nil); broken != "" {
				t.Fatalf("%s\n\nafter: %s\n\nrepeat with -seed %d -sequences 1", broken, strings.Join(story, "\n"), seed)
			}
		})
	}
}

type run = func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse

// misread gives the function another value for a field than the spec has.
func misread(value bool, path ...string) func(*world.World, run) run {
	return func(w *world.World, function run) run {
		return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			req.Observed.Composite.Resource = w.XR.With(structpb.NewBoolValue(value), append([]string{"spec"}, path...)...).Struct()
			return function(req)
		}
	}
}

// rewriteRecord makes the function misremember.
func rewriteRecord(old, replacement string) func(*world.World, run) run {
	return func(_ *world.World, function run) run {
		return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			if pki := req.GetObserved().GetResources()["pki"]; pki != nil {
				v := object.Of(pki.GetResource())
				record := strings.ReplaceAll(v.Annotation(v1alpha1.AnnotationClusterRecord), old, replacement)
				pki.Resource = v.With(structpb.NewStringValue(record), "metadata", "annotations", v1alpha1.AnnotationClusterRecord).Struct()
			}
			return function(req)
		}
	}
}

// TestBrokenRulesAreFound puts a function that breaks one rule through the same sequences.
func TestBrokenRulesAreFound(t *testing.T) {
	cases := map[string]struct {
		reason string
		wrap   func(w *world.World, function run) run
		want   string

		// first is the seed to begin with: the one that last found the fault.
		first int

		// move replaces anyMove, for a fault that few sequences come upon.
		move func(*sequence)
	}{
		"NodeLostByAccident": {
			reason: "A server must stay until its remove step has finished.",
			wrap: func(_ *world.World, function run) run {
				return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
					rsp := function(req)
					for _, n := range object.Of(rsp.GetDesired().GetComposite().GetResource()).List("status", "nodes") {
						for name, r := range rsp.GetDesired().GetResources() {
							if v := object.Of(r.GetResource()); n.Text("phase") == "Removing" && v.Name() == n.Text("name") && v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentServer {
								delete(rsp.Desired.Resources, name)
							}
						}
					}
					return rsp
				}
			},
			want: "before its remove step has finished",
		},
		"SecondPKI": {
			reason: "A function that does not look for what it cannot observe makes new keys.",
			wrap: func(_ *world.World, function run) run {
				return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
					for _, answer := range req.GetRequiredResources() {
						answer.Items = nil
					}
					return function(req)
				}
			},
			want:  "a second PKI",
			first: 16,
		},
		"StepCutShort": {
			reason: "A Job must stay until it has finished, whatever becomes of the spec.",
			wrap: func(w *world.World, function run) run {
				last := w.XR
				return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
					rsp, edited := function(req), !proto.Equal(last.Get("spec").Struct(), w.XR.Get("spec").Struct())
					last = w.XR
					for name, r := range rsp.GetDesired().GetResources() {
						if object.Of(r.GetResource()).Text("kind") == "Job" && edited {
							delete(rsp.Desired.Resources, name)
						}
					}
					return rsp
				}
			},
			want:  "is deleted while its step runs",
			first: 6,
		},
		"OmissionAccepted": {
			reason: "Under deletionProtection, a pool goes only if the spec says so.",
			wrap:   misread(false, "deletionProtection"),
			want:   "a spec that leaves out the pool",
			first:  6,
		},
		"OldNodesGoFirst": {
			reason: "The new nodes of an edit join before its old ones go.",
			wrap:   rewriteRecord(`"awaits":`, `"ignored":`),
			want:   "before the new nodes of the same edit have joined",
			first:  39,
		},
		"PauseIgnored": {
			reason: "A pause takes nothing away.",
			wrap:   misread(false, "rollout", "paused"),
			want:   "while the rollout is paused",
			first:  29,
		},
		"RevertIgnored": {
			reason: "A removal that has changed nothing is undone by a revert.",
			wrap:   rewriteRecord(`"leaving":true`, `"leaving":true,"halfRemoved":true`),
			want:   "though the spec no longer asks for that",
			move:   (*sequence).revertPoolEditInOutage,
			first:  39,
		},
		"AnotherNodeGoes": {
			reason: "The node that the autoscaler chose is the one that goes.",
			wrap:   shiftMarks,
			want:   "though the autoscaler has not chosen it",
			move:   (*sequence).autoscalerAlone,
		},
		"ScaleOverwritten": {
			reason: "No write of the autoscaler is lost.",
			wrap:   writeBlindly,
			want:   "the autoscaler has asked for",
			first:  7,
			move:   (*sequence).autoscalerAlone,
		},
		"UnknownShownAsReady": {
			reason: "The status tells what is not known.",
			wrap: func(_ *world.World, function run) run {
				return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
					rsp := function(req)
					for _, n := range object.Of(rsp.GetDesired().GetComposite().GetResource()).List("status", "nodes") {
						if n.Text("phase") == "Unknown" {
							n.Struct().Fields["phase"] = structpb.NewStringValue("Ready")
						}
					}
					return rsp
				}
			},
			want:  "which no step has reached",
			first: 4,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			move := tc.move
			if move == nil {
				move = (*sequence).anyMove
			}
			const seeds = 60
			for i := range seeds {
				seed := (max(tc.first, 1)-1+i)%seeds + 1
				if broken, _ := play(seed, move, tc.wrap); strings.Contains(broken, tc.want) {
					t.Logf("found with the seed %d", seed)
					return
				}
			}
			t.Errorf("%s\nno sequence reports %q", tc.reason, tc.want)
		})
	}
}
