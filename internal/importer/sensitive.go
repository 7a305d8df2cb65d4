package importer

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// These err towards a Secret, where a harmless value does no harm.
const secretWords = `(?i:token|secret|passw|passphrase|credential|bearer|(^|[-_.])(pass|pwd|psk|auth)(\b|_)|(api|private|access|auth|license|encryption|signing|[-_.])key)`

var (
	secretName = regexp.MustCompile(secretWords)

	// secretText is an assignment to such a name, a URL with a user or a query, a private key, a header or a UUID.
	secretText = regexp.MustCompile(secretWords + `[-\w.]*["']? ?[=:]|://[^/\s]*@|://\S*\?|\S:\S+@|PRIVATE KEY|AGE-SECRET-KEY|(?i:bearer|basic) \S|[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-`)

	longWord   = regexp.MustCompile(`[A-Za-z0-9]{16,}`)
	longBase64 = regexp.MustCompile(`[-A-Za-z0-9+/_]{32,}`)
)

// looksSecret reports whether a text may be or hold a key, a token or a password.
func looksSecret(text string) bool {
	const digits, upper = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	hasDigitAndLetter := func(word string) bool { return strings.ContainsAny(word, digits) && strings.Trim(word, digits) != "" }
	isMixed := func(word string) bool {
		return strings.ContainsAny(word, digits) && strings.ContainsAny(word, upper) && word != strings.ToUpper(word)
	}
	return secretText.MatchString(text) ||
		slices.ContainsFunc(longWord.FindAllString(text, -1), hasDigitAndLetter) || slices.ContainsFunc(longBase64.FindAllString(text, -1), isMixed)
}

// mayHoldSecret judges a value by its content, and by the keys that lead to it and that it has.
func mayHoldSecret(keys []string, n *yaml.Node) bool {
	if slices.ContainsFunc(keys, looksSecret) {
		return true
	}
	switch n.Kind {
	case yaml.MappingNode:
		for pair := range slices.Chunk(n.Content, 2) {
			if mayHoldSecret(append(slices.Clip(keys), pair[0].Value), pair[1]) {
				return true
			}
		}
		return false
	case yaml.SequenceNode:
		return slices.ContainsFunc(n.Content, func(item *yaml.Node) bool { return mayHoldSecret(keys, item) })
	default:
		isTrivial := slices.Contains([]string{"", "true", "false", "0", "1"}, scalar(n))
		return !isTrivial && (looksSecret(n.Value) || slices.ContainsFunc(keys, secretName.MatchString))
	}
}
