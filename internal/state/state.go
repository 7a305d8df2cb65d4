// Package state holds the facts about a cluster's nodes and steps. It is the only package that
// changes them: other packages read a State, and describe a change as an Event.
package state

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// A State is the nodes and the cluster record at one point of a call. Nothing that it
// refers to is ever changed, so a copy stays valid.
type State struct {
	Cluster *cluster.Cluster

	// Nodes has the control planes first, and then the workers by pool and number.
	// Removed nodes stay in it for as long as anything is left of them.
	Nodes []*Node

	// Previous is the cluster record as it was observed.
	Previous record.Cluster

	// Record is what the cluster record is to be, except for its list of nodes. See ClusterRecord.
	Record record.Cluster

	// index has each node's position in Nodes, by name.
	index map[string]int
}

// An Event is one change to a State.
type Event interface {
	// apply is given a copy of the State and of its list of nodes. It must copy anything else that it changes.
	apply(s *State)
}

// Apply returns the state after some events.
func (s State) Apply(events ...Event) State {
	if len(events) == 0 {
		return s
	}
	s.Nodes = slices.Clone(s.Nodes)
	for _, e := range events {
		e.apply(&s)
	}
	return s
}

// Node returns the node of a name, or nil.
func (s State) Node(name string) *Node {
	if i, ok := s.index[name]; ok {
		return s.Nodes[i]
	}
	return nil
}

// Target returns the node that a step was for, or nil if the node is gone or has another server now.
func (s State) Target(t record.Target) *Node {
	if n := s.Node(t.Node); n != nil && n.IsTargetOf(t) {
		return n
	}
	return nil
}

// edit returns a copy of a node that may be changed. Changes to an unknown node have no effect.
func (s *State) edit(name string) *Node {
	n := &Node{}
	if i, ok := s.index[name]; ok {
		*n = *s.Nodes[i]
		s.Nodes[i] = n
	}
	return n
}

func (s *State) sortNodes() {
	slices.SortFunc(s.Nodes, func(a, b *Node) int {
		if a.Pool.ControlPlane != b.Pool.ControlPlane {
			return strings.Compare(a.Pool.Role(), b.Pool.Role())
		}
		return cmp.Or(strings.Compare(a.Pool.Name, b.Pool.Name), cmp.Compare(a.Number, b.Number))
	})
	s.index = make(map[string]int, len(s.Nodes))
	for i, n := range s.Nodes {
		s.index[n.Name] = i
	}
}

// with returns a copy of a map that has one more entry.
func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	return merged(m, map[K]V{key: value})
}

// merged returns a copy of a map with other entries over it, or the map itself if there are none.
func merged[K comparable, V any](m, entries map[K]V) map[K]V {
	if len(entries) == 0 {
		return m
	}
	out := make(map[K]V, len(m)+len(entries))
	maps.Copy(out, m)
	maps.Copy(out, entries)
	return out
}

// without returns a copy of a map that lacks some keys.
func without[V any](m map[string]V, drop func(key string) bool) map[string]V {
	m = maps.Clone(m)
	maps.DeleteFunc(m, func(key string, _ V) bool { return drop(key) })
	return m
}

func is(name string) func(string) bool { return func(other string) bool { return other == name } }
