package local

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/roster"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/words"
)

// round takes an `each` further. It returns nil if the plan has moved on without an action.
func (d *decision) round(step interpreter.Step) *verdict.Answer {
	if d.Page.GetDialog() != nil {
		return d.follow(step, d.Try(step))
	}
	var answer *verdict.Answer
	if d.GetRound() == nil {
		answer = d.beginRound(step)
	}
	if answer == nil && !d.GetRound().GetGathered() {
		answer = d.gather(step)
	}
	if answer == nil {
		answer = d.nextRecord(step)
	}
	return answer
}

func (d *decision) stopRound(step interpreter.Step, format string, args ...any) *verdict.Answer {
	return about(d.describe(step), verdict.Stop(abstained, format, args...))
}

func (d *decision) awaitTurn(pages *roster.Pages) *verdict.Answer {
	if !pages.Unturned() || d.request.GetFeedback() != "" {
		return nil
	}
	pages.Await()
	return verdict.Wait("the list's other page has not come yet")
}

// dropRound stops an `each` that has done nothing yet, so that a repair starts it afresh.
func (d *decision) dropRound(step interpreter.Step, format string, args ...any) *verdict.Answer {
	d.Round = nil
	return d.stopRound(step, format, args...)
}

// beginRound finds the list.
func (d *decision) beginRound(step interpreter.Step) *verdict.Answer {
	d.leaveRecord()
	bound := d.Bound(step.PlanStep)
	lists := roster.Named(d.Page, bound.GetEach())
	if found := bound.GetFound(); found != nil {
		lists = roster.Like(d.Page, found.GetSection(), found.GetRow())
	}
	if len(lists) > 1 {
		lists = roster.Having(d.Page, lists, bound.GetWhere())
	}
	switch {
	case len(lists) == 0:
		return d.look(d.want(step), d.describe(step), interpreter.Move{Lacks: "a list of " + strings.Join(bound.GetEach(), " or ")})
	case len(lists) > 1:
		return d.stopRound(step, "%d lists fit equally. Name one by its heading.", len(lists))
	}
	d.arrive(nil)
	d.Round = &deciderv1.Round{First: d.GetPosition(), Address: d.Page.GetUrl(), List: lists[0].GetName(), Columns: lists[0].GetColumns()}
	return nil
}

// gather reads every page of the list before anything is done, since that may move records from one page to another.
func (d *decision) gather(step interpreter.Step) *verdict.Answer {
	round := d.GetRound()
	pages := roster.Turning(d.Page, round)
	if pages.List == nil && d.awaited() {
		return verdict.Wait("the list is being drawn")
	}
	if len(pages.List.GetRows()) < int(pages.List.GetCount()) {
		return d.stopRound(step, "the page has %d records, which is more than can be read at once. Narrow the list first.", pages.List.GetCount())
	}
	if len(round.GetEntries()) == 0 {
		if action := pages.Back(); action != nil {
			return d.looking([]*saccadev1.Action{action}, "go to the start of the list")
		}
		round.Address = d.Page.GetUrl()
	}
	if wait := d.awaitTurn(pages); wait != nil {
		return wait
	}
	pages.Collect()
	var turn *saccadev1.Effects
	if history := d.request.GetHistory(); len(history) > 0 {
		turn = history[len(history)-1].GetReceipt().GetEffects()
	}
	seen, partial := len(round.GetEntries()), pages.Partial(turn)
	if partial == "" || !pages.Unturned() {
		if action := pages.On(); action != nil {
			return d.looking([]*saccadev1.Action{action}, "read the rest of the list")
		}
	}
	if partial != "" {
		return d.dropRound(step, "only %d of the list's records could be read, and %s.", seen, partial)
	}
	cells := roster.Shorten(round.GetEntries())
	chosen, err := roster.Select(round.GetEntries(), step.GetWhere(), func(text string) string { return plans.Fill(text, d.ValueOf) })
	var lookalike *roster.Entry
	if len(step.GetDo()) > 0 {
		lookalike = pages.Lookalike(cells, chosen)
	}
	switch {
	case err != nil:
		return d.dropRound(step, "%v.", err)
	case lookalike != nil:
		return d.dropRound(step, "nothing tells the record %s from another.", words.Quote(strings.Join(lookalike.GetKey(), " ")))
	case len(chosen) == 0 && len(step.GetDo()) > 0 && step.Note.GetPlanned() && !d.GetRemembered(): // the model may have misread the list
		return d.dropRound(step, "none of the %d records meets `where`.", seen)
	case step.GetAs() != "":
		support := &saccadev1.Support{Url: round.GetAddress(), Words: roster.Titles(chosen)}
		d.Values = append(d.Values, &deciderv1.Value{Name: step.GetAs(), Value: strconv.Itoa(len(chosen)), Kept: true, Entries: slices.Clone(chosen), Support: support})
	}
	d.mindConditions(step)
	if round.Entries, round.Gathered, round.Spent = chosen, true, nil; len(step.GetDo()) == 0 {
		round.Entries = nil
	}
	return nil
}

