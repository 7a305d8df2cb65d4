package input_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	appChart  = `name: app, repository: "https://example.org", version: 1.0.0, `
	oneObject = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}`
)

func manifests(entries ...string) string {
	return `{addons: {manifests: [{` + strings.Join(entries, `}, {`) + `}]}}`
}

func chartAndManifest(chart, manifest string) string {
	return `{addons: {charts: [{` + appChart + chart + `}], manifests: [{inline: ` + oneObject + `, ` + manifest + `}]}}`
}

func TestAddonRefusals(t *testing.T) {
	const chart, manifest = "spec.addons.charts[0].", "spec.addons.manifests[0]"
	text := func(content string) string { return manifests(fmt.Sprintf(`name: a, inline: %q`, content)) }
	many := make([]string, 501)
	for i := range many {
		many[i] = fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {name: a%d}}`, i)
	}
	cases := map[string]struct{ spec, want, says string }{
		"UnknownDependency":  {charts(appChart + `dependsOn: [csi]`), chart + "dependsOn[0]", "addons.csi"},
		"DisabledDependency": {chartAndManifest(`dependsOn: [a]`, `name: a, enabled: false`), chart + "dependsOn[0]", "not enabled"},
		"DisabledAddon":      {charts(appChart + `dependsOn: [addons.csi]`), chart + "dependsOn[0]", "not enabled"},
		"DependsOnItself":    {charts(appChart + `dependsOn: [app]`), chart + "dependsOn[0]", "(app > app)"},
		"Cycle":              {chartAndManifest(`dependsOn: [a]`, `name: a, dependsOn: [app]`), chart + "dependsOn[0] " + manifest + ".dependsOn[0]", "(app > a > app)"},
		"NameOfAChart":       {chartAndManifest(``, `name: app`), manifest + ".name", "a chart has this name"},
		"ValuesFromThePKI":   {charts(appChart + `valuesFrom: [{name: demo-pki, key: secrets.yaml}]`), chart + "valuesFrom[0].name", "the function writes this Secret"},
		"ManifestFromConfig": {manifests(`name: a, secretKeyRef: {name: demo-kubeconfig}`), manifest + ".secretKeyRef.name", "the function writes this Secret"},
		"OtherNamespace":     {charts(appChart + `valuesFrom: [{name: team-b/values}]`), chart + "valuesFrom[0].name", "without a namespace"},
		"LabelKey":           {charts(appChart + `namespaceLabels: {"a b": c}`), chart + "namespaceLabels", "example.org/name"},
		"LabelValue":         {charts(appChart + `namespaceLabels: {a: "b c"}`), chart + "namespaceLabels[a]", "63"},
		"LabelTwice": {
			charts(appChart+`namespaceLabels: {a: b}`, `name: other, namespace: app, repository: "https://example.org", version: 1.0.0, namespaceLabels: {a: c}`),
			"spec.addons.charts[1].namespaceLabels[a]", "another chart",
		},
		"NoSource":      {manifests(`name: a`), manifest, "exactly one"},
		"TwoSources":    {manifests(`name: a, secretKeyRef: {name: a}, inline: ` + oneObject), manifest, "exactly one"},
		"NoObject":      {text("# nothing\n---\n"), manifest + ".inline", "set enabled to false"},
		"NoKind":        {text(oneObject + "\n---\n{apiVersion: v1, metadata: {name: b}}"), manifest + ".inline", "object 2: give it a kind"},
		"GeneratedName": {text(`{apiVersion: batch/v1, kind: Job, metadata: {generateName: a}}`), manifest + ".inline", "metadata.name"},
		"PathInName":    {text(`{apiVersion: v1, kind: Secret, metadata: {name: ../a}}`), manifest + ".inline", "metadata.name"},
		"NumberAsLabel": {text(`{apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {a: 1}}}`), manifest + ".inline", "quotes"},
		"NoSeparator":   {text("kind: A\nmetadata: {name: a}\nkind: B\n"), manifest + ".inline", "put --- between them"},
		"ObjectTwice":   {text(oneObject + "\n---\n" + oneObject), manifest + ".inline", "object 2 has the kind and the name of object 1"},
		"InTwoManifests": {
			manifests(`name: a, inline: `+oneObject, `name: b, inline: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}}`), "spec.addons.manifests[1].inline", "in the manifest a too",
		},
		"TooManyBytes":       {text(oneObject + "\n#" + strings.Repeat("x", 256<<10)), manifest + ".inline", "256 KiB"},
		"TooManyObjects":     {text(strings.Join(many, "\n---\n")), manifest + ".inline", "500 objects"},
		"GatewayWithFlannel": {`{addons: {cni: {gatewayAPI: {enabled: true}}}}`, "spec.addons.cni.gatewayAPI.enabled", "Cilium"},
		"GatewayOfUnknown":   {`{addons: {cni: {type: Cilium, version: 1.17.0, gatewayAPI: {enabled: true}}}}`, "spec.addons.cni.gatewayAPI.enabled", "1.18 to 1.20"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			checkRefusal(t, "It could never work.", request{spec: tc.spec}.preview(t), strings.Fields(tc.want), tc.says)
		})
	}
}

