package step

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A roster is etcd's members, as one of them that has a leader lists them.
type roster struct {
	source  *machine
	members []*machineapi.EtcdMember
}

func (r *run) members(ctx context.Context, ask []task.Node) (roster, error) {
	type answer struct {
		node task.Node
		roster
	}
	answers := make([]*answer, len(ask))
	for i, n := range ask {
		answers[i] = &answer{node: n}
	}
	i, errs := race(ctx, answers, func(ctx context.Context, a *answer) (err error) {
		if a.source, err = r.reach(ctx, a.node); err != nil {
			return err
		}
		ctx, cancel := a.source.call(ctx)
		defer cancel()
		rsp, err := a.source.client.EtcdMemberList(ctx, &machineapi.EtcdMemberListRequest{QueryLocal: true})
		if a.members = only(rsp.GetMessages()).GetMembers(); err == nil && len(a.members) == 0 {
			err = errors.New("the list is empty")
		}
		return a.source.cannot("list etcd's members on", err)
	})
	if i < 0 {
		return roster{}, fail(task.ClusterDown, "no control plane serves etcd: %w", cmp.Or(append(errs, errNoControlPlane)...))
	}
	return answers[i].roster, nil
}

var errNoControlPlane = errors.New("there is none to ask")

// is falls back on the address for a member that has not started, and so has no name.
func is(m *machineapi.EtcdMember, n task.Node) bool {
	if m.GetHostname() != "" {
		return m.GetHostname() == n.Name
	}
	return slices.ContainsFunc(m.GetPeerUrls(), func(peer string) bool {
		u, err := url.Parse(peer)
		return err == nil && u.Hostname() != "" && (u.Hostname() == n.Address || u.Hostname() == n.Endpoint)
	})
}

func (ro roster) find(n task.Node) *machineapi.EtcdMember {
	if i := slices.IndexFunc(ro.members, func(m *machineapi.EtcdMember) bool { return is(m, n) }); i >= 0 {
		return ro.members[i]
	}
	return nil
}

func (ro roster) voters() int {
	n := 0
	for _, m := range ro.members {
		if !m.GetIsLearner() {
			n++
		}
	}
	return n
}

// unknown names a member that is none of the control planes.
func (ro roster) unknown(controlPlanes []task.Node) error {
	for _, m := range ro.members {
		if !slices.ContainsFunc(controlPlanes, func(n task.Node) bool { return is(m, n) }) {
			return fail(task.UnknownMember, "etcd member %s is no control plane of this cluster", strings.TrimSpace(fmt.Sprintf("%x %s", m.GetId(), m.GetHostname())))
		}
	}
	return nil
}

// votes is nil if the machine's etcd is a voting member with a leader and no
// alarm. With a roster, it must be the very member that is listed there.
func (m *machine) votes(ctx context.Context, ro roster) error {
	member := ro.find(m.Node)
	if ro.source != nil && member == nil {
		return errors.Errorf("%s is not an etcd member", m.Name)
	}
	ctx, cancel := m.call(ctx)
	defer cancel()
	rsp, err := m.client.EtcdStatus(ctx)
	status := only(rsp.GetMessages()).GetMemberStatus()
	switch {
	case err != nil:
		return m.cannot("get etcd's status on", err)
	case len(status.GetErrors()) > 0:
		return errors.Errorf("etcd on %s reports: %s", m.Name, strings.Join(status.GetErrors(), "; "))
	case status.GetLeader() == 0:
		return errors.Errorf("etcd on %s has no leader", m.Name)
	case status.GetIsLearner() || member.GetIsLearner():
		return errors.Errorf("etcd on %s is still a learner", m.Name)
	case member != nil && status.GetMemberId() != member.GetId():
		return errors.Errorf("etcd on %s is not the member that the cluster knows by that name", m.Name)
	}
	return nil
}
