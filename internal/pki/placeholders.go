package pki

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
)

var (
	bootstrapToken = regexp.MustCompile(`^[a-z0-9]{6}\.[a-z0-9]{16}$`)

	// opaqueToken fits tokens and base64, and no template variable or encrypted value.
	opaqueToken = regexp.MustCompile(`^[A-Za-z0-9+/=._-]+$`)
)

// refusePlaceholders refuses values that are no keys, such as the placeholders of a template
// or of SOPS. Talos checks only that they are not empty. It is for a bundle that no
// node has yet, and its error quotes none of it.
func (p *PKI) refusePlaceholders() error {
	isKey := func(text string, sizes ...int) bool {
		key, err := base64.StdEncoding.DecodeString(text)
		return err == nil && slices.Contains(sizes, len(key))
	}
	b := p.bundle
	secretbox, aescbc := b.Secrets.SecretboxEncryptionSecret, b.Secrets.AESCBCEncryptionSecret
	var problems []string
	require := func(ok bool, problem string) {
		if !ok {
			problems = append(problems, problem)
		}
	}
	require(opaqueToken.MatchString(b.Cluster.ID), "cluster.id is not base64")
	require(isKey(b.Cluster.Secret, 16, 24, 32), "cluster.secret is not an AES key in base64")
	require(bootstrapToken.MatchString(b.Secrets.BootstrapToken), "secrets.bootstraptoken is not a Kubernetes bootstrap token")
	require(secretbox == "" || isKey(secretbox, 32), "secrets.secretboxencryptionsecret is not 32 bytes in base64")
	require(aescbc == "" || isKey(aescbc, 16, 24, 32), "secrets.aescbcencryptionsecret is not an AES key in base64")
	require(opaqueToken.MatchString(b.TrustdInfo.Token), "trustdinfo.token is not a token")
	if len(problems) == 0 {
		return nil
	}
	return errors.New(strings.Join(problems, "; ") + "; put the real values there, decrypted and with no template variables")
}
