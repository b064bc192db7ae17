// Package ops serves what a process tells those who run it: its health and its metrics, on one
// plaintext port. It stands apart from the services' own port because a kubelet's gRPC probe can
// speak no TLS.
package ops

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/httpdoor"
)

// The services that a health check may name. One that names none asks for readiness.
const (
	Liveness  = "liveness"
	Readiness = "readiness"
)

// Server is an operations port. A nil one is a process without it.
type Server struct {
	// Address is where it listens.
	Address string

	health *health.Server
	http   *http.Server
}

// Open answers on a TCP address until Close. The process begins alive, and not ready. Health checks
// are open to all, since a kubelet has no token; any other request passes through door.
func Open(ctx context.Context, address string, metrics prometheus.Gatherer, door httpdoor.Door) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "cannot listen on %s: %w", address, err).
			WithHint("Give --ops-listen a free port of its own.")
	}
	s := &Server{Address: listener.Addr().String(), health: health.NewServer()}
	s.health.SetServingStatus(Liveness, healthpb.HealthCheckResponse_SERVING)
	s.setReadiness(healthpb.HealthCheckResponse_NOT_SERVING)
	probes := grpc.NewServer(grpc.MaxRecvMsgSize(1 << 10))
	healthpb.RegisterHealthServer(probes, s.health)

	guarded := http.NewServeMux()
	guarded.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	routes := http.NewServeMux()
	routes.Handle("POST "+healthpb.Health_Check_FullMethodName, probes)
	routes.Handle("/", door.Guard(guarded))

	s.http = &http.Server{
		Handler: routes, Protocols: new(http.Protocols), MaxHeaderBytes: 16 << 10,
		ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
	s.http.Protocols.SetHTTP1(true)
	s.http.Protocols.SetUnencryptedHTTP2(true)
	go func() { _ = s.http.Serve(listener) }() // if it fails, so does the liveness probe
	return s, nil
}

// ReadyUntil asks for new work from now until ctx ends.
func (s *Server) ReadyUntil(ctx context.Context) {
	if s == nil || ctx.Err() != nil {
		return
	}
	s.setReadiness(healthpb.HealthCheckResponse_SERVING)
	context.AfterFunc(ctx, func() { s.setReadiness(healthpb.HealthCheckResponse_NOT_SERVING) })
}

func (s *Server) setReadiness(status healthpb.HealthCheckResponse_ServingStatus) {
	s.health.SetServingStatus("", status)
	s.health.SetServingStatus(Readiness, status)
}

// Close closes the port and its connections.
func (s *Server) Close() {
	if s != nil {
		_ = s.http.Close()
	}
}
