package executor_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestSelectChoosesInNativeSelects(t *testing.T) {
	pick := func(options ...string) *saccadev1.Action { return choose(theField, options...) }
	const teas = `<option value="">Pick<option value=1>Green<option value=2>Black`
	const groups = `<select id=f><option>None<optgroup label=A><option value=a>Other<optgroup label=B><option value=b>Other<option>Last<optgroup disabled><option>Shut</select>`
	enterEach(t, []entry{
		{"by value", `<select id=f onchange="model = value">` + teas + `</select>`, pick("2"), "", "2"},
		{"label before value", `<select id=f><option value=2>1<option value=3>2</select>`, pick("2"), "", "3"},
		{"transparent", `<b>Pick</b><select id=f style="position:absolute;left:0;opacity:0">` + teas + `</select>`, pick("green"), "", "1"},
		{"several", `<select id=f multiple><option selected>a<option>b<option>c</select><script>model = () => [...f.selectedOptions].map(o => o.value)</script>`, pick("c", "b"), "", "b,c"},
		{"in a group", groups, pick("Last"), "", "Last"},
		{"rebuilt on focus", `<select id=f onfocus="innerHTML = '<option>x<option value=9>Green'">` + teas + `</select>`, pick("Green"), "", "9"},
		{"menu of commands", `<select id=f onchange="model = o.textContent = value; value = ''">` + teas + `</select><p id=o>`, pick("Black"), "", "2"},
		{"two of a name", groups, pick("Other"), "refused (invalid_value)", "None"},
		{"disabled group", groups, pick("Shut"), "refused (disabled)", "None"},
		{"withdrawn", `<select id=f><option>a<option style="display:none">b</select>`, pick("b"), "refused (option_missing)", "a"},
		{"one only", `<select id=f>` + teas + `</select>`, pick("1", "2"), "refused (invalid_value)", ""},
		{"put back with a note", `<select id=f onchange="value = 1; o.textContent = 'Sold out'">` + teas + `</select><p id=o>`, pick("Black"), "failed", "1"},
		{"rebuilt as it was", `<p onchange="innerHTML = innerHTML"><select id=f>` + teas + `</select></p>`, pick("Black"), "failed", ""},
	})
}

func TestSelectChoosesInDrawnLists(t *testing.T) {
	pick := func(options ...string) *saccadev1.Action { return choose(theField, options...) }
	const options = `<p role=option aria-selected=true>Oak</p><p role=option aria-selected=false>Elm</p><p role=option aria-selected=false>Ash</p></div>`
	const chosen = `<script>model = () => [...document.querySelectorAll("[aria-selected=true]")].map(o => o.textContent)</script>`
	const toggle = `event.target.ariaSelected = event.target.ariaSelected != 'true'`
	combo := func(attributes, onChoice string) string {
		return `<button id=f ` + attributes + ` onclick="setTimeout(() => list.hidden = false, 30)">Oak</button>
			<div id=list role=listbox aria-multiselectable=true hidden onclick="hidden = true;` + onChoice + `">` + options
	}
	const show = `model = f.textContent = event.target.textContent`
	enterEach(t, []entry{
		{"combo box", combo("role=combobox aria-label=Tree aria-controls=list", show), pick("Elm"), "", "Elm"},
		{"unnamed list", `<div role=listbox><p role=option>Elm</div>` + combo("aria-haspopup=listbox", show), pick("Elm"), "", "Elm"},
		{"closing at each choice", combo("role=combobox aria-controls=list", toggle+"; f.append(event.target.textContent)") + chosen, pick("Oak", "Elm", "Ash"), "", "Oak,Elm,Ash"},
		{"list box", `<div id=f role=listbox aria-multiselectable=true onclick="` + toggle + `">` + options + chosen, pick("Elm", "Ash"), "", "Elm,Ash"},
		{"no such option", combo("role=combobox aria-controls=list", show) + chosen, pick("Fir"), "failed", "Oak"},
		{"deaf combo box", combo("role=combobox aria-label=Tree aria-controls=list", "") + chosen, pick("Elm"), "failed", "Oak"},
		{"drawn anew among other neighbours", `<section></section><script>
			const draw = tree => document.querySelector("section").innerHTML = "<div><div id=tree data-value=" + tree + "><div id=f role=combobox tabindex=0 onclick=list.hidden=false>" + tree +
				"</div><div id=list role=listbox hidden onclick=draw(model=event.target.textContent)><p role=option>Oak<p role=option>Elm</div></div>" + (tree == "Elm" ? "<p>Prune it" : "")
			draw("Oak")</script>`, pick("Elm"), "", "Elm"},
		{"deaf list box", `<div id=f role=listbox>` + options + chosen, pick("Elm"), "failed", "Oak"},
	})
}

func TestCheckBringsAControlToItsState(t *testing.T) {
	on, off := check(theField, true), check(theField, false)
	const ticked = `<script>model = () => document.querySelector("input")?.checked ?? f.ariaChecked</script>`
	enterEach(t, []entry{
		{"hidden input", `<label id=f><input type=checkbox hidden>Ice</label>` + ticked, on, "", "true"},
		{"input off screen", `<input id=c type=checkbox checked style="position:absolute;left:-999px"><label id=f for=c>Ice</label>` + ticked, off, "", "false"},
		{"label with a link", `<label id=f><input type=checkbox hidden>I accept <a href=/gone>the terms and conditions of sale</a></label>` + ticked, on, "", "true"},
		{"switch", `<b id=f role=switch aria-checked=false onclick="ariaChecked = true">Ice</b>` + ticked, on, "", "true"},
		{"rebuilt", `<p onclick="innerHTML = '<b id=f role=checkbox aria-checked=true>Ice</b>'"><b id=f role=checkbox aria-checked=false>Ice</b></p>` + ticked, on, "", "true"},
		{"button that loses its mark", `<button id=f class="toggle selected" onclick="className = 'toggle'; model = textContent = 'Disabled'">Enabled</button>`, off, "", "Disabled"},
		{"button that keeps its mark", `<button id=f class="toggle selected" onclick="model = 'Enabled'">Enabled</button>`, off, "failed", "Enabled"},
		{"half ticked", `<input id=f type=checkbox><script>f.indeterminate = true</script>` + ticked, off, "", "false"},
		{"cancelled", `<input id=f type=checkbox onclick="return false">` + ticked, on, "failed", "false"},
		{"put back later", `<input id=f type=checkbox onchange="fetch('/slow?50ms').then(() => checked = false)">` + ticked, on, "failed", "false"},
		{"rebuilt as it was", `<p onchange="innerHTML = innerHTML"><input id=f type=checkbox></p>` + ticked, on, "failed", "false"},
		{"radio button", `<input id=f type=radio checked>` + ticked, off, "refused (wrong_kind)", "true"},
	})
}
