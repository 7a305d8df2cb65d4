package compose

import (
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/talos"
)

// freshKeys is how old a bundle may be and still pass for one that was made for this cluster.
const freshKeys = 24 * time.Hour

// checkImportedKeys compares talos.secretsRef with the keys that the cluster has, and with those of other clusters.
func (r *call) checkImportedKeys() error {
	ref := r.c.Spec.Talos.SecretsRef
	if ref == nil || r.pki == nil || r.preview {
		r.c.Record.KeysFrom = ""
		return nil
	}
	data, source := r.secretKey(*ref), ref.Name+"/"+ref.Key
	switch {
	case data == nil && r.was.KeysFrom == source:
		// The Secret has been copied, and need not stay.
	case data == nil:
		r.c.Warn("%s is missing, so it is no backup of the cluster's keys; copy the Secret %s to it, or remove the field", r.secretsRefName(), r.id.PKIName())
	case r.holdsOwnKeys(data):
		r.c.Record.KeysFrom = source
	default:
		r.c.Record.KeysFrom = ""
		r.c.Warn("%s holds other keys than the cluster has. They are not used, and could not restore it; copy the Secret %s to it, or remove the field", r.secretsRefName(), r.id.PKIName())
	}

	if !r.c.Record.Bootstrapped && r.now.Sub(r.pki.Issued()) > freshKeys {
		r.c.Warn("the keys in %s are from %s. If a cluster that still runs has them, the two would share their certificate authorities and discover each other's nodes; make new ones with `talosctl gen secrets`",
			r.secretsRefName(), r.pki.Issued().UTC().Format(time.DateOnly))
	}
	if r.lived() {
		return nil
	}
	return r.refuseTwin()
}

func (r *call) holdsOwnKeys(bundle []byte) bool {
	pki, err := talos.ReopenPKI(bundle, r.pki.Fingerprint())
	return err == nil && pki.Fingerprint() == r.pki.Fingerprint()
}

// refuseTwin looks in every namespace. It can find only a Secret whose keys this cluster has anyway.
func (r *call) refuseTwin() error {
	labels := &fnv1.MatchLabels{Labels: map[string]string{v1alpha1.LabelKeys: r.pki.Fingerprint()}}
	for _, v := range r.requireAnywhere("same-keys", secretKind, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: labels}}) {
		// A copy without an owner is somebody's backup.
		if r.ours(v) || !v.First("metadata", "ownerReferences").Exists() {
			continue
		}
		return errors.Errorf("cannot use %s: the cluster %s/%s has the same keys, and the two would trust and discover each other's nodes. Nothing is created; make new keys with `talosctl gen secrets`, or delete that cluster first",
			r.secretsRefName(), v.Text("metadata", "namespace"), v.Label(v1alpha1.LabelCluster))
	}
	return nil
}
