package ground

import (
	"cmp"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Identify gives an element's lasting name, and what it is apart from its row.
func (p *Page) Identify(e *saccadev1.Element) (name string, found *saccadev1.Found) {
	name = cmp.Or(Bare(e.GetName()), e.GetName())
	found = &saccadev1.Found{Role: e.GetRole(), Section: Bare(e.GetSection()), Column: e.GetColumn(), Layered: p.Layered(e), Drawn: p.InArea(e, "drawing")}
	if name == "" {
		name, found.Hint = e.GetRole(), cmp.Or(e.GetPlaceholder(), e.GetHint())
	}
	return name, found
}

// Pin gives an element's lasting name, and what tells it from the others. Of its row it keeps the cells that
// matter to whoever chose it, and as many more as it takes. unique is false if only its place tells it apart.
func (p *Page) Pin(e *saccadev1.Element, matters func(cell string) bool) (name string, found *saccadev1.Found, unique bool) {
	name, found = p.Identify(e)
	cells := p.Cells(e)
	found.Row = slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == name || !matters(cell) })
	for _, cell := range cells {
		if len(p.Pinned(name, found)) <= 1 {
			break
		}
		if !slices.Contains(found.GetRow(), cell) {
			found.Row = append(found.Row, cell)
		}
	}
	return name, found, len(p.Pinned(name, found)) == 1
}

// Pinned lists the different things on the page that are as an element was found.
func (p *Page) Pinned(name string, found *saccadev1.Found) []*saccadev1.Element {
	var alike []*saccadev1.Element
	for _, e := range p.GetElements() {
		if !hasFoundRole(e, found) || !isCalled(e, name, found) || !strings.EqualFold(e.GetColumn(), found.GetColumn()) && !e.GetHidden() ||
			found.GetSection() != "" && !strings.EqualFold(Bare(e.GetSection()), found.GetSection()) || !e.GetHidden() && p.Layered(e) != found.GetLayered() ||
			found.GetDrawn() && !p.InArea(e, "drawing") {
			continue
		}
		cells := p.Cells(e)
		if !slices.ContainsFunc(found.GetRow(), func(cell string) bool {
			return !slices.ContainsFunc(cells, func(own string) bool { return strings.EqualFold(own, cell) })
		}) {
			alike = append(alike, e)
		}
	}
	if shown := slices.DeleteFunc(slices.Clone(alike), (*saccadev1.Element).GetHidden); len(shown) > 0 {
		alike = shown
	}
	return Distinct(alike[:min(len(alike), 16)])
}

// hasFoundRole allows for a field that shows itself a combobox only once it suggests something.
func hasFoundRole(e *saccadev1.Element, found *saccadev1.Found) bool {
	return e.GetRole() == found.GetRole() || e.GetEditable() && hasRole(e, "textbox", "combobox") && slices.Contains([]string{"textbox", "combobox"}, found.GetRole())
}

func isCalled(e *saccadev1.Element, name string, found *saccadev1.Found) bool {
	if e.GetName() == "" {
		return name == e.GetRole() && cmp.Or(e.GetPlaceholder(), e.GetHint()) == found.GetHint()
	}
	return strings.EqualFold(e.GetName(), name) || len(e.GetName()) > len(name) && strings.EqualFold(Bare(e.GetName()), name)
}
