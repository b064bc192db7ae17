package local_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestTakesNamesFromThePageAndFromEarlierClauses(t *testing.T) {
	page := func() *saccadev1.Observation {
		return &saccadev1.Observation{Url: "http://site.test/", Elements: []*element{
			placed(link("nightly", "Backup fails every night", "1"), 0, 0), placed(button("find", "Find berth", ""), 0, 40), placed(with(field("berth", ""), func(e *element) { e.Row = "Find berth" }), 100, 40),
			placed(field("harbour", "Harbour"), 0, 80), placed(button("save", "Save", ""), 0, 120),
		}}
	}
	expect(t, page, map[string]string{
		"open Backup fails every night, then click Save": "click nightly; click save; done",
		"open Backup fails every week":                   "target_missing",
		`type 7 in the box next to "Find berth"`:         "fill berth=7; done",
		"type Faro as the harbour name and click Save":   "fill harbour=Faro; click save; done",
		"type Faro as the harbour master and click Save": "target_missing",
	})
}

func TestSearchesInTheBoxThatSaysSo(t *testing.T) {
	page := func(other string) func() *saccadev1.Observation {
		return func() *saccadev1.Observation {
			return &saccadev1.Observation{Url: "http://site.test/", Elements: []*element{
				placed(typed("search", field("other", other)), 0, 0), placed(field("q", "Search"), 300, 40),
			}}
		}
	}
	expect(t, page("Filter the menu"), map[string]string{"type rope into the search box": "fill q=rope; done"})
	expect(t, page("Search the help"), map[string]string{"type rope into the search box": "abstained"})
}

func TestThatProductIsTheOneSearchedFor(t *testing.T) {
	page := func() *saccadev1.Observation {
		return &saccadev1.Observation{Url: "http://site.test/", Elements: []*element{
			placed(link("all", "Products", "all"), 0, 0), placed(field("q", "Search"), 0, 40), placed(link("rope", "Rope", "rope"), 0, 80),
			placed(toggle("private", "radio", "Private", "Visibility"), 0, 120), placed(sendButton("create", "Create"), 0, 160),
			placed(link("tags", "3 Tags", "tags"), 0, 200), with(link("tab", "Tags", "#"), func(e *element) { e.Hidden, e.RevealedBy = true, "all" }),
		}}
	}
	expect(t, page, map[string]string{
		"search for anchor and open that product": "fill q=anchor; Enter q; target_missing",
		"search for rope and open that product":   "fill q=rope; Enter q; click rope; done",
		"open that product":                       "abstained",
		"pick Private, but don't create it yet":   "tick private; done",
		"click Tags":                              "click tags; done",
	})
}

func TestTextWithoutAFieldReplacesNothingElse(t *testing.T) {
	const goal = `click Reply and type "Looks good"`
	filled := func(e *element) { e.Value, e.Filled, e.Focused = "kim@site.test", true, true }
	for want, others := range map[string][]*element{
		"fill body=Looks good; done": {field("body", "")},
		"abstained":                  {field("body", ""), field("subject", "")},
		"fill to=Looks good; done":   nil,
	} {
		page := &saccadev1.Observation{Elements: append(others, button("reply", "Reply", ""), with(field("to", "To"), filled))}
		(&run{page: page}).want(t, goal, "click reply; "+want)
	}
	page := &saccadev1.Observation{Elements: []*element{with(field("to", "To"), filled), with(field("copy", "Copy"), func(e *element) { e.Filled = true })}}
	(&run{page: page}).want(t, `type "ada@site.test"`, "abstained")
	(&run{page: page}).want(t, `click the To field and type "ada@site.test"`, "click to; fill to=ada@site.test; done")
	(&run{page: &saccadev1.Observation{Elements: []*element{field("only", "")}}}).want(t, `type "Ada", then type "King"`, "fill only=Ada; abstained")
}
