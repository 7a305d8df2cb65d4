package accepted

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

var (
	testKey   = digest.Key("key")
	testOwner = naming.Identify("TalosCluster", "team-a", "demo")
)

func parse(t testing.TB, text string) object.Value {
	t.Helper()
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	built, err := object.Build(fields)
	if err != nil {
		t.Fatal(err)
	}
	return object.Of(built)
}

// The bytes and digests here are those of the first release that kept a spec. Every later one must agree with them.
func TestFormat1Opens(t *testing.T) {
	data, _ := base64.StdEncoding.DecodeString("H4sIAAAAAAACAx2LTQqAIBQG7/KtH1FEG2/QGcKFmIGkT/EHAvHuWcthZhqukLwqEAshR6MhGmIILkMcDTpUHm4lsPIGAgpdEp4hS6qGuDpH87TJTrAca/n22/I50v3n3l9fMme+YwAAAA==")
	documents, err := decode(data)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(record.Accepted{Digest: "08a5797fa625718a80ddcc6d309f17b9", Input: "8b20ebac5b35a9f373e602aa36ca6408"}, identify(testKey, testOwner, documents)); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestSumTellsDocumentsApart(t *testing.T) {
	seen := map[string]string{}
	for _, text := range []string{
		"{}", "{a: null}", "{a: ''}", "{a: {}}", "{a: []}", "{a: 1}", "{a: '1'}", "{a: 1.5}", "{a: true}", "{a: 'true'}", "{a: [b, c]}", "{a: [c, b]}", "{a: [bc]}",
		"{a: [[b], c]}", "{a: [[b, c]]}", "{a: {b: c}}", "{a: {}, b: c}", "{ab: c}", "{a: bc}",
	} {
		documents := spec.Documents{Spec: parse(t, text)}
		got := sum(documents.Spec)
		if other, ok := seen[got]; ok {
			t.Errorf("%s and %s have one digest", text, other)
		}
		seen[got] = text
		data, _ := encode(documents)
		if decoded, err := decode(data); err != nil || sum(decoded.Spec) != got {
			t.Errorf("%s has another digest once it is stored: %v", text, err)
		}
	}
}

func TestStoreReusesBytesThatAreSealed(t *testing.T) {
	documents := spec.Documents{Spec: parse(t, "{pools: [{name: general, count: 3}]}")}
	id := identify(testKey, testOwner, documents)
	fresh := store(testKey, id, documents, object.Value{}).text

	data, _ := base64.StdEncoding.DecodeString(fresh)
	r, _ := gzip.NewReader(bytes.NewReader(data))
	var recompressed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&recompressed, gzip.NoCompression)
	if _, err := io.Copy(w, io.LimitReader(r, maxDecodedBytes)); err != nil || w.Close() != nil {
		t.Fatal("cannot compress the spec again", err)
	}
	other := base64.StdEncoding.EncodeToString(recompressed.Bytes())

	cases := map[string]struct{ reason, sealed, want string }{
		"OtherCompressor": {reason: "What another release has written stays as it is.", sealed: other, want: other},
		"Edited":          {reason: "Bytes that the function has not written are replaced.", sealed: fresh, want: fresh},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			seal := base64.StdEncoding.EncodeToString([]byte(sealOf(testKey, id, tc.sealed)))
			got := store(testKey, id, documents, parse(t, fmt.Sprintf("data: {%s: %q, %s: %q}", keySpec, other, keySeal, seal))).text
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
