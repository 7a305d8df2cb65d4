package step

import (
	"cmp"
	"context"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"
	"google.golang.org/grpc/codes"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// removeStep drains a node, takes it out of etcd, stops its machine and deletes its Node.
var removeStep = clusterStep{do: (*run).remove, avoidTargetAPIServer: true, proxyToControlPlanes: true}

// A remover takes one node out of the cluster.
type remover struct {
	*run
	task.Removal
	target task.Node

	// reachErr says why the node did not answer at the start. It is nil if the node answered.
	reachErr error
}

func (r *run) remove(ctx context.Context) error {
	rm := &remover{run: r, Removal: r.task.Removal, target: r.task.Nodes[0]}
	if err := rm.awaitTarget(ctx); err != nil {
		return err
	}
	// A bootstrap step that failed may still have started etcd.
	if !r.task.Bootstrapped && !rm.Repair && r.serving(ctx) != nil {
		return rm.removeBeforeBootstrap(ctx)
	}
	if err := rm.prepare(ctx); err != nil {
		return err
	}
	if err := rm.leaveEtcd(ctx); failure.Code(err) == task.QuorumAtRisk {
		// This code promises that the node is as it was.
		return rm.uncordonAfter(rm.target.Name, err)
	} else if err != nil {
		return err
	}
	// A kubelet registers again when it restarts, and a blank control plane rejoins
	// etcd when it reboots. So stop the machine first, and then check etcd again.
	if err := rm.stop(ctx); err != nil {
		if !rm.Force || deadline.Err(ctx) != nil {
			return err
		}
		r.log.Printf("continuing because the removal is forced: %v", err)
	}
	if err := rm.leaveEtcd(ctx); err != nil {
		return err
	}
	return r.await(ctx, r.grace, rm.deleteNode)
}

// removeBeforeBootstrap removes a node from a cluster that has not come up. If etcd runs
// nevertheless, the node leaves it, so that no dead member stays behind.
func (rm *remover) removeBeforeBootstrap(ctx context.Context) error {
	leave := func() error {
		if _, err := rm.members(ctx, except(rm.task.ControlPlanes, rm.target.Name)); err == nil {
			return rm.leaveEtcd(ctx)
		}
		return deadline.Err(ctx)
	}
	if err := leave(); err != nil {
		return err
	}
	if err := rm.stop(ctx); err != nil && deadline.Err(ctx) == nil {
		rm.log.Printf("continuing, because the cluster has never been in service: %v", err)
	}
	return leave()
}

// awaitTarget tries to reach the node throughout the grace, which is longer than most reboots.
func (rm *remover) awaitTarget(ctx context.Context) error {
	var v machineState
	rm.reachErr = rm.await(ctx, rm.grace, func(ctx context.Context) (err error) {
		v, err = rm.readStatus(ctx, rm.target)
		switch {
		case v.machine != nil && rm.IfDead:
			return nil
		case failure.Code(err) == task.WrongMachine:
			return failure.Final(err)
		}
		return err
	})
	mayBeJoiningEtcd := rm.task.Bootstrapped && rm.target.ControlPlane && v.status.Stage == runtime.MachineStageBooting
	switch {
	case deadline.Err(ctx) != nil && rm.reachErr != nil:
		return rm.reachErr
	case rm.reachErr != nil:
		rm.log.Print(rm.reachErr)
	case rm.IfDead:
		return failure.New(task.StillAlive, "%s still answers", rm.target.Name)
	case mayBeJoiningEtcd:
		// If it were stopped just as it joins, it would stay behind as a dead member.
		_ = rm.await(ctx, rm.grace, func(ctx context.Context) error {
			if v, err := rm.readStatus(ctx, rm.target); err == nil && v.status.Stage == runtime.MachineStageBooting {
				return v.notReady()
			}
			return nil
		})
	}
	return nil
}

// prepare does everything that can still be undone, and then marks the Node as leaving.
func (rm *remover) prepare(ctx context.Context) error {
	var (
		node   *corev1.Node
		member bool
	)
	name := rm.target.Name
	if err := rm.await(ctx, rm.grace, func(ctx context.Context) (err error) {
		if member, err = rm.isMember(ctx); err != nil {
			return err
		}
		if node, err = rm.node(ctx, name); err == nil && rm.IfDead && kubeletReports(node) {
			return failure.New(task.StillAlive, "the kubelet on %s still reports", name)
		}
		return err
	}); err != nil {
		return err
	}
	leaving := cordonedWith(node, annotationLeaving)
	if !leaving {
		if err := rm.mayBegin(ctx); err != nil {
			// A killed run may have cordoned it.
			return rm.uncordonAfter(name, err)
		}
	}
	dead := rm.MayBeDead && failure.Code(rm.reachErr) == task.Unreachable && !kubeletReports(node)
	inCluster := member || (node != nil && !leaving)
	needsForce := rm.reachErr != nil && !dead && (inCluster || errors.Is(rm.reachErr, errWrongHostname))
	if needsForce && !rm.Force {
		return rm.reachErr
	}
	if leaving {
		rm.log.Printf("%s was drained by an earlier run", name)
		return nil
	}
	if err := rm.drain(ctx, node); err != nil {
		return rm.uncordonAfter(name, err)
	}
	// A volume may have been provisioned since the first look, for a pod that was scheduled before the cordon.
	if err := rm.spareData(ctx); err != nil {
		return rm.uncordonAfter(name, err)
	}
	return rm.editNode(ctx, name, func(_ *corev1.Node, patch *nodePatch) bool {
		patch.Spec.Unschedulable = new(true)
		patch.Metadata.Annotations = map[string]*string{annotationLeaving: new("true")}
		return true
	})
}

// mayBegin fails if a node to repair is healthy again, or if data that is to be spared would be lost.
func (rm *remover) mayBegin(ctx context.Context) error {
	if rm.Repair && rm.reachErr == nil {
		if err := rm.confirmUnhealthy(ctx, rm.target, rm.examineWithoutAPIServer); err != nil {
			return err
		}
	}
	return rm.spareData(ctx)
}

// spareData keeps a repair or an adoption from removing a node that a volume needs. Any other removal was asked for.
func (rm *remover) spareData(ctx context.Context) error {
	needs := isTiedTo
	switch {
	case rm.Repair:
	case rm.SpareData && !rm.Force:
		needs = rm.isStrandedWithout
	default:
		return nil
	}
	return rm.await(ctx, rm.grace, func(ctx context.Context) error { return rm.checkHoldsNoData(ctx, rm.target.Name, needs) })
}

func (rm *remover) isMember(ctx context.Context) (bool, error) {
	if !rm.target.ControlPlane {
		return false, nil
	}
	list, err := rm.members(ctx, rm.task.ControlPlanes)
	if member := list.find(rm.target); member != nil && list.voters() == 1 {
		// Refuse now. Later requests go to the other members, and would fail as ClusterDown.
		return true, rm.mayLeave(ctx, rm.target, list)
	}
	return list.find(rm.target) != nil, err
}

// drain drains the node, with the preflight checks before and after.
func (rm *remover) drain(ctx context.Context, node *corev1.Node) error {
	if err := rm.await(ctx, rm.grace, rm.preflight); err != nil || node == nil {
		return err
	}
	if rm.reachErr != nil && !kubeletReports(node) {
		// Its pods are gone with it, and no budget can bring them back.
		return nil
	}
	// A drain that may be passed over must leave time for the rest.
	limit := cmp.Or(rm.task.Disruption.DrainTimeout, wait.Forever)
	if end, ok := ctx.Deadline(); ok && (rm.Force || rm.Repair) {
		limit = min(limit, time.Until(end)*3/4)
	}
	if err := rm.drainNode(ctx, rm.target.Name, limit); err != nil {
		if err := rm.passOverDrain(ctx, err); err != nil {
			return err
		}
	}
	return rm.await(ctx, rm.grace, rm.preflight)
}

// passOverDrain returns the drain's error, unless the removal may go on in spite of it.
func (rm *remover) passOverDrain(ctx context.Context, drainErr error) error {
	switch {
	case failure.Code(drainErr) != task.DrainBlocked || deadline.Err(ctx) != nil:
	case rm.Force:
		rm.log.Printf("continuing because the removal is forced: %v", drainErr)
		return nil
	case rm.Repair:
		if node, err := rm.node(ctx, rm.target.Name); err == nil && !kubeletReports(node) {
			rm.log.Printf("continuing, because the kubelet on %s does not report: %v", rm.target.Name, drainErr)
			return nil
		}
	}
	return drainErr
}

func (rm *remover) preflight(ctx context.Context) error {
	if !rm.target.ControlPlane {
		return rm.peersAreUp(ctx, rm.target)
	}
	list, err := rm.members(ctx, rm.task.ControlPlanes)
	if err != nil {
		return err
	}
	return rm.mayLeave(ctx, rm.target, list)
}

// leaveEtcd ends only when a survivor no longer lists the node.
func (rm *remover) leaveEtcd(ctx context.Context) error {
	if !rm.target.ControlPlane {
		return nil
	}
	survivors := except(rm.task.ControlPlanes, rm.target.Name)
	if err := rm.await(ctx, rm.grace, func(ctx context.Context) error {
		list, err := rm.members(ctx, survivors)
		if err != nil || list.find(rm.target) == nil {
			return err
		}
		if err := rm.mayLeave(ctx, rm.target, list); err != nil {
			return err
		}
		return rm.dropMember(ctx, list)
	}); err != nil {
		return err
	}
	return rm.await(ctx, wait.Forever, func(ctx context.Context) error {
		list, err := rm.members(ctx, survivors)
		if err == nil && list.find(rm.target) != nil {
			return failure.Errorf("%s still lists %s as an etcd member", list.sourceName(), rm.target.Name)
		}
		return err
	})
}

// dropMember asks a healthy member to leave by itself. An unhealthy one is removed through a survivor.
func (rm *remover) dropMember(ctx context.Context, list memberList) error {
	m, err := rm.reach(ctx, rm.target)
	if err == nil && m.checkVoter(ctx, list) == nil {
		rm.log.Printf("%s is leaving etcd", m.Name)
		// Stopping etcd is part of the call, and takes a while.
		ctx, cancel := context.WithTimeout(m.routed(ctx), 4*callTimeout)
		defer cancel()
		if _, err := m.client.EtcdForfeitLeadership(ctx, &machineapi.EtcdForfeitLeadershipRequest{}); err != nil {
			return failure.WithCode(task.Transient, m.cannot("move etcd's leadership off", err))
		}
		return failure.WithCode(task.Transient, m.cannot("leave etcd on", m.client.EtcdLeaveCluster(ctx, &machineapi.EtcdLeaveClusterRequest{})))
	}

	rm.log.Printf("removing %s from etcd through %s", rm.target.Name, list.source.Name)
	ctx, cancel := list.source.call(ctx)
	defer cancel()
	err = list.source.client.EtcdRemoveMemberByID(ctx, &machineapi.EtcdRemoveMemberByIDRequest{MemberId: list.find(rm.target).GetId()})
	if err == nil || client.StatusCode(err) == codes.NotFound {
		return nil
	}
	return failure.New(task.Transient, "cannot remove etcd member %s through %s: %s", rm.target.Name, list.sourceName(), talosText(err))
}

// stop resets the machine or shuts it down, and waits until it is silent. Talos
// has no call that stops only the kubelet.
func (rm *remover) stop(ctx context.Context) error {
	if rm.reachErr != nil {
		return nil //nolint:nilerr // The machine is silent already.
	}
	limit := wait.Forever
	if rm.Force || !rm.task.Bootstrapped {
		limit = rm.grace
	}
	stopRequested, lastHeard := false, time.Now()
	return rm.await(ctx, limit, func(ctx context.Context) error {
		v, err := rm.readStatus(ctx, rm.target)
		if err != nil {
			stopped := stopRequested || failure.Code(err) == task.WrongMachine || time.Since(lastHeard) > rm.grace
			if stopped && deadline.Err(ctx) == nil {
				return nil
			}
			return err
		}
		lastHeard = time.Now()
		stopRequested = v.status.Stage == runtime.MachineStageResetting || v.status.Stage == runtime.MachineStageShuttingDown
		// During another sequence, Talos would acknowledge the request and drop it.
		if !v.stopping() {
			if err := rm.shutDownOrReset(ctx, v.machine); err != nil {
				return err
			}
			stopRequested = true
		}
		return failure.New(task.NotRecovered, "%s has not stopped yet", rm.target.Name)
	})
}

func (rm *remover) shutDownOrReset(ctx context.Context, m *machine) error {
	ctx, cancel := m.call(ctx)
	defer cancel()
	if !rm.Reset {
		rm.log.Printf("shutting %s down", m.Name)
		return m.cannot("shut down", m.client.Shutdown(ctx, client.WithShutdownForce(true)))
	}
	rm.log.Printf("resetting %s to maintenance mode", m.Name)
	// With no partition named, Talos would wipe itself off the disk.
	return m.cannot("reset", m.client.ResetGeneric(ctx, &machineapi.ResetRequest{
		Reboot: true, Mode: machineapi.ResetRequest_SYSTEM_DISK,
		SystemPartitionsToWipe: []*machineapi.ResetPartitionSpec{
			{Label: constants.StatePartitionLabel, Wipe: true},
			{Label: constants.EphemeralPartitionLabel, Wipe: true},
		},
	}))
}

func (rm *remover) deleteNode(ctx context.Context) error {
	api, err := rm.kube.readyServer(ctx)
	if err != nil {
		return err
	}
	err = api.CoreV1().Nodes().Delete(ctx, rm.target.Name, metav1.DeleteOptions{})
	if err != nil && !kerrors.IsNotFound(err) {
		return failure.New(task.ClusterDown, "cannot delete Node %s: %w", rm.target.Name, err)
	}
	rm.log.Printf("Node %s is gone", rm.target.Name)
	return nil
}
