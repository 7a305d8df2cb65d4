package cases

import (
	"bytes"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"io"
	"strings"
	"testing"
	"time"

	"filippo.io/age"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const otherRecipient = "age1flxqzxtmq3vp92rdq8xx0umc4hkd3w39e9nswfd4a57zv0n5zf8s2jc2v8"

// backedUp is running with backups, of which it has taken the first.
func backedUp(t *testing.T) *world.World {
	t.Helper()
	w := running(t).PutBackupSecrets()
	w.Talos.Etcd.Data = "first"
	w.Edit(world.Backups).Ready()
	w.Talos.Log = nil
	return w
}

func TestBackupsFollowTheSchedule(t *testing.T) {
	w := backedUp(t)
	same(t, "BackedUp", true, w.Condition("BackedUp").Ok)
	same(t, "the last backup", w.Talos.Etcd.Bucket[0].Name, w.Status().Etcd.LastBackup.Name)

	before, writes := w.Response, w.Writes
	same(t, "a fixed point", true, proto.Equal(before, w.Wait(time.Minute).Reconcile()) && writes == w.Writes)

	same(t, "backups just before six", 1, len(w.Wait(6*time.Hour-2*time.Minute).Ready().Talos.Etcd.Bucket))
	same(t, "backups at six", 2, len(w.Wait(time.Minute).Ready().Talos.Etcd.Bucket))
	same(t, "its time", "2027-01-01T06:00:00Z", w.Status().Etcd.LastBackup.Time)
	same(t, "backups after three missed times", 3, len(w.Wait(20*time.Hour).Ready().Talos.Etcd.Bucket))

	w.Edit("rollout: {paused: true}")
	same(t, "backups during a pause", 4, len(w.Wait(6*time.Hour).Ready().Talos.Etcd.Bucket))
}

func TestANewClusterIsBackedUpOnceItRuns(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").PutBackupSecrets().Edit(world.Backups).Ready()
	same(t, "backups", []string{"backup"}, w.Talos.Ran("backup"))
	same(t, "the issuer that a restore compares", "https://api.demo-8889e7.internal:6443", w.Talos.Etcd.Bucket[0].Archiving.Origin.Settings["kubernetes.serviceAccountIssuer"])
}

func TestABackupHasNoMoreRightsThanItNeeds(t *testing.T) {
	w := backedUp(t)
	var sent task.Task
	w.Talos.Fail = func(step task.Task) task.Code {
		if step.Kind == task.Backup {
			sent = step
		}
		return task.Done
	}
	w.Wait(6 * time.Hour).Ready()
	block, _ := pem.Decode(sent.Access.Talos.Cert)
	cert, err := x509.ParseCertificate(block.Bytes)
	if err != nil {
		t.Fatal(err)
	}
	same(t, "the roles", []string{"os:etcd:backup"}, cert.Subject.Organization)
	same(t, "how many are kept by default", 0, sent.Archiving.Keep)

	identity, _ := age.ParseX25519Identity(world.Identity)
	opened, err := age.Decrypt(bytes.NewReader(sent.Archiving.SealedSecrets), identity)
	if err != nil {
		t.Fatal(err)
	}
	bundle, _ := io.ReadAll(opened)
	got, err := pki.Parse(bundle)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := pki.Parse(world.Bundle)
	same(t, "the keys in the backup", want.Fingerprint(), got.Fingerprint())

	manifest := world.Parse(t, string(sent.Archiving.Manifest))[0]
	same(t, "the spec in the backup", w.XR.Map("spec"), manifest.Map("spec"))
	same(t, "its name", "TalosCluster team-a/demo", manifest.Text("kind")+" "+manifest.Text("metadata", "namespace")+"/"+manifest.Name())

	for name, v := range w.Objects("") {
		if encoded, _ := json.Marshal([]any{v.Map("metadata"), v.Map("spec")}); strings.Contains(string(encoded), "EXAMPLEsecretKEY") {
			t.Errorf("%s shows the store's key", name)
		}
	}
}

func TestANewDestinationIsBackedUpAtOnce(t *testing.T) {
	w := backedUp(t)
	first := w.Talos.Etcd.Bucket[0].Archiving
	w.Edit("etcd: {backup: {recipients: [" + otherRecipient + "]}}").Ready()
	same(t, "backups", 2, len(w.Talos.Etcd.Bucket))
	identity, _ := age.ParseX25519Identity(world.Identity)
	if _, err := age.Decrypt(bytes.NewReader(w.Talos.Etcd.Bucket[1].Archiving.SealedSecrets), identity); err == nil {
		t.Error("a recipient that was taken away still opens the keys")
	}
	w.XR = w.XR.With(text("restored"), "metadata", "uid")
	for _, v := range w.Objects("") {
		w.Put(v.With(nil, "metadata", "ownerReferences"))
	}
	w.Edit("etcd: {backup: {s3: {prefix: /moved/}}}").Ready()
	last := w.Talos.Etcd.Bucket[2].Archiving
	same(t, "the prefix", "moved", last.Store.Prefix)
	same(t, "the instance, once the management cluster has been restored", first.Origin.Instance, last.Origin.Instance)
}

func TestAFailedBackupBlocksNothingButAnUpgrade(t *testing.T) {
	w := backedUp(t)
	w.Talos.Etcd.StoreFails = task.StoreFailed
	w.Wait(6 * time.Hour).Ready()
	same(t, "the reason", "StepFailed", w.Condition("BackedUp").Reason)
	contains(t, "BackedUp", w.Condition("BackedUp").Message, "spec.etcd.backup.s3")

	w.Edit(sysctl).EditPool("general", "count: 2").Ready()
	same(t, "updates of the config", 5, len(w.Talos.Ran("update")))

	w.Talos.Log = nil
	w.Edit("talos: {version: v1.13.10}").Settle().Wait(time.Hour).Settle()
	same(t, "upgrades", nil, w.Talos.Ran("update"))
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "backup", "requiredForUpgrades")

	w.Edit("etcd: {backup: {requiredForUpgrades: false}}").Ready()
	same(t, "the version once that is waived", "v1.13.10", w.Status().TalosVersion)

	w.Talos.Etcd.StoreFails = task.Done
	same(t, "BackedUp once the store is back", true, w.Wait(time.Hour).Ready().Condition("BackedUp").Ok)
}

