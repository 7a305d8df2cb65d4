package schema

import (
	"context"
	"os"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"
)

type definition struct {
	kind       string
	namespaced bool
	versions   map[string]*version
}

type version struct {
	structure *structural.Structural
	openAPI   validation.SchemaValidator
	rules     *cel.Validator
}

func compile(file string) (*definition, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, errors.Wrap(err, "cannot read a CRD")
	}
	return compileDocument(file, data)
}

func compileDocument(file string, data []byte) (_ *definition, err error) {
	var crd extv1.CustomResourceDefinition
	if err := yaml.Unmarshal(data, &crd); err != nil {
		return nil, errors.Wrapf(err, "cannot parse %s", file)
	}
	d := &definition{kind: crd.Spec.Names.Kind, namespaced: crd.Spec.Scope == extv1.NamespaceScoped, versions: map[string]*version{}}
	for _, v := range crd.Spec.Versions {
		if !v.Served {
			continue
		}
		if d.versions[v.Name], err = compileVersion(v.Schema.OpenAPIV3Schema); err != nil {
			return nil, errors.Wrapf(err, "cannot compile %s", file)
		}
	}
	return d, nil
}

func compileVersion(in *extv1.JSONSchemaProps) (*version, error) {
	props := &apiextensions.JSONSchemaProps{}
	if err := extv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(in, props, nil); err != nil {
		return nil, err
	}
	structure, err := structural.NewStructural(props)
	if err != nil {
		return nil, err
	}
	openAPI, _, err := validation.NewSchemaValidator(props)
	return &version{structure: structure, openAPI: openAPI, rules: cel.NewValidator(structure, true, celconfig.PerCallLimit)}, err
}

// check follows the API server's order: prune, default, validate. It changes obj.
func (v *version) check(obj map[string]any) field.ErrorList {
	var errs field.ErrorList
	for _, path := range pruning.PruneWithOptions(obj, v.structure, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}) {
		errs = append(errs, field.Forbidden(field.NewPath(path), "unknown field"))
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(obj, v.structure)
	defaulting.Default(obj, v.structure)

	errs = append(errs, validation.ValidateCustomResource(nil, obj, v.openAPI)...)
	errs = append(errs, objectmeta.Validate(nil, obj, v.structure, false)...)
	errs = append(errs, listtype.ValidateListSetsAndMaps(nil, v.structure, obj)...)
	if len(errs) > 0 {
		// CEL rules take the types for granted.
		return errs
	}
	errs, _ = v.rules.Validate(context.Background(), nil, v.structure, obj, nil, celconfig.RuntimeCELCostBudget)
	return errs
}
