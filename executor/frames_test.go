package executor_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestAPressFindsItsWayThroughFrames(t *testing.T) {
	const decoy = `<button style="width:24px;height:24px" onpointerdown="got('decoy')"></button>`
	keypad := `<div style="display:grid;grid-template-columns:repeat(9,24px)">` + strings.Repeat(decoy, 25) +
		`<button style="width:24px;height:24px;padding:0" onclick="got('go')">Go</button>` + strings.Repeat(decoy, 10) + `</div>`
	var hazards []hazard
	for site, origin := range map[string]string{"same site": "{{here}}", "other site": "{{other}}"} {
		frame := func(style string) string {
			return `<iframe src="` + origin + `/inner" style="margin:120px;border:7px solid;padding:11px;` + style + `"></iframe>`
		}
		for _, h := range []hazard{
			{name: "rotated", html: frame("transform:rotate(25deg) scale(.8);transform-origin:0 0")},
			{name: "mirrored by an ancestor", html: `<div style="scale:-1 1.2;rotate:x 30deg">` + frame("")},
			{name: "zoomed", html: `<div style="zoom:1.5">` + frame("zoom:.5")},
			{name: "in perspective", html: `<div style="perspective:400px;width:600px">` + frame("transform:rotateY(45deg)")},
			{name: "in a scaled SVG", html: `<svg width="400" height="300" viewBox="0 0 800 600"><foreignObject width="800" height="600">` + frame("")},
			{name: "scrolled inside and out", html: longGap + `<div style="height:200px;overflow:auto">` + longGap + frame("") + longGap, inner: longGap + keypad + longGap},
			{name: "taller than the window", html: frame("height:2400px"), inner: longGap + keypad},
			{name: "nested and scaled", html: longGap + frame("width:600px;height:400px;scale:.7"), innermost: keypad,
				inner: longGap + `<iframe src="{{here}}/innermost" style="margin-left:90px;scale:1.3"></iframe>`},
			{name: "in a shadow root", html: `<div><template shadowrootmode="closed">` + frame("") + `</template></div>`},
		} {
			if h.inner == "" {
				h.inner = keypad
			}
			h.name, h.want = h.name+", "+site, went
			hazards = append(hazards, h)
		}
	}
	face(t, append(hazards,
		hazard{name: "sandboxed", html: `<iframe sandbox="allow-scripts" src="/inner"></iframe>`, want: went,
			inner: `<button onclick="parent.postMessage('go', '*')">Go</button>`, cue: `void (onmessage = e => got(e.data))`},
		hazard{name: "without scripts", html: `<iframe sandbox="allow-forms" src="/inner"></iframe>` + longGap, want: []string{"go=1\r\n"},
			inner: longGap + `<form method="post" action="/got" enctype="text/plain"><button name="go" value="1">Go</button></form>`},
		hazard{name: "written by its parent", want: went, html: `<iframe id="f"></iframe><script>
			f.contentDocument.write('<button onclick="parent.got(this.id)" id="go">Go</button>'); f.contentDocument.close()</script>`},
	))
}

// A frame of the same origin inherits the window of the empty document that it starts with.
func TestAFrameThatWasSeenEmptyIsGuardedOnceItLoads(t *testing.T) {
	t.Parallel()
	s := newSite(t, map[string]string{"/": `<button>Top</button>`})
	release := make(chan struct{})
	s.HandleFunc("/late", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
		case <-r.Context().Done():
		}
		_, _ = io.WriteString(w, prelude+goButton+`<input aria-label="Note"><button onclick="setTimeout(() => go.remove(), 100)">Later</button>`)
	})
	p := openSite(t, s)
	p.evaluate(`window.f = document.body.appendChild(Object.assign(document.createElement('iframe'), {src: '/late'})); 0`)
	p.do(click(p.ref("Top")))
	p.evaluate(`window.loaded = new Promise(resolve => f.onload = resolve); 0`)
	close(release)
	p.evaluate(`await loaded; 0`)
	p.do(click(p.ref("Go")))
	p.do(fill(p.ref("Note"), "x"))
	p.got("go")
	if receipt := p.do(click(p.ref("Later"))); !receipt.GetEffects().GetContentChanged() {
		t.Errorf("the frame's change was not waited for and seen: %v", receipt)
	}
}
