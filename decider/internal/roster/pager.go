package roster

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

var (
	rangeOf     = lazy.Regexp(`(?i)\b(\d+) ?(?:[-–—]|to) ?(\d+) of (\d[\d,]*)`)
	pageOf      = lazy.Regexp(`(?i)\bpage (\d+) ?(?:of|/) ?(\d+)\b`)
	nothingMore = lazy.Regexp(`(?im)^\W*(there are )?no (more|\w+( \w+)? (found|to (show|display))|results|records|items|data)\b|暂无数据|没有更多`)
)

// pager gives the click that turns the list one way.
func (p *Pages) pager(forward bool) *saccadev1.Action {
	if control := p.page.Pager(forward, p.serves); control != nil {
		return verdict.Click(control)
	}
	return nil
}

// serves reports whether a pager's control is the list's own: by the heading that it stands under, or else because
// the page has no longer list.
func (p *Pages) serves(e *saccadev1.Element) bool {
	if e.GetRecord() != nil && p.holds(e) && len(p.page.Visible(func(other *saccadev1.Element) bool {
		return p.holds(other) && other.GetName() == e.GetName()
	})) > 1 { // each record has its own
		return false
	}
	under := func(l *saccadev1.List) bool { return l.GetName() != "" && l.GetName() == e.GetSection() }
	return !slices.ContainsFunc(p.page.ContentLists(), func(l *saccadev1.List) bool {
		switch {
		case l == p.List || l.GetNumber() == e.GetRecord().GetList():
			return false
		case under(l) != under(p.List):
			return under(l)
		}
		return p.round.GetTurn() == "" && l.GetCount() > p.List.GetCount() && len(l.GetColumns()) >= len(p.List.GetColumns())
	})
}

// Partial says what shows that the list may have more records than were gathered; "" if nothing does. turn is what
// the last look did.
func (p *Pages) Partial(turn *saccadev1.Effects) string {
	counted, whole := p.count()
	switch {
	case counted != "" && !whole:
		return "the page says " + strconv.Quote(counted)
	case whole:
	case p.round.GetTurn() == next && (p.stale || len(p.entries) == 0):
		return p.lost(turn)
	case p.pager(true) == nil && len(p.page.Visible(func(e *saccadev1.Element) bool {
		return ground.Turns(e) && e.GetHref() != p.page.GetUrl() && p.serves(e)
	})) > 0:
		return "nothing shows which control leads to its next page"
	}
	return ""
}

// lost says why a Next that has brought no records cannot be taken for the list's end; "" if it can.
func (p *Pages) lost(turn *saccadev1.Effects) string {
	if i := slices.IndexFunc(p.page.GetMessages(), (*saccadev1.Message).GetError); i >= 0 {
		return "the page says " + strconv.Quote(p.page.GetMessages()[i].GetText())
	}
	// Some pagers leave Next on at their end. It then asks nothing, loads a page that is sound, or follows one that is not full.
	asked := turn.GetRequests() > 0 && turn.GetHttpStatus() == 0 && !p.round.GetShort()
	failed := turn.GetHttpStatus() >= http.StatusBadRequest || turn.GetNavigationError() != "" ||
		len(p.page.Visible(func(e *saccadev1.Element) bool { return e.GetPaging().GetMore() && p.serves(e) })) > 0
	if p.stale {
		failed = failed || asked || p.round.GetMarksEnds()
	} else {
		elsewhere := p.round.GetList() != "" && !slices.ContainsFunc(p.page.GetHeadings(), func(h string) bool { return ground.Bare(h) == ground.Bare(p.round.GetList()) })
		failed = failed || (asked || elsewhere || p.page.GetBarrier() != saccadev1.Barrier_BARRIER_UNSPECIFIED) && !nothingMore().MatchString(p.page.GetText())
	}
	if failed {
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
	if found := pageOf().FindStringSubmatch(p.page.GetText()); found != nil && (p.round.GetTurn() == next || p.serves(nil)) {
		return found[0], number(found[1]) >= number(found[2])
	}
	return "", false
}
