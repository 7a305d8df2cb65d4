package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

// A default in an XRD would win over the Input's, and a required field could not come from there.
func TestXRDsLeaveDefaultsToTheFunction(t *testing.T) {
	for _, file := range []string{"definition.yaml", "definition-claim.yaml"} {
		data, err := os.ReadFile("../../package/configuration/" + file)
		if err != nil {
			t.Fatal(err)
		}
		var xrd extv1.CustomResourceDefinition
		if err := yaml.Unmarshal(data, &xrd); err != nil {
			t.Fatal(err)
		}
		check(t, file, *xrd.Spec.Versions[0].Schema.OpenAPIV3Schema, nil)
	}
}

func check(t *testing.T, path string, s extv1.JSONSchemaProps, keys []string) {
	t.Helper()
	if s.Default != nil {
		t.Errorf("%s has a default", path)
	}
	if diff := cmp.Diff(keys, s.Required); diff != "" {
		t.Errorf("%s must require its list's keys and nothing else: -want, +got:\n%s", path, diff)
	}
	for name, field := range s.Properties {
		if field.Description == "" {
			t.Errorf("%s.%s has no comment", path, name)
		}
		check(t, path+"."+name, field, nil)
	}
	if s.Items != nil {
		check(t, path+"[]", *s.Items.Schema, s.XListMapKeys)
	}
}
