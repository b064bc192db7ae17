// Package systemone decides by asking a server that speaks TypeSafe's System One API.
package systemone

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/saccade-run/saccade/decider/internal/offer"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// Name is how results and settings spell this decider.
const Name = "systemone"

// Options says whom to ask, and how sure the answer must be.
type Options struct {
	Client                 *http.Client
	BaseURL, APIKey, Model string
	// Timeout bounds one request.
	Timeout time.Duration
	// MaxOptions is the most options that the server takes in one question.
	MaxOptions int
	// MinOp and MinTarget are the least probabilities to act on.
	MinOp, MinTarget float64
}

// Decider asks one server.
type Decider struct {
	Options
	endpoint *url.URL
}

// New checks the options. It sends nothing.
func New(options Options) (*Decider, error) {
	address, err := endpoint(options.BaseURL)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "systemone.base_url: %w", err).WithHint("Give an http or https address.")
	}
	if options.MaxOptions < offer.MaxOperations {
		return nil, fault.New(fault.InvalidArgument, "systemone.max_options cannot be %d", options.MaxOptions).
			WithHint("Give %d or more: a step may have that many operations to choose from.", offer.MaxOperations)
	}
	return &Decider{options, address}, nil
}

// Name returns "systemone".
func (*Decider) Name() string { return Name }

// Decide sends one request, and more only if the model declines a list that did not fit in it.
func (d *Decider) Decide(ctx context.Context, request *deciderv1.DecideRequest) *verdict.Answer {
	s := &step{Decider: d, state: offer.Describe(request), offer: offer.New(request), usage: &saccadev1.Usage{}}
	s.prompt = request.GetObservation().GetDialog().GetKind() == "prompt"
	decision, err := s.decide(ctx)
	if err != nil {
		reason := saccadev1.Reason_REASON_DECIDER_UNAVAILABLE
		if errors.Is(err, errInvalid) {
			reason = saccadev1.Reason_REASON_INVALID_RESPONSE
		}
		decision = verdict.Stop(reason, "Asking the System One server at %s gave %v.", d.endpoint.Host, err)
	}
	decision.Usage, decision.ServerModels = s.usage, s.models
	return decision
}
