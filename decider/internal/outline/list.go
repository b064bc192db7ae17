package outline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// listOf gives the list whose row an element is shown with; nil if it is shown by itself.
func (w *writer) listOf(e *saccadev1.Element) *saccadev1.List {
	_, list := w.page.RowOf(e)
	if list == nil || w.page.Navigates(e) {
		return nil
	}
	if _, known := w.records[list]; !known {
		w.records[list] = len(list.GetColumns()) > 2 || slices.ContainsFunc(list.GetRows(), func(row *saccadev1.Row) bool { return w.saysMore(list, row) })
	}
	if !w.records[list] {
		return nil
	}
	return list
}

// saysMore reports whether a row has any words but those of its controls, which a row of settings has not.
func (w *writer) saysMore(list *saccadev1.List, row *saccadev1.Row) bool {
	controls := w.rows[[2]int32{list.GetNumber(), row.GetPosition()}]
	return slices.ContainsFunc(row.GetFields(), func(field string) bool {
		return field != "" && !slices.ContainsFunc(controls, func(e *saccadev1.Element) bool {
			return field == e.GetName() || field == e.GetCaption() || ground.Control.Has(e) && !ground.IsButton(e) && (field == e.GetValue() || field == e.GetDescription())
		})
	})
}

// list adds a list, once: a line for each record, with the controls that not all of them have.
func (w *writer) list(list *saccadev1.List) {
	if w.listed[list.GetNumber()] {
		return
	}
	w.listed[list.GetNumber()] = true
	controls, have := make([][]string, len(list.GetRows())), map[string]int{}
	for i, row := range list.GetRows() {
		controls[i] = w.controlsOf(list, row)
		for _, control := range controls[i] {
			have[control]++
		}
	}
	var usual []string
	for _, control := range slices.Concat(controls...) {
		if 4*have[control] >= 3*len(controls) && len(controls) > 1 && !slices.Contains(usual, control) {
			usual = append(usual, control)
		}
	}
	heading := strings.TrimSpace("List "+w.own(list.GetName(), 80)) + fmt.Sprintf(" (%d records)", list.GetCount())
	if columns := w.cells(list.GetColumns()); strings.Trim(columns, " |") != "" {
		heading += ", columns " + columns
	}
	if len(usual) > 0 {
		heading += ", each with " + strings.Join(usual, ", ")
	}
	for i, row := range list.GetRows() {
		p := piece{group: heading, text: w.cells(row.GetFields()), weight: record, alone: true}
		if own := w.rows[[2]int32{list.GetNumber(), row.GetPosition()}]; len(own) > 0 {
			if p.text = w.ref(cmp.Or(ground.Opener(ground.CellsOfRow(row), own), own[0])) + p.text; w.layer(own[0]) != nil {
				p.weight = onTop
			}
		}
		if unusual := differences(controls[i], usual); len(unusual) > 0 {
			p.text += " {" + strings.Join(unusual, ", ") + "}"
		}
		w.pieces = append(w.pieces, p)
	}
}

// differences lists the controls that a record has beside the usual ones, and those that it lacks.
func differences(own, usual []string) []string {
	different := slices.DeleteFunc(slices.Clone(own), func(control string) bool { return slices.Contains(usual, control) })
	for _, control := range usual {
		name, _, _ := strings.Cut(control, " = ")
		if !slices.ContainsFunc(own, func(other string) bool { return strings.HasPrefix(other, name) }) {
			different = append(different, "no "+name)
		}
	}
	return different
}

func (w *writer) cells(fields []string) string {
	cells := make([]string, len(fields))
	for i, field := range fields {
		cells[i] = w.own(field, map[bool]int{true: 3 * longName, false: longName}[w.Whole])
	}
	return strings.TrimRight(strings.Join(cells, "|"), "|")
}

// controlsOf describes a record's controls, without the words that its fields have said.
func (w *writer) controlsOf(list *saccadev1.List, row *saccadev1.Row) (described []string) {
	for _, e := range w.rows[[2]int32{list.GetNumber(), row.GetPosition()}] {
		said := w.describe(e)
		name := Line(e.GetName(), longName)
		switch isField := slices.Contains(row.GetFields(), e.GetName()) || e.GetName() == row.GetTitle(); {
		case isField && name != "" && ground.Pressable(e) && !ground.IsButton(e):
			said = strings.Replace(said, e.GetRole()+" "+name, "a link", 1)
		case row.GetTitle() != "":
			said = strings.Replace(said, " "+Line(row.GetTitle(), longName), "", 1)
		}
		parts := []string{said}
		if own, inside, opens := strings.Cut(said, " [opens: "); opens && e.Expanded == nil { // they show under the pointer
			inside, state, _ := strings.Cut(inside, "]")
			parts = append([]string{own + state}, strings.Split(inside, ", ")...)
		}
		for _, part := range parts {
			if !slices.Contains(described, part) {
				described = append(described, part)
			}
		}
	}
	return described
}
