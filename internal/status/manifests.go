package status

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
)

// secretValuesWithheld takes the place of Helm's error for a chart with values from a Secret.
const secretValuesWithheld = "see the Release's status; Helm's error is not repeated here, because it may quote a value from a Secret"

// pendingManifests names those that a pause holds, and what the others wait for.
func (r reporter) pendingManifests() (paused, waitingFor []string) {
	for _, work := range r.ManifestWork() {
		name := "manifest/" + work.Name
		switch {
		case work.Wait.Reason == rollout.Paused:
			paused = append(paused, name)
		case !work.Wait.Blocks():
			waitingFor = append(waitingFor, name)
		default:
			waitingFor = append(waitingFor, DescribeWait(work.Wait))
		}
	}
	return paused, waitingFor
}

func describeManifestStep(step record.ManifestStep) string {
	return "(" + string(step.Action) + " manifest " + step.Name + ")"
}

// heldReleases names what the changes of installed releases wait for, and the uninstalls that have not begun. A missing Secret has a reason of its own.
func (r reporter) heldReleases() []string {
	var needs []string
	for _, res := range r.Resources.Declared {
		if res.Component == v1alpha1.ComponentAddon && res.Held && res.WaitingFor != "" && !slices.Contains(r.Resources.MissingInputs(), res.WaitingFor) {
			needs = append(needs, res.WaitingFor)
		}
	}
	for _, res := range r.Resources.Retained {
		if res.Observed.Text("kind") == "Release" {
			needs = append(needs, "the uninstall of "+res.Name)
		}
	}
	return needs
}

// unique keeps the first of each name.
func unique(names []string) []string {
	var out []string
	for _, name := range names {
		if !slices.Contains(out, name) {
			out = append(out, name)
		}
	}
	return out
}
