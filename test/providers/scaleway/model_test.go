package scaleway_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/scaleway"
)

// A change to the example. Each field is YAML that is merged over that part of it.
type change struct{ spec, site, controlPlane, pool string }

const (
	noPublicIP = `{publicIP: {ipv4: false, ipv6: false}}`
	byName     = `{images: [{name: talos}]}`
	gateway    = `{scaleway: {publicGateway: {enabled: true}}}`
)

func parse(t *testing.T, text string) map[string]any {
	t.Helper()
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatalf("cannot parse %s: %v", text, err)
	}
	return fields
}

// merged lays YAML over an object.
func merged(t *testing.T, fields map[string]any, text string) map[string]any {
	t.Helper()
	return object.Merge(fields, parse(t, text))
}

func value(t *testing.T, fields map[string]any) object.Value {
	t.Helper()
	s, err := object.Build(fields)
	if err != nil {
		t.Fatalf("cannot build an object: %v", err)
	}
	return object.Of(s)
}

func example(t *testing.T, changes ...change) map[string]any {
	t.Helper()
	data, err := os.ReadFile("../../../example/scaleway.yaml")
	if err != nil {
		t.Fatal(err)
	}
	xr := parse(t, string(data))
	for _, c := range changes {
		was := value(t, xr).Get("spec")
		xr["spec"] = object.Merge(object.Merge(was.Map(), map[string]any{
			"sites":        []any{object.Merge(was.First("sites").Map(), parse(t, c.site))},
			"controlPlane": object.Merge(was.Map("controlPlane"), parse(t, c.controlPlane)),
			"pools":        []any{object.Merge(was.First("pools").Map(), parse(t, c.pool))},
		}), parse(t, c.spec))
	}
	return xr
}

// input is that of the site par, of which nothing is observed.
func input(t *testing.T, changes ...change) provider.Input {
	t.Helper()
	plan, found := model(t, record.Cluster{}, changes...)
	if len(found.Errors) > 0 {
		t.Fatalf("the spec is refused: %v", found.Errors)
	}
	return provider.Input{
		Cluster: plan.Cluster, Plan: plan, Site: plan.Cluster.Site("par"), Observed: map[string]object.Value{},
		Credentials: map[string]map[string]string{"par": {"access_key": "SCWACCESS", "secret_key": fake.SecretKey, "project_id": "project"}},
	}
}

// composed returns the resources whose names start with a prefix.
func composed(in provider.Input, prefix string) []provider.Resource {
	return slices.DeleteFunc(scaleway.Provider{}.Compose(in), func(r provider.Resource) bool { return !strings.HasPrefix(r.Name, prefix) })
}

func one(t *testing.T, in provider.Input, name string) provider.Resource {
	t.Helper()
	for _, r := range composed(in, name) {
		if r.Name == name {
			return r
		}
	}
	t.Fatalf("%s is not composed", name)
	return provider.Resource{}
}

// available is a managed resource that is ready, and reports this.
func available(t *testing.T, atProvider string) object.Value {
	t.Helper()
	return value(t, parse(t, `status: {conditions: [{type: Ready, status: "True"}], atProvider: `+atProvider+`}`))
}

// model plans a cluster with no servers, after one whose record is given.
func model(t *testing.T, was record.Cluster, changes ...change) (membership.Plan, cluster.Findings) {
	t.Helper()
	return stagetest.Cluster{XR: value(t, example(t, changes...)), Previous: was, Providers: provider.Set{stagetest.Cloud("hcloud"), scaleway.Provider{}}}.Plan(t)
}
