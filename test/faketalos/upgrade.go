package faketalos

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/siderolabs/talos/pkg/machinery/api/common"
	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

var installerRef = regexp.MustCompile(`(?:/([0-9a-f]{64}))?:(v\d+\.\d+\.\d+[^@]*)`)

// resolve plays the registry: an installer holds what its name says.
func (n *node) resolve(ref string) (Image, error) {
	parts := installerRef.FindStringSubmatch(ref)
	if parts == nil || n.faults.Pull {
		return Image{}, status.Errorf(codes.NotFound, "error pulling image: %s: not found", ref)
	}
	return Image{Schematic: parts[1], Talos: parts[2]}, nil
}

func (machineService) ImagePull(ctx context.Context, req *machine.ImagePullRequest) (*machine.ImagePullResponse, error) {
	if _, err := target(ctx).resolve(req.GetReference()); err != nil {
		return nil, err
	}
	return &machine.ImagePullResponse{Messages: []*machine.ImagePull{{}}}, nil
}

func (machineService) Upgrade(ctx context.Context, req *machine.UpgradeRequest) (*machine.UpgradeResponse, error) {
	n := target(ctx)
	image, err := n.resolve(req.GetImage())
	if err != nil {
		return nil, fmt.Errorf("error validating installer image %q: %s", req.GetImage(), status.Convert(err).Message())
	}
	if n.controlPlane() && !req.GetForce() && !req.GetPreserve() {
		e := n.fleet.etcd
		if !e.quorum() || len(e.members) == 2 || slices.ContainsFunc(e.members, func(m *member) bool { return !m.up() }) {
			return nil, errors.New("error validating etcd for upgrade: all members must be healthy, and not two")
		}
	}
	n.sequence("upgraded", runtime.MachineStageUpgrading, func() {
		// A failure comes after the acknowledgement, and shows only in the version.
		if !n.faults.Install {
			n.install(image)
		}
		n.boot()
	})
	return &machine.UpgradeResponse{Messages: []*machine.Upgrade{{Ack: "Upgrade request received"}}}, nil
}

type imageService struct {
	machine.UnimplementedImageServiceServer
}

func store(c *common.ContainerdInstance, name string) string {
	return fmt.Sprint(c.GetDriver(), "/", c.GetNamespace(), "/", name)
}

func (imageService) Pull(req *machine.ImageServicePullRequest, stream grpc.ServerStreamingServer[machine.ImageServicePullResponse]) error {
	n := target(stream.Context())
	if req.GetContainerd().GetNamespace() == common.ContainerdNamespace_NS_UNKNOWN {
		return status.Error(codes.InvalidArgument, "invalid containerd namespace")
	}
	image, err := n.resolve(req.GetImageRef())
	if err != nil {
		return err
	}
	// A reference with a digest is stored without its tag (v1.13.9, internal/pkg/containers/image/image.go).
	tagged, digest, pinned := strings.Cut(req.GetImageRef(), "@")
	if !pinned {
		digest = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(tagged)))
		n.pulled[store(req.GetContainerd(), tagged)] = image
	}
	name := tagged[:strings.LastIndex(tagged, ":")] + "@" + digest
	n.pulled[store(req.GetContainerd(), name)] = image
	return errors.Join(
		stream.Send(&machine.ImageServicePullResponse{Response: &machine.ImageServicePullResponse_PullProgress{PullProgress: &machine.ImageServicePullProgress{LayerId: "0"}}}),
		stream.Send(&machine.ImageServicePullResponse{Response: &machine.ImageServicePullResponse_Name{Name: name}}),
	)
}

type lifecycleService struct {
	machine.UnimplementedLifecycleServiceServer
}

// Upgrade checks nothing about etcd, and neither drains nor reboots.
func (lifecycleService) Upgrade(req *machine.LifecycleServiceUpgradeRequest, stream grpc.ServerStreamingServer[machine.LifecycleServiceUpgradeResponse]) error {
	n, ref := target(stream.Context()), req.GetSource().GetImageName()
	if err := n.busy("upgrade"); err != nil {
		return err
	}
	if ref == "" {
		return status.Error(codes.InvalidArgument, "installer image name is required")
	}
	image, ok := n.pulled[store(req.GetContainerd(), ref)]
	if !ok {
		return status.Errorf(codes.Internal, "upgrade failed: installer image %q not found in containerd store", ref)
	}
	exit := int32(1)
	if !n.faults.Install {
		n.install(image)
		exit = 0
	}
	return errors.Join(
		stream.Send(&machine.LifecycleServiceUpgradeResponse{Progress: &machine.LifecycleServiceInstallProgress{
			Response: &machine.LifecycleServiceInstallProgress_Message{Message: "running Talos installer " + image.Talos},
		}}),
		stream.Send(&machine.LifecycleServiceUpgradeResponse{Progress: &machine.LifecycleServiceInstallProgress{
			Response: &machine.LifecycleServiceInstallProgress_ExitCode{ExitCode: exit},
		}}),
	)
}
