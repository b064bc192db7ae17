package ground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	anyRecord = lexicon.Get("name_any_record")
	listNouns = lexicon.Get("name_list")
)

// list is a run of records, by their visible elements.
type list struct {
	elements []*saccadev1.Element
	count    int
	kind     string
}

func (p *Page) lists() []*list {
	if p.listed != nil {
		return p.listed
	}
	p.listed = []*list{}
	byNumber := map[int32]*list{}
	for _, e := range p.GetElements() {
		record := e.GetRecord()
		if record == nil {
			continue
		}
		l := byNumber[record.GetList()]
		if l == nil {
			l = &list{count: int(record.GetCount()), kind: record.GetKind()}
			byNumber[record.GetList()] = l
		}
		if !e.GetHidden() && e.GetLandmark() != "complementary" {
			if l.elements = append(l.elements, e); len(l.elements) == 1 {
				p.listed = append(p.listed, l)
			}
		}
	}
	return p.listed
}

// inList reports whether an element is in one of several records that have more to them than itself.
func (p *Page) inList(e *saccadev1.Element) bool {
	if e.GetRecord() == nil {
		return e.GetRow() != "" && slices.ContainsFunc(p.GetElements(), func(other *saccadev1.Element) bool {
			return other.GetName() == e.GetName() && other.GetRow() != e.GetRow() && other.GetRow() != "" && !sameThing(e, other)
		})
	}
	return e.GetRecord().GetCount() > 1 && e.GetRow() != ""
}

