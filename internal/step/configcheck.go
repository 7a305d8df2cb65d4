package step

import (
	"context"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
)

// checkConfig refuses a config that Talos would accept, but that would break the machine.
func (r *run) checkConfig(ctx context.Context, m *machine) error {
	return r.runConfigChecks(ctx, m, m.checkEncryptionIsKept, m.checkUUID, m.checkLinks)
}

// runConfigChecks runs checks that compare the node's config with the machine.
func (r *run) runConfigChecks(ctx context.Context, m *machine, checks ...func(context.Context, config.Config) error) error {
	cfg, err := configloader.NewFromBytes(r.task.Configs[m.State.Revision])
	if err != nil || !cfg.CompleteForBoot() {
		return nil //nolint:nilerr // Talos refuses such a config, and says why.
	}
	for _, check := range checks {
		ctx, cancel := m.call(ctx)
		err := check(ctx, cfg)
		cancel()
		if err != nil {
			return err
		}
	}
	return nil
}
