package observed

import (
	"fmt"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

func TestAKindWithoutASchemaIsJudgedByItsCRD(t *testing.T) {
	crd := func(version string, served bool, established string) *fnv1.Resources {
		return &fnv1.Resources{Items: []*fnv1.Resource{{Resource: fromJSON(t, fmt.Sprintf(
			`{"spec": {"versions": [{"name": %q, "served": %t}]}, "status": {"conditions": [{"type": "Established", "status": %q}]}}`, version, served, established))}}}
	}
	cases := map[string]struct {
		reason string
		answer *fnv1.Resources
		want   bool
	}{
		"Served":         {"The schemas are only out of date.", crd("v1beta1", true, "True"), false},
		"NoCRD":          {"The provider is not installed.", new(fnv1.Resources), true},
		"NotEstablished": {"The API server does not serve it yet.", crd("v1beta1", true, "False"), true},
		"OtherVersion":   {"The provider is too old or too new.", crd("v1alpha1", true, "True"), true},
		"NotServed":      {"The provider has withdrawn the version.", crd("v1beta1", false, "True"), true},
	}
	kind := provider.Kind{APIVersion: "compute.gcp.m.upbound.io/v1beta1", Kind: "Address"}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			lookups := NewLookups(&fnv1.RunFunctionRequest{
				RequiredResources: map[string]*fnv1.Resources{requirementPrefix + "definition/addresses.compute.gcp.m.upbound.io": tc.answer},
				RequiredSchemas: map[string]*fnv1.Schema{
					requirementPrefix + crossplaneKind.String(): {OpenapiV3: new(structpb.Struct)},
					requirementPrefix + kind.String():           {},
				},
			}, naming.Identity{})
			lookups.answersSchemas = true
			if got := lookups.LacksKind(kind); got != tc.want {
				t.Errorf("%s\nLacksKind(): want %t, got %t", tc.reason, tc.want, got)
			}
		})
	}
}
