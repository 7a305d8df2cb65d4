package cases

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	evenControlPlanes = "controlPlane: {count: 2}"
	staysInForce      = "the last accepted spec stays in force"
	nothingIsChanged  = "cannot compose the cluster, so nothing is changed"
	storedSpecKey     = "spec.json.gz"
)

// specCopy returns the one Secret with the last accepted spec.
func specCopy(t *testing.T, w *world.World) object.Value {
	t.Helper()
	secrets := slices.Collect(maps.Values(w.Objects(v1alpha1.ComponentSpec)))
	if len(secrets) != 1 {
		t.Fatalf("want one Secret with the spec, got %d", len(secrets))
	}
	return secrets[0]
}

// rewritten returns the Secret with one text of its JSON replaced, and compressed to other bytes.
func rewritten(t *testing.T, secret object.Value, from, to string) object.Value {
	t.Helper()
	r, err := gzip.NewReader(bytes.NewReader(secret.Data(storedSpecKey)))
	if err != nil {
		t.Fatal(err)
	}
	stored, err := io.ReadAll(r)
	if err != nil || !bytes.Contains(stored, []byte(from)) {
		t.Fatalf("cannot find %s in %s: %v", from, stored, err)
	}
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.NoCompression)
	_, _ = w.Write(bytes.Replace(stored, []byte(from), []byte(to), 1))
	_ = w.Close()
	return secret.With(text(base64.StdEncoding.EncodeToString(out.Bytes())), "data", storedSpecKey)
}

func editInput(t *testing.T, w *world.World, patch string) *world.World {
	t.Helper()
	w.Input = object.Of(structOf(t, object.Merge(w.Input.Map(), world.Parse(t, patch)[0].Map())))
	return w
}

// inForce makes one call, which must be refused and must go on from the last accepted spec.
func inForce(t *testing.T, w *world.World, parts ...string) {
	t.Helper()
	refused(t, w, append(parts, staysInForce)...)
	same(t, "the Fatal result", "", w.Fatal())
}

// stopped makes one call, which must be refused with a Fatal result.
func stopped(t *testing.T, w *world.World, parts ...string) {
	t.Helper()
	w.Reconcile()
	contains(t, "the Fatal result", w.Fatal(), append(parts, nothingIsChanged)...)
}

// mentioning counts the managed resources whose spec has a text.
func mentioning(w *world.World, part string) int {
	count := 0
	for _, v := range w.Objects("") {
		if strings.Contains(fmt.Sprint(v.Map("spec", "forProvider")), part) {
			count++
		}
	}
	return count
}

func TestEveryStageOfARefusalFallsBack(t *testing.T) {
	t.Parallel()
	cases := map[string]struct{ edit, input, want string }{
		"UnknownField":  {edit: "poolz: []", want: "spec.poolz"},
		"TooLargeToUse": {edit: "patches: [{inline: " + strings.Repeat("x", 2<<20) + "}]", want: "stay under 2048 KiB"},
		"Model":         {edit: evenControlPlanes, want: "spec.controlPlane.count"},
		"Omission":      {edit: "pools: []", want: "without saying so"},
		"MachineConfig": {edit: "patches: [{inline: {machine: {type: worker}}}]", want: "spec.patches[0]"},
		"InputType":     {input: "policy: {maxNodes: many}", want: "input.policy.maxNodes"},
		"InputValue":    {input: "steps: {checkInterval: never}", want: "input.steps.checkInterval"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			xr, input := w.XR, w.Input
			if tc.edit != "" {
				w.Edit(tc.edit)
			} else {
				editInput(t, w, tc.input)
			}
			inForce(t, w, tc.want)
			same(t, "Ready", true, w.Condition("Ready").Ok)

			writes := w.Writes
			w.XR, w.Input = xr, input
			same(t, "writes after the revert", writes, w.Ready().Writes)
		})
	}
}

