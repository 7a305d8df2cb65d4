package hetzner

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// An httpClient composes the provider-http resources of a site. Their conditions
// prove nothing, so callers judge readiness from the replies.
type httpClient struct{ provider.Input }

func (h httpClient) secretResource() string { return "http-auth-" + h.Site.Name }
func (h httpClient) configResource() string { return "http-" + h.Site.Name }

// Keys of the Secret, each of which holds a whole Authorization header.
const (
	// keyAuthorization is what requests send.
	keyAuthorization = "authorization"

	// keyCandidate is what a call sends to try new credentials out.
	keyCandidate = "candidate"
)

// config composes a ProviderConfig and its Secret. The site's own Secret may be
// deleted with the cluster, and requests outlast that.
func (h httpClient) config(headers map[string]string) []provider.Resource {
	secret, config := h.Observed[h.secretResource()], h.Observed[h.configResource()]
	data, current := fields{}, !secret.Deleting()
	for key, header := range headers {
		data[key] = base64.StdEncoding.EncodeToString([]byte(header))
		current = current && string(secret.Data(key)) == header
	}
	return []provider.Resource{{
		Name: h.secretResource(), Component: v1alpha1.ComponentCredentials,
		Object: fields{"apiVersion": "v1", "kind": "Secret", "data": data},
		Needs:  []string{provider.CredentialsOf(h.Site)},
		Ready:  current,
	}, {
		Name: h.configResource(), Component: v1alpha1.ComponentCredentials,
		Object: fields{"apiVersion": httpAPI, "kind": "ProviderConfig", "spec": fields{"credentials": fields{
			"source":    "Secret",
			"secretRef": fields{"name": h.Cluster.ObjectName(h.secretResource()), "namespace": h.Cluster.Namespace, "key": keyAuthorization},
		}}},
		Needs: []string{h.secretResource()},
		Ready: config.Exists() && !config.Deleting(),
	}}
}

func (h httpClient) resource(name, component, kind string, policies []string, forProvider fields) provider.Resource {
	metadata := fields{"annotations": provider.ResumeCall(h.Observed[name])}
	return provider.Resource{
		Name: name, Component: component, Needs: []string{h.secretResource(), h.configResource()},
		Object: fields{"apiVersion": httpAPI, "kind": kind, "metadata": metadata, "spec": fields{
			"managementPolicies": policies,
			"providerConfigRef":  fields{"kind": "ProviderConfig", "name": h.Cluster.ObjectName(h.configResource())},
			"forProvider":        forProvider,
		}},
	}
}

func formHeaders() fields {
	return fields{"Content-Type": []string{"application/x-www-form-urlencoded"}}
}

// A call is sent until it is answered, and its reply kept.
type call struct {
	name, url string

	// form makes it a POST.
	form string

	// tolerate404 makes it ready with that status too.
	tolerate404 bool

	// candidate makes a GET send the credentials under keyCandidate.
	candidate bool
}

// resourceName changes with the call, because provider-http refuses to change one.
func (c call) resourceName() string { return c.name + "-" + digest.Hash(4, c.url, c.form) }

// call composes one, which is ready once it is answered. Without the right to delete,
// it needs no credentials to go away.
func (h httpClient) call(c call) provider.Resource {
	forProvider := fields{"method": http.MethodGet, "url": c.url}
	if c.form != "" {
		forProvider["method"], forProvider["body"], forProvider["headers"] = http.MethodPost, c.form, formHeaders()
	}
	if c.candidate {
		// provider-http fills this in from the Secret, and shows only the placeholder.
		placeholder := fmt.Sprintf("{{ %s:%s:%s }}", h.Cluster.ObjectName(h.secretResource()), h.Cluster.Namespace, keyCandidate)
		forProvider["headers"] = fields{"Authorization": []string{placeholder}}
	}
	observed := h.Observed[c.resourceName()]
	provider.RetryUntilAnswered(forProvider, observed, h.Now)
	r := h.resource(c.resourceName(), v1alpha1.ComponentLookup, "DisposableRequest", []string{"Observe", "Create", "Update"}, forProvider)
	switch status := observed.Int("status", "response", "statusCode"); {
	case status == http.StatusOK || (c.tolerate404 && status == http.StatusNotFound):
		r.Ready = true
	case provider.Answered(status):
		r.Problem = refusal(observed) + "; once that is put right, delete this DisposableRequest to try again"
	case provider.Throttled(status):
		r.Problem = fmt.Sprintf("%s; it is tried again every %.0f minutes", refusal(observed), provider.ThrottledPause.Minutes())
	case observed.Int("status", "failed") > 0:
		r.Problem = refusal(observed) + retrying
	}
	return r
}

