package pki

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

var now = time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)

func testBundle(tb testing.TB) ([]byte, *PKI) {
	tb.Helper()
	data, err := os.ReadFile("../../test/world/testdata/secrets.yaml")
	if err != nil {
		tb.Fatal(err)
	}
	p, err := Parse(data)
	if err != nil {
		tb.Fatal(err)
	}
	return data, p
}

func TestDecodeSmall(t *testing.T) {
	var keys strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&keys, "k%d: 1\n", i)
	}
	cases := map[string]struct {
		reason, args string
		want         bool
	}{
		"Small":       {reason: "An alias is no fault.", args: "a: &a {b: c}\nd: *a", want: true},
		"Long":        {reason: "It is not even parsed.", args: "a: " + strings.Repeat("x", maxSecretBytes)},
		"ManyKeys":    {reason: "The decoder would compare each with each.", args: keys.String()},
		"ManyAliases": {reason: "They count as what they expand to.", args: "a: &a [" + strings.Repeat("1,", 50) + "]\nb: [" + strings.Repeat("*a,", 50) + "]"},
		"Cycle":       {reason: "An alias may contain itself.", args: "a: &a [*a, *a]"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var into map[string]any
			if got := decodeSmall([]byte(tc.args), &into); got != tc.want {
				t.Errorf("%s\nwant %t, got %t", tc.reason, tc.want, got)
			}
		})
	}
}

func TestAdminClient(t *testing.T) {
	_, bundle := testBundle(t)
	p := Keys{PKI: bundle}
	issued, err := p.AdminClient(Admin{}, 1, now)
	if err != nil {
		t.Fatal(err)
	}
	revoked, err := p.AdminClient(Admin{}, 0, now)
	if err != nil {
		t.Fatal(err)
	}
	ofTalos, err := p.TalosClient(nil, now)
	if err != nil {
		t.Fatal(err)
	}
	const day = 24 * time.Hour
	cases := map[string]struct {
		reason     string
		observed   Client
		after      time.Duration
		wantReused bool
	}{
		"Young":          {reason: "A steady state has no writes.", observed: issued, after: 240 * day, wantReused: true},
		"Old":            {reason: "It is renewed in the last third of its life.", observed: issued, after: 245 * day},
		"NotValidYet":    {reason: "The clock was ahead.", observed: issued, after: -day},
		"OtherAuthority": {reason: "The API server would refuse it.", observed: ofTalos},
		"Revoked":        {reason: "Its group is of another generation.", observed: revoked},
		"OtherKey":       {reason: "Nobody could use it.", observed: Client{Cert: issued.Cert, Key: ofTalos.Key}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			file, err := tc.observed.Kubeconfig("demo", "https://example.org:6443")
			if err != nil {
				t.Fatal(err)
			}
			got, err := p.AdminClient(p.ObservedAdmin(ReadKubeconfig(file)), 1, now.Add(tc.after))
			if reused := bytes.Equal(got.Cert, tc.observed.Cert); err != nil || reused != tc.wantReused {
				t.Errorf("%s\nwant reuse to be %t, got %t and the error %v", tc.reason, tc.wantReused, reused, err)
			}
		})
	}
}

func BenchmarkParse(b *testing.B) {
	data, p := testBundle(b)
	for name, fingerprint := range map[string]string{"New": "", "Known": p.Fingerprint()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := parseKnown(data, fingerprint); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
