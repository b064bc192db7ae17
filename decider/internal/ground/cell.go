package ground

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// Cell is a value on show that a click may turn into a field.
type Cell struct {
	*saccadev1.Element
	// Heading is that of its column.
	Heading string
}

// IsCell reports whether an element only shows a value, and yet answers a click.
func IsCell(e *saccadev1.Element) bool {
	return hasRole(e, "clickable", "gridcell", "cell") && !e.GetHidden() && !e.GetDisabled() && !effect.LeadsAway(e)
}

// CellsOf lists the cells among a row's controls whose columns are known.
func (p *Page) CellsOf(controls []*saccadev1.Element) (cells []Cell) {
	shown := slices.DeleteFunc(slices.Clone(controls), func(e *saccadev1.Element) bool { return !IsCell(e) || e.GetName()+e.GetColumn() == "" })
	if len(shown) < 2 && !slices.ContainsFunc(shown, func(e *saccadev1.Element) bool { return e.GetColumn() != "" }) { // it is the row itself
		return nil
	}
	row, list := p.RowOf(shown[0])
	var above []string
	if len(list.GetColumns()) < 2 {
		above = p.wordsAbove(list)
	}
	for i, e := range shown {
		switch at := slices.Index(row.GetFields(), e.GetName()); {
		case e.GetColumn() != "":
			cells = append(cells, Cell{e, e.GetColumn()})
		case len(above) == len(shown):
			cells = append(cells, Cell{e, above[i]})
		case at >= 0 && at < len(list.GetColumns()) && !slices.Contains(row.GetFields()[at+1:], e.GetName()):
			cells = append(cells, Cell{e, list.GetColumns()[at]})
		}
	}
	return cells
}

// Fields gives a row's texts by their columns, which only its cells may tell apart.
func (p *Page) Fields(list *saccadev1.List, row *saccadev1.Row, controls []*saccadev1.Element) iter.Seq2[string, string] {
	return func(yield func(column, text string) bool) {
		for i, column := range list.GetColumns() {
			if !yield(column, row.GetFields()[i]) {
				return
			}
		}
		for _, cell := range p.CellsOf(controls) {
			if !slices.Contains(list.GetColumns(), cell.Heading) && !yield(cell.Heading, cell.GetName()) {
				return
			}
		}
	}
}

// wordsAbove gives the words of the line over a list, without its totals. They may be headings that no markup makes so.
func (p *Page) wordsAbove(list *saccadev1.List) []string {
	first := slices.IndexFunc(p.GetElements(), func(e *saccadev1.Element) bool { return e.GetRecord().GetList() == list.GetNumber() })
	if first < 1 {
		return nil
	}
	return slices.DeleteFunc(strings.Fields(p.GetElements()[first-1].GetRow()), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) })
}

var editVerbs = lexicon.Get("edits")

// Edits reports whether a control opens a form or a field on something that exists.
func Edits(e *saccadev1.Element) bool {
	name := lexicon.KeyOf(e.GetName())
	if !strings.ContainsFunc(e.GetName(), lexicon.IsWordly) {
		return editVerbs.In(lexicon.KeyOf(e.GetName() + " " + e.GetHint()))
	}
	return editVerbs.Is(name.Words()[0]) || editVerbs.Is(name)
}

// Opener gives what turns a text outside any list into a field: the pencil beside it, or else the text itself.
func (p *Page) Opener(text string) *saccadev1.Element {
	const reach = 80
	shown := p.Visible(func(e *saccadev1.Element) bool {
		return IsCell(e) && strings.EqualFold(e.GetName(), text) && e.GetRecord().GetCount() < 2 && InContent(e) && !p.Navigates(e)
	})
	if len(shown) != 1 {
		return nil
	}
	box := shown[0].GetBox()
	return append(p.Visible(func(e *saccadev1.Element) bool {
		x := e.GetBox().GetX() - box.GetX()
		return Edits(e) && !effect.LeadsAway(e) && Level(e, shown[0]) && x > 0 && x < box.GetWidth()+reach
	}), shown[0])[0]
}
