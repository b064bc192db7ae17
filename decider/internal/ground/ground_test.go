package ground_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// The names and descriptions in these tests are model-written.

type element = saccadev1.Element

// parse reads "role|name|row|hint". Each link has an address of its own.
func parse(lines ...string) []*element {
	var elements []*element
	for i, line := range lines {
		f := strings.Split(line+"|||", "|")
		e := &element{Ref: fmt.Sprint(i), Role: f[0], Name: f[1], Row: f[2], Hint: f[3], Editable: f[0] == "textbox"}
		if e.GetRole() == "link" {
			e.Href = "http://site.test/" + e.GetRef()
		}
		elements = append(elements, e)
	}
	return elements
}

func find(elements []*element, descriptions ...phrase.Description) ground.Match {
	return ground.NewPage(&saccadev1.Observation{Url: "http://site.test/", Elements: elements}).Find(ground.Query{Descriptions: descriptions})
}

// outcome is the ref that was found, "tie" or "none".
func outcome(m ground.Match) string {
	switch {
	case m.Element != nil:
		return m.Element.GetRef()
	case len(m.Tied) > 1 && m.Fit > ground.NoFit:
		return "tie"
	case m.Fit == ground.NoFit:
		return "none"
	}
	return "malformed"
}

func TestSeesThroughWhatPagesDoToNames(t *testing.T) {
	for _, c := range [][2]string{
		{"issues", "link|Issues 12"}, {"inbox", "link|Inbox (3)"}, {"inbox", "link|Inbox 99+"}, {"comments", "link|14 comments"},
		{"updates", "link|Updates 3 updates available"}, {"alerts", "button|Alerts, 2 unread"}, {"home", "link|Home (current)"},
		{"edit", "link|Edit [alt-shift-e]"}, {"manual", "link|Manual, opens in a new tab"}, {"browse", "link|Browse Browse"},
		{"cart", "button|shopping_cart Cart"}, {"add user", "button|+ Add user"}, {"title field", "textbox|Title (required) *:"},
		{"email field", "textbox|E-mail:"}, {"indexes", "link|Chapter 11. Indexes"}, {"chapter 11", "link|Chapter 11. Indexes"},
		{"reference", "link|VI. Reference"}, {"csv", "link|csv — Reading and writing"}, {"log in", "button|Sign in"},
		{"list of users", "link|User list"}, {"create tables", "link|Creating Tables"}, {"save", "button|Save changes"},
		{"remember", "checkbox|Remember me"}, {"search box", "textbox|Search the whole manual"},
		{"retweet button", "clickable|||retweet"}, {"profile", "link|View profile"}, {"control flow", "link|4. More Control Flow Tools"}, {"star icon", "clickable|||icon star"},
		{"delete", "button|||fa trash"}, {"x", "button|×"}, {"user preferences", "link|User settings"}, {"Über uns", "link|über uns"},
	} {
		if m := find(parse("link|About", c[1]), phrase.New(c[0]).Descriptions()...); outcome(m) != "1" || m.P < ground.Threshold() {
			t.Errorf("%q is not taken for %q: %+v", c[1], c[0], m)
		}
	}
}

