package compose

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// A nodeFinder returns the nodes that exist. Outside a dry run it is observed.Snapshot.Nodes.
type nodeFinder func(*cluster.Cluster, provider.Set) ([]state.ObservedNode, error)

// decided is what the stages of one call have returned.
type decided struct {
	declarations

	view     rollout.View
	resolved resource.Resolution
	rotation pki.Progress
	warnings []string
}

// Decisions are those of one dry run.
type Decisions struct {
	// View is from before any step was decided. It has each node's config as if all that the config waits for were ready.
	rollout.View

	Keys pki.Keys

	// RotationDue means that the spec asks for new certificate authorities.
	RotationDue bool

	// Server is the URL in the kubeconfig. An address that a cloud assigns is a placeholder.
	Server string

	// Declared are the resources that the spec asks for. Response has the objects of the response, by composition name.
	Declared []resource.Resolved
	Response map[string]object.Value

	// Synced are the objects that the sync step puts in the workload cluster.
	Synced []json.RawMessage

	// Warnings lack those about Secrets that are missing.
	Warnings []string
}

// A RefusalError is the refusal of a spec in a dry run.
type RefusalError struct {
	// Errors each name a field and a remedy.
	Errors []string
}

func (e *RefusalError) Error() string { return strings.Join(e.Errors, "\n") }

// DryRun is one call about a cluster that is assumed, and not observed: the snapshot is a preview, and the
// nodes are given. It never falls back to an earlier spec.
func (c *Composer) DryRun(input object.Value, obs observed.Snapshot, nodes []state.ObservedNode, lookups *observed.Lookups) (Decisions, error) {
	in, errs := spec.Load(obs.XR, input)
	if in == nil {
		return Decisions{}, &RefusalError{status.Errors(nil, errs)}
	}
	dry := *c
	// With any name for the build, a later dry run reuses the configs of an earlier one.
	dry.Build, obs.Owner, obs.Preview = "dry run", in.Identity, true
	given := func(*cluster.Cluster, provider.Set) ([]state.ObservedNode, error) { return nodes, nil }
	out, err := dry.compose(in, obs, given, lookups, cluster.Refusal(errs))
	if invalid := (invalidSpecError{}); errors.As(err, &invalid) {
		return Decisions{}, &RefusalError{status.Errors(in, invalid.errs)}
	}
	if err != nil {
		// The function answers any other error with a Fatal result, so the edit does not get through either.
		return Decisions{}, &RefusalError{[]string{in.AttributeText(err.Error())}}
	}

	d := out.decided
	result := Decisions{
		View: d.viewWithAllConfigs(), Keys: d.keys, RotationDue: d.rotation.Pending, Server: d.access.Server, Synced: d.addons.Objects,
		Declared: d.resolved.Declared, Response: make(map[string]object.Value, len(out.desired.Resources)), Warnings: slices.Clone(d.configs.Warnings),
	}
	for name, r := range out.desired.Resources {
		result.Response[name] = object.Of(r.GetResource())
	}
	for _, text := range d.warnings {
		// A dry run never looks for keys.
		if model := d.view.Cluster; model.Spec.Talos.SecretsRef == nil || text != pki.OwnKeysWarning(model) {
			result.Warnings = append(result.Warnings, in.AttributeText(text))
		}
	}
	return result, nil
}

func (d decided) viewWithAllConfigs() rollout.View {
	view := d.view
	view.Machines = maps.Clone(view.Machines)
	for _, n := range view.Nodes {
		if m, cfg := view.Machines[n.Name], d.configs.Of(n); cfg != nil && d.configs.Conflict(n) == "" {
			m.Config = rolloutConfig(cfg)
			view.Machines[n.Name] = m
		}
	}
	return view.WithRebootsListed()
}
