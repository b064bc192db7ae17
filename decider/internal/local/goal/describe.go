package goal

import (
	"slices"
	"strconv"
)

// Description is one way to take the words for an element.
type Description struct {
	// Name is what the element is called. It is empty in "the second checkbox".
	Name string
	// Quoted names are meant to the letter.
	Quoted bool
	// Role is a tag of the lexicon's role class.
	Role string
	// Ordinal counts from 1, or back from -1 for the last.
	Ordinal int
	// Place is a tag of the lexicon's place class.
	Place string
	// Scope is words of the element's row, section or menu.
	Scope string
	// ScopeKind is a tag of the lexicon's scope_noun class, if the goal says what the scope is.
	ScopeKind string
	// ScopeOrdinal counts scopes as Ordinal does elements. Scope is empty in "the second row".
	ScopeOrdinal int
	// Relation is how the element stands to Scope: "beside", "below", "above", or empty for within it.
	Relation string
	// Outer is words of a wider scope, as Bookings is in "Edit in the Oslo row of the Bookings table".
	Outer string
}

// Descriptions gives the ways to take a reading's target, within its scope.
func (r Reading) Descriptions() []Description {
	if r.Scope.Empty() {
		return r.Target.Descriptions()
	}
	return r.Target.DescriptionsIn(r.Scope)
}

// Descriptions gives the ways to take a phrase, the most literal first: "first name field" is a thing
// of that name before it is the first field called "name". Every word is accounted for in each.
func (p Phrase) Descriptions() []Description {
	all := p.peel(Description{})
	for i := 1; i < len(p.tokens)-1; i++ {
		if n, _ := within.Prefix(p.tokens[i:]); n > 0 && i+n < len(p.tokens) {
			all = append(all, p.to(i).DescriptionsIn(p.from(i+n))...)
		}
		if n, _ := owns.Prefix(p.tokens[i:]); n > 0 && i+n < len(p.tokens) {
			all = append(all, p.from(i+n).DescriptionsIn(p.to(i))...)
		}
	}
	return all
}

// DescriptionsIn gives the ways to take a phrase that stands in a scope.
func (p Phrase) DescriptionsIn(scope Phrase) []Description {
	scope = scope.withoutArticle()
	if n := len(scope.tokens); n > 1 && scope.tokens[n-1].Word == "," {
		scope = scope.to(n - 1)
	}
	if tag, ok := place.Whole(scope.tokens); ok {
		return p.peel(Description{Place: tag})
	}
	all := p.peel(Description{Scope: scope.Bare()})
	if n, _ := scopeNoun.Suffix(scope.tokens); n > 0 && n < len(scope.tokens) {
		all = append(all, p.peel(Description{Scope: scope.to(len(scope.tokens) - n).Bare()})...)
	} else if n, _ := scopeNoun.Prefix(scope.tokens); n > 0 && n < len(scope.tokens) {
		linked, _ := named.Prefix(scope.tokens[n:])
		all = append(all, p.peel(Description{Scope: scope.from(n + linked).Bare()})...)
	}
	return slices.DeleteFunc(all, func(d Description) bool { return d.Scope == "" })
}

// peel takes a phrase whole, then without its role, then without its ordinal or place.
func (p Phrase) peel(d Description) []Description {
	p = p.withoutArticle()
	all := p.peelRole(d)
	if fixed.Starts(p.tokens) {
		return all
	}
	if n, position := ordinalOf(p); n > 0 && n < len(p.tokens) {
		d.Ordinal = position
		return append(all, p.from(n).peelRole(d)...)
	}
	if n, tag := place.Prefix(p.tokens); n > 0 && n < len(p.tokens) && d.Place == "" && tag != "page" && tag != "main" {
		d.Place = tag
		return append(all, p.from(n).peelRole(d)...)
	}
	return all
}

func (p Phrase) peelRole(d Description) []Description {
	all := []Description{p.describe(d)}
	if n, tag := role.Suffix(p.tokens); n > 0 {
		d.Role = tag
		all = append(all, p.to(len(p.tokens)-n).describe(d))
	}
	if n, tag := role.Prefix(p.tokens); n > 0 && n < len(p.tokens) {
		d.Role = tag
		if linked, _ := named.Prefix(p.tokens[n:]); n+linked < len(p.tokens) {
			n += linked
		}
		all = append(all, p.from(n).describe(d))
	}
	return all
}

func (p Phrase) describe(d Description) Description {
	d.Name, d.Quoted = p.Bare(), p.Quoted()
	return d
}

func (p Phrase) withoutArticle() Phrase {
	// A capital makes it part of a name, as in "My account".
	if n, _ := article.Prefix(p.tokens); n > 0 && n < len(p.tokens) && (p.tokens[0].Text == p.tokens[0].Word || definite.Starts(p.tokens)) {
		return p.from(n)
	}
	return p
}

func ordinalOf(p Phrase) (length, position int) {
	if n, tag := ordinal.Prefix(p.tokens); n > 0 {
		position, _ = strconv.Atoi(tag) // the lexicon's tags are numbers
		return n, position
	}
	if len(p.tokens) > 2 && nth.Starts(p.tokens) && measure.Starts(p.tokens[2:]) {
		if position, ok := numberOf(p.tokens[1:2]); ok {
			return 3, position
		}
	}
	return 0, 0
}
