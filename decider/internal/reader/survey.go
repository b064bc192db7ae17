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
		values := c.spelled()
		found.Values = append(found.Values, values...)
		previews := class("previews").In(lexicon.KeyOf(c.text))
		changes := c.unread || !previews && c.act.outcome() && !c.act.is(submit, accept, dismiss) || c.act == noted && (len(values) > 0 || !c.after.has("arrow"))
		found.LeavesEdits, found.LeavesQuestion = found.GetLeavesEdits() && !changes, !changes && !c.act.is(submit, login)
		found.WantsLogin = found.GetWantsLogin() && (c.act != login || len(found.GetValues()) == 0) // it is to get past the form
	}
	found.LeavesEdits, found.LeavesQuestion = found.GetLeavesEdits() || found.GetForbidsSaving(), found.GetLeavesQuestion() || found.GetForbidsSaving()
	return found
}

// spelled lists what a clause may have typed. Only the likeliest way to take a part labels its value, and where
// nothing marks that off, only if it is no mere word: "password reset" is a link.
func (c clause) spelled() (values []*deciderv1.SpelledValue) {
	add := func(label, value span) {
		if text, ok := value.spelled(); ok && value.last().To > 0 {
			from := value.last().To - len(text)
			if value.last().Quoted {
				from = value.last().From + (value.last().To-value.last().From-len(text))/2
			}
			values = append(values, &deciderv1.SpelledValue{Text: text, Label: label.bare(), Offset: int32(from)})
		}
	}
	if c.act == login {
		for i, value := range credentials(c) {
			add(words([]string{"username", "password"}[i]), value)
		}
		return values
	}
	if !c.act.is(noted, typeIn, fill, set, appendTo, answer, create, rename, search) {
		return nil
	}
	for rest := c.after.without("form_lead"); len(rest) > 0; {
		part := rest[:rest.partEnds(c.act)[0]]
		all := cuts(part, c.act)
		marked := slices.IndexFunc(all, func(one cut) bool { return one.marked })
		switch last := part[len(part)-1:]; {
		case c.act == search:
			add(nil, rest)
		case marked >= 0:
			if _, isState := stateOf(all[marked].value); isState && c.act != typeIn {
				break
			}
			add(all[marked].label, all[marked].value)
		case len(c.before) > 0:
			add(c.before, part)
		case len(part) > 1 && (last[0].Literal() || strings.ContainsFunc(last[0].Text, func(r rune) bool { return !unicode.IsLetter(r) })):
			add(part[:len(part)-1], last)
		case c.act == typeIn:
			add(nil, part)
		}
		rest = rest[len(part):].trimmed()
	}
	return values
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

// Single reports whether the goal is one clause.
func (g Goal) Single() bool { return len(g.clauses) == 1 }
