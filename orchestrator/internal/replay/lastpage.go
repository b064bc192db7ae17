package replay

import (
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// lastPage is what showed a decider that the goal was done.
type lastPage struct {
	// Signs are sketches of the lines and messages that the last move brought.
	Signs []string `json:"signs,omitempty"`
	// Troubles counts what was amiss with the page even so.
	Troubles int `json:"troubles,omitempty"`
	// Changing says that it was still at work, and Awaited that the run had waited for it.
	Changing bool `json:"changing,omitempty"`
	Awaited  bool `json:"awaited,omitempty"`
}

func (in inputs) recordLastPage(last Move, end Move) *lastPage {
	signs, _ := in.news(last, end.Page)
	lines := newLines(last.Page, end.Page)
	// Under a heading, or after it, comes content, which may differ with the values or the day.
	if heading := newHeading(lines, end.Page); heading != nil {
		lines = heading
	} else if len(lines) > 2 {
		lines = lines[:1]
	}
	return &lastPage{Signs: in.sketches(append(signs, lines...)), Troubles: troubles(end.Page), Changing: end.Page.GetChanging(), Awaited: end.Awaited}
}

// resembles reports whether a page shows all that the recorded one did, and no more trouble.
func (in inputs) resembles(recorded *lastPage, last Move, now *saccadev1.Observation) bool {
	shown, _ := in.news(last, now)
	shown = slices.Concat(shown, newLines(last.Page, now), strings.Split(now.GetText(), "\n"))
	return troubles(now) <= recorded.Troubles && !slices.ContainsFunc(recorded.Signs, func(sign string) bool { return !in.anyFits(sign, shown) })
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
