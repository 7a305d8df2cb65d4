package pki

import (
	"fmt"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// freshKeys is how old a bundle may be and still pass for one that was made for this cluster.
const freshKeys = 24 * time.Hour

// DescribeSecretsRef names the key and the Secret of talos.secretsRef, for a message.
func DescribeSecretsRef(c *cluster.Cluster) string {
	ref := c.Spec.Talos.SecretsRef
	return fmt.Sprintf("key %s of Secret %s (spec.talos.secretsRef)", ref.Key, ref.Name)
}

// OwnKeysWarning is that of a preview without the Secret of talos.secretsRef.
func OwnKeysWarning(c *cluster.Cluster) string {
	return DescribeSecretsRef(c) + " is missing; this preview has keys of its own"
}

// firstInSecretsRef is nil unless a rotation's Secret has been copied to that of talos.secretsRef.
func (l *loader) firstInSecretsRef() []byte {
	return l.lookups.SecretKey(v1alpha1.SecretKeyRef{Name: l.cluster.Spec.Talos.SecretsRef.Name, Key: keyFirst})
}

// compareWithSecretsRef compares talos.secretsRef with the keys that the cluster has, and with those of other clusters.
func (l *loader) compareWithSecretsRef() error {
	c, ref, recorded := l.cluster, l.cluster.Spec.Talos.SecretsRef, l.observed.Record
	if ref == nil || l.keys.PKI == nil || l.observed.Preview {
		return nil
	}
	rotation := recorded.Access.Rotation
	l.keys.imported, l.keys.importedFirst = l.lookups.SecretKey(*ref), l.firstInSecretsRef()
	current := SecretName(c, rotation.Issuing())
	switch data, source := l.keys.imported, ref.Name+"/"+ref.Key; {
	case data == nil:
		// Once the Secret has been copied, it need not stay.
		if l.keys.importedFrom = recorded.KeysFrom; recorded.KeysFrom != source {
			l.found.Warn("%s is missing, so it is no backup of the cluster's keys; copy the Secret %s to it, or remove the field", DescribeSecretsRef(c), current)
		}
	case holdsOneOf(data, l.keys.Fingerprint(), rotation.From.Fingerprint, rotation.To.Fingerprint):
		l.keys.importedFrom = source
	default:
		l.found.Warn("%s holds other keys than the cluster has. They are not used, and could not restore it; copy the Secret %s to it, or remove the field", DescribeSecretsRef(c), current)
	}

	// A bundle that was rotated an hour ago is still another cluster's. A restore is meant to have those.
	if issued := l.keys.fixedSince; !recorded.Bootstrapped && c.Restore == nil && c.Adoption == nil && l.observed.Now.Sub(issued) > freshKeys {
		l.found.Warn("the keys in %s are from %s. If a cluster that still runs has them, the two would share their certificate authorities and discover each other's nodes; make new ones with `talosctl gen secrets`",
			DescribeSecretsRef(c), issued.UTC().Format(time.DateOnly))
	}
	if l.observed.HasHadNodes() {
		return nil
	}
	l.refuseRunningKeys()
	return l.refuseSharedKeys()
}

// Holds reports whether a bundle has a recorded fingerprint.
func Holds(data []byte, fingerprint string) bool { return holdsOneOf(data, fingerprint) }

// holdsOneOf reports whether a bundle has one of some fingerprints, which are of validated keys or empty.
func holdsOneOf(data []byte, fingerprints ...string) bool {
	bundle := &secrets.Bundle{}
	if !decodeSmall(data, bundle) {
		return false
	}
	fingerprint := fingerprintOf(bundle)
	return fingerprint != "" && slices.Contains(fingerprints, fingerprint)
}

// refuseSharedKeys stops a new cluster that has the keys of another one.
func (l *loader) refuseSharedKeys() error {
	for _, v := range l.lookups.SecretsWithKeys(l.keys.Fingerprint()) {
		// A copy without an owner is somebody's backup.
		if l.observed.IsOurs(v) || !v.First("metadata", "ownerReferences").Exists() {
			continue
		}
		return errors.Errorf("cannot use %s: the cluster %s/%s has the same keys, and the two would trust and discover each other's nodes. Nothing is created; make new keys with `talosctl gen secrets`, or delete that cluster first",
			DescribeSecretsRef(l.cluster), v.Text("metadata", "namespace"), v.Label(v1alpha1.LabelCluster))
	}
	return nil
}
