package executor_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// hazard is a page that changes between the snapshot and the action.
type hazard struct {
	name string
	// html is the top page; inner and innermost are served at /inner and /innermost.
	html, inner, innermost string
	// on names the element, "Go" if empty; nth picks among several.
	on  string
	nth int
	// cue runs after the snapshot.
	cue string
	// act makes the action, a click if nil.
	act func(p *page, ref string) *saccadev1.Action
	// ends is "delivered" if empty; else "failed", "unknown" or the reason for a refusal.
	ends string
	// want is all that the page may report.
	want []string
}

const goButton = `<button id="go" style="width:120px;height:40px" onclick="got('go')">Go</button>`

var went = []string{"go"}

func endingOf(receipt *saccadev1.Receipt) string {
	switch {
	case receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_REFUSED:
		return words.Enum(receipt.GetRefusal())
	case receipt.GetFailed():
		return "failed"
	}
	return words.Enum(receipt.GetOutcome())
}

// awaitNamed returns the selector of the nth element of a name. A frame in another process may be still loading.
func (p *page) awaitNamed(name string, nth int) string {
	p.t.Helper()
	for range 100 {
		if found := p.named(name); len(found) > nth {
			return "@" + found[nth].GetRef()
		}
	}
	p.t.Fatalf("%q is not among %q", name, p.listing())
	return ""
}

// face runs hazards one after another in one session.
func face(t *testing.T, hazards []hazard) {
	t.Parallel()
	session := open(t, "")
	for _, h := range hazards {
		t.Run(h.name, func(t *testing.T) {
			p := *session
			p.t, p.site = t, newSite(t, map[string]string{"/": h.html, "/inner": h.inner, "/innermost": h.innermost})
			p.do(navigate(p.URL + "/"))
			ref := p.awaitNamed(cmp.Or(h.on, "Go"), h.nth)
			action := click(ref)
			if h.act != nil {
				action = h.act(&p, ref)
			}
			if h.cue != "" {
				p.evaluate(h.cue)
			}
			receipt, err := p.try(action)
			p.must(err)
			if endingOf(receipt) != cmp.Or(h.ends, "delivered") {
				t.Errorf("want %s, got %s: %s", cmp.Or(h.ends, "delivered"), endingOf(receipt), words.Receipt(receipt))
			}
			p.got(h.want...)
		})
	}
}

// recordLayouts are ways to lay out records. In each, @ is a record's title and % its button.
var recordLayouts = []struct{ name, around, record string }{
	{"table", `<table>*</table>`, `<tr><td>@<td>%`},
	{"bare cards", `<div>*</div>`, `<div><div>@</div><div><div>%</div></div></div>`},
	{"cards titled by a button", `<div>*</div>`, `<div><button>@</button>%</div>`},
	{"flat grid", `<div style="display:grid;grid-template-columns:1fr 1fr"><b>Title</b><b>Action</b>*</div>`, `<div>@</div><div>%</div>`},
	{"flat grid that leads with the button", `<div style="display:grid;grid-template-columns:1fr 1fr"><div>Action</div><div>Title</div>*</div>`, `<div>%</div> <div>@</div>`},
	{"flat grid with the button in the middle", `<div style="display:grid;grid-template-columns:1fr 1fr 1fr">*</div>`, `<i>Due</i>%<div>@</div>`},
	{"two table rows each", `<table>*</table>`, `<tr><td>@<tr><td>Actions: <button>Edit</button>%`},
	{"definition list", `<dl>*</dl>`, `<dt>@<dd>%`},
	{"lines", `<p>*</p>`, `@ %<br>`},
	{"a shadow root each", `*`, `<div><template shadowrootmode="open"><slot></slot>%</template>@</div>`},
}

