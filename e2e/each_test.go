package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestEachWorksThroughEveryPageOfAList(t *testing.T) {
	b, saved := newBooks(t), filepath.Join(t.TempDir(), "saved.yaml")
	plan := stepsFile(t, `{each: Invoices, where: {Number: "> 52 and < 55 or >= 62", Status: "{status}"}, as: voided, do: [{read: Total, as: total}, click: Void, dialog: accept]}`,
		`answer: "{voided} invoices"`)
	result := harness.Shared(t).Expect("decider_done", "--allow-dangerous", "--url", b.URL("/"), "--plan", plan, "--var", "status=sent", "--save-plan", saved)
	b.wantWrites(t, result, "/invoices/INV-0053/void", "/invoices/INV-0054/void", "/invoices/INV-0062/void")
	wantAll(t, result.Stdout, `"total":["$130.50","$140.50","$220.50"]`, `"Customer":"Larch Yard"`, `"answer":"3 invoices"`, `"words":"INV-0053; INV-0054; INV-0062"`)
	if content, _ := os.ReadFile(saved); strings.Contains(string(content), "INV-") || !strings.Contains(string(content), "each: Invoices") {
		t.Errorf("want the plan with its each, and no record: %s", content)
	}

	t.Log("with none left, there is nothing to do")
	b.wantWrites(t, harness.Shared(t).Expect("decider_done", "--allow-dangerous", "--url", b.URL("/"), "--plan", saved, "--var", "status=Sent or Draft"))
}

// newKeyring serves cards that a script draws three at a time, and draws again after each deletion.
func newKeyring(t *testing.T, keys ...string) *harness.Site {
	site := harness.NewSite(t, harness.Pages{"/": fmt.Sprintf(`<h1>Access</h1><h2>API keys</h2><div id=keys></div><button id=more>Load more</button><script>
		let all = ["%s"].map((key, id) => [id, ...key.split("/")]), shown = 3
		function draw() {
			keys.innerHTML = all.slice(0, shown).map(([id, name, made]) =>
				'<div class=key-row><div><div class=key-name>' + name + '</div><div class=key-meta>Created ' + made + ' · Used 2h ago</div></div><button onclick=drop(' + id + ')>Revoke</button></div>').join("")
			more.hidden = shown >= all.length
		}
		async function drop(id) { await fetch("/revoke?id=" + id, {method: "POST"}); all = all.filter(key => key[0] != id); draw() }
		more.onclick = () => { shown += 3; draw() }
		draw()</script>`, strings.Join(keys, `","`))})
	site.HandleFunc("POST /revoke", func(http.ResponseWriter, *http.Request) {})
	return site
}

func revoked(site *harness.Site) (ids []string) {
	for _, request := range site.Received("/revoke") {
		ids = append(ids, request.Form.Get("id"))
	}
	return ids
}

func TestEachComparesDatesOnCardsThatGoAsItWorks(t *testing.T) {
	site := newKeyring(t, "Deploy/Dec 31, 2025", "Backup/Jan 1, 2026", "Twin/Mar 2, 2024", "Twin/Mar 2, 2024", "Deploy old/Feb 9, 2026", "Metrics/Sep 9, 2025")
	result := runPlan(t, "decider_done", site.URL("/"), `{each: API keys, where: {Created: "< 2026"}, do: [click: Revoke]}`)
	if got := revoked(site); !slices.Equal(got, []string{"0", "2", "3", "5"}) {
		t.Errorf("the keys %v were revoked: %s", got, result)
	}
}

func TestEachDoesNothingWhereItCannotCompare(t *testing.T) {
	site := newKeyring(t, "Deploy/Dec 31, 2025", "Backup/last spring", "Metrics/Sep 9, 2025")
	for where, want := range map[string]string{`{Created: "< 2026-01-01"}`: "last spring", `{Expires: "< 2026"}`: "no column"} {
		result := runPlan(t, "abstained", site.URL("/"), `{each: API keys, where: `+where+`, do: [click: Revoke]}`)
		if wantAll(t, result.Detail, want); len(revoked(site)) > 0 {
			t.Errorf("keys were revoked: %s", result)
		}
	}
}

// newItems serves rows of "name/state", two a page, under a pager that a script expression draws.
func newItems(t *testing.T, pager string, rows ...string) *harness.Site {
	site := harness.NewSite(t, harness.Pages{"/elsewhere": "<h1>Session ended</h1>", "/": fmt.Sprintf(`<h1>Items</h1><table><thead><tr><th>Name<th>State<th>Actions<tbody id=rows></table><p id=foot></p><script>
		let all = ["%s"], at = 0, per = 2
		const way = (name, to, off) => "<button " + (off ? "disabled" : "") + ' onclick="' + to + '">' + name + "</button> "
		function draw() {
			rows.innerHTML = all.map((row, id) => "<tr><td>" + row.replace("/", "<td>") + "<td>" + way("Revoke", "drop(" + id + ")")).slice(at * per, at * per + per).join("")
			foot.innerHTML = %s
		}
		async function drop(id) { await fetch("/revoke?id=" + id, {method: "POST"}); document.title = id; foot.after("Revoked " + id + ". ") }
		draw()</script>`, strings.Join(rows, `","`), pager)})
	site.HandleFunc("POST /revoke", func(http.ResponseWriter, *http.Request) {})
	return site
}

