package input_test

import (
	"encoding/base64"
	"regexp"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

var base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{24,}={0,2}`)

// reveal adds to a text what its base64 hides, several layers deep.
func reveal(text string, layers int) string {
	var out strings.Builder
	out.WriteString(text)
	for _, run := range base64Run.FindAllString(text, -1) {
		if data, err := base64.StdEncoding.DecodeString(run); err == nil && layers > 0 {
			out.WriteString("\n" + reveal(string(data), layers-1))
		}
	}
	return out.String()
}

// markers has every secret that goes into an example, and whether a worker needs it to join.
func markers(t *testing.T) map[string]bool {
	t.Helper()
	bundle := world.Parse(t, string(world.Bundle))[0]
	out := map[string]bool{
		"EXAMPLEhcloudTOKEN": false, "EXAMPLErobotPASSWORD": false, "22222222-2222-2222-2222-222222222222": false, "PRIVATE KEY": false,
		bundle.Text("secrets", "secretboxencryptionsecret"): false,
		bundle.Text("secrets", "bootstraptoken"):            true,
		bundle.Text("trustdinfo", "token"):                  true,
		bundle.Text("cluster", "secret"):                    true,
	}
	for _, name := range bundle.Keys("certs") {
		out[bundle.Text("certs", name, "key")] = false
	}
	return out
}

func TestKeysStayInSecrets(t *testing.T) {
	joins, found := markers(t), map[string]bool{}
	joins["EXAMPLEregistryPASSWORD"] = false
	for _, name := range world.Examples(t) {
		w, seen := world.Example(t, name), map[string]bool{}
		if name == "scaleway" {
			w.Edit(`{addons: {cloudController: {enabled: true}}}`)
		}
		check := func(where, text string, allowed func(marker string) bool) {
			if len(text) < 16 || seen[where+text] {
				return
			}
			seen[where+text], text = true, reveal(text, 3)
			for marker := range joins {
				if has := strings.Contains(text, marker); has && !allowed(marker) {
					t.Errorf("%s: %s has %.12s…", name, where, marker)
				} else if has {
					found[marker] = true
				}
			}
		}
		w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
			rsp, never := w.Composer.Run(req), func(string) bool { return false }
			check("a message", (&fnv1.RunFunctionResponse{Results: rsp.GetResults(), Conditions: rsp.GetConditions()}).String(), never)
			check("the status", rsp.GetDesired().GetComposite().String(), never)
			for resource, desired := range rsp.GetDesired().GetResources() {
				v := object.Of(desired.GetResource())
				worker, component := v.Label(v1alpha1.LabelRole) == v1alpha1.RoleWorker, v.Label(v1alpha1.LabelComponent)
				texts(v.Map(), resource, func(path, text string) {
					check(path, text, func(marker string) bool {
						if v.Text("kind") == "Secret" && strings.HasPrefix(path, resource+".data.") {
							return !worker || component != v1alpha1.ComponentMachineConfig || joins[marker] || marker == "EXAMPLEregistryPASSWORD"
						}
						return worker && component == v1alpha1.ComponentServer && (strings.Contains(path, ".initProvider.") || strings.HasSuffix(path, ".forProvider.userData")) && joins[marker]
					})
				})
			}
			return rsp
		}
		w.Ready()
	}
	for marker := range joins {
		if !found[marker] {
			t.Errorf("%.12s… is found nowhere, so the search proves nothing", marker)
		}
	}
}

// Whoever may read a cluster's conditions need not be allowed to read Secrets.
func TestRefusalQuotesNoSecret(t *testing.T) {
	const patch = `{patches: [{secretKeyRef: {name: s, key: k}}]}`
	cases := map[string]struct{ reason, spec, args string }{
		"NoPatch":      {reason: "Any Secret can be named.", spec: patch, args: "Zq9"},
		"Syntax":       {reason: "The parser quotes an anchor.", spec: patch, args: "machine: *Zq9"},
		"UnknownKey":   {reason: "A key may be the secret.", spec: patch, args: "machine: {Zq9: a}"},
		"WrongType":    {reason: "The decoder quotes the start of a value.", spec: patch, args: "debug: Zq9-and-much-more"},
		"ShortValue":   {reason: "Validation quotes a value.", spec: patch, args: "machine: {kubelet: {nodeIP: {validSubnets: [Zq9]}}}"},
		"PartOfAValue": {reason: "Validation quotes a part of one.", spec: patch, args: `machine: {kubelet: {nodeIP: {validSubnets: ["!Zq9\tmore"]}}}`},
		"InvalidKey":   {reason: "Validation quotes a key.", spec: patch, args: `machine: {nodeLabels: {"Zq9 Zq9": a}}`},
		"Delete":       {reason: "Merging quotes a path.", spec: patch, args: `machine: {env: {Zq9: {$patch: delete}}}`},
		"Vetted":       {reason: "So does the trial of a cluster with other errors.", spec: `{controlPlane: {count: 2}, ` + patch[1:], args: "machine: {kubelet: {nodeIP: {validSubnets: [Zq9]}}}"},
		"Bundle":       {reason: "It is no bundle.", spec: `{talos: {secretsRef: {name: s, key: k}}}`, args: "cluster: Zq9"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := request{spec: tc.spec, secrets: secret("s", "k", tc.args)}.preview(t)
			if len(got.refused()) == 0 || strings.Contains(got.String(), "Zq9") {
				t.Errorf("%s\nwant a refusal that quotes nothing, got: %s", tc.reason, got.fatal())
			}
		})
	}
}
