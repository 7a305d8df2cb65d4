package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// manifest is a cluster of this many nodes, three of them control planes, at one cloud.
func manifest(cloud string, nodes int) string {
	var sites, pools []string
	workers := nodes - 3
	controlPlane := ""
	switch cloud {
	case "hcloud":
		// A network holds 100 servers and load balancers.
		for i := 0; workers > 0; i++ {
			count := min(workers, 90)
			workers -= count
			sites = append(sites, fmt.Sprintf("{name: s%d, provider: hcloud, images: [{id: '312345678'}]}", i))
			pools = append(pools, fmt.Sprintf("{name: p%d, site: s%d, count: %d, machineType: cx33, zones: [fsn1, nbg1]}", i, i, count))
		}
		controlPlane = "machineType: cx23, zones: [fsn1, nbg1, hel1]"
	case "scaleway":
		sites = []string{"{name: s0, provider: scaleway, images: [{zone: fr-par-1, id: 11111111-1111-1111-1111-111111111111}]}"}
		pools = []string{fmt.Sprintf("{name: general, count: %d, machineType: PRO2-XS, zones: [fr-par-1]}", workers)}
		controlPlane = "machineType: DEV1-M, zones: [fr-par-1]"
	case "gcp":
		sites = []string{"{name: s0, provider: gcp, gcp: {project: example-project}, images: [{id: projects/example-project/global/images/talos-v1-13-9}]}"}
		pools = []string{fmt.Sprintf("{name: general, count: %d, machineType: e2-standard-4, zones: [europe-west1-b, europe-west1-c]}", workers)}
		controlPlane = "machineType: e2-medium, zones: [europe-west1-b, europe-west1-c, europe-west1-d]"
	}
	return fmt.Sprintf(`apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata: {name: production, namespace: team-a}
spec:
  talos: {version: v1.13.9}
  kubernetes: {version: v1.34.10}
  api: {allowedCIDRs: [203.0.113.0/24]}
  sites: [%s]
  controlPlane: {site: s0, count: 3, %s}
  pools: [%s]
`, strings.Join(sites, ", "), controlPlane, strings.Join(pools, ", "))
}

var (
	clouds = []string{"hcloud", "scaleway", "gcp"}
	worlds = map[string]*world.World{}
)

// settled brings a cluster up once for all benchmarks.
func settled(tb testing.TB, cloud string, nodes int) *world.World {
	tb.Helper()
	name := fmt.Sprint(cloud, nodes)
	if worlds[name] == nil {
		worlds[name] = create(tb, cloud, nodes).Ready()
	}
	return worlds[name]
}

func create(tb testing.TB, cloud string, nodes int) *world.World {
	tb.Helper()
	w := world.New(tb, manifest(cloud, nodes))
	// 500 servers need more placement groups than a new project may have.
	w.Hetzner.PerProject = 100
	return w
}
