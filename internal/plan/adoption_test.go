package plan

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

const adopting = `{talos: {secretsRef: {name: keys}},
	sites: [{name: eu, provider: hcloud, images: [{id: 1}], network: {existing: 1, cidr: 10.0.2.0/24}, hcloud: {existingRange: 10.0.0.0/16}}],
	adopt: {nodes: [
		{name: control-1, address: 10.0.64.1, endpoint: 198.51.100.1, controlPlane: true},
		{name: control-2, address: 10.0.64.2, endpoint: 198.51.100.2, controlPlane: true},
		{name: control-3, address: 10.0.64.3, endpoint: 198.51.100.3, controlPlane: true},
		{name: worker-1, address: 10.0.65.1}]}}`

func TestAdoption(t *testing.T) {
	type want struct {
		Outcome  Outcome
		Risks    []NoticeKind
		ShutDown []string
	}
	stage := func(name string) string { return "adopt: {stage: " + name + "}" }
	const unfinished = "{conditions: [{type: Adopted, status: 'False'}], adoption: {nodes: [{name: worker-1, phase: Removed}]}}"
	cases := map[string]struct {
		old, status, edit string
		want              want
	}{
		"Creation":  {edit: stage("Join"), want: want{Outcome: Created, Risks: []NoticeKind{Adopt}}},
		"Unchanged": {old: stage("Workers"), edit: stage("Workers"), want: want{Outcome: Unchanged}},
		"Workers":   {old: stage("Join"), edit: stage("Workers"), want: want{Changed, []NoticeKind{ShutDownOldNode}, []string{"worker-1"}}},
		"ControlPlanes": {
			old: stage("Workers"), edit: stage("ControlPlanes"), want: want{Changed, []NoticeKind{ShutDownOldNode}, []string{"control-3", "control-2", "control-1"}},
		},
		"IssuerNamesAControlPlane": {
			old: "{adopt: {stage: Workers}, kubernetes: {serviceAccountIssuer: 'https://198.51.100.3:6443'}}", edit: stage("ControlPlanes"),
			want: want{Changed, []NoticeKind{ShutDownOldNode}, []string{"control-2", "control-1", "control-3"}},
		},
		"GivenUp": {
			old: stage("Join"), edit: "rollout: {retire: [{node: control-2, force: true}]}", want: want{Changed, []NoticeKind{ShutDownOldNode}, []string{"control-2"}},
		},
		"Undo":            {old: stage("Workers"), edit: stage("Undo"), want: want{Outcome: Changed, Risks: []NoticeKind{Adopt, DeleteServer, DeleteServer}}},
		"DroppedAtTheEnd": {old: stage("ControlPlanes"), edit: "adopt: null", want: want{Outcome: Changed}},
		"DroppedEarly":    {old: stage("Workers"), edit: "adopt: null", want: want{Outcome: Refused}},
		"DroppedTooSoon":  {old: stage("ControlPlanes"), status: unfinished, edit: "adopt: null", want: want{Outcome: Refused}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before, after := object.Value{}, merged(t, example(t, "hcloud"), "spec", adopting, pool(""))
			if tc.old != "" {
				before = merged(t, after, "spec", tc.old)
				after = before
			}
			if tc.status != "" {
				before = merged(t, before, "status", tc.status)
			}
			p := mustPlan(t, before, merged(t, after, "spec", tc.edit))
			if len(p.Warnings) > 0 {
				t.Errorf("want no warning, got %q", p.Warnings)
			}
			got := want{Outcome: p.Outcome, Risks: kinds(p.Risks)}
			for _, risk := range p.Risks {
				if risk.Kind == ShutDownOldNode {
					got.ShutDown = append(got.ShutDown, risk.Nodes...)
				}
			}
			if diff := cmp.Diff(tc.want, got, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("-want, +got:\n%s\n%v %+v", diff, p.Errors, p.Risks)
			}
		})
	}
}
