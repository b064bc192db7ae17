package executor_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// sight is a page, and what should be read from it.
type sight struct{ about, html, want string }

// seeEach shows the pages one after another in one session. /inner is there for them to frame.
func seeEach(t *testing.T, read func(*page) string, sights []sight) {
	t.Helper()
	pages := map[string]string{
		"/":       ``,
		"/inner":  `<button>Inner</button>`,
		"/middle": `<button>Middle</button><iframe src="{{here}}/inner"></iframe>`,
		"/closed": `<p><template shadowrootmode="closed"><button>Sealed</button></template></p>`,
	}
	for i, each := range sights {
		pages[fmt.Sprint("/sight", i)] = each.html
	}
	session := openSite(t, newSite(t, pages))
	for i, each := range sights {
		t.Run(each.about, func(t *testing.T) {
			p := *session
			p.t = t
			p.do(navigate(fmt.Sprint(p.URL, "/sight", i)))
			_, err := p.client.Evaluate(t.Context(), &pb.EvaluateRequest{SessionId: p.id, Timeout: p.limit(),
				Script: `new Promise(done => document.readyState === "complete" ? done() : addEventListener("load", () => done()))`})
			p.must(err)
			if got := read(&p); got != each.want {
				t.Errorf("\n got: %s\nwant: %s", got, each.want)
			}
		})
	}
}

// eachShown reads one fact of each element that is not hidden.
func eachShown(fact func(*saccadev1.Element) string) func(*page) string {
	return func(p *page) string {
		var facts []string
		for _, e := range p.capture().GetElements() {
			if !e.GetHidden() {
				facts = append(facts, fact(e))
			}
		}
		return strings.Join(facts, "; ")
	}
}

var rolesAndNames = eachShown(func(e *saccadev1.Element) string {
	line := strings.TrimSpace(e.GetRole() + " " + e.GetName())
	for _, state := range []struct {
		holds bool
		mark  string
	}{{e.GetChecked(), "checked"}, {e.GetSelected(), "selected"}, {e.GetDisabled(), "disabled"}, {e.GetCovered(), "covered"}, {e.GetValue() != "", e.GetValue()}} {
		if state.holds {
			line += " (" + state.mark + ")"
		}
	}
	return line
})

func TestListingGoesThroughFramesAndShadowRoots(t *testing.T) {
	seeEach(t, rolesAndNames, []sight{
		{"frames in order", `<button>Before</button><iframe src="{{other}}/middle" height="300"></iframe><button>After</button>`, "button Before; button Middle; button Inner; button After"},
		{"srcdoc, sandbox and data", `<iframe srcdoc="<button>A</button>"></iframe><iframe sandbox srcdoc="<button>B</button>"></iframe><iframe src="data:text/html,<button>C</button>"></iframe>`, "button A; button B; button C"},
		{"a written frame", `<iframe id="f"></iframe><script>f.contentDocument.write("<button>Written</button>"); f.contentDocument.close()</script>`, "button Written"},
		{"an object", `<object data="/inner" type="text/html"></object>`, "button Inner"},
		{"a frameset", `<frameset cols="50%,50%"><frame src="/inner"><frame src="{{other}}/closed"></frameset>`, "button Inner; button Sealed"},
		{"a frame with a role", `<iframe role="button" src="/inner"></iframe>`, "button Inner"},
		{"hidden frames", `<iframe hidden src="/inner"></iframe><iframe inert src="/inner"></iframe><iframe width="0" height="0" frameborder="0" src="/inner"></iframe>`, ""},
		{"a covered frame", `<iframe src="{{other}}/inner"></iframe><div style="position:fixed;inset:0"></div>`, "button Inner (covered)"},
		{"slots in drawn order", `<div><template shadowrootmode="open"><slot name="b"></slot><button><slot name="a">Spare</slot></button><button><slot name="c">Fallback</slot></button></template><b slot="a">Slotted</b><button slot="b">First</button><button>Unslotted</button></div>`, "button First; button Slotted; button Fallback"},
		{"nested closed roots", `<div id="h"></div><script>{const a = h.attachShadow({mode:"closed"}); a.innerHTML = "<p></p><button>Outer</button>"; a.firstChild.attachShadow({mode:"closed"}).innerHTML = "<input aria-label=Deep>"}</script>`, "textbox Deep; button Outer"},
		{"closed roots in frames", `<iframe src="/closed"></iframe><iframe src="{{other}}/closed"></iframe>`, "button Sealed; button Sealed"},
		{"a frame in a closed root", `<div><template shadowrootmode="closed"><iframe src="{{other}}/inner"></iframe></template></div>`, "button Inner"},
		{"a listener in a closed root", `<div id="h"></div><script>{const a = h.attachShadow({mode:"closed"}); a.innerHTML = "<span>Tap</span>"; a.firstChild.addEventListener("click", () => {})}</script>`, "clickable Tap"},
		{"fields named like properties", `<form><input name="children" aria-label="Kids"><input name="id" aria-label="Id"><input name="parentElement" aria-label="Parent"><button name="style">Go</button></form>`, "textbox Kids; textbox Id; textbox Parent; button Go"},
	})
}

