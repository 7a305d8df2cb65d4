package faketalos

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"github.com/siderolabs/talos/pkg/machinery/config/types/v1alpha1"
	"github.com/siderolabs/talos/pkg/machinery/config/validation"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

type mode struct{ install bool }

func (mode) String() string          { return "fake" }
func (m mode) RequiresInstall() bool { return m.install }
func (mode) InContainer() bool       { return false }

var rejectedWord = regexp.MustCompile(RejectWord + `\w+`)

var errParse = errors.New("failed to parse config")

func (n *node) load(data []byte, requiresInstall bool) (config.Provider, error) {
	cfg, err := configloader.NewFromBytes(data)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errParse, err)
	}
	for _, doc := range cfg.Documents() {
		if doc.Kind() == "KubeSpanConfig" && n.legacy() {
			return nil, fmt.Errorf("%w: %q %q: not registered", errParse, doc.Kind(), doc.APIVersion())
		}
	}
	if word := rejectedWord.Find(data); word != nil {
		// Not every validator puts quotes around a value, nor shows all of it.
		return nil, fmt.Errorf("1 error occurred:\n\t* v1alpha1.Config: unknown option %s", word[len(RejectWord):])
	}
	if bytes.Contains(data, []byte(Reject)) {
		// Talos quotes the values that it dislikes, and they may be secret.
		return nil, fmt.Errorf("1 error occurred:\n\t* v1alpha1.Config: invalid token %q", cfg.Machine().Security().Token())
	}
	_, err = cfg.Validate(mode{install: requiresInstall}, validation.WithLocal())
	return cfg, err
}

func (machineService) ApplyConfiguration(ctx context.Context, req *machine.ApplyConfigurationRequest) (*machine.ApplyConfigurationResponse, error) {
	n := target(ctx)
	if err := n.busy("apply"); err != nil {
		return nil, err
	}
	if n.applying {
		return nil, status.Error(codes.FailedPrecondition, "another apply is in progress")
	}
	old := n.maintenance() && n.legacy()
	// Maintenance mode in Talos 1.12 does not ask whether Talos is installed already.
	m := mode{install: old && n.machine.Platform == "metal"}
	cfg, err := n.load(req.GetData(), m.install)
	if err == nil {
		err = n.validateAtRuntime(ctx, cfg, m)
	}
	switch {
	case old && errors.Is(err, errParse):
		return nil, err
	case err != nil:
		return nil, status.Error(codes.InvalidArgument, err.Error())
	case old && (req.GetMode() == machine.ApplyConfigurationRequest_NO_REBOOT || req.GetMode() == machine.ApplyConfigurationRequest_STAGED):
		return nil, status.Error(codes.Unimplemented, "this mode is not supported in maintenance mode")
	case n.maintenance():
		if !req.GetDryRun() {
			n.accept(cfg)
		}
		return applied(machine.ApplyConfigurationRequest_NO_REBOOT, ""), nil
	case cfg.RawV1Alpha1() == nil:
		return nil, status.Error(codes.InvalidArgument, "the applied machine configuration doesn't contain v1alpha1 config")
	}
	return n.change(cfg, req)
}

func (n *node) change(cfg config.Provider, req *machine.ApplyConfigurationRequest) (*machine.ApplyConfigurationResponse, error) {
	// The worst that a real diff can be: every line, keys included.
	diff := "diff:\n" + string(req.GetData())
	how, reboot := req.GetMode(), !reflect.DeepEqual(bootTime(n.active), bootTime(cfg))
	// Talos 1.14 never asks for a reboot, though it still reads some sections only at boot (v1.14.0-rc.1, v1alpha1_server.go).
	reboot = reboot && n.minor() < 14
	switch {
	case how == machine.ApplyConfigurationRequest_REBOOT && n.minor() >= 14:
		return nil, status.Error(codes.Unimplemented, "the REBOOT mode is not supported")
	case how == machine.ApplyConfigurationRequest_AUTO && reboot:
		how = machine.ApplyConfigurationRequest_REBOOT
	case how == machine.ApplyConfigurationRequest_AUTO:
		how = machine.ApplyConfigurationRequest_NO_REBOOT
	case how == machine.ApplyConfigurationRequest_NO_REBOOT && reboot:
		return nil, status.Error(codes.InvalidArgument, "this config change can't be applied in immediate mode\n"+diff)
	case how == machine.ApplyConfigurationRequest_TRY:
		return nil, status.Error(codes.Unimplemented, "the fake has no try mode")
	}
	if req.GetDryRun() {
		return applied(how, diff), nil
	}
	n.saved, n.persistent = cfg, cfg
	if how == machine.ApplyConfigurationRequest_REBOOT {
		n.applying = true
		n.sequence("rebooted by a config", runtime.MachineStageRebooting, n.boot)
	}
	if how == machine.ApplyConfigurationRequest_NO_REBOOT {
		otherAuthorities := !kubernetesTrust(cfg).equal(kubernetesTrust(n.active))
		if otherAuthorities || cfg.Machine().Kubelet().Image() != n.active.Machine().Kubelet().Image() {
			n.kubeletAt = n.age + ticksToRestart
		}
		if otherAuthorities || cfg.Cluster().APIServer().Image() != n.active.Cluster().APIServer().Image() {
			n.apiServerAt = n.age + ticksToRestart
		}
		n.activate(cfg)
	}
	return applied(how, diff), nil
}

func applied(how machine.ApplyConfigurationRequest_Mode, details string) *machine.ApplyConfigurationResponse {
	return &machine.ApplyConfigurationResponse{Messages: []*machine.ApplyConfiguration{{Mode: how, ModeDetails: details}}}
}

// bootTime is the part of a config that Talos 1.12 and 1.13 change only by a reboot,
// such as machine.env and machine.files.
func bootTime(cfg config.Provider) *v1alpha1.MachineConfig {
	m := cfg.RawV1Alpha1().MachineConfig.DeepCopy()
	forget(m, "MachineCA", "MachineAcceptedCAs", "MachineTime", "MachineCertSANs", "MachineInstall", "MachineNetwork", "MachineSysfs",
		"MachineSysctls", "MachineLogging", "MachineControlPlane", "MachineKubelet", "MachineKernel", "MachineRegistries", "MachinePods",
		"MachineSeccompProfiles", "MachineNodeAnnotations", "MachineNodeLabels", "MachineNodeTaints")
	if m.MachineFeatures != nil {
		forget(m.MachineFeatures, "KubernetesTalosAPIAccessConfig", "KubePrismSupport", "HostDNSSupport", "ImageCacheSupport", "FeatureNodeAddressSortAlgorithm")
	}
	return m
}

func forget(section any, fields ...string) {
	for _, name := range fields {
		reflect.ValueOf(section).Elem().FieldByName(name).SetZero()
	}
}
