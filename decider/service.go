// Package decider is the service that chooses a run's next action. It keeps no state, and it alone
// holds model keys and calls models.
package decider

import (
	"context"
	"net/http"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/reader"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/telemetry"
)

// Service serves saccade.decider.v1.DeciderService.
type Service struct {
	deciderv1.UnimplementedDeciderServiceServer
	source config.Source
	// client is shared by all calls, so that connections to model servers stay warm.
	client *http.Client
	load   load
}

// New returns the service. It reads its configuration anew for each call, but for max_decisions.
func New(source config.Source) *Service {
	own, _ := source.For(nil) // a file that cannot be read is reported by the calls that need it
	s := &Service{source: source, client: endpoint.NewClient(), load: load{places: make(chan struct{}, own.Int(config.MaxDecisions))}}
	telemetry.Gauge("saccade.decisions.active", "Calls that this decider works on or keeps waiting.", func(context.Context) (int, error) { return int(s.load.inHand.Load()), nil })
	return s
}

// Close ends its idle connections to model servers.
func (s *Service) Close() { s.client.CloseIdleConnections() }

// Register adds the service to a server.
func (s *Service) Register(server grpc.ServiceRegistrar) {
	deciderv1.RegisterDeciderServiceServer(server, s)
}

// Prepare names the sources that would be asked. It judges only the configuration, and opens connections
// to their servers meanwhile.
func (s *Service) Prepare(ctx context.Context, request *deciderv1.PrepareRequest) (*deciderv1.PrepareResponse, error) {
	go reader.Load() // while the run's page loads
	rungs, err := s.ladder(request.GetOptions(), request.GetSettings())
	if err != nil {
		return nil, err
	}
	if err := s.checkExtraction(request); err != nil {
		return nil, err
	}
	response := &deciderv1.PrepareResponse{RunsPlans: true}
	if !rungs.builtIn.mute {
		response.Sources = []string{rungs.builtIn.Name()}
	}
	for _, rung := range rungs.models {
		response.Sources = append(response.Sources, rung.Name())
		rung.Warm(ctx)
	}
	return response, nil
}

// Read says what a goal spells out and what it leaves undone.
func (s *Service) Read(_ context.Context, request *deciderv1.ReadRequest) (*deciderv1.ReadResponse, error) {
	return reader.Survey(request.GetGoal(), request.GetGiven()), nil
}

// Decide asks each source in turn until one answers.
func (s *Service) Decide(ctx context.Context, request *deciderv1.DecideRequest) (*deciderv1.DecideResponse, error) {
	leave, err := s.load.enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	rungs, err := s.ladder(request.GetOptions(), request.GetSettings())
	if err != nil {
		return nil, err
	}
	answer, err := s.climbOrLook(ctx, rungs, secretsAsTexts(request))
	if err == nil {
		nameSecrets(answer, request.GetSecrets())
	}
	return answer, err
}
