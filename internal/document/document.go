// Package document reads YAML and JSON as people save it.
package document

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"go.yaml.in/yaml/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kjson "sigs.k8s.io/json"
)

// Decode returns the documents in a stream of YAML or JSON, without the empty ones. An error may quote the text.
//
// It uses the parsers that kubectl uses, so scalars mean the same. It does not use kubectl's
// stream decoder, which silently drops a repeated key, and any text between an object and the next ---.
func Decode(data []byte) ([]map[string]any, error) {
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err != nil {
		return nil, ErrEncoding
	}
	// Not all JSON is YAML: JSON needs no --- between objects, and it escapes emoji differently.
	if docs, err := decodeAll(json.NewDecoder(bytes.NewReader(text))); err == nil {
		return docs, nil
	}
	return decodeAll(yaml.NewDecoder(bytes.NewReader(text)))
}

// ErrEncoding is the one error of Decode that quotes nothing.
var ErrEncoding = errors.New("it is not UTF-8; save it in that encoding")

func decodeAll(stream interface{ Decode(into any) error }) ([]map[string]any, error) {
	var docs []map[string]any
	for {
		var doc document
		err := stream.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return docs, nil
		}
		if err != nil {
			return nil, errors.Errorf("object %d: %w; write Kubernetes manifests in UTF-8, and put --- between them", len(Objects(docs))+1, err)
		}
		if len(doc) > 0 {
			docs = append(docs, doc)
		}
	}
}

// Objects replaces each List by its items. An item that is no object becomes an empty one.
func Objects(docs []map[string]any) []map[string]any {
	var objects []map[string]any
	for _, doc := range docs {
		kind, _ := doc["kind"].(string)
		// The kind of a custom resource may end in List too.
		if _, hasItems := doc["items"]; kind != "List" && (!hasItems || !strings.HasSuffix(kind, "List")) {
			objects = append(objects, doc)
			continue
		}
		items, _ := doc["items"].([]any)
		for _, item := range items {
			fields, _ := item.(map[string]any)
			objects = append(objects, Objects([]map[string]any{fields})...)
		}
	}
	return objects
}

// A document is an unstructured object that refuses to decode if a key appears twice.
type document map[string]any

// UnmarshalJSON implements json.Unmarshaler.
func (d *document) UnmarshalJSON(data []byte) error {
	duplicates, err := kjson.UnmarshalStrict(data, (*map[string]any)(d), kjson.DisallowDuplicateFields)
	return errors.Join(append(duplicates, err)...)
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (d *document) UnmarshalYAML(unmarshal func(any) error) error {
	var value any
	if err := unmarshal(&value); err != nil {
		return err
	}
	value, err := toJSON(nil, value)
	if err != nil {
		return err
	}
	fields, ok := value.(map[string]any)
	if !ok {
		return errors.New("it is not an object")
	}
	*d = fields

	// A MapSlice has the keys as written, without those that << merges in. The decoder's
	// strict mode is no use here, because it also refuses to override a merged key.
	var written yaml.MapSlice
	if err := unmarshal(&written); err != nil {
		return err
	}
	return checkUniqueKeys(nil, written)
}

// toJSON turns the keys of a YAML value into strings, and refuses what JSON cannot hold.
func toJSON(path *field.Path, value any) (any, error) {
	var err error
	switch value := value.(type) {
	case map[any]any:
		fields := make(map[string]any, len(value))
		for key, item := range value {
			if key == nil {
				return nil, errors.Errorf("the key %s needs quotes", path.Child("null"))
			}
			name := fmt.Sprint(key)
			if fields[name], err = toJSON(path.Child(name), item); err != nil {
				return nil, err
			}
		}
		return fields, nil
	case []any:
		for i, item := range value {
			if value[i], err = toJSON(path.Index(i), item); err != nil {
				return nil, err
			}
		}
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, errors.Errorf("%s is not a finite number", path)
		}
	}
	return value, nil
}

func checkUniqueKeys(path *field.Path, value any) error {
	switch value := value.(type) {
	case yaml.MapSlice:
		seen := make(map[string]bool, len(value))
		for _, item := range value {
			name := fmt.Sprint(item.Key)
			if seen[name] {
				return errors.Errorf("the key %s appears twice", path.Child(name))
			}
			seen[name] = true
			if err := checkUniqueKeys(path.Child(name), item.Value); err != nil {
				return err
			}
		}
	case []any:
		for i, item := range value {
			if err := checkUniqueKeys(path.Index(i), item); err != nil {
				return err
			}
		}
	}
	return nil
}
