package userdata

import (
	"maps"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

// A server is this package's own copy of a declared server.
type server struct {
	*resource.Resource

	userData provider.UserData
}

func newServer(declared *resource.Resource, userData provider.UserData) server {
	own := *declared
	own.Object = maps.Clone(own.Object)
	return server{&own, userData}
}

func (s server) waitFor(needs ...string) { s.ReadyBefore = slices.Concat(s.ReadyBefore, needs) }

func (s server) setUserData(block, data string) {
	path := s.userData.Path
	at := ownChild(ownChild(s.Object, "spec"), block)
	for _, name := range path[:len(path)-1] {
		at = ownChild(at, name)
	}
	at[path[len(path)-1]] = data
}

// setInitProvider keeps what the server was created with, under its provider's placeholders.
func (s server) setInitProvider(created object.Value) {
	spec := ownChild(s.Object, "spec")
	if created.Exists() {
		spec["initProvider"] = created
	}
	for name, placeholder := range s.Placeholders {
		if fields := ownChild(spec, "initProvider"); placeholder == nil {
			delete(fields, name)
		} else {
			fields[name] = placeholder
		}
	}
}

// ownChild replaces the object in a field with a copy, and returns that. Providers share such objects between servers.
func ownChild(parent map[string]any, name string) map[string]any {
	own := map[string]any{}
	switch shared := parent[name].(type) {
	case map[string]any:
		maps.Copy(own, shared)
	case map[string]string:
		for key, value := range shared {
			own[key] = value
		}
	case object.Value:
		for _, key := range shared.Keys() {
			own[key] = shared.Get(key)
		}
	}
	parent[name] = own
	return own
}
