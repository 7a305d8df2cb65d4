package steps

import (
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/client"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/emptypb"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakekube"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// stored counts what a bucket holds after a backup step that keeps two.
type stored struct{ Old, New int }

// backingUp puts two old backups in the bucket, and changes cp1.
func (b bucket) backingUp(changes ...change) func(*cluster) task.Task {
	return func(c *cluster) task.Task {
		b.backUpOn(c, 1)
		b.backUpOn(c, 2)
		for _, ch := range changes {
			ch(c, "cp1")
		}
		t := b.backupTask(c)
		t.Archiving.Keep = 2
		return t
	}
}

func (b bucket) observe(c *cluster, _ task.Task) (s stored) {
	for _, name := range b.backups(c) {
		b.wantSound(c, name)
		if strings.Contains(name, "_2020") {
			s.Old++
		} else {
			s.New++
		}
	}
	if c.report != nil && c.report.Code == task.Done {
		same(c.t, "The report names the new backup.", slices.Max(b.backups(c)), c.report.Backup)
	}
	return s
}

var (
	restorableSingle = layout{controlPlanes: 1, restorable: true}
	restorableTrio   = layout{controlPlanes: 3, restorable: true}
)

func TestRealBackup(t *testing.T) {
	t.Parallel()
	b := startBucket(t)
	on := func(l layout, changes ...change) scenario {
		return scenario{layout: l, impatient: true, arrange: b.backingUp(changes...)}
	}
	with := func(edit func(*task.Archiving)) scenario {
		return scenario{layout: restorableSingle, impatient: true, arrange: edited(b.backingUp(), func(t *task.Task) { edit(&t.Archiving) })}
	}
	short := faulty(faketalos.Faults{ShortSnapshot: true})
	replaced, untouched := stored{Old: 1, New: 1}, stored{Old: 2}

	runCases(t, map[string]testCase[stored]{
		"Healthy": {reason: "The oldest backup makes room for the new one.", args: on(restorableTrio), after: replaced, says: "deleted backup demo-8889e7_20200101"},
		"KeepAll": {reason: "Nothing is deleted unless asked.", args: with(func(a *task.Archiving) { a.Keep = 0 }), after: stored{Old: 2, New: 1}},
		"OneDead": {reason: "Any member will do.", args: on(restorableTrio, dead), after: replaced, says: "from cp2"},
		"OneTruncates": {
			reason: "Talos ends a broken stream with no error, and the next member is asked.",
			args:   on(restorableTrio, short), after: replaced, says: "cp1 gave no whole snapshot",
		},
		"OneStreamBreaks": {
			reason: "So it is after an error.",
			args: scenario{layout: restorableTrio, impatient: true, arrange: b.backingUp(), loses: func(_ *cluster, call faketalos.Call) bool {
				return call.Node == "cp1" && call.Method == "MachineService/EtcdSnapshot"
			}},
			after: replaced, says: "from cp2",
		},
		"AllTruncate": {
			reason: "A truncated snapshot is not stored, and displaces no backup.",
			args:   on(restorableSingle, short), want: result{Code: task.BadSnapshot}, after: untouched, cause: "the etcd snapshot is truncated",
		},
		"NoSpace": {reason: "A full etcd needs its backup most.", args: on(restorableTrio, alarmed("cp1", faketalos.NoSpace)), after: replaced},
		"Corrupt": {
			reason: "No member's data is trusted, and the good backups stay.",
			args:   scenario{layout: restorableTrio, arrange: b.backingUp(alarmed("cp3", faketalos.Corrupt))},
			want:   result{Code: task.BadSnapshot}, after: untouched, cause: "etcd has the alarm CORRUPT, so a snapshot cannot be trusted",
		},
		"NoQuorum": {
			reason: "Talos would give a snapshot, but it may be stale.",
			args:   on(restorableTrio, other("cp2", dead), other("cp3", dead)),
			want:   result{Code: task.ClusterDown}, after: untouched, cause: "no control plane serves etcd: etcd on cp1 has no leader",
		},
		"AnotherNodeAnswers": {
			reason: "A member of another name is not the node.",
			args: scenario{layout: restorableSingle, impatient: true, arrange: edited(b.backingUp(), func(t *task.Task) {
				t.ControlPlanes[0].Name = "cp9"
			})},
			want: result{Code: task.ClusterDown}, after: untouched,
			cause: "no control plane serves etcd: cannot trust what answers for cp9: it has another hostname",
		},
		"BucketUnreachable": {
			reason: "The cause names the store.",
			args:   with(func(a *task.Archiving) { a.Store.Endpoint = unreachableEndpoint }),
			want:   result{Code: task.StoreFailed}, after: untouched, says: "the store is unreachable",
		},
		"WrongSecretKey": {
			reason: "That is not tried again.",
			args: scenario{layout: restorableSingle, arrange: edited(b.backingUp(), func(t *task.Task) {
				t.Archiving.Store.SecretKey = planted
			})},
			want: result{Code: task.StoreFailed}, after: untouched, says: "the secret key is wrong",
		},
		"NoRecipient": {
			reason: "A backup is never stored in the clear.",
			args:   with(func(a *task.Archiving) { a.Recipients = nil }), want: result{Code: task.BadTask}, after: untouched,
		},
	}, b.observe)

	t.Run("CannotPrune", func(t *testing.T) {
		t.Parallel()
		c := newCluster(t, restorableSingle)
		todo := b.backingUp()(c)
		todo.Archiving.Store.Endpoint = b.refusingDeletes(t)
		report := c.reportOf(todo)
		same(t, "The new backup is good, so the step succeeds.", task.Done, report.Code)
		same(t, "All three are there.", stored{Old: 2, New: 1}, b.observe(c, todo))
		if !strings.HasPrefix(report.Cause, "cannot delete a backup") || !strings.HasSuffix(report.Cause, "access is denied") {
			t.Errorf("the report does not say why the old backups stay: %q", report.Cause)
		}
	})
}

// refusingDeletes returns an endpoint at which the credentials may not delete.
func (b bucket) refusingDeletes(t *testing.T) string {
	t.Helper()
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(b.Store().Endpoint)))
	proxy.Transport = &http.Transport{DisableKeepAlives: true}
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodDelete {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(s.Close)
	return byName(s.URL)
}

