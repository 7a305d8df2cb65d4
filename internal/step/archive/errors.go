package archive

import (
	"crypto/tls"
	"encoding/xml"
	"fmt"
	"net/http"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/minio/minio-go/v7"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func final(code task.Code, format string, args ...any) error {
	return failure.Final(failure.New(code, format, args...))
}

// failed explains why a request has failed. The store's own words are only for the log: they hold request ids and times.
func (b *Bucket) failed(action string, err error) error {
	why, isFinal := diagnose(err)
	failed := failure.New(task.StoreFailed, "cannot %s in bucket %s at %s: %s%s", action, b.name, b.host, why, failure.LogOnly(" (%v)", err))
	if isFinal {
		return failure.Final(failed)
	}
	return failed
}

func diagnose(err error) (why string, isFinal bool) {
	var answer minio.ErrorResponse
	switch {
	case errors.As(err, &answer):
		return diagnoseAnswer(answer)
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "the store's TLS certificate is not trusted", true
	case errors.Is(err, http.ErrSchemeMismatch):
		return "the store speaks http, not https", true
	case errors.As(err, new(*xml.SyntaxError)), errors.As(err, new(xml.UnmarshalError)):
		return "the endpoint does not answer like an S3 store", false
	}
	return "the store is unreachable, or has stopped answering", false
}

func diagnoseAnswer(answer minio.ErrorResponse) (why string, isFinal bool) {
	switch answer.Code {
	case "NoSuchBucket":
		return "the bucket does not exist", true
	case "InvalidAccessKeyId":
		return "the store refuses the credentials: it does not know the access key", true
	case "SignatureDoesNotMatch":
		return "the store refuses the credentials: the secret key is wrong", true
	case "AuthorizationHeaderMalformed", "InvalidRegion", "InvalidRegionName", "PermanentRedirect", "IllegalLocationConstraintException":
		return "the bucket is in another region", true
	case "RequestTimeTooSkewed":
		return "the store's clock and the management cluster's differ too much", false
	case "InvalidObjectState":
		return "the object is in cold storage, and must be restored there first", true
	case "QuotaExceeded", "XMinioAdminBucketQuotaExceeded", "XMinioStorageFull":
		return "the store is full", true
	}
	switch status := answer.StatusCode; status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return "the store refuses the credentials: access is denied", true
	case 0, http.StatusOK:
		return "the store answers with an error that the Job's log shows", false
	default:
		return strings.TrimSpace(fmt.Sprintf("the store answers %d %s", status, http.StatusText(status))), false
	}
}

func isMissing(err error) bool { return minio.ToErrorResponse(err).Code == minio.NoSuchKey }
