package archive

import (
	"bytes"
	"crypto/sha256"
	"hash"
	"io"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// etcd knows that a snapshot ends with a hash by its size: the database before it is a multiple of this.
const sectorSize = 512

// A snapshotReader passes an etcd snapshot on, and fails at the end unless that is the SHA-256 of the
// rest. Talos can end the stream early without an error, so nothing else shows that it is whole.
type snapshotReader struct {
	from io.Reader
	size int64

	// tail is the last bytes so far, and hash covers all before them.
	tail []byte
	hash hash.Hash
}

func newSnapshotReader(from io.Reader) *snapshotReader {
	return &snapshotReader{from: from, hash: sha256.New()}
}

func (s *snapshotReader) Read(p []byte) (int, error) {
	n, err := s.from.Read(p)
	s.size += int64(n)
	s.tail = append(s.tail, p[:n]...)
	if extra := len(s.tail) - sha256.Size; extra > 0 {
		s.hash.Write(s.tail[:extra])
		s.tail = append(s.tail[:0], s.tail[extra:]...)
	}

	switch {
	case err == nil:
		return n, nil
	case !errors.Is(err, io.EOF):
		return n, failure.New(task.BadSnapshot, "cannot read the etcd snapshot to its end: %w", err)
	case s.size < sectorSize || s.size%sectorSize != sha256.Size:
		return n, failure.New(task.BadSnapshot, "the etcd snapshot is truncated%s", failure.LogOnly(" after %d bytes", s.size))
	case !bytes.Equal(s.hash.Sum(nil), s.tail):
		return n, failure.New(task.BadSnapshot, "the etcd snapshot does not match its own checksum")
	}
	return n, io.EOF
}
