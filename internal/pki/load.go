package pki

import (
	"cmp"
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"golang.org/x/crypto/ssh"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// Keys are the cluster's PKI.
type Keys struct {
	// PKI is the first bundle, and after Rotate the newest that issues. It is nil for a new
	// cluster that has yet to generate its keys, or to wait for them.
	*PKI

	// Rotate sets these. Rotation has the pass that the configs and clients are made for, and Secrets hold the rotated bundles.
	Rotation record.Rotation
	Secrets  []*resource.Resource

	// first is the bundle that the cluster was created with. from and to are the same unless the nodes move from one to the other.
	first, from, to *PKI

	// prepared is the next rotation, once its Secret is observed.
	prepared record.Rotation

	// imported is what talos.secretsRef holds. importedFrom names it if it is known to hold keys of this cluster, as <name>/<key>.
	imported     []byte
	importedFrom string

	// importedFirst is the copy of the first bundle that lies beside it after a rotation.
	importedFirst []byte

	// data is the text of the first bundle.
	data    []byte
	preview bool

	// unproven means that the keys may still be corrected; see keysAreUnproven.
	unproven bool

	// dryRun marks a preview that has a PKI Secret. That is plan's, about a running cluster with throwaway keys.
	dryRun bool
}

// Load takes the keys from the PKI Secret, or for a new cluster from talos.secretsRef. It never
// lets a cluster that has nodes go on with other keys than theirs.
func Load(c *cluster.Cluster, obs observed.Snapshot, lookups *observed.Lookups) (Keys, cluster.Findings, error) {
	l := &loader{cluster: c, observed: obs, lookups: lookups, keys: Keys{preview: obs.Preview, dryRun: obs.Preview && obs.Has(naming.PKIResource)}}
	l.keys.unproven = l.keysAreUnproven()
	load := l.importKeys
	if obs.Has(naming.PKIResource) && !l.followsSecretsRef() {
		load = l.openSecret
	}
	err := load()
	if err == nil {
		err = l.compareWithSecretsRef()
	}
	return l.keys, l.found, err
}

type loader struct {
	cluster  *cluster.Cluster
	observed observed.Snapshot
	lookups  *observed.Lookups

	keys  Keys
	found cluster.Findings
}

func (l *loader) openSecret() error {
	c, recorded := l.cluster, l.observed.Record
	var err error
	l.keys.data = l.observed.Objects[naming.PKIResource].Data(v1alpha1.KeyPKI)
	if l.keys.PKI, err = parseKnown(l.keys.data, recorded.Keys); err != nil {
		return errors.Errorf("cannot read the key %s of the Secret %s/%s: %v. Nothing is changed; restore the Secret from a backup", v1alpha1.KeyPKI, c.Namespace, c.PKIName(), err)
	}
	switch {
	case l.keys.Fingerprint() == recorded.Keys, l.lookups.Unanswered(), !l.observed.HasHadNodes():
		return nil
	case recorded.Format == 0:
		return errors.Errorf("cannot find the annotation %s on the Secret %s/%s, though the cluster has nodes. Nothing is changed; restore the Secret, or %s, from a backup",
			v1alpha1.AnnotationClusterRecord, c.Namespace, c.PKIName(), c.TalosconfigName())
	}
	return errors.Errorf("cannot use the Secret %s/%s: it holds other keys than the cluster's nodes have. Nothing is changed; restore it from a backup", c.Namespace, c.PKIName())
}

// importKeys is for a cluster without a PKI Secret: a new one, or one that has lost it.
func (l *loader) importKeys() error {
	c, ref := l.cluster, l.cluster.Spec.Talos.SecretsRef
	var data []byte
	if ref != nil {
		data = l.lookups.SecretKey(*ref)
		if first := l.firstInSecretsRef(); holdsOneOf(first, l.observed.Record.Keys) {
			data = first
		}
	}
	if l.lookups.Unanswered() {
		return nil
	}
	if first := firstFromRotated(l.observed); first != nil {
		data = first
	}
	imported, err := Parse(data)
	if l.observed.HasHadNodes() {
		if err != nil || imported.Fingerprint() != l.observed.Record.Keys {
			return errors.Errorf("cannot find the Secret %s/%s, though the cluster has nodes. It holds keys that cannot be made again, so nothing is changed. Restore it from a backup, or create it with the cluster's bundle under the key %s and the annotation %s: %s",
				c.Namespace, c.PKIName(), v1alpha1.KeyPKI, observed.AnnotationResourceName, naming.PKIResource)
		}
	} else if err == nil {
		err = imported.refusePlaceholders()
	}
	switch {
	case data == nil:
		return nil
	case err != nil:
		l.found.Refuse(field.Invalid(cluster.SpecPath("talos", "secretsRef"), ref.Name, fmt.Sprintf("its key %s must hold the output of `talosctl gen secrets`: %v", ref.Key, err)))
		return nil
	}
	l.keys.PKI = imported
	l.keys.data, err = imported.Encode()
	return errors.Wrap(err, "cannot encode the bundle")
}

// A Generator makes a new bundle. Outside tests it is GenerateBundle.
type Generator func(now time.Time) ([]byte, error)

// OrGenerate makes the keys of a new cluster that imports none. That takes a second or so, and
// so comes after validation. The PKI stays nil while the Secret of talos.secretsRef is missing.
func (k Keys) OrGenerate(c *cluster.Cluster, generate Generator, now time.Time) (Keys, cluster.Findings, error) {
	var found cluster.Findings
	imports := c.Spec.Talos.SecretsRef != nil
	if k.PKI != nil || (imports && !k.preview) {
		return k, found, nil
	}
	if imports {
		found.Warn("%s", OwnKeysWarning(c))
	}
	var err error
	if k.data, err = generate(now); err != nil {
		return k, found, err
	}
	k.PKI, err = Parse(k.data)
	return k, found, errors.Wrap(err, "cannot read the generated bundle")
}

// firstBundle is what stays the same through rotations.
func (k Keys) firstBundle() *PKI { return cmp.Or(k.first, k.PKI) }

// SSHKey is for a rescue system, in PEM. It is derived, so that there is nothing more
// to back up, but its encoding has random bytes.
func (k Keys) SSHKey() []byte {
	block, _ := ssh.MarshalPrivateKey(ed25519.NewKeyFromSeed(k.firstBundle().derive("ssh")), "") // fails only for an unknown type of key
	return pem.EncodeToMemory(block)
}

// DigestKey is derived from the key of the first Talos authority, which no worker's config has.
// A preview has none: its keys are thrown away, and two previews must be the same. A dry run compares digests, so it has a fixed one.
func (k Keys) DigestKey() digest.Key {
	if k.dryRun {
		return digest.Key("dry run")
	}
	if k.preview {
		return nil
	}
	return k.firstBundle().derive("digest")
}

// Loaded is for the cluster record.
func (k Keys) Loaded() state.Event {
	return state.KeysLoaded{Fingerprint: k.firstBundle().Fingerprint(), From: k.importedFrom}
}

// Secret is the PKI Secret.
func (k Keys) Secret(c *cluster.Cluster) *resource.Resource {
	secret := resource.ImmutableSecret
	if k.unproven {
		secret = resource.Secret
	}
	return &resource.Resource{
		Resource:   secret(naming.PKIResource, v1alpha1.ComponentPKI, map[string]any{v1alpha1.KeyPKI: k.data}),
		ObjectName: c.PKIName(), Labels: map[string]string{v1alpha1.LabelKeys: k.firstBundle().Fingerprint()},
	}
}

// ValidityWarnings tells of certificate authorities that are not valid yet, or that expire within a year.
func (k Keys) ValidityWarnings(now time.Time) cluster.Findings {
	var found cluster.Findings
	if issued := k.Issued(); issued.After(now) {
		found.Warn("the cluster's certificate authorities are not valid before %s, so no node takes them yet; correct this machine's clock, or if the keys were made while a clock was ahead, create the cluster again with new ones", issued.UTC().Format(time.RFC3339))
	}
	switch soon := now.Add(365 * 24 * time.Hour); {
	case k.fixedExpiry.Before(soon):
		found.Warn("the certificate authority of etcd or of the aggregation layer expires on %s, and this function cannot rotate it; move to a new cluster before then", k.fixedExpiry.UTC().Format(time.DateOnly))
	case k.Expiry.Before(soon):
		found.Warn("the Talos or Kubernetes certificate authority expires on %s; raise spec.pki.generation well before then", k.Expiry.UTC().Format(time.DateOnly))
	}
	return found
}
