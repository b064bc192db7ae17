package executor_test

import (
	"fmt"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// german reads a point as a mark of thousands.
const german = `value = Number(value.replaceAll('.', '').replace(',', '.')).toLocaleString('de', {minimumFractionDigits: 2})`

func TestAValueIsReadBackOnceItIsCommitted(t *testing.T) {
	t.Parallel()
	to := func(text string) *saccadev1.Action { return fill(theField, text) }
	becomes := func(value string) string { return `<input id=f onblur="value = '` + value + `'">` }
	enterEach(t, []entry{
		{"another number", `<input id=f onblur="` + german + `">`, to("3.5"), "failed", "35,00"},
		{"another number, late", `<input id=f onchange="setTimeout(() => ` + german + `, 60)">`, to("3.5"), "failed", "35,00"},
		{"the same number", `<input id=f onblur="` + german + `">`, to("1234,5"), "", "1.234,50"},
		{"a comma lost", `<input id=f oninput="value = value.replace(',', '')">`, to("12,5"), "failed", "125"},
		{"a comma lost before a unit", becomes("125 kg"), to("12,5 kg"), "failed", "125 kg"},
		{"taken for cents", becomes("12.34"), to("1234"), "failed", "12.34"},
		{"rounded", becomes("2.68"), to("2.675"), "failed", "2.68"},
		{"emptied", becomes(""), to("soon"), "failed", ""},
		{"a date in words", becomes("Mar 4, 2031"), to("2031-03-04"), "", "Mar 4, 2031"},
		{"another date", becomes("Mar 1, 2031"), to("2031-03-04"), "failed", "Mar 1, 2031"},
		{"a day and a month swapped", becomes("04/03/2031"), to("3/4/31"), "failed", "04/03/2031"},
		{"a country's code", becomes("+44 20 7946 0000"), to("020 7946 0000"), "", "+44 20 7946 0000"},
		{"a scheme", becomes("https://elm.example"), to("elm.example"), "", "https://elm.example"},
		{"moved to a list", `<ul id=l></ul><input id=f onchange="l.innerHTML = '<li>' + (model = value); value = ''">`, to("Prune"), "", "Prune"},
	})
}

func TestCommittingLeavesTheNextStepItsField(t *testing.T) {
	t.Parallel()
	const heard = `<form onsubmit="got('sent'); return false"><input id=f onchange="got('change')" onblur="got('blur')"></form><button onclick="got('click')">Go</button>`
	for name, c := range map[string]struct {
		html    string
		actions []*saccadev1.Action
		got     []string
	}{
		"Enter":   {heard, []*saccadev1.Action{fill(theField, "elm"), press("Enter", "")}, []string{"change", "blur", "sent"}},
		"Tab":     {heard, []*saccadev1.Action{fill(theField, "elm"), press("Tab", ""), press("Enter", "")}, []string{"change", "blur", "click"}},
		"a click": {heard, []*saccadev1.Action{fill(theField, "elm"), click("text=Go")}, []string{"change", "blur", "click"}},
		"another fill": {`<input id=f onfocus="got('focus')" onblur="got(value)">`,
			[]*saccadev1.Action{fill(theField, "elm"), fill(theField, "ash")}, []string{"focus", "elm", "focus", "ash"}},
		"suggestions": {`<input id=f oninput="l.innerHTML = '<div>Elm Street</div>'" onblur="l.innerHTML = ''"><div id=l onmousedown="got('picked')"></div>`,
			[]*saccadev1.Action{fill(theField, "el"), click("text=Elm Street")}, []string{"picked"}},
		"an inline editor": {`<p><b onclick="this.hidden = true; f.hidden = false">Old name</b><input id=f hidden onblur="hidden = true" onkeydown="event.key == 'Enter' && got(value)">`,
			[]*saccadev1.Action{click("text=Old name"), fill(theField, "New name"), press("Enter", "")}, []string{"New name"}},
		"a button that waits for a change": {`<input id=f type=search onchange="b.disabled = false"><button id=b disabled onclick="got('click')">Go</button>`,
			[]*saccadev1.Action{fill(theField, "elm"), click("text=Go")}, []string{"click"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, c.html)
			for _, action := range c.actions {
				p.do(action)
			}
			p.got(c.got...)
		})
	}
}

func TestANumberThatIsRewrittenAsItIsSentIsHeldBack(t *testing.T) {
	for _, send := range []*saccadev1.Action{click("text=Book"), press("Enter", "")} {
		p := open(t, `<form onsubmit="got(f.value); return false"><input id=f role=combobox onchange="`+german+`"><button>Book</button></form>`)
		p.do(fill(theField, "3.5"))
		p.ends(send, "failed")
		p.got()
	}
}

