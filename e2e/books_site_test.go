package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// books is a small application of several pages, which notes every change that it is asked for.
type books struct {
	*harness.Site
	mu       sync.Mutex
	invoices []*invoice
	settings map[string]string
	// reports is the name of the side bar's link to the page that has "Fiscal year", and archive that of the other.
	reports, archive string
	writes           []string
}

type invoice struct{ number, customer, total, status, reference, reminders string }

const booksPageSize = 5

// newBooks serves invoices INV-0051 to INV-0062. Only INV-0052 is a draft, and only Harbour Cafe has two.
func newBooks(t *testing.T) *books {
	b := &books{Site: harness.NewSite(t, nil), settings: map[string]string{"name": "Marguerite Oyelaran", "digest": "on"}, reports: "Reports", archive: "Archive"}
	for i, customer := range strings.Split("Alder Mill,Birch Dairy,Harbour Cafe,Harbour Cafe,Elm Forge,Fir Lodge,Gorse Farm,Hazel Press,Ivy Court,Juniper Inn,Kelp Works,Larch Yard", ",") {
		b.invoices = append(b.invoices, &invoice{fmt.Sprintf("INV-00%d", 51+i), customer, fmt.Sprintf("$%d.50", 110+10*i), "Sent", "none", "on"})
	}
	b.invoices[1].status = "Draft"
	for pattern, page := range map[string]func(*http.Request) string{
		"/{$}": func(*http.Request) string { return "<h1>Home</h1><p>Good morning.</p>" }, "/invoices": b.invoiceList, "/customers": b.customerList,
		"/invoices/{number}": b.invoicePage, "/invoices/{number}/edit": b.invoiceForm, "/settings": b.settingsPage, "/places/{name}": b.place,
	} {
		b.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
			b.mu.Lock()
			defer b.mu.Unlock()
			_, _ = fmt.Fprintf(w, booksFrame, b.reports, b.archive, r.Form.Get("said"), page(r))
		})
	}
	for _, pattern := range []string{"POST /", "GET /leave", "GET /invoices/{number}/bin", "POST /invoices/{number}/{command}"} {
		b.HandleFunc(pattern, b.write)
	}
	return b
}

const booksFrame = `<!doctype html><meta charset=utf-8><title>Books</title>
<style>nav{float:left;width:150px} nav a,[role=menu] a{display:block;margin:6px} main{margin-left:170px} header{text-align:right} label{display:block}
[role=menu]{position:absolute;right:8px;background:#fff;border:1px solid}</style>
<header><button aria-haspopup=menu aria-expanded=false onclick="this.ariaExpanded = menu.hidden; menu.hidden = !menu.hidden">Account</button>
<div role=menu id=menu hidden><a role=menuitem href=/settings>Settings</a><a role=menuitem href=/leave>Log out</a></div></header>
<nav><a href=/>Home</a><a href=/invoices>Invoices</a><a href=/customers>Customers</a><a href=/places/%[2]s>%[2]s</a><a href=/places/%[1]s>%[1]s</a><a href=/leave>Log out</a></nav>
<main><p role=status>%[3]s</p>%[4]s</main>
<script>for (const tab of document.querySelectorAll('[role=tab]')) tab.onclick = () => {
	for (const other of tab.parentNode.children) document.getElementById(other.textContent).hidden = !(other.ariaSelected = other == tab)
}</script>`

// tabs takes names and contents in turn.
func tabs(parts ...string) string {
	var list, panels string
	for i := 0; i < len(parts); i += 2 {
		list += fmt.Sprintf(`<button role=tab aria-selected=%t>%s</button>`, i == 0, parts[i])
		panels += fmt.Sprintf(`<div role=tabpanel id=%s %s>%s</div>`, parts[i], attribute("hidden", i > 0), parts[i+1])
	}
	return "<div role=tablist>" + list + "</div>" + panels
}

func attribute(name string, present bool) string {
	if present {
		return name
	}
	return ""
}

func paged(r *http.Request, head string, rows []string) string {
	page, _ := strconv.Atoi(r.Form.Get("page"))
	from := min(page*booksPageSize, len(rows))
	to := min(from+booksPageSize, len(rows))
	html := "<table><thead><tr>" + head + "<tbody>" + strings.Join(rows[from:to], "") + "</table>"
	if to < len(rows) {
		html += fmt.Sprintf(`<a href="?page=%d&q=%s" rel=next>Next</a>`, page+1, r.Form.Get("q"))
	}
	return html
}

