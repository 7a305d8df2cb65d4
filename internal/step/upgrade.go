package step

import (
	"context"
	"io"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/api/common"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"github.com/siderolabs/talos/pkg/machinery/config"
	"google.golang.org/grpc/codes"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func (u *updater) upgrade(ctx context.Context) error {
	if u.target.State.Installer == "" {
		return fail(task.BadTask, "cannot upgrade %s: the task names no installer", u.target.Name)
	}
	contract, err := config.ParseContractFromVersion(u.now.talos)
	if err != nil {
		return fail(task.UpgradeFailed, "cannot upgrade %s from Talos %q: %w", u.target.Name, u.now.talos, err)
	}
	prepare, finish := u.install, u.reboot
	if !contract.Greater(config.TalosVersion1_12) {
		prepare, finish = u.pullLegacy, u.upgradeLegacy
	}

	if err := u.mayUpdate(ctx, u.target, true); err != nil {
		return err
	}
	u.log.Printf("upgrading %s with %s", u.target.Name, u.target.State.Installer)
	if needed, err := u.mend(ctx, view.wrongImage, prepare); err != nil || !needed {
		return err
	}
	if err := u.restart(ctx, finish); err != nil {
		return err
	}
	return as(task.UpgradeFailed, errors.Wrap(u.now.wrongImage(), "the upgrade failed or was rolled back"))
}

// failed tells a node that cannot be reached from an upgrade that it refuses.
func (u *updater) failed(what string, err error) error {
	switch client.StatusCode(err) {
	case codes.OK, codes.Unavailable:
		return u.now.cannot(what, err)
	case codes.NotFound, codes.InvalidArgument:
		return finalError{as(task.UpgradeFailed, u.now.cannot(what, err))}
	}
	return as(task.UpgradeFailed, u.now.cannot(what, err))
}

// install writes the new Talos beside the running one, which goes on until a reboot.
func (u *updater) install(ctx context.Context) error {
	ctx = u.now.routed(ctx)
	image := u.target.State.Installer
	store := &common.ContainerdInstance{Driver: common.ContainerDriver_CRI, Namespace: common.ContainerdNamespace_NS_SYSTEM}

	pull, err := u.now.client.ImageClient.Pull(ctx, &machineapi.ImageServicePullRequest{Containerd: store, ImageRef: image})
	for err == nil {
		_, err = pull.Recv()
	}
	if !errors.Is(err, io.EOF) {
		return u.failed("pull the installer on", err)
	}

	run, err := u.now.client.LifecycleClient.Upgrade(ctx, &machineapi.LifecycleServiceUpgradeRequest{Containerd: store, Source: &machineapi.InstallArtifactsSource{ImageName: image}})
	var exit *machineapi.LifecycleServiceInstallProgress_ExitCode
	for err == nil {
		var rsp *machineapi.LifecycleServiceUpgradeResponse
		rsp, err = run.Recv()
		// The installer's output stays on the node: it is given the config, and may quote it.
		if e, ok := rsp.GetProgress().GetResponse().(*machineapi.LifecycleServiceInstallProgress_ExitCode); ok {
			exit = e
		}
	}
	switch {
	case exit != nil && exit.ExitCode != 0:
		return finalError{fail(task.UpgradeFailed, "the installer on %s exited with %d; `talosctl logs machined` has its output", u.target.Name, exit.ExitCode)}
	case !errors.Is(err, io.EOF):
		return u.failed("run the installer on", err)
	case exit == nil:
		return fail(task.UpgradeFailed, "the installer on %s ended without an exit code", u.target.Name)
	}
	return nil
}

// pullLegacy finds a wrong image before any pod is evicted for it.
func (u *updater) pullLegacy(ctx context.Context) error {
	err := u.now.client.ImagePull(u.now.routed(ctx), common.ContainerdNamespace_NS_SYSTEM, u.target.State.Installer) //nolint:staticcheck // Talos 1.12 has no other.
	return u.failed("pull the installer on", err)
}

// upgradeLegacy installs and reboots in one. Talos's own look at etcd stays on,
// except where it would refuse to repair this very node.
func (u *updater) upgradeLegacy(ctx context.Context) error {
	_, err := u.now.client.UpgradeWithOptions(u.now.routed(ctx), //nolint:staticcheck // Talos 1.12 has no other.
		client.WithUpgradeImage(u.target.State.Installer), client.WithUpgradeForce(u.broken() || !u.task.Bootstrapped))
	return u.failed("upgrade", err)
}
