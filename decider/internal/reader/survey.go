package reader

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
)

// Survey says what can be told of a goal without a page: the texts that it spells out, and whether it asks for
// outcomes, which have to be committed, or only for gestures.
func Survey(text string, given []string) *deciderv1.ReadResponse {
	g := Goal{parse(text, given)}
	found := &deciderv1.ReadResponse{LeavesEdits: true, WantsLogin: class("of_account").In(lexicon.KeyOf(text))}
	for _, c := range g.clauses {
		if c.negated {
			found.ForbidsSaving = found.GetForbidsSaving() || c.act.outcome() || c.act.is(click, login)
			continue
		}
		values := c.spelled(text)
		found.Values = append(found.Values, values...)
		previews := class("previews").In(lexicon.KeyOf(c.text))
		changes := c.unread || !previews && c.act.outcome() && !c.act.is(submit, accept, dismiss) || c.act == noted && (len(values) > 0 || !c.after.has("arrow"))
		found.LeavesEdits, found.LeavesQuestion = found.GetLeavesEdits() && !changes, !changes && !c.act.is(submit, login)
		found.WantsLogin = found.GetWantsLogin() && (c.act != login || len(found.GetValues()) == 0) // it is to get past the form
	}
	found.LeavesEdits, found.LeavesQuestion = found.GetLeavesEdits() || found.GetForbidsSaving(), found.GetLeavesQuestion() || found.GetForbidsSaving()
	return found
}

// spelled lists what a clause may have typed, as the goal has it.
func (c clause) spelled(goal string) (values []*deciderv1.SpelledValue) {
	for _, one := range c.labelled() {
		value := one.value.withoutTextNoun()
		text, ok := one.value.spelled()
		if !ok || value[0].From >= value.last().To || value.last().To > len(goal) {
			continue
		}
		from, written := value[0].From, goal[value[0].From:value.last().To]
		if i := strings.Index(written, text); i >= 0 {
			from, written = from+i, text
		}
		values = append(values, &deciderv1.SpelledValue{Text: written, Label: one.label.bare(), Offset: int32(from)})
	}
	return values
}

// labelled parts a clause into its values, each with its likeliest label.
func (c clause) labelled() (all []cut) {
	switch {
	case c.act == login:
		for i, value := range credentials(c) {
			all = append(all, cut{label: words(credentialLabels[i]), value: value})
		}
		return all
	case c.act == search:
		return []cut{{value: c.after}}
	case !c.act.is(noted, typeIn, fill, set, appendTo, answer, create, rename):
		return nil
	}
	for rest := c.after.without("form_lead"); len(rest) > 0; {
		ends := rest.partEnds(c.act)
		part := rest[:ends[0]]
		if i := slices.IndexFunc(ends, func(end int) bool { return rest[:end].endsAtField() }); i > 0 && c.act == typeIn && !part.hasLiteral() && part.without("article").starts("field_name") == 0 {
			part = rest[:ends[i]] // "salt and pepper into Password"
		}
		if one, ok := c.likeliestCut(part); ok {
			all = append(all, one)
		}
		rest = rest[len(part):].trimmed()
	}
	return all
}

// likeliestCut labels a value that nothing marks off only if that is no mere word, or is one of several in a form:
// "password reset" is a link.
func (c clause) likeliestCut(part span) (cut, bool) {
	all := cuts(part, c.act)
	if i := slices.IndexFunc(all, func(one cut) bool { return one.marked && one.label.withoutLast("role").ends("password_field") > 0 }); i >= 0 {
		return all[i], true
	}
	if i, n := part.index("password_field"); i > 0 && i+n < len(part) && part[:i].withoutLast("article").ends("with") > 0 { // "a user with password x1"
		return cut{label: part[i : i+n], value: part[i+n:].without("gives")}, true
	}
	if len(c.before) > 0 && c.chinese() {
		return cut{label: c.before, value: part}, true
	}
	if len(all) > 0 && all[0].marked {
		_, isState := stateOf(all[0].value)
		return all[0], !isState || c.act == typeIn
	}
	label, last := part[:len(part)-1], part[len(part)-1:]
	odd := last[0].Literal() || strings.ContainsFunc(last[0].Text, func(r rune) bool { return !unicode.IsLetter(r) })
	switch inForm := c.act != noted || len(part) < len(c.after); {
	case len(c.before) > 0 && (len(label) == 0 || label.ends("field_name") == 0):
		return cut{label: c.before, value: part}, true
	case len(label) > 0 && (odd || inForm && label.ends("field_name") > 0):
		return cut{label: label, value: last}, true
	}
	return cut{value: part}, c.act == typeIn
}

