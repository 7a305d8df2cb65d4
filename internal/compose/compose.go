// Package compose turns one request into one response: it observes, plans, gates
// and reports.
package compose

import (
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/addon"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/talos"
)

// BallastBytes is how much a server should allocate and never touch. A small cluster's
// call leaves as much garbage as Go's least heap holds, and would pay for a collection.
const BallastBytes = 32 << 20

// A Composer holds nothing that a call changes.
type Composer struct {
	// Providers are prepared in this order.
	Providers []provider.Provider

	// StepImage is what the Jobs run, unless the Input names another.
	StepImage string

	Now            func() time.Time
	GenerateBundle func(now time.Time) ([]byte, error)
}

// A call is the state of one request.
type call struct {
	*Composer

	now     time.Time
	xr      object.Value
	input   *v1beta1.Input
	preview bool
	errs    field.ErrorList

	id naming.Identity
	*observation
	was record.Cluster

	// deleting are the managed resources that Crossplane has let go of, and that still exist.
	deleting []object.Value

	c       *cluster.Cluster
	pki     *talos.PKI
	bundle  []byte
	ledger  *rollout.Ledger
	backoff *cluster.Backoff
	plan    rollout.Plan
	gate    *gate
	facts   map[*cluster.Site]provider.Facts
	configs map[*cluster.Node]*config
	access  access
}

// Run answers a request. A refusal is a Fatal result, which changes nothing.
func (co *Composer) Run(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	r := &call{Composer: co, now: co.Now(), xr: object.Of(req.GetObserved().GetComposite().GetResource())}
	// Every stored object has a creation time, and `crossplane render` sends none.
	r.preview = r.xr.Text("metadata", "creationTimestamp") == "" && len(req.GetObserved().GetResources()) == 0
	out := newResponse(req)

	asked, errs := spec.Load(r.xr, object.Of(req.GetInput()))
	if r.errs = errs; asked == nil {
		return out.refuse(r.errs)
	}
	out.asked = asked
	r.id, r.input, r.observation = asked.Identity, asked.Input, observe(req, asked.Identity, r.preview)
	rsp := r.answer(asked, out)
	if why := fatalMessage(rsp); why != "" && r.unprotects(asked.Spec) {
		return newResponse(req).unprotect(r, why)
	}
	return rsp
}

func (r *call) answer(asked *spec.Request, out response) *fnv1.RunFunctionResponse {
	var err error
	if r.was, err = r.recover(asked.Spec); err != nil {
		return out.stop(err)
	}
	r.deleting = r.findDeleting()
	var errs field.ErrorList
	r.c, errs = cluster.Build(asked, r.was, r.clouds())
	r.errs = slices.Concat(r.errs, errs, addon.Check(r.c, r.providerNames()), addon.CheckInstalled(r.c, r.objects), checkSteps(r.input.Steps))
	patches, errs := talos.LoadPatches(r.c, r.secretKey)
	r.errs = append(r.errs, errs...)
	credentials, lacking := r.credentials()
	if err := r.loadPKI(); err != nil {
		return out.stop(err)
	}
	if err := r.checkImportedKeys(); err != nil {
		return out.stop(err)
	}
	if r.unanswered {
		return out.ask(r)
	}
	if err := r.planNodes(); err != nil {
		return out.stop(err)
	}
	assets := r.assets()
	r.refuseOmissions(assets)
	if len(r.errs) > 0 {
		return out.refuse(append(r.errs, patches.Vet(r.c)...))
	}
	if r.pki == nil {
		if err := r.generatePKI(); err != nil {
			return out.stop(err)
		}
	}
	if r.pki == nil {
		return out.await(r, "the bundle in "+r.secretsRefName())
	}
	// A preview's keys are thrown away, and two previews must be the same.
	if !r.preview {
		r.c.DigestKey = r.pki.DigestKey()
	}
	r.gate = newGate(r, lacking)
	if err := r.compose(patches, credentials); err != nil {
		return out.stop(err)
	}
	if len(r.errs) > 0 {
		return out.refuse(r.errs)
	}
	r.recordAssets(assets)
	return out.deliver(r)
}

