package runs

import (
	"cmp"
	"context"
	"time"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// steerPoll is how often a caller's run is looked at until its order has taken effect.
const steerPoll = 25 * time.Millisecond

// SteerRun passes an order on, and returns once the run has halted again, gone on or ended, as it asks.
func (s *Server) SteerRun(ctx context.Context, request *saccadev1.SteerRunRequest) (*saccadev1.SteerRunResponse, error) {
	run, err := s.log.Get(ctx, request.GetRunId())
	if err != nil {
		return nil, err
	}
	order, err := orderFor(run, request)
	if order == nil {
		return &saccadev1.SteerRunResponse{Run: run}, err
	}
	for err = s.log.Order(ctx, order); err == nil && !obeyed(run, order); {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(steerPoll):
		}
		run, err = s.log.Get(ctx, request.GetRunId())
	}
	return &saccadev1.SteerRunResponse{Run: run}, err
}

// orderFor binds a request to the halt that the run is in. It returns nil if there is nothing to do.
func orderFor(run *saccadev1.Run, request *saccadev1.SteerRunRequest) (*saccadev1.SteerRunRequest, error) {
	halt, steering := run.GetHalt(), request.GetSteering()
	order := &saccadev1.SteerRunRequest{RunId: run.GetId(), Steering: steering, Halt: cmp.Or(request.GetHalt(), halt.GetNumber())}
	asks, current := halt.GetKind() == saccadev1.HaltKind_HALT_KIND_APPROVAL, order.GetHalt() == halt.GetNumber()
	switch answers := steering == saccadev1.Steering_STEERING_APPROVE || steering == saccadev1.Steering_STEERING_DENY; {
	case answers && (!asks || !current):
		return nil, fault.New(fault.InvalidArgument, "run %s is not asking for that approval: it has been answered, has lapsed, or was never asked for", run.GetId()).
			WithHint("`saccade runs get %s` shows where it stands.", run.GetId())
	case steering == saccadev1.Steering_STEERING_APPROVE && request.GetHalt() == 0:
		return nil, fault.New(fault.InvalidArgument, "a yes has to name what it answers").WithHint("Give the halt's number.")
	case steering == saccadev1.Steering_STEERING_PAUSE || answers:
	case !current || halt == nil && steering == saccadev1.Steering_STEERING_RESUME:
		return nil, nil
	case asks:
		return nil, fault.New(fault.InvalidArgument, "run %s waits for a yes or a no", run.GetId()).WithHint("Answer with `saccade runs approve %s`, or deny.", run.GetId())
	case halt == nil: // a step of a run that is going is the one in hand
		order.Steering = saccadev1.Steering_STEERING_PAUSE
	}
	return order, nil
}

func obeyed(run *saccadev1.Run, order *saccadev1.SteerRunRequest) bool {
	halt := run.GetHalt()
	if run.GetState() != saccadev1.RunState_RUN_STATE_RUNNING {
		return true
	}
	switch order.GetSteering() {
	case saccadev1.Steering_STEERING_PAUSE:
		return halt != nil
	case saccadev1.Steering_STEERING_STEP, saccadev1.Steering_STEERING_DENY:
		return halt.GetNumber() > order.GetHalt()
	}
	return halt.GetNumber() != order.GetHalt()
}
