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
