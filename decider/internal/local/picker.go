package local

import (
	"slices"
	"strconv"
	"time"

	"github.com/saccade-run/saccade/decider/internal/local/calendar"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

var (
	monthBefore = lexicon.Get("month_before")
	monthAfter  = lexicon.Get("month_after")
	yearNoun    = lexicon.Get("year_noun")
)

// pickDate gives a date to a field that takes none by typing: its calendar is opened, turned to the month,
// and the day clicked. The clause is done only once the field shows that day.
func (p *planner) pickDate(field *saccadev1.Element, text string, day time.Time) move {
	picked := p.tried(setting) > 0
	switch {
	case field.GetValue() == text || picked && (calendar.Shows(field.GetValue(), day) || calendar.Shows(field.GetName(), day)):
		return move{}
	case picked:
		return move{stop: p.stop(actionFailed, "after the day was picked, %s shows %s.", words.Element(field), words.Quote(field.GetValue()))}
	case !p.hasOpened(field) && !field.GetExpanded():
		return p.open(field)
	}
	dated := p.page.Visible(func(e *saccadev1.Element) bool {
		named, ok := calendar.Day(e.GetName())
		return ok && named.Equal(day) && !ground.Field.Has(e) && !effect.LeadsAway(e)
	})
	if len(dated) > 0 {
		return move{action: verdict.Click(dated[0]), element: dated[0], stage: setting}
	}
	if m, ok := p.turnByLists(field, day); ok && m.action != nil {
		return m
	} else if !ok {
		months := slices.CompactFunc(calendar.Titles(p.page.GetText()), time.Time.Equal)
		if len(months) != 1 {
			return move{stop: p.stop(saccadev1.Reason_REASON_TARGET_MISSING, "%s takes no typing, and shows no calendar of one month.", words.Element(field))}
		}
		if ahead := (day.Year()-months[0].Year())*12 + int(day.Month()-months[0].Month()); ahead != 0 {
			return p.turnMonth(field, ahead)
		}
	}
	if cell := p.dayCell(field, day.Day()); cell != nil {
		return move{action: verdict.Click(cell), element: cell, stage: setting}
	}
	return move{stop: p.stop(saccadev1.Reason_REASON_TARGET_MISSING, "the calendar does not offer %s.", words.Quote(text))}
}

// inCalendar reports whether an element can be a part of the calendar that a field has opened.
func inCalendar(field, e *saccadev1.Element) bool {
	const width, height = 400, 450
	dx, dy := e.GetBox().GetX()-field.GetBox().GetX(), e.GetBox().GetY()-field.GetBox().GetY()
	return !effect.LeadsAway(e) && !e.GetDefaultButton() && max(dx, -dx) < width+field.GetBox().GetWidth() && max(dy, -dy) < height
}

// turnByLists uses a calendar's selects of the year and the month, if it has both.
func (p *planner) turnByLists(field *saccadev1.Element, day time.Time) (move, bool) {
	var turn move
	for _, labels := range [][]string{{day.Month().String(), day.Format("Jan")}, {day.Format("2006")}} {
		found := false
		for _, list := range p.page.Visible(func(e *saccadev1.Element) bool { return len(e.GetOptions()) > 0 && inCalendar(field, e) }) {
			i := slices.IndexFunc(list.GetOptions(), func(o *saccadev1.Option) bool { return slices.Contains(labels, o.GetLabel()) })
			if found = found || i >= 0; i >= 0 && !list.GetOptions()[i].GetSelected() {
				turn = move{action: verdict.Select(list, list.GetOptions()[i].GetLabel()), element: list, stage: looking}
			}
		}
		if !found {
			return move{}, false
		}
	}
	return turn, true
}

func (p *planner) turnMonth(field *saccadev1.Element, ahead int) move {
	way := monthAfter
	if ahead < 0 {
		way = monthBefore
	}
	arrows := p.page.Visible(func(e *saccadev1.Element) bool {
		said := lexicon.KeyOf(e.GetName() + " " + e.GetHint())
		return pressable(e) && inCalendar(field, e) && (way.In(said) || called(way, e)) && !yearNoun.In(said)
	})
	if len(arrows) != 1 {
		return move{stop: p.stop(abstained, "the calendar has no one control that turns it by a month.")}
	}
	return move{action: verdict.Click(arrows[0]), element: arrows[0], stage: looking}
}

// dayCell finds a day by its number. The grid may start with the end of the month before, and end with
// the start of the next, so the month's own days are the longest rising run.
func (p *planner) dayCell(field *saccadev1.Element, day int) *saccadev1.Element {
	var cell, best *saccadev1.Element
	previous, length, longest := 0, 0, 0
	for _, e := range p.page.Visible(func(e *saccadev1.Element) bool { return !ground.Field.Has(e) && inCalendar(field, e) }) {
		number, err := strconv.Atoi(e.GetName())
		if err != nil {
			continue
		}
		if number <= previous {
			cell, length = nil, 0
		}
		if previous, length = number, length+1; number == day {
			cell = e
		}
		if length > longest {
			best, longest = cell, length
		}
	}
	return best
}
