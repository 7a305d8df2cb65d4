package render

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type fields = map[string]any

// checkError compares text, because the message is what the user gets.
func checkError(t *testing.T, reason, want string, got error) {
	t.Helper()
	if (got != nil) != (want != "") || (got != nil && !strings.Contains(got.Error(), want)) {
		t.Errorf("%s\nwant an error that says %q, got %v", reason, want, got)
	}
}

func TestRead(t *testing.T) {
	type want struct {
		objects []fields
		err     string
	}
	two := want{objects: []fields{{"a": "x"}, {"b": "z"}}}
	cases := map[string]struct {
		reason, args string
		want         want
	}{
		"EmptyDocuments": {reason: "Helm writes documents that have only a comment.", args: "---\n# none\n---\na: x\n...\n--- {b: z}\n---\n", want: two},
		"Notepad":        {reason: "A byte order mark and CRLF change nothing.", args: "\ufeffa: x\r\n---\r\nb: z\r\n", want: two},
		"LoneCR":         {reason: "It ends a line, so the second object is not lost.", args: "a: x\r---\rb: z\r", want: two},
		"LineSeparator":  {reason: "So does U+2028.", args: "a: x\n\u2028---\nb: z\n", want: two},
		"UTF16":          {reason: "PowerShell writes it.", args: "\xff\xfea\x00:\x00 \x00\xeb\x00", want: want{objects: []fields{{"a": "ë"}}}},
		"List":           {reason: "kubectl get writes one.", args: "kind: List\nitems: [{a: x}, {b: z}]", want: two},
		"JSONStream":     {reason: "jq writes no --- between objects.", args: `{"a": "x"} {"b": "z"}`, want: two},
		"JSONDocuments":  {reason: "JSON objects can be YAML documents.", args: "{\"a\": \"x\"}\n---\n{\"b\": \"z\"}", want: two},
		"JSONEscapes":    {reason: "Python escapes emoji as surrogate pairs.", args: `{"a": "\ud83d\ude80\/"}`, want: want{objects: []fields{{"a": "🚀/"}}}},
		"Scalars": {
			reason: "kubectl reads YAML 1.1, keeps a date as text, and turns keys into text.",
			args:   `{a: no, b: "no", c: 0644, d: 2026-01-02, e: 1.30, f: ~, 80: x, on: x}`,
			want:   want{objects: []fields{{"a": false, "b": "no", "c": 420.0, "d": "2026-01-02", "e": 1.3, "f": nil, "80": "x", "true": "x"}}},
		},
		"MergeKey": {
			reason: "Overriding a merged key does not repeat it.", args: "a: &a {b: x, c: x}\nd: {<<: *a, c: z}",
			want: want{objects: []fields{{"a": fields{"b": "x", "c": "x"}, "d": fields{"b": "x", "c": "z"}}}},
		},

		"KeyTwice":       {reason: "One value would be lost.", args: "a: x\n---\nb: [{}, {c: 1, c: 2}]", want: want{err: "object 2: the key b[1].c appears twice"}},
		"KeyTwiceInJSON": {reason: "The same holds for JSON.", args: `{"a": {"b": 1, "b": 2}}`, want: want{err: "a.b appears twice"}},
		"KeyInTwoTypes":  {reason: "Both become the same text.", args: `{80: a, "80": b}`, want: want{err: "80 appears twice"}},
		"NullKey":        {reason: "JSON has no such key.", args: "a: {null: b}", want: want{err: "a.null needs quotes"}},
		"Infinity":       {reason: "JSON has no such number.", args: "a: .inf", want: want{err: "a is not a finite number"}},
		"TextAfterEnd":   {reason: "kubectl would drop the second object.", args: "  a: x\nb: z\n", want: want{err: "put --- between"}},
		"NotAnObject":    {reason: "A manifest is an object.", args: "[]", want: want{err: "not an object"}},
		"Latin1":         {reason: "The encoding is not guessed, and the letter is not replaced.", args: "{\"a\": \"Zo\xeb x\"}", want: want{err: "not UTF-8"}},
		"AliasLoop":      {reason: "It would never end.", args: "a: &a [*a]", want: want{err: "contains itself"}},
		"ManyAliases": {
			reason: "A small file must not expand without bound.",
			args:   "a: &a [" + strings.Repeat("x,", 100) + "]\nb: &b [" + strings.Repeat("*a,", 100) + "]\nc: [" + strings.Repeat("*b,", 100) + "]",
			want:   want{err: "excessive aliasing"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			objects, err := Read(strings.NewReader(tc.args))
			checkError(t, tc.reason, tc.want.err, err)
			var got []fields
			for _, v := range objects {
				got = append(got, v.Map())
			}
			if diff := cmp.Diff(tc.want.objects, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
