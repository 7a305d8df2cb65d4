package plan

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestManifestEdits(t *testing.T) {
	manifests := func(entries ...string) string { return "addons: {manifests: [" + strings.Join(entries, ", ") + "]}" }
	inline := func(name string, docs ...string) string {
		return fmt.Sprintf("{name: %s, inline: %q}", name, strings.Join(docs, "\n---\n"))
	}
	const (
		password   = "hunter2"
		secret     = "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {key: " + password + "}}"
		namespace  = "{apiVersion: v1, kind: Namespace, metadata: {name: data}}"
		fromSecret = "{name: m, secretKeyRef: {name: s}}"
		disabled   = "{name: m, enabled: false}"
	)
	type want struct {
		Outcome Outcome
		Objects []string
		Notices []NoticeKind
	}
	cases := map[string]struct {
		old, edit string
		want      want
	}{
		"Added":         {manifests(), manifests(inline("m", secret)), want{Changed, []string{"create Secret a []"}, nil}},
		"Changed":       {manifests(inline("m", secret)), manifests(inline("m", strings.Replace(secret, password, password+"3", 1))), want{Changed, []string{"update Secret a [stringData.key]"}, nil}},
		"Disabled":      {manifests(inline("m", secret, namespace)), manifests(disabled), want{Changed, []string{"remove Secret a []"}, []NoticeKind{Uninstall}}},
		"Moved":         {manifests(inline("m", secret)), manifests(disabled, inline("other", secret)), want{Outcome: Changed}},
		"LeftOut":       {manifests(inline("m", secret)), manifests(), want{Outcome: Refused}},
		"SecretAdded":   {manifests(), manifests(fromSecret), want{Changed, nil, []NoticeKind{AddonSecrets}}},
		"SecretRemoved": {manifests(fromSecret), manifests(disabled), want{Changed, nil, []NoticeKind{Uninstall}}},
		"SecretSwapped": {manifests(fromSecret), manifests("{name: m, secretKeyRef: {name: other}}"), want{Changed, nil, []NoticeKind{Uninstall, AddonSecrets}}},
		"GatewayOff":    {"addons: {cni: {type: Cilium, gatewayAPI: {enabled: true}}}", "addons: {cni: {gatewayAPI: {enabled: false}}}", want{Changed, nil, []NoticeKind{Uninstall}}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			old := merged(t, example(t, "hcloud"), "spec", tc.old)
			p := mustPlan(t, old, merged(t, old, "spec", tc.edit))
			got := want{Outcome: p.Outcome, Notices: kinds(p.Risks, p.Unknowns)}
			for _, r := range p.Resources {
				got.Objects = append(got.Objects, fmt.Sprint(r.Action, " ", r.Kind, " ", r.Name, " ", r.Paths))
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("-want, +got:\n%s", diff)
			}
			if text, _ := json.Marshal(p); strings.Contains(string(text), password) {
				t.Errorf("the plan shows a value: %s", text)
			}
		})
	}
}
