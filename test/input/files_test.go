package input_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// files are what the render command is given.
type files struct{ cluster, input, required string }

func (f files) render(t *testing.T) (string, error) {
	t.Helper()
	dir := t.TempDir()
	save := func(name, text string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	var out bytes.Buffer
	err := render.Files(world.Composer(), render.Options{Cluster: save("xr", f.cluster), Input: save("input", f.input), Required: save("required", f.required)}, &out, &bytes.Buffer{})
	// Client certificates are new each time.
	docs := strings.Split(out.String(), "\n---\n")
	for i, doc := range docs {
		if strings.Contains(doc, "component: kubeconfig") || strings.Contains(doc, "component: talosconfig") || strings.Contains(doc, "component: access") {
			docs[i] = ""
		}
	}
	return strings.Join(docs, "\n"), err
}

func (f files) each(edit func(string) string) files {
	return files{edit(f.cluster), edit(f.input), edit(f.required)}
}

const savedPatch = "machine:\n  files:\n  - op: create\n    path: /var/a\n    content: |\n      one\n      two\n"

func saved(token, patch, bundle string) files {
	text := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	return files{
		cluster: `apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata:
  name: demo
  namespace: team-a
spec:
  talos: {version: v1.13.9, secretsRef: {name: all}}
  kubernetes: {version: v1.34.10}
  api: {vip: {enabled: true}, hostname: kube.example.org}
  sites:
  - {name: eu, provider: hcloud, credentialsRef: {name: all}, images: [{id: "312345678"}]}
  controlPlane: {count: 1, machineType: cx23, zones: [fsn1]}
  pools:
  - name: a
    count: 2
    machineType: cx23
    zones: [fsn1]
    nodeAnnotations: {example.org/owner: "Zoë Müller 東京 🚀"}
    firewallRules: [{name: web, protocol: TCP, ports: ["80"], cidrs: [0.0.0.0/0]}]
  patches:
  - secretKeyRef: {name: all}
  - inline: |
      machine:
        env: {A: b}
`,
		input:    "apiVersion: talos.fn.crossplane.io/v1beta1\nkind: Input\nmanagementCIDRs: [192.0.2.0/28]\n",
		required: "apiVersion: v1\nkind: Secret\nmetadata: {name: all}\ndata:\n  token: " + text(token) + "\n  patch.yaml: " + text(patch) + "\n  secrets.yaml: " + text(bundle) + "\n",
	}
}

func crlf(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }

func cr(s string) string { return strings.ReplaceAll(s, "\n", "\r") }

// powerShell is what its > writes.
func powerShell(s string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + crlf(s))) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	bundle := string(world.Bundle)
	plain := saved("token", savedPatch, bundle)
	want, err := plain.render(t)
	if err != nil {
		t.Fatal(err)
	}
	asJSON := func(s string) string {
		data, err := json.MarshalIndent(world.Parse(t, s)[0].Map(), "", "\t")
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	edited := func(pairs ...string) files {
		for i := 0; i < len(pairs); i += 2 {
			if !strings.Contains(plain.cluster, pairs[i]) {
				t.Fatalf("cannot find %q to edit", pairs[i])
			}
		}
		return plain.each(strings.NewReplacer(pairs...).Replace)
	}
	const other = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: other}\n"
	after := func(first string) files { return files{plain.cluster, plain.input, first + plain.required} }
	cases := map[string]struct {
		args files
		// want is in the error. Without it, the output is that of the plain files.
		want string
	}{
		"CRLF":           {args: plain.each(crlf)},
		"CR":             {args: plain.each(func(s string) string { return cr(other + "---\n" + s) })},
		"SecretsCR":      {args: saved("token\r", cr("---\n"+savedPatch), cr(bundle))},
		"EndMarker":      {args: after(other + "...\n---\n")},
		"BOM":            {args: plain.each(func(s string) string { return "\ufeff" + s })},
		"UTF16":          {args: plain.each(powerShell)},
		"Separators":     {args: plain.each(func(s string) string { return "# Made by Helm\n---\n---\n" + s + "--- # the end\n" })},
		"NoFinalNewline": {args: files{plain.cluster, strings.TrimSpace(plain.input), strings.TrimSpace(plain.required)}},
		"JSON":           {args: plain.each(asJSON)},
		"JSONWithBOM":    {args: plain.each(func(s string) string { return "\ufeff" + crlf(asJSON(s)) })},
		"List":           {args: plain.each(func(s string) string { return `{"apiVersion": "v1", "kind": "List", "items": [` + asJSON(s) + "]}" })},
		"AllInOne":       {args: plain.each(func(string) string { return plain.required + "---\n" + plain.cluster + "---\n" + plain.input })},
		"Anchors":        {args: edited("controlPlane: {", "controlPlane: &m {", "    count: 2\n    machineType: cx23\n    zones: [fsn1]\n", "    <<: *m\n    count: 2\n")},
		"KubectlGet": {args: edited("  name: demo\n", "  name: demo\n  uid: \"1\"\n  generation: 3\n  creationTimestamp: 2026-01-02T03:04:05Z\n  managedFields: [{manager: kubectl, fieldsV1: {\"f:spec\": {.: {}}}}]\n",
			"spec:\n", "status: {endpoint: old}\nspec:\n  crossplane: {compositionRef: {name: a}, resourceRefs: []}\n")},
		"Unquoted":       {args: edited(`"312345678"`, "312345678", `"80"`, "80")},
		"Spelling":       {args: edited("v1.13.9", "1.13.9", "v1.34.10", `"1.34.10 "`, "TCP", "tcp", "kube.example.org", "Kube.Example.org.")},
		"EmptyKeys":      {args: edited("  patches:\n", "  addons:\n  firewallRules:\n  patches:\n")},
		"PatchAsObject":  {args: edited("inline: |", "inline:")},
		"Composition":    {args: files{plain.cluster, `{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, spec: {pipeline: [{step: a}, {step: b, input: ` + strings.ReplaceAll(asJSON(plain.input), "\t", " ") + `}]}}`, plain.required}},
		"SecretsByEcho":  {args: saved("token\n", "---\n"+savedPatch+"---\n", "---\n"+bundle)},
		"SecretsNotepad": {args: saved("\ufefftoken\r\n", "\ufeff"+crlf(savedPatch), "\ufeff"+crlf(bundle))},
		"SecretsUTF16":   {args: saved(powerShell("token\n"), powerShell(savedPatch), powerShell(bundle))},
		"SecretsAsJSON":  {args: saved("token", asJSON(savedPatch), asJSON(bundle))},

		"Latin1":          {args: edited("Zoë", "Zo\xeb"), want: "not UTF-8"},
		"Tabs":            {args: edited("  name: demo", "\tname: demo"), want: "line 4"},
		"KeyTwice":        {args: edited("  patches:\n", "  pools: []\n  patches:\n"), want: "the key spec.pools appears twice"},
		"NoSeparator":     {args: files{plain.cluster, plain.input, plain.required + plain.required}, want: "put --- between"},
		"OnlyEndMarker":   {args: after(other + "...\n"), want: "put --- between"},
		"OtherLineBreak":  {args: after(other + "\u2028---\n")},
		"AfterFlowObject": {args: after("# a comment\n{kind: ConfigMap}\n"), want: "put --- between"},
		"AfterIndented":   {args: after("  kind: ConfigMap\n"), want: "put --- between"},
		"AfterJSON":       {args: after(asJSON(other) + "\n"), want: "put --- between"},
		"JSONStream":      {args: files{plain.cluster, plain.input, asJSON(other) + "\n" + asJSON(plain.required)}},
		"TwoClusters":     {args: files{plain.cluster + "---\n" + plain.cluster, plain.input, plain.required}, want: "exactly one"},
		"NoManifest":      {args: files{"[]", plain.input, plain.required}, want: "not an object"},
		"Empty":           {args: files{"", plain.input, plain.required}, want: "has 0"},
		"DecimalNumber":   {args: edited("v1.34.10", "1.30"), want: "spec.kubernetes.version: Invalid value: got a number that may have lost digits; put it in quotes"},
		"Norway":          {args: edited("name: eu", "name: no"), want: "spec.sites[0].name: Invalid value: got a boolean"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got, err := tc.args.render(t)
			switch {
			case tc.want != "" && (err == nil || !strings.Contains(err.Error(), tc.want)):
				t.Errorf("want an error that says %q, got %v", tc.want, err)
			case tc.want == "" && (err != nil || got != want):
				t.Errorf("%v (-want +got):\n%.2000s", err, cmp.Diff(want, got))
			}
		})
	}
}

func TestAccentsReachTheNode(t *testing.T) {
	const owner = "Zoë Müller 東京 🚀"
	config := request{spec: pool(`nodeAnnotations: {a: "` + owner + `"}, patches: [{inline: {machine: {nodeAnnotations: {b: "` + owner + `"}}}}]`)}.preview(t).config(t, "a-fsn1")
	if diff := cmp.Diff(map[string]any{"a": owner, "b": owner}, config.Map("machine", "nodeAnnotations")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
