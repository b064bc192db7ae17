package goal

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

var aforesaid = lexicon.Get("aforesaid")

// context is what a clause takes from those before it.
type context struct {
	verb    []token
	negated bool
	// topic is what "it" stands for, and opened says that the page may by now be all about it.
	topic  Phrase
	opened bool
	// subject is what the last remark was about, and kind is the noun that "the one" repeats.
	subject, kind Phrase
	// scope is the place with which the sentence began.
	scope Phrase
	// value is the last text given, which "the same for X" repeats.
	value Phrase
	// typed says that the last clause typed it into a field that it named after the text.
	typed bool
	// boxes is the plural of "tick the boxes next to A and B", which B shares, and ticks is its action.
	boxes Phrase
	ticks Action
}

// inherit reads a clause that has no verb as if it repeated the last one.
func (c *context) inherit(body Phrase) []Reading {
	if len(c.verb) == 0 || c.verb[0].From > body.start() {
		return nil
	}
	return slices.DeleteFunc(read(Phrase{body.source, slices.Concat(c.verb, body.tokens)}), func(r Reading) bool {
		// Without a verb of its own, only "B in C" is plainly more text to type.
		typed := r.is(Fill, Search) && (r.Target.Empty() || r.Value.Empty())
		return r.Guessed || typed || r.is(Command, Submit, Create) || !r.Target.Empty() && r.Target.start() < body.start()
	})
}

// resolve puts the topic in the place of "it", and carries a scope on. It drops a reading that points
// back at nothing.
func (c *context) resolve(readings []Reading, how link) []Reading {
	var resolved []Reading
	for _, r := range readings {
		points := func(p Phrase) bool { return p.is(pronoun) && !p.tokens[0].Capital() }
		scope, alone := Phrase{}, true
		switch {
		case r.Detail == "same":
			r.Value, r.Detail, alone = c.value, "", !c.value.Empty()
		case r.is(Sort) && points(r.Value) && r.Detail == "" && c.opened: // "click Price and sort by it"
			r = Reading{Action: noAction}
		case points(r.Target) && !r.is(Name), r.is(Choose) && points(r.Value):
			if c.topic.Empty() {
				continue
			}
			if r.is(Open, Click) && c.opened && !c.subject.Empty() { // what was just opened is not opened again
				r.Target = c.subject
			} else if points(r.Target) {
				r.Target = c.topic
			} else {
				r.Value = c.topic
			}
		case r.is(Open, Click) && len(r.Target.tokens) == 2 && aforesaid.Starts(r.Target.tokens) && !r.Target.tokens[0].Capital() && roleOf(r.Target) == "":
			r.Target, alone = c.topic, !c.topic.Empty() // "that product" is never the link "Products"
		case r.is(Set, Clear) && r.Target.is(held) && r.Scope.Empty() && roleOf(c.topic) == "field":
			r.Target = c.topic
		case r.is(Open, Click) && c.topic.Empty() && len(r.Target.tokens) > 2 && r.Target.ends(pronoun) && r.Target.withoutLast(pronoun).ends(within):
			continue
		case r.is(Choose) && r.Target.Empty() && r.Value.ends(there) && !r.Value.last().Capital() && !c.topic.Empty():
			r.Target, r.Value = c.topic, r.Value.withoutLast(there)
		case !r.Scope.Empty() || r.Target.Empty() || r.is(Name, Login, Create, Wait):
		case r.is(Command, Submit):
			if r.is(Command) && r.Target.ends(pronoun) && !c.opened {
				scope = c.topic
			}
		case r.is(Open, Click) && (possessive.Starts(r.Target.tokens) || definite.Starts(r.Target.tokens) && !c.subject.Empty()) && r.Target.from(1).is(ownPart) && !c.topic.Empty() && !c.opened:
			r.Target = c.topic
		case theOne.Starts(r.Target.tokens) && !c.kind.Empty() && within.Starts(r.Target.tokens[2:]) && !r.Target.ends(pronoun):
			r.Target, r.Scope = c.kind, r.Target.from(2).without(within)
		case r.Target.ends(there) && !r.Target.last().Capital() && !c.topic.Empty():
			r.Target, scope, alone = r.Target.withoutLast(there), c.topic, c.opened
		case possessive.Starts(r.Target.tokens) && !c.topic.Empty():
			r.Target, scope, alone = r.Target.without(possessive), c.topic, c.opened || c.typed || r.Target.from(1).is(fieldName) && !c.value.Empty()
		case how == listed:
			scope = c.scope
		}
		if !scope.Empty() {
			scoped := r
			scoped.Scope = scope
			resolved = append(resolved, scoped)
		}
		if alone {
			resolved = append(resolved, r)
		}
	}
	return resolved
}

