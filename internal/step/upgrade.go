package step

import (
	"cmp"
	"context"
	"io"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/api/common"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"github.com/siderolabs/talos/pkg/machinery/config"
	"google.golang.org/grpc/codes"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func (u *updater) upgrade(ctx context.Context) error {
	if u.target.State.Installer == "" {
		return failure.New(task.BadTask, "cannot upgrade %s: the task names no installer", u.target.Name)
	}
	contract, err := config.ParseContractFromVersion(u.current.talos)
	if err != nil {
		return failure.New(task.UpgradeFailed, "cannot upgrade %s from Talos %q: %w", u.target.Name, u.current.talos, err)
	}
	if err := u.mayUpdate(ctx, u.target, true); err != nil {
		return err
	}
	u.log.Printf("upgrading %s with %s", u.target.Name, u.target.State.Installer)
	if contract.Greater(config.TalosVersion1_12) {
		err = u.installAndReboot(ctx)
	} else {
		err = u.upgradeInOneCall(ctx)
	}
	if err != nil {
		return err
	}
	return failure.WithCode(task.UpgradeFailed, failure.Wrapf(u.current.wrongImage(), "the upgrade failed or was rolled back"))
}

// installAndReboot pulls, drains, installs and reboots, so that what is likely to fail comes before the disk changes.
func (u *updater) installAndReboot(ctx context.Context) error {
	// If this boot's install was not seen to succeed, it may have installed nothing, or another version.
	// The next boot then gets an install of its own.
	for range 2 {
		var (
			image     string
			succeeded bool
		)
		if needed, err := u.applyIfNeeded(ctx, machineState.wrongImage, func(ctx context.Context) (err error) {
			image, err = u.pull(ctx)
			return err
		}); err != nil || !needed {
			return err
		}
		if err := u.drain(ctx); err != nil {
			return err
		}
		if err := u.mayUpdate(ctx, u.target, true); err != nil {
			return err
		}
		if needed, err := u.applyIfNeeded(ctx, machineState.wrongImage, func(ctx context.Context) (err error) {
			succeeded, err = u.installOnce(ctx, image)
			return err
		}); err != nil || !needed {
			return err
		}
		if err := u.restartDrained(ctx, u.reboot); err != nil || succeeded {
			return err
		}
	}
	return nil
}

// upgradeInOneCall is for Talos 1.12, which installs and reboots in one.
func (u *updater) upgradeInOneCall(ctx context.Context) error {
	if needed, err := u.applyIfNeeded(ctx, machineState.wrongImage, u.pullLegacy); err != nil || !needed {
		return err
	}
	return u.restart(ctx, u.upgradeLegacy)
}

// upgradeError gives a failed request its code: Unreachable if the node does not answer, UpgradeFailed if it refuses.
func (u *updater) upgradeError(what string, err error) error {
	switch client.StatusCode(err) {
	case codes.OK, codes.Unavailable:
		return u.current.cannot(what, err)
	case codes.NotFound, codes.InvalidArgument:
		return failure.Final(failure.WithCode(task.UpgradeFailed, u.current.cannot(what, err)))
	}
	return failure.WithCode(task.UpgradeFailed, u.current.cannot(what, err))
}

// pull returns the name under which the node has stored the installer. For an image
// that is pinned by digest, that is not the name that was asked for.
func (u *updater) pull(ctx context.Context) (string, error) {
	stream, err := u.current.client.ImageClient.Pull(u.current.routed(ctx), &machineapi.ImageServicePullRequest{Containerd: installerStore(), ImageRef: u.target.State.Installer})
	name := ""
	for err == nil {
		var rsp *machineapi.ImageServicePullResponse
		rsp, err = stream.Recv()
		name = cmp.Or(rsp.GetName(), name)
	}
	switch {
	case !errors.Is(err, io.EOF):
		return "", u.upgradeError("pull the installer on", err)
	case name == "":
		return "", failure.New(task.UpgradeFailed, "the pull on %s ended without an image", u.target.Name)
	}
	return name, nil
}

func installerStore() *common.ContainerdInstance {
	return &common.ContainerdInstance{Driver: common.ContainerDriver_CRI, Namespace: common.ContainerdNamespace_NS_SYSTEM}
}

// pullLegacy finds a wrong image before any pod is evicted for it.
func (u *updater) pullLegacy(ctx context.Context) error {
	err := u.current.client.ImagePull(u.current.routed(ctx), common.ContainerdNamespace_NS_SYSTEM, u.target.State.Installer) //nolint:staticcheck // Talos 1.12 has no other.
	return u.upgradeError("pull the installer on", err)
}

// upgradeLegacy installs and reboots in one. Talos's own etcd check stays on,
// except where it would block the repair of this node.
func (u *updater) upgradeLegacy(ctx context.Context) error {
	_, err := u.current.client.UpgradeWithOptions(u.current.routed(ctx), //nolint:staticcheck // Talos 1.12 has no other.
		client.WithUpgradeImage(u.target.State.Installer), client.WithUpgradeForce(u.isBrokenControlPlane() || !u.task.Bootstrapped))
	return u.upgradeError("upgrade", err)
}
