package phrase

import (
	"strconv"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

// Description is one way to take the words for an element.
type Description struct {
	// Name is what the element is called. It is empty in "the second checkbox".
	Name string
	// Quoted names are meant to the letter.
	Quoted bool
	// Start says that Name is only how the name starts.
	Start bool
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

// maxDescribed is the most tokens in a phrase that is taken apart. A longer one is only a name.
const maxDescribed = 32

// Descriptions gives the ways to take a phrase, the most literal first: "first name field" is a thing
// of that name before it is the first field called "name". Every word is accounted for in each.
func (p Phrase) Descriptions() []Description {
	if page := p.pageOfList(); !page.Empty() {
		return append([]Description{p.withoutArticle().describe(Description{})}, page.Descriptions()...)
	}
	all := append(p.peel(Description{}), p.opening()...)
	if plainer := p.plainer(); !plainer.Empty() {
		all = append(all, plainer.Descriptions()...)
	}
	for thing, scope := range p.scoped() {
		all = append(all, thing.in(scope.Phrase, Description{Relation: scope.relation}, true)...)
		// "The button in the dialog labelled OK" has its name last.
		if i := naming.Index(scope.tokens); i > 0 && i+1 < len(scope.tokens) && thing.withoutArticle().is(role) {
			for _, d := range thing.in(scope.to(i), Description{}, false) {
				if name := scope.from(i).without(naming); d.Name == "" {
					all = append(all, name.describe(d))
				}
			}
		}
	}
	return all
}

// DescriptionsIn gives the ways to take a phrase that stands in a scope.
func (p Phrase) DescriptionsIn(scope Phrase) []Description {
	all := p.in(scope, Description{}, true)
	if plainer := p.plainer(); !plainer.Empty() {
		all = append(all, plainer.in(scope, Description{}, true)...)
	}
	for thing, inner := range p.scoped() {
		for _, outer := range scopes(scope, Description{}) {
			if outer.ScopeOrdinal == 0 {
				all = append(all, thing.in(inner.Phrase, Description{Relation: inner.relation, Outer: outer.Scope, Place: outer.Place}, false)...)
			}
		}
	}
	return all
}

// plainer says a roundabout phrase in fewer words: "the title of the third post" is the third post, and
// "the project's Wiki tab" the Wiki tab. It gives nothing for any other.
func (p Phrase) plainer() Phrase {
	bare := p.withoutArticle()
	if len(bare.tokens) < 3 || len(bare.tokens) > maxDescribed || !definite.Starts(p.tokens) || bare.tokens[0].Capital() {
		return Phrase{}
	}
	switch rest, content := bare.from(2), p.without(held); {
	case held.Starts(p.tokens) && len(content.tokens) > 1 && (content.tokens[0].Word == "of" || content.tokens[0].Word == "in" || content.tokens[0].Word == "for"):
		return content.from(1)
	case bare.to(1).is(ownPart) && bare.tokens[1].Word == "of" && definite.Starts(rest.tokens) && (rest.says(thing) || rest.says(scopeNoun)):
		return rest
	case (bare.to(1).is(thing) || bare.to(1).is(scopeNoun) || bare.to(1).is(role)) && owns.Starts(bare.tokens[1:]) && rest.tokens[0].Capital():
		return rest
	case bare.to(1).is(ownPart) && (bare.tokens[1].Capital() || bare.tokens[1].Literal()) && !bare.ends(role) && bare.tokens[0].Word != "title":
		return bare.from(1) // "the name Ada Lee"
	case len(bare.tokens) == 4 && bare.tokens[1].Word == "page" && bare.tokens[2].Word == "of" && !bare.isName(3):
		return p.to(len(p.tokens) - 2) // "the next page of results"
	}
	return Phrase{}
}

// pageOfList gives "page 3" for "the third page" and "the third page of tickets"; nothing for other words.
func (p Phrase) pageOfList() Phrase {
	rest, position := cutOrdinal(p.withoutArticle())
	if position < 1 || rest.Empty() || rest.tokens[0].Text != "page" || len(rest.tokens) > 1 && (rest.tokens[1].Word != "of" || rest.isName(len(rest.tokens)-1)) {
		return Phrase{}
	}
	return New("page " + strconv.Itoa(position))
}

// opening describes "the box that starts with Email me"; nothing for another phrase.
func (p Phrase) opening() []Description {
	bare := p.withoutArticle()
	if i := startsWith.Index(bare.tokens); i > 0 && (bare.to(i).is(role) || bare.to(i).is(thing)) && !bare.from(i).is(startsWith) {
		return []Description{{Name: bare.from(i).without(startsWith).Bare(), Start: true}}
	}
	return nil
}

// peel takes a phrase whole, then without its role, then without its ordinal or place.
func (p Phrase) peel(d Description) []Description {
	p = p.withoutArticle()
	all := p.peelRole(d)
	if p.Empty() || fixed.Starts(p.tokens) {
		return all
	}
	if shorter := p.withoutLast(pointing); len(shorter.tokens) < len(p.tokens) && !p.last().Capital() {
		return append(all, shorter.peel(d)...)
	}
	styled := looks.Starts(p.tokens) && len(p.tokens) > 2 && roleOf(p) == "button" && (p.isName(1) || looks.Starts(p.tokens[1:]))
	if (styled || idle.Starts(p.tokens)) && len(p.tokens) > 1 && !p.tokens[0].Capital() {
		return append(all, p.from(1).peel(d)...)
	}
	if rest, position := cutOrdinal(p); position != 0 && !rest.Empty() {
		d.Ordinal = position
		if len(rest.tokens) > 2 && rest.tokens[0].Word == "of" { // "the last of the Edit links"
			rest = rest.from(1).withoutArticle()
		}
		if rest.is(one) {
			return append(all, Phrase{}.describe(d))
		}
		return append(all, rest.peelRole(d)...)
	}
	if page, ok := pageNumber(p); ok {
		d.Name, d.Role = strconv.Itoa(page), "any"
		return append(all, d)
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
		all = append(all, p.to(len(p.tokens)-n).withoutLast(zhOf).describe(d))
	}
	if name := p.withoutKind(); !name.Empty() {
		d.Role = "any"
		all = append(all, name.describe(d))
	}
	if n, tag := role.Prefix(p.tokens); n > 0 && n < len(p.tokens) {
		d.Role = tag
		rest := p.from(n).without(named).without(colon)
		all = append(all, rest.describe(d))
		if position, ok := numbered(rest); ok && d.Ordinal == 0 && !named.Starts(p.tokens[n:]) { // "tab #2", but not "the row for #2"
			d.Ordinal = position
			all = append(all, Phrase{}.describe(d))
		}
	}
	return all
}

// withoutKind gives the name in `the post "Hello"` and "the Hello post"; nothing unless quotes, a capital
// or "called" set the name apart from the noun.
func (p Phrase) withoutKind() Phrase {
	marked := func(t lexicon.Token) bool { return t.Literal() || t.Capital() }
	if n, _ := thing.Prefix(p.tokens); n > 0 && n < len(p.tokens) && !p.tokens[0].Capital() {
		if rest := p.from(n); naming.Starts(rest.tokens) || marked(rest.tokens[0]) {
			return rest.without(naming)
		}
	}
	if n, _ := thing.Suffix(p.tokens); n > 0 && n < len(p.tokens) && !p.last().Capital() && marked(p.tokens[0]) {
		return p.to(len(p.tokens) - n).withoutLast(zhOf)
	}
	return Phrase{}
}

func (p Phrase) describe(d Description) Description {
	d.Name, d.Quoted = p.Bare(), p.Quoted()
	return d
}

func (p Phrase) withoutArticle() Phrase {
	// A capital makes it part of a name, as in "My account".
	if n, _ := article.Prefix(p.tokens); n > 0 && n < len(p.tokens) && (p.tokens[0].Text == p.tokens[0].Word || definite.Starts(p.tokens) || possessive.Starts(p.tokens) && p.from(n).is(fieldName) || p.from(n).is(credential) && p.last().Word != "account") {
		return p.from(n)
	}
	return p
}
