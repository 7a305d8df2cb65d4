package world

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Poison in a config makes a node unhealthy.
const Poison = "example.org/poison"

// Talos is the nodes as far as the steps' contract tells of them. The real steps are
// tested against nodes that speak the real protocol, elsewhere.
type Talos struct {
	w *World

	// Bootstraps counts the clusters that were founded.
	Bootstraps int

	// Members are etcd's, and Removed the nodes whose remove step has succeeded.
	Members, Removed map[string]bool

	// Sick nodes answer but are unhealthy; Dead ones do not answer; Pinned ones cannot be drained.
	Sick, Dead, Pinned map[string]bool

	// Stuck are those of the Sick that a reboot cures. HasVolume are the nodes that a PersistentVolume is tied to.
	Stuck, HasVolume map[string]bool

	// Reboots counts what the reboot steps have done to each node.
	Reboots map[string]int

	Etcd Etcd

	// Old is nil unless a cluster ran before the function was first called.
	Old *OldCluster

	// backupName is the backup that the running step has written or verified.
	backupName string

	// Refuses has the reason why a node cannot take its first config.
	Refuses map[string]task.Code

	// Fail, if it returns another code than Done, fails a step before it does anything.
	Fail func(task.Task) task.Code

	// LosesReport, if it returns true, keeps a step's report from being written.
	LosesReport func(task.Task) bool

	// Log has a line for each step that has run: its kind, its targets, and a failure's code.
	Log []string

	// Objects and Taints are what sync last put in the workload cluster, and Charts what Helm has.
	Objects []json.RawMessage
	Taints  map[string][]task.Taint
	Charts  map[string]bool

	// Admins are the groups that sync has bound.
	Admins task.Admins

	// adminsIn is by backup. adminsRestored holds from a restore until the next sync.
	adminsIn       map[string]task.Admins
	adminsRestored bool

	// FlannelMTU is what sync last gave Flannel, or 0.
	FlannelMTU int

	// Installs counts the writes to each dedicated server's disk.
	Installs map[int64]int

	// nodes are by server id. up lists the ids of the servers that run.
	nodes map[string]*Node
	up    map[string]bool
}

// A Node is a machine that has a config.
type Node struct {
	Name   string
	Config []byte
	State  task.State

	rebootedFor string
	identity    identity

	// recreated means that the cloud has booted the user data of a server that was lost.
	recreated bool
}

func newTalos(w *World) *Talos {
	return &Talos{
		w: w, Members: map[string]bool{}, Removed: map[string]bool{}, Sick: map[string]bool{}, Dead: map[string]bool{}, Pinned: map[string]bool{},
		Refuses: map[string]task.Code{}, Taints: map[string][]task.Taint{}, Charts: map[string]bool{}, Installs: map[int64]int{}, nodes: map[string]*Node{},
		Stuck: map[string]bool{}, HasVolume: map[string]bool{}, Reboots: map[string]int{}, adminsIn: map[string]task.Admins{},
		Etcd: Etcd{Size: 20 << 20, InUse: 10 << 20, oldMembers: map[string]bool{}, givenUp: map[string]bool{}},
	}
}

// Node returns the running node of a name, or nil.
func (s *Talos) Node(name string) *Node {
	for id, n := range s.nodes {
		if n.Name == name && s.up[id] {
			return n
		}
	}
	return nil
}

// Ran lists the lines of the log that start with a prefix.
func (s *Talos) Ran(prefix string) []string {
	return slices.DeleteFunc(slices.Clone(s.Log), func(line string) bool { return !strings.HasPrefix(line, prefix) })
}

func (s *Talos) boot() {
	s.up = map[string]bool{}
	for id := range s.nodes {
		s.up[id] = s.Old.has(id)
	}
	for _, m := range s.w.Machines() {
		id := m.ID
		if m.Platform == "metal" {
			id = m.Name
		}
		s.up[id] = true
		if s.nodes[id] == nil && bytes.Contains(m.UserData, []byte("\nmachine:")) {
			recreated := slices.ContainsFunc(slices.Collect(maps.Values(s.nodes)), func(n *Node) bool { return n.Name == m.Name })
			s.nodes[id] = &Node{Name: m.Name, Config: m.UserData, State: task.State{Revision: task.Revision(m.UserData)}, recreated: recreated}
		}
	}
}

// id finds the stand-in's id in a provider's, which may have the zone before it.
func (s *Talos) id(n task.Node) string {
	if s.up[n.ServerID] {
		return n.ServerID
	}
	return n.ServerID[strings.LastIndex(n.ServerID, "/")+1:]
}

// RunJobs finishes every Job that runs.
func (w *World) RunJobs() {
	w.t.Helper()
	w.RunJobsIf(func() bool { return true })
}

// RunJobsIf finishes each running Job that pick says yes to.
func (w *World) RunJobsIf(pick func() bool) {
	w.t.Helper()
	for _, job := range w.running() {
		if !pick() {
			continue
		}
		t, ok := w.task(job)
		if !ok {
			w.Put(job.With(w.value(map[string]any{"conditions": []any{map[string]any{"type": "Failed", "status": "True", "reason": "DeadlineExceeded"}}}), "status"))
			continue
		}
		w.Talos.boot()
		w.Talos.backupName = ""
		code := task.Done
		if w.Talos.Fail != nil {
			code = w.Talos.Fail(t)
		}
		if code == task.Done {
			w.checkWanted(job, t)
			w.checkCredentials(t)
			code = w.Talos.run(t)
			w.checkCredentials(t)
		}
		w.report(job, t, code)
		line := []string{string(t.Kind)}
		for _, n := range t.Nodes {
			line = append(line, n.Name)
		}
		condition := map[string]any{"type": "Complete", "status": "True"}
		if code != task.Done {
			line = append(line, fmt.Sprintf("(%d)", code))
			condition["type"], condition["message"] = "Failed", fmt.Sprintf("Container step for pod %s/%s-x failed with exit code %d matching FailJob rule at index 1", w.Namespace(), job.Name(), code)
		}
		w.Talos.Log = append(w.Talos.Log, strings.Join(line, " "))
		w.Put(job.With(w.value(map[string]any{"conditions": []any{condition}}), "status"))
	}
}

func (w *World) running() []object.Value {
	var jobs []object.Value
	for k, v := range w.objects {
		if k.kind.Kind == "Job" && !v.Is("Complete") && !v.Is("Failed") && !v.Bool("spec", "suspend") {
			jobs = append(jobs, v)
		}
	}
	slices.SortFunc(jobs, func(a, b object.Value) int { return strings.Compare(a.Name(), b.Name()) })
	return jobs
}

// task reads what a Job mounts. Without its Secret, a Job's pod does not start.
func (w *World) task(job object.Value) (task.Task, bool) {
	w.t.Helper()
	secret := w.objects[key{schema.GroupKind{Kind: "Secret"}, w.Namespace(), job.First("spec", "template", "spec", "volumes").Text("secret", "secretName")}]
	if !secret.Exists() {
		return task.Task{}, false
	}
	t, err := task.Decode(secret.Data(task.SecretKey))
	if err != nil {
		w.t.Fatalf("the Job %s has a bad task: %v", job.Name(), err)
	}
	return t, true
}
