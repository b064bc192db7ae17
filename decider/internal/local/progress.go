package local

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/seek"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
)

// resume takes a run up from a progress. A goal is a plan of one step, in plain words.
func resume(request *deciderv1.DecideRequest, from *deciderv1.Progress) *decision {
	progress := cmp.Or(proto.CloneOf(from), &deciderv1.Progress{})
	if progress.GetPlan() == nil {
		progress.Plan = &saccadev1.Plan{}
		if request.GetGoal() != "" {
			progress.Plan.Steps = []*saccadev1.PlanStep{{Words: request.GetGoal()}}
		}
	}
	for len(progress.GetNotes()) < len(progress.GetPlan().GetSteps()) {
		progress.Notes = append(progress.Notes, &deciderv1.StepNote{})
	}
	d := &decision{Run: interpreter.New(request, progress), request: request}
	d.seeker = seek.New(progress, d.Page, request)
	d.goal = reader.Parse(cmp.Or(d.GetReading().GetText(), d.GetCommission().GetText(), request.GetGoal()), request.GetTexts())
	switch last := d.readTo() - 1; {
	case d.GetReading().GetHandedOver(): // a model decides again what has not taken
		d.remove(d.GetPosition(), d.readTo())
		d.Trail = slices.DeleteFunc(d.Trail, func(t interpreter.Taken) bool { return !t.Took() })
	case d.GetReading() != nil && last >= d.GetPosition() && d.step(last).GetWords() != "": // it only showed what is left
		d.remove(last, last+1)
	}
	return d
}

// save gives an answer the progress. Its plan shows the words that are still to be read.
func (d *decision) save(answer *verdict.Answer) *verdict.Answer {
	if reading := d.GetReading(); reading != nil && !reading.GetHandedOver() {
		if rest := d.goal.Rest(reading.GetCursor()); rest != "" {
			d.insert(d.readTo(), &saccadev1.PlanStep{Words: rest}, &deciderv1.StepNote{})
		}
	}
	if answer.GetDone() != nil { // a ref means nothing to another run
		for _, note := range d.GetNotes() {
			note.Ref, note.Pending = "", false
		}
	}
	answer.Progress, answer.Unrepeatable = d.Progress, d.GetUnrepeatable()
	return answer
}

// Continue gives a request with another progress.
func Continue(request *deciderv1.DecideRequest, progress *deciderv1.Progress) *deciderv1.DecideRequest {
	next := proto.CloneOf(request)
	next.Progress, next.Feedback = progress, ""
	return next
}

func (d *decision) length() int32 { return int32(len(d.GetPlan().GetSteps())) }

// readTo gives the index after the steps that the words in hand have given; without any, the plan's length.
func (d *decision) readTo() int32 { return d.length() - d.GetReading().GetLater() }

func (d *decision) step(i int32) interpreter.Step {
	return interpreter.Step{PlanStep: d.GetPlan().GetSteps()[i], Note: d.GetNotes()[i]}
}

func (d *decision) insert(at int32, step *saccadev1.PlanStep, note *deciderv1.StepNote) {
	d.Plan.Steps, d.Notes = slices.Insert(d.Plan.Steps, int(at), step), slices.Insert(d.Notes, int(at), note)
}

// insertDone puts a step that needs no more doing before the one in hand.
func (d *decision) insertDone(step *saccadev1.PlanStep, note *deciderv1.StepNote) {
	d.insert(d.GetPosition(), step, note)
	for _, move := range d.GetMoves() {
		if move.GetStep() >= d.GetPosition() {
			move.Step++
		}
	}
	d.Position++
}

func (d *decision) remove(from, to int32) {
	d.Plan.Steps, d.Notes = slices.Delete(d.Plan.Steps, int(from), int(to)), slices.Delete(d.Notes, int(from), int(to))
}

// byModel reports whether neither the caller nor the reader has chosen a step.
func byModel(step interpreter.Step) bool {
	return step.Note.GetSource() != "" && step.Note.GetSource() != Name
}

// describe names a step for a person.
func (d *decision) describe(step interpreter.Step) string {
	if step.Note.GetWords() != "" {
		return plans.Fill(step.Note.GetWords(), d.ValueOf)
	}
	kind, names := plans.Kind(d.Bound(step.PlanStep))
	return strings.TrimSpace(kind + " " + strings.Join(names, " or "))
}
