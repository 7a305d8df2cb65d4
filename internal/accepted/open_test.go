package accepted

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

func TestFallbacksKeepMostOfThePresentInput(t *testing.T) {
	const stored = "{environmentKey: team, $environment: old, policy: old, otherBlock: old}"
	cases := map[string]struct {
		reason, present string
		want            []string
	}{
		"Same": {reason: "No Input is tried twice.", present: stored, want: []string{stored}},
		"AllNew": {
			reason: "A block that cannot make a spec invalid is the last to be taken back.", present: "{environmentKey: team, policy: new, otherBlock: new}",
			want: []string{
				"{environmentKey: team, policy: new, otherBlock: new}",
				"{environmentKey: team, $environment: old, policy: new, otherBlock: new}",
				"{environmentKey: team, $environment: old, policy: old, otherBlock: new}",
				stored,
			},
		},
		"OtherKey": {
			reason: "The stored values go only with their own key.", present: "{environmentKey: other, policy: old, otherBlock: old}",
			want: []string{"{environmentKey: other, policy: old, otherBlock: old}", stored},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var want, got []map[string]any
			for _, text := range tc.want {
				want = append(want, parse(t, text).Map())
			}
			s := Stored{documents: spec.Documents{Input: parse(t, stored)}, inputIsProven: true}
			for _, f := range s.Fallbacks(spec.Documents{Input: parse(t, tc.present)}) {
				got = append(got, f.Input.Map())
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
