package decider

import (
	"cmp"
	"context"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/local"
	"github.com/saccade-run/saccade/decider/internal/systemone"
	"github.com/saccade-run/saccade/decider/internal/visual"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	"github.com/saccade-run/saccade/services/config"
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
	cfg, err := s.source.ForDecider(request.GetSettings(), request.GetOptions().GetName())
	if err != nil {
		return nil, err
	}
	options := request.GetOptions()
	var boxes *systemone.Client
	if cfg.String(config.Vision.API) == systemone.Name {
		boxes, err = systemone.NewClient(cfg, config.Vision.Backend, s.client, "")
	} else {
		var model *chat.Client
		if model, err = chat.New(cfg, config.Vision, s.client, ""); model != nil {
			return visual.Chat(model), err
		}
	}
	// Whoever asks for the built-in decider does not expect a key in the environment to send pictures out.
	if err == nil && boxes == nil && cmp.Or(options.GetName(), cfg.String(config.DeciderName)) != local.Name {
		boxes, err = systemone.NewClient(cfg, config.SystemOne, s.client, "")
	}
	if err != nil || boxes == nil {
		return nil, err
	}
	least := cfg.Float(config.MinTargetConfidence)
	if options != nil && options.MinTargetConfidence != nil {
		least = options.GetMinTargetConfidence()
	}
	return visual.Box(boxes, least), nil
}
