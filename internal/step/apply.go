package step

import (
	"context"
	"strings"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"google.golang.org/grpc/codes"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

type applyMode = machineapi.ApplyConfigurationRequest_Mode

// apply sends the node's config, and returns the mode that Talos chose. The rest
// of the reply is dropped here, because it holds a diff of the config.
func (r *run) apply(ctx context.Context, m *machine, mode applyMode, dryRun bool) (applyMode, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	config := r.task.Configs[m.State.Revision]
	rsp, err := m.client.ApplyConfiguration(ctx, &machineapi.ApplyConfigurationRequest{Data: config, Mode: mode, DryRun: dryRun})
	if err == nil {
		return first(rsp.GetMessages()).GetMode(), nil
	}
	// Talos's message can quote the config. Even scrubbed, it is only for the log.
	scrubbed := scrub(message(err), config)
	// Maintenance mode in Talos 1.12 gives a parse error no code.
	if client.StatusCode(err) == codes.InvalidArgument || strings.HasPrefix(message(err), "failed to parse config") {
		return mode, failure.Final(failure.New(task.ConfigRejected, "%s refuses config %s: %s", m.Name, m.State.Revision,
			failure.Text{Log: scrubbed, Report: "Talos finds it invalid, and the Job's log says why"}))
	}
	return mode, failure.New(task.Unreachable, "cannot send %s its config: %s", m.Name, failure.Text{Log: scrubbed, Report: failure.Cause(err)})
}
