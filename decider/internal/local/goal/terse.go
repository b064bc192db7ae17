package goal

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

var (
	assigns     = lexicon.Get("assigns")
	dismissVerb = lexicon.Get("dismiss")
	setVerb     = lexicon.Get("set")
	switchVerb  = lexicon.Get("switch")
	switched    = lexicon.Get("switched")
)

// readTerse adds the readings of a clause in note form: "alerts off", "Oslo: cancel", "Oslo cancel".
func readTerse(p Phrase, readings []Reading) []Reading {
	last := len(p.tokens) - 1
	if tag, ok := switched.Whole(p.tokens[last:]); ok && last > 0 && !p.last().Capital() && !p.is(verb) && !strings.ContainsAny(p.String(), ":=,>") && !isStatement(p) &&
		!slices.ContainsFunc([]*lexicon.Class{plainVerb, setVerb, switchVerb, submitting, locative, not}, func(c *lexicon.Class) bool { return c.Starts(p.tokens) }) {
		r := Reading{Action: Tick, Target: p.to(last)}
		if tag == "off" {
			r.Action = Untick
		}
		return []Reading{r, {Action: Name, Target: p, Guessed: true}}
	}
	if last == 1 && p.last().Text == "tab" && (typeVerb.Starts(p.tokens) || command.Starts(p.tokens) || runsSearch.Starts(p.tokens)) && !dictate.Starts(p.tokens) && !dismissVerb.Starts(p.tokens) {
		return []Reading{{Action: Name, Target: p, Guessed: true}} // "insert tab"
	}
	if i := colon.Index(p.tokens); stated(readings) && i > 1 && i < last && i <= maxLabel && !slices.ContainsFunc(readings, func(r Reading) bool { return r.is(Set) }) && readings[0].is(Fill, Search) {
		return append(readings, Reading{Action: Set, Target: p.to(i), Value: p.from(i + 1), Guessed: true, Terse: true}) // the label starts with a verb
	}
	if len(readings) == 0 || stated(readings) || p.tokens[0].Han() {
		return readings
	}
	if i := colon.Index(p.tokens); i > 0 && i < last && p.tokens[i].Word == ":" && !p.to(i).ends(fieldName) && colon.Index(p.tokens[i+1:]) < 0 {
		where, rest := p.to(i), p.from(i+1)
		inner := slices.Clone(read(rest))
		for j := range inner {
			if inner[j].Guessed = true; inner[j].is(Name) && (where.ends(scopeNoun) || where.withoutArticle().is(place)) {
				inner[j].Action = Click
			}
		}
		return append(readings, placeAll(inner, where, false)...)
	}
	// In "quick edit the Oslo post" and `Quick Edit on "Oslo"`, the verb is the second word of a name.
	if readings[0].is(Name, Set) && last > 2 && p.from(1).to(1).is(command) && !article.Starts(p.tokens) && !fieldName.Starts(p.tokens) && (definite.Starts(p.tokens[2:]) || at.Starts(p.tokens[2:])) {
		return append([]Reading{{Action: Command, Target: p.to(2), Scope: p.from(2).without(at), Guessed: true}}, readings...)
	}
	if readings[0].is(Name) && !p.hasLiteral() && !locative.Starts(p.tokens) && len(p.tokens) <= maxName {
		for where, order := range p.Splits() {
			if (command.Starts(order.tokens) || openVerb.Starts(order.tokens)) && !where.ends(glue) && len(order.tokens) <= 2 {
				readings = append(readings, Reading{Action: Name, Target: order, Scope: where, Guessed: true})
			}
		}
	}
	return readings
}

// readTersely takes "name Mira, city Oslo, submit" for a form. One such clause alone is too likely to
// be something else, as "email Mira" is.
func readTersely(segments []segment, clauses []Clause) {
	bare := func(i int) bool {
		return i >= 0 && i < len(clauses) && len(clauses[i].Readings) > 0 && clauses[i].Readings[0].Action == Name
	}
	labelled := func(i int) bool {
		return fieldName.Starts(segments[i].tokens) && (i > 0 && clauses[i-1].Is(Set, Fill, Create) || i+1 < len(clauses) && clauses[i+1].Is(Set, Fill))
	}
	sent := false
	for i := len(segments) - 1; i >= 0; i-- {
		s, c := &segments[i], &clauses[i]
		verbless := s.ready == nil && len(c.Readings) > 0 && !c.Negated && !stated(s.readings()) && (!isStatement(s.Phrase) || s.link == listed && !isSubject(s.Phrase))
		marked := c.Is(Set) && (s.hasLiteral() || is.Index(s.tokens) >= 0 || !fieldName.Starts(s.tokens))
		if verbless && !marked && (sent || bare(i) && (bare(i-1) || bare(i+1) || labelled(i))) {
			for target, value := range s.Splits() {
				c.Readings = append(c.Readings, Reading{Action: Set, Target: target, Value: value, Guessed: true, Terse: true})
			}
		}
		if verbless && sent && bare(i) && s.link == listed {
			c.Readings = append(c.Readings, Reading{Action: Choose, Value: s.Phrase, Guessed: true})
		}
		sent = sent || s.sends() || c.Negated && c.Is(Submit, Command)
	}
}

// assignment reads a path of two steps, "quantity -> 3", as a value for a control.
func assignment(segments []segment) []Reading {
	if len(segments) < 2 || !segments[1].onPath() || segments[0].ready != nil || segments[1].ready != nil || segments[0].end() > segments[1].start() {
		return nil
	}
	label, value := segments[0].Phrase, segments[1].Phrase
	if len(segments) > 2 && segments[2].onPath() && !segments[2].sends() || stated(segments[1].readings()) || plainVerb.Starts(label.tokens) && !label.ends(to) {
		return nil
	}
	if !NewPhrase(label.gap(value)).is(assigns) && !label.ends(to) {
		return nil
	}
	return []Reading{{Action: Set, Target: label, Value: value, Extra: 1, Guessed: true, Terse: true}}
}
