// Package forecast finds out what an edit does to a cluster, with no keys and no cluster. It assumes a running
// cluster, and makes dry runs of the function on that. All that it adds is that every step succeeds.
package forecast

import (
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// Documents are a composite resource and the Input, as spec.WithEnvironment returns it. The Input may be the zero value.
type Documents struct{ XR, Input object.Value }

// A Forecaster holds nothing that a forecast changes.
type Forecaster struct {
	// WithoutSecretPatches treats the patches from Secrets as missing, and not as empty. The function
	// then judges no config that has one, because another patch may rest on it.
	WithoutSecretPatches bool

	composer compose.Composer

	// keys is a bundle that no cluster has.
	keys        []byte
	fingerprint string
}

// A Call is one dry run.
type Call struct {
	compose.Decisions

	// Secrets names those of the user that the function has asked for, sorted.
	Secrets []string
}

// A Running cluster is one that a spec has brought up.
type Running struct {
	// Call is what the function makes of it with that spec.
	Call

	// Status is the XR's. Without nodes in it, they are those of a new cluster.
	Status v1alpha1.Status

	assumed assumed
}

// A Rollout is the way from a running cluster to another spec.
type Rollout struct {
	// First is the call that follows the edit, and Last one after every node has come, gone and been updated.
	// A pause holds only in the first.
	First, Last Call

	// Coming are the nodes that get their first config, and Going those that leave. A dedicated server may be in both.
	Coming, Going membership.Nodes
}

// New makes the throwaway keys that all of its forecasts share.
func New(composer *compose.Composer) (Forecaster, error) {
	keys, err := throwawayKeys(composer.Now())
	if err != nil {
		return Forecaster{}, err
	}
	parsed, err := pki.Parse(keys)
	if err != nil {
		return Forecaster{}, errors.Wrap(err, "cannot read the throwaway keys")
	}
	return Forecaster{composer: *composer, keys: keys, fingerprint: parsed.Fingerprint()}, nil
}

// Create is the first call about a new cluster. A refusal is a *compose.RefusalError, here and in the other methods.
func (f Forecaster) Create(d Documents) (Call, error) { return f.call(d, assumed{}) }

// Assume returns the cluster that runs a spec. If the XR has a status, that gives the nodes.
func (f Forecaster) Assume(d Documents) (Running, error) {
	status, err := readStatus(d.XR)
	if err != nil {
		return Running{}, err
	}
	a := assumed{record: record.Cluster{Bootstrapped: true, Ready: true, Assets: map[string]bool{}}}
	model := f.model(d, a.record)
	if model != nil && (model.Adoption != nil || d.XR.Condition(v1alpha1.ConditionAdopted).Exists()) {
		a.record.Adoption = adoptionOf(model, d.XR, status)
		model = f.model(d, a.record)
	}
	if model != nil {
		if a, err = a.withHistory(model, d.XR).withNodes(model, status); err != nil {
			return Running{}, err
		}
	}
	call, err := f.call(d, a)
	if err != nil {
		return Running{}, err
	}
	return Running{Call: call, Status: status, assumed: a.running(call, d.XR, status.Nodes)}, nil
}

// Edit gives a running cluster another spec.
func (f Forecaster) Edit(from Running, d Documents) (Rollout, error) {
	a := from.assumed
	if model := f.model(d, a.record); model != nil {
		a = a.withPoolsPutBack(model)
		// The kubelets follow the API servers. Skipping that wait saves making every config once more.
		a.record.Kubelet = model.Kubernetes.String()
	}
	first, err := f.call(d, a)
	if err != nil {
		return Rollout{}, err
	}
	out := Rollout{First: first, Last: first}
	if !hasWork(first) {
		return out, nil
	}

	d = d.unpaused()
	a, plan := a.after(first, d.XR)
	model := f.model(d, a.record)
	if model == nil {
		return Rollout{}, errors.New("cannot read the spec without its pause; please report this")
	}
	if a, out.Coming, out.Going, err = a.settleNodes(model, plan); err != nil {
		return Rollout{}, err
	}
	out.Last, err = f.call(d, a)
	return out, err
}

// hasWork reports whether a later call could decide anything else.
func hasWork(c Call) bool {
	return c.Cluster.Spec.Rollout.Paused || len(c.Removed) > 0 || c.Nodes.Any(func(n *membership.Node) bool { return !n.HasJoined() || len(c.Changes(n)) > 0 })
}

// unpaused ends a pause, wherever it comes from.
func (d Documents) unpaused() Documents {
	off := structpb.NewBoolValue(false)
	if d.XR.Bool("spec", "rollout", "paused") {
		d.XR = d.XR.With(off, "spec", "rollout", "paused")
	}
	if spec.Default(d.Input, "rollout", "paused") == true {
		d.Input = d.Input.With(off, "defaults", "rollout", "paused")
	}
	return d
}

// model is nil for a spec with errors. The dry run that follows reports them.
func (f Forecaster) model(d Documents, stored record.Cluster) *cluster.Cluster {
	in, errs := spec.Load(d.XR, d.Input)
	if len(errs) > 0 {
		return nil
	}
	model, found := cluster.Build(in, stored, f.composer.Providers.Clouds())
	if len(found.Errors) > 0 {
		return nil
	}
	return model
}

// SecretPatches lists the patches from Secrets that a node's config has, in order.
func SecretPatches(c *cluster.Cluster, n *membership.Node) []v1alpha1.SecretKeyRef {
	patches := slices.Concat(c.Spec.Patches, n.Pool.Spec.Patches)
	if n.Server != nil {
		patches = append(patches, n.Server.Patches...)
	}
	var refs []v1alpha1.SecretKeyRef
	for _, p := range patches {
		if p.SecretKeyRef != nil {
			refs = append(refs, *p.SecretKeyRef)
		}
	}
	return refs
}
