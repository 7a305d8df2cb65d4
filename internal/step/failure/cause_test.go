package failure

import (
	"context"
	"errors"
	"fmt"
	"net"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func TestCause(t *testing.T) {
	type want struct{ Log, Cause string }
	cases := map[string]struct {
		reason string
		args   error
		want   want
	}{
		"Nested": {
			reason: "Our own text is kept, through every wrapper.",
			args:   Final(WithCode(task.PeersDown, Wrapf(Errorf("%s is 100%% down", "w2"), "cannot update %s", "w1"))),
			want:   want{"cannot update w1: w2 is 100% down", "cannot update w1: w2 is 100% down"},
		},
		"Text": {
			reason: "An argument can differ between the log and the report.",
			args:   Errorf("bad %s%s", Text{Log: "swordfish", Report: "name"}, LogOnly(" at %d", 3)),
			want:   want{"bad swordfish at 3", "bad name"},
		},
		"ForeignWrapper": {
			reason: "Text that a library puts around our error is dropped.",
			args:   fmt.Errorf("swordfish: %w", Errorf("w2 is down")),
			want:   want{"swordfish: w2 is down", "w2 is down"},
		},
		"Unknown": {
			reason: "An error of an unknown kind gives no text, whatever the verb.",
			args:   Errorf("cannot parse: %v", errors.New("swordfish")),
			want:   want{"cannot parse: swordfish", "cannot parse: an error that the Job's log shows"},
		},
		"Kubernetes": {
			reason: "A webhook chooses both the message and the reason.",
			args:   &kerrors.StatusError{ErrStatus: metav1.Status{Code: 403, Reason: "swordfish", Message: "swordfish"}},
			want:   want{"swordfish", "the API server answers 403 Forbidden"},
		},
		"Talos": {
			reason: "Only the code is kept.",
			args:   status.Error(codes.Internal, "swordfish"),
			want:   want{"rpc error: code = Internal desc = swordfish", "Talos answers Internal"},
		},
		"TalosCertificate": {
			reason: "A bad certificate is not silence, and its message has a time.",
			args:   status.Error(codes.Unavailable, "x509: expired at 12:00"),
			want:   want{"rpc error: code = Unavailable desc = x509: expired at 12:00", "the TLS handshake fails"},
		},
		"Refused": {
			reason: "A dead host refuses one try and lets the next time out.",
			args:   &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED},
			want:   want{"dial: connection refused", "no answer"},
		},
		"TimedOut": {reason: "Both read the same.", args: context.DeadlineExceeded, want: want{"context deadline exceeded", "no answer"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, want{tc.args.Error(), Cause(tc.args)}); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
