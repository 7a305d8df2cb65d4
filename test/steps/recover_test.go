package steps

import (
	"bytes"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const (
	restoreMark = "function-talos-cluster-restore"
	poolLabel   = `{machine: {nodeLabels: {` + v1alpha1.LabelPool + `: general}}}`
)

// newBlank is a cluster that waits for its first etcd.
var newBlank = layout{controlPlanes: 3, workers: 1, restorable: true, noBootstrap: true, patches: []string{poolLabel}}

func (c *cluster) setConfigMap(name, key string) {
	o := applycorev1.ConfigMap(name, metav1.NamespaceSystem).WithData(map[string]string{key: "set"})
	must(c.kube.CoreV1().ConfigMaps(metav1.NamespaceSystem).Apply(c.t.Context(), o, metav1.ApplyOptions{FieldManager: "test"}))
}

// configMap returns the keys.
func (c *cluster) configMap(name string) string {
	o, err := c.kube.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(c.t.Context(), name, metav1.GetOptions{})
	if kerrors.IsNotFound(err) {
		return ""
	}
	return strings.Join(slices.Sorted(maps.Keys(must(o, err).Data)), " ")
}

func (c *cluster) nodeNames() []string {
	var names []string
	for _, n := range must(c.kube.CoreV1().Nodes().List(c.t.Context(), metav1.ListOptions{})).Items {
		names = append(names, n.Name)
	}
	return names
}

func (c *cluster) addNodeObject(name string, labels map[string]string) {
	must(c.kube.CoreV1().Nodes().Create(c.t.Context(), &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}}, metav1.CreateOptions{}))
}

// awaitControlPlanes waits until each that is on has booted far enough to be probed.
func (c *cluster) awaitControlPlanes() {
	for _, n := range c.nodes {
		if n.ControlPlane && !n.Lost {
			running(c, n.Name)
			c.answers(n.Name)
		}
	}
}

func (c *cluster) upload(name string, snapshot []byte) {
	must(c.talosctl(name, ours().access.Talos).EtcdRecover(c.t.Context(), bytes.NewReader(snapshot)))
}

// uploaded gives cp1 a snapshot with the ConfigMap "saved" and the Node of a worker that is gone. The backend then loses the former.
func uploaded(c *cluster, _ string) {
	c.setConfigMap("saved", "before")
	c.addNodeObject("gone", map[string]string{v1alpha1.LabelPool: "general"})
	snapshot := must(c.layout.datastore.Snapshot())
	c.setConfigMap("saved", "after")
	c.upload("cp1", snapshot)
}

func recovering(changes ...change) func(*cluster) task.Task {
	return func(c *cluster) task.Task {
		c.awaitControlPlanes()
		for _, ch := range changes {
			ch(c, "cp1")
		}
		return c.restoreTask(task.Recover)
	}
}

// recovered is what a restore has made of a cluster.
type recovered struct {
	Recoveries     int
	Saved, Mark    string
	Members, Nodes []string
}

var whole = recovered{Recoveries: 1, Saved: "before", Mark: restoreToken, Members: allThree, Nodes: []string{"cp1", "cp2", "cp3", "w1"}}

func observeRecovered(c *cluster, _ task.Task) recovered {
	if c.Recoveries() == 0 {
		return recovered{}
	}
	c.settle()
	return recovered{Recoveries: c.Recoveries(), Saved: c.configMap("saved"), Mark: c.configMap(restoreMark), Members: c.Members(), Nodes: c.nodeNames()}
}

