package spec

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// documents are the fields of an Input and of a spec, as YAML flow mappings without the outer braces.
type documents struct{ input, spec string }

func (d documents) load(t *testing.T) (*Request, field.ErrorList) {
	t.Helper()
	return Load(parse(t, "metadata: {name: a}, spec: {"+d.spec+"}"), parse(t, d.input))
}

func (d documents) mustLoad(t *testing.T) *Request {
	t.Helper()
	req, errs := d.load(t)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return req
}

func parse(t *testing.T, fields string) object.Value {
	t.Helper()
	s := &structpb.Struct{}
	if err := yaml.Unmarshal([]byte("{"+fields+"}"), s); err != nil {
		t.Fatal(err)
	}
	return object.Of(s)
}

// repeat joins n copies of a text, with each # replaced by the copy's number.
func repeat(n int, text string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(text, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}

// refusals maps each refused field to how its message starts.
type refusals map[string]string

func checkErrors(t *testing.T, reason string, want refusals, errs field.ErrorList) {
	t.Helper()
	var got refusals
	for _, err := range errs {
		if got == nil {
			got = refusals{}
		}
		detail := err.Detail
		if start := want[err.Field]; start != "" && strings.HasPrefix(detail, start) {
			detail = start
		}
		// Appending makes a second error for one field show.
		got[err.Field] += detail
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s\nerrors: -want, +got:\n%s", reason, diff)
	}
}

func checkSpec(t *testing.T, reason, want string, req *Request) {
	t.Helper()
	got, err := object.From(req.Spec)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(parse(t, want).Map(), got); diff != "" {
		t.Errorf("%s\nspec: -want, +got:\n%s", reason, diff)
	}
}

func TestLoad(t *testing.T) {
	type want struct {
		// spec is what can still be validated. It is empty if Load returns no request.
		spec string
		errs refusals
	}
	const kept = "talos: {version: v1}"
	cases := map[string]struct {
		reason string
		args   documents
		want   want
	}{
		"Ignored": {
			reason: "Nulls and Crossplane's own fields are not errors.",
			args:   documents{spec: kept + ", api: null, crossplane: {a: b}, resourceRefs: []"}, want: want{spec: kept},
		},
		"NumbersAsText": {
			reason: "An id or a port needs no quotes.",
			args:   documents{spec: "sites: [{name: s, images: [{id: 9007199254740991}]}], firewallRules: [{name: r, ports: [80, 1-2]}]"},
			want:   want{spec: `sites: [{name: s, images: [{id: "9007199254740991"}]}], firewallRules: [{name: r, ports: ["80", 1-2]}]`},
		},
		"EveryErrorAtOnce": {
			reason: "Each error has its index and a remedy. The valid fields stay, and so does each item's index.",
			args:   documents{spec: `pools: [7, {name: b, count: "2", node_labels: {}, nodeAnnotations: {a.b/c: true}, disk: {size: 1}}]`},
			want: want{spec: `pools: [{name: ""}, {name: b}]`, errs: refusals{
				"spec.pools[0]":                        "got a number; use an object",
				"spec.pools[1].count":                  "got text; use a whole number",
				"spec.pools[1].node_labels":            "unknown field; write nodeLabels",
				"spec.pools[1].nodeAnnotations[a.b/c]": "got a boolean; use text",
				"spec.pools[1].disk.size":              "unknown field; remove it, or use one of sizeGB, type",
			}},
		},
		"InexactNumbers": {
			reason: "A number is never rounded.",
			args:   documents{spec: kept + ", kubernetes: {version: 1.30}, controlPlane: {count: 9007199254740992}"},
			want:   want{spec: kept, errs: refusals{"spec.kubernetes.version": "got a number that may have lost digits", "spec.controlPlane.count": "got a number; use a whole number"}},
		},
		"ProviderKeys": {
			reason: "A provider's name is read in any letter case, but only once.",
			args:   documents{spec: "addons: {csi: {providers: {GCP: {version: a}, HCloud: {version: b}, hcloud: {version: c}}}}"},
			want:   want{spec: "addons: {csi: {providers: {gcp: {version: a}, hcloud: {version: c}}}}", errs: refusals{"spec.addons.csi.providers[HCloud]": "it is also listed as hcloud"}},
		},
		"WrongTypesInInput": {
			reason: "The spec is not validated without the defaults that it relies on, but its types are.",
			args:   documents{input: "defaults: {sites: a}, poolDefaults: [], steps: {resources: {limits: {cpu: lots, memory: 1Gi}}}", spec: "pools: a"},
			want: want{errs: refusals{
				"input.defaults.sites": "got text; use a list", "input.poolDefaults": "use an object",
				"input.steps.resources.limits[cpu]": "correct it", "spec.pools": "got text; use a list",
			}},
		},
		"OtherErrorsInInput": {
			reason: "These leave the defaults usable.",
			args:   documents{input: "apiVersion: v1, kind: Input, poolDefaults: {name: a}", spec: kept},
			want:   want{spec: kept, errs: refusals{"input.kind": "use talos.fn.crossplane.io/v1beta1 Input", "input.poolDefaults.name": "no two pools can share it"}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			req, errs := tc.args.load(t)
			checkErrors(t, tc.reason, tc.want.errs, errs)
			if (req != nil) != (tc.want.spec != "") {
				t.Fatalf("%s\ngot a request: %t", tc.reason, req != nil)
			}
			if req != nil {
				checkSpec(t, tc.reason, tc.want.spec, req)
			}
		})
	}
}

func TestLoadLimits(t *testing.T) {
	type args struct {
		spec  func(size int) string
		limit int
	}
	cases := map[string]struct {
		reason string
		args   args
		want   refusals
	}{
		"Text": {
			reason: "A text field has at most 1,024 bytes.", want: refusals{"spec.talos.version": "it has 1025 bytes"},
			args: args{func(n int) string { return "talos: {version: " + strings.Repeat("x", n) + "}" }, 1024},
		},
		"Keys": {
			reason: "A map has at most 256 keys.", want: refusals{"spec.controlPlane.nodeLabels": "257 keys are too many"},
			args: args{func(n int) string { return "controlPlane: {nodeLabels: {" + repeat(n, "k#: v") + "}}" }, 256},
		},
		"Depth": {
			reason: "A patch has at most 64 levels.", want: refusals{"spec.patches[0].inline": "it is nested more than 64 levels"},
			args: args{func(n int) string {
				return "patches: [{inline: " + strings.Repeat("{a: ", n) + "b" + strings.Repeat("}", n) + "}]"
			}, 64},
		},
		"Values": {
			reason: "A spec has at most 25,000 values, objects and lists included.", want: refusals{"spec.controlPlane.zones[24998]": "spec has more than 25000 values"},
			args: args{func(n int) string { return "controlPlane: {zones: [" + repeat(n-2, "a") + "]}" }, 25000},
		},
		"KiB": {
			reason: "A spec stays under 2 MiB, even in a field that has no limit of its own.", want: refusals{"spec": "it has about 2048 KiB"},
			args: args{func(n int) string { return "controlPlane: {nodeAnnotations: {a: " + strings.Repeat("x", n<<10) + "}}" }, 2047},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			_, errs := documents{spec: tc.args.spec(tc.args.limit)}.load(t)
			checkErrors(t, tc.reason, nil, errs)
			_, errs = documents{spec: tc.args.spec(tc.args.limit + 1)}.load(t)
			checkErrors(t, tc.reason, tc.want, errs)
		})
	}
}

