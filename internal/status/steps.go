package status

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// runningSteps names the steps that are decided or running.
func (r reporter) runningSteps() string {
	var names []string
	for _, step := range r.Record.Progress.Steps {
		if !step.HasFailed() {
			names = append(names, r.describeStep(step, step.Targets))
		}
	}
	return list(names)
}

func (r reporter) describeStep(step record.Step, targets []record.Target) string {
	kind := step.Kind
	if kind == task.Image {
		return string(kind) + " " + r.describeImageStep(step.Image)
	}
	if step.HasManifest() {
		return string(kind) + " " + describeManifestStep(step.Manifest)
	}
	switch len(targets) {
	case 0:
		return string(kind)
	case 1:
		return string(kind) + " " + targets[0].Node
	}
	return fmt.Sprintf("%s %d nodes", kind, len(targets))
}

func (r reporter) describeImageStep(step record.ImageStep) string {
	if step.Registration == "" {
		place := strings.TrimSuffix(step.Image.Site+"/"+step.Image.Zone, "/")
		if step.CleanUp {
			return "(clean-up at " + place + ")"
		}
		return "(" + step.Image.Key + " at " + place + ")"
	}
	var pools []string
	for _, p := range r.Cluster.Pools {
		if r.Cluster.RegistrationOf(p) == step.Registration {
			pools = append(pools, p.Name)
		}
	}
	return "(schematic of " + cmp.Or(list(pools), "an earlier spec") + ")"
}

// failures describes the first few failed steps of some kinds, each with what to do about it.
func (r reporter) failures(ofKind func(task.Kind) bool) string {
	var messages []string
	for _, f := range r.Failures() {
		if step := f.Step; ofKind(step.Kind) && !step.Image.CleanUp {
			messages = append(messages, fmt.Sprintf("step %s failed (Job %s): %s", r.describeStep(step, f.Targets), r.Cluster.JobName(step.Name), withCause(r.adviceOn(step), r.Cause(step))))
		}
	}
	return strings.Join(messages[:min(len(messages), 3)], ". ")
}

// failedCleanUps are warnings, because the cluster itself lacks nothing.
func (r reporter) failedCleanUps() []string {
	var warnings []string
	for _, f := range r.Failures() {
		if image := f.Step.Image; image.CleanUp {
			warnings = append(warnings, withCause(fmt.Sprintf(
				"cannot clean up after the image %s at site %s, which is tried for a day; check the site's credentialsRef, or look in the project for billed resources whose names begin with talos-",
				image.Image.Key, image.Image.Site), r.Cause(f.Step)))
		}
	}
	return warnings
}

// withCause adds what a step has reported to the advice on its exit code.
func withCause(advice, cause string) string {
	if cause == "" {
		return advice
	}
	return advice + ". Cause: " + cause
}

// waitTexts complete "Waiting for". The Wait's Subject takes the place of {}.
var waitTexts = map[rollout.WaitReason]string{
	rollout.Paused:                    "spec.rollout.paused to be cleared",
	rollout.Halted:                    "the failed step or unhealthy node to recover",
	rollout.ClusterUnchecked:          "a check of the cluster to succeed",
	rollout.ControlPlaneNotReady:      "control plane {}",
	rollout.ControlPlaneConfigUnknown: "the config of control plane {}",
	rollout.ControlPlaneChanging:      "the change to control plane {}",
	rollout.ControlPlaneUpdateFailed:  "control plane {} to recover from its update",
	rollout.ServerNotDeleted:          "the deletion of {}",
	rollout.KubeSpanOff:               "KubeSpan on the control planes",
	rollout.NewNodesJoining:           "the new nodes of pool {} to join",
	rollout.RemovalUnfinished:         "the removal of {} to be finished or undone",
	rollout.MaxUnavailable:            "the unavailable nodes of pool {} to recover",
	rollout.SyncPending:               "the sync step",
	rollout.EditRefused:               "the refused edit to be corrected",
	rollout.WindowClosed:              "a window of spec.rollout.windows (see status.nextWindow)",
	rollout.BackupPending:             "the backup that precedes an upgrade (see the condition BackedUp, or set spec.etcd.backup.requiredForUpgrades to false)",
	rollout.ManyUnhealthy:             "fewer nodes to be unhealthy: with so many, the fault is probably not theirs",
	rollout.BrokenByUpdate:            "a corrected spec: {} has not been healthy since its last update",
	rollout.TooFewControlPlanes:       "a person: with fewer than three control planes, etcd has none to spare",
	rollout.DedicatedServer:           "a person: {} is a dedicated server, which cannot be replaced",
	rollout.HoldsData:                 "a person: {} holds a data volume, which would be lost with it",
	rollout.ReplacementJoining:        "{} to join or to go",
	rollout.SchematicUnconfirmed:      "the Image Factory to confirm the schematic of pool {}",
	rollout.ImageUnbuilt:              "the image step at site {}",
	rollout.DependentsRemain:          "the removal of what depends on the manifest {}",
	rollout.InspectionPending:         "an inspection of the running cluster to pass",
	rollout.AdoptionUnfinished:        "the adoption to finish",
	rollout.NodeChanging:              "the change to {}",
	rollout.NeedUnmet:                 "{}",
}

// DescribeWait names what a Wait is for, or nothing.
func DescribeWait(w rollout.Wait) string {
	return strings.ReplaceAll(waitTexts[w.Reason], "{}", w.Subject)
}
