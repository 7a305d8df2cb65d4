package cases

import (
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func hasCloudProvider(t *testing.T, w *world.World) bool {
	t.Helper()
	return load(t, w.Talos.Node(w1).Config).Cluster().ExternalCloudProvider().Enabled()
}

func TestLeavingOutAnExternalControllerIsRefused(t *testing.T) {
	external := func(value string) string { return "addons: {cloudController: {external: " + value + "}}" }
	w := small(t).Edit(external("true")).Ready()
	refused(t, w.Edit("addons: null"), "spec.addons.cloudController.external", "hide new nodes from your cloud controller", "set it to false")
	same(t, "the cloud provider once it is dismissed", false, hasCloudProvider(t, w.Edit(external("false")).Ready()))

	w.Edit(external("true")).Ready().Edit("addons: null").EnableCloudController().Ready()
	same(t, "the cloud provider under the function's controller", true, hasCloudProvider(t, w))
}

func TestAnExternalControllerServesTheAutoscaler(t *testing.T) {
	w := small(t).Edit("addons: {cloudController: {external: true}}").EditPool("general", "{autoscaling: {min: 1, max: 3}}").Ready()
	ids := 0
	for _, v := range w.Objects("") {
		if v.Text("kind") == "Machine" && strings.HasPrefix(v.Text("spec", "providerID"), "hcloud://") {
			ids++
		}
	}
	same(t, "Machines with a provider id", 2, ids)
}
