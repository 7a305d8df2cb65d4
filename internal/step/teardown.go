package step

import (
	"context"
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
		apiErr = r.clearWorkload(ctx)
	}
	left := &r.found.Leftovers
	for i, err := range each(r.task.Nodes, func(n task.Node) error { return r.resetServer(ctx, n) }) {
		if err != nil {
			r.log.Print(err)
			left.Servers = append(left.Servers, r.task.Nodes[i].Name+" ("+failure.Cause(err)+")")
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
	if len(r.kube.servers) == 0 {
		return failure.Errorf("no control plane is left")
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
		line := describeDisk(v.Spec.PersistentVolumeSource)
		if line == "" {
			continue
		}
		if line += " (" + v.Name; v.Spec.ClaimRef != nil {
			line += ", claim " + v.Spec.ClaimRef.Namespace + "/" + v.Spec.ClaimRef.Name
		}
		line += ")"
		r.log.Printf("keeping the volume %s", line)
		r.found.Leftovers.Volumes = append(r.found.Leftovers.Volumes, line)
	}
	return nil
}

// describeDisk gives the driver and the id by which its cloud knows a volume. It is empty for a path on a node or a file server.
func describeDisk(source corev1.PersistentVolumeSource) string {
	switch {
	case source.CSI != nil:
		return source.CSI.Driver + " " + source.CSI.VolumeHandle
	case source.GCEPersistentDisk != nil:
		return "kubernetes.io/gce-pd " + source.GCEPersistentDisk.PDName
	}
	return ""
}

// resetServer returns a dedicated server to maintenance mode, as its removal would.
func (r *run) resetServer(ctx context.Context, n task.Node) error {
	hasConfig := true
	if err := r.await(ctx, r.grace, func(ctx context.Context) error {
		_, err := r.reach(ctx, n)
		switch {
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
