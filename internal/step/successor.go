package step

import (
	"context"
	"path"
	"slices"

	"github.com/cosi-project/runtime/pkg/safe"
	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/resources/config"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A cluster that was restored into a new one has a successor with its keys and host names, and maybe its addresses.

var errSuccessor = failure.Errorf("it belongs to another cluster with the same keys")

// keepOwnAPIServers leaves the run only those on servers that show the id in the task. It fails with errSuccessor if any shows another.
func (r *run) keepOwnAPIServers(ctx context.Context) error {
	dialed := slices.DeleteFunc(slices.Clone(r.task.ControlPlanes), func(n task.Node) bool { return n.Endpoint == "" })
	if len(dialed) == 0 {
		return failure.Errorf("no control plane is left")
	}
	return r.await(ctx, r.grace, func(ctx context.Context) error {
		var own []string
		errs := each(dialed, func(n task.Node) error { return r.checkServerID(ctx, n) })
		for i, err := range errs {
			if errors.Is(err, errSuccessor) || errors.Is(err, errWrongHostname) {
				return failure.Final(failure.New(task.WrongMachine, "cannot trust what answers for %s: %w", dialed[i].Name, errSuccessor))
			}
			if err == nil {
				own = append(own, dialed[i].Name)
			}
		}
		if len(own) == 0 {
			return failure.Wrapf(errs[0], "no control plane shows that it is this cluster's")
		}
		r.kube.servers = slices.DeleteFunc(r.kube.servers, func(s *apiServer) bool { return !slices.Contains(own, s.node) })
		return nil
	})
}

func (r *run) checkServerID(ctx context.Context, n task.Node) error {
	m, err := r.reach(ctx, n)
	if err != nil {
		return err
	}
	ctx, cancel := m.call(ctx)
	defer cancel()
	platform, err := safe.StateGetByID[*runtime.PlatformMetadata](ctx, m.client.COSI, runtime.PlatformMetadataID)
	if err != nil {
		return m.cannot("read the platform of", err)
	}
	switch id := platform.TypedSpec().InstanceID; {
	case id == "" || n.ServerID == "":
		return failure.Errorf("the id of the server of %s is not known", n.Name)
	// Scaleway's provider puts the zone in front.
	case id != path.Base(n.ServerID):
		return errSuccessor
	}
	return nil
}

// checkIncarnation is for a dedicated server, which has the same id in both clusters.
func (m *machine) checkIncarnation(ctx context.Context, want string) error {
	ctx, cancel := m.call(ctx)
	defer cancel()
	data, err := m.configOf(ctx, config.ActiveID)
	if err != nil {
		return m.cannot("read the config of", err)
	}
	switch s, err := summarize(data); {
	case err != nil:
		return failure.Final(failure.Wrapf(err, "cannot read the config of %s", m.Name))
	case s.nodeAnnotations[task.AnnotationIncarnation] != want:
		return failure.Final(errSuccessor)
	}
	return nil
}
