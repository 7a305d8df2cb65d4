package addon

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	// maxSecretValuesBytes is for all charts. The copies are in every request and response.
	maxSecretValuesBytes = 128 << 10

	valuesKey = "values.yaml"
)

var errValuesTooLarge = errors.Errorf("the charts' values from Secrets come to more than %d KiB; leave out what is the chart's default", maxSecretValuesBytes>>10)

// secretValues are a chart's valuesFrom, merged.
//
// The Release names an immutable copy of them, and never the user's Secrets. provider-helm would see a change in one of
// those only at its next poll, would apply it during a pause, and would quote what it cannot parse in the Release's status.
type secretValues struct {
	// refs has the name and the key of each Secret.
	refs []string

	// Exactly one of these is set.
	data     []byte
	waitsFor string
}

func (r *contentReader) readValues(path *field.Path, refs []v1alpha1.SecretKeyRef) secretValues {
	var out secretValues
	merged := map[string]any{}
	for i, ref := range refs {
		out.refs = append(out.refs, ref.Name, ref.Key)
		out.waitsFor = cmp.Or(out.waitsFor, r.fromSecret(path.Index(i), ref, func(data []byte) error {
			values, err := r.parseValues(data)
			merged = object.Merge(merged, values)
			return err
		}))
	}
	if out.waitsFor == "" {
		out.data, _ = json.Marshal(merged) // each part has been encoded
	}
	return out
}

func (r *contentReader) parseValues(data []byte) (map[string]any, error) {
	room := maxSecretValuesBytes - r.valuesBytes
	if len(data) > room {
		return nil, errValuesTooLarge
	}
	docs, err := decodeSecret(data)
	if err != nil {
		return nil, err
	}
	// Helm merges the documents of one file in the same way.
	values := map[string]any{}
	for _, doc := range docs {
		values = object.Merge(values, doc)
	}
	// A tool that has failed to fill the Secret must not reset the chart's passwords.
	if len(docs) == 0 && !bytes.Contains(data, []byte("{}")) {
		return nil, errors.New("it is empty; write the values in it, or {} for none")
	}
	if expandedSize(values) > room {
		return nil, errValuesTooLarge
	}
	encoded, err := json.Marshal(values)
	if err != nil {
		return nil, errors.New("it has a value that JSON cannot hold; put it in quotes")
	}
	if len(encoded) > room {
		return nil, errValuesTooLarge
	}
	r.valuesBytes += max(len(data), len(encoded))
	return values, nil
}

// secret is the copy. A preview gets printed, so there it has no data, and a name that does not depend on any.
func (v secretValues) secret(chart string, in Input) provider.Resource {
	revision, data := in.DigestKey.Hash(10, string(v.data)), v.data
	if in.Preview {
		revision, data = digest.Hash(10, v.refs...), []byte("{}")
	}
	return provider.Resource{
		Name: "values-" + chart + "-" + revision, Component: v1alpha1.ComponentAddon, Ready: true,
		Object: map[string]any{"apiVersion": "v1", "kind": "Secret", "type": "Opaque", "immutable": true, "data": map[string]any{valuesKey: data}},
	}
}

// HasSecretValues reports whether an object is a Release with values from a Secret. Helm's errors may quote those.
func HasSecretValues(v object.Value) bool { return v.Get("spec", "forProvider", "valuesFrom").Exists() }
