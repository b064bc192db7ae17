package phrase

import (
	"iter"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

type related struct {
	Phrase
	relation string
}

// scoped gives every way to cut a phrase into a thing and where it is: "Edit next to Oslo", "Oslo's Edit".
func (p Phrase) scoped() iter.Seq2[Phrase, related] {
	return func(yield func(Phrase, related) bool) {
		if len(p.tokens) > maxDescribed {
			return
		}
		for i := 1; i < len(p.tokens)-1; i++ {
			rest := p.tokens[i:]
			_, how := relation.Prefix(rest)
			if n, _ := within.Prefix(rest); n > 0 && n < len(rest) {
				if !p.to(i).is(article) && !yield(p.to(i), related{p.from(i + n), how}) {
					return
				}
				i += n - 1
			} else if n, _ := owns.Prefix(rest); n > 0 && n < len(rest) {
				if !yield(p.from(i+n), related{p.to(i), how}) {
					return
				}
				i += n - 1
			} else if rest[0].Word == "(" && p.last().Word == ")" && len(rest) > 2 && !yield(p.to(i), related{p.to(len(p.tokens) - 1).from(i + 1).without(within), ""}) {
				return
			}
		}
	}
}

// in describes a thing within a scope, which if nested may itself lie in another.
func (p Phrase) in(scope Phrase, d Description, nested bool) []Description {
	var all []Description
	for _, where := range withTranslations(scopes(scope, d)) {
		all = append(all, p.peel(where)...)
	}
	if !nested {
		return all
	}
	for inner, wider := range scope.scoped() {
		if inner.withoutArticle().is(scopeNoun) || inner.withoutArticle().is(thing) {
			continue // "the row for Oslo" is one scope
		}
		for _, outer := range scopes(wider.Phrase, Description{}) {
			if outer.ScopeOrdinal == 0 {
				d.Outer, d.Place = outer.Scope, outer.Place
				all = append(all, p.in(inner, d, false)...)
			}
		}
	}
	return all
}

// scopes gives the ways to take the words for a scope: whole, and without the noun that says what it is.
func scopes(p Phrase, d Description) []Description {
	if beyond.Starts(p.tokens) && len(p.tokens) > 1 {
		_, d.Relation = relation.Prefix(p.tokens)
		p = p.from(1)
	}
	if p = p.withoutArticle(); len(p.tokens) > 2 && p.last().Text == "down" && ordinal.Starts(p.tokens) {
		p = p.to(len(p.tokens) - 1) // "the third row down"
	}
	if tag, ok := place.Whole(p.tokens); ok && d.Place == "" {
		d.Place, d.Relation = tag, ""
		return []Description{d}
	}
	if p.Empty() {
		return nil
	}
	as := func(words Phrase, kind string) Description {
		d.Scope, d.ScopeKind = words.Bare(), kind
		return d
	}
	all := []Description{as(p, "")}
	// Few pages put "the list of chapters" in those words.
	if len(p.tokens) == 3 && p.tokens[0].Text == "list" && p.tokens[1].Text == "of" && !p.isName(2) && d.Place == "" {
		anywhere := d
		anywhere.Place = "page"
		all = append(all, anywhere)
	}
	rest, position := cutOrdinal(p)
	if n, _ := scopeNoun.Prefix(p.tokens); position == 0 && n > 0 && n < len(p.tokens) { // "row 3"
		rest = p.to(n)
		if position, _ = numbered(p.from(n)); position == 0 {
			position, _ = Number(p.tokens[n:])
		}
	}
	if kind, ok := scopeNoun.Whole(rest.tokens); position != 0 && (ok || rest.is(thing)) {
		counted := as(Phrase{}, kind)
		if counted.ScopeOrdinal = position; !ok {
			counted.ScopeKind = "row"
		}
		return append(all, counted)
	}
	if n, kind := scopeNoun.Suffix(p.tokens); n > 0 && n < len(p.tokens) {
		name := p.to(len(p.tokens) - n).withoutLast(owns)
		if name.tokens[0].Text == "new" && len(name.tokens) > 1 && name.tokens[1].Capital() { // "the new Status row"
			all = append(all, as(name.from(1), kind))
		}
		return append(all, as(name, kind))
	}
	n, kind := scopeNoun.Prefix(p.tokens)
	if n == 0 {
		n, _ = thing.Prefix(p.tokens)
	}
	if n > 0 && n < len(p.tokens) {
		name := p.from(n).without(named).withoutArticle().withoutLast(hasIn)
		all = append(all, as(name, kind))
		if shorter := name.without(thing); len(shorter.tokens) < len(name.tokens) { // "the row for user Ada"
			all = append(all, as(shorter, kind))
		}
	} else if shorter := p.withoutLast(thing); len(shorter.tokens) < len(p.tokens) && !p.last().Capital() {
		all = append(all, as(shorter.withoutLast(owns), ""))
	}
	return all
}

// cutOrdinal takes off "second", "23rd", "second to last", "third ... from the end" or "倒数第二个".
func cutOrdinal(p Phrase) (rest Phrase, position int) {
	sign := 1
	if n, _ := zhFromEnd.Prefix(p.tokens); n > 0 {
		p, sign = p.from(n), -1
	}
	n, tag := ordinal.Prefix(p.tokens)
	position, _ = strconv.Atoi(tag) // the lexicon's tags are numbers
	switch {
	case n > 0 || p.Empty():
	case len(p.tokens) > 2 && nth.Starts(p.tokens) && (measure.Starts(p.tokens[2:]) || p.from(2).is(scopeNoun)):
		position, _ = Number(p.tokens[1:2])
		if n = 2; measure.Starts(p.tokens[2:]) {
			n++
		}
	default:
		word := p.tokens[0].Word
		if digits := strings.TrimRight(word, "stndrh"); len(digits) == len(word)-2 {
			position, _ = strconv.Atoi(digits)
			n, position = 1, max(0, position)
		}
	}
	rest = p.from(n)
	if shorter := rest.without(fromEnd).withoutLast(fromEnd); position > 0 && len(shorter.tokens) < len(rest.tokens) && !fixed.Starts(rest.tokens) {
		return shorter, -position
	}
	return rest, sign * position
}

// numbered reads "#2" and "number 2".
func numbered(p Phrase) (int, bool) {
	if len(p.tokens) == 1 {
		digits, marked := strings.CutPrefix(p.tokens[0].Word, "#")
		if n, err := strconv.Atoi(digits); marked && err == nil && n > 0 {
			return n, true
		}
		return 0, false
	}
	if n, _ := numberSign.Prefix(p.tokens); n > 0 {
		return Number(p.tokens[n:])
	}
	return 0, false
}

// pageNumber reads "第 2 页".
func pageNumber(p Phrase) (int, bool) {
	if len(p.tokens) != 3 || !nth.Starts(p.tokens) || !zhPage.Starts(p.tokens[2:]) {
		return 0, false
	}
	return Number(p.tokens[1:2])
}

// withTranslations adds the English names of scopes, for 用户列表里的… on a page that says Users.
func withTranslations(all []Description) []Description {
	for _, d := range all {
		if !strings.ContainsFunc(d.Scope, lexicon.IsHan) {
			continue
		}
		for _, name := range lexicon.Synonyms(lexicon.KeyOf(d.Scope)) {
			if d.Scope = strings.TrimSpace(string(name)); !strings.ContainsFunc(d.Scope, lexicon.IsHan) {
				all = append(all, d)
			}
		}
	}
	return all
}
