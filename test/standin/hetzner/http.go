package hetzner

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// An exchange is a Request or a DisposableRequest, as provider-http v1.0.14 reads it.
type exchange struct {
	Spec struct {
		ProviderConfigRef struct{ Kind, Name string } `json:"providerConfigRef"`
		ForProvider       struct {
			message

			Allowed  []int     `json:"allowedStatusCodes"`
			Retries  *int      `json:"rollbackRetriesLimit"`
			Mappings []mapping `json:"mappings"`
			Payload  struct {
				BaseURL string `json:"baseUrl"`
				Body    string `json:"body"`
			} `json:"payload"`
			Expected check `json:"expectedResponseCheck"`
			Removed  check `json:"isRemovedCheck"`
		} `json:"forProvider"`
	} `json:"spec"`
	Status struct {
		Response response `json:"response"`
		Details  message  `json:"requestDetails"`
		Failed   int      `json:"failed"`
		Synced   bool     `json:"synced,omitempty"`
		SentAt   string   `json:"lastReconcileTime,omitempty"`
		Cache    struct {
			Response response `json:"response"`
		} `json:"cache,omitzero"`
	} `json:"status"`

	cloud         *Cloud
	objects       standin.Objects
	authorization string
}

type message struct {
	Method  string              `json:"method"`
	URL     string              `json:"url"`
	Body    string              `json:"body"`
	Headers map[string][]string `json:"headers,omitempty"`
}

type response struct {
	StatusCode int    `json:"statusCode"`
	Body       string `json:"body"`
}

func (r response) ok() bool { return r.StatusCode/100 == 2 }

var errNoConfig = errors.New("cannot get ProviderConfig")

func convert(from, into any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return errors.Wrap(err, "cannot encode")
	}
	return errors.Wrap(json.Unmarshal(data, into), "cannot decode")
}

// APIs serves everything that was given to Serve, for a real provider-http.
func (c *Cloud) APIs() http.Handler { return c.apis }

// connect reads the credentials, which the provider does before anything else.
func (c *Cloud) connect(mr *unstructured.Unstructured, objects standin.Objects) (*exchange, error) {
	e := &exchange{cloud: c, objects: objects}
	if err := convert(mr.Object, e); err != nil {
		return nil, err
	}
	ref := e.Spec.ProviderConfigRef
	config := objects.Get(schema.GroupKind{Group: httpGroup, Kind: ref.Kind}, mr.GetNamespace(), ref.Name)
	if config == nil {
		return nil, errNoConfig
	}
	secret, found, _ := unstructured.NestedStringMap(config.Object, "spec", "credentials", "secretRef")
	if !found {
		return e, nil
	}
	var err error
	e.authorization, err = e.secret(secret["name"], secret["namespace"], secret["key"])
	return e, err
}

func (e *exchange) secret(name, namespace, key string) (string, error) {
	secret := e.objects.Get(schema.GroupKind{Kind: "Secret"}, namespace, name)
	if secret == nil {
		return "", errors.Errorf("cannot get Secret %s/%s", namespace, name)
	}
	encoded, _, _ := unstructured.NestedString(secret.Object, "data", key)
	value, err := base64.StdEncoding.DecodeString(encoded)
	return string(value), errors.Wrapf(err, "cannot decode Secret %s/%s", namespace, name)
}

var placeholder = regexp.MustCompile(`\{\{\s*([^:{}\s]+):([^:{}\s]+):([^:{}\s]+)\s*\}\}`)

// fill puts Secrets of any namespace in place of {{name:namespace:key}}.
func (e *exchange) fill(text string) (string, error) {
	for _, m := range placeholder.FindAllStringSubmatch(text, -1) {
		value, err := e.secret(m[1], m[2], m[3])
		if err != nil {
			return "", err
		}
		text = strings.ReplaceAll(text, m[0], value)
	}
	return text, nil
}

