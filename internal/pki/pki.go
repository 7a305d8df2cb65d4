// Package pki holds a cluster's keys, and issues client certificates from them.
package pki

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	stdx509 "crypto/x509"
	"strings"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/crypto/x509"
	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/errlist"
)

// backdate lets a certificate work on a node whose clock is a little slow.
const backdate = 10 * time.Minute

// A PKI is the keys of one cluster.
type PKI struct {
	bundle *secrets.Bundle

	talos, kubernetes authority
	fingerprint       string

	// Expiry is when the first of its authorities expires.
	Expiry time.Time

	// fixedSince and fixedExpiry are when the authorities that no rotation replaces became valid, and when the first of them expires.
	fixedSince, fixedExpiry time.Time
}

// An authority issues client certificates.
type authority struct {
	pem  *x509.PEMEncodedCertificateAndKey
	cert *stdx509.Certificate
}

// GenerateBundle makes new keys, in the form of `talosctl gen secrets`.
func GenerateBundle(now time.Time) ([]byte, error) {
	bundle, err := secrets.NewBundle(secrets.NewFixedClock(now.Add(-backdate)), config.TalosVersion1_13)
	if err != nil {
		return nil, errors.Wrap(err, "cannot generate the cluster's keys")
	}
	return yaml.Marshal(bundle)
}

// Parse reads and validates a bundle. Its errors quote none of it.
func Parse(data []byte) (*PKI, error) { return parseKnown(data, "") }

// parseKnown is Parse, but does not validate keys again that have the fingerprint of validated
// ones. BenchmarkParse shows what that saves, which is much of a small cluster's call.
func parseKnown(data []byte, validated string) (*PKI, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("it is empty")
	}
	p := &PKI{bundle: &secrets.Bundle{}}
	if !decodeSmall(data, p.bundle) {
		return nil, errors.New("it is not the YAML of `talosctl gen secrets`")
	}
	if p.fingerprint = fingerprintOf(p.bundle); validated == "" || p.fingerprint != validated {
		if err := p.bundle.Validate(); err != nil {
			return nil, errors.New(strings.Join(errlist.Messages(err), "; "))
		}
	}
	if err := p.readAuthorities(); err != nil {
		return nil, err
	}
	return p, nil
}

// Encode gives the bundle as talosctl writes it, however it was saved.
func (p *PKI) Encode() ([]byte, error) { return yaml.Marshal(p.bundle) }

// derive makes a secret for one purpose from the key of the Talos authority.
func (p *PKI) derive(purpose string) []byte {
	mac := hmac.New(sha256.New, p.bundle.Certs.OS.Key)
	mac.Write([]byte(purpose))
	return mac.Sum(nil)
}

// Bundle is for machinery's config generator.
func (p *PKI) Bundle() *secrets.Bundle { return p.bundle }

// Fingerprint tells one set of keys from another, however the file was saved. It is
// part of the stored format.
func (p *PKI) Fingerprint() string { return p.fingerprint }

// fingerprintOf is empty for a bundle that lacks a part.
func fingerprintOf(b *secrets.Bundle) string {
	hasSections := b.Cluster != nil && b.Secrets != nil && b.TrustdInfo != nil && b.Certs != nil
	if !hasSections || b.Certs.K8sServiceAccount == nil {
		return ""
	}
	parts := []string{
		b.Cluster.ID, b.Cluster.Secret, b.Secrets.BootstrapToken, b.Secrets.AESCBCEncryptionSecret, b.Secrets.SecretboxEncryptionSecret,
		b.TrustdInfo.Token, string(b.Certs.K8sServiceAccount.Key),
	}
	for _, ca := range authoritiesOf(b) {
		if ca == nil {
			return ""
		}
		parts = append(parts, string(ca.Crt), string(ca.Key))
	}
	return digest.Hash(16, parts...)
}

func authoritiesOf(b *secrets.Bundle) []*x509.PEMEncodedCertificateAndKey {
	return []*x509.PEMEncodedCertificateAndKey{b.Certs.OS, b.Certs.K8s, b.Certs.K8sAggregator, b.Certs.Etcd}
}

func (p *PKI) readAuthorities() error {
	for _, ca := range authoritiesOf(p.bundle) {
		cert, err := ca.GetCert()
		if err != nil {
			return errors.New("one of its certificates is unreadable")
		}
		switch ca {
		case p.bundle.Certs.OS:
			p.talos = authority{ca, cert}
		case p.bundle.Certs.K8s:
			p.kubernetes = authority{ca, cert}
		default:
			if p.fixedExpiry.IsZero() || cert.NotAfter.Before(p.fixedExpiry) {
				p.fixedSince, p.fixedExpiry = cert.NotBefore, cert.NotAfter
			}
		}
		if p.Expiry.IsZero() || cert.NotAfter.Before(p.Expiry) {
			p.Expiry = cert.NotAfter
		}
	}
	return nil
}

// Issued is when the Talos authority became valid.
func (p *PKI) Issued() time.Time { return p.talos.cert.NotBefore }
