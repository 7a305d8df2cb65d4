package pki

import (
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/crypto/x509"
	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

// The Secret of a rotation has a whole bundle, like the first one.

// keyFirst has a copy of the first bundle, which the digests in the records stay keyed with. So the newest Secret is a full backup.
const keyFirst = "first-secrets.yaml"

// withNewAuthorities encodes the bundle with other Talos and Kubernetes authorities.
func (p *PKI) withNewAuthorities(now time.Time) ([]byte, error) {
	talos, err := secrets.NewTalosCA(now.Add(-backdate))
	if err != nil {
		return nil, errors.Wrap(err, "cannot generate a Talos authority")
	}
	kubernetes, err := secrets.NewKubernetesCA(now.Add(-backdate), config.TalosVersion1_13)
	if err != nil {
		return nil, errors.Wrap(err, "cannot generate a Kubernetes authority")
	}
	bundle, certs := *p.bundle, *p.bundle.Certs
	certs.OS = &x509.PEMEncodedCertificateAndKey{Crt: talos.CrtPEM, Key: talos.KeyPEM}
	certs.K8s = &x509.PEMEncodedCertificateAndKey{Crt: kubernetes.CrtPEM, Key: kubernetes.KeyPEM}
	bundle.Certs = &certs
	return yaml.Marshal(&bundle)
}

// succeeds reports whether two bundles differ in those authorities, and in nothing else.
func (p *PKI) succeeds(old *PKI) bool {
	bundle, certs := *p.bundle, *p.bundle.Certs
	certs.OS, certs.K8s, bundle.Certs = old.bundle.Certs.OS, old.bundle.Certs.K8s, &certs
	return fingerprintOf(&bundle) == old.fingerprint && !p.talos.cert.Equal(old.talos.cert) && !p.kubernetes.cert.Equal(old.kubernetes.cert)
}

// SecretName is that of the Secret with a bundle.
func SecretName(c *cluster.Cluster, b record.Bundle) string {
	if b.Serial == 0 {
		return c.PKIName()
	}
	return c.ObjectName(naming.RotatedPKIResource(b.Serial))
}

// rotatedSecret declares a rotation's Secret. If it exists, the bundle must be the text that it has.
func (k Keys) rotatedSecret(b record.Bundle, existing object.Value, bundle []byte) *resource.Resource {
	data := map[string]any{v1alpha1.KeyPKI: bundle, keyFirst: k.data}
	if first := existing.Data(keyFirst); len(first) > 0 {
		data[keyFirst] = first
	} else if existing.Bool("immutable") {
		// It was put back by hand.
		delete(data, keyFirst)
	}
	return &resource.Resource{
		Resource: resource.ImmutableSecret(naming.RotatedPKIResource(b.Serial), v1alpha1.ComponentPKI, data),
		Labels:   map[string]string{v1alpha1.LabelKeys: b.Fingerprint},
	}
}

// openRotated reads a recorded bundle from its Secret, or if that is gone from talos.secretsRef.
func (r *rotator) openRotated(b record.Bundle) (*PKI, error) {
	if b.Serial == 0 {
		return r.keys.first, nil
	}
	c, name := r.plan.Cluster, naming.RotatedPKIResource(b.Serial)
	existing, data := r.observed.Objects[name], r.keys.imported
	if existing.Exists() {
		data = existing.Data(v1alpha1.KeyPKI)
	}
	p, err := parseKnown(data, b.Fingerprint)
	if err == nil && p.Fingerprint() == b.Fingerprint {
		if !existing.Exists() {
			data, err = p.Encode()
		}
		r.keys.Secrets = append(r.keys.Secrets, r.keys.rotatedSecret(b, existing, data))
		return p, errors.Wrap(err, "cannot encode the bundle")
	}

	problem := "it holds other keys than the rotation made"
	if !existing.Exists() {
		problem = "it is missing"
	}
	alternative := ""
	if rotation := r.keys.Rotation; rotation.CanBeUndone() && b == rotation.To {
		alternative = ". No node issues with them yet, so you can also stop the rotation: set spec.pki.generation back"
	}
	return nil, errors.Errorf("cannot use the Secret %s/%s: %s. Its keys cannot be made again, so nothing is changed. Restore it from a backup, or create it with that bundle under the key %s and the annotation %s: %s%s",
		c.Namespace, SecretName(c, b), problem, v1alpha1.KeyPKI, observed.AnnotationResourceName, name, alternative)
}

// firstFromRotated finds the copy of the first bundle, for a cluster that has lost its PKI Secret.
func firstFromRotated(obs observed.Snapshot) []byte {
	for _, b := range obs.Record.Access.Rotation.Needed() {
		if data := obs.Objects[naming.RotatedPKIResource(b.Serial)].Data(keyFirst); len(data) > 0 {
			return data
		}
	}
	return nil
}
