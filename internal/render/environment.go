package render

import (
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// EnvironmentConfigs are those of one file.
type EnvironmentConfigs struct {
	file    string
	configs []object.Value
}

// ReadEnvironmentConfigs reads a file, which may have no name. One of the Inputs must have a use for it.
func ReadEnvironmentConfigs(file string, inputs ...object.Value) (EnvironmentConfigs, error) {
	objects, err := ReadFile(file)
	if err != nil {
		return EnvironmentConfigs{}, err
	}
	if file != "" && !slices.ContainsFunc(inputs, needsEnvironment) {
		return EnvironmentConfigs{}, errors.Errorf("cannot use %s: the function ignores the environment unless the Input has an environmentKey; give such an Input with --input", describeFile(file))
	}
	configs := slices.DeleteFunc(slices.Clone(objects), func(v object.Value) bool {
		return v.Text("kind") != "EnvironmentConfig" || !strings.HasPrefix(v.Text("apiVersion"), "apiextensions.crossplane.io/")
	})
	if len(configs) == 0 && len(objects) > 0 {
		return EnvironmentConfigs{}, errors.Errorf("cannot use %s: it has no EnvironmentConfig of apiextensions.crossplane.io", describeFile(file))
	}
	return EnvironmentConfigs{file, configs}, nil
}

func needsEnvironment(input object.Value) bool { return input.Text(spec.EnvironmentKeyField) != "" }

// For returns the pipeline's environment for a cluster: the data of the EnvironmentConfig that is labelled for its
// namespace. If none in the file has that label, the pipeline selects in some other way, and the file must have just the one.
func (e EnvironmentConfigs) For(xr, input object.Value) (object.Value, error) {
	if !xr.Exists() || !needsEnvironment(input) {
		return object.Value{}, nil
	}
	if e.file == "" {
		return object.Value{}, errors.New("the Input has an environmentKey; give the cluster's EnvironmentConfig with --environment")
	}
	namespace := spec.Empty(xr).Namespace
	isLabelled := slices.ContainsFunc(e.configs, func(v object.Value) bool { return v.Label(v1alpha1.LabelNamespace) != "" })
	var environment object.Value
	var names []string
	for _, v := range e.configs {
		if !isLabelled || v.Label(v1alpha1.LabelNamespace) == namespace {
			environment, names = v.Get("data"), append(names, v.Name())
		}
	}
	if len(names) > 1 {
		return object.Value{}, errors.Errorf("cannot use %s: the EnvironmentConfigs %q could all be for the namespace %s; keep the one that the pipeline selects", describeFile(e.file), names, namespace)
	}
	return environment, nil
}
