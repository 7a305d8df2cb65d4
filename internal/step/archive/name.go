package archive

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const timeLayout = "20060102T150405Z"

var namePattern = regexp.MustCompile(`^([a-z0-9][a-z0-9.-]*)_(\d{8}T\d{6}Z)_([0-9a-f]{12})_([0-9a-f]{6})\.zip\.age$`)

// An owner is the one cluster that a backup was taken from.
type owner struct{ id, keys, instance string }

func ownerOf(o task.Origin) owner { return owner{id: o.ID, keys: o.Keys, instance: o.Instance} }

// A backupName says all that can be known of a backup without an age identity.
type backupName struct {
	owner
	taken time.Time
}

func (n backupName) String() string {
	return fmt.Sprintf("%s_%s_%s_%s.zip.age", n.id, n.taken.UTC().Format(timeLayout), n.keys, n.instance)
}

func parseName(name string) (backupName, bool) {
	parts := namePattern.FindStringSubmatch(name)
	if parts == nil {
		return backupName{}, false
	}
	taken, err := time.Parse(timeLayout, parts[2])
	return backupName{owner: owner{id: parts[1], keys: parts[3], instance: parts[4]}, taken: taken}, err == nil
}

// sortNewestFirst goes by the time in the name. An object's own time changes when a bucket is copied.
func sortNewestFirst(names []backupName) {
	slices.SortFunc(names, func(a, b backupName) int {
		return cmp.Or(b.taken.Compare(a.taken), strings.Compare(a.String(), b.String()))
	})
}

func filter(names []backupName, keep func(backupName) bool) []backupName {
	return slices.DeleteFunc(slices.Clone(names), func(n backupName) bool { return !keep(n) })
}

func (o owner) owns(n backupName) bool { return n.owner == o }
