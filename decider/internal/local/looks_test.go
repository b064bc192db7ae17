package local_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestFindsControlsByTheirLooks(t *testing.T) {
	page := func() *saccadev1.Observation {
		return &saccadev1.Observation{Url: "http://site.test/", Viewport: &saccadev1.Viewport{Width: 1200}, Elements: []*element{
			placed(button("menu", "Menu", ""), 0, 0), placed(&element{Ref: "me", Role: "clickable", Name: "Ada King AK"}, 1100, 10),
			placed(&element{Ref: "tab", Role: "tab", Name: "Sheet 1"}, 0, 80), placed(link("newTab", "Add", "#"), 70, 80),
			placed(&element{Ref: "caret", Role: "button", Hint: "caret down menu"}, 900, 80), placed(button("zoom", "Add", ""), 900, 600),
		}}
	}
	expect(t, page, map[string]string{
		"open the hamburger menu":                            "click menu; done",
		"click the + button next to the tabs to add a sheet": "click newTab; done",
		"Avatar at the top right -> Menu":                    "click me; click menu; done",
	})
}

// A field without a label goes by the words nearest to it, which may be anything.
func TestWordsNearAFieldDoNotClaimIt(t *testing.T) {
	for _, near := range []string{"", "3rd input box", "Enter the number into the 3rd input box", "The 3rd"} {
		expect(t, form(field("a", near), field("b", ""), field("c", ""), sendButton("send", "Submit")), map[string]string{
			"type 7 into the 3rd input box": "fill c=7; done",
			"focus into the 3rd input box":  "click c; done",
			"click the 3rd textbox":         "click c; done",
		})
		expect(t, form(box("a", near), box("b", ""), box("c", "")), map[string]string{"tick the 3rd checkbox": "tick c; done"})
	}
	for _, name := range []string{"Next", "next"} {
		expect(t, form(field("near", name), button("next", "Next", "")), map[string]string{
			"click " + name: "click next; done", `click on the "` + name + `" button`: "click next; done",
		})
	}
	expect(t, form(field("near", "Next button"), button("next", "Next", "")), map[string]string{"click the Next button": "click next; done"})
	expect(t, form(field("near", "Next"), button("next", "Next step", "")), map[string]string{`click the "Next" button`: "target_missing"})
}
