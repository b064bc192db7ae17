package sessions

import (
	"context"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/rpc"
)

// Snapshot shows what can be acted on.
func (s *Server) Snapshot(ctx context.Context, request *saccadev1.SnapshotRequest) (*saccadev1.SnapshotResponse, error) {
	options := request.GetOptions()
	if options == nil {
		options = &saccadev1.SnapshotOptions{}
	}
	if err := policy.CheckSelectors(options.GetSelector()); err != nil {
		return nil, err
	}
	var how []grpc.CallOption
	if options.GetDiff() { // a repeat would compare the page with the lost answer, and show no change
		how = append(how, rpc.NoRetry())
	}
	return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.SnapshotResponse, error) {
		seen, err := s.observer.Observe(ctx, &observerpb.ObserveRequest{
			Executor: session.Address, SessionId: session.ID, Timeout: request.GetTimeout(),
			Reader: &observerpb.ObserveRequest_Snapshot{Snapshot: options},
		}, how...)
		return &saccadev1.SnapshotResponse{Observation: seen.GetObservation(), Difference: seen.GetDifference(), Text: seen.GetText()}, err
	})
}

// Act guards an action, dispatches it at most once, and waits for the page to settle.
func (s *Server) Act(ctx context.Context, request *saccadev1.ActRequest) (*saccadev1.ActResponse, error) {
	if err := policy.CheckAction(request.GetAction()); err != nil {
		return nil, err
	}
	// The executor is given the id too: it alone knows whether a call that broke off had dispatched.
	actionID := ""
	if request.GetRequestId() != "" {
		actionID = "request/" + request.GetRequestId()
	}
	return s.acted.Do(ctx, actionID, func() (*saccadev1.ActResponse, error) {
		return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.ActResponse, error) {
			executed, err := session.Client.Execute(ctx, &executorpb.ExecuteRequest{
				SessionId: session.ID, Action: request.GetAction(), ActionId: actionID, Timeout: request.GetTimeout(),
			})
			return &saccadev1.ActResponse{Receipt: executed.GetReceipt()}, err
		})
	})
}

// Wait waits until conditions hold.
func (s *Server) Wait(ctx context.Context, request *saccadev1.WaitRequest) (*saccadev1.WaitResponse, error) {
	if err := policy.CheckConditions(request.GetConditions()); err != nil {
		return nil, err
	}
	return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.WaitResponse, error) {
		waited, err := session.Client.Wait(ctx, &executorpb.WaitRequest{
			SessionId: session.ID, Conditions: request.GetConditions(), Timeout: request.GetTimeout(),
		})
		return &saccadev1.WaitResponse{Met: waited.GetMet(), Detail: waited.GetDetail()}, err
	})
}

// GetPage gives the current tab's address and title.
func (s *Server) GetPage(ctx context.Context, request *saccadev1.GetPageRequest) (*saccadev1.GetPageResponse, error) {
	return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.GetPageResponse, error) {
		page, err := session.Client.GetPage(ctx, &executorpb.GetPageRequest{SessionId: session.ID, Timeout: request.GetTimeout(), UrlOnly: request.GetUrlOnly()})
		return &saccadev1.GetPageResponse{Url: page.GetUrl(), Title: page.GetTitle()}, err
	})
}

// GetContent gives the visible text of the page or of one element.
func (s *Server) GetContent(ctx context.Context, request *saccadev1.GetContentRequest) (*saccadev1.GetContentResponse, error) {
	if err := policy.CheckSelectors(request.GetSelector()); err != nil {
		return nil, err
	}
	return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.GetContentResponse, error) {
		content, err := session.Client.GetContent(ctx, &executorpb.GetContentRequest{
			SessionId: session.ID, Selector: request.GetSelector(), Timeout: request.GetTimeout(),
		})
		response := &saccadev1.GetContentResponse{Text: content.GetText()}
		if limit := int(request.GetMaxLength()); limit > 0 {
			if characters := []rune(response.Text); len(characters) > limit {
				response.Text, response.Omitted = string(characters[:limit]), int32(len(characters)-limit)
			}
		}
		return response, err
	})
}

// Evaluate runs JavaScript in the page's own world.
func (s *Server) Evaluate(ctx context.Context, request *saccadev1.EvaluateRequest) (*saccadev1.EvaluateResponse, error) {
	return s.evaluated.Do(ctx, request.GetRequestId(), func() (*saccadev1.EvaluateResponse, error) {
		return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.EvaluateResponse, error) {
			evaluated, err := session.Client.Evaluate(ctx, &executorpb.EvaluateRequest{
				SessionId: session.ID, Script: request.GetScript(), Timeout: request.GetTimeout(),
			})
			return &saccadev1.EvaluateResponse{Value: evaluated.GetValue()}, err
		})
	})
}

// ListTabs lists a session's tabs.
func (s *Server) ListTabs(ctx context.Context, request *saccadev1.ListTabsRequest) (*saccadev1.ListTabsResponse, error) {
	return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.ListTabsResponse, error) {
		listed, err := session.Client.ListTabs(ctx, &executorpb.ListTabsRequest{SessionId: session.ID})
		return &saccadev1.ListTabsResponse{Tabs: listed.GetTabs()}, err
	})
}
