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
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A remover takes one node out of the cluster.
type remover struct {
	*run
	task.Removal
	target task.Node

	// absent is why the node did not answer at the start, if it did not.
	absent error
}

func (r *run) remove(ctx context.Context) error {
	rm := &remover{run: r, Removal: r.task.Removal, target: r.task.Nodes[0]}
	if err := rm.find(ctx); err != nil {
		return err
	}
	// A bootstrap step that failed may still have founded the cluster.
	if !r.task.Bootstrapped && r.serving(ctx) != nil {
		return rm.abandon(ctx)
	}
	if err := rm.prepare(ctx); err != nil {
		return err
	}
	if err := rm.leaveEtcd(ctx); codeOf(err) == task.QuorumAtRisk {
		// This code promises that the node is as it was.
		return rm.giveUp(rm.target.Name, err)
	} else if err != nil {
		return err
	}
	// A kubelet registers again when it restarts, and a blank control plane rejoins
	// etcd when it reboots. So stop the machine first, and look at etcd once more.
	if err := rm.stop(ctx); err != nil {
		if !rm.Force || deadline.Err(ctx) != nil {
			return err
		}
		r.log.Printf("going on by force: %v", err)
	}
	if err := rm.leaveEtcd(ctx); err != nil {
		return err
	}
	return r.await(ctx, r.grace, rm.deleteNode)
}

// abandon removes a node from a cluster that has not come up. If etcd has, it must
// not be left a dead member.
func (rm *remover) abandon(ctx context.Context) error {
	leave := func() error {
		if _, unborn := rm.members(ctx, except(rm.task.ControlPlanes, rm.target.Name)); unborn == nil {
			return rm.leaveEtcd(ctx)
		}
		return deadline.Err(ctx)
	}
	if err := leave(); err != nil {
		return err
	}
	if err := rm.stop(ctx); err != nil && deadline.Err(ctx) == nil {
		rm.log.Printf("going on, because the cluster has never been in service: %v", err)
	}
	return leave()
}

// find listens for the node throughout the grace, which outlasts most reboots.
func (rm *remover) find(ctx context.Context) error {
	var v view
	rm.absent = rm.await(ctx, rm.grace, func(ctx context.Context) (err error) {
		v, err = rm.glance(ctx, rm.target)
		switch {
		case v.machine != nil && rm.IfDead:
			return nil
		case codeOf(err) == task.WrongMachine:
			return finalError{err}
		}
		return err
	})
	switch {
	case deadline.Err(ctx) != nil && rm.absent != nil:
		return rm.absent
	case rm.absent != nil:
		rm.log.Print(rm.absent)
	case rm.IfDead:
		return fail(task.StillAlive, "%s still answers", rm.target.Name)
	case rm.task.Bootstrapped && rm.target.ControlPlane && v.status.Stage == runtime.MachineStageBooting:
		// It may be joining etcd. Stopped at that moment, it would be left as a dead member.
		_ = rm.await(ctx, rm.grace, func(ctx context.Context) error {
			if v, err := rm.glance(ctx, rm.target); err == nil && v.status.Stage == runtime.MachineStageBooting {
				return v.unwell()
			}
			return nil
		})
	}
	return nil
}

// prepare does all that can be undone: it judges, drains and judges again.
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
		if node, err = rm.node(ctx, name); err == nil && rm.IfDead && reporting(node) {
			return fail(task.StillAlive, "the kubelet on %s still reports", name)
		}
		return err
	}); err != nil {
		return err
	}
	leaving := marked(node, annotationLeaving)
	dead := rm.MayBeDead && codeOf(rm.absent) == task.Unreachable && !reporting(node)
	if rm.absent != nil && !rm.Force && !dead && (errors.Is(rm.absent, errMisnamed) || member || (node != nil && !leaving)) {
		return rm.absent
	}
	if leaving {
		rm.log.Printf("%s was drained by an earlier run", name)
		return nil
	}
	if err := rm.vacate(ctx, node); err != nil {
		return rm.giveUp(name, err)
	}
	return rm.editNode(ctx, name, func(_ *corev1.Node, patch *nodePatch) bool {
		patch.Spec.Unschedulable = new(true)
		patch.Metadata.Annotations = map[string]*string{annotationLeaving: new("true")}
		return true
	})
}

func (rm *remover) isMember(ctx context.Context) (bool, error) {
	if !rm.target.ControlPlane {
		return false, nil
	}
	ro, err := rm.members(ctx, rm.task.ControlPlanes)
	if member := ro.find(rm.target); member != nil && ro.voters() == 1 {
		// With no survivor to ask, anything later would blame the cluster.
		return true, rm.mayLeave(ctx, rm.target, ro)
	}
	return ro.find(rm.target) != nil, err
}

