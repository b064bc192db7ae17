// Package gateway is Saccade's public door. It serves saccade.v1: sessions and runs by passing them
// to the orchestrator, and the daemon's own administration. Its other protocols are adapters over that.
package gateway

import (
	"context"
	"net/http"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/saccade-run/saccade/gateway/internal/admin"
	"github.com/saccade-run/saccade/gateway/internal/agent"
	"github.com/saccade-run/saccade/gateway/internal/forward"
	"github.com/saccade-run/saccade/gateway/internal/local"
	mcppb "github.com/saccade-run/saccade/proto/saccade/mcp/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/limits"
	"github.com/saccade-run/saccade/services/rpc"
)

// Options is what a gateway needs.
type Options struct {
	Network *rpc.Network
	// Orchestrator is that service's address.
	Orchestrator string
	// Self is the address at which this process serves the gateway to itself, believing who the caller is.
	Self string
	// Home has the console's token and the extension's pairing.
	Home home.Home
	// ServeLocally serves HTTP at an address on loopback, and returns its URL.
	ServeLocally func(ctx context.Context, address string, handler http.Handler) (string, error)
	// Services names the services that run in this process.
	Services []string
	// Stop begins the process's shutdown, and returns at once.
	Stop func()
	// Retire readies the process for a shutdown that cuts nothing off, and returns ""; or it says what keeps it from that.
	Retire func() string
}

// Service is the gateway.
type Service struct {
	options   Options
	forwarded []*grpc.ServiceDesc
	api       agent.API
	closing   chan struct{}
	lent      local.Lent
	desk      desk
	admin     *admin.Server
}

// New returns a gateway. It connects to the orchestrator on first use.
func New(options Options) (*Service, error) {
	orchestrator, err := options.Network.Dial(options.Orchestrator)
	if err != nil {
		return nil, err
	}
	checked := limits.Conn{ClientConnInterface: orchestrator}
	s := &Service{
		options: options, closing: make(chan struct{}),
		api: agent.API{Sessions: saccadev1.NewSessionServiceClient(checked), Runs: saccadev1.NewRunServiceClient(checked)},
	}
	s.admin = admin.New(admin.Options{
		Services: options.Services, Stop: options.Stop, Retire: options.Retire, Orchestrator: saccadev1.NewAdminServiceClient(orchestrator),
		Admit: s.lent.Admit, OpenConsole: s.openConsole,
	})
	for _, service := range []protoreflect.ServiceDescriptor{
		saccadev1.File_saccade_v1_session_service_proto.Services().ByName("SessionService"),
		saccadev1.File_saccade_v1_run_service_proto.Services().ByName("RunService"),
	} {
		forwarder, err := forward.Service(service, orchestrator, s.admit)
		if err != nil {
			return nil, err
		}
		s.forwarded = append(s.forwarded, forwarder)
	}
	return s, nil
}

// admit holds a call's messages to the limits, and to what its caller may send.
func (s *Service) admit(ctx context.Context) func(proto.Message) error {
	var call limits.Call
	return func(request proto.Message) error {
		if err := s.lent.Admit(ctx, request); err != nil {
			return err
		}
		return call.Check(request)
	}
}

// Register adds the public services to a server.
func (s *Service) Register(server grpc.ServiceRegistrar) {
	for _, forwarder := range s.forwarded {
		server.RegisterService(forwarder, nil)
	}
	saccadev1.RegisterAdminServiceServer(server, s.admin)
	mcppb.RegisterRelayServiceServer(server, &agent.Relay{API: s.api, Closing: s.closing})
}

// Close ends the connections that would otherwise last.
func (s *Service) Close() { close(s.closing) }
