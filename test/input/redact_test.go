package input_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func redacted(t *testing.T, req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse, required []object.Value) string {
	t.Helper()
	var out bytes.Buffer
	if err := render.Print(&out, render.Redact(render.Output(req, rsp), required, req.GetObserved().GetResources(), world.Composer().Providers)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestRedactedRunsAreEqual(t *testing.T) {
	other := world.OtherBundle(t)
	for _, name := range world.Examples(t) {
		var runs []string
		for _, bundle := range [][]byte{world.Bundle, other} {
			w, required := world.Example(t, name), world.Parse(t, world.File(t, "credentials"))
			w.Composer.GenerateBundle = func(time.Time) ([]byte, error) { return bundle, nil }
			req := &fnv1.RunFunctionRequest{Input: w.Input.Struct(), Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: w.XR.With(nil, "metadata", "creationTimestamp").Struct()}}}
			rsp, err := render.Call(w.Run, req, func(s *fnv1.ResourceSelector) []object.Value { return render.Select(s, required) })
			if err != nil {
				t.Fatal(err)
			}
			runs = append(runs, redacted(t, req, outcome{rsp}.accepted(t).RunFunctionResponse, required))
		}
		if diff := cmp.Diff(runs[0], runs[1]); diff != "" || !strings.Contains(runs[0], "type: controlplane") {
			t.Errorf("%s: two runs with different keys differ, or show no config:\n%.2000s", name, diff)
		}
	}
}

func TestRedactLeavesNoSecret(t *testing.T) {
	const patch = "machine:\n  env: {PIN: Zq9}\n  files: [{op: create, path: /var/a, content: \"Zq9 one\\nZq9 two\\n\"}]\n"
	own := secret("own", "patch.yaml", patch)
	for _, name := range []string{"hcloud-robot", "vip", "scaleway", "gcp"} {
		w := world.Example(t, name)
		w.Edit(`{patches: [{secretKeyRef: {name: own}}]}`)
		if name != "hcloud-robot" {
			w.EditPool("general", `{configDelivery: UserData}`)
		}
		required := world.Parse(t, world.File(t, "credentials")+"---\n"+strings.Replace(own, "{name: own}", "{name: own, namespace: team-a}", 1))
		w.Put(required[len(required)-1])
		secrets := markers(t)
		secrets["Zq9 "], secrets[": Zq9\n"] = false, false
		check := func() bool {
			shown := reveal(redacted(t, w.Request, w.Response, required), 3)
			for marker := range secrets {
				if strings.Contains(shown, marker) {
					t.Fatalf("%s: the output has %.12q", name, marker)
				}
			}
			return false
		}
		if w.Until(check); !strings.Contains(redacted(t, w.Request, w.Response, required), "PIN: REDACTED") {
			t.Errorf("%s: the configs of a settled cluster cannot be read", name)
		}
		// Without the Secret, what it put in the observed configs cannot be told from the rest.
		w.Vanish(required[len(required)-1])
		required = nil
		w.Reconcile()
		check()
	}
}
