// Package systemone decides by asking a server that speaks TypeSafe's System One API.
package systemone

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/offer"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

// Name is how results and settings spell this decider.
const Name = "systemone"

// maxShrinks is how often a request is made smaller for a server that refuses its size.
const maxShrinks = 4

// Decider chooses steps by asking one back end.
type Decider struct {
	*Client
	// Write, if set, is asked what to type when none of the given texts fits.
	Write offer.Writer

	// limit is the most options in one question.
	limit int
	// minOp and minTarget are the least probabilities to act on.
	minOp, minTarget float64
}

// New returns nil if no server is configured. It sends nothing.
func New(cfg config.Config, client *http.Client, options *saccadev1.DeciderOptions) (*Decider, error) {
	c, err := NewClient(cfg, config.SystemOne, client, "")
	if c == nil {
		return nil, err
	}
	d := &Decider{
		Client: c, limit: cmp.Or(cfg.Int(config.SystemOneMaxOptions), c.maxOptions()),
		minOp: cfg.Float(config.MinOpConfidence), minTarget: cfg.Float(config.MinTargetConfidence),
	}
	if d.limit < fewestOptions {
		return nil, fault.New(fault.InvalidArgument, "systemone.max_options cannot be %d", d.limit).
			WithHint("Give %d or more: with fewer, a step has too many operations to choose from.", fewestOptions)
	}
	if options != nil && options.MinOpConfidence != nil {
		d.minOp = options.GetMinOpConfidence()
	}
	if options != nil && options.MinTargetConfidence != nil {
		d.minTarget = options.GetMinTargetConfidence()
	}
	return d, nil
}

// Name returns "systemone".
func (*Decider) Name() string { return Name }

// Decide takes one request, unless a list is too long for it or the answer cannot be acted on.
func (d *Decider) Decide(ctx context.Context, request *deciderv1.DecideRequest) *verdict.Answer {
	s := &step{Decider: d, request: request, state: offer.Describe(request), offer: offer.New(request), size: d.limit, batch: batchBytes}
	decision, err := twice(func() (*verdict.Answer, error) { return s.fit(ctx) })
	if err != nil {
		reason := saccadev1.Reason_REASON_DECIDER_UNAVAILABLE
		if errors.Is(err, endpoint.ErrInvalid) {
			reason = saccadev1.Reason_REASON_INVALID_RESPONSE
		}
		decision = verdict.Stop(reason, "Asking the System One server at %s gave %v.", d.Host(), err)
	}
	decision.Usage, decision.ServerModels = s.meter.Usage(), s.meter.Models()
	return decision
}

// fit decides, with less in each request for as long as the server finds them too large.
func (s *step) fit(ctx context.Context) (*verdict.Answer, error) {
	for shrinks := 0; ; shrinks++ {
		decision, err := s.decide(ctx)
		switch {
		case shrinks == maxShrinks:
			return decision, err
		case tooManyOptions(err) && s.size > letters:
			s.size = letters
		case tooLong(err):
			s.state, s.size, s.batch = s.state.Shrink(), max(fewestOptions, s.size/3), s.batch/3
		default:
			return decision, err
		}
	}
}
