//go:build e2e

package cli

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

func clusterExamples(t *testing.T) []string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(kube.Root(), "example", "*.yaml"))
	files = slices.DeleteFunc(files, func(file string) bool {
		kind := load(t, file).GetKind()
		return kind != v1alpha1.KindCluster && kind != v1alpha1.KindClaim
	})
	if len(files) == 0 {
		t.Fatal("cannot find a cluster in example/")
	}
	return files
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	if !filepath.IsAbs(file) {
		file = filepath.Join(kube.Root(), file)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func load(t *testing.T, file string) *harness.Object {
	t.Helper()
	return harness.Parse(t, string(read(t, file)))[0]
}

// A tally counts what a pool shows.
type tally struct{ Servers, Configs int }

// expected works out each pool's tally from the example alone.
func expected(t *testing.T, file string) map[string]tally {
	t.Helper()
	type pool struct {
		Name           string
		Count          int
		Zones, Servers []any
		Volumes        []any
		Autoscaling    map[string]any
	}
	type spec struct {
		ControlPlane pool
		Pools        []pool
	}
	var doc struct{ Spec, Defaults spec }
	for _, file := range []string{"example/input.yaml", file} {
		if err := yaml.Unmarshal(read(t, file), &doc); err != nil {
			t.Fatal(err)
		}
	}
	n := doc.Spec.ControlPlane.Count
	if n == 0 {
		n = doc.Defaults.ControlPlane.Count
	}
	want := map[string]tally{"control-plane": {n, n}}
	for _, p := range doc.Spec.Pools {
		// Cloud workers share a config in each zone. A dedicated server has its own, and no server resource.
		want[p.Name] = tally{p.Count, min(p.Count, max(1, len(p.Zones))) + len(p.Servers)}
		switch {
		case p.Autoscaling != nil:
			// Each zone has its config before it has a node.
			want[p.Name] = tally{p.Count, len(p.Zones)}
		case len(p.Volumes) > 0:
			// On Hetzner Cloud, a config names its node's disks.
			want[p.Name] = tally{p.Count, p.Count}
		}
	}
	return want
}

// checkPreview wants every server of an example, and every machine config as Talos would load it.
func checkPreview(t *testing.T, file string, rendered []*harness.Object) {
	t.Helper()
	got := map[string]tally{}
	for _, o := range rendered {
		pool := o.GetLabels()[v1alpha1.LabelPool]
		n := got[pool]
		switch o.GetLabels()[v1alpha1.LabelComponent] {
		case v1alpha1.ComponentServer:
			n.Servers++
		case v1alpha1.ComponentMachineConfig:
			n.Configs++
			encoded, _, _ := unstructured.NestedString(o.Object, "data", "config.yaml")
			data, _ := base64.StdEncoding.DecodeString(encoded)
			if _, err := configloader.NewFromBytes(data); err != nil {
				t.Errorf("cannot load the config in %s: %v", o.GetName(), err)
			}
		default:
			continue
		}
		got[pool] = n
	}
	if diff := cmp.Diff(expected(t, file), got); diff != "" {
		t.Errorf("one render must show every server and machine config: -want, +got:\n%s", diff)
	}
}
