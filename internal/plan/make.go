package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
	"github.com/functiontaloscluster/function-talos-cluster/internal/teardown"
)

// Make plans an edit. The XR before it is the zero value for a new cluster, and the one after it for a cluster that is deleted.
// A refusal is a Plan, and no error.
func Make(composer *compose.Composer, before, after forecast.Documents) (Plan, error) {
	f, err := forecast.New(composer)
	if err != nil {
		return Plan{}, err
	}
	p, err := makeWith(f, before, after)
	if err != nil {
		return Plan{}, err
	}
	if doubts := patchErrors(p); len(doubts) > 0 {
		// What an empty patch leaves wrong, the real one in a Secret may put right.
		f.WithoutSecretPatches = true
		if lenient, err := makeWith(f, before, after); err == nil && lenient.Outcome != Refused && len(patchErrors(lenient)) == 0 {
			p = lenient
			p.Risks = append(p.Risks, Notice{Kind: MayBeRefused, Text: "The config paths in this plan may be wrong, and a spec is refused unless a patch from a Secret corrects this: " + strings.Join(doubts, " ")})
		}
	}
	return p.masked(inlineSecrets(before, after)), nil
}

// patchErrors returns the errors, of either spec, that say that a machine config is invalid.
func patchErrors(p Plan) []string {
	texts := slices.Clone(p.Errors)
	for _, n := range p.Unknowns {
		if n.Kind == OldRefused {
			texts = append(texts, n.Text)
		}
	}
	return slices.DeleteFunc(texts, func(text string) bool {
		return !strings.Contains(text, "patches[") && !strings.Contains(text, "machine config")
	})
}

func makeWith(f forecast.Forecaster, before, after forecast.Documents) (Plan, error) {
	if !after.XR.Exists() && isReleased(before) {
		return Plan{Cluster: clusterOf(identityOf(before)), Outcome: Changed, Risks: []Notice{releasedDeletion(before, "The cluster")}}, nil
	}
	if !after.XR.Exists() {
		return Plan{Cluster: clusterOf(identityOf(before)), Outcome: Deleted, Risks: []Notice{deletion(before, "The cluster is deleted")}}, nil
	}
	var p Plan
	var err error
	switch {
	case !before.XR.Exists():
		p, err = planCreation(f, after)
	case identityOf(before) != identityOf(after):
		p, err = planCreation(f, after)
		old := identityOf(before)
		risk := deletion(before, fmt.Sprintf(
			"The two files have different clusters, and nothing moves from one to the other. If the new file takes the old one's place, %s %s/%s is deleted", old.Kind, old.Namespace, old.Name))
		if isReleased(before) {
			risk = releasedDeletion(before, "The two files have different clusters. The old one")
		}
		p.Risks = slices.Insert(p.Risks, 0, risk)
	default:
		p, err = planEdit(f, before, after)
	}
	if refusal := (*compose.RefusalError)(nil); errors.As(err, &refusal) {
		p.Outcome, p.Errors, err = Refused, refusal.Errors, nil
	}
	id := identityOf(after)
	p.Cluster.Kind, p.Cluster.Namespace, p.Cluster.Name = id.Kind, id.Namespace, id.Name
	return p, err
}

func identityOf(d forecast.Documents) naming.Identity { return spec.Empty(d.XR).Identity }

func clusterOf(id naming.Identity) Cluster {
	return Cluster{Kind: id.Kind, Namespace: id.Namespace, Name: id.Name}
}

// deletion needs no valid spec, because Crossplane does not call the function for it.
func deletion(d forecast.Documents, start string) Notice {
	n := Notice{Kind: DeleteCluster, Text: start + ", with its cloud servers, their disks and its keys. "}
	if !teardown.IsSpared(d.XR) {
		n.Text += "Its Services' load balancers are deleted too, and any dedicated servers are reset. "
	}
	switch in, _ := spec.Load(d.XR, d.Input); {
	case in == nil:
		n.Text += "Its spec cannot be read, so it is not known whether deletionProtection stops that."
	case ptr.Deref(in.Spec.DeletionProtection, true):
		n.Text += "Its deletionProtection is on, so the deletion is refused until an edit turns that off."
	default:
		n.Text += "Its deletionProtection is off, so nothing stops that."
	}
	for _, node := range d.XR.List("status", "nodes") {
		n.Nodes = append(n.Nodes, node.Text("name"))
	}
	return n
}

