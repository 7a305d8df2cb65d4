package step

import (
	"cmp"
	"context"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A memberHealth is the health of one control plane.
type memberHealth struct {
	isMember, isOld bool

	// etcdErr is nil for a healthy voting member, and talosErr for a node that Talos finds ready.
	etcdErr, talosErr error
}

// An etcdHealth is the health of a step's target, and of all other control planes.
type etcdHealth struct {
	memberList
	target memberHealth
	others []memberHealth
}

func (r *run) etcdHealth(ctx context.Context, target task.Node, list memberList) etcdHealth {
	all := each(append([]task.Node{target}, except(r.task.ControlPlanes, target.Name)...), func(n task.Node) memberHealth {
		v, err := r.readStatus(ctx, n)
		if err == nil && v.stopping() {
			// Its etcd may still answer, but not for long.
			err = v.notReady()
		}
		if err != nil {
			return memberHealth{isMember: list.find(n) != nil, isOld: n.Old, etcdErr: err, talosErr: err}
		}
		return memberHealth{isMember: list.find(n) != nil, isOld: n.Old, etcdErr: v.checkVoter(ctx, list), talosErr: v.notReady()}
	})
	return etcdHealth{memberList: list, target: all[0], others: all[1:]}
}

// answersButBroken is true for a control plane that can be reached, and that both etcd and Talos find unhealthy.
func (m memberHealth) answersButBroken() bool {
	return m.etcdErr != nil && m.talosErr != nil && failure.Code(m.talosErr) != task.Unreachable
}

// quorumWithoutTarget is the check for a target whose etcd is down already. It counts only the
// others, so it is safe even if the target only seems to be down.
func (h etcdHealth) quorumWithoutTarget() error {
	healthy := 0
	var firstErr error
	for _, other := range h.others {
		if other.etcdErr == nil {
			healthy++
		}
		firstErr = cmp.Or(firstErr, other.etcdErr)
	}
	if healthy > h.voters()/2 {
		return nil
	}
	tooFew := failure.Errorf("only %d of etcd's %d voting members would be healthy", healthy, h.voters())
	return cmp.Or(failure.Wrapf(firstErr, "%w", tooFew), tooFew)
}

// othersHealthy is the check for a target that is a healthy voter. If Talos finds the target
// ready, the others must be ready too. If not, the target is being repaired, and the others need only a healthy etcd.
func (h etcdHealth) othersHealthy(onlyMembers bool) error {
	for _, other := range h.others {
		// An old control plane that has left etcd is listed again while an adoption is undone.
		if (onlyMembers || other.isOld) && !other.isMember {
			continue
		}
		if other.etcdErr != nil {
			return other.etcdErr
		}
		if h.target.talosErr == nil && other.talosErr != nil {
			return other.talosErr
		}
	}
	return nil
}

func atRisk(what string, n task.Node, err error) error {
	return failure.WithCode(task.QuorumAtRisk, failure.Wrapf(err, "cannot %s %s safely", what, n.Name))
}

// mayUpdate waits until the cluster can tolerate a change to the node, or its reboot.
func (r *run) mayUpdate(ctx context.Context, n task.Node, reboot bool) error {
	if !r.task.Bootstrapped {
		return nil
	}
	if !n.ControlPlane {
		return r.await(ctx, r.grace, func(ctx context.Context) error { return r.peersAreUp(ctx, n) })
	}
	// quorumLost stays true only if every try finds etcd down and the target broken.
	quorumLost := true
	err := r.await(ctx, r.grace, func(ctx context.Context) error {
		list, err := r.members(ctx, r.task.ControlPlanes)
		h := r.etcdHealth(ctx, n, list)
		quorumLost = quorumLost && err != nil && h.target.answersButBroken()
		switch {
		case err != nil:
			return err
		case h.target.etcdErr != nil:
			return atRisk("repair", n, h.quorumWithoutTarget())
		case reboot && h.voters() == 2:
			return atRisk("reboot", n, failure.Errorf("etcd has two voting members, and needs both"))
		}
		return cmp.Or(list.checkAllKnown(r.task.ControlPlanes), atRisk("update", n, h.othersHealthy(false)))
	})
	if err != nil && quorumLost && deadline.Err(ctx) == nil {
		// Otherwise a config that broke etcd could never be corrected.
		r.log.Printf("etcd has lost quorum already, so %s may be repaired", n.Name)
		return nil
	}
	return err
}

// mayLeave fails unless etcd can lose the node permanently.
func (r *run) mayLeave(ctx context.Context, n task.Node, list memberList) error {
	member := list.find(n)
	if member == nil {
		return nil
	}
	if !member.GetIsLearner() && list.voters() == 1 {
		return failure.Final(atRisk("remove", n, failure.Errorf("it is etcd's last member")))
	}
	h := r.etcdHealth(ctx, n, list)
	if h.target.etcdErr != nil {
		return atRisk("remove", n, h.quorumWithoutTarget())
	}
	return cmp.Or(list.checkAllKnown(append(slices.Clone(r.task.ControlPlanes), n)), atRisk("remove", n, h.othersHealthy(true)))
}

// peersAreUp fails if the worker's pool has reached maxUnavailable. A worker that is
// down already always passes, because changing it takes no capacity away.
func (r *run) peersAreUp(ctx context.Context, n task.Node) error {
	nodes, err := r.listNodes(ctx)
	if err != nil {
		return err
	}
	down := slices.DeleteFunc(slices.Clone(r.task.Disruption.Peers), func(peer string) bool {
		available := r.isUp(nodes[peer]) && !cordonedWith(nodes[peer], annotationCordoned)
		return available || peer == n.Name
	})
	if r.isUp(nodes[n.Name]) && len(down) >= max(1, r.task.Disruption.MaxUnavailable) {
		slices.Sort(down)
		return failure.New(task.PeersDown, "cannot take %s out of service while these are down: %s", n.Name, firstFew(down))
	}
	return nil
}