func TestRecover(t *testing.T) {
	t.Parallel()
	restarts := []string{"cp1 Bootstrap", "cp1 ServiceRestart", "cp2 ServiceRestart", "cp3 ServiceRestart", "w1 ServiceRestart"}
	and := func(writes ...string) result {
		return result{Writes: slices.Sorted(slices.Values(slices.Concat(restarts, writes)))}
	}
	sees := func(changes ...change) scenario { return scenario{layout: newBlank, arrange: recovering(changes...)} }
	gaveUp := func(c *cluster, name string) { c.TimeOutJoin(name) }
	hasNode := func(c *cluster, name string) { c.addNodeObject(name, nil) }
	slow := faulty(faketalos.Faults{SlowRecovery: true})
	asked := func(c *cluster, name string) {
		if err := c.talosctl(name, ours().access.Talos).Bootstrap(c.t.Context(), &machine.BootstrapRequest{RecoverEtcd: true}); err != nil {
			c.t.Fatal(err)
		}
	}
	// afterBootstrap acts once, at the first call that follows a bootstrap.
	afterBootstrap := func(s scenario, act func(*cluster)) scenario {
		var once sync.Once
		seen := make(chan struct{}, 1)
		s.during = func(c *cluster, call faketalos.Call) {
			if strings.HasSuffix(call.Method, "/Bootstrap") {
				once.Do(func() { seen <- struct{}{} })
				return
			}
			select {
			case <-seen:
				act(c)
			default:
			}
		}
		return s
	}
	noCNILayout := newBlank
	noCNILayout.patches = []string{poolLabel, noCNI}

	runCases(t, map[string]testCase[recovered]{
		"NewCluster": {reason: "The snapshot's data is served, and its stale Node is gone.", args: sees(uploaded), want: and(), after: whole},
		"NoCNI":      {reason: "No Node has to be Ready.", args: scenario{layout: noCNILayout, arrange: recovering(uploaded)}, want: and(), after: whole},
		"GaveUp": {
			reason: "The bootstrap restarts cp1's etcd, and only a reboot that of cp2.",
			args:   sees(uploaded, gaveUp, other("cp2", gaveUp)), want: and("cp2 Reboot"), after: whole,
		},
		"RebootedBeforeTheRestore": {
			reason: "The reboot forgets the request, and keeps the snapshot.",
			args: afterBootstrap(sees(uploaded, slow), func(c *cluster) {
				c.PowerOn("cp1")
				c.Break("cp1", faketalos.Faults{})
			}),
			want: and(), after: whole,
		},
		"AskedTwice": {
			reason: "A second request leaves the restored etcd stopped, until a reboot.",
			args:   afterBootstrap(sees(uploaded, slow, asked), func(c *cluster) { c.Break("cp1", faketalos.Faults{}) }),
			want:   and("cp1 Reboot"), after: whole, says: "rebooted cp1, which has restored the snapshot but stopped etcd",
		},
		"GaveUpLater": {
			reason: "It may run pods by then, so it is drained first.",
			args: afterBootstrap(sees(other("cp3", hasNode), uploaded, slow), func(c *cluster) {
				c.TimeOutJoin("cp3")
				c.Break("cp1", faketalos.Faults{})
			}),
			want: and("cp3 Reboot"), after: whole,
		},
		"OneLost": {
			reason: "A server that has gone since the wipe is not waited for.",
			args:   sees(uploaded, other("cp3", serverGone), func(c *cluster, _ string) { c.get("cp3").Configured = false }),
			want:   result{Writes: []string{"cp1 Bootstrap", "cp1 ServiceRestart", "cp2 ServiceRestart", "w1 ServiceRestart"}},
			after:  recovered{Recoveries: 1, Saved: "before", Mark: restoreToken, Members: []string{"cp1", "cp2"}, Nodes: []string{"cp1", "cp2", "w1"}},
		},
		"NoSnapshot": {
			reason: "No empty etcd is founded in its place.",
			args:   sees(), want: result{Code: task.NothingToRecover}, cause: "cp1 has no snapshot to recover etcd from",
		},
		"BadSnapshot": {
			reason: "Talos takes the request, and fails later.",
			args:   sees(func(c *cluster, name string) { c.upload(name, []byte("no snapshot")) }),
			want:   result{Code: task.NothingToRecover, Writes: []string{"cp1 Bootstrap"}}, cause: "Talos on cp1 cannot restore the snapshot",
		},
		"BreaksOff": {
			reason: "Half a restore is no data to wait for.",
			args:   scenario{layout: newBlank, impatient: true, arrange: recovering(uploaded, faulty(faketalos.Faults{Recovery: true}))},
			want:   result{Code: task.NothingToRecover, Writes: []string{"cp1 Bootstrap"}},
		},
		"OneSilent": {
			reason: "It may have data.",
			args:   scenario{layout: newBlank, timeoutAt: "cannot reach cp3", arrange: recovering(uploaded, other("cp3", dead))},
			want:   result{Code: task.Unreachable},
		},
		"Survivor": {
			reason: "It would go on as the old cluster.",
			args: scenario{layout: restorableTrio, timeoutAt: "no leader", arrange: recovering(quorumLost, func(c *cluster, name string) {
				c.replaceServer(name, "", faketalos.DefaultHardware())
				c.awaitControlPlanes()
			}, uploaded)},
			want: result{Code: task.ClusterDown}, cause: "etcd has data on cp2, cp3, but no leader",
		},
		"NoNodes": {
			reason: "There is nothing to start etcd on.",
			args:   scenario{layout: newBlank, arrange: edited(recovering(), func(t *task.Task) { t.Nodes = nil })}, want: result{Code: task.BadTask},
		},
	}, observeRecovered)
}

