package archive

import (
	"context"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maxCandidates is how many names fit in a cause.
const maxCandidates = 3

// latest finds the cluster's own newest backup. A cluster that has none was made to
// take over from a lost one, under any name, and gets the newest with the same keys.
func (b *Bucket) latest(ctx context.Context, r task.Restoration) (backupName, error) {
	o := r.Origin
	all, err := b.list(ctx)
	if err != nil {
		return backupName{}, err
	}
	usable := filter(all, func(n backupName) bool { return n.keys == o.Keys })
	if own := filter(all, ownerOf(o).owns); len(own) > 0 {
		// A cluster that was created with a lost one's keys, but without a restore, has backed up its own empty start.
		earlier := filter(usable, func(n backupName) bool { return n.taken.Before(own[len(own)-1].taken) })
		if len(earlier) > 0 && !r.RestoredBefore {
			return backupName{}, final(task.NoBackup, "an earlier cluster with these keys has backups too, so name one in place of %q: its %s, or this cluster's %s", task.Latest, earlier[0], own[0])
		}
		return own[0], nil
	}
	switch {
	case len(all) == 0:
		return backupName{}, final(task.NoBackup, "there is no backup in %s", b.place())
	case len(usable) == 0:
		return backupName{}, final(task.ForeignBackup, "every backup in %s is of a cluster with other keys. %s", b.place(), useItsSecrets)
	}
	if names := candidates(usable); len(names) > 1 {
		return backupName{}, final(task.NoBackup, "several clusters with these keys took backups at the same time, so name one in place of %q: %s",
			task.Latest, strings.Join(names[:min(len(names), maxCandidates)], ", "))
	}
	return usable[0], nil
}

// candidates returns the newest backup, and the newest of each other cluster that still took backups after that
// one's cluster had begun to. One of them is then a copy, such as a drill, and nothing tells which.
func candidates(newestFirst []backupName) []string {
	ofNewest := filter(newestFirst, newestFirst[0].owns)
	began := ofNewest[len(ofNewest)-1].taken

	var (
		seen  []owner
		names []string
	)
	for _, n := range newestFirst {
		if !n.taken.Before(began) && !slices.Contains(seen, n.owner) {
			seen, names = append(seen, n.owner), append(names, n.String())
		}
	}
	return names
}
