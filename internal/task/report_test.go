package task

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOneLine(t *testing.T) {
	cases := map[string]struct{ reason, args, want string }{
		"Fits":        {"Text of the full length is kept.", "0123456789", "0123456789"},
		"Lines":       {"Breaks and control characters become one space.", " a\r\n\tb\x1b\u2028c\n", "a b c"},
		"InvalidUTF8": {"A status must be valid UTF-8.", "a\xffb", "a?b"},
		"TooLong":     {"The ellipsis counts towards the limit.", "0123456789a", "0123456..."},
		"CutInARune":  {"No character is split.", "012345\u20ac789", "012345..."},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, OneLine(tc.args, 10)); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
