package ground_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// marina is a menu, a table of bookings whose second row cannot be cancelled, a stepper and a list of bare links.
func marina() *ground.Page {
	page := &saccadev1.Observation{
		Url: "http://site.test/", Title: "Bookings", Headings: []string{"Bookings"}, Text: "Legend\nShow tides\nBergen",
		Viewport: &saccadev1.Viewport{Width: 1200, Height: 900},
	}
	add := func(ref, role, name string, x, y int32) *element {
		e := &element{Ref: ref, Role: role, Name: name, Landmark: "main", Box: &saccadev1.Box{X: x, Y: y, Width: 60, Height: 20}}
		if role == "link" {
			e.Href = "http://site.test/" + ref
		}
		page.Elements = append(page.Elements, e)
		return e
	}
	add("home", "link", "Home", 0, 0).Landmark = "navigation"
	add("tides", "link", "Show tides", 0, 400)
	add("berths", "link", "Berths", 0, 430)
	add("charts", "link", "Charts", 500, 150)
	for i, boat := range []string{"Petrel", "Skua", "Tern lid"} {
		y, row := int32(200+40*i), boat+" "+[]string{"Oslo", "Faro", "Cork"}[i]
		cells := []*element{add(fmt.Sprint("box", i+1), "checkbox", "", 400, y), add(fmt.Sprint("owner", i+1), "link", "Mira", 470, y), add(fmt.Sprint("boat", i+1), "link", boat, 540, y)}
		if i != 1 {
			cancel := add(fmt.Sprint("cancel", i+1), "button", "Call off the stay of "+boat, 700, y)
			cancel.Caption, cells = "Cancel", append(cells, cancel)
		}
		for _, e := range cells {
			e.Row, e.Record = row, &saccadev1.Record{List: 1, Position: int32(i + 1), Count: 3}
		}
	}
	add("crew", "textbox", "Crew size on arrival", 400, 500).Editable = true
	add("plus", "button", "+", 465, 500)
	add("zoom", "button", "+", 900, 700)
	for i, name := range []string{"Terms", "Imprint"} {
		add(name, "link", name, 400, int32(600+200*i)).Record = &saccadev1.Record{List: 2, Position: int32(i + 1), Count: 2}
	}
	return ground.NewPage(page)
}

func TestCountsRecords(t *testing.T) {
	for text, want := range map[string]string{
		"the second booking": "boat2", "the last one": "boat3", "the top entry": "boat1", "the third row in the table": "boat3",
		"the title of the second booking": "boat2", "the booking from Faro": "boat2",
		"the fourth booking": "none", "the second invoice": "none", "the first invoice in the list": "none", "the second button": "none",
		"the booking from Bergen": "none", "the booking for Tern": "none", "the booking by Mira": "none",
	} {
		if got := outcome(marina().FindRecord(phrase.New(text).Descriptions(), ground.Anything)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	if got := outcome(marina().FindRecord(phrase.New("the second booking").Descriptions(), ground.Toggle)); got != "box2" {
		t.Errorf("the second booking's box: got %s", got)
	}
}

func TestTakesNoListThatIsHeadedAsOtherThings(t *testing.T) {
	page := marina().Observation
	for _, e := range page.GetElements() {
		e.Section = "Members"
	}
	for text, want := range map[string]string{"the second booking": "none", "the second member": "boat2"} {
		if got := outcome(ground.NewPage(page).FindRecord(phrase.New(text).Descriptions(), ground.Anything)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestTakesNoListThatDoesNotSayWhatItLists(t *testing.T) {
	page := marina().Observation
	page.Title, page.Headings = "Welcome", []string{"Welcome"}
	for _, e := range page.GetElements() {
		if strings.HasPrefix(e.GetRef(), "boat") {
			e.Record.Title = true
		}
	}
	find := func(text string) string {
		return outcome(ground.NewPage(page).FindRecord(phrase.New(text).Descriptions(), ground.Anything))
	}
	for text, want := range map[string]string{"the third recipe": "none", "the third recipe in the list": "boat3", "the third entry": "boat3"} {
		if got := find(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	for _, e := range page.GetElements() {
		e.Href = strings.Replace(e.GetHref(), "boat", "recipes/", 1)
	}
	if got := find("the third recipe"); got != "boat3" {
		t.Errorf("with recipes in the addresses: got %s", got)
	}
}

func TestNeedsNoProofOfKindsAndVaguePlacesButDoesOfRecords(t *testing.T) {
	for text, want := range map[string]string{
		"Cancel on the third row": "cancel3", "Cancel on the second row": "none", "Cancel for Petrel": "cancel1", "Cancel for Skua": "none",
		"the skua booking": "boat2", "booking skua": "boat2", "the tern booking": "none", "the skua mast": "none", "cancel account": "none",
		"Skua in the resulting list": "boat2", "Skua in the list of bookings": "boat2", "Skua in the users table": "none",
		"Show tides in the left pane": "tides", "Show tides in the sidebar": "tides", "Charts in the left pane": "none",
		"Berths in the harbour sidebar": "berths", "Charts in the harbour sidebar": "none",
		"the project's Charts link": "charts", "Charts for Bergen": "none", "Charts in the Legend bar": "charts", "Charts in the Weather bar": "none",
		"the + next to the crew size field": "plus", "the + next to the price": "none", "the value of Crew size on arrival": "crew",
	} {
		if got := outcome(marina().Find(ground.Query{Descriptions: phrase.New(text).Descriptions()})); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
