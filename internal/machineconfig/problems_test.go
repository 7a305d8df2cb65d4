package machineconfig

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// An inline patch can break a document that a patch from a Secret has made.
func TestRefusalHidesOtherPatches(t *testing.T) {
	patches := []patch{{secrets: Values([]byte(`{kind: RegistryAuthConfig, name: private.example.org, pin: abc, password: "two\nlines", repeat: private.example}`))}}
	got := patch{}.message(fromTalos(`RegistryAuthConfig/private.example.org: "abc" or two\nlines`), patches)
	if diff := cmp.Diff(`RegistryAuthConfig/(from a Secret): (from a Secret) or (from a Secret)`, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
