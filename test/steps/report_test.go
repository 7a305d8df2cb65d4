package steps

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakekube"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

var revision = regexp.MustCompile(`\b[0-9a-f]{16}\b`)

func (c *cluster) cause() string {
	if c.report == nil {
		return ""
	}
	return revision.ReplaceAllString(c.report.Cause, "REVISION")
}

// wantAgreement derives the exit code from a report's nodes.
func (c *cluster) wantAgreement(t task.Task, r task.Report) {
	c.t.Helper()
	if t.Kind != task.Check || r.Code.BlamesCluster() || r.Code == task.Transient {
		same(c.t, "Only a check that has examined nodes lists them.", nil, r.Nodes)
		return
	}
	code, healthy := task.Done, 0
	for _, n := range r.Nodes {
		i := slices.IndexFunc(t.Nodes, func(o task.Node) bool { return o.Name == n.Name })
		if n.Outcome == task.Healthy {
			healthy++
			continue
		}
		if code = task.NodeFailed(i); n.Outcome == task.Drifted {
			code = task.NodeDrifted(i)
		}
		same(c.t, "Every node before the first bad one is listed as healthy.", i, healthy)
		break
	}
	same(c.t, "The exit code names the first bad node of the report.", r.Code, code)
}

func nodeReport(name string, outcome task.Outcome, reason string) task.NodeReport {
	return task.NodeReport{Name: name, Outcome: outcome, Talos: oldTalos, Kubelet: "v" + oldKube, Reason: reason}
}

func TestCheckReportsEveryNode(t *testing.T) {
	t.Parallel()
	sees := func(l layout, changes ...change) scenario {
		return scenario{layout: l, impatient: true, arrange: check(changes...)}
	}
	healthy := func(name string) task.NodeReport { return nodeReport(name, task.Healthy, "") }
	silent := func(name string) task.NodeReport {
		return nodeReport(name, task.Unhealthy, "cannot reach "+name+": no answer")
	}
	neverJoins := func(c *cluster, name string) {
		c.layout.patches = []string{live(faketalos.BreakKubelet)}
		c.add(name, true).Joining = true
		c.answers(name)
	}

	runCases(t, map[string]testCase[[]task.NodeReport]{
		"Healthy": {reason: "A check that passes still gives the versions.", args: sees(workers), after: []task.NodeReport{healthy("cp1"), healthy("w1"), healthy("w2")}},
		"SeveralBad": {
			reason: "The exit code names the first, and the report all. A dead node's versions come from its Node.",
			args: sees(layout{controlPlanes: 1, workers: 4},
				other("w1", upgraded), other("w2", dead), other("w4", faulty(faketalos.Faults{Kubelet: true}))),
			want:  result{Code: task.NodeDrifted(1)},
			cause: "w1 has Talos v1.13.8, not v1.13.9",
			after: []task.NodeReport{
				healthy("cp1"), nodeReport("w1", task.Drifted, "w1 has Talos v1.13.8, not v1.13.9"), silent("w2"), healthy("w3"),
				nodeReport("w4", task.Unhealthy, "w4 is not ready: a service is not healthy (kubelet)"),
			},
		},
		"NoNodeYet": {
			reason: "A node that is joining is awaited until the timeout. Talos tells its version, but there is no kubelet to ask.",
			args: scenario{layout: workers, impatient: true, timeoutAt: "w3 is not ready", arrange: edited(check(other("w3", neverJoins)), func(t *task.Task) {
				t.Nodes = t.Nodes[3:]
			})},
			want:  result{Code: task.NodeFailed(0)},
			after: []task.NodeReport{{Name: "w3", Outcome: task.Unhealthy, Talos: oldTalos, Reason: "w3 is not ready: a service is not healthy (kubelet)"}},
		},
		"ClusterDown": {
			reason: "No node is blamed.",
			args:   sees(workers, other("cp1", dead)),
			want:   result{Code: task.ClusterDown},
			cause:  "no control plane serves etcd: cannot reach cp1: no answer",
		},
	}, func(c *cluster, _ task.Task) []task.NodeReport { return c.report.Nodes })
}

// reported runs a task with Reporting, and returns its report.
func (c *cluster) reported(ctx context.Context, t task.Task, grace time.Duration, log *journal) *task.Report {
	c.t.Helper()
	management := fakekube.StartManagement(c.t)
	t.Reporting = management.Reporting
	r := management.Take(c.exec(ctx, t, step.Env{Grace: grace, Management: management.API}, log))
	if r == nil {
		c.t.Fatal("the step wrote no report")
	}
	c.wantAgreement(t, *r)
	return r
}