func TestARefIsStaleOnceItsRecordChangesAndNotWhenAnotherDoes(t *testing.T) {
	var hazards []hazard
	for _, layout := range recordLayouts {
		var records string
		for n := range 3 {
			records += strings.NewReplacer("@", fmt.Sprintf(`<span id="t%d">Parcel %d</span>`, n, 70+n),
				"%", fmt.Sprintf(`<button onclick="got(t%d.textContent)">Go</button>`, n)).Replace(layout.record)
		}
		html := strings.Replace(layout.around, "*", records, 1)
		hazards = append(hazards,
			hazard{name: layout.name + " recycled", html: html, nth: 1, cue: `t1.textContent = 'Parcel 99'`, ends: "stale"},
			hazard{name: layout.name + " kept", html: html, nth: 1, cue: `t0.textContent = t2.textContent = 'Gone'`, want: []string{"Parcel 71"}})
	}
	face(t, hazards)
}

func TestTickingTextIsNoPartOfIdentity(t *testing.T) {
	// ticked resolves once the text has moved on.
	const clock = `<script>let n = 10, next; const ticked = () => new Promise(r => next = r);
		const every = show => setInterval(() => { show(++n); next?.() }, 40)</script>`
	rows := func(first, tick string) string {
		return clock + `<ul><li>` + first + goButton + `<li><b>Tin</b> <i>4.00</i><button>Go</button></ul><script>every(n => ` + tick + `)</script>`
	}
	named := func(name string) string {
		return clock + `<button id="v" onclick="got('go')">` + name + `</button><script>let say = v.textContent; every(() => v.textContent = say)</script>`
	}
	face(t, []hazard{
		{name: "price", html: rows(`<b>Zinc</b> <i id="v">1.00</i>`, `v.textContent = n + '.25'`), cue: "ticked()", want: went},
		{name: "price in the title", html: rows(`<b id="v">Zinc $1.00</b>`, `v.textContent = 'Zinc $' + n + '.25'`), cue: "ticked()", want: went},
		{name: "countdown first", html: rows(`<i id="v">0:10</i> <b>Zinc</b>`, `v.textContent = n + ':30'`), cue: "ticked()", want: went},
		{name: "age", html: rows(`<b>Zinc</b> <i id="v">seen 1s ago</i>`, `v.innerHTML = '<u>seen ' + n + 's ago</u>'`), cue: "ticked()", want: went},
		{name: "recycled while ticking", html: rows(`<b id="t">Zinc</b> <i id="v">1</i>`, `v.textContent = n`), cue: "t.textContent = 'Lead'", ends: "stale"},
		{name: "recycled by a loop", html: rows(`<b id="v">Lot 1</b>`, `v.textContent = 'Lot ' + n`), cue: "ticked()", ends: "stale"},
		{name: "countdown in the name", html: named("Skip in 9 s"), on: "Skip in 9 s", cue: "say = 'Skip in 8 s'; ticked()", want: went},
		{name: "time of day in the name", html: named("Book 09:10"), on: "Book 09:10", cue: "say = 'Book 11:40'; ticked()", ends: "stale"},
		{name: "price in the name", html: named("Bid 9.00"), on: "Bid 9.00", cue: "say = 'Bid 10.00'; ticked()", ends: "stale"},
	})
}

func TestARowOfFieldsIsKnownByWhatThePagePutInThem(t *testing.T) {
	const html = `<p><input id="a" aria-label="Title" value="Oats">` + goButton + `<p><input aria-label="Title" value="Rye"><button>Go</button>`
	face(t, []hazard{
		{name: "recycled", html: html, cue: `a.value = 'Malt'`, ends: "stale"},
		{name: "edited", html: html, want: went, act: func(p *page, ref string) *saccadev1.Action {
			p.do(fill("css=#a", "Malt"))
			return click(ref)
		}},
	})
}

