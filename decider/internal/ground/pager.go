package ground

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

var (
	nextPage, previousPage = lexicon.Get("next_page"), lexicon.Get("previous_page")
	showsRest              = lazy.Regexp(`(?i)^(show|load|view|see) (all|more|\d+ more)\b`)
)

// Pager gives the control that turns a list one way: Next or Previous, the number of the page beside this one, or a
// button for the rest. It is nil if there is not just one, though that may stand both above the list and below it.
func (p *Page) Pager(forward bool, suits func(*saccadev1.Element) bool) *saccadev1.Element {
	class, step := previousPage, int32(-1)
	if forward {
		class, step = nextPage, 1
	}
	turns := func(e *saccadev1.Element) bool { return suits(e) && !e.GetDisabled() }
	named := p.Named(class, func(e *saccadev1.Element) bool {
		return turns(e) && Pressable(e) && !e.GetDefaultButton() && (e.GetHref() != p.GetUrl() || strings.HasSuffix(e.GetHref(), "#"))
	})
	numbered := p.Visible(func(e *saccadev1.Element) bool {
		return e.GetPaging().GetCurrent() > 0 && e.GetPaging().GetNumber() == e.GetPaging().GetCurrent()+step && turns(e)
	})
	rest := p.Visible(func(e *saccadev1.Element) bool {
		return forward && Pressable(e) && e.GetHref() == "" && e.GetRecord().GetCount() < 2 && !p.Navigates(e) && showsRest().MatchString(e.GetName()) && turns(e)
	})
	for _, ways := range [][]*saccadev1.Element{named, numbered, rest} {
		if len(ways) == 1 || len(ways) == 2 && ways[1].GetHref() == ways[0].GetHref() && ways[1].GetName() == ways[0].GetName() {
			return ways[0]
		}
	}
	return nil
}

// Any suits every element.
func Any(*saccadev1.Element) bool { return true }

// Turns reports whether an element leads to more of some list.
func Turns(e *saccadev1.Element) bool {
	return !e.GetDisabled() && (Pressable(e) && !e.GetDefaultButton() && Called(nextPage, e) || e.GetPaging().GetMore())
}

// MarksFirstPage reports whether the pager shows by a disabled Previous that this is the first page.
func (p *Page) MarksFirstPage(suits func(*saccadev1.Element) bool) bool {
	return slices.ContainsFunc(p.GetElements(), func(e *saccadev1.Element) bool { return e.GetDisabled() && Called(previousPage, e) && suits(e) })
}
