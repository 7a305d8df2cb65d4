package cases

import (
	"strings"
	"testing"

	"github.com/cosi-project/runtime/pkg/state"
	"github.com/cosi-project/runtime/pkg/state/impl/inmem"
	"github.com/cosi-project/runtime/pkg/state/impl/namespaced"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// In maintenance mode, Talos 1.12 validates a config as if it had yet to install
// itself, even when it booted from disk (v1.12.11, internal/app/maintenance/server.go).
func TestTalos112AcceptsADedicatedServersFirstConfig(t *testing.T) {
	machine := state.WrapCore(namespaced.NewState(inmem.Build))
	disk := block.NewDisk(block.NamespaceName, "sda")
	*disk.TypedSpec() = block.DiskSpec{DevPath: "/dev/sda", Transport: "sata", WWID: "naa.5000c500a1b2c3d4"}
	if err := machine.Create(t.Context(), disk); err != nil {
		t.Fatal(err)
	}
	for name, tc := range map[string]struct{ talos, server string }{
		"AlreadyInstalled":    {"v1.12.11", `{number: 1234568}`},
		"OlderThanTheCluster": {"v1.13.9", `{number: 1234568}`},
		"OnlyDisk":            {"v1.12.11", `{number: 1234568, install: {wipe: true}}`},
		"WWIDAsLsblkPrintsIt": {"v1.12.11", `{number: 1234568, install: {wipe: true, disk: {wwid: "0x5000c500a1b2c3d4"}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.Example(t, "multi-cloud").Edit("talos: {version: "+tc.talos+"}").EditPool("db", "{robot: {firewall: true}, servers: ["+tc.server+"]}").Ready()
			cfg, err := configloader.NewFromBytes(w.Config(w.Nodes("db")[0]))
			if err != nil {
				t.Fatal(err)
			}
			if _, err := cfg.RuntimeValidate(t.Context(), machine, mode("metal")); err != nil {
				t.Errorf("Talos refuses the config: %v", err)
			}
			// udev's names under by-id start with a bus, so this one never exists.
			if path := cfg.Machine().Install().Disk(); !strings.HasPrefix(path, "/dev/disk/by-id/none") {
				t.Errorf("a server that boots from the network could install Talos on %q", path)
			}
		})
	}
}