func TestRefusalIsAnEventOnce(t *testing.T) {
	w := running(t)
	good := w.XR
	events := func() (all []string) {
		for range 3 {
			w.Reconcile()
			all = append(all, w.Warnings()...)
		}
		return all
	}
	w.Edit(evenControlPlanes).Edit("poolz: []")
	first := events()
	same(t, "the events", []string{w.Refusal()}, first)
	contains(t, "the refusal", w.Refusal(), "spec.controlPlane.count", "spec.poolz")
	same(t, "the condition", world.Condition{Reason: "InvalidSpec", Message: w.Refusal()}, w.Condition("ClusterUpToDate"))
	for _, c := range w.Response.GetConditions() {
		same(t, "the target of "+c.GetType(), fnv1.Target_TARGET_COMPOSITE_AND_CLAIM, c.GetTarget())
	}

	w.XR = good
	w.Edit("poolz: []")
	same(t, "events after one error is corrected", 1, len(events()))
	w.XR = good
	same(t, "events after both are", nil, events())
	w.Edit("poolz: []")
	same(t, "events after the same mistake again", 1, len(events()))
}

func TestChecksRunDuringARefusal(t *testing.T) {
	w := running(t)
	w.Edit(evenControlPlanes).SettleRefused()
	w.Talos.Sick[w2] = true
	w.Wait(time.Hour).SettleRefused()
	contains(t, "Healthy", w.Condition("ClusterHealthy").Message, w2)
	delete(w.Talos.Sick, w2)
	same(t, "Healthy", true, w.Wait(time.Hour).SettleRefused().Condition("ClusterHealthy").Ok)
	same(t, "other steps", nil, changes(w))
}

func TestBackupsAreTakenDuringARefusal(t *testing.T) {
	w := running(t)
	w.Put(world.Parse(t, "{apiVersion: v1, kind: Secret, metadata: {name: s3, namespace: team-a}, stringData: {access_key: a, secret_key: b}}")[0])
	w.Edit(`etcd: {backup: {schedule: "0 3 * * *", s3: {endpoint: "https://s3.example.org", region: eu, bucket: kept}, credentialsRef: {name: s3},
		recipients: [age1ql3z7hjy54pw3hyww5ayyfg7zqgvc7w3j2elw8zmrj2kg5sfn9aqmcac8p]}}`).Ready()
	same(t, "backups at first", 1, len(w.Talos.Etcd.Bucket))

	w.Edit(evenControlPlanes).Edit("etcd: {backup: {s3: {bucket: refused}, credentialsRef: {name: other}}}")
	same(t, "backups before three o'clock", 1, len(w.Wait(2*time.Hour).SettleRefused().Talos.Etcd.Bucket))
	same(t, "backups after it", 2, len(w.Wait(2*time.Hour).SettleRefused().Talos.Etcd.Bucket))
	same(t, "backups a day later", 3, len(w.Wait(24*time.Hour).SettleRefused().Talos.Etcd.Bucket))
	for _, backup := range w.Talos.Etcd.Bucket {
		same(t, "the bucket", "kept", backup.Archiving.Store.Bucket)
	}
}

func TestDeadWorkerIsRepairedDuringARefusal(t *testing.T) {
	refusals := map[string]func(*testing.T, *world.World){
		"Spec":  func(_ *testing.T, w *world.World) { w.Edit(evenControlPlanes).EditPool("general", "machineType: cx43") },
		"Input": func(t *testing.T, w *world.World) { editInput(t, w, "policy: {maxNodes: many}") },
	}
	for name, refuse := range refusals {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			refuse(t, w.EditPool("general", "repair: {after: 10m}").Ready())
			w.Talos.Dead[w2] = true
			for range 8 {
				w.Wait(31 * time.Minute).SettleRefused()
			}
			same(t, "the workers", []string{w1, w3, id + "general-4"}, w.Nodes("general"))
			same(t, "Healthy", true, w.Condition("ClusterHealthy").Ok)
			same(t, "servers of the refused type", 0, mentioning(w, "cx43"))
		})
	}
}

