package pki

import (
	"time"

	"github.com/siderolabs/crypto/x509"
	clientconfig "github.com/siderolabs/talos/pkg/machinery/client/config"
	"github.com/siderolabs/talos/pkg/machinery/role"
)

// Talosconfig is the file that talosctl reads.
func (c Client) Talosconfig(name string, endpoints []string) ([]byte, error) {
	return clientconfig.NewConfig(name, endpoints, c.CA, &x509.PEMEncodedCertificateAndKey{Crt: c.Cert, Key: c.Key}).Bytes()
}

// WithDefaultNode returns a talosconfig whose commands go to a node unless they name another. Without a node,
// that is the first endpoint. It returns nil for a file that cannot be read.
func WithDefaultNode(talosconfig []byte, node string) []byte {
	var cfg clientconfig.Config
	if !decodeSmall(talosconfig, &cfg) || cfg.Contexts[cfg.Context] == nil {
		return nil
	}
	context := cfg.Contexts[cfg.Context]
	if context.Nodes = []string{node}; node == "" {
		context.Nodes = context.Endpoints[:min(1, len(context.Endpoints))]
	}
	data, _ := cfg.Bytes() // it has only strings
	return data
}

// TalosClient reuses the certificate of an observed talosconfig, or issues one.
func (k Keys) TalosClient(observed []byte, now time.Time) (Client, error) {
	return k.talosClient(observed, now, role.Admin)
}

func (k Keys) talosClient(observed []byte, now time.Time, as role.Role) (Client, error) {
	i := k.talosIssuer()
	return i.reuseOrIssue(i.verify(talosconfigClient(observed)), now, "", string(as))
}

func talosconfigClient(data []byte) Client {
	var cfg clientconfig.Config
	if !decodeSmall(data, &cfg) || cfg.Contexts[cfg.Context] == nil {
		return Client{}
	}
	c := cfg.Contexts[cfg.Context]
	return Client{CA: fromBase64(c.CA), Cert: fromBase64(c.Crt), Key: fromBase64(c.Key)}
}
