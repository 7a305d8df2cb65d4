package input_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// A leaf is a field of the spec that has no fields of its own.
type leaf struct {
	// key is <Go type>.<field>, which is the same wherever that type is used.
	key  string
	path []hop
	t    reflect.Type
}

// A hop leads to a field, which may be a list or a map of the objects that the path goes on in.
type hop struct {
	name string
	kind reflect.Kind
	into string
}

func leaves(t reflect.Type, path []hop) []leaf {
	var out []leaf
	for f := range t.Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		inner := f.Type
		if kind := inner.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
			inner = inner.Elem()
		}
		next := append(slices.Clone(path), hop{name, f.Type.Kind(), inner.Name()})
		switch {
		case f.Anonymous:
			out = append(out, leaves(inner, path)...)
		case inner.Kind() == reflect.Struct && inner != reflect.TypeFor[runtime.RawExtension]():
			out = append(out, leaves(inner, next)...)
		default:
			out = append(out, leaf{t.Name() + "." + name, next, f.Type})
		}
	}
	return out
}

func allLeaves() []leaf { return leaves(reflect.TypeFor[v1alpha1.Spec](), nil) }

// A stage is a small cluster at one provider. Fields are set in its last site and its one pool.
type stage struct {
	t        *testing.T
	provider string
	xr       object.Value
	secrets  []object.Value

	// unset has the previews with no leaf set, by their spec. Many leaves need the same around them.
	unset map[string]outcome
}

func newStage(t *testing.T, provider string) *stage {
	t.Helper()
	secrets := world.File(t, "credentials") + "\n---\n" + secret("keys", "other", strings.Replace(string(world.Bundle), "secretbox", "aescbc", 1)) +
		"\n---\n" + `{apiVersion: v1, kind: Secret, metadata: {name: other}, stringData: {token: a, user: b, password: c, access_key: d, secret_key: e, project_id: f}}`
	return &stage{t, provider, request{spec: stages[provider]}.xr(t), world.Parse(t, secrets), map[string]outcome{}}
}

func (s *stage) yaml(text string) map[string]any {
	s.t.Helper()
	return world.Parse(s.t, "{is: {"+text+"}}")[0].Map("is")
}

// samples are the values to try for a leaf.
func (s *stage) samples(l leaf) []any {
	s.t.Helper()
	if l.t.Kind() == reflect.Bool {
		return []any{true}
	}
	if l.t == reflect.TypeFor[*bool]() {
		return []any{true, false}
	}
	text, ok := samples[l.key]
	if !ok {
		s.t.Fatalf("the field %s is new: add a valid value for it to samples", l.key)
	}
	values, _ := s.yaml("all: [" + text + "]")["all"].([]any)
	return values
}

// with previews the stage with a leaf set, or with a nil value only what the leaf needs around it.
func (s *stage) with(l leaf, value any) (got outcome, field string) {
	s.t.Helper()
	spec, field := s.specWith(l, value)
	if value == nil {
		return s.previewOnce(spec), field
	}
	return s.preview(spec), field
}

// specWith returns the spec that with previews, and the leaf's path in it.
func (s *stage) specWith(l leaf, value any) (spec map[string]any, field string) {
	s.t.Helper()
	spec = object.Merge(s.xr.Map("spec"), s.yaml(contexts[s.provider+" "+l.key]))
	if slices.ContainsFunc(l.path, func(h hop) bool { return h.into == "Restore" }) {
		// A new cluster is restored only with imported keys.
		spec = object.Merge(spec, s.yaml(`talos: {secretsRef: {name: keys, key: other}}`))
	}
	if slices.ContainsFunc(l.path, func(h hop) bool { return h.into == "Autoscaling" }) {
		spec = object.Merge(spec, s.yaml(`addons: {cloudController: {enabled: true}}`))
	}
	if l.path[0].into == "Adopt" {
		spec = object.Merge(spec, s.yaml(`talos: {secretsRef: {name: keys, key: other}}, `+adoptions[s.provider]))
	}
	at, field := spec, "spec"
	for _, h := range l.path[:len(l.path)-1] {
		field += "." + h.name
		seed := s.yaml(seeds[h.into])
		switch own, _ := at[h.name].(map[string]any); h.kind {
		case reflect.Slice:
			items, _ := at[h.name].([]any)
			if len(items) == 0 {
				items = []any{seed}
			}
			at[h.name], field = items, field+"["+strconv.Itoa(len(items)-1)+"]"
			at, _ = items[len(items)-1].(map[string]any)
		case reflect.Map:
			at[h.name], field = map[string]any{s.provider: seed}, field+"["+s.provider+"]"
			at = seed
		default:
			own = object.Merge(seed, own)
			at[h.name] = own
			at = own
		}
	}
	maps.Copy(at, s.yaml(siblings[l.key]))
	name := l.path[len(l.path)-1].name
	if value != nil {
		at[name] = value
	}
	return spec, field + "." + name
}

func (s *stage) preview(spec map[string]any) outcome {
	s.t.Helper()
	return preview(s.t, withSpec(s.t, s.xr, spec), object.Value{}, s.secrets)
}