func (b *books) invoiceList(r *http.Request) string {
	var rows []string
	for _, in := range b.invoices {
		if !strings.Contains(strings.ToLower(in.number+" "+in.customer), strings.ToLower(r.Form.Get("q"))) {
			continue
		}
		row := fmt.Sprintf(`<tr><td><a href=/invoices/%[1]s>%[1]s</a><td>%[2]s<td>%[3]s<td>`, in.number, in.customer, in.status)
		if in.status == "Draft" {
			row += `<form method=post action=/invoices/` + in.number + `/approve><button>Approve</button></form>`
		}
		rows = append(rows, row)
	}
	return `<h1>Invoices</h1><form role=search><input type=search name=q aria-label="Search invoices" value="` + r.Form.Get("q") + `"></form>` +
		paged(r, "<th>Number<th>Customer<th>Status<th>Actions", rows)
}

func (b *books) customerList(r *http.Request) string {
	var rows []string
	for i, in := range slices.CompactFunc(slices.Clone(b.invoices), func(a, b *invoice) bool { return a.customer == b.customer }) {
		rows = append(rows, fmt.Sprintf(`<tr><td>%s<td>555-01%02d<td><form method=post action=/remind><button name=who value="%[1]s">Remind</button></form>`, in.customer, i))
	}
	return "<h1>Customers</h1>" + paged(r, "<th>Name<th>Phone<th>Actions", rows)
}

func (b *books) invoiceOf(r *http.Request) *invoice {
	return b.invoices[max(0, slices.IndexFunc(b.invoices, func(in *invoice) bool { return in.number == r.PathValue("number") }))]
}

func (b *books) invoicePage(r *http.Request) string {
	in := b.invoiceOf(r)
	facts := fmt.Sprintf(`<dl><dt>Customer<dd>%s<dt>Total<dd>%s<dt>Status<dd>%s<dt>Reference<dd>%s</dl>`, in.customer, in.total, in.status, in.reference)
	return fmt.Sprintf(`<h1>Invoice %s</h1><a href=/invoices/%[1]s/edit>Edit</a> <a href=/invoices/%[1]s/bin>Delete</a>
		<form method=post action=/invoices/%[1]s/void onsubmit="return confirm('Void this invoice?')"><button>Void</button></form>
		<form method=post action=/invoices/%[1]s/file><button>File away</button></form>`, in.number) + tabs("Details", facts, "Activity", "<p>Opened by the customer.</p>")
}

func (b *books) invoiceForm(r *http.Request) string {
	in := b.invoiceOf(r)
	return fmt.Sprintf(`<h1>Edit invoice</h1><p>%s</p><form method=post action=/invoices/%[1]s/save><label>Reference <input name=reference value="%s"></label>
		<label><input type=checkbox name=reminders %s> Send reminders</label><button>Save</button></form>`, in.number, in.reference, attribute("checked", in.reminders != ""))
}

func (b *books) settingsPage(*http.Request) string {
	return "<h1>Settings</h1>" + tabs(
		"Profile", `<form method=post action=/settings/profile><label>Display name <input name=name value="`+b.settings["name"]+`"></label><button>Save</button></form>`,
		"Notifications", `<form method=post action=/settings/notifications><label><input type=checkbox name=digest `+attribute("checked", b.settings["digest"] != "")+`> Weekly digest</label><button>Save</button></form>`)
}

func (b *books) place(r *http.Request) string {
	if r.PathValue("name") != b.reports {
		return "<h1>" + b.archive + "</h1><p>Nothing is kept here.</p>"
	}
	return "<h1>" + b.reports + `</h1><form method=post action=/year><label>Fiscal year <select name=year><option>2025<option>2026</select></label><button>Save</button></form>`
}

func (b *books) write(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	noted := r.URL.Path
	for _, name := range slices.Sorted(maps.Keys(r.PostForm)) {
		noted += " " + name + "=" + r.PostForm.Get(name)
	}
	b.writes = append(b.writes, noted)
	in, next := b.invoiceOf(r), "/?said=Saved"
	switch cmp.Or(r.PathValue("command"), r.URL.Path) {
	case "save":
		in.reference, in.reminders, next = r.Form.Get("reference"), r.Form.Get("reminders"), "/invoices/"+in.number+"?said=Invoice+saved"
	case "void":
		in.status, next = "Void", "/invoices?said=Invoice+voided"
	case "file": // as a mail program does, it moves on to another record
		next = "/invoices/INV-0051?said=" + in.number + "+filed"
	case "/settings/notifications":
		b.settings["digest"] = r.Form.Get("digest")
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
}

// wantWrites tests the changes that were asked for since it was last called.
func (b *books) wantWrites(t *testing.T, result harness.Result, want ...string) {
	t.Helper()
	b.mu.Lock()
	defer b.mu.Unlock()
	if !slices.Equal(b.writes, want) {
		t.Errorf("the site was asked for %q, want %q: %s", b.writes, want, result)
	}
	b.writes = nil
}

// change alters the application between two runs.
func (b *books) change(alter func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	alter()
}
