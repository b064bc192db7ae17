package ground

import (
	"cmp"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Fact is something that a page says: a labelled value, a field's, a cell or a line.
type Fact struct {
	Value string
	// Label is its label or its column, and Record the title of its row. A line has neither.
	Label, Record string
	// Words is the value with what the page has around it.
	Words string
}

// Facts lists what a page says, each thing once.
func (p *Page) Facts() (facts []Fact) {
	squeezed := strings.NewReplacer(" ", "", ":", "", "|", "").Replace
	said := map[string]bool{"": true}
	add := func(fact Fact) {
		if fact.Value != "" {
			facts = append(facts, fact)
			said[squeezed(fact.Value)], said[squeezed(fact.Label)], said[squeezed(fact.Words)] = true, true, true
		}
	}
	labelled := func(label, value string) { add(Fact{Value: value, Label: label, Words: label + ": " + value}) }
	for _, shown := range p.GetValues() {
		labelled(shown.GetLabel(), shown.GetValue())
	}
	for _, e := range p.Visible(func(e *saccadev1.Element) bool { return TakesValue(e) && !IsSearchField(e) && !e.GetSensitive() }) {
		labelled(cmp.Or(e.GetName(), e.GetRole()), e.GetValue())
	}
	for _, list := range p.GetLists() {
		for _, row := range list.GetRows() {
			whole := strings.Join(row.GetFields(), " | ")
			for i, field := range row.GetFields() {
				fact := Fact{Value: field, Record: row.GetTitle(), Words: whole}
				if i < len(list.GetColumns()) {
					fact.Label = list.GetColumns()[i]
				}
				add(fact)
			}
		}
	}
	for line := range strings.Lines(p.GetText()) {
		if line = strings.TrimSpace(line); !said[squeezed(line)] {
			add(Fact{Value: line, Words: line})
		}
	}
	return facts
}

// Properties gives the rows of the lists that have no headings, and only a label and a value in each row.
func (p *Page) Properties() (facts []Fact) {
	for _, list := range p.GetLists() {
		for _, row := range list.GetRows() {
			if cells := CellsOfRow(row); len(cells) == 2 && strings.Join(list.GetColumns(), "") == "" {
				facts = append(facts, Fact{Label: cells[0], Value: strings.Trim(cells[1], `"`), Words: cells[0] + ": " + cells[1]})
			}
		}
	}
	return facts
}
