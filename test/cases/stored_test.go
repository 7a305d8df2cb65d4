package cases

import (
	"bytes"
	"encoding/base64"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

var fixture = flag.String("fixture", "", "write what this release stores to a new file of testdata/stored")

// TestStoredFormatsOpen takes up clusters that earlier releases left in the middle of
// a rollout. The fixtures are never rewritten. Nothing that they hold may be lost, and a
// golden file lists what the first call changes: CHANGELOG.md must explain it.
func TestStoredFormatsOpen(t *testing.T) {
	if *fixture != "" {
		writeFixture(t, filepath.Join("testdata", "stored", *fixture))
	}
	files, _ := filepath.Glob(filepath.Join("testdata", "stored", "*.yaml"))
	same(t, "a fixture for each format", record.Format, len(files))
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
			var changes []string
			for name, resource := range observed {
				was, is := object.Of(resource.GetResource()), object.Of(rsp.GetDesired().GetResources()[name].GetResource())
				same(t, "the name of "+name, was.Name(), is.Name())
				for _, change := range differences(facts(t, was), facts(t, is)) {
					altersNode := was.Annotation(v1alpha1.AnnotationNodeRecord) != "" && strings.HasPrefix(change, "changes record")
					// The digest of the warnings goes with the last of them.
					forgets := strings.HasPrefix(change, "loses record") && change != "loses record.progress.warned"
					if altersNode || forgets || strings.HasPrefix(change, "loses data") || !is.Exists() {
						t.Errorf("%s %s", name, change)
					}
					changes = append(changes, name+" "+change+"\n")
				}
				if name == "pki" {
					same(t, "the keys", was.Map("data"), is.Map("data"))
				}
			}
			for name := range rsp.GetDesired().GetResources() {
				if observed[name] == nil {
					changes = append(changes, name+" is new\n")
				}
			}
			slices.Sort(changes)
			matchGolden(t, "upgrade-from-"+strings.TrimSuffix(filepath.Base(file), ".yaml")+".txt", strings.Join(changes, ""))
		})
	}
}

// facts are the values that a resource has, by their paths. Where in the spec a provider's argument lies is left out.
func facts(t *testing.T, v object.Value) map[string]string {
	t.Helper()
	out := map[string]string{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, field := range value {
				walk(path+"."+key, field)
			}
		case []any:
			for i, item := range value {
				walk(fmt.Sprintf("%s[%d]", path, i), item)
			}
		case nil:
		default:
			out[path] = fmt.Sprint(value)
		}
	}
	decode := func(path string, documents []byte) {
		for _, doc := range world.Parse(t, string(documents)) {
			walk(strings.TrimSuffix(path+"."+doc.Text("kind")+"."+doc.Text("name"), ".."), doc.Map())
		}
	}
	for _, key := range []string{v1alpha1.AnnotationClusterRecord, v1alpha1.AnnotationNodeRecord, v1alpha1.AnnotationStep} {
		if record := v.Annotation(key); record != "" {
			decode("record", []byte(record))
		}
	}
	// The steps own the reports, so a response that leaves them out keeps them.
	if v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentReport {
		v = v.With(nil, "data")
	}
	for _, key := range v.Keys("data") {
		if key == v1alpha1.KeyConfig {
			decode("config", v.Data(key))
		} else {
			walk("data."+key, v.Text("data", key))
		}
	}
	walk("argument", v.Map("spec", "initProvider"))
	walk("argument", v.Map("spec", "forProvider"))
	if policies := v.Get("spec", "managementPolicies"); policies.Exists() {
		out["managementPolicies"] = fmt.Sprint(policies.Any())
	}
	return out
}

func differences(was, is map[string]string) []string {
	var out []string
	for path, value := range was {
		if now, kept := is[path]; !kept {
			out = append(out, "loses "+path)
		} else if now != value {
			out = append(out, "changes "+path)
		}
	}
	for path := range is {
		if _, had := was[path]; !had {
			out = append(out, "gains "+path)
		}
	}
	return out
}

// TestServersStoredWithInitProvider has a running cluster's resources as format 1 stored them.
func TestServersStoredWithInitProvider(t *testing.T) {
	w := world.Running(t, "vip", "api: {loadBalancer: {enabled: true}}")
	before, ids := w.Hetzner.Inventory(), serverIDs(w)
	for _, v := range w.Objects("") {
		if !strings.Contains(v.Text("apiVersion"), "hetzner") {
			continue
		}
		spec := v.Get("spec", "forProvider").Struct().GetFields()
		for _, field := range []string{"serverType", "location", "homeLocation", "image", "sshKeys", "publicNet", "network", "placementGroupId", "userData"} {
			if value := spec[field]; value != nil {
				if field == "userData" {
					value = text(base64.StdEncoding.EncodeToString([]byte("apiVersion: v1alpha1\nkind: HostnameConfig\nauto: stable\n")))
				}
				v = v.With(nil, "spec", "forProvider", field).With(value, "spec", "initProvider", field)
			}
		}
		w.Put(v)
	}
	w.Reconcile()
	w.Poll()
	w.Wait(2 * time.Hour).Ready()
	same(t, "what the cloud has", before, w.Hetzner.Inventory())
	same(t, "the servers", ids, serverIDs(w))
	for name, v := range w.Objects("") {
		same(t, "whether "+name+" has initProvider", false, v.Get("spec", "initProvider").Exists())
	}
}

func writeFixture(t *testing.T, file string) {
	t.Helper()
	w := world.Example(t, "multi-cloud").EditPool("db", "servers: [{number: 1234568, name: db-one, install: {disk: {serial: S64GNE0R123456}, wipe: true}}]")
	w.PutBackupSecrets().Edit(world.Backups).Ready().Edit(latest).Edit(force).Ready().Edit("etcd: {restore: {force: false}}")
	w.Edit("{access: {generation: 1}, pki: {generation: 1}, rollout: {reboot: [{pool: web, id: 1}]}}").EditPool("web", "repair: {after: 10m}")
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
