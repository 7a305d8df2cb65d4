package step

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestScrub(t *testing.T) {
	const config = `version: v1alpha1
machine:
    type: worker
    token: abc123.0123456789abcdef
    env:
        PASSWORD: swordfish
        PROXY: http://user:s3cretpw@proxy.test
    files:
        - content: |
            -----BEGIN KEY-----
            TWFueSBoYW5kcyBtYWtl+/==
---
kind: KubeSpanConfig
`
	cases := map[string]struct {
		reason, args, want string
	}{
		"Validation": {
			reason: "A refusal keeps every word but those that are values.",
			args:   "2 errors occurred:\n\t* v1alpha1.Config: install disk is required\n\t* machine type worker needs no CA key\n",
			want:   "2 errors occurred: * v1alpha1.Config: install disk is required * machine type *** needs no CA key",
		},
		"Diff": {
			reason: "A diff goes whole.",
			args:   "this config change can't be applied in immediate mode\ndiff:\n+ PASSWORD: swordfish",
			want:   "this config change can't be applied in immediate mode",
		},
		"UnknownKeys": {
			reason: "Of quoted YAML only the keys stay.",
			args:   "unknown keys found during decoding:\nmachine:\n    files:\n        - content: |\n            TWFueSBoYW5kcyBtYWtl+/==\n            user:s3cretpw\n",
			want:   "unknown keys found during decoding: machine: files: content:",
		},
		"Quoted":    {reason: "A quotation may be any part of a value.", args: `invalid value "pw" and "a\"b"`, want: "invalid value *** and ***"},
		"Truncated": {reason: "The YAML parser quotes the start of a value.", args: "yaml errors:\n  line 4: cannot unmarshal !!str `abc123....` into int", want: "yaml errors: line 4: cannot unmarshal !!str *** into int"},
		"Bare":      {reason: "A value needs no quotes to be found.", args: "bad token abc123.0123456789abcdef.", want: "bad token ***"},
		"PlainWord": {reason: "A password may be a word.", args: "bad password swordfish", want: "bad password ***"},
		"InURL":     {reason: "A password may be part of a value.", args: "cannot parse http://user:s3cretpw@proxy.test", want: "cannot parse http:***:***"},
		"Kind":      {reason: "The kind says which document an old image does not know.", args: `"KubeSpanConfig" "v1alpha1": not registered`, want: `"KubeSpanConfig" ***: not registered`},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, scrub(tc.args, []byte(config))); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
