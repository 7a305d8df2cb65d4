package cases

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	clientconfig "github.com/siderolabs/talos/pkg/machinery/client/config"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	release      = "release: true"
	resume       = "release: false"
	releaseAndGo = "{release: true, deletionProtection: false}"
	twoWorkers   = "count: 2"
)

func releasedCondition(w *world.World) world.Condition {
	return w.Condition(v1alpha1.ConditionReleased)
}

// released settles, and returns the condition's message.
func released(t *testing.T, w *world.World, reason string) string {
	t.Helper()
	if c := releasedCondition(w.Settle()); !c.Ok || c.Reason != reason {
		t.Fatalf("want Released with the reason %s: %s", reason, w.Summary())
	}
	return releasedCondition(w).Message
}

// everythingOutside lists what the clouds and the workload cluster have.
func everythingOutside(w *world.World) []string {
	all := slices.Sorted(maps.Keys(w.Talos.Charts))
	for _, cloud := range w.Clouds() {
		all = append(all, cloud.Inventory()...)
	}
	for _, m := range w.Machines() {
		all = append(all, m.Name+" "+m.ID)
	}
	return all
}

func leftSecrets(w *world.World) map[string]object.Value {
	secrets := map[string]object.Value{}
	for _, v := range w.Stored() {
		if v.Label(v1alpha1.LabelID) != "" {
			secrets[v.Name()] = v
		}
	}
	return secrets
}

func mustDelete(t *testing.T, w *world.World) {
	t.Helper()
	if !w.DeleteXR() {
		t.Fatalf("the XR is still protected: %s", w.Summary())
	}
}

// wantHandover holds that the Secrets which are left give access to every node, and have what each runs.
func wantHandover(t *testing.T, w *world.World, name string, nodes []string) {
	t.Helper()
	left := leftSecrets(w)
	handover := left[name]
	same(t, "whether the talosconfig works", true, w.Talos.TalosconfigWorks(handover.Data("talosconfig")))
	same(t, "whether the kubeconfig works", true, w.Talos.KubeconfigWorks(handover.Data("kubeconfig")))
	certs := world.Parse(t, string(handover.Data("secrets.yaml")))[0].Get("certs")
	var listed, controlPlanes []string
	for line := range strings.Lines(string(handover.Data("nodes.txt"))) {
		fields := strings.Fields(line)
		if listed = append(listed, fields[0]); fields[1] == "controlplane" {
			controlPlanes = append(controlPlanes, fields[2])
		}
		config := string(left[fields[3]].Data("config.yaml"))
		same(t, "whether "+fields[0]+" runs the config that is handed over", true, config == string(w.Config(fields[0])))
		same(t, "whether "+fields[0]+" has the authorities of secrets.yaml", true, strings.Contains(config, certs.Text("os", "crt")) && strings.Contains(config, certs.Text("k8s", "crt")))
	}
	same(t, "the nodes", nodes, listed)
	config, err := clientconfig.FromBytes(handover.Data("talosconfig"))
	if err != nil {
		t.Fatal(err)
	}
	same(t, "the talosconfig's nodes", controlPlanes[:1], config.Contexts[config.Context].Nodes)
	same(t, "its endpoints", len(controlPlanes), len(config.Contexts[config.Context].Endpoints))
	for name, v := range left {
		same(t, "whether "+name+" is meant to stay", true, v.Text("kind") == "Secret" && v.Label(v1alpha1.LabelReleased) == "true")
	}
}

