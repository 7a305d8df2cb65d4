package steps

import (
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

var sparing = task.Removal{SpareData: true}

// removeOld also drops the node from later tasks.
func (c *cluster) removeOld(name string) *task.Node {
	n := c.get(name)
	c.mustRun(remove(name, sparing)(c))
	c.forget(name)
	return n
}

func (c *cluster) hasTalosInventory() bool {
	_, err := c.kube.CoreV1().ConfigMaps("kube-system").Get(c.t.Context(), "talos-bootstrap-manifests-inventory", metav1.GetOptions{})
	if !kerrors.IsNotFound(err) {
		must(0, err)
	}
	return err == nil
}

func disown(c *cluster) task.Task {
	t := c.task(task.Disown)
	t.Nodes = nil
	return t
}

func TestOldNodesAreNeverChanged(t *testing.T) {
	t.Parallel()
	c := newCluster(t, adopted(1, 1, 1, 0))
	onOld := func(kind task.Kind) task.Task {
		t := c.task(kind, "old-cp1")
		t.Nodes[0].State = c.get("cp1").State
		return t
	}
	restore := c.task(task.Restore, "cp1")
	restore.Restoration = task.Restoration{Token: "1", Stage: task.Wipe, Force: true}
	cases := map[string]struct {
		args task.Task
		want string
	}{
		"Configure": {onOld(task.Configure), "cannot configure old-cp1: it is from before the adoption"},
		"Update":    {onOld(task.Update), "cannot update old-cp1: it is from before the adoption"},
		"Reboot":    {onOld(task.Reboot), "cannot reboot old-cp1: it is from before the adoption"},
		"Reset":     {remove("old-w1", task.Removal{Reset: true})(c), "cannot reset old-w1"},
		"Namesake":  {edited(remove("old-w1", gently), func(t *task.Task) { t.Nodes[0].Old = false })(c), "has the same name"},
		"Bootstrap": {c.task(task.Bootstrap, "cp1"), "cannot bootstrap a cluster that is being adopted"},
		"Restore":   {restore, "cannot restore a cluster that is being adopted"},
		"Disown":    {disown(c), "while old-cp1 could list them again"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c.t = t
			got, _ := c.play(tc.args, scenario{during: func(_ *cluster, call faketalos.Call) { t.Errorf("the step has made a call: %+v", call) }})
			same(t, "The task is refused.", []any{task.BadTask, true}, []any{got.Code, strings.Contains(c.cause(), tc.want)})
		})
	}
}

func TestRemoveBesideOldNodes(t *testing.T) {
	t.Parallel()
	joined := adopted(1, 2, 1, 1)
	inZone := nodePatched(`{"metadata": {"labels": {"` + corev1.LabelTopologyZone + `": "a"}}}`)
	zonal := withVolume(csiVolume, labelIn(corev1.LabelTopologyZone, "a"))
	runCases(t, map[string]testCase[removed]{
		"LocalData": {
			reason: "Not even a pod is evicted.",
			args:   scenario{layout: joined, arrange: remove("old-w1", sparing, withProtectedPod, withLocalData)},
			want:   result{Code: task.HoldsData},
			after:  untouchedWorker,
		},
		"LocalDataByForce": {
			reason: "The user has given it up.",
			args:   scenario{layout: joined, arrange: remove("old-w1", task.Removal{SpareData: true, Force: true}, withLocalData)},
			want:   result{Writes: []string{"old-w1 Shutdown"}},
		},
		"OnlyOldNodesInTheZone": {
			reason: "The other old node will leave too.",
			args:   scenario{layout: joined, arrange: remove("old-w1", sparing, inZone, other("old-w2", inZone), zonal)},
			want:   result{Code: task.HoldsData},
			after:  untouchedWorker,
		},
		"NewNodeInTheZone": {
			reason: "The volume moves with its pod.",
			args:   scenario{layout: joined, arrange: remove("old-w1", sparing, inZone, other("w1", inZone), zonal)},
			want:   result{Writes: []string{"old-w1 Shutdown"}},
		},
		"UndoWithAnOldNodeInTheZone": {
			reason: "In an undo the old nodes stay.",
			args:   scenario{layout: joined, arrange: remove("w1", sparing, inZone, other("old-w1", inZone), zonal)},
			want:   result{Writes: []string{"w1 Shutdown"}},
		},
		"OldMemberDown": {
			reason: "Old members count.",
			args:   scenario{layout: adopted(2, 0, 2, 0), impatient: true, arrange: remove("cp1", gently, other("old-cp2", dead))},
			want:   result{Code: task.QuorumAtRisk},
			after:  untouchedControlPlane,
		},
		"NeverTakenForANewCluster": {
			reason: "An API that is down is no reason to skip the drain.",
			args: scenario{layout: adopted(1, 1, 0, 0), impatient: true, arrange: edited(
				remove("old-w1", sparing, other("old-cp1", faulty(faketalos.Faults{APIServer: true}))), unconfirmed)},
			want:  result{Code: task.ClusterDown},
			after: untouchedWorker,
		},
	}, observeRemove)
}

