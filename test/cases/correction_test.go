package cases

import (
	"bytes"
	"slices"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const badName = "Not_A_Name"

func inlineManifest(name string) string {
	return `{cluster: {inlineManifests: [{name: own, contents: "{apiVersion: v1, kind: Namespace, metadata: {name: ` + name + `}}"}]}}`
}

func withManifest(name string) string {
	return "controlPlane: {patches: [{inline: " + inlineManifest(name) + "}]}"
}

// rejectBadManifests fails sync as the real step does. That takes the manifests from the
// first control plane which runs the config in the task, or else from the first of all.
func rejectBadManifests(w *world.World) *world.World {
	w.Talos.Fail = func(t task.Task) task.Code {
		if t.Kind != task.Sync || t.OnlyAdmins {
			return task.Done
		}
		i := slices.IndexFunc(t.ControlPlanes, func(n task.Node) bool {
			node := w.Talos.Node(n.Name)
			return node != nil && node.State.Revision == n.State.Revision
		})
		if bytes.Contains(w.Config(t.ControlPlanes[max(i, 0)].Name), []byte(badName)) {
			return task.ObjectRejected
		}
		return task.Done
	}
	return w
}

// No time passes in these, so the correction must not wait for a back-off either.
func TestACorrectedManifestGetsThrough(t *testing.T) {
	stuck := func(t *testing.T, w *world.World) {
		t.Helper()
		contains(t, "the conditions", w.Settle().Summary(), "step sync failed")
	}
	t.Run("InANewCluster", func(t *testing.T) {
		t.Parallel()
		w := rejectBadManifests(world.Example(t, "hcloud").Edit(withManifest(badName)))
		stuck(t, w)
		contains(t, "the config", string(w.Edit(withManifest("good")).Ready().Config(cp3)), "name: good")
	})
	t.Run("BesideAnotherChangeForSync", func(t *testing.T) {
		w := rejectBadManifests(running(t))
		stuck(t, w.Edit(withManifest(badName)).Settle().EditPool("general", "taints: [{key: a, effect: NoSchedule}]"))
		w.Edit(withManifest("good")).Ready()
		same(t, "taints", []task.Taint{{Key: "a", Effect: "NoSchedule"}}, w.Talos.Taints[w1])
	})
	t.Run("InASecret", func(t *testing.T) {
		t.Parallel()
		w := rejectBadManifests(world.Example(t, "hcloud").Edit("controlPlane: {patches: [{secretKeyRef: {name: own}}]}"))
		putSecret(t, w, "own", "patch.yaml", inlineManifest(badName))
		stuck(t, w)
		putSecret(t, w, "own", "patch.yaml", inlineManifest("good"))
		w.Ready()
	})
	t.Run("WhileAControlPlaneIsToBeReplaced", func(t *testing.T) {
		t.Parallel()
		w := rejectBadManifests(world.Example(t, "hcloud").Edit(withManifest(badName)))
		stuck(t, w)
		stuck(t, w.Edit("controlPlane: {machineType: cx33, rollout: {replacePolicy: Auto}}"))
		w.Edit(withManifest("good")).Ready()
		same(t, "the first control plane is left", false, slices.Contains(w.Nodes(""), cp1))
	})
}

func TestAFailedSyncStillHoldsWorkersBack(t *testing.T) {
	w := rejectBadManifests(running(t))
	w.Edit(withManifest(badName)).EditPool("general", sysctl).Settle()
	same(t, "updates", each("update", cp1, cp2, cp3), w.Talos.Ran("update"))
}

const ciliumRelease = "release-cilium.kube-system"

// breakCilium shows the function a Release that provider-helm has given up on, for as
// long as broken says so.
func breakCilium(t *testing.T, w *world.World, broken func() bool) {
	t.Helper()
	failed := world.Parse(t, `{status: {conditions: [{type: Ready, status: "False"}], atProvider: {state: failed, releaseDescription: no luck}}}`)[0]
	run := w.Run
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		if release := req.GetObserved().GetResources()[ciliumRelease]; release != nil && broken() {
			release.Resource = object.Of(release.GetResource()).With(failed.Struct().GetFields()["status"], "status").Struct()
		}
		return run(req)
	}
}

func TestAFailedCiliumUpgradeHoldsNothingElseBack(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "hcloud", "addons: {cni: {type: Cilium}}")
	breakCilium(t, w, func() bool { return true })
	w.EditPool("general", "count: 3").Edit(`addons: {charts: [{name: web, repository: "oci://example.org/charts", version: 1.0.0}]}`).Settle()
	same(t, "the new node", "Ready", node(t, w, w3).Phase)
	same(t, "the new chart is composed", true, w.Object("release-web.web").Exists())
	contains(t, "the conditions", w.Summary(), "no luck")
}

func TestACorrectedConfigGetsThroughBeforeThereIsAPodNetwork(t *testing.T) {
	t.Parallel()
	admission := func(plugin string) string {
		return "controlPlane: {patches: [{inline: {cluster: {apiServer: {extraArgs: {enable-admission-plugins: " + plugin + "}}}}}]}"
	}
	w := world.Example(t, "hcloud").Edit("addons: {cni: {type: Cilium}}").Edit(admission("AlwaysDeny"))
	broken := func() bool {
		return slices.ContainsFunc([]string{cp1, cp2, cp3}, func(name string) bool {
			return w.Talos.Node(name) == nil || bytes.Contains(w.Talos.Node(name).Config, []byte("AlwaysDeny"))
		})
	}
	breakCilium(t, w, broken)
	// The real update step waits for the Node to be Ready, unless it is told of no CNI.
	w.Talos.Fail = func(t task.Task) task.Code {
		if t.Kind == task.Update && broken() && !t.NoCNI {
			return task.NotRecovered
		}
		return task.Done
	}
	same(t, "a node without a pod network", "Joining", node(t, w.Settle(), cp1).Phase)
	w.Edit(admission("NodeRestriction")).Ready()
}
