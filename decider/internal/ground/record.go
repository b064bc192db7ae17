package ground

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	anyRecord = lexicon.Get("name_any_record")
	listNouns = lexicon.Get("name_list")
)

// inList reports whether an element is in one of several records that have more to them than itself.
func (p *Page) inList(e *saccadev1.Element) bool {
	if e.GetRecord() == nil {
		return e.GetRow() != "" && slices.ContainsFunc(p.GetElements(), func(other *saccadev1.Element) bool {
			return other.GetName() == e.GetName() && other.GetRow() != e.GetRow() && other.GetRow() != "" && !sameThing(e, other)
		})
	}
	return e.GetRecord().GetCount() > 1 && e.GetRow() != ""
}

// InOneRecord reports whether two elements are in the same record of a list.
func InOneRecord(a, b *saccadev1.Element) bool {
	x, y := a.GetRecord(), b.GetRecord()
	return x != nil && x.GetList() == y.GetList() && x.GetPosition() == y.GetPosition()
}

// isAt reports whether an element is in the record at a position, which counts from 1 or back from -1.
func isAt(e *saccadev1.Element, position int) bool {
	at, count := int(e.GetRecord().GetPosition()), int(e.GetRecord().GetCount())
	return at > 0 && (at == position || at == count+1+position)
}

// inNthRecord keeps the candidates in one record. It cannot tell unless they are in a single list.
func inNthRecord(alike []Candidate, position int) (kept []Candidate, told bool) {
	var number int32
	for _, c := range alike {
		record := c.Element.GetRecord()
		if record.GetCount() < 2 {
			continue
		}
		if number != 0 && record.GetList() != number {
			return nil, false
		}
		if number = record.GetList(); isAt(c.Element, position) {
			kept = append(kept, c)
		}
	}
	return kept, number != 0
}

// FindRecord finds a record by its position, as in "the second user", or by what it says, as in
// "the order from Oslo": its own link or, for Toggle, its box.
func (p *Page) FindRecord(descriptions []phrase.Description, kind Kind) Match {
	for _, d := range descriptions {
		noun, position := lexicon.KeyOf(d.Name), Position(d)
		if d.ScopeKind == "row" && d.ScopeOrdinal != 0 && position == 0 && (aspects.Is(noun) || things.Is(noun) || noun == "" && d.Role == "link") {
			noun, position = nounIn(descriptions[0]), d.ScopeOrdinal // "the title of the third recipe"
			d = phrase.Description{Place: d.Place}
		}
		if position == 0 && things.Is(noun) && d.Scope != "" && d.Relation == "" && d.Outer == "" {
			if e := p.recordWith(noun, lexicon.KeyOf(d.Scope), kind); e != nil {
				return Match{Element: e, Fit: Unnamed}
			}
		}
		if position == 0 || d.Quoted || d.ScopeOrdinal != 0 || d.Relation != "" || d.Outer != "" || d.Ordinal != 0 && d.Place != "" && d.Place != "main" && d.Place != "page" ||
			noun == "" && d.Role != "" && d.Role != "row" {
			continue
		}
		if noun == "" {
			noun = " row "
		}
		if l := p.mainList(noun, d, kind); l != nil {
			if e := l.own(position, kind); e != nil {
				return Match{Element: e, Fit: Unnamed}
			}
		}
	}
	return Match{}
}

// recordWith gives the own link or box of the only record that has some words, in a list of such things.
func (p *Page) recordWith(noun, words lexicon.Key, kind Kind) *saccadev1.Element {
	l := p.mainList(noun, phrase.Description{}, kind)
	if l == nil || p.holds(l, noun) == 0 || p.isVague(words) {
		return nil
	}
	// The record of "Teapot lid" is not that of "Teapot".
	if a := p.anchorsOf(words); len(a.named) == 0 && len(a.longer) > 0 {
		return nil
	}
	found := slices.DeleteFunc(p.InRow(string(words)), func(e *saccadev1.Element) bool {
		return e.GetRecord().GetList() != l.elements[0].GetRecord().GetList()
	})
	if len(found) == 0 || slices.ContainsFunc(found, func(e *saccadev1.Element) bool { return !InOneRecord(e, found[0]) }) {
		return nil
	}
	return l.own(int(found[0].GetRecord().GetPosition()), kind)
}

// nounIn gives the word by which a description says what kind of thing it is about; "" if none does.
func nounIn(d phrase.Description) lexicon.Key {
	words := lexicon.KeyOf(d.Name + " " + d.Scope).Words()
	if i := slices.IndexFunc(words, things.Is); i >= 0 {
		return words[i]
	}
	return ""
}

// besideInRecord reports whether an element is in the record of something that a scope names. A row's text
// is cut short, and may be only the nearest part of its record.
func (p *Page) besideInRecord(it *item, a *anchors) bool {
	return it.GetRecord().GetCount() > 1 && slices.ContainsFunc(a.named, func(named *item) bool {
		if named == it || !InOneRecord(named.Element, it.Element) {
			return false
		}
		first := slices.IndexFunc(p.GetElements(), func(e *saccadev1.Element) bool { return InOneRecord(e, it.Element) && e.GetRecord().GetTitle() })
		return level(named.GetBox(), it.GetBox()) || first >= 0 && p.GetElements()[first] == named.Element
	})
}
