package hetzner

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"regexp"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/hetznercloud/hcloud-go/v2/hcloud/schema"
	"k8s.io/apimachinery/pkg/labels"
)

// An api is the part of the Cloud API that Terraform's plugin calls for our resources, and the image step for a build.
// It works on the same things as the stand-in for provider-hetzner, under the same rules.
type api struct {
	*Cloud

	// actions are the outcomes of what was started. An id is an index plus one.
	actions []error
}

// A call is a request, and the thing that its path names, if any.
type call struct {
	*http.Request

	thing *thing
}

// A handler returns the body of the reply, or nil for none.
type handler func(call) (any, error)

func (c *Cloud) serveCloudAPI() {
	a := &api{Cloud: c}
	a.route("GET /actions", "", a.listActions)
	a.route("GET /actions/{id}", "", a.getAction)
	a.serveServers()
	a.serveVolumes()
	a.serveImages()
	a.serveRescue()
	a.serveNetworks()
	a.serveFirewalls()
	a.serveBalancers()
}

var errorCode = regexp.MustCompile(`\((\w+)\)$`)

// route serves a pattern. kind is that of the thing whose id is in the path, if it has one.
func (a *api) route(pattern, kind string, handle handler) {
	method, path, _ := strings.Cut(pattern, " ")
	a.apis.HandleFunc(method+" /v1"+path, func(w http.ResponseWriter, r *http.Request) {
		body, err := a.answer(call{Request: r}, kind, handle)
		status := http.StatusOK
		switch {
		case err != nil:
			status, body = refusal(err)
		case body == nil:
			w.WriteHeader(http.StatusNoContent)
			return
		case r.Method == http.MethodPost || (r.Method == http.MethodDelete && kind == kindBalancer):
			status = http.StatusCreated
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body) //nolint:errchkjson // A client that has gone needs no reply.
	})
}

func (a *api) answer(c call, kind string, handle handler) (any, error) {
	if c.Header.Get("Authorization") != "Bearer "+a.Token {
		return nil, errors.New("unable to authenticate (unauthorized)")
	}
	if a.ReadOnly && c.Method != http.MethodGet {
		return nil, errors.New("the token is read-only (forbidden)")
	}
	a.tick()
	if kind != "" {
		id, _ := strconv.ParseInt(c.PathValue("id"), 10, 64)
		var err error
		if c.thing, err = a.find(kind, id); err != nil {
			return nil, err
		}
		if b := c.thing.builder; b != nil && b.locked && c.Method != http.MethodGet {
			return nil, errors.New("cannot start a second action on the server (locked)")
		}
	}
	return handle(c)
}

func codeOf(err error) string {
	if m := errorCode.FindStringSubmatch(err.Error()); m != nil {
		return m[1]
	}
	return ""
}

func refusal(err error) (int, schema.ErrorResponse) {
	code := cmp.Or(codeOf(err), "invalid_input")
	statuses := map[string]int{
		"unauthorized": http.StatusUnauthorized, "not_found": http.StatusNotFound, "resource_limit_exceeded": http.StatusForbidden,
		"conflict": http.StatusConflict, "uniqueness_error": http.StatusConflict, "forbidden": http.StatusForbidden,
		"locked": http.StatusLocked, "protected": http.StatusLocked, "resource_unavailable": http.StatusPreconditionFailed,
	}
	return cmp.Or(statuses[code], http.StatusUnprocessableEntity), schema.ErrorResponse{Error: schema.Error{Code: code, Message: err.Error()}}
}

// withBody makes a handler of one that takes the decoded request.
func withBody[T any](handle func(call, T) (any, error)) handler {
	return func(c call) (any, error) {
		var body T
		decoder := json.NewDecoder(c.Body)
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&body); err != nil && !errors.Is(err, io.EOF) {
			return nil, errors.Wrap(err, "cannot read the request")
		}
		return handle(c, body)
	}
}

// A page is a whole list, under its name.
func page[T any](name string, items []T) any {
	return map[string]any{name: append([]T{}, items...), "meta": schema.Meta{Pagination: &schema.MetaPagination{Page: 1, LastPage: 1, PerPage: 50, TotalEntries: len(items)}}}
}

// pageOf is the page of a list that a request asks for.
func pageOf[T any](a *api, c call, name string, items []T) any {
	number := func(name string, otherwise int) int {
		n, _ := strconv.Atoi(c.URL.Query().Get(name))
		return max(1, cmp.Or(n, otherwise))
	}
	at := schema.MetaPagination{Page: number("page", 1), PerPage: min(number("per_page", 25), a.PageSize), TotalEntries: len(items)}
	if at.LastPage = max(1, (len(items)+at.PerPage-1)/at.PerPage); at.Page < at.LastPage {
		at.NextPage = at.Page + 1
	}
	items = items[min(len(items), (at.Page-1)*at.PerPage):min(len(items), at.Page*at.PerPage)]
	return map[string]any{name: append([]T{}, items...), "meta": schema.Meta{Pagination: &at}}
}