func TestTakesNoNearMiss(t *testing.T) {
	for _, c := range [][2]string{
		{"Save draft", "button|Save and publish"}, {"Save", "button|Save draft"}, {"Save and publish", "button|Save"},
		{"Item 1", "link|Item 12"}, {"Item 12", "link|Item 1"}, {"Item 12", "link|Item 1 2"}, {"Item", "link|Item 12"},
		{"Windows", "link|Windows 11"}, {"Reports", "link|Reports 2024"}, {"Teapot", "link|Teapot lid"}, {"Teapot lid", "link|Teapot"},
		{"Tray", "link|Oak tray"}, {"orders", "link|order_items"}, {"Log", "button|Log out"}, {"Delete", "button|Delete all"},
		{"Close issues", "link|Closed issues"}, {"Book", "link|Booking"}, {"Subscribe", "button|Unsubscribe"},
		{"password field", "textbox|Password (again)"}, {"new password field", "textbox|New password confirmation"},
		{"Euros to dollars", "link|Dollars to euros"}, {"user", "link|Log in"}, {"Large", "radio|Extra large"}, {"C", "link|C++"},
		{"Apple", "checkbox|Apple pie"}, {"page 2", "link|2. Getting started"}, {"Search checkbox", "link|Search"},
	} {
		if m := find(parse("link|About", c[1]), phrase.New(c[0]).Descriptions()...); outcome(m) != "none" {
			t.Errorf("%q is taken for %q: %+v", c[1], c[0], m)
		}
	}
}

func TestTwinsAreOneAndNamesakesTie(t *testing.T) {
	elements := parse("link|Guide", "link|Guide")
	if m := find(elements, phrase.Description{Name: "Guide"}); outcome(m) != "tie" || len(m.Others) != 2 || math.Abs(m.Others[0].P-0.5) > 0.05 {
		t.Errorf("namesakes: %+v", m)
	}
	elements[1].Href, elements[1].InViewport = elements[0].GetHref(), true
	if m := find(elements, phrase.Description{Name: "Guide"}); outcome(m) != "1" || len(m.Others) != 0 {
		t.Errorf("twins: %+v", m)
	}
}

func TestOneWordInSeveralRoles(t *testing.T) {
	elements := parse("link|Export", "button|Export", "checkbox|Export", "link|Export log files")
	for role, want := range map[string]string{"link": "0", "button": "1", "checkbox": "2", "": "tie"} {
		if got := outcome(find(elements, phrase.Description{Name: "export", Role: role})); got != want {
			t.Errorf("as %q: got %s, want %s", role, got, want)
		}
	}
	elements[0].Href = "http://site.test/" // the menu's link to the page that is showing
	if got := outcome(find(elements[:2], phrase.Description{Name: "export"})); got != "1" {
		t.Errorf("got %s, want the button", got)
	}
}

func table() []*element {
	elements := parse("link|Teapot lid|Edit Remove", "button|Edit|Teapot lid", "button|Remove|Teapot lid",
		"link|Teapot|Edit", "button|Edit|Teapot 4.50", "button|Archive|Teapot 4.50",
		"link|Item 12|Edit Remove", "button|Edit|Item 12", "button|Remove|Item 12")
	for i, e := range elements {
		e.Section, e.Box = "Stock", &saccadev1.Box{X: int32(i % 3 * 100), Y: int32(i / 3 * 30), Width: 80, Height: 20}
	}
	return elements
}

func TestScopesAndPositions(t *testing.T) {
	for d, want := range map[phrase.Description]string{
		{Name: "Edit"}:                                      "tie",
		{Name: "Edit", Scope: "Teapot"}:                     "4",
		{Name: "Edit", Scope: "teapot lid"}:                 "1",
		{Name: "Remove", Scope: "Teapot"}:                   "none",
		{Name: "Edit", Scope: "Item 1"}:                     "none",
		{Name: "Edit", Scope: "Item 12", Outer: "Stock"}:    "7",
		{Name: "Edit", Scope: "Item 12", Outer: "Orders"}:   "none",
		{Name: "Edit", Ordinal: -2}:                         "4",
		{Name: "Edit", Ordinal: 4}:                          "none",
		{Name: "Edit", Place: "bottom"}:                     "7",
		{Name: "Edit", ScopeKind: "row", ScopeOrdinal: 2}:   "4",
		{Name: "Remove", ScopeKind: "row", ScopeOrdinal: 2}: "none",
		{Role: "link", ScopeKind: "row", ScopeOrdinal: -1}:  "6",
	} {
		if got := outcome(find(table(), d)); got != want {
			t.Errorf("%+v: got %s, want %s", d, got, want)
		}
	}
}

