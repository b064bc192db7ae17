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
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
)

// missed deals with a step whose thing is not on the page. It returns nil if the plan has changed instead.
func (d *decision) missed(step interpreter.Step, m interpreter.Move) *verdict.Answer {
	kind, _ := plans.Kind(step.PlanStep)
	typed := d.GetReading() == nil
	switch {
	case d.redrawn(step):
		d.Reading.Cursor = step.Note.GetCursor()
		d.remove(d.GetPosition(), d.readTo())
		return nil
	case step.Note.GetDrawn():
	case kind == "expect" && typed && (d.GetRecord() == "" || step.Note.GetPlanned()): // it is about this page
		return d.stopped(step, verdict.Stop(checkFailed, "%s", m.Missing(d.Page)))
	case kind == "expect", typed && slices.Contains([]string{"go", "find", "set", "append", "click", "read", "expand", "upload"}, kind):
		return d.look(d.want(step), d.describe(step), m)
	}
	return about(d.describe(step), verdict.Stop(targetMissing, "%s", m.Missing(d.Page)))
}

// look answers with a look for what the page lacks or, if there is nowhere else to look, with where it has looked.
func (d *decision) look(want seek.Want, what string, lacks interpreter.Move) *verdict.Answer {
	if d.Page.GetBarrier() == saccadev1.Barrier_BARRIER_CHALLENGE {
		return verdict.Stop(saccadev1.Reason_REASON_BLOCKED, "The page asks for proof that a person is there. Pass it in a headed session, then run the goal again.")
	}
	walled := d.Page.GetBarrier() == saccadev1.Barrier_BARRIER_LOGIN && !d.seeker.Away()
	if m := d.Uncover(); m.Action != nil && !walled && !d.seeker.Away() {
		return d.add(verdict.Act(), m, d.GetPosition())
	}
	if wasOver := d.seeker.Over(); !walled && !d.awaited() {
		d.seeker.Guide = d.guide(what)
		if actions := d.seeker.Next(want); len(actions) > 0 {
			return d.looking(actions, "look for "+cmp.Or(lacks.Lacks, what))
		}
		if !wasOver && d.atWords() {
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
	if len(history) == 0 { // an application that is starting shows next to nothing, and then only its bars
		const splash, topBar = 3, 60
		content := d.Page.Visible(func(e *saccadev1.Element) bool {
			return e.GetBox().GetY() > topBar && e.GetBox().GetX()+e.GetBox().GetWidth() > d.Page.GetViewport().GetWidth()/4
		})
		return d.Page.GetChanging() && (len(d.Page.GetElements()) <= splash || len(content) == 0 && len(d.Page.GetLists()) < 2 && len(d.Page.GetHeadings()) == 0)
	}
	last := history[len(history)-1]
	return d.Page.GetChanging() && last.GetReceipt().GetUnsettled() && !last.GetLooking()
}

// worthWaiting reports whether the page is awaited, and no wait for it has just been in vain.
func (d *decision) worthWaiting() bool { return d.awaited() && d.request.GetFeedback() == "" }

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

// want says what a typed step needs. The words of the steps after it help to choose the way.
func (d *decision) want(step interpreter.Step) seek.Want {
	bound := d.Bound(step.PlanStep)
	kind, names := plans.Kind(bound)
	record := cmp.Or(bound.GetIn(), d.GetRecord(), strings.Join(bound.GetFound().GetRow(), " "))
	if kind == "find" || (kind == "go" || kind == "each") && record == "" {
		record = names[0]
	}
	said := slices.Concat([]string{record}, names, []string{bound.GetFound().GetSection()})
	for _, later := range d.GetPlan().GetSteps()[d.GetPosition()+1:] {
		_, names := plans.Kind(d.Bound(later))
		said = append(said, names...)
	}
	w := mention.Of(strings.Join(said, " ; "))
	want := seek.Want{Words: w, Open: w.Content(), Query: record, Near: d.unsaved(), Commands: kind == "click"}
	want.Edits = kind == "set" || kind == "append" || kind == "read" || kind == "upload"
	if kind != "find" { // which has only to see its record
		want.Records = mention.Span(0, len(mention.Of(record).Tokens))
	}
	// What a model names after a click is what it expects that click to bring up, and leaving the page would put that away.
	if last, ok := d.Trail.Latest(interpreter.Taken.Completes); ok && step.Note.GetPlanned() && last.For == d.GetPosition()-1 && kind != "go" && kind != "find" && kind != "each" {
		inPlace := last.GetAction().GetClick() != nil && len(d.step(last.For).GetClick()) > 0 && !last.Left() && !last.Wrote() && last.GetTarget().GetLandmark() != "navigation"
		want.Near = want.Near || inPlace && d.GetRecord() == ""
	}
	want.Within = d.GetRecord() != "" && kind != "find" && kind != "go"
	if want.Within && d.GetRecordFound() != nil && bound.GetIn() == "" {
		want.Rows = d.RowsFound(d.GetRecordFound())
	}
	// A model that has to mend its plan needs to see the record's page.
	want.Second = want.Within && step.Note.GetPlanned() && d.seeker.InRecord()
	if kind == "each" { // its list is a place
		want.Records, want.Query = mention.Set{}, ""
	}
	// Another page's control of that name would be about something else.
	if d.GetRecord() != "" && kind != "find" && kind != "go" || kind == "click" && record == "" && slices.ContainsFunc(names, seek.Everywhere) {
		want.Named, want.Open, want.Query = true, want.Records.With(w.In(names...)), ""
	}
	return want
}

// unsaved reports whether the run has entered something that leaving the page would lose.
func (d *decision) unsaved() bool {
	last, _ := d.Trail.Unsent().Latest(interpreter.Taken.Entered)
	field := d.Current(last)
	return field != nil && !ground.IsSearchField(field) && !interpreter.SelectsRow(field) && len(d.Senders(field)) > 0
}
