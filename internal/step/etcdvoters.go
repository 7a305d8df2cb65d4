package step

import (
	"cmp"
	"context"
	"slices"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A voter is a member that is healthy, except that etcd may be full.
type voter struct {
	*machine
	size  task.EtcdMember
	leads bool

	// seesFull means that it knows of an alarm NOSPACE, on whichever member.
	seesFull bool

	// lacksPeer means that another member does not answer.
	lacksPeer bool
}

// A voterList is all of etcd's members, in the order of the control planes.
type voterList []voter

func (voters voterList) isFull() bool {
	return slices.ContainsFunc(voters, func(v voter) bool { return v.seesFull })
}

// canHandOver is false beside a dead member, because Talos may pick that one as the next leader.
func (voters voterList) canHandOver() bool { return len(voters) > 1 && !voters[0].lacksPeer }

// readVoters fails unless every member is a voter. A control plane that is no member does not count.
func (r *run) readVoters(ctx context.Context) (voterList, error) {
	return r.readVotersUnless(ctx, func(voterList) bool { return false })
}

// readVotersToDefragment does without a member that does not answer, if etcd is full. Quorum is then lost while each of the
// others is defragmented. But etcd takes no writes anyway, and until it does, the dead member's Node cannot be removed.
func (r *run) readVotersToDefragment(ctx context.Context) (voterList, error) {
	return r.readVotersUnless(ctx, voterList.isFull)
}

func (r *run) readVotersUnless(ctx context.Context, mayLackSilent func(voterList) bool) (voterList, error) {
	list, err := r.members(ctx, r.task.ControlPlanes)
	if err != nil {
		return nil, err
	}
	if err := list.checkAllKnown(r.task.ControlPlanes); err != nil {
		return nil, err
	}
	type answer struct {
		voter voter
		err   error
	}
	members := slices.DeleteFunc(slices.Clone(r.task.ControlPlanes), func(n task.Node) bool { return list.find(n) == nil })
	if len(members) < len(list.members) {
		err = failure.Errorf("two of etcd's members belong to one control plane")
	}
	var voters voterList
	var silence error
	for _, a := range each(members, func(n task.Node) answer {
		v, err := r.readVoter(ctx, n, list.find(n))
		return answer{v, err}
	}) {
		if failure.Code(a.err) == task.Unreachable {
			silence = cmp.Or(silence, a.err)
			continue
		}
		voters, err = append(voters, a.voter), cmp.Or(err, a.err)
	}
	if !mayLackSilent(voters) {
		err = cmp.Or(err, silence)
	}
	if err != nil {
		return nil, failure.New(task.QuorumAtRisk, "cannot stop an etcd member safely: %w", err)
	}
	for i := range voters {
		voters[i].lacksPeer = silence != nil
	}
	return voters, nil
}

// readVoter takes a member that may be nil.
func (r *run) readVoter(ctx context.Context, n task.Node, member *machineapi.EtcdMember) (voter, error) {
	state, err := r.readStatus(ctx, n)
	if err != nil {
		return voter{}, err
	}
	if state.stopping() {
		// Its etcd may still answer, but not for long.
		return voter{}, state.notReady()
	}
	// The member answers this only after it has applied an entry of the log. So it is not
	// still being defragmented for a killed run, which its status alone would not prove.
	alarms, err := state.listAlarms(ctx)
	if err != nil {
		return voter{}, err
	}
	if slices.Contains(alarms, machineapi.EtcdMemberAlarm_CORRUPT) {
		return voter{}, failure.Errorf("a member's data is damaged (alarm CORRUPT)")
	}
	status, err := state.readMember(ctx)
	if err != nil {
		return voter{}, err
	}
	status.Errors = slices.DeleteFunc(status.GetErrors(), isNoSpace)
	return voter{
		machine: state.machine, size: sizeOf(n, status), leads: status.GetLeader() == status.GetMemberId(),
		seesFull: slices.Contains(alarms, machineapi.EtcdMemberAlarm_NOSPACE),
	}, state.checkMemberStatus(status, member)
}

// listAlarms returns the alarms of all members.
func (m *machine) listAlarms(ctx context.Context) ([]machineapi.EtcdMemberAlarm_AlarmType, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	rsp, err := m.client.EtcdAlarmList(ctx)
	var alarms []machineapi.EtcdMemberAlarm_AlarmType
	for _, a := range first(rsp.GetMessages()).GetMemberAlarms() {
		alarms = append(alarms, a.GetAlarm())
	}
	return alarms, m.cannot("list etcd's alarms on", err)
}
