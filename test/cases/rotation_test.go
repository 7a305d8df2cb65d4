package cases

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"filippo.io/age"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// The world fails any of these tests once two nodes, a node's pods, a step or a client Secret do not trust each other.

const (
	twoNodes = "{controlPlane: {count: 1}, pools: [{name: general, count: 1, machineType: cx33, zones: [fsn1]}]}"
	rotate   = "pki: {generation: 1}"
)

var passes = []record.Pass{
	record.TrustOnControlPlanes, record.TrustOnWorkers, record.RestartPods, record.ReadyToIssue,
	record.IssueOnControlPlanes, record.IssueOnWorkers, record.DropOnControlPlanes, record.DropOnWorkers,
}

func smallCluster(t *testing.T, edits ...string) *world.World {
	t.Helper()
	t.Parallel()
	w := world.Running(t, "hcloud", append([]string{twoNodes}, edits...)...)
	w.Talos.Log = nil
	return w
}

func rotationOf(w *world.World) record.Rotation {
	stored, _ := record.DecodeCluster(w.Object("pki").Annotation(v1alpha1.AnnotationClusterRecord))
	return stored.Access.Rotation
}

func reachPass(t *testing.T, w *world.World, pass record.Pass) *world.World {
	t.Helper()
	if w.Until(func() bool { return rotationOf(w).Pass == pass }); rotationOf(w).Pass != pass {
		t.Fatalf("the rotation does not reach pass %d: %s", pass, w.Summary())
	}
	return w
}

func bundleNames(w *world.World) []string {
	return slices.Sorted(maps.Keys(w.Objects(v1alpha1.ComponentPKI)))
}

// wantKeys holds that every node has the authorities of one Secret, which the status names, and no others.
func wantKeys(t *testing.T, w *world.World, secret string) {
	t.Helper()
	same(t, "status.secrets.pki", w.Object(secret).Name(), w.Status().Secrets.PKI)
	certs := world.Parse(t, string(w.Object(secret).Data("secrets.yaml")))[0].Get("certs")
	for _, name := range w.Nodes("") {
		config := string(w.Config(name))
		contains(t, "the config of "+name, config, certs.Text("os", "crt"), certs.Text("k8s", "crt"))
		same(t, "whether "+name+" has something left of the rotation", false, strings.Contains(config, "acceptedCAs") || strings.Contains(config, "publish"))
	}
}

// rotates raises the generation, and returns what must hold once the test has let the rotation end.
func rotates(t *testing.T, w *world.World) (wantRotated func()) {
	t.Helper()
	kubeconfig, talosconfig := kubeconfigOf(w), talosconfigOf(w)
	w.Edit(rotate)
	return func() {
		t.Helper()
		wantKeys(t, w.Ready(), "pki-1")
		same(t, "whether the old kubeconfig and talosconfig are accepted", []bool{false, false}, []bool{w.Talos.Accepts(kubeconfig), w.Talos.Accepts(talosconfig)})
	}
}

func TestRotation(t *testing.T) {
	w := running(t)
	first, ids := w.Object("pki").Data("secrets.yaml"), serverIDs(w)
	wantRotated := rotates(t, w)
	var said []string
	w.Until(func() bool {
		c := w.Condition("ClusterUpToDate")
		if _, rest, ok := strings.Cut(c.Message, ", pass "); ok {
			said = append(said, rest[:len("1 of 4")])
		}
		return c.Ok
	})
	same(t, "the pass when the cluster is first up to date", record.Rotated, rotationOf(w).Pass)
	same(t, "whether sync has had the old authority revoked by then", true, w.Talos.Admins.HadOtherAuthorities)
	same(t, "the passes in the condition", []string{"1 of 4", "2 of 4", "3 of 4", "4 of 4"}, slices.Compact(said))
	wantRotated()

	all := []string{cp1, cp2, cp3, w1, w2, w3}
	same(t, "steps", slices.Concat(each("update", all...), each("reboot", all...), each("update", all...), each("update", all...)),
		slices.DeleteFunc(changes(w), func(line string) bool { return line == "sync" }))
	same(t, "servers", ids, serverIDs(w))
	same(t, "the first bundle", first, w.Object("pki").Data("secrets.yaml"))
	same(t, "whether the new Secret is immutable and protected", []bool{true, true}, []bool{w.Object("pki-1").Bool("immutable"), w.InUse(w.Object("pki-1"))})

	was, is := world.Parse(t, string(first))[0], world.Parse(t, string(w.Object("pki-1").Data("secrets.yaml")))[0]
	same(t, "the rest of the bundle", was.With(nil, "certs", "os").With(nil, "certs", "k8s").Map(), is.With(nil, "certs", "os").With(nil, "certs", "k8s").Map())

	writes := w.Writes
	same(t, "writes once it is over", writes, w.Ready().Writes)
	contains(t, "the warnings", warningsOf(w.Edit("pki: {generation: 0}").Ready()), "spec.pki.generation is 0", "set it to 1")
	wantKeys(t, w, "pki-1")
}