// replaceServer boots another server with a node's name, addresses and config.
func (c *cluster) replaceServer(name, id string, hardware faketalos.Hardware) {
	n := c.get(name)
	c.PowerOff(name)
	c.Remove(name)
	m := standin.Machine{Name: name, ID: id, Platform: "hcloud", PrivateIP: netip.MustParseAddr(n.Address), UserData: c.configs[n.State.Revision]}
	m.PublicIPv4, _ = netip.ParseAddr(n.Endpoint)
	if err := c.AddWith(m, faketalos.Image{Talos: c.layout.talos}, hardware); err != nil {
		c.t.Fatal(err)
	}
}

// The API server and etcd are real, and the restore goes through all three stages.
func TestRealRestore(t *testing.T) {
	t.Parallel()
	b, server := startBucket(t), kube.Start(t)
	c := newCluster(t, layout{controlPlanes: 3, workers: 6, patches: []string{poolLabel}, backend: server.Config, datastore: server})
	c.setConfigMap("saved", "before")
	published := c.kube.CoreV1().ConfigMaps(metav1.NamespaceDefault)
	must(published.Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "kube-root-ca.crt"}, Data: map[string]string{"ca.crt": "from before a rotation"}}, metav1.CreateOptions{}))
	c.addNodeObject("virtual", nil)
	leftCordoned(c, "w1")
	c.patchNode("w1", `{"metadata":{"annotations":{"talos.fn.crossplane.io/leaving":"true"}}}`)
	c.patchNode("w2", `{"spec":{"unschedulable":true}}`)
	c.patchNode("w4", `{"spec":{"providerID":"hcloud://4"}}`)
	uids := map[string]string{}
	for _, name := range c.nodeNames() {
		uids[name] = string(c.object(name).UID)
	}
	c.mustRun(b.backupTask(c))

	c.setConfigMap("saved", "after")
	c.setConfigMap("later", "after")
	serverGone(c, "w3")
	c.forget("w3")
	c.replaceServer("w4", "44", faketalos.DefaultHardware())
	c.add("w7", true).Endpoint = ""
	c.settle()
	quorumLost(c, "")
	c.PowerOff("w6")
	// Its kubelet is down, so the Node keeps the UUID of the first mainboard.
	c.replaceServer("w5", "", faketalos.Hardware{UUID: "9d1f6c0e-52b7-4a83-b6e4-7c30a2f815d9"})
	c.Break("w5", faketalos.Faults{Kubelet: true})

	for _, stage := range []task.RestoreStage{task.Verify, task.Wipe} {
		same(t, "The stage succeeds.", task.Done, c.exec(t.Context(), b.restoreTask(c, stage), step.Env{Grace: time.Nanosecond}, &journal{}))
	}
	same(t, "A silent worker does not fail the recovery.", task.Done, c.exec(t.Context(), b.restoreTask(c, task.Recover), step.Env{Grace: 5 * time.Second}, &journal{}))
	c.Break("w5", faketalos.Faults{})
	c.PowerOn("w6")

	same(t, "A Node that has left is gone, one that came later is back, and one that is not ours stays.", recovered{
		Recoveries: 1, Saved: "before", Mark: restoreToken, Members: allThree,
		Nodes: []string{"cp1", "cp2", "cp3", "virtual", "w1", "w2", "w4", "w5", "w6", "w7"},
	}, observeRecovered(c, task.Task{}))
	same(t, "What was written after the backup is gone.", "", c.configMap("later"))
	same(t, "Pods get the present authority.", string(ours().access.Kubernetes.CA), must(published.Get(t.Context(), "kube-root-ca.crt", metav1.GetOptions{})).Data["ca.crt"])
	var renewed, cordoned []string
	for _, name := range c.nodeNames() {
		node := c.object(name)
		if string(node.UID) != uids[name] {
			renewed = append(renewed, name)
		}
		if node.Spec.Unschedulable || node.Annotations["talos.fn.crossplane.io/leaving"] != "" {
			cordoned = append(cordoned, name)
		}
	}
	same(t, "A machine does not keep the Node of an earlier one of its name.", []string{"w4", "w5", "w7"}, renewed)
	same(t, "Only a step's cordon is lifted.", []string{"w2"}, cordoned)
	same(t, "It has done no harm.", nil, c.harms())
	later := b.restoreTask(c, task.Recover)
	later.Restoration.Token = "later"
	c.mustRun(later)
	same(t, "The same restore does not run again, even after a later one.", task.NotNeeded, c.exec(t.Context(), b.restoreTask(c, task.Verify), step.Env{Grace: patience}, &journal{}))
}

