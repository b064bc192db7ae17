package e2e

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// pageModel is the part of a snapshot that says how a page is built.
type pageModel struct {
	Elements []struct{ Ref, Name, Column string }
	Omitted  int
	Areas    []struct {
		Kind, Name, Commit string
		Layer              int
	}
	Lists []struct {
		Columns []string
		Rows    []struct {
			Title  string
			Fields []string
		}
	}
	Values []struct{ Label, Value string }
}

// look opens each page in turn, and compares what is read from its snapshot.
func look(t *testing.T, read func(snapshot func(...string) string) string, cases [][3]string) {
	pages := harness.Pages{}
	for i, each := range cases {
		pages[fmt.Sprint("/", i)] = "<!doctype html><meta charset=utf-8>" + each[1]
	}
	site, cli, session := harness.NewSite(t, pages), harness.Shared(t), strings.ToLower(t.Name())
	defer cli.Must("-s", session, "close")
	for i, each := range cases {
		cli.Must("-s", session, "open", "--ephemeral", site.URL(fmt.Sprint("/", i)))
		got := read(func(flags ...string) string {
			return cli.Must(append([]string{"-s", session, "snapshot"}, flags...)...)
		})
		if got != each[2] {
			t.Errorf("%s:\n got: %s\nwant: %s", each[0], got, each[2])
		}
	}
}

func modelOf(t *testing.T, tell func(pageModel) string) func(func(...string) string) string {
	return func(snapshot func(...string) string) string {
		var page pageModel
		if err := json.Unmarshal([]byte(snapshot("--full", "--json")), &page); err != nil {
			t.Fatal(err)
		}
		return tell(page)
	}
}

func TestRecordsHaveFieldsByColumn(t *testing.T) {
	const cells = `<style>.line { display: flex } .line div { width: 120px }</style>`
	look(t, modelOf(t, func(page pageModel) string { return fmt.Sprintf("%q %q", page.Lists, page.Values) }), [][3]string{
		{"a table", `<table><tr><th><th>Date<th>Item<th>Sum<tr><td><input type=checkbox><td>2030-05-03<td>Hotel<td>90<tr><td><input type=checkbox><td>2030-05-04<td>Ferry<td></table>`,
			`[{["Date" "Item" "Sum"] [{"Hotel" ["2030-05-03" "Hotel" "90"]} {"Ferry" ["2030-05-04" "Ferry" ""]}]}] []`},
		{"cells that span rows, under a bold head", `<table><tr style="font-weight:bold"><td>Site<td>Tree<td>Age<tr><td rowspan=2>North<td>Oak<td>80<tr><td>Elm<td>12</table>`,
			`[{["Site" "Tree" "Age"] [{"North" ["North" "Oak" "80"]} {"Elm" ["North" "Elm" "12"]}]}] []`},
		{"rows of boxes", cells + `<div class="line head"><div>Tree</div><div>Age</div><div>Site</div></div>
			<div><div class=line data-id=1><div>Oak</div><div></div><div>North</div></div><div class=line data-id=2><div>Elm</div><div>12</div><div>South</div></div></div>`,
			`[{["Tree" "Age" "Site"] [{"Oak" ["Oak" "" "North"]} {"Elm" ["Elm" "12" "South"]}]}] []`},
		{"a flat grid", `<div style="display:grid;grid-template-columns:90px 90px 90px"><b>Tree</b><b>Age</b><b>Site</b><i>Oak</i><i>80</i><i>North</i><i>Elm</i><i>12</i><i>South</i></div>`,
			`[{["Tree" "Age" "Site"] [{"Oak" ["Oak" "80" "North"]} {"Elm" ["Elm" "12" "South"]}]}] []`},
		{"a grid with a pinned column", cells + `<div role=grid><div role=row class=line><div role=columnheader>Tree</div><div role=columnheader>Age</div></div><div class=line>
			<div><p role=row aria-rowindex=3><b role=gridcell>Elm</b><p role=row aria-rowindex=2><b role=gridcell>Oak</b></div>
			<div><p role=row aria-rowindex=2><b role=gridcell>80</b><p role=row aria-rowindex=3><b role=gridcell>12</b></div></div></div>`,
			`[{["Tree" "Age"] [{"Oak" ["Oak" "80"]} {"Elm" ["Elm" "12"]}]}] []`},
		{"cards", `<div class=card><p class=card-owner>Ada<h3 class=card-title>Roof</h3><p>Due: May</div><div class=card><h3 class=card-title>Fence</h3><p>Due: June</div>`,
			`[{["owner" "title" "Due"] [{"Roof" ["Ada" "Roof" "May"]} {"Fence" ["" "Fence" "June"]}]}] []`},
		{"a record's own page", `<dl><dt>Status<dd>Paid</dl><p><b>Total:</b> 99.50<div><div style="font-size:11px">Customer</div><div>Ada Byron</div></div>`,
			`[] [{"Status" "Paid"} {"Total" "99.50"} {"Customer" "Ada Byron"}]`},
		{"values in a line, and two to a row", `<div><p>订单号：A-1001<p>Due: May</div><table><tr><th>Sum<td>9<th>Tax<td>2<tr><th>By<td>Ada<th>To<td>Bob</table>`,
			`[] [{"订单号" "A-1001"} {"Due" "May"} {"Sum" "9"} {"Tax" "2"} {"By" "Ada"} {"To" "Bob"}]`},
		{"samples of code", `<div class=sample><pre><b>let</b> <i>a</i></pre></div><div class=sample><pre><b>let</b> <i>b</i></pre></div>`, `[] []`},
		{"the lines of a form", `<div class=setting><span class=label>Name</span><input></div><div class=setting><span class=label>Town</span><input></div>`, `[] []`},
	})
}

