package gcp_test

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// groupZones are those in which the controller makes an instance group for an internal
// load balancer: the zone of every node that is not labelled with another subnetwork
// (cloud-provider-gcp v32.2.5 to v36.0.7, gce_loadbalancer_internal.go, ensureInternalInstanceGroups).
func groupZones(t *testing.T, w *world.World) []string {
	t.Helper()
	var subnetwork string
	for _, data := range w.Talos.Objects {
		config := world.Parse(t, string(data))[0].Text("data", "gce.conf")
		if m := regexp.MustCompile(`subnetwork-name = (.*)`).FindStringSubmatch(config); m != nil {
			subnetwork = path.Base(m[1])
		}
	}
	var zones []string
	for _, name := range w.Nodes("") {
		config, err := configloader.NewFromBytes(w.Config(name))
		if err != nil {
			t.Fatal(err)
		}
		labels := config.Machine().NodeLabels()
		if own := labels["cloud.google.com/gke-node-pool-subnet"]; own == "" || own == subnetwork {
			zones = append(zones, labels["topology.kubernetes.io/zone"])
		}
	}
	slices.Sort(zones)
	return slices.Compact(zones)
}

func TestInternalLoadBalancersStayInTheControlPlanesSite(t *testing.T) {
	for name, other := range map[string]edit{"Hetzner": providertest.GCPBesideHetzner, "AnotherRegion": providertest.GCPInTwoRegions} {
		t.Run(name, func(t *testing.T) {
			got := groupZones(t, running(t, other, edit{Spec: `addons: {cloudController: {enabled: true}}`}))
			if diff := cmp.Diff(strings.Fields("europe-west1-b europe-west1-c europe-west1-d"), got); diff != "" {
				t.Errorf("-want, +got:\n%s", diff)
			}
		})
	}
}
