package spec

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

const (
	// EnvironmentKeyField is the field of the Input that names a key of the pipeline's environment.
	EnvironmentKeyField = "environmentKey"

	// EnvironmentField is where WithEnvironment puts that key's value. It is part of the stored format.
	EnvironmentField = "$environment"

	environmentRoot = "environment"
)

// environmentSchema is what the Input's key of the environment may hold.
type environmentSchema struct {
	v1alpha1.Spec

	RemovedFields []string `json:"removedFields"`
}

// An environment is the defaults from the pipeline's environment.
type environment struct {
	source

	// removed are the paths of the fields that it has dropped on purpose.
	removed [][]string
}

// WithEnvironment returns the Input with the value of its key in the pipeline's environment. From
// then on the two are one document, so whatever stores or authenticates the Input covers both.
func WithEnvironment(input, environment object.Value) object.Value {
	key := input.Text(EnvironmentKeyField)
	if key == "" && !input.Get(EnvironmentField).Exists() {
		return input
	}
	return input.With(environment.Struct().GetFields()[key], EnvironmentField)
}

// Default returns what the platform gives a field that is in no list, or nil. The Input need not be valid.
func Default(input object.Value, path ...string) any {
	if value := input.Get("defaults").Get(path...).Any(); value != nil {
		return value
	}
	return input.Get(EnvironmentField).Get(path...).Any()
}

// readEnvironment returns the defaults from the environment, or nil if the Input names no key.
// It returns false if they cannot be used. A missing key is never taken for an empty one: the
// cluster would fall back to built-in defaults, such as another cloud project and no backups.
func (v *validator) readEnvironment(input object.Value) (_ *environment, ok bool) {
	key := input.Text(EnvironmentKeyField)
	if key == "" {
		return nil, true
	}
	firstError, path, given := len(v.errs), field.NewPath(environmentRoot).Child(key), input.Get(EnvironmentField)
	if !isObjectOrUnset(given) {
		v.addDropped(path, "use an object with fields of the spec")
		return nil, false
	}
	fields := given.Map()
	if !dropInvalid[environmentSchema](v, path, fields) || len(v.errs) > firstError {
		return nil, false
	}
	if isBlank(fields) {
		v.add(field.Required(path, fmt.Sprintf(
			"the Input's environmentKey names it, and it is missing or empty; set data.%s in an EnvironmentConfig that an earlier step of the pipeline selects for this cluster", key)))
		return nil, false
	}
	for _, name := range []string{"sites", "pools"} {
		if fields[name] != nil && input.Get("defaults", name).Any() != nil {
			v.add(field.Forbidden(path.Child(name), fmt.Sprintf("%s would replace this whole list; remove one of the two", InputPath().Child("defaults", name))))
		}
	}
	env := &environment{source: source{path, fields, true}}
	env.removed = v.readRemovedFields(env.source)
	delete(fields, removedFields)
	return env, true
}

// isBlank reports whether an object has nothing but empty objects in it.
func isBlank(value any) bool {
	fields, isObject := value.(map[string]any)
	for _, item := range fields {
		if !isBlank(item) {
			return false
		}
	}
	return isObject
}

// over puts the environment, which may be nil, under the other sources of the spec's root.
func (l layered) over(env *environment) layered {
	if env != nil {
		l.sources = slices.Insert(l.sources, 0, env.source)
	}
	return l
}

func (s source) isEnvironment() bool { return s.path.Root().String() == environmentRoot }

// platformItems returns the platform's items of an additive list: the environment's, then the Input's.
// An item that both have counts once.
func (l layered) platformItems() []source {
	list, _ := l.platform()
	items := list.items()
	if len(l.sources) == 0 || !l.sources[0].isEnvironment() || list.isEnvironment() {
		return items
	}
	below := slices.DeleteFunc(l.sources[0].items(), func(s source) bool {
		return slices.ContainsFunc(items, func(other source) bool { return reflect.DeepEqual(s.value, other.value) })
	})
	return append(below, items...)
}
