package local

import (
	"cmp"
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
	if clause := d.forbiddenBy(step, m); clause != "" {
		return reader.Against(clause, m.Action, m.Element)
	}
	if stop := cmp.Or(d.objection(step, m), d.overwrites(step, m)); stop != nil {
		return stop
	}
	if m.Unwritten {
		if stop := d.compose(m); stop != nil {
			return about(d.describe(step), stop)
		}
	}
	d.reach(step, m)
	d.mindExpectations(d.GetPosition() + 1)
	answer := d.add(verdict.Act(), m, d.GetPosition())
	answer.Rationale.Intent = d.describe(step)
	if d.GetRemembered() {
		answer.Rationale.FirstSource = step.Note.GetSource()
	} else if step.Note.GetPlanned() {
		answer.Rationale.Source, answer.Rationale.Mendable = step.Note.GetSource(), true
	}
	d.batch(answer, m)
	return answer
}

func (d *decision) forbiddenBy(step interpreter.Step, m interpreter.Move) (clause string) {
	if step.GetSearch() != "" { // sending a search saves nothing
		return ""
	}
	return d.goal.Forbids(d.Page, m.Action, m.Element)
}

// mindExpectations notes which of the `expect`s that come next do not hold yet, so that their holding later proves something.
func (d *decision) mindExpectations(from int32) {
	for i := from; i < d.length() && d.Page.GetDialog() == nil; i++ {
		if step := d.step(i); len(step.GetExpect()) > 0 {
			m := d.Try(step)
			step.Note.Pending = m.Stop != nil || m.Fit == ground.NoFit
		} else if len(step.GetRead()) == 0 {
			return
		}
	}
}

// add puts a move into an answer, and ties it to its step.
func (d *decision) add(answer *verdict.Answer, m interpreter.Move, step int32) *verdict.Answer {
	act, grounds := answer.GetAct(), answer.GetRationale()
	d.Moves = append(d.Moves, &deciderv1.Move{Action: int32(len(d.request.GetHistory()) + len(act.GetActions())), Step: step, Stage: m.Stage})
	act.Actions = append(act.Actions, m.Action)
	act.Confined = act.GetConfined() || step >= 0 && step < d.length() && d.step(step).Note.GetPlanned()
	// A batch is as sure as its least sure action.
	if chance := m.Match.P; chance > 0 && m.Element == m.Match.Element && (grounds.TargetProbability == nil || chance < grounds.GetTargetProbability()) {
		grounds.TargetProbability, grounds.Alternatives = &chance, nil
		for _, other := range m.Match.Others {
			grounds.Alternatives = append(grounds.Alternatives, &saccadev1.Alternative{Description: ground.Label(other.Element), Probability: &other.P})
		}
	}
	return answer
}

// batch adds the steps after a move to its answer, for as long as each gives a value to another control of the same form.
func (d *decision) batch(answer *verdict.Answer, first interpreter.Move) {
	position, taken := d.GetPosition(), []*saccadev1.Element{first.Element}
	defer func() { d.Position = position }() // only the history moves it on
	for m := first; m.Plain() && !suggests(m.Element); taken = append(taken, m.Element) {
		progress, goal := proto.CloneOf(d.Progress), d.goal
		d.assumeDone(m)
		step, other := d.next()
		if m = (interpreter.Move{}); other == nil && len(step.GetEach()) == 0 && step.GetAsk()+step.GetAnswer() == "" {
			m = d.Try(step)
		}
		if !joins(m, taken) || d.forbiddenBy(step, m) != "" || cmp.Or(d.objection(step, m), d.overwrites(step, m)) != nil {
			proto.Reset(d.Progress)
			proto.Merge(d.Progress, progress)
			d.goal = goal
			return
		}
		d.mindData(step, m)
		d.pin(step, m)
		d.mindExpectations(d.GetPosition() + 1)
		d.add(answer, m, d.GetPosition())
		if intent := d.describe(step); intent != d.describe(d.step(d.GetPosition()-1)) {
			answer.Rationale.Intent += ", " + intent
		}
	}
}

// suggests reports whether typing into a field may bring up a list that covers the next one.
func suggests(e *saccadev1.Element) bool {
	return e.GetEditable() && (e.GetRole() == "combobox" || ground.IsSearchField(e))
}

// joins reports whether a move may follow others unseen. It has to fit closely, since a control that fits better may
// be yet to appear.
func joins(m interpreter.Move, taken []*saccadev1.Element) bool {
	return m.Plain() && m.Fit >= ground.Synonym && !m.Element.GetDisabled() && m.Element.GetForm() == taken[0].GetForm() && !slices.Contains(taken, m.Element)
}

func (d *decision) assumeDone(m interpreter.Move) {
	delivered := &saccadev1.Step{Action: m.Action, Target: m.Element, Receipt: &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED}}
	d.Trail = append(d.Trail, interpreter.Taken{Step: delivered, For: d.GetPosition()})
	d.Position++
}

// compose gives a move the text that the text model writes, or returns why there is none.
func (d *decision) compose(m interpreter.Move) *verdict.Answer {
	var text string
	var err error
	if d.write != nil && d.GetReading() != nil {
		text, err = d.write(m.Element)
	}
	switch {
	case err != nil:
		return verdict.Stop(saccadev1.Reason_REASON_TEXT_MODEL_FAILED, "asking the text model what to type into %s gave %v.", words.Element(m.Element), err)
	case text == "":
		return verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "nothing says what to type into %s. Quote the text in the goal, or give it with --var NAME=VALUE.", words.Element(m.Element))
	}
	m.Action.GetFill().Text, d.Unrepeatable = text, modelWrote
	return nil
}
