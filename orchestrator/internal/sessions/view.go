package sessions

import (
	"context"
	"slices"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const viewQuality = 70

// View gives a picture of the viewport, and what a decider would be offered there.
func (s *Server) View(ctx context.Context, request *saccadev1.ViewRequest) (*saccadev1.ViewResponse, error) {
	return directory.With(ctx, s.directory, request.GetSession(), func(session directory.Session) (*saccadev1.ViewResponse, error) {
		seen, err := s.observer.Observe(ctx, &observerpb.ObserveRequest{
			Executor: session.Address, SessionId: session.ID, Onlooker: true,
			Reader: &observerpb.ObserveRequest_Decider{Decider: &observerpb.DeciderView{Goal: request.GetGoal()}},
		})
		if err != nil {
			return nil, err
		}
		page := seen.GetObservation()
		view := &saccadev1.ViewResponse{Observation: &saccadev1.Observation{
			Url: page.GetUrl(), Title: page.GetTitle(), Viewport: page.GetViewport(), Dialog: page.GetDialog(),
			Elements: slices.DeleteFunc(page.GetElements(), func(e *saccadev1.Element) bool { return !e.GetInViewport() || e.GetHidden() }),
		}}
		if page.GetDialog() != nil {
			return view, nil
		}
		parts, err := session.Client.Screenshot(ctx, &executorpb.ScreenshotRequest{
			SessionId: session.ID, Options: &saccadev1.ScreenshotOptions{Quality: viewQuality}, Onlooker: true,
		})
		if err != nil {
			return nil, err
		}
		return view, relay(parts.Recv, func(part *executorpb.ScreenshotResponse) error {
			view.Picture = append(view.Picture, part.GetData()...)
			return nil
		})
	})
}
