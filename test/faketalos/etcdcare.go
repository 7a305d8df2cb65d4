package faketalos

import (
	"context"
	"errors"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"google.golang.org/protobuf/types/known/emptypb"
)

// A database is the file of one member.
type database struct{}

// EtcdStatus succeeds without quorum too: the trouble is inside the reply.
func (machineService) EtcdStatus(ctx context.Context, _ *emptypb.Empty) (*machine.EtcdStatusResponse, error) {
	n := target(ctx)
	if _, err := n.cluster(true); err != nil && !errors.Is(err, errNoLeader) {
		return nil, err
	}
	s := &machine.EtcdMemberStatus{MemberId: n.memberID, Leader: n.data.elect(0), IsLearner: n.member().learner}
	if s.GetLeader() == 0 {
		s.Errors = []string{errNoLeader.Error()}
	}
	return &machine.EtcdStatusResponse{Messages: []*machine.EtcdStatus{{MemberStatus: s}}}, nil
}

func (machineService) EtcdForfeitLeadership(ctx context.Context, _ *machine.EtcdForfeitLeadershipRequest) (*machine.EtcdForfeitLeadershipResponse, error) {
	n := target(ctx)
	e, err := n.cluster(true)
	if err != nil {
		return nil, err
	}
	if len(e.members) == 1 {
		return nil, errors.New("failed to forfeit leadership: cannot forfeit leadership, only one member")
	}
	e.elect(n.memberID)
	return &machine.EtcdForfeitLeadershipResponse{Messages: []*machine.EtcdForfeitLeadership{{}}}, nil
}
