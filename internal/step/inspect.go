package step

import (
	"context"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// inspectStep finds all in which a running cluster does not fit the next stage of its adoption. It only reads.
var inspectStep = clusterStep{do: (*run).inspect}

// inspectPatience stands in for the grace. The user waits for the answer, and the function asks again anyway.
const inspectPatience = 10 * time.Second

// An inspector takes one look at the cluster.
type inspector struct {
	*run
	task.Inspection

	// next is the config of a new control plane. Neither it nor nodeRange is set before an undo.
	next      config.Config
	nodeRange netip.Prefix

	// old are the old nodes that are to be judged.
	old []oldNode

	// objects are the Nodes, and etcd the members. Each is empty if it could not be read.
	objects map[string]*corev1.Node
	etcd    memberList

	misfits misfitList
}

// An oldNode is what was read from one.
type oldNode struct {
	task.Node

	// state is whole only if talosErr is nil. config is nil if it could not be read or parsed.
	state    machineState
	talosErr error
	config   config.Config

	// These are for a control plane. apiServer is its version.
	apiServer string
	apiErr    error
}

func (r *run) inspect(ctx context.Context) error {
	blank, err := newInspector(r)
	if err != nil {
		return err
	}
	var misfits misfitList
	err = r.await(ctx, min(r.grace, inspectPatience), func(ctx context.Context) error {
		in := blank
		in.look(ctx)
		if err := deadline.Err(ctx); err != nil {
			// Calls that were cut short look like silence.
			return failure.Wrapf(err, "cannot inspect the cluster in time")
		}
		if misfits = in.misfits; len(misfits) == 0 {
			return nil
		}
		verdict := failure.New(task.DoesNotFit, "the running cluster does not fit (misfits: %d)", len(misfits))
		if misfits.mayAllPass() {
			return verdict
		}
		return failure.Final(verdict)
	})
	for _, m := range misfits {
		r.log.Print(m.line(func(names []string) string { return strings.Join(names, ", ") }))
	}
	r.found.Misfits = misfits.lines()
	return err
}

func newInspector(r *run) (in inspector, err error) {
	if r.task.Adoption == nil {
		return in, failure.New(task.BadTask, "cannot inspect a cluster that is not being adopted")
	}
	in = inspector{run: r, Inspection: r.task.Adoption.Inspection}
	switch in.Before {
	case task.BeforeUndo:
		return in, nil
	case task.BeforeJoin, task.BeforeRemoval:
	default:
		return in, failure.New(task.BadTask, "cannot inspect for the unknown purpose %q", in.Before)
	}
	if in.next = parseConfig(in.Config); in.next == nil {
		return in, failure.New(task.BadTask, "cannot read the config of a new control plane in the task")
	}
	if in.nodeRange, err = netip.ParsePrefix(in.NodeRange); err != nil {
		return in, failure.New(task.BadTask, "cannot read the range of the new nodes in the task")
	}
	return in, nil
}

// parseConfig returns nil unless it is a whole config. It drops the cause, which could quote a key.
func parseConfig(data []byte) config.Config {
	cfg, err := configloader.NewFromBytes(data)
	if err != nil || cfg.RawV1Alpha1() == nil || cfg.RawV1Alpha1().MachineConfig == nil || cfg.RawV1Alpha1().ClusterConfig == nil {
		return nil
	}
	return cfg
}

func (in *inspector) look(ctx context.Context) {
	in.read(ctx)
	for _, n := range in.old {
		in.judgeAccess(n)
		in.judgeHealth(ctx, n)
	}
	if in.Before == task.BeforeUndo {
		in.judgeReturn()
		return
	}
	in.judgeUnlisted()
	for _, n := range in.old {
		in.judgeAddresses(n)
		in.judgeVersions(n)
	}
	in.judgeConfigs(ctx)
	if in.Before == task.BeforeJoin {
		in.judgePodRanges()
		return
	}
	in.judgeNewNodes(ctx)
	in.judgeVolumes(ctx)
}

// read asks the control planes first. What can be read only through them is left out if none answers, which judgeAccess reports.
func (in *inspector) read(ctx context.Context) {
	var controlPlanes, workers []task.Node
	for _, n := range in.task.Adoption.OldNodes {
		switch {
		case n.Lost:
		case n.ControlPlane:
			controlPlanes = append(controlPlanes, n)
		default:
			workers = append(workers, n)
		}
	}
	in.old = in.readOldNodes(ctx, controlPlanes)
	hasNoOtherWay := len(withoutOld(in.task.ControlPlanes)) == 0 && len(controlPlanes) > 0
	var err error
	if !hasNoOtherWay || slices.ContainsFunc(in.old, func(n oldNode) bool { return n.apiErr == nil }) {
		in.objects, err = in.listNodes(ctx)
		in.noteUnread(err)
	}
	if !hasNoOtherWay || slices.ContainsFunc(in.old, func(n oldNode) bool { return n.talosErr == nil }) {
		in.etcd, err = in.members(ctx, in.task.ControlPlanes)
		in.noteUnread(err)
		in.old = append(in.old, in.readOldNodes(ctx, workers)...)
	}
	if in.Before != task.BeforeUndo {
		// A remove step has drained it, and may have stopped it.
		in.old = slices.DeleteFunc(in.old, func(n oldNode) bool { return cordonedWith(in.objects[n.Name], annotationLeaving) })
	}
}

func (in *inspector) readOldNodes(ctx context.Context, nodes []task.Node) []oldNode {
	places := make(chan struct{}, refreshAtOnce)
	return each(nodes, func(n task.Node) oldNode {
		places <- struct{}{}
		defer func() { <-places }()
		old, asked := oldNode{Node: n}, make(chan struct{})
		go func() {
			defer close(asked)
			if n.ControlPlane {
				old.apiServer, old.apiErr = in.kube.version(ctx, n.Name)
			}
		}()
		if old.state, old.talosErr = in.readState(ctx, n); old.talosErr == nil {
			old.config = parseConfig(old.state.config)
		}
		<-asked
		return old
	})
}

// noteUnread records an error that keeps a part of the cluster from being judged. It may be nil.
func (in *inspector) noteUnread(err error) {
	if err != nil {
		in.log.Print(err)
		in.misfits.addPassing("", "%s; check the cluster with talosctl health", failure.Cause(err))
	}
}
