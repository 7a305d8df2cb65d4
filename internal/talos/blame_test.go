package talos

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// An inline patch can break a document that a patch from a Secret has made.
func TestRefusalHidesOtherPatches(t *testing.T) {
	patches := []patch{{secrets: Values([]byte(`{kind: RegistryAuthConfig, name: private.example.org, pin: abc, password: "two\nlines", repeat: private.example}`))}}
	got := refusal(field.NewPath("a"), patches, `correct it: RegistryAuthConfig/private.example.org: "abc" or two\nlines`).Detail
	if diff := cmp.Diff(`correct it: RegistryAuthConfig/(from a Secret): (from a Secret) or (from a Secret)`, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
