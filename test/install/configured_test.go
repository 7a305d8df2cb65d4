package install_test

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
)

// diskImage reads one of the disks that testdata/disks.sh makes.
func diskImage(t *testing.T, name string) []byte {
	t.Helper()
	file, err := os.Open(filepath.Join("testdata", name+".gz"))
	check(t, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	check(t, err)
	data, err := io.ReadAll(unpacked)
	check(t, err)
	return data
}

// The Talos port stays closed here, as that of a node which is switched off or filtered does.
func TestDiskWithATalosConfig(t *testing.T) {
	t.Parallel()
	holds := func(disk int, name string, setup func(*rig)) args {
		content := diskImage(t, name)
		return args{server: func(s *fakerobot.Server) { s.Disks[disk].Content = content }, setup: setup}
	}
	stopped := harmless(task.HoldsConfig, 1)
	play(t, map[string]scenario{
		"Configured": {
			reason: "A node is not overwritten for being silent.",
			args:   holds(0, "configured", nil), want: stopped, log: "partition 3 (STATE) of nvme0n1 holds a Talos config",
			cause: "cannot install on server 321: partition 3 (STATE) of nvme0n1 holds a Talos config, so nothing was written; " +
				"correct the number, or erase that config, take the server out of its pool and add it again",
		},
		"Encrypted": {
			reason: "A config that cannot be read is one all the same.",
			args:   holds(0, "encrypted", nil), want: stopped, log: "add it again",
		},
		"OnAnotherDisk": {
			reason: "The chosen disk may be that node's data disk.",
			args:   holds(1, "encrypted", nil), want: stopped, log: "of sda",
		},
		"OnADiskToErase": {
			reason: "wipeOtherDisks does not reach it either.",
			args:   holds(1, "configured", func(w *rig) { w.task.Installation.WipeOtherDisks = true }), want: stopped,
		},
		"NoDiskMatches": {
			reason: "A mistyped number seldom has the same serial, and must not leave a node in the rescue system.",
			args:   holds(0, "encrypted", func(w *rig) { w.task.Installation.Disk.Serial = "other" }), want: stopped,
		},
		"Reset":       {reason: "A reset deletes the partition, whatever bytes stay behind.", args: holds(0, "reset", nil), want: done()},
		"Erased":      {reason: "Erasing the partition's signature is the way on.", args: holds(0, "unformatted", nil), want: done()},
		"OtherSystem": {reason: "A partition's name alone does not make it Talos's.", args: holds(0, "other-system", nil), want: done()},
	})
}

func TestOtherDisksOfAConfiguredServerAreNotErasedLater(t *testing.T) {
	t.Parallel()
	w := newRig(t, func(s *fakerobot.Server) { s.Disks[1].Content = diskImage(t, "unformatted") })
	if code, _ := w.run(); code != task.Done {
		t.Fatalf("the first run ends with %d", code)
	}
	w.Overwrite(number, "sda", diskImage(t, "encrypted"))
	w.task.Installation.WipeOtherDisks = true
	if code, _ := w.run(); code != task.HoldsConfig || !w.Disks(number)["sda"].RAIDMember {
		t.Errorf("Run(...): got %d and the disks %v, want %d and nothing erased", code, w.Disks(number), task.HoldsConfig)
	}
}

func TestServerWithAConfigBootsAgain(t *testing.T) {
	t.Parallel()
	w := newRig(t, func(s *fakerobot.Server) { s.Disks[0].Content = diskImage(t, "encrypted") })
	down := make(chan struct{}, 8)
	w.OnDown = func(int64) { down <- struct{}{} }
	w.SetFault(number, fakerobot.RebootLost, true)
	if code, _ := w.run(); code != task.HoldsConfig || w.RescueArmed(number) {
		t.Fatalf("Run(...): got %d, want %d and no activation", code, task.HoldsConfig)
	}
	for _, boot := range []string{"into the rescue system", "out of it"} {
		select {
		case <-down:
		case <-time.After(10 * time.Second):
			t.Fatalf("the server does not boot %s", boot)
		}
	}
}
