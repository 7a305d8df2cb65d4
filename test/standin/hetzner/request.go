package hetzner

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/itchyny/gojq"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// requeues is how many of the provider's prompt retries one call plays. It retries
// after a creation and after an error; after an update it waits for the next poll.
const requeues = 5

type mapping struct {
	message

	Action string `json:"action"`
}

type check struct {
	Type  string `json:"type"`
	Logic string `json:"logic"`
}

func (e *exchange) failure(r response) bool {
	return r.StatusCode >= http.StatusBadRequest && !slices.Contains(e.Spec.ForProvider.Allowed, r.StatusCode)
}

// objectOrText parses a JSON object, and leaves anything else a string, arrays too.
func objectOrText(text string) any {
	var object map[string]any
	if json.Unmarshal([]byte(text), &object) != nil {
		return text
	}
	return object
}

func jq[T any](e *exchange, program string, r response) (T, error) {
	var zero T
	query, err := gojq.Parse(strings.Join(strings.Fields(program), " "))
	if err != nil {
		return zero, errors.Wrapf(err, "cannot parse %s", program)
	}
	payload := e.Spec.ForProvider.Payload
	value, _ := query.Run(map[string]any{
		"payload":  map[string]any{"baseUrl": payload.BaseURL, "body": objectOrText(payload.Body)},
		"response": map[string]any{"statusCode": float64(r.StatusCode), "body": objectOrText(r.Body)},
	}).Next()
	if result, ok := value.(T); ok {
		return result, nil
	}
	// The provider quotes the whole program before what it raised (internal/jq/parser.go).
	if raised, ok := value.(error); ok {
		return zero, errors.Errorf("failed to parse given mapping - %s jq error: %s", program, raised)
	}
	return zero, errors.Errorf("cannot take a %T from jq: %v", zero, value)
}

func (e *exchange) render(m mapping, r response) (out message, err error) {
	out = m.message
	if out.Headers == nil {
		out.Headers = e.Spec.ForProvider.Headers
	}
	if out.URL, err = jq[string](e, m.URL, r); err == nil && m.Body != "" {
		out.Body, err = jq[string](e, m.Body, r)
	}
	return out, err
}

// usable is the provider's test for a template that found its values.
func usable(m message, err error) bool { return err == nil && !strings.Contains(fmt.Sprint(m), "null") }

// act sends an action's request. It gives no response if there is no such mapping.
func (e *exchange) act(action string) (message, response, error) {
	i := slices.IndexFunc(e.Spec.ForProvider.Mappings, func(m mapping) bool { return m.Action == action })
	if i < 0 {
		return message{}, response{}, nil
	}
	m, err := e.render(e.Spec.ForProvider.Mappings[i], e.Status.Response)
	if !usable(m, err) {
		m, err = e.render(e.Spec.ForProvider.Mappings[i], e.Status.Cache.Response)
	}
	if err != nil {
		return m, response{}, err
	}
	r, err := e.send(m)
	return m, r, err
}

// note writes the status. Failures are not counted past one, so that a world settles.
func (e *exchange) note(m message, r response) {
	e.record(m, r)
	if e.Status.Failed = 0; e.failure(r) {
		e.Status.Failed = 1
	}
	if r.ok() && !slices.ContainsFunc(e.Spec.ForProvider.Mappings, func(m mapping) bool { return !usable(e.render(m, r)) }) {
		e.Status.Cache.Response = r
	}
}

func (e *exchange) change(action string) (response, error) {
	m, r, err := e.act(action)
	if r.StatusCode != 0 {
		e.note(m, r)
	}
	return r, err
}

// observe writes the status only of what exists.
func (e *exchange) observe() (exists, current bool, err error) {
	spec, last := e.Spec.ForProvider, e.Status.Response
	neverCreated := last.StatusCode == 0 || (e.Status.Details.Method == http.MethodPost && e.failure(last))
	m, r, err := e.act("OBSERVE")
	if err != nil || (neverCreated && !r.ok()) {
		return false, false, err
	}
	removed := r.StatusCode == http.StatusNotFound
	if spec.Removed.Type == "CUSTOM" {
		removed, err = jq[bool](e, spec.Removed.Logic, r)
	}
	if err != nil || removed {
		return false, false, err
	}
	if spec.Expected.Type != "CUSTOM" {
		return false, false, errors.New("cannot play the default check of a response")
	}
	if current, err = jq[bool](e, spec.Expected.Logic, r); err != nil {
		return false, false, err
	}
	e.note(m, r)
	return true, current, nil
}

func (e *exchange) reconcile(mr *unstructured.Unstructured) error {
	var err error
	created := false
	for range requeues {
		var exists, current bool
		switch exists, current, err = e.observe(); {
		case err != nil:
			continue
		case exists && !current && allows(mr, "Update"):
			_, err = e.change("UPDATE")
			return err
		case exists || created:
			return nil
		case !allows(mr, "Create") && !allows(mr, "Update") && !allows(mr, "Delete"):
			return errors.New("external resource does not exist")
		case !allows(mr, "Create"):
			// Only an observe-only resource reports this. Any other keeps its old status and stays
			// Ready (crossplane-runtime v2.0.0, pkg/reconciler/managed/reconciler.go).
			return nil
		}
		if r, err := e.change("CREATE"); err != nil || !r.ok() {
			return err
		}
		created = true
	}
	return err
}

// remove ends only when an observation finds nothing.
func (e *exchange) remove() error {
	last := errors.New("cannot delete: it still exists")
	for range requeues {
		exists, _, err := e.observe()
		if err == nil && !exists {
			return nil
		}
		if err == nil {
			_, err = e.change("REMOVE")
		}
		if err != nil {
			last = err
		}
	}
	return last
}