// planNodes finds the nodes that exist, what the steps did to them, and which come and go.
func (r *call) planNodes() error {
	sightings, err := r.sightings()
	if err != nil {
		return err
	}
	r.errs = append(r.errs, r.c.Restore(sightings)...)
	r.ledger = rollout.Open(r.c, r.jobs(), r.now)
	r.backoff = r.c.StartBackoff(r.now)
	r.errs = append(r.errs, r.c.Plan(r.lingering())...)
	for _, s := range r.c.Sites {
		if p := r.provider(s.Provider); p != nil {
			r.errs = append(r.errs, p.Check(r.c, s)...)
		}
	}
	return nil
}

// compose offers every resource to the gate, and decides the next steps.
func (r *call) compose(patches *talos.Patches, credentials map[string]map[string]string) error {
	r.facts = map[*cluster.Site]provider.Facts{}
	in := provider.Input{Cluster: r.c, Now: r.now, Observed: r.objects, Credentials: credentials}
	addons := addon.Input{Cluster: r.c, Clouds: map[string]provider.Addons{}}
	for _, s := range r.c.Sites {
		in.Site = s
		facts := r.provider(s.Provider).Facts(in)
		r.facts[s] = facts
		if addons.MTU == 0 || facts.MTU < addons.MTU {
			addons.MTU = facts.MTU
		}
		if _, done := addons.Clouds[s.Provider]; !done && facts.Addons != nil {
			addons.Clouds[s.Provider] = facts.Addons()
		}
		for _, n := range s.Nodes {
			if leased := facts.Machines[n.Name].PrivateIP; s.CloudAssignsAddresses && !n.Pool.ControlPlane && !n.Lost && leased.IsValid() {
				n.Address = leased
			}
		}
	}
	for _, s := range r.c.Sites {
		in.Site = s
		for _, resource := range r.provider(s.Provider).Compose(in) {
			r.gate.offer(resource).site = s
		}
	}
	r.keepProjects()
	r.machineConfigs(&talos.Generator{Cluster: r.c, PKI: r.pki, Patches: patches, API: r.facts[r.c.ControlPlane().Site].API, MTU: addons.MTU})
	if len(r.errs) > 0 {
		return nil
	}
	if err := r.clientConfigs(); err != nil {
		return err
	}
	extras, err := addon.Compose(addons, r.objects)
	if err != nil {
		return err
	}
	r.gate.meet(addon.NeedBootstrap, r.c.Record.Bootstrapped)
	r.gate.meet(addon.NeedSync, r.c.Record.Progress.Synced.Objects != "")
	for _, resource := range extras.Resources {
		r.gate.offer(resource)
	}
	if r.has(pkiResource) {
		world := r.world(extras, credentials)
		if r.c.UsesKubeSpan() && r.c.CNI == v1alpha1.Flannel {
			world.FlannelMTU = addons.MTU - cluster.KubeSpanOverhead
		}
		r.plan = r.ledger.Next(world)
	}
	r.servers()
	r.usages()
	return r.steps()
}

func (co *Composer) provider(name string) provider.Provider {
	for _, p := range co.Providers {
		if p.Traits().Name == name {
			return p
		}
	}
	return nil
}

func (co *Composer) providerNames() []string {
	names := make([]string, len(co.Providers))
	for i, p := range co.Providers {
		names[i] = p.Traits().Name
	}
	return names
}

func (co *Composer) clouds() []cluster.Cloud {
	clouds := make([]cluster.Cloud, len(co.Providers))
	for i, p := range co.Providers {
		clouds[i] = cluster.Cloud{Name: p.Traits().Name, Dedicated: p.Traits().Dedicated, Prepare: p.Prepare}
	}
	return clouds
}
