package world

import (
	"bytes"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"sync"

	"go.yaml.in/yaml/v4"
	"k8s.io/apimachinery/pkg/util/sets"
)

// An authority is the DER of its certificate.
type authority = string

// A trust is what a config says of one API.
type trust struct {
	issuer authority

	// accepted has the issuer too.
	accepted sets.Set[authority]
}

// authorities are those of one config.
type authorities struct {
	controlPlane      bool
	talos, kubernetes trust

	// forPods are what a control plane publishes in kube-root-ca.crt.
	forPods sets.Set[authority]
}

type configCA struct {
	Crt string `yaml:"crt"`
}

type configSection struct {
	Type     string     `yaml:"type"`
	CA       configCA   `yaml:"ca"`
	Accepted []configCA `yaml:"acceptedCAs"`
	Pods     []struct {
		Metadata struct {
			Annotations map[string]string `yaml:"annotations"`
		} `yaml:"metadata"`
	} `yaml:"pods"`
}

func (s configSection) trust() trust {
	t := trust{accepted: sets.New[authority]()}
	for _, ca := range append(s.Accepted, s.CA) {
		data, _ := base64.StdEncoding.DecodeString(ca.Crt)
		for a := range certificatesIn(data) {
			t.issuer = a
			t.accepted.Insert(a)
		}
	}
	return t
}

func certificatesIn(data []byte) sets.Set[authority] {
	out := sets.New[authority]()
	for block, rest := pem.Decode(data); block != nil; block, rest = pem.Decode(rest) {
		out.Insert(string(block.Bytes))
	}
	return out
}

// parsed spares the many worlds of a test program from reading the same config, or verifying the same certificate, again.
var parsed sync.Map

func cached[K comparable, V any](key K, compute func() V) V {
	value, ok := parsed.Load(key)
	if !ok {
		value, _ = parsed.LoadOrStore(key, compute())
	}
	return value.(V)
}

func authoritiesOf(config []byte) *authorities {
	return cached(sha256.Sum256(config), func() *authorities {
		var doc struct{ Machine, Cluster configSection }
		_ = yaml.NewDecoder(bytes.NewReader(config)).Decode(&doc) // What is no config has no authorities.
		a := &authorities{controlPlane: doc.Machine.Type == "controlplane", talos: doc.Machine.trust(), kubernetes: doc.Cluster.trust()}
		// Talos's own controller manager publishes only the issuer (v1.13.9, k8s/render_secrets_static_pod.go).
		a.forPods = sets.New(a.kubernetes.issuer)
		for _, pod := range doc.Machine.Pods {
			if bundle := pod.Metadata.Annotations["talos.fn.crossplane.io/authorities"]; bundle != "" {
				a.forPods = certificatesIn([]byte(bundle))
			}
		}
		return a
	})
}

// A client is a certificate, and the authorities with which it verifies a server.
type client struct {
	groups []string
	signer authority
	roots  sets.Set[authority]
}

func clientOf(ca, cert []byte) client {
	return cached([2]string{string(ca), string(cert)}, func() client {
		c := client{roots: certificatesIn(ca)}
		for der := range certificatesIn(cert) {
			leaf, err := x509.ParseCertificate([]byte(der))
			for root := range c.roots {
				if parent, parentErr := x509.ParseCertificate([]byte(root)); err == nil && parentErr == nil && leaf.CheckSignatureFrom(parent) == nil {
					c.groups, c.signer = leaf.Subject.Organization, root
				}
			}
		}
		return c
	})
}

// clientIn reads a kubeconfig or a talosconfig, by the keys under which it has the authorities and the certificate.
func clientIn(file []byte, caKey, certKey string) client {
	value := func(key string) []byte {
		_, rest, _ := bytes.Cut(file, []byte(" "+key+": "))
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		data, _ := base64.StdEncoding.DecodeString(string(line))
		return data
	}
	return clientOf(value(caKey), value(certKey))
}
