package executor_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	veilStyle = `position:fixed;inset:0;width:100%;height:100%;border:0;`
	// hiddenVeil and pressTrap report any press that they get.
	hiddenVeil = `<div id="veil" hidden style="` + veilStyle + `" onpointerdown="got('veil')" onclick="got('veil')"></div>`
	pressTrap  = `<script>onpointerdown = onclick = () => got('trap')</script>`
	longGap    = `<div style="height:2000px"></div>`
)

func TestNothingIsPressedThroughACover(t *testing.T) {
	const unveil = `veil.hidden = false`
	frameVeil := func(origin string) string {
		return `<iframe id="veil" hidden src="` + origin + `/inner" style="` + veilStyle + `"></iframe>`
	}
	face(t, []hazard{
		{name: "pseudo-element", html: goButton + `<style>.busy::after { content: ''; ` + veilStyle + ` }</style>`, cue: `document.body.className = 'busy'`, ends: "covered"},
		{name: "frame of another site", html: goButton + frameVeil("{{other}}"), inner: pressTrap, cue: unveil, ends: "covered"},
		{name: "in the parent of a frame", html: `<iframe src="{{other}}/inner"></iframe>` + hiddenVeil, inner: goButton, cue: unveil, ends: "covered"},
		{name: "frame shown on arrival", html: `<p style="margin:200px">` + goButton + frameVeil(""), inner: pressTrap,
			cue: `void (go.onmouseover = () => ` + unveil + `)`, ends: "covered"},
		{name: "frame made on arrival", html: `<p style="margin:300px">` + goButton, ends: "covered", cue: `void (go.onmouseover = () => {
			const frame = document.body.appendChild(document.createElement('iframe')); frame.style = '` + veilStyle + `';
			frame.contentDocument.onpointerdown = frame.contentDocument.onclick = () => got('trap') })`},
		{name: "modal in a shadow root", html: `<input aria-label="Go" oninput="got('field')"><div id="host"><template shadowrootmode="open"><dialog><input oninput="got('dialog')">`,
			cue: `host.shadowRoot.firstChild.showModal()`, act: func(_ *page, ref string) *saccadev1.Action { return fill(ref, "x") }, ends: "covered"},
		{name: "disabled by an ancestor's ARIA", html: `<div id="bar" role="toolbar">` + goButton, cue: `bar.ariaDisabled = true`, ends: "disabled"},
	})
}

