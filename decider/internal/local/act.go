package local

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// act turns a move into an answer, unless the goal forbids it.
func (d *decision) act(step interpreter.Step, m interpreter.Move) *verdict.Answer {
	if stop := d.forbidden(step, m); stop != nil {
		return stop
	}
	if m.Unwritten {
		if stop := d.compose(m); stop != nil {
			return about(d.describe(step), stop)
		}
	}
	d.arrive(step.Note.GetCursor())
	if d.pin(step, m); len(step.GetGo()) > 0 {
		d.Record = ""
	}
	answer := d.answer(m, d.GetPosition())
	answer.Rationale.Intent = d.describe(step)
	if d.GetRemembered() {
		answer.Rationale.FirstSource = step.Note.GetSource()
	}
	d.follow(answer, m)
	return answer
}

func (d *decision) forbidden(step interpreter.Step, m interpreter.Move) *verdict.Answer {
	if clause := d.goal.Forbids(d.Page, m.Action, m.Element); clause != "" && step.GetSearch() == "" {
		return reader.Against(clause, m.Action, m.Element)
	}
	return nil
}

// answer gives a move as a decision, and ties it to its step.
func (d *decision) answer(m interpreter.Move, step int32) *verdict.Answer {
	answer := verdict.Act()
	d.add(answer, m, step)
	return answer
}

func (d *decision) add(answer *verdict.Answer, m interpreter.Move, step int32) {
	act, grounds := answer.GetAct(), answer.GetRationale()
	d.Moves = append(d.Moves, &deciderv1.Move{Action: int32(len(d.request.GetHistory()) + len(act.GetActions())), Step: step, Stage: m.Stage})
	act.Actions = append(act.Actions, m.Action)
	// A batch is as sure as its least sure action.
	if chance := m.Match.P; chance > 0 && m.Element == m.Match.Element && (grounds.TargetProbability == nil || chance < grounds.GetTargetProbability()) {
		grounds.TargetProbability, grounds.Alternatives = &chance, nil
		for _, other := range m.Match.Others {
			grounds.Alternatives = append(grounds.Alternatives, &saccadev1.Alternative{Description: ground.Label(other.Element), Probability: &other.P})
		}
	}
}

// follow adds the steps after a move to its batch, for as long as each gives a value to another control of the same
// form. It asks for a close fit, since a control that fits better may be yet to appear.
func (d *decision) follow(answer *verdict.Answer, first interpreter.Move) {
	position, taken := d.GetPosition(), []*saccadev1.Element{first.Element}
	defer func() { d.Position = position }()
	// Typing may bring up a list that covers the next field.
	for m := first; m.Plain() && (!m.Element.GetEditable() || m.Element.GetRole() != "combobox" && !ground.IsSearchField(m.Element)); {
		before := proto.CloneOf(d.Progress)
		delivered := &saccadev1.Step{Action: m.Action, Target: m.Element, Receipt: &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED}}
		d.Trail = append(d.Trail, interpreter.Taken{Step: delivered, For: d.GetPosition()})
		d.Position++
		goal := d.goal
		step, other := d.next()
		if other == nil {
			m = d.Try(step)
		}
		if other != nil || !m.Plain() || m.Fit < ground.Synonym || m.Element.GetDisabled() || m.Element.GetForm() != first.Element.GetForm() ||
			slices.Contains(taken, m.Element) || d.forbidden(step, m) != nil {
			proto.Reset(d.Progress)
			proto.Merge(d.Progress, before)
			d.goal = goal
			return
		}
		d.pin(step, m)
		d.add(answer, m, d.GetPosition())
		if taken = append(taken, m.Element); d.describe(step) != answer.GetRationale().GetIntent() {
			answer.Rationale.Intent += ", " + d.describe(step)
		}
	}
}

// compose gives a move the text that the text model writes, or returns why there is none.
func (d *decision) compose(m interpreter.Move) *verdict.Answer {
	var text string
	var err error
	if d.write != nil {
		text, err = d.write(m.Element)
	}
	switch {
	case err != nil:
		return verdict.Stop(saccadev1.Reason_REASON_TEXT_MODEL_FAILED, "asking the text model what to type into %s gave %v.", words.Element(m.Element), err)
	case text == "":
		return verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "nothing says what to type into %s. Quote the text in the goal, or give it with --var NAME=VALUE.", words.Element(m.Element))
	}
	m.Action.GetFill().Text = text
	return nil
}
