package pki

import (
	stdx509 "crypto/x509"
	"encoding/pem"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/constants"

	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
)

// A SealedClient is a certificate and its key, with a keyed digest of them and their authority. Checking
// that costs a small part of what verifying the certificate would on every call.
type SealedClient struct{ Cert, Key, Digest []byte }

// StepClient reuses or issues the steps' Kubernetes certificate. It is in system:masters, so
// that the steps depend on no binding, and can always put the administrators' back.
func (k Keys) StepClient(observed SealedClient, now time.Time) (Client, SealedClient, error) {
	i, key := k.kubernetesIssuer(), k.DigestKey()
	digestOf := func(cert, private []byte) string {
		return key.Hash(32, "step", string(i.signer.pem.Crt), string(cert), string(private))
	}
	var old verified
	if block, _ := pem.Decode(observed.Cert); block != nil && string(observed.Digest) == digestOf(observed.Cert, observed.Key) {
		if cert, err := stdx509.ParseCertificate(block.Bytes); err == nil {
			old = verified{Client{CA: i.roots(), Cert: observed.Cert, Key: observed.Key, Expiry: cert.NotAfter}, cert, i.signer.cert}
		}
	}
	client, err := i.reuseOrIssue(old, now, naming.StepUser, constants.KubernetesAdminCertOrganization)
	return client, SealedClient{Cert: client.Cert, Key: client.Key, Digest: []byte(digestOf(client.Cert, client.Key))}, err
}
