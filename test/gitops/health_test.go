package gitops

import (
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func failEvery(kind task.Kind, code task.Code) func(task.Task) task.Code {
	return func(step task.Task) task.Code {
		if step.Kind == kind {
			return code
		}
		return task.Done
	}
}

func TestHealth(t *testing.T) {
	t.Parallel()
	type want struct{ argoCD, flux, message string }
	cases := map[string]struct {
		reason string
		args   func(c *cluster)
		want   want
	}{
		"New": {
			reason: "Flux has no way to ask whether there is a status, and keeps waiting on the error.",
			args:   func(*cluster) {},
			want:   want{"Progressing", "Unknown", "Waiting for Crossplane"},
		},
		"Creating": {
			reason: "The message says what is awaited.",
			args:   func(c *cluster) { c.reconcile() },
			want:   want{"Progressing", "InProgress", "Waiting for the Secret demo-pki"},
		},
		"Ready": {
			reason: "A settled cluster is healthy.",
			args:   func(c *cluster) { c.settle() },
			want:   want{"Healthy", "Current", "3/3"},
		},
		"JustEdited": {
			reason: "No controller has seen the edit.",
			args:   func(c *cluster) { c.settle().edit(sysctl) },
			want:   want{"Progressing", "InProgress", "Waiting for Crossplane"},
		},
		"EditNotComposed": {
			reason: "A claim's old conditions have its new generation before the function has run.",
			args:   func(c *cluster) { c.settle().edit(sysctl).syncClaim() },
			want:   want{"Progressing", "InProgress", "Waiting for Crossplane"},
		},
		"EditWithoutWork": {
			reason: "One reconcile answers an edit that changes nothing.",
			args:   func(c *cluster) { c.settle().edit("deletionProtection: true").reconcile() },
			want:   want{"Healthy", "Current", ""},
		},
		"RollingOut": {
			reason: "Ready stays true through a rollout, and is not enough.",
			args: func(c *cluster) {
				c.settle().edit(sysctl).until(func() bool { return strings.HasPrefix(c.Status().Step, "update") })
			},
			want: want{"Progressing", "InProgress", "control-plane-1"},
		},
		"WaitingForWindow": {
			reason: "A change that waits for days holds up no workload.",
			args:   func(c *cluster) { c.settle().edit(saturdays).edit(sysctl).settle() },
			want:   want{"Suspended", "Current", "window"},
		},
		"Releasing": {
			reason: "A release is not done until it is observed.",
			args:   func(c *cluster) { c.settle().edit("release: true").reconcile() },
			want:   want{"Progressing", "InProgress", "Deletion is refused"},
		},
		"Released": {
			reason: "Nothing checks a released cluster, and that holds nothing up.",
			args:   func(c *cluster) { c.settle().edit("release: true").settle() },
			want:   want{"Suspended", "Current", "Save the Secret"},
		},
		"ReleaseTakenBack": {
			reason: "The condition that stays behind is no failure.",
			args:   func(c *cluster) { c.settle().edit("release: true").settle().edit("release: false").settle() },
			want:   want{"Healthy", "Current", "3/3"},
		},
		"Paused": {
			reason: "A pause is no failure.",
			args:   func(c *cluster) { c.settle().edit("rollout: {paused: true}").edit(sysctl).settle() },
			want:   want{"Suspended", "Current", "Clear spec.rollout.paused"},
		},
		"PausedAndUnhealthy": {
			reason: "A pause hides no failure.",
			args: func(c *cluster) {
				c.settle().edit("rollout: {paused: true}").edit(sysctl).settle().Talos.Sick[c.worker()] = true
				c.wait(time.Hour).settle()
			},
			want: want{"Degraded", "Failed", "Unhealthy: "},
		},
		"ReplacementNeeded": {
			reason: "Nodes that wait to be retired still work.",
			args:   func(c *cluster) { c.settle().edit("controlPlane: {machineType: cx33}").settle() },
			want:   want{"Suspended", "Current", "spec.rollout.retire"},
		},
		"CrossplanePaused": {
			reason: "With the annotation crossplane.io/paused, the status says nothing of the spec.",
			args: func(c *cluster) {
				c.settle().edit(sysctl).conditions["Synced"] = condition{"False", "ReconcilePaused", "paused", c.generation}
			},
			want: want{"Suspended", "InProgress", "paused"},
		},
		"RefusedEdit": {
			reason: "Synced and Ready stay true while an edit is refused.",
			args:   func(c *cluster) { c.settle().edit("kubernetes: {dnsDomain: other.local}").settle() },
			want:   want{"Degraded", "Failed", "spec.kubernetes.dnsDomain"},
		},
		"RefusalJustCorrected": {
			reason: "The old refusal does not fail the commit that corrects it.",
			args: func(c *cluster) {
				c.settle().edit("kubernetes: {dnsDomain: other.local}").settle().edit("kubernetes: {dnsDomain: cluster.local}").syncClaim()
			},
			want: want{"Progressing", "InProgress", "Waiting for Crossplane"},
		},
		"RefusedFromTheStart": {
			reason: "A claim learns of a Fatal result only from the function's condition.",
			args:   func(c *cluster) { c.edit("controlPlane: {site: nowhere}").reconcile() },
			want:   want{"Degraded", "Failed", "spec.controlPlane.site"},
		},
		"FunctionUnreachable": {
			reason: "The status of a claim then stays behind its generation.",
			args:   func(c *cluster) { c.settle().edit(sysctl).failPipeline("pipeline: no answer").syncClaim() },
			want:   want{"Degraded", "Failed", "pipeline"},
		},
		"FailedStep": {
			reason: "A rollout that has stopped needs attention.",
			args: func(c *cluster) {
				c.settle().Talos.Fail = failEvery(task.Update, task.DrainBlocked)
				c.edit(sysctl).settle()
			},
			want: want{"Degraded", "Failed", "update"},
		},
		"MissingSecret": {
			reason: "Nothing moves until somebody creates it.",
			args:   func(c *cluster) { c.settle().edit("patches: [{secretKeyRef: {name: absent}}]").settle() },
			want:   want{"Degraded", "Failed", "absent"},
		},
		"Unhealthy": {
			reason: "One unhealthy node degrades the cluster.",
			args: func(c *cluster) {
				c.settle().Talos.Sick[c.worker()] = true
				c.wait(time.Hour).settle()
			},
			want: want{"Degraded", "Failed", "general-1"},
		},
		"NotChecked": {
			reason: "What is unknown is shown as unknown.",
			args:   func(c *cluster) { c.settle().wait(2 * time.Hour).reconcile() },
			want:   want{"Unknown", "InProgress", "No check has finished"},
		},
		"FailedBackup": {
			reason: "That is for the alerts.",
			args: func(c *cluster) {
				c.PutBackupSecrets().Talos.Fail = failEvery(task.Backup, task.StoreFailed)
				if c.edit(world.Backups).settle().Condition("BackedUp").Reason != "StepFailed" {
					c.t.Fatalf("the backup must fail: %s", c.Summary())
				}
			},
			want: want{"Healthy", "Current", ""},
		},
		"Deleting": {
			reason: "A cluster that is going is not healthy, whatever its last status.",
			args:   func(c *cluster) { c.settle().deleting = true },
			want:   want{"Progressing", "InProgress", ""},
		},
	}
	for name, tc := range cases {
		for _, kind := range kinds {
			t.Run(name+"/"+kind, func(t *testing.T) {
				t.Parallel()
				c := newCluster(t, kind)
				tc.args(c)
				argoCD, message := ArgoCD(t, c.stored())
				if got := (want{argoCD, Flux(t, c.stored()), message}); got.argoCD != tc.want.argoCD || got.flux != tc.want.flux || !strings.Contains(message, tc.want.message) {
					t.Errorf("%s\nwant %+v, got %+v\n%s", tc.reason, tc.want, got, c.Summary())
				}
			})
		}
	}
}

// Argo CD fails a sync at the first Degraded, and Flux at the first Failed.
func TestNothingFailsWhileAllGoesWell(t *testing.T) {
	t.Parallel()
	for _, kind := range kinds {
		c := newCluster(t, kind)
		c.PutBackupSecrets()
		for _, edit := range []string{
			"deletionProtection: true", "controlPlane: {count: 3}", world.Backups, "talos: {version: v1.13.10}", "kubernetes: {version: v1.35.1}",
			"pools: [{name: general, count: 1, machineType: cx43, zones: [fsn1], rollout: {replacePolicy: Auto}}]", "access: {generation: 1}", "pki: {generation: 1}",
		} {
			var verdicts []string
			c.afterTurn = func() {
				argoCD, _ := ArgoCD(t, c.stored())
				if verdict := argoCD + " " + Flux(t, c.stored()); len(verdicts) == 0 || verdicts[len(verdicts)-1] != verdict {
					verdicts = append(verdicts, verdict)
				}
			}
			c.edit(edit).settle()
			got := strings.Join(verdicts, ", ")
			// A backup needs no change to the cluster.
			if got != "Progressing InProgress, Healthy Current" && (edit != world.Backups || got != "Healthy Current") {
				t.Errorf("%s, %s: must be in progress until it is healthy for good, got %s", kind, edit, got)
			}
		}
	}
}
