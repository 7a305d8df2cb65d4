package step

import (
	"context"
	"slices"
	"time"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// defragmentStep gives etcd's free pages back, one member at a time, and ends an alarm NOSPACE.
var defragmentStep = clusterStep{do: (*run).defragment, talosOnly: func(task.Task) bool { return true }}

// defragmentTimeout is how long one member may take, and then how long it may take to serve again.
const defragmentTimeout = 5 * time.Minute

// A defragmenter remembers which members it has dealt with, by name.
type defragmenter struct {
	*run
	done, failedOnce map[string]bool
}

func (r *run) defragment(ctx context.Context) error {
	defer func() { r.found.Etcd = r.startReadingSizes(r.cleanupCtx)() }()
	d := &defragmenter{run: r, done: map[string]bool{}, failedOnce: map[string]bool{}}
	for {
		var voters voterList
		if err := r.await(ctx, r.grace, func(ctx context.Context) (err error) {
			voters, err = d.prepare(ctx)
			return err
		}); err != nil {
			return err
		}
		next, found := d.next(voters)
		switch {
		case found:
			if err := d.defragmentMember(ctx, next); err != nil {
				return err
			}
		case voters.isFull():
			return r.endNoSpace(ctx)
		default:
			return nil
		}
	}
}

// next picks the leader only if no other member is left.
func (d *defragmenter) next(voters voterList) (voter, bool) {
	left := slices.DeleteFunc(slices.Clone(voters), func(v voter) bool {
		return d.done[v.Name] || (!voters.isFull() && !v.size.IsWorthDefragmenting())
	})
	if len(left) == 0 {
		return voter{}, false
	}
	return left[max(0, slices.IndexFunc(left, func(v voter) bool { return !v.leads }))], true
}

// prepare returns a list in which the next member does not lead, unless it cannot hand over.
func (d *defragmenter) prepare(ctx context.Context) (voterList, error) {
	voters, err := d.readVotersToDefragment(ctx)
	leader, found := d.next(voters)
	if err != nil || !found || !leader.leads || !voters.canHandOver() {
		return voters, err
	}
	d.log.Printf("moving etcd's leadership off %s", leader.Name)
	callCtx, cancel := leader.call(ctx)
	defer cancel()
	if _, err := leader.client.EtcdForfeitLeadership(callCtx, &machineapi.EtcdForfeitLeadershipRequest{}); err != nil {
		return nil, failure.WithCode(task.Transient, leader.cannot("move etcd's leadership off", err))
	}
	voters, err = d.readVotersToDefragment(ctx)
	if next, _ := d.next(voters); next.leads {
		return nil, failure.Errorf("%s still leads etcd", next.Name)
	}
	return voters, err
}

// defragmentMember lets a member fail once, because only the reply may have been lost. Its size then shows that.
func (d *defragmenter) defragmentMember(ctx context.Context, v voter) error {
	d.log.Printf("defragmenting %s, which uses %d of its %d MiB", v.Name, v.size.InUse>>20, v.size.Size>>20)
	callCtx, cancel := context.WithTimeout(v.routed(ctx), defragmentTimeout)
	defer cancel()
	_, err := v.client.EtcdDefragment(callCtx)
	callErr := failure.WithCode(task.Transient, v.cannot("defragment etcd on", err))

	// etcd goes on after a call that was cut off.
	if err := d.await(ctx, defragmentTimeout, func(ctx context.Context) error {
		_, err := d.readVoter(ctx, v.Node, nil)
		return err
	}); err != nil {
		return failure.New(task.NotRecovered, "etcd on %s is not back after its defragmentation: %w", v.Name, err)
	}
	switch {
	case callErr == nil:
		d.done[v.Name] = true
	case d.failedOnce[v.Name]:
		return callErr
	default:
		d.log.Print(callErr)
		d.failedOnce[v.Name] = true
	}
	return nil
}
