package rollout

import (
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// wantedAdmins lists the groups that are to be cluster administrators.
func wantedAdmins(s state.State) task.Admins {
	generations := s.Record.Access.Kubeconfigs
	admins := task.Admins{Groups: slices.Compact([]string{naming.AdminGroup(generations.InUse), naming.AdminGroup(generations.Newest)})}
	for _, group := range s.Cluster.OIDCAdminGroups {
		admins.OIDCGroups = append(admins.OIDCGroups, naming.OIDCPrefix+group)
	}
	return admins
}

// digestAdmins also covers the last restore, which has brought back the bindings of its backup.
func digestAdmins(s state.State) string {
	admins := wantedAdmins(s)
	parts := slices.Concat(admins.Groups, admins.OIDCGroups)
	if restores := s.Record.Restores; len(restores) > 0 {
		parts = append(parts, restores[len(restores)-1].Token)
	}
	return digest.Hash(12, parts...)
}

// AdminsAreBound reports whether the workload cluster has the administrators that it should, and no earlier ones.
func AdminsAreBound(s state.State) bool { return s.Record.Access.Bound == digestAdmins(s) }

// adminsStep is a sync step that only binds the administrators. Its StateDigest is that of the bindings.
func (v View) adminsStep() NewStep {
	step := v.newStep(task.Sync, 5*time.Minute)
	step.Step.StateDigest, step.Task.Admins, step.Task.OnlyAdmins = digestAdmins(v.State), wantedAdmins(v.State), true
	// Only a sync that changes the bindings revokes old authorities. That also drops those of cluster.acceptedCAs, for up to a minute.
	hadOthers := v.Record.Access.Rotation.LastEnded() > 0 || len(v.Record.Restores) > 0
	step.Task.Admins.HadOtherAuthorities = hadOthers && !AdminsAreBound(v.State)
	return step
}

func bindsOnlyAdmins(step record.Step) bool {
	return step.StateDigest != "" && step.Synced == record.Synced{}
}
