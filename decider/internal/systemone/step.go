package systemone

import (
	"context"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/offer"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// The ids of the questions. The model does not see them, so each question says what it assumes.
const (
	askOperation = "operation"
	askOther     = "other"
	askText      = "text"
	askPlace     = "destination"
	askFinished  = "finished"
	askCircling  = "circling"
	targetSuffix = "_target"
)

const (
	// supportAt is the probability at which a check supports a "done" or a "blocked".
	supportAt = 0.5
	// circlingAt is the probability at which the second check ends a run by itself.
	circlingAt = 0.7
)

// step is the making of one decision.
type step struct {
	*Decider
	request *deciderv1.DecideRequest
	state   offer.State
	offer   offer.Offer
	// size is the most options in a question, and batch the most bytes of options in a later request.
	size, batch int
	// withdrawn says that an ending has been sent back to the model already.
	withdrawn bool
	meter     endpoint.Meter
}

func (s *step) ask(ctx context.Context, questions map[string]question) (sheet, error) {
	return s.Client.ask(ctx, request{State: s.state, Questions: questions}, &s.meter)
}

func (s *step) decide(ctx context.Context) (*verdict.Answer, error) {
	got, err := s.ask(ctx, s.questions())
	if err != nil {
		return nil, err
	}
	chosen, err := s.operation(ctx, got)
	if err != nil {
		return nil, err
	}
	finished, err := got.chance(askFinished)
	if err != nil {
		return nil, err
	}
	stuck, err := got.chance(askCircling)
	if err != nil {
		return nil, err
	}
	if objection := s.objection(chosen.Key, finished, stuck); objection != "" && !s.withdrawn {
		s.withdrawn, s.state.Feedback = true, strings.TrimSpace(s.state.Feedback+" "+objection)
		return s.decide(ctx)
	}
	var decision *verdict.Answer
	switch {
	case chosen.under(s.minOp):
		decision = unsure(chosen, s.minOp, "--min-op-confidence")
	case finishes(chosen.Key) && finished < supportAt:
		decision = verdict.Stop(saccadev1.Reason_REASON_LOW_CONFIDENCE,
			"The model chose to finish, but asked apart it put the chance that the goal is reached at %.2f. Give a check such as --until.", finished)
	case chosen.Key == offer.Done:
		decision = verdict.Done("The model finds every part of the goal achieved.")
	case chosen.Key == offer.Blocked:
		decision = verdict.Stop(saccadev1.Reason_REASON_BLOCKED, "The model finds nothing on the page that advances the goal.")
	case stuck >= circlingAt && chosen.Key != offer.Answer && len(s.state.History) > 1:
		decision = verdict.Stop(saccadev1.Reason_REASON_STUCK, "The model finds that the run is going in circles. Spell out the next step in the goal.")
	case chosen.Key == offer.Wait:
		decision = verdict.Wait("The model expects the page to change.")
	default:
		if decision, err = s.act(ctx, got, chosen.Key); err != nil {
			return nil, err
		}
	}
	decision.Rationale.OpProbability = chosen.probability
	if decision.Rationale.Alternatives == nil {
		decision.Rationale.Alternatives = chosen.runnersUp
	}
	return decision, nil
}

func finishes(operation string) bool { return operation == offer.Done || operation == offer.Answer }

// objection tells the model why the checks do not support its ending; "" if they do, or it chose none.
func (s *step) objection(operation string, finished, stuck float64) string {
	switch {
	case finishes(operation) && finished < supportAt:
		return `The answer "` + operation + `" was withdrawn. ` + offer.Missing(s.request) + " Choose the step that is still missing."
	case operation == offer.Blocked && stuck < supportAt && finished >= supportAt:
		return `The answer "blocked" was withdrawn: the goal seems to be achieved already.`
	case operation == offer.Blocked && stuck < supportAt:
		return `The answer "blocked" was withdrawn: nothing shows that the run is stuck. Choose an operation that has not been tried.`
	}
	return ""
}

func (s *step) questions() map[string]question {
	finished := "Do the page and the history prove that every part of the goal is achieved?"
	if _, asks := s.offer.Operation(offer.Answer); asks {
		finished += " A question counts as achieved once the page shows its answer."
	}
	first, _ := s.operations()
	questions := map[string]question{
		askOperation: choice(whichOperation, first),
		askFinished:  yesNo(finished),
		askCircling:  yesNo("Is the run stuck: does the page offer no way towards the goal, or do the same actions recur without bringing it nearer?"),
	}
	for _, operation := range s.offer.Operations {
		if len(operation.Targets) > 0 && !operation.Aim.Late {
			targets := targetList(operation)
			questions[targets.id] = s.shortlist(targets)
		}
		if s.takesText(operation.Key) && len(s.offer.Texts) > 0 {
			questions[askText] = s.shortlist(s.textList("the first field or prompt that the goal still needs filled"))
		}
	}
	return questions
}

func unsure(chosen pick, least float64, flag string) *verdict.Answer {
	return verdict.Stop(saccadev1.Reason_REASON_LOW_CONFIDENCE,
		"The model's best choice (%s) has probability %.2f, under %.2f. Make the goal more exact, or lower %s.", chosen.Description, *chosen.probability, least, flag)
}
