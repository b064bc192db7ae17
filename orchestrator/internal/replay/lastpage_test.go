package replay

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestAnItemFromAnEarlierRunIsNoSignOfThisOne(t *testing.T) {
	list := func(text string) *saccadev1.Observation {
		page := buttons("Add")
		page.Text = text
		return page
	}
	fill := clickFirst("local", list("Shopping"))
	fill.Steps[0].Action = &saccadev1.Action{Kind: &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: "@e1", Text: "milk"}}}
	in := start(t, newCache(t), "add milk", "").in
	recorded := in.recordLastPage([]Move{fill, clickFirst("local", list("Shopping"))}, Move{Page: list("Shopping\nmilk")})

	again := clickFirst(Source, list("Shopping\nmilk"))
	for after, want := range map[string]bool{"Shopping\nmilk\nmilk": true, "Shopping\nmilk": false} {
		if got := in.resembles(recorded, again, list(after)); got != want {
			t.Errorf("%q resembles the recorded page: %v, want %v", after, got, want)
		}
	}
}