func TestListingFindsAClosedRootAttachedLater(t *testing.T) {
	p := open(t, `<div id="a"></div><div id="b"></div>`)
	for _, step := range [][2]string{{"a", "button a"}, {"b", "button a; button b"}} {
		p.capture()
		p.evaluate(fmt.Sprintf(`%s.attachShadow({mode: "closed"}).innerHTML = "<button>%[1]s</button>"`, step[0]))
		if got := rolesAndNames(p); got != step[1] {
			t.Errorf("listed %q, want %q", got, step[1])
		}
	}
}

func TestListingFindsWhatHasNoRole(t *testing.T) {
	const on = `<script>const on = (css, type = "click") => document.querySelectorAll(css).forEach(e => e.addEventListener(type, () => {}))</script>`
	seeEach(t, rolesAndNames, []sight{
		{"kinds of listener", on + `<p id="a">A</p><p id="b">B</p><p id="c">C</p><p id="d">D</p><p id="e">E</p><script>on("#a", "pointerdown"); on("#b", "mouseup"); on("#c", "dblclick"); on("#d", "contextmenu"); on("#e", "keydown")</script>`, "clickable A; clickable B; clickable C; clickable D"},
		{"cursors", `<style>.x{cursor:pointer} .y:hover{cursor:pointer} @media (min-width:1px){.z{&>b{cursor:pointer}}}</style><div class="x"><b>Card</b> text</div><p class="y">Hovered</p><p class="z"><b>Nested</b></p><p>Plain</p>`, "clickable Card text; clickable Hovered; clickable Nested"},
		{"a cursor only under the pointer", `<style>.y:hover{cursor:pointer}</style><p>Plain</p><p class="y">Hovered</p>`, "clickable Hovered"},
		{"a list that listens for its items", on + `<ul><li>Oak<li>Elm</ul><script>on("ul")</script>`, "clickable Oak; clickable Elm"},
		{"a table that listens for its rows", on + `<table><thead><tr><th>Tree</thead><tr><td>Oak<td>1<tr><td>Elm<td>2</table><script>on("table")</script>`, "clickable Oak; clickable Elm"},
		{"a panel that listens for marked parts", on + `<div id="p"><h2>Sizes</h2><p>Pick one.</p><div><span data-size="s">Small</span> <span data-size="l">Large</span></div></div><script>on("#p")</script>`, "clickable Small; clickable Large"},
		{"two groups that listen for their parts", on + `<div><b class="o">S</b> <b class="o">L</b></div><div><b class="o">Red</b> <b class="o">Tan</b></div><script>on("div")</script>`, "clickable S; clickable L; clickable Red; clickable Tan"},
		{"a tick's picture", `<span><input type="checkbox" aria-label="Pin" style="position:absolute;opacity:0;margin:0"><i style="display:inline-block;width:13px;height:13px;vertical-align:top;cursor:pointer"></i></span>`, "checkbox Pin"},
		{"a heading's permalink", `<style>h2 a{visibility:hidden} h2:hover a{visibility:visible}</style><h2>Usage<a href="#usage">#</a></h2>`, ""},
		{"a card of like parts", on + `<div id="c"><div>Basic</div><div>5 a month</div><div>No support</div></div><div id="d"><div>Plus</div><div>9 a month</div><div>Support</div></div><script>on("#c, #d")</script>`, "clickable Basic; clickable Plus"},
		{"an application's root", on + `<div id="root"><h1>Shop</h1><p>Welcome</p><p>Back</p><div id="x">Buy</div><button>Help</button></div><script>for (const type of ["click", "keydown", "input", "focusin", "submit", "change", "scroll", "paste"]) on("#root", type); x.onclick = () => {}</script>`, "clickable Buy; button Help"},
		{"a wrapper of one control", on + `<div><button>Go</button></div><script>on("div")</script>`, "button Go"},
		{"a card with a button", on + `<div>Teapot <button>Remove</button></div><script>on("div")</script>`, "clickable Teapot; button Remove"},
		{"a listener with a part that has a cursor", on + `<div><span style="cursor:pointer">Open</span></div><script>on("div")</script>`, "clickable Open"},
		{"a form that listens", on + `<form>Name <input><button>Send</button></form><script>on("form")</script>`, "textbox Name; button Send"},
		{"an anchor with no address", on + `<a>Next</a> <a name="x">Plain</a><script>on("a:not([name])")</script>`, "clickable Next"},
		{"a shape", on + `<svg><circle r="20" cx="30" cy="30"><title>North</title></circle><text x="80" y="30">South</text></svg><script>on("circle, text")</script>`, "clickable North; clickable South"},
		{"an image map", `<img usemap="#m" width="99" height="99" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><map name="m"><area href="#" alt="West" coords="0,0,40,99"></map>`, "link West"},
		{"a panel that only takes the focus", `<div role="tabpanel" tabindex="0">Prose</div><pre tabindex="0">code</pre><div tabindex="0">Chip</div>`, "clickable Chip"},
	})
}

