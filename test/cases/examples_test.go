package cases

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"github.com/siderolabs/talos/pkg/machinery/config/validation"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func eachExample(t *testing.T, test func(t *testing.T, name string)) {
	t.Helper()
	t.Parallel()
	for _, name := range world.Examples(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name)
		})
	}
}

func preview(t *testing.T, w *world.World) []object.Value {
	t.Helper()
	xr := w.XR.With(nil, "metadata", "creationTimestamp")
	req := &fnv1.RunFunctionRequest{Input: w.Input.Struct(), Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: xr.Struct()}}}
	rsp, err := render.Call(world.Composer().Run, req, func(s *fnv1.ResourceSelector) []object.Value { return render.Select(s, w.Stored()) })
	if err != nil || len(rsp.GetDesired().GetResources()) == 0 {
		t.Fatalf("cannot preview: %v %v", err, rsp.GetResults())
	}
	return render.Output(req, rsp)
}

func wire(t *testing.T, rsp *fnv1.RunFunctionResponse) []byte {
	t.Helper()
	data, err := proto.MarshalOptions{Deterministic: true}.Marshal(rsp)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestExamplesSettleAndRest(t *testing.T) {
	eachExample(t, func(t *testing.T, name string) {
		w := world.Running(t, name)
		before, writes := wire(t, w.Response), w.Writes
		restarted := world.Composer()
		restarted.Now = func() time.Time { return w.Now }
		w.Run = restarted.Run
		w.Wait(29 * time.Minute).Poll()
		if after := w.Reconcile(); !bytes.Equal(before, wire(t, after)) || len(after.GetResults()) > 0 {
			t.Errorf("the next call returns other bytes, or events")
		}
		same(t, "writes", writes, w.Writes)
		same(t, "bootstraps", 1, w.Talos.Bootstraps)
		same(t, "bundles", 1, w.Bundles)
	})
}

// A changed machine config in a golden file means that every running node would be updated.
func TestExamplesMatchGoldenFiles(t *testing.T) {
	eachExample(t, func(t *testing.T, name string) {
		w, secrets := world.Running(t, name), world.Example(t, name).Stored()
		var got bytes.Buffer
		if err := render.Print(&got, render.Redact(render.Output(w.Request, w.Response), secrets, w.Request.GetObserved().GetResources(), w.Composer.Providers)); err != nil {
			t.Fatal(err)
		}
		matchGolden(t, name+".yaml", got.String())
	})
}

func matchGolden(t *testing.T, name, got string) {
	t.Helper()
	file := filepath.Join("testdata", "golden", name)
	want, _ := os.ReadFile(file)
	diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(got, "\n"))
	if diff != "" && *update {
		if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
		t.Fatalf("%s is rewritten; review it", file)
	}
	if diff != "" {
		t.Errorf("%s differs; if that is meant, run with -update: -want, +got:\n%s", file, diff)
	}
}

func TestPreviewShowsEveryServerAndConfig(t *testing.T) {
	eachExample(t, func(t *testing.T, example string) {
		shown := map[string]bool{}
		for _, v := range preview(t, world.Example(t, example)) {
			shown[v.Annotation("crossplane.io/composition-resource-name")] = true
		}
		w := world.Running(t, example)
		for _, component := range []string{v1alpha1.ComponentServer, v1alpha1.ComponentMachineConfig} {
			for name := range w.Objects(component) {
				if !shown[name] {
					t.Errorf("the preview lacks %s", name)
				}
			}
		}
	})
}

func TestExamplesPassTheSchemas(t *testing.T) {
	crds := schema.Load(t)
	eachExample(t, func(t *testing.T, name string) {
		w := world.Example(t, name)
		objects, seen := preview(t, w)[1:], map[string]bool{}
		w.Until(func() bool {
			for _, v := range render.Output(w.Request, w.Response)[1:] {
				if key := v.Text("kind") + v.Name(); !seen[key] {
					seen[key], objects = true, append(objects, v)
				}
			}
			return false
		})
		for _, v := range append(objects, render.Output(w.Request, w.Response)[1:]...) {
			if err := crds.Validate(v.Map()); err != nil {
				t.Error(err)
			}
		}
	})
}

type mode string

func (m mode) String() string        { return string(m) }
func (m mode) RequiresInstall() bool { return m == "metal" }
func (mode) InContainer() bool       { return false }

func modeOf(config []byte) mode {
	if bytes.Contains(config, []byte("/metal-installer/")) {
		return "metal"
	}
	return "cloud"
}

func TestConfigsAreValid(t *testing.T) {
	eachExample(t, func(t *testing.T, example string) {
		w := world.Running(t, example)
		for _, name := range w.Nodes("") {
			config := w.Config(name)
			if warnings, err := load(t, config).Validate(modeOf(config), validation.WithLocal(), validation.WithStrict()); err != nil {
				t.Errorf("%s: %v %v", name, err, warnings)
			}
			if bytes.Contains(config, []byte("# ")) || len(config) > 20<<10 {
				t.Errorf("%s: the config has comments, or %d bytes", name, len(config))
			}
		}
	})
}

func TestRealTalosctlAcceptsConfigsOfItsVersion(t *testing.T) {
	talosctl := kube.Program(t, "talosctl")
	eachExample(t, func(t *testing.T, example string) {
		for name, v := range world.Running(t, example, "talos: {version: 1.12.6}").Objects(v1alpha1.ComponentMachineConfig) {
			config, file := v.Data("config.yaml"), filepath.Join(t.TempDir(), "config.yaml")
			if err := os.WriteFile(file, config, 0o600); err != nil {
				t.Fatal(err)
			}
			if out, err := exec.CommandContext(t.Context(), talosctl, "validate", "--strict", "--mode", string(modeOf(config)), "--config", file).CombinedOutput(); err != nil {
				t.Errorf("%s: %v: %s", name, err, out)
			}
		}
	})
}
