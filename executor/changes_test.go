package executor_test

import (
	"testing"

	"github.com/saccade-run/saccade/services/words"
)

func TestAReceiptSaysWhatHappened(t *testing.T) {
	t.Parallel()
	button := func(script string) string { return `<button id=f onclick="` + script + `">Go</button>` }
	const veil = `position:fixed;inset:0;background:#0006`
	const trees = `<table id=t><tr><td>Oak<td>1<tr><td>Elm<td>2<tr><td>Ash<td>3</table>`
	seeEach(t, func(p *page) string { return words.Receipt(p.do(click(theField))) }, []sight{
		{"a dialog", button("d.showModal()") + `<dialog id=d><h2>Delete invoice</h2></dialog>`, `dialog "Delete invoice" opened`},
		{"one with no role", button("d.hidden = false") + `<div id=d hidden style="` + veil + `"><div><b>Rename</b><input></div></div>`, `dialog "Rename" opened`},
		{"its closing", `<div id=d style="` + veil + `"><b>Rename</b>` + button("d.remove()") + `</div>`, `dialog "Rename" closed`},
		{"a switch", drawnWidgets + line("Spell check", `<div id=f class="pill up" onclick="className = 'pill'"><i></i></div>`), `"Spell check" is now off`},
		{"a tab", `<div class=tabs><button class=active>One</button><button id=f onclick="previousElementSibling.className = ''; className = 'active'">Two</button></div>`, `tab "Two" is now selected`},
		{"an option", drawnWidgets + `<div class=open>` + line("Size", `<div class=pick><div class=shown><span id=s>S</span> ▾</div><div class=menu><div>S</div><div id=f onclick="s.textContent = 'L'">L</div></div></div>`) + `</div>`, `the page now shows "L"`},
		{"a new row", trees + button("t.insertRow().innerHTML = '<td>Fir<td>4'"), `row added: "Fir"`},
		{"a row less in a table drawn anew", trees + button("t.innerHTML = t.innerHTML.replace(/<tr><td>Elm.*?tr>/, '')"), `row removed: "Elm"`},
		{"a row's text", trees + button("t.innerHTML = t.innerHTML.replace('>2', '>Felled')"), `row changed: "Elm"; the page now shows "Felled"`},
		{"a row less where the records move up", trees + button("for (i of [0, 1]) for (j of [0, 1]) t.rows[i].cells[j].firstChild.data = t.rows[i + 1].cells[j].textContent; t.deleteRow(2)"), `row removed: "Oak"`},
		{"another order in the same rows", trees + button("[...t.rows].map(r => [...r.cells].map(c => c.textContent)).reverse().forEach((r, i) => r.forEach((c, j) => t.rows[i].cells[j].textContent = c))"), `3 rows reordered`},
		{"another order", trees + button("t.innerHTML = [...t.rows].reverse().map(r => r.outerHTML).join('')"), `3 rows reordered`},
		{"another view", `<main id=m><h1>Inbox</h1></main>` + button("m.innerHTML = '<h1>Settings</h1><p>Theme'"), `the page now shows "Settings"`},
		{"text that goes", `<p id=n>Cookies are used</p>` + button("n.remove()"), `"Cookies are used" is gone`},
		{"a new key", `<p id=n></p>` + button("n.textContent = 'Copy sk9f8a7d6e5c4b now'"), `the page now shows "Copy…"`},
		{"a new password", `<p id=n></p>` + button("n.textContent = 'Your password is maple'"), `the page now shows "Your password is…"`},
	})
}

func TestARefOutlivesWhatNobodyWouldNotice(t *testing.T) {
	const listen = `<script>document.onclick = e => got(e.target.textContent)</script>`
	const app = `<div id=app><div class=sidebar><p onclick="">Inbox<p onclick="">Go<p onclick="">Sent</div><div id=pane><b id=n>Order 1</b><div id=bar><button>Void</button></div></div></div>` + listen
	const swapping = `<table><tr><td>Oak<td>Feb 23<td><button>Go</button><tr><td>Elm<td>Feb 23<td><button>Go</button></table>` + listen
	face(t, []hazard{
		{name: "a page drawn anew", html: app, on: "Void", cue: `app.innerHTML = app.innerHTML`, want: []string{"Void"}},
		{name: "a sidebar beside another record", html: app, cue: `app.innerHTML = app.innerHTML.replace("Order 1", "Order 2")`, want: []string{"Go"}},
		{name: "a button of another record", html: app, on: "Void", cue: `app.innerHTML = app.innerHTML.replace("Order 1", "Order 2")`, ends: "stale"},
		{name: "a bar drawn anew for another record", html: app, on: "Void", cue: `bar.innerHTML = bar.innerHTML; n.textContent = "Order 2"`, ends: "stale"},
		{name: "a form that holds another record", html: `<div id=app><input value=Ada><button>Go</button></div>` + listen, cue: `app.innerHTML = app.innerHTML.replace("Ada", "Bob")`, ends: "stale"},
		{name: "a question asked again", html: `<div id=app><div role=dialog>Sure? <button>Go</button></div></div>` + listen, cue: `app.innerHTML = app.innerHTML`, ends: "stale"},
		{name: "another question in the same dialog", html: `<div role=dialog><p id=q>Fell the oak?</p><button>Go</button><button>No</button></div>` + listen, cue: `q.textContent = "Fell the elm?"`, ends: "stale"},
		{name: "a question that counts down", html: `<div role=dialog><p id=q>Leave in 9 s?</p><button>Go</button><button>No</button></div>` + listen, cue: `q.textContent = "Leave in 8 s?"`, want: []string{"Go"}},
		{name: "another picture", html: `<button id=b>👍 Go</button>` + listen, cue: `b.textContent = "👎 Go"`, ends: "stale"},
		{name: "a date swapped for buttons", html: swapping, cue: `document.querySelector("tr").onpointermove = e => e.currentTarget.cells[1].innerHTML = "<button>Archive</button>"`, want: []string{"Go"}},
		{name: "a title swapped under the pointer", html: swapping, cue: `document.querySelector("tr").onpointermove = e => e.currentTarget.cells[0].textContent = "Ash"`, ends: "stale"},
		{name: "a row recycled for one of the same title", html: `<div class=mail onclick=""><b id=n>Ines</b> <span class=subject>Go on holiday</span> <span>Feb 23</span></div>` + listen, on: "Go on holiday", cue: `n.textContent = "Omar"`, ends: "stale"},
	})
}
