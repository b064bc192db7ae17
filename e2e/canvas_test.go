package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/png"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// easel draws two discs. It reports what each click lands on, and draws a mark for it.
// Nothing in the DOM says where the discs are, or ever changes.
const easel = `<canvas id="easel" aria-label="Easel" width="600" height="200" style="display:block"></canvas><script>
	const pen = easel.getContext('2d'), discs = {red: [470, 60], blue: [90, 150]};
	let marks = 0;
	for (const [colour, [x, y]] of Object.entries(discs)) { pen.fillStyle = colour; pen.beginPath(); pen.arc(x, y, 14, 0, 7); pen.fill() }
	document.onclick = e => {
		const near = ([x, y]) => Math.hypot(e.offsetX - x, e.offsetY - y) < 14;
		const on = e.target !== easel ? 'other' : Object.keys(discs).find(c => near(discs[c])) ?? (near([300, 100]) ? 'centre' : 'blank');
		const request = new XMLHttpRequest(); request.open('GET', '/hit?on=' + on, false); request.send();
		pen.fillStyle = 'black'; pen.fillRect(200 + 8 * marks++, 5, 5, 5);
	}</script>`

var inks = map[string]color.RGBA{"red": {R: 255, A: 255}, "blue": {B: 255, A: 255}}

// inked returns the bounds of a colour's pixels.
func inked(picture image.Image, ink color.RGBA) (found image.Rectangle) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.RGBAModel.Convert(picture.At(x, y)) == ink {
				found = found.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return found
}

// sighted is a vision model that finds the colour it is asked for, in the bytes that it is sent.
func sighted(t *testing.T) *decidertest.Chat {
	return decidertest.NewChat(t, decidertest.Reply{Write: func(request decidertest.ChatRequest) string {
		picture, _, err := image.Decode(bytes.NewReader(request.Image))
		if err != nil {
			t.Errorf("the model got no picture: %v", err)
			return ""
		}
		for name, ink := range inks {
			if found := inked(picture, ink); strings.Contains(request.User, name+" ") && !found.Empty() {
				middle := found.Min.Add(found.Max).Div(2)
				return fmt.Sprintf(`{"present":true,"x":%d,"y":%d,"text":""}`, middle.X, middle.Y)
			}
		}
		return `{"present":false,"x":0,"y":0,"text":""}`
	}})
}

func withVision(t *testing.T, model *decidertest.Chat) *harness.CLI {
	return harness.Shared(t).With("SACCADE_VISION_BASE_URL="+model.URL, "SACCADE_VISION_MODEL=eyes")
}

func drawnSite(t *testing.T, html string) *harness.Site {
	return harness.NewSite(t, harness.Pages{"/": html, "/easel": easel, "/hit": "", "/done": "Done"})
}

func wantHits(t *testing.T, site *harness.Site, want ...string) {
	t.Helper()
	var hits []string
	for _, request := range site.Received("/hit") {
		hits = append(hits, request.Form.Get("on"))
	}
	if !slices.Equal(hits, want) {
		t.Errorf("the clicks landed on %q, want %q", hits, want)
	}
}

func TestCanvasTargetIsFoundInThePicture(t *testing.T) {
	const gap = `<div style="height:1500px"></div>`
	for name, c := range map[string]struct {
		html  string
		flags []string
	}{
		"alone on the page":      {html: easel},
		"in a frame far down":    {html: gap + `<iframe src="/easel" width="700" height="300" style="margin:40px"></iframe>` + gap},
		"on a dense screen":      {html: gap + easel, flags: []string{"--force-viewport", "1000x700@3"}},
		"behind a larger one":    {html: `<canvas width="900" height="300"></canvas>` + easel},
		"larger than the window": {html: gap + easel, flags: []string{"--force-viewport", "400x150"}},
		"in an SVG": {html: `<svg width="300" height="200" viewBox="0 0 30 20" onclick="fetch('/hit?on=' + event.target.getAttribute('fill'))">
			<circle cx="5" cy="5" r="2" fill="blue"/><circle cx="24" cy="15" r="2" fill="red" style="cursor:pointer"/></svg>`},
	} {
		t.Run(name, func(t *testing.T) {
			site := drawnSite(t, c.html)
			result := withVision(t, sighted(t)).Expect("decider_done", append(c.flags, "--url", site.URL("/"), "click the red disc")...)
			wantHits(t, site, "red")
			if result.History[0]["source"] != "vision" || !slices.Equal(result.ServerModels, []string{decidertest.ChatModel}) {
				t.Errorf("the result should name the vision model: %s", result)
			}
		})
	}
}

func TestCanvasInAFrameOfAnotherSite(t *testing.T) {
	inner := drawnSite(t, easel)
	other := strings.Replace(inner.URL("/"), "127.0.0.1", "localhost", 1)
	outer := drawnSite(t, `<iframe src="`+other+`" width="700" height="300" style="margin:1500px 40px"></iframe>`)
	withVision(t, sighted(t)).Expect("decider_done", "--url", outer.URL("/"), "click the blue disc")
	wantHits(t, inner, "blue")
}

