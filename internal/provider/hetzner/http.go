package hetzner

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/httpmr"
)

// An httpClient calls Hetzner's APIs for a site, and words their failures.
type httpClient struct {
	provider.Input

	http *httpmr.Client
}

func newHTTPClient(in provider.Input) httpClient {
	return httpClient{in, httpmr.NewClient(in, "http-auth-"+in.Site.Name)}
}

// Keys of the client's Secret, each of which holds a whole Authorization header.
const (
	// keyAuthorization is what requests send.
	keyAuthorization = "authorization"

	// keyCandidate is what a call sends to try new credentials out.
	keyCandidate = "candidate"
)

const (
	retrying = "; it is tried again within a minute"

	// unlessOutage starts every Poll's Absent. provider-http would take a 5xx for a good
	// observation, and wait for its next poll. A rate limit does wait that long.
	unlessOutage = `if .response.statusCode >= 500 then error("Hetzner answers \(.response.statusCode)") end | `

	// neverAbsent is for a Poll that only reads.
	neverAbsent = unlessOutage + "false"
)

// A call is never Deletable, so that it needs no credentials to go away.
type call struct {
	httpmr.Call

	// resource is its composition name.
	resource string

	// tolerate404 makes it ready with that status too.
	tolerate404 bool
}

func newCall(name, url, form string) call {
	return call{Call: httpmr.Call{URL: url, Form: form}, resource: name + "-" + digest.Hash(4, url, form)}
}

// call composes one, which is ready once it is answered.
func (h httpClient) call(c call) provider.Resource {
	r, observed := h.http.Call(c.resource, c.Call), h.Observed[c.resource]
	switch status := httpmr.Status(observed); {
	case status == http.StatusOK || (c.tolerate404 && status == http.StatusNotFound):
		r.Ready = true
	case httpmr.Answered(status):
		r.Problem = refusal(observed) + "; once that is put right, delete this DisposableRequest to try again"
	case httpmr.Throttled(status):
		r.Problem = fmt.Sprintf("%s; it is tried again every %.0f minutes", refusal(observed), httpmr.ThrottledPause.Minutes())
	case observed.Int("status", "failed") > 0:
		r.Problem = refusal(observed) + retrying
	}
	return r
}

// reply decodes the answer to a call, and reports whether there is one.
func (h httpClient) reply(c call, into any) bool {
	observed := h.Observed[c.resource]
	return httpmr.Status(observed) == http.StatusOK && decode(httpmr.Body(observed), into)
}

func decode(body string, into any) bool { return json.Unmarshal([]byte(body), into) == nil }

// request composes one. Its Problem is the latest failure, which callers may reword.
func (h httpClient) request(name, component, url string, poll httpmr.EncodedPoll) provider.Resource {
	out, observed := h.http.Request(name, component, url, poll), h.Observed[name]
	if raised, ok := httpmr.RaisedError(observed); ok {
		out.Problem = raised + retrying
	} else if httpmr.Status(observed) >= http.StatusBadRequest {
		out.Problem = refusal(observed)
	}
	return out
}

// polledLookup composes a request that only reads.
func (h httpClient) polledLookup(name, url string) provider.Resource {
	return h.request(name, v1alpha1.ComponentLookup, url, h.http.Encode(httpmr.Poll{Absent: neverAbsent}))
}

var errorCode = regexp.MustCompile(`^[A-Z_]{1,64}$`)

// refusal words the latest reply, without anything that changes while the cause stays.
func refusal(request object.Value) string {
	status := httpmr.Status(request)
	if status == 0 {
		return "Hetzner cannot be reached"
	}
	var reply struct {
		Error struct {
			Code string `json:"code"`
		} `json:"error"`
	}
	if !decode(httpmr.Body(request), &reply) || !errorCode.MatchString(reply.Error.Code) {
		return fmt.Sprintf("Hetzner answers %d", status)
	}
	return fmt.Sprintf("Hetzner answers %d %s", status, reply.Error.Code)
}
