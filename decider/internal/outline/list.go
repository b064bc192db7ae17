package outline

import (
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
		w.records[list] = slices.ContainsFunc(list.GetRows(), func(row *saccadev1.Row) bool { return w.saysMore(list, row) })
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
			return slices.Contains([]string{e.GetName(), e.GetValue(), e.GetDescription(), e.GetCaption()}, field)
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
	everywhere := func(control string) bool { return have[control] >= len(controls) && len(controls) > 1 }
	heading := strings.TrimSpace("List "+w.own(list.GetName(), 80)) + fmt.Sprintf(" (%d records)", list.GetCount())
	if columns := w.cells(list.GetColumns()); strings.Trim(columns, " |") != "" {
		heading += ", columns " + columns
	}
	if common := slices.DeleteFunc(slices.Clone(controls[0]), func(control string) bool { return !everywhere(control) }); len(common) > 0 {
		heading += ", each with " + strings.Join(common, ", ")
	}
	for i, row := range list.GetRows() {
		p := piece{group: heading, text: w.cells(row.GetFields()), weight: record, alone: true}
		if own := w.rows[[2]int32{list.GetNumber(), row.GetPosition()}]; len(own) > 0 {
			if p.text = w.ref(own[0]) + p.text; w.layer(own[0]) != nil {
				p.weight = onTop
			}
		}
		if rest := slices.DeleteFunc(controls[i], everywhere); len(rest) > 0 {
			p.text += " {" + strings.Join(rest, ", ") + "}"
		}
		w.pieces = append(w.pieces, p)
	}
}

func (w *writer) cells(fields []string) string {
	cells := make([]string, len(fields))
	for i, field := range fields {
		cells[i] = w.own(field, 2*longName)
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
		if !slices.Contains(described, said) {
			described = append(described, said)
		}
	}
	return described
}