func TestACodeIsEnteredOnce(t *testing.T) {
	t.Parallel()
	boxes := func(value, onInput, onWhole string) string {
		return logged + `<p id=row><input id=f maxlength=1 value="` + value + `">` + strings.Repeat(`<input maxlength=1 value="`+value+`">`, 3) + `</p><p id=note role=alert></p><script>
			const all = () => [...row.children], empty = () => all().forEach(box => box.value = "");
			row.oninput = ({target}) => { const at = all().indexOf(target), pass = () => all()[at + 1]?.focus(); if (target.value) { ` + onInput + ` }
				if (all().every(box => box.value)) { log(all().map(box => box.value).join("")); ` + onWhole + ` } }</script>`
	}
	const single = logged + `<input id=f autocomplete=one-time-code oninput="if (value.length == 4) { log(value); fetch('/slow?1ms'); value = '' }">`
	code := fill(theField, "4071")
	enterEach(t, []entry{
		{"a late focus", boxes("", "setTimeout(pass, 60)", ""), code, "", "4071"},
		{"no passing of the focus", boxes("", "", ""), code, "", "4071"},
		{"over an old code", boxes("9", "pass()", ""), code, "", "4071"},
		{"with a separator", boxes("", "pass()", ""), fill(theField, "40-71"), "", "4071"},
		{"boxes that are drawn anew", boxes("", "row.replaceChildren(...all().map(box => box.cloneNode())); pass()", ""), code, "", "4071"},
		{"sent and emptied", boxes("", "pass()", "empty(); note.textContent = 'Paired'"), code, "", "4071"},
		{"sent and replaced", boxes("", "pass()", "row.outerHTML = '<h1>Welcome</h1>'"), code, "", "4071"},
		{"sent and refused", boxes("", "pass()", "empty(); note.textContent = 'Wrong code'"), code, "failed", "4071"},
		{"in one field", single, code, "", "4071"},
	})
}

// segmented is a date whose segments take a digit at a time, and pass the focus on when no other could follow.
const segmented = `<div id=date role=group aria-label=Due></div><script>
	for (const [name, most, blank] of [["Month", 12, "mm"], ["Day", 31, "dd"], ["Year", 9999, "yyyy"]]) {
		const part = Object.assign(document.createElement("span"), {id: name, role: "spinbutton", ariaLabel: name, ariaValueMax: most, contentEditable: true, textContent: blank});
		let digits = "";
		part.onfocus = () => digits = "";
		part.onbeforeinput = e => {
			e.preventDefault();
			part.textContent = e.data ? Number(digits += e.data) : blank;
			if (digits * 10 > most || digits.length == blank.length) part.nextElementSibling?.focus();
		};
		date.append(part, name == "Year" ? "" : "/");
	}
	model = () => date.textContent</script>`

func TestFillWorksOnTheSegmentsOfADate(t *testing.T) {
	t.Parallel()
	enterEach(t, []entry{
		{"one segment", segmented, fill("css=#Month", "5"), "", "5/dd/yyyy"},
		{"a month's name", segmented, fill("css=#Month", "November"), "", "11/dd/yyyy"},
		{"the whole date", segmented, fill("css=#date", "2031-01-14"), `value is "1/14/2031"`, "1/14/2031"},
		{"the whole date, by a segment", segmented, fill("css=#Day", "2031-12-03"), "", "12/3/2031"},
		{"cleared", segmented + `<script>Year.textContent = 2031</script>`, fill("css=#date", ""), "", "mm/dd/yyyy"},
		{"off the scale", segmented, fill("css=#Month", "31"), "refused (invalid_value)", "mm/dd/yyyy"},
		{"a date that may be read two ways", segmented, fill("css=#date", "3/4/2031"), "refused (invalid_value)", "mm/dd/yyyy"},
	})
}

// dragged is a slider from 0 to 100 that stands at 20. scale gives its value for the pointer's x, from 0 to 1.
func dragged(roleOn, scale, more string) string {
	return fmt.Sprintf(`<div id=track style="position:relative;width:400px;height:12px;margin:40px;background:tan">
		<div id=knob style="position:absolute;left:74px;width:12px;height:12px;background:red"></div></div><script>
		const slider = Object.assign(%s, {role: "slider", ariaLabel: "Heat", ariaValueMin: 0, ariaValueMax: 100, ariaValueNow: model = 20});
		const set = e => { const x = Math.min(1, Math.max(0, (e.clientX - track.offsetLeft) / 400)); knob.style.left = x * 400 - 6 + "px"; slider.ariaValueNow = model = Math.round(%s) };
		%s</script>`, roleOn, scale, more)
}

func TestFillDragsASliderThatTakesNoKeys(t *testing.T) {
	t.Parallel()
	const follows = `knob.onpointerdown = () => { onpointermove = set; onpointerup = () => onpointermove = null }`
	to := func(text string) *saccadev1.Action { return fill("css=[role=slider]", text) }
	enterEach(t, []entry{
		{"by its handle", dragged("knob", "x * 100", follows), to("73"), "", "73"},
		{"to its end", dragged("knob", "x * 100", follows), to("0"), "", "0"},
		{"by the handle in its track", dragged("track", "x * 100", follows), to("73"), "", "73"},
		{"with a focus but no keys", dragged("knob", "x * 100", "knob.tabIndex = 0;"+follows), to("73"), "", "73"},
		{"reversed", dragged("knob", "100 - x * 100", follows), to("65"), "", "65"},
		{"on a curve", dragged("knob", "x ** 3 * 100", follows), to("9"), "", "9"},
		{"set only by a click", dragged("track", "x ** 1.2 * 100", "track.onclick = set"), to("60"), "", "60"},
		{"between its steps", dragged("knob", "x < 0.5 ? 20 : 80", follows), to("81"), "failed", "80"},
	})
}

func TestASliderInAnotherSitesFrameIsDragged(t *testing.T) {
	t.Parallel()
	p := openSite(t, newSite(t, map[string]string{
		"/":      `<iframe src="{{other}}/frame" style="margin:90px;width:600px"></iframe>`,
		"/frame": dragged("knob", "x * 100", `knob.onpointerdown = () => { onpointermove = set; onpointerup = () => got(model) }`),
	}))
	p.do(fill("css=[role=slider]", "73"))
	p.got("73")
}
