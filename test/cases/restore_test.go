package cases

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const force = "etcd: {restore: {force: true}}"

var latest = world.Restore("1", "latest")

func wantRestored(t *testing.T, w *world.World) {
	t.Helper()
	same(t, "the data", "first", w.Talos.Etcd.Data)
	same(t, "Restored", true, w.Condition("Restored").Ok)
	same(t, "recoveries", 1, w.Talos.Etcd.Recoveries)
	same(t, "bootstraps", nil, w.Talos.Ran("bootstrap"))
	same(t, "members", 3, len(w.Talos.Members))
}

func destroy(w *world.World, nodes ...string) {
	for _, name := range nodes {
		w.Destroy(name)
	}
	w.Poll()
}

// disasters call for a restore. survivors are the control planes that a restore keeps.
var disasters = map[string]struct {
	strike    func(*world.World)
	edit      string
	survivors []string
}{
	"TwoAreDead":    {strike: func(w *world.World) { w.Talos.Dead[cp1], w.Talos.Dead[cp2] = true, true }, survivors: []string{cp3}},
	"TwoAreDeleted": {strike: func(w *world.World) { destroy(w, cp1, cp3) }, survivors: []string{cp2}},
	"AllAreDeleted": {strike: func(w *world.World) { destroy(w, cp1, cp2, cp3) }},
	"AllAreDead":    {strike: func(w *world.World) { w.Talos.Dead[cp1], w.Talos.Dead[cp2], w.Talos.Dead[cp3] = true, true, true }, edit: force},
	"DataIsSpoiled": {strike: func(*world.World) {}, edit: force, survivors: []string{cp1, cp2, cp3}},
}

func TestOneEditRestores(t *testing.T) {
	for name, d := range disasters {
		for _, reports := range []bool{true, false} {
			t.Run(fmt.Sprint(name, "/reports=", reports), func(t *testing.T) {
				w := backedUp(t)
				w.Talos.LosesReport = func(task.Task) bool { return !reports }
				w.Talos.Etcd.Data = "second"
				d.strike(w)
				w.Wait(time.Hour).Settle().Edit(latest).Edit(cmp.Or(d.edit, latest))
				w.Settle().Wait(time.Hour).Ready()
				wantRestored(t, w)
				same(t, "control planes that stay", d.survivors, slices.DeleteFunc([]string{cp1, cp2, cp3}, func(n string) bool { return !w.Server(n).Exists() }))
				same(t, "workers", []string{w1, w2, w3}, w.Nodes("general"))

				w.Talos.Etcd.Data = "third"
				w.Wait(time.Hour).Ready()
				same(t, "the data, with the restore still in the spec", "third", w.Talos.Etcd.Data)
			})
		}
	}
}

func TestKilledAtEachReconcileOfARestore(t *testing.T) {
	for name, d := range disasters {
		for seed := range uint64(4) {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				w := backedUp(t)
				d.strike(w)
				w.Edit(latest).Edit(cmp.Or(d.edit, latest))
				for i := range uint64(150) {
					w.ReconcileWith(world.Faults{Seed: seed<<16 + i, Stale: (i+seed)%3 != 0, Crash: (i+seed)%2 == 0})
					w.Provide()
					w.RunJobs()
					w.Wait(10 * time.Second)
				}
				w.Wait(time.Hour).Settle().Wait(time.Hour).Ready()
				wantRestored(t, w)
			})
		}
	}
}

func TestAServingClusterIsRefusedForGood(t *testing.T) {
	w := backedUp(t)
	w.Edit(latest).Ready()
	same(t, "the reason", "Refused", w.Condition("Restored").Reason)
	contains(t, "Restored", w.Condition("Restored").Message, "spec.etcd.restore.force")
	same(t, "backups go on", 2, len(w.Wait(6*time.Hour).Ready().Talos.Etcd.Bucket))

	// The entry is forgotten, and a later outage would have passed by itself.
	w.Talos.Dead[cp1], w.Talos.Dead[cp2] = true, true
	w.Wait(time.Hour).Settle().Wait(time.Hour).Settle()
	same(t, "restore steps", 1, len(w.Talos.Ran("restore")))

	w.Edit("etcd: {restore: {id: 2}}").Settle().Wait(time.Hour).Ready()
	wantRestored(t, w)
}