// collection serves what every kind with a name has: it is listed, read, relabelled and deleted.
func collection[T any](a *api, kind, singular string, view func(*thing) T) {
	path := " /" + singular + "s"
	one := func(t *thing) any { return map[string]T{singular: view(t)} }
	a.route("GET"+path, "", func(c call) (any, error) {
		selector, err := labels.Parse(c.URL.Query().Get("label_selector"))
		if err != nil {
			return nil, errors.Wrap(err, "cannot read the selector")
		}
		var items []T
		for _, t := range a.all(kind, func(t *thing) bool { return t.Name == cmp.Or(c.URL.Query().Get("name"), t.Name) }) {
			if selector.Matches(labels.Set(t.Labels)) {
				items = append(items, view(t))
			}
		}
		return pageOf(a, c, singular+"s", items), nil
	})
	a.route("GET"+path+"/{id}", kind, func(c call) (any, error) { return one(c.thing), nil })
	a.route("PUT"+path+"/{id}", kind, withBody(func(c call, body schema.NetworkUpdateRequest) (any, error) {
		err := a.change(c.thing, func(p *params) {
			p.Name = cmp.Or(body.Name, p.Name)
			p.Labels, p.ExposeRoutes = *cmp.Or(body.Labels, &p.Labels), *cmp.Or(body.ExposeRoutesToVSwitch, &p.ExposeRoutes)
		})
		return one(c.thing), err
	}))
	a.route("DELETE"+path+"/{id}", kind, func(c call) (any, error) {
		if c.thing.builder != nil {
			return schema.ActionGetResponse{Action: a.slowly(c.thing, func() error { return a.remove(c.thing) })}, nil
		}
		if err := a.remove(c.thing); err != nil || (kind != kindServer && kind != kindBalancer) {
			return nil, err
		}
		return a.started(nil)
	})
}

// start begins an action, whose outcome shows only when it is polled.
func (a *api) start(outcome error) schema.Action {
	a.actions = append(a.actions, outcome)
	return schema.Action{ID: int64(len(a.actions)), Status: "running"}
}

// started replies with an action that succeeds, unless the request was refused.
func (a *api) started(refused error) (any, error) {
	if refused != nil {
		return nil, refused
	}
	return schema.ActionGetResponse{Action: a.start(nil)}, nil
}

// errRunning is the outcome of an action that has not ended.
var errRunning = errors.New("the action is running")

func (a *api) action(text string) (schema.Action, bool) {
	id, _ := strconv.Atoi(text)
	if id < 1 || id > len(a.actions) {
		return schema.Action{}, false
	}
	action := schema.Action{ID: int64(id), Status: "success", Progress: 100}
	switch err := a.actions[id-1]; {
	case errors.Is(err, errRunning):
		action.Status, action.Progress = "running", 50
	case err != nil:
		action.Status, action.Error = "error", &schema.ActionError{Code: cmp.Or(codeOf(err), "action_failed"), Message: err.Error()}
	}
	return action, true
}

func (a *api) getAction(c call) (any, error) {
	if action, ok := a.action(c.PathValue("id")); ok {
		return schema.ActionGetResponse{Action: action}, nil
	}
	return nil, errors.New("cannot find the action (not_found)")
}

func (a *api) listActions(c call) (any, error) {
	var actions []schema.Action
	for _, text := range c.URL.Query()["id"] {
		if action, ok := a.action(text); ok {
			actions = append(actions, action)
		}
	}
	return page("actions", actions), nil
}

// removePart deletes the one part of a network or a load balancer that matches.
func (a *api) removePart(parent *thing, kind string, match func(*thing) bool) (any, error) {
	for _, part := range a.partsOf(parent, kind) {
		if match(part) {
			return a.started(a.remove(part))
		}
	}
	return nil, errors.Errorf("cannot find the %s (not_found)", kind)
}

// addPart creates a part of a network or a load balancer.
func (a *api) addPart(kind string, p params) (any, error) {
	_, err := a.create(kind, p)
	return a.started(err)
}

func valueOf[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// The parsers give zero values for what is invalid, which the kinds' checks refuse.

func address(text string) netip.Addr {
	addr, _ := netip.ParseAddr(text)
	return addr
}

func prefix(text string) netip.Prefix {
	p, _ := netip.ParsePrefix(text)
	return p
}

func location(name string) schema.Location {
	return schema.Location{ID: 1, Name: name, NetworkZone: zoneOf(name)}
}
