package record

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestDecodeCluster(t *testing.T) {
	cases := map[string]struct{ reason, args, wantErr string }{
		"Least":         {reason: "A format and a contract are enough.", args: `{"format":1,"contract":"v1.13"}`},
		"UnknownField":  {reason: "A later release may add fields to the same format.", args: `{"format":1,"contract":"v1.13","later":1}`},
		"LaterFormat":   {reason: "A later format is named, even if its fields have other types.", args: `{"format":3,"contract":[]}`, wantErr: "later release"},
		"NoFormat":      {reason: "Any other JSON must not pass for an empty record.", args: `{}`, wantErr: "no format"},
		"NoContract":    {reason: "Configs cannot be made without it.", args: `{"format":1}`, wantErr: "no config contract"},
		"PhasePastLast": {reason: "It would pass for a removed node.", args: `{"format":1,"contract":"v1.13","pools":{"a":{"nodes":[{"n":1,"phase":99}]}}}`, wantErr: "phase"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			_, err := DecodeCluster(tc.args)
			if (err == nil) != (tc.wantErr == "") || !strings.Contains(fmt.Sprint(err), tc.wantErr) {
				t.Errorf("%s\nwant an error with %q, got %v", tc.reason, tc.wantErr, err)
			}
		})
	}
}

// Go names may change. The names in these texts may not.
func TestStoredNames(t *testing.T) {
	const applied = `{"config":"r","talos":"t","schematic":"s","kubelet":"k","components":"c","mesh":true,"encryption":"on","fixed":"f","front":"e"}`
	const node = `{"format":1,"pool":"a","site":"eu","n":1,"ip":"10.0.0.2","slot":1,"shape":{"zone":"x"},"server":"7","phase":60,"applied":` + applied + `,"dirty":true,"guessed":true}`
	const cluster = `{"format":1,"contract":"v1.13","fixed":{"a":"b"},"sites":{"eu":{"cidr":"10.0.0.0/24","fixed":{"a":"b"}}},` +
		`"pools":{"a":{"nodes":[{"n":1,"leaving":true,"halfRemoved":true,"unproven":true,"dropped":true}]}},"founder":"n",` +
		`"progress":{"steps":[{"name":"s","kind":"check","serial":1,"key":"k","round":"r"}],"synced":{"components":"c"},` +
		`"health":{"round":"r","after":"n","findings":{"n":{"talos":"t","kubelet":"k","reason":"r"}},"fault":12},"misses":{"n":1}}}`
	n, nodeErr := DecodeNode(node)
	c, clusterErr := DecodeCluster(cluster)
	if diff := cmp.Diff([]any{node, cluster, nil, nil}, []any{Encode(n), Encode(c), nodeErr, clusterErr}); diff != "" {
		t.Errorf("a record does not survive being read and written: -want, +got:\n%s", diff)
	}
}

func TestElapsed(t *testing.T) {
	now := time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)
	cases := map[string]struct {
		reason string
		since  time.Duration
		want   bool
	}{
		"NotYet":        {"The wait goes on.", -59 * time.Second, false},
		"Exactly":       {"The wait is over.", -time.Minute, true},
		"SlightlyAhead": {"Clocks differ a little.", time.Minute, false},
		"FarAhead":      {"A wrong clock must not stop everything until its time has come.", time.Hour, true},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if got := Elapsed(now.Add(tc.since), now, time.Minute); got != tc.want {
				t.Errorf("%s\nwant %t, got %t", tc.reason, tc.want, got)
			}
		})
	}
}
