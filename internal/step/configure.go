package step

import (
	"context"
	"crypto/tls"

	"github.com/cosi-project/runtime/pkg/safe"
	"github.com/crossplane/function-sdk-go/errors"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// configureStep sends new nodes their first config.
var configureStep = clusterStep{do: (*run).configure, talosOnly: func(task.Task) bool { return true }}

func (r *run) configure(ctx context.Context) error {
	errs := each(r.task.Nodes, func(n task.Node) error {
		err := r.configureNode(ctx, n)
		if err != nil {
			r.log.Printf("%s is not configured: %v", n.Name, err)
		}
		return err
	})
	for i, err := range errs {
		// An exit code can name a node or a reason, but not both. The next try leaves out the
		// nodes before this one, so this one is then first, and its code can give the reason.
		switch refused := failure.Code(err).Refusal(); {
		case refused && i == 0:
			return err
		case refused:
			return failure.WithCode(task.NodeRefused(i), err)
		case err != nil:
			return failure.WithCode(task.NodeFailed(i), err)
		}
	}
	return nil
}

func (r *run) configureNode(ctx context.Context, n task.Node) error {
	sent := false
	return r.await(ctx, wait.Forever, func(ctx context.Context) error {
		m, err := r.reach(ctx, n)
		switch {
		case err == nil:
			r.log.Printf("%s holds the cluster's certificate", n.Name)
			// It may have an earlier try's config. Encryption is the one thing that no update can change.
			return r.runConfigChecks(ctx, m, m.checkEncryptionIsKept)
		case !errors.Is(err, errForeign):
			return err
		case n.Configured:
			// Whoever took over the address would be handed the cluster's keys.
			return failure.Final(failure.Wrapf(err, "%s was configured before, so it is sent nothing", n.Name))
		case !sent:
			if err := r.sendFirstConfig(ctx, n); err != nil {
				return err
			}
			sent = true
			r.log.Printf("sent config %s to %s in maintenance mode", n.State.Revision, n.Name)
		}
		return failure.Errorf("%s has not come up with its config", n.Name)
	})
}

func (r *run) sendFirstConfig(ctx context.Context, n task.Node) error {
	c, err := r.talos.connect(n.Endpoint, &tls.Config{InsecureSkipVerify: true}) //nolint:gosec // Maintenance mode signs its own certificate.
	if err != nil {
		return err
	}
	defer c.close()
	m := &machine{Node: n, client: c.Client, route: route{endpoint: n.Endpoint}}
	if err := m.identifyBlank(ctx); err != nil {
		return err
	}
	// A blank machine has no encryption to keep.
	if err := r.runConfigChecks(ctx, m, m.checkUUID, m.checkLinks); err != nil {
		return err
	}
	_, err = r.apply(ctx, m, machineapi.ApplyConfigurationRequest_AUTO, false)
	return err
}

// identifyBlank compares the node's name with the one in the cloud's metadata, which DHCP cannot override.
// A dedicated server has no name before its config gives it one.
func (m *machine) identifyBlank(ctx context.Context) error {
	ctx, cancel := m.call(ctx)
	defer cancel()
	platform, err := safe.StateGetByID[*runtime.PlatformMetadata](ctx, m.client.COSI, runtime.PlatformMetadataID)
	if err != nil || platform.TypedSpec().Platform == platformMetal {
		return m.cannot("find maintenance mode on", err)
	}
	err = checkHostname(platform.TypedSpec().Hostname, m.Name)
	if errors.Is(err, errWrongHostname) {
		return failure.Final(failure.Wrapf(err, "cannot trust what answers for %s", m.Name))
	}
	return err
}
