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

// The ids of the questions. The model does not see them, so each question says what it assumes.
const (
	askOperation = "operation"
	askText      = "text"
	askFinished  = "finished"
	askCircling  = "circling"
	targetSuffix = "_target"
)

// The probabilities at which a yes/no check counts.
const (
	finishedAt = 0.5
	circlingAt = 0.7
)

// step is the making of one decision.
type step struct {
	*Decider
	state  offer.State
	offer  offer.Offer
	prompt bool

	asked   map[string]question
	answers map[string]answer
	usage   *saccadev1.Usage
	models  []string
}

// pick is a valid answer to a choice.
type pick struct {
	offer.Option
	probability float64
	runnersUp   []*saccadev1.Alternative
}

func (s *step) decide(ctx context.Context) (*verdict.Answer, error) {
	if err := s.ask(ctx, s.questions()); err != nil {
		return nil, err
	}
	chosen, err := s.pick(askOperation)
	if err != nil {
		return nil, err
	}
	finished, err := s.answer(askFinished)
	if err != nil {
		return nil, err
	}
	circling, err := s.answer(askCircling)
	if err != nil {
		return nil, err
	}
	var decision *verdict.Answer
	switch {
	case chosen.probability < s.MinOp:
		decision = unsure(chosen, s.MinOp, "--min-op-confidence")
	case chosen.Key == offer.Done && *finished.Noul < finishedAt:
		decision = verdict.Stop(saccadev1.Reason_REASON_LOW_CONFIDENCE,
			"The model chose to finish, but asked apart it put the chance that the goal is reached at %.2f. Give a check such as --until.", *finished.Noul)
	case chosen.Key == offer.Done:
		decision = verdict.Done("The model finds every part of the goal achieved.")
	case *circling.Noul >= circlingAt && len(s.state.History) > 1:
		decision = verdict.Stop(saccadev1.Reason_REASON_STUCK, "The model finds that the run is going in circles. Spell out the next step in the goal.")
	case chosen.Key == offer.Blocked:
		decision = verdict.Stop(saccadev1.Reason_REASON_BLOCKED, "The model finds nothing on the page that advances the goal.")
	case chosen.Key == offer.Wait:
		decision = verdict.Wait("The model expects the page to change.")
	default:
		if decision, err = s.act(ctx, chosen.Key); err != nil {
			return nil, err
		}
	}
	decision.Rationale.OpProbability = &chosen.probability
	if decision.Rationale.Alternatives == nil {
		decision.Rationale.Alternatives = chosen.runnersUp
	}
	return decision, nil
}

func (s *step) questions() map[string]question {
	questions := map[string]question{
		askFinished: yesNo("Do the page and the history prove that every part of the goal is achieved?"),
		askCircling: yesNo("Does the history show the same actions recurring without bringing the goal nearer?"),
	}
	var operations []offer.Option
	for _, operation := range s.offer.Operations {
		operations = append(operations, operation.Option)
		if len(operation.Targets) > 0 {
			questions[operation.Key+targetSuffix] = s.round(targetQuestion(operation), operation.Targets, 0)
		}
		if s.takesText(operation.Key) && len(s.offer.Texts) > 0 {
			questions[askText] = s.round(textQuestion, s.offer.Texts, 0)
		}
	}
	questions[askOperation] = choice("Which operation is the next step towards the goal? "+offer.Rules, operations)
	return questions
}

const textQuestion = "Suppose that the next step is to type into the first field or prompt that the goal still needs filled. Which text goes there?"

func targetQuestion(operation offer.Operation) string {
	return fmt.Sprintf("Suppose that the next step towards the goal is: %s. Which one? If the goal needs several, take the first. %s", operation.Description, offer.Rules)
}

func (s *step) takesText(operation string) bool {
	return operation == offer.Fill || operation == offer.AcceptDialog && s.prompt
}

func (s *step) round(instructions string, options []offer.Option, number int) question {
	offered, later := offer.Round(options, s.MaxOptions, number)
	if later > 0 {
		instructions += fmt.Sprintf(" Choose none to be shown %d more.", later)
	}
	return choice(instructions, offered)
}

