package executor_test

import (
	"fmt"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// drawnWidgets styles the controls that have no markup of their own.
const drawnWidgets = `<style>
	.line { display: flex; justify-content: space-between; width: 500px; padding: 6px }
	.pill { position: relative; width: 36px; height: 20px; border-radius: 10px; background: #bbb; cursor: pointer }
	.pill i, .pill.bare::after { content: ""; position: absolute; left: 2px; top: 2px; width: 16px; height: 16px; border-radius: 50%; background: #fff }
	.pill.up i, .pill.on i, .pill.bare.up::after { transform: translateX(16px) }
	.box { width: 14px; height: 14px; border: 1px solid; cursor: pointer; line-height: 14px }
	.pick { position: relative; width: 150px; cursor: pointer } .shown { border: 1px solid; padding: 4px }
	.menu { display: none; position: absolute; z-index: 1; width: 100%; background: #fff } .open .menu { display: block }
	.strip { display: flex; cursor: auto } .strip * { padding: 6px; cursor: pointer }
</style>`

const tickMark = `<svg viewBox="0 0 24 24" fill=none stroke=#fff stroke-width=3><path d="M4 13l5 5L20 6"/></svg>`

func line(label, control string) string {
	return `<div class=line><div>` + label + `</div>` + control + `</div>`
}

func dropdown(shown string, options ...string) string {
	return `<div class=pick id=f><div class=shown><span>` + shown + `</span> ▾</div><div class=menu><div>` + strings.Join(options, "</div><div>") + `</div></div></div>`
}

var asSeen = eachShown(func(e *saccadev1.Element) string {
	seen := strings.TrimSpace(e.GetRole() + " " + e.GetName())
	var options []string
	for _, option := range e.GetOptions() {
		options = append(options, option.GetLabel())
	}
	for _, fact := range [][2]string{{"=", e.GetValue()}, {"of ", strings.Join(options, "/")}, {"as ", e.GetFormat()}, {"- ", e.GetDescription()}} {
		if fact[1] != "" {
			seen += " " + fact[0] + fact[1]
		}
	}
	if e.Checked != nil {
		seen += fmt.Sprintf(" (%t)", e.GetChecked())
	}
	if e.GetSelected() {
		seen += " (selected)"
	}
	return seen
})

func TestDrawnTogglesAreSeenWithTheirState(t *testing.T) {
	t.Parallel()
	seeEach(t, asSeen, []sight{
		{"by the knob", drawnWidgets + line("Spelling", `<div class="pill up"><i></i></div>`) + line("Sounds", `<div class=pill><i></i></div>`), "switch Spelling (true); switch Sounds (false)"},
		{"by a knob that a style draws", drawnWidgets + line("Spelling", `<div class="pill bare up"></div>`) + line("Sounds", `<div class="pill bare"></div>`), "switch Spelling (true); switch Sounds (false)"},
		{"with a description", drawnWidgets + line("<div>Spelling</div><small>Underline mistakes.</small>", `<div class="pill on"><i></i></div>`), "switch Spelling - Underline mistakes. (true)"},
		{"whose class and knob disagree", drawnWidgets + line("Spelling", `<div class="pill active"><i></i></div>`), "switch Spelling"},
		{"in a flat grid", drawnWidgets + `<div style="display:grid;grid-template-columns:200px 50px"><span>Mail</span><div class="pill up"><i></i></div><span>Post</span><div class=pill><i></i></div></div>`, "switch Mail (true); switch Post (false)"},
		{"boxes", drawnWidgets + line("Milk", `<div class=box>✓</div>`) + line("Sugar", `<div class=box></div>`), "checkbox Milk (true); checkbox Sugar (false)"},
		{"a drawn mark, by the empty frame of its like", drawnWidgets + line("Milk", `<div class=box style="background:blue">`+tickMark+`</div>`) + line("Sugar", `<div class=box></div>`), "checkbox Milk (true); checkbox Sugar (false)"},
		{"a white mark on white", drawnWidgets + line("Milk", `<div class=box>`+tickMark+`</div>`), "checkbox Milk (false)"},
		{"by an icon font", `<div onclick=""><i class=material-icons>check_box</i> Milk</div>`, "checkbox Milk (true)"},
		{"beside a word for its state", drawnWidgets + line("Spelling", `<div style="display:flex"><span>Enabled</span><div class="pill up"><i></i></div></div>`), "switch Spelling (true)"},
		{"right to left, and not mirrored", drawnWidgets + `<div dir=rtl>` + line("Spelling", `<div class=pill><i></i></div>`) + `</div>`, "switch Spelling"},
		{"stars", `<p>Oak <button class=fav>★</button><p>Elm <button class=fav>☆</button>`, "button Star (true); button Star (false)"},
		{"no badge or swatch", drawnWidgets + `<div class=pill style="width:60px">New</div><div class=box style="background:red"></div>`, "clickable New; clickable"},
	})
}

func TestDropdownsAndStripsAreSeen(t *testing.T) {
	t.Parallel()
	seeEach(t, asSeen, []sight{
		{"a dropdown", drawnWidgets + line("First day", dropdown("Monday", "Sunday", "Monday")), "combobox First day =Monday of Sunday/Monday"},
		{"an open one", drawnWidgets + `<div class=open>` + line("First day", dropdown("Monday", "Sunday", "Monday")) + `</div>`, "combobox First day =Monday; option Sunday; option Monday"},
		{"a menu of commands", drawnWidgets + dropdown("Actions", "Copy", "Move"), "button Actions"},
		{"a button before its question", `<button>Archive</button><dialog><button>Cancel</button><button>Archive</button></dialog>`, "button Archive"},
		{"a choice beside its field", `<label for=c>Currency</label><div style="border:1px solid;width:200px"><input id=c role=combobox style="border:0;width:4px"><span>Euro</span></div>`, "combobox Currency =Euro"},
		{"tabs, and a sidebar", drawnWidgets + `<div class="strip tabs"><b class="tab active">Inbox</b><b class=tab>Sent</b></div><div style="cursor:auto"><p class=entry onclick="">Inbox<p class="entry current" onclick="">Sent</div>`,
			"tab Inbox (selected); tab Sent; clickable Inbox; clickable Sent (selected)"},
		{"tabs by their underline", `<div><button style="border:0">One</button><button style="border:0;border-bottom:2px solid blue">Two</button><button style="border:0">Three</button></div>`, "tab One; tab Two (selected); tab Three"},
		{"segments", `<div class=segmented><button>Day</button><button class=active>Week</button></div>`, "radio Day (false); radio Week (true)"},
		{"segments by what slides behind them", `<div style="position:relative;display:flex"><div style="position:absolute;left:60px;width:60px;height:20px;background:#ccc"></div><button style="width:60px">Day</button><button style="width:60px">Week</button></div>`, "radio Day (false); radio Week (true)"},
		{"a tab with its cross", `<div role=tab>Notes<span class=tab-close title="Close Notes">×</span></div>`, "tab Notes; clickable Close Notes"},
		{"chips", drawnWidgets + `<div class=strip><b class="chip selected">Tea</b><b class="chip selected">Rum</b><b class=chip>Gin</b></div>`, "button Tea (true); button Rum (true); button Gin (false)"},
		{"pills that stand apart", `<style>b { border: 1px solid; border-radius: 20px; margin: 6px; cursor: pointer }</style><div><b class="x active">Tea</b><b class=x>Gin</b></div>`, "button Tea (true); button Gin (false)"},
		{"a choice after its label", `<div onclick="">Sort: Newest ▾</div>`, "combobox Sort =Sort: Newest"},
		{"a choice that is called a text box", `<span role=combobox aria-label=Space><span role=textbox aria-readonly=true>Help</span></span>`, "combobox Space =Help"},
		{"a slider and its handle", `<div class=ui-slider onclick="" style="width:200px;height:10px"><span tabindex=0 class=ui-slider-handle style="display:block;width:10px;height:10px"></span></div>`, "slider"},
		{"no main action", `<div><button>Cancel</button><button>Draft</button><button class=main style="background:blue">Save</button></div>`, "button Cancel; button Draft; button Save"},
	})
}

func TestLabelsAreReadFromTheLayout(t *testing.T) {
	t.Parallel()
	seeEach(t, asSeen, []sight{
		{"a format is no label", `<div><div>Due date *</div><input placeholder="YYYY-MM-DD"></div>`, "textbox Due date as YYYY-MM-DD"},
		{"nor is a prompt, under a label", `<div><label>Title</label><br><input placeholder="Optional"></div>`, "textbox Title"},
		{"labels in a row above", `<div style="display:grid;grid-template-columns:200px 200px"><div>City</div><div>Zip</div><input><input></div>`, "textbox City; textbox Zip"},
		{"labels in a column beside", `<style>p, input { display: block; height: 20px; margin: 4px; box-sizing: border-box }</style><div style="display:flex"><div><p>City<p>Zip</div><div><input><input></div></div>`, "textbox City; textbox Zip"},
		{"no prefix of the value", `<div>Website</div><div><span>https://</span><input></div>`, "textbox Website"},
		{"drawn over its field", `<div style="position:relative"><input style="height:30px"><span style="position:absolute;left:8px;top:8px">Email</span></div>`, "textbox Email"},
		{"in a form whose fields hide its methods", `<form><h2>Search</h2><div>Most</div><input name=matches><div>Kids</div><input name=children></form>`, "textbox Most; textbox Kids"},
		{"a ligature", `<button><span class=material-icons>add</span> New</button><button><i style="font-family:Material Icons">delete</i></button>`, "button New; button Delete"},
		{"emoji", `<button>📥 Inbox</button><button>🗑️</button><button>🦊</button>`, "button Inbox; button Delete; button 🦊"},
		{"a cross that multiplies", `<p><button>÷</button><button>×</button><p><button>×</button>`, "button ÷; button ×; button Close"},
	})
}

func TestIconsAreNamedFromTheirDrawing(t *testing.T) {
	t.Parallel()
	icon := func(path string) string {
		return `<button class="css-1q2w3e kXzvQp"><svg width=18 height=18 viewBox="0 0 24 24" fill=none stroke=black stroke-width=2><path d="` + path + `"/></svg></button>`
	}
	seeEach(t, eachShown(func(e *saccadev1.Element) string { return e.GetName() + "/" + e.GetHint() }), []sight{
		{"plus", icon("M4 12h16M12 4v16"), "Add/plus"},
		{"cross", icon("M5 5l14 14M19 5L5 19"), "Close/close"},
		{"dots", icon("M11 5h2v1h-2zM11 12h2v1h-2zM11 19h2v1h-2z"), "More/dots"},
		{"pencil", icon("M3 21l1-5L17 3l4 4L8 20z"), "Edit/pencil"},
		{"bin", icon("M3 6h18M5.500 6v16h13V6M9 6V2h6v4"), "Delete/trash"},
		{"a house", icon("M4 21V10l8-7 8 7v11z"), "/"},
	})
}

func TestTwinsAreToldApartByTheirPictures(t *testing.T) {
	t.Parallel()
	seeEach(t, eachShown(func(e *saccadev1.Element) string { return e.GetName() + "/" + e.GetHint() }), []sight{
		{"emoji", `<button>👍 Vote</button><button>👎 Vote</button><button>📥 Inbox</button>`, "Vote/👍; Vote/👎; Inbox/"},
		{"arrows", `<button>Price ↑</button><button>Price ↓</button>`, "Price ↑/; Price ↓/"},
	})
}

func TestRowsAreListedByTheirTitles(t *testing.T) {
	t.Parallel()
	const table = `<style>tr:hover { background: #eee }</style><table><tr data-id=1><td>3 May 2030<td>Hotel<tr data-id=2><td>4 May 2030<td>Ferry</table>`
	seeEach(t, rolesAndNames, []sight{
		{"whose listener is the document's", table + `<script>document.onclick = () => {}</script>`, "clickable Hotel; clickable Ferry"},
		{"to which nobody listens", table, ""},
		{"by their subject", `<div onclick="" class=mail><b>Ines</b> <span class=subject>Lunch on Friday</span> <span>Feb 23</span></div>`, "clickable Lunch on Friday"},
		{"without the grips of their columns", `<table><tr><th>Tree<div onclick="" style="cursor:col-resize;width:4px;height:20px"></div></table>`, ""},
	})
}

func TestBadgesAreNoMessages(t *testing.T) {
	t.Parallel()
	const patch = ` style="background:#fdd;border-radius:8px;padding:2px 8px"`
	seeEach(t, func(p *page) string {
		var texts []string
		for _, message := range p.capture().GetMessages() {
			texts = append(texts, message.GetText())
		}
		return strings.Join(texts, "; ")
	}, []sight{
		{"a state", `<h1>Invoice 7</h1><span class="status danger"` + patch + `>Overdue</span>`, ""},
		{"settings for notifications", `<div class=notification-channels>Desktop and mail</div>`, ""},
		{"an error on a patch", `<span class=error` + patch + `>Wrong code</span>`, "Wrong code"},
	})
}

func TestCheckWorksDrawnToggles(t *testing.T) {
	on := check(theField, true)
	pill := func(class, script string) string {
		return drawnWidgets + `<div id=all>` + line("Sounds", `<div id=f class="pill `+class+`" onclick="`+script+`"><i></i></div>`) +
			`</div><script>model = () => f.className</script>`
	}
	enterEach(t, []entry{
		{"off", pill("", "classList.toggle('up')"), on, "", "pill up"},
		{"on already", pill("up", "classList.toggle('up')"), on, "", "pill up"},
		{"sliding", `<style>i, ::after { transition: .2s }</style>` + pill("bare", "classList.toggle('up')"), on, "", "pill bare up"},
		{"drawn anew", pill("", "classList.add('up'); all.innerHTML = all.innerHTML"), on, "", "pill up"},
		{"a box that gets a drawing", drawnWidgets + line("Milk", `<div id=f class=box onclick="style.background = 'blue'; this.append(t.content); model = 'ticked'"></div>`) + `<template id=t>` + tickMark + `</template>`, on, "", "ticked"},
		{"stuck", pill("", ""), on, "failed", "pill "},
		{"of unknown state", pill("active", "classList.toggle('active')"), on, "refused (wrong_kind)", "pill active"},
		{"in a row that does something else", drawnWidgets + `<div id=f class=line style="cursor:pointer" onclick="event.target == b ? b.textContent = '✓' : model = 'opened'">
			<div class=checkbox style="width:14px;height:14px;border:1px solid" id=b></div><div style="flex:1">Buy milk</div></div><script>model = () => b.textContent</script>`, on, "", "✓"},
	})
}

func TestSelectWorksDrawnDropdowns(t *testing.T) {
	pick := func(option string) *saccadev1.Action { return choose(theField, option) }
	menu := func(onChoice string, options ...string) string {
		return drawnWidgets + `<div id=all>` + line("Size", dropdown(options[0], options...)) + `</div><script>
			model = () => f.querySelector("span").textContent + (f.matches(".open") ? ", open" : "")
			all.onclick = ({target}) => { f.classList.toggle("open"); const shown = f.querySelector("span"); if (target.matches(".menu *")) { ` + onChoice + ` } }</script>`
	}
	sizes := func(onChoice string) string { return menu(onChoice, "Small", "Large", "Extra large") }
	const show = `shown.textContent = target.textContent`
	const suggesting = `<input id=f value=Bern><script>model = () => f.value + (window.picked ? "!" : "")
		f.oninput = () => setTimeout(() => {
			window.list?.remove()
			document.body.insertAdjacentHTML("beforeend", "<ul id=list style='position:absolute;margin:0'>" + ["Porto Alegre", "Porto"].filter(c => c.startsWith(f.value)).map(c => "<li>" + c).join("") + "</ul>")
			list.onclick = ({target}) => { f.value = picked = target.textContent; list.remove() }
		}, 50)</script>`
	const windowed = `<div id=f role=listbox style="height:90px;overflow:auto;position:relative"><div id=inner style="height:1200px"></div></div><script>
		(f.onscroll = () => inner.innerHTML = [0, 1, 2, 3].map(i => i + (f.scrollTop / 30 | 0)).filter(n => n < 40).map(n =>
			"<div role=option aria-selected=" + (window.model == "Bay " + n) + " style='position:absolute;height:30px;top:" + n * 30 + "px'>Bay " + n + "</div>").join(""))()
		f.onclick = ({target}) => { model = target.textContent; f.onscroll() }</script>`
	enterEach(t, []entry{
		{"its own list", sizes(show), pick("Large"), "", "Large"},
		{"drawn anew", sizes(show + `; all.innerHTML = all.innerHTML`), pick("Large"), "", "Large"},
		{"no such option", sizes(show), pick("Huge"), "failed", "Small"},
		{"deaf", sizes(""), pick("Large"), "failed", "Small"},
		{"taking another", sizes(`shown.textContent = "Extra large"`), pick("Large"), "failed", "Extra large"},
		{"deaf to another sign", menu("", "A+", "A-"), pick("A-"), "failed", "A+"},
		{"by its flag", menu(show, "Dutch", "🇺🇸 English", "🇬🇧 English"), pick("🇬🇧 English"), "", "🇬🇧 English"},
		{"deaf to another flag", menu("", "🇺🇸 English", "🇬🇧 English"), pick("🇬🇧 English"), "failed", "🇺🇸 English"},
		{"without the flag that tells", menu(show, "Dutch", "🇺🇸 English", "🇬🇧 English"), pick("English"), "failed", "Dutch"},
		{"by its first line", menu(`shown.textContent = target.closest(".menu > *").firstChild.textContent`, "Admin", "<b>Viewer</b><br><small>Read only</small>"), pick("Viewer"), "", "Viewer"},
		{"options after typing", suggesting, pick("Porto"), "", "Porto!"},
		{"none after typing", suggesting, pick("Oslo"), "failed", "Bern"},
		{"only those in view", windowed, pick("Bay 31"), "", "Bay 31"},
		{"a plain button", `<button id=f onclick="model = 'pressed'">Delete</button><script>model = "left"</script>`, pick("Yes"), "refused (wrong_kind)", "left"},
	})
}
