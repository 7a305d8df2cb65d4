package faketalos

import (
	"context"
	"io"
	"net/netip"
	"path"
	"slices"
	"strings"

	cosi "github.com/cosi-project/runtime/api/v1alpha1"
	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
)

// A Call is a request to a node's Talos or Kubernetes API.
type Call struct {
	// Node names the machine that it is meant for.
	Node string

	// Method is such as "MachineService/Reboot" or "PATCH /api/v1/nodes/a".
	Method string

	// Write is false for a call that only reads.
	Write bool
}

// A Fate is what becomes of a Call.
type Fate int

// The fates.
const (
	Served Fate = iota
	RequestLost
	ReplyLost
)

// Intercept shows every later call to fn before it is served. Fn runs
// concurrently, and may use the Fleet.
func (f *Fleet) Intercept(fn func(Call) Fate) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.intercept = fn
}

func (f *Fleet) fate(c Call) Fate {
	f.mu.Lock()
	fn := f.intercept
	f.calls++
	f.mu.Unlock()
	if fn == nil {
		return Served
	}
	return fn(c)
}

var (
	reads = []string{"Get", "List", "Read", "Version", "Hostname", "ServiceList", "EtcdMemberList", "EtcdStatus", "EtcdAlarmList", "EtcdSnapshot"}

	// backupCalls are all that the role os:etcd:backup allows (v1.13.9, services/machined.go).
	backupCalls = []string{"MachineService/EtcdAlarmList", "MachineService/EtcdMemberList", "MachineService/EtcdSnapshot", "MachineService/EtcdStatus"}

	errLost   = status.Error(codes.Unavailable, "error reading from server: connection reset by peer")
	errDenied = status.Error(codes.PermissionDenied, "not authorized")
)

type nodeKey struct{}

// target is the node that a call is for. Handlers run with the Fleet locked.
func target(ctx context.Context) *node {
	n, _ := ctx.Value(nodeKey{}).(*node)
	return n
}

type routedStream struct {
	grpc.ServerStream
	ctx     context.Context
	replies []any

	// requests were read before the Fleet was locked, and end is what came after them.
	requests []proto.Message
	end      error
}

func (s *routedStream) Context() context.Context { return s.ctx }

// SendMsg holds the replies back, so that they can be lost.
func (s *routedStream) SendMsg(m any) error {
	s.replies = append(s.replies, m)
	return nil
}

// receive reads the one request of a server stream, or all of a client stream.
func (s *routedStream) receive(all bool) {
	for all || len(s.requests) == 0 {
		// An empty message keeps every field as unknown.
		request := &emptypb.Empty{}
		if s.end = s.ServerStream.RecvMsg(request); s.end != nil {
			return
		}
		s.requests = append(s.requests, request)
	}
	s.end = io.EOF
}

func (s *routedStream) RecvMsg(m any) error {
	if len(s.requests) == 0 {
		return s.end
	}
	raw, err := proto.Marshal(s.requests[0])
	if err != nil {
		return err
	}
	s.requests = s.requests[1:]
	return proto.Unmarshal(raw, m.(proto.Message))
}

func (n *node) serveTalos() (server, error) {
	config, err := n.talosTLS()
	if err != nil {
		return server{}, err
	}
	a := apid{node: n, insecure: n.active == nil}
	s := grpc.NewServer(grpc.Creds(credentials.NewTLS(config)), grpc.UnaryInterceptor(a.unary), grpc.StreamInterceptor(a.stream),
		grpc.SharedWriteBuffer(true), grpc.StaticStreamWindowSize(1<<20), grpc.StaticConnWindowSize(1<<20))
	machine.RegisterMachineServiceServer(s, machineService{})
	machine.RegisterImageServiceServer(s, imageService{})
	machine.RegisterLifecycleServiceServer(s, lifecycleService{})
	cosi.RegisterStateServer(s, stateService{})
	return server{serve: s.Serve, stop: s.Stop}, nil
}

// apid authorizes and routes the calls that arrive at one node.
type apid struct {
	node     *node
	insecure bool
}

