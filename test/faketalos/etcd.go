package faketalos

import (
	"context"
	"errors"
	"net/netip"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// etcd is one cluster's membership.
type etcd struct {
	members []*member
	leader  uint64
}

// A member is added as a learner with no name, then starts, then is promoted.
type member struct {
	id      uint64
	name    string
	address netip.Addr
	learner bool
	node    *node

	database database
}

var errNoLeader = errors.New("etcdserver: no leader")

func (m *member) up() bool { return m.node.memberID == m.id && m.node.etcdRuns() }

func (n *node) etcdCanRun() bool {
	return n.serving() && n.controlPlane() && !n.leftEtcd && !n.etcdFailed && !n.etcdStopped && !n.damaged && !n.faults.Etcd && !n.ill(BreakEtcd)
}

// etcdRuns does not hold for a member that was removed: it exits.
func (n *node) etcdRuns() bool { return n.etcdCanRun() && n.member() != nil }

func (n *node) etcdHealthy() bool { return n.etcdRuns() && !n.member().learner && n.data.quorum() }

func (n *node) member() *member {
	if n.data == nil {
		return nil
	}
	return n.data.find(n.memberID)
}

func (e *etcd) find(id uint64) *member {
	if i := slices.IndexFunc(e.members, func(m *member) bool { return m.id == id }); i >= 0 {
		return e.members[i]
	}
	return nil
}

func (e *etcd) count(match func(*member) bool) int {
	n := 0
	for _, m := range e.members {
		if match(m) {
			n++
		}
	}
	return n
}

func (m *member) votes() bool { return !m.learner && m.up() }

func (e *etcd) voters() int { return e.count(func(m *member) bool { return !m.learner }) }

func (e *etcd) quorum() bool { return e != nil && e.count((*member).votes) > e.voters()/2 }

// elect returns the leader, or 0. It prefers anyone to the member that it should avoid.
func (e *etcd) elect(avoid uint64) uint64 {
	if !e.quorum() {
		return 0
	}
	if m := e.find(e.leader); m == nil || !m.votes() || m.id == avoid {
		for _, m := range e.members {
			if m.votes() && m.id != avoid {
				e.leader = m.id
				break
			}
		}
	}
	return e.leader
}

func (e *etcd) add(n *node) *member {
	n.fleet.serial++
	m := &member{id: 0xe7cd0000 + n.fleet.serial, address: n.addressIn(n.active.Cluster().Etcd().AdvertisedSubnets()), learner: true, node: n}
	e.members = append(e.members, m)
	n.data, n.memberID = e, m.id
	return m
}

func (e *etcd) remove(asked *node, id uint64) {
	e.members = slices.DeleteFunc(e.members, func(m *member) bool { return m.id == id })
	if !e.quorum() {
		asked.fleet.violate(LostQuorum, asked, "removed a member")
	}
}

func (n *node) tickEtcd() {
	e := n.fleet.etcd
	if !n.etcdCanRun() || n.recovery != nil || !e.quorum() {
		return
	}
	switch m := n.member(); {
	case n.data == nil && n.fleet.first(func(o *node) bool { return o.apiReady() && o.trusts(n) }) != nil:
		// A node with no data evicts the member of its name. etcd takes one learner
		// at a time, and none while a member is down.
		e.members = slices.DeleteFunc(e.members, func(m *member) bool { return m.name == n.hostname() })
		if e.count((*member).votes) == len(e.members) {
			e.add(n)
		}
	case m != nil && m.name == "":
		m.name = n.hostname()
	case m != nil:
		m.learner = false
	}
}

func controlPlaneOnly(n *node) error {
	if !n.controlPlane() {
		return status.Error(codes.Unimplemented, "this call is only available on control plane nodes")
	}
	return nil
}

// Bootstrap looks only at the node's own data, as Talos does.
func (machineService) Bootstrap(ctx context.Context, req *machine.BootstrapRequest) (*machine.BootstrapResponse, error) {
	n := target(ctx)
	switch {
	case !n.serving():
		return nil, status.Error(codes.FailedPrecondition, "bootstrap is not available yet")
	case !n.controlPlane():
		return nil, controlPlaneOnly(n)
	case n.faults.Clock:
		return nil, status.Error(codes.FailedPrecondition, "time is not in sync yet")
	case n.data != nil:
		return nil, status.Error(codes.AlreadyExists, "etcd data directory is not empty")
	}
	reply := &machine.BootstrapResponse{Messages: []*machine.Bootstrap{{}}}
	if req.GetRecoverEtcd() || n.recovery != nil {
		return reply, n.beginRecovery()
	}
	e := n.found()
	if n.uploaded != nil {
		n.fleet.violate(SecondBootstrap, n, "founded an empty etcd beside a snapshot")
	}
	if n.fleet.etcd == nil {
		n.fleet.etcd = e
	} else {
		n.fleet.violate(SecondBootstrap, n, "founded another etcd cluster")
	}
	return reply, nil
}

// found starts a cluster whose one member is the node.
func (n *node) found() *etcd {
	e := &etcd{}
	m := e.add(n)
	m.name, m.learner = n.hostname(), false
	n.leftEtcd, n.etcdFailed, n.apiServerAt = false, false, n.age+ticksToRestart
	return e
}

// cluster is the etcd that a node's client gets through to.
func (n *node) cluster(local bool) (*etcd, error) {
	if err := controlPlaneOnly(n); err != nil {
		return nil, err
	}
	e := n.data
	if e == nil && !local {
		e = n.fleet.etcd
	}
	if e == nil || (local && !n.etcdRuns()) {
		return nil, status.Error(codes.DeadlineExceeded, "context deadline exceeded")
	}
	if !e.quorum() {
		return nil, errNoLeader
	}
	return e, nil
}

func (machineService) EtcdMemberList(ctx context.Context, req *machine.EtcdMemberListRequest) (*machine.EtcdMemberListResponse, error) {
	e, err := target(ctx).cluster(req.GetQueryLocal())
	if err != nil {
		return nil, err
	}
	list := &machine.EtcdMembers{}
	for _, m := range e.members {
		list.Members = append(list.Members, &machine.EtcdMember{
			Id: m.id, Hostname: m.name, IsLearner: m.learner, PeerUrls: []string{"https://" + netip.AddrPortFrom(m.address, 2380).String()},
		})
	}
	return &machine.EtcdMemberListResponse{Messages: []*machine.EtcdMembers{list}}, nil
}

// EtcdLeaveCluster leaves the node blank, so it joins again if it reboots.
func (machineService) EtcdLeaveCluster(ctx context.Context, _ *machine.EtcdLeaveClusterRequest) (*machine.EtcdLeaveClusterResponse, error) {
	n := target(ctx)
	e, err := n.cluster(true)
	if err != nil {
		return nil, err
	}
	e.remove(n, n.memberID)
	n.data, n.leftEtcd = nil, true
	return &machine.EtcdLeaveClusterResponse{Messages: []*machine.EtcdLeaveCluster{{}}}, nil
}

func (machineService) EtcdRemoveMemberByID(ctx context.Context, req *machine.EtcdRemoveMemberByIDRequest) (*machine.EtcdRemoveMemberByIDResponse, error) {
	n := target(ctx)
	e, err := n.cluster(false)
	if err != nil {
		return nil, err
	}
	if e.find(req.GetMemberId()) == nil {
		return nil, status.Error(codes.NotFound, "etcdserver: member not found")
	}
	e.remove(n, req.GetMemberId())
	return &machine.EtcdRemoveMemberByIDResponse{Messages: []*machine.EtcdRemoveMemberByID{{}}}, nil
}