func (rm *remover) vacate(ctx context.Context, node *corev1.Node) error {
	if err := rm.await(ctx, rm.grace, rm.gate); err != nil || node == nil {
		return err
	}
	if rm.absent != nil && !reporting(node) {
		// Its pods are gone with it, and no budget can bring them back.
		return nil
	}
	// A forced drain must leave time for the rest.
	limit := cmp.Or(rm.task.Disruption.DrainTimeout, forever)
	if end, ok := ctx.Deadline(); ok && rm.Force {
		limit = min(limit, time.Until(end)*3/4)
	}
	if err := rm.drain(ctx, rm.target.Name, limit); err != nil {
		if !rm.Force || codeOf(err) != task.DrainBlocked || deadline.Err(ctx) != nil {
			return err
		}
		rm.log.Printf("going on by force: %v", err)
	}
	return rm.await(ctx, rm.grace, rm.gate)
}

func (rm *remover) gate(ctx context.Context) error {
	if !rm.target.ControlPlane {
		return rm.peersAreUp(ctx, rm.target)
	}
	ro, err := rm.members(ctx, rm.task.ControlPlanes)
	if err != nil {
		return err
	}
	return rm.mayLeave(ctx, rm.target, ro)
}

// leaveEtcd ends only when a survivor no longer lists the node.
func (rm *remover) leaveEtcd(ctx context.Context) error {
	if !rm.target.ControlPlane {
		return nil
	}
	survivors := except(rm.task.ControlPlanes, rm.target.Name)
	if err := rm.await(ctx, rm.grace, func(ctx context.Context) error {
		ro, err := rm.members(ctx, survivors)
		if err != nil || ro.find(rm.target) == nil {
			return err
		}
		if err := rm.mayLeave(ctx, rm.target, ro); err != nil {
			return err
		}
		return rm.dropMember(ctx, ro)
	}); err != nil {
		return err
	}
	return rm.await(ctx, forever, func(ctx context.Context) error {
		ro, err := rm.members(ctx, survivors)
		if err == nil && ro.find(rm.target) != nil {
			return errors.Errorf("%s still lists %s as an etcd member", ro.source.Name, rm.target.Name)
		}
		return err
	})
}

// dropMember has a healthy member leave by itself, and a survivor remove any other.
func (rm *remover) dropMember(ctx context.Context, ro roster) error {
	m, err := rm.reach(ctx, rm.target)
	if err == nil && m.votes(ctx, ro) == nil {
		rm.log.Printf("%s is leaving etcd", m.Name)
		// Stopping etcd is part of the call, and takes a while.
		ctx, cancel := context.WithTimeout(m.routed(ctx), 4*callTimeout)
		defer cancel()
		if _, err := m.client.EtcdForfeitLeadership(ctx, &machineapi.EtcdForfeitLeadershipRequest{}); err != nil {
			return as(task.Transient, m.cannot("move etcd's leadership off", err))
		}
		return as(task.Transient, m.cannot("leave etcd on", m.client.EtcdLeaveCluster(ctx, &machineapi.EtcdLeaveClusterRequest{})))
	}

	rm.log.Printf("removing %s from etcd through %s", rm.target.Name, ro.source.Name)
	ctx, cancel := ro.source.call(ctx)
	defer cancel()
	err = ro.source.client.EtcdRemoveMemberByID(ctx, &machineapi.EtcdRemoveMemberByIDRequest{MemberId: ro.find(rm.target).GetId()})
	if client.StatusCode(err) == codes.NotFound {
		return nil
	}
	return as(task.Transient, ro.source.cannot("remove the member through", err))
}

// stop resets the machine or shuts it down, and waits until it is silent. Talos
// has no call that stops only the kubelet.
func (rm *remover) stop(ctx context.Context) error {
	if rm.absent != nil {
		return nil //nolint:nilerr // Silence is what is awaited.
	}
	patience := forever
	if rm.Force || !rm.task.Bootstrapped {
		patience = rm.grace
	}
	going, heard := false, time.Now()
	return rm.await(ctx, patience, func(ctx context.Context) error {
		v, err := rm.glance(ctx, rm.target)
		switch {
		case err != nil && deadline.Err(ctx) == nil && (going || codeOf(err) == task.WrongMachine || time.Since(heard) > rm.grace):
			return nil
		case err != nil:
			return err
		}
		heard = time.Now()
		going = v.status.Stage == runtime.MachineStageResetting || v.status.Stage == runtime.MachineStageShuttingDown
		// During another sequence, Talos would acknowledge the request and drop it.
		if !v.stopping() {
			if err := rm.dismiss(ctx, v.machine); err != nil {
				return err
			}
			going = true
		}
		return fail(task.NotRecovered, "%s has not stopped yet", rm.target.Name)
	})
}

func (rm *remover) dismiss(ctx context.Context, m *machine) error {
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
	api, err := rm.kube.any(ctx)
	if err != nil {
		return err
	}
	err = api.CoreV1().Nodes().Delete(ctx, rm.target.Name, metav1.DeleteOptions{})
	if err != nil && !kerrors.IsNotFound(err) {
		return fail(task.ClusterDown, "cannot delete Node %s: %w", rm.target.Name, err)
	}
	rm.log.Printf("Node %s is gone", rm.target.Name)
	return nil
}
