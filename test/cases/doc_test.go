// Package cases has a test for each way in which a tool of this kind has failed its
// users. The world that they run in checks the standing rules after every call.
package cases

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// The nodes of running.
const (
	id            = "demo-8889e7-"
	cp1, cp2, cp3 = id + "control-plane-1", id + "control-plane-2", id + "control-plane-3"
	w1, w2, w3    = id + "general-1", id + "general-2", id + "general-3"
)

const (
	sysctl      = "patches: [{inline: {machine: {sysctls: {vm.swappiness: '1'}}}}]"
	unprotected = "deletionProtection: false"
)

// running is three control planes and three workers at Hetzner, with an empty log of steps.
func running(t *testing.T) *world.World {
	t.Helper()
	t.Parallel()
	w := world.Running(t, "hcloud", "pools: [{name: general, count: 3, machineType: cx33, zones: [fsn1]}]")
	w.Talos.Log = nil
	return w
}

func same[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s: -want, +got:\n%s", what, diff)
	}
}

func contains(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", what, part, text)
		}
	}
}

func each(step string, nodes ...string) []string {
	lines := make([]string, len(nodes))
	for i, node := range nodes {
		lines[i] = step + " " + node
	}
	return lines
}

// changes is the log without the steps that only read.
func changes(w *world.World) []string {
	var lines []string
	for _, line := range w.Talos.Log {
		if strings.HasPrefix(line, "sync") {
			line = "sync"
		}
		if !strings.HasPrefix(line, "check") {
			lines = append(lines, line)
		}
	}
	return lines
}

// changed lists the resources that differ, or that only one side has. It leaves out the copy of the spec and its digests, which every edit changes.
func changed(before, after map[string]object.Value) []string {
	var names []string
	for name, was := range before {
		is := after[name]
		// Each check writes its report, which is none of the function's doing.
		if name == "reports" {
			was, is = was.With(nil, "data"), is.With(nil, "data")
		}
		if !isSpecCopy(was) && !proto.Equal(withoutSpecDigests(was).Struct(), withoutSpecDigests(is).Struct()) {
			names = append(names, name)
		}
	}
	for name, is := range after {
		if !before[name].Exists() && !isSpecCopy(is) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func isSpecCopy(v object.Value) bool {
	return v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentSpec
}

func withoutSpecDigests(v object.Value) object.Value {
	if stored, err := record.DecodeCluster(v.Annotation(v1alpha1.AnnotationClusterRecord)); err == nil {
		stored.Accepted = record.Accepted{}
		v = v.With(text(record.Encode(stored)), "metadata", "annotations", v1alpha1.AnnotationClusterRecord)
	}
	return v.With(nil, "metadata", "annotations", v1alpha1.AnnotationAcceptedInput)
}

func serverIDs(w *world.World) map[string]string {
	ids := map[string]string{}
	for _, m := range w.Machines() {
		ids[m.Name] = m.ID
	}
	return ids
}

func node(t *testing.T, w *world.World, name string) v1alpha1.NodeStatus {
	t.Helper()
	for _, n := range w.Status().Nodes {
		if n.Name == name {
			return n
		}
	}
	t.Fatalf("the status lacks %s: %s", name, w.Summary())
	return v1alpha1.NodeStatus{}
}

func load(t *testing.T, data []byte) config.Provider {
	t.Helper()
	cfg, err := configloader.NewFromBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

// refused makes one call, which must be refused with these words and change nothing.
func refused(t *testing.T, w *world.World, parts ...string) {
	t.Helper()
	writes := w.Writes
	w.Reconcile()
	contains(t, "the refusal", w.Refusal(), parts...)
	same(t, "writes", writes, w.Writes)
}

func text(s string) *structpb.Value { return structpb.NewStringValue(s) }

func putSecret(t *testing.T, w *world.World, name, key, value string) {
	t.Helper()
	w.Put(world.Parse(t, "{apiVersion: v1, kind: Secret, metadata: {name: "+name+", namespace: "+w.Namespace()+"}}")[0].With(text(value), "stringData", key))
}

func structOf(t *testing.T, fields map[string]any) *structpb.Struct {
	t.Helper()
	s, err := structpb.NewStruct(fields)
	if err != nil {
		t.Fatal(err)
	}
	return s
}
