package archive_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/functiontaloscluster/function-talos-cluster/test/s3"
)

func TestRealPrune(t *testing.T) {
	server := s3.Start(t)
	// The cluster has the backups 0 to 3. Written and deleted are indexes of those.
	for name, tc := range map[string]struct {
		reason        string
		keep, written int
		deleted       []int
	}{
		"Oldest":     {"The oldest go, and go first.", 2, 3, []int{0, 1}},
		"AllButOne":  {"The new backup is enough.", 1, 3, []int{0, 1, 2}},
		"Exactly":    {"There are not too many.", 4, 3, nil},
		"TooFew":     {"There are not too many.", 9, 3, nil},
		"KeepZero":   {"All stay.", 0, 3, nil},
		"WrongClock": {"The one verified backup stays, whatever seems to be newer.", 1, 0, []int{1, 2, 3}},
		"NotListed":  {"Without the verified backup, any other may be the last good one.", 1, 4, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, server)
			own := append(r.write(0, 1, 2, 3), strings.Replace(firstName, "2027", "2028", 1))
			r.as(otherID).write(-1)
			r.as(otherKeys).write(-1)
			r.as(otherInstance).write(-1)
			old := strings.Replace(firstName, "2027", "2020", 1)
			for _, bystander := range []string{"notes.txt", old + ".bak", "kept/" + old, strings.Replace(old, "0101T", "1301T", 1)} {
				server.Put(t, r.key(bystander), []byte("not this cluster's"))
			}
			// A neighbour whose prefix begins like this one.
			server.Put(t, r.store.Prefix+"-2/"+old, []byte("not this cluster's"))
			before := server.List(t, r.store.Prefix)

			deleted, err := r.open().Prune(t.Context(), r.origin, tc.keep, own[tc.written])
			r.expect(err, verdict{})
			var want []string
			for _, i := range tc.deleted {
				want = append(want, own[i])
				before = slices.DeleteFunc(before, func(key string) bool { return key == r.key(own[i]) })
			}
			if diff := cmp.Diff(want, deleted, cmpopts.EquateEmpty()) + cmp.Diff(before, server.List(t, r.store.Prefix)); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
