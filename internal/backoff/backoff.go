// Package backoff spaces out the replacement of resources whose creation failed half-way.
package backoff

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Hetzner bills a server for each hour begun, so a fault that lasts must not buy many.
const (
	firstWait   = time.Minute
	longestWait = time.Hour
)

// A Schedule works out one call's record.Retries from the last call's. It forgets whatever it is not asked about.
type Schedule struct {
	previous record.Retries
	now      time.Time
	at       map[string]time.Time
	rounds   map[string]int

	// waiting has the groups whose latest round is not due yet.
	waiting map[string]bool
}

// New starts an empty schedule.
func New(previous record.Retries, now time.Time) *Schedule {
	return &Schedule{previous: previous, now: now.UTC().Truncate(time.Second), at: map[string]time.Time{}, rounds: map[string]int{}, waiting: map[string]bool{}}
}

// Continue keeps the count of a group that does not work yet.
func (s *Schedule) Continue(group string) {
	if rounds := s.previous.Rounds[group]; rounds > s.rounds[group] {
		s.rounds[group] = rounds
	}
}

// JoinRound makes the group's next failures count for the same round as this resource's, if that is not due yet.
func (s *Schedule) JoinRound(name, group string) {
	if s.previous.At[name].After(s.now) {
		s.waiting[group] = true
	}
}

// Due reports whether it is time to replace a resource. The wait doubles with each round of its group.
func (s *Schedule) Due(name, group string) bool {
	s.Continue(group)
	at, known := s.previous.At[name]
	// A time beyond the longest wait comes from a clock that was ahead.
	if !known || at.After(s.now.Add(longestWait)) {
		if !s.waiting[group] {
			s.waiting[group] = true
			s.rounds[group]++
		}
		doublings := min(max(s.rounds[group]-1, 0), 6)
		at = s.now.Add(min(firstWait<<doublings, longestWait))
	}
	s.at[name] = at
	return !s.now.Before(at)
}

// Retries is what the next call needs to know.
func (s *Schedule) Retries() record.Retries { return record.Retries{At: s.at, Rounds: s.rounds} }
