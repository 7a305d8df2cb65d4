package importer

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"go.yaml.in/yaml/v4"
)

// Configs are handled as YAML trees, so that a value reaches its patch exactly as Talos wrote it.

// A setting is a value of a config that is kept or dropped as one: a scalar, a list, or a whole document beside the main one.
type setting struct {
	// path is the keys that lead to it, or a document's kind and name.
	path  []string
	value *yaml.Node

	isDocument bool
}

// key is the last of its path.
func (s setting) key() string { return s.path[len(s.path)-1] }

func (s setting) with(value *yaml.Node) setting {
	s.value = value
	return s
}

// auditPolicy is the one object that a patch replaces whole.
const auditPolicy = "cluster.apiServer.auditPolicy"

// settingsOf lists everything in a config's documents.
func settingsOf(docs []*yaml.Node) []setting {
	var settings []setting
	for _, doc := range docs {
		if isMainDocument(doc) {
			settings = appendSettings(settings, nil, doc)
			continue
		}
		path := []string{scalar(child(doc, "kind"))}
		if name := scalar(child(doc, "name")); name != "" {
			path = append(path, name)
		}
		settings = append(settings, setting{path, doc, true})
	}
	return settings
}

func appendSettings(settings []setting, path []string, n *yaml.Node) []setting {
	if n.Kind != yaml.MappingNode || len(n.Content) == 0 || strings.Join(path, ".") == auditPolicy {
		return append(settings, setting{path: path, value: n})
	}
	for pair := range slices.Chunk(n.Content, 2) {
		settings = appendSettings(settings, append(slices.Clip(path), pair[0].Value), pair[1])
	}
	return settings
}

// parseDocuments returns the top node of each document.
func parseDocuments(text string) ([]*yaml.Node, error) {
	var docs []*yaml.Node
	for dec := yaml.NewDecoder(strings.NewReader(text)); ; {
		var doc yaml.Node
		if err := dec.Decode(&doc); errors.Is(err, io.EOF) {
			return docs, nil
		} else if err != nil {
			return nil, err
		}
		docs = append(docs, doc.Content...)
	}
}

func encodeDocuments(docs ...*yaml.Node) (string, error) {
	var out bytes.Buffer
	enc := yaml.NewEncoder(&out)
	enc.SetIndent(2)
	for _, doc := range docs {
		if err := enc.Encode(doc); err != nil {
			return "", err
		}
	}
	err := enc.Close()
	return out.String(), err
}

// child returns the value at a path of keys, or nil.
func child(n *yaml.Node, path ...string) *yaml.Node {
	if n == nil || len(path) == 0 {
		return n
	}
	if n.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(n.Content, 2) {
			if pair[0].Value == path[0] {
				return child(pair[1], path[1:]...)
			}
		}
	}
	return nil
}

// put sets a path of keys that is not set yet.
func put(n *yaml.Node, path []string, value *yaml.Node) {
	if len(path) == 1 {
		n.Content = append(n.Content, textNode(path[0]), value)
		return
	}
	if child(n, path[0]) == nil {
		put(n, path[:1], &yaml.Node{Kind: yaml.MappingNode})
	}
	put(child(n, path[0]), path[1:], value)
}

// scalar is empty for anything else, and for null.
func scalar(n *yaml.Node) string {
	if n == nil || n.Kind != yaml.ScalarNode || n.ShortTag() == "!!null" {
		return ""
	}
	return n.Value
}

// texts returns the items of a list, or a scalar as the only one.
func texts(n *yaml.Node) []string {
	if n == nil || n.Kind != yaml.SequenceNode {
		return when(scalar(n) != "", scalar(n))
	}
	var out []string
	for _, item := range n.Content {
		out = append(out, scalar(item))
	}
	return out
}

func isEmpty(n *yaml.Node) bool { return n == nil || (len(n.Content) == 0 && scalar(n) == "") }

func equal(a, b *yaml.Node) bool {
	return a != nil && b != nil && a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, equal)
}

func textNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

func listNode(items []*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items}
}

// textsNode is the reverse of texts.
func textsNode(values []string) *yaml.Node {
	if len(values) == 1 {
		return textNode(values[0])
	}
	list := listNode(nil)
	for _, value := range values {
		list.Content = append(list.Content, textNode(value))
	}
	return list
}

// split sorts a list's items by a test.
func split(list *yaml.Node, test func(*yaml.Node) bool) (passed, failed []*yaml.Node) {
	for _, item := range list.Content {
		if test(item) {
			passed = append(passed, item)
		} else {
			failed = append(failed, item)
		}
	}
	return passed, failed
}
