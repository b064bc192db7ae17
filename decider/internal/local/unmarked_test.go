package local_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// console is a page built as older applications are: tables for forms, and captions that are no headings.
func console() *saccadev1.Observation {
	at := func(y int32, row string) func(*element) {
		return func(e *element) { e.Row, e.Box = row, &saccadev1.Box{X: 400, Y: y, Width: 50, Height: 20} }
	}
	seat := func(ref, row string) *element {
		return &element{Ref: ref, Role: "combobox", Name: "Seat", Row: row, Options: []*saccadev1.Option{{Label: "Window", Selected: true}, {Label: "Aisle"}}}
	}
	only := &saccadev1.Record{List: 1, Position: 1, Count: 1}
	return &saccadev1.Observation{Url: "http://site.test/", Title: "Members", Text: "Ports\nCrew\nDelivery options\nCourier\nTrip description", Viewport: &saccadev1.Viewport{Width: 1200}, Elements: []*element{
		with(link("menu", "Help", "help"), func(e *element) { e.Landmark = "navigation" }),
		with(link("ports", "Ports", "ports"), func(e *element) { e.Box = &saccadev1.Box{Y: 300, Width: 80, Height: 20} }),
		with(toggle("all", "checkbox", "Select all", ""), at(170, "")),
		with(with(toggle("pick", "checkbox", "Ivy", ""), at(200, "Ivy crew")), func(e *element) { e.Record = only }),
		with(with(link("ivy", "Ivy", "ivy"), at(200, "crew")), func(e *element) { e.Box.X, e.Record = 460, only }),
		with(field("port", "Value"), at(300, "port text")), with(field("berth", "Value"), at(330, "berth number")),
		link("lamp", "Lamp is broken in cabin 4", "lamp"),
		{Ref: "deck", Role: "combobox", Options: []*saccadev1.Option{{Label: "- choose deck -", Selected: true}, {Label: "Upper"}}},
		seat("ada", "Ada"), seat("kim", "Kim"),
		field("courier", "Courier"), field("about", "Trip description"), sendButton("save", "Save"),
	}}
}

func TestFollowsGoalsOnPagesThatMarkLittle(t *testing.T) {
	for goal, want := range map[string]string{
		"open the ticket about the broken door":                                "target_missing",
		`pick Upper from the "choose deck" dropdown`:                           "select deck=Upper",
		"I was at sea today, so click Ivy":                                     "click ivy",
		"click Ivy (not Ports)":                                                "click ivy",
		"open the first member in the list":                                    "click ivy",
		"tick the first member":                                                "tick pick",
		"open the first invoice in the list":                                   "target_missing",
		"tick Select all and Ivy":                                              "tick all; tick pick",
		"click Ivy":                                                            "click ivy",
		"tick the boxes next to Ivy":                                           "tick pick; done",
		"click Ports in the left panel":                                        "click ports",
		"click Ivy in the left panel":                                          "target_missing",
		"type 4 into berth":                                                    "fill berth=4; done",
		"set Seat to Aisle for Kim":                                            "select kim=Aisle; done",
		"type Oslo into port and Swift into Courier":                           "fill port=Oslo; fill courier=Swift; done",
		"change Courier to Swift":                                              "fill courier=Swift; click save; done",
		"under Delivery options, type Swift into Courier":                      "fill courier=Swift; done",
		"under Billing, type Swift into Courier":                               "target_missing",
		"I want to add a port. Open Ports, type Oslo into port and click Save": "click ports; fill port=Oslo; click save; done",
	} {
		if got := (&run{page: console()}).play(goal); got != want && got != want+"; done" {
			t.Errorf("%s\n got: %s\nwant: %s", goal, got, want)
		}
	}
}

func TestDoesNotSendAnotherFormThanWasFilledIn(t *testing.T) {
	r := &run{page: console()}
	r.get("save").Form = 2
	if got := r.play("type Swift into Courier and click Save"); got != "fill courier=Swift; abstained" {
		t.Error(got)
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
		with(with(placed(field("entry", "Markdown is allowed"), 0, 220), under("New entry")), func(e *element) { e.InputType = "textarea" }),
		placed(sendButton("save", "Save"), 0, 260),
	}}
}

func TestFindsControlsByTheirValuesAndNeighbours(t *testing.T) {
	expect(t, logbook, map[string]string{
		"pick end as abandoned and save":     "tick end; select how=abandoned; click save; done",
		"pick end as sunk and save":          "target_missing",
		"change 4 to 5 and save":             "fill crew=5; click save; done",
		"change 6 to 5 and save":             "target_missing",
		"type 5 into voyage crew":            "fill crew=5; done",
		"type 5 into shore crew":             "target_missing",
		`type "Calm" into the New entry box`: "fill entry=Calm; done",
		"open Tide tables":                   "click tides; done",
		"tick the row for #1":                "tick pick1; done",
	})
}
