package reader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

// texts pairs a field with each value that may be its own: by its label, or in a form that was opened, by its kind.
func (l *linker) texts(e *saccadev1.Element) (found []reading) {
	for _, v := range slices.Concat(l.values, l.following(e)) {
		if v.lead == former || v.text == "" || !v.terms.Within(l.free) || v.lead == loose && v.terms.Within(l.aside) || l.c.verb.is("gives_state") {
			continue
		}
		cue := v.cue.Without(l.w.Names.Without(l.free))
		label := l.label(e, cue)
		if after := l.label(e, v.tail.And(l.free)); after.Most() && after.Merit() > label.Merit() && (v.lead == loose || label.Said == 0) {
			label, cue = after, v.tail
		}
		if v.lead == loose && v.terms.Within(l.w.In(e.GetName())) || v.lead == called && l.c.act != rename && e.GetFilled() && !l.cursor.GetOpened() {
			continue
		}
		r := reading{element: e, step: &planStep{Set: []string{""}, To: cmp.Or(l.named(words(v.text)), new(plainAmount(v.text, l.w.Tokens[v.terms.First()].Literal(), e)))}, gives: v.terms, own: v.terms.With(label.Terms), merit: label.Merit()}
		spare := cue.And(l.free).And(l.w.Needed()).Without(label.Terms, l.verb, l.place, l.opened, l.w.In(e.GetSection(), e.GetDescription()))
		labelled := label.Most() || label.Said > 0 && !label.Alters && spare.Empty()
		// "Topic title" is not "topics per page".
		if !label.Whole() && !label.Terms.Has(cue.And(l.w.Content()).Last()) && (l.seeker.Away() && !label.Terms.Meets(l.w.Needed()) || span(l.w.Tokens[label.Terms.Last()+1:]).starts("per") > 0) {
			labelled = false
		}
		if v.lead == loose && !l.cursor.GetOpened() && l.c.act != create || label.Terms.Within(l.verb) { // it may as well name a record
			labelled = label.Whole() && !l.c.act.is(turnOn, turnOff) && (l.c.act != answer || l.w.Tokens[v.terms.First()].Literal())
		}
		// The words nearest to a value are likeliest its label.
		if nearest := cue.And(l.w.Content()).Without(l.w.Idle).Last(); label.Terms.Has(nearest) {
			r.merit++
		}
		if l.c.act == create && l.seeker.Editing() && l.object.Meets(v.terms) && label.Most() { // "add the tag 'Urgent' to the template"
			if r.own = r.own.With(l.verb); e.GetFilled() {
				r.step = &planStep{Append: r.step.GetSet(), To: new(", " + r.step.GetTo())}
			}
			if e.GetFilled() && !strings.Contains(strings.ToLower(e.GetName()+e.GetPlaceholder()+e.GetDescription()), "comma") {
				continue
			}
		}
		held := l.w.Cover(e.GetValue(), l.free.Without(v.terms))
		switch kin := l.suits(e, v); {
		case labelled && (v.lead != loose || l.c.act != command || l.cursor.GetOpened() || kin > 0):
			r.merit += kin
		case kin > 0 && (l.cursor.GetOpened() || l.c.act.is(rename, create, command, answer) || held.Whole()):
			r.own, r.merit = v.terms, kin
		case v.lead == becomes && l.w.Cover(e.GetSection(), cue).Whole() && l.alone(e):
			r.own, r.merit = v.terms.With(l.w.In(e.GetSection()).And(cue)), 1
		default:
			continue
		}
		if held.Whole() && v.lead == becomes {
			r.own, r.merit = r.own.With(held.Terms), r.merit+1
		}
		if v.lead == called || l.c.act == rename {
			r.own = r.own.With(mention.Span(v.terms.First()-2, v.terms.First()).Without(l.w.Names, l.verb))
		}
		if l.c.act == rename {
			r.own = r.own.With(l.verb)
		}
		if v.lead == becomes {
			r.merit++
		}
		found = append(found, r)
	}
	return found
}

var amount = lazy.Regexp(`^[$€£¥]?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)%?$`)

