package systemone

import (
	"cmp"
	"context"
	"fmt"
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
	askText      = "text"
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
	chosen, err := got.pick(askOperation)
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
	case chosen.Key == offer.Done && finished < supportAt:
		decision = verdict.Stop(saccadev1.Reason_REASON_LOW_CONFIDENCE,
			"The model chose to finish, but asked apart it put the chance that the goal is reached at %.2f. Give a check such as --until.", finished)
	case chosen.Key == offer.Done:
		decision = verdict.Done("The model finds every part of the goal achieved.")
	case chosen.Key == offer.Blocked:
		decision = verdict.Stop(saccadev1.Reason_REASON_BLOCKED, "The model finds nothing on the page that advances the goal.")
	case stuck >= circlingAt && len(s.state.History) > 1:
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

// objection tells the model why the checks do not support its ending; "" if they do, or it chose none.
func (s *step) objection(operation string, finished, stuck float64) string {
	switch {
	case operation == offer.Done && finished < supportAt:
		return `The answer "done" was withdrawn. ` + offer.Missing(s.request) + " Choose the step that is still missing."
	case operation == offer.Blocked && stuck < supportAt && finished >= supportAt:
		return `The answer "blocked" was withdrawn: the goal seems to be achieved already.`
	case operation == offer.Blocked && stuck < supportAt:
		return `The answer "blocked" was withdrawn: nothing shows that the run is stuck. Choose an operation that has not been tried.`
	}
	return ""
}

func (s *step) questions() map[string]question {
	questions := map[string]question{
		askFinished: yesNo("Do the page and the history prove that every part of the goal is achieved?"),
		askCircling: yesNo("Is the run stuck: does the page offer no way towards the goal, or do the same actions recur without bringing it nearer?"),
	}
	var operations []offer.Option
	for _, operation := range s.offer.Operations {
		operations = append(operations, operation.Option)
		if len(operation.Targets) > 0 {
			questions[operation.Key+targetSuffix] = s.shortlist(targetList(operation))
		}
		if s.takesText(operation.Key) && len(s.offer.Texts) > 0 {
			questions[askText] = s.shortlist(s.textList("the first field or prompt that the goal still needs filled"))
		}
	}
	questions[askOperation] = choice("Which operation is the next step towards the goal? "+offer.Rules, operations)
	return questions
}

func targetList(operation offer.Operation) list {
	return list{operation.Key + targetSuffix, operation.Targets,
		fmt.Sprintf("Suppose that the next step towards the goal is: %s. Which one? If the goal needs several, take the first. %s", operation.Description, offer.Rules)}
}

func (s *step) textList(field string) list {
	return list{askText, s.offer.Texts, "Suppose that the next step is to type into " + field + ". Which text goes there?"}
}

func (s *step) takesText(operation string) bool {
	return operation == offer.Fill || operation == offer.AcceptDialog && s.request.GetObservation().GetDialog().GetKind() == "prompt"
}

// act completes an operation with its target and its text. No other operation's target is read.
func (s *step) act(ctx context.Context, got sheet, key string) (*verdict.Answer, error) {
	operation, _ := s.offer.Operation(key) // pick has checked that it was offered
	var target pick
	var decision *verdict.Answer
	var err error
	if len(operation.Targets) > 0 {
		if target, err = s.choose(ctx, got, targetList(operation)); err != nil {
			return nil, err
		}
	}
	switch {
	case target.Key == offer.None:
		decision = verdict.Stop(saccadev1.Reason_REASON_TARGET_MISSING, "The model wants to %s, but none of the %d candidates fits the goal.", key, len(operation.Targets))
	case target.under(s.minTarget):
		decision = unsure(target, s.minTarget, "--min-target-confidence")
	case s.takesText(key):
		if decision, err = s.typeInto(ctx, got, operation, target.Option); err != nil {
			return nil, err
		}
	default:
		decision = verdict.Act(operation.Action(target.Option, offer.Option{}))
	}
	decision.Rationale.TargetProbability, decision.Rationale.Alternatives = target.probability, target.runnersUp
	return decision, nil
}

func (s *step) typeInto(ctx context.Context, got sheet, operation offer.Operation, field offer.Option) (*verdict.Answer, error) {
	var text pick
	if len(s.offer.Texts) > 0 {
		var err error
		texts := s.textList(cmp.Or(field.Description, "the prompt"))
		if len(s.offer.Texts) > 1 && s.outOfTurn(field) {
			// The text was chosen without knowing the target, and may be meant for another field.
			if got, err = s.ask(ctx, map[string]question{texts.id: s.shortlist(texts)}); err != nil {
				return nil, err
			}
		}
		if text, err = s.choose(ctx, got, texts); err != nil {
			return nil, err
		}
	}
	switch {
	case !text.declined() && text.under(s.minTarget):
		return unsure(text, s.minTarget, "--min-target-confidence"), nil
	case !text.declined() || operation.Key != offer.Fill:
		return verdict.Act(operation.Action(field, text.Option)), nil
	}
	if s.Write != nil {
		written, err := s.Write(ctx, s.request, field, &s.meter)
		if err != nil {
			return verdict.Stop(saccadev1.Reason_REASON_TEXT_MODEL_FAILED, "Asking the text model what to type into %s gave %v.", field.Description, err), nil
		}
		if written != "" {
			return verdict.Act(operation.Action(field, offer.Written(written))), nil
		}
	}
	return verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "Nothing says what to type into %s. Give it with --text, or quote it in the goal.", field.Description), nil
}

// outOfTurn reports whether an empty field of the same section comes before this one.
func (s *step) outOfTurn(field offer.Option) bool {
	for _, element := range s.request.GetObservation().GetElements() {
		empty := element.GetEditable() && !element.GetHidden() && !element.GetDisabled() && !element.GetFilled() && element.GetValue() == ""
		if element == field.Element() || empty && element.GetSection() == field.Element().GetSection() {
			return element != field.Element()
		}
	}
	return false
}

func unsure(chosen pick, least float64, flag string) *verdict.Answer {
	return verdict.Stop(saccadev1.Reason_REASON_LOW_CONFIDENCE,
		"The model's best choice (%s) has probability %.2f, under %.2f. Make the goal more exact, or lower %s.", chosen.Description, *chosen.probability, least, flag)
}
