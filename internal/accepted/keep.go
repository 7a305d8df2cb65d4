// Package accepted keeps the last accepted spec and Input in a Secret, so that a call can run from them
// while an edit is refused.
//
// The Secret is named after their digest. Crossplane deletes what a response leaves out, and records its
// references, before it applies anything. So the Secret of one spec is gone before anything of the next
// one is applied, wherever Crossplane stops.
package accepted

import (
	"encoding/base64"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

const (
	// resourcePrefix starts the Secret's composition name.
	resourcePrefix = "spec-"

	// keySpec has a record.AcceptedSpec. keySeal ties its bytes to the digest, so that they need not be decoded to be reused.
	keySpec = "spec.json.gz"
	keySeal = "seal"

	// maxStoredBytes fits a Secret, and in base64 a third of the room that resource.MaxSettledBytes leaves in a response.
	maxStoredBytes = 256 << 10
)

// Kept is what a call that accepts its spec stores of it.
type Kept struct {
	// Secrets is empty in a preview, and for a spec that is too large.
	Secrets []*resource.Resource

	// Event is for the cluster record.
	Event state.SpecAccepted

	Found cluster.Findings
}

// Keep declares the Secret of a request.
func Keep(in *spec.Request, obs observed.Snapshot, keys pki.Keys) Kept {
	if obs.Preview {
		return Kept{Event: state.SpecAccepted{}}
	}
	key := keys.SnapshotKey()
	id := identify(key, obs.Owner, in.Documents)
	var stored content
	if recorded := obs.Record.Accepted; !recorded.TooLarge || recorded.Digest != id.Digest {
		stored = store(key, id, in.Documents, obs.Objects[resourceName(id)])
	}
	id.TooLarge = stored == content{}

	kept := Kept{Event: state.SpecAccepted{Accepted: id}}
	if id.TooLarge {
		kept.Found.Warn("this cluster's settings and the Input are too large to keep a copy of, so a refused edit would stop checks, backups, repair and the renewal of certificates; "+
			"stay under %d KiB after compression, for example by moving patches to Secrets", maxStoredBytes>>10)
		return kept
	}
	kept.Secrets = []*resource.Resource{{Resource: resource.Secret(resourceName(id), v1alpha1.ComponentSpec, map[string]any{keySpec: stored.text, keySeal: []byte(stored.seal)})}}
	return kept
}

// content is the Secret's. text is in base64.
type content struct{ text, seal string }

// store reuses the observed content where it can, because another release of Go may compress to
// other bytes. It returns the zero value if the documents are too large.
func store(key digest.Key, id record.Accepted, d spec.Documents, secret object.Value) content {
	if old := (content{secret.Text("data", keySpec), string(secret.Data(keySeal))}); old.seal == sealOf(key, id, old.text) {
		return old
	}
	data, fits := encode(d)
	if !fits {
		return content{}
	}
	text := base64.StdEncoding.EncodeToString(data)
	return content{text, sealOf(key, id, text)}
}

func resourceName(id record.Accepted) string {
	return resourcePrefix + id.Digest[:min(len(id.Digest), 10)]
}

func sealOf(key digest.Key, id record.Accepted, text string) string {
	return key.Hash(digestDigits, "accepted seal", id.Digest, text)
}
