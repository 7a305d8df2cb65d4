package object

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DecodeText returns a token or a password as it was typed, whichever editor or shell
// saved it: PowerShell writes UTF-16, Notepad a byte order mark, and echo a newline.
func DecodeText(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // these replace what they cannot read
	return strings.ToValidUTF8(strings.TrimSpace(string(text)), "?")
}