// There and back again: every old node leaves, is started again, and takes the cluster back.
func TestMoveAndUndo(t *testing.T) {
	t.Parallel()
	c := newCluster(t, adopted(2, 1, 1, 1))
	got, _ := c.play(c.task(task.Check), scenario{})
	same(t, "Old members are known, and old nodes have no state to drift from.", result{}, got)
	c.mustRun(c.inspection(task.BeforeJoin))

	var gone []*task.Node
	for _, name := range []string{"old-w1", "old-cp2", "old-cp1"} {
		todo := c.inspection(task.BeforeRemoval)
		for _, n := range gone {
			todo.Adoption.Inspection.RemovedNodes = append(todo.Adoption.Inspection.RemovedNodes, n.Name)
		}
		c.mustRun(todo)
		gone = append(gone, c.removeOld(name))
	}
	same(t, "Only the new member is left.", []string{"cp1"}, c.Members())

	c.nodes = append(c.nodes, gone...)
	c.inspects(misfitCase{"The user must start them.", before(task.BeforeUndo), []string{
		"old-cp2, old-cp1: its Talos API does not answer; start its server", "old-cp2, old-cp1, old-w1: it has not registered its Node again", "old-w1: its Talos API does not answer",
	}})
	for _, n := range gone {
		c.PowerOn(n.Name)
	}
	c.settle()
	c.mustRun(c.inspection(task.BeforeUndo))
	for _, name := range []string{"w1", "cp1"} {
		c.mustRun(remove(name, sparing)(c))
		c.forget(name)
	}
	same(t, "The old members have etcd again.", []string{"old-cp1", "old-cp2"}, c.Members())
	c.mustRun(c.inspection(task.BeforeJoin))
}

// Talos clears etcd's data only when a member leaves by itself (v1.13.9, etcd/etcd.go, LeaveCluster).
func TestMemberRemovedWhileDownDoesNotRejoin(t *testing.T) {
	t.Parallel()
	c := newCluster(t, adopted(2, 0, 1, 0))
	got, _ := c.play(remove("old-cp2", force, dead)(c), scenario{impatient: true})
	same(t, "It is removed.", task.Done, got.Code)
	c.PowerOn("old-cp2")
	c.until("its kubelet and its API server run", func() bool {
		return c.readiness("old-cp2") == corev1.ConditionTrue && c.Node("old-cp2").APIServer != ""
	})
	c.inspects(misfitCase{"The remedy is a reset.", before(task.BeforeUndo), []string{"API server is not ready", "it is unhealthy", "--system-labels-to-wipe EPHEMERAL"}})
}

func adoptionStories() map[string]story {
	shutDown := func(c *cluster, t task.Task) {
		wantRemoved(c, t)
		same(c.t, "It is off, and was not reset.", []any{false, 1}, []any{c.Node(t.Nodes[0].Name).On, c.Node(t.Nodes[0].Name).Boots})
	}
	kept := func(want removed) func(*cluster, task.Task) {
		return func(c *cluster, t task.Task) { same(c.t, "It is back in service.", want, observeRemove(c, t)) }
	}
	return map[string]story{
		"RemoveOldWorker":       {adopted(1, 1, 0, 0), remove("old-w1", sparing, withPod), shutDown},
		"RemoveOldControlPlane": {adopted(3, 0, 3, 0), remove("old-cp1", sparing, withPod), shutDown},
		"KeepOldWorker":         {adopted(1, 1, 0, 0), keep("old-w1", removedUntil("Shutdown")), kept(untouchedWorker)},
		"KeepOldControlPlane":   {adopted(3, 0, 3, 0), keep("old-cp1", removedUntil("EtcdForfeitLeadership")), kept(untouchedControlPlane)},
		"Disown": {adopted(1, 0, 1, 0), func(c *cluster) task.Task {
			c.removeOld("old-cp1")
			same(c.t, "Talos has an inventory.", true, c.hasTalosInventory())
			return disown(c)
		}, func(c *cluster, _ task.Task) { same(c.t, "It is gone.", false, c.hasTalosInventory()) }},
	}
}