func TestAReleasedClusterOutlivesItsXR(t *testing.T) {
	eachExample(t, func(t *testing.T, name string) {
		w := world.Running(t, name)
		before, nodes, steps := everythingOutside(w), w.Nodes(""), len(w.Talos.Log)
		w.Edit(releaseAndGo)
		for turn := 0; !releasedCondition(w).Ok; turn++ {
			if w.Turn(); turn > 5 || w.DeleteXR() {
				t.Fatalf("the XR must be protected until it is released, which must be soon: %s", w.Summary())
			}
		}
		contains(t, "the message", released(t, w, "Released"), "Save the Secret "+w.Status().Secrets.Handover, "backups")
		same(t, "Ready", true, w.Condition("Ready").Ok)
		same(t, "status.nodes", nodes, w.Nodes(""))

		writes, handover := w.Writes, w.Status().Secrets.Handover
		w.Edit("{pools: [], controlPlane: {count: 1}, pki: {generation: 9}, kubernetes: {version: v1.35.0}}").Edit(sysctl)
		w.Input = world.Parse(t, "{managementCIDRs: [198.51.100.0/24], policy: {locked: [release]}}")[0]
		w.Wait(400 * 24 * time.Hour).Poll()
		released(t, w, "Released")
		same(t, "writes after edits, a lock and a year", writes, w.Writes)
		same(t, "events", nil, w.Warnings())
		w.Now = world.Start

		mustDelete(t, w)
		same(t, "the clouds and the charts", before, everythingOutside(w))
		same(t, "steps", steps, len(w.Talos.Log))
		wantHandover(t, w, handover, nodes)
	})
}

// Without this, the test above could not fail.
func TestAnUnreleasedClusterGoesWithItsXR(t *testing.T) {
	w := running(t)
	mustDelete(t, w.Edit(unprotected).Ready())
	same(t, "the server", "", serverIDs(w)[cp1])
	same(t, "what is left", 0, len(leftSecrets(w)))
}

func TestTakingAReleaseBackChangesNothing(t *testing.T) {
	eachExample(t, func(t *testing.T, name string) {
		w := world.Running(t, name)
		before, outside, steps := w.Objects(""), everythingOutside(w), len(w.Talos.Log)
		released(t, w.Edit(release), "Released")
		for name, v := range w.Objects("") {
			if v.Get("spec", "forProvider").Exists() {
				same(t, "the policies and the pause of "+name, "[Observe] true", fmt.Sprint(world.Policies(v), " ", v.Annotation("crossplane.io/paused")))
			}
		}
		same(t, "whether a released cluster stays protected", false, w.DeleteXR())
		released(t, w.Edit(unprotected), "Released")
		for name, v := range w.Objects("") {
			if v.Get("spec", "forProvider").Exists() {
				same(t, "whether "+name+" is kept from an import without a pause", true,
					v.Annotation("crossplane.io/paused") == "" && strings.HasSuffix(v.Text("spec", "providerConfigRef", "name"), "-is-released"))
			}
		}

		w.Edit(resume).Edit("deletionProtection: true").Ready()
		same(t, "Released", world.Condition{Reason: "NotRequested", Message: releasedCondition(w).Message}, releasedCondition(w))
		// What the API server and the controllers count is left out.
		ours := func(objects map[string]object.Value) map[string]object.Value {
			for name, v := range objects {
				objects[name] = v.With(nil, "status").With(nil, "metadata", "generation").With(nil, "metadata", "resourceVersion")
			}
			// These have been deleted and created again.
			maps.DeleteFunc(objects, func(name string, _ object.Value) bool {
				return name == "autoscaler" || strings.HasPrefix(name, "protect-")
			})
			return objects
		}
		same(t, "whether the autoscaler runs", before["autoscaler"].Exists(), w.Object("autoscaler").Exists())
		same(t, "resources that differ", nil, changed(ours(before), ours(w.Objects(""))))
		same(t, "the clouds and the charts", outside, everythingOutside(w))
		same(t, "steps", steps, len(w.Talos.Log))
	})
}

func TestReleaseSurvivesCrashesAndStaleViews(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := running(t)
			before, nodes := everythingOutside(w), w.Nodes("")
			turn := func(i uint64) {
				w.ReconcileWith(world.Faults{Seed: seed<<16 + i, Stale: (i+seed)%3 != 0, Crash: (i+seed)%2 == 0})
				w.Provide()
				w.RunJobs()
			}
			// A change of mind leaves views in the cache that look released.
			for i := range 2 * seed {
				w.Edit([]string{release, resume}[i/seed])
				turn(100 + i)
			}
			w.Edit(releaseAndGo)
			handover := id + "handover"
			for i := uint64(0); !w.DeleteXR(); i++ {
				if turn(i); i > 100 {
					t.Fatalf("the release does not end: %s", w.Summary())
				}
			}
			same(t, "the clouds", before, everythingOutside(w))
			wantHandover(t, w, handover, nodes)
		})
	}
}