func TestRealRestoreOfAFullEtcd(t *testing.T) {
	t.Parallel()
	const quota = 2 << 30
	b := startBucket(t)
	cases := map[string]struct {
		reason string
		args   int64
		want   task.Code
		after  []faketalos.Alarm
	}{
		"Fragmented": {reason: "The alarm comes back with the snapshot, and is ended.", args: quota / 4},
		"Full":       {reason: "Only deleting objects helps.", args: quota, want: task.EtcdFull, after: []faketalos.Alarm{faketalos.NoSpace}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCluster(t, restorableSingle)
			c.SetEtcdSize("cp1", quota, tc.args)
			c.RaiseAlarm("cp1", faketalos.NoSpace)
			c.mustRun(b.backupTask(c))
			c.Damage("cp1")
			c.finishStage(b.restoreTask(c, task.Wipe))
			got, _ := c.play(b.restoreTask(c, task.Recover), scenario{})
			same(t, tc.reason, result{Code: tc.want}, result{Code: got.Code, Harms: got.Harms})
			same(t, tc.reason, tc.after, c.Alarms())
			same(t, "The member is defragmented.", tc.args, c.EtcdSize("cp1"))
		})
	}
}

func TestRecoverPassesOverARefusedCleanUp(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{controlPlanes: 1, restorable: true, noBootstrap: true})
	got, log := c.play(recovering(uploaded)(c), scenario{impatient: true, noReport: true, loses: func(_ *cluster, call faketalos.Call) bool {
		return strings.HasPrefix(call.Method, "DELETE /api/v1/nodes/")
	}})
	same(t, "A webhook that waits for workers must not keep them from being configured.", task.Done, got.Code)
	if !strings.Contains(log, "continuing: the cluster refused a part of the clean-up") {
		t.Errorf("the log does not say what was left:\n%s", log)
	}
}

func TestRecoverPassesOverSilentWorkers(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{controlPlanes: 1, restorable: true, noBootstrap: true})
	todo := recovering(uploaded)(c)
	for i := range 500 {
		todo.Restoration.Workers = append(todo.Restoration.Workers, task.Node{Name: fmt.Sprint("w", i), Address: fmt.Sprintf("10.1.%d.%d", i/250, 1+i%250)})
	}
	got, log := c.play(todo, scenario{impatient: true})
	same(t, "They do not fail the step.", result{Writes: []string{"cp1 Bootstrap", "cp1 ServiceRestart"}}, got)
	if !strings.Contains(log, "continuing without w0, w1, w10") {
		t.Error("the log does not name the workers that were left out")
	}
}