func planCreation(f forecast.Forecaster, d forecast.Documents) (Plan, error) {
	if isReleased(d) {
		return planReleasedCreation(), nil
	}
	call, err := f.Create(d)
	if err != nil {
		return Plan{}, err
	}
	p := summarize(call)
	p.Outcome, p.Risks = Created, creationRisks(call)
	p.Resources, p.Releases = compareResources(forecast.Call{}, call)
	p.Images = newImages(nil, call.Cluster)
	for _, n := range call.Nodes {
		p.Nodes = append(p.Nodes, created(n))
	}
	return p, nil
}

// summarize describes a cluster by itself.
func summarize(call forecast.Call) Plan {
	p := describe(call)
	p.Secrets, p.Firewall = call.Secrets, compareFirewalls(forecast.Call{}, call)
	for _, pool := range call.Cluster.Pools {
		p.Pools = append(p.Pools, Pool{
			Name: pool.Name, Count: call.Size(pool), Site: pool.Site.Name, Provider: pool.Site.Provider, MachineType: pool.Shape.MachineType, Zones: pool.Spec.Zones, Autoscaling: boundsOf(pool),
		})
	}
	p.Unknowns = slices.Concat(secretPatchNotices(call), addonSecretNotices(call), extensionNotices(nil, call.Cluster))
	return p
}

// describe starts any plan that is not refused.
func describe(call forecast.Call) Plan {
	return Plan{
		Cluster:  Cluster{Talos: call.Cluster.Talos.String(), Kubernetes: call.Cluster.Kubernetes.String()},
		Warnings: slices.Compact(slices.Sorted(slices.Values(call.Warnings))),
	}
}

func planEdit(f forecast.Forecaster, before, after forecast.Documents) (Plan, error) {
	if p, isOfRelease, err := planRelease(f, before, after); isOfRelease {
		return p, err
	}
	if before.XR.Condition(v1alpha1.ConditionUpToDate).Text("reason") == status.ReasonInvalidSpec {
		return planWithoutOld(f, after, "its condition "+v1alpha1.ConditionUpToDate+" has the errors")
	}
	running, err := f.Assume(before)
	if refusal := (*compose.RefusalError)(nil); errors.As(err, &refusal) {
		return planWithoutOld(f, after, "the first error is "+refusal.Errors[0])
	}
	if err != nil {
		return Plan{}, errors.Wrap(err, "cannot use the file of --from")
	}
	rollout, err := f.Edit(running, after)
	if err != nil {
		return Plan{Unknowns: statusNotices(before.XR, running)}, err
	}

	e := edit{before: running, Rollout: rollout, oldXR: before.XR, newXR: after.XR}
	p := describe(rollout.First)
	if p.Nodes, p.Pending, err = e.nodes(); err != nil {
		return Plan{}, err
	}
	if p.Settings, err = compareSettings(running.Cluster, rollout.First.Cluster); err != nil {
		return Plan{}, err
	}
	p.Resources, p.Releases = compareResources(running.Call, rollout.Last)
	p.Firewall, p.Images = compareFirewalls(running.Call, rollout.Last), newImages(running.Cluster, rollout.First.Cluster)
	p.Secrets = slices.DeleteFunc(slices.Clone(rollout.First.Secrets), func(name string) bool { return slices.Contains(running.Secrets, name) })
	p.Risks, p.Waits = e.risks(p), e.waits(p)
	p.Outcome = Changed
	if len(p.Nodes)+len(p.Settings)+len(p.Resources)+len(p.Releases)+len(p.Firewall)+len(p.Risks) == 0 {
		p.Outcome = Unchanged
	}
	p.Unknowns = e.unknowns(p)
	return p, nil
}

// planWithoutOld is for a cluster that runs on from its last accepted spec, which only the cluster has.
func planWithoutOld(f forecast.Forecaster, d forecast.Documents, why string) (Plan, error) {
	unknown := Notice{Kind: OldRefused, Text: "The old spec is itself refused, so the cluster runs on from an earlier one, if it exists. " +
		"What the edit changes or destroys is not known. Give the last accepted spec as --from. In the old spec, " + why}
	d.XR = d.XR.With(nil, "status")
	running, err := f.Assume(d)
	if err != nil {
		return Plan{Unknowns: []Notice{unknown}}, err
	}
	p := summarize(running.Call)
	p.Outcome, p.Unknowns, p.Risks = NotCompared, slices.Insert(p.Unknowns, 0, unknown), standingRisks(running.Call)
	return p, nil
}
