package faketalos

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/api/common"
	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"
)

type machineService struct {
	machine.UnimplementedMachineServiceServer
}

func (machineService) Version(ctx context.Context, _ *emptypb.Empty) (*machine.VersionResponse, error) {
	n := target(ctx)
	return &machine.VersionResponse{Messages: []*machine.Version{{
		Version: &machine.VersionInfo{Tag: n.running.Talos}, Platform: &machine.PlatformInfo{Name: n.machine.Platform},
	}}}, nil
}

func (machineService) Hostname(ctx context.Context, _ *emptypb.Empty) (*machine.HostnameResponse, error) {
	return &machine.HostnameResponse{Messages: []*machine.Hostname{{Hostname: target(ctx).hostname()}}}, nil
}

func (machineService) ServiceList(ctx context.Context, _ *emptypb.Empty) (*machine.ServiceListResponse, error) {
	n, list := target(ctx), &machine.ServiceList{}
	add := func(id string, healthy bool) {
		state := "Preparing"
		if healthy {
			state = "Running"
		}
		switch {
		case id != "etcd":
		case n.etcdFailed:
			state = "Failed"
		case n.etcdStopped:
			state = "Finished"
		case n.data != nil:
			// Talos restarts it for ever, with or without quorum.
			state = "Running"
		}
		list.Services = append(list.Services, &machine.ServiceInfo{Id: id, State: state, Health: &machine.ServiceHealth{Healthy: healthy}})
	}
	add("apid", true)
	if n.serving() {
		add("kubelet", n.kubelet() != "")
	}
	if n.serving() && n.controlPlane() {
		add("etcd", n.etcdHealthy())
	}
	return &machine.ServiceListResponse{Messages: []*machine.ServiceList{list}}, nil
}

// ServiceRestart allows the kubelet, and not etcd (v1.13.9, system/system.go, APIRestart).
func (machineService) ServiceRestart(ctx context.Context, req *machine.ServiceRestartRequest) (*machine.ServiceRestartResponse, error) {
	n := target(ctx)
	switch {
	case !n.serving():
		return nil, fmt.Errorf("service %q not defined", req.GetId())
	case req.GetId() != "kubelet":
		return nil, fmt.Errorf("service %q doesn't support restart operation via API", req.GetId())
	}
	n.kubeletAt = n.age + ticksToRestart
	return &machine.ServiceRestartResponse{Messages: []*machine.ServiceRestart{{}}}, nil
}

func (machineService) Read(req *machine.ReadRequest, stream machine.MachineService_ReadServer) error {
	if req.GetPath() != "/proc/sys/kernel/random/boot_id" {
		return status.Errorf(codes.NotFound, "stat %s: no such file or directory", req.GetPath())
	}
	return stream.Send(&common.Data{Bytes: []byte(target(stream.Context()).bootID + "\n")})
}

func (machineService) List(req *machine.ListRequest, stream machine.MachineService_ListServer) error {
	// Until the data partition is mounted, a member looks like a blank node.
	n, dirs := target(stream.Context()), []string{"/var", "/var/lib"}
	if n.serving() && n.controlPlane() && !n.leftEtcd {
		dirs = append(dirs, "/var/lib/etcd")
	}
	if n.serving() && n.data != nil {
		dirs = append(dirs, "/var/lib/etcd/member")
	}
	root := path.Clean(req.GetRoot())
	if !slices.Contains(dirs, root) {
		return fmt.Errorf("lstat %s: no such file or directory", root)
	}
	err := stream.Send(&machine.FileInfo{Name: root, RelativeName: ".", IsDir: true})
	for _, dir := range dirs {
		if err == nil && path.Dir(dir) == root {
			err = stream.Send(&machine.FileInfo{Name: dir, RelativeName: path.Base(dir), IsDir: true})
		}
	}
	if file := constants.EtcdRecoverySnapshotPath; err == nil && n.serving() && n.uploaded != nil && path.Dir(file) == root {
		err = stream.Send(&machine.FileInfo{Name: file, RelativeName: path.Base(file), Size: int64(len(n.uploaded))})
	}
	return err
}

// sequence starts a reboot or the like. While another one runs, the request is
// acknowledged and dropped.
func (n *node) sequence(what string, stage runtime.MachineStage, then func()) {
	if n.afterStop == nil {
		n.disrupt(what, func() { n.stopThen(stage, then) })
		n.dismissed = stage == runtime.MachineStageShuttingDown || stage == runtime.MachineStageResetting
	}
}

// busy refuses a call that Talos takes only one of at a time.
func (n *node) busy(what string) error {
	if n.faults.Busy == 0 {
		return nil
	}
	n.faults.Busy--
	return status.Errorf(codes.FailedPrecondition, "another %s is in progress", what)
}

func (machineService) Reboot(ctx context.Context, _ *machine.RebootRequest) (*machine.RebootResponse, error) {
	n := target(ctx)
	n.sequence("rebooted", runtime.MachineStageRebooting, n.boot)
	return &machine.RebootResponse{Messages: []*machine.Reboot{{}}}, nil
}

func (machineService) Shutdown(ctx context.Context, _ *machine.ShutdownRequest) (*machine.ShutdownResponse, error) {
	target(ctx).sequence("shut down", runtime.MachineStageShuttingDown, func() {})
	return &machine.ShutdownResponse{Messages: []*machine.Shutdown{{}}}, nil
}

func (machineService) Reset(ctx context.Context, req *machine.ResetRequest) (*machine.ResetResponse, error) {
	n := target(ctx)
	wipes := func(label string) bool {
		return slices.ContainsFunc(req.GetSystemPartitionsToWipe(), func(p *machine.ResetPartitionSpec) bool { return p.GetLabel() == label && p.GetWipe() })
	}
	if wipes(constants.EtcdDataVolumeID) && !n.etcdPartition && n.minor() < 14 {
		return nil, fmt.Errorf("failed to reset: volume %q is not located", constants.EtcdDataVolumeID)
	}
	// With no partition named, the whole disk goes and Talos with it.
	wholeDisk := len(req.GetSystemPartitionsToWipe()) == 0
	if req.GetGraceful() && n.afterStop == nil && n.etcdHealthy() {
		n.data.remove(n, n.memberID)
	}
	n.sequence("reset", runtime.MachineStageResetting, func() {
		if wholeDisk || wipes("STATE") {
			n.saved = nil
			delete(n.encrypted, "STATE")
		}
		if wholeDisk || wipes("EPHEMERAL") {
			n.uploaded = nil
			delete(n.encrypted, "EPHEMERAL")
		}
		if wholeDisk || wipes(n.etcdVolume()) {
			n.data, n.damaged = nil, false
		}
		if req.GetReboot() && !wholeDisk {
			n.boot()
		}
	})
	return &machine.ResetResponse{Messages: []*machine.Reset{{}}}, nil
}
