package executor_test

import (
	"slices"
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// sketch reports the ten-pixel cell of each click.
const sketch = `<canvas id="sketch" aria-label="Sketch" width="400" height="200" style="display:block"
	onclick="got(Math.floor(event.offsetX / 10) + ',' + Math.floor(event.offsetY / 10))"></canvas>`

// clickSpot clicks the middle of the sketch's cell 30,15.
func clickSpot(target string) *saccadev1.Action {
	action := click(target)
	action.GetClick().Position = &saccadev1.Position{X: 305.0 / 400, Y: 155.0 / 200}
	return action
}

func (p *page) regions() []*saccadev1.Element {
	p.t.Helper()
	response, err := p.client.Capture(p.t.Context(), &pb.CaptureRequest{SessionId: p.id, Regions: true})
	p.must(err)
	return response.GetCapture().GetRegions()
}

func (p *page) onlyRegion() string {
	p.t.Helper()
	regions := p.regions()
	if len(regions) != 1 {
		p.t.Fatalf("want one region, got %v", regions)
	}
	return "@" + regions[0].GetRef()
}

func TestRegionsAreDrawingsAndNotIcons(t *testing.T) {
	p := openSite(t, newSite(t, map[string]string{
		"/": `<svg width="24" height="24"><title>Icon</title></svg><canvas hidden></canvas><canvas width="300" height="4"></canvas>
			<a href="/home"><svg width="200" height="100"><title>Logo</title></svg></a>
			<svg aria-hidden="true" width="200" height="100"></svg>
			<canvas aria-label="Labelled" height="50"></canvas>
			<svg width="200" height="100"><title>Titled</title><svg width="200" height="100"></svg><text y="20">Content</text></svg>
			<figure><canvas height="50"></canvas><figcaption>Captioned</figcaption></figure>
			<section><h2>Headed</h2><canvas height="50"></canvas></section>
			<div><template shadowrootmode="closed"><canvas title="Shadowed" height="50"></canvas></template></div>
			<iframe src="{{other}}/inner"></iframe>`,
		"/inner": `<canvas aria-label="Framed" height="50"></canvas>`,
	}))
	var found []string
	for _, region := range p.regions() {
		found = append(found, region.GetRole()+" "+region.GetName())
	}
	want := []string{"canvas Labelled", "graphic Titled", "canvas Captioned", "canvas Headed", "canvas Shadowed", "canvas Framed"}
	if !slices.Equal(found, want) {
		t.Errorf("the regions are %q, want %q", found, want)
	}
	if unasked := p.capture().GetRegions(); len(unasked) != 0 {
		t.Errorf("got regions without asking: %v", unasked)
	}
}

func TestRegionIsClickedAtItsPoint(t *testing.T) {
	for name, html := range map[string]string{
		"in view":           sketch,
		"far down":          longGap + sketch + longGap,
		"in a small panel":  `<div style="width:150px;height:80px;overflow:auto">` + sketch + `</div>`,
		"scaled":            `<div style="transform:scale(1.5);transform-origin:0 0">` + sketch + `</div>`,
		"in a small frame":  longGap + `<iframe src="{{other}}/inner" style="margin:70px;border:9px solid"></iframe>`,
		"under a fixed bar": `<div style="position:fixed;inset:auto 0 0;height:300px"></div><div style="height:calc(100vh - 400px)"></div>` + sketch + longGap,
	} {
		t.Run(name, func(t *testing.T) {
			p := openSite(t, newSite(t, map[string]string{"/": html, "/inner": sketch}))
			p.do(clickSpot(p.onlyRegion()))
			p.got("30,15")
		})
	}
}

func TestRegionPointMustPassTheHitTest(t *testing.T) {
	const patch = `<div id="patch" style="position:absolute;left:280px;top:130px;width:70px;height:70px" onclick="got('patch')"></div>`
	for name, html := range map[string]string{
		"covered":           sketch + patch,
		"covered on press":  sketch + patch + `<script>patch.hidden = true; let moves = 0; onpointermove = () => patch.hidden = ++moves < 2</script>`,
		"shifting on press": sketch + `<script>let moves = 0; sketch.onpointermove = () => sketch.style.marginLeft = ++moves % 4 * 20 + 'px'</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, html)
			p.refused(clickSpot(p.onlyRegion()), "covered")
		})
	}
}

func TestRegionReceiptSaysWhetherTheClickRedrewIt(t *testing.T) {
	const pen = `const pen = sketch.getContext('2d'), dot = e => pen.fillRect(e.offsetX, e.offsetY, 3, 3);`
	const animation = `let n = 0; (function draw() { pen.clearRect(0, 0, 99, 99); pen.fillText(n++, 9, 20); requestAnimationFrame(draw) })();`
	for name, c := range map[string]struct {
		script  string
		redrawn bool
	}{
		"drawn on":          {`sketch.onclick = dot`, true},
		"ignored":           {`sketch.onclick = null`, false},
		"hover effect":      {`sketch.onclick = null; sketch.onpointerenter = dot`, false},
		"animated":          {animation + `sketch.onclick = null`, false},
		"animated, and hit": {animation + `sketch.onclick = dot`, true},
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, sketch+`<script>`+pen+c.script+`</script>`)
			if effects := p.do(clickSpot(p.onlyRegion())).GetEffects(); effects.GetRedrawn() != c.redrawn || effects.GetChanged() != c.redrawn {
				t.Errorf("want redrawn and changed to be %t: %v", c.redrawn, effects)
			}
		})
	}
}

func TestRegionDangerIsJudgedAtThePoint(t *testing.T) {
	p := open(t, `<svg width="400" height="200" onclick="got(event.target.id)">
		<g><rect id="left" width="200" height="200"/><text x="9" y="20">Delete</text></g>
		<g><rect id="right" x="200" width="200" height="200"/><text x="209" y="20">Keep</text></g></svg>`)
	p.policy = &pb.Policy{GuardDangerous: true}
	action := clickSpot(p.onlyRegion())
	p.do(action)
	p.got("right")
	action.GetClick().Label = "the Pay tile"
	p.refused(action, "dangerous_action")
	action.GetClick().Label, action.GetClick().Position.X = "the first tile", 0.25
	p.refused(action, "dangerous_action")
}

func TestRegionIsTheSameWithATooltip(t *testing.T) {
	p := open(t, `<svg width="400" height="200" onclick="got(event.target.id)" onpointerover="tip.textContent = 'June: 12'">
		<rect width="200" height="200"/><rect id="june" x="200" width="200" height="200"/><text y="20">Rain</text><text id="tip" y="40"></text></svg>`)
	p.do(clickSpot(p.onlyRegion()))
	p.got("june")
}

func TestRegionStaysPartOfTheCardThatHoldsIt(t *testing.T) {
	p := open(t, `<div style="width:200px;position:relative" onclick="got('card')"><svg width="200" height="200" style="display:block"></svg>
		<span style="position:absolute;top:0;pointer-events:none">Lakes</span></div>`)
	p.onlyRegion()
	p.do(click(p.ref("Lakes")))
	p.got("card")
}
