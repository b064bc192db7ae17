package sessions

import (
	"context"
	"fmt"
	"slices"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

// Batch does several actions in order, and stops at the first that does not take or that leaves the page.
func (s *Server) Batch(ctx context.Context, request *saccadev1.BatchRequest) (*saccadev1.BatchResponse, error) {
	for i, action := range request.GetActions() {
		if problem := fault.From(policy.CheckAction(action)); problem != nil {
			return nil, problem.In(fmt.Sprint("action ", i+1))
		}
	}
	settings, err := s.config.For(nil)
	if err != nil {
		return nil, err
	}
	rules := &executorpb.Policy{
		GuardDangerous: !request.GetAllowDangerous(),
		DangerousWords: slices.Concat(settings.List(config.DangerousWords), request.GetDangerousWords()),
	}
	return s.batched.Do(ctx, request.GetRequestId(), func() (*saccadev1.BatchResponse, error) {
		return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.BatchResponse, error) {
			return batch(ctx, session, request, rules)
		})
	})
}

// batch returns an error only if nothing was done. Later faults are part of the answer, which says what was.
func batch(ctx context.Context, session directory.Session, request *saccadev1.BatchRequest, rules *executorpb.Policy) (*saccadev1.BatchResponse, error) {
	response, actions := &saccadev1.BatchResponse{}, request.GetActions()
	for i, action := range actions {
		asked := &executorpb.ExecuteRequest{
			SessionId: session.ID, Action: action, Policy: rules, Timeout: request.GetTimeout(),
			Following: actions[i+1:], Continues: i > 0,
		}
		if request.GetRequestId() != "" {
			asked.ActionId = fmt.Sprintf("batch/%s/%d", request.GetRequestId(), i)
		}
		which := fmt.Sprintf("action %d of %d", i+1, len(actions))
		executed, err := session.Client.Execute(ctx, asked)
		if problem := fault.From(err); problem != nil {
			if i == 0 {
				return nil, err
			}
			response.Detail = "the batch stopped at " + which
			response.Fault = &saccadev1.Fault{Code: string(problem.Code), Message: problem.Message, Hint: problem.Hint}
			break
		}
		receipt := executed.GetReceipt()
		response.Receipts = append(response.Receipts, receipt)
		if !policy.Took(receipt) {
			response.Detail = "the batch stopped at " + which
			break
		}
		response.Done++
		if i+1 < len(actions) {
			if how := policy.Interrupts(receipt, actions[i+1]); how != "" {
				response.Detail = fmt.Sprintf("%s %s, so the rest were not tried", which, how)
				break
			}
		}
	}
	return response, nil
}