func (s *stage) previewOnce(spec map[string]any) outcome {
	s.t.Helper()
	data, _ := json.Marshal(spec) // it came from YAML
	if _, ok := s.unset[string(data)]; !ok {
		s.unset[string(data)] = s.preview(spec)
	}
	return s.unset[string(data)]
}

// effect is all of an outcome but the function's notes to itself.
func (o outcome) effect() string {
	all := map[string]any{"refusal": o.fatal(), "status": o.GetDesired().GetComposite().GetResource().AsMap()}
	for name := range o.GetDesired().GetResources() {
		if v := o.resource(name); !slices.Contains([]string{"kubeconfig", "talosconfig", "access", "backup"}, name) {
			all[name] = v.With(nil, "metadata", "annotations", v1alpha1.AnnotationClusterRecord).With(nil, "metadata", "annotations", v1alpha1.AnnotationNodeRecord).Map()
		}
	}
	data, _ := json.Marshal(all) // these came from JSON
	return string(data)
}

func TestEveryFieldDoesSomethingOrIsRefused(t *testing.T) {
	t.Parallel()
	works := map[string]bool{}
	for _, provider := range slices.Sorted(maps.Keys(stages)) {
		s := newStage(t, provider)
		for _, l := range allLeaves() {
			before, _ := s.with(l, nil)
			changes, field := false, ""
			for _, value := range s.samples(l) {
				var after outcome
				after, field = s.with(l, value)
				changed := after.effect() != before.effect()
				// The refusal of a whole block covers its fields.
				changes = changes || changed || slices.ContainsFunc(after.refused(), func(f string) bool { return strings.HasPrefix(field, f) })
				works[l.key] = works[l.key] || (changed && after.fatal() == "")
			}
			if !changes && actsLater[l.key] == "" && idle[provider+" "+l.key] == "" {
				t.Errorf("%s: %s is ignored. %s", provider, field, before.fatal())
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(works)) {
		if works[key] == (actsLater[key] != "") {
			t.Errorf("%s: changes a preview at some provider: %t, but actsLater has %q", key, works[key], actsLater[key])
		}
	}
}

// syntax is text that Terraform, provider-http, jq or a URL would read.
var syntax = []string{`${zq}`, `%{zq}`, `$${zq}${zq}`, `{{zq:zq:zq}}`, `\(zq)`, `"+zq+"`, `&zq=#`, `/../zq?`}

// carriers puts text in each place of a value that can hold some.
func carriers(value any, text string) []any {
	switch value := value.(type) {
	case string:
		return []any{value + text, text}
	case []any:
		var out []any
		for _, item := range carriers(value[0], text) {
			out = append(out, []any{item})
		}
		return out
	case map[string]any:
		out := []any{map[string]any{text: "a"}}
		for key, field := range value {
			for _, item := range carriers(field, text) {
				out = append(out, map[string]any{key: item})
			}
		}
		return out
	}
	return nil
}

var terraformEscapes = strings.NewReplacer("$${", "", "%%{", "")

// reader names who would read text in a field of a resource as more than text.
func reader(resource object.Value, path, field, text string) string {
	switch api := resource.Text("apiVersion"); {
	case strings.Contains(api, "hetzner") || strings.Contains(api, "hcloud") || strings.Contains(api, "scaleway"):
		if rest := terraformEscapes.Replace(field); strings.Contains(rest, "${") || strings.Contains(rest, "%{") {
			return "Terraform"
		}
	case strings.Contains(api, "gcp"):
		// This provider tries only a call of a function, and takes no escape.
		if strings.Contains(field, "${") && !strings.HasSuffix(path, ".user-data") {
			return "the provider's HCL parser"
		}
	case strings.HasPrefix(api, "http."):
		if strings.Contains(field, text) || (strings.Contains(field, "zq") && (strings.Contains(path, ".mappings.") || strings.HasSuffix(path, ".logic"))) {
			return "provider-http"
		}
	}
	return ""
}

func TestTextInEachFieldStaysText(t *testing.T) {
	t.Parallel()
	carried := map[string]int{}
	for _, provider := range slices.Sorted(maps.Keys(stages)) {
		s := newStage(t, provider)
		for _, l := range allLeaves() {
			samples := s.samples(l)
			// The last sample that the provider takes is the one most likely to be read.
			sample := samples[0]
			for _, other := range samples[1:] {
				if got, _ := s.with(l, other); got.fatal() == "" {
					sample = other
				}
			}
			for _, text := range syntax {
				for _, value := range carriers(sample, text) {
					got, field := s.with(l, value)
					for name := range got.GetDesired().GetResources() {
						v := got.resource(name)
						texts(v.Map("spec"), "spec", func(path, found string) {
							if !strings.Contains(found, "zq") {
								return
							}
							carried[provider]++
							if who := reader(v, path, found, text); who != "" {
								t.Errorf("%s: %s in %s reaches %s in %s of %s", provider, text, field, who, path, name)
							}
						})
					}
				}
			}
		}
		if carried[provider] == 0 {
			t.Errorf("%s: no text reaches any resource, so the search proves nothing", provider)
		}
	}
}