func outcomes(r *task.Report) []string {
	var all []string
	for _, n := range r.Nodes {
		all = append(all, n.Name+" "+string(n.Outcome))
	}
	return all
}

func TestCheckLeavesOutWhatItDoesNotKnow(t *testing.T) {
	t.Parallel()
	// The task lists w1, which has drifted, and then w2. Calls to w2 are held until w1's examination is over.
	type args struct {
		// then runs once, while w2 is being examined.
		then func(c *cluster, timeOut func())
		fate faketalos.Fate
	}
	cases := map[string]struct {
		reason string
		args   args
		want   []string
	}{
		"Unhealthy": {
			reason: "A later node that fails in time, in a cluster that serves, is listed.",
			args:   args{then: func(*cluster, func()) {}, fate: faketalos.RequestLost},
			want:   []string{"w1 Drifted", "w2 Unhealthy"},
		},
		"OutOfTime": {
			reason: "A request that the deadline cut short is no finding.",
			args:   args{then: func(_ *cluster, timeOut func()) { timeOut() }, fate: faketalos.RequestLost},
			want:   []string{"w1 Drifted"},
		},
		"ClusterWentDown": {
			reason: "A worker cannot be reached without a control plane, which is not its fault.",
			args:   args{then: func(c *cluster, _ func()) { c.PowerOff("cp1") }},
			want:   []string{"w1 Drifted"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCluster(t, single)
			// A check's last act on a node that has no provider id is to give it one.
			hetznerWorker()(c, "w1")
			c.add("w2", true).Endpoint = ""
			c.settle()
			upgraded(c, "w1")

			ctx, cancel := context.WithCancelCause(t.Context())
			defer cancel(nil)
			examined := make(chan struct{})
			log := &journal{watch: func(line string) {
				if strings.HasPrefix(line, "patched Node w1") {
					close(examined)
				}
			}}
			then := sync.OnceFunc(func() { tc.args.then(c, func() { cancel(context.DeadlineExceeded) }) })
			c.Intercept(func(call faketalos.Call) faketalos.Fate {
				if call.Node != "w2" {
					return faketalos.Served
				}
				<-examined
				then()
				return tc.args.fate
			})
			same(t, tc.reason, tc.want, outcomes(c.reported(ctx, c.task(task.Check, "w1", "w2"), time.Nanosecond, log)))
		})
	}
}

func TestCheckOfManyDeadNodesEndsInTime(t *testing.T) {
	t.Parallel()
	c := newCluster(t, single)
	todo := c.task(task.Check, "none")
	var want []string
	for i := range task.MaxNodes {
		n := task.Node{Name: fmt.Sprint("w", i), Address: fmt.Sprint("10.0.9.", i+1)}
		todo.Nodes, want = append(todo.Nodes, n), append(want, n.Name+" Unhealthy")
	}
	// One after the other, their graces would add up to more than the timeout.
	const grace = time.Second
	todo.Timeout = (task.MaxNodes - 20) * grace
	c.poll = grace / 2
	start := time.Now()
	r := c.reported(t.Context(), todo, grace, &journal{})
	same(t, "Every node is reported.", want, outcomes(r))
	same(t, "The check ends within its timeout.", true, time.Since(start) < todo.Timeout)
}

