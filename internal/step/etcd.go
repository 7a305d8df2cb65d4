package step

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A memberList is etcd's members, as listed by source, a member that has a leader.
type memberList struct {
	source  *machine
	members []*machineapi.EtcdMember
}

// members returns the list of the first of the control planes to answer.
func (r *run) members(ctx context.Context, controlPlanes []task.Node) (memberList, error) {
	type answer struct {
		node task.Node
		memberList
	}
	answers := make([]*answer, len(controlPlanes))
	for i, n := range controlPlanes {
		answers[i] = &answer{node: n}
	}
	i, errs := race(ctx, answers, func(ctx context.Context, a *answer) (err error) {
		if a.source, err = r.reach(ctx, a.node); err != nil {
			return err
		}
		ctx, cancel := a.source.call(ctx)
		defer cancel()
		rsp, err := a.source.client.EtcdMemberList(ctx, &machineapi.EtcdMemberListRequest{QueryLocal: true})
		if a.members = first(rsp.GetMessages()).GetMembers(); err == nil && len(a.members) == 0 {
			err = failure.Errorf("the list is empty")
		}
		return a.source.cannot("list etcd's members on", err)
	})
	if i < 0 {
		return memberList{}, failure.New(task.ClusterDown, "no control plane serves etcd: %w", cmp.Or(append(errs, errNoControlPlane)...))
	}
	return answers[i].memberList, nil
}

var errNoControlPlane = failure.Errorf("there is none to ask")

// memberIsNode compares names. For a member that has not started, and so has no name, it compares addresses.
func memberIsNode(m *machineapi.EtcdMember, n task.Node) bool {
	if m.GetHostname() != "" {
		return m.GetHostname() == n.Name
	}
	return slices.ContainsFunc(m.GetPeerUrls(), func(peer string) bool {
		u, err := url.Parse(peer)
		return err == nil && u.Hostname() != "" && (u.Hostname() == n.Address || u.Hostname() == n.Endpoint)
	})
}

// sourceName keeps the name out of the report, because it is whichever member answered first.
func (list memberList) sourceName() failure.Text {
	return failure.Text{Log: list.source.Name, Report: "another control plane"}
}

func (list memberList) find(n task.Node) *machineapi.EtcdMember {
	if i := slices.IndexFunc(list.members, func(m *machineapi.EtcdMember) bool { return memberIsNode(m, n) }); i >= 0 {
		return list.members[i]
	}
	return nil
}

func (list memberList) voters() int {
	n := 0
	for _, m := range list.members {
		if !m.GetIsLearner() {
			n++
		}
	}
	return n
}

// checkAllKnown fails for a member that is none of the control planes.
func (list memberList) checkAllKnown(controlPlanes []task.Node) error {
	byID := func(a, b *machineapi.EtcdMember) int { return cmp.Compare(a.GetId(), b.GetId()) }
	for _, m := range slices.SortedFunc(slices.Values(list.members), byID) {
		if !slices.ContainsFunc(controlPlanes, func(n task.Node) bool { return memberIsNode(m, n) }) {
			return failure.New(task.UnknownMember, "etcd member %s is no control plane of this cluster", strings.TrimSpace(fmt.Sprintf("%x %s", m.GetId(), m.GetHostname())))
		}
	}
	return nil
}

// checkVoter fails unless the machine's etcd is a voting member with a leader and no
// alarm. Unless the list is empty, it must also have the member id that is listed for the node.
func (m *machine) checkVoter(ctx context.Context, list memberList) error {
	member := list.find(m.Node)
	if list.source != nil && member == nil {
		return failure.Errorf("%s is not an etcd member", m.Name)
	}
	status, err := m.readMember(ctx)
	if err != nil {
		return err
	}
	return m.checkMemberStatus(status, member)
}

// readMember returns the status of the machine's own etcd. Its errors include the alarms of all members.
func (m *machine) readMember(ctx context.Context) (*machineapi.EtcdMemberStatus, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	rsp, err := m.client.EtcdStatus(ctx)
	status := first(rsp.GetMessages()).GetMemberStatus()
	if err == nil && status == nil {
		err = failure.Errorf("the answer is empty")
	}
	return status, m.cannot("get etcd's status on", err)
}

// isNoSpace reports whether one of a status's errors is the alarm NOSPACE, which reads "memberID:1 alarm:NOSPACE".
func isNoSpace(statusError string) bool { return strings.Contains(statusError, "NOSPACE") }

// checkMemberStatus takes a member that may be nil.
func (m *machine) checkMemberStatus(status *machineapi.EtcdMemberStatus, member *machineapi.EtcdMember) error {
	switch {
	case len(status.GetErrors()) > 0:
		all := strings.Join(status.GetErrors(), "; ")
		known := cmp.Or(strings.Join(mentioned(all, "NOSPACE", "CORRUPT", "no leader"), ", "), "an error")
		return failure.Errorf("etcd on %s reports: %s", m.Name, failure.Text{Log: all, Report: known})
	case status.GetLeader() == 0:
		return failure.Errorf("etcd on %s has no leader", m.Name)
	case status.GetIsLearner() || member.GetIsLearner():
		return failure.Errorf("etcd on %s is still a learner", m.Name)
	case member != nil && status.GetMemberId() != member.GetId():
		return failure.Errorf("etcd on %s is not the member that the cluster knows by that name", m.Name)
	}
	return nil
}
