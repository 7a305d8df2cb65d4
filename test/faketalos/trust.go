package faketalos

import (
	"bytes"
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"slices"
	"time"

	sidero "github.com/siderolabs/crypto/x509"
	"github.com/siderolabs/talos/pkg/machinery/config"
)

// A trust is what a config says of one API, in PEM.
type trust struct {
	issuer *sidero.PEMEncodedCertificateAndKey

	// accepted ends with the issuer's certificate (v1.13.9, secrets/root.go).
	accepted [][]byte
}

func newTrust(issuer *sidero.PEMEncodedCertificateAndKey, others []*sidero.PEMEncodedCertificate) trust {
	t := trust{issuer: issuer}
	for _, ca := range others {
		t.accepted = append(t.accepted, ca.Crt)
	}
	t.accepted = append(t.accepted, issuer.Crt)
	return t
}

func talosTrust(cfg config.Provider) trust {
	return newTrust(cfg.Machine().Security().IssuingCA(), cfg.Machine().Security().AcceptedCAs())
}

func kubernetesTrust(cfg config.Provider) trust {
	return newTrust(cfg.Cluster().IssuingCA(), cfg.Cluster().AcceptedCAs())
}

func (t trust) accepts(ca []byte) bool {
	return slices.ContainsFunc(t.accepted, func(own []byte) bool { return bytes.Equal(own, ca) })
}

func (t trust) equal(o trust) bool { return slices.EqualFunc(t.accepted, o.accepted, bytes.Equal) }

// oldest is the authority that became valid first.
func (t trust) oldest() []byte {
	notBefore := func(ca []byte) (at time.Time) {
		if block, _ := pem.Decode(ca); block != nil {
			if cert, err := x509.ParseCertificate(block.Bytes); err == nil {
				at = cert.NotBefore
			}
		}
		return at
	}
	return slices.MinFunc(t.accepted, func(a, b []byte) int { return notBefore(a).Compare(notBefore(b)) })
}

// trustd finds who signs the node's certificate. A worker has no CA key, and finds the control planes through
// Kubernetes. It then accepts the clients that the signer does, whatever its own config says (secrets/api.go).
func (n *node) trustd() config.Provider {
	if n.controlPlane() {
		return n.active
	}
	signer := n.fleet.first(func(o *node) bool {
		return o.apiReady() && talosTrust(n.active).accepts(talosTrust(o.active).issuer.Crt) && o.active.Machine().Security().Token() == n.active.Machine().Security().Token()
	})
	if signer == nil {
		return nil
	}
	return signer.active
}

// renew gives the Talos API a new certificate once the node's authorities have changed, under
// the open connections. A worker keeps the old one for as long as no control plane signs.
func (n *node) renew() {
	p := n.talos
	if p == nil || p.config == nil || p.config == n.active {
		return
	}
	if !talosTrust(p.config).equal(talosTrust(n.active)) {
		issuer := n.trustd()
		if issuer == nil {
			return
		}
		n.issuer = issuer
		if err := n.loadTalosTLS(p); err != nil {
			n.fleet.violate(CannotServe, n, err.Error())
		}
	}
	p.config = n.active
}

// trusts reports whether a control plane and another node can work together: the proxy to its Talos API, and its kubelet.
func (n *node) trusts(o *node) bool {
	if n.active == nil || o.active == nil {
		return false
	}
	ours, theirs := talosTrust(n.active), talosTrust(cmp.Or(o.issuer, o.active))
	if !ours.accepts(theirs.issuer.Crt) || !theirs.accepts(ours.issuer.Crt) {
		return false
	}
	// A kubelet keeps its certificate for as long as its own node accepts the authority (k8s/kubelet_service.go), so
	// assume that it is from the oldest. A control plane's kubelet has its own API server.
	server, kubelet := kubernetesTrust(n.active), kubernetesTrust(o.active)
	return kubelet.accepts(server.issuer.Crt) && (o.controlPlane() || server.accepts(kubelet.oldest()))
}
