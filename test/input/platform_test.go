package input_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestDefaults(t *testing.T) {
	type args struct{ spec, input string }
	cases := map[string]struct {
		reason string
		args   args
		want   string
	}{
		"FieldByField": {
			reason: "The spec wins where it speaks.", want: `{talos: {version: b, schematic: s}}`,
			args: args{`{talos: {version: b}}`, `{defaults: {talos: {version: a, schematic: s}}}`},
		},
		"ListsWhole": {
			reason: "A list is never merged, and an empty one counts.", want: `{api: {allowedCIDRs: [b]}}`,
			args: args{`{api: {allowedCIDRs: [b]}, pools: []}`, `{defaults: {api: {allowedCIDRs: [a]}, pools: [{name: a}]}}`},
		},
		"ExplicitZeros": {
			reason: "False and 0 are values.", want: `{deletionProtection: false, pools: [{name: a, count: 0}]}`,
			args: args{`{deletionProtection: false, pools: [{name: a, count: 0}]}`, `{defaults: {deletionProtection: true}, poolDefaults: {count: 3}}`},
		},
		"Null": {
			reason: "The API server drops a key without a value, so it takes no default away.", want: `{deletionProtection: true, talos: {version: a}}`,
			args: args{`{deletionProtection: null, talos: null}`, `{defaults: {deletionProtection: true, talos: {version: a}}}`},
		},
		"PoolDefaults": {
			reason: "They are for cloud workers alone, and no pool's own values reach another.",
			args:   args{`{controlPlane: {count: 1}, pools: [{name: a, nodeLabels: {b: c}}, {name: b}, {name: c, servers: [{number: 1}]}]}`, `{poolDefaults: {nodeLabels: {a: b}}}`},
			want:   `{controlPlane: {count: 1}, pools: [{name: a, nodeLabels: {a: b, b: c}}, {name: b, nodeLabels: {a: b}}, {name: c, servers: [{number: 1}]}]}`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			req, errs := spec.Load(world.Parse(t, `{metadata: {name: a}, spec: `+tc.args.spec+`}`)[0], world.Parse(t, tc.args.input)[0])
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

func TestPolicy(t *testing.T) {
	example := world.File(t, "input")
	claim := func(spec string) request { return request{example: "claim", spec: spec, input: example} }
	cases := map[string]struct {
		reason, says string
		args         request
		want         []string
	}{
		"AtTheLimit":   {reason: "Twenty nodes are allowed.", args: claim(`{pools: [{name: a, count: 17}]}`)},
		"MaxNodes":     {reason: "Control planes count.", args: claim(`{pools: [{name: a, count: 9}, {name: b, count: 9}]}`), want: []string{"spec.pools"}, says: "maxNodes"},
		"Negative":     {reason: "One pool cannot make room for another.", args: claim(`{pools: [{name: a, count: 30}, {name: b, count: -20}]}`), want: []string{"spec.pools", "spec.pools[1].count"}},
		"MachineTypes": {reason: "It holds for control planes too.", args: claim(`{controlPlane: {machineType: ccx63}}`), want: []string{"spec.controlPlane.machineType"}, says: "cx23, cx33, cx43"},
		"LockedList":   {reason: "A tenant cannot name other credentials.", args: claim(`{sites: [{name: eu, provider: hcloud, images: [{id: 1}]}]}`), want: []string{"spec.sites"}, says: "locks"},
		"LockedPatches": {
			reason: "The name patches means at every level.", want: []string{"spec.patches", "spec.controlPlane.patches", "spec.pools[0].patches"},
			args: claim(`{patches: [], controlPlane: {patches: [{inline: {}}]}, pools: [{name: a, count: 1, patches: [{inline: {}}]}]}`),
		},
		"LockedInOtherCase": {reason: "Go's decoder would take it for the locked field.", args: claim(`{Patches: [{inline: {}}]}`), want: []string{"spec.Patches"}},
		"LockedLabel": {
			reason: "A label's key has dots of its own.", want: []string{"spec.pools[0].nodeLabels.example.org/disk"},
			args: request{example: "hcloud-robot", input: `{policy: {locked: [pools.nodeLabels.example.org/disk]}}`},
		},
		"MisspeltLocks": {
			reason: "They would lock nothing.", want: []string{"input.policy.locked[0]", "input.policy.locked[1]", "input.policy.locked[2]"},
			args: request{input: `{policy: {locked: [site, pools., addons.csi.providers.gcp.value, spec.rollout]}}`},
		},
		"MisspeltPolicy": {reason: "It would limit nothing.", args: request{input: `{policy: {maxnodes: 3}}`}, want: []string{"input.policy.maxnodes"}},
		"NoNodes":        {reason: "Zero is not unlimited.", args: request{input: `{policy: {maxNodes: 0}}`}, want: []string{"input.policy.maxNodes"}},
		"PlatformsFault": {
			reason: "The tenant is not blamed for the default that is then missing.", want: []string{"input.defaults.controlPlane.count"},
			args: request{example: "claim", input: strings.Replace(example, "count: 3", `count: "3"`, 1)},
		},
		"NamedDefault": {reason: "Every pool has a name of its own.", args: request{input: `{poolDefaults: {name: a}}`}, want: []string{"input.poolDefaults.name"}},
		"BadQuantity":  {reason: "The API server would refuse each Job.", args: request{input: `{steps: {resources: {limits: {memory: 1GB}}}}`}, want: []string{"input.steps.resources.limits[memory]"}},
		"Endpoints": {
			reason: "A URL goes to jq and to a shell.", want: []string{"input.endpoints.imageFactory", "input.endpoints.apis[robot]"},
			args: request{input: `{endpoints: {imageFactory: "https://example.org/$(id)", apis: {robot: "https://a:b@example.org"}}}`},
		},
		"OtherInput": {reason: "It is for another function.", args: request{input: `{apiVersion: example.org/v1, kind: Resources}`}, want: []string{"input.kind"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) { checkRefusal(t, tc.reason, tc.args.preview(t), tc.want, tc.says) })
	}
}

// The world fails the test if anything is asked for or desired outside the cluster's namespace.
func TestClaimStaysInItsNamespace(t *testing.T) {
	w := world.Example(t, "claim")
	w.Input = w.Input.With(nil, "policy")
	theirs := world.Parse(t, `{apiVersion: v1, kind: Secret, metadata: {name: theirs, namespace: team-a}, stringData: {patch.yaml: "machine: {env: {OWNER: team-a}}"}}`)[0]
	w.Put(theirs)
	if w.Edit(`{patches: [{secretKeyRef: {name: theirs}}]}`).Settle(); w.Condition("Ready").Ok || !strings.Contains(w.Summary(), "Secret theirs") {
		t.Errorf("the claim does not wait for a Secret that only another namespace has: %s", w.Summary())
	}
	w.Put(theirs.With(structpb.NewStringValue("team-b"), "metadata", "namespace"))
	w.Ready()
}

func TestNamespace(t *testing.T) {
	claimRef := func(xr object.Value, yaml string) object.Value {
		return xr.With(structpb.NewStructValue(world.Parse(t, yaml)[0].Struct()), "spec", "claimRef")
	}
	own := request{}.xr(t)
	composite := own.With(nil, "metadata", "namespace").With(structpb.NewStringValue("XTalosCluster"), "kind")
	cases := map[string]struct {
		reason string
		args   object.Value
		want   string
	}{
		"ForgedClaimRef":   {reason: "A namespaced cluster cannot pose as another team's claim.", args: claimRef(own, `{name: shop, namespace: team-b}`), want: "team-a"},
		"Claim":            {reason: "A composite takes its claim's.", args: claimRef(composite, `{name: shop, namespace: team-b}`), want: "team-b"},
		"NoClaim":          {reason: "A bare composite has none, and is refused.", args: composite},
		"ClaimFromNowhere": {reason: "It does not fall into the default namespace.", args: claimRef(composite, `{name: shop}`)},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := preview(t, render.Composite(tc.args), object.Value{}, nil)
			if namespace := got.resource("pki").Text("metadata", "namespace"); namespace != tc.want {
				t.Errorf("%s\nthe namespace is %q, not %q. %s", tc.reason, namespace, tc.want, got.fatal())
			}
		})
	}
}

// Crossplane would fail on fetching such a name, and the owner would never see why.
func TestSecretOfAnotherNamespaceIsNotAskedFor(t *testing.T) {
	w := world.Example(t, "vip").Edit(`{talos: {secretsRef: {name: team-b/keys}}, patches: [{secretKeyRef: {name: ../team-b/patch}}],
sites: [{name: eu, provider: hcloud, credentialsRef: {name: team-b/hcloud}, images: [{id: 1}]}]}`)
	checkRefusal(t, "A reference has no namespace.", outcome{w.Reconcile()}, []string{"spec.talos.secretsRef.name", "spec.patches[0].secretKeyRef.name", "spec.sites[0].credentialsRef.name"}, "without a namespace")
	for key := range w.Request.GetRequiredResources() {
		if strings.Contains(key, "team-b") {
			t.Errorf("the function asks for %s", key)
		}
	}
}

func TestEveryStepSettingReachesTheJob(t *testing.T) {
	settings := map[string]string{
		"image": `example.org/zq:1`, "imagePullSecrets": `[{name: zq}]`, "resources": `{limits: {example.org/zq: 1}}`,
		"nodeSelector": `{zq: a}`, "tolerations": `[{key: zq, operator: Exists}]`, "priorityClassName": `zq`,
	}
	for f := range reflect.TypeFor[v1beta1.Steps]().Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		// This one says when a Job runs.
		if name == "checkInterval" {
			continue
		}
		w := world.Example(t, "hcloud")
		w.Input = world.Parse(t, `{steps: {`+name+`: `+settings[name]+`}}`)[0]
		job := ""
		w.Until(func() bool {
			for _, v := range w.Objects(v1alpha1.ComponentStep) {
				job += v.Get("spec", "template").Struct().String()
			}
			return strings.Contains(job, "containers")
		})
		if !strings.Contains(job, "zq") {
			t.Errorf("steps.%s does not reach the Job, or has no value in this test", name)
		}
	}
}
