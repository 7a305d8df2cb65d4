package step

import (
	"cmp"
	"context"
	"io"
	"path"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"google.golang.org/grpc/codes"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func (r *run) bootstrap(ctx context.Context) error {
	if !r.task.Bootstrapped {
		if err := r.await(ctx, forever, r.found); err != nil {
			return err
		}
	}
	return r.await(ctx, forever, r.serving)
}

// found starts etcd unless it was ever started anywhere. A blank node would found
// a second cluster without complaint, so every request follows a fresh probe of all.
func (r *run) found(ctx context.Context) error {
	type probe struct {
		machine *machine
		hasData bool
		err     error
	}
	first := r.task.Nodes[0]
	probes := each(append([]task.Node{first}, except(r.task.ControlPlanes, first.Name)...), func(n task.Node) (p probe) {
		if p.machine, p.err = r.reach(ctx, n); p.err == nil {
			p.hasData, p.err = p.machine.hasEtcdData(ctx)
		}
		return p
	})
	var silence error
	for _, p := range probes {
		if p.hasData {
			r.log.Printf("%s has etcd data, so the cluster is bootstrapped", p.machine.Name)
			return nil
		}
		silence = cmp.Or(silence, p.err)
	}
	if silence != nil {
		return silence
	}

	m := probes[0].machine
	ctx, cancel := m.call(ctx)
	defer cancel()
	if err := m.client.Bootstrap(ctx, &machineapi.BootstrapRequest{}); err != nil && client.StatusCode(err) != codes.AlreadyExists {
		return as(task.ClusterDown, m.cannot("bootstrap", err))
	}
	r.log.Printf("no control plane had etcd data; bootstrapped %s", m.Name)
	return nil
}

func (m *machine) hasEtcdData(ctx context.Context) (bool, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	// The API answers before the data partition is mounted. The service is loaded after.
	services, err := m.client.ServiceInfo(ctx, "etcd")
	if err != nil {
		return false, m.cannot("list the services of", err)
	}
	if len(services) == 0 {
		return false, fail(task.ClusterDown, "%s has not loaded etcd yet", m.Name)
	}
	// A missing directory is an error like any other, so ask its parent.
	entries, err := m.list(ctx, path.Dir(constants.EtcdDataPath))
	if err != nil || !slices.Contains(entries, path.Base(constants.EtcdDataPath)) {
		return false, m.cannot("look for etcd data on", err)
	}
	entries, err = m.list(ctx, constants.EtcdDataPath)
	return len(entries) > 0, m.cannot("look for etcd data on", err)
}

func (m *machine) list(ctx context.Context, dir string) ([]string, error) {
	stream, err := m.client.LS(ctx, &machineapi.ListRequest{Root: dir})
	if err != nil {
		return nil, err
	}
	var names []string
	for {
		file, err := stream.Recv()
		switch {
		case errors.Is(err, io.EOF):
			return names, nil
		case err != nil:
			return nil, err
		case file.GetError() != "":
			return nil, errors.New(file.GetError())
		case file.GetName() != dir:
			names = append(names, path.Base(file.GetName()))
		}
	}
}

func except(nodes []task.Node, name string) []task.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n task.Node) bool { return n.Name == name })
}
