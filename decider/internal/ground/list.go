package ground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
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
				return !InOneRecord(e, other) && (sameThing(e, other) || other.GetName() == e.GetName() && !e.GetRecord().GetTitle())
			}):
			found = append(found, e)
		}
	}
	if kind == Toggle && len(found) > 1 { // the box that picks a row comes before all else in it
		if first := l.elements[slices.IndexFunc(l.elements, func(e *saccadev1.Element) bool { return isAt(e, position) && e.GetRole() != "clickable" })]; first != found[0] || first.GetRole() == "radio" {
			return nil
		}
	}
	titles := slices.DeleteFunc(slices.Clone(found), func(e *saccadev1.Element) bool { return !e.GetRecord().GetTitle() })
	switch {
	case len(found) == 0:
		return nil
	case len(titles) == 0:
		return found[0]
	}
	// A heading may also link to an owner or to labels, which are far shorter than the title.
	longest := slices.MaxFunc(titles, func(a, b *saccadev1.Element) int { return len(a.GetName()) - len(b.GetName()) })
	if slices.ContainsFunc(titles, func(e *saccadev1.Element) bool {
		return !sameThing(e, longest) && e != longest && level(e.GetBox(), longest.GetBox()) && 2*len(e.GetName()) > len(longest.GetName())
	}) {
		return nil
	}
	return titles[slices.IndexFunc(titles, func(e *saccadev1.Element) bool {
		return e == longest || !level(e.GetBox(), longest.GetBox()) || sameThing(e, longest)
	})]
}

// height is how much of the page a list takes. A strip of tabs or page numbers takes next to none.
func (l *list) height() int32 {
	first, last := l.elements[0].GetBox(), l.elements[len(l.elements)-1].GetBox()
	return last.GetY() + last.GetHeight() - first.GetY()
}

// isStrip reports whether a list is bare links or buttons side by side.
func (l *list) isStrip() bool {
	first, last := l.elements[0], l.elements[len(l.elements)-1]
	return l.count > 1 && !InOneRecord(first, last) && level(first.GetBox(), last.GetBox()) && l.height() < reach/2 && !first.GetRecord().GetTitle()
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

// merit ranks the lists that a noun may speak of. It is 0 for one that it does not.
func (p *Page) merit(l *list, noun lexicon.Key, d phrase.Description) int {
	scope := lexicon.KeyOf(d.Scope)
	named, pointed := listNouns.Strip(scope), listNouns.In(scope) || d.Place == "main"
	// Bare links are more often a menu than records.
	bare := !slices.ContainsFunc(l.elements, func(e *saccadev1.Element) bool { return e.GetRow() != "" || e.GetRecord().GetTitle() })
	fuller := 3
	if bare {
		fuller = 1
	}
	said := max(p.holds(l, noun), p.holds(l, named))
	switch {
	case scope != "" && !p.isVague(scope) && p.holds(l, named) == 0, bare && said < 2 && !pointed,
		!anyRecord.Is(noun) && !things.Is(noun) && !p.isKindOf(l, noun): // a title has many words that are not what the page lists
		return 0
	case said < 2 && !anyRecord.Is(noun) && p.headsOtherThings(l):
		return 0
	case said > 0 || anyRecord.Is(noun):
		return fuller + said
	case things.In(p.subject()) || things.In(p.key(l.kind)): // it lists something else
		return 0
	}
	// Where no words say that the records are recipes, the goal has to point at the list, or their addresses say so.
	if first := l.own(1, Anything); pointed || lexicon.KeyOf(first.GetHref()+" "+first.GetHint()).Contains(noun) {
		return fuller
	}
	return 0
}

// headsOtherThings reports whether a list has a heading of its own that says what it lists.
func (p *Page) headsOtherThings(l *list) bool {
	section := l.elements[0].GetSection()
	return section == l.elements[len(l.elements)-1].GetSection() && !p.subject().Contains(p.key(section)) && things.In(p.key(section))
}

// mainList gives the list that a noun speaks of, if one is clearly larger than the others that it may.
func (p *Page) mainList(noun lexicon.Key, d phrase.Description, kind Kind) *list {
	var best []*list
	least := 1
	for _, l := range p.lists() {
		if l.isStrip() || l.elements[0].GetCovered() && l.elements[len(l.elements)-1].GetCovered() {
			continue
		}
		switch merit := p.merit(l, noun, d); {
		case merit < least || l.own(1, kind) == nil && l.own(-1, kind) == nil:
		case merit > least:
			best, least = []*list{l}, merit
		default:
			best = append(best, l)
		}
	}
	slices.SortFunc(best, func(a, b *list) int { return cmp.Compare(b.height(), a.height()) })
	if len(best) == 0 || len(best) > 1 && best[0].height() < 2*best[1].height() {
		return nil
	}
	return best[0]
}

// isKindOf reports whether the page uses a noun for a list's records: in its markup, or to end its heading.
func (p *Page) isKindOf(l *list, noun lexicon.Key) bool {
	return p.key(l.kind).Contains(noun) || p.keysOf(l.elements[0].GetSection()).heart().EndsWith(noun) ||
		len(p.GetHeadings()) > 0 && p.keysOf(p.GetHeadings()[0]).heart().EndsWith(noun)
}
