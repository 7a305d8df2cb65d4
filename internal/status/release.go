package status

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/release"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// reasonReleased is that of the condition Released, and of the conditions that nothing looks after any more.
const reasonReleased xpv2.ConditionReason = "Released"

// StoppedByRelease says what a released cluster does without.
const StoppedByRelease = "Health checks, repair, etcd backups, autoscaling and the renewal of the kubeconfig and the talosconfig"

const mayBeDeleted = "the annotation " + v1alpha1.AnnotationMayBeDeleted + `: "true"`

// releaseWaitTexts have the names of what is waited for in the place of {}.
var releaseWaitTexts = map[release.WaitReason]string{
	release.ForeignResources:   "Another step of the pipeline composes {}, which would be deleted with this object. Have that step take Delete out of the managementPolicies, or set " + mayBeDeleted,
	release.ForeignObjects:     "Another step of the pipeline composes {}, which would be deleted with this object, along with all that it manages. If that does no harm, have that step set " + mayBeDeleted,
	release.StepsRunning:       "Waiting for the end of Job {}",
	release.Creating:           "Waiting up to 15 minutes for the creation of {}, which had begun",
	release.PoliciesUnobserved: "Waiting for {} to have the management policy Observe alone. If this lasts, a later step of the pipeline may be setting others",
	release.StillExists:        "Waiting for {} to go",
	release.SecretsUnobserved:  "Waiting for the Secret {} to be stored so that it outlives this object",
	release.ReferencesLost:     "Waiting for Crossplane to store this object's resource references again",
	release.LookupsUnanswered:  "Waiting for Crossplane to fetch the required resources",
}

// unfinishedTexts have the Subjects in the place of {}.
var unfinishedTexts = map[release.UnfinishedKind]string{
	release.Restore:       "A restore may have wiped etcd, and has not recovered it",
	release.Bootstrap:     "The cluster was never bootstrapped",
	release.Rotation:      "The rotation of the certificate authorities is half done, so a node may have those of " + v1alpha1.KeyOldPKI + ", of " + v1alpha1.KeyNewPKI + " or of both",
	release.Adoption:      "The adoption is not finished, so old nodes may still be in the cluster. The handover has no machine configs for those",
	release.FilesMissing:  "The handover lacks {}, which the cluster has lost or never had",
	release.ConfigMissing: "The handover has no machine config for {}; read it from the node with talosctl get machineconfig",
	release.Removal:       "The removal of {} has begun, so the node may be cordoned, shut down or out of etcd",
	release.ServerLeft:    "The server of {} has left the cluster and is still billed; delete it, with its disks and addresses, in the cloud",
	release.Join:          "No check has seen {} join",
	release.Update:        "The machine config that is handed over for {} may differ from the one that the node runs",
	release.ImageBuild:    "An image build at site {} has not finished; look in the project for billed resources whose names begin with talos-",
	release.Deletion:      "The deletion of {} began before the release, and goes on",
}

func describeUnfinished(c release.Cluster, join func([]string) string) []string {
	texts := make([]string, len(c.Unfinished))
	for i, u := range c.Unfinished {
		texts[i] = strings.ReplaceAll(unfinishedTexts[u.Kind], "{}", join(u.Subjects))
	}
	return texts
}

func describeStopped(c release.Cluster) []string {
	texts := []string{StoppedByRelease + " have stopped"}
	if c.FloatingIPHolder != "" {
		texts = append(texts, "The API's Floating IP stays with "+c.FloatingIPHolder+", and nothing moves it if that server fails")
	}
	return texts
}

// ReleaseNotes are for the handover Secret, which outlives the status. They leave no name out.
func ReleaseNotes(c release.Cluster) string {
	all := func(names []string) string { return strings.Join(names, ", ") }
	return strings.Join(slices.Concat(describeUnfinished(c, all), describeStopped(c)), ".\n") + ".\n"
}

// Released is the report of a cluster whose spec has release.
func Released(c release.Cluster, result release.Result) Report {
	report := unmanaged(c, releasedCondition(c, result))
	if !result.IsReleased() {
		return report
	}
	report.Status.Warnings = describeUnfinished(c, list)
	if c.IsEmpty() {
		report.Status.Warnings = []string{"spec.release is set, so nothing is created; remove it to create the cluster"}
	}
	// The record stays as it is, so the XR has to tell which warnings were sent.
	if digest.Hash(8, report.Status.Warnings...) != digest.Hash(8, shownStatus(c.Observed.XR).Warnings...) {
		report.NewWarnings = report.Status.Warnings
	}
	return report
}

