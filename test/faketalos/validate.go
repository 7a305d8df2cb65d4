package faketalos

import (
	"context"
	"fmt"

	"github.com/cosi-project/runtime/pkg/state"
	"github.com/cosi-project/runtime/pkg/state/impl/inmem"
	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/compatibility"
	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"
)

// validateAtRuntime runs Talos's own runtime validation against the node's disk, as every
// ApplyConfiguration does (v1.12.11, internal/app/maintenance/server.go; v1.13.9, v1alpha1_server.go).
func (n *node) validateAtRuntime(ctx context.Context, cfg config.Provider, m mode) error {
	if cfg.RawV1Alpha1() == nil || cfg.RawV1Alpha1().MachineConfig == nil {
		return nil
	}
	disk := block.NewDisk(block.NamespaceName, "nvme0n1")
	*disk.TypedSpec() = block.DiskSpec{DevPath: "/dev/nvme0n1", Size: 512 << 30, Serial: DiskSerial, Transport: "nvme"}
	resources := state.WrapCore(inmem.NewState(block.NamespaceName))
	if err := resources.Create(ctx, disk); err != nil {
		return err
	}
	// Machinery compares Kubernetes with its own version of Talos, not the node's. So it is shown no images.
	install := &v1alpha1.Config{MachineConfig: &v1alpha1.MachineConfig{MachineInstall: cfg.RawV1Alpha1().MachineConfig.MachineInstall}}
	if _, err := install.RuntimeValidate(ctx, resources, m); err != nil {
		return fmt.Errorf("runtime configuration validation failed: %w", err)
	}

	images := []string{cfg.Machine().Kubelet().Image()}
	if cfg.Machine().Type().IsControlPlane() {
		images = append(images, cfg.Cluster().APIServer().Image(), cfg.Cluster().ControllerManager().Image(), cfg.Cluster().Scheduler().Image())
	}
	for _, image := range images {
		if err := n.supports(image); err != nil {
			return fmt.Errorf("runtime configuration validation failed: image is not valid: %w", err)
		}
	}
	return nil
}

func (n *node) supports(image string) error {
	kubernetes, err := v1alpha1.KubernetesVersionFromImageRef(image)
	if err != nil {
		return err
	}
	if n.minor() >= 14 {
		// Machinery does not know this version. The range is from v1.14.0-rc.1, compatibility/talos114.
		if v, err := config.ParseContractFromVersion(tag(image)); err != nil || v.Minor < 32 || v.Minor > 37 {
			return fmt.Errorf("version of Kubernetes %s is not supported with Talos %s", kubernetes, n.running.Talos)
		}
		return nil
	}
	talos, err := compatibility.ParseTalosVersion(&machine.VersionInfo{Tag: n.running.Talos})
	if err != nil {
		return err
	}
	return kubernetes.SupportedWith(talos)
}
