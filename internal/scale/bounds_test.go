package scale

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

func TestZonesBoundsAddUpToThePools(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 500 {
		zones, groups, joined := []string{"a", "b", "c", "d"}, record.Groups{}, map[string]int{}
		for _, zone := range zones {
			groups[zone], joined[zone] = record.Group{Replicas: rng.IntN(5)}, rng.IntN(6)
		}
		size, listed := groups.Replicas(), zones[rng.IntN(len(zones)):]
		pool := &cluster.Pool{Count: size + rng.IntN(8), Autoscaling: &cluster.Autoscaling{Min: rng.IntN(size + 1)}, Spec: &v1alpha1.Pool{Machines: v1alpha1.Machines{Zones: listed}}}
		least, most := lowerBounds(pool, groups, joined, pool.Autoscaling.Min), upperBounds(pool, groups)

		sums := [2]int{}
		for zone, g := range groups {
			sums[0], sums[1] = sums[0]+least[zone], sums[1]+most[zone]
			mayGrow := slices.Contains(listed, zone)
			if least[zone] < 0 || least[zone] > g.Replicas || most[zone] < g.Replicas || (!mayGrow && most[zone] > g.Replicas) {
				t.Fatalf("zone %s of %v, with %v listed, has the bounds %d and %d", zone, groups, listed, least[zone], most[zone])
			}
		}
		if diff := cmp.Diff([2]int{pool.Autoscaling.Min, pool.Count}, sums); diff != "" {
			t.Fatalf("the bounds of %v: -want, +got:\n%s", groups, diff)
		}

		slices.Reverse(listed)
		if diff := cmp.Diff([]map[string]int{least, most}, []map[string]int{lowerBounds(pool, groups, joined, pool.Autoscaling.Min), upperBounds(pool, groups)}); diff != "" {
			t.Fatalf("the bounds of %v depend on the order of the zones: -before, +after:\n%s", groups, diff)
		}
	}
}
