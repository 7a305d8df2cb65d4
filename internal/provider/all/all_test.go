package all_test

import (
	"fmt"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/dump"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/all"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// everyProvider has a site of each, none of which names its range. The names sort against the order of the ranges.
var everyProvider = providertest.Edit{Spec: `
addons: {cloudController: {enabled: true}, csi: {enabled: true}}
sites:
- {name: a, provider: gcp, gcp: {project: example-project}, images: [{family: talos}]}
- {name: b, provider: scaleway, credentialsRef: {name: scaleway}, scaleway: {zone: FR-PAR-1}, images: [{id: fr-par-1/11111111-1111-1111-1111-111111111111}]}
- {name: c, provider: robot, credentialsRef: {name: robot}, robot: {vSwitch: {site: d, vlan: 4000}}}
- {name: d, provider: hcloud, credentialsRef: {name: hcloud}, hcloud: {networkZone: EU-central}, images: [{id: 1}]}
controlPlane: {site: a}
pools:
- {name: b, site: b, count: 1, machineType: pro2-xs, zones: [fr-par-1], scaleway: {placement: None}}
- {name: c, site: c, servers: [{number: 1}]}
- {name: d, site: d, count: 1, machineType: CX23, zones: [fsn1], hcloud: {primaryIPs: [{zone: FSN1, ipv4: 5}]}}
`}

func TestTheOrderOfProvidersDoesNotMatter(t *testing.T) {
	type outcome struct{ Ranges, Errors []string }
	plan := func(set provider.Set, edit providertest.Edit) (got outcome) {
		p, found := providertest.Fixture{Example: "gcp", Providers: set}.Plan(t, record.Cluster{}, everyProvider, edit)
		for _, s := range p.Cluster.Sites {
			got.Ranges = append(got.Ranges, s.CIDR.String())
		}
		for _, err := range found.Errors {
			got.Errors = append(got.Errors, err.Field)
		}
		return got
	}
	ranges := []string{"10.1.16.0/20", "10.1.0.0/22", "10.0.1.0/24", "10.0.0.0/16"}
	cases := map[string]struct {
		reason string
		args   providertest.Edit
		want   outcome
	}{
		"Valid": {reason: "A Robot site gets a part of its parent's range, and the others take turns.", want: outcome{Ranges: ranges}},
		"Refused": {
			reason: "A refusal lists its errors in the same order too.",
			args:   providertest.Edit{Site: `gcp: {mtu: 1}`, SecondSite: `scaleway: {loadBalancerType: LB-S}`},
			want:   outcome{ranges, []string{"spec.sites[1].scaleway.loadBalancerType", "spec.sites[0].gcp.mtu"}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			// Every rotation, and its reverse, puts each pair in both orders.
			for i := range all.Providers() {
				set := slices.Concat(all.Providers()[i:], all.Providers()[:i])
				providertest.Equal(t, fmt.Sprint(tc.reason, set.Names()), tc.want, plan(set, tc.args))
				slices.Reverse(set)
				providertest.Equal(t, fmt.Sprint(tc.reason, set.Names()), tc.want, plan(set, tc.args))
			}
		})
	}
}

func TestNoProviderChangesTheModel(t *testing.T) {
	set := all.Providers()
	in, errs := spec.Load(providertest.Example(t, "gcp", everyProvider), object.Value{})
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	clouds, calls := set.Clouds(), 0
	for i, cloud := range clouds {
		clouds[i].Defaults = func(c *cluster.Cluster, s *cluster.Site) (cluster.SiteDefaults, field.ErrorList) {
			before := dump.ForHash(c)
			defaults, errs := cloud.Defaults(c, s)
			if calls++; dump.ForHash(c) != before {
				t.Errorf("the Defaults of %s change the model", cloud.Name)
			}
			return defaults, errs
		}
	}
	cluster.Build(in, record.Cluster{}, clouds)
	providertest.Equal(t, "the providers that were asked", len(set), calls)

	input := providertest.Fixture{Example: "gcp", Providers: set}.Input(t, everyProvider)
	before := dump.ForHash(input.Cluster)
	set.Validate(input.Plan)
	infra, plan := set.Compose(input)
	for _, n := range plan.Nodes {
		infra.Facts[n.Pool.Site].Config(n)
	}
	if dump.ForHash(input.Cluster) != before {
		t.Error("Validate, Facts or Compose changes the model")
	}
}
