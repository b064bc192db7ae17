package replay

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestAResultOfOneSearchIsNotPickedAfterAnother(t *testing.T) {
	cache := newCache(t)
	form := &saccadev1.Observation{Url: shop, Elements: []*saccadev1.Element{{Ref: "e1", Role: "searchbox", Editable: true}}}
	search := func(source, text string) Move {
		m := clickFirst(source, form)
		m.Steps[0].Action = &saccadev1.Action{Kind: &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: "@e1", Text: text}}}
		return m
	}
	first := start(t, cache, "fly to $", "NYC")
	first.Saw(search("local", "NYC"))
	first.Saw(clickFirst("local", buttons("Pick|New York;Pick|Newark")))
	first.Succeeded(Move{})

	for _, c := range []struct {
		value, results string
		replayed       bool
	}{{"NYC", "Pick|New York;Pick|Newark", true}, {"YRK", "Pick|York;Pick|New York", false}} {
		run := start(t, cache, "fly to $", c.value)
		if decision, _ := run.Next(form); len(decision.GetAct().GetActions()) != 1 || decision.GetAct().GetActions()[0].GetFill().GetText() != c.value {
			t.Fatalf("want %s typed, got %v", c.value, decision)
		}
		run.Saw(search(Source, c.value))
		if decision, _ := run.Next(buttons(c.results)); (decision != nil) != c.replayed {
			t.Errorf("among %s: got %v", c.results, decision)
		}
	}
}