func TestEachUpgradeHasOneBackupBeforeIt(t *testing.T) {
	w := backedUp(t)
	for _, edit := range []string{
		"talos: {version: v1.13.10}", "talos: {version: v1.13.9}", "talos: {version: v1.13.10}", "kubernetes: {version: v1.35.2}",
		"{talos: {version: v1.13.11}, etcd: {backup: {requiredForUpgrades: false}}}",
	} {
		w.Talos.Log = nil
		w.Edit(edit).Ready()
		same(t, "the first step after "+edit, "backup", changes(w)[0])
		same(t, "backups for "+edit, 1, len(w.Talos.Ran("backup")))
	}
}

func TestABackupThatCannotStartShows(t *testing.T) {
	w := running(t).Edit(world.Backups).Ready()
	contains(t, "BackedUp", w.Condition("BackedUp").Message, "access_key, secret_key of Secret s3")

	// The Jobs get no pods.
	w.PutBackupSecrets()
	for range 5 {
		w.Reconcile()
	}
	same(t, "the reason at first", "Waiting", w.Condition("BackedUp").Reason)
	w.Wait(61 * time.Minute).Reconcile()
	same(t, "the reason after an hour", "Overdue", w.Condition("BackedUp").Reason)

	w.Ready().Wait(6 * time.Hour).Reconcile()
	same(t, "the reason an hour after the next was due", "Overdue", w.Condition("BackedUp").Reason)
}

func TestEtcdIsDefragmentedWhenItPays(t *testing.T) {
	w := running(t)
	e := &w.Talos.Etcd
	e.Size, e.InUse = 400<<20, 300<<20
	w.Wait(time.Hour).Ready()
	same(t, "the sizes", "400Mi 300Mi", w.Status().Etcd.Size+" "+w.Status().Etcd.SizeInUse)
	same(t, "members", 3, w.Status().Etcd.Members)
	same(t, "steps for a quarter", nil, changes(w))

	e.InUse = 100 << 20
	same(t, "the size afterwards", "100Mi", w.Wait(time.Hour).Ready().Status().Etcd.Size)
	e.Size = 400 << 20
	same(t, "steps within a day", []string{"defragment"}, changes(w.Wait(time.Hour).Ready()))
	same(t, "steps after a day", []string{"defragment", "defragment"}, changes(w.Wait(24*time.Hour).Ready()))
}

func TestNoSpaceIsMendedOutsideAWindowAndWithoutAReport(t *testing.T) {
	w := running(t).Edit(saturdays).Edit(repairs)
	w.Talos.LosesReport = func(task.Task) bool { return true }
	w.Talos.Etcd.Full = true
	w.Wait(time.Hour).Until(func() bool {
		return !w.Condition("ClusterHealthy").Ok && w.Condition("ClusterHealthy").Reason == "Unhealthy"
	})
	contains(t, "Healthy", w.Condition("ClusterHealthy").Message, "quota")
	same(t, "steps", []string{"defragment"}, changes(w.Ready()))
	same(t, "the size, which no report has told", "", w.Status().Etcd.Size)
}
