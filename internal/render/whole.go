package render

import (
	"bytes"
	"encoding/json"
	"io"
	"regexp"

	"github.com/crossplane/function-sdk-go/errors"
	"go.yaml.in/yaml/v4"
)

// hiddenSeparator is a --- after a line break that YAML knows and the decoder does not.
var hiddenSeparator = regexp.MustCompile(`[\x{85}\x{2028}\x{2029}]---\s`)

// checkWhole refuses a file of which Kubernetes's decoder silently drops a part: it
// reads one object between two ---, and ignores what follows that object.
func checkWhole(data []byte) error {
	if at := hiddenSeparator.FindIndex(data); at != nil {
		return errors.Errorf("line %d: a Unicode line separator stands before ---; use a newline", bytes.Count(data[:at[0]], []byte("\n"))+1)
	}
	for dec := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		if err := dec.Decode(&doc); err != nil {
			// JSON objects need no --- between them, and the decoder reads them all.
			if errors.Is(err, io.EOF) || json.NewDecoder(bytes.NewReader(data)).Decode(new(any)) == nil {
				return nil
			}
			return errors.Wrap(err, "text follows the end of an object; indent it alike, or put --- between two objects")
		}
		if err := checkKeys(&doc); err != nil {
			return err
		}
	}
}

// checkKeys refuses a key that is there twice, of which the decoder would silently
// keep the last. Its strict mode would refuse an override of a merged anchor too.
func checkKeys(n *yaml.Node) error {
	lines := map[string]int{}
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 && child.Value != "<<" {
			if first, twice := lines[child.Value]; twice {
				return errors.Errorf("line %d: the key %s is on line %d too; remove one, or put --- between two objects", child.Line, child.Value, first)
			}
			lines[child.Value] = child.Line
		}
		if err := checkKeys(child); err != nil {
			return err
		}
	}
	return nil
}
