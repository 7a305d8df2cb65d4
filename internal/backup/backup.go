// Package backup prepares what the backup and restore steps are told: the store, what identifies the
// cluster's backups, a certificate that can only take snapshots, and the keys in encrypted form.
package backup

import (
	"bytes"
	"cmp"
	"maps"
	"strings"

	"filippo.io/age"
	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// The composition name of the Secret that the backup steps' tasks are filled from, and its keys besides the talosconfig.
const (
	secretName = "backup"
	keySealed  = "secrets.yaml.age"
	keyDigest  = "digest"
)

// Input is what that is made from.
type Input struct {
	Plan        membership.Plan
	Keys        pki.Keys
	Credentials observed.BackupCredentials
	Observed    observed.Snapshot
}

// A Result is empty for a cluster without etcd.backup.
type Result struct {
	Backups rollout.Backups
	Secrets []*resource.Resource

	// Client and SealedSecrets go into a backup's task.
	Client        pki.Client
	SealedSecrets []byte
}

// Compose reuses what the observed Secret has where it can, because a certificate and an encrypted file are different each time.
func Compose(in Input) (Result, error) {
	c := in.Plan.Cluster
	if c.Backup == nil {
		return Result{}, nil
	}
	old, key := in.Observed.Objects[secretName], in.Keys.SnapshotKey()
	client, err := in.Keys.BackupClient(old.Data(v1alpha1.KeyTalosconfig), in.Observed.Now)
	if err != nil {
		return Result{}, err
	}
	talosconfig, err := client.Talosconfig(c.Name, nil)
	if err != nil {
		return Result{}, errors.Wrap(err, "cannot encode the backups' talosconfig")
	}

	// The digest covers the encrypted text too, so that an edit of the Secret cannot spoil the backups.
	content := digest.Hash(16, append([]string{in.Keys.Fingerprint()}, c.Backup.Recipients...)...)
	digestOf := func(sealed []byte) string { return key.Hash(32, content, string(sealed)) }
	sealed := old.Data(keySealed)
	isCurrent := string(old.Data(keyDigest)) == digestOf(sealed)
	if !isCurrent {
		if sealed, err = seal(in.Keys, c.Backup.Recipients); err != nil {
			return Result{}, errors.Wrap(err, "cannot encrypt the keys for the backups")
		}
	}

	store := c.Backup.Store
	backups := rollout.Backups{
		Store: in.Credentials.Store, StoreLacks: in.Credentials.StoreLacks, Identity: in.Credentials.Identity, IdentityLacks: in.Credentials.IdentityLacks,
		Origin: origin(in, key), Destination: digest.Hash(12, content, store.Endpoint, store.Bucket, store.Prefix),
		KeysStored: isCurrent && bytes.Equal(talosconfig, old.Data(v1alpha1.KeyTalosconfig)),
	}
	secret := resource.Secret(secretName, v1alpha1.ComponentBackup, map[string]any{v1alpha1.KeyTalosconfig: talosconfig, keySealed: sealed, keyDigest: []byte(digestOf(sealed))})
	return Result{Backups: backups, Secrets: []*resource.Resource{{Resource: secret}}, Client: client, SealedSecrets: sealed}, nil
}

func seal(keys pki.Keys, recipients []string) ([]byte, error) {
	bundle, err := keys.Encode()
	if err != nil {
		return nil, err
	}
	parsed, err := age.ParseRecipients(strings.NewReader(strings.Join(recipients, "\n")))
	if err != nil {
		return nil, err
	}
	var sealed bytes.Buffer
	w, err := age.Encrypt(&sealed, parsed...)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(bundle); err != nil {
		return nil, err
	}
	err = w.Close()
	return sealed.Bytes(), err
}

func origin(in Input, key digest.Key) task.Origin {
	c, running := in.Plan.Cluster, in.Plan.RunningVersions()
	settings := maps.Clone(c.Immutables)
	// A snapshot says nothing about the disks.
	delete(settings, "talos.diskEncryption")
	// The record leaves the default out, and a restore compares only what both sides list.
	settings[cluster.IssuerPath] = c.Issuer()
	return task.Origin{
		ID: c.ID, Keys: key.Hash(12, "name"), SigningKey: []byte(key.Hash(64, "signature")), Settings: settings,
		Instance: cmp.Or(in.Plan.Record.Instance, digest.Hash(6, in.Observed.XR.Text("metadata", "uid"))),
		Talos:    cmp.Or(running.NewestControlPlaneTalos, c.Talos).String(), Kubernetes: cmp.Or(running.NewestAPIServer, c.Kubernetes).String(),
	}
}
