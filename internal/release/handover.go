package release

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

// HandoverResource is the composition name of the Secret with what it takes to manage the cluster.
const HandoverResource = "handover"

// HandoverName is that Secret's own name.
func (c Cluster) HandoverName() string { return c.Observed.Owner.ObjectName(HandoverResource) }

// begunAt is when the release began.
func (c Cluster) begunAt() time.Time {
	at, err := time.Parse(time.RFC3339, c.own[HandoverResource].Annotation(v1alpha1.AnnotationReleasedAt))
	if err != nil {
		return c.Observed.Now
	}
	return at
}

// handOver declares the handover Secret. The machine configs stay in their own Secrets, since those of a large cluster would not fit in one.
func (f *freezer) handOver(notes string) {
	files := f.credentials()
	files[v1alpha1.KeyNodes], files[v1alpha1.KeyNotes] = f.nodeTable(), []byte(notes)
	data, isStored := map[string]any{}, true
	for key, content := range files {
		if len(content) > 0 {
			data[key], isStored = content, isStored && bytes.Equal(content, f.own[HandoverResource].Data(key))
		}
	}
	secret := &resource.Resource{
		Resource: resource.Secret(HandoverResource, v1alpha1.ComponentHandover, data),
		// With the second, talos.secretsRef founds no other cluster on these keys.
		Annotations: map[string]string{v1alpha1.AnnotationReleasedAt: f.begunAt().UTC().Format(time.RFC3339), v1alpha1.AnnotationRunningCluster: "true"},
	}
	f.Resources[HandoverResource] = f.outliveXR(resource.Declare(f.Observed, secret))
	if !isStored && !slices.Contains(f.Waits[SecretsUnobserved], f.HandoverName()) {
		f.waitFor(SecretsUnobserved, f.HandoverName())
	}
}

// credentials has the keys and the client configs, by their key in the handover Secret. One whose source has been lost stays as it was handed over.
func (c Cluster) credentials() map[string][]byte {
	rotation := c.Observed.Record.Access.Rotation
	files := map[string][]byte{
		v1alpha1.KeyPKI:         c.bundle(rotation.Issuing()),
		v1alpha1.KeyKubeconfig:  c.own[naming.KubeconfigResource].Data(v1alpha1.KeyKubeconfig),
		v1alpha1.KeyTalosconfig: pki.WithDefaultNode(c.own[naming.TalosconfigResource].Data(v1alpha1.KeyTalosconfig), c.defaultNode()),
	}
	if len(rotation.Needed()) > 1 {
		files[v1alpha1.KeyOldPKI], files[v1alpha1.KeyNewPKI] = c.bundle(rotation.From), c.bundle(rotation.To)
	}
	for key, content := range files {
		if len(content) == 0 {
			files[key] = c.own[HandoverResource].Data(key)
		}
	}
	return files
}

// bundle returns nil unless the Secret of a bundle has the keys that the record names.
func (c Cluster) bundle(b record.Bundle) []byte {
	name, fingerprint := naming.PKIResource, c.Observed.Record.Keys
	if b.Serial > 0 {
		name, fingerprint = naming.RotatedPKIResource(b.Serial), b.Fingerprint
	}
	data := c.Observed.Objects[name].Data(v1alpha1.KeyPKI)
	if !pki.Holds(data, fingerprint) {
		return nil
	}
	return data
}

// defaultNode is one control plane. With all nodes as the default, a talosctl reboot without --nodes would take the whole cluster down.
func (c Cluster) defaultNode() string {
	for _, n := range c.Nodes {
		if n.ControlPlane && n.phase == record.Joined && !n.isLeaving && n.Address.IsValid() {
			return n.Address.String()
		}
	}
	return ""
}

func (c Cluster) nodeTable() []byte {
	var table strings.Builder
	for _, n := range c.Nodes {
		if !n.IsRemoved() {
			fmt.Fprintln(&table, n.Name, n.Role(), cmp.Or(n.PrivateIP(), "-"), cmp.Or(n.configSecret, "-"))
		}
	}
	return []byte(table.String())
}

// outliveXR makes a Secret stay when the XR is deleted, and waits until that is observed.
func (f *freezer) outliveXR(secret resource.Resolved) resource.Resolved {
	v := secret.Observed
	isItself := func(owner object.Value) bool { return owner.Text("uid") == v.Text("metadata", "uid") }
	if v.Deleting() || v.Label(v1alpha1.LabelReleased) == "" || !slices.ContainsFunc(v.List("metadata", "ownerReferences"), isItself) {
		f.waitFor(SecretsUnobserved, cmp.Or(v.Name(), f.Observed.Owner.ObjectName(secret.Name)))
	}
	return ownedByItself(secret)
}

// ownedByItself gives a Secret a second owner. Crossplane makes the XR an owner of all that it composes, and
// the garbage collector deletes an object only when it has no owner left. No other object is sure to stay.
func ownedByItself(secret resource.Resolved) resource.Resolved {
	secret.Labels = map[string]string{v1alpha1.LabelReleased: "true"}
	if uid := secret.Observed.Text("metadata", "uid"); uid != "" {
		secret.FurtherOwners = []map[string]string{{"apiVersion": "v1", "kind": "Secret", "name": secret.Observed.Name(), "uid": uid}}
	}
	return secret
}
