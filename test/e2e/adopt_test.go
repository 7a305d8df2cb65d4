//go:build e2e

package e2e

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

func TestAdoption(t *testing.T) {
	w := harness.Start(t, harness.NoBreaker, harness.HetznerOnly)
	m := beginMove(t, w, "whole", 9001)
	api := m.APIServer(t, m.configs[m.old.Nodes[0].Name])
	t.Log(reviewToken(t, api, m.token), m.talosOwnsCilium(t), m.inCloud, m.watch.memberCounts())
}
