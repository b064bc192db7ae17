package local_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func expect(t *testing.T, page func() *saccadev1.Observation, cases map[string]string) {
	t.Helper()
	for goal, want := range cases {
		r := &run{page: page()}
		if got := r.play(goal); got != want {
			t.Errorf("%s\n got: %s (%s)\nwant: %s", goal, got, r.detail, want)
		}
	}
}

func TestStopsWhereARemarkAsksForMore(t *testing.T) {
	expect(t, travel, map[string]string{
		"I want a window seat, so type Ada into First name and click Book trip":               "fill first=Ada; abstained",
		"I want to fly business, so type Ada into First name":                                 "fill first=Ada; abstained",
		"I don't like the newsletter, so type Ada into First name and click Book trip":        "fill first=Ada; abstained",
		"I want a window seat, so tick Window and click Book trip":                            "tick window; click book; done",
		"I want a holiday, so type Ada into First name and click Book trip":                   "fill first=Ada; click book; done",
		"set Class to Business instead of Economy, type Ada into First name, click Book trip": "select class=Business; fill first=Ada; click book; done",
		"Who needs a visa? Open Travel Guide":                                                 "click guide; abstained",
		"Could you open Travel Guide?":                                                        "click guide; done",
	})
}

func TestTrustsAShowButtonOnlyIfItTellsItsState(t *testing.T) {
	r := &run{page: office(), react: func(r *run, _ *saccadev1.Step) { r.get("grid").Name = "Hide depths" }}
	if got := r.play("turn on depths"); got != "click grid; done" {
		t.Error("a label that flips:", got)
	}
	if got := (&run{page: office()}).play("turn on depths"); got != "click grid; abstained" {
		t.Error("a button that tells nothing:", got)
	}
	r = &run{page: office()}
	r.get("grid").Expanded = new(true)
	if got := r.play("turn on depths"); got != "done" {
		t.Error("a button that is on:", got)
	}
}

// logbook has controls that make up sentences, and a table whose rows repeat the page's own link.
func logbook() *saccadev1.Observation {
	in := func(row string, position int32) func(*element) {
		return func(e *element) { e.Row, e.Record = row, &saccadev1.Record{List: 1, Position: position, Count: 2} }
	}
	under := func(section string) func(*element) { return func(e *element) { e.Section = section } }
	return &saccadev1.Observation{Url: "http://site.test/", Title: "Voyage plan", Elements: []*element{
		placed(link("chart", "Chart", "chart"), 0, 0), placed(link("tides", "[2] Tide tables", "tides"), 100, 0),
		with(placed(toggle("pick7", "checkbox", "Select leg #7", ""), 0, 40), in("#7 Faro", 1)), with(placed(link("chart7", "Chart", "7"), 100, 40), in("#7 Faro", 1)),
		with(placed(toggle("pick1", "checkbox", "Select leg #1", ""), 0, 70), in("#1 Oslo", 2)), with(placed(link("chart1", "Chart", "1"), 100, 70), in("#1 Oslo", 2)),
		placed(toggle("hand", "radio", "hand over", "Then"), 0, 100), placed(field("mate", "to"), 100, 100),
		placed(toggle("end", "radio", "end", "Then"), 0, 130), placed(selectOf("how", "as", "arrived", "abandoned"), 100, 130),
		with(placed(field("crew", "Crew"), 0, 160), func(e *element) { e.Value, e.Filled = "4", true }),
		with(placed(selectOf("test", "metres", "=", "<"), 0, 190), func(e *element) { e.Row = "depth metres" }), placed(field("limit", ""), 100, 190),
		with(with(placed(field("entry", "Markdown is allowed"), 0, 220), under("New entry")), func(e *element) { e.InputType = "textarea" }),
		placed(sendButton("save", "Save"), 0, 260),
	}}
}

func TestTriesTheLastResorts(t *testing.T) {
	expect(t, logbook, map[string]string{
		"pick end as abandoned and save":                         "tick end; select how=abandoned; click save; done",
		"pick end as sunk and save":                              "target_missing",
		`choose "hand over to", enter Kim and save`:              "tick hand; fill mate=Kim; click save; done",
		`set the test for depth to "<" and enter 3 as its value`: "select test=<; fill limit=3; done",
		`set the test for width to "<"`:                          "target_missing",
		"change 4 to 5 and save":                                 "fill crew=5; click save; done",
		"change 6 to 5 and save":                                 "target_missing",
		"type 5 into voyage crew":                                "fill crew=5; done",
		"type 5 into shore crew":                                 "target_missing",
		`type "Calm" into the New entry box`:                     "fill entry=Calm; done",
		"open Tide tables":                                       "click tides; done",
		"open Chart (not the Faro one)":                          "click chart; done",
		"open Chart":                                             "click chart; done",
		"tick the row for #1":                                    "tick pick1; done",
	})
}
