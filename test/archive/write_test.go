package archive_test

import (
	"bytes"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/s3"
)

func TestRealBackupComesBack(t *testing.T) {
	server := s3.Start(t)
	for name, size := range map[string]int64{"OneRequest": small, "TwoParts": twoParts} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, server)
			name, err := r.tryWrite(snapshot(size), hour(0))
			if err != nil || name != firstName {
				t.Fatalf("Write() = %q, %v, want %q", name, err, firstName)
			}
			backup := r.fetch(task.Latest)
			for range 2 {
				if backup.Name != name || !bytes.Equal(snapshotOf(t, backup), readAll(t, snapshot(size))) {
					t.Errorf("backup %s does not hold the snapshot of %s", backup.Name, name)
				}
			}
		})
	}
}
