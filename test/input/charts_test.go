package input_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func charts(entries ...string) string {
	return `{addons: {charts: [{` + strings.Join(entries, `}, {`) + `}]}}`
}

func TestChartSources(t *testing.T) {
	const (
		platform = `{defaults: {addons: {charts: [{name: policy, chart: guard, repository: "https://platform.example.org", version: 1.0.0-2.0.0}]}},
policy: {chartRepositories: ["https://example.org/charts/", "oci://registry.example.org"]}}`
		at = "spec.addons.charts[0].repository"
	)
	from := func(repository string) string { return `name: app, version: 1.0.0, repository: "` + repository + `"` }
	cases := map[string]struct {
		input, spec, says string
		want              []string
	}{
		"Allowed":      {input: platform, spec: charts(from("https://example.org/charts"))},
		"Below":        {input: platform, spec: charts(from("oci://registry.example.org/team"))},
		"Disabled":     {input: platform, spec: charts(`enabled: false, ` + from("https://example.com"))},
		"Elsewhere":    {input: platform, spec: charts(from("https://example.com")), want: []string{at}, says: "chartRepositories"},
		"LongerHost":   {input: platform, spec: charts(from("oci://registry.example.org.example.com")), want: []string{at}},
		"LongerPath":   {input: platform, spec: charts(from("https://example.org/charts-too")), want: []string{at}},
		"DotSegments":  {input: platform, spec: charts(from("https://example.org/charts/%2e%2e/other")), want: []string{at}},
		"MisspeltList": {input: `{policy: {chartRepositories: [example.org]}}`, want: []string{"input.policy.chartRepositories[0]"}},
		"PlatformsChart": {
			input: platform, spec: charts(`chart: guard, ` + from("https://example.org/charts")), want: []string{at}, says: "use the repository https://platform.example.org",
		},
		"SameFileName": {
			input: platform, spec: charts(`name: app, chart: guard-1.0.0, version: 2.0.0, repository: "https://example.org/charts"`), want: []string{at}, says: "in place of guard",
		},
		"LongerName":      {input: `{kind: Input}`, spec: charts(`chart: cilium-policies, ` + from("https://example.com"))},
		"PlatformsMirror": {input: `{defaults: ` + charts(`chart: cilium, `+from("https://example.com")) + `}`},
		"TwoRepositories": {
			input: `{kind: Input}`, spec: charts(from("https://example.com"), `name: other, chart: app, version: 1.0.0, repository: "https://example.org"`),
			want: []string{"spec.addons.charts[1].repository"}, says: "whichever it fetched first",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) { checkRefusal(t, name, claim(t, tc.input, tc.spec), tc.want, tc.says) })
	}
}

// The charts come from what the providers compose, so that a new one cannot be forgotten.
func TestNoChartPassesForABuiltInOne(t *testing.T) {
	const all = `addons: {cni: {type: Cilium}, cloudController: {enabled: true}, csi: {enabled: true}}`
	repositories := map[string]string{}
	for _, example := range []string{"hcloud-robot", "scaleway", "gcp"} {
		spec := all
		if example == "scaleway" {
			spec += "\nsites: [{name: par, provider: scaleway, credentialsRef: {name: scaleway}, images: [{name: talos}]}]"
		}
		for _, resource := range (request{example: example, spec: spec}).preview(t).accepted(t).GetDesired().GetResources() {
			if chart := object.Of(resource.GetResource()).Get("spec", "forProvider", "chart"); chart.Exists() {
				repositories[chart.Text("name")] = chart.Text("repository")
			}
		}
	}
	if len(repositories) < 5 {
		t.Fatalf("the examples have only the charts %v", repositories)
	}
	for chart, repository := range repositories {
		own := func(repository string) outcome {
			return request{spec: charts(fmt.Sprintf(`name: mine, chart: %s, version: 0.0.1, repository: %q`, chart, repository))}.preview(t)
		}
		checkRefusal(t, chart, own("https://example.org"), []string{"spec.addons.charts[0].repository"}, repository)
		own(repository).accepted(t)
	}
}

func TestInstalledChart(t *testing.T) {
	const source = `name: db, repository: "https://example.org", version: 1.0.0`
	w := world.Example(t, "claim").Edit(`{controlPlane: {count: 1}, pools: []}`).Edit(charts(source + `, chart: postgres, namespace: data`)).Ready()
	writes := w.Writes

	checkRefusal(t, "Its namespace is dropped.", outcome{w.Edit(charts(source + `, chart: postgres`)).Reconcile()}, []string{"spec.addons.charts[0].namespace"}, `"data"`)
	checkRefusal(t, "Its chart is dropped.", outcome{w.Edit(charts(source + `, namespace: data`)).Reconcile()}, []string{"spec.addons.charts[0].chart"}, `"postgres"`)
	if w.Writes != writes {
		t.Errorf("the refused edits have caused %d writes", w.Writes-writes)
	}

	if w.Edit(charts(`name: db, enabled: false`)).Ready(); len(w.Talos.Charts) > 0 {
		t.Errorf("a disabled chart is still installed: %v", w.Talos.Charts)
	}
	if w.Edit(charts(source + `, chart: postgers`)).Ready(); !w.Object("release-db.db").Exists() {
		t.Fatal("the chart is not installed in its new namespace")
	}
	// A release without a status has never been installed, so its typo can be corrected.
	w.Put(w.Object("release-db.db").With(nil, "status"))
	outcome{w.Edit(charts(source + `, chart: postgres`)).Reconcile()}.accepted(t)
}
