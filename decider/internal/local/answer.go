package local

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/outline"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/roster"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/words"
)

// keep notes what a `read` step has read, and where.
func (d *decision) keep(step interpreter.Step, m interpreter.Move) {
	bound := d.Bound(step.PlanStep)
	said := slices.DeleteFunc([]string{d.GetRecord(), bound.GetIn(), bound.GetRead()[0] + ": " + m.Value}, func(part string) bool { return part == "" })
	value := &deciderv1.Value{Name: step.GetAs(), Value: m.Value, Support: &saccadev1.Support{Url: d.Page.GetUrl(), Words: strings.Join(said, ", ")}}
	if d.GetRound().GetBegun() > 0 {
		value.Record = d.GetRecord()
	}
	d.Values = append(d.Values, value)
}

// answer takes a step's answer, if the site bears it out. It returns nil if it does.
func (d *decision) answer(step interpreter.Step) *verdict.Answer {
	bound := d.Bound(step.PlanStep)
	var support *saccadev1.Support
	for _, name := range plans.References(step.GetAnswer()) {
		if value := d.valueNamed(name); value != nil {
			support = value.GetSupport()
		}
	}
	if quote := bound.GetQuote(); support == nil && quote != "" {
		support = d.source(quote)
	}
	if support == nil {
		return about("answer", verdict.Stop(abstained, "no page that was seen says %s, and nothing was read for the answer.", words.Quote(bound.GetQuote())))
	}
	if step.Note.GetPlanned() && len(plans.References(step.GetAnswer())) == 0 {
		d.Unrepeatable = "a model wrote its answer"
	}
	d.Values = append(d.Values, &deciderv1.Value{Name: reader.Answer, Value: bound.GetAnswer(), Support: support})
	d.Position++
	return nil
}

// valueNamed gives what was last read under a name; nil if nothing was.
func (d *decision) valueNamed(name string) *deciderv1.Value {
	for _, value := range slices.Backward(d.GetValues()) {
		if strings.EqualFold(value.GetName(), name) {
			return value
		}
	}
	return nil
}

// source finds some words on the page, in what was read, or on a page that looking has shown.
func (d *decision) source(quote string) *saccadev1.Support {
	const all = 1 << 20
	sources := []*saccadev1.Support{{Url: d.Page.GetUrl(), Words: d.Page.GetText() + outline.Of(d.Page, outline.Options{Room: all, Past: true})}}
	for _, value := range d.GetValues() {
		sources = append(sources, value.GetSupport())
		for _, entry := range value.GetEntries() {
			sources = append(sources, &saccadev1.Support{Url: value.GetSupport().GetUrl(), Words: roster.Line(entry)})
		}
	}
	for _, sight := range d.GetSights() {
		sources = append(sources, &saccadev1.Support{Url: sight.GetUrl(), Words: sight.GetOutline()})
	}
	wanted := spelling(quote)
	i := slices.IndexFunc(sources, func(s *saccadev1.Support) bool { return strings.Contains(spelling(s.GetWords()), wanted) })
	if i < 0 || wanted == "  " {
		return nil
	}
	return &saccadev1.Support{Url: sources[i].GetUrl(), Words: quote}
}

// spelling gives a text's words alone, since an outline joins them by marks of its own.
func spelling(text string) string {
	var b strings.Builder
	for _, r := range strings.ToLower(text) {
		switch {
		case unicode.Is(unicode.Han, r):
			b.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			b.WriteRune(r)
		default:
			b.WriteByte(' ')
		}
	}
	return " " + strings.Join(strings.Fields(b.String()), " ") + " "
}
