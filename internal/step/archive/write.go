package archive

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"context"
	"io"
	"strings"
	"time"

	"filippo.io/age"
	"github.com/minio/minio-go/v7"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Write stores a backup of the snapshot, reads it back, and returns its name. If the snapshot is not whole, it stores nothing.
func (b *Bucket) Write(ctx context.Context, a task.Archiving, snapshot io.Reader, now time.Time) (name string, err error) {
	o := a.Origin
	d := description{
		Time:   now.UTC().Truncate(time.Second),
		Origin: origin{ID: o.ID, Keys: o.Keys, Instance: o.Instance, Talos: o.Talos, Kubernetes: o.Kubernetes, Settings: o.Settings},
	}
	name = d.name().String()
	if _, ok := parseName(name); !ok || len(o.SigningKey) == 0 || len(a.SealedSecrets) == 0 {
		return "", final(task.BadTask, "cannot write a backup without the cluster's id, signing key and secrets")
	}

	stored, up := newSummer(), b.newUpload(ctx, name)
	sealed, err := encryptTo(a.Recipients, io.MultiWriter(stored, up))
	if err != nil {
		return "", err
	}
	if err = pack(sealed, d, a, snapshot); err == nil {
		err = up.finish()
	}
	if err != nil {
		up.abort()
		return "", err
	}
	if err := b.readBack(ctx, name, stored.sum()); err != nil {
		return "", err
	}
	b.abortAbandoned(ctx, d.name())
	return name, nil
}

func encryptTo(recipients []string, to io.Writer) (io.WriteCloser, error) {
	parsed, err := age.ParseRecipients(strings.NewReader(strings.Join(recipients, "\n")))
	if err != nil {
		// The cause could quote a private key that was given by mistake.
		return nil, final(task.BadTask, "the backup's recipients are not age public keys")
	}
	sealed, err := age.Encrypt(to, parsed...)
	if err != nil {
		return nil, final(task.BadTask, "cannot encrypt one file to all of the backup's recipients%s", failure.LogOnly(": %v", err))
	}
	return sealed, nil
}

// pack writes the zip file, and closes to if all is well. The index comes last, because it has the others' checksums.
func pack(to io.WriteCloser, d description, a task.Archiving, snapshot io.Reader) error {
	p := packer{zip: zip.NewWriter(to), modified: d.Time, files: map[string]checksum{}}
	p.zip.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })

	if err := p.add(snapshotEntry, newSnapshotReader(snapshot)); err != nil {
		return err
	}
	if err := p.add(secretsEntry, bytes.NewReader(a.SealedSecrets)); err != nil {
		return err
	}
	if len(a.Manifest) > 0 {
		if err := p.add(manifestEntry, bytes.NewReader(a.Manifest)); err != nil {
			return err
		}
	}
	d.Files = p.files
	signed, err := d.sign(a.Origin.SigningKey)
	if err != nil {
		return failure.Wrapf(err, "cannot sign the backup")
	}
	if err := p.add(indexEntry, bytes.NewReader(signed)); err != nil {
		return err
	}
	if err := p.zip.Close(); err != nil {
		return err
	}
	return to.Close()
}

// A packer adds entries to a zip file, and notes their checksums.
type packer struct {
	zip      *zip.Writer
	modified time.Time
	files    map[string]checksum
}

func (p packer) add(name string, content io.Reader) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: p.modified}
	header.SetMode(0o600)
	entry, err := p.zip.CreateHeader(header)
	if err != nil {
		return err
	}
	s := newSummer()
	if _, err := io.Copy(io.MultiWriter(s, entry), content); err != nil {
		return err
	}
	p.files[name] = s.sum()
	return nil
}

// readBack deletes the object if it is not what was sent. One that cannot be read stays: the store has
// checked each part's MD5, so it is more likely than not the cluster's newest good backup.
func (b *Bucket) readBack(ctx context.Context, name string, sent checksum) error {
	got := newSummer()
	if err := b.download(ctx, name, got); err != nil {
		return b.failed("read the new backup back", err)
	}
	if got.sum() == sent {
		return nil
	}
	differs := failure.New(task.StoreFailed, "bucket %s at %s returns other bytes than were uploaded", b.name, b.host)
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	if err := b.remove(ctx, name); err != nil {
		return failure.Errorf("%w, and %w", differs, err)
	}
	return differs
}

func (b *Bucket) download(ctx context.Context, name string, to io.Writer) error {
	body, _, _, err := b.s3.GetObject(ctx, b.name, b.dir+name, minio.GetObjectOptions{})
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(to, body)
	return err
}
