package goal

import (
	"slices"
	"strings"
)

func (s *segment) onPath() bool { return s.link == stepped || s.link == slashed }

// read makes a clause of a segment. leads says that an arrow comes after it.
func (c *context) read(s *segment, leads bool) Clause {
	if s.ready != nil {
		*c = context{}
		return *s.ready
	}
	if !s.topic.Empty() {
		c.topic, c.subject, c.opened, c.verb = s.topic, s.topic, false, nil
	}
	body, readings := s.Phrase, s.readings()
	clause := Clause{Text: body.String()}
	if n, _ := not.Prefix(body.tokens); negates(body, n) && (len(readings) == 0 || !readings[0].is(Keep, noAction)) {
		clause.Negated, body = true, body.from(n)
		if plain, ok := plainForm(body.tokens[0]); ok {
			body = body.withFirst(plain)
		}
	}
	if body, clause.Count = cutCount(body); len(body.tokens) < len(s.tokens) {
		readings = read(body)
	}
	verbal := stated(readings)
	switch {
	case (s.onPath() || leads) && !clause.Negated && len(readings) > 0:
		readings = c.readStep(s, body, readings, leads)
	case verbal:
		// "Show more" and "Select all" are names too.
		if r := readings[0]; r.is(Click, Open, Tick, Untick, Search, Expand, Collapse, Filter, Sort, Toggle) && !r.All && !body.hasLiteral() && !body.tokens[0].Respelled && !(Clause{Readings: readings}).Is(Name) {
			readings = append(readings, Reading{Action: Name, Target: body, Guessed: true})
		}
		// In "pick Bug under Type and Launch under Stage", the capital makes a name of the verb.
		if s.link == listed && body.tokens[0].Capital() && !plainVerb.Starts(body.tokens) && len(c.verb) > 0 && !c.negated {
			readings = append(slices.Clone(readings), c.inherit(body)...)
		}
	case len(readings) > 0:
		// "Tick Meal and save" is a save before it is a box called "save".
		if inherited := c.inherit(body); command.Starts(body.tokens) && (!body.tokens[0].Capital() || s.link == sequenced) || create.Starts(body.tokens) && readings[0].is(Create) {
			readings = append(readings, slices.DeleteFunc(inherited, func(r Reading) bool {
				return readings[0].is(Create) || !body.tokens[0].Capital() && (!r.is(Tick, Untick, Choose) || s.link != listed)
			})...)
		} else if s.link == listed && !c.boxes.Empty() && readings[0].is(Name) {
			readings = append([]Reading{{Action: c.ticks, Target: c.boxes, Scope: body.without(theOne).without(within)}}, inherited...)
		} else if readings[0].is(Set) && colon.Index(body.tokens) > 0 {
			readings = append(slices.Clone(readings), inherited...)
		} else {
			readings = append(inherited, readings...)
		}
		if s.link == listed && c.value.Quoted() && c.typed && !body.hasLiteral() && !body.is(lastWord) && strings.HasSuffix(s.source[:s.start()], " and ") { // type "x" in A and B
			readings = append(slices.Clone(readings), Reading{Action: Set, Target: body, Value: c.value, Guessed: true, Terse: true})
		}
		// "Don't tick A and B" forbids both, but "don't tick A, and save" asks for a save.
		clause.Negated = clause.Negated || c.negated && s.link == listed && !verb.Starts(body.tokens)
	}
	if !verbal && !clause.Negated && !s.onPath() && !leads {
		readings = asStatement(s, readings)
	}
	// After "the article about the short", bare words are more of the description.
	goesOn := s.link == listed && !clause.Negated && c.topic.says(about) && !verb.Starts(body.tokens) && !body.tokens[0].Capital()
	if !verbal && len(readings) > 0 && readings[0].Scope.Empty() && (asks(body) || goesOn) {
		readings = nil
	}
	clause.Readings = c.resolve(withoutThought(body, readings), s.link)
	if !s.where.Empty() && !slices.ContainsFunc(clause.Readings, func(r Reading) bool { return r.Scope.same(s.where) }) {
		clause.Readings = placeAll(clause.Readings, s.where, false)
	}
	if verbal && !stated(clause.Readings) {
		clause.Readings = nil
	}
	for i, r := range clause.Readings {
		if r.endsOpen(body) && !r.is(Search) {
			clause.Readings[i].Value = r.Value.withMarks()
		}
	}
	if verbal && len(readings) > 0 && !readings[0].Guessed {
		c.verb, c.negated = verbOf(body, readings[0]), clause.Negated
	} else if clause.Is(Command) {
		c.verb, c.negated = nil, clause.Negated
	}
	c.note(body, clause, s.link)
	return clause
}

// negates reports whether the first n tokens forbid the rest. "Never expires" is a name, and so is 不限.
func negates(body Phrase, n int) bool {
	if n == 0 || n == len(body.tokens) {
		return false
	}
	first := body.tokens[0]
	return startsOrder(body.tokens[n:]) || n > 1 || !first.Han() && (!first.Capital() || first.Word == "not" && definite.Starts(body.tokens[1:]) || strings.HasPrefix(first.Word, "don"))
}

// readStep reads a step of a path, such as "Posts > Add New", where a verb is likelier part of a name.
func (c *context) readStep(s *segment, body Phrase, readings []Reading, leads bool) []Reading {
	r := readings[0]
	ordered := stated(readings) && (!s.onPath() && plainVerb.Starts(body.tokens) || !body.tokens[0].Capital() || plainVerb.Starts(body.tokens) && !r.All || r.types()) || locative.Starts(body.tokens) && !r.Scope.Empty()
	step := Reading{Action: Open, Target: body}
	if clicks := len(c.verb) > 0 && !openVerb.Starts(c.verb) && s.onPath(); clicks && !leads || r.is(Command, Submit) && !leads {
		step.Action = Click
	}
	switch {
	case !ordered && r.is(Set) && colon.Index(body.tokens) > 0, !ordered && r.is(Command) && !body.tokens[0].Capital():
		return readings
	case !ordered && !s.onPath() && slices.ContainsFunc(readings, func(r Reading) bool { return r.is(Open) }): // "over to Settings > Users"
		readings = append([]Reading{step}, slices.DeleteFunc(slices.Clone(readings), func(r Reading) bool { return !r.is(Open) })...)
	case !ordered && r.is(Submit, Login):
		readings = append(readings, step)
	case !ordered:
		readings = append([]Reading{step}, slices.DeleteFunc(slices.Clone(readings), func(r Reading) bool { return !r.is(Set) })...)
	case r.is(Choose) && leads && len(r.Target.tokens) == 0:
		readings = []Reading{{Action: Open, Target: r.Value}}
	}
	for i := range readings {
		readings[i].Waypoint = leads && readings[i].is(Open, Click)
	}
	return readings
}

// withMarks gives an unquoted text back the "!" that was taken for the end of a sentence.
func (p Phrase) withMarks() Phrase {
	rest := p.source[p.end():]
	if n := len(rest) - len(strings.TrimLeft(rest, "!！")); n > 0 && !p.last().Literal() {
		p.tokens = slices.Clone(p.tokens)
		p.tokens[len(p.tokens)-1].To += n
		p.tokens[len(p.tokens)-1].Text += rest[:n]
	}
	return p
}
