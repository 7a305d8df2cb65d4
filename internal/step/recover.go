package step

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A recoverer starts etcd from the snapshot that was uploaded to the task's first node.
type recoverer struct {
	*run

	// askedIn is the boot in which Talos took the request. A reboot forgets it.
	askedIn string

	// brokenSince is when the node was first seen with the remains of a restore that broke off.
	brokenSince time.Time

	rebooted map[string]bool
}

func (r *run) recoverCluster(ctx context.Context) error {
	// A server that has gone since it was wiped is not waited for. The function replaces it afterwards.
	r.task.Nodes = append(r.task.Nodes[:1:1], slices.DeleteFunc(slices.Clone(r.task.Nodes[1:]), func(n task.Node) bool { return n.Lost })...)
	rc := &recoverer{run: r, rebooted: map[string]bool{}}
	if err := r.await(ctx, wait.Forever, rc.advance); err != nil {
		return err
	}
	if err := r.makeRoom(ctx); err != nil {
		return err
	}
	if err := r.await(ctx, wait.Forever, r.serving); err != nil {
		return err
	}
	if err := r.refreshNodes(ctx); err != nil {
		return err
	}
	r.rebootStragglers(ctx)
	return r.await(ctx, wait.Forever, r.serving)
}

// advance succeeds when etcd has a leader.
func (rc *recoverer) advance(ctx context.Context) error {
	all := rc.sightAll(ctx)
	if slices.ContainsFunc(all, hasLeader) {
		return nil
	}
	// A node whose etcd is unknown may have data, with which it would go on as a second cluster.
	if err := firstUnknown(all); err != nil {
		return err
	}
	switch target, withData := all[0], namesWithData(all); {
	case len(withData) == 0:
		return rc.start(ctx, all)
	case len(withData) == 1 && target.hasData():
		return rc.follow(ctx, target)
	default:
		return failure.New(task.ClusterDown, "etcd has data on %s, but no leader", firstFew(withData))
	}
}

// start asks for the restore, when every node is blank.
func (rc *recoverer) start(ctx context.Context, all []sighting) error {
	target := all[0]
	asked := rc.askedIn == target.bootID
	switch {
	case !target.etcd.hasSnapshot:
		return failure.Final(failure.New(task.NothingToRecover, "%s has no snapshot to recover etcd from", target.Name))
	case asked && target.etcd.state == serviceFailed:
		return cannotRestore(target)
	case asked:
		return restoring(target)
	}

	// The request restarts the target's etcd. Any other that has given up needs a reboot.
	var rebooting error
	for _, s := range all[1:] {
		if s.etcd.gaveUp() && !rc.rebooted[s.Name] {
			rebooting = rc.rebootOnce(ctx, s, "has given up waiting for etcd")
		}
	}
	if rebooting != nil {
		return rebooting
	}

	ctx, cancel := target.call(ctx)
	defer cancel()
	if err := target.client.Bootstrap(ctx, &machineapi.BootstrapRequest{RecoverEtcd: true}); err != nil {
		if strings.Contains(message(err), "time is not in sync") {
			return failure.New(task.ClusterDown, "cannot recover etcd on %s: its time is not in sync", target.Name)
		}
		return failure.WithCode(task.ClusterDown, target.cannot("recover etcd on", err))
	}
	rc.askedIn = target.bootID
	return restoring(target)
}

// follow sees to a target that has data, but no etcd that serves. Talos deletes the snapshot once it has restored all of it.
func (rc *recoverer) follow(ctx context.Context, target sighting) error {
	switch etcd := target.etcd; {
	case etcd.hasSnapshot && etcd.state == servicePreparing:
		rc.brokenSince = time.Time{}
	case etcd.hasSnapshot:
		if rc.brokenSince = cmp.Or(rc.brokenSince, time.Now()); time.Since(rc.brokenSince) >= rc.grace {
			return cannotRestore(target)
		}
	case (etcd.state == serviceFinished || etcd.state == serviceFailed) && !rc.rebooted[target.Name]:
		// A request that is repeated during the restore stops the service, and the API cannot start it.
		return rc.rebootOnce(ctx, target, "has restored the snapshot but stopped etcd")
	}
	return restoring(target)
}

// rebootOnce always returns an error, because the node is not back yet.
func (rc *recoverer) rebootOnce(ctx context.Context, s sighting, why string) error {
	if err := s.reboot(ctx); err != nil {
		return err
	}
	rc.rebooted[s.Name] = true
	rc.log.Printf("rebooted %s, which %s", s.Name, why)
	return failure.New(task.NotRecovered, "%s has not come back from a reboot", s.Name)
}

func restoring(target sighting) error {
	return failure.New(task.ClusterDown, "etcd on %s has not started from the snapshot yet", target.Name)
}

func cannotRestore(target sighting) error {
	return failure.Final(failure.New(task.NothingToRecover, "Talos on %s cannot restore the snapshot%s", target.Name, failure.LogOnly("; its last event is %q", target.etcd.lastEvent)))
}

// makeRoom ends an alarm NOSPACE that was part of the snapshot's data, because nothing can be written under it.
func (r *run) makeRoom(ctx context.Context) error {
	var full bool
	if err := r.await(ctx, wait.Forever, func(ctx context.Context) error {
		list, err := r.members(ctx, r.task.Nodes)
		if err != nil {
			return err
		}
		status, err := list.source.etcdStatus(ctx)
		full = hasAlarm(status, machineapi.EtcdMemberAlarm_NOSPACE)
		return err
	}); err != nil || !full {
		return err
	}
	r.log.Print("etcd was full when the backup was taken")
	// The sizes are left to the check that follows a restore.
	defer func() { r.found.Etcd = nil }()
	return r.defragment(ctx)
}

// rebootStragglers gives the nodes that have given up since etcd started another try. They may run pods
// by now, so they are drained. The cluster serves without them, and a check reports one that stays out.
func (r *run) rebootStragglers(ctx context.Context) {
	r.task.Bootstrapped, r.task.Disruption.DrainTimeout = true, cmp.Or(r.task.Disruption.DrainTimeout, r.grace)
	for _, s := range r.sightAll(ctx) {
		if s.err != nil || !s.etcd.gaveUp() {
			continue
		}
		if _, err := r.rebootToJoin(ctx, s.node); err != nil {
			r.log.Printf("cannot reboot %s: %v", s.Name, err)
		}
	}
}
