package replay

import (
	"cmp"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// lastPage is what showed a decider that the goal was done.
type lastPage struct {
	// Signs are sketches of the lines and messages that the last move brought.
	Signs []string `json:"signs,omitempty"`
	// Added says that the move lengthened the page with a line that holds what the run typed, as a new
	// item of a list does. An equal line from an earlier run is then no sign of it.
	Added bool `json:"added,omitempty"`
	// Alarms are sketches of what sounded like bad news.
	Alarms []string `json:"alarms,omitempty"`
	// Troubles counts what was amiss with the page even so.
	Troubles int `json:"troubles,omitempty"`
	// Changing says that it was still at work, and Awaited that the run had waited for it.
	Changing bool     `json:"changing,omitempty"`
	Awaited  bool     `json:"awaited,omitempty"`
	Premises premises `json:"premises,omitempty"`
}

func (in inputs) recordLastPage(moves []Move, end Move) *lastPage {
	last := moves[len(moves)-1]
	signs, bad := in.news(last, end.Page)
	lines := newLines(last.Page, end.Page)
	// Under a heading, or after it, comes content, which may differ with the values or the day.
	if heading := newHeading(lines, end.Page); heading != nil {
		lines = heading
	} else if len(lines) > 2 {
		lines = lines[:1]
	}
	return &lastPage{
		Signs: in.sketches(append(signs, lines...)), Alarms: in.sketches(bad), Added: added(moves, end.Page, lines),
		Troubles: troubles(end.Page), Changing: end.Page.GetChanging(), Awaited: end.Awaited, Premises: in.premisesOn(end.Page, moves),
	}
}

func added(moves []Move, after *saccadev1.Observation, lines []string) bool {
	before := moves[len(moves)-1].Page
	if before.GetUrl() != after.GetUrl() || !longer(before, after) {
		return false
	}
	return slices.ContainsFunc(moves, func(m Move) bool {
		return slices.ContainsFunc(m.dispatched(), func(s *saccadev1.Step) bool {
			typed := cmp.Or(s.GetAction().GetFill().GetText(), s.GetAction().GetType().GetText())
			return typed != "" && slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, typed) })
		})
	})
}

func longer(before, after *saccadev1.Observation) bool {
	return strings.Count(after.GetText(), "\n") > strings.Count(before.GetText(), "\n")
}

// resembles reports whether a page shows all that the recorded one did, and no more trouble.
func (in inputs) resembles(recorded *lastPage, last Move, now *saccadev1.Observation) bool {
	shown, bad := in.news(last, now)
	if slices.ContainsFunc(bad, func(text string) bool { return !in.fitsAny(recorded.Alarms, text) }) {
		return false
	}
	if recorded.Premises.brokenOn(now) != nil || recorded.Added && !longer(last.Page, now) && len(newLines(last.Page, now)) == 0 {
		return false
	}
	shown = slices.Concat(shown, newLines(last.Page, now), strings.Split(now.GetText(), "\n"))
	return troubles(now) <= recorded.Troubles && !slices.ContainsFunc(recorded.Signs, func(sign string) bool { return !in.anyFits(sign, shown) })
}

// underHeading reports whether a line stands below a new heading. On the page that a link leads to, that
// may be content, such as "build 2 failed" in a list, so it is for a decider to judge.
func underHeading(line string, before, after *saccadev1.Observation) bool {
	lines := newLines(before, after)
	heading := newHeading(lines, after)
	return heading != nil && slices.Index(lines, line) > slices.Index(lines, heading[0])
}

// troubles counts the signs that a page is not at the end of anything.
func troubles(page *saccadev1.Observation) int {
	count := 0
	add := func(amiss bool) {
		if amiss {
			count++
		}
	}
	add(page.GetBarrier() != saccadev1.Barrier_BARRIER_UNSPECIFIED)
	add(slices.ContainsFunc(page.GetElements(), func(e *saccadev1.Element) bool { return !e.GetHidden() && e.GetLandmark() == "dialog" }))
	for _, message := range page.GetMessages() {
		add(message.GetError())
	}
	for _, e := range page.GetElements() {
		add(!e.GetHidden() && e.GetInvalid() != "")
	}
	return count
}
