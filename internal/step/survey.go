package step

import (
	"context"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A survey decides whether a cluster may be restored. An election or a reboot looks like
// a disaster for a moment, so it believes in one only if nothing changes for the whole grace.
type survey struct {
	*run

	latest []sighting

	// serves means that etcd has quorum. since is when that, or the outline of a node, last changed.
	serves bool
	since  time.Time
}

// mayRestore returns nil once every node either answers or is known to be silent, and nothing forbids the restore.
func (s *survey) mayRestore(ctx context.Context) error {
	return s.await(ctx, wait.Forever, s.look)
}

func (s *survey) look(ctx context.Context) error {
	// The API server may serve where the Talos API is down, and is ready only if etcd has quorum.
	api, markErr := s.kube.readyServer(ctx)
	var marked bool
	if markErr == nil {
		marked, markErr = api.hasRestoreMark(ctx, s.task.Restoration.Token)
	}
	all := s.sightAll(ctx)
	if err := deadline.Err(ctx); err != nil {
		// Calls that were cut short look like silence.
		return failure.Wrapf(err, "cannot examine the control planes in time")
	}
	lasted := s.note(all, api != nil || slices.ContainsFunc(all, hasLeader))

	force := s.task.Restoration.Force
	switch {
	case marked:
		return failure.Final(failure.New(task.NotNeeded, "the cluster serves, and this restore has run already"))
	case s.serves && markErr != nil && (api != nil || !lasted):
		return failure.New(task.ClusterDown, "etcd has quorum, but cannot tell whether this restore has run already: %w", markErr)
	case s.serves && !force:
		return failure.Final(failure.New(task.StillServing, "etcd has quorum"))
	}
	if i := slices.IndexFunc(all, func(n sighting) bool { return n.node.Lost && n.answers() }); i >= 0 {
		return failure.Final(failure.New(task.StillAlive, "%s still answers, though its server seems to be gone", all[i].Name))
	}
	if err := s.doubt(); err != nil && !lasted {
		return err
	}
	if force {
		return nil
	}
	return s.blindSpot()
}

// note records a look, and reports whether nothing has changed for the grace.
func (s *survey) note(all []sighting, serves bool) bool {
	sameOutline := func(a, b sighting) bool {
		return a.answers() == b.answers() && (a.err == nil) == (b.err == nil) && a.hasData() == b.hasData()
	}
	if s.since.IsZero() || serves != s.serves || !slices.EqualFunc(all, s.latest, sameOutline) {
		s.since = time.Now()
	}
	s.latest, s.serves = all, serves
	return time.Since(s.since) >= s.grace
}

// doubt returns what more time could still change, if anything.
func (s *survey) doubt() error {
	for _, n := range s.latest {
		if cannotAnswer := len(s.routes(n.node)) == 0; n.err != nil && !cannotAnswer {
			return n.err
		}
	}
	if names := namesWithData(s.latest); len(names) > 0 && !s.serves {
		return failure.New(task.ClusterDown, "etcd on %s has no leader, and may yet elect one", firstFew(names))
	}
	return nil
}

// blindSpot fails while the step cannot tell that etcd is beyond repair.
func (s *survey) blindSpot() error {
	for _, n := range s.latest {
		if n.answers() && n.err != nil {
			// It may bring quorum back when it has booted.
			return n.err
		}
	}
	i := slices.IndexFunc(s.latest, func(n sighting) bool { return !n.node.Lost })
	if i >= 0 && !slices.ContainsFunc(s.latest, sighting.answers) {
		return failure.Final(failure.New(task.Unreachable, "no control plane answers, so etcd may still have quorum: %w", s.latest[i].err))
	}
	return nil
}
