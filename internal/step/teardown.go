package step

import (
	"context"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// teardownStep lists the volumes of a deleted cluster, removes its load balancers, and resets its dedicated servers.
var teardownStep = clusterStep{do: (*run).teardown}

func (r *run) teardown(ctx context.Context) error {
	var apiErr error
	if r.task.Bootstrapped {
		// The servers come last, because a cloud controller or a webhook may run on them. They need time too.
		end, _ := ctx.Deadline()
		ctx, cancel := context.WithTimeout(ctx, time.Until(end)*2/3)
		defer cancel()
		if apiErr = r.clearWorkload(ctx); errors.Is(apiErr, errSuccessor) {
			return apiErr
		}
	}
	left := &r.found.Leftovers
	for i, err := range each(r.task.Nodes, func(n task.Node) error { return r.resetServer(ctx, n) }) {
		switch name := r.task.Nodes[i].Name; {
		case errors.Is(err, errSuccessor):
			r.log.Printf("leaving %s alone: %v", name, err)
			left.Reused = append(left.Reused, name)
		case err != nil:
			r.log.Print(err)
			left.Servers = append(left.Servers, name+" ("+failure.Cause(err)+")")
		}
	}
	switch {
	case apiErr != nil:
		return failure.WithCode(task.ClusterDown, apiErr)
	case len(left.LoadBalancers)+len(left.Servers) > 0:
		return failure.New(task.LeftBehind, "load balancers left: %d; dedicated servers left: %d", len(left.LoadBalancers), len(left.Servers))
	}
	return nil
}

// clearWorkload fails only if it cannot tell what is left.
func (r *run) clearWorkload(ctx context.Context) error {
	if err := r.keepOwnAPIServers(ctx); err != nil {
		return err
	}
	if err := r.withAPI(ctx, func(context.Context, *apiServer) error { return nil }); err != nil {
		return err
	}
	volumesErr := r.withAPI(ctx, r.listVolumes)
	if err := r.removeLoadBalancers(ctx); err != nil {
		return err
	}
	return volumesErr
}

// withAPI tries for as long as the grace.
func (r *run) withAPI(ctx context.Context, try func(context.Context, *apiServer) error) error {
	return r.await(ctx, r.grace, func(ctx context.Context) error {
		api, err := r.kube.readyServer(ctx)
		if err != nil {
			return err
		}
		return try(ctx, api)
	})
}

func (r *run) listVolumes(ctx context.Context, api *apiServer) error {
	volumes, err := api.CoreV1().PersistentVolumes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return failure.Wrapf(err, "cannot list the PersistentVolumes")
	}
	for _, v := range volumes.Items {
		line, isOfCloud := describeDisk(v.Spec.PersistentVolumeSource)
		if line += " (" + v.Name; v.Spec.ClaimRef != nil {
			line += ", claim " + v.Spec.ClaimRef.Namespace + "/" + v.Spec.ClaimRef.Name
		}
		line += ")"
		if left := &r.found.Leftovers; isOfCloud {
			r.log.Printf("keeping the cloud volume %s", line)
			left.Volumes = append(left.Volumes, line)
		} else {
			r.log.Printf("the data of the volume %s may go with the nodes", line)
			left.OtherVolumes = append(left.OtherVolumes, line)
		}
	}
	return nil
}

// cloudDrivers are the CSI drivers whose volumes are known to outlive the nodes.
var cloudDrivers = []string{"csi.hetzner.cloud", "csi.scaleway.com", "pd.csi.storage.gke.io"}

// describeDisk gives a volume's driver and the id that it has there.
func describeDisk(source corev1.PersistentVolumeSource) (text string, isOfCloud bool) {
	switch {
	case source.CSI != nil:
		return source.CSI.Driver + " " + source.CSI.VolumeHandle, slices.Contains(cloudDrivers, source.CSI.Driver)
	case source.GCEPersistentDisk != nil:
		return "kubernetes.io/gce-pd " + source.GCEPersistentDisk.PDName, true
	case source.Local != nil:
		return "local " + source.Local.Path, false
	case source.HostPath != nil:
		return "hostPath " + source.HostPath.Path, false
	}
	return "no CSI driver", false
}

// resetServer returns a dedicated server to maintenance mode, as its removal would.
func (r *run) resetServer(ctx context.Context, n task.Node) error {
	hasConfig := true
	if err := r.await(ctx, r.grace, func(ctx context.Context) error {
		m, err := r.reach(ctx, n)
		switch {
		case err == nil:
			return m.checkIncarnation(ctx, r.task.Incarnation)
		case errors.Is(err, errForeign):
			hasConfig = false
			return nil
		case errors.Is(err, errWrongHostname):
			return failure.Final(err)
		}
		return err
	}); err != nil || !hasConfig {
		return err
	}
	if err := (&remover{run: r, Removal: task.Removal{Reset: true}, target: n}).stop(ctx); err != nil {
		return err
	}
	return deadline.Err(ctx)
}
