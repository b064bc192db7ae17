package rpc

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/saccade-run/saccade/services/fault"
)

// Server is a gRPC server that can ask its callers to turn to other replicas.
type Server struct {
	*grpc.Server
	drain func()
}

// Drain reports the server as not serving. It still answers the calls that come.
func (s *Server) Drain() { s.drain() }

// withHealth adds health checks for the services that the server has.
func withHealth(server *grpc.Server) *Server {
	draining, endWatches := context.WithCancel(context.Background())
	checks := healthChecks{health.NewServer(), draining.Done()}
	for name := range server.GetServiceInfo() {
		checks.SetServingStatus(name, grpc_health_v1.HealthCheckResponse_SERVING)
	}
	grpc_health_v1.RegisterHealthServer(server, checks)
	return &Server{server, func() {
		checks.Shutdown()
		endWatches()
	}}
}

type healthChecks struct {
	*health.Server
	draining <-chan struct{}
}

// Watch ends when the server drains. Every balancer keeps one open, which would hold up a graceful stop.
func (h healthChecks) Watch(request *grpc_health_v1.HealthCheckRequest, stream grpc_health_v1.Health_WatchServer) error {
	gone := fault.New(fault.Unavailable, "the server is shutting down")
	select {
	case <-h.draining:
		return gone
	default:
	}
	ctx, cancel := context.WithCancelCause(stream.Context())
	defer cancel(nil)
	go func() {
		select {
		case <-h.draining:
			cancel(gone)
		case <-ctx.Done():
		}
	}()
	err := h.Server.Watch(request, watch{stream, ctx})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

type watch struct {
	grpc_health_v1.Health_WatchServer
	ctx context.Context
}

func (w watch) Context() context.Context { return w.ctx }
