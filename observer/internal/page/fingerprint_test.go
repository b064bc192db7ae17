package page

import (
	"testing"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestWhatCountsTowardsAFingerprint(t *testing.T) {
	type capture = executorpb.Capture
	sample := func() *capture {
		return &capture{
			Url: "http://shop.test/",
			Elements: []*saccadev1.Element{
				{Ref: "e1", Role: "checkbox", Name: "Gift", Checked: new(false), Row: "2 minutes ago", InViewport: true},
				{Ref: "e2", Role: "textbox", Name: "Note"},
			},
			Blocks: []*executorpb.TextBlock{{Text: "Basket", InViewport: true}, {Text: "12:00:01", Ticking: true, InViewport: true}},
		}
	}
	for name, c := range map[string]struct {
		edit        func(*capture)
		state, view bool
	}{
		"a new ref":             {edit: func(c *capture) { c.Elements[0].Ref = "e9" }},
		"a row":                 {edit: func(c *capture) { c.Elements[0].Row = "3 minutes ago" }},
		"the focus":             {edit: func(c *capture) { c.Elements[0].Focused = true }},
		"a clock":               {edit: func(c *capture) { c.Blocks[1].Text = "12:00:02" }},
		"a hidden element":      {edit: func(c *capture) { c.Elements = append(c.Elements, &saccadev1.Element{Name: "Help", Hidden: true}) }},
		"scrolling":             {edit: func(c *capture) { c.Elements[1].InViewport = true }, view: true},
		"a tick":                {edit: func(c *capture) { c.Elements[0].Checked = new(true) }, state: true, view: true},
		"text":                  {edit: func(c *capture) { c.Blocks[0].Text = "Basket (1)" }, state: true, view: true},
		"a value off screen":    {edit: func(c *capture) { c.Elements[1].Value = "fragile" }, state: true},
		"a password off screen": {edit: func(c *capture) { c.Elements[1].Filled = true }, state: true},
		"the address":           {edit: func(c *capture) { c.Url += "#paid" }, state: true},
		"a message":             {edit: func(c *capture) { c.Messages = []*saccadev1.Message{{Text: "Saved"}} }, state: true},
		"a dialog":              {edit: func(c *capture) { c.Dialog = &saccadev1.Dialog{Kind: "alert"} }, state: true},
	} {
		edited := sample()
		c.edit(edited)
		before, after := Describe(sample()), Describe(edited)
		state, view := before.Fingerprint != after.Fingerprint, before.ViewFingerprint != after.ViewFingerprint
		if state != c.state || view != c.view {
			t.Errorf("%s: changes the fingerprint %v and the view's %v, want %v and %v", name, state, view, c.state, c.view)
		}
	}
}
