package membership

import (
	"cmp"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// This file matches the autoscaler's two writes of a scale-down: the mark on a Machine, and the lower replicas.

// markWait is how long one of the two writes of a scale-down waits for the other.
// They follow each other at once, so this only has to outlast the lag of Crossplane's cache.
const markWait = 3 * time.Minute

// An Autoscaler tells what cluster-autoscaler has written.
type Autoscaler interface {
	// MachineSet returns that of a pool in a zone, if it is observed.
	MachineSet(pool *cluster.Pool, zone string) (MachineSet, bool)

	// Mark is empty unless the node's Machine is marked for deletion. An earlier mark sorts first.
	Mark(n *state.Node) string
}

// A MachineSet is one as it is observed. Each change of its replicas raises its generation by one.
type MachineSet struct {
	UID        string
	Generation int64
	Replicas   int
}

// read takes the replicas of a MachineSet that is newer than any before. Higher ones count at once, and lower ones wait for a mark.
func (g *group) read(set MachineSet, now time.Time) {
	writes := 1
	if set.UID == g.UID {
		writes = int(set.Generation - g.Generation)
	}
	if writes <= 0 {
		return
	}
	// Writes between two calls may have lowered the replicas and raised them again. Then only the last is sure to be no removal.
	if set.Replicas >= g.Replicas {
		writes--
	}
	if writes > 0 {
		g.Unmatched, g.WaitingSince = g.Unmatched+writes, now
	}
	g.UID, g.Generation, g.Replicas, g.Size = set.UID, set.Generation, set.Replicas, max(g.Size, set.Replicas)
}

// removeMarked lets a node go once both of the autoscaler's writes are seen, in whichever order.
// A mark alone is not enough, because the autoscaler takes it off again if it cannot lower the replicas.
func (p *planner) removeMarked(g *group) {
	text := func(n *Node) string { return p.observed.Autoscaler.Mark(n.Node) }
	marked, seen := g.nodes.Filter(func(n *Node) bool { return text(n) != "" }), g.Marks
	if g.Marks = nil; len(marked) == 0 {
		return
	}
	slices.SortStableFunc(marked, func(a, b *Node) int { return cmp.Compare(text(a), text(b)) })
	g.Marks = map[int64]record.Mark{}
	for _, n := range marked {
		mark := record.Mark{Digest: digest.Hash(8, text(n)), Since: p.now}
		if earlier := seen[n.Number]; earlier.Digest == mark.Digest {
			mark = earlier
		}
		// If the replicas went down and up again unseen, the node goes and leaves its place to a new one. But
		// at first its mark may as well be that of a scale-down whose second write is yet to be seen.
		isOverdue := record.Elapsed(mark.Since, p.now, markWait)
		if chosen := g.Size > g.Replicas || (isOverdue && g.Unmatched > 0); mark.Expired || !chosen {
			mark.Expired = mark.Expired || isOverdue
			g.Marks[n.Number], g.hasFreshMark = mark, g.hasFreshMark || !mark.Expired
			continue
		}
		g.Size, g.Unmatched = max(g.Replicas, g.Size-1), max(0, g.Unmatched-1)
		n.Intent.Action, n.Intent.Reason = Remove, Unneeded
		p.events = append(p.events, state.ChosenByAutoscaler{Node: n.Name})
	}
	g.nodes = g.nodes.Filter(func(n *Node) bool { return !n.IsUnneeded() })
}

// endWait settles replicas that were lowered with no node chosen. The autoscaler does that for places that were never filled, and by
// counting a failed Machine down twice. Those places go. Any node that has a server stays, and the replicas count it again.
func (g *group) endWait(now time.Time) {
	awaitsMark := g.Size > g.Replicas || g.Unmatched > 0
	if awaitsMark && (g.hasFreshMark || !record.Elapsed(g.WaitingSince, now, markWait)) {
		return
	}
	withServer := g.count(func(n *Node) bool { return !n.NotCreated() && !n.CreationFailed && !n.IsToBeRemoved() })
	g.Size = max(g.Replicas, min(g.Size, withServer))
	g.Replicas, g.Unmatched, g.WaitingSince = g.Size, 0, time.Time{}
}
