package executor_test

import (
	"strings"
	"testing"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// waysIn gives each hidden element with the control that reveals it.
func waysIn(p *page) string {
	elements := p.capture().GetElements()
	byRef := map[string]*saccadev1.Element{}
	for _, e := range elements {
		byRef[e.GetRef()] = e
	}
	var ways []string
	for _, e := range elements {
		if control := byRef[e.GetRevealedBy()]; control.GetOpensOnHover() {
			ways = append(ways, e.GetName()+" under "+control.GetName())
		} else if e.GetHidden() {
			ways = append(ways, e.GetName()+" by "+control.GetName())
		}
	}
	return strings.Join(ways, "; ")
}

func TestHiddenItemsComeWithTheirRevealers(t *testing.T) {
	seeEach(t, waysIn, []sight{
		{"aria-controls", `<button aria-controls="m">File</button><button>Other</button><div id="m" hidden><button>Quit</button></div>`, "Quit by File"},
		{"nested details", `<details><summary>A</summary><details><summary>B</summary><a href="/">C</a></details></details>`, "B by A; C by B"},
		{"a popover", `<button popovertarget="p">Share</button><p></p><div id="p" popover><button>Copy</button></div>`, "Copy by Share"},
		{"a dialog", `<button commandfor="d" command="show-modal">Edit</button><dialog id="d"><button commandfor="d" command="close">Done</button></dialog>`, "Done by Edit"},
		{"a closing button first", `<div id="m" hidden><button aria-controls="m">Close</button></div><button aria-controls="m">Open</button>`, "Close by Open"},
		{"tabs", `<p><button role="tab" id="t">Specs</button><button role="tab">Other</button></p><div role="tabpanel" aria-labelledby="t" hidden><input aria-label="Width"></div>`, "Width by Specs"},
		{"tabs by their order", `<div role="tablist"><button role="tab">A</button><button role="tab">B</button><button role="tab">C</button></div><div role="tabpanel">a</div><div role="tabpanel" hidden><button>In B</button></div><div role="tabpanel" hidden><button>In C</button></div>`, "In B by B; In C by C"},
		{"a data attribute", `<button data-opens="extra">More</button><button>Other</button><div id="extra" hidden><button>Export</button></div>`, "Export by More"},
		{"an inline handler", `<button onclick="document.getElementById('x1').hidden = false">More</button><button>Other</button><div id="x1" hidden><button>Export</button></div>`, "Export by More"},
		{"a plain neighbour", `<div><button>Account</button><div hidden><a href="/a">Profile</a><a href="/b">Leave</a></div></div>`, "Profile by Account; Leave by Account"},
		{"a checkbox", `<style>.menu{display:none} :checked~.menu{display:block}</style><input type="checkbox" id="c" hidden><label for="c">Tools</label><div class="menu"><a href="/">Move</a></div>`, "Move by Tools"},
		{"hovering", `<style>li ul{display:none} li:hover>ul{display:block}</style><ul><li><a href="/a">Shop</a><ul><li><a href="/b">Hats</a></ul></ul>`, "Hats under Shop"},
		{"hovering over plain text", `<style>.p{opacity:0;pointer-events:none} .m:hover .p{opacity:1;pointer-events:auto}</style><div class="m">Help<div class="p"><a href="/">Guide</a></div></div>`, "Guide under Help"},
		{"a wrapper that listens for the pointer", `<div onmouseenter="lastChild.hidden = false">Help<div hidden><a href="/">A</a><a href="/">B</a></div></div>`, "A under Help; B under Help"},
		{"a faded menu of many", `<style>.p{visibility:hidden} .m:hover .p{visibility:visible}</style><div class="m"><b>Go</b><div class="p"><a href="/">A</a><a href="/">B</a><a href="/">C</a></div></div>`, "A under Go; B under Go; C under Go"},
		{"a run of buttons", `<h1>Mail</h1><button>More</button><div hidden><button>Pin</button><hr><button>Mute</button></div>`, "Pin by More; Mute by More"},
		{"an inert drawer", `<button aria-controls="n" aria-expanded="false">Menu</button><nav id="n" inert style="position:fixed;left:-300px"><a href="/">Home</a></nav>`, "Home by Menu"},
		{"a component", `<x-m><template shadowrootmode="open"><slot name="t"></slot><div class="panel" hidden><slot></slot></div></template><button slot="t">Sort</button><button>Newest</button></x-m>`, "Newest by Sort"},
		{"nothing reveals it", `<a href="#">Top</a><a href="/away">Away</a><ul hidden><li><a href="/x">X</a></ul><form><input aria-label="Q"><button>Send</button><div class="panel" hidden><a href="/">Receipt</a></div></form>`, ""},
	})
}

func TestHiddenOrFalseMessagesAreNotReported(t *testing.T) {
	seeEach(t, func(p *page) string {
		var texts []string
		for _, message := range p.capture().GetMessages() {
			texts = append(texts, map[bool]string{true: "error: "}[message.GetError()]+message.GetText())
		}
		return strings.Join(texts, "; ")
	}, []sight{
		{"roles", `<p role="status">Saved</p><p role="alert">Card declined</p><p role="alert">Order placed</p>`, "error: Card declined; Saved; Order placed"},
		{"classes", `<div class="alert alert-danger">No stock</div><span class="fieldError">Too short</span><div class="flash">Welcome</div>`, "error: No stock; error: Too short; Welcome"},
		{"in a shadow root", `<p><template shadowrootmode="closed"><b role="status"><slot></slot></b></template>Sent</p>`, "Sent"},
		{"for screen readers alone", `<p role="status" style="position:absolute;width:1px;height:1px;overflow:hidden">3 results</p>`, ""},
		{"not shown", `<p class="error" hidden>Bad</p><p role="alert"></p><p class="toast" style="opacity:0">Saved</p>`, ""},
		{"documentation", `<dl><dt id="KeyError">KeyError</dt></dl><pre><span class="error">x</span></pre><section id="error-handling"><p>Prose</p></section><div id="handling-an-error-in-forms"><h2>Errors</h2>Prose</div>`, ""},
		{"controls and records", `<button class="btn-danger">Delete</button><table><tr><td class="status">Open<td><span class="badge text-danger">Late</span><tr><td class="status">Shut</table>`, ""},
		{"a field's wrapper", `<div class="has-error"><label class="text-danger" for="a">Age</label><input id="a"><span class="invalid-feedback">Too low</span></div>`, "error: Too low"},
		{"a zone of buttons", `<div class="danger-zone"><h3>Danger zone</h3><button>Delete all</button></div>`, ""},
	})
}

func TestHiddenMenusDoNotRenameWhatOpensThem(t *testing.T) {
	p := open(t, `<div style="width:99px" onmouseenter="lastChild.hidden = false">Tools<div hidden style="position:absolute">
		<p onclick="got('saw')">Saw</p><p onclick="got('file')">File</p><p onclick="got('awl')">Awl</p></div></div>
		<ul style="margin-top:200px"><li onclick="lastChild.hidden = false">Wood<ul hidden><li><a href="#">Ash</a></ul></ul>`)
	tools, wood := p.ref("Tools"), p.ref("Wood")
	p.do(click(wood))
	p.do(hover(tools))
	if p.ref("Tools") != tools || p.ref("Wood") != wood {
		t.Errorf("opening a menu changed a ref: %q", p.listing())
	}
	p.do(click(p.ref("File")))
	p.got("file")
}