func TestEachDoesAllOfAListOrNone(t *testing.T) {
	paged := func(turn string) string {
		return `way("Previous", "at--; draw()", at == 0) + way("Next", "` + turn + `", at * per + per >= all.length)`
	}
	rows := []string{"Ash/Draft", "Elm/Sent", "Fir/Draft", "Oak/Sent"}
	for name, c := range map[string]struct {
		pager, says string
		rows, want  []string
	}{
		"numbers":                    {pager: `[0, 1].map(i => way(i + 1, "at = " + i + "; draw()").replace("<button", i == at ? "<button aria-current=page" : "<button")).join("")`},
		"a window of numbers":        {pager: `[at - 1, at, at + 1].filter(i => i >= 0 && i < 4).map(i => i == at ? "<b>" + (i + 1) + "</b> " : way(i + 1, "at = " + i + "; draw()")).join("")`, rows: slices.Concat(rows[1:2], rows[3:], []string{"Bay/Sent", "Box/Sent", "Gum/Sent", "Yew/Sent"}, rows[:1], rows[2:3]), want: []string{"6", "7"}},
		"numbers with no mark":       {pager: `[0, 1].map(i => way(i + 1, "at = " + i + "; draw()")).join("")`, says: "nothing shows which control"},
		"a page that comes empty":    {pager: `way("Next", "fetch('/gone').then(() => rows.innerHTML = '')")`, says: "its next page did not come"},
		"a page that is another":     {pager: `"<a href=/elsewhere>Next</a>"`, says: "its next page did not come"},
		"show all":                   {pager: `per == 2 ? way("Show all 4", "per = 9; draw()") : ""`},
		"a late page":                {pager: paged("setTimeout(() => { at++; draw() }, 900)")},
		"a lost page":                {pager: paged("fetch('/gone')"), says: "its next page did not come"},
		"a page lost without a sign": {pager: `way("Next", "fetch('/gone')")`, says: "its next page did not come"},
		"a page that is an error":    {pager: `"<a href=/gone>Next</a>"`, says: "its next page did not come"},
		"a page short of the count":  {pager: `"Page 1 of 2 " + way("Next", "")`, says: "Page 1 of 2"},
		"Next that stays on":         {pager: `way("Previous", "at = 0; draw()") + way("Next", "at = 1; draw()")`},
		"Next after a short page":    {pager: `way("Previous", "at = 0; draw()") + way("Next", "fetch('/'); at = 1; draw()")`, rows: rows[:3]},
		"a count of pages alone":     {pager: `"Page 1 of 2"`, says: "Page 1 of 2"},
		"no way on":                  {pager: `"Showing 1-2 of 4"`, says: "only 2 of the list's records"},
		"a lookalike":                {pager: paged("at++; draw()"), says: "nothing tells", rows: []string{"Sent/Draft", "Elm/Sent", "Fir/Sent", "Draft/Sent"}},
		"twins far away":             {pager: paged("at++; draw()"), says: "nothing tells", rows: []string{"Ash/Draft", "Elm/Sent", "Fir/Sent", "Ash/Draft"}},
	} {
		t.Run(name, func(t *testing.T) {
			if c.rows == nil {
				c.rows = rows
			}
			site := newItems(t, c.pager, c.rows...)
			result := harness.Shared(t).Run("--allow-dangerous", "--url", site.URL("/"), "--plan", stepsFile(t, `{each: Items, where: {State: Draft}, do: [click: Revoke]}`))
			want := c.want
			if want == nil && c.says == "" {
				want = []string{"0", "2"}
			}
			if result.Success != (c.says == "") || !strings.Contains(result.Detail, c.says) || !slices.Equal(revoked(site), want) {
				t.Errorf("revoked %v, want %v and %q: %s", revoked(site), want, c.says, result)
			}
		})
	}
}

func TestNumbersThatAreNoPagerAreLeftAlone(t *testing.T) {
	numbers := func(mark string) string {
		return `[1, 2, 3].map(i => way(i, "drop(" + i + ")").replace("<button", i == 1 ? "<button ` + mark + `" : "<button")).join("")`
	}
	for _, pager := range []string{
		`"Rate this page: " + ` + numbers("aria-pressed=true"),
		`"<span role=group aria-label=Quantity>" + ` + numbers("disabled") + ` + "</span>"`,
		numbers("aria-current=step"),
	} {
		site := newItems(t, pager, "Ash/Draft", "Elm/Sent")
		runPlan(t, "decider_done", site.URL("/"), `{each: Items, as: all}`)
		if result := runPlan(t, "target_missing", site.URL("/"), `find: Oak`); len(revoked(site)) > 0 {
			t.Errorf("numbers were pressed: %s", result)
		}
	}
}

func TestARecordIsLookedForOnNumberedPages(t *testing.T) {
	site := newItems(t, `[0, 1].map(i => i == at ? "<b>" + (i + 1) + "</b> " : way(i + 1, "at = " + i + "; draw()")).join("")`, "Ash/Draft", "Elm/Sent", "Fir/Draft", "Oak/Sent")
	result := harness.Shared(t).Expect("decider_done", "--allow-dangerous", "--url", site.URL("/"), "--plan", stepsFile(t, `find: Oak`, `click: Revoke`))
	if !slices.Equal(revoked(site), []string{"3"}) {
		t.Errorf("revoked %v: %s", revoked(site), result)
	}
}