func TestCertificatesAreRenewedDuringARefusal(t *testing.T) {
	w := running(t)
	before, was := w.Objects(""), w.Status().Certificates
	expiry, err := time.Parse(time.RFC3339, was.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	is := w.Edit(evenControlPlanes).Wait(expiry.Sub(w.Now) - time.Hour).SettleRefused().Status().Certificates
	if is.Kubeconfig <= was.Kubeconfig || is.Talosconfig <= was.Talosconfig {
		t.Errorf("want later dates than %+v, got %+v", was, is)
	}
	contains(t, "what has changed", strings.Join(changed(before, w.Objects("")), " "), "kubeconfig", "talosconfig")
}

func TestRefusalHoldsTheRolloutOfTheAcceptedSpec(t *testing.T) {
	w := running(t)
	w.Edit(sysctl).EditPool("general", "count: 2").Reconcile()
	accepted := w.XR
	w.Edit(evenControlPlanes).SettleRefused().Wait(time.Hour).SettleRefused()
	same(t, "updates and removals", nil, slices.Concat(w.Talos.Ran("update"), w.Talos.Ran("remove")))
	w.XR = accepted
	same(t, "the workers after the correction", []string{w1, w2}, w.Ready().Nodes("general"))
}

func TestFailedStepIsToldBesideTheRefusal(t *testing.T) {
	w := running(t)
	w.Talos.Pinned[w3] = true
	w.EditPool("general", "count: 2").Settle().Edit(evenControlPlanes).SettleRefused().Reconcile()
	contains(t, "the condition", w.Refusal(), "spec.controlPlane.count", "Meanwhile: ", "remove "+w3)
	same(t, "events", nil, w.Warnings())
}

func TestRefusedEditCanPause(t *testing.T) {
	w := running(t)
	w.EditPool("general", "repair: {after: 10m}").Ready().Edit(evenControlPlanes).Edit("rollout: {paused: true}")
	w.Talos.Sick[w2], w.Talos.Stuck[w2] = true, true
	wait := func() {
		for range 3 {
			w.Wait(31 * time.Minute).SettleRefused()
		}
	}
	wait()
	same(t, "reboots during the pause", 0, w.Talos.Reboots[w2])
	w.Edit("rollout: {paused: false}")
	wait()
	same(t, "reboots after it", 1, w.Talos.Reboots[w2])
}

func TestRefusedEditCannotEndAPause(t *testing.T) {
	w := running(t)
	w.Edit("{rollout: {paused: true}, api: {allowedCIDRs: [198.51.100.0/24]}}").Settle()
	inForce(t, w.Edit(evenControlPlanes).Edit("rollout: {paused: false}"))
}

func TestRefusedEditSwitchesProtection(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		accepted, input, refused string
		want                     bool
	}{
		"Off":                   {refused: unprotected, want: false},
		"OffWithAnInvalidInput": {refused: unprotected, input: "policy: {maxNodes: many}", want: false},
		"OffByDefault":          {input: "defaults: {deletionProtection: false}", want: false},
		"OffAgainstALock":       {refused: unprotected, input: "policy: {locked: [deletionProtection]}", want: true},
		"On":                    {accepted: unprotected, refused: "deletionProtection: true", want: true},
		"OnByLeavingItOut":      {accepted: unprotected, refused: "deletionProtection: null", want: true},
		"StillOff":              {accepted: unprotected, want: false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			if tc.accepted != "" {
				w.Edit(tc.accepted).Ready()
			}
			editInput(t, w, "{managementCIDRs: [], "+tc.input+"}").Edit("{" + evenControlPlanes + ", " + tc.refused + "}").SettleRefused()
			same(t, "whether the keys are protected", tc.want, w.InUse(w.Object("pki")))
		})
	}
}

func TestProtectionEndsWithoutTheStoredSpec(t *testing.T) {
	w := running(t)
	w.Vanish(specCopy(t, w))
	w.Edit(unprotected).Edit(evenControlPlanes).Reconcile()
	same(t, "whether the keys are protected", false, w.InUse(w.Object("pki")))
}

