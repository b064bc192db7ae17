package ground

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// Of makes a page of some elements, so that a search can be kept to them.
func (p *Page) Of(elements []*saccadev1.Element) *Page {
	page := NewPage(&saccadev1.Observation{
		Url: p.GetUrl(), Title: p.GetTitle(), Headings: p.GetHeadings(), HttpStatus: p.GetHttpStatus(), Text: p.GetText(),
		Viewport: p.GetViewport(), Areas: p.GetAreas(), Lists: p.GetLists(), Elements: elements,
	})
	page.Opened = p.Opened
	return page
}

// Among makes a page of the visible elements that pass a test.
func (p *Page) Among(test func(*saccadev1.Element) bool) *Page { return p.Of(p.Visible(test)) }

// Named lists the visible elements that pass a test, and are called by a phrase of the class.
func (p *Page) Named(class *lexicon.Class, test func(*saccadev1.Element) bool) []*saccadev1.Element {
	return p.Visible(func(e *saccadev1.Element) bool { return test(e) && Called(class, e) })
}

// Reveals reports whether the page knows of hidden elements that a control would show.
func (p *Page) Reveals(control *saccadev1.Element) bool {
	return slices.ContainsFunc(p.GetElements(), func(e *saccadev1.Element) bool { return e.GetRevealedBy() == control.GetRef() })
}

// AreasOf lists the areas that hold an element, the innermost first.
func (p *Page) AreasOf(e *saccadev1.Element) (around []*saccadev1.Area) {
	for number := e.GetArea(); number != 0 && len(around) < len(p.GetAreas()); {
		i := slices.IndexFunc(p.GetAreas(), func(a *saccadev1.Area) bool { return a.GetNumber() == number })
		if i < 0 {
			break
		}
		around, number = append(around, p.GetAreas()[i]), p.GetAreas()[i].GetParent()
	}
	return around
}

// InArea reports whether an element is in an area of one of the kinds.
func (p *Page) InArea(e *saccadev1.Element, kinds ...string) bool {
	return slices.ContainsFunc(p.AreasOf(e), func(a *saccadev1.Area) bool { return slices.Contains(kinds, a.GetKind()) })
}

// Layered reports whether an element is in a dialog, a drawer or a menu.
func (p *Page) Layered(e *saccadev1.Element) bool {
	return InDialog(e) || p.InArea(e, "dialog", "drawer", "menu")
}

// Navigates reports whether an element is a part of the site's navigation.
func (p *Page) Navigates(e *saccadev1.Element) bool {
	return e.GetLandmark() == "navigation" || p.InArea(e, "navigation")
}

// RowOf gives the record that holds an element, and its list; nil outside one.
func (p *Page) RowOf(e *saccadev1.Element) (*saccadev1.Row, *saccadev1.List) {
	for _, list := range p.GetLists() {
		if list.GetNumber() != e.GetRecord().GetList() {
			continue
		}
		if i, ok := slices.BinarySearchFunc(list.GetRows(), e.GetRecord().GetPosition(), func(r *saccadev1.Row, at int32) int { return int(r.GetPosition() - at) }); ok {
			return list.GetRows()[i], list
		}
	}
	return nil, nil
}

// Cells gives the texts of an element's row, its title first; none outside a row.
func (p *Page) Cells(e *saccadev1.Element) []string {
	row, _ := p.RowOf(e)
	if row == nil && e.GetHidden() { // an item of a row's menu
		if chain := p.Revealers(e); len(chain) > 0 && !chain[len(chain)-1].GetHidden() {
			return p.Cells(chain[len(chain)-1])
		}
	}
	cells := strings.Split(p.rowText(e), " | ")
	if row != nil {
		return CellsOfRow(row)
	}
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
}

// rowText gives the text of an element's row without the names of the controls that end it.
func (p *Page) rowText(e *saccadev1.Element) string {
	if p.buttons == nil {
		p.buttons = map[[2]int32][]string{}
		for _, each := range p.GetElements() {
			if at := each.GetRecord(); at.GetCount() > 1 && (IsButton(each) || Toggle.Has(each)) && each.GetName() != "" {
				key := [2]int32{at.GetList(), at.GetPosition()}
				p.buttons[key] = append(p.buttons[key], each.GetName())
			}
		}
	}
	text := e.GetRow()
	for _, name := range slices.Backward(p.buttons[[2]int32{e.GetRecord().GetList(), e.GetRecord().GetPosition()}]) {
		text = strings.TrimSuffix(text, " "+name)
	}
	return text
}

// Heading gives the short line of text that stands above a control and its neighbours, as a title that no markup
// makes one.
func (p *Page) Heading(e *saccadev1.Element) string {
	const longest, farthest = 5, 16 // words, lines
	if e.GetName() == "" || !Control.Has(e) || IsButton(e) {
		return ""
	}
	before, after, found := strings.Cut(p.GetText(), "\n"+e.GetName()+"\n")
	if !found || strings.Contains(after, "\n"+e.GetName()+"\n") {
		return ""
	}
	for range farthest {
		at := strings.LastIndexByte(before, '\n')
		line := before[at+1:]
		if len(strings.Fields(line)) > longest {
			break
		}
		if strings.ContainsFunc(line, unicode.IsLetter) && !slices.ContainsFunc(p.GetElements(), func(other *saccadev1.Element) bool {
			return other.GetName() == line || other.GetValue() == line || other.GetDescription() == line
		}) {
			return line
		}
		before = before[:max(at, 0)]
	}
	return ""
}

// Subject gives the headings that say what the page is about: the first, and those of the layers on it.
func (p *Page) Subject() (headings []string) {
	for _, area := range p.GetAreas() {
		if area.GetLayer() > 0 && area.GetKind() != "toast" {
			headings = append(headings, area.GetName())
		}
	}
	sections := map[string]bool{}
	for _, e := range p.GetElements() {
		if !InContent(e) && e.GetSection() != "" {
			sections[e.GetSection()] = true
		} else if InContent(e) {
			delete(sections, e.GetSection())
		}
	}
	// A side bar's headings may come before the content's.
	if i := slices.IndexFunc(p.GetHeadings(), func(h string) bool { return !sections[h] }); i >= 0 && !p.titlesRecord(p.GetHeadings()[i]) {
		headings = append(headings, p.GetHeadings()[i])
	}
	return headings
}

func (p *Page) titlesRecord(heading string) bool {
	return slices.ContainsFunc(p.GetLists(), func(l *saccadev1.List) bool {
		return l.GetCount() > 1 && slices.ContainsFunc(l.GetRows(), func(r *saccadev1.Row) bool { return r.GetTitle() == heading })
	})
}

var moreMenu = lexicon.Get("more_menu")

// OpensMenu reports whether an element is a button for a menu, such as a row's "…".
func OpensMenu(e *saccadev1.Element) bool {
	if effect.LeadsAway(e) || !Pressable(e) {
		return false
	}
	return e.Expanded != nil || Called(moreMenu, e) || !strings.ContainsFunc(e.GetName(), unicode.IsLetter) && moreMenu.In(lexicon.KeyOf(e.GetHint()))
}

var declines, putsAway = lexicon.Get("no"), lexicon.Get("puts_away")

// Closers lists the buttons that close the layer on top, and commit to nothing.
func (p *Page) Closers() []*saccadev1.Element {
	within := func(e *saccadev1.Element) bool { return p.Layered(e) && Pressable(e) && e.GetRecord().GetCount() < 2 }
	return append(p.Named(declines, within), p.Named(putsAway, within)...)
}
