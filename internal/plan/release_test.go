package plan

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

func TestRelease(t *testing.T) {
	const release = "release: true"
	with := func(edits ...string) object.Value { return merged(t, example(t, "hcloud"), "spec", edits...) }
	type want struct {
		Outcome Outcome
		Notices []NoticeKind
		Nodes   int
	}
	cases := map[string]struct {
		reason        string
		before, after object.Value
		input, text   string
		want          want
	}{
		"Release": {reason: "It names what stops.", before: with(), after: with(release), text: "backups", want: want{Changed, []NoticeKind{ReleaseCluster}, 0}},
		"WithOtherEdits": {
			reason: "They have no effect, and need not be valid.", before: with(), after: with(release, unprotected, "pools: 3"), text: "no effect",
			want: want{Changed, []NoticeKind{ReleaseCluster, Unprotect, WhileReleased}, 0},
		},
		"WhileReleased": {reason: "No node is removed.", before: with(release), after: with(release, "pools: []"), want: want{Unchanged, []NoticeKind{WhileReleased}, 0}},
		"Locked":        {reason: "The Input refuses it.", before: with(), after: with(release), input: "policy: {locked: [release]}", text: "spec.release", want: want{Refused, nil, 0}},
		"New":           {reason: "Nothing is created.", after: with(release), want: want{Unchanged, []NoticeKind{WhileReleased}, 0}},
		"Deleted":       {reason: "Only the object goes.", before: with(release, unprotected), text: "only its object", want: want{Changed, []NoticeKind{ReleaseCluster}, 0}},
		"TakenBack": {
			reason: "The rest of the edit is planned as usual.", before: with(release, pool("")), after: with(strings.Replace(pool(""), "2", "3", 1)), text: "by hand",
			want: want{Changed, []NoticeKind{ResumeCluster}, 1},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var input object.Value
			if tc.input != "" {
				input = stagetest.Object(t, tc.input)
			}
			p, err := Make(composer(), forecast.Documents{XR: tc.before, Input: input}, forecast.Documents{XR: tc.after, Input: input})
			if err != nil {
				t.Fatal(err)
			}
			got := want{Outcome: p.Outcome, Nodes: len(p.Nodes)}
			for _, n := range append(p.Risks, p.Waits...) {
				got.Notices = append(got.Notices, n.Kind)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" || !strings.Contains(strings.Join(strings.Fields(p.Text()), " "), tc.text) {
				t.Errorf("%s\n-want, +got:\n%s\n%s", tc.reason, diff, p.Text())
			}
		})
	}
}
