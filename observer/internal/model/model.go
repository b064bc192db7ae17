// Package model works out how a page is built from a capture's raw facts: its lists with their columns, its
// forms with their commit buttons, and the marks that only crowd it. Every reader is shown the same model.
package model

import (
	"slices"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Page is the model of one capture.
type Page struct {
	areas  []*saccadev1.Area
	lists  []*saccadev1.List
	byList map[int32]*saccadev1.List
	values []*saccadev1.LabelledValue
	crowd  map[*saccadev1.Element]bool
}

// Build returns a capture's model, and tells its elements their columns and their forms.
func Build(capture *executorpb.Capture) *Page {
	p := &Page{areas: capture.GetAreas(), byList: map[int32]*saccadev1.List{}}
	p.values = shownValues(capture.GetValues(), capture.GetElements())
	heads, members := map[int32][]*executorpb.Cell{}, map[int32][]*saccadev1.Element{}
	for _, e := range capture.GetElements() {
		if list := e.GetRecord().GetList(); list != 0 && !e.GetHidden() {
			members[list] = append(members[list], e)
		}
	}
	for _, run := range capture.GetRuns() {
		if list := tabulate(run); len(run.GetHeads()) > 0 || holdsRecords(list, members[list.GetNumber()], p.values) {
			p.lists, p.byList[list.GetNumber()], heads[list.GetNumber()] = append(p.lists, list), list, run.GetHeads()
		}
	}
	for _, e := range capture.GetElements() {
		over, box := heads[e.GetRecord().GetList()], e.GetBox()
		if len(over) > 0 && !e.GetHidden() && !p.IsRecord(e) {
			e.Column = over[headAt(over, box.GetX()+box.GetWidth()/2)].GetText()
		}
	}
	p.findForms(capture.GetElements(), capture.GetKinship())
	p.crowd = p.findCrowds(capture.GetElements())
	return p
}

// Area returns the area of that number; nil for 0.
func (p *Page) Area(number int32) *saccadev1.Area {
	if number < 1 || int(number) > len(p.areas) {
		return nil
	}
	return p.areas[number-1]
}

// Row returns the record that holds an element, and its list; nil outside a list that has fields.
func (p *Page) Row(e *saccadev1.Element) (*saccadev1.Row, *saccadev1.List) {
	list, position := p.byList[e.GetRecord().GetList()], int(e.GetRecord().GetPosition())
	if position < 1 || position > len(list.GetRows()) {
		return nil, nil
	}
	return list.GetRows()[position-1], list
}

// IsRecord reports whether an element is a whole row or card, and not one of its controls.
func (p *Page) IsRecord(e *saccadev1.Element) bool {
	row, _ := p.Row(e)
	return row != nil && e.GetName() == row.GetTitle() && (e.GetRole() == "clickable" || e.GetRole() == "row")
}

// Describe puts into an observation the areas and the records that hold any of the elements. With room, a number
// of bytes, it adds the page's labelled values and other records as far as they fit.
func (p *Page) Describe(observation *saccadev1.Observation, room int, shown ...[]*saccadev1.Element) {
	areas, rows := map[int32]bool{}, map[*saccadev1.Row]bool{}
	for _, e := range slices.Concat(shown...) {
		for area := p.Area(e.GetArea()); area != nil && !areas[area.GetNumber()]; area = p.Area(area.GetParent()) {
			areas[area.GetNumber()] = true
		}
		row, _ := p.Row(e)
		rows[row] = true
	}
	fits := func(texts ...string) bool {
		for _, text := range texts {
			room -= len(text)
		}
		return room > 0
	}
	observation.Areas = keep(p.areas, func(area *saccadev1.Area) bool { return areas[area.GetNumber()] })
	observation.Values = keep(p.values, func(v *saccadev1.LabelledValue) bool { return fits(v.GetLabel(), v.GetValue()) })
	for _, list := range p.lists {
		kept := keep(list.GetRows(), func(row *saccadev1.Row) bool { return rows[row] || fits(row.GetFields()...) })
		if len(kept) > 0 {
			observation.Lists = append(observation.Lists, &saccadev1.List{
				Number: list.GetNumber(), Name: list.GetName(), Columns: list.GetColumns(), Count: list.GetCount(), Rows: kept,
			})
		}
	}
}

func keep[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(each T) bool { return !wanted(each) })
}
