package local

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/seek"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
)

// look answers with a look for what the page lacks or, if there is nowhere else to look, with where it has looked.
func (d *decision) look(want seek.Want, what string, lacks interpreter.Move) *verdict.Answer {
	if d.Page.GetBarrier() == saccadev1.Barrier_BARRIER_CHALLENGE {
		return verdict.Stop(saccadev1.Reason_REASON_BLOCKED, "The page asks for proof that a person is there. Pass it in a headed session, then run the goal again.")
	}
	if way := d.Uncover(); way.Action != nil && !d.seeker.Away() && d.Page.GetBarrier() != saccadev1.Barrier_BARRIER_LOGIN {
		return d.answer(way, d.GetPosition())
	}
	over := d.seeker.Over()
	if !d.awaited() && d.Page.GetBarrier() != saccadev1.Barrier_BARRIER_LOGIN {
		if actions := d.seeker.Next(want); len(actions) > 0 {
			return d.looking(actions, "look for "+cmp.Or(lacks.Lacks, what))
		}
		if !over && d.GetReading() != nil && d.GetPosition() == int32(len(d.GetPlan().GetSteps()))-d.GetReading().GetLater() {
			return d.read() // what would only do if nothing better turned up now does
		}
	}
	answer := about(what, verdict.Stop(targetMissing, "%s%s", lacks.Missing(d.Page), d.seeker.Looked()))
	answer.GetStop().Searched = d.seeker.Left()
	return answer
}

// awaited reports whether the page is still answering the last action, so that it is too early to look elsewhere.
func (d *decision) awaited() bool {
	history := d.request.GetHistory()
	return d.Page.GetChanging() && len(history) > 0 && history[len(history)-1].GetReceipt().GetUnsettled() && !history[len(history)-1].GetLooking()
}

func (d *decision) looking(actions []*saccadev1.Action, intent string) *verdict.Answer {
	answer := verdict.Act()
	for _, action := range actions {
		d.add(answer, interpreter.Move{Action: action, Stage: interpreter.Look}, d.GetPosition())
	}
	answer.GetAct().Looking, answer.Rationale.Intent = true, intent
	return answer
}

func (d *decision) lookAround() *verdict.Answer {
	if actions := d.seeker.Next(seek.Want{Words: mention.Of(""), All: true}); len(actions) > 0 {
		return d.looking(actions, "look around")
	}
	return verdict.Done("There is nowhere else to look.")
}

// missed deals with a typed step whose thing is not on the page. It returns nil if the plan has changed instead.
func (d *decision) missed(step interpreter.Step, m interpreter.Move) *verdict.Answer {
	at, reading := int(d.GetPosition()), d.GetReading()
	switch {
	case d.GetRemembered() && d.Page.GetChanging() && d.awaited():
	case d.GetRemembered():
		// The reader carries on from where it stood then. A model has to judge afresh what is left.
		d.Remembered, d.Partial = false, false
		d.splice(at, len(d.GetPlan().GetSteps()))
		d.beginReading(d.request.GetGoal(), cmp.Or(step.Note.GetCursor(), &deciderv1.Cursor{}))
		d.Reading.HandedOver, d.Reading.FirstAction = step.Note.GetCursor() == nil && len(d.Trail) > 0, 0
		return nil
	case reading != nil && step.Note.GetRef() != "" && step.Note.GetCursor() != nil && step.GetFound() == nil && len(d.Trail) > 0 && d.Trail[len(d.Trail)-1].For < int32(at):
		// The page was drawn anew after the step was read.
		reading.Cursor = step.Note.GetCursor()
		d.splice(at, len(d.GetPlan().GetSteps())-int(reading.GetLater()))
		return nil
	}
	if len(step.GetGo())+len(step.GetFind())+len(step.GetSet())+len(step.GetClick())+len(step.GetRead())+len(step.GetExpand())+len(step.GetAppend()) == 0 && step.Is == nil || reading != nil && step.Is == nil || d.GetRemembered() {
		return about(d.describe(step), verdict.Stop(targetMissing, "%s", m.Missing(d.Page)))
	}
	return d.look(d.want(step), d.describe(step), m)
}

// want says what a typed step needs. The words of the steps after it help to choose the way.
func (d *decision) want(step interpreter.Step) seek.Want {
	bound := d.Bound(step.PlanStep)
	kind, names := plans.Kind(bound)
	record := cmp.Or(bound.GetIn(), d.GetRecord(), strings.Join(bound.GetFound().GetRow(), " "))
	if kind == "find" || kind == "go" {
		record = names[0]
	}
	said := []string{record, strings.Join(names, " ; "), bound.GetFound().GetSection()}
	for _, later := range d.GetPlan().GetSteps()[d.GetPosition()+1:] {
		_, names := plans.Kind(d.Bound(later))
		said = append(said, names...)
	}
	w := mention.Of(strings.Join(said, " ; "))
	last, entered := d.Trail.Unsent().Latest(interpreter.Taken.Entered)
	want := seek.Want{
		Words: w, Open: w.Content(), Query: record, Edits: kind == "set" || kind == "append" || kind == "read", Commands: kind == "click",
		Near:  entered && !ground.IsSearchField(last.GetTarget()) && d.Current(last) != nil && len(d.Senders(d.Current(last))) > 0,
		Named: d.GetRecord() != "" && kind != "find" && kind != "go" || slices.ContainsFunc(names, seek.Everywhere) && kind == "click",
	}
	if kind != "find" { // it has only to be seen
		want.Records = mention.Span(0, len(mention.Of(record).Tokens))
	}
	if want.Named {
		want.Open, want.Query = want.Records.With(w.In(names...)), ""
	}
	return want
}
