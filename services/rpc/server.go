// Package rpc serves and dials Saccade's services, over sockets or in memory, by one code path.
package rpc

import (
	"context"
	"log/slog"
	"runtime/debug"

	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc"
	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc/filters"
	"google.golang.org/grpc"
	"google.golang.org/grpc/reflection"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/telemetry"
)

// maxMessage leaves room for the capture of a very large page.
const maxMessage = 64 << 20

// streamWorkers keep their grown stacks from call to call. Further calls at once get goroutines of their own.
const streamWorkers = 2

// window is fixed, which spares each call after a pause the pings by which gRPC would measure the way.
const window = 1 << 20

// Service is one of Saccade's services, ready to be served.
type Service interface {
	// Register adds its gRPC services to a server.
	Register(grpc.ServiceRegistrar)
}

// NewServer returns a server for the service, with health, reflection, tracing and validation. Every
// error that leaves it is a fault.
func NewServer(service Service) *Server { return Door{}.NewServer(service) }

// NewServer is the package's NewServer, behind this door.
func (d Door) NewServer(service Service) *Server {
	server := grpc.NewServer(d.options(
		grpc.StatsHandler(otelgrpc.NewServerHandler(otelgrpc.WithFilter(filters.Not(filters.ServicePrefix("grpc."))))),
		grpc.StatsHandler(telemetry.Calls{}),
		allowPings(),
		grpc.NumStreamWorkers(streamWorkers),
		grpc.StaticStreamWindowSize(window), grpc.StaticConnWindowSize(window),
		grpc.MaxRecvMsgSize(maxMessage),
		grpc.UnaryInterceptor(interceptUnary),
		grpc.StreamInterceptor(interceptStream),
	)...)
	service.Register(server)
	checked := withHealth(server)
	reflection.Register(server)
	return checked
}

func interceptUnary(ctx context.Context, request any, info *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (response any, err error) {
	defer finish(ctx, info.FullMethod, &err)
	if err := validate(request); err != nil {
		return nil, err
	}
	return handle(ctx, request)
}

func interceptStream(service any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handle grpc.StreamHandler) (err error) {
	defer finish(stream.Context(), info.FullMethod, &err)
	return handle(service, validatingStream{stream})
}

// finish turns whatever a handler ended with, a panic included, into a fault.
func finish(ctx context.Context, method string, err *error) {
	if cause := recover(); cause != nil {
		slog.ErrorContext(ctx, "panic", "method", method, "cause", cause, "stack", string(debug.Stack()))
		*err = fault.New(fault.Internal, "%s failed: %v", method, cause).WithHint("This is a bug in Saccade. The daemon's log has the stack.")
		return
	}
	if *err == nil {
		return
	}
	problem := fault.From(*err)
	if problem.Code == fault.Unauthenticated {
		// This call's own token has passed the door, so its caller is not the one to mend this.
		problem = fault.New(fault.Unavailable, "one of the server's services refused another: %w", problem).WithHint("%s", problem.Hint)
	}
	*err = problem
}