func TestCauses(t *testing.T) {
	t.Parallel()
	protectedPods := func(c *cluster, name string) {
		for _, pod := range []string{"e", "b", "d", "a", "c"} {
			c.pod(pod, name, protected)
		}
	}
	unknownWord := live(faketalos.RejectWord + planted)
	const refuses = " refuses config REVISION: Talos finds it invalid, and the Job's log says why"
	runCases(t, map[string]testCase[struct{}]{
		"ManyBlockedPods": {
			reason: "The first few pods are named, in order, with their budget.",
			args:   scenario{layout: workers, arrange: edited(remove("w1", gently, protectedPods), shortDrain)},
			want:   result{Code: task.DrainBlocked},
			cause: "cannot evict pod default/a (PodDisruptionBudget db), pod default/b (PodDisruptionBudget db), " +
				"pod default/c (PodDisruptionBudget db) and 2 more from w1",
		},
		"PodDoesNotStop": {
			reason: "An eviction that was granted can block a drain too.",
			args: scenario{layout: workers, arrange: edited(remove("w1", gently, withPod, func(c *cluster, name string) {
				c.Break(name, faketalos.Faults{StaleNode: true, Kubelet: true})
			}), shortDrain)},
			want:  result{Code: task.DrainBlocked},
			cause: "evicted pods have not stopped on w1: pod default/app",
		},
		"UnhealthyMember": {
			reason: "The member that stands in the way is named.",
			args:   scenario{layout: trio, impatient: true, arrange: update("cp1", upgraded, other("cp3", dead))},
			want:   result{Code: task.QuorumAtRisk},
			cause:  "cannot update cp1 safely: cannot reach cp3: no answer",
		},
		"SecretInARefusedUpdate": {
			reason: "Talos repeats a word of a patch. The log's filter takes it for prose, and the report has none of Talos's text.",
			args:   scenario{layout: workers, arrange: update("w1", patched(unknownWord))},
			want:   result{Code: task.ConfigRejected},
			says:   planted,
			cause:  "w1" + refuses,
		},
		"SecretInARefusedFirstConfig": {
			reason: "The same holds in maintenance mode.",
			args: scenario{layout: layout{controlPlanes: 1, blank: true}, arrange: func(c *cluster) task.Task {
				c.wantConfig("cp1", oldKube, unknownWord)
				return c.task(task.Configure)
			}},
			want:  result{Code: task.ConfigRejected, Writes: []string{"cp1 ApplyConfiguration"}},
			says:  planted,
			cause: "cp1" + refuses,
		},
		"SecretInALinkName": {
			reason: "A name from a patch stays out. The machine's own links are named.",
			args: scenario{layout: single, arrange: func(c *cluster) task.Task {
				c.addRobot("w-robot")
				c.wantConfig("w-robot", oldKube, robotPatches("w-robot", planted)...)
				return c.task(task.Configure, "w-robot")
			}},
			want:  result{Code: task.WrongLink},
			says:  planted,
			cause: "config REVISION would cut w-robot off: no link has the name that the config uses; set servers[].link to eth0",
		},
	}, func(*cluster, task.Task) struct{} { return struct{}{} })
}

