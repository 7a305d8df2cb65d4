package observed

import (
	"fmt"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// BackupCredentials are what the Secrets of etcd.backup and etcd.restore hold.
type BackupCredentials struct {
	// Store has its credentials, unless StoreLacks names what is missing.
	Store      task.Store
	StoreLacks string

	// Identity is read only while a restore is to be done. IdentityLacks names it if it is missing.
	Identity, IdentityLacks string
}

// maxCredentialBytes keeps a task within a Secret. A bundle of every public authority has about 220 KiB.
const maxCredentialBytes = 256 << 10

// backupCredentials reads them. One that is missing stops nothing but the step that needs it.
func (l *Lookups) backupCredentials(c *cluster.Cluster, stored record.Cluster) BackupCredentials {
	var out BackupCredentials
	if c.Backup == nil {
		return out
	}
	secret := l.secret(c.Backup.CredentialsName)
	var missing []string
	required := func(key string) string {
		value := credential(secret.Data(key))
		if value == "" {
			missing = append(missing, key)
		}
		return value
	}
	out.Store = c.Backup.Store
	out.Store.AccessKey, out.Store.SecretKey, out.Store.CA = required("access_key"), required("secret_key"), []byte(credential(secret.Data("ca.crt")))
	if len(missing) > 0 {
		out.StoreLacks = fmt.Sprintf("key %s of Secret %s (spec.etcd.backup.credentialsRef)", strings.Join(missing, ", "), c.Backup.CredentialsName)
	}
	if r := c.Restore; r != nil && !stored.HasRestored(r.Token) {
		if out.Identity = credential(l.SecretKey(r.IdentityRef)); out.Identity == "" {
			out.IdentityLacks = fmt.Sprintf("key %s of Secret %s (spec.etcd.restore.identityRef)", r.IdentityRef.Key, r.IdentityRef.Name)
		}
	}
	return out
}

func credential(data []byte) string {
	if len(data) > maxCredentialBytes {
		return ""
	}
	return object.DecodeText(data)
}