func TestReleaseGetsThroughARefusedSpec(t *testing.T) {
	for name, spoil := range map[string]func(*world.World){
		"Refused":    func(w *world.World) { w.Edit("kubernetes: {dnsDomain: other.local}") },
		"Unreadable": func(w *world.World) { w.Edit("pools: 3") },
		"BadInput":   func(w *world.World) { w.Input = world.Parse(t, "defaults: 3")[0] },
		"NoAcceptedSpec": func(w *world.World) {
			for _, v := range w.Edit("pools: 3").Objects(v1alpha1.ComponentSpec) {
				w.Vanish(v)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			before := everythingOutside(w)
			spoil(w)
			w.Edit(releaseAndGo).Reconcile()
			same(t, "whether it can be deleted at once", false, w.DeleteXR())
			released(t, w, "Released")
			mustDelete(t, w)
			same(t, "the clouds", before, everythingOutside(w))
		})
	}
}

func TestReleaseTurnsProtectionOnUntilItIsDone(t *testing.T) {
	w := running(t)
	w.Edit(unprotected).Ready().Edit(release).Reconcile()
	same(t, "whether it can be deleted at once", false, w.DeleteXR())
	released(t, w, "Released")
	mustDelete(t, w)
}

func TestARefusedReleaseKeepsTheClusterProtected(t *testing.T) {
	w := running(t)
	w.Input = world.Parse(t, "policy: {locked: [release]}")[0]
	w.Ready().Edit(releaseAndGo).SettleRefused()
	contains(t, "the refusal", w.Refusal(), "spec.release")
	same(t, "Released", world.Condition{}, releasedCondition(w))
	same(t, "whether it can be deleted", false, w.DeleteXR())

	w.Input = world.Parse(t, "policy: {locked: [relaese]}")[0]
	same(t, "Released, after a typo in the lock", world.Condition{}, releasedCondition(w.SettleRefused()))

	for _, v := range w.Objects(v1alpha1.ComponentSpec) {
		w.Vanish(v)
	}
	w.Input = world.Parse(t, "policy: {locked: [release]}")[0]
	w.Reconcile()
	same(t, "whether it can be deleted, without an accepted spec", false, w.DeleteXR())
}

func TestTheInputCannotRelease(t *testing.T) {
	w := running(t)
	w.Input = world.Parse(t, "defaults: {release: true}")[0]
	contains(t, "the refusal", w.SettleRefused().Refusal(), "input.defaults.release")
	same(t, "Released", world.Condition{}, releasedCondition(w))
}

func TestReleaseOfANewClusterCreatesNothing(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Edit(release)
	released(t, w, "Released")
	same(t, "writes and keys", 0, w.Writes+w.Bundles)
	same(t, "Ready", false, w.Condition("Ready").Ok)
	same(t, "Released afterwards", "NotRequested", releasedCondition(w.Edit(resume).Ready()).Reason)
}

func TestALaterClusterLeavesTheHandoverAlone(t *testing.T) {
	w := running(t)
	released(t, w.Edit(releaseAndGo), "Released")
	mustDelete(t, w)
	writes := w.Writes
	contains(t, "Released, for the same manifest", released(t, w, "Released"), "nothing to hand over")
	same(t, "writes", writes, w.Writes)

	refused(t, w.Edit(resume), "released cluster of the same name", "another name")
	w.Vanish(leftSecrets(w)[id+"handover"])
	refused(t, w, "released cluster of the same name")
}

// untilJob takes turns until the Job of a step exists, and has not run.
func untilJob(t *testing.T, w *world.World, kind task.Kind) {
	t.Helper()
	for range 100 {
		w.Reconcile()
		w.Provide()
		for _, v := range w.Objects(v1alpha1.ComponentStep) {
			if v.Label(v1alpha1.LabelStep) == string(kind) && v.Text("kind") == "Job" && !v.Get("status").Exists() {
				return
			}
		}
		w.RunJobs()
	}
	t.Fatalf("no %s step starts: %s", kind, w.Summary())
}

