package pki

import (
	"crypto/tls"
	stdx509 "crypto/x509"
	"encoding/base64"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/crypto/x509"
)

const clientLifetime = 365 * 24 * time.Hour

// A Client is an administrator's certificate, in PEM.
type Client struct {
	CA, Cert, Key []byte
	Expiry        time.Time
}

// fromBase64 may return garbage, which is then not reused.
func fromBase64(text string) []byte {
	data, _ := base64.StdEncoding.DecodeString(text)
	return data
}

// verify returns a client's certificate if it goes with the client's key and the authority has signed it.
func (a authority) verify(c Client) *stdx509.Certificate {
	pair, err := tls.X509KeyPair(c.Cert, c.Key)
	if err != nil || pair.Leaf.CheckSignatureFrom(a.cert) != nil {
		return nil
	}
	return pair.Leaf
}

// needsRenewal is true in the last third of a certificate's life, and of one that was issued while the clock was ahead.
func needsRenewal(cert *stdx509.Certificate, now time.Time) bool {
	return cert.NotBefore.After(now) || cert.NotAfter.Sub(now) <= cert.NotAfter.Sub(cert.NotBefore)/3
}

func (a authority) reuseOrIssue(old Client, now time.Time, subject ...x509.Option) (Client, error) {
	if cert := a.verify(old); cert != nil && !needsRenewal(cert, now) {
		return Client{CA: a.pem.Crt, Cert: old.Cert, Key: old.Key, Expiry: cert.NotAfter}, nil
	}
	ca, err := x509.NewCertificateAuthorityFromCertificateAndKey(a.pem)
	if err != nil {
		return Client{}, errors.Wrap(err, "cannot load the certificate authority")
	}
	expiry := now.Add(clientLifetime).UTC().Truncate(time.Second)
	pair, err := x509.NewKeyPair(ca, append(subject,
		x509.NotBefore(now.Add(-backdate)), x509.NotAfter(expiry),
		x509.KeyUsage(stdx509.KeyUsageDigitalSignature), x509.ExtKeyUsage([]stdx509.ExtKeyUsage{stdx509.ExtKeyUsageClientAuth}))...)
	if err != nil {
		return Client{}, errors.Wrap(err, "cannot issue a client certificate")
	}
	return Client{CA: a.pem.Crt, Cert: pair.CrtPEM, Key: pair.KeyPEM, Expiry: expiry}, nil
}
