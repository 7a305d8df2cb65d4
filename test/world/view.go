package world

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// Fatal returns the last call's Fatal result, if any.
func (w *World) Fatal() string {
	for _, result := range w.Response.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return result.GetMessage()
		}
	}
	return ""
}

// Refusal returns the last call's Fatal result, or the refusal during which it ran from the last accepted spec, if any.
func (w *World) Refusal() string {
	if c := w.Condition(v1alpha1.ConditionUpToDate); c.Reason == status.ReasonInvalidSpec {
		return c.Message
	}
	return w.Fatal()
}

// Warnings returns the last call's Warning results, of which Crossplane makes events.
func (w *World) Warnings() []string {
	var messages []string
	for _, result := range w.Response.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_WARNING {
			messages = append(messages, result.GetMessage())
		}
	}
	return messages
}

// A Condition is one of the last call's.
type Condition struct {
	Ok              bool
	Reason, Message string
}

// Condition returns a condition by type. Ready is one of them.
func (w *World) Condition(name string) Condition {
	for _, c := range w.Response.GetConditions() {
		if c.GetType() == name {
			return Condition{c.GetStatus() == fnv1.Status_STATUS_CONDITION_TRUE, c.GetReason(), c.GetMessage()}
		}
	}
	return Condition{Ok: name == "Ready" && w.Response.GetDesired().GetComposite().GetReady() == fnv1.Ready_READY_TRUE}
}

// Status is the last call's.
func (w *World) Status() v1alpha1.Status {
	w.t.Helper()
	var s v1alpha1.Status
	data, err := json.Marshal(object.Of(w.Response.GetDesired().GetComposite().GetResource()).Map("status"))
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err != nil {
		w.t.Fatalf("cannot read the status: %v", err)
	}
	return s
}

// Nodes lists the names of a pool's nodes, or with no name of all.
func (w *World) Nodes(pool string) []string {
	w.t.Helper()
	var names []string
	for _, n := range w.Status().Nodes {
		if pool == "" || n.Pool == pool {
			names = append(names, n.Name)
		}
	}
	return names
}

// Object returns a stored resource by composition name. It may not exist.
func (w *World) Object(name string) object.Value { return w.objects[w.refs[name]] }

// Objects returns the stored resources of a component, or with none all, by composition name.
func (w *World) Objects(of string) map[string]object.Value {
	out := map[string]object.Value{}
	for name := range w.refs {
		if v := w.Object(name); v.Exists() && (of == "" || component(v) == of) {
			out[name] = v
		}
	}
	return out
}

// Stored lists every object that the API server has, composed or not.
func (w *World) Stored() []object.Value {
	var out []object.Value
	for _, k := range w.keys() {
		out = append(out, w.objects[k])
	}
	return out
}

// Server returns a node's server resource. It may not exist.
func (w *World) Server(node string) object.Value {
	for _, v := range w.objects {
		if component(v) == v1alpha1.ComponentServer && v.Name() == node {
			return v
		}
	}
	return object.Value{}
}

// Config returns the config that a node runs.
func (w *World) Config(node string) []byte {
	w.t.Helper()
	w.Talos.boot()
	n := w.Talos.Node(node)
	if n == nil {
		w.t.Fatalf("the node %s has no config", node)
		return nil
	}
	return n.Config
}

// Summary is for the message of a failed test.
func (w *World) Summary() string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n%s", w.Fatal())
	for _, c := range w.Response.GetConditions() {
		fmt.Fprintf(&b, "\n%s: %s %s", c.GetType(), c.GetReason(), c.GetMessage())
	}
	nodes := w.Status().Nodes
	for _, n := range nodes[:min(len(nodes), 20)] {
		fmt.Fprintf(&b, "\n  %s %s %s", n.Name, n.Phase, n.Pending)
	}
	for _, name := range slices.Sorted(maps.Keys(w.refs)) {
		if message := w.Object(name).Condition("Synced").Text("message"); message != "" && b.Len() < 4000 {
			fmt.Fprintf(&b, "\n  %s: %s", name, message)
		}
	}
	fmt.Fprintf(&b, "\nsteps: %.2000s", strings.Join(w.Talos.Log[max(0, len(w.Talos.Log)-12):], "; "))
	return b.String()
}