func TestNeighboursAndNamesThatSpellTheirScope(t *testing.T) {
	elements := parse("textbox|Coupon", "button|Apply", "textbox|Gift card", "button|Apply", "button|Block @mira", "button|Block @jo")
	for i, e := range elements {
		e.Box = &saccadev1.Box{X: int32(i % 2 * 100), Y: int32(i / 2 * 200), Width: 80, Height: 20}
	}
	for d, want := range map[phrase.Description]string{
		{Name: "Apply", Scope: "gift card", Relation: "beside"}: "3",
		{Name: "Apply", Scope: "gift card", Relation: "below"}:  "none",
		{Name: "Block", Scope: "@jo"}:                           "5",
		{Name: "Block", Scope: "@ann"}:                          "none",
	} {
		if got := outcome(find(elements, d)); got != want {
			t.Errorf("%+v: got %s, want %s", d, got, want)
		}
	}
}

func TestSectionsAreCountedOnlyIfEachHasTheElement(t *testing.T) {
	elements := parse("button|Save", "button|Edit", "button|Save", "button|Edit", "button|Save")
	for i, section := range []string{"Profile", "Billing", "Billing", "Team", "Team"} {
		elements[i].Section = section
	}
	for name, want := range map[string]string{"Save": "2", "Edit": "none"} {
		if got := outcome(find(elements, phrase.Description{Name: name, ScopeKind: "section", ScopeOrdinal: 2})); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestWhatShowsIsInTheOpenTab(t *testing.T) {
	elements := parse("tab|Profile", "tab|Billing", "button|Save")
	elements[0].Selected = true
	for tab, want := range map[string]string{"Profile": "2", "Billing": "none"} {
		if got := outcome(find(elements, phrase.Description{Name: "Save", Scope: tab, ScopeKind: "tab"})); got != want {
			t.Errorf("%s: got %s, want %s", tab, got, want)
		}
	}
}

func TestInRowAndNearest(t *testing.T) {
	elements := table()
	elements[8].Landmark = "main"
	page := ground.NewPage(&saccadev1.Observation{Elements: elements})
	if got := page.InRow("item 12"); !slices.Equal(got, elements[6:]) || len(page.InRow("item 1")) > 0 {
		t.Errorf("in the row: %v", got)
	}
	if got := page.Nearest("archive it", ground.Anything); got[0] != ground.Label(elements[5]) || got[1] != ground.Label(elements[8]) {
		t.Errorf("nearest: %q", got)
	}
}

func TestOptions(t *testing.T) {
	list := &element{}
	for _, label := range []string{"Item 12", "Open (4)", "de - German", "Paris (France)", "Paris (Texas)"} {
		list.Options = append(list.Options, &saccadev1.Option{Label: label})
	}
	for label, want := range map[string]int{"item 12": 0, "Item 1": -1, "open": 1, "German": 2, "Paris": -1, "paris texas": 4} {
		if option, _ := ground.Option(list, label); slices.Index(list.GetOptions(), option) != want {
			t.Errorf("%q gave %v", label, option)
		}
	}
}

func TestOddNamesDoNoHarm(t *testing.T) {
	pieces := []string{"", " ", "(", ")", "[", "3", "3.", "、", "（", "—", " - ", ":", "*", "a", "the", "of", "x", "Chapter", "中", "\xff", "_", ","}
	for _, a := range pieces {
		for _, b := range pieces {
			var lines []string
			for _, c := range pieces {
				lines = append(lines, "link|"+a+b+c+"|"+c, "button|"+a+" "+b+" "+c+"||"+b)
			}
			if m := find(parse(lines...), phrase.Description{Name: a + b, Scope: b}, phrase.Description{Name: a}); outcome(m) == "malformed" {
				t.Errorf("%q: %+v", a+b, m)
			}
		}
	}
}
