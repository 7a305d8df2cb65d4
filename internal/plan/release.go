package plan

import (
	"reflect"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// The kinds of notice about spec.release. The first two are risks, and the last is a wait.
const (
	ReleaseCluster NoticeKind = "release"
	ResumeCluster  NoticeKind = "resume"
	WhileReleased  NoticeKind = "released"
)

func documentsOf(d forecast.Documents) spec.Documents { return spec.DocumentsOf(d.XR, d.Input) }

// isReleased is false where the Input refuses the release, unless the XR shows that it came before the lock.
func isReleased(d forecast.Documents) bool {
	return documentsOf(d).AsksForRelease() && (!documentsOf(d).LocksRelease() || d.XR.Is(v1alpha1.ConditionReleased))
}

// planReleasedCreation is for a new cluster whose spec has release.
func planReleasedCreation() Plan {
	return Plan{Outcome: Unchanged, Waits: []Notice{{Kind: WhileReleased, Text: "The new cluster has spec.release, so nothing is created until that is removed."}}}
}

// planRelease plans an edit of which either side is released, and reports false for any other.
// A release reads nothing else of the spec, so the rest need not be valid.
func planRelease(f forecast.Forecaster, before, after forecast.Documents) (Plan, bool, error) {
	was := isReleased(before)
	is := isReleased(after) || (was && documentsOf(after).AsksForRelease())
	switch {
	case !was && !is:
		return Plan{}, false, nil
	case !is:
		p, err := planResumption(f, before, after)
		return p, true, err
	}

	p, risks := Plan{Outcome: Unchanged}, notices{}
	if !was {
		risks.add(ReleaseCluster, "The cluster is released. It keeps running, and steps that have started run to their end. "+status.StoppedByRelease+" stop, "+
			"and so does the failover of a Hetzner Floating IP. Once the condition Released is true, deleting the object deletes nothing in any cloud.")
	}
	if documentsOf(before).AsksForProtection() && !documentsOf(after).AsksForProtection() {
		risks.add(Unprotect, "deletionProtection is turned off. The object can be deleted once its condition Released is true.")
	}
	if len(risks) > 0 {
		p.Outcome, p.Risks = Changed, risks
	}
	rest := func(d forecast.Documents) []any {
		docs := documentsOf(d)
		return []any{docs.Spec.With(nil, "release").With(nil, "deletionProtection").Map(), docs.Input.Map()}
	}
	if !reflect.DeepEqual(rest(before), rest(after)) {
		p.Waits = []Notice{{Kind: WhileReleased, Text: "The other changes of this edit are not checked, and have no effect while spec.release is set."}}
	}
	return p, true, nil
}

func planResumption(f forecast.Forecaster, before, after forecast.Documents) (Plan, error) {
	before.XR = before.XR.With(nil, "spec", "release")
	p, err := planEdit(f, before, after)
	if p.Outcome == Unchanged {
		p.Outcome = Changed
	}
	p.Risks = slices.Insert(p.Risks, 0, Notice{Kind: ResumeCluster, Text: "The function manages the cluster again, even if the rest of the spec is refused. " +
		"It undoes what was changed by hand on the nodes and in the cloud, and deleting the object deletes the cluster. " +
		"Edits that were made during the release take effect too. To see those, give the spec from before the release as --from."})
	return p, err
}

// releasedDeletion is deletion for a cluster that is released.
func releasedDeletion(d forecast.Documents, subject string) Notice {
	text := subject + " is released, so only its object is deleted. The cloud resources stay, and so do the Secrets with its keys and machine configs. "
	if documentsOf(d).AsksForProtection() {
		return Notice{Kind: ReleaseCluster, Text: text + "Its deletionProtection is on, so the deletion is refused until an edit turns that off."}
	}
	return Notice{Kind: ReleaseCluster, Text: text + "The deletion is refused until its condition Released is true."}
}