func (e *exchange) send(m message) (response, error) {
	body, err := e.fill(m.Body)
	if err != nil {
		return response{}, err
	}
	req, err := http.NewRequestWithContext(context.Background(), m.Method, m.URL, strings.NewReader(body))
	if err != nil || req.Host == "" {
		return response{}, errors.Errorf("cannot send to the invalid url %s", m.URL)
	}
	for name, values := range m.Headers {
		value, err := e.fill(strings.Join(values, ","))
		if err != nil {
			return response{}, err
		}
		req.Header.Set(name, value)
	}
	if _, own := req.Header["Authorization"]; !own && e.authorization != "" {
		req.Header.Set("Authorization", e.authorization)
	}
	for name, values := range req.Header {
		if strings.ContainsAny(values[0], "\r\n") {
			return response{}, errors.Errorf("cannot send: invalid header field value for %q", name)
		}
	}
	e.cloud.minutes.Add(1)
	recorder := httptest.NewRecorder()
	e.cloud.apis.ServeHTTP(recorder, req)
	return response{recorder.Code, recorder.Body.String()}, nil
}

// record keeps the last body when a reply has none.
func (e *exchange) record(m message, r response) {
	e.Status.Details, e.Status.Response.StatusCode = m, r.StatusCode
	if r.Body != "" {
		e.Status.Response.Body = r.Body
	}
}

const createPending = "crossplane.io/external-create-pending"

// interrupted reports whether a call was started and its end never noted, after which the provider
// gives the resource up (crossplane-runtime v2.0.0, meta.ExternalCreateIncomplete). Only a test
// sets createPending here. The times are in UTC, so they compare as text.
func interrupted(mr *unstructured.Unstructured) bool {
	at := mr.GetAnnotations()
	return at[createPending] > max(at["crossplane.io/external-create-succeeded"], at["crossplane.io/external-create-failed"])
}

// applyHTTP gives an error where the provider would report one and try again soon. What
// it wrote to the status before that stays.
func (c *Cloud) applyHTTP(mr *unstructured.Unstructured, objects standin.Objects) (standin.Status, error) {
	if interrupted(mr) {
		return standin.Status{}, errors.New("cannot determine creation result - remove the " + createPending + " annotation if it is safe to proceed")
	}
	e, err := c.connect(mr, objects)
	if err != nil {
		return standin.Status{}, err
	}
	var failure error
	if mr.GetKind() == "Request" {
		failure = e.reconcile(mr)
	} else {
		failure = e.sendOnce()
	}
	var out standin.Status
	if e.Status.Details.URL == "" {
		return out, failure
	}
	data, err := json.Marshal(e.Status)
	if err != nil {
		return out, errors.Wrap(err, "cannot encode the status")
	}
	if err := kjson.Unmarshal(data, &out.Fields); err != nil {
		return out, errors.Wrap(err, "cannot decode the status")
	}
	return out, failure
}

// sendOnce is a DisposableRequest (internal/service/disposablerequest/deployaction.go).
func (e *exchange) sendOnce() error {
	spec := e.Spec.ForProvider
	if sent := e.Status.Details; sent.URL != "" && (sent.URL != spec.URL || sent.Method != spec.Method || sent.Body != spec.Body) {
		return errors.New("cannot change a DisposableRequest: its url, method and body are immutable")
	}
	if e.Status.Synced || (spec.Retries != nil && e.Status.Failed >= *spec.Retries) {
		return nil
	}
	// The provider writes the status of a copy from its cache. If that is stale, the reply
	// is lost and the call is sent again, uncounted. Here that befalls every first attempt.
	if e.Status.Details.URL == "" {
		if _, err := e.send(spec.message); err != nil {
			return err
		}
	}
	r, err := e.send(spec.message)
	if err != nil {
		return err
	}
	e.record(spec.message, r)
	e.Status.SentAt = e.cloud.Now().UTC().Format(time.RFC3339)
	if e.failure(r) {
		e.Status.Failed++
		return errors.Errorf("create failed: failed to send http request: HTTP %s request failed with status code: %d", spec.Method, r.StatusCode)
	}
	e.Status.Synced, e.Status.Failed = true, 0
	return nil
}

func (c *Cloud) deleteHTTP(mr *unstructured.Unstructured, objects standin.Objects) error {
	e, err := c.connect(mr, objects)
	switch {
	case mr.GetKind() == "Request" && err == nil:
		return e.remove()
	case mr.GetKind() != "Request" && errors.Is(err, errNoConfig):
		// The provider's finalizer would have kept it, and there is nothing to undo.
		return nil
	}
	return err
}
