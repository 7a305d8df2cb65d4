package step

import (
	"context"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/constants"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// disownStep deletes Talos's inventory of manifests. talosctl upgrade-k8s deletes whatever that lists and the config lacks, which
// would be the old cluster's CNI and Secrets (v1.13.9, kubernetes/talos_managed.go). Talos starts a new inventory with the
// manifests that it has then (k8s/manifest_apply.go).
var disownStep = clusterStep{do: (*run).disown}

func (r *run) disown(ctx context.Context) error {
	if i := slices.IndexFunc(r.task.ControlPlanes, func(n task.Node) bool { return n.Old }); i >= 0 {
		return failure.New(task.BadTask, "cannot disown the old manifests while %s could list them again", r.task.ControlPlanes[i].Name)
	}
	inventory := ref{Kind: "ConfigMap", Namespace: constants.KubernetesInventoryNamespace, Name: constants.KubernetesBootstrapManifestsInventoryName}
	return r.await(ctx, r.grace, func(ctx context.Context) error {
		api, err := r.kube.readyServer(ctx)
		if err != nil {
			return err
		}
		if err := api.CoreV1().ConfigMaps(inventory.Namespace).Delete(ctx, inventory.Name, metav1.DeleteOptions{}); err != nil && !kerrors.IsNotFound(err) {
			return refusal("delete", inventory, err)
		}
		r.log.Printf("%s is gone", inventory)
		return nil
	})
}
