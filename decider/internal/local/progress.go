package local

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/seek"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
)

// resume takes a run up from its progress. A goal is a plan of one step, in plain words.
func resume(request *deciderv1.DecideRequest) *decision {
	progress := cmp.Or(proto.CloneOf(request.GetProgress()), &deciderv1.Progress{})
	if progress.GetPlan() == nil {
		if progress.Plan = (&saccadev1.Plan{}); request.GetGoal() != "" {
			progress.Plan.Steps = []*saccadev1.PlanStep{{Words: request.GetGoal()}}
		}
	}
	for len(progress.GetNotes()) < len(progress.GetPlan().GetSteps()) {
		progress.Notes = append(progress.Notes, &deciderv1.StepNote{})
	}
	d := &decision{Run: interpreter.New(request, progress), request: request}
	d.seeker = seek.New(progress, d.Page, request)
	if reading := progress.GetReading(); reading != nil {
		d.goal = reader.Parse(reading.GetText(), request.GetTexts())
		if at := len(progress.GetPlan().GetSteps()) - int(reading.GetLater()) - 1; at >= int(d.GetPosition()) && progress.GetPlan().GetSteps()[at].GetWords() != "" {
			d.splice(at, at+1) // it only showed what is left
		}
		if reading.GetHandedOver() {
			d.dropUndone()
		}
	}
	return d
}

// saved gives an answer the progress. Its plan shows the words that are still to be read.
func (d *decision) saved(answer *verdict.Answer) *verdict.Answer {
	if reading := d.GetReading(); reading != nil && !reading.GetHandedOver() && d.goal.Rest(reading.GetCursor()) != "" {
		at := len(d.GetPlan().GetSteps()) - int(reading.GetLater())
		d.splice(at, at, interpreter.Step{PlanStep: &saccadev1.PlanStep{Words: d.goal.Rest(reading.GetCursor())}, Note: &deciderv1.StepNote{}})
	}
	if answer.GetDone() != nil { // a ref means nothing to another run
		for _, note := range d.GetNotes() {
			note.Ref, note.Pending = "", false
		}
	}
	answer.Progress, answer.Unrepeatable = d.Progress, d.GetUnrepeatable()
	return answer
}

func (d *decision) beginReading(text string, cursor *deciderv1.Cursor) {
	d.Reading = &deciderv1.Reading{Text: text, Cursor: cursor, Later: int32(len(d.GetPlan().GetSteps())) - d.GetPosition(), FirstAction: int32(len(d.request.GetHistory()))}
	d.goal = reader.Parse(text, d.request.GetTexts())
}

// splice puts steps in the place of some of the plan's.
func (d *decision) splice(from, to int, steps ...interpreter.Step) {
	d.Plan.Steps, d.Notes = slices.Delete(d.Plan.Steps, from, to), slices.Delete(d.Notes, from, to)
	for i, step := range steps {
		d.Plan.Steps, d.Notes = slices.Insert(d.Plan.Steps, from+i, step.PlanStep), slices.Insert(d.Notes, from+i, step.Note)
	}
}

// arrive ends a search, and makes steps of the way that it has found.
func (d *decision) arrive(cursor *deciderv1.Cursor) {
	at, way := d.GetPosition(), d.seeker.Way()
	for _, door := range way {
		step := proto.CloneOf(door.GetStep())
		if step.GetSearch() != "" {
			step.Found = nil
		}
		d.splice(int(d.GetPosition()), int(d.GetPosition()), interpreter.Step{PlanStep: step, Note: &deciderv1.StepNote{Source: Name, Cursor: cursor}})
		d.Position++
	}
	for _, move := range d.GetMoves() {
		if move.GetStep() >= at {
			move.Step += int32(len(way))
		}
	}
	d.Search = nil
}

// pin writes into a step how its element was found, unless its words pick that by position, which the next run has
// to do afresh.
func (d *decision) pin(step interpreter.Step, m interpreter.Move) {
	e, names := m.Match.Element, interpreter.Names(step.PlanStep)
	if e == nil || names == nil || step.GetFound() != nil || len(step.GetExpect())+len(step.GetFind()) > 0 || e.GetHidden() && m.Element != e || d.Page.ByRef(e.GetRef()) == nil {
		return
	}
	bound := d.Bound(step.PlanStep)
	_, spelled := plans.Kind(bound)
	said := strings.Join(append(slices.Clone(spelled), bound.GetIn()), " ; ")
	if step.Note.GetRef() == "" && (m.Fit <= ground.Unnamed || len(plans.References(strings.Join(*names, "")+step.GetIn())) > 0 || d.GetRecord() != "" ||
		m.Fit < ground.Short && slices.ContainsFunc(phrase.Describe(bound.GetIn(), spelled...), func(d phrase.Description) bool { return ground.Position(d) != 0 || d.ScopeOrdinal != 0 }) ||
		slices.ContainsFunc(phrase.Describe(bound.GetIn(), spelled...), func(own phrase.Description) bool {
			return (own.Ordinal != 0 || own.ScopeOrdinal != 0) && !strings.EqualFold(said, e.GetName()+" ; ")
		})) {
		return
	}
	if step.Note.GetRef() != "" {
		said = d.GetReading().GetText()
	}
	mentioned := mention.Of(said)
	name, found, unique := d.Page.Pin(e, func(cell string) bool {
		return mentioned.In(cell).Meets(mentioned.Needed()) && e.GetRecord().GetCount() > 0
	})
	switch {
	case unique:
		if len(step.GetSet()) > 0 && e.GetRole() == "radio" {
			step.To = new("true")
		}
		*names, step.In, step.Found, step.Note.Ref = []string{name}, "", found, e.GetRef()
	case step.Note.GetRef() != "":
		d.Unrepeatable = "only its place tells " + ground.Label(e) + " from the others"
	}
}

// describe names a step for a person.
func (d *decision) describe(step interpreter.Step) string {
	if step.Note.GetWords() != "" {
		return plans.Fill(step.Note.GetWords(), d.ValueOf)
	}
	kind, names := plans.Kind(d.Bound(step.PlanStep))
	return strings.TrimSpace(kind + " " + strings.Join(names, " or "))
}
