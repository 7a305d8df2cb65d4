package archive

import (
	"context"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Prune deletes the cluster's oldest backups until keep are left, and returns the names of those that it has deleted.
//
// written is the backup that Write has just verified. A killed run may have left any other one
// unverified, so written always stays, whatever its time, and nothing is deleted unless the store lists it.
func (b *Bucket) Prune(ctx context.Context, origin task.Origin, keep int, written string) (deleted []string, err error) {
	if keep <= 0 {
		return nil, nil
	}
	all, err := b.list(ctx)
	if err != nil {
		return nil, err
	}
	own := filter(all, ownerOf(origin).owns)
	others := filter(own, func(n backupName) bool { return n.String() != written })
	if len(others) == len(own) || len(own) <= keep {
		return nil, nil
	}
	for _, name := range slices.Backward(others[keep-1:]) {
		if err := b.remove(ctx, name.String()); err != nil {
			return deleted, err
		}
		deleted = append(deleted, name.String())
	}
	return deleted, nil
}
