package steps

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"filippo.io/age"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

const restoreToken = "0a1b2c3d4e5f"

// restoreTask lacks the store.
func (c *cluster) restoreTask(stage task.RestoreStage) task.Task {
	t := c.task(task.Restore)
	t.Nodes, t.Disruption, t.Restoration = slices.Clone(t.ControlPlanes), task.Disruption{}, task.Restoration{Stage: stage, Token: restoreToken}
	for _, n := range c.nodes {
		if stage == task.Recover && !n.ControlPlane {
			t.Restoration.Workers = append(t.Restoration.Workers, *n)
		}
		if stage == task.Recover && !n.Joining {
			t.Restoration.Joined = append(t.Restoration.Joined, n.Name)
		}
	}
	return t
}

// restoring backs the cluster up, and then changes cp1.
func (b bucket) restoring(stage task.RestoreStage, changes ...change) func(*cluster) task.Task {
	return func(c *cluster) task.Task {
		b.backUpOn(c, 1)
		for _, ch := range changes {
			ch(c, "cp1")
		}
		return b.restoreTask(c, stage)
	}
}

// quorumLost breaks etcd on cp2 and cp3 until they are wiped.
func quorumLost(c *cluster, _ string) {
	c.Damage("cp2")
	c.Damage("cp3")
}

// serverGone deletes a node's server behind the function's back.
func serverGone(c *cluster, name string) {
	c.PowerOff(name)
	c.Remove(name)
	c.get(name).Lost, c.get(name).Endpoint = true, ""
}

func forceRestore(t *task.Task) { t.Restoration.Force = true }

var allThree = []string{"cp1", "cp2", "cp3"}

// judged is what a stage that may refuse leaves behind.
type judged struct {
	WithData, Silent []string
	Verified         bool
}

func observeJudged(c *cluster, _ task.Task) judged {
	j := judged{WithData: c.HoldEtcdData(), Verified: c.report.Backup != ""}
	for _, n := range c.report.Nodes {
		same(c.t, "Only silent nodes are listed.", task.Unhealthy, n.Outcome)
		j.Silent = append(j.Silent, n.Name)
	}
	return j
}

