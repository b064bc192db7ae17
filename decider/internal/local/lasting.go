package local

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/planner"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/roster"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/plans"
)

// A model's plan would not do the goal another time if it rests on what the site held, on the date, or on words that
// the model wrote. The model is asked to say so, and these rules are a net under its word.

const judged = "it rested on a judgement of what the page showed"

var fourDigitYear = lazy.Regexp(`\b20\d\d\b`)

// callersWords gives the goal and the given texts.
func (d *decision) callersWords() string {
	said := d.GetCommission().GetText()
	for _, text := range d.Texts {
		said += " ; " + text.GetValue()
	}
	return said
}

// unsaid reports whether a step's text has words that are not the caller's.
func (d *decision) unsaid(text string) bool {
	w := mention.Of(plans.WithoutNames(text))
	return !w.Content().Within(w.In(d.callersWords()))
}

func (d *decision) mindReply(reply planner.Reply) {
	// Words that are on the page may still be there when there is something to do.
	onlyLooks := len(d.Trail) == 0 && !slices.ContainsFunc(reply.Steps, func(step interpreter.Step) bool { return len(step.GetExpect()) == 0 || step.Is != nil })
	switch {
	case reply.Judged, onlyLooks:
		d.Unrepeatable = judged
	case reply.Single:
		d.Unrepeatable = "its model went step by step"
	}
}

func (d *decision) mindData(step interpreter.Step, m interpreter.Move) {
	if d.GetCommission() == nil || !step.Note.GetPlanned() || len(step.GetFind()) > 0 && (d.GetRound().GetBegun() > 0 || d.onlyChecksOn()) {
		return
	}
	record := strings.Join(slices.Concat(step.GetFind(), step.GetFound().GetRow()), " ")
	if record == "" && len(step.GetExpect()) == 0 && (m.Element == nil || m.Element.GetRow() != "") {
		record = step.GetIn()
	}
	picked := d.GetRound() == nil && !d.Page.InArea(m.Element, "toolbar") && strings.TrimSpace(plans.WithoutNames(record)) != "" && !mentions(mention.Of(d.callersWords()), record)
	wrote := (m.Action.GetFill() != nil || m.Action.GetType() != nil || m.Action.GetAnswerDialog().GetText() != "") && d.unsaid(step.GetTo())
	switch {
	case step.Note.GetLoose():
		d.Unrepeatable = onlyByPlace(m.Element)
	case (picked || wrote) && reader.Judges(d.GetCommission().GetText()):
		d.Unrepeatable = judged
	case wrote && m.Plain() && strings.ContainsFunc(plans.WithoutNames(step.GetTo()), unicode.IsLetter) && !ground.IsSearchField(m.Element) && !d.restores(m):
		d.Unrepeatable = modelWrote
	}
}

// onlyChecksOn reports whether the steps after the one in hand are all `expect`s, so that its record is only a sample.
func (d *decision) onlyChecksOn() bool {
	rest := d.GetPlan().GetSteps()[d.GetPosition()+1:]
	return len(d.Trail) > 0 && len(rest) > 0 && !slices.ContainsFunc(rest, func(step *saccadev1.PlanStep) bool { return len(step.GetExpect()) == 0 })
}

func (d *decision) mindConditions(each interpreter.Step) {
	if d.GetCommission() == nil || !each.Note.GetPlanned() {
		return
	}
	compares := false
	for _, condition := range each.GetWhere() {
		compares = compares || roster.Compares(condition)
		if slices.ContainsFunc(fourDigitYear().FindAllString(condition, -1), func(year string) bool { return !strings.Contains(d.callersWords(), year) }) {
			d.Unrepeatable = "its model worked a date out from today's"
		}
	}
	if !compares && len(each.GetWhere()) > 0 && reader.Ranks(d.GetCommission().GetText()) {
		d.Unrepeatable = judged
	}
}

// mindAnswer lets an answer that a model wrote stand for as long as its grounds do, if it only repeats words of theirs.
// A yes or a sum may rest on any page that the model has seen, or on the date.
func (d *decision) mindAnswer(answer string, support *saccadev1.Support) {
	stated := strings.Fields(spelling(support.GetWords() + " and"))
	own := slices.ContainsFunc(strings.Fields(spelling(answer)), func(term string) bool { return !slices.Contains(stated, term) })
	if own || d.source(support.GetWords(), nil) == nil || reader.Judges(d.GetCommission().GetText()) {
		d.Unrepeatable = "a model worked its answer out"
	}
}

// restores reports whether a move gives a field the text back that this run has typed over.
func (d *decision) restores(m interpreter.Move) bool {
	return d.Trail.Has(func(t interpreter.Taken) bool {
		return t.Entered() && d.Current(t) == m.Element && t.GetTarget().GetValue() == m.Action.GetFill().GetText()
	})
}
