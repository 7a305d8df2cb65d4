package spec

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func TestAttribute(t *testing.T) {
	req := documents{
		input: `policy: {locked: [pools.machineType]}, poolDefaults: {nodeLabels: {example.org/a: b}},
			defaults: {talos: {version: a}, kubernetes: {version: a}, patches: [{inline: a}], firewallRules: [{name: a}], pools: [{name: p}, {name: q, patches: [{inline: a}]}]}`,
		spec: "kubernetes: {version: b}, patches: [{inline: b}], pools: [{name: q}, {name: r}]",
	}.mustLoad(t)
	cases := map[string]struct{ reason, args, want string }{
		"Default":         {reason: "Only the platform sets it.", args: "spec.talos.version", want: "input.defaults.talos.version"},
		"Overridden":      {reason: "The cluster's value is the one in use.", args: "spec.kubernetes.version", want: "spec.kubernetes.version"},
		"PlatformItem":    {reason: "The platform's items come first.", args: "spec.patches[0]", want: "input.defaults.patches[0]"},
		"AddedItem":       {reason: "The index is the one in the cluster's own list.", args: "spec.patches[1].inline", want: "spec.patches[0].inline"},
		"KeptItem":        {reason: "It comes from the pool of the same name.", args: "spec.pools[0].patches[0]", want: "input.defaults.pools[1].patches[0]"},
		"MapKey":          {reason: "A key stays in brackets.", args: "spec.pools[0].nodeLabels[example.org/a]", want: "input.poolDefaults.nodeLabels[example.org/a]"},
		"MissingOwn":      {reason: "The cluster can add it.", args: "spec.pools[1].count", want: "spec.pools[1].count"},
		"MissingLocked":   {reason: "Only the platform can add it.", args: "spec.pools[1].machineType", want: "input.poolDefaults.machineType"},
		"MissingPlatform": {reason: "The item that lacks it is the platform's.", args: "spec.firewallRules[0].cidrs", want: "input.defaults.firewallRules[0].cidrs"},
		"NoSuchItem":      {reason: "A path that leads nowhere is left alone.", args: "spec.patches[2]", want: "spec.patches[2]"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			blamed := &field.Error{Field: tc.args}
			req.BlameSpec(blamed)
			got := req.Attribute(field.ErrorList{{Field: tc.args, Detail: "see " + tc.args + "."}, blamed})
			want := field.ErrorList{{Field: tc.want, Detail: "see " + tc.want + "."}, {Field: tc.args}}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
