package observed_test

import (
	"fmt"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

// secret is one of the cluster's, with a cluster record unless that is empty.
func secret(name, stored, moreMetadata string) string {
	return fmt.Sprintf(`{kind: Secret, metadata: {namespace: team, name: %s, labels: {%s: %s}, annotations: {%s: '%s'}%s}}`,
		name, v1alpha1.LabelID, stagetest.Identity.ID, v1alpha1.AnnotationClusterRecord, stored, moreMetadata)
}

func TestRead(t *testing.T) {
	const early, bootstrapped = `{"format":1,"contract":"v1.12"}`, `{"format":1,"contract":"v1.13","bootstrapped":true}`
	type args struct {
		observed map[string]string

		// lookup is the answer to the lookup of the PKI Secret.
		lookup string
	}
	type want struct {
		Contract                          string
		Bootstrapped, Recovered, LookedUp bool
		Err                               string
	}
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Observed":       {"Nothing is looked up.", args{observed: map[string]string{"pki": secret("demo-pki", bootstrapped, "")}}, want{Contract: "v1.13", Bootstrapped: true}},
		"Nothing":        {"A cluster is not taken for new at first sight.", args{}, want{LookedUp: true}},
		"Found":          {"A Secret that Crossplane has lost track of counts as observed.", args{lookup: secret("demo-pki", bootstrapped, "")}, want{Contract: "v1.13", Bootstrapped: true, Recovered: true, LookedUp: true}},
		"OtherNamespace": {"An answer from another namespace is not believed.", args{lookup: strings.Replace(secret("demo-pki", bootstrapped, ""), "team", "other", 1)}, want{LookedUp: true}},
		"OtherOwner":     {"Another composite's Secret is not taken over.", args{lookup: secret("demo-pki", bootstrapped, ", ownerReferences: [{controller: true, uid: other}]")}, want{Err: "belongs to another"}},
		"Backup": {
			"The talosconfig Secret's copy stands in for a missing record.",
			args{observed: map[string]string{"pki": secret("demo-pki", "", ""), "talosconfig": secret("demo-talosconfig", bootstrapped, "")}},
			want{Contract: "v1.13", Bootstrapped: true},
		},
		"OldRestore": {
			"A PKI Secret from before the bootstrap allows no second one.",
			args{observed: map[string]string{"pki": secret("demo-pki", early, ""), "talosconfig": secret("demo-talosconfig", bootstrapped, "")}},
			want{Contract: "v1.12", Bootstrapped: true},
		},
		"Damaged": {"A damaged record stops the call.", args{observed: map[string]string{"pki": secret("demo-pki", "{", "")}}, want{Err: "cannot read the annotation"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := stagetest.New(t)
			xr := c.XR.With(structpb.NewStringValue("2027-01-01T00:00:00Z"), "metadata", "creationTimestamp")
			req := &fnv1.RunFunctionRequest{Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: xr.Struct()}, Resources: map[string]*fnv1.Resource{}}}
			for name, text := range tc.args.observed {
				req.Observed.Resources[name] = &fnv1.Resource{Resource: stagetest.Object(t, text).Struct()}
			}
			if tc.args.lookup != "" {
				req.RequiredResources = map[string]*fnv1.Resources{"talos-cluster/secret/demo-pki": {Items: []*fnv1.Resource{{Resource: stagetest.Object(t, tc.args.lookup).Struct()}}}}
			}
			in, _ := spec.Load(xr, object.Value{})
			lookups := observed.NewLookups(req, in.Identity)
			obs, err := observed.Read(req, in, c.Providers, lookups, stagetest.Now)

			got := want{Contract: obs.Record.Contract, Bootstrapped: obs.Record.Bootstrapped, Recovered: obs.Recovered.Has(naming.PKIResource), LookedUp: lookups.Requirements() != nil}
			if err != nil {
				if got = (want{Err: err.Error()}); tc.want.Err != "" && strings.Contains(got.Err, tc.want.Err) {
					return
				}
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
