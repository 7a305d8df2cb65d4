package steps

import (
	"context"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakekube"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

const (
	mebibyte = 1 << 20

	raisedQuota = `{cluster: {etcd: {extraArgs: {quota-backend-bytes: "4294967296"}}}}`
)

// databases is what etcd is left with: each control plane's size in MiB, and the alarms.
type databases struct {
	Sizes  []int64
	Alarms []faketalos.Alarm
}

func observeDatabases(c *cluster, t task.Task) databases {
	d := databases{Alarms: c.Alarms()}
	for _, n := range t.ControlPlanes {
		d.Sizes = append(d.Sizes, c.EtcdSize(n.Name)/mebibyte)
	}
	return d
}

// sized sets the databases of the named members, or of all, in MiB.
func sized(size, inUse int64, names ...string) change {
	return func(c *cluster, _ string) {
		for _, n := range c.task(task.Check, names...).Nodes {
			c.SetEtcdSize(n.Name, size*mebibyte, inUse*mebibyte)
		}
	}
}

func alarmed(name string, alarm faketalos.Alarm) change {
	return func(c *cluster, _ string) { c.RaiseAlarm(name, alarm) }
}

// defragment is a task without credentials for Kubernetes, which may be down while etcd is full.
func defragment(changes ...change) func(*cluster) task.Task {
	return edited(check(changes...), func(t *task.Task) { t.Kind, t.Nodes, t.Access.Kubernetes = task.Defragment, nil, task.Credentials{} })
}

func TestDefragment(t *testing.T) {
	t.Parallel()
	// cp1 leads.
	all := []string{"cp2 EtcdDefragment", "cp3 EtcdDefragment", "cp1 EtcdForfeitLeadership", "cp1 EtcdDefragment"}
	allAndDisarm := slices.Concat(all, []string{"cp1 EtcdAlarmDisarm"})
	fragmented, full := sized(900, 300), alarmed("cp2", faketalos.NoSpace)
	untouched, stillFull := []int64{900, 900, 900}, []faketalos.Alarm{faketalos.NoSpace}
	succeeds := func(l layout, changes ...change) scenario {
		return scenario{layout: l, noReport: true, arrange: defragment(changes...)}
	}
	fails := func(l layout, changes ...change) scenario {
		return scenario{layout: l, impatient: true, arrange: defragment(changes...)}
	}
	refused := result{Code: task.QuorumAtRisk}
	with := func(s scenario, during func(*cluster, faketalos.Call)) scenario {
		s.during = during
		return s
	}
	runCases(t, map[string]testCase[databases]{
		"NotWorthIt": {reason: "Too little would be freed.", args: succeeds(trio, sized(900, 600)), after: databases{Sizes: untouched}},
		"All": {
			reason: "The leader goes last, and hands over first.",
			args:   succeeds(trio, fragmented), want: result{Writes: all}, after: databases{Sizes: []int64{300, 300, 300}},
		},
		"OneFollower": {
			reason: "A leader that is left alone keeps leading.",
			args:   succeeds(trio, sized(900, 300, "cp3")), want: result{Writes: []string{"cp3 EtcdDefragment"}}, after: databases{Sizes: []int64{24, 24, 300}},
		},
		"OnlyMember": {
			reason: "There is nobody to hand over to.",
			args:   succeeds(single, fragmented), want: result{Writes: []string{"cp1 EtcdDefragment"}}, after: databases{Sizes: []int64{300}},
		},
		"NonMemberDown": {
			reason: "A control plane that has not joined is no part of the quorum.",
			args: succeeds(single, fragmented, func(c *cluster, _ string) {
				c.add("cp2", false)
				c.PowerOff("cp2")
			}),
			want: result{Writes: []string{"cp1 EtcdDefragment"}}, after: databases{Sizes: []int64{300, 0}},
		},
		"MemberDown": {
			reason: "With a second member stopped there would be no quorum.",
			args:   fails(trio, fragmented, other("cp3", dead)), want: refused, after: databases{Sizes: untouched},
			cause: "cannot stop an etcd member safely: cannot reach cp3: no answer",
		},
		"MemberGoesDown": {
			reason: "The others are looked at before each member.",
			args:   with(fails(trio, fragmented), on("EtcdDefragment", func(c *cluster) { c.Break("cp1", faketalos.Faults{TalosAPI: true}) })),
			want:   result{Code: task.QuorumAtRisk, Writes: all[:1]}, after: databases{Sizes: []int64{900, 300, 900}},
		},
		"MemberStaysDown": {
			reason: "No other member is touched until this one is back.",
			args: with(scenario{layout: trio, timeoutAt: "waiting: cannot list etcd's alarms on cp2", arrange: defragment(fragmented)},
				on("EtcdDefragment", func(c *cluster) { c.Break("cp2", faketalos.Faults{Etcd: true}) })),
			want: result{Code: task.NotRecovered, Writes: all[:1]}, after: databases{Sizes: untouched},
		},
		"KeepsFailing": {
			reason: "A member that cannot be defragmented is not stopped over and over.",
			args: scenario{layout: trio, arrange: defragment(fragmented), loses: func(_ *cluster, call faketalos.Call) bool {
				return strings.HasSuffix(call.Method, "EtcdDefragment")
			}},
			want: result{Code: task.Transient}, after: databases{Sizes: untouched}, cause: "cannot defragment etcd on cp2: no answer",
		},
		"UnknownMember": {
			reason: "Nothing tells whether it is healthy.",
			args:   fails(trio, fragmented, func(c *cluster, _ string) { c.forget("cp3") }),
			want:   result{Code: task.UnknownMember}, after: databases{Sizes: untouched[:2]},
		},
		"NoSpace": {
			reason: "Every member is defragmented, however little it frees, and then the alarm ends.",
			args:   succeeds(trio, sized(2048, 2000), full), want: result{Writes: allAndDisarm}, after: databases{Sizes: []int64{2000, 2000, 2000}},
		},
		"NoSpaceAndMemberDown": {
			reason: "The dead member cannot be replaced until etcd takes writes, so the others pause in turn.",
			args:   succeeds(trio, fragmented, full, other("cp3", dead)), after: databases{Sizes: []int64{300, 300, 900}},
			want: result{Writes: []string{"cp2 EtcdDefragment", "cp1 EtcdDefragment", "cp1 EtcdAlarmDisarm"}, Harms: []faketalos.Harm{faketalos.LostQuorum, faketalos.LostQuorum}},
		},
		"StillFull": {
			reason: "The alarm would be back at the next write.",
			args:   fails(trio, sized(2100, 2050), full),
			want:   result{Code: task.EtcdFull, Writes: all}, after: databases{Sizes: []int64{2050, 2050, 2050}, Alarms: stillFull},
			cause: "etcd on cp1 is defragmented, and the data in use still fills its quota of 2048 MiB",
		},
		"RaisedQuota": {
			reason: "The quota is the one in the node's config.",
			args:   succeeds(layout{controlPlanes: 3, patches: []string{raisedQuota}}, sized(4096, 3000), full),
			want:   result{Writes: allAndDisarm}, after: databases{Sizes: []int64{3000, 3000, 3000}},
		},
		"FullAgain": {
			reason: "The step does not claim a success that the next write undoes.",
			args:   with(fails(trio, sized(2048, 2047), full), on("EtcdAlarmDisarm", func(c *cluster) { sized(2048, 2048)(c, "") })),
			want:   result{Code: task.EtcdFull, Writes: allAndDisarm}, after: databases{Sizes: []int64{2048, 2048, 2048}, Alarms: stillFull},
			says: "fills its quota again",
		},
		"Corrupt": {
			reason: "Disarming would clear both alarms.",
			args:   fails(trio, fragmented, full, alarmed("cp3", faketalos.Corrupt)), want: refused,
			after: databases{Sizes: untouched, Alarms: []faketalos.Alarm{faketalos.NoSpace, faketalos.Corrupt}},
			cause: "cannot stop an etcd member safely: a member's data is damaged (alarm CORRUPT)",
		},
		"CorruptJustBeforeDisarming": {
			reason: "The alarms are listed again after the last member.",
			args: with(fails(single, fragmented, alarmed("cp1", faketalos.NoSpace)), func() func(*cluster, faketalos.Call) {
				var lists atomic.Int32
				// One list comes before the member, one sees it back, and one finds no member left.
				return on("EtcdAlarmList", func(c *cluster) {
					if lists.Add(1) > 3 {
						c.RaiseAlarm("cp1", faketalos.Corrupt)
					}
				})
			}()),
			want:  result{Code: task.QuorumAtRisk, Writes: []string{"cp1 EtcdDefragment"}},
			after: databases{Sizes: []int64{300}, Alarms: []faketalos.Alarm{faketalos.NoSpace, faketalos.Corrupt}},
		},
	}, observeDatabases)
}

func TestUpdateWhileEtcdIsFull(t *testing.T) {
	t.Parallel()
	whileFull := func(changes ...change) scenario {
		return scenario{layout: trio, arrange: update("cp1", append(changes, withPod, alarmed("cp2", faketalos.NoSpace))...)}
	}
	oneIsDead := whileFull(patched(raisedQuota), other("cp3", dead))
	oneIsDead.impatient = true
	runCases(t, map[string]testCase[updated]{
		"HigherQuota": {
			reason: "It is the only way out, and no Node can be cordoned.",
			args:   whileFull(patched(raisedQuota)), after: updated{InState: true, Reboots: 1},
			want: result{Writes: []string{"cp1 ApplyConfiguration", "cp1 Reboot"}, Harms: []faketalos.Harm{faketalos.Undrained}},
		},
		"OtherChange": {reason: "Nothing else is worth a reboot without a drain.", args: whileFull(patched(rebootPatch)), want: result{Code: task.EtcdFull}},
		"Upgrade":     {reason: "Nor is an upgrade beside it.", args: whileFull(patched(raisedQuota), upgraded), want: result{Code: task.EtcdFull}},
		"MemberDown":  {reason: "A bad config would take the second member for good.", args: oneIsDead, want: result{Code: task.QuorumAtRisk}},
	}, observeUpdate)
}

func TestDefragmentWaitsForTheMemberOfAKilledRun(t *testing.T) {
	t.Parallel()
	c := newCluster(t, trio)
	todo := defragment(sized(900, 300))(c)
	c.HoldDefragmentation("cp2", true)
	ctx, kill := context.WithCancel(t.Context())
	var killer sync.WaitGroup
	killer.Go(func() {
		defer kill()
		c.until("cp2 is being defragmented", func() bool { return c.EtcdSize("cp2") == 300*mebibyte })
	})
	c.exec(ctx, todo, step.Env{Grace: patience}, &journal{})
	killer.Wait()

	got, _ := c.play(todo, scenario{impatient: true})
	same(t, "etcd goes on with cp2, so no other member may stop.", result{Code: task.QuorumAtRisk}, got)

	c.HoldDefragmentation("cp2", false)
	got, _ = c.play(todo, scenario{noReport: true})
	same(t, "The next run does the rest.", result{Writes: []string{"cp3 EtcdDefragment", "cp1 EtcdForfeitLeadership", "cp1 EtcdDefragment"}}, got)
}

// reportedSizes runs the task, and returns its exit code and the sizes in its report.
func (c *cluster) reportedSizes(t task.Task, env step.Env) (task.Code, []task.EtcdMember) {
	c.t.Helper()
	management := fakekube.StartManagement(c.t)
	env.Management, t.Reporting = management.API, management.Reporting
	code := c.exec(c.t.Context(), t, env, &journal{})
	report := management.Take(code)
	if report == nil {
		c.t.Fatal("the step wrote no report")
	}
	return code, report.Etcd
}

func etcdMember(name string, size, inUse int64) task.EtcdMember {
	return task.EtcdMember{Name: name, Size: size * mebibyte, InUse: inUse * mebibyte}
}

func TestDefragmentReportsTheNewSizes(t *testing.T) {
	t.Parallel()
	c := newCluster(t, trio)
	code, sizes := c.reportedSizes(defragment(sized(900, 300, "cp1", "cp2"))(c), step.Env{Grace: patience})
	same(t, "The step succeeds.", task.Done, code)
	same(t, "Every member is listed.", []task.EtcdMember{etcdMember("cp1", 300, 300), etcdMember("cp2", 300, 300), etcdMember("cp3", 24, 16)}, sizes)
}

func TestCheckReportsEtcd(t *testing.T) {
	t.Parallel()
	sees := func(changes ...change) scenario {
		return scenario{layout: layout{controlPlanes: 3, workers: 1}, impatient: true, arrange: check(append([]change{sized(900, 300, "cp1")}, changes...)...)}
	}
	all := []task.EtcdMember{etcdMember("cp1", 900, 300), etcdMember("cp2", 24, 16), etcdMember("cp3", 24, 16)}
	full, noAPI := alarmed("cp3", faketalos.NoSpace), faulty(faketalos.Faults{APIServer: true})
	fillsUp := sees()
	fillsUp.during = on("MachineService/Version", func(c *cluster) { full(c, "") })
	runCases(t, map[string]testCase[[]task.EtcdMember]{
		"Healthy":    {reason: "Each member has its own size.", args: sees(), after: all},
		"MemberDead": {reason: "The others still have theirs.", args: sees(other("cp3", dead)), want: result{Code: task.NodeFailed(2)}, after: all[:2]},
		"NoQuorum": {
			reason: "A member tells its size without a leader.",
			args:   sees(other("cp2", dead), other("cp3", dead)), want: result{Code: task.ClusterDown}, after: all[:1],
		},
		"NoSpace": {
			reason: "The alarm is no node's fault.",
			args:   sees(full, other("w1", dead)), want: result{Code: task.EtcdFull}, after: all,
			cause: "etcd has reached its quota and refuses writes (alarm NOSPACE)",
		},
		"NoSpaceAndNoAPI": {
			reason: "The alarm comes first, because something can be done about it.",
			args:   sees(full, other("cp1", noAPI), other("cp2", noAPI), other("cp3", noAPI)), want: result{Code: task.EtcdFull}, after: all,
		},
		"NoSpaceMeanwhile": {reason: "The nodes that have seen the alarm are not blamed.", args: fillsUp, want: result{Code: task.EtcdFull}, after: all},
		"Corrupt":          {reason: "No defragmentation helps.", args: sees(alarmed("cp3", faketalos.Corrupt)), want: result{Code: task.NodeFailed(0)}, after: all},
	}, func(c *cluster, _ task.Task) []task.EtcdMember { return c.report.Etcd })
}

func TestCheckLeavesOutAMemberThatDropsPackets(t *testing.T) {
	t.Parallel()
	c := newCluster(t, layout{controlPlanes: 3, workers: 1})
	silent := c.get("cp3").Endpoint + ":"
	todo := c.task(task.Check, "w1")
	code, sizes := c.reportedSizes(todo, step.Env{Grace: patience, Dial: func(ctx context.Context, network, addr string) (net.Conn, error) {
		if strings.HasPrefix(addr, silent) {
			<-ctx.Done()
			return nil, ctx.Err()
		}
		return c.Dial(ctx, network, addr)
	}})
	same(t, "The worker is healthy.", task.Done, code)
	same(t, "The members that answer are listed.", []task.EtcdMember{etcdMember("cp1", 24, 16), etcdMember("cp2", 24, 16)}, sizes)
}
