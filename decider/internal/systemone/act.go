package systemone

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/offer"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func targetList(operation offer.Operation) list {
	return list{operation.Aim.Key + targetSuffix, operation.Targets,
		fmt.Sprintf("Suppose that the next step towards the goal is: %s. Which one? If the goal needs several, take the first. %s", operation.Aim.Step, offer.Rules)}
}

func (s *step) textList(field string) list {
	return list{askText, s.offer.Texts, "Suppose that the next step is to type into " + field + ". Which text goes there?"}
}

func (s *step) takesText(operation string) bool {
	return operation == offer.Fill || operation == offer.Append || operation == offer.AcceptDialog && s.request.GetObservation().GetDialog().GetKind() == "prompt"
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
	case key == offer.Drag:
		return s.drag(ctx, operation, target)
	case key == offer.Answer:
		decision = offer.Answered(target.Option, s.request.GetObservation().GetUrl())
	default:
		decision = verdict.Act(operation.Action(target.Option, offer.Option{}))
	}
	decision.Rationale.TargetProbability, decision.Rationale.Alternatives = target.probability, target.runnersUp
	return decision, nil
}

// drag asks where an item goes. The decision is as sure as the less sure of its two ends.
func (s *step) drag(ctx context.Context, operation offer.Operation, item pick) (*verdict.Answer, error) {
	others := slices.DeleteFunc(slices.Clone(operation.Targets), func(o offer.Option) bool { return o.Key == item.Key })
	place, err := s.choose(ctx, sheet{}, list{askPlace, others, "Suppose that the next step is to drag " + item.Description + ". Onto which element?"})
	switch {
	case err != nil:
		return nil, err
	case place.declined():
		return verdict.Stop(saccadev1.Reason_REASON_TARGET_MISSING, "The model wants to drag %s, but finds no place for it.", item.Description), nil
	case place.under(s.minTarget):
		return unsure(place, s.minTarget, "--min-target-confidence"), nil
	}
	decision := verdict.Act(operation.Action(item.Option, place.Option))
	if item.probability != nil && place.under(*item.probability) {
		item = place
	}
	decision.Rationale.TargetProbability, decision.Rationale.Alternatives = item.probability, item.runnersUp
	return decision, nil
}

func (s *step) typeInto(ctx context.Context, got sheet, operation offer.Operation, field offer.Option) (*verdict.Answer, error) {
	var text pick
	if len(s.offer.Texts) > 0 {
		var err error
		texts := s.textList(cmp.Or(field.Description, "the prompt"))
		if len(s.offer.Texts) > 1 && (s.outOfTurn(field) || operation.Key == offer.Append) {
			got = sheet{} // the text was chosen without knowing the target, and may be meant for another field
		}
		if text, err = s.choose(ctx, got, texts); err != nil {
			return nil, err
		}
	}
	switch {
	case !text.declined() && text.under(s.minTarget):
		return unsure(text, s.minTarget, "--min-target-confidence"), nil
	case !text.declined() || operation.Key == offer.AcceptDialog:
		return verdict.Act(operation.Action(field, text.Option)), nil
	}
	if s.Write != nil && operation.Key == offer.Fill { // it writes whole values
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
