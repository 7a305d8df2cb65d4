package archive

import (
	"context"
	"io/fs"
	"os"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Fetch downloads the backup into scratchDir, where it stays encrypted. It returns the
// backup only if that is whole, was made with the cluster's keys, and suits the cluster.
func (b *Bucket) Fetch(ctx context.Context, r task.Restoration, scratchDir string) (*Backup, error) {
	if len(r.Origin.SigningKey) == 0 {
		return nil, final(task.BadTask, "cannot verify a backup without the cluster's signing key")
	}
	identities, err := parseIdentities(r.Identity)
	if err != nil {
		return nil, err
	}
	name, err := b.resolve(ctx, r)
	if err != nil {
		return nil, err
	}
	file, err := scratchFile(scratchDir)
	if err != nil {
		return nil, scratchFailed(err)
	}
	backup := &Backup{Name: name, file: file}
	if err = b.save(ctx, backup); err == nil {
		err = backup.verify(ctx, identities, r)
	}
	if err != nil {
		_ = backup.Close()
		return nil, err
	}
	return backup, nil
}

func wantsLatest(r task.Restoration) bool {
	return strings.EqualFold(strings.TrimSpace(r.Backup), task.Latest)
}

// resolve returns the backup's name without the prefix.
func (b *Bucket) resolve(ctx context.Context, r task.Restoration) (string, error) {
	if wantsLatest(r) {
		name, err := b.latest(ctx, r)
		return name.String(), err
	}
	name := strings.TrimPrefix(strings.TrimSpace(r.Backup), b.dir)
	if !fs.ValidPath(name) || name == "." {
		return "", b.missing(name)
	}
	return name, nil
}

func (b *Bucket) missing(name string) error {
	return final(task.NoBackup, "there is no backup %q in %s", name, b.place())
}

// scratchFile returns a file that has no name, so that a killed run leaves nothing to fill the disk.
func scratchFile(dir string) (*os.File, error) {
	file, err := os.CreateTemp(dir, "backup")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func scratchFailed(err error) error {
	return failure.Errorf("cannot keep the backup on the Job's disk%s", failure.LogOnly(": %v", err))
}

func (b *Bucket) save(ctx context.Context, backup *Backup) error {
	err := b.download(ctx, backup.Name, backup.file)
	switch {
	case err == nil:
		return nil
	case isMissing(err):
		return b.missing(backup.Name)
	case errors.As(err, new(*fs.PathError)):
		return scratchFailed(err)
	}
	return b.failed("download the backup", err)
}
