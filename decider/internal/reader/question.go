package reader

import (
	"slices"
	"strings"
	"unicode"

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
		done := label.Terms.With(around, l.said("recalls"))
		if label.Most() && (label.Whole() || e.Checked == nil) && l.answers(interpreter.ValueOf(e)) && l.bearsOut(done) && (l.unexplained(done.With(l.place, l.opened)).Empty() || l.explains(done)) {
			step.As = Answer
			found = append(found, reading{element: e, step: step, own: l.w.All(), merit: label.Merit() + merit})
		}
	}
	asked := l.free.Without(l.w.Names.Without(l.object))
	head, name := l.head()
	stated := l.Stated(name)
	// within takes the part of a text that follows the asked words. holder is that text's own label.
	within := func(holder, text string) {
		if stated != "" && stated == interpreter.Stated(name, text) && l.explains(head, l.w.In(holder), l.said("recalls")) {
			add(mention.Cover{Terms: head, Said: 1}, l.w.In(holder), -1, &saccadev1.Element{Name: name, Role: "text", Value: stated}, &planStep{Read: []string{name}})
		}
	}
	for _, shown := range l.Page.GetValues() {
		within(shown.GetLabel(), shown.GetValue())
		add(l.w.Cover(shown.GetLabel(), asked), terms{}, 0.5, &saccadev1.Element{Name: shown.GetLabel(), Role: "text", Value: shown.GetValue()}, &planStep{Read: []string{shown.GetLabel()}})
	}
	for _, e := range l.Page.Visible(func(e *saccadev1.Element) bool {
		return ground.Control.Has(e) && !ground.IsSearchField(e) && interpreter.ValueOf(e) != "" && e.GetRole() != "radio"
	}) {
		within(e.GetName(), e.GetValue())
		label := l.label(e, asked)
		if r, ok := l.placed(reading{element: e, own: label.Terms}); ok && label.Said > 0 {
			add(label, r.around, r.merit/4, e, &planStep{Read: []string{e.GetName()}})
		}
	}
	for _, record := range mention.Best(l.w.Records(l.Page, l.free.Without(l.verb))) {
		around := record.Has.With(l.w.In(record.List.GetName()))
		cell := func(label mention.Cover, name, value string, merit float64) {
			if value != "" {
				add(label, around, merit, &saccadev1.Element{Name: name, Role: "cell", Row: record.Cells[0], Value: value}, &planStep{Read: []string{name}, In: l.w.Text(record.Has)})
			}
		}
		own := l.ownName(record)
		// In "on the Acme payment", the last word is the record's kind and no heading.
		var kind terms
		if !own.Empty() && span(l.w.Tokens[:own.First()]).withoutLast("article").ends("container_lead") > 0 {
			kind = mention.Span(own.Last()+1, own.Last()+3).And(l.w.Kinds)
		}
		for column, value := range l.Page.Fields(record.List, record.Row, record.Controls) {
			// One row of a group has only a part of the group's sum.
			if label := l.w.Cover(column, asked.Without(record.Has, kind)); (head.Empty() || label.Terms.Meets(head)) && (!own.Empty() || !l.c.verb.is("sum_word")) {
				cell(label, column, value, 0)
			}
			if l.c.verb.is("sum_word") && value == onlySum(record.Cells) && !own.Empty() {
				cell(mention.Cover{Terms: l.said("sum_word"), Said: 1}, column, value, -1)
			}
			if stated := interpreter.Stated(name, record.Cells...); stated == interpreter.Stated(name, value) && record.Has.Without(head).Meets(l.w.Needed()) {
				cell(mention.Cover{Terms: head.With(l.w.In(column)), Said: head.Len()}, name, stated, -0.5)
			}
		}
	}
	top, rivals := l.best(found)
	switch {
	case top.element == nil:
		return Result{Want: l.want(), Lacks: l.lacks()}
	case slices.ContainsFunc(rivals, func(e *saccadev1.Element) bool { return interpreter.ValueOf(e) != interpreter.ValueOf(top.element) }):
		return Result{Stop: l.Tied(rivals)}
	case top.element.GetRef() != "":
		return l.finish(Result{Steps: []interpreter.Step{l.on(top.element, top.step)}})
	}
	return l.finish(steps(top.step))
}

// head gives the words that say what is asked for, and the label that a text would have for that.
func (l *linker) head() (head terms, label string) {
	s := span(l.w.Tokens)
	i := l.verb.Last() + 1
	for i += s[i:].starts("article"); i < len(s) && !l.w.Glue.Has(i) && !l.w.Names.Has(i) && !l.spare.Has(i) && !l.c.verb.is("sum_word"); i++ {
		head = head.With(mention.One(i))
	}
	if last := head.Last(); head.Len() > 1 && s[last:last+1].is("key_noun") {
		return head, l.w.Text(head.Without(mention.One(last)))
	}
	return head, l.w.Text(head)
}

// answers rules out what cannot be the answer: the question's own name for the record, or a sum without a figure.
func (l *linker) answers(value string) bool {
	own := l.w.Cover(value, l.w.Names)
	return (!own.Whole() || own.Akin > 0) && (!l.c.verb.is("sum_word") || strings.ContainsFunc(value, unicode.IsDigit))
}

// bearsOut reports whether a record is as a remark describes it, where the question only points back at that.
func (l *linker) bearsOut(has terms) bool {
	told := mention.Span(len(l.w.Tokens)-len(l.c.topic), len(l.w.Tokens)).And(l.w.Needed())
	return !l.c.after.has("pronoun") || told.Within(has.With(l.place, l.opened, l.said("finite")))
}
