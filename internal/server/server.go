// Package server serves a function over gRPC as the SDK's Serve does, but bounds the memory of concurrent calls.
// The SDK decodes each request before any code of the function runs, and a decoded request is many times its size.
package server

import (
	"context"
	"net"
	"net/http"
	"time"

	function "github.com/crossplane/function-sdk-go"
	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	grpcprometheus "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/reflection"
	"google.golang.org/grpc/status"
)

// Serve blocks until the server fails. Of the SDK's options it takes Listen, MTLSCertificates, Insecure,
// MaxRecvMessageSize and WithMetricsServer.
func Serve(fn fnv1.FunctionRunnerServiceServer, options ...function.ServeOption) error {
	o := &function.ServeOptions{Network: function.DefaultNetwork, Address: function.DefaultAddress, MaxRecvMsgSize: function.DefaultMaxRecvMsgSize}
	for _, apply := range options {
		if err := apply(o); err != nil {
			return err
		}
	}
	if o.Credentials == nil {
		return errors.New("cannot serve without credentials")
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), o.Network, o.Address)
	if err != nil {
		return errors.Wrapf(err, "cannot listen for %s connections at %s", o.Network, o.Address)
	}
	metrics := grpcprometheus.NewServerMetrics()
	srv := newServer(fn, grpc.Creds(o.Credentials), grpc.MaxRecvMsgSize(o.MaxRecvMsgSize), grpc.UnaryInterceptor(metrics.UnaryServerInterceptor()))
	if o.MetricsAddress != "" {
		metrics.InitializeMetrics(srv)
		prometheus.MustRegister(metrics)
		endpoint := &http.Server{Addr: o.MetricsAddress, Handler: promhttp.HandlerFor(prometheus.DefaultGatherer, promhttp.HandlerOpts{}), ReadHeaderTimeout: 30 * time.Second}
		// As in the SDK, the function is served even if its metrics cannot be.
		go func() { _ = endpoint.ListenAndServe() }()
	}
	return errors.Wrap(srv.Serve(listener), "cannot serve")
}

func newServer(fn fnv1.FunctionRunnerServiceServer, options ...grpc.ServerOption) *grpc.Server {
	srv, r := grpc.NewServer(append(options, grpc.ForceServerCodecV2(newCodec()))...), &runner{fn: fn, admission: newAdmission()}
	// The two versions of the protocol have the same messages on the wire.
	for _, service := range []grpc.ServiceDesc{fnv1.FunctionRunnerService_ServiceDesc, fnv1beta1.FunctionRunnerService_ServiceDesc} {
		service.Methods = []grpc.MethodDesc{{MethodName: "RunFunction", Handler: r.handler("/" + service.ServiceName + "/RunFunction")}}
		srv.RegisterService(&service, nil)
	}
	reflection.Register(srv)
	return srv
}

type runner struct {
	fn        fnv1.FunctionRunnerServiceServer
	admission admission
}

func (r *runner) handler(method string) grpc.MethodHandler {
	return func(_ any, ctx context.Context, receive func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
		var request encoded
		if err := receive(&request); err != nil {
			return nil, err
		}
		defer request.Free()
		run := func(ctx context.Context, _ any) (any, error) { return r.run(ctx, request) }
		if intercept == nil {
			return run(ctx, nil)
		}
		return intercept(ctx, nil, &grpc.UnaryServerInfo{FullMethod: method}, run)
	}
}

// run has the request and the response in their decoded form only while the call is admitted.
func (r *runner) run(ctx context.Context, request encoded) (*encoded, error) {
	leave, err := r.admission.enter(ctx, request.Len())
	if err != nil {
		return nil, status.FromContextError(err).Err()
	}
	defer leave()

	codec, req := newCodec(), &fnv1.RunFunctionRequest{}
	if err := codec.Unmarshal(request.BufferSlice, req); err != nil {
		return nil, status.Errorf(codes.Internal, "cannot decode the request: %v", err)
	}
	rsp, err := r.fn.RunFunction(ctx, req)
	if err != nil {
		return nil, err
	}
	response, err := codec.Marshal(rsp)
	if err != nil {
		return nil, status.Errorf(codes.Internal, "cannot encode the response: %v", err)
	}
	return &encoded{response}, nil
}
