package machineconfig

import (
	"bytes"
	"encoding/base64"
	"strings"

	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"go.yaml.in/yaml/v4"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// telling is the length from which a value is known by itself, under any key.
const telling = 6

// A Secret is a value that must not be shown, and the key that it had in a patch.
type Secret struct{ key, value string }

// Values lists what a Secret's key could be known by in a config: the whole of it,
// and if it is YAML each value.
func Values(data []byte) []Secret {
	limits := &limitCheck{collect: true}
	_, _ = limits.parse(data) // what is no YAML is one value
	return append(limits.secrets, Secret{value: object.DecodeText(data)})
}

// Redact masks what machinery knows to be secret in a config, and the given values.
// A config that cannot be read is masked whole.
func Redact(config []byte, secrets []Secret, mask string) string {
	if _, err := (&limitCheck{}).parse(config); err != nil {
		return mask
	}
	cfg, err := configloader.NewFromBytes(config)
	if err != nil {
		return mask
	}
	if config, err = Encode(cfg.RedactSecrets(mask).Documents()); err != nil {
		return mask
	}
	values := map[Secret]bool{{value: base64.StdEncoding.EncodeToString([]byte(mask))}: true}
	for _, s := range secrets {
		if len(s.value) >= telling {
			s.key = ""
		}
		values[s] = true
	}
	var docs []string
	for dec := yaml.NewDecoder(bytes.NewReader(config)); ; {
		var doc yaml.Node
		if dec.Decode(&doc) != nil {
			return strings.Join(docs, "---\n")
		}
		maskValues(&doc, "", values, mask)
		text, err := yaml.Marshal(&doc)
		if err != nil {
			return mask
		}
		docs = append(docs, string(text))
	}
}

func maskValues(n *yaml.Node, key string, values map[Secret]bool, mask string) {
	if n.Kind == yaml.ScalarNode && n.Value != "" && (values[Secret{value: n.Value}] || values[Secret{key, n.Value}]) {
		n.SetString(mask)
		n.Style = 0
	}
	for i, child := range n.Content {
		if n.Kind != yaml.MappingNode {
			maskValues(child, key, values, mask)
		} else if i%2 == 1 {
			maskValues(child, n.Content[i-1].Value, values, mask)
		}
	}
}
