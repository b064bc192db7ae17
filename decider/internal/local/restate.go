package local

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/reader"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
)

// rehearse says what a step that is in no plan comes to. One that names a thing only by words has to come to what a
// model chose, or it is not worth remembering.
func (d *decision) rehearse(step *saccadev1.PlanStep) interpreter.Move {
	return d.Try(interpreter.Step{PlanStep: step, Note: &deciderv1.StepNote{}})
}

// dragging gives the step for a model's drag.
func (d *decision) dragging(item *saccadev1.Element, action *saccadev1.Action, said *mention.Words) *saccadev1.PlanStep {
	place := d.Page.ByRef(strings.TrimPrefix(action.GetDrag().GetDestination(), "@"))
	step := d.naming(item, &saccadev1.PlanStep{Drag: []string{""}, To: new(place.GetName())}, said)
	if !proto.Equal(d.rehearse(step).Action, action) {
		d.Unrepeatable = "its name does not tell " + ground.Label(place) + " from the others"
	}
	return step
}

// adoptAnswer keeps a model's answer for the plan's end, with a step that reads it afresh another time.
func (d *decision) adoptAnswer(done *deciderv1.Done, source string) {
	if done.GetAnswer() == "" {
		return
	}
	d.Values = append(d.Values, &deciderv1.Value{Name: reader.Answer, Value: done.GetAnswer(), Support: done.GetSupport()})
	for _, fact := range d.Page.Facts() {
		if fact.Value != done.GetAnswer() || fact.Words != done.GetSupport().GetWords() {
			continue
		}
		if step := d.readingOf(fact, reader.Answer); step != nil {
			d.insertDone(step, &deciderv1.StepNote{Source: source})
			return
		}
	}
	d.Unrepeatable = "a model chose its answer, and no label leads to that"
}

// readingOf gives the step that reads a fact of the page by its label; nil if none does.
func (d *decision) readingOf(fact ground.Fact, as string) *saccadev1.PlanStep {
	// A row that the words do not name was chosen for what it holds, and so was a row's own title.
	named := fact.Record == "" || fact.Record != fact.Value && mentions(mention.Of(d.wording()), fact.Record)
	step := &saccadev1.PlanStep{Read: []string{fact.Label}, In: fact.Record, As: as}
	if !named || fact.Label == "" || d.rehearse(step).Value != fact.Value {
		return nil
	}
	return step
}

// readsInstead puts a `read` before an answer that a model has copied from one labelled value, and has the answer
// stand for that, so that the next run reads it afresh. It reports whether it has.
func (d *decision) readsInstead(answer interpreter.Step) bool {
	const as = "value"
	if !answer.Note.GetPlanned() || d.GetCommission() == nil || len(plans.References(answer.GetAnswer())) > 0 || d.valueNamed(as) != nil || reader.Ranks(d.wording()) {
		return false
	}
	var reads []*saccadev1.PlanStep
	var restated string
	for _, fact := range slices.Concat(d.Page.Facts(), d.Page.Properties()) {
		rest, copied := strings.CutPrefix(answer.GetAnswer()+" ", fact.Value+" ")
		if !copied || d.unsaid(rest) || !strings.Contains(spelling(answer.GetQuote()), spelling(fact.Value)) {
			continue
		}
		if step := d.readingOf(fact, as); step != nil && !slices.ContainsFunc(reads, func(other *saccadev1.PlanStep) bool { return proto.Equal(step, other) }) {
			reads, restated = append(reads, step), strings.TrimSpace("{"+as+"} "+rest)
		}
	}
	if len(reads) != 1 {
		return false
	}
	answer.Answer, answer.Quote = restated, ""
	d.insert(d.GetPosition(), reads[0], proto.CloneOf(answer.Note))
	return true
}
