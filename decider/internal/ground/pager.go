package ground

import (
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

var (
	nextPage, previousPage = lexicon.Get("next_page"), lexicon.Get("previous_page")
	showsRest              = lazy.Regexp(`(?i)^(show|load|view|see) (all|more|\d+ more)\b`)
)

// Pager gives the control that turns the page's list one way: Next or Previous, the number of the page beside this
// one, or a button for the rest. It is nil if there is none, or several lists have their own.
func (p *Page) Pager(forward bool) *saccadev1.Element {
	if way := p.namedPager(forward); way != nil {
		return way
	}
	numbers, current := p.PageNumbers()
	beside := numbers[current-1]
	if forward {
		beside = numbers[current+1]
	}
	if forward && len(numbers) == 0 {
		beside = OneOf(p.Visible(func(e *saccadev1.Element) bool {
			return e.GetHref() == "" && e.GetRecord().GetCount() < 2 && !p.Navigates(e) && showsRest().MatchString(e.GetName())
		}), Partial).Element
	}
	if beside == nil || beside.GetDisabled() {
		return nil
	}
	return beside
}

func (p *Page) namedPager(forward bool) *saccadev1.Element {
	class := previousPage
	if forward {
		class = nextPage
	}
	ways := p.Named(class, func(e *saccadev1.Element) bool {
		return Pressable(e) && !e.GetDefaultButton() && e.GetHref() != p.GetUrl()
	})
	if len(ways) == 0 || len(ways) > 2 || ways[len(ways)-1].GetHref() != ways[0].GetHref() || ways[len(ways)-1].GetName() != ways[0].GetName() {
		return nil
	}
	return ways[0]
}

// PageNumbers gives a pager's numbers, and the one of the page on show, which is marked or is no control.
func (p *Page) PageNumbers() (numbers map[int]*saccadev1.Element, current int) {
	numbers = map[int]*saccadev1.Element{}
	var first *saccadev1.Element
	for _, e := range p.Visible(func(e *saccadev1.Element) bool { return !TakesValue(e) && e.GetRole() != "radio" && !IsBox(e) }) {
		n, err := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(e.GetName()), "go to "), "page "))
		if err != nil || n < 1 || first == nil && n > 2 || first != nil && !Level(first, e) || p.Layered(e) || p.inDataRow(e) {
			continue
		}
		if numbers[n] = e; first == nil {
			first = e
		}
		if e.GetSelected() || e.GetChecked() || e.GetDisabled() || e.GetHref() != "" && e.GetHref() == p.GetUrl() {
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

// inDataRow tells a record's own number from one of a pager that is a list too.
func (p *Page) inDataRow(e *saccadev1.Element) bool {
	row, _ := p.RowOf(e)
	return len(CellsOfRow(row)) > 1
}

// MarksFirstPage reports whether the pager shows by a disabled Previous that this is the first page.
func (p *Page) MarksFirstPage() bool {
	return slices.ContainsFunc(p.GetElements(), func(e *saccadev1.Element) bool { return e.GetDisabled() && Called(previousPage, e) })
}