func TestListingKnowsWidgetsAndWhatCannotBeUsed(t *testing.T) {
	seeEach(t, rolesAndNames, []sight{
		{"inputs drawn by labels", `<label><input type="checkbox" hidden checked>Milk</label><input type="radio" id="r" style="position:absolute;left:-9999px"><label for="r">Tea</label><label>Photo<input type="file" style="display:none"></label><input type="checkbox" hidden>`, "checkbox Milk (checked); radio Tea; button Photo"},
		{"widgets", `<p role="switch" aria-checked="true">Wifi</p><p role="tab" aria-selected="true">One</p><p role="slider" aria-label="Heat" aria-valuenow="3">|</p><p role="button" aria-disabled="true">Off</p><p role="fancy button">Second role</p>`, "switch Wifi (checked); tab One (selected); slider Heat (3); button Off (disabled); button Second role"},
		{"a tree", `<ul role="tree"><li role="treeitem">Fruit<ul role="group"><li role="treeitem">Fig</ul></ul>`, "treeitem Fruit; treeitem Fig"},
		{"a tab around its link", `<li role="tab"><a href="#p" role="presentation" tabindex="-1">Specs</a></li>`, "tab Specs"},
		{"a link switched off by its style", `<a href="#" class="disabled" style="pointer-events:none">Back</a>`, "link Back (disabled)"},
		{"a disabled fieldset", `<fieldset disabled><input aria-label="Zip"></fieldset>`, "textbox Zip (disabled)"},
		{"out of reach", `<button inert>A</button><button style="visibility:hidden">B</button><button style="position:fixed;left:110%">C</button><div style="height:0;overflow:hidden"><button>D</button></div><details><summary>More</summary><button>E</button></details><button style="position:absolute;top:-99px">F</button>`, "button More"},
		{"a drawer beyond a page that cannot scroll sideways", `<body style="overflow-x:hidden"><button style="position:absolute;left:100%">Away</button><button>Here</button>`, "button Here"},
		{"within scrolling", `<div style="height:50px;overflow:auto"><p style="height:900px"></p><button>Deep</button></div><p style="height:5000px;margin:0"></p><div style="content-visibility:auto"><button>Far</button></div>`, "button Deep; button Far"},
		{"fixed to a transformed box", `<p style="height:3000px"></p><div style="transform:scale(1)"><button style="position:fixed;top:0">Low</button></div>`, "button Low"},
		{"a modal dialog", `<button>Behind</button><dialog id="d"><button>Front</button></dialog><script>d.showModal()</script>`, "button Front"},
		{"a veil", `<button>Near</button><p style="height:3000px"></p><button>Far</button><div style="position:fixed;inset:0"><button style="margin:99px">Agree</button></div>`, "button Near (covered); button Far (covered); button Agree"},
	})
}

func TestListingTellsTwinsApart(t *testing.T) {
	seeEach(t, eachShown(func(e *saccadev1.Element) string { return cmp.Or(e.GetRow(), "under "+e.GetSection()) }), []sight{
		{"table rows", `<table><tr><td>7<td>Jam<td><button>Drop</button><tr><td>8<td>Tea<td><button>Drop</button></table>`, "7 Jam; 8 Tea"},
		{"cards", `<div><div><b>Jam</b><p><button>Add</button></div><div><b>Tea</b><p><button>Add</button></div></div>`, "Jam; Tea"},
		{"no wrappers", `Jam <button>Add</button><br>Tea <button>Add</button>`, "Jam; Tea"},
	})
	seeEach(t, eachShown((*saccadev1.Element).GetSection), []sight{
		{"legends and labels", `<fieldset><legend>Home</legend><input></fieldset><div role="group" aria-label="Work"><input></div>`, "Home; Work"},
		{"headings", `<h2>Home</h2><input><section><h3>Pets</h3><input></section><input><nav><a href="#">Top</a></nav>`, "Home; Pets; Home; "},
		{"a heading outside a shadow root", `<h2>Home</h2><p><template shadowrootmode="open"><input></template></p>`, "Home"},
		{"a heading in a card's header", `<div><template shadowrootmode="open"><section><h2>Home</h2><input></section></template></div><input>`, "Home; "},
		{"a control in its heading", `<h2>Home <button>Edit</button></h2><h2>Work <button>Edit</button></h2>`, "Home Edit; Work Edit"},
	})
}

func TestListingNeverHoldsAPassword(t *testing.T) {
	p := open(t, `<table><tr><td><label>Key <input id="k" type="password" value="opensesame"></label><td><button aria-labelledby="k" onclick="k.type = 'text'">Show</button></table>
		<input aria-label="Pin" style="-webkit-text-security:disc" value="opensesame"><p style="-webkit-text-security:disc">opensesame</p>
		<div contenteditable aria-label="Phrase" style="-webkit-text-security:disc">opensesame</div>`)
	for range 2 {
		if all := p.capture().String(); strings.Contains(all, "opensesame") || !p.element("Key").GetFilled() {
			t.Fatalf("want a filled field and no password in: %s", all)
		}
		p.do(click("css=button"))
	}
}
