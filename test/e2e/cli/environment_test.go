//go:build e2e

package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	fncontext "github.com/crossplane/function-sdk-go/context"
	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

const (
	teamsComposition  = "example/teams/composition.yaml"
	teamsEnvironments = "example/teams/environments.yaml"
)

func pipelineOf(composition *harness.Object) []any {
	return composition.Object["spec"].(map[string]any)["pipeline"].([]any)
}

func jsonOf(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestChartSelectsTheEnvironmentAsTheExampleDoes(t *testing.T) {
	want := pipelineOf(load(t, teamsComposition))
	got := rendered(t, "input: "+jsonOf(t, want[1].(map[string]any)["input"]))
	if diff := cmp.Diff(want, pipelineOf(got["Composition/xtalosclusters."+v1alpha1.Group])); diff != "" {
		t.Errorf("the claims' pipeline: -want, +got:\n%s", diff)
	}
	namespaced := strings.Replace(jsonOf(t, want), "spec.claimRef.namespace", "metadata.namespace", 1)
	if diff := cmp.Diff(namespaced, jsonOf(t, pipelineOf(got["Composition/talosclusters."+v1alpha1.Group]))); diff != "" {
		t.Errorf("the pipeline of TalosCluster: -want, +got:\n%s", diff)
	}
}

// The context is given on the command line, in place of the step that fills it.
func TestCrossplaneRenderAgreesOnTheEnvironment(t *testing.T) {
	cli, core, dir := kube.Program(t, "crossplane"), kube.Program(t, "crossplane-core"), t.TempDir()
	binary := filepath.Join(dir, "function")
	run(t, "go", "build", "-ldflags", "-s -w", "-o", binary, ".")
	address := fmt.Sprint("127.0.0.1:", kube.FreePorts(t, 1)[0])
	kube.Run(t, binary, "--insecure", "--address", address, "--metrics-address", "")
	write := func(name, text string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	composition := load(t, teamsComposition)
	composition.Object["spec"].(map[string]any)["pipeline"] = pipelineOf(composition)[1:]
	xr := write("xr.yaml", run(t, cli, "xr", "generate", "--kind", v1alpha1.KindComposite, "example/claim.yaml"))
	// This call waits for the function to listen.
	callV1beta1(t, address, load(t, xr), load(t, "example/composition-claim.yaml"))

	managed := func(out string) map[string]any {
		specs := map[string]any{}
		for name, o := range byName(harness.Parse(t, out)) {
			if o.GetKind() == "Firewall" || o.GetKind() == "Network" {
				specs[name] = o.Object["spec"]
			}
		}
		return specs
	}
	got := managed(run(t, cli, "render", xr, write("composition.yaml", jsonOf(t, composition.Object)), "example/functions.yaml", "--crossplane-binary", core,
		"--context-files", fncontext.KeyEnvironment+"="+write("environment.json", jsonOf(t, manifestsIn(t, teamsEnvironments)[1].Object["data"])),
		"--function-annotations", "render.crossplane.io/runtime-development-target="+address))
	want := managed(run(t, binary, "render", "example/claim.yaml", "--input", teamsComposition, "--environment", teamsEnvironments))
	if diff := cmp.Diff(want, got); diff != "" || !strings.Contains(jsonOf(t, got), "project-b") {
		t.Errorf("want the team's project in both: -render, +crossplane render:\n%s\n%v", diff, got)
	}
}
