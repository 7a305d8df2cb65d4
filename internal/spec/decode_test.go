package spec

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

func TestCauses(t *testing.T) {
	pools := field.NewPath("spec", "pools")
	errs := field.ErrorList{
		field.TypeInvalid(pools.Index(1), nil, ""),
		field.Required(pools.Index(1), ""),
		field.Required(pools.Index(1).Child("count"), ""),
		field.Required(pools.Index(10).Child("count"), ""),
		field.Forbidden(pools, ""),
	}
	if diff := cmp.Diff(field.ErrorList{errs[0], errs[3], errs[4]}, Causes(errs)); diff != "" {
		t.Errorf("only errors at or under a dropped value go (-want +got):\n%s", diff)
	}
}

func TestResolve(t *testing.T) {
	cases := map[string]struct {
		reason, args string
		want         []string
	}{
		"Embedded":   {reason: "A pool's fields are those of its machines.", args: "pools.disk.type", want: []string{"pools", "disk", "type"}},
		"Label":      {reason: "A key keeps its dots.", args: "pools.nodeLabels.example.org/a", want: []string{"pools", "nodeLabels", "example.org/a"}},
		"ByProvider": {reason: "A map of objects has fields below its keys.", args: "addons.csi.providers.gcp.values", want: []string{"addons", "csi", "providers", "gcp", "values"}},
		"InValues":   {reason: "Helm values have no known fields.", args: "addons.cni.values.ipam"},
		"BelowAText": {reason: "Nor has a string.", args: "talos.version.major"},
		"Empty":      {reason: "It names nothing."},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got, ok := resolve(reflect.TypeFor[v1alpha1.Spec](), tc.args)
			if ok != (tc.want != nil) || (ok && !cmp.Equal(tc.want, got)) {
				t.Errorf("%s\nwant %q, got %q, %t", tc.reason, tc.want, got, ok)
			}
		})
	}
}
