// Package teardown runs one last step when a cluster is deleted.
//
// Crossplane calls no function for a deleted composite. So the cluster composes a TalosTeardown, a composite
// of its own that watches it. While that is armed or running, the admission policy in package/install/teardown.yaml
// keeps Kubernetes's garbage collector from the cluster's resources, the TalosTeardown among them.
package teardown

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/job"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
)

// Resource is the composition name of a cluster's TalosTeardown.
const Resource = "teardown"

const (
	consequence = "deleting this cluster would leave its load balancers and dedicated servers as they are"
	remedy      = "Upgrade the Helm chart, or apply package/install/teardown.yaml"
)

// spec is that of a TalosTeardown.
type spec struct {
	TaskSecret string        `json:"taskSecret"`
	ServerKind string        `json:"serverKind"`
	Steps      v1beta1.Steps `json:"steps,omitzero"`
}

// Declare returns a cluster's TalosTeardown and the Secret with its task, if it is to have them.
// Leaving them out is safe at any time: Crossplane deletes them before it applies anything else.
func Declare(view rollout.View, providers provider.Set, steps job.Input, lookups *observed.Lookups) (resources []*resource.Resource, warnings []string, err error) {
	obs, existing := steps.Observed, steps.Observed.Objects[Resource]
	step, hasWork := view.Teardown()
	if obs.Preview || outlivesDeletion(view.Plan, obs) || (!hasWork && !existing.Exists()) {
		return nil, nil, nil
	}
	if !existing.Exists() {
		// A recovery may need all the calls that Crossplane allows, so the question waits for the next reconcile.
		if obs.Recovering {
			return nil, nil, nil
		}
		switch serves, known := lookups.ServesKind(observed.TeardownKind); {
		case !known:
			return nil, nil, nil
		case !serves:
			return nil, []string{"the API server has no kind " + v1alpha1.KindTeardown + ", so " + consequence + ". " + remedy}, nil
		}
	}

	secret, err := steps.TeardownSecret(step.Task)
	if err != nil {
		return nil, nil, err
	}
	options := view.Cluster.Request.Input.Steps
	options.CheckInterval = ""
	declared := spec{TaskSecret: secret.ObjectName, Steps: options}
	if p, ok := providers.Named(view.Cluster.ControlPlane().Site.Provider).(provider.ServerProvider); ok {
		declared.ServerKind = p.ServerKind().String()
	}
	fields, err := object.From(declared)
	if err != nil {
		return nil, nil, err
	}
	if isIgnored(existing, obs.Now) {
		warnings = []string{"Crossplane has not run the Composition of the " + v1alpha1.KindTeardown + " " + existing.Name() + ", so " + consequence + ". Its events say why. " + remedy}
	}
	return []*resource.Resource{secret, {Resource: provider.Resource{
		Name: Resource, Component: v1alpha1.ComponentTeardown, Ready: true,
		Object: map[string]any{"apiVersion": v1alpha1.APIVersion, "kind": v1alpha1.KindTeardown, "spec": fields},
	}}}, warnings, nil
}

// outlivesDeletion reports whether the cluster may still run once its composite is gone.
func outlivesDeletion(plan membership.Plan, obs observed.Snapshot) bool {
	isSpared := func(n *membership.Node) bool { return isLeftAlone(obs.Objects[n.ServerResource()]) }
	return plan.Cluster.Spec.Release || plan.Cluster.IsAdopting() || plan.ControlPlanes().Any(isSpared)
}

func isIgnored(teardown object.Value, now time.Time) bool {
	created, err := time.Parse(time.RFC3339, teardown.Text("metadata", "creationTimestamp"))
	return err == nil && teardown.Text("status", "phase") == "" && record.Elapsed(created, now, prerequisite.StartupTime)
}
