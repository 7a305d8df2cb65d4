package pki

import (
	"time"

	"github.com/siderolabs/talos/pkg/machinery/role"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
)

// BackupClient reuses the certificate of an observed talosconfig that may only take snapshots of etcd, or issues one.
func (k Keys) BackupClient(observed []byte, now time.Time) (Client, error) {
	return k.talosClient(observed, now, role.EtcdBackup)
}

// SnapshotKey is derived from the keys that a snapshot of etcd is useless without. No rotation
// changes those, so a backup from before one can be restored. It is part of the backups' format.
func (p *PKI) SnapshotKey() digest.Key {
	b := p.bundle
	return digest.Key(digest.Hash(64, "snapshot", b.Secrets.SecretboxEncryptionSecret, b.Secrets.AESCBCEncryptionSecret, string(b.Certs.K8sServiceAccount.Key)))
}
