//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// TestVolumes takes data volumes through their life, with the real Terraform and the real hcloud plugin.
func TestVolumes(t *testing.T) {
	w := harness.StartWithTerraform(t, harness.NoBreaker, harness.HetznerOnly)
	w.SetPace("volumes", storyPace)
	pool := func(volumes string) string {
		return "spec: {controlPlane: {count: 1}, pools: [{name: store, count: 1, machineType: cx33, zones: [fsn1], volumes: [" + volumes + "]}]}"
	}
	c := w.Create(t, "volumes", harness.Example(t, "hcloud.yaml", pool("{name: data, sizeGB: 20}")))
	c.AwaitSettled(t)
	wantNoChange(t, w, c, "once the cluster has settled")
	node := nodesOf(c, "store")[0]
	disks := func() (all []standin.Disk) {
		w.WithClouds(func(clouds harness.Clouds) { all = clouds.Hetzner.Disks() })
		return all
	}
	data := c.Talos.Node(node).Mounts["data"]
	if all := disks(); len(all) != 1 || data.DiskID != all[0].ID || !data.Encrypted {
		t.Fatalf("want the one disk of %v mounted and encrypted, got %+v", all, data)
	}

	c.Edit(t, pool("{name: data, sizeGB: 40}, {name: logs, sizeGB: 10}"))
	harness.Await(t, "one volume to grow and another to be mounted", func() bool {
		mounts := c.Talos.Node(node).Mounts
		return len(mounts) == 2 && mounts["data"].Bytes > 39<<30
	})
	c.AwaitSettled(t)
	w.Upjet.LoseWorkspaces(t)
	wantNoChange(t, w, c, "with a state that is made from the resources")

	c.Edit(t, pool("{name: data, sizeGB: 40}, {name: logs, enabled: false}"))
	harness.Await(t, "the disabled volume's disk to be deleted", func() bool { return len(disks()) == 1 })
	c.AwaitSettled(t)
	if mounts := c.Talos.Node(node).Mounts; len(mounts) != 1 || mounts["data"].DiskID != data.DiskID || !slices.Equal(nodesOf(c, "store"), []string{node}) {
		t.Errorf("want %s to have kept its first disk and no other, got %+v", node, mounts)
	}

	if got := countNodes(t, c); got != 2 {
		t.Errorf("want 2 nodes, got %d", got)
	}

	takeReleaseBack(t, w, c)
	c.Delete(t)
	wantEmptyWorld(t, w)
}
