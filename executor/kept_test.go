package executor_test

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func (p *page) plainCapture() *pb.Capture {
	p.t.Helper()
	response, err := p.client.Capture(p.t.Context(), &pb.CaptureRequest{SessionId: p.id, Timeout: p.limit()})
	p.must(err)
	return response.GetCapture()
}

// stillCapture captures until the page has stood still from one capture to the next.
func (p *page) stillCapture() *pb.Capture {
	p.t.Helper()
	for range 50 {
		if capture := p.plainCapture(); capture.GetReused() {
			return capture
		}
	}
	p.t.Fatal("no capture of a still page was reused")
	return nil
}

func sameFacts(a, b *pb.Capture) bool {
	return a.GetUrl() == b.GetUrl() && slices.EqualFunc(a.GetElements(), b.GetElements(), func(x, y *saccadev1.Element) bool { return proto.Equal(x, y) })
}

func TestAKeptCaptureHidesNoChange(t *testing.T) {
	t.Parallel()
	p := open(t, `<style id="sheet">@keyframes slide { to { translate: 300px } }</style>
		<button id="save">Save</button><input id="name" aria-label="Name"><input id="tick" type="checkbox" aria-label="Tick">
		<select id="size" aria-label="Size" multiple><option selected>S<option>L</select><span id="plain">Plain</span><div id="host"></div>
		<div id="open"><template shadowrootmode="open"><input aria-label="Inner"></template></div>
		<div id="panel" style="height:40px;overflow:auto"><p style="height:200px"></p><a href="#low">Low</a></div>
		<div id="tip" popover><button>Tip</button></div><p style="height:3000px"></p>`)
	for name, script := range map[string]string{
		"a label":             `save.ariaLabel = "Erase"`,
		"a value":             `document.getElementById("name").value = "Ada"`,
		"a value in a shadow": `document.getElementById("open").shadowRoot.firstChild.value = "Bo"`,
		"a tick":              `tick.checked = true`,
		"half a tick":         `tick.indeterminate = true`,
		"a second option":     `size.options[1].selected = true`,
		"the focus":           `save.focus()`,
		"a rule that hides":   `sheet.sheet.insertRule("#save { visibility: hidden }")`,
		"a rule for a cursor": `sheet.sheet.insertRule("#plain { cursor: pointer }")`,
		"an adopted sheet":    `{ const s = new CSSStyleSheet(); s.replaceSync("#save::after { content: ' all' }"); document.adoptedStyleSheets = [s] }`,
		"a listener":          `plain.addEventListener("click", () => {})`,
		"a closed root":       `host.attachShadow({mode: "closed"}).innerHTML = "<button>Shy</button>"`,
		"the page's scroll":   `scrollTo(0, 500)`,
		"a panel's scroll":    `panel.scrollTop = 300`,
		"a popover":           `tip.showPopover()`,
		"the address":         `history.pushState(null, "", "/deeper/")`,
		"a paused animation":  `{ const a = save.animate({translate: ["0", "300px"]}, 1000); a.pause(); a.currentTime = 500 }`,
	} {
		p.do(navigate(p.URL + "/"))
		before := p.stillCapture()
		p.evaluate(script + "; 0")
		after := p.plainCapture()
		fresh := p.capture()
		fresh.Elements = slices.DeleteFunc(fresh.GetElements(), (*saccadev1.Element).GetHidden)
		if sameFacts(after, before) || !sameFacts(after, fresh) {
			t.Errorf("after %s the capture is\n%v\nand a fresh one is\n%v", name, after, fresh)
		}
	}
}

func TestRefsOfAReusedCaptureAreGuarded(t *testing.T) {
	t.Parallel()
	p := open(t, `<button id="b" onclick="got(this.innerText)">Keep</button>`)
	ref := "@" + p.stillCapture().GetElements()[0].GetRef()
	p.do(click(ref))
	p.got("Keep")
	p.stillCapture()
	p.evaluate(`b.innerText = "Erase"`)
	p.refused(click(ref), "stale")
}
