package accepted

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// maxDecodedBytes is above any spec and Input that the API server stores.
const maxDecodedBytes = 4 << 20

// encode reports false if the documents are too large to store.
func encode(d spec.Documents) (data []byte, fits bool) {
	text, _ := json.Marshal(record.AcceptedSpec{Format: record.AcceptedFormat, Spec: d.Spec.Map(), Input: d.Input.Map()}) // Map gives only what JSON has
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(text) // a Buffer takes every write
	_ = w.Close()
	return out.Bytes(), len(text) <= maxDecodedBytes && out.Len() <= maxStoredBytes
}

func decode(data []byte) (spec.Documents, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return spec.Documents{}, err
	}
	var stored record.AcceptedSpec
	if err := json.NewDecoder(io.LimitReader(r, maxDecodedBytes)).Decode(&stored); err != nil {
		return spec.Documents{}, err
	}
	if stored.Format != record.AcceptedFormat {
		return spec.Documents{}, errors.Errorf("it has format %d", stored.Format)
	}
	both, err := object.Build(map[string]any{"spec": stored.Spec, "input": stored.Input})
	return spec.Documents{Spec: object.Of(both).Get("spec"), Input: object.Of(both).Get("input")}, err
}