func TestReleaseDuringAStep(t *testing.T) {
	shrink, patch := func(w *world.World) { w.EditPool("general", twoWorkers) }, func(w *world.World) { w.Edit(sysctl) }
	for name, tc := range map[string]struct {
		edit    func(*world.World)
		kind    task.Kind
		started bool
		ran     []string
		told    string
	}{
		"RunningRemoval":   {shrink, task.Remove, true, each("remove", w3), "The server of " + w3 + " has left the cluster and is still billed"},
		"UnstartedRemoval": {shrink, task.Remove, false, nil, "The removal of " + w3 + " has begun"},
		"RunningUpdate":    {patch, task.Update, true, each("update", cp1), "handed over for " + strings.Join([]string{cp2, cp3, w1, w2}, ", ")},
		"UnstartedUpdate":  {patch, task.Update, false, nil, "handed over for " + cp1},
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			tc.edit(w)
			untilJob(t, w, tc.kind)
			before := everythingOutside(w)
			w.Talos.Log = nil
			w.Edit(release)
			if tc.started {
				w.StartPods()
				for range 4 {
					w.Reconcile()
					w.Provide()
				}
				contains(t, "Released, while the step runs", releasedCondition(w).Reason+releasedCondition(w).Message, "Releasing", "Job "+id+"step-"+string(tc.kind))
				for name, v := range w.Objects("") {
					same(t, "whether "+name+" may be deleted meanwhile", false, slices.Contains(world.Policies(v), "Delete"))
				}
			}
			contains(t, "the message", released(t, w, "ReleasedUnfinished"), tc.told)
			contains(t, "the notes", string(w.Object("handover").Data("notes.txt")), tc.told)
			released(t, w.Wait(time.Hour), "ReleasedUnfinished")
			same(t, "steps", tc.ran, w.Talos.Log)
			same(t, "the clouds", before, everythingOutside(w))

			w.Edit(resume).Settle().Wait(time.Hour).Ready()
			same(t, "whether the worker's server is gone, once the release is taken back", tc.kind == task.Remove, serverIDs(w)[w3] == "")
		})
	}
}

// A release may come after any reconcile of a long edit, and the cluster is none the worse when that is taken back.
func TestReleaseAtEachTurnOfAnEdit(t *testing.T) {
	for name, tc := range map[string]struct {
		edit  string
		every int
	}{
		"Rotation":    {rotate, 7},
		"Replacement": {"{deletionProtection: false, pools: [{name: other, count: 1, machineType: cx33, zones: [fsn1], volumes: [{name: data, sizeGB: 20}]}]}", 1},
	} {
		t.Run(name, func(t *testing.T) {
			w := smallCluster(t).Edit(tc.edit)
			for turn := 0; w.Turn() && !w.Condition(v1alpha1.ConditionUpToDate).Ok; turn++ {
				if turn > 200 {
					t.Fatalf("the edit does not end: %s", w.Summary())
				}
				if turn%tc.every != 0 {
					continue
				}
				steps, before := len(w.Talos.Log), everythingOutside(w)
				same(t, "Released", true, releasedCondition(w.Edit(release).Settle()).Ok)
				same(t, "steps", steps, len(w.Talos.Log))
				same(t, "the clouds", before, everythingOutside(w))
				same(t, "whether the talosconfig works", true, w.Talos.TalosconfigWorks(w.Object("handover").Data("talosconfig")))
				w.Edit(resume).Turn()
			}
			same(t, "nodes", 2, len(w.Ready().Nodes("")))
			same(t, "whether the first worker's server is gone", name == "Replacement", serverIDs(w)[w1] == "")
		})
	}
}

