package plan

import (
	"cmp"
	"io"

	"github.com/crossplane/function-sdk-go/errors"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// Options are the plan command's arguments. Each but Output is a path or render.Stdin, and all but Cluster may be empty.
type Options struct {
	Cluster, From, Input, FromInput, Environment, FromEnvironment string

	// Output is text, markdown or json.
	Output string
}

// Files prints the plan for the files that the options name. It fails after printing a refusal,
// and without printing anything if a file cannot be used.
func Files(composer *compose.Composer, o Options, stdout io.Writer) error {
	before, after, err := read(o)
	if err != nil {
		return err
	}
	p, err := Make(composer, before, after)
	if err != nil {
		return err
	}
	format := map[string]func() string{"markdown": p.Markdown, "json": p.JSON}[o.Output]
	if format == nil {
		format = p.Text
	}
	if _, err := io.WriteString(stdout, format()); err != nil {
		return err
	}
	if p.Outcome == Refused {
		return errors.New("the spec is refused")
	}
	return nil
}

func read(o Options) (before, after forecast.Documents, err error) {
	if err := render.CheckStdin(o.Cluster, o.From, o.Input, o.FromInput, o.Environment, o.FromEnvironment); err != nil {
		return before, after, err
	}
	if o.From == "" && o.FromInput != "" {
		return before, after, errors.New("cannot use --from-input without --from; to plan an edit of the Input alone, give the cluster's file as --from too")
	}
	if o.From == "" && o.FromEnvironment != "" {
		return before, after, errors.New("cannot use --from-environment without --from; to plan an edit of the environment alone, give the cluster's file as --from too")
	}
	// An empty file stands for a cluster that does not exist, on one side of an edit.
	old, err := readCluster(o.From, true)
	if err != nil {
		return before, after, err
	}
	next, err := readCluster(o.Cluster, old.Exists())
	if err != nil {
		return before, after, err
	}
	before.XR, after.XR = composite(old, next), composite(next, old)
	if after.Input, err = render.ReadInput(o.Input); err != nil {
		return before, after, err
	}
	if before.Input = after.Input; o.FromInput != "" {
		if before.Input, err = render.ReadInput(o.FromInput); err != nil {
			return before, after, err
		}
	}
	err = addEnvironments(o, &before, &after)
	return before, after, err
}

// addEnvironments gives each Input its part of the environment, as the function does.
func addEnvironments(o Options, before, after *forecast.Documents) error {
	configs, err := render.ReadEnvironmentConfigs(o.Environment, before.Input, after.Input)
	if err != nil {
		return err
	}
	if err := addEnvironment(after, configs); err != nil {
		return err
	}
	if o.FromEnvironment != "" {
		if configs, err = render.ReadEnvironmentConfigs(o.FromEnvironment, before.Input, after.Input); err != nil {
			return err
		}
	}
	return addEnvironment(before, configs)
}

func addEnvironment(d *forecast.Documents, configs render.EnvironmentConfigs) error {
	environment, err := configs.For(d.XR, d.Input)
	d.Input = spec.WithEnvironment(d.Input, environment)
	return err
}

func readCluster(file string, mayBeEmpty bool) (object.Value, error) {
	objects, err := render.ReadFile(file)
	if err == nil && len(objects) == 0 && mayBeEmpty && file == render.Stdin {
		// A kubectl that has failed, or found nothing, must not pass for a cluster that does not exist.
		return object.Value{}, errors.New("standard input has no cluster; check the command that writes it. For a cluster that does not exist, name an empty file")
	}
	if err != nil || (len(objects) == 0 && mayBeEmpty) {
		return object.Value{}, err
	}
	return render.FindCluster(file, objects)
}

// composite gives a cluster without a namespace that of the other file, since kubectl and Kustomize can supply one.
func composite(v, other object.Value) object.Value {
	if !v.Exists() {
		return v
	}
	namespace := cmp.Or(other.Text("metadata", "namespace"), other.Text("spec", "claimRef", "namespace"))
	if namespace != "" && v.Text("metadata", "namespace") == "" && v.Text("kind") != v1alpha1.KindComposite {
		v = v.With(structpb.NewStringValue(namespace), "metadata", "namespace")
	}
	return render.Composite(v)
}