func TestUnusableCopyOfTheSpecStopsTheCall(t *testing.T) {
	t.Parallel()
	cases := map[string]func(*testing.T, *world.World){
		"Missing": func(t *testing.T, w *world.World) { w.Vanish(specCopy(t, w)) },
		"Empty":   func(t *testing.T, w *world.World) { w.Put(specCopy(t, w).With(nil, "data")) },
		"Truncated": func(t *testing.T, w *world.World) {
			w.Put(specCopy(t, w).With(text(specCopy(t, w).Text("data", storedSpecKey)[:80]), "data", storedSpecKey))
		},
		"EditedSpec": func(t *testing.T, w *world.World) { w.Put(rewritten(t, specCopy(t, w), "cx33", "cx43")) },
		"EditedInput": func(t *testing.T, w *world.World) {
			w.Put(rewritten(t, specCopy(t, w), `"input":{}`, `"input":{"managementCIDRs":["198.51.100.0/24"]}`))
		},
		"LaterFormat": func(t *testing.T, w *world.World) { w.Put(rewritten(t, specCopy(t, w), `"format":1`, `"format":2`)) },
		"OlderContent": func(t *testing.T, w *world.World) {
			older := specCopy(t, w)
			w.EditPool("general", "count: 4").Ready()
			w.Put(specCopy(t, w).With(older.Struct().GetFields()["data"], "data"))
		},
		"OlderRecord": func(t *testing.T, w *world.World) {
			older, pki := specCopy(t, w), w.Object("pki")
			w.Edit("api: {allowedCIDRs: [203.0.113.0/24, 198.51.100.0/24]}").Ready()
			w.Put(older)
			w.Put(pki)
		},
		"LostReferences": func(_ *testing.T, w *world.World) { w.Forget() },
	}
	for name, damage := range cases {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			damage(t, w)
			good := w.XR
			stopped(t, w.Edit(evenControlPlanes), "spec.controlPlane.count")

			w.XR = good
			inForce(t, w.Ready().Edit(evenControlPlanes))
		})
	}
}

func TestStoredSpecThatIsRefusedTooStopsTheCall(t *testing.T) {
	w := running(t)
	putSecret(t, w, "tuning", "patch.yaml", "machine: {sysctls: {vm.swappiness: '1'}}")
	w.Edit("patches: [{secretKeyRef: {name: tuning}}]").Ready()
	putSecret(t, w, "tuning", "patch.yaml", "machine: {nonsense: true}")
	stopped(t, w.Edit("patches: []").Edit(evenControlPlanes), "spec.controlPlane.count")
	same(t, "whether the stored spec's error is named", false, strings.Contains(w.Fatal(), "nonsense"))
}

func TestLostKeysStopARefusedCallToo(t *testing.T) {
	w := running(t)
	w.Vanish(w.Object("pki"))
	w.Edit(evenControlPlanes).Reconcile()
	contains(t, "the Fatal result", w.Fatal(), "demo-pki", "Restore it")
}

func TestSpecThatIsTooLargeToKeepLeavesNoOlderOneInForce(t *testing.T) {
	w := running(t)
	noise := make([]byte, 270<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	good := w.XR
	w.Edit("addons: {charts: [{name: big, repository: 'https://charts.example.org', chart: big, version: 1.0.0, enabled: false, values: {noise: '" + base64.StdEncoding.EncodeToString(noise) + "'}}]}").Ready()
	contains(t, "the warnings", strings.Join(w.Status().Warnings, "\n"), "too large to keep")
	same(t, "Secrets with a spec", 0, len(w.Objects(v1alpha1.ComponentSpec)))
	stopped(t, w.Edit(evenControlPlanes))

	w.XR = good
	same(t, "the warnings of a smaller spec", nil, w.Ready().Status().Warnings)
	inForce(t, w.Edit(evenControlPlanes))
}

func TestTenantCannotHoldUpThePlatform(t *testing.T) {
	t.Parallel()
	const before, after = "192.0.2.0/28", "192.0.2.16/28"
	cases := map[string]struct{ reason, input, want string }{
		"NewCIDRs":            {"The present Input accepts the stored spec.", "policy: {maxNodes: 10}", "cannot accept the spec, so"},
		"NewCIDRsAndALock":    {"The lock refuses the stored spec, and only the policy stays as it was.", "policy: {locked: [sites, patches, pools.count]}", "the policy that it was accepted under"},
		"NewCIDRsAndLessRoom": {"A lower limit removes no node.", "policy: {maxNodes: 4}", "the policy that it was accepted under"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world.Running(t, "claim")
			nodes := w.Nodes("")
			editInput(t, w.Edit(evenControlPlanes).SettleRefused(), "managementCIDRs: ["+after+"]")
			editInput(t, w, tc.input).SettleRefused()
			contains(t, tc.reason, w.Refusal(), tc.want)
			same(t, "firewalls with the old range", 0, mentioning(w, before))
			same(t, "whether one has the new range", true, mentioning(w, after) > 0)
			same(t, "the nodes", nodes, w.Nodes(""))

			// The old range does not come back when the Input is refused in its turn.
			inForce(t, editInput(t, w, "managementCIDRs: [nonsense]"), "input.managementCIDRs")
		})
	}
}

