package ground

import (
	"slices"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// CellsOfRow gives a row's texts, its title first.
func CellsOfRow(row *saccadev1.Row) []string {
	cells := append([]string{row.GetTitle()}, slices.DeleteFunc(slices.Clone(row.GetFields()), func(f string) bool { return f == row.GetTitle() })...)
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
}

// HasCells reports whether a row has each of some texts as a whole cell.
func HasCells(cells, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(cell string) bool { return !slices.Contains(cells, cell) })
}

// Distinguish gives a row's title, and as many more of its cells as tell it from some rows, of which it is one.
func Distinguish(cells []string, rows [][]string) (key []string) {
	for i, cell := range cells {
		rivals := slices.DeleteFunc(slices.Clone(rows), func(other []string) bool { return !slices.Contains(other, cell) })
		if i == 0 || len(rivals) < len(rows) {
			key, rows = append(key, cell), rivals
		}
		if len(rows) <= 1 {
			break
		}
	}
	return key
}

// ContentLists gives the lists that are neither the site's navigation nor a pager.
func (p *Page) ContentLists() []*saccadev1.List {
	menus := map[int32]bool{}
	for _, e := range p.GetElements() {
		if number := e.GetRecord().GetList(); number != 0 && !menus[number] {
			menus[number] = p.Navigates(e) || p.InArea(e, "tabs") || e.GetPaging() != nil && e.GetRecord().GetPosition() <= 2
		}
	}
	return slices.DeleteFunc(slices.Clone(p.GetLists()), func(l *saccadev1.List) bool { return menus[l.GetNumber()] })
}

// ControlsByRow gives a list's elements, by the positions of their rows.
func (p *Page) ControlsByRow(list *saccadev1.List) map[int32][]*saccadev1.Element {
	controls := map[int32][]*saccadev1.Element{}
	for _, e := range p.GetElements() {
		if at := e.GetRecord(); at.GetList() == list.GetNumber() {
			controls[at.GetPosition()] = append(controls[at.GetPosition()], e)
		}
	}
	return controls
}

// Listed is a row with its list.
type Listed struct {
	List *saccadev1.List
	Row  *saccadev1.Row
}

// RowsWith lists the rows that have a found record's cells: those of its own list, if that has any.
func (p *Page) RowsWith(found *saccadev1.Found) []Listed {
	var own, others []Listed
	for _, list := range p.ContentLists() {
		for _, row := range list.GetRows() {
			switch {
			case !HasCells(CellsOfRow(row), found.GetRow()):
			case Bare(list.GetName()) == Bare(found.GetSection()):
				own = append(own, Listed{list, row})
			default:
				others = append(others, Listed{list, row})
			}
		}
	}
	if len(own) > 0 || slices.ContainsFunc(p.GetLists(), func(l *saccadev1.List) bool {
		return l.GetName() != "" && Bare(l.GetName()) == Bare(found.GetSection())
	}) {
		return own
	}
	return others
}

// Opener picks, of a row's controls, the one that is the row itself or its own link; nil if it has none.
func Opener(cells []string, controls []*saccadev1.Element) *saccadev1.Element {
	for _, is := range []func(*saccadev1.Element) bool{
		func(e *saccadev1.Element) bool { return e.GetRecord().GetTitle() },
		func(e *saccadev1.Element) bool { return len(cells) > 0 && e.GetName() == cells[0] },
		func(e *saccadev1.Element) bool { return !IsButton(e) && slices.Contains(cells, e.GetName()) },
	} {
		// A row may only look clickable, and leave that to a cell of the same name.
		for _, e := range slices.Backward(controls) {
			if Pressable(e) && !e.GetHidden() && is(e) {
				return e
			}
		}
	}
	return nil
}