// refusals hold for both stages, and none of them changes anything.
func (b bucket) refusals(stage task.RestoreStage) map[string]testCase[judged] {
	sees := func(changes ...change) scenario {
		return scenario{layout: restorableTrio, impatient: true, arrange: b.restoring(stage, changes...)}
	}
	editing := func(s scenario, edit func(*task.Task)) scenario {
		s.arrange = edited(s.arrange, edit)
		return s
	}
	asks := func(edit func(*task.Restoration)) scenario {
		return editing(sees(quorumLost), func(t *task.Task) { edit(&t.Restoration) })
	}
	truncated := func(c *cluster, _ string) {
		key := c.t.Name() + "/" + b.backups(c)[0]
		whole := b.Get(c.t, key)
		b.Put(c.t, key, whole[:len(whole)/2])
	}
	noAPIServers := func(c *cluster, _ string) {
		for _, name := range allThree {
			c.Break(name, faketalos.Faults{APIServer: true})
		}
	}
	noTalosAPI := faulty(faketalos.Faults{TalosAPI: true})
	allDead := []change{dead, other("cp2", dead), other("cp3", dead)}
	untouched := judged{WithData: allThree}
	const name = "demo-8889e7_20200101T000000Z_0123456789ab_abcdef.zip.age"

	return map[string]testCase[judged]{
		"Healthy": {reason: "A restore would lose data.", args: sees(), want: result{Code: task.StillServing}, after: untouched, cause: "etcd has quorum"},
		"OneDead": {reason: "Two of three have quorum.", args: sees(dead), want: result{Code: task.StillServing}, after: untouched},
		"NoSpace": {reason: "An alarm is no loss of quorum.", args: sees(alarmed("cp1", faketalos.NoSpace)), want: result{Code: task.StillServing}, after: untouched},
		"Corrupt": {reason: "Nor is this one.", args: sees(alarmed("cp1", faketalos.Corrupt), noAPIServers), want: result{Code: task.StillServing}, after: untouched},
		"NoAPIServer": {
			reason: "etcd is what counts.",
			args:   sees(noAPIServers), want: result{Code: task.StillServing}, after: untouched,
		},
		"NoTalosAPI": {
			reason: "A ready API server proves quorum too.",
			args:   sees(noTalosAPI, other("cp2", noTalosAPI), other("cp3", noTalosAPI)), want: result{Code: task.StillServing}, after: untouched,
		},
		"QuorumComesBack": {
			reason: "Members that are only booting are awaited.",
			args: scenario{layout: restorableTrio, during: on("ServiceList", func(c *cluster) { c.Break("cp2", faketalos.Faults{}) }), arrange: b.restoring(stage,
				dead, other("cp2", faulty(faketalos.Faults{Mount: true})))},
			want: result{Code: task.StillServing}, after: untouched,
		},
		"StillBooting": {
			reason: "A node that answers is not silent, however long it boots, and may bring quorum back.",
			args:   scenario{layout: restorableTrio, impatient: true, timeoutAt: "cp2 has not loaded", arrange: b.restoring(stage, dead, other("cp2", faulty(faketalos.Faults{Mount: true})))},
			want:   result{Code: task.ClusterDown}, after: untouched, cause: "cp2 has not loaded etcd yet",
		},
		"AlreadyRestored": {
			reason: "Not even force runs a restore twice.",
			args:   editing(sees(func(c *cluster, _ string) { c.setConfigMap(restoreMark, restoreToken) }), forceRestore),
			want:   result{Code: task.NotNeeded}, after: untouched,
		},
		"NoneAnswers": {
			reason: "A firewall looks the same.",
			args:   sees(allDead...), want: result{Code: task.Unreachable}, after: untouched,
			cause: "no control plane answers, so etcd may still have quorum: cannot reach cp1: no answer",
		},
		"NoneAnswersForced": {
			reason: "All are reported.",
			args:   editing(sees(allDead...), forceRestore), want: result{Code: task.NodeFailed(0)},
			after: judged{WithData: allThree, Silent: allThree, Verified: true},
		},
		"LostButAlive": {
			reason: "It is found through its peers, and would go on as the old cluster.",
			args:   sees(quorumLost, func(c *cluster, _ string) { c.get("cp2").Lost, c.get("cp2").Endpoint = true, "" }),
			want:   result{Code: task.StillAlive}, after: untouched, cause: "cp2 still answers, though its server seems to be gone",
		},
		"TwoSilent": {
			reason: "They could come back with their data, so the survivor is not wiped either.",
			args:   sees(other("cp2", dead), other("cp3", dead)), want: result{Code: task.NodeFailed(1)},
			after: judged{WithData: allThree, Silent: []string{"cp2", "cp3"}, Verified: true}, cause: "cannot reach cp2: no answer",
		},
		"AnotherMachineAnswers": {
			reason: "A machine that has not proved its name is never touched.",
			args:   sees(func(c *cluster, _ string) { c.usurp("cp3", "cp9", theirs().render("cp9", oldKube)) }, quorumLost),
			want:   result{Code: task.NodeFailed(2)}, after: judged{WithData: []string{"cp1", "cp2"}, Silent: []string{"cp3"}, Verified: true},
		},
		"SilentAndNoBackup": {
			reason: "No server is given up without a good backup.",
			args:   editing(sees(other("cp2", dead), other("cp3", dead)), func(t *task.Task) { t.Restoration.Backup = "yesterday" }),
			want:   result{Code: task.NoBackup}, after: untouched, says: `there is no backup "yesterday"`,
		},
		"Truncated": {
			reason: "The whole backup is verified first.",
			args:   sees(quorumLost, truncated), want: result{Code: task.DamagedBackup}, after: untouched,
			cause: "backup " + name + " is damaged: the object is truncated or altered",
		},
		"WrongIdentity": {
			reason: "The cause names the identity.",
			args:   asks(func(r *task.Restoration) { r.Identity = must(age.GenerateX25519Identity()).String() }),
			want:   result{Code: task.WrongIdentity}, after: untouched,
			cause: "the identity does not open backup " + name + ", which is encrypted to other recipients",
		},
		"OtherKeys": {
			reason: "This cluster could not read the snapshot's Secrets.",
			args:   asks(func(r *task.Restoration) { r.Backup, r.Origin.Keys = name, "ffffffffffff" }),
			want:   result{Code: task.ForeignBackup}, after: untouched, says: "is of a cluster with other keys",
		},
		"OlderKubernetes": {
			reason: "It could not read the snapshot's objects.",
			args:   asks(func(r *task.Restoration) { r.Origin.Kubernetes = "v1.33.0" }),
			want:   result{Code: task.UnsuitableBackup}, after: untouched, says: "it needs Kubernetes 1.34",
		},
		"BucketUnreachable": {
			reason: "The cause names the store.",
			args:   asks(func(r *task.Restoration) { r.Store.Endpoint = unreachableEndpoint }),
			want:   result{Code: task.StoreFailed}, after: untouched, says: "the store is unreachable",
		},
		"NoToken": {
			reason: "Every cluster would seem to have its mark.",
			args:   asks(func(r *task.Restoration) { r.Token = "" }), want: result{Code: task.BadTask}, after: untouched,
		},
		"UnknownStage": {
			reason: "It is not taken for a wipe.",
			args:   asks(func(r *task.Restoration) { r.Stage = "polish" }), want: result{Code: task.BadTask}, after: untouched,
		},
	}
}

