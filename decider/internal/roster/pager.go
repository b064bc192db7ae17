package roster

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

var (
	showsMore = lazy.Regexp(`(?i)^(show|load|view|see) (all|more|\d+ more)\b`)
	rangeOf   = lazy.Regexp(`(?i)\b(\d+) ?(?:[-–—]|to) ?(\d+) of (\d[\d,]*)`)
)

// pager gives the click that turns the list one way. The page's is taken to be its longest list's.
func (p *Pages) pager(forward bool) *saccadev1.Action {
	control := p.page.Pager(forward)
	if control == nil {
		control = p.beside(forward)
	}
	if control == nil || control.GetDisabled() || p.outweighed() {
		return nil
	}
	return verdict.Click(control)
}

func (p *Pages) outweighed() bool {
	return p.round.GetTurn() == "" && slices.ContainsFunc(p.page.ContentLists(), func(l *saccadev1.List) bool {
		return l.GetCount() > p.List.GetCount() && len(l.GetColumns()) >= len(p.List.GetColumns())
	})
}

// beside gives what turns a list that has no Next: the number of the page beside this one, or a button for the rest.
func (p *Pages) beside(forward bool) *saccadev1.Element {
	numbers, current := p.numbered()
	if !forward {
		return numbers[current-1]
	}
	more := p.page.Visible(func(e *saccadev1.Element) bool {
		return ground.Pressable(e) && e.GetHref() == "" && e.GetRecord().GetCount() < 2 && !p.page.Navigates(e) && showsMore().MatchString(e.GetName())
	})
	if len(numbers) == 0 && len(more) == 1 {
		return more[0]
	}
	return numbers[current+1]
}

// numbered gives a pager's numbers, and the one of the page on show, which is marked or is no control.
func (p *Pages) numbered() (numbers map[int]*saccadev1.Element, current int) {
	numbers = map[int]*saccadev1.Element{}
	var first *saccadev1.Element
	for _, e := range p.page.Visible(func(e *saccadev1.Element) bool { return !ground.TakesValue(e) && !p.holds(e) && !p.page.Layered(e) }) {
		n, err := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(e.GetName()), "go to "), "page "))
		if err != nil || n < 1 || first == nil && n > 2 || first != nil && !ground.Level(first, e) {
			continue
		}
		if numbers[n] = e; first == nil {
			first = e
		}
		if e.GetSelected() || e.GetChecked() || e.GetDisabled() || e.GetHref() != "" && e.GetHref() == p.page.GetUrl() {
			current = n
		}
	}
	if len(numbers) < 2 && (first == nil || first.GetHref() == "") { // a lone button may be a counter
		return nil, 0
	}
	for n := 1; current == 0; n++ {
		if numbers[n] == nil {
			current = n
		}
	}
	return numbers, current
}

var previousPage = lexicon.Get("previous_page")

// marksStart reports whether the pager shows by a disabled Previous that this is the first page.
func (p *Pages) marksStart() bool {
	return slices.ContainsFunc(p.page.GetElements(), func(e *saccadev1.Element) bool { return e.GetDisabled() && ground.Called(previousPage, e) })
}

// Partial says what shows that the list has more records than were gathered; "" if nothing does.
func (p *Pages) Partial() string {
	for _, found := range rangeOf().FindAllStringSubmatch(p.page.GetText(), -1) {
		from, _ := strconv.Atoi(found[1]) // the pattern has only digits there
		to, _ := strconv.Atoi(found[2])
		total, _ := strconv.Atoi(strings.ReplaceAll(found[3], ",", ""))
		if to-from+1 == len(p.entries) && total > len(p.round.GetEntries()) {
			return "the page says " + strconv.Quote(found[0])
		}
	}
	numbers, current := p.numbered()
	if len(numbers) > 0 && current > slices.Max(slices.Collect(maps.Keys(numbers))) && p.turned != next && p.page.Pager(true) == nil && !p.outweighed() {
		return "nothing shows which of its pages this is"
	}
	switch i := slices.IndexFunc(p.page.GetMessages(), (*saccadev1.Message).GetError); {
	case !p.Unturned() || p.round.GetTurn() != next:
	case i >= 0:
		return "the page says " + strconv.Quote(p.page.GetMessages()[i].GetText())
	case p.round.GetMarksEnds(): // another pager may leave Next on at its end
		return "its next page did not come"
	}
	return ""
}
