package gitops

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	day = 24 * time.Hour

	// scraped is how much of the end of each story Prometheus sees.
	scraped = 8 * time.Hour
)

// run lets time pass while everything works.
func (c *cluster) run(d time.Duration) *cluster {
	for end := c.Now.Add(d); c.Now.Before(end); {
		c.settle().wait(min(30*time.Minute, end.Sub(c.Now)))
	}
	return c
}

func (c *cluster) withBackups() *cluster {
	c.PutBackupSecrets()
	return c.edit(world.Backups)
}

// stories end at the time when the alerts are looked at. The alerts are named without TalosCluster.
var stories = map[string]struct {
	reason string
	args   func(c *cluster)
	want   []string
}{
	"settled":  {reason: "A good day has no alert.", args: func(c *cluster) { c.withBackups().run(scraped) }},
	"creating": {reason: "A new cluster gets an hour.", args: func(c *cluster) { c.reconcile().wait(50 * time.Minute) }},
	"released": {
		reason: "Nobody expects checks or backups of a released cluster.",
		args:   func(c *cluster) { c.withBackups().settle().edit("release: true").run(scraped) },
	},
	"release-stuck": {
		reason: "A release that does not end is a change without progress.",
		args:   func(c *cluster) { c.settle().edit("release: true").reconcile().wait(3 * time.Hour) }, want: []string{"RolloutStuck"},
	},
	"never-reconciled": {
		reason: "An object without a status is not ready either.",
		args:   func(c *cluster) { c.wait(70 * time.Minute) }, want: []string{"NotReady"},
	},
	"sick-node": {
		reason: "One unhealthy worker does not take the cluster down.",
		args:   func(c *cluster) { c.settle().Talos.Sick[c.worker()] = true; c.run(time.Hour) }, want: []string{"Unhealthy"},
	},
	"briefly-sick-node": {
		reason: "A node may reboot.",
		args:   func(c *cluster) { c.settle().Talos.Sick[c.worker()] = true; c.run(40 * time.Minute) },
	},
	"down": {
		reason: "The API does not answer.",
		args: func(c *cluster) {
			c.settle().Talos.Fail = failEvery(task.Check, task.ClusterDown)
			c.run(time.Hour)
		},
		want: []string{"Down", "Unhealthy"},
	},
	"refused-edit": {
		reason: "Synced stays true while an edit is refused.",
		args:   func(c *cluster) { c.settle().edit("kubernetes: {dnsDomain: other.local}").run(3 * time.Hour) }, want: []string{"NotReconciled"},
	},
	"function-unreachable": {
		reason: "One cause gives one alert.",
		args:   func(c *cluster) { c.settle().failPipeline("no answer").syncClaim().wait(3 * time.Hour) }, want: []string{"NotReconciled"},
	},
	"blocked-drain": {
		reason: "Trying a step again is no progress.",
		args: func(c *cluster) {
			c.settle().Talos.Fail = failEvery(task.Update, task.DrainBlocked)
			c.edit(sysctl).run(3 * time.Hour)
		},
		want: []string{"RolloutStuck"},
	},
	"slow-rollout": {
		reason: "A rollout that gets through a node every 90 minutes is not stuck.",
		args: func(c *cluster) {
			c.settle().edit(sysctl)
			for left := int64(3); left > 0; left-- {
				c.until(func() bool { return c.Status().PendingNodes == left && c.Condition("ClusterHealthy").Ok }).wait(90 * time.Minute)
			}
			if c.Condition("ClusterUpToDate").Reason != "RollingOut" {
				c.t.Fatalf("the rollout must still be under way: %s", c.Summary())
			}
		},
	},
	"paused":        {reason: "A pause is asked for.", args: func(c *cluster) { c.settle().edit("rollout: {paused: true}").edit(sysctl).run(3 * time.Hour) }},
	"window-closed": {reason: "So is a window.", args: func(c *cluster) { c.settle().edit(saturdays).edit(sysctl).run(3 * time.Hour) }},
	"first-backup-fails": {
		reason: "A backup that has never succeeded has no time of its own.",
		args: func(c *cluster) {
			c.Talos.Fail = failEvery(task.Backup, task.StoreFailed)
			c.withBackups().run(2 * time.Hour)
		},
		want: []string{"BackupOverdue"},
	},
	"backup-lacks-secret": {
		reason: "A backup that never starts is overdue too.",
		args:   func(c *cluster) { c.edit(world.Backups).run(2 * time.Hour) }, want: []string{"BackupOverdue"},
	},
	"backup-grows-old": {
		reason: "The alert goes by Prometheus's clock, so it also fires while Crossplane is down.",
		args:   func(c *cluster) { c.withBackups().settle().wait(8 * time.Hour) }, want: []string{"BackupOverdue"},
	},
	"backups-turned-off": {
		reason: "The last backup stays in the status.",
		args:   func(c *cluster) { c.withBackups().settle().edit("etcd: {backup: null}").settle().wait(30 * day) },
	},
	"renewed": {
		reason: "Renewal comes long before the alert.",
		args:   func(c *cluster) { c.settle().wait(250 * day).settle().wait(60 * day) },
	},
	"not-renewed": {
		reason: "Nothing has reconciled the cluster for ten months.",
		args:   func(c *cluster) { c.settle().wait(310 * day) }, want: []string{"ClientCertificateExpiring"},
	},
	"old-authority": {
		reason: "Only a rotation renews it.",
		args: func(c *cluster) {
			expiry, _ := time.Parse(time.RFC3339, c.settle().Status().Certificates.CA)
			c.wait(expiry.Sub(c.Now) - 170*day).run(scraped)
		},
		want: []string{"AuthorityExpiring"},
	},
}