func TestLoadIdentity(t *testing.T) {
	type want struct {
		name string
		errs refusals
	}
	const claimRef = "spec: {claimRef: {kind: TalosClusterClaim, namespace: team, name: shop}}"
	cases := map[string]struct {
		reason, args string
		want         want
	}{
		"Claim":       {reason: "A composite takes its claim's name and namespace.", args: "kind: XTalosCluster, metadata: {name: a}, " + claimRef, want: want{name: "team/shop"}},
		"ForgedClaim": {reason: "A namespaced XR cannot leave its namespace.", args: "kind: TalosCluster, metadata: {name: a, namespace: b}, " + claimRef, want: want{name: "b/a"}},
		"NoClaim":     {reason: "A composite alone has no namespace.", args: "kind: XTalosCluster, metadata: {name: a}", want: want{"default/a", refusals{"spec.claimRef": "an XTalosCluster has no namespace"}}},
		"Invalid": {
			reason: "Both go into labels and names.", args: "metadata: {name: A, namespace: b.c}",
			want: want{"b.c/A", refusals{"metadata.name": "the name is used as a label value", "metadata.namespace": "use at most 63"}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			req, errs := Load(parse(t, tc.args), object.Value{})
			checkErrors(t, tc.reason, tc.want.errs, errs)
			if diff := cmp.Diff(tc.want.name, req.Namespace+"/"+req.Name); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
