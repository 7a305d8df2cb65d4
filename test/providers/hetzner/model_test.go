package hetzner_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

type fields = map[string]any

// The examples.
const (
	cloudOnly = "hcloud"
	withRobot = "hcloud-robot"
	withVIP   = "vip"
)

const noPublicIP = `{publicIP: {ipv4: false, ipv6: false}}`

// A change to an example. Each field is YAML that is merged over that part of it:
// site is the first site, robot the second, pool the first pool and server its first.
type change struct{ spec, site, robot, controlPlane, pool, server string }

func parse(t *testing.T, text string) fields {
	t.Helper()
	var out fields
	if err := yaml.Unmarshal([]byte(text), &out); err != nil {
		t.Fatalf("cannot parse %s: %v", text, err)
	}
	return out
}

func value(t *testing.T, f fields) object.Value {
	t.Helper()
	s, err := object.Build(f)
	if err != nil {
		t.Fatalf("cannot build an object: %v", err)
	}
	return object.Of(s)
}

func example(t *testing.T, name string, changes ...change) object.Value {
	t.Helper()
	data, err := os.ReadFile("../../../example/" + name + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	xr := parse(t, string(data))
	// item merges into an element of a list, and returns it.
	item := func(owner fields, list string, i int, text string) fields {
		items, _ := owner[list].([]any)
		if i >= len(items) {
			return nil
		}
		was, _ := items[i].(fields)
		merged := object.Merge(was, parse(t, text))
		items[i] = merged
		return merged
	}
	for _, c := range changes {
		spec := value(t, xr).Map("spec")
		item(spec, "sites", 0, c.site)
		item(spec, "sites", 1, c.robot)
		item(item(spec, "pools", 0, c.pool), "servers", 0, c.server)
		xr["spec"] = object.Merge(object.Merge(spec, fields{"controlPlane": parse(t, c.controlPlane)}), parse(t, c.spec))
	}
	return value(t, xr)
}

func providerOf(s *cluster.Site) provider.Provider {
	switch s.Provider {
	case "hcloud":
		return hetzner.Cloud{}
	case "robot":
		return hetzner.Robot{}
	}
	return nil
}

func equal[T any](t *testing.T, reason string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s: -want, +got:\n%s", reason, diff)
	}
}

func contains(t *testing.T, reason, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%s: %q is not in %q", reason, part, text)
	}
}

// repeat lists what f gives for 0 to n-1, as the inside of a YAML flow sequence.
func repeat(n int, f func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = f(i)
	}
	return strings.Join(items, ", ")
}

// model plans a cluster. The provider gcp in it accepts anything.
func model(t *testing.T, xr object.Value, was record.Cluster, seen []state.ObservedNode) (membership.Plan, cluster.Findings) {
	t.Helper()
	return stagetest.Cluster{XR: xr, Previous: was, Observed: seen, Providers: provider.Set{hetzner.Cloud{}, hetzner.Robot{}, stagetest.Cloud("gcp")}}.Plan(t)
}