func TestAddonsKeepToLocks(t *testing.T) {
	const valuesFrom, fromSecret = `valuesFrom: [{name: hcloud, key: token}]`, `name: a, secretKeyRef: {name: s}`
	own := manifests(`name: a, inline: ` + oneObject)
	for _, tc := range []struct{ lock, spec, want string }{
		{"addons.charts", own, "spec.addons.manifests"},
		{"addons.charts.version", own, ""},
		{"addons.charts.values", charts(appChart + valuesFrom), "spec.addons.charts[0].valuesFrom"},
		{"addons.charts.namespaceLabels.pod-security.kubernetes.io/enforce", own, "spec.addons.manifests"},
		{"addons.manifests.inline", manifests(fromSecret), "spec.addons.manifests[0].secretKeyRef"},
		{"addons.manifests", `{controlPlane: {patches: [{inline: {cluster: {extraManifests: ["https://example.org/a.yaml"]}}}]}}`, "spec.controlPlane.patches[0]"},
		{"patches", charts(appChart + valuesFrom), "spec.addons.charts[0].valuesFrom"},
		{"patches.secretKeyRef", manifests(fromSecret), "spec.addons.manifests[0].secretKeyRef"},
		{"patches", own, ""},
		{"addons.cni.values", `{addons: {cni: {type: Cilium, gatewayAPI: {enabled: true}}}}`, "spec.addons.cni.gatewayAPI"},
		{"addons.cni.gatewayAPI", `{addons: {cni: {type: Cilium, values: {gatewayAPI: {enabled: true}}}}}`, "spec.addons.cni.values"},
		{"addons.cni.gatewayAPI", `{addons: {cni: {type: Cilium, values: {debug: {enabled: true}}}}}`, ""},
	} {
		t.Run(tc.lock, func(t *testing.T) {
			got := claim(t, `{policy: {locked: [`+tc.lock+`]}}`, tc.spec)
			if tc.want == "" {
				got.accepted(t)
				return
			}
			checkRefusal(t, "The lock covers this too.", got, []string{tc.want}, "locks "+tc.lock+",")
		})
	}
}

func TestThePlatformsManifestsAreAdded(t *testing.T) {
	platform := `{defaults: ` + manifests(`name: policy, inline: `+oneObject) + `}`
	merged := load(t, platform, manifests(`name: own, secretKeyRef: {name: s}, dependsOn: [policy]`)).Spec.Addons.Manifests
	if len(merged) != 2 || merged[0].Name != "policy" || merged[1].Name != "own" {
		t.Errorf("want the platform's manifest and then the cluster's, got %+v", merged)
	}
	checkRefusal(t, "A cluster cannot turn it off.", claim(t, platform, manifests(`name: policy, enabled: false`)), []string{"spec.addons.manifests[0].name"}, "the platform has an entry of this name")
}

