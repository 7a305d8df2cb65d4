package steps

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakekube"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// A scenario is one run of a step. None depends on how fast the machine is.
type scenario struct {
	layout layout

	// arrange brings the cluster into its state, and returns the task.
	arrange func(*cluster) task.Task

	// impatient makes the first sight of a fault count. Otherwise the grace never ends.
	impatient bool

	// timeoutAt ends the task's time once the log has said this.
	timeoutAt string

	// noReport leaves the task without Reporting.
	noReport bool

	// during sees each call before it is served.
	during func(*cluster, faketalos.Call)

	// loses picks the calls that do not arrive.
	loses func(*cluster, faketalos.Call) bool
}

// A result is what came of a run.
type result struct {
	Code task.Code

	// Writes are the calls to Talos that change something, without repeats.
	Writes []string

	Harms []faketalos.Harm
}

// A journal is a step's log.
type journal struct {
	mu    sync.Mutex
	text  strings.Builder
	watch func(line string)
}

func (j *journal) Write(line []byte) (int, error) {
	if j.watch != nil {
		j.watch(string(line))
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(line)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

// exec runs a task as a Job would get it, and searches its log for keys.
func (c *cluster) exec(ctx context.Context, t task.Task, env step.Env, log *journal) task.Code {
	c.t.Helper()
	env.Log, env.Poll, env.ScratchDir = log, c.poll, c.scratchDir
	if env.Dial == nil {
		env.Dial = c.Dial
	}
	env.Dial = routeToStore(t, fakekube.Route(env.Management, env.Dial))
	code := step.Run(ctx, must(task.Decode(must(json.Marshal(t)))), env)
	c.t.Logf("%s exited with %d:\n%s", t.Kind, code, log)
	for _, key := range secretsOf(t) {
		if strings.Contains(log.String(), key) {
			c.t.Errorf("the log holds the secret %q", key)
		}
	}
	return code
}

func secretsOf(t task.Task) []string {
	b := ours().bundle
	keys := []string{password, base64.StdEncoding.EncodeToString([]byte(password)), "PRIVATE KEY", b.Cluster.Secret, b.Secrets.BootstrapToken, b.Secrets.SecretboxEncryptionSecret, b.TrustdInfo.Token}
	for _, key := range []string{t.Archiving.Store.SecretKey, t.Restoration.Store.SecretKey, t.Restoration.Identity} {
		if key != "" {
			keys = append(keys, key)
		}
	}
	for _, key := range [][]byte{b.Certs.OS.Key, b.Certs.K8s.Key, b.Certs.Etcd.Key, b.Certs.K8sServiceAccount.Key, t.Access.Talos.Key, t.Access.Kubernetes.Key} {
		if len(key) > 0 {
			keys = append(keys, base64.StdEncoding.EncodeToString(key)[:80], strings.Split(string(key), "\n")[1])
		}
	}
	return keys
}

func (c *cluster) mustRun(t task.Task) {
	c.t.Helper()
	if code := c.exec(c.t.Context(), t, step.Env{Grace: patience}, &journal{}); code != task.Done {
		c.t.Fatalf("cannot %s: it exited with %d", t.Kind, code)
	}
}

// play runs the task, and also returns the log. It keeps the report in c.report.
func (c *cluster) play(t task.Task, s scenario) (result, string) {
	c.t.Helper()
	var (
		mu     sync.Mutex
		writes []string
	)
	c.Intercept(func(call faketalos.Call) faketalos.Fate {
		if s.during != nil {
			s.during(c, call)
		}
		if s.loses != nil && s.loses(c, call) {
			return faketalos.RequestLost
		}
		mu.Lock()
		defer mu.Unlock()
		w := call.Node + " " + path.Base(call.Method)
		if t.Kind == task.Remove && strings.Contains(w, "RemoveMember") && call.Node != t.Nodes[0].Name {
			w = "survivor " + path.Base(call.Method)
		}
		// Calls to Kubernetes begin with a verb, and are judged by what they leave behind.
		if verb, url, ok := strings.Cut(call.Method, " "); ok {
			if t.Kind != task.Check && t.Kind != task.Sync {
				return faketalos.Served
			}
			w = verb + " " + url
		}
		if call.Write && (len(writes) == 0 || writes[len(writes)-1] != w) {
			writes = append(writes, w)
		}
		return faketalos.Served
	})
	defer c.Intercept(nil)

	ctx, cancel := context.WithCancelCause(c.t.Context())
	defer cancel(nil)
	log := &journal{}
	if s.timeoutAt != "" {
		log.watch = func(line string) {
			if strings.Contains(line, s.timeoutAt) {
				cancel(context.DeadlineExceeded)
			}
		}
	}
	env := step.Env{Grace: patience}
	if s.impatient {
		env.Grace = time.Nanosecond
	}
	management := fakekube.StartManagement(c.t)
	if env.Management = management.API; !s.noReport {
		t.Reporting = management.Reporting
	}
	code := c.exec(ctx, t, env, log)
	c.report = management.Take(code, append(secretsOf(t), planted)...)
	namesBackup := t.Kind == task.Backup || (t.Kind == task.Restore && t.Restoration.Stage != task.Recover)
	same(c.t, "A step with findings and a failed one report, if they are asked to.", !s.noReport && (code != task.Done || t.Kind == task.Check || t.Kind == task.Teardown || namesBackup), c.report != nil)
	if c.report != nil && t.Kind != task.Restore {
		c.wantAgreement(t, *c.report)
	}
	if s.timeoutAt != "" && ctx.Err() == nil {
		c.t.Errorf("the log never said %q", s.timeoutAt)
	}
	mu.Lock()
	defer mu.Unlock()
	if t.Kind == task.Configure || t.Kind == task.Restore {
		slices.Sort(writes)
		writes = slices.Compact(writes)
	}
	return result{Code: code, Writes: writes, Harms: c.harms()}, log.String()
}

// A testCase wants a result, and whatever else its step leaves behind.
type testCase[T any] struct {
	reason string
	args   scenario
	want   result
	after  T
	says   string

	// cause is that of the report, if it is set. Revisions in it read REVISION.
	cause string
}

func runCases[T any](t *testing.T, cases map[string]testCase[T], observe func(*cluster, task.Task) T) {
	t.Helper()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCluster(t, tc.args.layout)
			todo := tc.args.arrange(c)
			got, log := c.play(todo, tc.args)
			same(t, tc.reason, tc.want, got)
			same(t, tc.reason, tc.after, observe(c, todo))
			if !strings.Contains(log, tc.says) {
				t.Errorf("%s\nthe log does not say %q", tc.reason, tc.says)
			}
			if tc.cause != "" {
				same(t, tc.reason, tc.cause, c.cause())
			}
			if todo.Kind == task.Check && len(tc.want.Writes) == 0 {
				tc.args.noReport = true
				got, _ = c.play(todo, tc.args)
				same(t, "A check that does not report gives the same exit code.", tc.want, got)
			}
		})
	}
}