// reply decodes the answer to a call, and reports whether there is one.
func (h httpClient) reply(c call, into any) bool {
	response := h.Observed[c.resourceName()].Get("status", "response")
	return response.Int("statusCode") == http.StatusOK && json.Unmarshal([]byte(response.Text("body")), into) == nil
}

// A request is polled. Every jq program in it is a constant; what varies is in the
// payload, where it is only ever data.
type request struct {
	// url is what is observed. Create and remove go to it with this suffix.
	url, suffix string

	// create and remove are forms. Without one, that action is never taken.
	create, remove string

	// absent is jq that says from the reply and .payload.body.want whether to create.
	// It may raise an error, which makes provider-http look again within a minute instead
	// of at its next poll, and change nothing until then.
	absent string
	want   any
}

const (
	retrying = "; it is tried again within a minute"

	// unlessOutage goes before every absent. provider-http would take a 5xx for a good
	// observation, and wait for its next poll. A rate limit does wait that long.
	unlessOutage = `if .response.statusCode >= 500 then error("Hetzner answers \(.response.statusCode)") end | `
)

// request composes one. Its Problem is the latest failure, which callers may reword.
func (h httpClient) request(name, component string, r request) provider.Resource {
	policies, payload := []string{"Observe"}, fields{}
	mappings := []fields{{"action": "OBSERVE", "method": http.MethodGet, "url": ".payload.baseUrl"}}
	target := ".payload.baseUrl"
	if r.suffix != "" {
		target, payload["suffix"] = ".payload.baseUrl + .payload.body.suffix", r.suffix
	}
	if r.create != "" {
		policies, payload["create"] = append(policies, "Create"), r.create
		mappings = append(mappings, fields{"action": "CREATE", "method": http.MethodPost, "url": target, "body": ".payload.body.create", "headers": formHeaders()})
	}
	if r.remove != "" {
		policies, payload["remove"] = append(policies, "Delete"), r.remove
		mappings = append(mappings, fields{"action": "REMOVE", "method": http.MethodDelete, "url": target, "body": ".payload.body.remove", "headers": formHeaders()})
	}
	if r.want != nil {
		payload["want"] = r.want
	}
	forProvider := fields{
		"payload": fields{"baseUrl": r.url, "body": encodeJSON(payload)}, "mappings": mappings,
		"expectedResponseCheck": fields{"type": "CUSTOM", "logic": "true"},
		"isRemovedCheck":        fields{"type": "CUSTOM", "logic": unlessOutage + cmp.Or(r.absent, "false")},
	}
	out := h.resource(name, component, "Request", policies, forProvider)
	out.Problem = latestFailure(h.Observed[name])
	return out
}

func encodeJSON(plain any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	// Strings, numbers and structs of them always encode.
	_ = encoder.Encode(plain)
	return strings.TrimSpace(out.String())
}

// encodeForm also hides the word null, which provider-http takes for a failed template.
func encodeForm(values url.Values) string {
	return strings.ReplaceAll(values.Encode(), "null", "%6Eull")
}

// lastSuccess is the body of a request's last good reply, or nil. Unlike the latest
// reply it outlasts a rate limit or an outage.
func lastSuccess(request object.Value) []byte {
	if body := request.Text("status", "cache", "response", "body"); body != "" {
		return []byte(body)
	}
	if response := request.Get("status", "response"); response.Int("statusCode")/100 == 2 && response.Text("body") != "" {
		return []byte(response.Text("body"))
	}
	return nil
}

// refusedChange reports whether the latest attempt to create something failed.
func refusedChange(request object.Value) bool {
	return request.Text("status", "requestDetails", "method") == http.MethodPost && request.Int("status", "response", "statusCode") >= http.StatusBadRequest
}

// latestFailure says why a request's last reconcile got nowhere, if Hetzner is the cause.
func latestFailure(request object.Value) string {
	// provider-http quotes the whole program before the error that it raised.
	if _, raised, ok := strings.Cut(request.Condition("Synced").Text("message"), " jq error: error: "); ok {
		return raised + retrying
	}
	if request.Int("status", "response", "statusCode") >= http.StatusBadRequest {
		return refusal(request)
	}
	return ""
}

var errorCode = regexp.MustCompile(`^[A-Z_]{1,64}$`)

// refusal words the latest reply, without anything that changes while the cause stays.
func refusal(request object.Value) string {
	response := request.Get("status", "response")
	status := response.Int("statusCode")
	if status == 0 {
		return "Hetzner cannot be reached"
	}
	var reply struct {
		Error struct {
			Code string `json:"code"`
		} `json:"error"`
	}
	if json.Unmarshal([]byte(response.Text("body")), &reply) != nil || !errorCode.MatchString(reply.Error.Code) {
		return fmt.Sprintf("Hetzner answers %d", status)
	}
	return fmt.Sprintf("Hetzner answers %d %s", status, reply.Error.Code)
}