// Every status of each story goes through kube-apiserver and kube-state-metrics, and promtool plays the series to the rules.
func TestRealAlerts(t *testing.T) {
	promtool, exporter := kube.Program(t, "promtool"), kube.Program(t, "kube-state-metrics")
	server := kube.Start(t)
	client := dynamic.NewForConfigOrDie(server.Config)
	create(t, client, unstructuredOf(t, "{apiVersion: v1, kind: Namespace, metadata: {name: team-a}}"))
	for _, doc := range documents(t, "monitoring/rbac.yaml") {
		create(t, client, world.Unstructured(doc))
	}

	histories, objects, untested := map[string][]period{}, 0, alertNames(t)
	for _, kind := range kinds {
		resource := schema.Install(t, client, schema.ClusterCRDs(t)[kind]).Namespace("team-a")
		for story, tc := range stories {
			c, name := newCluster(t, kind), story+"."+strings.ToLower(kind)
			tc.args(c)
			histories[name] = slices.DeleteFunc(c.history, func(p period) bool { return !p.until.After(c.Now.Add(-scraped)) })
			for i, p := range histories[name] {
				p.stored.SetName(fmt.Sprint(name, ".", i))
				storeWithStatus(t, resource, p.stored)
				objects++
			}
		}
	}
	samples := scrape(t, server, exporter, objects)

	for name, history := range histories {
		story, _, _ := strings.Cut(name, ".")
		tc := stories[story]
		var firing []any
		for _, alert := range tc.want {
			delete(untested, "TalosCluster"+alert)
			firing = append(firing, map[string]any{"labels": fmt.Sprintf(`{alertname="TalosCluster%s", namespace="team-a", name="demo"}`, alert), "value": 1})
		}
		out, err := testRules(t, promtool, map[string]any{
			"interval": "1m", "input_series": series(t, history, samples),
			"promql_expr_test": []any{map[string]any{
				"expr": `max by (alertname, namespace, name) (ALERTS{alertstate="firing"})`, "eval_time": (scraped - time.Minute).String(), "exp_samples": firing,
			}, map[string]any{
				"expr": `count(talos_cluster_created_timestamp_seconds)`, "eval_time": (scraped - time.Minute).String(), "exp_samples": []any{map[string]any{"labels": "{}", "value": 1}},
			}},
		})
		if err != nil {
			t.Errorf("%s: %s\n%s", name, tc.reason, out)
		}
	}
	for alert := range untested {
		t.Errorf("no story ends in the alert %s", alert)
	}
}

func TestRealAlertNamesTheCluster(t *testing.T) {
	out, err := testRules(t, kube.Program(t, "promtool"), unstructuredOf(t, `
interval: 1m
input_series: [{series: 'talos_cluster_next_backup_timestamp_seconds{namespace="team-a", name="demo", pod="a"}', values: 0+0x120}]
alert_rule_test:
- eval_time: 2h
  alertname: TalosClusterBackupOverdue
  exp_alerts:
  - exp_labels: {namespace: team-a, name: demo, severity: warning}
    exp_annotations: {summary: A backup of the Talos cluster team-a/demo is 2h 0m 0s overdue., description: Its condition BackedUp says why.}
`).Object)
	if err != nil {
		t.Error(out)
	}
}

func alertNames(t *testing.T) map[string]bool {
	t.Helper()
	names := map[string]bool{}
	for _, group := range documents(t, "monitoring/alerts.yaml")[0].List("spec", "groups") {
		for _, rule := range group.List("rules") {
			names[rule.Text("alert")] = true
		}
	}
	return names
}

func unstructuredOf(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	u := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(text), &u.Object); err != nil {
		t.Fatal(err)
	}
	return u
}

