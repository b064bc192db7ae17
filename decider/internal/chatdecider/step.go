package chatdecider

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/offer"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// roundSize is how many targets of one operation a request lists, until the model proves too small for that.
	roundSize  = 160
	maxShrinks = 5
	// maxRounds bounds the cost of a step on a huge page. The stop then says how much was seen.
	maxRounds = 16
)

// step is the making of one decision.
type step struct {
	model   *chat.Client
	request *deciderv1.DecideRequest
	state   offer.State
	offer   offer.Offer
	meter   endpoint.Meter

	// from and size are the part of each long list that is shown.
	from, size      int
	rounds, shrinks int
	// withdrawal is what the model is told after a "done" or a "blocked" that the checks did not support.
	withdrawal string
	checked    *checks
}

func (s *step) decide(ctx context.Context) (*verdict.Answer, error) {
	for {
		chosen, err := s.choose(ctx)
		if err != nil {
			return nil, err
		}
		switch first := chosen[0]; {
		case first.target.Key == offer.None:
			if !s.nextRound(len(first.operation.Targets)) {
				return s.noTarget(first.operation), nil
			}
		case first.operation.Key == offer.Blocked && s.nextRound(s.longest()):
			// It has not seen everything yet.
		case first.operation.Key == offer.Done, first.operation.Key == offer.Blocked:
			if decision, err := s.end(ctx, first.operation.Key); decision != nil || err != nil {
				return decision, err
			}
		case first.operation.Key == offer.Wait:
			return verdict.Wait("The model expects the page to change."), nil
		default:
			return s.act(chosen), nil
		}
	}
}

// choose asks for the next actions. The second try has a schema that allows only what is on offer. The
// first does without, since a schema that changes with the page would spoil the server's cache.
func (s *step) choose(ctx context.Context) (chosen []choice, err error) {
	build := func(mistake error) chat.Prompt {
		if mistake == nil {
			return s.prompt(s.question(), anyActions)
		}
		return s.prompt(s.question()+"# Mistake\nYour last reply was "+mistake.Error()+". Answer again.\n", s.offeredActions())
	}
	err = s.ask(ctx, build, func(answer string) error {
		chosen, err = s.read(answer)
		return err
	})
	return chosen, err
}

// ask repeats a question once after an invalid answer, and with less of the page while it is too long.
func (s *step) ask(ctx context.Context, build func(mistake error) chat.Prompt, read func(answer string) error) error {
	var mistake error
	for {
		answer, err := s.model.Ask(ctx, build(mistake), &s.meter)
		if err == nil {
			err = read(answer)
		}
		switch {
		case errors.Is(err, chat.ErrTooLong) && s.shrinks < maxShrinks:
			s.state, s.size, s.shrinks = s.state.Shrink(), s.size/2, s.shrinks+1
		case endpoint.WorthAskingAgain(err) && mistake == nil:
			mistake = err
		default:
			return err
		}
	}
}

// shown returns the targets of this round. A list that has run out starts again, so it stays on offer.
func (s *step) shown(operation offer.Operation) (targets []offer.Option, later int) {
	all := operation.Targets
	if s.from >= len(all) {
		return all[:min(s.size, len(all))], 0
	}
	to := min(s.from+s.size, len(all))
	return all[s.from:to], len(all) - to
}

func (s *step) nextRound(length int) bool {
	if s.from+s.size >= length || s.rounds+1 >= maxRounds {
		return false
	}
	s.from, s.rounds = s.from+s.size, s.rounds+1
	return true
}

func (s *step) longest() (length int) {
	for _, operation := range s.offer.Operations {
		length = max(length, len(operation.Targets))
	}
	return length
}

func (s *step) noTarget(operation offer.Operation) *verdict.Answer {
	seen := fmt.Sprintf("the %d candidates", len(operation.Targets))
	if _, later := s.shown(operation); later > 0 {
		seen = fmt.Sprintf("the likeliest %d of %s", len(operation.Targets)-later, seen)
	}
	return verdict.Stop(saccadev1.Reason_REASON_TARGET_MISSING, "The model wants to %s, but none of %s fits the goal. Name the element as the page does.", operation.Key, seen)
}

// checks is the model's view of the run, asked apart from its choice.
type checks struct {
	Missing         string
	Finished, Stuck *bool
}

// end weighs a "done" or a "blocked". It returns nil if it has withdrawn it, which it does once.
func (s *step) end(ctx context.Context, ending string) (*verdict.Answer, error) {
	if err := s.check(ctx); err != nil {
		return nil, err
	}
	missing := chat.Excerpt(cmp.Or(s.checked.Missing, offer.Missing(s.request)))
	switch {
	case ending == offer.Done && *s.checked.Finished:
		return verdict.Done("The model finds every part of the goal achieved."), nil
	case ending == offer.Blocked && (*s.checked.Stuck && !*s.checked.Finished || s.withdrawal != ""):
		return verdict.Stop(saccadev1.Reason_REASON_BLOCKED, "The model finds nothing on the page that advances the goal. Still missing: %s.", missing), nil
	case s.withdrawal != "":
		return verdict.Stop(saccadev1.Reason_REASON_LOW_CONFIDENCE,
			"The model chose to finish, but asked apart it found this missing: %s. Give a check such as --until.", missing), nil
	case *s.checked.Finished:
		s.withdrawal = "Your blocked is withdrawn: a separate check finds the goal already achieved."
	default:
		s.withdrawal = fmt.Sprintf("Your %s is withdrawn: a separate check does not support it. Still missing: %s.", ending, missing)
	}
	s.from = 0
	return nil, nil
}

func (s *step) check(ctx context.Context) error {
	if s.checked != nil {
		return nil
	}
	build := func(error) chat.Prompt { return s.prompt(checkQuestion, checkSchema) }
	return s.ask(ctx, build, func(answer string) error {
		s.checked = &checks{}
		if err := chat.Decode(answer, s.checked); err != nil {
			return err
		}
		if s.checked.Finished == nil || s.checked.Stuck == nil {
			return chat.Invalid("%s does not answer both checks", chat.Excerpt(answer))
		}
		return nil
	})
}
