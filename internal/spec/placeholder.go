package spec

import "strings"

// placeholderMark starts a value that the import command could not know.
const placeholderMark = "FILL-IN:"

// Placeholder returns a value that Load refuses in any field, with the advice to put what there.
func Placeholder(what string) string { return placeholderMark + " " + what }

// placeholderError returns "" unless the value is a placeholder.
func placeholderError(value any) string {
	text, _ := value.(string)
	text = strings.TrimSpace(text)
	if len(text) < len(placeholderMark) || !strings.EqualFold(text[:len(placeholderMark)], placeholderMark) {
		return ""
	}
	what := strings.TrimSpace(text[len(placeholderMark):min(len(text), maxTextBytes)])
	return "it is still a placeholder; replace all of it, " + placeholderMark + " included, with " + what
}
