// Package fuzz_test damages what the function reads of a running cluster. Whatever
// it is given, it must not panic, and must either stop or keep every server.
package fuzz_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// A scene is one moment of a cluster. Its methods change only a copy.
type scene struct {
	xr       object.Value
	observed map[string]object.Value
	secrets  []object.Value
}

// scenes are clusters that have been ready, and now run a step for an edit. Among
// them they have every provider, lookup and addon.
func scenes(tb testing.TB) []scene {
	tb.Helper()
	if made != nil {
		return made
	}
	for _, name := range []string{"multi-cloud", "production"} {
		w := world.Running(tb, name)
		w.Edit(`{kubernetes: {version: v1.35.1}}`)
		isJob := func(v object.Value) bool { return v.Text("kind") == "Job" }
		for turns := 0; !slices.ContainsFunc(w.Stored(), isJob); turns++ {
			if w.Turn(); turns > 20 {
				tb.Fatalf("no step starts: %s", w.Summary())
			}
		}
		made = append(made, scene{w.XR, w.Objects(""), world.Parse(tb, world.File(tb, "credentials"))})
	}
	return made
}

var made []scene

func pick[T any](items []T, n uint16) T { return items[int(n)%len(items)] }

func (s scene) names(keep func(object.Value) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.observed)), func(name string) bool { return !keep(s.observed[name]) })
}

func (s scene) with(name string, value *structpb.Value, path ...string) scene {
	s.observed = maps.Clone(s.observed)
	s.observed[name] = s.observed[name].With(value, path...)
	return s
}

// check calls the function, and returns its Fatal result if any. what names the damage.
func (s scene) check(t *testing.T, what string) string {
	t.Helper()
	defer func() {
		if r := recover(); r != nil {
			t.Log(what)
			panic(r)
		}
	}()
	req := &fnv1.RunFunctionRequest{Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: s.xr.Struct()}, Resources: map[string]*fnv1.Resource{}}}
	for name, v := range s.observed {
		req.Observed.Resources[name] = &fnv1.Resource{Resource: v.Struct()}
	}
	stored := slices.AppendSeq(slices.Clone(s.secrets), maps.Values(s.observed))
	rsp, err := render.Call(world.Composer().Run, req, func(selector *fnv1.ResourceSelector) []object.Value { return render.Select(selector, stored) })
	if err != nil {
		t.Fatalf("%s: %v", what, err)
	}
	if _, err := proto.Marshal(rsp); err != nil {
		t.Fatalf("%s: the response cannot be sent: %v", what, err)
	}
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return result.GetMessage()
		}
	}
	// A dedicated server's config Secret stands for it.
	for _, name := range s.names(func(v object.Value) bool {
		component := v.Label(v1alpha1.LabelComponent)
		return component == v1alpha1.ComponentPKI || component == v1alpha1.ComponentServer || v.Annotation(v1alpha1.AnnotationNodeRecord) != ""
	}) {
		if object.Of(rsp.GetDesired().GetResources()[name].GetResource()).Name() != s.observed[name].Name() {
			t.Errorf("%s: %s is dropped", what, name)
		}
	}
	return ""
}

// junk is JSON of the kinds that code is least ready for.
var junk = []string{`null`, `""`, `-1`, `1e18`, `7`, `[]`, `{}`, `[null]`, `true`, `"x"`, `"/"`, `"::"`, `"::ffff:10.0.0.2"`, `"0.0.0.0/0"`, `"v0.0.0"`, `"v1.9999.0"`}

// parse reads JSON, and takes anything else for text. The protocol carries only UTF-8.
func parse(text string) (value any) {
	if json.Unmarshal([]byte(text), &value) != nil {
		return strings.ToValidUTF8(text, "?")
	}
	return value
}

func encode(value any) string {
	data, _ := json.Marshal(value) // it came from JSON
	return string(data)
}

func wire(value any) *structpb.Value {
	v, _ := structpb.NewValue(value) // as above
	return v
}

// A slot is a place in a value, at any depth.
type slot struct {
	path string
	set  func(any)
}

func slots(value any, path string) []slot {
	var out []slot
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			out = append(append(out, slot{path + "." + key, func(v any) { value[key] = v }}), slots(value[key], path+"."+key)...)
		}
	case []any:
		for i, item := range value {
			at := path + "[" + encode(i) + "]"
			out = append(append(out, slot{at, func(v any) { value[i] = v }}), slots(item, at)...)
		}
	}
	return out
}

// damage puts text in the nth slot of a value, and says what it did.
func damage(value any, n uint16, text string) string {
	all := slots(value, "")
	if len(all) == 0 {
		return "nothing"
	}
	s := pick(all, n)
	s.set(parse(text))
	return s.path + " = " + text
}