// act completes an operation with its target and its text. No other operation's target is read.
func (s *step) act(ctx context.Context, key string) (*verdict.Answer, error) {
	operation, _ := s.offer.Operation(key) // pick has checked that it was offered
	var target, text pick
	var err error
	if s.takesText(key) && len(s.offer.Texts) > 0 {
		if text, err = s.pickInRounds(ctx, askText, textQuestion, s.offer.Texts); err != nil {
			return nil, err
		}
	}
	if len(operation.Targets) > 0 {
		if target, err = s.pickInRounds(ctx, key+targetSuffix, targetQuestion(operation), operation.Targets); err != nil {
			return nil, err
		}
	}
	var decision *verdict.Answer
	switch {
	case target.Key == offer.None:
		decision = verdict.Stop(saccadev1.Reason_REASON_TARGET_MISSING, "The model wants to %s, but none of the %d candidates fits the goal.", key, len(operation.Targets))
	case target.Key != "" && target.probability < s.MinTarget:
		decision = unsure(target, s.MinTarget, "--min-target-confidence")
	case key == offer.Fill && (text.Key == "" || text.Key == offer.None):
		decision = verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "Nothing says what to type into %s. Give it with --text, or quote it in the goal.", target.Description)
	case text.Key != "" && text.probability < s.MinTarget:
		decision = unsure(text, s.MinTarget, "--min-target-confidence")
	default:
		decision = verdict.Act(operation.Action(target.Option, text.Option))
	}
	if target.Key != "" {
		decision.Rationale.TargetProbability, decision.Rationale.Alternatives = &target.probability, target.runnersUp
	}
	return decision, nil
}

// pickInRounds reads the first round's answer and, while it is none, asks about the rest of the list.
func (s *step) pickInRounds(ctx context.Context, id, instructions string, options []offer.Option) (pick, error) {
	for number := 1; ; number++ {
		chosen, err := s.pick(id)
		if err != nil || chosen.Key != offer.None {
			return chosen, err
		}
		next := s.round(instructions, options, number)
		if len(next.Criteria) == 1 {
			return chosen, nil
		}
		if err := s.ask(ctx, map[string]question{id: next}); err != nil {
			return pick{}, err
		}
	}
}

func (s *step) ask(ctx context.Context, questions map[string]question) error {
	s.usage.Requests++
	got, err := s.post(ctx, request{Model: s.Model, State: s.state, Questions: questions})
	if err != nil {
		return err
	}
	s.usage.InputTokens += got.Usage.InputTokens
	s.usage.OutputTokens += got.Usage.OutputTokens
	if got.Model != "" && !slices.Contains(s.models, got.Model) {
		s.models = append(s.models, got.Model)
	}
	if s.asked == nil {
		s.asked, s.answers = map[string]question{}, map[string]answer{}
	}
	for id, q := range questions {
		s.asked[id], s.answers[id] = q, got.Answers[id]
	}
	return nil
}

func (s *step) answer(id string) (answer, error) {
	if err := s.answers[id].check(s.asked[id]); err != nil {
		return answer{}, fmt.Errorf("%w to the %s question: %w", errInvalid, id, err)
	}
	return s.answers[id], nil
}

func (s *step) pick(id string) (pick, error) {
	got, err := s.answer(id)
	if err != nil {
		return pick{}, err
	}
	var chosen pick
	for _, option := range s.asked[id].Criteria {
		if p := got.Probabilities[option.Key]; option.Key == got.Choice {
			chosen.Option, chosen.probability = option, p
		} else if p > 0 {
			chosen.runnersUp = append(chosen.runnersUp, &saccadev1.Alternative{Description: option.Description, Probability: &p})
		}
	}
	slices.SortStableFunc(chosen.runnersUp, func(a, b *saccadev1.Alternative) int { return cmp.Compare(b.GetProbability(), a.GetProbability()) })
	chosen.runnersUp = chosen.runnersUp[:min(3, len(chosen.runnersUp))]
	return chosen, nil
}

func unsure(chosen pick, least float64, flag string) *verdict.Answer {
	return verdict.Stop(saccadev1.Reason_REASON_LOW_CONFIDENCE,
		"The model's best choice (%s) has probability %.2f, under %.2f. Make the goal more exact, or lower %s.", chosen.Description, chosen.probability, least, flag)
}
