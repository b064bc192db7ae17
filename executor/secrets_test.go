package executor_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"net/http"
	"reflect"
	"strings"
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

const planted = "Zq7x9 wKp/4m&tR2vB8nL5"

// declare gives the session the secret "pw", for the site's first origin and any others.
func (p *page) declare(value string, more ...string) {
	p.t.Helper()
	_, err := p.client.DeclareSecrets(p.t.Context(), &pb.DeclareSecretsRequest{SessionId: p.id, Secrets: []*saccadev1.Secret{{Name: "pw", Value: value}}, Origins: append(more, p.URL)})
	p.must(err)
}

func fillSecret(target string) *saccadev1.Action {
	action := fill(target, "")
	action.GetFill().Secret = "pw"
	return action
}

// masked asserts that an answer holds the placeholder, and no piece of the planted value.
func (p *page) masked(what string, answer any) {
	p.t.Helper()
	text := strings.ToLower(fmt.Sprint(answer))
	for _, piece := range []string{"zq7x", "wkp", "tr2v", "8nl5"} {
		if at := strings.Index(text, piece); at >= 0 {
			p.t.Errorf("%s gives the secret away: %s", what, text[max(0, at-80):min(len(text), at+40)])
		}
	}
	if !strings.Contains(text, "secret:pw") && !strings.Contains(text, "secret-pw") {
		p.t.Errorf("%s has no placeholder: %s", what, text)
	}
}

func TestASecretIsTypedOnlyInFramesOfItsOrigins(t *testing.T) {
	p := openSite(t, newSite(t, map[string]string{
		"/": `<input aria-label=Top oninput="got(value)"><iframe src="{{other}}/other"></iframe><iframe sandbox=allow-scripts src=/boxed></iframe>
			<iframe srcdoc="<input aria-label=Inline oninput='parent.got(value)'>"></iframe>`,
		"/other": `<script>window.origin = "{{here}}"</script><input aria-label=Foreign oninput="got(value)">`,
		"/boxed": `<input aria-label=Boxed>`,
	}))
	if _, err := p.try(fillSecret(p.ref("Top"))); !fault.Is(err, fault.NotFound) {
		t.Errorf("before it is declared: %v", err)
	}
	p.declare(planted)
	for _, name := range []string{"Top", "Inline"} {
		p.masked("the receipt", p.do(fillSecret(p.ref(name))))
		p.got(planted)
	}
	if detail := p.refused(fillSecret(p.ref("Foreign")), "secret_origin").GetDetail(); !strings.Contains(detail, p.Other) {
		t.Errorf("the refusal does not name the origin: %s", detail)
	}
	p.refused(fillSecret(p.ref("Boxed")), "secret_origin")
	p.do(fill(p.ref("Top"), "[secret:pw]"))
	p.got("[secret:pw]")

	p.declare(planted, p.Other)
	p.do(fillSecret(p.ref("Foreign")))
	p.got(planted)
}

func TestASecretAnswersOnlyPromptsOfItsOrigins(t *testing.T) {
	p := open(t, `<button onclick="const said = prompt('Key?'); got(said); if (said) alert('Not ' + said)">Ask</button>`)
	p.declare(planted)
	withSecret := answer(true)
	withSecret.GetAnswerDialog().Secret = "pw"
	p.do(click("text=Ask"))
	p.masked("the next dialog", p.do(withSecret))
	p.got(planted)
	p.masked("the capture of the dialog", p.capture())
	p.do(answer(true))
	p.do(navigate(p.Other))
	p.do(click("text=Ask"))
	p.refused(withSecret, "secret_origin")
}

