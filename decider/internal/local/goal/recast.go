package goal

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

var (
	alone     = lexicon.Get("alone")
	deferring = lexicon.Get("deferring")
	forbidden = lexicon.Get("forbidden")
	goThrough = lexicon.Get("go_through")
	myself    = lexicon.Get("myself")
	noMore    = lexicon.Get("no_more")
	route     = lexicon.Get("route")
)

// recast turns the statements that do ask for something into orders: one that says where a thing is, what
// will appear, or what is not to be done.
func recast(segments []segment) []segment {
	all := make([]segment, 0, len(segments))
	for i := 0; i < len(segments); i++ {
		s := segments[i]
		if s.ready != nil || len(s.tokens) > maxClause {
			all = append(all, s)
			continue
		}
		steps := 0
		for i+steps+1 < len(segments) && segments[i+steps+1].onPath() {
			steps++
		}
		if placed, ok := withPlace(all, s, segments[i+1:i+1+steps], segments[i+1+steps:]); ok {
			all, i = placed, i+steps
			continue
		}
		// A path may start at a row, which is only the place of its second step.
		if steps > 0 && !s.onPath() && s.last().Text == "row" && len(s.tokens) > 1 && s.does(Name) {
			segments[i+1].where, segments[i+1].link = s.Phrase, s.link
			segments[i+1].plain, segments[i+1].hasPlain = append([]Reading{{Action: Click, Target: segments[i+1].Phrase}}, segments[i+1].readings()...), true
			continue
		}
		if clause := prohibition(s); clause != nil {
			s.ready = clause
		} else if name := awaited(s.Phrase); !name.Empty() {
			s.plain, s.hasPlain = []Reading{{Action: Wait, Target: name}}, true
		}
		all = withLimit(all, several(s), segments[i+1:])
	}
	return all
}

// withPlace applies "it's under A > B" to the order before it, and makes a path or a topic of "X is under A".
func withPlace(before []segment, s segment, steps, after []segment) ([]segment, bool) {
	thing, where := located(s.Phrase)
	// In "tick the box in A and the one in B", the second is a thing of its own.
	another := s.link == listed && len(before) > 0 && strings.Contains(before[len(before)-1].gap(s.Phrase), "and") && definite.Starts(s.tokens)
	if where.Empty() || another || thing.Empty() && len(before) == 0 || len(before) > 0 && s.link >= stopped && inProse(&before[len(before)-1]) {
		return nil, false
	}
	path := append([]segment{{Phrase: where, link: sequenced}}, steps...)
	if thing.Empty() {
		last := &before[len(before)-1]
		if object := last.without(wishes); wishes.Starts(last.tokens) && definite.Starts(object.tokens) && len(object.tokens) > 1 && object.tokens[1].Capital() {
			*last = segment{Phrase: object, link: last.link, plain: []Reading{{Action: Open, Target: object}}, hasPlain: true}
		}
		switch {
		case !stated(last.readings()) && where.withoutArticle().is(place):
			return nil, false
		case !stated(last.readings()) && (isSubject(last.Phrase) || wh.Starts(last.tokens) || isSubject(last.spoken)):
			return append(before[:len(before)-1], path...), true
		case len(steps) == 0:
			last.where = where
			return before, true
		}
		order := *last
		order.link = stepped
		return append(append(before[:len(before)-1], path...), order), true
	}
	switch {
	case len(after) == 0 && len(before) > 0 && len(steps) == 0 && before[len(before)-1].mentions(thing.withoutArticle().tokens[0]):
		before[len(before)-1].where = where
		return before, true
	case len(after) == 0 || !after[0].says(pronoun) && !after[0].mentions(thing.withoutArticle().tokens[0]):
		return nil, false
	case len(steps) == 0:
		after[0].topic, after[0].where = thing, where
		return before, true
	}
	after[0].topic, after[0].link = thing, stepped
	return append(before, path...), true
}

// prohibition reads "I'll press Send myself", "it must not be saved" and "no submit".
func prohibition(s segment) *Clause {
	var order Phrase
	switch i := forbidden.Index(s.tokens); {
	case deferring.Starts(s.tokens) && s.ends(myself):
		order = s.without(deferring).withoutLast(myself)
	case s.tokens[0].Text == "no" && s.from(1).is(lastWord):
		order = s.from(1)
	case i > 0 && len(s.from(i).without(forbidden).tokens) == 1:
		if s.last().Word == "sent" {
			order = NewPhrase("send")
		} else if plain, ok := plainForm(s.last()); ok {
			order = NewPhrase(plain.Text)
		}
	}
	if readings := read(order); len(readings) > 0 {
		return &Clause{Text: s.String(), Count: 1, Negated: true, Readings: readings}
	}
	return nil
}

// awaited gives the name in "when Done appears" and "Oslo should come up".
func awaited(p Phrase) Phrase {
	n, _ := foreseen.Suffix(p.tokens)
	if n == 0 || n == len(p.tokens) || !whenever.Starts(p.tokens) && !p.from(len(p.tokens)-n).says(obliges) {
		return Phrase{}
	}
	if name := p.to(len(p.tokens) - n).without(whenever); len(name.names()) > 0 && !name.says(not) {
		return name
	}
	return Phrase{}
}

// byWayOf makes paths of "open B by way of A" and "go through A to B".
func byWayOf(s segment) []segment {
	step := func(p Phrase, how link) segment {
		return segment{Phrase: p, link: how, plain: []Reading{{Action: Open, Target: p}}, hasPlain: true}
	}
	if goThrough.Starts(s.tokens) {
		rest := s.without(goThrough)
		if i := slices.IndexFunc(rest.tokens, func(t token) bool { return t.Text == "to" }); i > 0 && i+1 < len(rest.tokens) {
			return []segment{step(rest.to(i), s.link), step(rest.from(i+1), stepped)}
		}
	}
	if i := route.Index(s.tokens); i > 1 && s.does(Open) && !s.tokens[i].Capital() {
		if way, end := s.from(i).without(route), read(s.to(i)); (way.tokens[0].Capital() || len(way.names()) > 0) && len(end) > 0 && end[0].is(Open) {
			return []segment{step(way, s.link), step(end[0].Target, stepped)}
		}
	}
	return []segment{s}
}
