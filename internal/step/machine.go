package step

import (
	"context"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A machine is a node whose Talos API has just proved who it is.
type machine struct {
	task.Node
	client *client.Client
	route  route
}

// routed addresses a request to the machine.
func (m *machine) routed(ctx context.Context) context.Context {
	if m.route.proxyTo == "" {
		return ctx
	}
	return client.WithNode(ctx, m.route.proxyTo)
}

// call is routed with a short timeout, for a request that should be answered at once.
func (m *machine) call(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(m.routed(ctx), callTimeout)
}

// cannot describes a failed request as Unreachable. It returns nil if err is nil.
func (m *machine) cannot(what string, err error) error {
	if err == nil {
		return nil
	}
	return failure.New(task.Unreachable, "cannot %s %s: %s", what, m.Name, talosText(err))
}

func (m *machine) reboot(ctx context.Context) error {
	ctx, cancel := m.call(ctx)
	defer cancel()
	return m.cannot("reboot", m.client.Reboot(ctx))
}

// A route leads to a node's Talos API: directly, or through a control plane.
type route struct{ endpoint, proxyTo string }

func (r *run) routes(n task.Node) []route {
	var routes []route
	if n.Endpoint != "" {
		routes = append(routes, route{endpoint: n.Endpoint})
	}
	directOnly := n.ControlPlane && n.Endpoint != "" && !r.proxyToControlPlanes
	if n.Address == "" || directOnly {
		return routes
	}
	for _, cp := range r.task.ControlPlanes {
		if cp.Endpoint != "" && cp.Name != n.Name {
			routes = append(routes, route{endpoint: cp.Endpoint, proxyTo: n.Address})
		}
	}
	return routes
}

// reach finds a way to a node that holds the cluster's certificate and has the
// right hostname. Steps get their machines from here, so none touches the wrong one.
func (r *run) reach(ctx context.Context, n task.Node) (*machine, error) {
	return r.reachBy(ctx, n, (*machine).identify)
}

// reachBy is reach with another proof of the node's name.
func (r *run) reachBy(ctx context.Context, n task.Node, identify func(*machine, context.Context) error) (*machine, error) {
	var candidates []*machine
	for _, way := range r.routes(n) {
		c, err := r.talos.get(way.endpoint)
		if err != nil {
			return nil, failure.New(task.Unreachable, "cannot make a client for %s: %w", way.endpoint, err)
		}
		candidates = append(candidates, &machine{Node: n, client: c.Client, route: way})
	}
	if len(candidates) == 0 {
		return nil, failure.New(task.Unreachable, "cannot reach %s: it has no address", n.Name)
	}
	i, errs := race(ctx, candidates, func(ctx context.Context, m *machine) error {
		err := identify(m, ctx)
		// gRPC keeps only the text of a handshake's error.
		if err != nil && m.route.proxyTo == "" && strings.Contains(err.Error(), errForeign.Error()) {
			return errForeign
		}
		return err
	})
	if i >= 0 {
		return candidates[i], nil
	}
	for _, kind := range []error{errWrongHostname, errForeign} {
		for _, err := range errs {
			if errors.Is(err, kind) {
				return nil, failure.New(task.WrongMachine, "cannot trust what answers for %s: %w", n.Name, err)
			}
		}
	}
	return nil, failure.New(task.Unreachable, "cannot reach %s: %s", n.Name, talosText(errs[0]))
}

func (m *machine) identify(ctx context.Context) error {
	ctx, cancel := m.call(ctx)
	defer cancel()
	rsp, err := m.client.MachineClient.Hostname(ctx, &emptypb.Empty{})
	if err != nil {
		return err
	}
	return checkHostname(first(rsp.GetMessages()).GetHostname(), m.Name)
}

func checkHostname(hostname, want string) error {
	if hostname == "" {
		// The API answers before the cloud's metadata has arrived.
		return failure.Errorf("%s has no hostname yet", want)
	}
	if short, _, _ := strings.Cut(hostname, "."); short != want && hostname != want {
		return failure.Errorf("%w%s", errWrongHostname, failure.LogOnly(", %q", hostname))
	}
	return nil
}
