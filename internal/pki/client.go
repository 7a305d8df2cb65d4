package pki

import (
	"crypto/tls"
	stdx509 "crypto/x509"
	"encoding/base64"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/crypto/x509"
	clientconfig "github.com/siderolabs/talos/pkg/machinery/client/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/role"
	"go.yaml.in/yaml/v4"
)

const clientLifetime = 365 * 24 * time.Hour

// A Client is an administrator's certificate, in PEM.
type Client struct {
	CA, Cert, Key []byte
	Expiry        time.Time
}

// TalosClient reuses the certificate of an observed talosconfig, or issues one.
func (p *PKI) TalosClient(observed []byte, now time.Time) (Client, error) {
	return client(p.bundle.Certs.OS, talosconfigClient(observed), now, x509.Organization(string(role.Admin)))
}

// KubernetesClient reuses the certificate of an observed kubeconfig, or issues one.
func (p *PKI) KubernetesClient(observed []byte, now time.Time) (Client, error) {
	var old Client
	var cfg kubeconfig
	if decodeSmall(observed, &cfg) && len(cfg.Users) > 0 {
		old.Cert, old.Key = fromBase64(cfg.Users[0].User.Cert), fromBase64(cfg.Users[0].User.Key)
	}
	return client(p.bundle.Certs.K8s, old, now, x509.CommonName(constants.KubernetesAdminCertCommonName), x509.Organization(constants.KubernetesAdminCertOrganization))
}

func talosconfigClient(data []byte) Client {
	var cfg clientconfig.Config
	if !decodeSmall(data, &cfg) || cfg.Contexts[cfg.Context] == nil {
		return Client{}
	}
	c := cfg.Contexts[cfg.Context]
	return Client{CA: fromBase64(c.CA), Cert: fromBase64(c.Crt), Key: fromBase64(c.Key)}
}

// fromBase64 may return garbage, which is then not reused.
func fromBase64(text string) []byte {
	data, _ := base64.StdEncoding.DecodeString(text)
	return data
}

// signedBy returns the certificate if it goes with the key and the authority has signed it.
func (c Client) signedBy(authority *x509.PEMEncodedCertificateAndKey) *stdx509.Certificate {
	pair, err := tls.X509KeyPair(c.Cert, c.Key)
	if err != nil {
		return nil
	}
	if ca, err := authority.GetCert(); err != nil || pair.Leaf.CheckSignatureFrom(ca) != nil {
		return nil
	}
	return pair.Leaf
}

func client(authority *x509.PEMEncodedCertificateAndKey, old Client, now time.Time, subject ...x509.Option) (Client, error) {
	// One that is not valid yet was issued while the clock was ahead.
	if leaf := old.signedBy(authority); leaf != nil && !leaf.NotBefore.After(now) && leaf.NotAfter.Sub(now) > leaf.NotAfter.Sub(leaf.NotBefore)/3 {
		return Client{CA: authority.Crt, Cert: old.Cert, Key: old.Key, Expiry: leaf.NotAfter}, nil
	}
	ca, err := x509.NewCertificateAuthorityFromCertificateAndKey(authority)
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
	return Client{CA: authority.Crt, Cert: pair.CrtPEM, Key: pair.KeyPEM, Expiry: expiry}, nil
}

// Talosconfig is the file that talosctl reads.
func (c Client) Talosconfig(name string, endpoints []string) ([]byte, error) {
	return clientconfig.NewConfig(name, endpoints, c.CA, &x509.PEMEncodedCertificateAndKey{Crt: c.Cert, Key: c.Key}).Bytes()
}

// kubeconfig is client-go's type, cut down to what is written and tagged for a
// YAML library that is several times faster than its own.
type kubeconfig struct {
	APIVersion     string      `yaml:"apiVersion"`
	Kind           string      `yaml:"kind"`
	Clusters       []kubeEntry `yaml:"clusters"`
	Users          []kubeEntry `yaml:"users"`
	Contexts       []kubeEntry `yaml:"contexts"`
	CurrentContext string      `yaml:"current-context"`
}

type kubeEntry struct {
	Name    string `yaml:"name"`
	Cluster struct {
		Server string `yaml:"server"`
		CA     string `yaml:"certificate-authority-data"`
	} `yaml:"cluster,omitempty"`
	User struct {
		Cert string `yaml:"client-certificate-data"`
		Key  string `yaml:"client-key-data"`
	} `yaml:"user,omitempty"`
	Context struct {
		Cluster string `yaml:"cluster"`
		User    string `yaml:"user"`
	} `yaml:"context,omitempty"`
}

// Kubeconfig is the file that kubectl reads.
func (c Client) Kubeconfig(name, server string) ([]byte, error) {
	text, admin := base64.StdEncoding.EncodeToString, "admin@"+name
	cluster, user, context := kubeEntry{Name: name}, kubeEntry{Name: admin}, kubeEntry{Name: admin}
	cluster.Cluster.Server, cluster.Cluster.CA = server, text(c.CA)
	user.User.Cert, user.User.Key = text(c.Cert), text(c.Key)
	context.Context.Cluster, context.Context.User = name, admin
	return yaml.Marshal(kubeconfig{
		APIVersion: "v1", Kind: "Config", CurrentContext: admin,
		Clusters: []kubeEntry{cluster}, Users: []kubeEntry{user}, Contexts: []kubeEntry{context},
	})
}

// KubeconfigServer returns the URL in a kubeconfig, if any.
func KubeconfigServer(data []byte) string {
	var cfg kubeconfig
	if !decodeSmall(data, &cfg) || len(cfg.Clusters) == 0 {
		return ""
	}
	return cfg.Clusters[0].Cluster.Server
}

// Issued is when the Talos authority became valid.
func (p *PKI) Issued() time.Time {
	cert, err := p.bundle.Certs.OS.GetCert()
	if err != nil {
		return time.Time{}
	}
	return cert.NotBefore
}
