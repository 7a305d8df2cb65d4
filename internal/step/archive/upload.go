package archive

import (
	"bytes"
	"context"
	"crypto/md5" //nolint:gosec // S3 checks an upload against its MD5.
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"time"

	"github.com/minio/minio-go/v7"
)

const (
	// partSize is what an upload holds in memory. With S3's 10,000 parts, a backup can have 156 GiB.
	partSize = 16 << 20

	// abandonedAfter is longer than any step runs.
	abandonedAfter = 24 * time.Hour

	uploading = "upload the backup"
)

// An upload stores what is written to it as one object, which exists only after finish.
//
// It sends what every S3 store takes: parts of equal size, each with its length, Content-MD5 and signed
// SHA-256. Several stores refuse the aws-chunked encoding and the x-amz-checksum headers.
type upload struct {
	ctx    context.Context //nolint:containedctx // Write has no parameter for it.
	bucket *Bucket
	key    string

	pending []byte

	// id is empty until there is more than one part.
	id    string
	parts []minio.CompletePart
}

func (b *Bucket) newUpload(ctx context.Context, name string) *upload {
	return &upload{ctx: ctx, bucket: b, key: b.dir + name, pending: make([]byte, 0, partSize)}
}

func (u *upload) Write(p []byte) (int, error) {
	written := 0
	for written < len(p) {
		if len(u.pending) == partSize {
			if err := u.sendPart(); err != nil {
				return written, u.bucket.failed(uploading, err)
			}
		}
		n := min(len(p)-written, partSize-len(u.pending))
		u.pending = append(u.pending, p[written:written+n]...)
		written += n
	}
	return written, nil
}

func (u *upload) sendPart() error {
	s3, bucket := u.bucket.s3, u.bucket.name
	if u.id == "" {
		id, err := s3.NewMultipartUpload(u.ctx, bucket, u.key, minio.PutObjectOptions{})
		if err != nil {
			return err
		}
		u.id = id
	}
	options := minio.PutObjectPartOptions{DisableContentSha256: true}
	options.Md5Base64, options.Sha256Hex = u.pendingSums()
	part, err := s3.PutObjectPart(u.ctx, bucket, u.key, u.id, len(u.parts)+1, bytes.NewReader(u.pending), int64(len(u.pending)), options)
	if err != nil {
		return err
	}
	u.parts = append(u.parts, minio.CompletePart{PartNumber: part.PartNumber, ETag: part.ETag})
	u.pending = u.pending[:0]
	return nil
}

func (u *upload) pendingSums() (md5Base64, sha256Hex string) {
	weak, strong := md5.Sum(u.pending), sha256.Sum256(u.pending) //nolint:gosec // See the import.
	return base64.StdEncoding.EncodeToString(weak[:]), hex.EncodeToString(strong[:])
}

func (u *upload) finish() error {
	if err := u.sendRest(); err != nil {
		return u.bucket.failed(uploading, err)
	}
	return nil
}

func (u *upload) sendRest() error {
	s3, bucket := u.bucket.s3, u.bucket.name
	if u.id == "" {
		md5Base64, sha256Hex := u.pendingSums()
		_, err := s3.PutObject(u.ctx, bucket, u.key, bytes.NewReader(u.pending), int64(len(u.pending)),
			md5Base64, sha256Hex, minio.PutObjectOptions{DisableContentSha256: true})
		return err
	}
	if err := u.sendPart(); err != nil {
		return err
	}
	_, err := s3.CompleteMultipartUpload(u.ctx, bucket, u.key, u.id, u.parts, minio.PutObjectOptions{})
	return err
}

// abort drops the parts. If it cannot, a later backup's abortAbandoned does.
func (u *upload) abort() {
	if u.id == "" {
		return
	}
	ctx, cancel := cleanupContext(u.ctx)
	defer cancel()
	_ = u.bucket.s3.AbortMultipartUpload(ctx, u.bucket.name, u.key, u.id)
}

// abortAbandoned drops the parts that the cluster's killed runs have left, which no listing of
// objects shows but which are billed. The permission for it is optional, so it reports no error.
func (b *Bucket) abortAbandoned(ctx context.Context, current backupName) {
	ctx, cancel := context.WithTimeout(ctx, cleanupTimeout)
	defer cancel()
	const onePage = 1000
	found, err := b.s3.ListMultipartUploads(ctx, b.name, b.dir, "", "", "", onePage)
	if err != nil {
		return
	}
	for _, u := range found.Uploads {
		if name, ok := b.backupAt(u.Key); ok && current.owns(name) && current.taken.Sub(name.taken) > abandonedAfter {
			_ = b.s3.AbortMultipartUpload(ctx, b.name, u.Key, u.UploadID)
		}
	}
}
