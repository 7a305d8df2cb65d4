package step

import (
	"cmp"
	"context"
	"strings"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"google.golang.org/grpc/codes"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// bootstrapStep starts etcd on one control plane, and waits for the Kubernetes API.
var bootstrapStep = clusterStep{do: (*run).bootstrap}

func (r *run) bootstrap(ctx context.Context) error {
	if !r.task.Bootstrapped {
		rebooted := map[string]bool{}
		if err := r.await(ctx, wait.Forever, func(ctx context.Context) error { return r.bootstrapOnce(ctx, rebooted) }); err != nil {
			return err
		}
	}
	return r.await(ctx, wait.Forever, r.serving)
}

// bootstrapOnce starts etcd unless any control plane has etcd data. A node without data would
// start a second cluster without complaint, so all are probed again before every request.
func (r *run) bootstrapOnce(ctx context.Context, rebooted map[string]bool) error {
	type probe struct {
		machine *machine
		etcd    etcdProbe
		err     error
	}
	target := r.task.Nodes[0]
	probes := each(append([]task.Node{target}, except(r.task.ControlPlanes, target.Name)...), func(n task.Node) (p probe) {
		if p.machine, p.err = r.reach(ctx, n); p.err == nil {
			p.etcd, p.err = p.machine.probeEtcd(ctx)
		}
		return p
	})
	var probeErr error
	for _, p := range probes {
		if p.etcd.hasData {
			r.log.Printf("%s has etcd data, so the cluster is bootstrapped", p.machine.Name)
			return nil
		}
		probeErr = cmp.Or(probeErr, p.err)
	}
	if probeErr != nil {
		return probeErr
	}

	// The bootstrap restarts the target's etcd. Any other that has given up needs a reboot.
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
	switch err := m.client.Bootstrap(ctx, &machineapi.BootstrapRequest{}); {
	case err == nil || client.StatusCode(err) == codes.AlreadyExists:
	case strings.Contains(message(err), "time is not in sync"):
		return failure.New(task.ClusterDown, "cannot bootstrap %s: its time is not in sync", m.Name)
	default:
		return failure.WithCode(task.ClusterDown, m.cannot("bootstrap", err))
	}
	r.log.Printf("no control plane had etcd data; bootstrapped %s", m.Name)
	return nil
}
