package main

import (
	"encoding/json"

	"github.com/crossplane/function-sdk-go/errors"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
)

// valuesSchema is the chart's values.schema.json. It refuses every field that it does not know.
func valuesSchema(spec, input extv1.JSONSchemaProps, packages []string) (string, error) {
	text, boolean := object{"type": "string", "minLength": 1}, object{"type": "boolean"}
	providers, references := object{}, object{}
	for _, p := range prerequisite.Providers {
		providers[p.Name] = closed(object{"enabled": boolean}, "enabled")
	}
	for _, name := range packages {
		references[name] = text
	}

	// The Input's own schema leaves these two open.
	input = *input.DeepCopy()
	pool := *spec.Properties["pools"].Items.Schema
	pool.Required = nil
	input.Properties["defaults"], input.Properties["poolDefaults"] = spec, pool

	schema := closed(object{
		"providers":               closed(providers),
		"input":                   object{"$ref": "#/definitions/input"},
		"claimInput":              object{"$ref": "#/definitions/input"},
		"packages":                closed(references),
		"packagePullSecrets":      object{"type": "array", "items": closed(object{"name": text}, "name")},
		"crossplaneNamespace":     text,
		"defaultComposition":      text,
		"defaultClaimComposition": text,
		"environmentFunction":     text,
		"storageClassName":        text,
		"removedValues":           object{"type": "array", "items": text},
		"wait":                    closed(object{"enabled": boolean, "image": text}, "enabled", "image"),
		// Helm passes this to a chart that is a dependency of another.
		"global": object{"type": "object"},
	}, "providers", "input", "packages", "removedValues", "wait")
	schema["$schema"], schema["$comment"] = "http://json-schema.org/draft-07/schema#", notice
	schema["definitions"] = object{"input": jsonSchema(input)}
	data, err := json.MarshalIndent(schema, "", "  ")
	return string(data) + "\n", errors.Wrap(err, "cannot encode the schema of the chart's values")
}

func closed(properties object, required ...string) object {
	schema := object{"type": "object", "properties": properties, "additionalProperties": false}
	if len(required) > 0 {
		schema["required"] = required
	}
	return schema
}

// jsonSchema keeps what means the same to Helm as to the API server. Formats do not, and the function checks the rest.
func jsonSchema(s extv1.JSONSchemaProps) object {
	out := object{}
	switch {
	case s.XIntOrString:
		out["type"] = []string{"integer", "string"}
	case len(s.Properties) > 0:
		properties := object{}
		for name, field := range s.Properties {
			properties[name] = jsonSchema(field)
		}
		out = closed(properties, s.Required...)
	case s.Type != "":
		out["type"] = s.Type
	}
	if s.Items != nil {
		out["items"] = jsonSchema(*s.Items.Schema)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		out["additionalProperties"] = jsonSchema(*s.AdditionalProperties.Schema)
	}
	if len(s.Enum) > 0 {
		out["enum"] = s.Enum
	}
	if s.Pattern != "" {
		out["pattern"] = s.Pattern
	}
	if s.Minimum != nil {
		out["minimum"] = s.Minimum
	}
	if s.Maximum != nil {
		out["maximum"] = s.Maximum
	}
	return out
}
