package machineconfig

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

const (
	maxDepth = 64

	// maxItems bounds documents, lists and objects: machinery and the YAML decoder
	// compare each of their items with each other.
	maxItems = 1000

	// Each pair of braces can double the time that checking a CEL expression takes.
	maxExpression, maxBraces = 1024, 4
)

// A safeError quotes nothing of the text.
type safeError string

func (e safeError) Error() string { return string(e) }

const (
	errExpands  safeError = "its aliases expand beyond the limit on patches; write it with fewer"
	errDeep     safeError = "it is nested more than 64 levels deep, or an alias contains itself; flatten it"
	errWide     safeError = "it has more than 1000 documents, or as many items in one list or object; use fewer"
	errList     safeError = "it is a list, as a JSON patch is, which Talos refuses for configs of several documents; write a strategic merge patch"
	errNotAFile safeError = "it is plain text and no YAML object; a patch cannot name a file: put the file's content here"
)

func errAt(n *yaml.Node, problem string) error {
	return safeError(fmt.Sprintf("line %d: %s", n.Line, problem))
}

// A limitCheck bounds the work that decoding a YAML text would be.
type limitCheck struct {
	// size and values are those of the text with its aliases expanded.
	size, values int

	// secrets has every scalar value, if they are to be collected.
	collect bool
	secrets []Secret
}

func (s *limitCheck) parse(data []byte) ([]*yaml.Node, error) {
	if bytes.HasPrefix(data, []byte("@")) {
		return nil, errNotAFile
	}
	var docs []*yaml.Node
	for dec := yaml.NewDecoder(bytes.NewReader(data)); len(docs) <= maxItems; {
		doc := &yaml.Node{}
		if err := dec.Decode(doc); errors.Is(err, io.EOF) {
			return docs, nil
		} else if err != nil && strings.Contains(err.Error(), "exceeded max depth") {
			return nil, errDeep
		} else if err != nil {
			return nil, err
		}
		for _, top := range doc.Content {
			if top.Kind == yaml.SequenceNode {
				return nil, errList
			}
			if top.Kind == yaml.ScalarNode && top.Tag != "!!null" {
				return nil, errNotAFile
			}
		}
		if err := s.walk(doc, "", 0); err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	return nil, errWide
}

// walk is given the nearest key above a value.
func (s *limitCheck) walk(n *yaml.Node, key string, depth int) error {
	s.values++
	switch s.size += len(n.Value) + 1; {
	case s.size > 2*v1alpha1.MaxPatchBytes:
		return errExpands
	case depth > maxDepth:
		return errDeep
	case n.Alias != nil:
		return s.walk(n.Alias, key, depth+1)
	case n.Kind == yaml.MappingNode:
		return s.mapping(n, depth)
	case len(n.Content) > maxItems:
		return errWide
	case n.Tag == "!!binary":
		return errAt(n, "a binary value cannot be checked; write it as text")
	case key == "match" && (len(n.Value) > maxExpression || strings.Count(n.Value, "{") > maxBraces):
		return errAt(n, fmt.Sprintf("the expression is too costly to check; use at most %d characters and %d pairs of braces", maxExpression, maxBraces))
	// What names a document's type is no secret, and would be masked all over a config.
	case s.collect && n.Value != "" && n.Value != "v1alpha1" && (key != "kind" || depth > 2):
		s.secrets = append(s.secrets, Secret{key, n.Value})
	}
	for _, child := range n.Content {
		if err := s.walk(child, key, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (s *limitCheck) mapping(n *yaml.Node, depth int) error {
	if len(n.Content) > 2*maxItems {
		return errWide
	}
	// The decoder would word an error for each pair of equal keys.
	seen := make(map[string]bool, len(n.Content)/2)
	for i := 0; i+1 < len(n.Content); i += 2 {
		key := n.Content[i]
		if key.Kind != yaml.ScalarNode || key.Tag == "!!binary" {
			return errAt(key, "a key is not plain text; put it, or a template's braces, in quotes")
		}
		if seen[key.Value] {
			return errAt(key, "this key is in its object twice; remove one, or put --- between two documents")
		}
		seen[key.Value] = true
		s.size += len(key.Value) + 1
		if err := s.walk(n.Content[i+1], key.Value, depth+1); err != nil {
			return err
		}
	}
	return nil
}
