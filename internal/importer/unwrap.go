package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossplane/function-sdk-go/errors"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxWrapping is how often a config may be text inside another document.
const maxWrapping = 3

const whichFile = "give it a control plane's, such as the output of `talosctl -n CONTROL_PLANE get machineconfig v1alpha1 -o yaml`"

var (
	// heredoc starts what terraform output prints of a text of several lines. It adds underscores until no line of the text is the same.
	heredoc = regexp.MustCompile(`<<-?(EOT_*)\n$`)

	lineNumber = regexp.MustCompile(`line \d+`)
)

// A candidate is the text of one machine config, and its documents.
type candidate struct {
	text string
	docs []*yaml.Node
}

// main returns the document that has machine and cluster, or nil.
func (c candidate) main() *yaml.Node {
	if i := slices.IndexFunc(c.docs, isMainDocument); i >= 0 {
		return c.docs[i]
	}
	return nil
}

func isMainDocument(doc *yaml.Node) bool { return child(doc, "machine", "type") != nil }

// unwrap finds the machine config in a file. Of several, it takes the first control plane's.
func unwrap(data []byte) (candidate, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) {
		return candidate{}, errors.New("the file is not UTF-8; save it in that encoding")
	}
	found, err := findConfigs(strings.ReplaceAll(string(data), "\r\n", "\n"), 0)
	switch {
	case len(found) > 0:
	case bytes.Contains(data, []byte("<sensitive>")):
		return candidate{}, errors.New("the file is no machine config: Terraform hid the value; use `terraform output -raw NAME`, or -json")
	case err != nil:
		// The parser quotes what it stumbles over.
		return candidate{}, errors.Errorf("the file is no machine config: it is no valid YAML or JSON (%s); %s", cmp.Or(lineNumber.FindString(err.Error()), "line 1"), whichFile)
	default:
		return candidate{}, errors.New("the file is no machine config: it has no machine.type; " + whichFile)
	}
	idOf := func(c candidate) string { return scalar(child(c.main(), "cluster", "id")) }
	if slices.ContainsFunc(found, func(c candidate) bool { return idOf(c) != idOf(found[0]) }) {
		return candidate{}, errors.New("the file has the machine configs of several clusters; give it only one")
	}
	isControlPlane := func(c candidate) bool { return scalar(child(c.main(), "machine", "type")) == typeControlPlane }
	chosen := found[max(0, slices.IndexFunc(found, isControlPlane))]
	if len(slices.DeleteFunc(slices.Clone(chosen.docs), func(doc *yaml.Node) bool { return !isMainDocument(doc) })) > 1 {
		return candidate{}, errors.New("the file has several machine configs in a row; give it only one control plane's")
	}
	return chosen, nil
}

// findConfigs returns the text itself if it is a config, and otherwise those inside it.
func findConfigs(text string, depth int) ([]candidate, error) {
	if depth > maxWrapping || !strings.Contains(text, "machine") {
		return nil, nil
	}
	text = jsonToYAML(text)
	docs, err := parseDocuments(text)
	if whole := (candidate{text, docs}); whole.main() != nil {
		return []candidate{whole}, nil
	}
	var found []candidate
	for i, doc := range docs {
		found = append(found, configsIn(withSpecAsText(doc, docs[i+1:]), depth)...)
	}
	if len(found) == 0 {
		for _, body := range heredocs(text) {
			inner, _ := findConfigs(dedent(body), depth+1)
			found = append(found, inner...)
		}
	}
	return found, err
}

// withSpecAsText rewrites a resource as older releases of talosctl print it: with the
// config's main document as its spec, and the other documents after it.
func withSpecAsText(resource *yaml.Node, following []*yaml.Node) *yaml.Node {
	spec := child(resource, "spec")
	if !isMainDocument(spec) {
		return resource
	}
	if next := slices.IndexFunc(following, func(doc *yaml.Node) bool { return child(doc, "spec") != nil }); next >= 0 {
		following = following[:next]
	}
	if text, err := encodeDocuments(slices.Concat([]*yaml.Node{spec}, following)...); err == nil {
		*spec = *textNode(text)
	}
	return resource
}

func heredocs(text string) []string {
	var bodies, lines []string
	var end string
	for line := range strings.Lines(text) {
		switch {
		case end == "":
			if match := heredoc.FindStringSubmatch(line); match != nil {
				end, lines = match[1], nil
			}
		case strings.TrimSpace(line) == end:
			bodies, end = append(bodies, strings.Join(lines, "")), ""
		default:
			lines = append(lines, line)
		}
	}
	return bodies
}

// configsIn returns the configs that are text anywhere in a document, as in a Talos resource or Terraform's JSON.
func configsIn(n *yaml.Node, depth int) []candidate {
	// A node also has the config that it would boot with, which may be staged and not yet in force.
	if scalar(child(n, "metadata", "id")) == "persistent" {
		return nil
	}
	found, _ := findConfigs(scalar(n), depth+1)
	for _, item := range n.Content {
		found = append(found, configsIn(item, depth)...)
	}
	return found
}

// jsonToYAML makes a document of each value in a stream of JSON, or of each item in its lists. It leaves other text as it is.
func jsonToYAML(text string) string {
	dec := json.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	var docs []string
	for {
		var value any
		if err := dec.Decode(&value); errors.Is(err, io.EOF) {
			return strings.Join(docs, "\n---\n")
		} else if err != nil {
			return text
		}
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			doc, _ := json.Marshal(item) // it has just been decoded
			docs = append(docs, string(doc))
		}
	}
}

// dedent removes the first line's indentation from every line.
func dedent(text string) string {
	indent := text[:len(text)-len(strings.TrimLeft(text, " "))]
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(strings.TrimPrefix(line, indent))
	}
	return out.String()
}
