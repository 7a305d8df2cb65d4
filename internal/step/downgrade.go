package step

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// newerMinor reports whether a is a later minor version than b. It is false if either is no version.
func newerMinor(a, b string) bool {
	va, errA := version.ParseMajorMinor(a)
	vb, errB := version.ParseMajorMinor(b)
	return errA == nil && errB == nil && va.GreaterThan(vb)
}

// minorOf is an image tag from a machine config, of which the report shows only the minor version.
func minorOf(tag string) failure.Text {
	v, err := version.ParseMajorMinor(tag)
	if err != nil {
		return failure.LogOnly("%s", tag)
	}
	return failure.Text{Log: tag, Report: fmt.Sprintf("v%d.%d", v.Major(), v.Minor())}
}

func imageTag(image string) string {
	image, _, _ = strings.Cut(image, "@")
	return image[strings.LastIndex(image, ":")+1:]
}

// refuseDowngrade fails if the node runs a minor version that is newer than its State, and that the
// function did not install. Someone has then run talosctl upgrade or upgrade-k8s, or the server's
// image is newer than the spec. Neither etcd nor Kubernetes supports a downgrade by a minor version.
func (u *updater) refuseDowngrade(ctx context.Context, running summary) error {
	want, ours, name := u.target.State, u.target.Ours, u.target.Name
	notOurs := func(runs, want, ours string) bool {
		return newerMinor(runs, want) && (ours == "" || newerMinor(runs, ours))
	}
	if notOurs(u.current.talos, want.Talos, ours.Talos) {
		return failure.New(task.NewerTalos, "%s runs Talos %s, and is not downgraded to %s; raise talos.version", name, u.current.talos, want.Talos)
	}
	if !u.task.Bootstrapped {
		return nil
	}
	if runs := imageTag(running.apiServerImage); notOurs(runs, want.APIServer, ours.APIServer) {
		return failure.New(task.NewerKubernetes, "%s runs API server %s, and is not downgraded to %s; raise kubernetes.version", name, minorOf(runs), want.APIServer)
	}
	if runs := imageTag(running.kubeletImage); notOurs(runs, want.Kubelet, ours.Kubelet) && !u.aheadOfAnAPIServer(ctx, runs) {
		return failure.New(task.NewerKubelet, "%s runs kubelet %s, and is not downgraded to %s; raise kubernetes.version", name, minorOf(runs), want.Kubelet)
	}
	return nil
}

// aheadOfAnAPIServer reports whether the kubelet is newer than any API server. Kubernetes
// forbids that skew, so downgrading such a kubelet is a repair.
func (r *run) aheadOfAnAPIServer(ctx context.Context, kubelet string) bool {
	return slices.Contains(each(r.task.ControlPlanes, func(n task.Node) bool {
		served, err := r.kube.version(ctx, n.Name)
		return err == nil && newerMinor(kubelet, served)
	}), true)
}
