// Package release hands a running cluster over, and takes that back.
//
// It reads no spec, so that a release gets through whatever is wrong with that, and no later edit has any effect.
// Everything is given back as it is observed, the records and the steps' Jobs included. To the other stages,
// a release that is taken back therefore looks like a time in which Crossplane did not run.
package release

import (
	"maps"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/job"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
)

// A Cluster is what there is to hand over.
type Cluster struct {
	// Observed has the objects that Crossplane has lost track of too.
	Observed observed.Snapshot

	// Nodes are those that have a server or have taken a config, the control planes first.
	Nodes []Node

	Unfinished []Unfinished

	// FloatingIPHolder names the control plane that keeps an address which only the function would move.
	FloatingIPHolder string

	// own are the objects that the response gives back, by composition name.
	own  map[string]object.Value
	jobs map[string]rollout.Job

	// incomplete means that a lookup has not been answered yet.
	incomplete bool
}

// Read finds the cluster.
func Read(obs observed.Snapshot, lookups *observed.Lookups) Cluster {
	obs = withUnreferenced(obs, lookups)
	c := Cluster{Observed: obs, own: map[string]object.Value{}, jobs: job.Observe(obs), incomplete: lookups.Unanswered()}
	for name, v := range obs.Objects {
		isOurs := obs.IsOurs(v) || obs.IsServer(name) || name == naming.PKIResource
		// What Crossplane is deleting already is not taken back.
		if isOurs && (!obs.Recovered.Has(name) || !v.Deleting()) {
			c.own[name] = v
		}
	}
	c.Nodes = c.readNodes()
	c.Unfinished, c.FloatingIPHolder = c.findUnfinished(), c.findFloatingIPHolder()
	return c
}

// IsEmpty reports whether nothing was ever composed.
func (c Cluster) IsEmpty() bool { return len(c.own) == 0 }

// HasBegun reports whether a managed resource has been released. A tenant may be able to write every Secret, but not those.
func HasBegun(obs observed.Snapshot) bool {
	for _, v := range obs.Objects {
		if provider.IsManaged(v) && v.Annotation(v1alpha1.AnnotationReleasedPolicies) != "" {
			return true
		}
	}
	return false
}

// IsInForce reports whether Resume has anything to take back.
func IsInForce(obs observed.Snapshot) bool {
	for name, v := range obs.Objects {
		isMarked := v.Annotation(v1alpha1.AnnotationReleasedPolicies) != "" || v.Label(v1alpha1.LabelReleased) != ""
		if isMarked && name != HandoverResource && obs.IsOurs(v) && (!obs.Recovered.Has(name) || !v.Deleting()) {
			return true
		}
	}
	return false
}

// A WaitReason is why a cluster is not released yet.
type WaitReason int

// The reasons, the most telling first.
const (
	// ForeignResources are another pipeline step's, and would be deleted in their cloud with the XR.
	ForeignResources WaitReason = iota

	// ForeignObjects are another step's too, such as nested composites. What their deletion takes with it is unknown.
	ForeignObjects

	StepsRunning
	Creating
	PoliciesUnobserved
	StillExists
	SecretsUnobserved

	// ReferencesLost means that other steps' objects cannot be seen, until Crossplane has applied a response.
	ReferencesLost

	LookupsUnanswered
)

// A Result is the function's part of the response.
type Result struct {
	// Resources are by composition name.
	Resources map[string]resource.Resolved

	// Waits has the names of the objects that each reason is about.
	Waits map[WaitReason][]string

	// StillPaused names the managed resources whose deletion would hang, though the spec has turned protection off.
	StillPaused []string
}

// IsReleased reports whether deleting the XR is observed to delete nothing that the cluster needs.
func (r Result) IsReleased() bool { return len(r.Waits) == 0 }

// A freezer gathers one Result.
type freezer struct {
	Cluster
	Result

	protect bool
}

func (f *freezer) waitFor(reason WaitReason, name string) {
	f.Waits[reason] = append(f.Waits[reason], name)
}

// Freeze releases the cluster. protect is the spec's deletionProtection, and notes are for the handover Secret.
func (c Cluster) Freeze(protect bool, notes string) Result {
	f := &freezer{Cluster: c, Result: Result{Resources: map[string]resource.Resolved{}, Waits: map[WaitReason][]string{}}, protect: protect}
	if c.incomplete {
		f.Waits[LookupsUnanswered] = nil
	}
	if c.Observed.Recovered.Has(naming.PKIResource) && !c.IsEmpty() {
		f.Waits[ReferencesLost] = nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.jobs)) {
		if j := c.jobs[name]; j.Exists && !j.Finished {
			f.waitFor(StepsRunning, c.Observed.Objects[name].Name())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Observed.Objects)) {
		if v, isOurs := c.own[name]; isOurs {
			f.freeze(name, v)
		} else {
			f.checkForeign(c.Observed.Objects[name])
		}
	}
	if c.IsEmpty() {
		return f.Result
	}
	f.handOver(notes)

	// Crossplane stores the condition only after it has applied a whole response, so a stale view cannot fake both.
	mayBeDeleted := !protect && f.IsReleased() && c.Observed.XR.Is(v1alpha1.ConditionReleased) && len(f.StillPaused) == 0
	if !mayBeDeleted {
		c.addProtections(f.Resources)
		return f.Result
	}
	for _, name := range resource.ObservedProtections(c.Observed) {
		delete(f.Resources, name)
	}
	return f.Result
}

func (f *freezer) freeze(name string, v object.Value) {
	switch component := v.Label(v1alpha1.LabelComponent); {
	case name == HandoverResource:
	case name == naming.AutoscalerResource, component == v1alpha1.ComponentTeardown:
		f.remove(name, v)
	case provider.IsManaged(v):
		f.Resources[name] = f.freezeManaged(name, v)
	case component == v1alpha1.ComponentMachineConfig:
		f.Resources[name] = f.outliveXR(resource.Hold(name, v))
	case strings.HasPrefix(name, naming.StepPrefix) && v.Text("kind") == "Job" && !hasStarted(v):
		f.Resources[name] = resource.Hold(name, resource.Suspended(v))
	default:
		f.Resources[name] = resource.Hold(name, v)
	}
}

// hasStarted reports whether a Job's container runs or has run. Such a step goes on to its end.
func hasStarted(job object.Value) bool {
	status := job.Get("status")
	ended := len(status.List("uncountedTerminatedPods", "succeeded")) + len(status.List("uncountedTerminatedPods", "failed"))
	return status.Int("ready")+status.Int("succeeded")+status.Int("failed") > 0 || ended > 0
}

func (c Cluster) addProtections(to map[string]resource.Resolved) {
	for _, usage := range resource.ReleaseProtections(c.Observed) {
		to[usage.Name] = resource.Declare(c.Observed, usage)
	}
}

// Resume takes the marks of a release off. The other stages run only once that is observed: they would
// hold a resource without the rights that it needs, or drop it without deleting it in its cloud.
func (c Cluster) Resume(protect bool) map[string]resource.Resolved {
	out := make(map[string]resource.Resolved, len(c.own))
	for name, v := range c.own {
		if name == HandoverResource {
			// It may have the only copy of the keys. It goes once the other stages have loaded theirs.
			out[name] = ownedByItself(resource.Hold(name, v))
			continue
		}
		out[name] = resource.Hold(name, thawed(v).With(nil, "metadata", "labels", v1alpha1.LabelReleased))
	}
	if protect {
		c.addProtections(out)
	}
	return out
}
