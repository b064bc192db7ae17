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
	for _, name := range s.GetFind() {
		switch records := r.recordsWith(name + " " + s.GetIn()); {
		case len(records) == 1 || len(records) == 0 && r.isAbout(name):
			return Move{Fit: ground.Exact, Value: name}
		case len(records) > 1:
			return r.tiedRecords(name, s.GetIn(), records)
		}
	}
	return absent(s.name(), ground.Anything)
}

// recordsWith lists the rows that have all of some words. One that has them as a whole field comes alone.
func (r *Run) recordsWith(text string) []mention.Record {
	said := mention.Of(text)
	return mention.Best(slices.DeleteFunc(said.Records(r.Page, said.Content()), func(record mention.Record) bool {
		return !said.Needed().Without(record.Has).Empty()
	}))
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
	records, about := r.recordsWith(r.GetRecord()), r.isAbout(r.GetRecord())
	if len(records) == 1 && !about && len(r.Page.Visible(r.Page.Layered)) == 0 {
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
	if value := Stated(s.name(), record.Cells...); value != "" {
		return Move{Fit: ground.Exact, Value: value}
	}
	return absent(s.name(), ground.Anything)
}

// read finds the value that has a label: a field's, one that the page shows, or a cell of the row that is named.
func read(r *Run, s Step) Move {
	records := r.recordsWith(s.GetIn())
	if s.GetIn() != "" && len(records) == 1 && !r.isAbout(s.GetIn()) {
		return r.readRow(s, records[0])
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
	switch {
	case len(values) == 1:
		return Move{Fit: ground.Exact, Value: values[0]}
	case len(values) > 1:
		return stop(abstained, "the page has %d values with the label %s. Say whose is meant.", len(values), words.Quote(s.name()))
	}
	if value := r.Stated(s.name()); value != "" && found.Fit == ground.NoFit && s.GetFound() == nil && (s.GetIn() == "" || r.isAbout(s.GetIn())) {
		return Move{Fit: ground.Exact, Value: value}
	}
	return r.on(found, absent(s.name(), ground.Control), func(e *saccadev1.Element) Move {
		if e.GetSensitive() {
			return Move{Stop: verdict.Final(verdict.Stop(abstained, "%s holds a secret, which is never read.", words.Element(e)))}
		}
		return Move{Value: ValueOf(e)}
	})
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
