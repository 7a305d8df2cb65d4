package protection_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/protection"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

func TestRefuseOmissions(t *testing.T) {
	const withAddons = `addons: {csi: {enabled: true}}`
	retire := fmt.Sprintf(`rollout: {retire: [{node: %s}, {node: %s}]}`, stagetest.Name("control-plane-1"), stagetest.Name("control-plane-2"))
	cases := map[string]struct {
		reason   string
		progress protection.Progress
		edits    []string
		want     []string
	}{
		"Unchanged":      {reason: "The spec still wants everything."},
		"PoolLeftOut":    {reason: "A pool with nodes does not go by omission.", edits: []string{`pools: []`}, want: []string{"spec.pools"}},
		"PoolDismissed":  {reason: "A count of 0 says it outright.", edits: []string{`pools: [{name: a, count: 0, machineType: small, zones: [x]}]`}},
		"Unprotected":    {reason: "Without deletionProtection anything goes.", edits: []string{`{deletionProtection: false, pools: []}`}},
		"Etcd":           {reason: "A count alone does not give up etcd's redundancy.", edits: []string{`controlPlane: {count: 1}`}, want: []string{"spec.controlPlane.count"}},
		"EtcdDismissed":  {reason: "Retiring the others does.", edits: []string{`controlPlane: {count: 1}`, retire}},
		"AddonLeftOut":   {reason: "Nor does an addon go by omission.", progress: protection.Progress{AddonsDelivered: true}, edits: []string{`addons: {csi: null}`}, want: []string{"spec.addons.csi"}},
		"AddonDisabled":  {reason: "It goes if it is turned off.", progress: protection.Progress{AddonsDelivered: true}, edits: []string{`addons: {csi: {enabled: false}}`}},
		"AddonNeverCame": {reason: "What was never installed is no loss.", edits: []string{`addons: {csi: null}`}},
	}
	find := func(t *testing.T, c stagetest.Cluster) protection.Assets {
		t.Helper()
		return protection.FindAssets(c.MustPlan(t), observed.Snapshot{XR: c.XR, Record: c.Previous})
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := stagetest.Running(t, withAddons)
			c = c.After(t, find(t, c).Record(tc.progress)).Edit(t, tc.edits...)
			var got []string
			for _, err := range find(t, c).RefuseOmissions() {
				got = append(got, err.Field)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