// The text of a manifest gives the same objects however it was saved.
func TestManifestsAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	const (
		first  = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"file": "x\ny\n"}}`
		second = `{"apiVersion": "v1", "kind": "AllowList", "metadata": {"name": "b"}, "size": 9007199254740993}`
		clean  = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  file: |\n    x\n    y\n---\n" + second + "\n"
	)
	utf16 := "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	w := world.Running(t, "hcloud").Edit(manifests(`name: a, secretKeyRef: {name: s}`))
	var applied []string
	w.Talos.Fail = func(t task.Task) task.Code {
		if t.Manifest != nil {
			applied = append(applied, fmt.Sprintf("%s", t.Manifest.Objects))
		}
		return task.Done
	}
	for _, text := range []string{
		clean, "\ufeff" + strings.ReplaceAll("---\n# comment\n"+clean+"---\n", "\n", "\r\n"), utf16, first + second,
		`{"apiVersion": "v1", "kind": "List", "items": [` + first + `, {"kind": "AllowListList", "items": [` + second + `]}]}`,
		strings.Replace(clean, "  name: a\n", "  name: a\n  uid: b\n  resourceVersion: '7'\nstatus: {}\n", 1),
	} {
		w.Put(world.Parse(t, fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: %s}, data: {manifest.yaml: %s}}`, w.Namespace(), base64.StdEncoding.EncodeToString([]byte(text))))[0])
		w.Ready()
	}
	want := `[{"apiVersion":"v1","data":{"file":"x\ny\n"},"kind":"ConfigMap","metadata":{"name":"a"}} {"apiVersion":"v1","kind":"AllowList","metadata":{"name":"b"},"size":9007199254740993}]`
	if len(applied) != 1 || applied[0] != want {
		t.Errorf("want one step with %s, got %q", want, applied)
	}
}

func TestRenderShowsNoSecretOfAnAddon(t *testing.T) {
	t.Parallel()
	const password = "hunter2-hunter2"
	edit := `{addons: {charts: [{` + appChart + `valuesFrom: [{name: s, key: k}]}], manifests: [{name: a, secretKeyRef: {name: s, key: k}}]}}`
	own := secret("s", "k", `{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {password: `+password+`}}`)
	w := world.Running(t, "hcloud")
	file := func(objects ...object.Value) string {
		var text bytes.Buffer
		name := filepath.Join(t.TempDir(), "file.yaml")
		if err := errors.Join(render.Print(&text, objects), os.WriteFile(name, text.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		return name
	}
	options := render.Options{Required: file(world.Parse(t, own+"\n---\n"+world.File(t, "credentials"))...), Cluster: file(w.Edit(edit).XR)}
	// A preview has the copy of the values, and a running cluster also a task.
	for observed, want := range map[string]int{"": 1, file(slices.Collect(maps.Values(w.Objects("")))...): 2} {
		var out bytes.Buffer
		options.Observed = observed
		if err := render.Files(w.Composer, options, &out, &out); err != nil {
			t.Fatal(err)
		}
		_, printed, _ := strings.Cut(out.String(), "apiVersion:")
		masked := 0
		for _, v := range world.Parse(t, "apiVersion:"+printed) {
			for _, key := range append(v.Keys("data"), v.Keys("stringData")...) {
				if data := string(v.Data(key)); data == "REDACTED" {
					masked++
				} else if strings.Contains(data, password) {
					t.Errorf("%s has the password", v.Name())
				}
			}
		}
		if masked != want || strings.Contains(out.String(), password) {
			t.Errorf("want %d masked Secrets and no password, got %d", want, masked)
		}
	}
}
