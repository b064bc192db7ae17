package local

import (
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/reader"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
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
	said := mention.Of(d.GetReading().GetText())
	for _, fact := range d.Page.Facts() {
		if fact.Value != done.GetAnswer() || fact.Words != done.GetSupport().GetWords() || fact.Label == "" {
			continue
		}
		// A row that the words do not name was chosen for what it holds, and so was a row's own title.
		named := fact.Record == "" || fact.Record != fact.Value && mentions(said, fact.Record)
		if step := (&saccadev1.PlanStep{Read: []string{fact.Label}, In: fact.Record, As: reader.Answer}); named && d.rehearse(step).Value == fact.Value {
			d.insertDone(step, &deciderv1.StepNote{Source: source})
			return
		}
	}
	d.Unrepeatable = "a model chose its answer, and no label leads to that"
}
