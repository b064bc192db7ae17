package local_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func placed(e *element, x, y int32) *element {
	e.Box = &saccadev1.Box{X: x, Y: y, Width: 60, Height: 20}
	return e
}

func selectOf(ref, name string, labels ...string) *element {
	e := &element{Ref: ref, Role: "combobox", Name: name, Form: 1}
	for i, label := range labels {
		e.Options = append(e.Options, &saccadev1.Option{Label: label, Selected: i == 0})
	}
	return e
}

// office is a crowded page: labels, buttons and links occur twice, and controls lack labels.
func office() *saccadev1.Observation {
	inForm := func(form int32) func(*element) { return func(e *element) { e.Form = form } }
	hidden := func(e *element) { e.Hidden, e.RevealedBy, e.Area = true, "dots", 1 }
	return &saccadev1.Observation{Url: "http://site.test/", Title: "Fleet", Areas: []*saccadev1.Area{{Number: 1, Kind: "menu"}}, Elements: []*element{
		with(placed(link("menu", "Backup", "backup"), 0, 0), func(e *element) { e.Landmark = "navigation" }),
		placed(link("backup", "Backup", "selection"), 700, 900),
		with(placed(field("filter", "Skipper"), 0, 60), inForm(2)), with(placed(sendButton("narrow", "Narrow"), 70, 60), inForm(2)),
		placed(sendButton("top", "Store"), 0, 100),
		placed(field("skipper", "Skipper"), 0, 140),
		with(placed(field("log", ""), 0, 180), func(e *element) { e.InputType = "textarea" }),
		placed(selectOf("coast", "Harbour", "North", "South"), 0, 220), placed(selectOf("town", "", "Bergen", "Faro"), 70, 220),
		placed(selectOf("kind", "", "All hulls", "Steel"), 0, 260),
		with(placed(toggle("insured", "checkbox", "Insured", ""), 0, 300), func(e *element) { e.Checked = new(true) }),
		with(placed(sendButton("bottom", "Store"), 0, 340), func(e *element) { e.DefaultButton = false }),
		placed(button("grid", "Show depths", ""), 300, 380), placed(button("night", "Night", ""), 400, 380),
		placed(link("column", "Repairs", "?sort=repairs"), 300, 420),
		with(placed(button("dots", "More options", "Petrel"), 600, 460), func(e *element) { e.Expanded = new(false) }),
		with(placed(link("repairs", "Repairs", "petrel/repairs"), 590, 485), hidden), with(placed(link("sell", "Sell", "petrel/sell"), 590, 505), hidden),
		placed(link("alias", "/moorings", "aliases/4"), 300, 600),
	}}
}

func TestFollowsGoalsOnCrowdedPages(t *testing.T) {
	for goal, want := range map[string]string{
		"type Ada into Skipper and click Store":                "fill skipper=Ada; click top; done",
		"type Ada into Skipper and click Narrow":               "fill filter=Ada; click narrow; done",
		"type Ada into Skipper":                                "abstained",
		`type "Calm" into the main editor`:                     "fill log=Calm; done",
		`type "Calm" into the weather editor`:                  "target_missing",
		"go to Backup":                                         "click menu; done",
		"set Crew to 25":                                       "target_missing",
		"set Harbour to South / Faro":                          "select coast=South; select town=Faro; click top; done",
		"set Harbour to West / Faro":                           "target_missing",
		"set the mast to Steel":                                "target_missing",
		"Harbour > South":                                      "select coast=South; done",
		"clear the Insured checkbox":                           "untick insured; done",
		"turn on depths":                                       "click grid; abstained",
		"turn off depths":                                      "target_missing",
		"turn on Night":                                        "target_missing",
		`open the "..." menu in the Petrel row, click Repairs`: "click dots; click repairs; done",
		"open /moorings":                                       "click alias; done",
	} {
		if got := (&run{page: office()}).play(goal); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", goal, got, want)
		}
	}
}

func TestTicksABoxOfTheLoginBeforeSending(t *testing.T) {
	r := &run{page: &saccadev1.Observation{Elements: []*element{
		field("user", "Username"), with(field("secret", "Password"), func(e *element) { e.InputType = "password" }),
		toggle("stay", "checkbox", "Trust this device", ""), sendButton("in", "Log in"),
	}}}
	r.react = func(r *run, s *saccadev1.Step) {
		if s.GetAction().GetClick() != nil {
			s.Receipt.Effects.Navigated, r.page = true, &saccadev1.Observation{}
		}
	}
	if got := r.play("log in as ada with password tern-42, then tick Trust this device"); got != "fill user=ada; fill secret=tern-42; tick stay; click in; done" {
		t.Error(got)
	}
}

func TestAGroupsRowDoesNotJoinTwoClauses(t *testing.T) {
	inGroup := func(ticked bool) func(*element) {
		return func(e *element) { e.Row, e.Checked = "Groups, as set here. Cooks Pilots", &ticked }
	}
	r := &run{page: &saccadev1.Observation{Elements: []*element{
		with(toggle("cooks", "checkbox", "Cooks", ""), inGroup(false)), with(toggle("pilots", "checkbox", "Pilots", ""), inGroup(true)),
	}}}
	if got := r.play("cooks on pilots off"); got != "tick cooks; untick pilots; done" {
		t.Error(got)
	}
}

func TestDoubtsBoxesThatLookLikeButtonsAndAreAllOff(t *testing.T) {
	wide := func(e *element) { e.Box = &saccadev1.Box{Width: 140, Height: 30} }
	r := &run{page: &saccadev1.Observation{Elements: []*element{with(toggle("a", "checkbox", "Sail", ""), wide), with(toggle("b", "checkbox", "Motor", ""), wide)}}}
	if got := r.play("untick Sail and Motor"); got != "abstained" {
		t.Error(got)
	}
}
