package local

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/outline"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/roster"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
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
	if d.readsInstead(step) {
		return nil
	}
	bound := d.Bound(step.PlanStep)
	var support *saccadev1.Support
	for _, name := range plans.References(step.GetAnswer()) {
		if value := d.valueNamed(name); value != nil {
			support = value.GetSupport()
		}
	}
	read := support != nil
	if quote := bound.GetQuote(); quote != "" {
		source := d.source(quote, d.GetSights())
		if source == nil {
			return about("answer", verdict.Stop(abstained, "no page that was seen says %s.", words.Quote(quote)))
		}
		support = cmp.Or(support, source)
	}
	if support == nil {
		return about("answer", verdict.Stop(abstained, "nothing was read for it, and it has no `quote`."))
	}
	if figure().MatchString(plans.WithoutNames(step.GetAnswer())) && !strings.ContainsAny(support.GetWords(), "0123456789") {
		return about("answer", verdict.Stop(abstained, "its number does not follow from %s.", words.Quote(support.GetWords())))
	}
	if was := step.Note.GetGrounds(); was != "" && was != d.grounds() {
		return about("answer", verdict.Stop(abstained, "the page is not as it was when a model wrote it."))
	}
	if step.Note.GetPlanned() && d.GetCommission() != nil && (!read || d.unsaid(step.GetAnswer())) {
		step.Note.Grounds = d.grounds()
		d.mindAnswer(bound.GetAnswer(), support)
	}
	d.Values = append(d.Values, &deciderv1.Value{Name: reader.Answer, Value: plans.Fill(step.GetAnswer(), d.allValuesOf), Support: support})
	d.Position++
	return nil
}

// grounds gives a digest of all that an answer which a model writes now may rest on.
func (d *decision) grounds() string {
	sum := sha256.New()
	fmt.Fprintln(sum, d.request.GetGoal(), d.wholePage())
	for _, text := range d.Texts {
		fmt.Fprintln(sum, text.GetName(), text.GetValue())
	}
	for _, value := range d.GetValues() {
		fmt.Fprintln(sum, value.GetName(), value.GetValue())
		for _, entry := range value.GetEntries() {
			fmt.Fprintln(sum, roster.Line(entry))
		}
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil))
}

func (d *decision) wholePage() string {
	const all = 1 << 20
	return d.Page.GetText() + outline.Of(d.Page, outline.Options{Room: all, Past: true})
}

// figure matches a number that is more than a count of the things in a quote.
var figure = lazy.Regexp(`\p{Sc} ?\d|\d[\d.,]+\d`)

// allValuesOf gives what a {name} stands for, which after an `each` is what that has read of every record.
func (d *decision) allValuesOf(name string) (string, bool) {
	var all []string
	for _, value := range d.GetValues() {
		if strings.EqualFold(value.GetName(), name) && value.GetRecord() != "" && d.GetRound() == nil {
			all = append(all, value.GetValue())
		}
	}
	if len(all) == 0 {
		return d.ValueOf(name)
	}
	return strings.Join(all, ", "), true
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

// source finds some words on the page, in what was read, or in some sights.
func (d *decision) source(quote string, sights []*deciderv1.Sight) *saccadev1.Support {
	sources := []*saccadev1.Support{{Url: d.Page.GetUrl(), Words: d.wholePage()}}
	for _, value := range d.GetValues() {
		sources = append(sources, value.GetSupport())
		for _, entry := range value.GetEntries() {
			sources = append(sources, &saccadev1.Support{Url: value.GetSupport().GetUrl(), Words: roster.Line(entry)})
		}
	}
	for _, sight := range sights {
		sources = append(sources, &saccadev1.Support{Url: sight.GetUrl(), Words: sight.GetOutline()})
	}
	wanted := spelling(quote)
	i := slices.IndexFunc(sources, func(s *saccadev1.Support) bool { return strings.Contains(spelling(s.GetWords()), wanted) })
	if i < 0 || wanted == "  " {
		return nil
	}
	return &saccadev1.Support{Url: sources[i].GetUrl(), Words: quote}
}

// term matches a word, a Chinese character, or a sum's sign or currency.
var term = lazy.Regexp(`\p{Han}|[^\P{L}\p{Han}]+|\pN+|\B-\p{Sc}?\pN+|\p{Sc}`)

// spelling gives a text's terms alone, since an outline joins them by marks of its own.
func spelling(text string) string {
	return " " + strings.Join(term().FindAllString(strings.ReplaceAll(strings.ToLower(text), "−", "-"), -1), " ") + " "
}