func TestKilledAtEachCallOfARestore(t *testing.T) {
	t.Parallel()
	b := startBucket(t)
	for _, killed := range restoreStages {
		t.Run(string(killed), func(t *testing.T) {
			t.Parallel()
			s := &sweep{}
			s.each(t, 5, func(t *testing.T) {
				b.restoreWith(t, func(c *cluster, todo task.Task) {
					if todo.Restoration.Stage == killed {
						s.kill(c, todo)
					}
				})
			})
		})
	}
}

func TestRealRestoreWithEachReplyLost(t *testing.T) {
	t.Parallel()
	b, s := startBucket(t), &sweep{writesOnly: true}
	s.each(t, 8, func(t *testing.T) {
		b.restoreWith(t, func(c *cluster, _ task.Task) {
			c.Intercept(func(call faketalos.Call) faketalos.Fate {
				if s.pick(call) {
					return faketalos.ReplyLost
				}
				return faketalos.Served
			})
		})
	})
}

var restoreStages = []task.RestoreStage{task.Verify, task.Wipe, task.Recover}

// restoreWith restores a cluster that has lost its quorum, and calls before ahead of each stage.
func (b bucket) restoreWith(t *testing.T, before func(*cluster, task.Task)) {
	t.Helper()
	c := newCluster(t, layout{controlPlanes: 3, workers: 1, restorable: true, patches: []string{poolLabel}})
	defer c.Intercept(nil)
	c.setConfigMap("saved", "before")
	c.addNodeObject("gone", map[string]string{v1alpha1.LabelPool: "general"})
	b.backUpOn(c, 1)
	c.setConfigMap("saved", "after")
	quorumLost(c, "")
	for _, stage := range restoreStages {
		todo := b.restoreTask(c, stage)
		before(c, todo)
		c.finishStage(todo)
	}
	same(t, "The cluster ends whole.", whole, observeRecovered(c, task.Task{}))
	same(t, "There never was a second etcd.", nil, c.harms())
}

// finishStage gives a stage with no grace more runs, because it takes a node that a killed run has reset for silent.
func (c *cluster) finishStage(t task.Task) {
	c.t.Helper()
	c.until("the stage succeeds", func() bool {
		code := c.exec(c.t.Context(), t, step.Env{Grace: graceFor(t)}, &journal{})
		if _, silent := code.Failed(); code != task.Done && (t.Restoration.Stage != task.Wipe || (!silent && code != task.Unreachable)) {
			c.t.Fatalf("%s exited with %d", t.Restoration.Stage, code)
		}
		return code == task.Done
	})
}

// The other tests want no harm, which proves something only if it is possible and seen.
func TestFakeRecordsHarmfulBootstraps(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		reason string
		args   *machine.BootstrapRequest
		want   faketalos.Harm
	}{
		"Plain":   {"It founds an empty etcd, whatever was uploaded.", &machine.BootstrapRequest{}, faketalos.SecondBootstrap},
		"Recover": {"The others go on as the old cluster.", &machine.BootstrapRequest{RecoverEtcd: true}, faketalos.SplitBrain},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCluster(t, restorableTrio)
			quorumLost(c, "")
			c.replaceServer("cp1", "", faketalos.DefaultHardware())
			recovering(uploaded)(c)
			if err := c.talosctl("cp1", ours().access.Talos).Bootstrap(t.Context(), tc.args); err != nil {
				t.Fatalf("the node refused: %v", err)
			}
			c.until("cp1 has data", func() bool { return len(c.HoldEtcdData()) == 3 })
			same(t, tc.reason, []faketalos.Harm{tc.want}, slices.Compact(c.harms()))
		})
	}
}