// plainAmount gives "$1,250.00" as a field for a number takes it. A field that shows a sign or commas keeps them.
func plainAmount(text string, quoted bool, field *saccadev1.Element) string {
	shown := field.GetValue() + field.GetPlaceholder()
	numeric := field.GetRole() == "spinbutton" || class("amount_label").In(lexicon.KeyOf(field.GetName()+" "+field.GetHint())) || amount().MatchString(cmp.Or(field.GetValue(), field.GetPlaceholder()))
	if m := amount().FindStringSubmatch(text); m != nil && (numeric || m[0] == m[1] && !quoted) && !isMoney(shown) && !strings.HasSuffix(shown, "%") {
		return strings.ReplaceAll(m[1], ",", "")
	}
	return text
}

// suits says how well a value's own form speaks for a field.
func (l *linker) suits(e *saccadev1.Element, v value) float64 {
	label := lexicon.KeyOf(e.GetName() + " ; " + e.GetPlaceholder() + " ; " + e.GetHint())
	_, isDate := calendar.Moment(v.text)
	isDate = isDate || words(v.text).is("dated")
	names := v.lead == called || v.lead == becomes && l.c.act == rename || v.lead == loose && l.c.act == create && l.object.Meets(v.terms) && l.w.Tokens[v.terms.First()].Literal()
	switch {
	case names && l.c.act == rename && l.w.Cover(e.GetValue(), l.free.Without(v.terms)).Whole():
		return 4
	case names && l.c.act == rename && l.w.Names.Without(v.terms, l.place, l.opened).Meets(l.open),
		names && l.c.act == rename && e.GetFilled() && !l.seeker.Editing() && !l.cursor.GetOpened() && l.object.Meets(l.w.Names) && !l.w.In(e.GetValue()).Meets(l.object):
		return 0
	case names && l.c.act == rename && l.verb.Meets(l.w.In(e.GetName())) && l.object.Meets(l.w.In(e.GetName())), names && class("name_label").Is(lexicon.KeyOf(e.GetName())):
		return 3
	case names && class("name_label").In(label) && !class("other_name").In(label):
		return 2
	case l.picks(e) && v.lead == loose && l.w.Tokens[v.terms.First()].Capital() && !isDate && span(l.w.Tokens[:v.terms.First()]).withoutLast("kind_word").ends("party_lead") > 0,
		isDate && (strings.HasPrefix(e.GetInputType(), "date") || e.GetFormat() != "" || class("date_label").In(label)),
		isMoney(v.text) && amount().MatchString(v.text) && class("amount_label").In(label),
		strings.Contains(v.text, "@") && !strings.Contains(v.text, " ") && (e.GetInputType() == "email" || class("address_label").In(label) || e.GetName() == "To"),
		v.terms.First() > 0 && span(l.w.Tokens[:v.terms.First()]).ends("says_lead") > 0 && ground.IsMultiline(e):
		return 1.5
	case l.cursor.GetOpened() && l.alone(e) && (names || !e.GetFilled() || v.lead == becomes) && (v.lead != loose || l.w.Tokens[v.terms.First()].Literal() || isDatum(l.w.Tokens[v.terms.First()])):
		return 0.5
	}
	return 0
}

// picks reports whether a field of the form in hand is for whom the record is.
func (l *linker) picks(field *saccadev1.Element) bool {
	name := words(field.GetName())
	return l.cursor.GetOpened() && field.GetEditable() && field.GetLandmark() != "banner" && name.starts("party_label") > 0
}

// alone reports whether a field is the only one of its layer, its form or its section.
func (l *linker) alone(field *saccadev1.Element) bool {
	return len(l.Page.Visible(func(e *saccadev1.Element) bool {
		return e != field && e.GetEditable() && !ground.IsSearchField(e) && l.Page.Layered(e) == l.Page.Layered(field) && (l.Page.Layered(e) || e.GetForm() == field.GetForm() && e.GetSection() == field.GetSection())
	})) == 0
}

// following gives the plain words after a field's label as its value: "with username kim".
func (l *linker) following(field *saccadev1.Element) []value {
	label := l.label(field, l.w.All().Without(l.verb, l.object))
	s, from := span(l.w.Tokens), label.Terms.Last()+1
	if !label.Whole() || l.c.act != create || !l.cursor.GetOpened() {
		return nil
	}
	to := from
	for to < len(s) && l.open.Has(to) && !isName(s[to]) {
		to++
	}
	if to == from || to < len(s) && s[to:].starts("joint") == 0 {
		return nil
	}
	return []value{{terms: mention.Span(from, to), text: s[from:to].String(), cue: label.Terms}}
}
