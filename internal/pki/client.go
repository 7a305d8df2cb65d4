package pki

import (
	"crypto/tls"
	stdx509 "crypto/x509"
	"encoding/base64"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/crypto/x509"
)

const clientLifetime = 365 * 24 * time.Hour

// A Client is an administrator's certificate, in PEM. During a rotation, CA has both authorities.
type Client struct {
	CA, Cert, Key []byte
	Expiry        time.Time
}

// fromBase64 may return garbage, which is then not reused.
func fromBase64(text string) []byte {
	data, _ := base64.StdEncoding.DecodeString(text)
	return data
}

// An issuer makes the clients of one API.
type issuer struct {
	// signer is the authority that every node accepts. It is among the trusted.
	signer  authority
	trusted []authority
}

// A verified is a client whose certificate goes with its key. It is the zero value unless a trusted authority has signed it.
type verified struct {
	Client

	cert, signer *stdx509.Certificate
}

// roots are what a client verifies the servers with.
func (i issuer) roots() []byte {
	var out []byte
	for _, a := range i.trusted {
		if len(out) > 0 && out[len(out)-1] != '\n' {
			out = append(out, '\n')
		}
		out = append(out, a.pem.Crt...)
	}
	return out
}

func (i issuer) verify(c Client) verified {
	pair, err := tls.X509KeyPair(c.Cert, c.Key)
	if err != nil {
		return verified{}
	}
	by := slices.IndexFunc(i.trusted, func(a authority) bool { return pair.Leaf.CheckSignatureFrom(a.cert) == nil })
	if by < 0 {
		return verified{}
	}
	return verified{Client{CA: i.roots(), Cert: c.Cert, Key: c.Key, Expiry: pair.Leaf.NotAfter}, pair.Leaf, i.trusted[by].cert}
}

// needsRenewal is true in the last third of a certificate's life, and of one that was issued while the clock was ahead.
func needsRenewal(cert *stdx509.Certificate, now time.Time) bool {
	return cert.NotBefore.After(now) || cert.NotAfter.Sub(now) <= cert.NotAfter.Sub(cert.NotBefore)/3
}

func (i issuer) reuseOrIssue(old verified, now time.Time, user, group string) (Client, error) {
	if old.signer == i.signer.cert && slices.Equal(old.cert.Subject.Organization, []string{group}) && !needsRenewal(old.cert, now) {
		return old.Client, nil
	}
	ca, err := x509.NewCertificateAuthorityFromCertificateAndKey(i.signer.pem)
	if err != nil {
		return Client{}, errors.Wrap(err, "cannot load the certificate authority")
	}
	expiry := now.Add(clientLifetime).UTC().Truncate(time.Second)
	pair, err := x509.NewKeyPair(ca, x509.CommonName(user), x509.Organization(group),
		x509.NotBefore(now.Add(-backdate)), x509.NotAfter(expiry),
		x509.KeyUsage(stdx509.KeyUsageDigitalSignature), x509.ExtKeyUsage([]stdx509.ExtKeyUsage{stdx509.ExtKeyUsageClientAuth}))
	if err != nil {
		return Client{}, errors.Wrap(err, "cannot issue a client certificate")
	}
	return Client{CA: i.roots(), Cert: pair.CrtPEM, Key: pair.KeyPEM, Expiry: expiry}, nil
}
