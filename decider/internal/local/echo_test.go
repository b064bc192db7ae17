package local_test

import (
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

type sitePages = map[string]func() *saccadev1.Observation

func searchBoxWith(ref, query string) *element {
	return with(field(ref, "Search"), func(e *element) { e.Role, e.Value, e.Focused = "searchbox", query, query != "" })
}

// at gives a page an address of its own, a title and a text.
func at(path, title, text string, page func() *saccadev1.Observation) func() *saccadev1.Observation {
	return func() *saccadev1.Observation {
		p := page()
		p.Url, p.Title, p.Headings, p.Text = link("", "", path).GetHref(), title, []string{title}, text
		return p
	}
}

func wantStop(t *testing.T, site *run, goal string) {
	t.Helper()
	if got := site.play(goal); strings.HasSuffix(got, "done") {
		t.Errorf("%s\n got: %s\nwant a stop", goal, got)
	}
}

func TestTakesNoEchoOfASearchForTheThing(t *testing.T) {
	results := func(title, text string, e *element) sitePages {
		return sitePages{"q": at("find", title, text, form(searchBoxWith("again", "Heron"), e))}
	}
	start, heron := form(searchBoxWith("q", "")), link("heron", "Heron", "heron")
	offer := results("", "Start the page “Heron” yourself.", heron)
	for _, goal := range []string{"open the Heron article", "open the article about Heron", "go to Heron", "search for Heron and open it"} {
		wantStop(t, leading(start, offer), goal)
		wantStop(t, leading(start, results("", "Heron", with(link("heron", "Heron", "heron"), func(e *element) { e.Hint = "Heron (does not exist yet)" }))), goal)
	}
	wantStop(t, leading(start, offer), `click "Heron"`)
	wantStop(t, leading(start, results("", "", link("more", "Search everywhere for Heron", "more"))), "open the article about Heron")
	wantStop(t, leading(start, results("Search results for Heron", "", link("talk", "Talk", "talk"))), "open the talk page of Heron")

	leading(start, results("", "Results for “Heron”\nHeron", heron)).want(t, "search for Heron and open it", "fill q=Heron; Enter q; click heron; done")
	(&run{page: offer["q"]()}).want(t, "click Heron", "click heron; done")
}

func TestLeavesWordsBehindWithTheirPlace(t *testing.T) {
	site := func() *run {
		return leading(form(link("herons", "Herons", "herons")), sitePages{
			"herons": at("herons", "Herons", "", form(inside("navigation", link("shop", "Shop", "shop")))),
			"shop":   at("shop", "Shop", "", form(link("prints", "Prints", "prints"), button("clear", "Delete prints", ""))),
		})
	}
	wantStop(t, site(), "open the prints of Herons")
	wantStop(t, site(), "delete the prints of Herons")
}

func TestSendsASearchWhoseBoxWasRedrawn(t *testing.T) {
	r := &run{page: form(searchBoxWith("q", ""))(), looks: true}
	r.react = func(r *run, step *saccadev1.Step) {
		switch ref := step.GetTarget().GetRef(); {
		case ref == "q" && step.GetAction().GetPress() != nil:
			step.Receipt = &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_REFUSED, Refusal: saccadev1.Refusal_REFUSAL_STALE}
			r.page = form(searchBoxWith("redrawn", "Heron"))()
		case ref == "redrawn":
			r.page = at("heron", "Heron", "", form(link("edit", "Edit", "edit")))()
		}
	}
	r.want(t, "open the Heron article", "fill q=Heron; Enter q; Enter redrawn; done")
}
