//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/teardown"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// everyAddon repeats the example's sites, with the credentials that their addons need.
const everyAddon = `
spec:
  addons: {cni: {type: Cilium}, cloudController: {enabled: true}, csi: {enabled: true}}
  sites:
  - {name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: "312345678"}]}
  - {name: dedicated, provider: robot, credentialsRef: {name: robot}, robot: {vSwitch: {site: eu, vlan: 4050}}}
  - {name: par, provider: scaleway, credentialsRef: {name: scaleway}, images: [{zone: fr-par-1, id: 11111111-1111-1111-1111-111111111111}]}
  - {name: ew1, provider: gcp, gcp: {project: example-project}, images: [{family: talos}]}
`

func TestClouds(t *testing.T) {
	type want struct {
		Nodes, Public int
		Releases      []string
	}
	cases := map[string]struct {
		reason string
		args   *harness.Object
		want   want
	}{
		"FourProviders": {
			reason: "Nodes of four providers join one cluster, and each cloud's addons are installed.",
			args:   harness.Example(t, "multi-cloud.yaml", everyAddon),
			want:   want{Nodes: 8, Public: 8, Releases: []string{"cilium", "hcloud-cloud-controller-manager", "hcloud-csi", "scaleway-csi", "talos-cloud-controller-manager"}},
		},
		"Private": {
			reason: "A cluster without a public address comes up over a shared network.",
			args:   harness.Example(t, "private.yaml"),
			want:   want{Nodes: 5, Releases: []string{"talos-cloud-controller-manager"}},
		},
	}
	w := harness.Start(t)
	t.Run("Each", func(t *testing.T) {
		for name, tc := range cases {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				c := w.Create(t, tc.args.GetName(), tc.args)
				c.AwaitSettled(t)

				got := want{Nodes: countNodes(t, c), Releases: installedReleases(t, c)}
				for _, n := range c.Status().Nodes {
					if n.PublicIP != "" {
						got.Public++
					}
				}
				if diff := cmp.Diff(tc.want, got); diff != "" {
					t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
				}

				for _, n := range c.Talos.Nodes() {
					c.Talos.Break(n.Name, faketalos.Faults{APIServer: true, TalosAPI: true})
				}
				harness.Await(t, "the workload API to be down", func() bool {
					_, err := c.Workload(t).CoreV1().Nodes().List(t.Context(), metav1.ListOptions{})
					return err != nil
				})
				w.SetPace(c.Namespace, harness.Pace{Poll: storyPace.Poll, Grace: time.Second})
				victim{Cluster: c, w: w}.deleteWithSlowServers(t)
				awaitEvent(t, w, c, teardown.ReasonFailed, "no control plane shows that it is this cluster's: cannot reach")
			})
		}
	})
	wantEmptyWorld(t, w)
}

// installedReleases names what Helm has stored in the workload cluster.
func installedReleases(t *testing.T, c *harness.Cluster) []string {
	t.Helper()
	secrets, err := c.Workload(t).CoreV1().Secrets("").List(t.Context(), metav1.ListOptions{FieldSelector: "type=helm.sh/release.v1"})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, s := range secrets.Items {
		names = append(names, strings.TrimSuffix(strings.TrimPrefix(s.Name, "sh.helm.release.v1."), ".v1"))
	}
	slices.Sort(names)
	return names
}
