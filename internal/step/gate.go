package step

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A vote is how one control plane is doing.
type vote struct {
	member bool

	// etcd is nil for a healthy voter, and rest for a node that Talos finds ready.
	etcd, rest error
}

// A census compares a control plane with all the others.
type census struct {
	roster
	target vote
	others []vote
}

func (r *run) census(ctx context.Context, target task.Node, ro roster) census {
	votes := each(append([]task.Node{target}, except(r.task.ControlPlanes, target.Name)...), func(n task.Node) vote {
		v, err := r.glance(ctx, n)
		if err == nil && v.stopping() {
			// Its etcd may still answer, but not for long.
			err = v.unwell()
		}
		if err != nil {
			return vote{member: ro.find(n) != nil, etcd: err, rest: err}
		}
		return vote{member: ro.find(n) != nil, etcd: v.votes(ctx, ro), rest: v.unwell()}
	})
	return census{roster: ro, target: votes[0], others: votes[1:]}
}

// holdsWithout is the rule for a target whose etcd is down already. It rests on the
// others alone, so that a target that only seems to be down does no harm.
func (c census) holdsWithout() error {
	healthy := 0
	for _, v := range c.others {
		if v.etcd == nil {
			healthy++
		}
	}
	if healthy <= c.voters()/2 {
		return errors.Errorf("only %d of etcd's %d voting members would be healthy", healthy, c.voters())
	}
	return nil
}

// othersAreWell is the rule for a target that votes. If Talos finds the target
// ready, the others must be so too; if not, it is being repaired and their etcd is enough.
func (c census) othersAreWell(onlyMembers bool) error {
	for _, v := range c.others {
		if onlyMembers && !v.member {
			continue
		}
		if v.etcd != nil {
			return v.etcd
		}
		if c.target.rest == nil && v.rest != nil {
			return v.rest
		}
	}
	return nil
}

func atRisk(what string, n task.Node, err error) error {
	return as(task.QuorumAtRisk, errors.Wrapf(err, "cannot %s %s safely", what, n.Name))
}

// mayUpdate waits for the cluster to bear a change to the node, or its reboot.
func (r *run) mayUpdate(ctx context.Context, n task.Node, reboot bool) error {
	if !r.task.Bootstrapped {
		return nil
	}
	if !n.ControlPlane {
		return r.await(ctx, r.grace, func(ctx context.Context) error { return r.peersAreUp(ctx, n) })
	}
	lost := true
	err := r.await(ctx, r.grace, func(ctx context.Context) error {
		ro, err := r.members(ctx, r.task.ControlPlanes)
		c := r.census(ctx, n, ro)
		lost = lost && err != nil && c.target.etcd != nil && c.target.rest != nil && codeOf(c.target.rest) != task.Unreachable
		switch {
		case err != nil:
			return err
		case c.target.etcd != nil:
			return atRisk("repair", n, c.holdsWithout())
		case reboot && c.voters() == 2:
			return atRisk("reboot", n, errors.New("etcd has two voting members, and needs both"))
		}
		return cmp.Or(ro.unknown(r.task.ControlPlanes), atRisk("update", n, c.othersAreWell(false)))
	})
	if err != nil && lost && deadline.Err(ctx) == nil {
		// Otherwise a config that broke etcd could never be corrected.
		r.log.Printf("etcd has no quorum left to lose, so %s may be repaired", n.Name)
		return nil
	}
	return err
}

// mayLeave says whether etcd can do without the node for good.
func (r *run) mayLeave(ctx context.Context, n task.Node, ro roster) error {
	member := ro.find(n)
	if member == nil {
		return nil
	}
	if !member.GetIsLearner() && ro.voters() == 1 {
		return finalError{atRisk("remove", n, errors.New("it is etcd's last member"))}
	}
	c := r.census(ctx, n, ro)
	if c.target.etcd != nil {
		return atRisk("remove", n, c.holdsWithout())
	}
	return cmp.Or(ro.unknown(append(slices.Clone(r.task.ControlPlanes), n)), atRisk("remove", n, c.othersAreWell(true)))
}

// peersAreUp lets a worker that is down through, because touching it costs nothing.
func (r *run) peersAreUp(ctx context.Context, n task.Node) error {
	api, err := r.kube.any(ctx)
	if err != nil {
		return err
	}
	list, err := api.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return fail(task.ClusterDown, "cannot list the Nodes: %w", err)
	}
	nodes := map[string]*corev1.Node{}
	for i := range list.Items {
		nodes[list.Items[i].Name] = &list.Items[i]
	}
	down := slices.DeleteFunc(slices.Clone(r.task.Disruption.Peers), func(peer string) bool {
		return peer == n.Name || (r.up(nodes[peer]) && !marked(nodes[peer], annotationCordoned))
	})
	if r.up(nodes[n.Name]) && len(down) >= max(1, r.task.Disruption.MaxUnavailable) {
		return fail(task.PeersDown, "cannot take %s out of service while these are down: %s", n.Name, strings.Join(down, ", "))
	}
	return nil
}
