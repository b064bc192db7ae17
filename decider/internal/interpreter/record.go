package interpreter

import (
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

// find sees that the page has the one record with some words, as a row or as its subject.
func find(r *Run, s Step) Move {
	if s.GetFound() != nil {
		if len(r.RowsFound(s.GetFound())) > 0 {
			return Move{Fit: ground.Exact, Value: s.GetFind()[0]}
		}
		return absent(s.name(), ground.Anything)
	}
	for _, name := range s.GetFind() {
		records := r.recordsWith(name + " " + s.GetIn())
		if len(records) == 0 && s.Note.GetPlanned() && s.GetIn() == "" && !r.isAbout(name) {
			if row := r.rowOfScattered(name); row != "" {
				return Move{Fit: ground.Exact, Value: row}
			}
		}
		switch {
		case len(records) == 1 || len(records) == 0 && r.isAbout(name):
			return Move{Fit: ground.Exact, Value: name}
		case len(records) > 1:
			return r.tiedRecords(name, s.GetIn(), records)
		}
	}
	return absent(s.name(), ground.Anything)
}

// RecordOf gives the one row that a `find` has come to.
func (r *Run) RecordOf(s Step, m Move) (mention.Record, bool) {
	records := r.recordsWith(m.Value + " " + s.GetIn())
	if s.GetFound() != nil {
		records = r.RowsFound(s.GetFound())
	}
	if len(records) != 1 {
		return mention.Record{}, false
	}
	return records[0], true
}

// recordsWith lists the rows that have all of some words. One that has them as a whole field comes alone.
func (r *Run) recordsWith(text string) []mention.Record {
	said := mention.Of(text)
	records := mention.Best(slices.DeleteFunc(said.Records(r.Page, said.Content()), func(record mention.Record) bool {
		return !said.Needed().Without(record.Has).Empty()
	}))
	// Around a list's only record, the toolbar's controls take all of it for their row.
	return slices.DeleteFunc(slices.Clone(records), func(outer mention.Record) bool {
		return outer.List == nil && len(outer.Cells) == 1 && slices.ContainsFunc(records, func(inner mention.Record) bool {
			return len(inner.Cells) > 1 && strings.Contains(outer.Cells[0], inner.Cells[0])
		})
	})
}

// rowOfScattered finds the one row that has some words in several of its fields, each run of them as a name, as
// "Ada Lovelace Engine Notes" is a sender and a subject. It gives those runs apart; "" if no one row has them so.
func (r *Run) rowOfScattered(text string) (apart string) {
	all := strings.Fields(text)
	for cut := 1; cut < len(all); cut++ {
		if parted := strings.Join(all[:cut], " ") + " ; " + strings.Join(all[cut:], " "); len(r.recordsWith(parted)) == 1 {
			cells := r.recordsWith(parted)[0].Cells
			if slices.ContainsFunc(cells, func(cell string) bool {
				return SameValue(cell, strings.Join(all[:cut], " ")) || SameValue(cell, strings.Join(all[cut:], " "))
			}) {
				return parted
			}
		}
	}
	return ""
}

// RowsFound lists the rows that have a found record's whole fields. The last record of a list is in no list.
func (r *Run) RowsFound(found *saccadev1.Found) (records []mention.Record) {
	for _, at := range r.Page.RowsWith(found) {
		records = append(records, mention.Record{List: at.List, Row: at.Row, Cells: ground.CellsOfRow(at.Row), Controls: r.Page.ControlsByRow(at.List)[at.Row.GetPosition()]})
	}
	if len(records) > 0 {
		return records
	}
	return slices.DeleteFunc(r.recordsWith(strings.Join(found.GetRow(), " ; ")), func(record mention.Record) bool { return record.List != nil })
}

// recordRows lists the rows of the record in hand. Of twins that were found by their fields, the first is next.
func (r *Run) recordRows() []mention.Record {
	if r.GetRecordFound() == nil {
		return r.recordsWith(r.GetRecord())
	}
	records := r.RowsFound(r.GetRecordFound())
	return slices.CompactFunc(records, func(a, b mention.Record) bool { return slices.Equal(a.Cells, b.Cells) })
}

// findItself finds what opens the step's record.
func (r *Run) findItself(s Step) ground.Match {
	records := r.recordRows()
	if s.GetIn() != "" {
		records = r.recordsWith(s.GetIn())
	}
	if len(records) != 1 {
		return ground.Match{}
	}
	if own := ground.Opener(records[0].Cells, records[0].Controls); own != nil {
		return ground.Match{Element: own, Fit: ground.Unnamed}
	}
	return ground.Match{}
}

func (r *Run) isAbout(record string) bool {
	said := mention.Of(record)
	return said.Needed().Without(said.In(r.Page.Subject()...)).Empty()
}

// inRecord keeps a step to the record that a `find` has found: to its row, or to a page that is about it.
func (r *Run) inRecord(s Step, try func(*Run, Step) Move) Move {
	saysWhere := s.GetFound() != nil || s.GetIn() != "" || r.Page.ByRef(s.Note.GetRef()) != nil
	if r.GetRecord() == "" || saysWhere || Names(s.PlanStep) == nil || len(s.GetGo())+len(s.GetFind())+len(s.GetExpect()) > 0 {
		return try(r, s)
	}
	records, about := r.recordRows(), r.isAbout(r.GetRecord())
	if len(records) == 1 && !about && (len(r.Page.Visible(r.Page.Layered)) == 0 || slices.ContainsFunc(records[0].Controls, ground.InDialog)) {
		return r.inRow(s, records[0], try)
	}
	m := try(r, s)
	e := m.Match.Element
	inList := e.GetRecord().GetCount() > 1 && e.GetRow() != ""
	switch {
	case e != nil && (r.Page.Layered(e) || r.Page.Navigates(e)):
	case len(records) == 1 && inList && e.GetRecord().GetList() == records[0].List.GetNumber():
		return try(r.within(records[0].Controls), s)
	case about || r.speaksOfRecord() && len(records) < 2:
	// Another row's control would be the wrong one, and so would that of the record to which a command has moved on.
	case inList, e == nil && m.Stop != nil, r.wroteSinceFind() && len(r.Page.GetLists()) == 0 && (e == nil || ground.InContent(e)):
		return absent(s.name(), ground.Anything)
	}
	return m
}

// inRow tries a step in a record's row and, once that has opened or taken something, in what is outside its list.
func (r *Run) inRow(s Step, record mention.Record, try func(*Run, Step) Move) Move {
	if len(s.GetRead()) > 0 {
		if m := r.readRow(s, record); m.Fit > ground.NoFit || !r.openedRecord() {
			return m
		}
	} else if m := try(r.within(record.Controls), s); m.Fit > ground.NoFit || !r.openedRecord() {
		return m
	}
	return try(r.within(only(r.Page.GetElements(), func(e *saccadev1.Element) bool {
		return e.GetRecord().GetList() != record.List.GetNumber()
	})), s)
}

// openedRecord reports whether a look or a step has worked on the record, which may have brought up a pane or a toolbar for it.
func (r *Run) openedRecord() bool { return r.GetSearch().GetAt() != 0 || r.sinceFind().Has(Taken.Took) }

func (r *Run) wroteSinceFind() bool { return r.sinceFind().Has(Taken.Wrote) }

func (r *Run) sinceFind() Trail {
	found := int32(0)
	for i, step := range r.GetPlan().GetSteps()[:r.GetPosition()] {
		if len(step.GetFind()) > 0 {
			found = int32(i)
		}
	}
	return r.Trail.Since(func(t Taken) bool { return t.For <= found })
}

// Wrote reports whether the action may have sent something to be kept.
func (t Taken) Wrote() bool { return t.Took() && (t.Stage == Send || len(t.Effects().GetWrites()) > 0) }

// speaksOfRecord reports whether the page has the record's words, other than in a message or a search box.
func (r *Run) speaksOfRecord() bool {
	text := r.Page.GetText()
	for _, message := range r.Page.GetMessages() {
		text = strings.Replace(text, message.GetText(), "", 1)
	}
	for _, field := range r.Page.Visible(func(e *saccadev1.Element) bool { return e.GetEditable() && !ground.IsSearchField(e) }) {
		text += " ; " + field.GetValue()
	}
	said := mention.Of(r.GetRecord())
	return said.Needed().Within(said.In(text))
}

var resultNoun = lexicon.Get("result_noun")

// findResult finds a record by its position. After a search, its list has to speak of what was searched for.
func (r *Run) findResult(wanted []phrase.Description) ground.Match {
	typed, searched := r.Trail.Latest(func(t Taken) bool { return t.Entered() && ground.IsSearchField(t.GetTarget()) })
	text := typed.GetAction().GetFill().GetText()
	query, justSearched := lexicon.KeyOf(text), searched && typed.For >= r.GetPosition()-2
	speaks := func(e *saccadev1.Element) bool { return lexicon.KeyOf(e.GetName() + " " + e.GetRow()).Contains(query) }
	if justSearched && r.Page.IsAbout(text) { // the search went straight to a page, whose links are no results
		return ground.Match{}
	}
	if record := r.Page.FindRecord(wanted, ground.Anything); record.Element != nil && (!justSearched || slices.ContainsFunc(r.Page.Subject(), func(h string) bool {
		return lexicon.KeyOf(h).Contains(query)
	}) || len(r.Page.Visible(func(e *saccadev1.Element) bool {
		return e.GetRecord().GetList() == record.Element.GetRecord().GetList() && speaks(e)
	})) > 0) {
		return record
	}
	i := slices.IndexFunc(wanted, func(d phrase.Description) bool {
		return d.Name == "" && d.Scope == "" && (d.Role == "any" || d.Role == "")
	})
	if i < 0 || !justSearched {
		return ground.Match{}
	}
	links := r.Page.Visible(func(e *saccadev1.Element) bool {
		return effect.LeadsAway(e) && ground.InContent(e) && e.GetName() != ""
	})
	at := ground.Position(wanted[i])
	if at == 0 {
		return ground.OneOf(ground.Distinct(only(links, func(e *saccadev1.Element) bool { return lexicon.KeyOf(e.GetName()).Contains(query) })), ground.Unnamed)
	}
	for _, column := range ground.Columns(links) {
		if at < 0 {
			at += len(column) + 1
		}
		// A lone link in a sentence, such as an offer to create the page, is no list of results.
		listed := (len(column) >= 3 || column[0].GetRow() != "") && speaks(column[0])
		if headed := resultNoun.In(lexicon.KeyOf(column[0].GetSection())) && !slices.Contains(r.Page.Subject(), column[0].GetSection()); (headed || listed) && at > 0 && at <= len(column) {
			return ground.OneOf(column[at-1:at], ground.Unnamed)
		}
	}
	return ground.Match{}
}

func sameLabel(label string, names []string) bool {
	key := lexicon.KeyOf(label)
	return slices.ContainsFunc(phrase.Describe("", names...), func(d phrase.Description) bool {
		return d.Scope == "" && (key.Equal(lexicon.KeyOf(d.Name)) || slices.ContainsFunc(lexicon.Synonyms(key), lexicon.KeyOf(d.Name).Equal))
	})
}

func (r *Run) readRow(s Step, record mention.Record) Move {
	for column, value := range r.Page.Fields(record.List, record.Row, record.Controls) {
		if sameLabel(column, s.names()) {
			return Move{Fit: ground.Exact, Value: value}
		}
	}
	if e := r.Page.Of(record.Controls).Find(ground.Query{Descriptions: phrase.Describe("", s.names()...), Kind: ground.Control, Least: ground.Exact}).Element; e != nil && !e.GetSensitive() && s.Note.GetCursor() == nil {
		return Move{Fit: ground.Exact, Value: ValueOf(e)}
	}
	if value := Stated(s.name(), record.Cells...); value != "" {
		return Move{Fit: ground.Exact, Value: value}
	}
	return absent(s.name(), ground.Anything)
}

// read finds the value that has a label: a field's, one that the page shows, or a cell of the row that is named.
func read(r *Run, s Step) Move {
	records := r.recordsWith(s.GetIn())
	if s.GetIn() != "" && len(records) == 1 && !r.isAbout(s.GetIn()) {
		if m := r.readRow(s, records[0]); m.Fit > ground.NoFit || s.Note.GetCursor() != nil {
			return m
		}
	}
	found := r.locate(s, func() ground.Match {
		return r.Page.Find(ground.Query{Descriptions: s.wanted(), Kind: ground.Control, Least: ground.Synonym})
	})
	var values []string
	for _, shown := range r.Page.GetValues() {
		inPlace := s.GetIn() == "" || r.isAbout(s.GetIn()) || len(records) == 0 && r.hasHeading(s.GetIn())
		if inPlace && sameLabel(shown.GetLabel(), s.names()) && !slices.Contains(values, shown.GetValue()) && s.GetFound() == nil {
			values = append(values, shown.GetValue())
		}
	}
	if len(values) == 0 && found.Fit == ground.NoFit && s.GetIn() == "" && s.GetFound() == nil && s.Note.GetCursor() == nil {
		for _, property := range r.Page.Properties() {
			if sameLabel(property.Label, s.names()) {
				values = append(values, property.Value)
			}
		}
	}
	switch text := r.section(s); {
	case strings.Contains(text, " | "): // a count beside the list's name is not the list
		return Move{Fit: ground.Exact, Value: text}
	case len(values) == 1:
		return Move{Fit: ground.Exact, Value: values[0]}
	case len(values) > 1:
		return stop(abstained, "the page has %d values with the label %s. Say whose is meant.", len(values), words.Quote(s.name()))
	}
	if value := r.Stated(s.name()); value != "" && found.Fit == ground.NoFit && s.GetFound() == nil && (s.GetIn() == "" || r.isAbout(s.GetIn())) {
		return Move{Fit: ground.Exact, Value: value}
	}
	if text := r.section(s); text != "" && found.Fit < ground.Exact {
		return Move{Fit: ground.Exact, Value: text}
	}
	return r.on(found, absent(s.name(), ground.Control), func(e *saccadev1.Element) Move {
		if e.GetSensitive() {
			return Move{Stop: verdict.Final(verdict.Stop(abstained, "%s holds a secret, which is never read.", words.Element(e)))}
		}
		return Move{Value: ValueOf(e)}
	})
}

// section gives the records of the list that a step names, a line each, or else the text under that heading. The
// reader names only labels.
func (r *Run) section(s Step) string {
	if s.GetFound() != nil || s.GetIn() != "" || s.Note.GetCursor() != nil {
		return ""
	}
	var lines []string
	for _, list := range r.Page.ContentLists() {
		if sameLabel(ground.Bare(list.GetName()), s.names()) {
			for _, row := range list.GetRows() {
				lines = append(lines, strings.Join(ground.CellsOfRow(row), " | "))
			}
		}
	}
	if i := slices.IndexFunc(r.Page.GetHeadings(), func(h string) bool { return sameLabel(ground.Bare(h), s.names()) }); i >= 0 && len(lines) == 0 && r.Page.GetOmittedText() == 0 {
		lines = r.linesUnder(r.Page.GetHeadings()[i])
	}
	return strings.Join(lines, "\n")
}

// ValueOf gives what a control holds.
func ValueOf(e *saccadev1.Element) string {
	if e.Checked != nil {
		return strconv.FormatBool(e.GetChecked())
	}
	if i := slices.IndexFunc(e.GetOptions(), (*saccadev1.Option).GetSelected); i >= 0 && e.GetValue() == "" {
		return e.GetOptions()[i].GetLabel()
	}
	return e.GetValue()
}