func TestCanvasClausesCarryOnWithoutLookingStuck(t *testing.T) {
	site := drawnSite(t, easel+`<a href="/done" onclick="event.stopPropagation()">Finish</a>`)
	withVision(t, sighted(t)).Expect("decider_done", "--url", site.URL("/"), "click the red disc 4 times, then click the blue disc, then click Finish")
	wantHits(t, site, "red", "red", "red", "red", "blue")
	if len(site.Received("/done")) != 1 {
		t.Error("the last clause was not carried out")
	}
}

func TestCanvasIsLeftAlone(t *testing.T) {
	const patch = `<div style="position:absolute;left:440px;top:30px;width:80px;height:80px"></div>`
	for name, c := range map[string]struct {
		html, goal, reason, guard, reply string
	}{
		"the target is absent":   {goal: "click the green disc", reason: "target_missing"},
		"its point is covered":   {html: patch, goal: "click the red disc", reason: "guard_rejected", guard: "covered"},
		"the goal is dangerous":  {goal: "click the red Delete disc", reason: "guard_rejected", guard: "dangerous_action"},
		"its writing is":         {reply: `{"present":true,"x":470,"y":60,"text":"Pay now"}`, goal: "click the red disc", reason: "guard_rejected", guard: "dangerous_action"},
		"the point lies outside": {reply: `{"present":true,"x":610,"y":60,"text":""}`, goal: "click the red disc", reason: "invalid_response"},
		"the reply is prose":     {reply: `It is at the top right.`, goal: "click the red disc", reason: "invalid_response"},
	} {
		t.Run(name, func(t *testing.T) {
			site, model := drawnSite(t, easel+c.html), sighted(t)
			if c.reply != "" {
				model = decidertest.NewChat(t, decidertest.Say(c.reply))
			}
			if result := withVision(t, model).Expect(c.reason, "--url", site.URL("/"), c.goal); result.GuardReason != c.guard {
				t.Errorf("want the guard's reason to be %q: %s", c.guard, result)
			}
			wantHits(t, site)
		})
	}
}

func TestCanvasPictureLeavesOutThePageAroundIt(t *testing.T) {
	const beside = `<div style="position:absolute;left:350px;top:20px;width:40px;height:40px;background:red"></div>`
	site := drawnSite(t, `<div style="width:300px;overflow:hidden">`+easel+`</div>`+beside)
	result := withVision(t, sighted(t)).Expect("target_missing", "--url", site.URL("/"), "click the blue disc, then click the red disc")
	if !strings.Contains(result.Detail, `does not see "the red disc"`) {
		t.Errorf("want to be told which target was not seen: %s", result)
	}
	wantHits(t, site, "blue")
}

func TestCanvasIsNotLookedAtWithoutNeedOrLeave(t *testing.T) {
	site, model := drawnSite(t, easel+`<a href="/done" onclick="event.stopPropagation()">Finish</a>`), sighted(t)
	cli := withVision(t, model)
	cli.Expect("target_missing", "--no-visual-fallback", "--url", site.URL("/"), "click the red disc")
	cli.Expect("decider_done", "--url", site.URL("/"), "click Finish")
	wantHits(t, site)
	if asked := len(model.Requests()); asked != 0 {
		t.Errorf("the vision model was asked %d times", asked)
	}
}

func TestCanvasClickThatChangesNothingIsNoSuccess(t *testing.T) {
	site, model := drawnSite(t, easel+`<script>document.onclick = null</script>`), sighted(t)
	result := withVision(t, model).Expect("abstained", "--url", site.URL("/"), "click the red disc")
	if result.Steps != 1 || !strings.Contains(result.Detail, "changed nothing") {
		t.Errorf("want one click, and to be told that it changed nothing: %s", result)
	}
}

func TestCanvasWithNoGrounder(t *testing.T) {
	for _, goal := range []string{"click the canvas", "click the centre of the Easel drawing", "click Easel", "点击画布"} {
		t.Run(goal, func(t *testing.T) {
			site := drawnSite(t, easel)
			harness.Shared(t).Expect("decider_done", "--url", site.URL("/"), goal)
			wantHits(t, site, "centre")
		})
	}
	for _, goal := range []string{"click the red disc", "click the red disc on the Easel canvas", "click the map"} {
		t.Run(goal, func(t *testing.T) {
			site := drawnSite(t, easel)
			if result := harness.Shared(t).Expect("abstained", "--url", site.URL("/"), goal); !strings.Contains(result.Detail, "vision.base_url") {
				t.Errorf("want to be told how to configure a grounder: %s", result)
			}
			wantHits(t, site)
		})
	}
}