func TestEveryKindOfNodeIsRotated(t *testing.T) {
	t.Parallel()
	rotates(t, world.Running(t, "multi-cloud"))()
}

func TestAtEachMomentOfARotationANodeJoins(t *testing.T) {
	for _, delivery := range []string{"Push", "UserData"} {
		for _, pass := range passes {
			t.Run(fmt.Sprint(delivery, pass), func(t *testing.T) {
				w := smallCluster(t)
				wantRotated := rotates(t, w)
				reachPass(t, w, pass).EditPool("general", "{count: 2, configDelivery: "+delivery+"}")
				if delivery == "Push" {
					w.Edit("controlPlane: {count: 3}")
				}
				wantRotated()
			})
		}
	}
}

func TestUserDataThatHasYetToBootHoldsThePass(t *testing.T) {
	w := smallCluster(t)
	wantRotated := rotates(t, w)
	w.EditPool("general", "{count: 2, configDelivery: UserData}")
	for !w.Server(w2).Exists() {
		w.Reconcile()
	}
	// The provider is down, so the server is created only long after its user data was written.
	for range 60 {
		w.Reconcile()
		w.RunJobs()
	}
	same(t, "the pass", record.TrustOnControlPlanes, rotationOf(w).Pass)
	contains(t, "ClusterUpToDate", w.Condition("ClusterUpToDate").Message, "pass 1 of 4", w2)
	wantRotated()
}

func TestAtEachMomentOfARotationARevertIsSafe(t *testing.T) {
	for _, pass := range passes {
		t.Run(fmt.Sprint(pass), func(t *testing.T) {
			w := smallCluster(t)
			config, kubeconfig := w.Config(cp1), kubeconfigOf(w)
			wantRotated := rotates(t, w)
			reachPass(t, w, pass).Edit("pki: {generation: 0}")
			if pass >= record.IssueOnControlPlanes {
				wantRotated()
				return
			}
			wantKeys(t, w.Ready(), "pki")
			same(t, "the config and the kubeconfig", [][]byte{config, kubeconfig}, [][]byte{w.Config(cp1), kubeconfigOf(w)})
			same(t, "warnings", "", warningsOf(w))

			wantKeys(t, w.Edit(rotate).Ready(), "pki-2")
			same(t, "the bundles", []string{"pki", "pki-2"}, bundleNames(w))
		})
	}
}

func TestARaiseDuringARotationGivesOneMore(t *testing.T) {
	w := smallCluster(t)
	reachPass(t, w.Edit(rotate), record.RestartPods).Edit("pki: {generation: 2}")
	reachPass(t, w, record.IssueOnWorkers).Edit("pki: {generation: 3}")
	w.Until(func() bool { return w.Condition("ClusterUpToDate").Ok })
	wantKeys(t, w, "pki-2")
	same(t, "reboots", map[string]int{cp1: 2, w1: 2}, w.Ready().Talos.Reboots)

	wantKeys(t, w.Edit("pki: {generation: 4}").Ready(), "pki-3")
	same(t, "the bundles", []string{"pki", "pki-2", "pki-3"}, bundleNames(w))
}