// reportOf runs a task, and returns its report unjudged: fakekube's management cluster allows a step that succeeds no cause.
func (c *cluster) reportOf(t task.Task) (report task.Report) {
	var (
		mu    sync.Mutex
		patch corev1.Secret
	)
	s := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		_ = json.NewDecoder(r.Body).Decode(&patch)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte(`{"apiVersion": "v1", "kind": "Secret"}`))
	}))
	defer s.Close()
	t.Reporting = task.Reporting{Namespace: "steps", Secret: "reports", Key: "backup", Step: "step-1"}
	management := fakekube.ServiceAccount(c.t, s.URL, "token", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw}))
	c.exec(c.t.Context(), t, step.Env{Grace: patience, Management: management}, &journal{})
	mu.Lock()
	defer mu.Unlock()
	if err := json.Unmarshal(patch.Data["backup"], &report); err != nil {
		c.t.Fatalf("cannot read the report: %v", err)
	}
	return report
}

func TestKilledAtEachCallOfABackup(t *testing.T) {
	t.Parallel()
	b, s := startBucket(t), &sweep{}
	s.each(t, 3, func(t *testing.T) {
		c := newCluster(t, restorableTrio)
		todo := b.backingUp()(c)
		if c.killAt(todo, s.pick) {
			same(t, "A run that is killed before it has a snapshot changes nothing.", stored{Old: 2}, b.observe(c, todo))
			c.mustRun(todo)
		}
		same(t, "The next one does all of it.", stored{Old: 1, New: 1}, b.observe(c, todo))
	})
}

func TestFakeLimitsTheBackupRole(t *testing.T) {
	t.Parallel()
	c := newCluster(t, single)
	cp1 := c.talosctl("cp1", backupCredentials())
	_, hostname := cp1.MachineClient.Hostname(t.Context(), &emptypb.Empty{})
	_, status := cp1.EtcdStatus(t.Context())
	same(t, "It may ask about etcd, and nothing else.", []codes.Code{codes.OK, codes.PermissionDenied, codes.PermissionDenied},
		[]codes.Code{client.StatusCode(status), client.StatusCode(hostname), client.StatusCode(cp1.Reboot(t.Context()))})
}
