// Package archive_test tests the backups' stored format and the S3 client against a real S3 server.
package archive_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"filippo.io/age"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/archive"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/s3"
)

const (
	small = 256 << 10

	// twoParts is more than one part of an upload.
	twoParts = 17 << 20

	// firstName is the name of production's backup at hour(0).
	firstName = "prod-1a2b3c_20270101T020304Z_0123456789ab_aaaaaa.zip.age"
)

func hour(n int) time.Time { return time.Date(2027, 1, 1, 2+n, 3, 4, 0, time.UTC) }

func production() task.Origin {
	return task.Origin{
		ID: "prod-1a2b3c", Keys: "0123456789ab", Instance: "aaaaaa", SigningKey: []byte("throwaway signing key"),
		Talos: "v1.13.9", Kubernetes: "v1.34.3", Settings: map[string]string{"network.serviceCIDR": "10.96.0.0/12"},
	}
}

// snapshot streams a database of the size that does not compress, and then its hash.
func snapshot(size int64) io.Reader {
	hash := sha256.New()
	database := io.TeeReader(io.LimitReader(rand.NewChaCha8([32]byte{}), size), hash)
	return io.MultiReader(database, readerFunc(func(p []byte) (int, error) { return copy(p, hash.Sum(nil)), io.EOF }))
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// then calls do when it is read, and is empty.
func then(do func()) io.Reader {
	return readerFunc(func([]byte) (int, error) {
		do()
		return 0, io.EOF
	})
}

func readAll(t testing.TB, r io.Reader) []byte {
	t.Helper()
	var all bytes.Buffer
	if _, err := all.ReadFrom(r); err != nil {
		t.Fatal(err)
	}
	return all.Bytes()
}

func dialLoopback(ctx context.Context, network, addr string) (net.Conn, error) {
	if to, err := netip.ParseAddrPort(addr); err != nil || !to.Addr().IsLoopback() {
		return nil, fmt.Errorf("%s is not on loopback", addr)
	}
	return new(net.Dialer).DialContext(ctx, network, addr)
}

// A rig is one cluster's view of a prefix that is the test's own.
type rig struct {
	t        testing.TB
	server   *s3.Server
	store    task.Store
	origin   task.Origin
	identity *age.X25519Identity
	dial     func(ctx context.Context, network, addr string) (net.Conn, error)
}

func newRig(t testing.TB, server *s3.Server) *rig {
	t.Helper()
	r := &rig{t: t, server: server, store: server.Store(), origin: production(), identity: newIdentity(t), dial: dialLoopback}
	r.store.Prefix = t.Name()
	return r
}

// newRigAt is a rig for an endpoint on loopback that is no real store.
func newRigAt(t testing.TB, endpoint string) *rig {
	t.Helper()
	store := task.Store{Endpoint: endpoint, Region: "eu-test-1", Bucket: "backups", AccessKey: "an-access-key", SecretKey: "a-secret-key"}
	return &rig{t: t, store: store, origin: production(), identity: newIdentity(t), dial: dialLoopback}
}

func newIdentity(t testing.TB) *age.X25519Identity {
	t.Helper()
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		t.Fatal(err)
	}
	return identity
}

// as returns the view of another cluster that shares the prefix.
func (r *rig) as(change func(*task.Origin)) *rig {
	other := *r
	other.origin = production()
	change(&other.origin)
	return &other
}

func otherKeys(o *task.Origin)     { o.Keys, o.SigningKey = "ffffffffffff", []byte("another signing key") }
func otherInstance(o *task.Origin) { o.Instance = "bbbbbb" }
func otherID(o *task.Origin)       { o.ID = "prod-1a2b3c-4d5e6f" }

func (r *rig) open() *archive.Bucket {
	r.t.Helper()
	bucket, err := archive.Open(r.store, r.dial)
	if err != nil {
		r.t.Fatalf("Open(): %v", err)
	}
	r.t.Cleanup(bucket.Close)
	return bucket
}

func (r *rig) archiving() task.Archiving {
	return task.Archiving{
		Store: r.store, Origin: r.origin, Recipients: []string{r.identity.Recipient().String()},
		SealedSecrets: []byte("sealed secrets"), Manifest: []byte("kind: TalosCluster\n"),
	}
}

func (r *rig) tryWrite(snapshot io.Reader, now time.Time) (string, error) {
	return r.open().Write(r.t.Context(), r.archiving(), snapshot, now)
}

// write takes a small backup at each of the hours, and returns their names.
func (r *rig) write(hours ...int) []string {
	r.t.Helper()
	names := make([]string, len(hours))
	for i, h := range hours {
		var err error
		if names[i], err = r.tryWrite(snapshot(small), hour(h)); err != nil {
			r.t.Fatalf("Write(): %v", err)
		}
	}
	return names
}

func (r *rig) restoration(backup string) task.Restoration {
	return task.Restoration{Store: r.store, Origin: r.origin, Backup: backup, Identity: r.identity.String()}
}

func (r *rig) tryFetch(restoration task.Restoration) (*archive.Backup, error) {
	backup, err := r.open().Fetch(r.t.Context(), restoration, r.t.TempDir())
	if err == nil {
		r.t.Cleanup(func() { _ = backup.Close() })
	}
	return backup, err
}

func (r *rig) fetch(backup string) *archive.Backup {
	r.t.Helper()
	fetched, err := r.tryFetch(r.restoration(backup))
	if err != nil {
		r.t.Fatalf("Fetch(%q): %v", backup, err)
	}
	return fetched
}

func (r *rig) key(name string) string { return strings.TrimPrefix(r.store.Prefix+"/"+name, "/") }

// names lists the objects under the prefix.
func (r *rig) names() []string {
	r.t.Helper()
	names := r.server.List(r.t, r.key(""))
	for i := range names {
		names[i] = strings.TrimPrefix(names[i], r.key(""))
	}
	return names
}

func snapshotOf(t testing.TB, backup *archive.Backup) []byte {
	t.Helper()
	content, err := backup.Snapshot()
	if err != nil {
		t.Fatalf("Snapshot(): %v", err)
	}
	defer content.Close()
	return readAll(t, content)
}

// A verdict is what a step makes of an error.
type verdict struct {
	code task.Code

	// cause is a part of the cause.
	cause string

	// retry means that the error is not final.
	retry bool
}

func (r *rig) expect(err error, want verdict) {
	r.t.Helper()
	cause := failure.Cause(err)
	if failure.Code(err) != want.code || !strings.Contains(cause, want.cause) || (err != nil && failure.IsFinal(err) == want.retry) {
		r.t.Fatalf("got code %d, final %t and cause %q (%v), want %+v", failure.Code(err), failure.IsFinal(err), cause, err, want)
	}
	if len(cause) > task.MaxCauseBytes {
		r.t.Errorf("the cause is too long for a report: %q", cause)
	}
	for _, secret := range []string{r.store.AccessKey, r.store.SecretKey, r.identity.String()[20:50], string(r.origin.SigningKey)} {
		if secret != "" && strings.Contains(fmt.Sprint(cause, err), secret) {
			r.t.Errorf("the error holds a secret: %v", err)
		}
	}
}