// note remembers what later clauses may take from this one.
func (c *context) note(body Phrase, clause Clause, how link) {
	if how != listed {
		c.scope = Phrase{}
	}
	if len(clause.Readings) == 0 || clause.Negated {
		return
	}
	r := clause.Readings[0]
	if !c.boxes.Empty() && r.Target.same(c.boxes) {
		return
	}
	c.boxes, c.kind = Phrase{}, Phrase{}
	if i := within.Index(r.Target.tokens); i > 0 && r.Target.to(i).ends(role) {
		c.kind = r.Target.to(i)
	}
	if i := within.Index(r.Target.tokens); r.is(Tick, Untick) && i > 0 && r.Target.to(i).withoutArticle().is(boxes) {
		c.boxes, c.ticks = r.Target.to(i), r.Action
	}
	c.typed = r.is(Fill) && !r.Target.Empty() && !r.Value.Empty() && r.Value.start() < r.Target.start()
	if r.is(Fill, Set) {
		c.value = r.Value
	}
	placed := locative.Starts(body.tokens) && !r.Scope.Empty()
	switch {
	case placed:
		c.scope, c.topic, c.opened = r.Scope, r.Scope, false
	case r.is(Search, Filter), r.is(Create, Choose) && !r.Value.Empty():
		c.topic, c.opened = r.Value, true
	case r.is(Open, Click, Expand, Name):
		c.topic, c.opened = r.Target, true
	case r.is(Fill) && !r.Value.Empty() && roleOf(r.Target) == "search":
		c.topic, c.opened = r.Value, true
	case r.is(Hover, ScrollTo, Wait, Focus, Clear, Tick, Fill, Set, RightClick):
		c.topic, c.opened = r.Target, false
	}
}

func roleOf(p Phrase) string {
	_, tag := role.Suffix(p.tokens)
	return tag
}

// verbOf finds the verb that a clause may lend to the next, after its place if it starts with one.
func verbOf(body Phrase, r Reading) []token {
	from := 0
	if locative.Starts(body.tokens) {
		where := r.Scope
		if where.Empty() {
			where = r.Target
		}
		from = slices.IndexFunc(body.tokens, func(t token) bool { return !where.Empty() && t.From >= where.end() })
		if from < 0 || carried.Index(body.tokens[from:]) < 0 {
			return nil
		}
		from += carried.Index(body.tokens[from:])
	}
	n, _ := carried.Prefix(body.tokens[from:])
	return body.tokens[from : from+n]
}

// shareEndings gives the "blank" of "leave A and B blank" to each item.
func shareEndings(segments []segment) {
	for i := range segments {
		if !ensure.Starts(segments[i].tokens) || stated(segments[i].readings()) {
			continue
		}
		for j := i + 1; j < min(len(segments), i+maxRun) && segments[j].link == listed; j++ {
			last := segments[j]
			if n, _ := ending.Suffix(last.tokens); n > 0 {
				for k := i; k < j; k++ {
					segments[k].tokens, segments[k].hasPlain = slices.Concat(segments[k].tokens, last.tokens[len(last.tokens)-n:]), false
				}
				break
			}
		}
	}
}

// shareLists gives the list of "select A and B from L", and of "in L, select A and B", to each item.
func shareLists(segments []segment, clauses []Clause) {
	listOf := func(c Clause) Phrase {
		if i := slices.IndexFunc(c.Readings, func(r Reading) bool { return r.is(Choose) && !r.Target.Empty() && !r.Terse }); i >= 0 {
			return c.Readings[i].Target
		}
		return Phrase{}
	}
	share := func(from, to int) {
		later := segments[max(from, to)]
		if where := listOf(clauses[from]); later.link == listed && !verb.Starts(later.tokens) && !ordersInChinese(later.Phrase) && !where.Empty() && clauses[to].Is(Choose) && listOf(clauses[to]).Empty() && clauses[to].Readings[0].is(Choose) {
			clauses[to].Readings[0].Target = where
			clauses[to].Readings = clauses[to].Readings[:1]
		}
	}
	for i := len(clauses) - 1; i > 0; i-- {
		share(i, i-1)
	}
	for i, placed := 1, false; i < len(clauses); i++ {
		if placed = locative.Starts(segments[i-1].tokens) || placed && !verb.Starts(segments[i-1].tokens); placed {
			share(i-1, i)
		}
	}
}

// shareNouns gives the noun of "the first and third rows" to each ordinal.
func shareNouns(segments []segment, clauses []Clause) {
	object := func(r *Reading) *Phrase {
		if r.is(Choose) {
			return &r.Value
		}
		return &r.Target
	}
	for i := len(clauses) - 1; i > 0; i-- {
		if segments[i].link != listed || !clauses[i].Is(Tick, Untick, Choose) || !clauses[i-1].Is(Tick, Untick, Choose) {
			continue
		}
		bare := object(&clauses[i-1].Readings[0])
		noun, position := cutOrdinal(object(&clauses[i].Readings[0]).withoutArticle())
		if position != 0 && !noun.Empty() && bare.withoutArticle().is(ordinal) && !bare.last().Capital() {
			*bare = NewPhrase(bare.String() + " " + noun.String())
		}
	}
}
