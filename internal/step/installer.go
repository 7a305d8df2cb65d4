package step

import (
	"context"
	"io"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"google.golang.org/grpc/codes"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// installState says whether the installer may have been started in one boot of the node.
type installState struct {
	bootID  string
	started bool
}

// installOnce runs the installer, unless it has run since the node booted. It reports whether it saw the installer succeed.
//
// A disk holds two images. The installer overwrites the one that is not the default, and makes it the default.
// A second run would overwrite the Talos that is running, and leave nothing to roll back to.
func (u *updater) installOnce(ctx context.Context, image string) (bool, error) {
	if u.install.bootID != u.current.bootID {
		mark, err := u.readInstallMark(ctx)
		if err != nil {
			return false, err
		}
		u.install = installState{bootID: u.current.bootID, started: mark == u.current.bootID}
	}
	if u.install.started {
		return false, u.installerHasEnded(ctx)
	}
	if err := u.writeInstallMark(ctx, &u.current.bootID); err != nil {
		return false, err
	}
	u.install.started = true

	exit, err := u.runInstaller(ctx, image)
	switch {
	case exit != nil && exit.ExitCode == 0:
		return true, nil
	case exit != nil:
		err = failure.Final(failure.New(task.UpgradeFailed, "the installer on %s exited with %d; `talosctl logs machined` has its output", u.target.Name, exit.ExitCode))
	case err == nil:
		return false, failure.New(task.UpgradeFailed, "the installer on %s ended without an exit code", u.target.Name)
	case !refusedToInstall(err):
		// The installer may be running, or have finished.
		return false, u.upgradeError("run the installer on", err)
	default:
		err = u.upgradeError("run the installer on", err)
	}
	// Talos says that nothing was installed, so the next try needs no reboot first.
	if markErr := u.writeInstallMark(ctx, nil); markErr != nil {
		u.log.Printf("the next run will reboot %s before it installs: %v", u.target.Name, markErr)
	}
	u.install.started = false
	return false, err
}

func (u *updater) readInstallMark(ctx context.Context) (string, error) {
	api, err := u.installMarkServer(ctx)
	if api == nil {
		return "", err
	}
	node, err := api.getNode(ctx, u.target.Name)
	if node == nil {
		return "", err
	}
	return node.Annotations[annotationInstalled], nil
}

// writeInstallMark removes the mark if bootID is nil.
func (u *updater) writeInstallMark(ctx context.Context, bootID *string) error {
	api, err := u.installMarkServer(ctx)
	if api == nil {
		return err
	}
	return api.editNode(ctx, u.target.Name, func(_ *corev1.Node, patch *nodePatch) bool {
		patch.Metadata.Annotations = map[string]*string{annotationInstalled: bootID}
		return true
	})
}

// installMarkServer returns the API server through which the Node is annotated. It returns nil, and
// no error, if the upgrade must do without Kubernetes.
// Talos's META partition cannot hold the mark instead: a write to it after an install
// would erase the installer's note on how to roll back.
func (u *updater) installMarkServer(ctx context.Context) (*apiServer, error) {
	if !u.task.Bootstrapped {
		return nil, nil
	}
	api, err := u.kube.readyServer(ctx)
	if err != nil && u.isBrokenControlPlane() && deadline.Err(ctx) == nil {
		return nil, nil
	}
	return api, err
}

func (u *updater) runInstaller(ctx context.Context, image string) (*machineapi.LifecycleServiceInstallProgress_ExitCode, error) {
	stream, err := u.current.client.LifecycleClient.Upgrade(u.current.routed(ctx),
		&machineapi.LifecycleServiceUpgradeRequest{Containerd: installerStore(), Source: &machineapi.InstallArtifactsSource{ImageName: image}})
	var exit *machineapi.LifecycleServiceInstallProgress_ExitCode
	for err == nil {
		var rsp *machineapi.LifecycleServiceUpgradeResponse
		rsp, err = stream.Recv()
		// The installer's output stays on the node: it is given the config, and may quote it.
		if e, ok := rsp.GetProgress().GetResponse().(*machineapi.LifecycleServiceInstallProgress_ExitCode); ok {
			exit = e
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return exit, err
}

// refusedToInstall reports whether Talos itself has answered that the installer did not run.
func refusedToInstall(err error) bool {
	switch client.StatusCode(err) {
	case codes.InvalidArgument, codes.PermissionDenied, codes.Unimplemented:
		return true
	case codes.FailedPrecondition:
		return !strings.Contains(message(err), "in progress")
	case codes.Internal:
		// gRPC uses this code too, for a broken stream.
		return strings.HasPrefix(message(err), "upgrade failed")
	}
	return false
}

// installerHasEnded is nil unless an installer still runs, as that of a killed step may. It asks for an
// install with no image: Talos answers that one is in progress before it finds fault with the request.
func (u *updater) installerHasEnded(ctx context.Context) error {
	if _, err := u.runInstaller(ctx, ""); client.StatusCode(err) != codes.InvalidArgument {
		return u.upgradeError("wait for the installer on", err)
	}
	u.log.Printf("the installer has run since this boot of %s, so it reboots before any other install", u.target.Name)
	return nil
}
