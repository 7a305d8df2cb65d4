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
		rebooted := map[string]bool{}
		if err := r.await(ctx, forever, func(ctx context.Context) error { return r.found(ctx, rebooted) }); err != nil {
			return err
		}
	}
	return r.await(ctx, forever, r.serving)
}

// found starts etcd unless it was ever started anywhere. A blank node would found
// a second cluster without complaint, so every request follows a fresh probe of all.
func (r *run) found(ctx context.Context, rebooted map[string]bool) error {
	type probe struct {
		machine *machine
		etcd    etcdProbe
		err     error
	}
	first := r.task.Nodes[0]
	probes := each(append([]task.Node{first}, except(r.task.ControlPlanes, first.Name)...), func(n task.Node) (p probe) {
		if p.machine, p.err = r.reach(ctx, n); p.err == nil {
			p.etcd, p.err = p.machine.probeEtcd(ctx)
		}
		return p
	})
	var silence error
	for _, p := range probes {
		if p.etcd.hasData {
			r.log.Printf("%s has etcd data, so the cluster is bootstrapped", p.machine.Name)
			return nil
		}
		silence = cmp.Or(silence, p.err)
	}
	if silence != nil {
		return silence
	}

	// The bootstrap starts the founder's etcd anew. Any other that has given up needs a reboot.
	for _, p := range probes[1:] {
		if p.etcd.gaveUp() && !rebooted[p.machine.Name] {
			r.log.Printf("rebooting %s, which has given up waiting for etcd", p.machine.Name)
			if err := p.machine.reboot(ctx); err != nil {
				return err
			}
			rebooted[p.machine.Name] = true
		}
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

// An etcdProbe is what a control plane says about its own etcd.
type etcdProbe struct{ hasData, failed bool }

// gaveUp means that the node has stopped trying to join, as Talos does after 30 minutes.
// Only a reboot starts the service again.
func (p etcdProbe) gaveUp() bool { return p.failed && !p.hasData }

func (m *machine) probeEtcd(ctx context.Context) (etcdProbe, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	// The API answers before the data partition is mounted. The service is loaded after.
	services, err := m.client.ServiceInfo(ctx, "etcd")
	if err != nil {
		return etcdProbe{}, m.cannot("list the services of", err)
	}
	if len(services) == 0 {
		return etcdProbe{}, fail(task.ClusterDown, "%s has not loaded etcd yet", m.Name)
	}
	hasData, err := m.hasEtcdData(ctx)
	return etcdProbe{hasData: hasData, failed: services[0].Service.GetState() == "Failed"}, err
}

func (m *machine) hasEtcdData(ctx context.Context) (bool, error) {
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
