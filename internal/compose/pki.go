package compose

import (
	"fmt"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/talos"
)

const pkiResource = "pki"

// loadPKI takes the cluster's one PKI from its Secret, or from secretsRef. It leaves
// none for a new cluster that has to generate or to wait for it.
func (r *call) loadPKI() error {
	if r.has(pkiResource) {
		return r.openPKI()
	}
	var imported []byte
	ref := r.c.Spec.Talos.SecretsRef
	if ref != nil {
		imported = r.secretKey(*ref)
	}
	if r.unanswered {
		return nil
	}
	pki, err := talos.LoadPKI(imported)
	if r.lived() && (err != nil || pki.Fingerprint() != r.was.Keys) {
		return errors.Errorf("cannot find the Secret %s/%s, though the cluster has nodes. It holds keys that cannot be made again, so nothing is changed. Restore it from a backup, or create it with the cluster's bundle under the key %s and the annotation %s: %s",
			r.id.Namespace, r.id.PKIName(), v1alpha1.KeyPKI, AnnotationResourceName, pkiResource)
	}
	if err == nil && !r.lived() {
		err = pki.CheckImport()
	}
	switch {
	case imported == nil:
		return nil
	case err != nil:
		r.errs = append(r.errs, field.Invalid(cluster.SpecPath("talos", "secretsRef"), ref.Name, fmt.Sprintf("its key %s must hold the output of `talosctl gen secrets`: %v", ref.Key, err)))
		return nil
	}
	r.pki = pki
	r.bundle, err = pki.Encode()
	return errors.Wrap(err, "cannot encode the bundle")
}

func (r *call) openPKI() error {
	var err error
	r.bundle = r.objects[pkiResource].Data(v1alpha1.KeyPKI)
	if r.pki, err = talos.ReopenPKI(r.bundle, r.was.Keys); err != nil {
		return errors.Errorf("cannot read the key %s of the Secret %s/%s: %v. Nothing is changed; restore the Secret from a backup", v1alpha1.KeyPKI, r.id.Namespace, r.id.PKIName(), err)
	}
	switch {
	case r.unanswered || !r.lived() || r.pki.Fingerprint() == r.was.Keys:
		return nil
	case r.was.Format == 0:
		return errors.Errorf("cannot find the annotation %s on the Secret %s/%s, though the cluster has nodes. Nothing is changed; restore the Secret, or %s, from a backup",
			v1alpha1.AnnotationClusterRecord, r.id.Namespace, r.id.PKIName(), r.id.TalosconfigName())
	}
	return errors.Errorf("cannot use the Secret %s/%s: it holds other keys than the cluster's nodes have. Nothing is changed; restore it from a backup", r.id.Namespace, r.id.PKIName())
}

// lived reports whether there is any sign of a node that may have the cluster's keys.
func (r *call) lived() bool {
	return r.c.Record.BootstrapNode != "" || r.c.Record.Bootstrapped || len(r.nodeObjects()) > 0
}

func (r *call) secretsRefName() string {
	ref := r.c.Spec.Talos.SecretsRef
	return fmt.Sprintf("key %s of Secret %s (spec.talos.secretsRef)", ref.Key, ref.Name)
}

// generatePKI comes after validation, because it takes a second or so.
func (r *call) generatePKI() error {
	if r.c.Spec.Talos.SecretsRef != nil {
		if !r.preview {
			return nil
		}
		r.c.Warn("%s is missing; this preview has keys of its own", r.secretsRefName())
	}
	var err error
	if r.bundle, err = r.GenerateBundle(r.now); err != nil {
		return err
	}
	r.pki, err = talos.LoadPKI(r.bundle)
	return errors.Wrap(err, "cannot read the generated bundle")
}

func (r *call) warnOfExpiry() {
	if issued := r.pki.Issued(); issued.After(r.now) {
		r.c.Warn("the cluster's certificate authorities are not valid before %s, so no node takes them yet; correct this machine's clock, or if the keys were made while a clock was ahead, create the cluster again with new ones", issued.UTC().Format(time.RFC3339))
	}
	if r.pki.Expiry.Sub(r.now) < 365*24*time.Hour {
		r.c.Warn("a certificate authority of the cluster expires on %s, and this function cannot rotate it; move to a new cluster before then", r.pki.Expiry.UTC().Format(time.DateOnly))
	}
}

// secret builds a Secret. It has a name of our choosing, which the function
// specification advises against, because people and Jobs must find it.
func secret(name, component string, data map[string]any) provider.Resource {
	return provider.Resource{Name: name, Component: component, Ready: true, Object: map[string]any{"apiVersion": "v1", "kind": "Secret", "type": "Opaque", "data": data}}
}

// pkiSecret is built last, when the record is final.
func (r *call) pkiSecret() *offer {
	o := &offer{Resource: secret(pkiResource, v1alpha1.ComponentPKI, map[string]any{v1alpha1.KeyPKI: r.bundle}), objectName: r.id.PKIName()}
	o.Object["immutable"], o.labels = true, map[string]string{v1alpha1.LabelKeys: r.c.Record.Keys}
	o.annotate(v1alpha1.AnnotationClusterRecord, record.Encode(r.c.Record))
	return o
}
