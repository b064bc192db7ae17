package goal

import "slices"

// maxName is the most words that are taken for a control's name when no verb comes before them.
const maxName = 7

// withoutThought keeps the readings that can be followed to the letter. A condition, a question or a
// comparison spoils them all: to do the plain half of such a clause would be to do the wrong thing.
func withoutThought(body Phrase, readings []Reading) []Reading {
	if len(readings) == 0 {
		return nil
	}
	r := readings[0]
	switch {
	case r.All && !slices.ContainsFunc(append([]Phrase{r.Scope}, r.Except...), thoughtful), r.is(Wait, ScrollTo) && !thoughtful(r.Target) && (r.is(Wait) || !r.Target.says(hedge)):
		return readings
	case r.All, hedge.Starts(body.tokens), body.says(hedge) && !encloses(r, body):
		return nil
	case inquiry.Starts(body.tokens) && !wanted.Starts(body.tokens) && (!r.is(Set) || !r.Guessed || colon.Index(body.tokens) < 0):
		return nil
	}
	var kept []Reading
	for i, r := range readings {
		if !needsThought(r) {
			kept = append(kept, r)
		} else if i == 0 && !r.is(Name) && !r.types() {
			return nil
		}
	}
	return kept
}

// asks reports whether words with no known verb are a question or a wish.
func asks(body Phrase) bool {
	return len(body.tokens) > 3 && colon.Index(body.tokens) < 0 && (wish.Starts(body.tokens) || len(body.tokens) > 4 && body.ends(question))
}

// encloses reports whether every hedge is in a text that ends where its field is named.
func encloses(r Reading, body Phrase) bool {
	return r.is(Fill) && !r.Target.Empty() && !r.Value.Empty() && r.Target.end() == body.end() && !r.Target.says(hedge) && !r.Scope.says(hedge) && r.Value.says(hedge)
}

func needsThought(r Reading) bool {
	switch {
	// A label may be a sentence, as "Show at most" is.
	case r.is(Set) && r.Target.ends(thought) && len(r.Target.tokens) > 3 && len(r.Value.tokens) == 1 && !thoughtful(r.Target.withoutLast(thought)):
		return false
	case thoughtful(r.Target) && (!r.is(Set, Fill) || r.Guessed || !r.Target.tokens[0].Capital()) || thoughtful(r.Scope):
		return true
	case r.is(Name):
		return r.Target.weight() > maxName || r.Target.says(wish) || wish.Starts(r.Target.tokens) && len(r.Target.tokens) > 3
	case r.is(Command):
		return r.Scope.says(every) || r.Target.says(every) && !r.Target.ends(every) && as.Index(r.Target.tokens) < 0
	case r.is(Choose, Drag):
		return thoughtful(r.Value)
	case r.is(Set) && r.Guessed && (wish.Starts(r.Target.tokens) || r.Target.says(some)):
		return true
	case r.types():
		// "Cheapest flights" can be typed, but "the cheapest flight" must be found.
		described := definite.Starts(r.Value.tokens) && !r.Value.tokens[0].Capital() || !r.Value.Empty() && r.Value.tokens[0].Han() && !r.is(Search)
		return described && r.Value.says(reckoning) || r.is(Filter) && r.Value.says(thought)
	}
	return false
}

// thoughtful reports whether a description picks its element by comparing or judging. A lone "newest"
// is the name of a tab.
func thoughtful(p Phrase) bool {
	if p.Empty() || p.is(ranking) {
		return false
	}
	if n, tag := role.Suffix(p.tokens); (tag == "tab" || tag == "link") && p.to(len(p.tokens)-n).withoutArticle().is(ranking) {
		return false
	}
	return p.says(ranking) || p.says(thought) || exclusive.Starts(p.tokens) && !p.tokens[0].Capital()
}

// namesOutcome reports whether a clause that ends a goal asks for a thing and not for a click: "book a
// table" is not done by following a link of that name.
func namesOutcome(clause Clause) bool {
	return !clause.Negated && len(clause.Readings) > 0 && !slices.ContainsFunc(clause.Readings, func(r Reading) bool {
		return (!r.is(Create) || !r.Value.Empty()) && (!r.is(Name, Command) || !r.Target.says(some) && !r.Scope.says(some) || r.Target.ends(some))
	})
}