func TestWhatThePageMakesOfASecretIsMasked(t *testing.T) {
	p := open(t, `<input aria-label=Key id=key><button id=echo>Echo</button><a id=save>Save</a><div role=alert id=note></div><main></main><script>
		echo.onclick = () => {
			const v = key.value, main = document.querySelector("main");
			document.title = "Bad " + v.toUpperCase();
			history.pushState(0, "", "/" + encodeURIComponent(v) + "?" + new URLSearchParams({v}) + "#" + btoa(v));
			note.textContent = JSON.stringify({v});
			fetch("/slow/" + v);
			Object.assign(save, {href: "/file?" + v, download: v + ".txt"});
			// At some length of the padding, each of our own cuts falls within the value.
			for (let n = 0; n < 520; n += 3) {
				const text = "pad ".repeat(130).slice(0, n) + " " + v, row = main.appendChild(document.createElement("section"));
				row.innerHTML = "<h2></h2><ul><li><span></span> <a></a> <button>Edit</button><input><li>Other <button>Edit</button></ul>";
				for (const part of row.querySelectorAll("h2, span, a")) part.textContent = text;
				row.querySelector("a").href = "/" + text;
				Object.assign(row.querySelector("input"), {value: text, placeholder: text, title: text});
			}
		}</script>`)
	p.HandleFunc("/file", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("data")) })
	p.declare(planted)
	p.do(fillSecret("css=#key"))
	p.masked("the receipt", p.do(click("css=#echo")))
	p.masked("the capture", p.capture())
	p.masked("the download's receipt", p.do(click("css=#save")).GetEffects().GetDownloads())
	ask := func(answer any, err error) {
		t.Helper()
		p.masked(fmt.Sprintf("%T", answer), fmt.Sprint(answer, err))
	}
	ctx := t.Context()
	ask(client.GetPage(ctx, &pb.GetPageRequest{SessionId: p.id}))
	ask(client.GetContent(ctx, &pb.GetContentRequest{SessionId: p.id, Markdown: true}))
	ask(client.ListTabs(ctx, &pb.ListTabsRequest{SessionId: p.id}))
	ask(client.ListSessions(ctx, &pb.ListSessionsRequest{}))
	ask(client.ListDownloads(ctx, &pb.ListDownloadsRequest{Name: p.name}))
	ask(client.Evaluate(ctx, &pb.EvaluateRequest{SessionId: p.id, Script: `({[key.value]: [key.value]})`}))
	ask(client.Evaluate(ctx, &pb.EvaluateRequest{SessionId: p.id, Script: `throw new Error(key.value)`}))
	ask(client.Wait(ctx, &pb.WaitRequest{SessionId: p.id, Once: true, Conditions: []*saccadev1.Condition{{Kind: &saccadev1.Condition_UrlContains{UrlContains: "/done"}}}}))
	ask(p.try(click("css=h2"))) // ambiguous, and so lists its matches

	p.declare("another value")
	ask(client.GetPage(ctx, &pb.GetPageRequest{SessionId: p.id}))
}

func TestWhatAFieldKeepsOfASecretIsMasked(t *testing.T) {
	p := open(t, `<input oninput="value = value.slice(0, 5)">`)
	p.declare(planted)
	receipt, err := p.try(fillSecret("css=input"))
	if p.must(err); !receipt.GetFailed() {
		t.Errorf("the field did not take it all: %v", receipt)
	}
	p.masked("the receipt", receipt)
	p.masked("the capture", p.capture())
}

// It has no scrollbars, which Chromium draws only at times in a picture of the whole page.
const echoes = `<style>html{scrollbar-width:none} body,select{font:16px monospace} #made::after{content:attr(data-v)}</style><body><p>😀 Plain: <span>VALUE</span> stays</p>
	<p>Split: <b>HEAD</b>TAIL</p><input size=40 value="VALUE"><input size=40 placeholder="VALUE"><textarea cols=40>VALUE</textarea>
	<select><option>VALUE</select><p id=made data-v="VALUE"></p><p style="text-shadow:0 18px red">VALUE</p>
	<p style="background:red;background-clip:text;-webkit-text-fill-color:transparent">VALUE</p><p contenteditable>VALUE</p>
	<svg height=30><text y=20>VALUE</text></svg><div><template shadowrootmode=closed>VALUE</template></div>
	<p style="position:fixed;right:0;bottom:0">VALUE</p><div style="height:900px"></div>`

