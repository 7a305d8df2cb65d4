// Package importing_test imports configs that the real talosctl has made, and renders the result.
package importing_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
	"github.com/functiontaloscluster/function-talos-cluster/internal/importer"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/all"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// endpoints has the styles of cluster. All but plain have patches in testdata.
var endpoints = map[string]string{
	"plain":        "https://203.0.113.11:6443",
	"hcloud-k8s":   "https://10.0.64.126:6443",
	"hcloud-talos": "https://kube.cluster.local:6443",
	"trimmed":      "https://10.0.1.11:6443",
	"everything":   "https://api.example.org:6443",
}

var bundle = sync.OnceValues(func() ([]byte, error) { return pki.GenerateBundle(time.Now()) })

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "file.yaml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func talosctl(t *testing.T, args ...string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), kube.Program(t, "talosctl"), args...).CombinedOutput(); err != nil {
		t.Fatalf("talosctl %s: %v\n%s", args[0], err, out)
	}
}

// configs are a control plane's and a worker's.
type configs struct{ controlPlane, worker string }

// generate has talosctl make the configs of a running cluster, with its comments. The patches are for control planes.
func generate(t *testing.T, style string, patches ...string) configs {
	t.Helper()
	dir := t.TempDir()
	args := []string{"gen", "config", "old", endpoints[style], "--with-secrets", write(t, string(must(bundle()))), "--kubernetes-version", "1.34.10", "--output", dir}
	if style != "plain" {
		args = append(args, "--config-patch", "@testdata/"+style+".yaml", "--config-patch-control-plane", "@testdata/"+style+".controlplane.yaml")
	}
	for _, patch := range patches {
		args = append(args, "--config-patch-control-plane", patch)
	}
	talosctl(t, args...)
	return configs{string(must(os.ReadFile(filepath.Join(dir, "controlplane.yaml")))), string(must(os.ReadFile(filepath.Join(dir, "worker.yaml"))))}
}

// complete has every flag that a provider needs.
func complete(provider string) importer.Options {
	o := importer.Options{
		Name: "moved", Namespace: "team-a", Provider: provider, CIDR: "10.0.2.0/24", Credentials: "cloud", AllowedCIDRs: []string{"198.51.100.0/24"},
		ControlPlaneNodes: []string{"old-1=10.0.1.11,203.0.113.11", "old-2=10.0.1.12,203.0.113.12", "old-3=10.0.1.13,203.0.113.13"}, WorkerNodes: []string{"old-4=10.0.1.14"},
	}
	switch provider {
	case "hcloud":
		o.Network, o.NetworkRange, o.Zones, o.ControlPlaneType, o.WorkerType = "1234567", "10.0.0.0/16", []string{"fsn1"}, "cx23", "cx33"
	case "gcp":
		o.Network, o.Project, o.Zones, o.ControlPlaneType, o.WorkerType = "old", "example-project", []string{"europe-west1-b"}, "e2-medium", "e2-standard-4"
	case "scaleway":
		o.Network, o.CIDR, o.Zones, o.ControlPlaneType, o.WorkerType = "11111111-1111-1111-1111-111111111111", "10.0.0.0/22", []string{"fr-par-1"}, "DEV1-M", "PRO2-XS"
	}
	return o
}

// output is what the command prints.
type output struct{ manifests, report string }

func try(t *testing.T, o importer.Options, config string) (output, error) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	o.Config = write(t, config)
	err := importer.Files(o, &stdout, &stderr)
	if err != nil && stdout.Len() > 0 {
		t.Errorf("a refusal printed %d bytes", stdout.Len())
	}
	return output{stdout.String(), stderr.String()}, err
}

func imported(t *testing.T, o importer.Options, config string) output {
	t.Helper()
	out, err := try(t, o, config)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func (o output) objects() []object.Value { return must(render.Read(strings.NewReader(o.manifests))) }

func (o output) cluster() object.Value { return must(render.FindCluster("", o.objects())) }

// clusterText is the TalosCluster as it is printed.
func (o output) clusterText() string {
	_, text, _ := strings.Cut(o.manifests, "\nkind: "+v1alpha1.KindCluster+"\n")
	return text
}

// dropped returns the names in the report's first section.
func (o output) dropped() []string {
	section, _, _ := strings.Cut(o.report, "\n\n")
	var names []string
	for line := range strings.Lines(section) {
		if strings.HasPrefix(line, "  ") && !strings.HasPrefix(line, "   ") {
			names = append(names, strings.TrimSpace(line))
		}
	}
	return names
}

// saved joins the Secrets with the old manifests.
func (o output) saved() string {
	var text []byte
	for _, v := range o.objects() {
		text = append(text, v.Data("manifests.yaml")...)
	}
	return string(text)
}

func composer() *compose.Composer {
	noKeys := func(time.Time) ([]byte, error) { return nil, errors.New("an imported cluster must get no new keys") }
	return &compose.Composer{Providers: all.Providers(), StepImage: "step", Now: time.Now, GenerateBundle: noKeys}
}

// rendered returns the configs of new nodes. input may be empty.
func (o output) rendered(t *testing.T, input string) configs {
	t.Helper()
	options := render.Options{Cluster: write(t, o.manifests), Configs: t.TempDir()}
	if input != "" {
		options.Input = write(t, input)
	}
	if err := render.Files(composer(), options, io.Discard, io.Discard); err != nil {
		t.Fatalf("%v\n%s", err, o.clusterText())
	}
	var made configs
	for _, file := range must(filepath.Glob(filepath.Join(options.Configs, "*"))) {
		if text := string(must(os.ReadFile(file))); load(text).Machine().Type().IsControlPlane() {
			made.controlPlane = text
		} else {
			made.worker = text
		}
	}
	return made
}

func load(config string) coreconfig.Provider { return must(configloader.NewFromBytes([]byte(config))) }

func documents(config string) []map[string]any {
	var docs []map[string]any
	for dec := yaml.NewDecoder(strings.NewReader(config)); ; {
		var doc map[string]any
		err := dec.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return docs
		}
		docs = append(docs, must(doc, err))
	}
}

// flatten returns each value of a config by the name that the report would give it. Lists and further documents are one value.
func flatten(config string) map[string]any {
	values := map[string]any{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		// Talos 1.13 writes an empty flag as null.
		if value == nil && strings.Contains(path, ".extraArgs.") {
			value = ""
		}
		fields, isObject := value.(map[string]any)
		if list, isList := value.([]any); !isObject && value != nil && (!isList || len(list) > 0) {
			values[path[1:]] = value
		}
		for key, below := range fields {
			walk(path+"."+key, below)
		}
	}
	for _, doc := range documents(config) {
		if kind, isFurther := doc["kind"].(string); isFurther {
			name, _ := doc["name"].(string)
			values[strings.TrimSpace(kind+" "+name)] = doc
		} else {
			walk("", doc)
		}
	}
	return values
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func wantAll(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", what, part, text)
		}
	}
}
