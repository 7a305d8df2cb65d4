package hetzner

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// attempts stays below the three failed logins for which Robot blocks an address.
const attempts = 2

// An httpClient composes the provider-http resources of a site. Their conditions
// prove nothing, so callers judge readiness from the replies.
type httpClient struct{ provider.Input }

func (h httpClient) secretResource() string { return "http-auth-" + h.Site.Name }
func (h httpClient) configResource() string { return "http-" + h.Site.Name }

// config composes a ProviderConfig and its Secret, which is the whole header. The
// site's own Secret may be deleted with the cluster, and requests outlast that.
func (h httpClient) config(authorization string) []provider.Resource {
	const key = "authorization"
	secret, config := h.Observed[h.secretResource()], h.Observed[h.configResource()]
	return []provider.Resource{{
		Name: h.secretResource(), Component: v1alpha1.ComponentCredentials,
		Object: fields{"apiVersion": "v1", "kind": "Secret", "data": fields{key: base64.StdEncoding.EncodeToString([]byte(authorization))}},
		Needs:  []string{provider.CredentialsOf(h.Site)},
		Ready:  string(secret.Data(key)) == authorization && !secret.Deleting(),
	}, {
		Name: h.configResource(), Component: v1alpha1.ComponentCredentials,
		Object: fields{"apiVersion": httpAPI, "kind": "ProviderConfig", "spec": fields{"credentials": fields{
			"source":    "Secret",
			"secretRef": fields{"name": h.Cluster.ObjectName(h.secretResource()), "namespace": h.Cluster.Namespace, "key": key},
		}}},
		Needs: []string{h.secretResource()},
		Ready: config.Exists() && !config.Deleting(),
	}}
}

func (h httpClient) resource(name, component, kind string, policies []string, forProvider fields) provider.Resource {
	return provider.Resource{
		Name: name, Component: component, Needs: []string{h.secretResource(), h.configResource()},
		Object: fields{"apiVersion": httpAPI, "kind": kind, "spec": fields{
			"managementPolicies": policies,
			"providerConfigRef":  fields{"kind": "ProviderConfig", "name": h.Cluster.ObjectName(h.configResource())},
			"forProvider":        forProvider,
		}},
	}
}

func formHeaders() fields {
	return fields{"Content-Type": []string{"application/x-www-form-urlencoded"}}
}

// A call is sent once, and its reply kept.
type call struct {
	name, url string

	// form makes it a POST.
	form string

	// tolerate404 takes that status for an answer.
	tolerate404 bool
}

// resourceName changes with the call, because provider-http refuses to change one.
func (c call) resourceName() string { return c.name + "-" + cluster.Hash(4, c.url, c.form) }

// call composes one, which is ready once it is answered. Without the right to delete,
// it needs no credentials to go away.
func (h httpClient) call(c call) provider.Resource {
	forProvider := fields{"method": http.MethodGet, "url": c.url, "rollbackRetriesLimit": attempts}
	if c.form != "" {
		forProvider["method"], forProvider["body"], forProvider["headers"] = http.MethodPost, c.form, formHeaders()
	}
	if c.tolerate404 {
		forProvider["allowedStatusCodes"] = []any{http.StatusNotFound}
	}
	r := h.resource(c.resourceName(), v1alpha1.ComponentLookup, "DisposableRequest", []string{"Observe", "Create", "Update"}, forProvider)
	observed := h.Observed[r.Name]
	status := observed.Int("status", "response", "statusCode")
	r.Ready = status == http.StatusOK || (c.tolerate404 && status == http.StatusNotFound)
	if !r.Ready && observed.Int("status", "failed") > 0 {
		r.Problem = refusal(observed) + "; once that is put right, delete this DisposableRequest to try again"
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
	absent string
	want   any
}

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
	}
	if r.absent != "" {
		forProvider["isRemovedCheck"] = fields{"type": "CUSTOM", "logic": r.absent}
	}
	return h.resource(name, component, "Request", policies, forProvider)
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

// refusedChange says why the latest attempt to create something failed, if it did.
func refusedChange(request object.Value) string {
	if request.Text("status", "requestDetails", "method") == http.MethodPost && request.Int("status", "response", "statusCode") >= http.StatusBadRequest {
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
