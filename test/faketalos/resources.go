package faketalos

import (
	"context"
	"strings"

	cosi "github.com/cosi-project/runtime/api/v1alpha1"
	"github.com/cosi-project/runtime/pkg/resource"
	"github.com/cosi-project/runtime/pkg/resource/protobuf"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"
	"github.com/siderolabs/talos/pkg/machinery/resources/config"
	"github.com/siderolabs/talos/pkg/machinery/resources/hardware"
	"github.com/siderolabs/talos/pkg/machinery/resources/k8s"
	"github.com/siderolabs/talos/pkg/machinery/resources/network"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

type stateService struct {
	cosi.UnimplementedStateServer
}

func (stateService) Get(ctx context.Context, req *cosi.GetRequest) (*cosi.GetResponse, error) {
	all, err := target(ctx).encoded(req.GetNamespace(), req.GetType())
	if err != nil {
		return nil, err
	}
	for _, r := range all {
		if r.GetMetadata().GetId() == req.GetId() {
			return &cosi.GetResponse{Resource: r}, nil
		}
	}
	return nil, status.Errorf(codes.NotFound, "resource %s(%s/%s) doesn't exist", req.GetType(), req.GetNamespace(), req.GetId())
}

func (stateService) List(req *cosi.ListRequest, stream cosi.State_ListServer) error {
	all, err := target(stream.Context()).encoded(req.GetNamespace(), req.GetType())
	for _, r := range all {
		if err == nil {
			err = stream.Send(&cosi.ListResponse{Resource: r})
		}
	}
	return err
}

func (n *node) encoded(namespace, kind string) ([]*cosi.Resource, error) {
	all, err := n.resources(kind)
	if err != nil {
		return nil, err
	}
	var out []*cosi.Resource
	for _, r := range all {
		if r.Metadata().Namespace() != namespace {
			continue
		}
		wrapped, err := protobuf.FromResource(r, protobuf.WithoutYAML())
		if err != nil {
			return nil, err
		}
		encoded, err := wrapped.Marshal()
		if err != nil {
			return nil, err
		}
		out = append(out, encoded)
	}
	return out, nil
}

func (n *node) resources(kind string) ([]resource.Resource, error) {
	switch kind {
	case config.MachineConfigType:
		if n.active == nil {
			return nil, errDenied
		}
		all := []resource.Resource{config.NewMachineConfigWithID(n.active, config.ActiveID)}
		if n.persistent != nil {
			all = append(all, config.NewMachineConfigWithID(n.persistent, config.PersistentID))
		}
		return all, nil
	case runtime.MachineStatusType:
		r, unmet := runtime.NewMachineStatus(), n.unmet()
		*r.TypedSpec() = runtime.MachineStatusSpec{Stage: n.stage, Status: runtime.MachineStatusStatus{Ready: len(unmet) == 0, UnmetConditions: unmet}}
		return []resource.Resource{r}, nil
	case runtime.PlatformMetadataType:
		r := runtime.NewPlatformMetadataSpec(runtime.NamespaceName, runtime.PlatformMetadataID)
		r.TypedSpec().Platform, r.TypedSpec().ProviderID = n.machine.Platform, n.providerID()
		if n.providerID() != "" {
			// It is the bare id on all three clouds (v1.13.9, platform/{hcloud,gcp,scaleway}). Scaleway's stand-in has the zone in front.
			r.TypedSpec().InstanceID = n.machine.ID[strings.LastIndex(n.machine.ID, "/")+1:]
		}
		switch {
		// Until the metadata arrives, only the platform is known (v1.13.9, controllers/network/platform_config_apply.go).
		case n.machine.Platform == "metal" || n.faults.Metadata:
		case n.machine.Platform == "gcp":
			r.TypedSpec().Hostname = n.machine.Name + ".c.project.internal"
		default:
			r.TypedSpec().Hostname = n.machine.Name
		}
		return []resource.Resource{r}, nil
	case runtime.ExtensionStatusType:
		if n.running.Schematic == "" {
			return nil, nil
		}
		r := runtime.NewExtensionStatus(runtime.NamespaceName, "0")
		r.TypedSpec().Metadata.Name, r.TypedSpec().Metadata.Version = "schematic", n.running.Schematic
		return []resource.Resource{r}, nil
	case hardware.SystemInformationType:
		r := hardware.NewSystemInformation(hardware.SystemInformationID)
		r.TypedSpec().UUID = n.hardware.UUID
		return []resource.Resource{r}, nil
	case block.VolumeStatusType:
		return append(n.volumeStatuses(), n.userVolumeStatuses()...), nil
	case block.MountStatusType:
		return n.mountStatuses(), nil
	case block.DiskType:
		return n.diskResources(), nil
	case network.LinkStatusType:
		return n.linkStatuses(), nil
	case network.AddressStatusType:
		return n.addressStatuses(), nil
	case k8s.NodeLabelSpecType:
		return n.labelSpecs(), nil
	case k8s.ManifestType:
		return n.manifests()
	}
	return nil, status.Errorf(codes.PermissionDenied, "resource type %q is not supported", kind)
}
