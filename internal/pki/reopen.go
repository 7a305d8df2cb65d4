package pki

import (
	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/crypto/x509"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
)

// Fingerprint tells one set of keys from another, however the file was saved. It is
// part of the stored format.
func (p *PKI) Fingerprint() string {
	b := p.bundle
	if b.Cluster == nil || b.Secrets == nil || b.TrustdInfo == nil || b.Certs == nil || b.Certs.K8sServiceAccount == nil {
		return ""
	}
	parts := []string{
		b.Cluster.ID, b.Cluster.Secret, b.Secrets.BootstrapToken, b.Secrets.AESCBCEncryptionSecret, b.Secrets.SecretboxEncryptionSecret,
		b.TrustdInfo.Token, string(b.Certs.K8sServiceAccount.Key),
	}
	for _, ca := range p.authorities() {
		if ca == nil {
			return ""
		}
		parts = append(parts, string(ca.Crt), string(ca.Key))
	}
	return digest.Hash(16, parts...)
}

func (p *PKI) authorities() []*x509.PEMEncodedCertificateAndKey {
	certs := p.bundle.Certs
	return []*x509.PEMEncodedCertificateAndKey{certs.OS, certs.K8s, certs.K8sAggregator, certs.Etcd}
}

// Reopen is Parse, but does not check the keys again if they have the
// fingerprint of ones that were checked. That would be a fifth of a call.
func Reopen(data []byte, fingerprint string) (*PKI, error) {
	p := &PKI{bundle: &secrets.Bundle{}}
	if fingerprint == "" || !decodeSmall(data, p.bundle) || p.Fingerprint() != fingerprint {
		return Parse(data)
	}
	return p, p.readExpiry()
}

func (p *PKI) readExpiry() error {
	for _, ca := range p.authorities() {
		cert, err := ca.GetCert()
		if err != nil {
			return errors.New("one of its certificates is unreadable")
		}
		if p.Expiry.IsZero() || cert.NotAfter.Before(p.Expiry) {
			p.Expiry = cert.NotAfter
		}
	}
	return nil
}
