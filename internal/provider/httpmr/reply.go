package httpmr

import (
	"net/http"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// Status is the HTTP status of a request's latest reply, or 0 if it has none.
func Status(request object.Value) int64 { return request.Int("status", "response", "statusCode") }

// Body is that of a request's latest reply.
func Body(request object.Value) string { return request.Text("status", "response", "body") }

// LastSuccess is the body of a Request's last good reply, if any. Unlike the latest
// reply it outlasts a rate limit or an outage.
func LastSuccess(request object.Value) string {
	if body := request.Text("status", "cache", "response", "body"); body != "" {
		return body
	}
	if Status(request)/100 == 2 {
		return Body(request)
	}
	return ""
}

// ChangeRefused reports whether a Request's latest attempt to create something failed.
func ChangeRefused(request object.Value) bool {
	return request.Text("status", "requestDetails", "method") == http.MethodPost && Status(request) >= http.StatusBadRequest
}

// RaisedError returns the error that a Poll's Absent raised in the last reconcile, if it raised one.
func RaisedError(request object.Value) (string, bool) {
	// provider-http quotes the whole program before the error.
	_, raised, ok := strings.Cut(request.Condition(provider.ConditionSynced).Text("message"), " jq error: error: ")
	return raised, ok
}