// Resuming is the report of a call that takes a release back.
func Resuming(c release.Cluster) Report {
	return unmanaged(c, fails(v1alpha1.ConditionReleased, "Resuming", "Waiting for the managed resources to have their policies back"))
}

// NotReleased ends the condition of a cluster whose spec no longer has release. Crossplane would keep its last value.
func NotReleased() xpv2.Condition {
	return fails(v1alpha1.ConditionReleased, reasonNotRequested, "The cluster is not released, so deleting this object deletes it")
}

func releasedCondition(c release.Cluster, result release.Result) xpv2.Condition {
	const name = v1alpha1.ConditionReleased
	if !result.IsReleased() {
		first := slices.Min(slices.Collect(maps.Keys(result.Waits)))
		message := strings.ReplaceAll(releaseWaitTexts[first], "{}", list(result.Waits[first])) + ". Deletion is refused until then"
		if first == release.ForeignResources || first == release.ForeignObjects {
			return fails(name, "ReleaseBlocked", message)
		}
		return fails(name, "Releasing", message)
	}
	if c.IsEmpty() {
		return holds(name, reasonReleased).WithMessage("Nothing has been created, so there is nothing to hand over")
	}
	reason, texts := reasonReleased, describeUnfinished(c, list)
	if len(texts) > 0 {
		reason, texts = "ReleasedUnfinished", append(texts, "To have the function finish its work, set spec.release to false for a while")
	}
	texts = append(texts,
		"Save the Secret "+c.HandoverName()+" and the machine configs that its "+v1alpha1.KeyNodes+" names. They outlive this object, but not its namespace",
		"Then set spec.deletionProtection to false and delete this object, which deletes nothing in any cloud")
	if len(result.StillPaused) > 0 {
		texts = append(texts, "The protection ends once the annotation crossplane.io/paused is gone from "+list(result.StillPaused))
	}
	return holds(name, reason).WithMessage(strings.Join(append(texts, describeStopped(c)...), ". "))
}

// unmanaged keeps what was last shown of things that do not change by themselves, and shows the rest as unknown.
func unmanaged(c release.Cluster, released xpv2.Condition) Report {
	obs, shown := c.Observed, shownStatus(c.Observed.XR)
	report := Report{
		Conditions: []xpv2.Condition{released},
		Ready:      obs.Record.Ready && obs.Record.Progress.Health.ClusterCode != task.ClusterDown,
		Status: v1alpha1.Status{
			Endpoint: shown.Endpoint, API: shown.API, Secrets: shown.Secrets, Certificates: shown.Certificates, LastNodeNumbers: shown.LastNodeNumbers,
			Etcd: v1alpha1.EtcdStatus{LastBackup: shown.Etcd.LastBackup}, ClaimGeneration: obs.ClaimGeneration,
		},
	}
	for _, name := range []string{
		v1alpha1.ConditionInfrastructureReady, v1alpha1.ConditionUpToDate, v1alpha1.ConditionHealthy,
		v1alpha1.ConditionBackedUp, v1alpha1.ConditionBootstrapped, v1alpha1.ConditionRestored, v1alpha1.ConditionAdopted,
	} {
		old := obs.XR.Condition(name)
		isPast := name == v1alpha1.ConditionBootstrapped || name == v1alpha1.ConditionRestored || name == v1alpha1.ConditionAdopted
		if old.Exists() && (!isPast || !obs.XR.Is(name)) {
			report.Conditions = append(report.Conditions, xpv2.Condition{
				Type: xpv2.ConditionType(name), Status: corev1.ConditionUnknown, Reason: reasonReleased, Message: "The function does not look after a released cluster",
			})
		}
	}
	if c.IsEmpty() {
		return report
	}

	publicIPs := map[string]string{}
	for _, n := range shown.Nodes {
		publicIPs[n.Name] = n.PublicIP
	}
	for _, n := range c.Nodes {
		if !n.IsRemoved() {
			report.Status.Nodes = append(report.Status.Nodes, v1alpha1.NodeStatus{
				Name: n.Name, Pool: n.Pool, Role: n.Role(), Zone: n.Zone, PrivateIP: n.PrivateIP(), PublicIP: publicIPs[n.Name], Phase: "Unknown",
			})
		}
	}
	report.Status.ReadyNodes, report.Status.Secrets.Handover = fmt.Sprintf("?/%d", len(report.Status.Nodes)), c.HandoverName()
	return report
}

// shownStatus leaves out whatever it cannot read.
func shownStatus(xr object.Value) v1alpha1.Status {
	var s v1alpha1.Status
	data, _ := json.Marshal(xr.Map("status")) // it came from JSON
	_ = json.Unmarshal(data, &s)
	return s
}