func TestWhatHoldsARotation(t *testing.T) {
	for name, tc := range map[string]struct {
		hold, release func(*world.World)
		want          string
	}{
		"Pause": {
			hold:    func(w *world.World) { w.Edit("rollout: {paused: true}") },
			release: func(w *world.World) { w.Edit("rollout: {paused: false}") },
			want:    "spec.rollout.paused",
		},
		"RefusedEdit": {
			hold:    func(w *world.World) { w.Edit("access: {generation: -1}") },
			release: func(w *world.World) { w.Edit("access: {generation: 0}") },
			want:    "spec.access.generation",
		},
		"DeadWorker": {
			hold:    func(w *world.World) { w.Talos.Dead[w1] = true },
			release: func(w *world.World) { w.Talos.Dead[w1] = false },
			want:    w1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := smallCluster(t)
			wantRotated := rotates(t, w)
			tc.hold(reachPass(t, w, record.IssueOnWorkers))
			for range 30 {
				w.Turn()
			}
			same(t, "the pass", record.IssueOnWorkers, rotationOf(w).Pass)
			contains(t, "ClusterUpToDate", w.Condition("ClusterUpToDate").Message, tc.want)
			tc.release(w.Wait(time.Hour))
			wantRotated()
		})
	}
}

func TestANewClusterStartsAtItsGeneration(t *testing.T) {
	w := smallCluster(t, "{pki: {generation: 5}, access: {generation: 3}}")
	wantKeys(t, w, "pki")
	same(t, "bound", []string{"talos-cluster:admins:3"}, w.Talos.Admins.Groups)
	wantKeys(t, w.Edit("pki: {generation: 6}").Ready(), "pki-1")
}

// Every reconcile has a fault until the rotation is over. With the odd seeds a node joins meanwhile, and the spec is reverted for a while.
func TestKilledAtEachReconcileARotationEndsWhole(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w, rng := smallCluster(t), rand.New(rand.NewPCG(seed, 1))
			old, joinAt, revertAt := talosconfigOf(w), rng.IntN(150), rng.IntN(120)
			w.Edit(rotate)
			for turn := 0; turn <= max(joinAt, revertAt+20) || rotationOf(w).Pass != record.Rotated; turn++ {
				if edit := map[int]string{revertAt: "pki: {generation: 0}", revertAt + 20: rotate}[turn]; edit != "" && seed%2 == 1 {
					w.Edit(edit)
				}
				if turn == joinAt && seed%2 == 1 {
					w.EditPool("general", "{count: 2, configDelivery: UserData}")
				}
				w.ReconcileWith(world.Faults{Seed: rng.Uint64(), Stale: seed%3 != 0, Crash: seed%3 != 1})
				if w.Fatal() != "" || turn > 5000 {
					t.Fatalf("the rotation does not end: %s", w.Summary())
				}
				w.Provide()
				w.RunJobsIf(func() bool { return rng.IntN(4) > 0 })
				w.Wait(10 * time.Second)
			}
			wantKeys(t, w.Wait(time.Hour).Ready(), fmt.Sprint("pki-", rotationOf(w).To.Serial))
			same(t, "whether the old talosconfig is accepted", false, w.Talos.Accepts(old))
		})
	}
}

func TestAnOlderRecordTakesNoPassBack(t *testing.T) {
	w := smallCluster(t)
	wantRotated := rotates(t, w)
	reachPass(t, w, record.DropOnWorkers).Talos.Log = nil
	editBothRecords(t, w, func(r *record.Cluster) { r.Access.Rotation.Pass = record.TrustOnWorkers })
	wantRotated()
	same(t, "updates", each("update", w1), w.Talos.Ran("update"))

	editBothRecords(t, w, func(r *record.Cluster) { r.Access.Rotation = record.Rotation{} })
	refused(t, w, "from before the rotation", id+"pki-1", "later backup")
}

