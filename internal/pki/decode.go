package pki

import "go.yaml.in/yaml/v4"

// These are many times what a bundle, a kubeconfig or a talosconfig has.
const (
	maxSecretBytes = 64 << 10

	// maxSecretValues counts keys and values, with aliases expanded. The decoder compares each key of an object with each other.
	maxSecretValues = 1000
)

// decodeSmall reads a Secret of the function's own, which anyone in the namespace may have edited.
func decodeSmall(data []byte, into any) bool {
	var doc yaml.Node
	if len(data) > maxSecretBytes || yaml.Unmarshal(data, &doc) != nil {
		return false
	}
	return valuesLeft(&doc, maxSecretValues) >= 0 && doc.Decode(into) == nil
}

// valuesLeft takes a node's values from a budget. It stops once that is negative, so it ends even if an alias contains itself.
func valuesLeft(n *yaml.Node, budget int) int {
	if budget--; budget >= 0 && n.Alias != nil {
		return valuesLeft(n.Alias, budget)
	}
	for _, child := range n.Content {
		if budget < 0 {
			break
		}
		budget = valuesLeft(child, budget)
	}
	return budget
}
