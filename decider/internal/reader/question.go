package reader

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	say "github.com/saccade-run/saccade/services/words"
)

// Answer is the name under which the answer to a question is read.
const Answer = "answer"

// question reads a question whose answer is the value of a field, a labelled fact or a cell.
func (l *linker) question() Result {
	if l.c.verb.is("needs_reasoning") || l.c.after.has("ranking") {
		return Result{Stop: verdict.Stop(abstained, "The built-in decider answers only questions for a value that a page shows, and not %s.", say.Quote(l.c.text))}
	}
	l.open = l.open.Without(l.verb)
	var found []reading
	add := func(label mention.Cover, around terms, merit float64, e *saccadev1.Element, step *planStep) {
		if label.Most() && l.unexplained(label.Terms.With(around, l.place, l.opened)).Empty() {
			step.As = Answer
			found = append(found, reading{element: e, step: step, own: l.w.All(), merit: label.Merit() + merit})
		}
	}
	asked := l.free.Without(l.w.Names.Without(l.object))
	for _, shown := range l.Page.GetValues() {
		add(l.w.Cover(shown.GetLabel(), asked), terms{}, 0.5, &saccadev1.Element{Name: shown.GetLabel(), Role: "text", Value: shown.GetValue()}, &planStep{Read: []string{shown.GetLabel()}})
	}
	for _, e := range l.Page.Visible(func(e *saccadev1.Element) bool {
		return ground.Control.Has(e) && !ground.IsSearchField(e) && interpreter.ValueOf(e) != "" && e.GetRole() != "radio"
	}) {
		label := l.label(e, asked)
		if r, ok := l.placed(reading{element: e, own: label.Terms}); ok && label.Said > 0 {
			add(label, r.around, r.merit/4, e, &planStep{Read: []string{e.GetName()}})
		}
	}
	for _, record := range mention.Best(l.w.Records(l.Page, l.free.Without(l.verb))) {
		for i, column := range record.List.GetColumns() {
			if label := l.w.Cover(column, asked.Without(record.Has)); record.Row.GetFields()[i] != "" {
				cell := &saccadev1.Element{Name: column, Role: "cell", Row: record.Cells[0], Value: record.Row.GetFields()[i]}
				add(label, record.Has.With(l.w.In(record.List.GetName())), 0, cell, &planStep{Read: []string{column}, In: l.w.Text(record.Has)})
			}
		}
	}
	top, rivals := best(found)
	switch {
	case top.element == nil:
		return Result{Want: l.want(), Lacks: l.lacks()}
	case slices.ContainsFunc(rivals, func(e *saccadev1.Element) bool { return interpreter.ValueOf(e) != interpreter.ValueOf(top.element) }):
		return Result{Stop: interpreter.Ambiguous(rivals)}
	case top.element.GetRef() != "":
		return l.finish(Result{Steps: []interpreter.Step{l.on(top.element, top.step)}})
	}
	return l.finish(steps(top.step))
}