func TestControlPlanesThatCannotBeReachedAreNotTakenForDead(t *testing.T) {
	w := backedUp(t)
	servers := serverIDs(w)
	w.Talos.Dead[cp1], w.Talos.Dead[cp2], w.Talos.Dead[cp3] = true, true, true
	w.Edit(latest).Settle().Wait(time.Hour).Settle()
	contains(t, "Restored", w.Condition("Restored").Message, "talos.allowedCIDRs", "force")
	clear(w.Talos.Dead)
	same(t, "the reason once they answer", "Refused", w.Wait(time.Hour).Ready().Condition("Restored").Reason)
	same(t, "servers", servers, serverIDs(w))
}

func TestABackupThatCannotBeUsedCostsNothing(t *testing.T) {
	for code, want := range map[task.Code]string{
		task.StoreFailed: "spec.etcd.backup.s3", task.NoBackup: "no such backup", task.WrongIdentity: "identityRef",
		task.DamagedBackup: "truncated", task.ForeignBackup: "other keys", task.UnsuitableBackup: "cluster.yaml",
	} {
		t.Run(want, func(t *testing.T) {
			w := backedUp(t)
			servers := serverIDs(w)
			w.Talos.Dead[cp1], w.Talos.Dead[cp2], w.Talos.Etcd.StoreFails = true, true, code
			w.Edit(latest).Settle().Wait(time.Hour).Settle()
			contains(t, "Restored", w.Condition("Restored").Message, want)
			same(t, "servers", servers, serverIDs(w))
			same(t, "wipes", 0, w.Talos.Etcd.Wipes)

			// A corrected Secret does not wait for the back-off.
			w.Talos.Etcd.StoreFails = task.Done
			putSecret(t, w, "age", "identity.txt", "# corrected\n"+world.Identity)
			same(t, "the data", "first", w.Settle().Talos.Etcd.Data)
			same(t, "wipes afterwards", 1, w.Talos.Etcd.Wipes)
		})
	}
}

func TestAtEachMomentARestoreCanBeTakenBack(t *testing.T) {
	for _, edit := range []string{"revert", "rollout: {paused: true}", "etcd: {restore: {force: false}}"} {
		for turns := range 10 {
			t.Run(fmt.Sprint(edit, "/", turns), func(t *testing.T) {
				w := backedUp(t)
				before := w.XR
				w.Talos.Etcd.Data = "second"
				w.Edit(latest).Edit(force)
				for range turns {
					w.Turn()
				}
				want := map[bool]string{false: "second", true: "first"}[w.Talos.Etcd.Wipes > 0]
				if edit == "revert" {
					w.XR = before
				} else {
					w.Edit(edit)
				}
				same(t, "the data", want, w.Settle().Wait(time.Hour).Settle().Talos.Etcd.Data)
				same(t, "Healthy", true, w.Condition("ClusterHealthy").Ok)
			})
		}
	}
}

func TestARestoreThatIsTakenBackLeavesNoDeadMember(t *testing.T) {
	w := backedUp(t)
	before := w.XR
	w.Talos.Etcd.Data, w.Talos.Dead[cp2] = "second", true
	w.Edit(latest).Edit(force).Until(func() bool { return !w.Server(cp2).Exists() })
	w.XR = before
	same(t, "the data", "second", w.Settle().Wait(time.Hour).Ready().Talos.Etcd.Data)
	same(t, "members", map[string]bool{cp1: true, cp3: true, id + "control-plane-4": true}, w.Talos.Members)
}

func TestARestoreRunsOnceEvenIfTheRecordForgetsIt(t *testing.T) {
	w := backedUp(t)
	old := w.Object("pki")
	w.Edit(latest).Edit(force).Ready()
	w.Talos.Etcd.Data = "third"
	w.Put(old)
	same(t, "the data", "third", w.Settle().Wait(time.Hour).Ready().Talos.Etcd.Data)
	same(t, "Restored", true, w.Condition("Restored").Ok)
}

func TestARestoreStartsAgainIfItsFounderIsLost(t *testing.T) {
	w := backedUp(t)
	w.Edit(latest).Edit(force).Until(func() bool { return w.Talos.Etcd.Wipes > 0 })
	destroy(w, cp1)
	w.Settle().Wait(time.Hour).Ready()
	wantRestored(t, w)
}