func TestTheHandoverHasTheKeysOfTheLastRotation(t *testing.T) {
	w := smallCluster(t)
	first := w.Object("pki").Data("secrets.yaml")
	reachPass(t, w.Edit(rotate), record.IssueOnWorkers)
	contains(t, "the message", released(t, w.Edit(release), "ReleasedUnfinished"), "rotation", "secrets-old.yaml")
	for key, want := range map[string][]byte{"secrets-old.yaml": first, "secrets-new.yaml": w.Object("pki-1").Data("secrets.yaml")} {
		same(t, "whether "+key+" has its bundle", true, string(want) == string(w.Object("handover").Data(key)))
	}

	nodes := w.Edit(resume).Ready().Nodes("")
	released(t, w.Edit(releaseAndGo), "Released")
	mustDelete(t, w)
	wantHandover(t, w, id+"handover", nodes)
}

func TestReleaseDuringARestore(t *testing.T) {
	w := backedUp(t)
	w.Edit(latest).Edit(force).Until(func() bool { return len(w.Talos.Ran("restore")) == 2 })
	contains(t, "the message", released(t, w.Edit(release), "ReleasedUnfinished"), "may have wiped etcd")
	same(t, "recoveries", 0, w.Talos.Etcd.Recoveries)
	wantRestored(t, w.Edit(resume).Settle().Wait(time.Hour).Ready())
}

func TestReleaseDuringAnImageBuild(t *testing.T) {
	t.Parallel()
	w := buildingClouds["Hetzner"].world(t)
	w.Talos.Fail = func(step task.Task) task.Code {
		if step.Imaging.Image != nil {
			return task.Transient
		}
		return task.Done
	}
	contains(t, "the message", released(t, w.Settle().Edit(release), "ReleasedUnfinished"), "image build at site eu", "never bootstrapped", "lacks kubeconfig, talosconfig")
}

func TestReleaseWaitsForACreationThatHasBegun(t *testing.T) {
	for name, providerAnswers := range map[string]bool{"ProviderAnswers": true, "ProviderIsDown": false} {
		t.Run(name, func(t *testing.T) {
			w := running(t).EditPool("general", "count: 4")
			for i := 0; i < 10 && !w.Server(w4).Exists(); i++ {
				w.Reconcile()
			}
			for w.Edit(release); releasedCondition(w).Reason == "" || strings.Contains(releasedCondition(w).Message, "Job"); {
				w.Reconcile()
			}
			w.Reconcile()
			contains(t, "Released", releasedCondition(w).Message, "creation of "+w4)
			same(t, "its policies", []string{"Observe", "Create"}, world.Policies(w.Server(w4)))
			if !providerAnswers {
				w.Wait(time.Hour).Reconcile()
			}
			contains(t, "the message", released(t, w, "ReleasedUnfinished"), "No check has seen "+w4+" join")
			same(t, "whether it exists", providerAnswers, serverIDs(w)[w4] != "")
			same(t, "whether its id is known", providerAnswers, w.Server(w4).Annotation("crossplane.io/external-name") != "")
		})
	}
}

func TestReleaseFindsWhatCrossplaneHasLostTrackOf(t *testing.T) {
	for name, lose := range map[string]func(*world.World){
		"One": func(w *world.World) {
			w.ForgetOne(slices.Min(slices.Collect(maps.Keys(w.Objects(v1alpha1.ComponentAPI)))))
		},
		"All": (*world.World).Forget,
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			before := everythingOutside(w)
			lose(w)
			released(t, w.Edit(releaseAndGo), "Released")
			mustDelete(t, w)
			same(t, "the clouds", before, everythingOutside(w))
		})
	}
}

func TestAReleasedClusterIsLeftToItsNewOwner(t *testing.T) {
	eachExample(t, func(t *testing.T, name string) {
		w := world.Running(t, name)
		released(t, w.Edit(releaseAndGo), "Released")
		for node := range w.Objects(v1alpha1.ComponentServer) {
			w.Destroy(w.Object(node).Name())
		}
		before := everythingOutside(w)
		w.Wait(time.Hour).Poll()
		released(t, w, "Released")
		same(t, "the clouds, after servers were deleted by hand", before, everythingOutside(w))
	})
}

