package pki

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/crypto/ssh"
)

func rotatedAt(t *testing.T, first *PKI, at time.Time) Keys {
	t.Helper()
	data, err := first.withNewAuthorities(at)
	if err != nil {
		t.Fatal(err)
	}
	p, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return Keys{PKI: p, first: first}
}

func TestARotationKeepsTheDerivedKeys(t *testing.T) {
	_, first := testBundle(t)
	derived := func(k Keys) [][]byte {
		signer, err := ssh.ParsePrivateKey(k.SSHKey())
		if err != nil {
			t.Fatal(err)
		}
		return [][]byte{k.DigestKey(), k.SnapshotKey(), signer.PublicKey().Marshal()}
	}
	if diff := cmp.Diff(derived(Keys{PKI: first}), derived(rotatedAt(t, first, now))); diff != "" {
		t.Errorf("records, backups and Robot hold what was made with them (-want +got):\n%s", diff)
	}
}

func TestValidityWarnings(t *testing.T) {
	_, first := testBundle(t)
	cases := map[string]struct {
		reason        string
		rotated, when time.Time
		want          string
	}{
		"Young":     {reason: "Nothing expires within a year.", rotated: now, when: now},
		"Rotatable": {reason: "A rotation helps if only its authorities expire.", rotated: now.AddDate(-5, 0, 0), when: now.AddDate(4, 6, 0), want: "raise spec.pki.generation"},
		"Etcd":      {reason: "It does not renew the others.", rotated: now.AddDate(5, 0, 0), when: now.AddDate(9, 6, 0), want: "cannot rotate it"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := strings.Join(rotatedAt(t, first, tc.rotated).ValidityWarnings(tc.when).Warnings, "\n")
			if !strings.Contains(got, tc.want) || (got == "") != (tc.want == "") {
				t.Errorf("%s\nwant a warning with %q, got %q", tc.reason, tc.want, got)
			}
		})
	}
}

func TestStepClientTrustsNoEditedSecret(t *testing.T) {
	_, first := testBundle(t)
	k := Keys{PKI: first}
	_, sealed, err := k.StepClient(SealedClient{}, now)
	if err != nil {
		t.Fatal(err)
	}
	admin, err := k.AdminClient(Admin{}, 0, now)
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]struct {
		reason     string
		keys       Keys
		observed   SealedClient
		wantReused bool
	}{
		"Unchanged": {reason: "A task's bytes must stay the same.", keys: k, observed: sealed, wantReused: true},
		"OtherKey":  {reason: "The digest covers the key.", keys: k, observed: SealedClient{Cert: sealed.Cert, Key: admin.Key, Digest: sealed.Digest}},
		"Rotated":   {reason: "And the authority.", keys: rotatedAt(t, first, now), observed: sealed},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got, _, err := tc.keys.StepClient(tc.observed, now)
			if reused := cmp.Equal(got.Cert, tc.observed.Cert); err != nil || reused != tc.wantReused {
				t.Errorf("%s\nwant reuse to be %t, got %t and the error %v", tc.reason, tc.wantReused, reused, err)
			}
		})
	}
}