func TestNoBackupIsTakenWhileARestoreWaits(t *testing.T) {
	w := backedUp(t)
	w.Talos.Etcd.Data = "spoiled"
	w.Edit(latest).Edit(force).Edit("etcd: {restore: {identityRef: {name: typo}}}").Wait(8 * time.Hour).Ready()
	contains(t, "Restored", w.Condition("Restored").Message, "key identity.txt of Secret typo")
	contains(t, "BackedUp", w.Condition("BackedUp").Message, "spec.etcd.restore")
	wantRestored(t, w.Edit(latest).Ready())
}

func TestRestoreIntoANewCluster(t *testing.T) {
	old := backedUp(t)
	w := successor(t, old, latest)
	w.XR = w.XR.With(nil, "spec", "talos", "secretsRef")
	refused(t, w, "spec.talos.secretsRef", "the backup's secrets.yaml")

	w.Talos.Etcd.StoreFails = task.StoreFailed
	w.Edit("talos: {secretsRef: {name: keys}}").Wait(48 * time.Hour).Settle().Wait(time.Hour).Settle()
	same(t, "etcd while the bucket is down", 0, w.Talos.Bootstraps)
	same(t, "warnings", nil, w.Status().Warnings)

	w.Talos.Etcd.StoreFails = task.Done
	wantRestored(t, w.Wait(time.Hour).Ready())
	was, is := w.Talos.Etcd.Bucket[0].Archiving.Origin, w.Talos.Etcd.Bucket[1].Archiving.Origin
	same(t, "whether it could prune the old cluster's backups", false, was.Instance == is.Instance)
}

func TestAnIdentityIsReadAsPowerShellSavesIt(t *testing.T) {
	w := backedUp(t)
	saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(world.Identity + "\r\n")
	w.Put(world.Parse(t, "{apiVersion: v1, kind: Secret, metadata: {name: age, namespace: team-a}, data: {identity.txt: "+base64.StdEncoding.EncodeToString([]byte(saved))+"}}")[0])
	var sent []string
	w.Talos.Fail = func(step task.Task) task.Code {
		if step.Kind == task.Restore {
			sent = append(sent, step.Restoration.Identity)
		}
		return task.Done
	}
	w.Edit(latest).Settle()
	same(t, "what the step is told", []string{world.Identity}, sent)
}

// successor is a new cluster that is asked to restore another's backup.
func successor(t *testing.T, old *world.World, edit string) *world.World {
	t.Helper()
	w := world.New(t, string(old.Talos.Etcd.Bucket[0].Archiving.Manifest)).PutBackupSecrets()
	w.XR, w.Talos.Etcd.Bucket = w.XR.With(text("xr-2"), "metadata", "uid"), old.Talos.Etcd.Bucket
	putSecret(t, w, "keys", "secrets.yaml", string(world.Bundle))
	return w.Edit("talos: {secretsRef: {name: keys}}").Edit(edit)
}

func TestAnOldRestoreFromGitDoesNotRunInTheSuccessor(t *testing.T) {
	old := backedUp(t).Edit(latest).Edit(force).Ready()
	contains(t, "warnings", strings.Join(old.Status().Warnings, "\n"), "still has force")
	same(t, "backups, of which the second follows the restore at once", 2, len(old.Talos.Etcd.Bucket))

	w := successor(t, old, world.Restore("2", "latest")).Ready()
	w.Talos.Etcd.Data = "third"
	same(t, "the data", "third", w.Edit(latest).Edit(force).Ready().Talos.Etcd.Data)
}

func TestACorrectedConfigReachesANewClusterThatDoesNotRecover(t *testing.T) {
	w := successor(t, backedUp(t), latest).Edit("patches: [{inline: {machine: {nodeAnnotations: {" + world.Poison + ": x}}}}]").Settle()
	same(t, "the reason", "StepFailed", w.Condition("Restored").Reason)
	wantRestored(t, w.Edit("patches: []").Settle().Wait(time.Hour).Ready())
}

func TestAControlPlaneThatNeverTookItsConfigDoesNotHoldARestoreUp(t *testing.T) {
	w := backedUp(t)
	w.Talos.Fail = func(step task.Task) task.Code {
		if step.Kind == task.Configure {
			return task.Transient
		}
		return task.Done
	}
	w.Edit("controlPlane: {count: 5}").Settle().Talos.Fail = nil
	destroy(w, cp1, cp2)
	w.Edit("controlPlane: {count: 3}").Edit(latest).Settle().Wait(time.Hour).Ready()
	wantRestored(t, w)
}