func inOneRecord(a, b *saccadev1.Element) bool {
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

// own gives a record's own link or box; nil if it has none. What other records have too, such as an author
// or "Edit", is not its own.
func (l *list) own(position int, kind Kind) *saccadev1.Element {
	var found []*saccadev1.Element
	for _, e := range l.elements {
		switch {
		case !isAt(e, position):
		case kind == Toggle:
			if hasRole(e, "checkbox", "radio") {
				found = append(found, e)
			}
		case e.GetHref() != "" && e.GetName() != "" && !actions.Is(lexicon.KeyOf(withoutRepeat(cmp.Or(e.GetCaption(), e.GetName())))) &&
			!slices.ContainsFunc(l.elements, func(other *saccadev1.Element) bool {
				return !inOneRecord(e, other) && (sameThing(e, other) || other.GetName() == e.GetName() && !e.GetRecord().GetTitle())
			}):
			found = append(found, e)
		}
	}
	if len(found) == 0 || kind == Toggle && len(found) > 1 {
		return nil
	}
	return found[max(0, slices.IndexFunc(found, func(e *saccadev1.Element) bool { return e.GetRecord().GetTitle() }))]
}

// height is how much of the page a list takes. A strip of tabs or page numbers takes next to none.
func (l *list) height() int32 {
	first, last := l.elements[0].GetBox(), l.elements[len(l.elements)-1].GetBox()
	return last.GetY() + last.GetHeight() - first.GetY()
}

// isStrip reports whether a list is bare links or buttons side by side.
func (l *list) isStrip() bool {
	first, last := l.elements[0], l.elements[len(l.elements)-1]
	return l.count > 1 && !inOneRecord(first, last) && level(first.GetBox(), last.GetBox()) && l.height() < reach/2 && !first.GetRecord().GetTitle()
}

// subject is the page's title and first heading.
func (p *Page) subject() lexicon.Key {
	return p.key(p.GetTitle() + " ; " + strings.Join(p.GetHeadings()[:min(1, len(p.GetHeadings()))], ""))
}

// holds says how surely a list's records are what a noun says: 2 if the list says so, 1 if the page does.
func (p *Page) holds(l *list, noun lexicon.Key) int {
	nouns := append([]lexicon.Key{noun}, lexicon.Synonyms(noun)...)
	switch {
	case slices.ContainsFunc(nouns, p.key(l.kind+" ; "+l.elements[0].GetSection()).Contains):
		return 2
	case slices.ContainsFunc(nouns, p.subject().Contains):
		return 1
	}
	return 0
}

// mainList gives the list that a noun speaks of, if one is clearly larger than the others that it may.
func (p *Page) mainList(noun lexicon.Key, d goal.Description, kind Kind) *list {
	scope := lexicon.KeyOf(d.Scope)
	// Whatever "the third recipe in the list" calls them, the list is the one that a reader sees,
	// unless the page says that it lists something else.
	sure := anyRecord.Is(noun) || things.Is(noun) && (listNouns.In(scope) || d.Place == "main") && !things.In(p.subject())
	var best []*list
	least := 1
	if sure {
		least = 0
	}
	for _, l := range p.lists() {
		if l.isStrip() || l.own(1, kind) == nil && l.own(-1, kind) == nil || l.elements[0].GetCovered() && l.elements[len(l.elements)-1].GetCovered() ||
			scope != "" && !isVague(scope) && p.holds(l, listNouns.Strip(scope)) == 0 {
			continue
		}
		// Bare links are more often a menu than records.
		bare := !slices.ContainsFunc(l.elements, func(e *saccadev1.Element) bool { return e.GetRow() != "" || e.GetRecord().GetTitle() })
		if merit := p.holds(l, noun); bare && merit < 2 && !listNouns.In(scope) {
			continue
		} else if merit > least {
			best, least = []*list{l}, merit
		} else if merit == least {
			best = append(best, l)
		}
	}
	slices.SortFunc(best, func(a, b *list) int { return cmp.Compare(b.height(), a.height()) })
	if len(best) == 0 || len(best) > 1 && best[0].height() < 2*best[1].height() {
		return nil
	}
	return best[0]
}

// FindRecord finds a record by its position, as in "the second user": its own link or, for Toggle, its box.
func (p *Page) FindRecord(descriptions []goal.Description, kind Kind) Match {
	for _, d := range descriptions {
		noun, position := lexicon.KeyOf(d.Name), Position(d)
		if d.ScopeKind == "row" && d.ScopeOrdinal != 0 && position == 0 && (aspects.Is(noun) || things.Is(noun) || noun == "" && d.Role == "link") {
			noun, position = nounIn(descriptions[0]), d.ScopeOrdinal // "the title of the third recipe"
			d = goal.Description{Place: d.Place}
		}
		if position == 0 || d.Quoted || d.ScopeOrdinal != 0 || d.Relation != "" || d.Outer != "" || d.Ordinal != 0 && d.Place != "" && d.Place != "main" && d.Place != "page" ||
			noun == "" && d.Role != "" && d.Role != "row" {
			continue
		}
		if noun == "" {
			noun = " row "
		}
		// A page's title has many words that are not what it lists.
		if l := p.mainList(noun, d, kind); l != nil && (anyRecord.Is(noun) || things.Is(noun) || p.isKindOf(l, noun)) {
			if e := l.own(position, kind); e != nil {
				return Match{Element: e, Fit: Unnamed}
			}
		}
	}
	return Match{}
}

// nounIn gives the word by which a description says what kind of thing it is about; "" if none does.
func nounIn(d goal.Description) lexicon.Key {
	words := lexicon.KeyOf(d.Name + " " + d.Scope).Words()
	if i := slices.IndexFunc(words, things.Is); i >= 0 {
		return words[i]
	}
	return ""
}

// isKindOf reports whether the page uses a noun for a list's records: in its markup, or to end its heading.
func (p *Page) isKindOf(l *list, noun lexicon.Key) bool {
	return p.key(l.kind).Contains(noun) || keysOf(l.elements[0].GetSection()).heart().EndsWith(noun) ||
		len(p.GetHeadings()) > 0 && keysOf(p.GetHeadings()[0]).heart().EndsWith(noun)
}

// besideInRecord reports whether an element is in the record of something that a scope names. A row's text
// is cut short, and may be only the nearest part of its record.
func (p *Page) besideInRecord(it *item, a *anchors) bool {
	return it.GetRecord().GetCount() > 1 && slices.ContainsFunc(a.named, func(named *item) bool {
		if named == it || !inOneRecord(named.Element, it.Element) {
			return false
		}
		first := slices.IndexFunc(p.GetElements(), func(e *saccadev1.Element) bool { return inOneRecord(e, it.Element) && e.GetRecord().GetTitle() })
		return level(named.GetBox(), it.GetBox()) || first >= 0 && p.GetElements()[first] == named.Element
	})
}
