package input_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestConnectionSecret(t *testing.T) {
	// Crossplane gives a claim's composite its reference only if the Composition has this field.
	if world.Parse(t, world.File(t, "composition-claim"))[0].Text("spec", "writeConnectionSecretsToNamespace") == "" {
		t.Error("the claim's Composition has no namespace for connection Secrets")
	}
	const ref = `writeConnectionSecretToRef: {name: access, namespace: crossplane-system}`
	if details := claim(t, `{kind: Input}`, ref).accepted(t).GetDesired().GetComposite().GetConnectionDetails(); len(details) > 0 {
		t.Error("stand-ins are published before the cluster has an address")
	}
	w := world.Running(t, "claim", `{controlPlane: {count: 1}, pools: []}`)
	if len(w.Response.GetDesired().GetComposite().GetConnectionDetails()) > 0 {
		t.Error("keys are passed down the pipeline although nothing asks for them")
	}
	want := map[string][]byte{
		"kubeconfig":  w.Object("kubeconfig").Data(v1alpha1.KeyKubeconfig),
		"talosconfig": w.Object("talosconfig").Data(v1alpha1.KeyTalosconfig),
		"endpoint":    []byte(w.Status().Endpoint),
	}
	if diff := cmp.Diff(want, w.Edit(ref).Reconcile().GetDesired().GetComposite().GetConnectionDetails()); diff != "" {
		t.Errorf("the connection details (-want +got):\n%s", diff)
	}

	var printed strings.Builder
	if err := render.Print(&printed, render.Redact(render.Output(w.Request, w.Response), nil, w.Request.GetObserved().GetResources(), w.Composer.Providers)); err != nil {
		t.Fatal(err)
	}
	key := world.Parse(t, string(want["kubeconfig"]))[0].List("users")[0].Text("user", "client-key-data")
	if strings.Contains(printed.String(), key) || strings.Contains(printed.String(), w.Object("kubeconfig").Text("data", v1alpha1.KeyKubeconfig)) {
		t.Error("render prints the administrator's key")
	}
}
