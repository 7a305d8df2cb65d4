package cluster

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Hetzner bills a server for each hour begun, so a fault that lasts must not buy many.
const (
	firstReplacement = time.Minute
	lastReplacement  = time.Hour
)

// A Backoff rewrites the Retries during one call. What it is not asked about is forgotten.
type Backoff struct {
	was record.Retries
	is  *record.Retries
	now time.Time

	// waiting has the groups whose latest round is not due yet.
	waiting map[string]bool
}

// StartBackoff comes after the nodes are restored, and before they are planned.
func (c *Cluster) StartBackoff(now time.Time) *Backoff {
	b := &Backoff{was: c.Record.Progress.Retries, is: &c.Record.Progress.Retries, now: now.UTC().Truncate(time.Second), waiting: map[string]bool{}}
	*b.is = record.Retries{}
	for _, n := range c.Nodes {
		if n.Phase < record.Joined || n.Phase >= record.Gone {
			b.Continue(poolGroup(n))
		}
		if n.Unusable && b.was.At[n.ServerResource()].After(now) {
			b.waiting[poolGroup(n)] = true
		}
	}
	for _, n := range c.Nodes {
		n.overdue = n.Unusable && b.due(n.ServerResource(), poolGroup(n))
	}
	return b
}

func poolGroup(n *Node) string { return "pool " + n.Pool.Name }

// Continue keeps the count of a group that does not work yet.
func (b *Backoff) Continue(group string) {
	if rounds := b.was.Rounds[group]; rounds > b.is.Rounds[group] {
		set(&b.is.Rounds, group, rounds)
	}
}

// Due reports whether it is time to replace an unusable resource that is no server.
func (b *Backoff) Due(name string) bool { return b.due(name, name) }

func (b *Backoff) due(name, group string) bool {
	b.Continue(group)
	at, known := b.was.At[name]
	// A time beyond the longest wait comes from a clock that was ahead.
	if !known || at.After(b.now.Add(lastReplacement)) {
		if !b.waiting[group] {
			b.waiting[group] = true
			set(&b.is.Rounds, group, b.is.Rounds[group]+1)
		}
		at = b.now.Add(min(firstReplacement<<min(max(b.is.Rounds[group]-1, 0), 6), lastReplacement))
	}
	set(&b.is.At, name, at)
	return !b.now.Before(at)
}

func set[K comparable, T any](m *map[K]T, key K, value T) {
	if *m == nil {
		*m = map[K]T{}
	}
	(*m)[key] = value
}
