package steps

import (
	"bytes"
	"cmp"
	"context"
	"net"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"filippo.io/age"
	"github.com/siderolabs/talos/pkg/machinery/role"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/archive"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/stepenv"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/s3"
)

var (
	ageIdentity = sync.OnceValue(func() *age.X25519Identity { return must(age.GenerateX25519Identity()) })

	backupOrigin = task.Origin{
		ID: "demo-8889e7", Keys: "0123456789ab", Instance: "abcdef", SigningKey: []byte("a signing key"), Talos: oldTalos, Kubernetes: "v" + oldKube,
	}
)

// routeToStore lets a step dial its task's store, if that is on loopback.
func routeToStore(t task.Task, next stepenv.Dialer) stepenv.Dialer {
	store := strings.TrimPrefix(cmp.Or(t.Archiving.Store.Endpoint, t.Restoration.Store.Endpoint), "http://")
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		if port, ok := strings.CutPrefix(addr, "localhost:"); ok && addr == store {
			return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
		}
		return next(ctx, network, addr)
	}
}

// A bucket is an S3 server in which each test has a prefix of its own.
type bucket struct{ *s3.Server }

func startBucket(t *testing.T) bucket {
	t.Helper()
	return bucket{s3.Start(t)}
}

// unreachableEndpoint is an address that the Fleet's dialer refuses without dialing.
const unreachableEndpoint = "http://store.test"

// byName keeps an address with a port out of a cause, where it is taken for one that changes.
func byName(endpoint string) string { return strings.Replace(endpoint, "127.0.0.1", "localhost", 1) }

func (b bucket) store(c *cluster) task.Store {
	store := b.Store()
	store.Endpoint, store.Prefix = byName(store.Endpoint), c.t.Name()
	return store
}

// backups lists the test's, the oldest first.
func (b bucket) backups(c *cluster) []string {
	var names []string
	for _, key := range b.List(c.t, c.t.Name()+"/") {
		names = append(names, path.Base(key))
	}
	return names
}

// backupCredentials are all that the function gives a backup step.
func backupCredentials() task.Credentials {
	cert := must(ours().bundle.GenerateTalosAPIClientCertificate(role.MakeSet(role.EtcdBackup)))
	return task.Credentials{CA: ours().access.Talos.CA, Cert: cert.Crt, Key: cert.Key}
}

func (b bucket) backupTask(c *cluster) task.Task {
	t := c.task(task.Backup)
	t.Nodes, t.Access = nil, task.Access{Talos: backupCredentials()}
	t.Archiving = task.Archiving{
		Store: b.store(c), Origin: backupOrigin, Recipients: []string{ageIdentity().Recipient().String()}, SealedSecrets: []byte("sealed"),
	}
	return t
}

// restoreTask is for the latest backup.
func (b bucket) restoreTask(c *cluster, stage task.RestoreStage) task.Task {
	t := c.restoreTask(stage)
	if r := &t.Restoration; stage != task.Recover {
		r.Store, r.Origin, r.Backup, r.Identity = b.store(c), backupOrigin, task.Latest, ageIdentity().String()
	}
	return t
}

func (b bucket) open(c *cluster) *archive.Bucket {
	opened := must(archive.Open(b.store(c), routeToStore(b.backupTask(c), c.Dial)))
	c.t.Cleanup(opened.Close)
	return opened
}

// backUpOn stores a backup of the cluster as it is now, dated to a day of the year 2020.
func (b bucket) backUpOn(c *cluster, day int) string {
	snapshot := bytes.NewReader(must(c.layout.datastore.Snapshot()))
	return must(b.open(c).Write(c.t.Context(), b.backupTask(c).Archiving, snapshot, time.Date(2020, time.January, day, 0, 0, 0, 0, time.UTC)))
}

// wantSound verifies a backup as a restore does.
func (b bucket) wantSound(c *cluster, name string) {
	c.t.Helper()
	r := b.restoreTask(c, task.Verify).Restoration
	r.Backup = name
	backup, err := b.open(c).Fetch(c.t.Context(), r, c.scratchDir)
	if err != nil {
		c.t.Fatalf("backup %s is not sound: %v", name, err)
	}
	backup.Close()
}