// The management cluster is restored from a backup of an earlier pass, so that all records agree.
func TestAtEachMomentOfARotationABackupTakesNoNodeBack(t *testing.T) {
	for _, earlier := range passes[:4] {
		t.Run(fmt.Sprint(earlier), func(t *testing.T) {
			w := smallCluster(t)
			wantRotated := rotates(t, w)
			backup := reachPass(t, w, earlier).Objects("")
			reachPass(t, w, record.DropOnControlPlanes)
			for _, v := range w.Objects("") {
				w.Vanish(v)
			}
			for _, v := range backup {
				if v.Label(v1alpha1.LabelComponent) != v1alpha1.ComponentStep {
					w.Put(v)
				}
			}
			w.Forget()
			w.Wait(time.Hour)
			wantRotated()
		})
	}
}

func TestAtEachMomentOfARotationALostWorkerThatRunsHoldsIt(t *testing.T) {
	for _, pass := range passes[:6] {
		t.Run(fmt.Sprint(pass), func(t *testing.T) {
			w := smallCluster(t)
			wantRotated := rotates(t, w)
			server := reachPass(t, w, pass).Server(w1)
			w.Vanish(server)
			for range 60 {
				w.Turn()
			}
			contains(t, "ClusterUpToDate", w.Condition("ClusterUpToDate").Message, "Rotating", w1)
			w.Put(server)
			w.Wait(time.Hour)
			wantRotated()
			same(t, "the worker's reboots", 1, w.Talos.Reboots[w1])
		})
	}
}

func TestAWorkerThatIsGoneDoesNotHoldARotation(t *testing.T) {
	w := smallCluster(t)
	wantRotated := rotates(t, w)
	reachPass(t, w, record.RestartPods).Destroy(w1)
	w.Poll()
	wantRotated()
}

func TestLostRotatedKeysStopEverything(t *testing.T) {
	w := smallCluster(t)
	w.Vanish(reachPass(t, w.Edit(rotate), record.RestartPods).Object("pki-1"))
	refused(t, w, id+"pki-1", "it is missing", "set spec.pki.generation back")
	wantKeys(t, w.Edit("pki: {generation: 0}").Ready(), "pki")

	secret := w.Edit(rotate).Ready().Object("pki-2")
	w.Put(secret.With(nil, "data").With(text(string(world.Bundle)), "stringData", "secrets.yaml"))
	refused(t, w, id+"pki-2", "other keys")
	w.Vanish(secret)
	refused(t, w, "under the key secrets.yaml", "crossplane.io/composition-resource-name: pki-2")

	w.Put(world.Parse(t, "{apiVersion: v1, kind: Secret, metadata: {name: "+secret.Name()+", namespace: "+w.Namespace()+", annotations: {crossplane.io/composition-resource-name: pki-2}}}")[0].
		With(text(string(secret.Data("secrets.yaml"))), "stringData", "secrets.yaml"))
	wantKeys(t, w.Ready(), "pki-2")
}

func TestTheFirstSecretAfterARotation(t *testing.T) {
	for name, damage := range map[string]func(w *world.World, backup object.Value){
		"Lost":                func(w *world.World, backup object.Value) { w.Vanish(backup) },
		"FromAnEarlierBackup": func(w *world.World, backup object.Value) { w.Put(backup) },
		"ReferencesLost":      func(w *world.World, _ object.Value) { w.Forget() },
	} {
		t.Run(name, func(t *testing.T) {
			w := smallCluster(t)
			backup := w.Object("pki")
			w.Edit(rotate).Ready().Talos.Log = nil
			damage(w, backup)
			wantKeys(t, w.Ready(), "pki-1")
			same(t, "the first bundle", world.Parse(t, string(world.Bundle))[0].Map(), world.Parse(t, string(w.Object("pki").Data("secrets.yaml")))[0].Map())
			same(t, "steps", nil, slices.DeleteFunc(changes(w), func(line string) bool { return line == "sync" }))
		})
	}
}

