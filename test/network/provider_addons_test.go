package network_test

import (
	"context"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/all"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// warnings fails a test on what the API server would only warn of.
type warnings struct{ t *testing.T }

func (w warnings) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	w.t.Errorf("the API server warns: %s", text)
}

// The objects of each layout are applied over those of the last, as after an edit.
func TestRealAPIServerAcceptsTheProvidersAddons(t *testing.T) {
	t.Parallel()
	config := rest.CopyConfig(kube.Start(t, "--allow-privileged").Config)
	config.WarningHandlerWithContext = warnings{t}
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		t.Fatal(err)
	}
	layouts := []struct {
		provider string
		edit     providertest.Edit
	}{
		{"gcp", providertest.Edit{}},
		{"gcp", providertest.GCPInTwoRegions},
		{"gcp", providertest.Edit{
			AddSite:      `{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: "1"}]}`,
			ControlPlane: `{site: eu, machineType: cx23, zones: [fsn1]}`, Pool: `{site: ew1, taints: [{key: example.org/batch, effect: NoSchedule}]}`,
		}},
		{"scaleway", providertest.Edit{ControlPlane: `taints: [{key: example.org/only, effect: NoExecute}]`}},
	}
	for _, layout := range layouts {
		in := providertest.Fixture{Example: layout.provider, Providers: all.Providers()}.Input(t, layout.edit, providertest.Edit{Spec: `addons: {cloudController: {enabled: true}, csi: {enabled: true}}`})
		infra, _ := all.Providers().Compose(in)
		hasDeployment := false
		for _, o := range infra.Addons[layout.provider].Objects {
			u := &unstructured.Unstructured{Object: providertest.AddonObject(t, o).Map()}
			hasDeployment = hasDeployment || u.GetKind() == "Deployment"
			resource, _ := meta.UnsafeGuessKindToResource(u.GroupVersionKind())
			if _, err := client.Resource(resource).Namespace(u.GetNamespace()).Apply(t.Context(), u.GetName(), u, metav1.ApplyOptions{FieldManager: "test"}); err != nil {
				t.Errorf("cannot apply %s %s: %v", u.GetKind(), u.GetName(), err)
			}
		}
		if !hasDeployment {
			t.Errorf("%+v has no Deployment", layout)
		}
	}
}