// create stores an object of a built-in kind whose plural is regular.
func create(t *testing.T, client dynamic.Interface, obj *unstructured.Unstructured) {
	t.Helper()
	gvk := obj.GroupVersionKind()
	resource := client.Resource(kschema.GroupVersionResource{Group: gvk.Group, Version: gvk.Version, Resource: strings.ToLower(gvk.Kind) + "s"})
	if _, err := resource.Namespace(obj.GetNamespace()).Create(t.Context(), obj, metav1.CreateOptions{FieldValidation: metav1.FieldValidationStrict}); err != nil {
		t.Fatal(err)
	}
}

func storeWithStatus(t *testing.T, resource dynamic.ResourceInterface, obj *unstructured.Unstructured) {
	t.Helper()
	stored, err := resource.Create(t.Context(), obj, metav1.CreateOptions{})
	if err == nil && obj.Object["status"] != nil {
		stored.Object["status"] = obj.Object["status"]
		_, err = resource.UpdateStatus(t.Context(), stored, metav1.UpdateOptions{FieldValidation: metav1.FieldValidationStrict})
	}
	if err != nil {
		t.Fatalf("cannot store %s: %v", obj.GetName(), err)
	}
}

// scrape runs kube-state-metrics with only the rights of rbac.yaml, and returns its samples once they cover all objects.
func scrape(t *testing.T, server *kube.Server, exporter string, objects int) []string {
	t.Helper()
	ports := kube.FreePorts(t, 2)
	account := documents(t, "monitoring/rbac.yaml")[1].List("subjects")[0]
	kube.Run(t, exporter, "--kubeconfig", server.Kubeconfig(t, "system:serviceaccount:"+account.Text("namespace")+":"+account.Text("name")),
		"--custom-resource-state-only", "--custom-resource-state-config-file", packaged("monitoring/kube-state-metrics.yaml"),
		"--host", "127.0.0.1", "--port", strconv.Itoa(ports[0]), "--telemetry-host", "127.0.0.1", "--telemetry-port", strconv.Itoa(ports[1]))
	var page string
	err := wait.PollUntilContextTimeout(t.Context(), 200*time.Millisecond, 2*time.Minute, true, func(context.Context) (bool, error) {
		page = get(fmt.Sprintf("http://127.0.0.1:%d/metrics", ports[0]))
		return strings.Count(page, "\ntalos_cluster_created_timestamp_seconds{") == objects, nil
	})
	if err != nil {
		t.Fatalf("kube-state-metrics does not show all %d clusters:\n%.2000s", objects, page)
	}
	return slices.DeleteFunc(strings.Split(page, "\n"), func(line string) bool { return !strings.HasPrefix(line, "talos_cluster_") })
}

// get returns nothing while the server does not answer.
func get(url string) string {
	rsp, err := http.Get(url)
	if err != nil {
		return ""
	}
	defer rsp.Body.Close()
	body, _ := io.ReadAll(rsp.Body)
	return string(body)
}

var isTimestamp = regexp.MustCompile(`^\w+_timestamp_seconds\{`)

// series joins the samples of a history's objects into those of one cluster, a value for each minute. promtool's clock starts at 0.
func series(t *testing.T, history []period, samples []string) []any {
	t.Helper()
	start, minutes := history[len(history)-1].until.Add(-scraped), int(scraped/time.Minute)
	values := map[string][]string{}
	for _, p := range history {
		for _, sample := range samples {
			at := strings.LastIndex(sample, " ")
			id := strings.Replace(sample[:at], `name="`+p.stored.GetName()+`"`, `name="demo"`, 1)
			if id == sample[:at] {
				continue
			}
			value, err := strconv.ParseFloat(sample[at+1:], 64)
			if err != nil {
				t.Fatal(err)
			}
			if isTimestamp.MatchString(id) {
				value -= float64(start.Unix())
			}
			if values[id] == nil {
				values[id] = make([]string, minutes)
			}
			for minute := max(0, int(p.from.Sub(start)/time.Minute)); minute < int(p.until.Sub(start)/time.Minute); minute++ {
				values[id][minute] = strconv.FormatFloat(value, 'f', -1, 64)
			}
		}
	}
	var out []any
	for _, id := range slices.Sorted(maps.Keys(values)) {
		for minute, value := range values[id] {
			values[id][minute] = cmp.Or(value, "stale")
		}
		out = append(out, map[string]any{"series": id, "values": strings.Join(values[id], " ")})
	}
	return out
}

// testRules runs one test of `promtool test rules` on the shipped rules.
func testRules(t *testing.T, promtool string, test map[string]any) (string, error) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range map[string]any{
		"rules.yaml": documents(t, "monitoring/alerts.yaml")[0].Map("spec"),
		"test.yaml":  map[string]any{"rule_files": []string{"rules.yaml"}, "evaluation_interval": "1m", "tests": []any{test}},
	} {
		data, err := yaml.Marshal(content)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), data, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	out, err := exec.CommandContext(t.Context(), promtool, "test", "rules", filepath.Join(dir, "test.yaml")).CombinedOutput()
	return string(out), err
}
