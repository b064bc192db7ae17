package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// settle reports whether an answer stops for a tie that the adviser settles, so that the plan can go on.
func (d *decision) settle(answer *verdict.Answer) bool {
	tie, ok := d.TieOf(answer)
	if !ok || !d.advisable() {
		return false
	}
	var step interpreter.Step // none while it is the reader's turn
	said := d.goal.Clause(d.GetReading().GetCursor())
	if !d.atWords() && d.GetPosition() < d.length() {
		step = d.step(d.GetPosition())
		said = d.describe(step)
	}
	// No model may talk an `expect` into holding.
	if said == "" || len(step.GetExpect()) > 0 || !d.saysMore(tie.Rivals) {
		return false
	}
	if to := d.Bound(step.PlanStep).GetTo(); to != "" {
		said += " (now for " + words.Quote(to) + ")"
	}
	i := d.ruling(said, tie.Rivals)
	if i < 0 || tie.Finds != nil && (tie.Finds[i] == "" || len(step.GetFind()) == 0) {
		return false
	}
	d.Settle(tie.Rivals, tie.Rivals[i])
	if !d.lasts(tie.Rivals[i]) || step.PlanStep != nil && !d.narrow(step, tie, i) {
		d.Unrepeatable = "only a model's judgement tells " + ground.Label(tie.Rivals[i]) + " from the others"
	}
	return true
}

// saysMore reports whether the goal has any word that might tell some rivals apart, which their common name does not.
func (d *decision) saysMore(rivals []*saccadev1.Element) bool {
	said := reader.Parse(d.wording(), d.Texts).Mentions()
	common, telling := said.All(), said.Needed()
	for _, e := range rivals {
		common = common.And(said.In(e.GetName()))
		if e.GetRecord() == nil || e.GetRecord().GetList() != rivals[0].GetRecord().GetList() { // a list's records are of one kind
			telling = telling.With(said.Kinds)
		}
	}
	return !telling.Without(common).Empty()
}

// ruling gives the index of the rival that is meant, or -1. The adviser is asked once, however often a step meets the tie.
func (d *decision) ruling(said string, rivals []*saccadev1.Element) int {
	var refs []string
	for _, e := range rivals {
		refs = append(refs, e.GetRef())
	}
	for _, tie := range d.GetTies() {
		if tie.GetWords() == said && slices.Equal(tie.GetRivals(), refs) {
			return slices.Index(refs, tie.GetChosen())
		}
	}
	tie := &deciderv1.Tie{Words: said, Rivals: refs, After: d.completed}
	if i, grounds := d.which(said, rivals); grounds != nil {
		tie.Chosen, tie.Grounds = refs[i], grounds
	}
	d.Ties = append(d.Ties, tie)
	return slices.Index(refs, tie.GetChosen())
}

// lasts reports whether a choice would be right another time: it rests on no judgement of data, and no row was chosen
// for what a text, which may then be another, seemed to mean.
func (d *decision) lasts(chosen *saccadev1.Element) bool {
	return !reader.Judges(d.wording()) && (chosen.GetRow() == "" || !slices.ContainsFunc(d.Texts, func(text *saccadev1.Text) bool {
		return strings.Contains(d.wording(), text.GetValue()) && !mentions(mention.Of(text.GetValue()), chosen.GetRow())
	}))
}

// narrow makes a step name the rival that was chosen, and reports whether it will another time.
func (d *decision) narrow(step interpreter.Step, tie interpreter.Tie, chosen int) bool {
	fixed := !varies(step)
	if tie.Finds != nil {
		step.Find = []string{tie.Finds[chosen]}
		return fixed
	}
	// The tie may be over something else than what the step names, such as where it drags that.
	if !fixed || interpreter.Names(step.PlanStep) == nil || d.Try(step).Match.Element != tie.Rivals[chosen] {
		return false
	}
	step.Note.Ref, step.Found = tie.Rivals[chosen].GetRef(), nil // it is pinned afresh
	return true
}
