package interpreter

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// Referee keeps the ties of one decision. Steps are tried on speculation, so a tie is only noted where it is met.
// One whose stop would be the decision's answer can then be settled, and its step tried again.
type Referee struct {
	met     map[*verdict.Answer]Tie
	rulings []ruling
}

// ruling says that chosen is meant among rivals, while the plan is at position.
type ruling struct {
	chosen   *saccadev1.Element
	rivals   []*saccadev1.Element
	position int32
}

// Tie is the elements that fit equally. For records, it has an element that stands for each, whose ref is its row.
type Tie struct {
	Rivals []*saccadev1.Element
	// Finds has for each record the words that find it alone; "" if none do.
	Finds []string
}

// NewReferee returns one that has met no tie.
func NewReferee() *Referee { return &Referee{met: map[*verdict.Answer]Tie{}} }

// Tied is ambiguous, for a tie that may be settled.
func (r *Run) Tied(rivals []*saccadev1.Element) *verdict.Answer {
	stop := ambiguous(rivals)
	if r.Referee != nil && !slices.ContainsFunc(rivals, func(e *saccadev1.Element) bool { return e.GetRef() == "" }) {
		r.Referee.met[stop] = Tie{Rivals: rivals}
	}
	return stop
}

// TieOf gives the tie that an answer stops for, unless that has been settled to no avail.
func (r *Run) TieOf(answer *verdict.Answer) (tie Tie, ok bool) {
	if r.Referee != nil {
		tie, ok = r.Referee.met[answer]
	}
	return tie, ok && r.Settled(tie.Rivals) == nil
}

// Settle says which of some rivals the step in hand means.
func (r *Run) Settle(rivals []*saccadev1.Element, chosen *saccadev1.Element) {
	r.Referee.rulings = append(r.Referee.rulings, ruling{chosen, rivals, r.GetPosition()})
}

// Settled gives the one that is meant of just these rivals; nil if nobody has said.
func (r *Run) Settled(rivals []*saccadev1.Element) *saccadev1.Element {
	if r.Referee == nil {
		return nil
	}
	for _, made := range r.Referee.rulings {
		if made.position == r.GetPosition() && slices.EqualFunc(made.rivals, rivals, func(a, b *saccadev1.Element) bool { return a.GetRef() == b.GetRef() }) {
			return made.chosen
		}
	}
	return nil
}

// SettledChoice is Choice, with a tie as it has been settled.
func (r *Run) SettledChoice(value, in string) (*saccadev1.PlanStep, ground.Match) {
	step, found := r.Choice(value, in)
	if chosen := r.Settled(found.Tied); chosen != nil {
		if own, alone := r.within([]*saccadev1.Element{chosen}).Choice(value, ""); alone.Element == chosen {
			return own, alone
		}
	}
	return step, found
}

// tiedRecords is the stop for a `find` that several records fit.
func (r *Run) tiedRecords(name, in string, records []mention.Record) Move {
	const mostRivals = 25 // each takes a search of the page
	row := func(record mention.Record) string { return strings.Join(record.Cells, " | ") }
	m := stop(abstained, "%d records have the words %s, such as %s and %s. Add words that only one has.",
		len(records), words.Quote(name), words.Quote(row(records[0])), words.Quote(row(records[1])))
	if r.Referee == nil || len(records) > mostRivals {
		return m
	}
	var tie Tie
	for _, record := range records {
		stand := &saccadev1.Element{Ref: row(record), Role: "record", Name: name, Row: row(record), Section: record.List.GetName()}
		stand.Record = &saccadev1.Record{List: record.List.GetNumber()}
		tie.Rivals, tie.Finds = append(tie.Rivals, stand), append(tie.Finds, r.findsAlone(name, in, record))
	}
	r.Referee.met[m.Stop] = tie
	return m
}

// findsAlone adds one of a record's cells to some words, or else all, so that they find no other; "" if they still do.
func (r *Run) findsAlone(name, in string, record mention.Record) string {
	for _, more := range append(slices.Clone(record.Cells), strings.Join(record.Cells, " ; ")) {
		text := name + " ; " + more
		if found := r.recordsWith(text + " " + in); len(found) == 1 && slices.Equal(found[0].Cells, record.Cells) {
			return text
		}
	}
	return ""
}
