// Package providertest gives the tests of a provider its input, from an example with edits.
package providertest

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// An Edit changes an example. Each field is YAML that is merged over that part of it:
// Site is the first site, Pool the first pool and Server that pool's first server.
type Edit struct {
	Spec, Site, SecondSite, ControlPlane, Pool, Server string

	// AddSite and AddPool are appended to their lists.
	AddSite, AddPool string
}

// Example reads a file of example/, by its name without .yaml.
func Example(t testing.TB, name string, edits ...Edit) object.Value {
	t.Helper()
	_, self, _, _ := runtime.Caller(0)
	data, err := os.ReadFile(filepath.Join(filepath.Dir(self), "..", "..", "..", "example", name+".yaml"))
	if err != nil {
		t.Fatal(err)
	}
	xr := Parse(t, string(data))
	mergeItem := func(owner map[string]any, list string, i int, text string) map[string]any {
		items, _ := owner[list].([]any)
		if i >= len(items) {
			return nil
		}
		was, _ := items[i].(map[string]any)
		merged := object.Merge(was, Parse(t, text))
		items[i] = merged
		return merged
	}
	for _, e := range edits {
		spec := Value(t, xr).Map("spec")
		mergeItem(spec, "sites", 0, e.Site)
		mergeItem(spec, "sites", 1, e.SecondSite)
		mergeItem(mergeItem(spec, "pools", 0, e.Pool), "servers", 0, e.Server)
		for list, text := range map[string]string{"sites": e.AddSite, "pools": e.AddPool} {
			if items, _ := spec[list].([]any); text != "" {
				spec[list] = append(items, Parse(t, text))
			}
		}
		xr["spec"] = object.Merge(object.Merge(spec, map[string]any{"controlPlane": Parse(t, e.ControlPlane)}), Parse(t, e.Spec))
	}
	return Value(t, xr)
}

// A Fixture is an example, and the site of it that is tested.
type Fixture struct {
	Example, Site string
	Providers     provider.Set
}

// Plan plans a cluster that has no servers, after one whose record is given.
func (f Fixture) Plan(t testing.TB, previous record.Cluster, edits ...Edit) (membership.Plan, cluster.Findings) {
	t.Helper()
	return stagetest.Cluster{XR: Example(t, f.Example, edits...), Providers: f.Providers, Previous: previous}.Plan(t)
}

// Replan plans the call after a first one, when the servers that are given are observed.
func (f Fixture) Replan(t testing.TB, first membership.Plan, servers []state.ObservedNode, edits ...Edit) (membership.Plan, cluster.Findings) {
	t.Helper()
	return stagetest.Cluster{XR: Example(t, f.Example, edits...), Providers: f.Providers, Previous: first.ClusterRecord(), Observed: servers}.Plan(t)
}

// Created is what is observed of nodes once the cloud has created their servers.
func Created(nodes ...*membership.Node) []state.ObservedNode {
	out := make([]state.ObservedNode, len(nodes))
	for i, n := range nodes {
		out[i] = state.ObservedNode{Name: n.Name, Record: n.Record(), ID: strconv.Itoa(i + 1), Address: n.Address, AtAddress: true}
	}
	return out
}

// Input is that of a new cluster, of which nothing is observed. A refusal fails the test.
func (f Fixture) Input(t testing.TB, edits ...Edit) provider.Input {
	t.Helper()
	plan, found := f.Plan(t, record.Cluster{}, edits...)
	if len(found.Errors) > 0 {
		t.Fatalf("the spec is refused: %v", found.Errors)
	}
	return f.InputOf(plan)
}

// InputOf is Input for a plan. The value of each credential is "the-" and its key.
func (f Fixture) InputOf(plan membership.Plan) provider.Input {
	c := plan.Cluster
	in := provider.Input{Cluster: c, Plan: plan, Site: c.Site(f.Site), DigestKey: digest.Key("key"), Observed: map[string]object.Value{}, Credentials: provider.Credentials{}}
	for _, s := range c.Sites {
		in.Credentials[s.Name] = map[string]string{}
		for _, key := range s.CredentialKeys {
			in.Credentials[s.Name][key] = "the-" + key
		}
	}
	return in
}

// Composed returns the resources of the input's site whose names start with a prefix.
func (f Fixture) Composed(in provider.Input, prefix string) []provider.Resource {
	return slices.DeleteFunc(f.Providers.Named(in.Site.Provider).Compose(in), func(r provider.Resource) bool { return !strings.HasPrefix(r.Name, prefix) })
}

// One returns the resource of a name, or fails the test.
func (f Fixture) One(t testing.TB, in provider.Input, name string) provider.Resource {
	t.Helper()
	for _, r := range f.Composed(in, name) {
		if r.Name == name {
			return r
		}
	}
	t.Fatalf("%s is not composed", name)
	return provider.Resource{}
}
