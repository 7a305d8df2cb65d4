package input_test

import (
	"strings"
	"testing"

	fncontext "github.com/crossplane/function-sdk-go/context"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestEnvironmentIsMergedUnderTheDefaults(t *testing.T) {
	cases := map[string]struct{ reason, environment, input, spec, want string }{
		"Order": {
			reason: "The spec wins over the defaults, and those over the environment.", want: `{talos: {version: c, schematic: b, configContract: a}}`,
			environment: `{talos: {version: a, schematic: a, configContract: a}}`, input: `defaults: {talos: {version: b, schematic: b}}`, spec: `talos: {version: c}`,
		},
		"AdditiveLists": {
			reason: "Nobody's patch displaces another's, and a copy counts once.", want: `{patches: [{inline: a}, {inline: b}, {inline: c}]}`,
			environment: `{patches: [{inline: a}, {inline: b}]}`, input: `defaults: {patches: [{inline: b}]}`, spec: `patches: [{inline: c}]`,
		},
		"Pools": {
			reason: "A pool from the environment is over poolDefaults, as one from the defaults is.", want: `{pools: [{name: a, count: 1, machineType: b, patches: [{inline: a}]}]}`,
			environment: `{pools: [{name: a, count: 1, patches: [{inline: a}]}]}`, input: `poolDefaults: {count: 2, machineType: b, patches: [{inline: b}]}`,
		},
		"LockedFieldOfASite": {
			reason: "A tenant's own list keeps the team's project.", want: `{sites: [{name: eu, provider: hcloud, providerConfigRef: {name: a}}]}`,
			environment: `{sites: [{name: eu, providerConfigRef: {name: a}}]}`, input: `policy: {locked: [sites.providerConfigRef]}`, spec: `sites: [{name: eu, provider: hcloud}]`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			input := spec.WithEnvironment(world.Parse(t, `{environmentKey: team, `+tc.input+`}`)[0], world.Parse(t, `{other: 1, team: `+tc.environment+`}`)[0])
			req, errs := spec.Load(world.Parse(t, `{metadata: {name: a}, spec: {`+tc.spec+`}}`)[0], input)
			if len(errs) > 0 {
				t.Fatal(errs)
			}
			got, err := object.From(req.Spec)
			if diff := cmp.Diff(world.Parse(t, tc.want)[0].Map(), got); diff != "" || err != nil {
				t.Errorf("%s\n(-want +got):\n%s%v", tc.reason, diff, err)
			}
		})
	}
}

func TestErrorsNameTheEnvironment(t *testing.T) {
	const (
		site  = `name: eu, provider: hcloud, images: [{id: 1}]`
		sites = `sites: [{` + site + `}]`
		label = `patches: [{inline: {machine: {nodeLabels: {example.org/tier: gold}}}}]`
		chart = `addons: {charts: [{name: web, repository: "https://charts.example.org", version: 1.0.0}]}`
		root  = "environment.team"
	)
	cases := map[string]struct {
		environment, input, spec, says string
		want                           []string
	}{
		"Good":            {environment: `team: {` + sites + `}`},
		"NoKey":           {environment: `Team: {` + sites + `}`, want: []string{root}, says: "data.team"},
		"Null":            {environment: `team: null`, want: []string{root}},
		"Empty":           {environment: `team: {talos: {}, sites: null}`, want: []string{root}, says: "missing or empty"},
		"EmptyOnPurpose":  {environment: `team: {removedFields: []}`, spec: `{` + sites + `}`},
		"Text":            {environment: `team: "sites: []"`, want: []string{root}, says: "use an object"},
		"InTheInput":      {environment: `other: {}`, input: `$environment: {` + sites + `}`, want: []string{root}},
		"UnknownField":    {environment: `team: {Sites: []}`, want: []string{root + ".Sites"}, says: "write sites"},
		"PolicyIsNotHere": {environment: `team: {` + sites + `, policy: {maxNodes: 99}}`, want: []string{root + ".policy"}},
		"BadValue":        {environment: `team: {sites: [{` + site + `, network: {cidr: nonsense}}]}`, want: []string{root + ".sites[0].network.cidr"}},
		"BesideADefault":  {environment: `team: {` + sites + `, talos: {schematic: nonsense}}`, want: []string{root + ".talos.schematic"}},
		"BadPatches": {
			environment: `team: {` + sites + `, patches: [{}]}`, input: `defaults: {patches: [{inline: {}, secretKeyRef: {name: a}}]}`, spec: `{patches: [{secretKeyRef: {name: A}}]}`,
			want: []string{root + ".patches[0]", "input.defaults.patches[0]", "spec.patches[0].secretKeyRef.name"},
		},
		"SitesTwice":      {environment: `team: {` + sites + `}`, input: `defaults: {` + sites + `}`, want: []string{root + ".sites"}, says: "input.defaults.sites"},
		"Restore":         {environment: `team: {` + sites + `, etcd: {restore: {id: 1}}}`, spec: `{etcd: {restore: {snapshot: latest}}}`, says: root + ".etcd.restore: Forbidden: it would restore every"},
		"UnknownRemoved":  {environment: `team: {` + sites + `, removedFields: [backup]}`, want: []string{root + ".removedFields[0]"}},
		"RemovedAndSet":   {environment: `team: {` + sites + `, removedFields: [spec.sites]}`, want: []string{root + ".removedFields[0]"}, says: "still sets"},
		"BoundByPolicy":   {environment: `team: {` + sites + `, api: {allowedCIDRs: [0.0.0.0/0]}}`, input: `policy: {allowedCIDRs: []}`, want: []string{root + ".api.allowedCIDRs[0]"}},
		"PassesLocks":     {environment: `team: {` + sites + `, ` + label + `}`, input: `policy: {locked: [sites, patches, pools.nodeLabels]}`},
		"TenantDoesNot":   {environment: `team: {` + sites + `}`, input: `policy: {locked: [sites]}`, spec: `{` + sites + `}`, want: []string{"spec.sites"}},
		"PlatformsChart":  {environment: `team: {` + sites + `, ` + chart + `}`, input: `policy: {chartRepositories: ["oci://example.org"]}`},
		"ChartOfThatName": {environment: `team: {` + sites + `, ` + chart + `}`, spec: `{addons: {charts: [{name: web, enabled: false}]}}`, says: "(" + root + ".addons.charts[0]), which a cluster cannot change"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			base := world.Parse(t, world.File(t, "input"))[0].With(nil, "policy").With(nil, "defaults", "sites")
			req := &fnv1.RunFunctionRequest{
				Input:    build(t, object.Merge(base.Map(), world.Parse(t, `{environmentKey: team, `+tc.input+`}`)[0].Map())).Struct(),
				Context:  world.Parse(t, `{`+fncontext.KeyEnvironment+`: {`+tc.environment+`}}`)[0].Struct(),
				Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: request{example: "claim", spec: tc.spec}.xr(t).Struct()}},
			}
			rsp, err := render.Call(world.Composer().Run, req, func(*fnv1.ResourceSelector) []object.Value { return nil })
			if err != nil {
				t.Fatal(err)
			}
			switch got := (outcome{rsp}); {
			case tc.want != nil:
				checkRefusal(t, "An error names the document that has the value.", got, tc.want, tc.says)
			case tc.says == "":
				got.accepted(t)
			case !strings.Contains(got.refusal(), tc.says):
				t.Errorf("want a refusal that says %q, got %q", tc.says, got.refusal())
			}
		})
	}
}
