package failure

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"google.golang.org/grpc/codes"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
)

// An error has two texts. Error() is for the Job's log. Cause is for the step's report, which ends
// up in the status of the cluster and of its claim. A cause therefore takes no text from errors of
// other programs: those can quote a machine config or a Secret, and they hold ports and times that
// change from try to try.

// A Reportable error has a text that is fit for the report.
type Reportable interface {
	error
	ReportedCause() string
}

type reportableError struct {
	error
	cause string
}

func (e reportableError) Unwrap() error         { return e.error }
func (e reportableError) ReportedCause() string { return e.cause }

// A Text is an argument of Errorf that reads differently in the log and in the report.
type Text struct{ Log, Report string }

func (t Text) String() string { return t.Log }

// LogOnly is a Text that the report leaves out.
func LogOnly(format string, args ...any) Text { return Text{Log: fmt.Sprintf(format, args...)} }

// Errorf is fmt.Errorf for an error that is Reportable. In the cause, an argument that is an error
// appears as its Cause, and a Text as its Report. Every other argument appears as it is, so pass
// a value as a Text if it comes from a config or a Secret, or changes while the problem does not.
func Errorf(format string, args ...any) error {
	reported := slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Text:
			reported[i] = arg.Report
		case error:
			reported[i] = Cause(arg)
		}
	}
	return reportableError{
		error: fmt.Errorf(format, args...),
		cause: fmt.Sprintf(strings.ReplaceAll(format, "%w", "%s"), reported...),
	}
}

// Wrapf puts a message before err. It returns nil if err is nil.
func Wrapf(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return Errorf("%w: %w", Errorf(format, args...), err)
}

// noAnswer covers every fault of the network. A dead host alternates between several of them.
const noAnswer = "no answer"

// Cause returns the text of err for the report, or nothing if err is nil. Of an
// error that is not Reportable it tells only the kind.
func Cause(err error) string {
	var (
		reportable Reportable
		kubernetes kerrors.APIStatus
	)
	switch {
	case err == nil:
		return ""
	case errors.As(err, &reportable):
		return reportable.ReportedCause()
	case errors.As(err, &kubernetes):
		// Not the status's reason: an admission webhook can put any text there.
		code := int(kubernetes.Status().Code)
		return strings.TrimSpace(fmt.Sprintf("the API server answers %d %s", code, http.StatusText(code)))
	case isTLSError(err):
		return "the TLS handshake fails"
	case isNetworkError(err):
		return noAnswer
	case client.Status(err) != nil:
		return "Talos answers " + client.StatusCode(err).String()
	}
	return "an error that the Job's log shows"
}

func isTLSError(err error) bool {
	if client.StatusCode(err) == codes.Unavailable {
		// gRPC keeps only the text of a handshake's error.
		return strings.Contains(err.Error(), "tls: ") || strings.Contains(err.Error(), "x509: ")
	}
	return errors.As(err, new(*tls.CertificateVerificationError))
}

func isNetworkError(err error) bool {
	grpcFailed := slices.Contains([]codes.Code{codes.Unavailable, codes.DeadlineExceeded, codes.Canceled}, client.StatusCode(err))
	connectionEnded := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, context.Canceled)
	return grpcFailed || connectionEnded || errors.As(err, new(net.Error))
}
