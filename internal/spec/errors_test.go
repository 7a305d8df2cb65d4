package spec

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"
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
		t.Errorf("Only errors at or below a dropped value are removed.\n-want, +got:\n%s", diff)
	}
}
