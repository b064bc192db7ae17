package replay

import (
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

// count ends a label such as "Basket (3)". A longer number may be a year.
var count = lazy.Regexp(`\s*[(（](\d{1,3})[)）]$`)

func uncounted(text string) string { return count().ReplaceAllString(text, "") }

// allowCounts lets the counts in a target's name and section differ, where they took no part in choosing
// it: the goal does not give the number, and no other element is like it without them.
func (in inputs) allowCounts(d *description, e *saccadev1.Element, page *saccadev1.Observation) {
	counted := false
	for _, text := range []string{d.Name, d.Section} {
		if match := count().FindStringSubmatch(text); match != nil {
			if number := (values{{"count", match[1]}}); number.abstract(in.goal, false) != in.goal {
				return
			}
			counted = true
		}
	}
	if !counted {
		return
	}
	loose := *d
	loose.Counted = true
	// "Report (2)" may be a copy of "Report (1)", so only its address shows that a name means the same.
	if uncounted(d.Name) != d.Name {
		if !strings.HasPrefix(e.GetHref(), "http") || strings.HasSuffix(e.GetHref(), "#") {
			return
		}
		loose.ExactLink = digest(in.abstract(e.GetHref()))
	}
	twin := func(other *saccadev1.Element) bool { return other.GetRow() == e.GetRow() && !sameThing(other, e) }
	if !slices.ContainsFunc(in.namesakes(&loose, page), twin) {
		*d = loose
	}
}

// same compares a name or a section on the page with the described one.
func (d *description) same(now, described string) bool {
	now = steady(now)
	return now == described || d.Counted && uncounted(described) != described && uncounted(now) == uncounted(described)
}
