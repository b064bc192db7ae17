package local_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// sheet lays a page out line by line.
type sheet struct {
	*saccadev1.Observation
	y int32
}

func newSheet(title string) *sheet {
	s := &sheet{Observation: &saccadev1.Observation{Url: "http://site.test/", Title: title, Headings: []string{title}, Viewport: &saccadev1.Viewport{Width: 1200, Height: 900}}}
	search := &element{Ref: "q", Role: "searchbox", Name: "Search", Editable: true, InputType: "search", Form: 9}
	s.line("", link("home", "Dashboard", "home"), link("people", "Users", "users"), link("prefs", "Settings", "settings"), link("inbox", "Inbox (3)", "inbox"), link("out", "Log out", "out"), search)
	for _, e := range s.Elements {
		e.Landmark = "navigation"
	}
	return s
}

func (s *sheet) line(section string, elements ...*element) {
	for i, e := range elements {
		e.Section, e.Landmark = section, "main"
		s.Elements = append(s.Elements, placed(e, int32(150*i), s.y))
	}
	s.y += 50
}

func ticked(e *element) *element { return with(e, func(e *element) { e.Checked = new(true) }) }

func holding(value string, e *element) *element {
	return with(e, func(e *element) { e.Value, e.Filled = value, true })
}

func typed(inputType string, e *element) *element {
	return with(e, func(e *element) { e.InputType = inputType })
}

func preferences() *saccadev1.Observation {
	s := newSheet("Preferences")
	s.line("Profile", holding("Kim", field("name", "Display name")), typed("email", field("mail", "Email address")), field("site", "Website URL"))
	s.line("Profile", typed("textarea", field("bio", "Biography")))
	s.line("Region", selectOf("lang", "Language", "English", "Deutsch", "Français"), selectOf("zone", "Time zone", "UTC", "GMT +2:00", "GMT -2:00", "Europe/Berlin"))
	s.line("Display", holding("30", typed("number", field("rows", "Rows per page"))), selectOf("start", "Week starts on", "Sunday", "Monday"), selectOf("every", "Refresh interval", "Never", "5 minutes", "15 minutes", "1 hour"))
	s.line("Theme", ticked(toggle("light", "radio", "Light", "")), toggle("dark", "radio", "Dark", ""))
	s.line("Notifications", ticked(toggle("digest", "checkbox", "Weekly digest", "")), toggle("mention", "checkbox", "Email me when someone mentions me", ""))
	s.line("Privacy", ticked(toggle("comments", "checkbox", "Allow comments", "")), toggle("hide", "checkbox", "Hide my email address", ""), toggle("two", "checkbox", "Enable two-factor authentication", ""))
	s.line("Sessions", holding("60", field("timeout", "Session timeout (minutes)")))
	s.line("", sendButton("save", "Save changes"), link("cancel", "Cancel", "back"))
	return s.Observation
}

func tickets() *saccadev1.Observation {
	s := newSheet("Tickets")
	s.line("", link("new", "New ticket", "new"), link("open", "Open (12)", "?open"), link("closed", "Closed (4)", "?closed"), link("csv", "CSV", "csv?get"), link("rss", "RSS Feed", "rss"))
	s.line("", selectOf("status", "Status", "Any", "New", "In progress"), selectOf("owner", "Assignee", "Anyone", "Kim Lee", "Ada King"), sendButton("apply", "Apply"), link("reset", "Clear filters", "?"))
	s.line("", link("bySubject", "Subject", "?sort=subject"), link("byDue", "Due date", "?sort=due"))
	for i, title := range []string{"Printer jams on Mondays", "VPN drops at night", "Order new chairs"} {
		n := fmt.Sprint(41 + i)
		cells := []*element{with(toggle("box"+n, "checkbox", "", ""), func(e *element) { e.Form = 2 }), link("id"+n, "#"+n, n), link("t"+n, title, n), link("edit"+n, "Edit", n+"/edit"), button("del"+n, "Delete", "")}
		for _, e := range cells {
			e.Row, e.Record = "#"+n+" "+title+" "+[]string{"Kim", "Ada", "Bo"}[i], &saccadev1.Record{List: 1, Position: int32(i + 1), Count: 3, Title: e == cells[2]}
		}
		s.line("", cells...)
	}
	bulk := func(e *element) { e.Form = 2 }
	s.line("", with(selectOf("bulk", "Bulk actions", "Choose", "Close", "Archive"), bulk), with(sendButton("go", "Go"), bulk))
	s.line("", link("p2", "2", "?p=2"), link("p3", "3", "?p=3"), link("next", "Next »", "?p=2"), link("last", "Last »", "?p=9"))
	return s.Observation
}

