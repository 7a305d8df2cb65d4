package render

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

func TestReadClusterAndInput(t *testing.T) {
	const (
		secret  = "apiVersion: v1\nkind: Secret\n"
		cluster = "{apiVersion: talos.fn.crossplane.io/v1alpha1, kind: TalosCluster, metadata: {name: a}}\n"
		claim   = "{apiVersion: talos.fn.crossplane.io/v1alpha1, kind: TalosClusterClaim, metadata: {name: a, namespace: b}}\n"
		input   = "{apiVersion: talos.fn.crossplane.io/v1beta1, kind: Input}"
	)
	type args struct {
		read func(file string) (object.Value, error)
		text string
	}
	type want struct{ Kind, Namespace, ClaimNamespace string }
	readXR := func(file string) (object.Value, error) {
		xr, _, err := readCluster(file)
		return xr, err
	}
	cases := map[string]struct {
		reason string
		args   args
		want   want
		err    string
	}{
		"Cluster":     {reason: "Other objects are skipped, and the namespace has a default.", args: args{readXR, secret + "---\n" + cluster}, want: want{Kind: "TalosCluster", Namespace: "default"}},
		"Claim":       {reason: "The function gets a claim's composite.", args: args{readXR, claim}, want: want{Kind: "XTalosCluster", ClaimNamespace: "b"}},
		"TwoClusters": {reason: "Picking one would be a guess.", args: args{readXR, cluster + "---\n" + claim}, err: "and has 2"},
		"NoInput":     {reason: "The wrong file must not read as an empty Input.", args: args{ReadInput, secret}, err: `and has only ["v1 Secret"]`},
		"Composition": {
			reason: "The Input can be in a pipeline step.", want: want{Kind: "Input"},
			args: args{ReadInput, "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, spec: {pipeline: [{step: a}, {input: " + input + "}]}}"},
		},
		"NoAPIVersion": {
			reason: "Joining files can put a byte order mark into a key. The message makes it visible.",
			args:   args{readXR, cluster + "---\n\ufeff" + secret}, err: `object 2 has no value for apiVersion; add one (its keys are ["kind" "\ufeffapiVersion"])`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "file.yaml")
			if err := os.WriteFile(file, []byte(tc.args.text), 0o600); err != nil {
				t.Fatal(err)
			}
			v, err := tc.args.read(file)
			checkError(t, tc.reason, tc.err, err)
			got := want{v.Text("kind"), v.Text("metadata", "namespace"), v.Text("spec", "claimRef", "namespace")}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
