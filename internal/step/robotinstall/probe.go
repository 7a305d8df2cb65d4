package robotinstall

import (
	"context"
	"crypto/tls"
	"crypto/x509"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A portState is what answers on the Talos port.
type portState int

const (
	absent      portState = iota // closed, or something that does not speak TLS
	unclear                      // open, but the handshake broke off
	maintenance                  // asks for no client certificate
	ours                         // asks for one, and the cluster's CA signed its own
	theirs                       // asks for one, and somebody else signed its own
)

// probe goes no further than the TLS handshake, and shows no credentials.
func (in *installer) probe(ctx context.Context) portState {
	conn, hangUp, err := in.dial(ctx, task.TalosPort)
	if err != nil {
		return absent
	}
	defer hangUp()

	var asked, signed bool
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	err = tls.Client(conn, &tls.Config{
		InsecureSkipVerify: true, //nolint:gosec // Maintenance mode has no CA, and nothing is sent.
		NextProtos:         []string{"h2"},
		VerifyConnection: func(s tls.ConnectionState) error {
			signed = signedBy(in.ca, s.PeerCertificates[0])
			return nil
		},
		// In TLS 1.3 a handshake without a certificate succeeds for the client, so
		// the request for one is the only sign.
		GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			asked = true
			return &tls.Certificate{}, nil
		},
	}).HandshakeContext(ctx)

	switch {
	case asked && signed:
		return ours
	case asked:
		return theirs
	case err == nil:
		return maintenance
	case errors.As(err, new(tls.RecordHeaderError)):
		return absent
	}
	return unclear
}

func signedBy(ca []byte, cert *x509.Certificate) bool {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(ca)
	_, err := cert.Verify(x509.VerifyOptions{Roots: roots})
	return err == nil
}
