package executor_test

import (
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func dragOnto(name string) func(*page, string) *saccadev1.Action {
	return func(p *page, ref string) *saccadev1.Action {
		return &saccadev1.Action{Kind: &saccadev1.Action_Drag{Drag: &saccadev1.Drag{Target: ref, Destination: p.ref(name)}}}
	}
}

func TestADragEndsOnItsDestinationOrIsPutBack(t *testing.T) {
	const board = `<style>.bin { width:200px;height:120px;border:1px solid } #go { width:90px;height:30px;user-select:none }</style>
		<div id="go" role="button">Go</div><div id="bins"><div class="bin" id="keep" role="button">Keep</div><div class="bin" id="ship" role="button">Ship</div></div>` + hiddenVeil
	// Both kinds of drag call moved(event) on the way.
	kinds := map[string]string{
		"native": `go.draggable = true; go.ondragstart = e => e.dataTransfer.setData('text', 'x');
			document.ondragover = e => { e.preventDefault(); moved(e) }; document.ondrop = e => { e.preventDefault(); got(e.target.id) }`,
		"pointer": `go.onpointerdown = e => { go.setPointerCapture(e.pointerId); const ghost = document.body.appendChild(document.createElement('div'));
			go.onpointermove = e => { ghost.style = 'position:fixed;width:90px;height:30px;left:' + (e.x - 45) + 'px;top:' + (e.y - 15) + 'px'; moved(e) };
			go.onpointerup = e => { ghost.remove(); const bin = document.elementsFromPoint(e.x, e.y).find(each => each.matches('.bin')); if (bin) got(bin.id) } }`,
	}
	shipped := []string{"ship"}
	var hazards []hazard
	for kind, script := range kinds {
		for _, h := range []hazard{
			{name: "plain", want: shipped},
			{name: "out of view", html: `ship.style.marginTop = '2000px'`, want: shipped},
			{name: "that says more when hovered", cue: `if (e.y > 170) ship.textContent = 'Ship this item'`, want: shipped},
			{name: "that trades places", cue: `if (e.y > 170) bins.append(keep)`, want: shipped},
			{name: "relabelled on the way", cue: `if (e.y > 100) ship.textContent = 'Shred'`, ends: "unknown"},
			{name: "relabelled after a scroll", html: `keep.style.height = '2000px'`, cue: `if (scrollY > 0) ship.textContent = 'Shred'`, ends: "unknown"},
			{name: "covered on the way", cue: `veil.onclick = null; veil.hidden = false`, ends: "unknown"},
		} {
			h.html = board + `<script>const moved = e => { ` + h.cue + ` }; ` + script + `;` + h.html + `</script>`
			h.name, h.cue, h.act = kind+" "+h.name, "", dragOnto("Ship")
			hazards = append(hazards, h)
		}
	}
	dropInFrame := hazard{name: "into a frame", act: dragOnto("Ship"), want: shipped,
		html:  `<div id="go" role="button" draggable="true" ondragstart="event.dataTransfer.setData('text', 'ship')">Go</div><iframe src="/inner" style="margin:90px"></iframe>`,
		inner: `<div role="button" style="height:90px" ondragover="return false" ondrop="got(event.dataTransfer.getData('text')); return false">Ship</div>`}
	unwanted := hazard{name: "where it is not taken", act: dragOnto("Ship"), html: board + `<script>go.draggable = true</script>`, ends: "failed"}
	between := hazard{name: "onto an item that steps aside", act: dragOnto("C"), want: []string{"dropped"},
		html: `<ul style="user-select:none;line-height:40px"><li role="option" id="go">Go<li role="option">B<li role="option" id="c">C<li role="option">D</ul>
			<script>go.onmousedown = down => { onmouseup = () => got('dropped');
			onmousemove = e => { go.style.translate = '0 ' + (e.y - down.y) + 'px'; if (e.y - down.y > 60) c.style.translate = '0 -40px' } }</script>`}
	face(t, append(hazards, dropInFrame, unwanted, between, hazard{name: "sortable list", act: dragOnto("C"), want: []string{"BCGoD"},
		html: `<div id="list" style="user-select:none;line-height:40px"><div role="option" id="go">Go</div><div role="option">B</div><div role="option">C</div><div role="option">D</div></div>
			<script>go.onmousedown = () => { onmouseup = () => got(list.textContent);
			list.onmousemove = ({target}) => target === go.nextSibling ? target.after(go) : target === go.previousSibling && target.before(go) }</script>`}))
}