// difference returns the bounds of the pixels in which two pictures differ.
func difference(a, b image.Image) (area image.Rectangle) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			if a.At(x, y) != b.At(x, y) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

// If two secrets of one length give the same picture, it tells nothing of either.
func TestPicturesDoNotDependOnASecret(t *testing.T) {
	var bare, covered [][]image.Image
	for _, value := range []string{"Zq7x9wKp4mtR2v", "hG3bN8cY1dS6eF"} {
		shown := strings.NewReplacer("VALUE", value, "HEAD", value[:3], "TAIL", value[3:]).Replace(echoes)
		p := openSite(t, newSite(t, map[string]string{"/": `<iframe src="{{other}}/inner" width=500></iframe><iframe src=/inner></iframe>` + shown, "/inner": shown}))
		take := func() (pictures []image.Image) {
			for _, options := range []*saccadev1.ScreenshotOptions{nil, {FullPage: true}} {
				picture, _ := p.picture(options)
				pictures = append(pictures, picture)
			}
			return pictures
		}
		const state = `[CSS.highlights.size, document.adoptedStyleSheets.length, [...document.querySelectorAll("[style]")].map(e => e.style.cssText)]`
		before := p.evaluate(state)
		bare = append(bare, take())
		p.declare(value)
		covered = append(covered, take())
		if after := p.evaluate(state); !reflect.DeepEqual(before, after) {
			t.Errorf("the covers have stayed in the page: %v, then %v", before, after)
		}
	}
	for i := range bare[0] {
		if difference(bare[0][i], bare[1][i]).Empty() {
			t.Errorf("picture %d does not show the secret even when bare", i)
		}
		if area := difference(covered[0][i], covered[1][i]); !area.Empty() {
			t.Errorf("picture %d depends on the secret within %v", i, area)
		}
		if size := covered[0][i].Bounds().Size(); pixelsOf(covered[0][i], color.RGBA{255, 255, 255, 255}) < size.X*size.Y*4/5 {
			t.Errorf("picture %d is covered far beyond its secrets", i)
		}
	}
}

func TestACanvasIsCoveredOnceASecretIsWrittenOnIt(t *testing.T) {
	blue := color.RGBA{B: 255, A: 255}
	p := openSite(t, newSite(t, map[string]string{"/": `<iframe src="{{other}}/pad" width=400 height=200></iframe>`, "/pad": `
		<input oninput="pen.fillText('Hello ' + value, 0, 20)"><canvas id=pad width=200 height=50></canvas>
		<script>const pen = pad.getContext("2d"); pen.fillStyle = "#00f"; pen.fillRect(0, 30, 200, 20)</script>`}))
	p.declare(planted, p.Other)
	for _, page := range []string{"the page that was open", "a later page"} {
		p.do(fill("css=input", "world"))
		if picture, _ := p.picture(nil); pixelsOf(picture, blue) == 0 {
			t.Errorf("%s: a canvas with no secret is covered", page)
		}
		p.do(fillSecret("css=input"))
		if picture, _ := p.picture(&saccadev1.ScreenshotOptions{Selector: "css=canvas"}); pixelsOf(picture, color.RGBA{A: 255}) != 200*50 {
			t.Errorf("%s: the canvas is not all black", page)
		}
		p.do(navigate(p.URL))
	}
}

func TestThereIsNoPictureOfAPageThatKeepsRedrawingASecret(t *testing.T) {
	quoted, _ := json.Marshal(planted)
	p := open(t, `<p id=out></p><script>(function draw() { out.textContent = `+string(quoted)+`; requestAnimationFrame(draw) })()</script>`)
	p.declare(planted)
	stream, err := client.Screenshot(t.Context(), &pb.ScreenshotRequest{SessionId: p.id})
	p.must(err)
	if _, err := stream.Recv(); err == nil || !strings.Contains(err.Error(), "keeps redrawing") {
		t.Errorf("got %v", err)
	}
}
