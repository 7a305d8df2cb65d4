package archive_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"filippo.io/age"
	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/s3"
)

func TestRealBackupComesBack(t *testing.T) {
	server := s3.Start(t)
	for name, tc := range map[string]struct {
		size    int64
		arrange func(*rig)
	}{
		"OneRequest": {small, func(*rig) {}},
		"TwoParts":   {twoParts, func(*rig) {}},
		"NoPrefix":   {small, func(r *rig) { r.store.Prefix = "" }},
		"OddPrefix":  {small, func(r *rig) { r.store.Prefix = "a b/c+d&é%20?" }},
		"NoRegion":   {small, func(r *rig) { r.store.Region = "" }},
		"KeysFromFiles": {small, func(r *rig) {
			r.store.AccessKey += "\n"
			r.store.SecretKey += "\r\n"
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, server)
			tc.arrange(r)
			name, err := r.tryWrite(snapshot(tc.size), hour(0))
			if err != nil || name != firstName {
				t.Fatalf("Write() = %q, %v, want %q", name, err, firstName)
			}
			if keys := server.List(t, r.key(name)); len(keys) != 1 {
				t.Errorf("the bucket has %q at %s", keys, r.key(name))
			}
			backup := r.fetch(task.Latest)
			for range 2 {
				if backup.Name != name || !bytes.Equal(snapshotOf(t, backup), readAll(t, snapshot(tc.size))) {
					t.Errorf("backup %s does not hold the snapshot of %s", backup.Name, name)
				}
			}
		})
	}

	t.Run("ReadByteByByte", func(t *testing.T) {
		r, want := newRig(t, server), readAll(t, snapshot(1024))
		_, err := r.tryWrite(iotest.OneByteReader(bytes.NewReader(want)), hour(0))
		r.expect(err, verdict{})
		if !bytes.Equal(snapshotOf(t, r.fetch(task.Latest)), want) {
			t.Error("the snapshot differs")
		}
	})

	t.Run("EachRecipientOpensIt", func(t *testing.T) {
		r, second := newRig(t, server), newIdentity(t)
		a := r.archiving()
		a.Recipients = append(a.Recipients, second.Recipient().String())
		_, err := r.open().Write(t.Context(), a, snapshot(small), hour(0))
		r.expect(err, verdict{})
		for _, r.identity = range []*age.X25519Identity{r.identity, second} {
			r.fetch(task.Latest)
		}
	})
}

func TestRealFailedWriteLeavesNothing(t *testing.T) {
	server := s3.Start(t)
	wantNothing := func(r *rig) {
		r.t.Helper()
		if objects, uploads := r.names(), server.Uploads(r.t); len(objects)+len(uploads) > 0 {
			r.t.Errorf("the bucket has the objects %q and the uploads %q", objects, uploads)
		}
	}
	// uploading fails the test unless a part has been sent by the time that it is read.
	uploading := func(t *testing.T) io.Reader {
		return then(func() {
			if len(server.Uploads(t)) != 1 {
				t.Error("no upload has begun")
			}
		})
	}
	truncated := verdict{code: task.BadSnapshot, cause: "the etcd snapshot is truncated", retry: true}
	mismatch := verdict{code: task.BadSnapshot, cause: "does not match its own checksum", retry: true}
	for name, tc := range map[string]struct {
		snapshot func(*testing.T) io.Reader
		want     verdict
	}{
		"Empty":               {func(*testing.T) io.Reader { return strings.NewReader("") }, truncated},
		"OnlyAHash":           {func(*testing.T) io.Reader { return snapshot(0) }, truncated},
		"NoHash":              {func(*testing.T) io.Reader { return io.LimitReader(snapshot(small), small) }, truncated},
		"CutAtAPlausibleSize": {func(*testing.T) io.Reader { return io.LimitReader(snapshot(small), small/2+32) }, mismatch},
		"CutAfterAPart": {func(t *testing.T) io.Reader {
			return io.MultiReader(io.LimitReader(snapshot(2*twoParts), twoParts), uploading(t))
		}, truncated},
		"ReaderFails": {func(t *testing.T) io.Reader {
			return io.MultiReader(snapshot(twoParts), uploading(t), iotest.ErrReader(io.ErrUnexpectedEOF))
		}, verdict{code: task.BadSnapshot, cause: "cannot read the etcd snapshot to its end: no answer", retry: true}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, server)
			_, err := r.tryWrite(tc.snapshot(t), hour(0))
			r.expect(err, tc.want)
			wantNothing(r)
		})
	}

	t.Run("Interrupted", func(t *testing.T) {
		r := newRig(t, server)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := r.open().Write(ctx, r.archiving(), io.MultiReader(snapshot(twoParts), uploading(t), then(cancel)), hour(0))
		if err == nil {
			t.Error("Write() succeeds")
		}
		wantNothing(r)
	})

	for name, spoil := range map[string]func(*rig, *task.Archiving){
		"NoRecipient":           func(_ *rig, a *task.Archiving) { a.Recipients = nil },
		"PrivateKeyAsRecipient": func(r *rig, a *task.Archiving) { a.Recipients = []string{r.identity.String()} },
		"NoSigningKey":          func(_ *rig, a *task.Archiving) { a.Origin.SigningKey = nil },
		"NoSecrets":             func(_ *rig, a *task.Archiving) { a.SealedSecrets = nil },
		"NameThatWouldNotParse": func(_ *rig, a *task.Archiving) { a.Origin.Instance = "" },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, server)
			a := r.archiving()
			spoil(r, &a)
			_, err := r.open().Write(t.Context(), a, iotest.ErrReader(errors.New("the snapshot is read")), hour(0))
			r.expect(err, verdict{code: task.BadTask})
			wantNothing(r)
		})
	}
}

func TestRealWriteAbortsTheUploadsOfKilledRuns(t *testing.T) {
	r := newRig(t, s3.Start(t))
	// MinIO lists uploads only for a whole bucket or for one key.
	r.store.Prefix = ""
	stay := []string{
		"notes.txt",
		strings.Replace(firstName, "aaaaaa", "bbbbbb", 1),
		strings.Replace(firstName, "20270101", "20270103", 1),
	}
	for _, key := range append(stay, firstName) {
		r.server.BeginUpload(t, key)
	}
	r.write(49)
	if diff := cmp.Diff(stay, r.server.Uploads(t)); diff != "" {
		t.Errorf("Only this cluster's upload of two days ago goes.\n-want, +got:\n%s", diff)
	}
}