func TestRealVerify(t *testing.T) {
	t.Parallel()
	b := startBucket(t)
	sees := func(changes ...change) scenario {
		return scenario{layout: restorableTrio, impatient: true, arrange: b.restoring(task.Verify, changes...)}
	}
	cases := b.refusals(task.Verify)
	cases["QuorumLost"] = testCase[judged]{reason: "It changes nothing.", args: sees(quorumLost), after: judged{WithData: allThree, Verified: true}}
	cases["AllLost"] = testCase[judged]{
		reason: "Servers that are gone need no force.",
		args:   sees(serverGone, other("cp2", serverGone), other("cp3", serverGone)), after: judged{Verified: true},
	}
	cases["NoNodes"] = testCase[judged]{
		reason: "A new cluster may have none yet.",
		args:   scenario{layout: layout{restorable: true, noBootstrap: true}, arrange: b.restoring(task.Verify)}, after: judged{Verified: true},
	}
	cases["BehindPeers"] = testCase[judged]{
		reason: "A node that only its peers can reach is not silent.",
		args:   sees(quorumLost, func(c *cluster, _ string) { c.get("cp2").Endpoint = "192.0.2.251" }), after: judged{WithData: allThree, Verified: true},
	}
	runCases(t, cases, observeJudged)
}

func TestRealWipe(t *testing.T) {
	t.Parallel()
	b := startBucket(t)
	sees := func(changes ...change) scenario {
		return scenario{layout: restorableTrio, impatient: true, arrange: b.restoring(task.Wipe, changes...)}
	}
	wipedAll, blank := result{Writes: []string{"cp1 EtcdRecover", "cp1 Reset", "cp2 Reset", "cp3 Reset"}}, judged{Verified: true}
	cases := b.refusals(task.Wipe)
	cases["QuorumLost"] = testCase[judged]{reason: "All are wiped, and the first gets the snapshot.", args: sees(quorumLost), want: wipedAll, after: blank}
	cases["EtcdPartition"] = testCase[judged]{
		reason: "From Talos 1.14 the data may not be on EPHEMERAL.",
		args: scenario{layout: layout{controlPlanes: 3, restorable: true, talos: nextTalos}, impatient: true, arrange: b.restoring(task.Wipe,
			quorumLost, func(c *cluster, name string) { c.PartitionEtcd(name) })},
		want: wipedAll, after: blank,
	}
	cases["NewCluster"] = testCase[judged]{
		reason: "Blank nodes are neither reset nor watched for the grace.",
		args:   scenario{layout: layout{controlPlanes: 3, restorable: true, noBootstrap: true}, arrange: b.restoring(task.Wipe)},
		want:   result{Writes: []string{"cp1 EtcdRecover"}}, after: blank,
	}
	cases["OneLost"] = testCase[judged]{
		reason: "Every node of a wipe must answer.",
		args:   sees(quorumLost, other("cp3", serverGone)), want: result{Code: task.NodeFailed(2)},
		after: judged{WithData: []string{"cp1", "cp2"}, Silent: []string{"cp3"}, Verified: true},
	}
	var resets atomic.Int32
	cases["NeverMounts"] = testCase[judged]{
		reason: "With force, a data partition that does not mount is wiped too.",
		args: scenario{
			layout: restorableSingle, impatient: true, arrange: edited(b.restoring(task.Wipe, faulty(faketalos.Faults{Mount: true})), forceRestore),
			during: func(c *cluster, call faketalos.Call) {
				if strings.HasSuffix(call.Method, "/Reset") {
					resets.Add(1)
				} else if resets.Load() > 0 {
					c.Break("cp1", faketalos.Faults{})
				}
			},
		},
		want: result{Writes: []string{"cp1 EtcdRecover", "cp1 Reset"}}, after: blank,
	}
	runCases(t, cases, observeJudged)

	t.Run("ElectionIsAwaited", func(t *testing.T) {
		t.Parallel()
		c := newCluster(t, restorableTrio)
		noEtcd := faulty(faketalos.Faults{Etcd: true})
		todo := b.restoring(task.Wipe, noEtcd, other("cp2", noEtcd))(c)
		log := &journal{watch: func(line string) {
			if strings.Contains(line, "may yet elect one") {
				c.Break("cp2", faketalos.Faults{})
			}
		}}
		same(t, "A moment without a leader is no disaster.", task.StillServing, c.exec(t.Context(), todo, step.Env{Grace: patience}, log))
		same(t, "Nothing is wiped.", allThree, c.HoldEtcdData())
	})

	t.Run("HealsDuringTheDownload", func(t *testing.T) {
		t.Parallel()
		c := newCluster(t, restorableTrio)
		todo := b.restoring(task.Wipe, dead, other("cp2", faulty(faketalos.Faults{Etcd: true})))(c)
		log := &journal{watch: func(line string) {
			if strings.HasPrefix(line, "verified backup") {
				c.Break("cp2", faketalos.Faults{})
			}
		}}
		same(t, "Health is judged again before the first wipe.", task.StillServing, c.exec(t.Context(), todo, step.Env{Grace: time.Nanosecond}, log))
		same(t, "Nothing is wiped.", allThree, c.HoldEtcdData())
	})

	t.Run("WipedNodeRejoins", func(t *testing.T) {
		t.Parallel()
		c := newCluster(t, restorableTrio)
		todo := edited(b.restoring(task.Wipe), forceRestore)(c)
		var hasRejoined atomic.Bool
		got, _ := c.play(todo, scenario{loses: func(c *cluster, call faketalos.Call) bool {
			if !strings.HasSuffix(call.Method, "/Reset") {
				return false
			}
			if call.Node == "cp1" && c.Node("cp1").Boots > 1 {
				hasRejoined.Store(true)
			}
			return call.Node != "cp1" && !hasRejoined.Load()
		}})
		same(t, "The step succeeds.", task.Done, got.Code)
		same(t, "cp1 has joined the two that still had quorum, and was wiped again.", true, c.Node("cp1").Boots >= 3)
		same(t, "No node has data.", nil, c.HoldEtcdData())
	})
}
