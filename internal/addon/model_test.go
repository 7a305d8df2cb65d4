package addon

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

const (
	base = `
talos: {version: v1.13.9}
kubernetes: {version: v1.34.10}
api: {allowedCIDRs: [203.0.113.0/24]}
sites: [{name: a, provider: hcloud}]
controlPlane: {site: a, count: 3, machineType: small, zones: [one]}`

	withDedicated = `sites: [{name: a, provider: hcloud}, {name: b, provider: robot}]`
	twoNetworks   = `sites: [{name: a, provider: hcloud}, {name: b, provider: hcloud}]`
	twoClouds     = `sites: [{name: a, provider: hcloud}, {name: b, provider: gcp}]`
)

var providers = []string{"hcloud", "robot", "scaleway", "gcp"}

func parse(t *testing.T, text string) map[string]any {
	t.Helper()
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	return fields
}

func value(t *testing.T, fields map[string]any) object.Value {
	t.Helper()
	s, err := object.Build(fields)
	if err != nil {
		t.Fatal(err)
	}
	return object.Of(s)
}

// build merges edits over the base. Its clouds only say which site owns the network,
// so the model has errors of its own, as it may when Check is called.
func build(t *testing.T, edits ...string) *cluster.Cluster {
	t.Helper()
	fields := parse(t, base)
	for _, edit := range edits {
		fields = object.Merge(fields, parse(t, edit))
	}
	xr := map[string]any{"kind": "TalosCluster", "metadata": map[string]any{"name": "demo", "namespace": "team"}, "spec": fields}
	req, errs := spec.Load(value(t, xr), object.Value{})
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	var clouds []cluster.Cloud
	for _, name := range providers {
		clouds = append(clouds, cluster.Cloud{Name: name, Dedicated: name == "robot", Defaults: func(c *cluster.Cluster, s *cluster.Site) (cluster.SiteDefaults, field.ErrorList) {
			if s.Dedicated {
				return cluster.SiteDefaults{Parent: c.Site("a")}, nil
			}
			return cluster.SiteDefaults{}, nil
		}})
	}
	c, _ := cluster.Build(req, record.Cluster{}, clouds)
	return c
}
