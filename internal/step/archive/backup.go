package archive

import (
	"archive/zip"
	"context"
	"encoding/json"
	"io"
	"maps"
	"os"
	"slices"

	"filippo.io/age"
	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	// maxIndexBytes bounds what is read before it is authenticated.
	maxIndexBytes = 1 << 20

	useItsSecrets = "Set spec.talos.secretsRef to the secrets bundle in the backup"
)

// A Backup has been downloaded and verified.
type Backup struct {
	// Name is the object's name without the prefix.
	Name string

	file *os.File
	zip  *zip.Reader
}

// Snapshot returns the etcd snapshot from its start, and decrypts it as it is read.
func (b *Backup) Snapshot() (io.ReadCloser, error) {
	snapshot, err := b.zip.Open(snapshotEntry)
	if err != nil {
		return nil, b.damaged("it has no "+snapshotEntry, err)
	}
	return snapshot, nil
}

// Close deletes the download.
func (b *Backup) Close() error { return b.file.Close() }

func (b *Backup) verify(ctx context.Context, identities []age.Identity, r task.Restoration) error {
	// This comes first, because another cluster's backup is likely to need another identity too.
	if name, ok := parseName(b.Name); ok && name.keys != r.Origin.Keys {
		return b.foreign()
	}
	if err := b.decrypt(identities); err != nil {
		return err
	}
	d, err := b.describe(r.Origin)
	if err != nil {
		return err
	}
	// Whoever can write to the bucket could otherwise pass an old backup off as the newest.
	if wantsLatest(r) && d.name().String() != b.Name {
		return final(task.DamagedBackup, "backup %s is a renamed copy of %s. To restore it, give its name in place of %q", b.Name, d.name(), task.Latest)
	}
	if err := suits(d.Origin, r.Origin); err != nil {
		return final(task.UnsuitableBackup, "backup %s does not suit this cluster: %w", b.Name, err)
	}
	if _, listed := d.Files[snapshotEntry]; !listed {
		return b.damaged("it has no "+snapshotEntry, nil)
	}
	for _, name := range slices.Sorted(maps.Keys(d.Files)) {
		if err := deadline.Err(ctx); err != nil {
			return failure.Errorf("cannot verify backup %s in time%s", b.Name, failure.LogOnly(": %v", err))
		}
		if err := b.verifyEntry(name, d.Files[name]); err != nil {
			return b.damaged(name+" is truncated or altered", err)
		}
	}
	return nil
}

func (b *Backup) decrypt(identities []age.Identity) error {
	info, err := b.file.Stat()
	if err != nil {
		return scratchFailed(err)
	}
	plain, size, err := age.DecryptReaderAt(b.file, info.Size(), identities...)
	if errors.As(err, new(*age.NoIdentityMatchError)) {
		return final(task.WrongIdentity, "the identity does not open backup %s, which is encrypted to other recipients", b.Name)
	}
	if err != nil {
		return b.damaged("the object is truncated or altered", err)
	}
	if b.zip, err = zip.NewReader(plain, size); err != nil {
		return b.damaged("it holds no whole zip file", err)
	}
	return nil
}

// describe returns the backup's description, if the cluster's keys have signed it.
func (b *Backup) describe(cluster task.Origin) (description, error) {
	const unreadable = indexEntry + " is missing or altered"
	data, err := b.readIndex()
	if err != nil {
		return description{}, b.damaged(unreadable, err)
	}
	// A later format may give the other fields other types, and Unmarshal then still fills in this one.
	var i index
	err = json.Unmarshal(data, &i)
	if i.Format > format {
		return description{}, final(task.UnsuitableBackup, "backup %s has format %d, and this version of the function reads up to %d. Upgrade the function", b.Name, i.Format, format)
	}
	var d description
	if err := errors.Join(err, json.Unmarshal(i.Backup, &d)); err != nil {
		return description{}, b.damaged(unreadable, err)
	}
	if d.Origin.Keys != cluster.Keys {
		return description{}, b.foreign()
	}
	if !i.isSignedWith(cluster.SigningKey) {
		return description{}, final(task.ForeignBackup, "backup %s is not signed with this cluster's keys, so somebody else has written or changed it", b.Name)
	}
	return d, nil
}

func (b *Backup) readIndex() ([]byte, error) {
	entry, err := b.zip.Open(indexEntry)
	if err != nil {
		return nil, err
	}
	defer entry.Close()
	return io.ReadAll(io.LimitReader(entry, maxIndexBytes))
}

func (b *Backup) verifyEntry(name string, want checksum) error {
	entry, err := b.zip.Open(name)
	if err != nil {
		return err
	}
	defer entry.Close()
	content := io.LimitReader(entry, want.Size+1)
	if name == snapshotEntry {
		content = newSnapshotReader(content)
	}
	got := newSummer()
	if _, err := io.Copy(got, content); err != nil {
		return err
	}
	if got.sum() != want {
		return errors.Errorf("its checksum is not the one in %s", indexEntry)
	}
	return nil
}

func (b *Backup) foreign() error {
	return final(task.ForeignBackup, "backup %s is of a cluster with other keys. %s", b.Name, useItsSecrets)
}

// damaged takes an err that may be nil.
func (b *Backup) damaged(what string, err error) error {
	var detail failure.Text
	if err != nil {
		detail = failure.LogOnly(" (%v)", err)
	}
	return final(task.DamagedBackup, "backup %s is damaged: %s%s", b.Name, what, detail)
}
