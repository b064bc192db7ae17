package local_test

import (
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// These are the outcomes of docs/goals.md, each from the home page of a small site.

func agency() *run {
	page := func(elements ...*element) func() *saccadev1.Observation {
		return form(append(elements, inside("navigation", link("trips", "Trips", "trips")), inside("navigation", link("settings", "Settings", "settings")))...)
	}
	return leading(page(), map[string]func() *saccadev1.Observation{
		"trips": func() *saccadev1.Observation {
			list := trips()
			list.Elements = append(list.Elements, button("new", "New trip", ""))
			return list
		},
		"settings": page(ticked(box("frost", "Frost warnings")), ticked(box("frostZh", "霜冻提醒")), selectOf("unit", "Distance unit", "Miles", "Kilometres"), sendButton("save", "Save")),
		"row1":     page(),
		"row2":     page(),
		"edit1":    page(field("seats", "Seats"), sendButton("save", "Save")),
		"edit2":    page(field("seats", "Seats"), sendButton("save", "Save")),
		"new":      page(field("name", "Name"), field("seats", "Seats"), sendButton("save", "Save")),
	})
}

func TestManualOutcomes(t *testing.T) {
	for goal, want := range map[string]string{
		"untick Frost warnings":                        "click settings; untick frost; done",
		"turn off frost warnings":                      "click settings; untick frost; click save; done",
		"turn off frost warnings, but don't save":      "click settings; untick frost; done",
		"关闭霜冻提醒":                                       "click settings; untick frostZh; click save; done",
		"change the distance unit to kilometres":       "click settings; select unit=Kilometres; click save; done",
		"refund trip 1042":                             "click trips; click refund2; done",
		"refund trip 1042 for Kim":                     "click trips; click refund2; done",
		"change the seats of trip 1042 to 3":           "click trips; click edit2; fill seats=3; click save; done",
		"create a trip called Bergen with 4 seats":     "click trips; click new; fill name=Bergen; fill seats=4; click save; done",
		"turn off frost warnings and refund trip 1042": "click settings; untick frost; click save; click trips; click refund2; done",
		"verify that the distance unit is Miles":       "click settings; done",
		"I should see Refunded":                        "check_failed",
		"what is the distance unit?":                   "click settings; done",
		"Distance unit 是什么？":                           "click settings; done",
	} {
		agency().want(t, goal, want)
	}
}

func TestManualWordsWithoutAnAccount(t *testing.T) {
	for _, goal := range []string{"turn off frost warnings for weekends", "refund trip 1042 for Ada"} {
		if got := agency().play(goal); !strings.HasSuffix(got, "target_missing") || strings.Contains(got, "refund") || strings.Contains(got, "untick") {
			t.Errorf("%s\n got: %s\nwant only looks, and target_missing", goal, got)
		}
	}
}

func TestAFigureIsNotTakenForOneInAnOptionsBrackets(t *testing.T) {
	r := leading(form(button("new", "New invoice", "")), map[string]func() *saccadev1.Observation{
		"new": form(selectOf("item", "Item", "None", "Design hours"), field("qty", "Qty"), selectOf("tax", "Tax", "None", "GST on Income (10%)"), sendButton("save", "Save")),
	})
	if got := r.play("create an invoice with 10 hours of the item Design hours and the tax GST on Income"); strings.Contains(got, "click save") && !strings.Contains(got, "qty=10") {
		t.Errorf("it was saved without its quantity: %s", got)
	}
}

func TestAWayToGetAValueIsNotTyped(t *testing.T) {
	for _, goal := range []string{"change the seats of trip 1042 to match the other trip", "update the distance unit to use the metric one"} {
		agency().want(t, goal, "abstained")
	}
}

func TestManualOtherClicks(t *testing.T) {
	for goal, want := range map[string]*saccadev1.Click{
		"double-click Oslo": {Count: 2},
		"right-click Oslo":  {Button: saccadev1.MouseButton_MOUSE_BUTTON_RIGHT},
	} {
		r := &run{page: form(button("oslo", "Oslo", ""))()}
		r.want(t, goal, "click oslo; done")
		for _, step := range r.history {
			if got := step.GetAction().GetClick(); got.GetCount() != want.GetCount() || got.GetButton() != want.GetButton() {
				t.Errorf("%s: got %v, want %v", goal, got, want)
			}
		}
	}
}
