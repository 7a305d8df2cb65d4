// Package digest makes the short hashes in names, records and annotations. Their inputs
// are part of the stored format: another hash renames a resource or restarts a rollout.
package digest

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Hash returns the first digits of a SHA-256 digest, in hexadecimal.
func Hash(digits int, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])[:digits]
}

// A Key is a secret of one cluster. Names, annotations, records and chart values that must
// change with a password or token take a digest made with it. A plain Hash would let anyone
// who can read them test guesses.
type Key []byte

// Hash returns the first digits of a keyed digest, in hexadecimal. Without a key they are zeros.
func (k Key) Hash(digits int, parts ...string) string {
	if len(k) == 0 {
		return strings.Repeat("0", digits)
	}
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(mac.Sum(nil))[:digits]
}