// Values lists the texts that a goal spells out, which a model may be offered to type.
func Values(text string) (values []string) {
	for _, token := range lexicon.Tokenize(text, nil) {
		if token.Quoted && token.Text != "" {
			values = append(values, token.Text)
		}
	}
	for _, value := range Survey(text, nil).GetValues() {
		values = append(values, value.GetText())
	}
	return values
}

// Judges reports whether a goal picks by comparing, by position or by the date, so that the same steps may not do
// it another time.
func Judges(text string) bool {
	s := words(strings.ToLower(text))
	return s.has("ranking") || s.has("thought") || s.has("ordinal") || s.has("every") || s.has("hedge") || s.has("dated")
}

// Ranks reports whether a goal picks the most or the least of something.
func Ranks(text string) bool {
	bounds := strings.NewReplacer("at least", "", "at most", "")
	return words(bounds.Replace(strings.ToLower(text))).has("ranking")
}

// Asks reports whether some words may be a question.
func Asks(text string) bool {
	return strings.ContainsAny(text, "?？") || words(strings.ToLower(text)).has(string(ask))
}

// Mentions gives a goal's words, to hold against a page.
func (g Goal) Mentions() *mention.Words {
	var all span
	for _, c := range g.clauses {
		all = slices.Concat(all, c.before, c.after, c.topic, words(";"))
	}
	return mention.New(all)
}

// Clicks gives the words for what the clause at a cursor would click; "" if one click cannot carry it out. all is the
// same for every clause.
func (g Goal) Clicks(cursor *deciderv1.Cursor) (target string, all []string) {
	for i, c := range g.clauses {
		if c.negated || !c.act.is(click, open, choose, command) {
			continue
		}
		said := c.text
		if c.act.is(click, choose) && len(c.before) == 0 {
			said = c.after.bare()
		}
		if all = append(all, c.after.String()); i == int(cursor.GetClause()) && !c.unread {
			target = said
		}
	}
	return target, all
}

// Skip moves a cursor past its clause, once something else has carried that out.
func (g Goal) Skip(cursor *deciderv1.Cursor) {
	if t := (&turn{Goal: g, cursor: cursor}); t.clause(0) != nil {
		t.advance(*t.clause(0))
	}
}

// Asks reports whether the goal ends in a question.
func (g Goal) Asks() bool { return len(g.clauses) > 0 && g.clauses[len(g.clauses)-1].act == ask }

// Browses reports whether the goal only asks to be shown or told something, or for bare gestures.
func (g Goal) Browses() bool {
	return !slices.ContainsFunc(g.clauses, func(c clause) bool { return !c.negated && (c.unread || c.act.outcome() || c.act.givesValue()) })
}

// Changes reports whether the goal has a verb that asks for a change.
func (g Goal) Changes() bool {
	return slices.ContainsFunc(g.clauses, func(c clause) bool { return !c.negated && c.act != noted && (c.act.outcome() || c.act.givesValue()) })
}

// Verifies reports whether the goal asks to make sure of something.
func (g Goal) Verifies() bool {
	return slices.ContainsFunc(g.clauses, func(c clause) bool { return c.act == verify })
}

// Single reports whether the goal is one clause.
func (g Goal) Single() bool { return len(g.clauses) == 1 }