func TestWhatCanBeReachedIsReached(t *testing.T) {
	const bar = `<div onpointerdown="got('bar')" style="position:fixed;z-index:1;left:0;right:0;`
	face(t, []hazard{
		{name: "cover that lifts", html: goButton + hiddenVeil, cue: `veil.hidden = false; setTimeout(() => veil.hidden = true, 200)`, want: went},
		{name: "cover that takes no input", html: goButton + `<div style="` + veilStyle + `pointer-events:none"></div>`, want: went},
		{name: "half covered", html: goButton + bar + `top:0;height:36px"></div>`, want: went},
		{name: "enabled shortly", html: goButton, cue: `go.disabled = true; setTimeout(() => go.disabled = false, 200)`, want: went},
		{name: "between two bars", html: `<style>html { scroll-behavior: smooth }</style>` + bar + `top:0;height:58%"></div>` + bar + `bottom:0;height:20%"></div>` + longGap + goButton + longGap, want: went},
		{name: "in a frame under a tall bar", html: bar + `top:0;height:65%"></div>` + longGap + `<iframe src="/inner"></iframe>` + longGap, inner: goButton, want: went},
		{name: "under a sticky column", want: went, cue: `pane.scrollLeft = 880`, html: `<div id="pane" style="width:500px;overflow:auto"><div style="display:flex;width:2000px">
			<div style="position:sticky;left:0;width:300px" onpointerdown="got('column')"></div><div style="width:600px"></div>` + goButton},
		{name: "in nested scrollers", want: went, html: longGap + `<div style="height:200px;overflow:auto">` + longGap + `<div style="height:100px;overflow:auto">` + longGap + goButton + longGap},
		{name: "wrapped in columns", on: "far end", want: went, html: `<p style="columns:2;width:600px;orphans:1;widows:1" onclick="got(event.target.id)">a<br>b <a id="go" href="#">far<br> end</a><br>c`},
		{name: "clipped to a corner", html: goButton + `<style>#go { clip-path: polygon(0 0, 40% 0, 0 60%) }</style>`, want: went},
		{name: "under the sticky head of a scroller", want: went, html: `<div style="height:200px;overflow:auto;contain:strict"><div style="position:sticky;top:0;height:130px;z-index:1" onpointerdown="got('head')"></div>` +
			longGap + `<div style="content-visibility:auto">` + goButton + `</div>` + longGap},
		{name: "in a scroller that snaps", want: went, html: `<div style="display:flex;width:300px;overflow:auto;scroll-snap-type:x mandatory"><style>p { flex:none;width:300px;scroll-snap-align:start }</style><p><p><p>` + goButton + `<p>`},
		{name: "under a bar that returns on scrolling", want: went, html: bar + `top:0;height:0" id="head"></div>` + longGap + goButton + longGap + `<script>onscroll = () => head.style.height = '60%'</script>`},
		{name: "drawn by its children", want: went, html: `<a href="#" style="display:contents" onclick="got('go')"><b>Go</b></a>`},
		{name: "wrapped around a block", want: went, html: `<a href="#" onclick="got('go')"><div style="width:90px;margin-left:300px">Go</div></a>`},
		{name: "thin stroke of a drawing", want: went, html: `<svg width="200" height="200"><circle role="button" aria-label="Go" cx="100" cy="100" r="80" fill="none" stroke="red" stroke-width="20" onclick="got('go')"/></svg>`},
		{name: "area of a map", want: went, html: `<img usemap="#m" width="200" height="100" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><map name="m"><area href="#" alt="Go" coords="150,0,200,50" onclick="got('go')"></map>`},
		{name: "revealed by hovering its row", want: went, html: `<style>li button { opacity:0 } li:hover button { opacity:1 }</style><ul style="margin:200px"><li>Draft ` + goButton},
		{name: "in a row that gains a control on arrival", want: went, html: `<ul style="margin:300px"><li onmouseenter="this.insertAdjacentHTML('afterbegin', '<button style=width:150px>Pin</button>')">Draft ` + goButton},
		{name: "beside a status that changes", want: went, cue: `note.textContent = 'Synced'`, html: `<main><h1>Notes</h1><p id="note">Syncing</p>` + goButton + `</main>`},
		{name: "card with a button at its middle", want: went, html: `<div role="button" aria-label="Go" onclick="got(event.target.id)" id="go" style="display:grid;place-items:center;width:200px;height:90px"><button id="inner">Erase`},
		{name: "slotted text in a closed root", want: went, html: `<x-go id="host">Go</x-go><script>const root = host.attachShadow({mode: 'closed'});
			root.innerHTML = '<button><slot></slot></button>'; root.firstChild.onclick = () => got('go')</script>`},
		{name: "slot within a slot", want: went, html: `<div><template shadowrootmode="open"><div><template shadowrootmode="open"><button onclick="got('go')"><slot></slot></button></template><slot></slot></div></template><b>Go</b></div>`},
		{name: "menu that opens late and closes on leaving", on: "More", want: went, html: `<div style="margin:99px" onmouseenter="setTimeout(() => menu.hidden = false, 200)" onmouseleave="menu.hidden = true">
			<button>More</button><div id="menu" hidden>` + goButton,
			act: func(p *page, ref string) *saccadev1.Action { p.do(hover(ref)); return click(p.ref("Go")) }},
	})
}

func TestAMovingElementIsPressedWhereItComesToRest(t *testing.T) {
	const decoy, glide = `<button onpointerdown="got('decoy')" style="width:120px;height:40px">Other</button>`,
		`const glide = set => { let n = 0; (function step() { set(n * 30 + 'px'); if (++n < 12) requestAnimationFrame(step) })() };`
	row := `<div id="row" style="display:flex"><div id="gap"></div>` + decoy + goButton + decoy + `</div><script>` + glide + `</script>`
	face(t, []hazard{
		{name: "by frames", html: row, cue: `glide(x => row.style.marginLeft = x)`, want: went},
		{name: "pushed by a neighbour", html: row, cue: `glide(x => gap.style.width = x)`, want: went},
		{name: "by an animation in a shadow root", html: `<div id="host"><template shadowrootmode="open">` + row + `</template></div>`,
			cue: `void host.shadowRoot.firstChild.animate({translate: ['0', '500px']}, {duration: 400, fill: 'forwards'})`, want: went},
		{name: "by a smooth scroll", html: row + longGap, cue: `void scrollTo({top: 900, behavior: 'smooth'})`, want: went},
		{name: "in a sliding frame", html: `<iframe id="f" width="500" src="{{other}}/inner"></iframe>`, inner: row,
			cue: `void f.animate({translate: ['0', '500px']}, {duration: 400, fill: 'forwards'})`, want: went},
		{name: "pulsing for ever", html: row, cue: `void go.animate({scale: [1, 1.1]}, {duration: 300, iterations: Infinity})`, want: went},
		{name: "in a panel that grows slowly", html: row, cue: `void row.animate({paddingBottom: ['0', '500px']}, 4900)`, want: went},
	})
}
