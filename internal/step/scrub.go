package step

import (
	"bytes"
	"regexp"
	"strings"
)

var (
	quoted  = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`")
	word    = regexp.MustCompile(`[\w+/=.@-]{6,}`)
	yamlKey = regexp.MustCompile(`^[\s-]*([A-Za-z][\w.]{0,40}):(?: |$)`)
)

// scrub keeps what a refusal says, and drops what it repeats of the document: any
// diff, the values of quoted YAML, quotations, and words that occur in a value.
func scrub(refusal string, document []byte) string {
	refusal, _, _ = strings.Cut(refusal, "diff:")
	var kept []string
	for i, line := range strings.Split(refusal, "\n") {
		line = strings.TrimSpace(line)
		if i == 0 || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "line ") {
			kept = append(kept, mask(line, document))
		} else if key := yamlKey.FindStringSubmatch(line); key != nil {
			kept = append(kept, key[1]+":")
		}
	}
	return strings.Join(kept, " ")
}

func mask(line string, document []byte) string {
	has := func(s string) bool { return bytes.Contains(document, []byte(s)) }
	// The names of fields and kinds are what makes a refusal useful.
	harmless := func(s string) bool { return has("kind: "+s+"\n") || has(" "+s+":\n") || has(" "+s+": ") }
	line = quoted.ReplaceAllStringFunc(line, func(q string) string {
		if harmless(q[1 : len(q)-1]) {
			return q
		}
		return "***"
	})
	return word.ReplaceAllStringFunc(line, func(w string) string {
		ordinaryWord := len(w) < 16 && strings.Trim(w, "abcdefghijklmnopqrstuvwxyz") == ""
		wholeValue := has(": " + w + "\n")
		maybeSecret := wholeValue || !ordinaryWord
		if maybeSecret && !harmless(w) && has(strings.TrimRight(w, ".")) {
			return "***"
		}
		return w
	})
}
