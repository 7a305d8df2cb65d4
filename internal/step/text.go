package step

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// firstFew joins the first three names, and counts the rest.
func firstFew(names []string) string {
	const few = 3
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}

// mentioned returns those of the words that occur in the text. It gets the
// useful part out of another program's message without quoting that.
func mentioned(text string, words ...string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return !regexp.MustCompile(`\b` + regexp.QuoteMeta(word) + `\b`).MatchString(text)
	})
}
