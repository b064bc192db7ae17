package roster

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

var (
	rangeOf = lazy.Regexp(`(?i)\b(\d+) ?(?:[-–—]|to) ?(\d+) of (\d[\d,]*)`)
	pageOf  = lazy.Regexp(`(?i)\bpage (\d+) ?(?:of|/) ?(\d+)\b`)
)

// pager gives the click that turns the list one way. The page's is taken to be its longest list's.
func (p *Pages) pager(forward bool) *saccadev1.Action {
	control := p.page.Pager(forward)
	if control == nil || p.outweighed() {
		return nil
	}
	return verdict.Click(control)
}

func (p *Pages) outweighed() bool {
	return p.round.GetTurn() == "" && slices.ContainsFunc(p.page.ContentLists(), func(l *saccadev1.List) bool {
		return l.GetCount() > p.List.GetCount() && len(l.GetColumns()) >= len(p.List.GetColumns())
	})
}

// Partial says what shows that the list may have more records than were gathered; "" if nothing does. turn is what
// the last look did.
func (p *Pages) Partial(turn *saccadev1.Effects) string {
	counted, whole := p.count()
	numbers, current := p.page.PageNumbers()
	switch {
	case counted != "" && !whole:
		return "the page says " + strconv.Quote(counted)
	case len(numbers) > 0 && current > slices.Max(slices.Collect(maps.Keys(numbers))) && p.turned != next && p.page.Pager(true) == nil && !p.outweighed():
		return "nothing shows which of its pages this is"
	case whole || p.round.GetTurn() != next || !p.stale && len(p.entries) > 0:
		return ""
	}
	if i := slices.IndexFunc(p.page.GetMessages(), (*saccadev1.Message).GetError); i >= 0 {
		return "the page says " + strconv.Quote(p.page.GetMessages()[i].GetText())
	}
	// Some pagers leave Next on at their end. It then asks nothing, loads the same page, or follows a page that is not full.
	lost := p.round.GetMarksEnds() || turn.GetRequests() > 0 && turn.GetHttpStatus() == 0 && !p.round.GetShort()
	if p.stale && lost || turn.GetHttpStatus() >= http.StatusBadRequest || turn.GetNavigationError() != "" {
		return "its next page did not come"
	}
	return ""
}

// count gives the words by which the page counts the list's records or pages, and whether all have been gathered by those.
func (p *Pages) count() (words string, whole bool) {
	number := func(digits string) int {
		n, _ := strconv.Atoi(strings.ReplaceAll(digits, ",", "")) // the patterns have only digits there
		return n
	}
	for _, found := range rangeOf().FindAllStringSubmatch(p.page.GetText(), -1) {
		if number(found[2])-number(found[1])+1 == len(p.entries) {
			return found[0], number(found[3]) <= len(p.round.GetEntries())
		}
	}
	if found := pageOf().FindStringSubmatch(p.page.GetText()); found != nil && p.round.GetTurn() == next {
		return found[0], number(found[1]) >= number(found[2])
	}
	return "", false
}
