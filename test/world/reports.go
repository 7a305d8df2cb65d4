package world

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"regexp"

	"google.golang.org/protobuf/types/known/structpb"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Texts in the simulated steps' reports.
const (
	ReasonDead   = "its Talos API does not answer"
	ReasonSick   = "its Node is not Ready"
	CauseBlocked = "cannot evict pod default/db-0"
)

// report writes what the real step would, with the rights that its Job has.
func (w *World) report(job object.Value, t task.Task, code task.Code) {
	w.t.Helper()
	to := t.Reporting
	nothingToSay := code == task.Done && t.Kind != task.Check && t.Kind != task.Defragment && w.Talos.backupName == ""
	if to == (task.Reporting{}) || nothingToSay || (w.Talos.LosesReport != nil && w.Talos.LosesReport(t)) {
		return
	}
	secret := w.objects[key{schema.GroupKind{Kind: "Secret"}, to.Namespace, to.Secret}]
	if !secret.Exists() || !w.mayPatch(job.Get("spec", "template", "spec"), to.Secret) {
		return
	}
	data, err := json.Marshal(w.Talos.describe(t, code))
	if err != nil {
		w.t.Fatalf("cannot encode a report: %v", err)
	}
	w.Put(secret.With(text(base64.StdEncoding.EncodeToString(data)), "data", to.Key))
}

// mayPatch follows a pod's service account to its Role.
func (w *World) mayPatch(pod object.Value, secret string) bool {
	get := func(group, kind, name string) object.Value {
		return w.objects[key{schema.GroupKind{Group: group, Kind: kind}, w.Namespace(), name}]
	}
	account := pod.Text("serviceAccountName")
	if !pod.Bool("automountServiceAccountToken") || !get("", "ServiceAccount", account).Exists() {
		return false
	}
	for k, binding := range w.objects {
		if k.kind.Kind != "RoleBinding" || binding.First("subjects").Text("name") != account {
			continue
		}
		rule := get(rbacv1.GroupName, "Role", binding.Text("roleRef", "name")).First("rules")
		if rule.First("verbs").Text() == "patch" && rule.First("resourceNames").Text() == secret {
			return true
		}
	}
	return false
}

func (s *Talos) describe(t task.Task, code task.Code) task.Report {
	report := task.Report{Step: t.Reporting.Step, Code: code, Backup: s.backupName}
	if t.Kind == task.Check || t.Kind == task.Defragment {
		report.Etcd = s.etcdSizes()
	}
	_, failed := code.Failed()
	_, drifted := code.Drifted()
	switch examinedNodes := t.Kind == task.Check && (code == task.Done || failed || drifted); {
	case examinedNodes:
		for _, n := range t.Nodes {
			report.Nodes = append(report.Nodes, s.examine(n))
		}
	case t.Kind == task.Restore && failed:
		for _, n := range t.Nodes {
			if !n.Lost && !s.answers(n.Name) {
				report.Nodes = append(report.Nodes, task.NodeReport{Name: n.Name, Outcome: task.Unhealthy, Reason: ReasonDead})
			}
		}
	case code == task.DoesNotFit:
		report.Misfits = s.Old.misfits(t)
	case code == task.UnknownExtension:
		report.Cause = "there is no extension " + s.w.Images.unknownExtension(t.Registration)
	case code == task.DrainBlocked:
		report.Cause = CauseBlocked
	case code == task.NotRecovered:
		report.Cause = ReasonSick
	}
	return report
}

var kubeletVersion = regexp.MustCompile(`kubelet:(v1\.\d+\.\d+)`)

// examine is what check finds on one node.
func (s *Talos) examine(n task.Node) task.NodeReport {
	if !s.answers(n.Name) {
		return task.NodeReport{Name: n.Name, Outcome: task.Unhealthy, Reason: ReasonDead}
	}
	node := s.Node(n.Name)
	// A node that has booted its user data runs the version of its image, which is taken to be right.
	report := task.NodeReport{Name: n.Name, Outcome: task.Healthy, Talos: cmp.Or(node.State.Talos, n.State.Talos)}
	if m := kubeletVersion.FindSubmatch(node.Config); m != nil {
		report.Kubelet = string(m[1])
	}
	switch {
	case !s.healthy(n.Name):
		report.Outcome, report.Reason = task.Unhealthy, ReasonSick
	case n.State.Revision != "" && (n.State.Revision != node.State.Revision || report.Talos != n.State.Talos):
		report.Outcome = task.Drifted
	}
	return report
}

// keepReports applies one of the objects that steps report through.
func (w *World) keepReports(name string, old, v object.Value) object.Value {
	w.t.Helper()
	if v.Get("data").Exists() {
		w.t.Fatalf("%s is applied with data, which overwrites newer reports", name)
	}
	role := key{schema.GroupKind{Group: rbacv1.GroupName, Kind: "Role"}, w.Namespace(), v.Text("roleRef", "name")}
	if v.Text("kind") == "RoleBinding" && !old.Exists() && !w.cached(role).Exists() && !w.objects[role].Exists() {
		w.t.Fatalf("%s is created before its Role, which the API server refuses", name)
	}
	if reports := old.Get("data"); reports.Exists() {
		return v.With(structpb.NewStructValue(reports.Struct()), "data")
	}
	return v
}
