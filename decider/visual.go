package decider

import (
	"context"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/local"
	"github.com/saccade-run/saccade/decider/internal/systemone"
	"github.com/saccade-run/saccade/decider/internal/visual"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

// climbOrLook climbs the ladder, and turns to the page's drawings where its elements offer no target.
func (s *Service) climbOrLook(ctx context.Context, rungs ladder, request *deciderv1.DecideRequest) (*deciderv1.DecideResponse, error) {
	if len(request.GetObservation().GetRegions()) == 0 {
		return rungs.climb(ctx, request)
	}
	grounder, err := s.grounder(request)
	if err != nil {
		return nil, err
	}
	fallback := visual.Fallback{Grounder: grounder}
	if request.GetPicture() != nil { // the ladder has had its turn at this page
		return fallback.See(ctx, request), ctx.Err()
	}
	answer, err := rungs.climb(ctx, request)
	if err != nil {
		return nil, err
	}
	return fallback.Review(request, answer), nil
}

// grounder returns the vision model or, failing that, a System One that the run may use; nil for neither.
func (s *Service) grounder(request *deciderv1.DecideRequest) (visual.Grounder, error) {
	cfg, err := s.source.ForRun(request.GetSettings(), request.GetOptions())
	if err != nil {
		return nil, err
	}
	options := request.GetOptions()
	var boxes *systemone.Client
	if cfg.String(config.Vision.API) == systemone.Name {
		boxes, err = s.visionBoxes(cfg)
	} else {
		var model *chat.Client
		if model, err = chat.New(cfg, config.Vision, s.client, ""); model != nil {
			return visual.Chat(model), err
		}
	}
	// Whoever asks for the built-in decider does not expect a key in the environment to send pictures out.
	if err == nil && boxes == nil && cfg.String(config.DeciderName) != local.Name {
		boxes, err = systemone.NewClient(cfg, config.SystemOne, s.client, "")
	}
	if err != nil || boxes == nil || !boxes.HasBox() {
		return nil, err
	}
	least := cfg.Float(config.MinTargetConfidence)
	if options != nil && options.MinTargetConfidence != nil {
		least = options.GetMinTargetConfidence()
	}
	return visual.Box(boxes, least), nil
}

// visionBoxes returns the System One that is configured as the vision model, or nil.
func (s *Service) visionBoxes(cfg config.Config) (*systemone.Client, error) {
	boxes, err := systemone.NewClient(cfg, config.Vision.Backend, s.client, "")
	if boxes != nil && !boxes.HasBox() {
		return nil, fault.New(fault.InvalidArgument, "the vision model at %s has no box question", boxes.Host()).
			WithHint("Set %s to Jev 1.14 or later, or use a chat model that reads pictures.", config.Vision.Model.Name)
	}
	return boxes, err
}
