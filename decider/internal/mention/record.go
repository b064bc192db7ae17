package mention

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

// Record is a row that some terms speak of.
type Record struct {
	// List and Row are nil for a row that stands alone.
	List     *saccadev1.List
	Row      *saccadev1.Row
	Cells    []string
	Controls []*saccadev1.Element
	// Has is the terms that it accounts for, and Merit how well.
	Has   Set
	Merit float64
	named bool
}

// Row holds a row's cells, the title first, against some terms. It accounts for a name only if it has all of it,
// and is no near miss: the row of "Teapot lid" is not that of "Teapot". named says that the terms single a row out,
// by a name or by the words of its title.
func (w *Words) Row(cells []string, among Set) (has Set, merit float64, named bool) {
	if has = w.In(cells...).And(among); has.Empty() {
		return has, 0, false
	}
	for _, group := range w.Groups(among) {
		// Words that stand side by side may be a name and what comes after it, as in "Acme Inbox".
		got := has.And(group)
		whole := slices.ContainsFunc(cells, func(cell string) bool { return w.Cover(cell, got).Whole() })
		if got.Empty() || !whole && (got != group && (got.Len() < 2 || group.Len()-got.Len() > 1 && got.Len() < 3) || w.nearMiss(cells, got) || w.scattered(cells, got)) {
			has = has.Without(group)
			continue
		}
		named = named || got == group || got.Len() > 1 || w.Cover(cells[0], got).Whole()
	}
	for i, cell := range cells {
		if cover := w.Cover(cell, has); cover.Whole() && i == 0 {
			merit += 1.5
		} else if cover.Whole() {
			merit += 0.5
		} else if i == 0 && cover.Said > 0 {
			merit += float64(cover.Said) / float64(cover.Said+cover.Unsaid)
		}
	}
	plain := has.And(w.Needed()).Without(w.Names)
	named = named || plain.Len() > 1 || w.beforeHead(plain) && slices.ContainsFunc(cells, func(cell string) bool { return w.Cover(cell, plain).Most() }) || !w.In(cells[0]).And(plain).Empty()
	if named {
		has = has.With(w.shortened(cells, among.Without(has)))
	}
	return has, merit + w.Weight(has), named
}

// beforeHead reports whether some terms describe a kind of record, as in "the expired card".
func (w *Words) beforeHead(terms Set) bool {
	for i := range terms.All() {
		for i++; w.Content().Has(i + 1); {
			i++
		}
		if w.Kinds.Has(i) {
			return true
		}
	}
	return false
}

var badge = lexicon.Get("badge")

var capitals = lazy.Regexp(`\b[A-Z]{2,4}\b`)

// shortened gives the names that some cells have in short, as "AMEX" is "American Express". That is too little to find a
// row by, and enough to confirm one.
func (w *Words) shortened(cells []string, among Set) (names Set) {
	for _, name := range w.Groups(among) {
		full := strings.ToUpper(w.Text(name))
		if w.Tokens[name.First()].Literal() || !w.Tokens[name.First()].Capital() {
			continue
		}
		for _, short := range capitals().FindAllString(strings.Join(cells, " "), 8) {
			if short[0] == full[0] && spells(full, short) {
				names = names.With(name)
			}
		}
	}
	return names
}

// spells reports whether a text has some letters in their order.
func spells(text, letters string) bool {
	for _, letter := range letters {
		var found bool
		if _, text, found = strings.Cut(text, string(letter)); !found {
			return false
		}
	}
	return true
}

// scattered reports whether a row has a name's words only here and there.
func (w *Words) scattered(cells []string, name Set) bool {
	const slack = 2 // words, such as a middle name
	all := strings.Fields(strings.Join(cells, " "))
	for i := range all {
		if name.Within(w.In(strings.Join(all[i:min(i+name.Len()+slack, len(all))], " "))) {
			return false
		}
	}
	return name.Len() > 1
}

// nearMiss reports whether a row has a name only as a part of a longer one.
func (w *Words) nearMiss(cells []string, name Set) bool {
	const longestName = 3 // more words than it has
	first, spelled := w.Tokens[name.First()], w.Text(name)
	return !slices.ContainsFunc(cells, func(cell string) bool {
		cover := w.Cover(cell, w.All())
		if !w.In(cell).Meets(name) {
			return false
		}
		_, after, _ := strings.Cut(cell, spelled+" ")
		next := lexicon.Tokenize(after, nil)
		compound := len(next) == 1 && !next[0].Capital() && strings.HasPrefix(cell, spelled)
		return cover.Unsaid == 0 || strings.HasPrefix(cell, spelled) && badge.Is(lexicon.KeyOf(after)) || cover.Unsaid > longestName || !first.Literal() && !compound
	})
}

// Records lists the rows of a page that some terms single out.
func (w *Words) Records(page *ground.Page, among Set) []Record {
	return slices.DeleteFunc(w.Touched(page, among), func(r Record) bool { return !r.named })
}

// Touched lists the rows of a page that have any of some terms.
func (w *Words) Touched(page *ground.Page, among Set) []Record {
	type place struct {
		list, position int32
		text           string
	}
	var records []Record
	index := map[place]int{}
	add := func(at place, record Record) {
		if record.Has, record.Merit, record.named = w.Row(record.Cells, among); record.Has.Empty() {
			index[at] = -1
			return
		}
		index[at], records = len(records), append(records, record)
	}
	for _, list := range page.GetLists() {
		for _, row := range list.GetRows() {
			cells := append([]string{row.GetTitle()}, slices.DeleteFunc(slices.Clone(row.GetFields()), func(f string) bool { return f == "" || f == row.GetTitle() })...)
			add(place{list: list.GetNumber(), position: row.GetPosition()}, Record{List: list, Row: row, Cells: cells})
		}
	}
	for _, e := range page.GetElements() {
		at := place{list: e.GetRecord().GetList(), position: e.GetRecord().GetPosition()}
		if _, listed := index[at]; !listed {
			if e.GetRow() == "" || ground.Control.Has(e) && e.GetRecord() == nil {
				continue
			}
			if at.list == 0 {
				at.text = e.GetRow()
			}
			if _, known := index[at]; !known {
				cells := page.Cells(e)
				if e.GetRole() == "link" || e.GetRole() == "clickable" {
					cells = append([]string{e.GetName()}, cells...)
				}
				add(at, Record{Cells: cells})
			}
		}
		if i := index[at]; i >= 0 {
			records[i].Controls = append(records[i].Controls, e)
		}
	}
	return records
}

// Best keeps the records that have no clearly better rival.
func Best(records []Record) []Record {
	const margin = 0.25
	top := 0.0
	for _, record := range records {
		top = max(top, record.Merit)
	}
	return slices.DeleteFunc(slices.Clone(records), func(record Record) bool { return record.Merit < top-margin })
}