func (a apid) unary(ctx context.Context, req any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
	var reply any
	apply, ok := req.(*machine.ApplyConfigurationRequest)
	err := a.call(ctx, info.FullMethod, ok && apply.GetDryRun(), func(ctx context.Context) (err error) {
		reply, err = handler(ctx, req)
		return err
	})
	return reply, err
}

func (a apid) stream(srv any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
	routed := &routedStream{ServerStream: stream}
	if routed.receive(info.IsClientStream); len(routed.requests) == 0 && !info.IsClientStream {
		return routed.end
	}
	err := a.call(stream.Context(), info.FullMethod, false, func(ctx context.Context) error {
		routed.ctx = ctx
		return handler(srv, routed)
	})
	if err != nil {
		return err
	}
	for _, reply := range routed.replies {
		if err := stream.SendMsg(reply); err != nil {
			return err
		}
	}
	return nil
}

func (a apid) call(ctx context.Context, fullMethod string, dryRun bool, handle func(context.Context) error) error {
	f, method := a.node.fleet, fullMethod[strings.LastIndex(fullMethod, ".")+1:]
	f.mu.Lock()
	n, err := a.route(ctx)
	f.mu.Unlock()
	if err != nil {
		return err
	}
	fate := f.fate(Call{Node: n.machine.Name, Method: method, Write: !dryRun && !slices.Contains(reads, path.Base(method))})

	f.mu.Lock()
	defer f.mu.Unlock()
	if fate == RequestLost || n.talos == nil || a.insecure != (n.active == nil) {
		return errLost
	}
	// A reboot here takes milliseconds, and could fall between two calls of one poll on a busy
	// host. A real one cannot, so whoever saw the node go down finds its connection broken.
	stopping, wasSeenStopping := n.afterStop != nil, n.seenStopping
	if n.seenStopping = stopping; wasSeenStopping && !stopping {
		return errLost
	}
	if err := a.authorize(ctx, n, method); err != nil {
		return err
	}
	err = handle(context.WithValue(ctx, nodeKey{}, n))
	if fate == ReplyLost {
		return errLost
	}
	return err
}

func (a apid) route(ctx context.Context) (*node, error) {
	to := metadata.ValueFromIncomingContext(ctx, "node")
	if len(to) == 0 || a.insecure {
		return a.node, nil
	}
	ip, _ := netip.ParseAddr(to[0])
	if slices.Contains(a.node.addresses(), ip) {
		return a.node, nil
	}
	if !a.node.controlPlane() {
		return nil, status.Error(codes.PermissionDenied, "no request forwarding")
	}
	n := a.node.fleet.first(func(n *node) bool { return n.talos != nil && slices.Contains(n.addresses(), ip) })
	if n == nil {
		return nil, status.Errorf(codes.Unavailable, "connection error: dial tcp %s:50000: connect: no route to host", to[0])
	}
	if !a.node.trusts(n) {
		return nil, status.Error(codes.Unavailable, "connection error: tls: failed to verify certificate: x509: certificate signed by unknown authority")
	}
	return n, nil
}

func (a apid) authorize(ctx context.Context, n *node, method string) error {
	if n.legacy() && (strings.HasPrefix(method, "ImageService/") || strings.HasPrefix(method, "LifecycleService/")) {
		return status.Errorf(codes.Unimplemented, "unknown service machine.%s", path.Dir(method))
	}
	if !a.insecure {
		p, _ := peer.FromContext(ctx)
		info, _ := p.AuthInfo.(credentials.TLSInfo)
		roles := info.State.PeerCertificates[0].Subject.Organization
		if slices.Contains(roles, "os:admin") || (slices.Contains(roles, "os:etcd:backup") && slices.Contains(backupCalls, method)) {
			return nil
		}
		return errDenied
	}
	switch {
	case method == "MachineService/ApplyConfiguration" || strings.HasPrefix(method, "State/"):
		return nil
	case n.legacy():
		return status.Error(codes.Unimplemented, "API is not implemented in maintenance mode")
	case method == "MachineService/Version" || method == "MachineService/Hostname":
		return nil
	}
	return errDenied
}
