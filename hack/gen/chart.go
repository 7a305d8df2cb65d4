package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
)

const (
	chartDir     = "package/chart"
	functionName = "function-talos-cluster"

	// separator is where the chart's templates split a file.
	separator = "---\n"
)

// generateChart writes the activation policies, and the parts of the Helm chart that are not templates.
// Helm reads no file outside a chart, so the chart gets copies of package/install and package/configuration.
func generateChart(spec, input extv1.JSONSchemaProps) error {
	if err := os.RemoveAll(chartDir + "/files"); err != nil {
		return errors.Wrap(err, "cannot remove the chart's old files")
	}
	function, err := yaml.Marshal(manifest("pkg.crossplane.io/v1", "Function", functionName, object{"package": ""}))
	if err != nil {
		return errors.Wrap(err, "cannot encode the Function")
	}
	files := map[string]string{chartDir + "/files/function.yaml": string(function)}

	// A pattern that is written here has no syntax error.
	shared, _ := filepath.Glob("package/configuration/*.yaml")
	for _, source := range append(shared, "package/install/rbac.yaml", "package/install/protection.yaml", "package/install/autoscaler.yaml", "package/install/teardown.yaml") {
		if files[chartDir+"/files/"+filepath.Base(source)], err = read(source); err != nil {
			return err
		}
	}

	packages, policies := []string{functionName}, []string{}
	for _, p := range prerequisite.Providers {
		source, err := read("package/install/" + p.Package() + ".yaml")
		if err != nil {
			return err
		}
		names, err := providerNames(source)
		if err != nil {
			return errors.Wrapf(err, "cannot parse the manifests of %s", p.Package())
		}
		policy, err := yaml.Marshal(activationPolicy(p))
		if err != nil {
			return errors.Wrapf(err, "cannot encode the activation policy of %s", p.Package())
		}
		files[chartDir+"/files/providers/"+p.Name+".yaml"] = source + separator + string(policy)
		packages, policies = append(packages, names...), append(policies, string(policy))
	}
	files["package/install/activation.yaml"] = strings.Join(policies, separator)

	for path, content := range files {
		if err := write(path, "# "+notice+"\n"+content); err != nil {
			return err
		}
	}
	schema, err := valuesSchema(spec, input, packages)
	if err != nil {
		return err
	}
	return write(chartDir+"/values.schema.json", schema)
}

// read leaves out the notice of a generated file.
func read(path string) (string, error) {
	data, err := os.ReadFile(path)
	return strings.TrimPrefix(string(data), "# "+notice+"\n"), errors.Wrapf(err, "cannot read %s", path)
}

func providerNames(manifests string) ([]string, error) {
	var names []string
	for document := range strings.SplitSeq(manifests, "\n"+separator) {
		var o struct {
			Kind     string
			Metadata struct{ Name string }
		}
		if err := yaml.Unmarshal([]byte(document), &o); err != nil {
			return nil, err
		}
		if o.Kind == "Provider" {
			names = append(names, o.Metadata.Name)
		}
	}
	return names, nil
}

// activationPolicy is for a Crossplane that does not activate every managed resource by default.
func activationPolicy(p *prerequisite.Provider) object {
	return manifest("apiextensions.crossplane.io/v1alpha1", "ManagedResourceActivationPolicy", functionName+"-"+p.Name, object{"activate": p.Definitions()})
}