func TestAreasAreFoundWithoutRoles(t *testing.T) {
	const veil = `position:fixed;inset:0;background:#0006`
	areas := modelOf(t, func(page pageModel) string {
		var told []string
		for _, area := range page.Areas {
			for _, e := range page.Elements {
				area.Commit = strings.Replace(area.Commit+" ", e.Ref+" ", e.Name, 1)
			}
			told = append(told, strings.TrimSpace(fmt.Sprintf("%s %q %d %s", area.Kind, area.Name, area.Layer, area.Commit)))
		}
		return strings.Join(told, "; ")
	})
	look(t, areas, [][3]string{
		{"a sidebar and a form", `<div class=sidebar style="width:150px"><p><a href=/a>Home</a><p><a href=/b>Team</a></div>
			<div><h2>Profile</h2><div><label>Name <input></label></div><div><button>Cancel</button><button>Save and close</button><button>Save</button></div></div>`,
			`navigation "" 0; form "Profile" 0 Save`},
		{"rival buttons", `<div><input aria-label=Sum><button>Save as draft</button><button>Submit for approval</button></div>`, `form "" 0`},
		{"a question over a dialog", `<div style="` + veil + `;z-index:9"><div><b>Discard it?</b><button>Keep</button><button>Throw away</button></div></div>
			<div style="` + veil + `;z-index:1"><div><b>New note</b><input><button>Create</button></div></div>`,
			`dialog "Discard it?" 2 Throw away; dialog "New note" 1 Create`},
		{"a frame's", `<nav><a href=/a>Home</a></nav><iframe srcdoc="<form><input><button>Go</button></form>"></iframe>`, `navigation "" 0; form "" 0 Go`},
	})
}

