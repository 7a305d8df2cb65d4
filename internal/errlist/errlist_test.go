package errlist

import (
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/siderolabs/talos/pkg/machinery/config/generate/secrets"
)

func TestMessages(t *testing.T) {
	a, b := errors.New("a"), errors.New("b")
	cases := map[string]struct {
		reason string
		args   error
		want   []string
	}{
		"Nil":       {reason: "There is nothing to say."},
		"Lines":     {reason: "One error is one line.", args: errors.New("a\n\n\tb"), want: []string{"a; b"}},
		"Context":   {reason: "Each error of a list keeps what it was wrapped in.", args: fmt.Errorf("doc: %w", errors.Join(a, errors.Join(b))), want: []string{"doc: a", "doc: b"}},
		"NoList":    {reason: "An error that wraps two keeps its own words.", args: fmt.Errorf("%w before %w", a, b), want: []string{"a before b"}},
		"Machinery": {reason: "Its lists are no errors.Join.", args: (&secrets.Bundle{}).Validate(), want: []string{"cluster is required", "secrets is required", "trustdinfo is required", "certs is required"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, Messages(tc.args)); diff != "" {
				t.Errorf("%s\n(-want +got):\n%s", tc.reason, diff)
			}
		})
	}
}
