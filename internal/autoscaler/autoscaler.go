// Package autoscaler runs cluster-autoscaler for a cluster, and tells it what a new node would be like.
//
// It runs in the management cluster, so that no credential for that enters the workload cluster, and so that it needs no worker.
package autoscaler

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/addon"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
)

// NeedKinds is the fact that the API server is not known to lack MachineSets and Machines. The caller states it.
const NeedKinds = "package/install/autoscaler.yaml"

// Composition names. All five objects have the Deployment's metadata.name.
const (
	accountResource    = naming.AutoscalerResource + "-account"
	roleResource       = naming.AutoscalerResource + "-role"
	bindingResource    = naming.AutoscalerResource + "-binding"
	kubeconfigResource = naming.AutoscalerResource + "-kubeconfig"
)

// Input is what the autoscaler's resources are made from.
type Input struct {
	// Plan has the generations of kubeconfig that access has chosen, and Server is the URL in the administrators' one.
	Plan   membership.Plan
	Server string

	Keys     pki.Keys
	Observed observed.Snapshot
}

// A Result is the zero value for a cluster without an autoscaled pool.
type Result struct {
	// Objects are its rights in the workload cluster, for the sync step.
	Objects []json.RawMessage

	// HasOldKubeconfig means that its Secret or its Deployment is yet to get the kubeconfig of this call.
	HasOldKubeconfig bool
}

// Compose adds the autoscaler to a graph that has the MachineSets, the Machines and the administrators' kubeconfig.
func Compose(in Input, graph resource.Graph) (Result, resource.Graph, error) {
	c := in.Plan.Cluster
	if !c.IsAutoscaled() {
		return Result{}, graph, nil
	}
	stored, running := in.Observed.Objects[kubeconfigResource].Data(v1alpha1.KeyKubeconfig), in.Observed.Objects[naming.AutoscalerResource]
	kubeconfig, err := in.kubeconfig(stored)
	if err != nil {
		return Result{}, graph, err
	}
	// The autoscaler reads its kubeconfig once. The digest is of the stored one, so that no pod starts before the Secret has changed.
	digest := in.Keys.DigestKey().Hash(12, string(stored))
	out := Result{HasOldKubeconfig: running.Exists() && (!bytes.Equal(stored, kubeconfig) || running.Text("spec", "template", "metadata", "annotations", v1alpha1.AnnotationKubeconfigDigest) != digest)}
	if out.Objects, err = workloadRights(c, in.Plan.Record.Access.Kubeconfigs); err != nil {
		return Result{}, graph, err
	}

	name := c.ObjectName(naming.AutoscalerResource)
	resources := []*resource.Resource{{
		Resource:   resource.Secret(kubeconfigResource, v1alpha1.ComponentAutoscaler, map[string]any{v1alpha1.KeyKubeconfig: kubeconfig}),
		ObjectName: name, ReadyBefore: graph.Resource(naming.KubeconfigResource).ReadyBefore,
	}}
	machineSets, graph := afterRole(in.Observed, graph)
	for _, declared := range []struct {
		name   string
		object any
		ready  bool
		needs  []string
	}{
		{accountResource, account(), true, nil},
		// The API server refuses Crossplane a Role with rights that it lacks, and a binding to a Role that does not exist yet.
		{roleResource, role(machineSets), true, []string{NeedKinds}},
		{bindingResource, binding(name, c.Namespace), true, []string{roleResource}},
		{
			naming.AutoscalerResource, deployment(c, in.Plan.APIServerVersion(), digest), isAvailable(running),
			[]string{bindingResource, accountResource, addon.NeedBootstrap, kubeconfigResource},
		},
	} {
		fields, err := object.From(declared.object)
		if err != nil {
			return Result{}, graph, errors.Wrapf(err, "cannot encode %s", declared.name)
		}
		delete(fields, "status")
		resources = append(resources, &resource.Resource{
			Resource:   provider.Resource{Name: declared.name, Component: v1alpha1.ComponentAutoscaler, Object: fields, Ready: declared.ready, Needs: declared.needs},
			ObjectName: name,
		})
	}
	return out, graph.With(resources...), nil
}

// kubeconfig moves to a new generation when the administrators' does: once sync has bound its group.
func (in Input) kubeconfig(stored []byte) ([]byte, error) {
	generations := in.Plan.Record.Access.Kubeconfigs
	generation := generations.InUse
	if rollout.AdminsAreBound(in.Plan.State) {
		generation = generations.Newest
	}
	client, err := in.Keys.AutoscalerClient(pki.ReadKubeconfig(stored), generation, in.Observed.Now)
	if err != nil {
		return nil, err
	}
	kubeconfig, err := client.Kubeconfig(in.Plan.Cluster.Name, in.Server)
	return kubeconfig, errors.Wrap(err, "cannot encode the autoscaler's kubeconfig")
}

// afterRole makes the MachineSets and Machines wait for the Role, which proves that Crossplane may read them. With
// a reference to one that it may not read, it would call the function no more. It also names the MachineSets.
func afterRole(obs observed.Snapshot, graph resource.Graph) (machineSets []string, _ resource.Graph) {
	var waiting []*resource.Resource
	for _, declared := range graph.Resources() {
		if declared.Component != v1alpha1.ComponentScale {
			continue
		}
		if declared.Kind().Kind == v1alpha1.KindMachineSet {
			machineSets = append(machineSets, obs.Owner.ObjectName(declared.Name))
		}
		if !obs.Has(roleResource) && !obs.Has(declared.Name) {
			r := *declared
			r.ExistsBefore = append(slices.Clip(r.ExistsBefore), roleResource)
			waiting = append(waiting, &r)
		}
	}
	return machineSets, graph.Replacing(waiting...)
}
