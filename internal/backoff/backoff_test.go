package backoff

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

func TestDue(t *testing.T) {
	now := time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)
	retries := func(in time.Duration, rounds int) record.Retries {
		return record.Retries{At: map[string]time.Time{"server": now.Add(in)}, Rounds: map[string]int{"pool": rounds}}
	}
	after := func(rounds int) record.Retries { return record.Retries{Rounds: map[string]int{"pool": rounds}} }
	cases := map[string]struct {
		reason  string
		args    record.Retries
		wantDue bool
		want    record.Retries
	}{
		"First":      {reason: "The first failure waits a minute.", want: retries(time.Minute, 1)},
		"Third":      {reason: "The wait doubles with each round of the group.", args: after(2), want: retries(4*time.Minute, 3)},
		"Longest":    {reason: "It stops at an hour.", args: after(40), want: retries(time.Hour, 41)},
		"Waiting":    {reason: "A time that is set does not move.", args: retries(time.Second, 3), want: retries(time.Second, 3)},
		"Due":        {reason: "Its time has come.", args: retries(0, 3), wantDue: true, want: retries(0, 3)},
		"ClockAhead": {reason: "A time beyond the longest wait is not believed.", args: retries(48*time.Hour, 1), want: retries(2*time.Minute, 2)},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			s := New(tc.args, now)
			due := s.Due("server", "pool")
			if diff := cmp.Diff([]any{tc.wantDue, tc.want}, []any{due, s.Retries()}); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