// on calls fn at each call of a method.
func on(method string, fn func(*cluster)) func(*cluster, faketalos.Call) {
	return func(c *cluster, call faketalos.Call) {
		if strings.Contains(call.Method, method) {
			fn(c)
		}
	}
}

func TestBadTask(t *testing.T) {
	cases := map[string]struct {
		reason string
		args   func(*task.Task)
	}{
		"UnknownKind":   {"A step from a newer function is refused.", func(t *task.Task) { t.Kind = "dance" }},
		"NoTarget":      {"An update needs its node.", func(t *task.Task) { t.Kind, t.Nodes = task.Update, nil }},
		"NoTalosKey":    {"Credentials that do not load are no transient fault.", func(t *task.Task) { t.Access.Talos.Key = nil }},
		"NoTalosCA":     {"No node could ever be trusted.", func(t *task.Task) { t.Access.Talos.CA = nil }},
		"NoKubeconfig":  {"The system's roots are no substitute for the cluster's CA.", func(t *task.Task) { t.Access.Kubernetes.CA = nil }},
		"NamelessThing": {"An object needs a name.", func(t *task.Task) { t.Kind, t.Objects = task.Sync, objects(`{apiVersion: v1, kind: Secret}`) }},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t, layout{controlPlanes: 1, blank: true})
			todo := c.task(task.Check)
			tc.args(&todo)
			same(t, tc.reason, task.BadTask, step.Run(t.Context(), todo, step.Env{Log: &journal{}, Dial: c.Dial}))
		})
	}
}