func TestSecretsRefAndARotation(t *testing.T) {
	t.Parallel()
	imports := func(name string, bundle []byte) *world.World {
		w := world.New(t, strings.Replace(world.File(t, "hcloud"), "name: demo,", "name: "+name+",", 1)).Edit(twoNodes).Edit("talos: {secretsRef: {name: mine}}")
		putSecret(t, w, "mine", "secrets.yaml", string(bundle))
		return w
	}
	w := imports("demo", world.Bundle).Ready().Edit(rotate).Ready()
	contains(t, "the warnings", warningsOf(w), "from before the last rotation", "copy the Secret "+id+"pki-1")
	rotated := w.Object("pki-1")
	putSecret(t, w, "mine", "secrets.yaml", string(rotated.Data("secrets.yaml")))
	contains(t, "the warnings", warningsOf(w.Ready()), "lacks the cluster's first keys", "first-secrets.yaml of the Secret "+id+"pki-1")
	wholeCopy := world.Parse(t, "{apiVersion: v1, kind: Secret, metadata: {name: mine, namespace: team-a}}")[0].With(rotated.Struct().GetFields()["data"], "data")
	w.Put(wholeCopy)
	same(t, "warnings once it is copied", "", warningsOf(w.Ready()))
	w.Vanish(rotated)
	w.Vanish(w.Object("pki"))
	wantKeys(t, w.Ready(), "pki-1")

	other := imports("other", rotated.Data("secrets.yaml")).Edit(rotate)
	other.Put(rotated)
	refused(t, other, "team-a/demo has the same keys")
	other.Vanish(rotated)
	wantKeys(t, other.Ready(), "pki")

	// The first bundle in that copy is its predecessor's.
	other.Put(wholeCopy)
	other.Vanish(other.Object("pki"))
	wantKeys(t, other.Ready(), "pki")
}

func TestBackupsThroughARotation(t *testing.T) {
	w := backedUp(t)
	identity, err := age.ParseX25519Identity(world.Identity)
	if err != nil {
		t.Fatal(err)
	}
	before, wantRotated := w.Talos.Etcd.Bucket[0].Name, rotates(t, w)
	w.Talos.Etcd.Data = "second"
	for _, pass := range passes {
		taken := len(w.Talos.Etcd.Bucket)
		reachPass(t, w, pass).Wait(6 * time.Hour)
		// No node is changed meanwhile, so the pass stays.
		w.Talos.Fail = func(t task.Task) task.Code {
			if t.Kind == task.Update || t.Kind == task.Reboot {
				return task.PeersDown
			}
			return task.Done
		}
		w.Settle().Talos.Fail = nil
		same(t, fmt.Sprint("whether pass ", pass, " has a backup"), true, len(w.Talos.Etcd.Bucket) > taken)

		sealed := w.Talos.Etcd.Bucket[len(w.Talos.Etcd.Bucket)-1].Archiving.SealedSecrets
		opened, err := age.Decrypt(bytes.NewReader(sealed), identity)
		if err != nil {
			t.Fatal(err)
		}
		bundle, _ := io.ReadAll(opened)
		want := map[bool]string{false: "pki", true: "pki-1"}[rotationOf(w).Pass >= record.IssueOnControlPlanes]
		same(t, fmt.Sprint("its keys in pass ", pass), world.Parse(t, string(w.Object(want).Data("secrets.yaml")))[0].Map(), world.Parse(t, string(bundle))[0].Map())
		if w.Wait(time.Hour); rotationOf(w).Pass > pass && pass != record.ReadyToIssue {
			t.Fatalf("the rotation has gone past pass %d", pass)
		}
	}
	revocations := 0
	w.Talos.Fail = func(t task.Task) task.Code {
		if t.Admins.HadOtherAuthorities {
			revocations++
		}
		return task.Done
	}
	wantRotated()
	w.Edit(sysctl).Ready()
	w.Edit(world.Restore("1", before)).Edit(force).Settle().Wait(time.Hour).Ready()
	same(t, "the data of a backup from before the rotation", "first", w.Talos.Etcd.Data)
	same(t, "how often sync has revoked the old authority", 2, revocations)
}
