package faketalos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"
)

// The sizes of a member's database until a test sets them, in bytes. It is not worth defragmenting.
const (
	DefaultEtcdSize  = 24 << 20
	DefaultEtcdInUse = 16 << 20
)

// An Alarm is raised for one member. Every member reports it.
type Alarm = machine.EtcdMemberAlarm_AlarmType

// The alarms.
const (
	NoSpace = machine.EtcdMemberAlarm_NOSPACE
	Corrupt = machine.EtcdMemberAlarm_CORRUPT
)

const (
	defaultQuota      = 2 << 30
	ticksToDefragment = 4
)

// A database is the file of one member.
type database struct {
	size, inUse int64
	alarms      []Alarm

	// The last defragmentation ends at the age doneAt of the boot doneIn, unless it is held.
	doneIn string
	doneAt int
	held   bool
}

func (d database) sizes() (size, inUse int64) {
	return cmp.Or(d.size, DefaultEtcdSize), cmp.Or(d.inUse, DefaultEtcdInUse)
}

func (m *member) defragmenting() bool {
	d := m.database
	return m.up() && d.doneIn == m.node.bootID && (d.held || m.node.age < d.doneAt)
}

// withMember does nothing for a machine that is no member.
func (f *Fleet) withMember(name string, fn func(*member)) {
	f.with(name, func(n *node) {
		if m := n.member(); m != nil {
			fn(m)
		}
	})
}

// SetEtcdSize sets the size of a member's database, and how much of it is in use. It raises no alarm.
func (f *Fleet) SetEtcdSize(name string, size, inUse int64) {
	f.withMember(name, func(m *member) { m.database.size, m.database.inUse = size, inUse })
}

// EtcdSize returns the size of a member's database, or 0.
func (f *Fleet) EtcdSize(name string) (size int64) {
	f.withMember(name, func(m *member) { size, _ = m.database.sizes() })
	return size
}

// RaiseAlarm raises an alarm for a member.
func (f *Fleet) RaiseAlarm(name string, alarm Alarm) {
	f.withMember(name, func(m *member) {
		if !slices.Contains(m.database.alarms, alarm) {
			m.database.alarms = append(m.database.alarms, alarm)
		}
	})
}