func TestAdoptionKilledAtEachCall(t *testing.T) {
	t.Parallel()
	all := adoptionStories()
	for _, purpose := range []task.Purpose{task.BeforeJoin, task.BeforeRemoval, task.BeforeUndo} {
		all["InspectBefore-"+string(purpose)] = story{adopted(1, 1, 1, 1), before(purpose), func(c *cluster, _ task.Task) {
			c.inspects(misfitCase{"A misfit is still found.", before(purpose, other("old-w1", dead)), []string{"old-w1: its Talos API", "old-w1: its Node is not Ready"}})
		}}
	}
	killAtEachCall(t, all, 2)
}

func TestAdoptionReplyLostToEachWrite(t *testing.T) {
	t.Parallel()
	loseEachReply(t, adoptionStories(), 1)
}

func TestSyncBesideOldNodes(t *testing.T) {
	t.Parallel()
	flannelWith := func(args string) string {
		return `{cluster: {network: {cni: {name: flannel, flannel: {extraArgs: [` + args + `]}}}}}`
	}
	const regex = `--iface-regex=^10\.0\.(0|64)\.\d+$`
	l := adopted(1, 0, 0, 0).withOld("old", flannelWith(`--iface, eth1, -v=2`))
	l.backend = kube.Start(t).Config
	c := newCluster(t, l)
	daemonSet := func(name string) *appsv1.DaemonSet {
		return must(c.kube.AppsV1().DaemonSets("kube-system").Get(t.Context(), name, metav1.GetOptions{}))
	}
	must(c.kube.CoreV1().Namespaces().Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "addons"}}, metav1.CreateOptions{}))
	must(c.kube.CoreV1().Secrets("addons").Create(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "theirs"}, StringData: map[string]string{"token": "old"}}, metav1.CreateOptions{}))
	tuned := daemonSet("kube-flannel")
	tuned.Spec.Template.Spec.Containers[0].Image = "example.org/pinned"
	must(c.kube.AppsV1().DaemonSets("kube-system").Update(t.Context(), tuned, metav1.UpdateOptions{}))
	flannel := func() corev1.Container { return daemonSet("kube-flannel").Spec.Template.Spec.Containers[0] }
	oldFlannel, oldProxy := flannel(), daemonSet("kube-proxy")

	c.mustRun(c.sync())
	same(t, "An old control plane's manifests are not applied.", oldFlannel, flannel())

	const proxyImage = `{cluster: {proxy: {image: "example.org/proxy:v` + oldKube + `"}}}`
	c.layout.patches = []string{proxyImage, flannelWith(`'--iface-regex=^10\.0\.0\.\d+$'`)}
	c.add("cp1", true)
	c.settle()
	got, _ := c.play(c.sync(), scenario{})
	same(t, "A pattern that misses an old node would crash its Flannel.", result{Code: task.ObjectRejected}, got)

	c.layout.patches = []string{proxyImage, flannelWith(`'` + regex + `'`)}
	c.wantConfig("cp1", oldKube)
	c.mustRun(c.task(task.Update, "cp1"))
	todo := c.sync(secret("theirs", "new"), secret("ours", "new"))
	todo.Nodes[0].Taints = []task.Taint{{Key: "team", Effect: "NoSchedule"}}
	c.mustRun(todo)
	oldFlannel.Args = []string{"--ip-masq", "--kube-subnet-mgr", "-v=2", regex}
	same(t, "Flannel changes only in how it picks its link.", oldFlannel, flannel())
	same(t, "kube-proxy is as it was.", oldProxy, daemonSet("kube-proxy"))
	same(t, "An object from before is not taken over.", map[string]string{"theirs": "old", "ours": "new"}, c.secrets())
	same(t, "An old Node gets no taint.", false, slices.ContainsFunc(c.object("old-cp1").Spec.Taints, func(t corev1.Taint) bool { return t.Key == "team" }))
	generation := daemonSet("kube-flannel").Generation
	c.mustRun(todo)
	same(t, "Flannel restarts once.", generation, daemonSet("kube-flannel").Generation)

	c.removeOld("old-cp1")
	c.mustRun(disown(c))
	c.layout.old = oldLayout{}
	c.mustRun(c.sync())
	same(t, "The first sync afterwards takes Talos's manifests over.",
		[]any{"example.org/proxy:v" + oldKube, []string{"--ip-masq", "--kube-subnet-mgr", regex}}, []any{daemonSet("kube-proxy").Spec.Template.Spec.Containers[0].Image, flannel().Args})
	same(t, "It prunes only what the function has created.", map[string]string{"theirs": "old"}, c.secrets())
}
