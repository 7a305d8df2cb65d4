package step

import (
	"context"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
)

// preflight finds what Talos would accept in the node's config, and then not survive.
func (r *run) preflight(ctx context.Context, m *machine) error {
	return r.inspect(ctx, m, m.checkEncryptionIsKept, m.checkUUID, m.checkLinks)
}

// inspect holds the node's config against the machine.
func (r *run) inspect(ctx context.Context, m *machine, checks ...func(context.Context, config.Config) error) error {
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