// A tenant who can read the keys can make a Secret and a record that agree. Here the function makes them, from the tenant's own Input.
func TestForgedInputIsNotUsed(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "claim")
	platform, servers := w.Input, w.Objects(v1alpha1.ComponentServer)
	editInput(t, w, "policy: {maxNodes: 100}").EditPool("general", "count: 30").Reconcile()
	for _, v := range servers {
		w.Put(v)
	}
	w.Input = platform
	stopped(t, w, "maxNodes")
}

func TestLookupsOfARefusalSettleInTime(t *testing.T) {
	w := running(t)
	for _, name := range []string{"stored", "platform", "refused"} {
		putSecret(t, w, name, "patch.yaml", "machine: {sysctls: {vm.swappiness: '1'}}")
	}
	putSecret(t, w, "keys", v1alpha1.KeyPKI, string(world.Bundle))
	w.Edit("{talos: {secretsRef: {name: keys}}, patches: [{secretKeyRef: {name: stored}}]}")
	editInput(t, w, "defaults: {patches: [{secretKeyRef: {name: platform}}]}").Ready()

	w.Edit("{talos: {secretsRef: {name: other}}, patches: [{secretKeyRef: {name: refused}}]}").Edit(evenControlPlanes)
	editInput(t, w, "{defaults: {patches: [{secretKeyRef: {name: new}}]}, steps: {checkInterval: never}}")
	calls := 0
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		calls++
		return w.Composer.Run(req)
	}
	inForce(t, w)
	same(t, "calls", 3, calls)
}

// Crossplane may stop anywhere among the writes of an accepted edit, and then show a stale view with a refused one.
func TestAtEachMomentAnOlderSpecUndoesNothing(t *testing.T) {
	t.Parallel()
	const added = "198.51.100.0/24"
	outcomes := map[string]int{}
	for seed := range uint64(48) {
		w := world.Running(t, "hcloud", "pools: [{name: general, count: 3, machineType: cx33, zones: [fsn1]}]")
		w.Edit("api: {allowedCIDRs: [203.0.113.0/24, "+added+"]}").EditPool("general", "count: 4")
		if seed%3 == 0 {
			w.Forget()
		}
		for i := range 1 + seed%2 {
			w.ReconcileWith(world.Faults{Seed: seed<<8 + i, Crash: true})
		}
		newer := w.XR
		w.Edit(evenControlPlanes)
		for i := range uint64(4) {
			rules, servers := mentioning(w, added), len(w.Objects(v1alpha1.ComponentServer))
			w.ReconcileWith(world.Faults{Seed: seed<<16 + i, Stale: i < 3, Crash: i == 1})
			if mentioning(w, added) < rules || len(w.Objects(v1alpha1.ComponentServer)) < servers {
				t.Fatalf("seed %d: a rule or a server of the newer spec is gone: %s", seed, w.Summary())
			}
		}
		if w.Fatal() != "" {
			outcomes["stops"]++
		} else if len(w.Nodes("general")) == 4 {
			outcomes["goes on from the newer spec"]++
		}
		if w.XR = newer; seed%8 == 0 {
			same(t, "the workers after the correction", 4, len(w.Ready().Nodes("general")))
		}
	}
	same(t, fmt.Sprint("kinds of outcome in ", outcomes), 2, len(outcomes))
}
