package pki

import (
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// A Trust is the keys in the machine configs of one role, in one pass.
type Trust struct {
	// Authorities goes into the record of a node that has taken it.
	Authorities record.Authorities

	// Bundle has the authorities that issue, and Fingerprint covers all of it.
	Bundle      *secrets.Bundle
	Fingerprint string

	// AcceptedTalos and AcceptedKubernetes are the certificates of another bundle, if any.
	AcceptedTalos, AcceptedKubernetes []byte

	// ForPods has the certificates of both Kubernetes authorities, while a control plane accepts two.
	ForPods []byte
}

// TrustOf says what the configs of the control planes or of the workers have.
func (k Keys) TrustOf(controlPlane bool) Trust {
	has := k.Rotation.AuthoritiesOf(controlPlane)
	only := func(p *PKI) Trust { return Trust{Authorities: has, Bundle: p.bundle, Fingerprint: p.fingerprint} }
	if k.from == k.to {
		return only(k.PKI)
	}
	issuing, accepted := k.to, k.from
	switch {
	case has.Serial != k.Rotation.To.Serial:
		return only(k.from)
	case has.Pass >= record.DropOnControlPlanes:
		return only(k.to)
	case has.Pass <= record.TrustOnWorkers:
		issuing, accepted = k.from, k.to
	}
	t := only(issuing)
	t.AcceptedTalos, t.AcceptedKubernetes = accepted.talos.pem.Crt, accepted.kubernetes.pem.Crt
	if controlPlane {
		t.ForPods = k.kubernetesIssuer().roots()
	}
	// A kubelet keeps its certificate for as long as its own node accepts the authority (v1.13.9, k8s/kubelet_service.go). So the
	// workers drop the old one first, or the API servers would refuse all their kubelets at once.
	if has.Pass == record.IssueOnWorkers {
		t.AcceptedKubernetes = nil
	}
	return t
}

func (k Keys) talosIssuer() issuer { return k.issuer(func(p *PKI) authority { return p.talos }) }

func (k Keys) kubernetesIssuer() issuer {
	return k.issuer(func(p *PKI) authority { return p.kubernetes })
}

// issuer signs with the old authority until every control plane issues with the new one. Every node accepts both at that point.
func (k Keys) issuer(of func(*PKI) authority) issuer {
	if k.from == k.to {
		return issuer{signer: of(k.PKI), trusted: []authority{of(k.PKI)}}
	}
	i := issuer{signer: of(k.from), trusted: []authority{of(k.from), of(k.to)}}
	if k.Rotation.Pass >= record.IssueOnWorkers {
		i.signer = of(k.to)
	}
	return i
}