func TestFailureToReportKeepsTheExitCode(t *testing.T) {
	t.Parallel()
	write := func(t *testing.T, env *step.Env, name, content string) {
		if err := os.WriteFile(filepath.Join(env.Management.ServiceAccountDir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cases := map[string]struct {
		reason   string
		args     func(*testing.T, *task.Task, *step.Env)
		requests int
	}{
		"NoSecret":     {"A missing Secret is asked for a few times.", func(_ *testing.T, t *task.Task, _ *step.Env) { t.Reporting.Secret = "missing" }, 3},
		"RefusedToken": {"So is one that the token may not patch.", func(t *testing.T, _ *task.Task, env *step.Env) { write(t, env, "token", password) }, 3},
		"Unreachable":  {"The fake machines refuse every address but their own.", func(_ *testing.T, _ *task.Task, env *step.Env) { env.Management.Host = "api.invalid" }, 0},
		"OtherCA": {"The token goes to no server that the CA has not signed.", func(t *testing.T, _ *task.Task, env *step.Env) {
			write(t, env, "ca.crt", string(ours().access.Kubernetes.CA))
		}, 0},
		"EmptyCA":   {"The system's roots are no substitute.", func(t *testing.T, _ *task.Task, env *step.Env) { write(t, env, "ca.crt", "") }, 0},
		"NoToken":   {"The pod has no service account.", func(t *testing.T, _ *task.Task, env *step.Env) { env.Management.ServiceAccountDir = t.TempDir() }, 0},
		"NoAddress": {"The step does not run in a pod.", func(_ *testing.T, _ *task.Task, env *step.Env) { env.Management.Host = "" }, 0},
	}
	c := newCluster(t, workers)
	upgraded(c, "w1")
	for name, tc := range cases {
		for node, want := range map[string]task.Code{"w1": task.NodeDrifted(0), "w2": task.Done} {
			t.Run(name+"/"+node, func(t *testing.T) {
				c.t = t
				management, log := fakekube.StartManagement(t), &journal{}
				todo, env := c.task(task.Check, node), step.Env{Grace: patience, Management: management.API}
				todo.Reporting = management.Reporting
				tc.args(t, &todo, &env)
				same(t, tc.reason, want, c.exec(t.Context(), todo, env, log))
				same(t, tc.reason, tc.requests, management.Requests())
				same(t, "The failure is logged.", true, strings.Contains(log.String(), "cannot write the report"))
			})
		}
	}
}

func TestSilentManagementAPIDelaysTheExitOnlyBriefly(t *testing.T) {
	t.Parallel()
	// The port is open, and nothing answers on it.
	silent := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	defer silent.Close()
	api := fakekube.ServiceAccount(t, "https://"+silent.Addr().String(), "token", ours().access.Kubernetes.CA)
	todo := task.Task{Kind: task.Check, Timeout: patience, Reporting: task.Reporting{Namespace: "steps", Secret: "reports", Key: "check", Step: "check-1"}}
	start := time.Now()
	same(t, "The task has no credentials.", task.BadTask, step.Run(t.Context(), todo, step.Env{Log: io.Discard, Management: api}))
	// The limit is 10 seconds. The rest is for a busy machine.
	if took := time.Since(start); took < time.Second || took > 25*time.Second {
		t.Errorf("the step took %s, want about 10 seconds", took)
	}
}

func TestInterruptedStepDoesNotReport(t *testing.T) {
	t.Parallel()
	c, management := newCluster(t, layout{controlPlanes: 1, blank: true}), fakekube.StartManagement(t)
	todo := c.task(task.Check)
	todo.Reporting = management.Reporting
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	same(t, "The Job runs it again.", task.Transient, c.exec(ctx, todo, step.Env{Management: management.API}, &journal{}))
	same(t, "Its last error says nothing about the cluster.", 0, management.Requests())
}

// reportsWithAServiceAccount uses the real API server as the management cluster too.
func reportsWithAServiceAccount(t *testing.T, c *cluster) {
	const name = "demo-step-reports"
	ctx, meta, create := t.Context(), metav1.ObjectMeta{Name: name}, metav1.CreateOptions{}
	secrets, accounts := c.kube.CoreV1().Secrets("default"), c.kube.CoreV1().ServiceAccounts("default")
	must(secrets.Create(ctx, &corev1.Secret{ObjectMeta: meta, StringData: map[string]string{"other": "kept", "check": "stale"}}, create))
	must(accounts.Create(ctx, &corev1.ServiceAccount{ObjectMeta: meta}, create))
	must(c.kube.RbacV1().Roles("default").Create(ctx, &rbacv1.Role{ObjectMeta: meta, Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{name}, Verbs: []string{"patch"}},
	}}, create))
	must(c.kube.RbacV1().RoleBindings("default").Create(ctx, &rbacv1.RoleBinding{
		ObjectMeta: meta, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: name},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: "default", Name: name}},
	}, create))
	token := must(accounts.CreateToken(ctx, name, &authenticationv1.TokenRequest{}, create)).Status.Token

	config := rest.AnonymousClientConfig(c.layout.backend)
	config.BearerToken = token
	asStep := kubernetes.NewForConfigOrDie(config).CoreV1().Secrets("default")
	c.until("the RoleBinding applies", func() bool {
		_, err := asStep.Patch(ctx, name, types.MergePatchType, []byte("{}"), metav1.PatchOptions{})
		return err == nil
	})
	_, err := asStep.Get(ctx, name, metav1.GetOptions{})
	same(t, "The token cannot get the Secret.", true, kerrors.IsForbidden(err))

	todo := c.task(task.Check, "w3")
	todo.Nodes[0].State.Talos = newTalos
	todo.Reporting = task.Reporting{Namespace: "default", Secret: name, Key: "check", Step: "check-7"}
	env := step.Env{Grace: patience, Management: fakekube.ServiceAccount(t, config.Host, token, config.CAData)}
	same(t, "The node has drifted.", task.NodeDrifted(0), c.exec(ctx, todo, env, &journal{}))
	const why = "w3 has Talos v1.13.8, not v1.13.9"
	data := must(secrets.Get(ctx, name, metav1.GetOptions{})).Data
	same(t, "The step replaces its own key, and keeps the others.", map[string]string{
		"other": "kept",
		"check": `{"step":"check-7","code":160,"cause":"` + why + `","nodes":[{"name":"w3","outcome":"Drifted","talos":"v1.13.8","kubelet":"v1.34.3","reason":"` + why + `"}],` +
			`"etcd":[{"name":"cp1","size":25165824,"inUse":16777216}]}`,
	}, map[string]string{"other": string(data["other"]), "check": string(data["check"])})

	todo.Reporting.Secret = "another"
	log := &journal{}
	same(t, "A refused patch leaves the exit code alone.", task.NodeDrifted(0), c.exec(ctx, todo, env, log))
	same(t, "The log has the refusal.", true, strings.Contains(log.String(), `cannot patch resource "secrets"`))
}
