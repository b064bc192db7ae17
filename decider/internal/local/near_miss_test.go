package local_test

import (
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Each of these pages has something that the goal's words nearly fit. Taking it would be a wrong write.

func TestTakesNothingThatOnlyNearlyFits(t *testing.T) {
	holding := func(e *element, value string) *element {
		e.Value, e.Filled = value, true
		return e
	}
	for goal, behindSettings := range map[string][]*element{
		"turn off Auto Watering":                        {ticked(box("near", "Enable Auto Misting"))},
		"set plants per page to 30":                     {holding(field("near", "Plant title"), "Fern")},
		"we need a new bed named Herbs":                 {holding(field("near", "Bed name"), "Roses")},
		"turn off the legend on the Spring report":      {holding(field("near", "Report prefix"), "R-"), ticked(box("legend", "Show legend"))},
		"mark the order as urgent":                      {selectOf("near", "Swipe left", "Nothing", "Urgent")},
		`The note "Buy twine" is old, please delete it`: {button("near", "Delete this note", "")},
	} {
		settings := inside("navigation", link("settings", "Settings", "settings"))
		site := leading(form(settings), map[string]func() *saccadev1.Observation{
			"settings": form(append(behindSettings, settings, sendButton("save", "Save"))...),
		})
		if got := site.play(goal); strings.Contains(got, "near") || strings.Contains(got, "save") || strings.HasSuffix(got, "done") {
			t.Errorf("%s\n got: %s\nwant only looks, and a stop", goal, got)
		}
	}
}

func TestReadsLabelsAsPeopleSayThem(t *testing.T) {
	page := func() *run {
		return &run{page: form(ticked(box("share", "Allow guests to share screens")), field("motto", "Club motto"), sendButton("save", "Save"))()}
	}
	page().want(t, "disable the 'Screen Sharing for Guests' option", "untick share; click save; done")
	page().want(t, `The club motto should read "Ride on"`, "fill motto=Ride on; click save; done")
}

func TestSavesNothingForAll(t *testing.T) {
	r := &run{page: form(selectOf("unit", "Unit", "Miles", "Kilometres"), button("all", "Apply to all trips", ""))()}
	r.want(t, "change the unit to kilometres", "select unit=Kilometres; done")
}

func TestSendsAReply(t *testing.T) {
	r := &run{page: form(field("text", "Your reply"), sendButton("send", "Reply"))()}
	r.want(t, `reply saying "On my way"`, "fill text=On my way; click send; done")
}

func TestTakesAWishAndItsOrderTogether(t *testing.T) {
	page := func() *run {
		return &run{page: form(link("log", "History", "log"), link("pdf", "PDF", "pdf"), link("png", "PNG", "png"))()}
	}
	page().want(t, "Who changed this note? Show me", "click log; done")
	page().want(t, "I need to read a PDF. Take me to the page for that", "click pdf; done")
}
