// Package chatdecider decides by asking a chat model. The model writes freely, so every choice is checked
// against the offer. It has no probabilities, and none are made up for it.
package chatdecider

import (
	"context"
	"errors"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/offer"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Name is how results and settings spell this decider.
const Name = "openai-compatible"

// Decider asks one model.
type Decider struct{ *chat.Client }

// Name returns "openai-compatible".
func (Decider) Name() string { return Name }

// Decide sends one request. It sends more to see the rest of a long list, to mend an invalid answer,
// and to check a "done" or a "blocked".
func (d Decider) Decide(ctx context.Context, request *deciderv1.DecideRequest) *verdict.Answer {
	s := &step{model: d.Client, request: request, state: offer.Describe(request), offer: offer.New(request), size: roundSize}
	decision, err := s.decide(ctx)
	if err != nil {
		reason := saccadev1.Reason_REASON_DECIDER_UNAVAILABLE
		if errors.Is(err, endpoint.ErrInvalid) {
			reason = saccadev1.Reason_REASON_INVALID_RESPONSE
		}
		decision = verdict.Stop(reason, "Asking the chat model at %s gave %v.", d.Host(), err)
	}
	decision.Usage, decision.ServerModels = s.meter.Usage(), s.meter.Models()
	return decision
}
