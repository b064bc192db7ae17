package replay

import (
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestACountMayDifferUnlessItChoseTheTarget(t *testing.T) {
	cache := newCache(t)
	// page takes "name|section", or "name|/path" for a link.
	page := func(list string) *saccadev1.Observation {
		page := buttons(list)
		for _, e := range page.GetElements() {
			if e.Section, e.Row = e.GetRow(), ""; strings.HasPrefix(e.GetSection(), "/") {
				e.Role, e.Href, e.Section = "link", shop+e.GetSection(), ""
			}
		}
		return page
	}
	for i, c := range []struct {
		goal, then, now string
		found           bool
	}{
		{"add", "Add|Tasks (1)", "Add|Tasks (2)", true},
		{"go", "Basket (1)|/basket", "Basket (12)|/basket", true},
		{"go", "Report (1)|/file/7", "Report (2)|/file/8", false},
		{"go", "Report (1)", "Report (2)", false},
		{"add to guest 1", "Add|Guest (1)", "Add|Guest (2)", false},
		{"add", "Add|Guest (1);Add|Guest (2)", "Add|Guest (2)", false},
		{"add", "Add|Guest (1)", "Add|Guest (2);Add|Guest (3)", false},
		{"rent", "Rent|Dune (1984)", "Rent|Dune (2021)", false},
	} {
		goal := c.goal + strings.Repeat("!", i)
		first := start(t, cache, goal, "")
		first.Saw(clickFirst("local", page(c.then)))
		first.Succeeded(Move{})
		if decision, miss := start(t, cache, goal, "").Next(page(c.now)); (decision != nil) != c.found {
			t.Errorf("%q after %q: got %v (%s)", c.now, c.then, decision, miss.Detail)
		}
	}
}
