package talos

import (
	"crypto/hmac"
	"crypto/sha256"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
)

// DigestKey is derived from the key of the Talos authority, which no worker's config has.
func (p *PKI) DigestKey() digest.Key {
	mac := hmac.New(sha256.New, p.bundle.Certs.OS.Key)
	mac.Write([]byte("digest"))
	return mac.Sum(nil)
}
