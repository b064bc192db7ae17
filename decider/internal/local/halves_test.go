package local_test

import (
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Each of these goals could be done by half, or to a neighbour of its thing.

func wantUntouched(t *testing.T, site *run, goal, ref string) {
	t.Helper()
	if got := site.play(goal); strings.Contains(got, ref) || strings.HasSuffix(got, "done") {
		t.Errorf("%s\n got: %s\nwant a stop, with %s left alone", goal, got, ref)
	}
}

func showing(elements ...*element) *run { return &run{page: form(elements...)()} }

func TestTurnsOffEachNameOfAList(t *testing.T) {
	alerts := func() *run {
		return showing(ticked(box("frost", "Frost alerts")), ticked(box("transfer", "Transfer alerts")), box("archive", "Archive old notes"))
	}
	alerts().want(t, "turn off frost and transfer alerts", "untick frost; untick transfer; done")
	alerts().want(t, "turn off frost alerts and archive old notes", "untick frost; tick archive; done")
	showing(ticked(box("archive", "Archive old notes"))).want(t, "archive old notes", "done")
}

func TestTakesNoNeighbourOfTheThing(t *testing.T) {
	wantUntouched(t, showing(under("Devices", button("near", "Remove all", ""))), "remove all tokens", "near")
	wantUntouched(t, showing(under("Devices", button("near", "Remove", "")), under("Tokens", button("new", "New", ""))), "remove the token", "near")
	wantUntouched(t, showing(toggle("near", "radio", "Monthly payment due", "Plan")), "pay the monthly amount due", "near")
	wantUntouched(t, showing(toggle("near", "radio", "Plain", "Paper")), "change the paper to plain (#FAFAFA)", "near")
	wantUntouched(t, showing(ticked(box("near", "Kim Lund"))), "delete the letter to Kim Lund", "near")
	wantUntouched(t, showing(box("near", "Enable alerts")), "turn on alerts for comments", "near")

	inPanel := func(e *element) *element {
		e.Row, e.Record = "Mail | Send overdue ones instantly", &saccadev1.Record{List: 1, Position: 1, Count: 2}
		return ticked(e)
	}
	panel := showing(inPanel(box("near", "Enable mail notifications")), inPanel(box("soon", "Send overdue instantly")))
	if got := panel.play("stop sending overdue mail notifications instantly"); strings.Contains(got, "near") {
		t.Errorf("got: %s\nwant the other notifications left on", got)
	}
}

func TestLeavesWhatNeedsThoughtWhole(t *testing.T) {
	for _, goal := range []string{
		"For every bed that is dry, turn on Misting",
		"look up which bed is dry, then turn on Misting",
	} {
		wantUntouched(t, showing(searchBoxWith("q", ""), box("mist", "Misting")), goal, "mist")
	}
}

func TestGivesANewThingAllThatItIsMadeWith(t *testing.T) {
	site := leading(form(link("ada", "Ada Byron", "ada")), sitePages{
		"ada": at("ada", "Ada Byron: Spring Check", "Spring Check template", form(button("new", "New letter", ""))),
		"new": form(selectOf("template", "Template", "None", "Spring Check"), sendButton("save", "Save")),
	})
	site.want(t, "create a letter for Ada Byron using the Spring Check template", "click ada; click new; select template=Spring Check; click save; done")
}

func TestAddsNothingToARecordThatIsGone(t *testing.T) {
	site := leading(table([]string{"Oslo", "Faro"}, "Archive"), sitePages{"archive1": form(button("near", "New label", ""))})
	wantUntouched(t, site, "archive Oslo and add the Urgent label to it", "near")
}

func TestTellsNoRecordsApartByATabThatWasNotAskedFor(t *testing.T) {
	tab := func(name string) *element { return with(button(name, name, ""), func(e *element) { e.Role = "tab" }) }
	list := func(names ...string) func() *saccadev1.Observation {
		return func() *saccadev1.Observation {
			page := table(names)()
			page.Elements = append(page.Elements, form(tab("Draft"))().GetElements()...)
			return page
		}
	}
	site := func() *run {
		return leading(list("A-1 | Kim Lund", "A-2 | Kim Lund", "A-3 | Ada Byron"), sitePages{
			"Draft": list("A-1 | Kim Lund", "A-3 | Ada Byron"),
			"row1":  at("1", "A-1", "Kim Lund", form(button("void", "Void", ""))),
		})
	}
	wantUntouched(t, site(), "void the invoice for Kim Lund", "void")
	site().want(t, "void the draft invoice for Kim Lund", "click Draft; click row1; click void; done")
}

func TestSavesOneRecordBeforeItEditsTheNext(t *testing.T) {
	edit := form(selectOf("deck", "Deck", "Lower", "Upper"), selectOf("via", "Via", "None", "Faro"), sendButton("save", "Save"))
	list := table([]string{"Oslo", "Faro"}, "Edit")
	got := leading(list, sitePages{"edit1": edit, "edit2": edit, "save": list}).play("set the deck of Oslo to Upper, and change the Faro deck to Upper")
	if want := "click edit1; select deck=Upper; click save; click edit2"; !strings.HasPrefix(got, want) || strings.Contains(got, "via") {
		t.Errorf("got: %s\nwant it to start with: %s", got, want)
	}
}