// Alarms returns the kinds of alarm that any member has, sorted.
func (f *Fleet) Alarms() []Alarm {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.etcd == nil {
		return nil
	}
	var kinds []Alarm
	for _, a := range f.etcd.alarms() {
		kinds = append(kinds, a.GetAlarm())
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// HoldDefragmentation keeps a member's next defragmentation from ending, until it is called with false.
func (f *Fleet) HoldDefragmentation(name string, held bool) {
	f.withMember(name, func(m *member) {
		if !m.defragmenting() {
			m.database.doneIn = ""
		}
		m.database.held = held
	})
}

// Leader names etcd's leader, if there is one.
func (f *Fleet) Leader() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.etcd.quorum() {
		return ""
	}
	return f.etcd.find(f.etcd.elect(0)).name
}

func (e *etcd) alarms() []*machine.EtcdMemberAlarm {
	var all []*machine.EtcdMemberAlarm
	for _, m := range e.members {
		for _, alarm := range m.database.alarms {
			all = append(all, &machine.EtcdMemberAlarm{MemberId: m.id, Alarm: alarm})
		}
	}
	return all
}

// quota comes from the config of the boot, because etcd reads its arguments only when it starts.
func (m *member) quota() int64 {
	if m.node.booted != nil {
		for _, arg := range m.node.booted.Cluster().Etcd().ExtraArgs()["quota-backend-bytes"] {
			if quota, err := strconv.ParseInt(arg, 10, 64); err == nil && quota > 0 {
				return quota
			}
		}
	}
	return defaultQuota
}

// idleCluster is the node's own etcd, unless that is being defragmented. A real call would hang until its deadline.
func (n *node) idleCluster() (*etcd, error) {
	if m := n.member(); m != nil && m.defragmenting() {
		return nil, status.Error(codes.DeadlineExceeded, "context deadline exceeded")
	}
	return n.cluster(true)
}

// EtcdStatus succeeds without quorum too: the trouble is inside the reply.
func (machineService) EtcdStatus(ctx context.Context, _ *emptypb.Empty) (*machine.EtcdStatusResponse, error) {
	n := target(ctx)
	if _, err := n.idleCluster(); err != nil && !errors.Is(err, errNoLeader) {
		return nil, err
	}
	s := &machine.EtcdMemberStatus{MemberId: n.memberID, Leader: n.data.elect(0), IsLearner: n.member().learner}
	s.DbSize, s.DbSizeInUse = n.member().database.sizes()
	if s.GetLeader() == 0 {
		s.Errors = []string{errNoLeader.Error()}
	}
	for _, a := range n.data.alarms() {
		s.Errors = append(s.Errors, fmt.Sprintf("memberID:%d alarm:%s ", a.GetMemberId(), a.GetAlarm()))
	}
	return &machine.EtcdStatusResponse{Messages: []*machine.EtcdStatus{{MemberStatus: s}}}, nil
}

func (machineService) EtcdForfeitLeadership(ctx context.Context, _ *machine.EtcdForfeitLeadershipRequest) (*machine.EtcdForfeitLeadershipResponse, error) {
	n := target(ctx)
	e, err := n.idleCluster()
	if err != nil {
		return nil, err
	}
	if len(e.members) == 1 {
		return nil, errors.New("failed to forfeit leadership: cannot forfeit leadership, only one member")
	}
	e.elect(n.memberID)
	return &machine.EtcdForfeitLeadershipResponse{Messages: []*machine.EtcdForfeitLeadership{{}}}, nil
}

// EtcdDefragment checks no health, as Talos does not. It returns when the member is done, which goes on if the caller leaves.
func (machineService) EtcdDefragment(ctx context.Context, _ *emptypb.Empty) (*machine.EtcdDefragmentResponse, error) {
	n := target(ctx)
	if _, err := n.idleCluster(); err != nil && !errors.Is(err, errNoLeader) {
		return nil, err
	}
	f, m := n.fleet, n.member()
	if n.data.count(func(o *member) bool { return o != m && !o.learner && (!o.up() || o.defragmenting()) }) > 0 {
		f.violate(LostQuorum, n, "defragmented while another member did not serve")
	}
	d := &m.database
	_, d.size = d.sizes()
	d.doneIn, d.doneAt = n.bootID, n.age+ticksToDefragment
	for m.defragmenting() && ctx.Err() == nil {
		// The handler runs with the Fleet locked, and the node ages only while it is not.
		f.mu.Unlock()
		time.Sleep(f.opts.Tick)
		f.mu.Lock()
	}
	if !m.up() || m.defragmenting() {
		return nil, errors.New("failed to defragment etcd: context canceled")
	}
	return &machine.EtcdDefragmentResponse{Messages: []*machine.EtcdDefragment{{}}}, nil
}

// EtcdAlarmList needs quorum, because etcd passes it through its log.
func (machineService) EtcdAlarmList(ctx context.Context, _ *emptypb.Empty) (*machine.EtcdAlarmListResponse, error) {
	e, err := target(ctx).idleCluster()
	if err != nil {
		return nil, err
	}
	return &machine.EtcdAlarmListResponse{Messages: []*machine.EtcdAlarm{{MemberAlarms: e.alarms()}}}, nil
}

// EtcdAlarmDisarm clears every alarm of every member. One whose file still fills its quota raises NOSPACE again, as it would at the next write.
func (machineService) EtcdAlarmDisarm(ctx context.Context, _ *emptypb.Empty) (*machine.EtcdAlarmDisarmResponse, error) {
	n := target(ctx)
	e, err := n.idleCluster()
	if err != nil {
		return nil, err
	}
	cleared := e.alarms()
	for _, m := range e.members {
		if slices.Contains(m.database.alarms, Corrupt) {
			n.fleet.violate(Hidden, n, "disarmed the alarm CORRUPT of "+m.name)
		}
		m.database.alarms = nil
		if size, _ := m.database.sizes(); size >= m.quota() {
			m.database.alarms = []Alarm{NoSpace}
		}
	}
	return &machine.EtcdAlarmDisarmResponse{Messages: []*machine.EtcdAlarmDisarm{{MemberAlarms: cleared}}}, nil
}
