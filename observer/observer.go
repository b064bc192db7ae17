// Package observer turns an executor's raw capture into what a reader is shown. It keeps no state.
package observer

import (
	"context"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/observer/internal/snapshot"
	"github.com/saccade-run/saccade/observer/internal/view"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/phase"
	"github.com/saccade-run/saccade/services/rpc"
)

// Service serves ObserverService.
type Service struct {
	observerpb.UnimplementedObserverServiceServer
	network *rpc.Network
}

// New returns an observer that reaches executors through the network.
func New(network *rpc.Network) *Service { return &Service{network: network} }

// Register adds the service to a server.
func (s *Service) Register(server grpc.ServiceRegistrar) {
	observerpb.RegisterObserverServiceServer(server, s)
}

// Observe captures a session's page and shapes it.
func (s *Service) Observe(ctx context.Context, request *observerpb.ObserveRequest) (*observerpb.ObserveResponse, error) {
	conn, err := s.network.Dial(request.GetExecutor())
	if err != nil {
		return nil, err
	}
	c := call{request, executorpb.NewExecutorServiceClient(conn), phase.Times{}}
	if request.GetDecider() != nil {
		return c.forDecider(ctx, request.GetDecider())
	}
	return c.snapshot(ctx, request.GetSnapshot())
}

// call is one Observe in progress.
type call struct {
	request  *observerpb.ObserveRequest
	executor executorpb.ExecutorServiceClient
	times    phase.Times
}

func (c call) forDecider(ctx context.Context, wanted *observerpb.DeciderView) (*observerpb.ObserveResponse, error) {
	captured, err := c.capture(ctx, &executorpb.CaptureRequest{Regions: true, Text: true, Hidden: true, Onlooker: c.request.GetOnlooker()})
	if err != nil {
		return nil, err
	}
	_, end := c.times.Start(ctx, "shape")
	defer end()
	return &observerpb.ObserveResponse{Observation: view.Shape(captured.GetCapture(), wanted), Phases: c.times}, nil
}

func (c call) snapshot(ctx context.Context, options *saccadev1.SnapshotOptions) (*observerpb.ObserveResponse, error) {
	scoped := options.GetSelector() != ""
	if scoped {
		if _, err := inputs.ParseSelector(options.GetSelector()); err != nil {
			return nil, err
		}
	}
	captured, err := c.capture(ctx, &executorpb.CaptureRequest{
		Selector: options.GetSelector(), Text: options.GetFull(), Hidden: options.GetFind() != "",
		Remember: true, Previous: options.GetDiff(),
	})
	if err != nil {
		return nil, err
	}
	captures := snapshot.Captures{Now: captured.GetCapture(), Previous: captured.GetPrevious()}
	if scoped && captures.Previous != nil {
		whole, err := c.capture(ctx, &executorpb.CaptureRequest{})
		if err != nil {
			return nil, err
		}
		captures.Whole = whole.GetCapture()
	}
	_, end := c.times.Start(ctx, "shape")
	defer end()
	response := snapshot.Shape(captures, options)
	response.Phases = c.times
	return response, nil
}

func (c call) capture(ctx context.Context, wanted *executorpb.CaptureRequest) (*executorpb.CaptureResponse, error) {
	ctx, end := c.times.Start(ctx, "capture")
	defer end()
	wanted.SessionId, wanted.Timeout = c.request.GetSessionId(), c.request.GetTimeout()
	captured, err := c.executor.Capture(ctx, wanted)
	if fault.Is(err, fault.Unavailable) {
		// Otherwise the caller would take it for the observer that is down.
		return nil, fault.New(fault.Unavailable, "the observer cannot reach the executor at %s: %s", c.request.GetExecutor(), fault.From(err).Message).
			WithHint("Check that the executor is running, and that its address works from the observer too.")
	}
	return captured, err
}
