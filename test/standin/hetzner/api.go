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
)

// An api is the part of the Cloud API that Terraform's plugin calls for our resources.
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
	a.serveServers()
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
	if kind != "" {
		id, _ := strconv.ParseInt(c.PathValue("id"), 10, 64)
		var err error
		if c.thing, err = a.find(kind, id); err != nil {
			return nil, err
		}
	}
	return handle(c)
}

func refusal(err error) (int, schema.ErrorResponse) {
	code := "invalid_input"
	if m := errorCode.FindStringSubmatch(err.Error()); m != nil {
		code = m[1]
	}
	statuses := map[string]int{
		"unauthorized": http.StatusUnauthorized, "not_found": http.StatusNotFound, "resource_limit_exceeded": http.StatusForbidden,
		"conflict": http.StatusConflict, "uniqueness_error": http.StatusConflict,
	}
	return cmp.Or(statuses[code], http.StatusUnprocessableEntity), schema.ErrorResponse{Error: schema.Error{Code: code, Message: err.Error()}}
}

// withBody makes a handler of one that takes the decoded request.
func withBody[T any](handle func(call, T) (any, error)) handler {
	return func(c call) (any, error) {
		var body T
		if err := json.NewDecoder(c.Body).Decode(&body); err != nil && !errors.Is(err, io.EOF) {
			return nil, errors.Wrap(err, "cannot read the request")
		}
		return handle(c, body)
	}
}

// A page is a whole list, under its name.
func page[T any](name string, items []T) any {
	return map[string]any{name: append([]T{}, items...), "meta": schema.Meta{Pagination: &schema.MetaPagination{Page: 1, LastPage: 1, PerPage: 50, TotalEntries: len(items)}}}
}

// collection serves what every kind with a name has: it is listed, read, relabelled and deleted.
func collection[T any](a *api, kind, singular string, view func(*thing) T) {
	path := " /" + singular + "s"
	one := func(t *thing) any { return map[string]T{singular: view(t)} }
	a.route("GET"+path, "", func(c call) (any, error) {
		var items []T
		for _, t := range a.all(kind, func(t *thing) bool { return t.Name == cmp.Or(c.URL.Query().Get("name"), t.Name) }) {
			items = append(items, view(t))
		}
		return page(singular+"s", items), nil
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

func (a *api) listActions(c call) (any, error) {
	var actions []schema.Action
	for _, text := range c.URL.Query()["id"] {
		id, _ := strconv.Atoi(text)
		if id < 1 || id > len(a.actions) {
			continue
		}
		action := schema.Action{ID: int64(id), Status: "success", Progress: 100}
		if err := a.actions[id-1]; err != nil {
			action.Status, action.Error = "error", &schema.ActionError{Code: "action_failed", Message: err.Error()}
		}
		actions = append(actions, action)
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
