package step

import (
	"context"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/archive"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// restoreStep carries out one stage of a restore; see task.RestoreStage.
var restoreStep = clusterStep{do: (*run).restore, proxyToControlPlanes: true}

func (r *run) restore(ctx context.Context) error {
	switch stage := r.task.Restoration.Stage; {
	case r.task.Restoration.Token == "":
		return failure.New(task.BadTask, "cannot restore without a token")
	case stage != task.Verify && stage != task.Wipe && stage != task.Recover:
		return failure.New(task.BadTask, "cannot run the unknown stage %q of a restore", stage)
	case stage != task.Verify && len(r.task.Nodes) == 0:
		return failure.New(task.BadTask, "cannot %s without a control plane", stage)
	case stage == task.Recover:
		return r.recoverCluster(ctx)
	}
	return r.verifyOrWipe(ctx)
}

func (r *run) verifyOrWipe(ctx context.Context) error {
	s := &survey{run: r}
	if err := s.mayRestore(ctx); err != nil {
		return err
	}
	backup, err := r.fetchBackup(ctx)
	if err != nil {
		return err
	}
	defer backup.Close()
	r.found.Backup = backup.Name
	r.log.Printf("verified backup %s", backup.Name)

	// The download took time, and what follows destroys either servers or data.
	if err := s.mayRestore(ctx); err != nil {
		return err
	}
	if err := r.reportSilent(s.latest); err != nil || r.task.Restoration.Stage == task.Verify {
		return err
	}
	return r.wipe(ctx, backup, s.latest)
}

func (r *run) fetchBackup(ctx context.Context) (backup *archive.Backup, err error) {
	bucket, err := archive.Open(r.task.Restoration.Store, r.dial)
	if err != nil {
		return nil, err
	}
	defer bucket.Close()
	err = r.await(ctx, r.grace, func(ctx context.Context) (err error) {
		backup, err = bucket.Fetch(ctx, r.task.Restoration, r.scratchDir)
		return err
	})
	return backup, err
}

// reportSilent fails with the first node that is in the way. Verify passes over a Lost one, but it cannot be wiped.
func (r *run) reportSilent(all []sighting) (first error) {
	for i, s := range all {
		if s.answers() || (s.node.Lost && r.task.Restoration.Stage == task.Verify) {
			continue
		}
		r.found.Nodes = append(r.found.Nodes, task.NodeReport{Name: s.node.Name, Outcome: task.Unhealthy, Reason: failure.Cause(s.err)})
		if first == nil {
			first = failure.WithCode(task.NodeFailed(i), s.err)
		}
	}
	return first
}
