package hetzner

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMemberStatus(t *testing.T) {
	const ready, failed = `{"server_number":321,"status":"ready"}`, `{"status": "failed", "server_number": 4321}`
	type args struct {
		body   string
		server int64
	}
	cases := map[string]struct {
		reason string
		args   args
		want   string
	}{
		"Listed":       {"Each member has its own status.", args{`{"id":7,"server":[` + ready + `,` + failed + `]}`, 4321}, "failed"},
		"PartOfNumber": {"Its digits may occur in another member's number.", args{`{"id":7,"server":[` + failed + `,` + ready + `]}`, 321}, "ready"},
		"SameAsID":     {"The vSwitch's id may be the same number.", args{`{"id":321,"status":"x","server":[` + ready + `]}`, 321}, "ready"},
		"OnlyInOthers": {"That makes no server a member.", args{`{"id":32,"server":[` + ready + `]}`, 32}, ""},
		"Absent":       {"A server that is not listed has no status.", args{`{"id":7,"server":[` + ready + `]}`, 5}, ""},
		"NotJSON":      {"Nor has one in a reply that cannot be read.", args{`{ error 321`, 321}, ""},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, memberStatus(tc.args.body, tc.args.server)); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