func TestReleaseStopsTheAutoscaler(t *testing.T) {
	w, group := autoscaled(t)
	before := everythingOutside(w)
	released(t, w.Edit(release), "Released")
	same(t, "whether its Deployment exists", false, w.Object("autoscaler").Exists())
	must(t, w.Autoscaler.Resize(group, 1))
	must(t, w.Autoscaler.Remove(w1))
	released(t, w.Wait(time.Hour), "Released")
	same(t, "the clouds", before, everythingOutside(w))
	same(t, "steps", nil, w.Talos.Log)
}

func TestReleaseNamesTheHolderOfTheFloatingIP(t *testing.T) {
	w := running(t)
	contains(t, "the message", released(t, w.Edit(release), "Released"), "Floating IP stays with "+cp1)
}

func TestTheHandoverKeepsKeysThatAreLost(t *testing.T) {
	w := running(t)
	nodes := w.Nodes("")
	released(t, w.Edit(releaseAndGo), "Released")
	w.Vanish(w.Object("pki"))
	w.Vanish(w.Object("kubeconfig"))
	released(t, w, "Released")
	mustDelete(t, w)
	wantHandover(t, w, id+"handover", nodes)
}

func TestReleaseWaitsForOtherPipelineSteps(t *testing.T) {
	w := running(t)
	w.Edit(releaseAndGo)
	foreign := world.Parse(t, "{apiVersion: http.m.crossplane.io/v1alpha2, kind: Request, metadata: {name: dns, namespace: "+w.Namespace()+"}, spec: {forProvider: {}, managementPolicies: [Observe, Create, Delete]}}")[0]
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		rsp := w.Composer.Run(req)
		rsp.Desired.Resources["dns"] = &fnv1.Resource{Resource: foreign.Struct()}
		return rsp
	}
	same(t, "the reason", "ReleaseBlocked", releasedCondition(w.Settle()).Reason)
	contains(t, "the message", releasedCondition(w).Message, "Request dns")
	same(t, "whether it can be deleted", false, w.DeleteXR())

	foreign = foreign.With(nil, "spec", "managementPolicies").With(world.Parse(t, "managementPolicies: [Observe]")[0].Struct().GetFields()["managementPolicies"], "spec", "managementPolicies")
	released(t, w, "Released")
}

func TestReleaseDuringAnAdoption(t *testing.T) {
	t.Parallel()
	w, old := world.Adopting(t, world.AdoptingClouds[0])
	adoptUpTo(t, w.Edit(unprotected), "Join")
	same(t, "whether it can be deleted unreleased, with deletionProtection off", false, w.DeleteXR())
	before, members := everythingOutside(w), etcdMembers(w)
	contains(t, "the message", released(t, w.Edit(release), "ReleasedUnfinished"), "adoption is not finished")

	w.Edit(resume).Reconcile()
	same(t, "whether it can be deleted while the release is taken back", false, w.DeleteXR())
	wantAdoption(t, w.Ready(), "Joined")

	released(t, w.Edit(release).Edit("adopt: {stage: ControlPlanes}"), "ReleasedUnfinished")
	mustDelete(t, w)
	same(t, "the clouds", before, everythingOutside(w))
	same(t, "etcd's members", members, etcdMembers(w))
	same(t, "old nodes", allOldNodes, old.Running())
}

func TestReleaseWaitsForTheTeardownToGo(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot")
	withAPIServer(t, w, "")
	armed := w.Ready().Objects(v1alpha1.ComponentTeardown)
	same(t, "what waits for a deletion", 2, len(armed))
	released(t, w.Edit(release), "Released")
	same(t, "what waits for it after the release", 0, len(w.Objects(v1alpha1.ComponentTeardown)))

	req := w.Request
	req.Observed.Resources["teardown"] = &fnv1.Resource{Resource: armed["teardown"].Struct()}
	w.Response = w.Composer.Run(req)
	contains(t, "Released, while one is observed", releasedCondition(w).Reason+releasedCondition(w).Message, "Releasing", v1alpha1.KindTeardown)

	same(t, "what waits for it once the release is taken back", 2, len(w.Edit(resume).Ready().Objects(v1alpha1.ComponentTeardown)))
}
