package interpreter

import (
	"slices"
	"strconv"
	"time"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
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
// and the day clicked. The step is done only once the field shows that day.
func pickDate(r *Run, field *saccadev1.Element, text string, day time.Time) Move {
	picked := len(r.tried(part, nil)) > 0
	switch {
	case field.GetValue() == text || picked && (calendar.Shows(field.GetValue(), day) || calendar.Shows(field.GetName(), day)):
		return Move{}
	case picked:
		return stop(actionFailed, "after the day was picked, %s shows %s.", words.Element(field), words.Quote(field.GetValue()))
	case len(r.tried(reveal, field)) == 0 && !field.GetExpanded():
		return r.open(field)
	}
	dated := r.Page.Visible(func(e *saccadev1.Element) bool {
		named, ok := calendar.Day(e.GetName())
		return ok && named.Equal(day) && !ground.Field.Has(e) && !effect.LeadsAway(e)
	})
	if len(dated) > 0 {
		return Move{Action: verdict.Click(dated[0]), Element: dated[0], Stage: part}
	}
	if m, ok := turnByLists(r, field, day); ok && m.Action != nil {
		return m
	} else if !ok {
		months := slices.CompactFunc(calendar.Titles(r.Page.GetText()), time.Time.Equal)
		if len(months) != 1 {
			return stop(targetMissing, "%s takes no typing, and shows no calendar of one month.", words.Element(field))
		}
		if ahead := (day.Year()-months[0].Year())*12 + int(day.Month()-months[0].Month()); ahead != 0 {
			return turnMonth(r, field, ahead)
		}
	}
	if cell := dayCell(r, field, day.Day()); cell != nil {
		return Move{Action: verdict.Click(cell), Element: cell, Stage: part}
	}
	return stop(targetMissing, "the calendar does not offer %s.", words.Quote(text))
}

// inCalendar reports whether an element can be a part of the calendar that a field has opened.
func inCalendar(field, e *saccadev1.Element) bool {
	const width, height = 400, 450
	dx, dy := e.GetBox().GetX()-field.GetBox().GetX(), e.GetBox().GetY()-field.GetBox().GetY()
	return !effect.LeadsAway(e) && !e.GetDefaultButton() && max(dx, -dx) < width+field.GetBox().GetWidth() && max(dy, -dy) < height
}

// turnByLists uses a calendar's selects of the year and the month, if it has both.
func turnByLists(r *Run, field *saccadev1.Element, day time.Time) (Move, bool) {
	var turn Move
	for _, labels := range [][]string{{day.Month().String(), day.Format("Jan")}, {day.Format("2006")}} {
		found := false
		for _, list := range r.Page.Visible(func(e *saccadev1.Element) bool { return len(e.GetOptions()) > 0 && inCalendar(field, e) }) {
			i := slices.IndexFunc(list.GetOptions(), func(o *saccadev1.Option) bool { return slices.Contains(labels, o.GetLabel()) })
			if found = found || i >= 0; i >= 0 && !list.GetOptions()[i].GetSelected() {
				turn = Move{Action: verdict.Select(list, list.GetOptions()[i].GetLabel()), Element: list, Stage: approach}
			}
		}
		if !found {
			return Move{}, false
		}
	}
	return turn, true
}

func turnMonth(r *Run, field *saccadev1.Element, ahead int) Move {
	way := monthAfter
	if ahead < 0 {
		way = monthBefore
	}
	arrows := r.Page.Visible(func(e *saccadev1.Element) bool {
		said := lexicon.KeyOf(e.GetName() + " " + e.GetHint())
		return ground.Pressable(e) && inCalendar(field, e) && (way.In(said) || ground.Called(way, e)) && !yearNoun.In(said)
	})
	if len(arrows) != 1 {
		return stop(abstained, "the calendar has no one control that turns it by a month.")
	}
	return Move{Action: verdict.Click(arrows[0]), Element: arrows[0], Stage: approach}
}

// dayCell finds a day by its number. The grid may start with the end of the month before, and end with
// the start of the next, so the month's own days are the longest rising run.
func dayCell(r *Run, field *saccadev1.Element, day int) *saccadev1.Element {
	var cell, best *saccadev1.Element
	previous, length, longest := 0, 0, 0
	for _, e := range r.Page.Visible(func(e *saccadev1.Element) bool { return !ground.Field.Has(e) && inCalendar(field, e) }) {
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