func TestASnapshotShowsARowOnce(t *testing.T) {
	rows := func(count int, row string) (html string) {
		for i := range count {
			html += strings.ReplaceAll(row, "#", fmt.Sprint(i+1))
		}
		return html
	}
	body := func(snapshot func(...string) string) string {
		_, text, _ := strings.Cut(snapshot(), "Interactive Elements:\n")
		lines := strings.Split(strings.TrimSpace(refs.ReplaceAllString(text, "@ ")), "\n")
		if len(lines) > 4 {
			lines = lines[:2]
		}
		return strings.Join(lines, "\n")
	}
	look(t, body, [][3]string{
		{"a short list", `<table>` + rows(2, `<tr><td>Lot #<td>#.50<td><button>Edit</button><button>Void</button>`),
			`@ [button]   "Edit" in row "Lot 1 | 1.50"` + "\n" + `@ [button]   "Void" in the same row` + "\n" +
				`@ [button]   "Edit" in row "Lot 2 | 2.50"` + "\n" + `@ [button]   "Void" in the same row`},
		{"like controls", `<table><tr><th>Team<th>Read<th>Write` + rows(2, `<tr><td>Crew #<td><button>Set</button><td><button>Set</button>`),
			`@ [button]   "Set" in column "Read" in row "Crew 1"` + "\n" + `@ [button]   "Set" in column "Write" in the same row` + "\n" +
				`@ [button]   "Set" in column "Read" in row "Crew 2"` + "\n" + `@ [button]   "Set" in column "Write" in the same row`},
		{"a long list", rows(20, `<div class=mail onclick=""><button>Pin</button> <b>Ada</b> <span class=subject>Plan #</span> <span>May #</span></div>`),
			`@ [clickable] "Plan 1" in row "Ada | May 1": @ [button] "Pin"` + "\n" + `@ "Plan 2" in row "Ada | May 2": @ "Pin"`},
		{"a plan of seats", `<svg width=500 height=100>` + rows(20, `<rect role=button aria-label="Seat #" x=#0 width=24 height=24 />`) + `</svg>`,
			`@ [button]   "Seat 1"` + "\n" + `@ [button]   "Seat 2"`},
		{"a chart", `<svg width=500 height=100>` + rows(40, `<rect x=#0 width=8 height=50 onclick="" />`) + `</svg>`,
			strings.Repeat(`@ [clickable] ""`+"\n", 3) + "[37 elements left out; narrow with --find or --selector]"},
	})
}

var refs = regexp.MustCompile(`@e\d+ +`)

func TestARunSetsDrawnWidgetsByTheirLabels(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<!doctype html><meta charset=utf-8><style>
		.line { display: flex; justify-content: space-between; width: 500px; padding: 8px } .pick, .toggle { position: relative; cursor: pointer }
		.toggle { width: 36px; height: 20px; border-radius: 10px; background: #bbb } .toggle div { width: 20px; height: 20px; border-radius: 50%; background: #fff }
		.toggle.active div { margin-left: 16px } .menu { display: none; position: absolute; background: #fff } .open .menu { display: block }</style>
		<div class=line><div>Spell check</div><div class="toggle active"><div></div></div></div>
		<div class=line><div>First day of the week</div><div class=pick><span>Monday</span> ▾<div class=menu><div>Sunday</div><div>Monday</div></div></div></div>
		<div class=line><div>Notes</div><p ondblclick="fetch('/opened')">Minutes</p></div>
		<script>onclick = ({target}) => {
			const toggle = target.closest(".toggle"), pick = target.closest(".pick")
			if (toggle) fetch("/spelling-" + toggle.classList.toggle("active"))
			pick?.classList.toggle("open")
			if (target.matches(".menu *")) fetch("/day-" + (pick.firstChild.textContent = target.textContent))
		}</script>`, "/spelling-false": "", "/day-Sunday": "", "/opened": ""})
	harness.Shared(t).Must("run", "--decider", "local", "--no-cache", "--url", site.URL("/"), "turn off spell check, set first day of the week to Sunday and double-click Minutes")
	for _, path := range []string{"/spelling-false", "/day-Sunday", "/opened"} {
		receivedOnce(t, site, path, url.Values{})
	}
}