func ticket() *saccadev1.Observation {
	s := newSheet("Edit ticket")
	s.line("", link("back", "Back to list", "list"), link("history", "History", "history"), link("files", "Attachments (2)", "files"), button("watch", "Watch", ""))
	s.line("", holding("Printer jams", field("title", "Title")))
	s.line("", typed("textarea", field("about", "Description")))
	s.line("", selectOf("priority", "Priority", "Normal", "Low", "High"), selectOf("owner", "Assignee", "Nobody", "Kim Lee", "Ada King"), selectOf("status", "Status", "New", "In progress", "Resolved"))
	s.line("", selectOf("stone", "Milestone", "None", "1.0", "2.0"), selectOf("kind", "Type", "Task", "Bug"), selectOf("done", "% Done", "0 %", "50 %"))
	s.line("", typed("date", field("due", "Due date")), field("tags", "Tags"), field("hours", "Estimated hours"), toggle("private", "checkbox", "Private", ""))
	s.line("", typed("textarea", field("comment", "Comment")))
	s.line("", sendButton("save", "Save"), with(sendButton("preview", "Preview"), func(e *element) { e.DefaultButton = false }))
	return s.Observation
}

func files() *saccadev1.Observation {
	s := newSheet("Files")
	s.line("", link("up", "Parent folder", ".."), button("mkdir", "New folder", ""), button("gridView", "Grid view", ""), button("listView", "List view", ""), button("refresh", "Refresh", ""))
	s.line("", with(toggle("dots", "checkbox", "Show hidden files", ""), func(e *element) { e.Form = 0 }), with(selectOf("per", "Per page", "25", "50", "100"), func(e *element) { e.Form = 0 }))
	s.line("", link("byName", "Name", "?sort=name"), link("bySize", "Size", "?sort=size"), link("byDate", "Last modified", "?sort=date"))
	for i, name := range []string{"Photos", "budget.xlsx", "notes.txt", "notes.txt.bak"} {
		n := fmt.Sprint(i + 1)
		cells := []*element{toggle("box"+n, "checkbox", "Select "+name, ""), link("f"+n, name, name), button("share"+n, "Share", ""), link("get"+n, "Download", name+"?get"), button("star"+n, "Add to favorites", ""), button("trash"+n, "Move to trash", "")}
		for _, e := range cells {
			e.Row, e.Record = name+" 4 kB", &saccadev1.Record{List: 1, Position: int32(i + 1), Count: 4, Title: e == cells[1]}
		}
		s.line("", cells...)
	}
	return s.Observation
}

func account() *saccadev1.Observation {
	s := newSheet("Add user")
	s.line("", field("user", "Username *"), field("first", "First name"), field("last", "Last name"), typed("email", field("mail", "Email")))
	s.line("", typed("password", field("pass", "Password")), typed("password", field("again", "Confirm password")))
	s.line("", selectOf("role", "Role", "Viewer", "Editor", "Administrator"), selectOf("quota", "Quota", "1 GB", "5 GB", "Unlimited"), selectOf("zone", "Offset", "UTC", "UTC -3"))
	s.line("Groups", toggle("staff", "checkbox", "Staff", ""), toggle("sales", "checkbox", "Sales", ""))
	s.line("", ticked(toggle("active", "checkbox", "Active", "")), ticked(toggle("welcome", "checkbox", "Send welcome email", "")), toggle("force", "checkbox", "Must change password at next login", ""))
	s.line("", sendButton("create", "Create user"), with(sendButton("more", "Create and add another"), func(e *element) { e.DefaultButton = false }))
	return s.Observation
}

func TestFollowsEverydayGoals(t *testing.T) {
	data, err := os.ReadFile("testdata/everyday.txt")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]func() *saccadev1.Observation{"[preferences]": preferences, "[tickets]": tickets, "[ticket]": ticket, "[files]": files, "[account]": account}
	var page func() *saccadev1.Observation
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if goal, want, ok := strings.Cut(line, " ⟹ "); ok {
			expect(t, page, map[string]string{goal: want})
		} else if line != "" && !strings.HasPrefix(line, "# ") {
			page = pages[line]
		}
	}
}

// Halves of goals, joined at random, must end in some answer on every page.
func TestAnswersSplicedGoals(t *testing.T) {
	data, err := os.ReadFile("testdata/everyday.txt")
	if err != nil {
		t.Fatal(err)
	}
	var goals [][]string
	for line := range strings.Lines(string(data)) {
		if goal, _, ok := strings.Cut(line, " ⟹ "); ok {
			goals = append(goals, strings.Fields(goal))
		}
	}
	pages := []func() *saccadev1.Observation{preferences, tickets, ticket, files, account}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		a, b := goals[random.IntN(len(goals))], goals[random.IntN(len(goals))]
		goal := strings.Join(slices.Concat(a[:1+random.IntN(len(a))], b[random.IntN(len(b)):]), " ")
		got := (&run{page: pages[i%len(pages)]()}).play(goal)
		if end := got[strings.LastIndexByte(got, ' ')+1:]; !slices.Contains([]string{"done", "abstained", "target_missing", "no_text_source", "action_failed"}, end) {
			t.Errorf("%q gave %s", goal, got)
		}
	}
}