// nextRecord brings the next record into sight, and puts its steps into the plan.
func (d *decision) nextRecord(step interpreter.Step) *verdict.Answer {
	round := d.GetRound()
	if round.GetBegun() > 0 && round.GetTurn() == "" && d.GetSearch() == nil && (len(d.Question()) > 0 || d.unsaved() && len(round.GetEntries()) > 0) {
		return d.stopRound(step, "the steps for %s leave a question open or an edit unsaved. End them with `submit` or `dialog`.", words.Quote(d.GetRecord()))
	}
	if d.leaveRecord(); len(round.GetEntries()) == 0 {
		d.endRound()
		return nil
	}
	entry := round.GetEntries()[0]
	find := &saccadev1.PlanStep{Find: []string{strings.Join(entry.GetKey(), " ")}, Found: &saccadev1.Found{Section: round.GetList(), Row: entry.GetKey()}}
	pages := roster.Turning(d.Page, round)
	rows := d.RowsFound(find.GetFound())
	twins := len(slices.DeleteFunc(slices.Clone(round.GetEntries()), func(other *roster.Entry) bool { return !roster.Same(entry, other) }))
	switch layered := d.Page.Visible(d.Page.Layered); {
	case len(rows) > 0 && len(layered) > 0 && !slices.ContainsFunc(rows[0].Controls, d.Page.Layered) && len(d.Page.GetCovered()) > 0 && pages.Try("close"):
		return d.looking(d.seeker.Close(), "go back to the list")
	case len(rows) > twins:
		return d.stopRound(step, "nothing tells the record %s from another.", words.Quote(find.GetFind()[0]))
	case len(rows) == 0 || pages.List == nil && d.Page.GetUrl() != round.GetAddress():
		return d.regain(step, pages, find.GetFind()[0])
	}
	d.Search, round.Entries, round.Turn, round.Spent = nil, round.GetEntries()[1:], "", nil
	round.Begun++
	for i, inner := range append([]*saccadev1.PlanStep{find}, step.GetDo()...) {
		note := &deciderv1.StepNote{Source: step.Note.GetSource(), Planned: step.Note.GetPlanned(), Invented: step.Note.GetInvented()}
		d.insert(d.GetPosition()+int32(i), proto.CloneOf(inner), note)
	}
	return nil
}

// regain looks for a record that is not on show: on the list's other pages, or else by going back to the list.
func (d *decision) regain(step interpreter.Step, pages *roster.Pages, record string) *verdict.Answer {
	round := d.GetRound()
	if d.worthWaiting() {
		return verdict.Wait("the list is being drawn")
	}
	if wait := d.awaitTurn(pages); wait != nil {
		return wait
	}
	turns := []func() *saccadev1.Action{pages.On, pages.Back, pages.Return}
	if round.GetBegun() == 0 { // gathering has ended at the last page
		turns[0], turns[1] = turns[1], turns[0]
	}
	for _, turn := range turns {
		if action := turn(); action != nil && d.GetSearch() == nil {
			return d.looking([]*saccadev1.Action{action}, "look for "+record)
		}
	}
	lacks := interpreter.Move{Lacks: record}
	if pages.List == nil {
		return d.look(d.want(step), d.describe(step), lacks)
	}
	return about(d.describe(step), verdict.Stop(targetMissing, "the list no longer has %s.", words.Quote(record)))
}

// endRound takes the records' steps out of the plan again, so that it will do for other records.
func (d *decision) endRound() {
	first, at := d.GetRound().GetFirst(), d.GetPosition()
	d.remove(first, at)
	for _, move := range d.GetMoves() {
		move.Step = min(move.GetStep(), first)
	}
	for i := range d.Trail {
		d.Trail[i].For = min(d.Trail[i].For, first)
	}
	d.Position, d.Round, d.Search = first+1, nil, nil
}

// abandonRound leaves an `each` as far as it has come, and says how far that is.
func (d *decision) abandonRound() string {
	round := d.GetRound()
	if d.Round = nil; round.GetBegun() == 0 {
		return ""
	}
	d.Unrepeatable = cmp.Or(d.GetUnrepeatable(), "its `each` was mended part of the way through")
	return fmt.Sprintf(" The `each` has come to record %d. After it there are: %s.", round.GetBegun(), roster.Titles(round.GetEntries()))
}

func (d *decision) leaveRecord() { d.Record, d.RecordFound = "", nil }
