package gcp_test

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
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

// An edit to example/gcp.yaml. Each field is YAML that is merged over that part of it.
type edit struct {
	spec, site, controlPlane, pool string

	// otherSite and otherPool are added.
	otherSite, otherPool string
}

const (
	noPublicIP = `publicIP: {ipv4: false, ipv6: false}`
	bothAddons = `addons: {cloudController: {enabled: true}, csi: {enabled: true}}`
)

// The first site of the example with a second one: at Hetzner, which has the control
// planes, or in another region.
var (
	atHetzner = edit{
		otherSite:    `{name: eu, provider: hcloud, images: [{id: "1"}]}`,
		controlPlane: `{site: eu, machineType: cx23, zones: [fsn1]}`, pool: `site: ew1`,
	}
	twoRegions = edit{
		otherSite:    `{name: ec2, provider: gcp, gcp: {project: example-project}, images: [{family: talos}]}`,
		otherPool:    `{name: far, site: ec2, count: 1, machineType: e2-medium, zones: [europe-central2-a]}`,
		controlPlane: `site: ew1`, pool: `site: ew1`,
	}
)

func parse(t *testing.T, text string) map[string]any {
	t.Helper()
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatalf("cannot parse %s: %v", text, err)
	}
	return fields
}

func value(t *testing.T, fields map[string]any) object.Value {
	t.Helper()
	s, err := object.Build(fields)
	if err != nil {
		t.Fatalf("cannot build an object: %v", err)
	}
	return object.Of(s)
}

func load(t *testing.T, file string) map[string]any {
	t.Helper()
	data, err := os.ReadFile("../../../example/" + file)
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, string(data))
}

func example(t *testing.T, edits ...edit) map[string]any {
	t.Helper()
	xr := load(t, "gcp.yaml")
	for _, e := range edits {
		spec := value(t, xr).Map("spec")
		for key, texts := range map[string][2]string{"sites": {e.site, e.otherSite}, "pools": {e.pool, e.otherPool}} {
			items, _ := spec[key].([]any)
			if len(items) > 0 {
				first, _ := items[0].(map[string]any)
				items[0] = object.Merge(first, parse(t, texts[0]))
			}
			if texts[1] != "" {
				spec[key] = append(items, parse(t, texts[1]))
			}
		}
		xr["spec"] = object.Merge(object.Merge(spec, map[string]any{"controlPlane": parse(t, e.controlPlane)}), parse(t, e.spec))
	}
	return xr
}

// input is that of the site ew1, of which nothing is observed.
func input(t *testing.T, edits ...edit) provider.Input {
	t.Helper()
	plan, found := model(t, record.Cluster{}, edits...)
	if len(found.Errors) > 0 {
		t.Fatalf("the spec is refused: %v", found.Errors)
	}
	return provider.Input{Cluster: plan.Cluster, Plan: plan, Site: plan.Cluster.Site("ew1"), Observed: map[string]object.Value{}}
}

func composed(in provider.Input, prefix string) []provider.Resource {
	return slices.DeleteFunc(gcp.Provider{}.Compose(in), func(r provider.Resource) bool { return !strings.HasPrefix(r.Name, prefix) })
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

func specOf(t *testing.T, r provider.Resource) object.Value {
	t.Helper()
	return value(t, r.Object).Get("spec")
}

// available is a managed resource that is ready, and reports this.
func available(t *testing.T, atProvider string) object.Value {
	t.Helper()
	return value(t, parse(t, `status: {conditions: [{type: Ready, status: "True"}], atProvider: `+atProvider+`}`))
}

// model plans a cluster that has no servers, after one whose record is given.
func model(t *testing.T, was record.Cluster, edits ...edit) (membership.Plan, cluster.Findings) {
	t.Helper()
	return stagetest.Cluster{XR: value(t, example(t, edits...)), Previous: was, Providers: provider.Set{stagetest.Cloud("hcloud"), gcp.Provider{}}}.Plan(t)
}
