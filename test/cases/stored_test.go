package cases

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

var fixture = flag.String("fixture", "", "write what this release stores to a new file of testdata/stored")

// TestStoredFormatsOpen takes up clusters that earlier releases left in the middle of
// a rollout. The fixtures are never rewritten.
func TestStoredFormatsOpen(t *testing.T) {
	if *fixture != "" {
		writeFixture(t, filepath.Join("testdata", "stored", *fixture))
	}
	files, _ := filepath.Glob(filepath.Join("testdata", "stored", "*.yaml"))
	same(t, "a fixture for each format", cluster.RecordFormat, len(files))
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			stored, err := render.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			observed := map[string]*fnv1.Resource{}
			for _, v := range stored {
				if name := v.Annotation("crossplane.io/composition-resource-name"); name != "" {
					observed[name] = &fnv1.Resource{Resource: v.Struct()}
				}
			}
			req := &fnv1.RunFunctionRequest{Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: stored[0].Struct()}, Resources: observed}}
			rsp, err := render.Call(world.Composer().Run, req, func(s *fnv1.ResourceSelector) []object.Value { return render.Select(s, stored) })
			if err != nil {
				t.Fatal(err)
			}
			same(t, "results", 0, len(rsp.GetResults()))
			same(t, "resources", len(observed), len(rsp.GetDesired().GetResources()))
			for name, resource := range observed {
				was, is := object.Of(resource.GetResource()), object.Of(rsp.GetDesired().GetResources()[name].GetResource())
				same(t, "the name of "+name, was.Name(), is.Name())
				same(t, "the data of "+name, was.Map("data"), is.Map("data"))
				for _, key := range []string{v1alpha1.AnnotationClusterRecord, v1alpha1.AnnotationNodeRecord, v1alpha1.AnnotationStep} {
					same(t, key+" of "+name, decoded(t, was.Annotation(key)), decoded(t, is.Annotation(key)))
				}
			}
		})
	}
}

func decoded(t *testing.T, record string) (out any) {
	t.Helper()
	if err := json.Unmarshal([]byte(record), &out); err != nil && record != "" {
		t.Fatal(err)
	}
	return out
}

func writeFixture(t *testing.T, file string) {
	t.Helper()
	w := world.Example(t, "multi-cloud").EditPool("db", "servers: [{number: 1234568, name: db-one, install: {disk: {serial: S64GNE0R123456}, wipe: true}}]")
	w.Ready().Talos.Pinned[w.Nodes("web")[1]] = true
	w.EditPool("web", "count: 1").Settle()
	w.EditPool("batch", "{count: 3, configDelivery: Push}")
	for !strings.Contains(w.Status().Step, "configure") {
		w.Turn()
	}
	for range 3 {
		w.Reconcile()
	}
	var out bytes.Buffer
	out.WriteString("# A cluster in the middle of a rollout, as it was stored. Its keys are throwaway ones.\n")
	if err := render.Print(&out, append([]object.Value{w.XR}, w.Stored()...)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, out.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
