package executor_test

import (
	"fmt"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// entry is an action on a page's control, which is #f.
type entry struct {
	about, html string
	action      *saccadev1.Action
	// ending is how the receipt's words begin; "" for a success.
	ending string
	// has is what the page holds afterwards: its `model` if it has one, or else the value of #f.
	has string
}

const theField = "css=#f"

func enterEach(t *testing.T, entries []entry) {
	pages := map[string]string{"/": ""}
	for i, e := range entries {
		pages[fmt.Sprint("/", i)] = e.html
	}
	shared := openSite(t, newSite(t, pages))
	for i, e := range entries {
		t.Run(e.about, func(t *testing.T) {
			p := *shared
			p.t = t
			p.do(navigate(fmt.Sprint(p.URL, "/", i)))
			p.ends(e.action, e.ending)
			if has := p.evaluate(`String("model" in window ? (typeof model == "function" ? model() : model) : f.value)`); has != e.has {
				t.Errorf("the page has %q, want %q", has, e.has)
			}
		})
	}
}

// ends executes an action whose receipt must begin with some words; "" stands for any success.
func (p *page) ends(action *saccadev1.Action, ending string) {
	p.t.Helper()
	if ending == "" {
		p.do(action)
		return
	}
	if reason, ok := strings.CutPrefix(ending, "refused ("); ok {
		p.refused(action, strings.TrimSuffix(reason, ")"))
		return
	}
	receipt, err := p.try(action)
	p.must(err)
	if said := words.Receipt(receipt); !strings.HasPrefix(said, ending) {
		p.t.Errorf("%s: the receipt says %q, want %q", words.Action(action, nil), said, ending)
	}
}

const (
	keyMask = `<input id=f value="9-9"><script>model = "99"; f.onbeforeinput = e => e.preventDefault();
		f.onkeydown = e => { e.preventDefault(); if (/^\d$/.test(e.key)) model += e.key; if (e.key == "Backspace") model = model.slice(0, -1); f.value = [...model].join("-") }</script>`
	worldlyText = "大阪 한글 👨‍👩‍👧 🇳🇴 é"
)

func codeRow(attributes string) string {
	return `<p><input id=f ` + attributes + `>` + strings.Repeat(`<input `+attributes+`>`, 3) + `</p><script>
		oninput = e => e.target.nextSibling?.focus(); model = () => [...document.querySelectorAll("input")].map(box => box.value)</script>`
}

func drawnSlider(top int, steps string) string {
	return fmt.Sprintf(`<div id=f role=slider tabindex=0 aria-label=Heat aria-valuemin=0 aria-valuemax=%d aria-valuenow=10>o</div><script>model = 10;
		f.onkeydown = e => { model += (%s)[e.key] ?? 0; requestAnimationFrame(() => f.ariaValueNow = model) }</script>`, top, steps)
}

func TestFillPutsTheValueIn(t *testing.T) {
	to := func(text string) *saccadev1.Action { return fill(theField, text) }
	heard := func(kind string) string { return `<input id=f type=` + kind + ` onchange="model = value">` }
	enterEach(t, []entry{
		{"controlled", `<input id=f value=old><script>model = "old"; f.oninput = () => { model = f.value; f.value = model }</script>`, to("new"), "", "new"},
		{"controlled, late", `<input id=f value=old><script>f.oninput = () => { const v = f.value; f.value = "old"; setTimeout(() => f.value = v, 40) }</script>`, to("new"), "", "new"},
		{"heard as a key comes up", `<input id=f onkeyup="model = value.toLowerCase()">`, to("New"), "", "new"},
		{"cleared", `<input id=f value=old oninput="model = '[' + value + ']'">`, to(""), "", "[]"},
		{"empty already", `<input id=f onkeydown="model = 'tag removed'">`, to(""), "", ""},
		{"CJK and emoji", `<input id=f>`, to(worldlyText), "", worldlyText},
		{"lines", `<textarea id=f>a&#10;b</textarea>`, to("one\r\n\n  two"), "", "one\n\n  two"},
		{"lines in a label", `<p><label>Notes <textarea id=f>a</textarea></label></p>`, to("b"), `value is "b"`, "b"},
		{"email", `<input id=f type=email value=a@b.example>`, to("c@d.example"), "", "c@d.example"},
		{"number", `<input id=f type=number value=7>`, to("-1.5"), "", "-1.5"},
		{"date", heard("date"), to("2029-02-28"), "", "2029-02-28"},
		{"time", heard("time"), to("07:05"), "", "07:05"},
		{"date and time", heard("datetime-local"), to("2029-02-28 07:05"), "", "2029-02-28T07:05"},
		{"range", heard("range"), to("35"), "", "35"},
		{"colour", heard("color"), to("#AA00FF"), "", "#aa00ff"},
		{"telephone mask", `<input id=f oninput="value = value.replace(/(...)(...)/, '+1 ($1) $2-')">`, to("2025550143"), "", "+1 (202) 555-0143"},
		{"amount", `<input id=f oninput="value = (+value).toLocaleString('de', {minimumFractionDigits: 2}) + ' €'">`, to("1234.5"), "", "1.234,50 €"},
		{"capitals", `<input id=f oninput="value = value.toUpperCase()">`, to("ab-1"), "", "AB-1"},
		{"mask of keys", keyMask, to("123"), "", "123"},
		{"code boxes", codeRow("maxlength=1"), to("4071"), "", "4,0,7,1"},
		{"inline suggestion", `<input id=f oninput="value = 'Bergen'; setSelectionRange(3, 6)">`, to("Ber"), "", "Bergen"},
		{"tags", `<p><b id=tags></b><input id=f oninput="model = tags.textContent = value.slice(0, -1); value = ''">`, to("tea,"), "", "tea"},
		{"read-only until focused", `<input id=f readonly onfocus="readOnly = false">`, to("in"), "", "in"},
		{"replaced on focus", `<input id=f aria-label=Find onfocus="const n = cloneNode(); n.onfocus = null; replaceWith(n); n.focus()">`, to("owl"), "", "owl"},
		{"rebuilt on input", `<p oninput="innerHTML = '<input id=f value=' + f.value + '>'"><input id=f></p>`, to("owl"), "", "owl"},
		{"shadow root", `<p id=f></p><script>const root = f.attachShadow({mode: "open"}); root.innerHTML = "<input value=old>"; model = () => root.firstChild.value</script>`, to("new"), "", "new"},
		{"editable", `<div id=f contenteditable><h1>a</h1><ul><li>b</ul></div><script>model = () => f.textContent</script>`, to(worldlyText), "", worldlyText},
		{"editable, cleared", `<div id=f contenteditable><p>a<p>b</div><script>model = () => f.textContent</script>`, to(""), "", ""},
		{"editable, no pasting", `<div id=f contenteditable=plaintext-only onpaste="return false">a</div><script>model = () => f.innerText</script>`, to("b\nc"), "", "b\nc"},
		{"editor that takes pastes", `<div id=f contenteditable onpaste="textContent = model = event.clipboardData.getData('text')">a</div>`, to("b"), "", "b"},
		{"drawn slider", drawnSlider(20, "{ArrowRight: 1, ArrowLeft: -1}"), to("7"), "", "7"},
		{"upright slider", drawnSlider(20, "{ArrowUp: 2, ArrowDown: -2}"), to("14"), "", "14"},
		{"long slider", drawnSlider(9000, "{PageUp: 500, PageDown: -500, ArrowRight: 1, ArrowLeft: -1}"), to("2012"), "", "2012"},
	})
}

func TestFillNeverClaimsAValueThatDidNotTake(t *testing.T) {
	to := func(text string) *saccadev1.Action { return fill(theField, text) }
	enterEach(t, []entry{
		{"a button", `<button id=f value=v>Go</button>`, to("x"), "refused (wrong_kind)", "v"},
		{"a checkbox", `<input id=f type=checkbox>`, to("x"), "refused (wrong_kind)", "on"},
		{"read-only", `<input id=f readonly value=v>`, to("x"), "refused (read_only)", "v"},
		{"too long", `<input id=f maxlength=2>`, to("abc"), "refused (invalid_value)", ""},
		{"not a number", `<input id=f type=number value=1>`, to("many"), "refused (invalid_value)", "1"},
		{"not a day", `<input id=f type=date>`, to("2029-02-30"), "refused (invalid_value)", ""},
		{"off the scale", `<input id=f type=range>`, to("101"), "refused (invalid_value)", "50"},
		{"focus thief", `<input id=f onfocus="g.focus()"><input id=g><script>model = () => f.value + g.value</script>`, to("x"), "refused (focus_lost)", ""},
		{"put back", `<input id=f value=old oninput="value = 'old'">`, to("new"), "failed", "old"},
		{"emptied later", `<input id=f value=old oninput="setTimeout(() => value = '', 40)">`, to("new"), "failed", ""},
		{"rebuilt as it was", `<p oninput="innerHTML = '<input id=f>'"><input id=f></p>`, to("owl"), "failed", ""},
		{"raised to a minimum", `<input id=f oninput="value = Math.max(10, value)">`, to("1"), "failed", "10"},
		{"sign lost", `<input id=f oninput="value = value.replace('-', '')">`, to("-5"), "failed", "5"},
		{"symbols lost", `<input id=f oninput="value = value.replace(/\W/g, '')">`, to("C++"), "failed", "C"},
		{"password cut", `<input id=f type=password oninput="value = value.slice(0, 3)">`, to("abcdef"), "failed", "abc"},
		{"stuck slider", drawnSlider(20, "{}"), to("12"), "failed", "10"},
	})
}

func TestFillWorksInEditableFrames(t *testing.T) {
	for _, origin := range []string{"{{here}}", "{{other}}"} {
		p := openSite(t, newSite(t, map[string]string{
			"/":     `<input autofocus oninput="got('outside')"><iframe src="` + origin + `/note"></iframe>`,
			"/note": `<body aria-label=Note oninput="got(document.body.innerText.trim())"><p>a<p>b</p><script>document.designMode = "on"</script>`,
		}))
		p.do(fill(p.ref("Note"), "fresh"))
		p.got("fresh")
	}
}

func TestReceiptsNeverHoldAPassword(t *testing.T) {
	p := open(t, `<input id=f type=password value=oldsecret oninput="value = value.slice(0, 12)">`)
	for _, action := range []*saccadev1.Action{fill(theField, "newsecret"), typeText(theField, "+secret"), fill(theField, "overlongsecret")} {
		receipt, err := p.try(action)
		if p.must(err); strings.Contains(receipt.String(), "sec") {
			t.Errorf("the receipt is %v", receipt)
		}
	}
	if has := p.evaluate("f.value"); has != "overlongsecr" {
		t.Errorf("the field has %q", has)
	}
}

func TestFillWaitsForAnEditorThatIsSlowToLearnOfTheSelection(t *testing.T) {
	const editor = `<div id=f contenteditable>old</div><script>
		let all = false;
		model = 'old';
		document.onselectionchange = () => setTimeout(() => { all = String(getSelection()) == model }, 100);
		f.onpaste = e => { e.preventDefault(); f.textContent = model = (all ? '' : model) + e.clipboardData.getData('text/plain') }</script>`
	enterEach(t, []entry{{"a throttled selection", editor, fill(theField, "new"), "", "new"}})
}
