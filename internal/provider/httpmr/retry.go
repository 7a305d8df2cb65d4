package httpmr

import (
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// ThrottledPause is how long a DisposableRequest rests after a 403 or 429. It is
// longer than the ten minutes for which Robot blocks an address.
const ThrottledPause = 15 * time.Minute

// finalRefusals would be the same if the call were sent again.
var finalRefusals = []int64{http.StatusBadRequest, http.StatusUnauthorized, http.StatusNotFound, http.StatusUnprocessableEntity}

// Answered reports whether a status ends a Call.
func Answered(status int64) bool { return status/100 == 2 || slices.Contains(finalRefusals, status) }

// Throttled reports whether a status asks the caller to stay away. Robot uses 403 for that.
func Throttled(status int64) bool {
	return status == http.StatusForbidden || status == http.StatusTooManyRequests
}

// retryUntilAnswered sets up the forProvider of a provider-http DisposableRequest. A final
// refusal counts as its answer, so wrong credentials are tried once. After a 5xx or a
// network error provider-http tries again, with a back-off of one second to one minute.
func retryUntilAnswered(forProvider map[string]any, observed object.Value, now time.Time) {
	// provider-http v1.0.14 panics on a failure if there is no limit at all.
	limit := int64(math.MaxInt32)
	if Throttled(Status(observed)) {
		limit = max(observed.Int("status", "failed"), 1)
		if record.Elapsed(SentAt(observed), now, ThrottledPause) {
			limit++
		}
	}
	allowed := make([]any, len(finalRefusals))
	for i, status := range finalRefusals {
		allowed[i] = status
	}
	forProvider["allowedStatusCodes"], forProvider["rollbackRetriesLimit"] = allowed, limit
}

// SentAt is when a DisposableRequest was last sent, or the zero time.
func SentAt(request object.Value) time.Time {
	at, _ := time.Parse(time.RFC3339, request.Text("status", "lastReconcileTime"))
	return at
}

// annotationResumed has the start of the call that resumeCall has declared over.
const annotationResumed = v1alpha1.Group + "/resumed-call"

// resumeCall returns the annotations that let provider-http go on with a request after it
// was restarted in the middle of a call. By itself v1.0.14 never touches that request again.
// It is safe because every Call may be repeated, and a Poll observes before it changes anything.
func resumeCall(request object.Value) map[string]any {
	started := request.Annotation(meta.AnnotationKeyExternalCreatePending)
	stuck := strings.Contains(request.Condition(provider.ConditionSynced).Text("message"), meta.AnnotationKeyExternalCreatePending)
	// They must stay until the next call starts, or the request would be stuck again.
	if started == "" || (!stuck && request.Annotation(annotationResumed) != started) {
		return map[string]any{}
	}
	// The provider does not wake up for external-create-failed.
	return map[string]any{meta.AnnotationKeyExternalCreateSucceeded: started, annotationResumed: started}
}