func TestAChangeDuringTheGestureStopsIt(t *testing.T) {
	on := func(event, script string) string {
		return `<div id="box"><button id="go" style="display:block;width:120px;height:40px">Go</button></div>
			<script>document.onclick = e => got('click ' + e.target.textContent); go.onmouseup = () => got('up ' + go.textContent);
			go.addEventListener('` + event + `', () => { ` + script + ` }, {once: true})</script>`
	}
	const twin, shove = `go.replaceWith(go.cloneNode(true))`, `box.insertAdjacentHTML('beforebegin', '<button style="display:block;width:120px;height:40px">Erase</button>')`
	hazards := []hazard{
		{name: "relabelled on arrival", html: on("pointerover", `go.textContent = 'Erase'`), ends: "stale"},
		{name: "drawn anew on arrival", html: on("mouseenter", twin), want: []string{"click Go"}},
		{name: "replaced on arrival", html: on("mouseenter", `go.outerHTML = '<button id=go data-order=2>Go</button>'`), ends: "stale"},
		{name: "disabled on arrival", html: on("mousemove", `go.disabled = true`), ends: "disabled"},
		{name: "shoved on arrival", html: on("mouseover", shove), want: []string{"up Go", "click Go"}},
		{name: "relabelled on the press", html: on("pointerdown", `go.textContent = 'Erase'`), ends: "unknown"},
		{name: "shoved on the press", html: on("mousedown", shove), ends: "unknown"},
		{name: "replaced on the press, with a delegated click", html: strings.Replace(on("mousedown", twin), "go.onmouseup", "go.unused", 1), ends: "unknown"},
		{name: "propagation stopped at the window", want: went, html: `<script>for (const type of ['pointermove', 'pointerdown', 'mousedown', 'mouseup'])
			addEventListener(type, e => e.stopImmediatePropagation(), true)</script>` + goButton},
		{name: "half-ticked", want: []string{"true", "false"}, act: func(_ *page, ref string) *saccadev1.Action { return check(ref, false) },
			html: `<input type="checkbox" id="go" aria-label="Go" onclick="got(this.checked)"><script>go.indeterminate = true</script>`},
		{name: "focus stolen by a key", on: "Note", ends: "unknown", act: func(_ *page, ref string) *saccadev1.Action { return typeText(ref, "x") },
			html: `<input aria-label="Note" onkeydown="other.focus()"><input id="other" oninput="got('other')">`},
	}
	// Each hazard starts with the pointer elsewhere, or loading the page would count as its arrival.
	for i, h := range hazards {
		hazards[i].html = fmt.Sprintf(`<div style="height:%dpx"></div>`, i%3*150) + h.html
	}
	face(t, hazards)
}

func TestASuggestionMayBePickedOnThePress(t *testing.T) {
	list := func(item, script string) string {
		return `<div id="app"><input id="q" aria-label="Town"><div id="list">` + item + `</div></div><script>q.focus();
			const pick = () => { q.value = 'Go'; list.remove(); got('go') }; ` + script + `</script>`
	}
	face(t, []hazard{
		{name: "by the option", html: list(`<div role="option" onpointerdown="pick()">Go</div>`, `app.onclick = () => {}`), want: went},
		{name: "by a button", html: list(`<button onmousedown="pick()">Go</button>`, ``), want: went},
		{name: "by a root that listens to all", html: list(`<div role="option">Go</div>`, `app.onmousedown = pick; app.onclick = () => {}`), want: went},
		{name: "by the list, on the release", html: list(`<div role="option">Go</div>`, `list.onmouseup = () => { list.remove(); got('go') }; app.onclick = () => {}`), want: went},
		{name: "removed before the release", html: list(`<div role="option">Go</div>`, `list.onmouseup = pick; q.onblur = () => list.remove()`), ends: "unknown"},
		{name: "removed by the release, before its click", html: list(`<div role="option" onclick="pick()">Go</div>`, `app.onmouseup = () => list.remove()`), ends: "unknown"},
		{name: "lost to the blur", html: list(`<div role="option" onclick="pick()">Go</div>`, `q.onblur = () => list.remove()`), ends: "unknown"},
	})
}
