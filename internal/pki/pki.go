// Package pki holds a cluster's keys, and issues client certificates from them.
package pki

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/pem"
	"strings"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
	"go.yaml.in/yaml/v4"
	"golang.org/x/crypto/ssh"

	"github.com/functiontaloscluster/function-talos-cluster/internal/errlist"
)

// backdate lets a certificate work on a node whose clock is a little slow.
const backdate = 10 * time.Minute

// A PKI is the keys of one cluster.
type PKI struct {
	bundle *secrets.Bundle

	// Expiry is when the first of its authorities expires.
	Expiry time.Time
}

// GenerateBundle makes new keys, in the form of `talosctl gen secrets`.
func GenerateBundle(now time.Time) ([]byte, error) {
	bundle, err := secrets.NewBundle(secrets.NewFixedClock(now.Add(-backdate)), config.TalosVersion1_13)
	if err != nil {
		return nil, errors.Wrap(err, "cannot generate the cluster's keys")
	}
	return yaml.Marshal(bundle)
}

// Parse reads a bundle. Its errors quote none of it.
func Parse(data []byte) (*PKI, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("it is empty")
	}
	p := &PKI{bundle: &secrets.Bundle{}}
	if !decodeSmall(data, p.bundle) {
		return nil, errors.New("it is not the YAML of `talosctl gen secrets`")
	}
	if err := p.bundle.Validate(); err != nil {
		return nil, errors.New(strings.Join(errlist.Messages(err), "; "))
	}
	if err := p.readExpiry(); err != nil {
		return nil, err
	}
	return p, nil
}

// Encode gives the bundle as talosctl writes it, however it was saved.
func (p *PKI) Encode() ([]byte, error) { return yaml.Marshal(p.bundle) }

// SSHKey is for a rescue system, in PEM. It is derived, so that there is nothing more
// to back up, but its encoding has random bytes.
func (p *PKI) SSHKey() []byte {
	block, _ := ssh.MarshalPrivateKey(ed25519.NewKeyFromSeed(p.derive("ssh")), "") // fails only for an unknown type of key
	return pem.EncodeToMemory(block)
}

// derive makes a secret for one purpose from the key of the Talos authority.
func (p *PKI) derive(purpose string) []byte {
	mac := hmac.New(sha256.New, p.bundle.Certs.OS.Key)
	mac.Write([]byte(purpose))
	return mac.Sum(nil)
}

// Bundle is for machinery's config generator.
func (p *PKI) Bundle() *secrets.Bundle { return p.bundle }

// maxSecretBytes is many times the size of a bundle, a kubeconfig or a talosconfig.
const maxSecretBytes = 64 << 10

// decodeSmall reads a Secret of the function's own, which anyone in the namespace may have edited.
func decodeSmall(data []byte, into any) bool {
	return len(data) <= maxSecretBytes && yaml.Unmarshal(data, into) == nil
}
